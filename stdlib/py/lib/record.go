package lib

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// Named tuples and dataclasses are a program's classes, whose methods come from these tables.
var namedTupleClass, typedTupleClass, dataclassTable, frozenError = new(py.Class), new(py.Class), new(py.Class), new(py.Class)

func init() {
	namedTupleClass.Define("collections.namedtuple", namedTupleMembers, py.TupleClass).Complete()
	dataclassTable.Define("dataclasses.methods", dataclassMethods)
	Define("dataclasses", dataclassesModule)
	frozenError.Define("dataclasses.FrozenInstanceError", nil, py.AttributeError).Complete()
	typedTupleClass.Define("typing.NamedTuple", func() py.Members { return py.Members{"__derived__(class_)": nameFields} }, namedTupleClass).Complete()
}

// NamedTuple returns a class of tuples whose items have names.
func NamedTuple(name string, fields ...string) py.Value {
	attributes := []py.Value{py.Named("_fields", py.TupleOf(Strs(fields).Items())), py.Named("_field_defaults", py.Dict())}
	for i, field := range fields {
		attributes = append(attributes, py.Named(field, py.Builtin("property").Call(py.Int(i))))
	}
	return py.NewClass(name, py.Tuple(namedTupleClass.Value()), attributes...)
}

// nameFields makes the annotated names of a class that extends typing.NamedTuple its fields.
func nameFields(class py.Value) py.Value {
	if class.Lookup("_fields").Given() {
		return py.None
	}
	fields, defaults := class.Lookup("__annotated__").Or(py.Tuple()), py.Dict()
	for i, name := range fields.Items() {
		if value := class.Lookup(name.Text()); value.Given() && !py.TupleClass.Has(name.Text()) {
			defaults.Set(name, value)
		}
		class.SetAttr(name.Text(), py.Builtin("property").Call(py.Int(i)))
	}
	class.SetAttr("_fields", fields)
	class.SetAttr("_field_defaults", defaults)
	return py.None
}

func newNamedTuple(name, fields, defaults py.Value) py.Value {
	if !fields.IsStr() {
		fields = py.Str(" ").Method("join", fields)
	}
	names := strings.Fields(strings.ReplaceAll(fields.Text(), ",", " "))
	class := NamedTuple("__main__."+name.Text(), names...)
	if defaults != py.None {
		py.OrTo(class.Attr("_field_defaults"), py.DictClass.Value().Call(py.Builtin("zip").Call(Strs(names[len(names)-py.Len(defaults):]), defaults)))
	}
	return class
}

// fieldValues binds arguments to fields. Absent gives the value of one that is left out, if it has a default.
func fieldValues(class py.Value, fields []py.Value, args, named py.Value, absent func(name py.Value) py.Value) []py.Value {
	if py.Len(args) == len(fields) && !named.Truth() {
		return args.Items()
	}
	values, taken := slices.Clone(args.Items()), 0
	for _, name := range fields[min(len(values), len(fields)):] {
		value := named.Get(name)
		if value.Given() {
			taken++
		} else if value = absent(name); !value.Given() {
			py.Raise(py.TypeError, "%s() missing 1 required positional argument: '%s'", class.AsClass().Name(), name)
		}
		values = append(values, value)
	}
	if len(values) > len(fields) || taken < py.Len(named) {
		py.Raise(py.TypeError, "%s() takes only the arguments %s", class.AsClass().Name(), py.Join(", ", fields...))
	}
	return values
}

// ReprFields returns the repr of a record, as in Point(x=1, y=2).
func ReprFields(name string, fields, values []py.Value) py.Value {
	parts := make([]string, min(len(fields), len(values)))
	for i := range parts {
		parts[i] = fields[i].String() + "=" + py.Repr(values[i])
	}
	return py.Str(name + "(" + strings.Join(parts, ", ") + ")")
}

// Zipped returns a dict of keys and values.
func Zipped(keys, values py.Value) py.Value {
	return py.DictClass.Value().Call(py.Builtin("zip").Call(keys, values))
}

func namedTupleMembers() py.Members {
	asDict := func(self py.Value) py.Value { return Zipped(self.Attr("_fields"), self) }
	return py.Members{
		"__new__(cls, *args, **named)": func(class, args, named py.Value) py.Value {
			absent := func(name py.Value) py.Value { return class.Attr("_field_defaults").Get(name) }
			return class.AsClass().Wrap(py.TupleOf(fieldValues(class, class.Attr("_fields").Items(), args, named, absent)))
		},
		"_make(cls, iterable)": func(class, items py.Value) py.Value { return class.Call(items.Items()...) },
		"_asdict(self) dict":   asDict,
		"_replace(self, **named)": func(self, named py.Value) py.Value {
			return self.Class().Value().Apply(py.Tuple(), py.Or(asDict(self), named))
		},
		"__repr__(self)": func(self py.Value) py.Value {
			return ReprFields(self.TypeName(), self.Attr("_fields").Items(), self.Items())
		},
	}
}

// fieldsOf returns the values of a dataclass's fields.
func fieldsOf(self py.Value) py.Value {
	var values []py.Value
	self.Attr("__match_args__").Each(func(name py.Value) { values = append(values, self.Attr(name.Text())) })
	return py.TupleOf(values)
}

func dataclassesModule() py.Members {
	return py.Members{
		"dataclass(class_=, *, frozen=False, order=False)": func(class, frozen, order py.Value) py.Value {
			decorate := Bound(dataclassTable, "_decorate", frozen, order)
			if class.Given() {
				return decorate.Call(class)
			}
			return decorate
		},
		"field(*, default=, default_factory=)": func(value, factory py.Value) py.Value { return value.Or(dataclassTable.Wrap(factory)) },
		"FrozenInstanceError":                  frozenError,
		"replace(obj, **changes)": func(v, changes py.Value) py.Value {
			return v.Class().Value().Apply(py.Tuple(), py.Or(Zipped(v.Attr("__match_args__"), fieldsOf(v)), changes))
		},
		"astuple(obj) tuple": fieldsOf,
		"asdict(obj) dict":   asPlain,
	}
}

// asPlain returns a value with each dataclass in it as a dict.
func asPlain(v py.Value) py.Value {
	each := func(items py.Value) py.Value { return py.Builtin("map").Call(py.Def("asdict(obj)", asPlain), items) }
	switch c := v.Class(); {
	case c == py.ListClass || c == py.TupleClass:
		return c.Value().Call(each(v))
	case c == py.DictClass:
		return Zipped(v, each(v.Method("values")))
	case v.Lookup("__match_args__").Given():
		return Zipped(v.Attr("__match_args__"), each(fieldsOf(v)))
	}
	return v
}

func decorateDataclass(options, class py.Value) py.Value {
	frozen, ordered := options.Two()
	fields := py.Add(class.Lookup("__match_args__").Or(py.Tuple()), class.Lookup("__annotated__").Or(py.Tuple()))
	class.SetAttr("__match_args__", py.TupleOf(py.DictClass.Value().Method("fromkeys", fields).Items()))
	for _, name := range fields.Items() {
		if value := class.Lookup(name.Text()).Or(py.None); slices.ContainsFunc([]*py.Class{py.ListClass, py.DictClass, py.SetClass}, value.Class().Extends) {
			py.Raise(py.ValueError, "mutable default %s for field %s is not allowed: use default_factory", value.Class().Value(), name)
		}
	}
	methods := "__init__ __repr__ __eq__"
	if ordered.Truth() {
		methods += " __lt__ __le__"
	}
	if frozen.Truth() {
		methods += " __hash__ __setattr__"
	} else if !class.AsClass().Has("__hash__") {
		class.SetAttr("__hash__", py.None)
	}
	for name := range strings.FieldsSeq(methods) {
		if !class.AsClass().Has(name) {
			class.SetAttr(name, dataclassTable.Value().Attr(name))
		}
	}
	return class
}

func dataclassMethods() py.Members {
	members := py.Members{
		"_decorate(options, class_)": decorateDataclass,
		"__hash__(self)":             func(self py.Value) py.Value { return py.Int(py.Hash(fieldsOf(self))) },
		"__setattr__(self, name, value)": func(_, name, _ py.Value) py.Value {
			panic(py.Error(frozenError, "cannot assign to field %s", py.Repr(name)))
		},
		"__repr__(self)": func(self py.Value) py.Value {
			return ReprFields(self.TypeName(), self.Attr("__match_args__").Items(), fieldsOf(self).Items())
		},
		"__init__(self, *args, **named)": func(self, args, named py.Value) py.Value {
			class, fields := self.Class().Value(), self.Attr("__match_args__").Items()
			for i, value := range fieldValues(class, fields, args, named, func(name py.Value) py.Value { return class.Lookup(name.Text()) }) {
				if value.Class() == dataclassTable {
					value = value.Base().Call()
				}
				self.With(fields[i].Text(), value)
			}
			if after := self.Lookup("__post_init__"); after.Given() {
				after.Call()
			}
			return py.None
		},
	}
	for name, test := range map[string]func(a, b py.Value) bool{"__eq__": py.Eq, "__lt__": py.Lt, "__le__": py.Le} {
		members[name+"(self, other)"] = func(self, other py.Value) py.Value {
			if !py.Is(self.Class().Value(), other.Class().Value()) {
				return py.NotImplemented
			}
			return py.Bool(test(fieldsOf(self), fieldsOf(other)))
		}
	}
	return members
}
