package py

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
)

// Class is a class, or the table of a module of the library.
type Class struct {
	name     string   // with its module's, unless it is built in
	lineage  []*Class // itself, and then those that it inherits from, nearest first
	own      map[string]Value
	complete bool
	// id is the same in each copy of a program's class. It is 0 for one of the library's.
	id uint64

	members func() Members
	once    sync.Once
	all     methodTable // for one of the library's: its own, and what it inherits
}

// Members is the table of one of the library's classes. A key is the head of a function, whose value is its code. A function is
// a method if its first parameter is self, and is given the class if that is cls. A key with no brackets is a name, and
// perhaps the class of its value. That value is a Value, a *Class, or the func(self Value) Value of a property. A method
// whose name ends in = assigns to one.
type Members map[string]any

// ModulePrefix starts the name of the class of a module.
const ModulePrefix = "module:"

// Forward is a member that stands for the one of the same name of another value, which it returns.
type Forward func(self Value) Value

// library has the classes that are not a program's, by name. It is filled before main starts.
var library = map[string]*Class{}

// Define makes c one of the library's. Its table is made when it is first needed.
func (c *Class) Define(name string, members func() Members, base ...*Class) *Class {
	c.name, c.members, c.lineage, library[name] = name, members, []*Class{c}, c
	for _, b := range base {
		c.lineage = append(c.lineage, b.lineage...)
	}
	return c
}

// Complete says that c has all that Python's class has. So a name that it lacks is a mistake, and not a refusal.
func (c *Class) Complete() *Class {
	c.complete = true
	return c
}

// IsComplete reports what Complete says. A program's class is complete.
func (c *Class) IsComplete() bool { return c.complete }

// Library returns one of the library's classes, or nil.
func Library(name string) *Class { return library[name] }

// Value returns the class as a value.
func (c *Class) Value() Value { return pointing(classKind, c) }

// AsClass returns the class that v is, or nil.
func (v Value) AsClass() *Class {
	if v.kind() != classKind {
		return nil
	}
	return v.class()
}

// FullName returns its name with that of its module.
func (c *Class) FullName() string { return c.name }

// Name is its __name__.
func (c *Class) Name() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

func (c *Class) table() map[string]Value {
	if c.id == 0 {
		c.once.Do(c.fill)
	}
	return c.own
}

func (c *Class) fill() {
	all := map[string]Value{}
	c.own = map[string]Value{}
	if c.members != nil {
		for key, member := range c.members() {
			c.own[key[:strings.IndexAny(key+" ", "( ")]] = c.member(key, member)
		}
	}
	for _, base := range slices.Backward(c.lineage[1:]) {
		maps.Copy(all, base.table())
	}
	maps.Copy(all, c.own)
	c.all = make(methodTable, 2<<bits.Len(uint(len(all))))
	for name, member := range all {
		*c.all.slot(name) = field{name, member}
	}
}

// methodTable is at most half full. A name is looked up for each row, and this takes a third of the time that a map does.
type methodTable []field

// slot returns that of a name, or else a free one.
func (t methodTable) slot(name string) *field {
	at := len(name)
	if at > 0 {
		at = at*29 + int(name[0])*7 + int(name[at/2])*3 + int(name[at-1])
	}
	for ; ; at++ {
		if f := &t[at&(len(t)-1)]; f.name == name || f.name == "" {
			return f
		}
	}
}

func (c *Class) member(key string, member any) Value {
	switch member := member.(type) {
	case Value:
		return member
	case *Class:
		return member.Value()
	case Forward:
		return forwardClass.New(member).With("name", Str(key))
	}
	if name, result, _ := strings.Cut(key, " "); !strings.Contains(key, "(") {
		return propertyClass.Wrap(pointing(funcKind, &Func{head: name + "(self) " + result, code: member, owner: c}))
	}
	f := pointing(funcKind, &Func{head: key, code: member, owner: c})
	if strings.Contains(key, "(cls") && !strings.HasPrefix(key, "__new__") {
		return classMethodClass.Wrap(f)
	}
	return f
}

// find returns an attribute of the class as it is stored, if it has one.
func (c *Class) find(name string) Value {
	if c.id == 0 {
		c.once.Do(c.fill)
		return c.all.slot(name).value
	}
	return findIn(c.lineage, name)
}

func findIn(lineage []*Class, name string) Value {
	for _, c := range lineage {
		if found := c.table()[name]; found.Given() {
			return found
		}
	}
	return Value{}
}

// Member returns an attribute of the class, if it has one, and the signature of its function or property.
func (c *Class) Member(name string) (member Value, head string, isProperty bool) {
	if member = c.find(name); member.kind() == objectKind && member.object().base.kind() == funcKind {
		return member, member.object().base.Head(), member.Class() == propertyClass
	}
	return member, member.Head(), false
}

// Has reports whether the class itself has an attribute.
func (c *Class) Has(name string) bool { return c.table()[name].Some() }

// Names returns those of its public attributes, sorted.
func (c *Class) Names() (names []string) {
	for _, each := range c.lineage {
		names = slices.AppendSeq(names, maps.Keys(each.table()))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name[0] == '_' || strings.HasSuffix(name, "=") })
}

// LibraryClasses returns all the library's classes, by name.
func LibraryClasses() []*Class {
	return slices.SortedFunc(maps.Values(library), func(a, b *Class) int { return strings.Compare(a.name, b.name) })
}

// Extends reports whether c is other, or inherits from it.
func (c *Class) Extends(other *Class) bool {
	return other == ObjectClass || slices.ContainsFunc(c.lineage, other.is)
}

func (c *Class) is(other *Class) bool { return c == other || c.id != 0 && c.id == other.id }

// NewClass returns a program's class. Its attributes are [Named].
func NewClass(name string, bases Value, attributes ...Value) Value {
	c := &Class{name: name, own: map[string]Value{}, complete: true, id: rand.Uint64() | 1}
	c.lineage = []*Class{c}
	for _, base := range bases.Items() {
		b := base.AsClass()
		if b == nil || b.id == 0 && !slices.ContainsFunc([]*Class{BaseException, TupleClass, ListClass, DictClass, Extensible}, b.Extends) && b != ObjectClass {
			Refuse("a class that extends %s", Repr(base))
		}
		// Keeping the last of each is Python's order, for all but contrived hierarchies.
		c.lineage = append(slices.DeleteFunc(c.lineage, func(have *Class) bool { return slices.Contains(b.lineage, have) }), b.lineage...)
	}
	c.lineage = slices.DeleteFunc(c.lineage, ObjectClass.is)
	for _, attribute := range attributes {
		c.own[attribute.named().name] = attribute.named().value
	}
	if c.own["__eq__"].Given() && !c.own["__hash__"].Given() {
		c.own["__hash__"] = None
	}
	if c.Extends(Extensible) {
		c.own["__abstractmethods__"] = c.abstract()
	}
	if derived := c.find("__derived__"); derived.Given() { // by which a class of the library's completes one that extends it
		derived.Call(c.Value())
	}
	return c.Value()
}

// abstract returns the quoted names of the methods that a class still lacks.
func (c *Class) abstract() Value {
	names := Set()
	for _, each := range c.lineage {
		for name := range each.table() {
			if f := c.find(name).Base(); f.kind() == funcKind && f.function().has(Abstract) {
				names.Method("add", Str(Repr(Str(name))))
			}
		}
	}
	return TupleOf(Sorted(names.Items(), None, false))
}

func (c *Class) construct(args []Value) Value {
	if lacking := c.table()["__abstractmethods__"]; lacking.Given() && lacking.Truth() {
		Raise(TypeError, "Can't instantiate abstract class %s without an implementation for abstract method%s %s",
			c.Name(), "s"[:min(Len(lacking)-1, 1)], Join(", ", lacking.Items()...))
	}
	var made Value
	switch create := c.find("__new__"); {
	case create.Given():
		made = create.call(c.Value(), args)
	case c.id == 0 && c != ObjectClass && !c.Extends(Extensible):
		Refuse("calling %s", c.name)
	default:
		made = c.New(nil)
	}
	if c.id == 0 {
		return made
	}
	if made.kind() != objectKind { // the class extends one that is built in
		made = c.Wrap(made)
	}
	if _, ok := made.special("__init__", args...); !ok && len(args) > 0 && !c.find("__new__").Given() {
		Raise(TypeError, "%s() takes no arguments", c.Name())
	}
	return made
}

// The classes that are built in. A program's class may extend one of the library's only if that extends Extensible.
var (
	ObjectClass, TypeClass, NoneClass, BoolClass, IntClass, FloatClass = new(Class), new(Class), new(Class), new(Class), new(Class), new(Class)
	StrClass, BytesClass, TupleClass, ListClass, DictClass, SetClass   = new(Class), new(Class), new(Class), new(Class), new(Class), new(Class)
	FuncClass, IteratorClass, RangeClass, ModuleClass, Extensible      = new(Class), new(Class), new(Class), new(Class), new(Class)
	frozenSetClass, sliceClass, superClass, builtinsClass              = new(Class), new(Class), new(Class), new(Class)
	propertyClass, classMethodClass, staticMethodClass                 = new(Class), new(Class), new(Class)
	unionClass                                                         = new(Class)
	keysClass, valuesClass, itemsClass, forwardClass                   = new(Class), new(Class), new(Class), new(Class)
)

func init() {
	ObjectClass.Define("object", objectMembers).Complete()
	TypeClass.Define("type", typeMembers)
	NoneClass.Define("NoneType", nil).Complete()
	IntClass.Define("int", intMembers)
	BoolClass.Define("bool", boolMembers, IntClass)
	FloatClass.Define("float", floatMembers)
	StrClass.Define("str", strMembers).Complete()
	BytesClass.Define("bytes", bytesMembers)
	TupleClass.Define("tuple", tupleMembers).Complete()
	ListClass.Define("list", listMembers).Complete()
	DictClass.Define("dict", dictMembers).Complete()
	SetClass.Define("set", setMembers).Complete()
	frozenSetClass.Define("frozenset", setMembers).Complete()
	FuncClass.Define("function", nil)
	IteratorClass.Define("iterator", iteratorMembers)
	RangeClass.Define("range", rangeMembers)
	ModuleClass.Define("module", nil).Complete()
	Extensible.Define("abc.ABC", nil)
	sliceClass.Define("slice", sliceMembers)
	superClass.Define("super", superMembers)
	builtinsClass.Define("builtins", builtins)
	propertyClass.Define("property", propertyMembers)
	classMethodClass.Define("classmethod", wrapperMembers)
	staticMethodClass.Define("staticmethod", wrapperMembers)
	forwardClass.Define("builtins.forward", nil)
	unionClass.Define("typing.Union", nil)
	keysClass.Define("dict_keys", viewMembers)
	valuesClass.Define("dict_values", viewMembers)
	itemsClass.Define("dict_items", viewMembers)
}

// Class is type(v).
func (v Value) Class() *Class {
	switch v.kind() {
	case strKind:
		return StrClass
	case listKind:
		return ListClass
	case dictKind:
		return DictClass
	case objectKind:
		return v.object().class
	case intKind, bigKind:
		return IntClass
	case floatKind:
		return FloatClass
	case boolKind:
		return BoolClass
	case bytesKind:
		return BytesClass
	case tupleKind:
		return TupleClass
	case setKind:
		if v.set().immutable {
			return frozenSetClass
		}
		return SetClass
	case funcKind, methodKind:
		return FuncClass
	case classKind:
		return TypeClass
	case iteratorKind:
		return IteratorClass
	}
	return NoneClass
}

// TypeName is type(v).__name__.
func (v Value) TypeName() string {
	if v.kind() == iteratorKind {
		return v.iterator().name
	}
	return v.Class().Name()
}

// IsInstance is isinstance.
func IsInstance(v, classes Value) bool { return isSubclass(v.Class(), classes) }

func isSubclass(c *Class, classes Value) bool {
	switch classes = classes.Base(); classes.kind() {
	case classKind:
		return c.Extends(classes.class())
	case tupleKind:
		return slices.ContainsFunc(classes.tuple(), func(one Value) bool { return isSubclass(c, one) })
	}
	panic(Error(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union"))
}

func typeMembers() Members {
	return Members{"__new__(cls, object)": func(_, v Value) Value {
		if v.kind() == iteratorKind { // which are all of one class here
			return NewClass(v.TypeName(), Tuple())
		}
		return v.Class().Value()
	}}
}

func objectMembers() Members {
	return Members{
		"__init__(self, *args, **named)": func(_, _, _ Value) Value { return None },
		"__setattr__(self, name, value)": func(self, name, value Value) Value { self.setAttr(name.Text(), value); return None },
	}
}

func wrapperMembers() Members {
	return Members{"__new__(cls, function)": func(cls, f Value) Value { return cls.class().Wrap(f) }}
}

func propertyMembers() Members {
	members := wrapperMembers()
	members["setter(self, function)"] = func(self, f Value) Value { return propertyClass.Wrap(self.Base()).With("fset", f) }
	return members
}

func superMembers() Members {
	return Members{"__new__(cls, type, object)": func(_, class, self Value) Value { return superClass.Wrap(Pair(class, self)) }}
}
