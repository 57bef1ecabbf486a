package py

import (
	"iter"
	"slices"
	"strings"
)

// object is an instance of any class that has no kind of its own.
type object struct {
	class      *Class
	attributes []field
	base       Value // what it is as an instance of a class that is built in, or what it wraps
	native     any   // what the library keeps for it; see [Copier]
	frozen     bool
}

// New returns an instance that holds a value of Go's, or nil.
func (c *Class) New(native any) Value { return pointing(objectKind, &object{class: c, native: native}) }

// Wrap returns an instance that acts as base wherever its class does not say otherwise.
func (c *Class) Wrap(base Value) Value { return pointing(objectKind, &object{class: c, base: base}) }

// Base returns what v wraps, or else v.
func (v Value) Base() Value {
	if v.kind() == objectKind {
		return v.object().base.Or(v)
	}
	return v
}

// Native returns what New was given, if that is a T.
func Native[T any](v Value) (native T, ok bool) {
	if v.kind() == objectKind {
		native, ok = v.object().native.(T)
	}
	return native, ok
}

// Must is Native for an argument that has to be of a class.
func Must[T any](v Value, class *Class) T {
	native, ok := Native[T](v)
	if !ok {
		Raise(TypeError, "expected %s, not %s", class.Name(), v.TypeName())
	}
	return native
}

// With gives an instance an attribute, whatever its class says, and returns it.
func (v Value) With(name string, value Value) Value {
	o := v.object()
	if at := o.own(name); at != nil {
		*at = value
	} else {
		o.attributes = append(o.attributes, field{name, value})
	}
	return v
}

func (o *object) own(name string) *Value {
	for i := range o.attributes {
		if at := &o.attributes[i].value; o.attributes[i].name == name {
			if at.kind() == cellKind {
				return (*Value)(at.p)
			}
			return at
		}
	}
	return nil
}

// Attributes returns those that an instance has itself.
func (v Value) Attributes() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.kind() == objectKind && i < len(v.object().attributes); i++ {
			if name := v.object().attributes[i].name; v.object().own(name).Given() && !yield(name, *v.object().own(name)) {
				return
			}
		}
	}
}

// Module returns a module of the program's own. It has a name for each of its variables.
func Module(name, names string, variables ...*Value) Value {
	module := ModuleClass.New(nil).With("__name__", Str(name))
	for i, each := range strings.Fields(names) {
		module.With(each, pointing(cellKind, variables[i]))
	}
	return module
}

// special calls a method of an instance's class, such as __len__, if there is one.
func (v Value) special(name string, args ...Value) (result Value, found bool) {
	if v.kind() != objectKind {
		return result, false
	}
	if f := v.object().class.find(name); f.Some() {
		return f.call(v.receiver(f), args), true
	}
	return result, false
}

// receiver returns v as a method takes it. One of a list, a tuple or a dict takes just that.
func (v Value) receiver(method Value) Value {
	if v.kind() == objectKind && method.kind() == funcKind {
		if owner := method.function().owner; owner == DictClass || owner == ListClass || owner == TupleClass {
			return v.object().base
		}
	}
	return v
}

// Method calls an attribute of v.
func (v Value) Method(name string, args ...Value) Value {
	if k := v.kind(); k != classKind && (k != objectKind || v.object().own(name) == nil) {
		if f := v.Class().find(name); f.kind() == funcKind {
			if !f.function().signature().takesSelf {
				return f.function().call(Value{}, args)
			}
			return f.function().call(v.receiver(f), args)
		} else if target, ok := Native[Forward](f); ok {
			return target(v).Method(name, args...)
		}
	}
	return v.Attr(name).call(Value{}, args)
}

// Attr returns an attribute of v.
func (v Value) Attr(name string) Value {
	found := v.Lookup(name)
	switch c := v.Class(); {
	case found.Given():
		return found
	case v.kind() == classKind && v.class().complete && !isSpecial(name):
		Raise(AttributeError, "type object '%s' has no attribute '%s'", v.class().Name(), name)
	case v.kind() == classKind:
		Refuse("%s.%s", v.class().name, name)
	case isSpecial(name) || !c.complete && !isPlainMistake(c, name) || c.Extends(BaseException) && strings.Contains(ofExceptions, " "+name+" "):
		Refuse("%s.%s", strings.TrimPrefix(c.name, ModulePrefix), name)
	}
	panic(Error(AttributeError, "'%s' object has no attribute '%s'", v.TypeName(), name))
}

func isSpecial(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// ofExceptions are attributes that some of Python's own have, and those here lack.
const ofExceptions = " add_note with_traceback reason encoding object start end obj java_exception errmsg filename2 "

// isPlainMistake reports whether a number or bytes is taken for a text or a collection.
func isPlainMistake(c *Class, name string) bool {
	return (c == IntClass || c == FloatClass || c == BoolClass) && (StrClass.find(name).Given() || ListClass.find(name).Given() || DictClass.find(name).Given())
}

// Lookup returns an attribute of v, or the zero Value.
func (v Value) Lookup(name string) Value {
	c := v.Class()
	switch {
	case c == superClass:
		class, self := v.Base().Two()
		lineage := self.Class().lineage
		if self.kind() == classKind {
			lineage = self.class().lineage
		}
		return bound(findIn(lineage[slices.IndexFunc(lineage, class.class().is)+1:], name).Or(ObjectClass.find(name)), self, self.Class())
	case v.kind() == objectKind:
		if at := v.object().own(name); at != nil {
			return *at
		}
	case v.kind() == classKind && v.class().find(name).Given():
		return bound(v.class().find(name), Value{}, v.class())
	}
	if found := c.find(name); found.Given() {
		return bound(found, v, c)
	}
	return v.implied(name)
}

// bound returns an attribute of a class as an instance has it or, if self is not given, as the class does.
func bound(stored, self Value, c *Class) Value {
	switch class := stored.Class(); {
	case class == propertyClass && self.Given():
		if stored.Base().isInt() { // a field of a named tuple
			return self.Base().At(stored.Base().int())
		}
		return stored.Base().Call(self)
	case class == forwardClass:
		return Must[Forward](stored, class)(self).Attr(stored.Attr("name").text())
	case class == staticMethodClass:
		return stored.Base()
	case class == classMethodClass:
		return stored.Base().Bind(c.Value())
	case stored.kind() == funcKind && self.Given() && stored.function().signature().takesSelf:
		return stored.Bind(self.receiver(stored))
	}
	return stored
}

// implied returns an attribute that no table has.
func (v Value) implied(name string) Value {
	switch k := v.kind(); {
	case name == "__class__":
		return v.Class().Value()
	case name == "__name__" && k == classKind:
		return Str(v.class().Name())
	case name == "__name__" && v.Head() != "":
		return Str(v.Head()[:strings.IndexByte(v.Head(), '(')])
	case name == "__dict__" && k == objectKind:
		attributes := Dict()
		for name, value := range v.Attributes() {
			attributes.Set(Str(name), value)
		}
		attributes.dict().frozen = true // a change to it would not reach the instance
		return attributes
	case name == "__init__":
		return bound(ObjectClass.find(name), v, ObjectClass)
	case (name == "__len__" || name == "__iter__" || name == "__getitem__") && v.Base().isContainer():
		return builtinsClass.find(name).Bind(v)
	}
	var found Value
	if e := Try(func() { found, _ = v.special("__getattr__", Str(name)) }); e != nil && !e.Matches(AttributeError.Value()) {
		panic(e)
	}
	return found
}

func (v Value) isContainer() bool { return v.kind()-strKind <= setKind-strKind }

// SetAttr assigns to an attribute of v.
func (v Value) SetAttr(name string, value Value) {
	if v.Class().id != 0 {
		if _, own := v.special("__setattr__", Str(name), value); own {
			return
		}
	}
	v.setAttr(name, value)
}

// hasSlot reports whether the __slots__ of a class, if it has them, let an instance have an attribute.
func (c *Class) hasSlot(name string) bool {
	return c.id == 0 || slices.ContainsFunc(c.lineage, func(each *Class) bool {
		slots := each.table()["__slots__"]
		return !slots.Given() || In(Str(name), slots)
	})
}

func (v Value) setAttr(name string, value Value) {
	switch c := v.Class(); {
	case v.kind() == classKind && v.class().id != 0:
		v.class().own[name] = value
	case c.id == 0 && c.find(name+"=").Given():
		v.Method(name+"=", value)
	case v.kind() != objectKind && c.complete:
		Raise(AttributeError, "'%s' object has no attribute '%s'", v.TypeName(), name)
	case v.kind() != objectKind || c.id == 0 && !c.complete && v.object().own(name) == nil:
		Refuse("assigning to %s.%s", strings.TrimPrefix(c.name, ModulePrefix), name)
	case v.object().own(name) != nil || c.find(name).Class() != propertyClass:
		if mustBeOpen(v.object().frozen); v.object().own(name) == nil && !c.hasSlot(name) {
			Raise(AttributeError, "'%s' object has no attribute '%s' and no __dict__ for setting new attributes", v.TypeName(), name)
		}
		v.With(name, value)
	case c.find(name).Lookup("fset").Given():
		c.find(name).Attr("fset").Call(v, value)
	default:
		Raise(AttributeError, "property '%s' of '%s' object has no setter", name, v.TypeName())
	}
}

// IsShared reports whether an instance is part of a broadcast.
func (v Value) IsShared() bool { return v.kind() == objectKind && v.object().frozen }

func mustBeOpen(frozen bool) {
	if frozen {
		Refuse("changing the value of a broadcast, or the __dict__ of an object,")
	}
}
