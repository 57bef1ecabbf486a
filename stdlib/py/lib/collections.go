package lib

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var counterClass, defaultDictClass, orderedDictClass, dequeClass = new(py.Class), new(py.Class), new(py.Class), new(py.Class)

func init() {
	Define("collections", func() py.Members {
		return py.Members{"Counter": counterClass, "defaultdict": defaultDictClass, "OrderedDict": orderedDictClass, "deque": dequeClass,
			"namedtuple(typename, field_names, *, defaults=None) type": newNamedTuple}
	})
	counterClass.Define("collections.Counter", counterMembers, py.DictClass).Complete()
	defaultDictClass.Define("collections.defaultdict", defaultDictMembers, py.DictClass).Complete()
	orderedDictClass.Define("collections.OrderedDict", orderedDictMembers, py.DictClass).Complete()
	dequeClass.Define("collections.deque", dequeMembers)
}

// filled returns a new instance of a class that extends dict. Its update is given the arguments.
func filled(class, args, named py.Value) py.Value {
	made := class.AsClass().Wrap(py.Dict())
	made.Attr("update").Apply(args, named)
	return made
}

// DefaultDict returns a defaultdict that wraps a dict.
func DefaultDict(factory, entries py.Value) py.Value {
	return defaultDictClass.Wrap(entries).With("default_factory", factory)
}

func defaultDictMembers() py.Members {
	return py.Members{
		"__new__(cls, default_factory=None, *args, **named) collections.defaultdict": func(class, factory, args, named py.Value) py.Value {
			return filled(class, args, named).With("default_factory", factory)
		},
		"default_factory": py.None,
		"__missing__(self, key)": func(self, key py.Value) py.Value {
			if self.Attr("default_factory") == py.None {
				return self.Base().Item(key)
			}
			value := self.Attr("default_factory").Call()
			if !self.IsShared() {
				self.Base().Set(key, value)
			}
			return value
		},
		"copy(self) collections.defaultdict": func(self py.Value) py.Value {
			return DefaultDict(self.Attr("default_factory"), self.Base().Method("copy"))
		},
		"__repr__(self)": func(self py.Value) py.Value {
			return py.Str(self.TypeName() + "(" + py.Repr(self.Attr("default_factory")) + ", " + py.Repr(self.Base()) + ")")
		},
	}
}

// called is the repr of a collection as the call that would make it.
func called(self, contents py.Value) py.Value {
	if !contents.Truth() {
		return py.Str(self.TypeName() + "()")
	}
	return py.Str(self.TypeName() + "(" + py.Repr(contents) + ")")
}

func orderedDictMembers() py.Members {
	return py.Members{
		"__new__(cls, *args, **named) collections.OrderedDict": filled,
		"copy(self) collections.OrderedDict":                   func(self py.Value) py.Value { return orderedDictClass.Wrap(self.Base().Method("copy")) },
		"__repr__(self)":                                       func(self py.Value) py.Value { return called(self, self.Base()) },
		"__eq__(self, other)": func(self, other py.Value) py.Value {
			return py.Bool(py.Eq(self.Base(), other.Base()) && (other.Class() != orderedDictClass || py.Eq(py.ToList(self), py.ToList(other))))
		},
		"move_to_end(self, key, last=True)": func(self, key, last py.Value) py.Value {
			moved, rest := py.Dict(key, self.Method("pop", key)), py.Dict()
			if !last.Truth() {
				rest = self.Base().Method("copy")
				self.Method("clear")
			}
			py.OrTo(py.OrTo(self.Base(), moved), rest)
			return py.None
		},
	}
}

// Count adds to the number that a dict has for a key.
func Count(counts, key, more py.Value) { counts.Set(key, py.Add(counts.Get(key).Or(py.Int(0)), more)) }

func counterMembers() py.Members {
	change := func(sign int) any {
		return func(self, items, named py.Value) py.Value {
			for _, source := range []py.Value{items, named} {
				if source.Class().Extends(py.DictClass) {
					for key, n := range source.Entries() {
						Count(self.Base(), key, py.Mul(n, py.Int(sign)))
					}
				} else if source != py.None {
					source.Each(func(key py.Value) { Count(self.Base(), key, py.Int(sign)) })
				}
			}
			return py.None
		}
	}
	commonest := func(self, n py.Value) py.Value {
		return Best(IntOr(n, py.Len(self)), self.Method("items"), Bound(operatorClass, "_items", py.Int(1)), true)
	}
	members := py.Members{
		"__new__(cls, *args, **named) collections.Counter": filled,
		"update(self, iterable=None, **named)":             change(1),
		"subtract(self, iterable=None, **named)":           change(-1),
		"most_common(self, n=None) list":                   commonest,
		"__missing__(self, key)":                           func(_, _ py.Value) py.Value { return py.Int(0) },
		"__eq__(self, other)": func(self, other py.Value) py.Value {
			if !other.Class().Extends(counterClass) {
				return py.Bool(py.Eq(self.Base(), other.Base()))
			}
			return py.Bool(!slices.ContainsFunc(py.Or(self.Base(), other.Base()).Items(), func(key py.Value) bool { return py.Ne(self.Item(key), other.Item(key)) }))
		},
		"total(self)":                    func(self py.Value) py.Value { return py.Sum(self.Method("values"), py.Int(0)) },
		"copy(self) collections.Counter": func(self py.Value) py.Value { return counterClass.Wrap(self.Base().Method("copy")) },
		"__repr__(self)":                 func(self py.Value) py.Value { return called(self, py.DictClass.Value().Call(commonest(self, py.None))) },
		"elements(self) iterator": func(self py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				for key, n := range self.Entries() {
					py.Mul(py.Tuple(key), n).Each(yield)
				}
			})
		},
	}
	for name, f := range map[string]func(a, b py.Value) py.Value{"add": py.Add, "sub": py.Sub, "or": py.Builtin("max").Func2(), "and": py.Builtin("min").Func2()} {
		members["__i"+name+"__(self, other)"] = func(self, other py.Value) py.Value { return combineCounts(self, other, f) }
		members["__"+name+"__(self, other)"] = func(self, other py.Value) py.Value { return combineCounts(self.Method("copy"), other, f) }
	}
	return members
}

// combineCounts changes a Counter by another, and keeps the counts above zero.
func combineCounts(self, other py.Value, f func(a, b py.Value) py.Value) py.Value {
	if !other.Class().Extends(counterClass) {
		return py.NotImplemented
	}
	for key := range py.Or(self.Base(), other.Base()).Entries() {
		if n := f(self.Item(key), other.Item(key)); py.Gt(n, py.Int(0)) {
			self.Base().Set(key, n)
		} else {
			self.Method("pop", key, py.None)
		}
	}
	return self
}

func dequeMembers() py.Members {
	// push adds at one end, and past the limit drops from the other.
	push := func(self, item py.Value, left bool) py.Value {
		if left {
			self.Base().Method("insert", py.Int(0), item)
		} else {
			self.Base().Append(item)
		}
		if py.Len(self) > IntOr(self.Attr("maxlen"), py.Len(self)) {
			self.Base().Method("pop", py.Int(map[bool]int{true: -1}[left]))
		}
		return py.None
	}
	extend := func(self, items py.Value) py.Value {
		py.ToList(items).Each(func(item py.Value) { push(self, item, false) })
		return py.None
	}
	members := py.Members{
		"__new__(cls, iterable=, maxlen=None) collections.deque": func(_, items, most py.Value) py.Value {
			made := dequeClass.Wrap(py.List()).With("maxlen", most)
			extend(made, items.Or(py.Tuple()))
			return made
		},
		"maxlen":                 py.None,
		"append(self, x)":        func(self, item py.Value) py.Value { return push(self, item, false) },
		"appendleft(self, x)":    func(self, item py.Value) py.Value { return push(self, item, true) },
		"extend(self, iterable)": extend,
		"__eq__(self, other)": func(self, other py.Value) py.Value {
			return py.Bool(other.Class() == dequeClass && py.Eq(self.Base(), other.Base()))
		},
		"rotate(self, n=1)": func(self, n py.Value) py.Value {
			items := slices.Clone(self.Items())
			cut := py.Mod(py.Neg(n), py.Int(max(len(items), 1))).Int()
			self.Base().Method("clear")
			extend(self, py.ListOf(slices.Concat(items[cut:], items[:cut])))
			return py.None
		},
		"popleft(self)": func(self py.Value) py.Value { return self.Base().Method("pop", py.Int(0)) },
		"__repr__(self)": func(self py.Value) py.Value {
			if most := self.Attr("maxlen"); most != py.None {
				return py.Str("deque(" + py.Repr(self.Base()) + ", maxlen=" + most.String() + ")")
			}
			return py.Str("deque(" + py.Repr(self.Base()) + ")")
		},
	}
	for name := range strings.FieldsSeq("pop clear count index remove reverse") {
		members[name+"(self, *args)"] = func(self, args py.Value) py.Value { return self.Base().Method(name, slices.Clone(args.Items())...) }
	}
	return members
}
