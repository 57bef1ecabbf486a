package lib

import (
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// A function with state is one of a module's table, bound to a tuple. So it can be copied to a task like any other.
var operatorClass, functoolsClass, comparedClass = new(py.Class), new(py.Class), new(py.Class)

func init() {
	operatorClass.Define(py.ModulePrefix+"operator", operatorModule)
	functoolsClass.Define(py.ModulePrefix+"functools", functoolsModule)
	comparedClass.Define("functools.KeyWrapper", func() py.Members {
		sign := func(a, b py.Value) py.Value { return a.Attr("cmp").Call(a.Attr("obj"), b.Attr("obj")) }
		return py.Members{"__lt__(self, other)": func(a, b py.Value) py.Value { return py.Bool(py.Lt(sign(a, b), py.Int(0))) }}
	})
	Define("copy", func() py.Members { return py.Members{"deepcopy(x)": py.DeepCopy, "copy(x)": shallowCopy} })
	Define("abc", func() py.Members {
		return py.Members{"ABC": py.Extensible, "abstractmethod(function)": func(f py.Value) py.Value { return f.Like(f.Attr("__name__").Text(), py.Abstract) }}
	})
	Define("typing", func() py.Members { // whose names stand only in annotations, and those are not evaluated
		return constants(py.ObjectClass.Value(), `Any Callable ClassVar Final Literal DefaultDict Dict FrozenSet Generator Hashable Iterable Iterator
			List Mapping Optional Sequence Set Tuple Type Union`).And(Ignored("TypeVar")).And(py.Members{"TYPE_CHECKING": py.False, "NamedTuple": typedTupleClass})
	})
	Define("string", stringModule)
}

// Bound returns a function of a table with its state.
func Bound(table *py.Class, name string, state ...py.Value) py.Value {
	return table.Value().Attr(name).Bind(py.Tuple(state...))
}

// Addition returns operator.add.
func Addition() py.Value { return operatorClass.Value().Attr("add") }

func operatorModule() py.Members {
	each := func(get func(v, key py.Value) py.Value) any {
		return func(keys, v py.Value) py.Value {
			if py.Len(keys) == 1 {
				return get(v, keys.At(0))
			}
			var parts []py.Value
			keys.Each(func(key py.Value) { parts = append(parts, get(v, key)) })
			return py.TupleOf(parts)
		}
	}
	members := py.Members{
		"neg(a)": py.Neg, "abs(a)": py.Abs,
		"not_(a) bool":       func(v py.Value) py.Value { return py.Bool(!v.Truth()) },
		"itemgetter(*items)": func(keys py.Value) py.Value { return Bound(operatorClass, "_items", keys.Items()...) },
		"attrgetter(*attrs)": func(names py.Value) py.Value { return Bound(operatorClass, "_attributes", names.Items()...) },
		"_items(items, obj)": each(py.Value.Item),
		"_attributes(attrs, obj)": each(func(v, path py.Value) py.Value {
			for name := range strings.SplitSeq(path.Text(), ".") {
				v = v.Attr(name)
			}
			return v
		}),
	}
	for name, f := range map[string]func(a, b py.Value) py.Value{"add": py.Add, "concat": py.Add, "iadd": py.AddTo, "sub": py.Sub, "mul": py.Mul, "truediv": py.Div,
		"floordiv": py.FloorDiv, "mod": py.Mod, "pow": py.Pow, "and_": py.And, "or_": py.Or, "xor": py.Xor, "getitem": py.Value.Item} {
		members[name+"(a, b)"] = f
	}
	for name, test := range map[string]func(a, b py.Value) bool{"lt": py.Lt, "le": py.Le, "gt": py.Gt, "ge": py.Ge, "eq": py.Eq, "ne": py.Ne} {
		members[name+"(a, b) bool"] = func(a, b py.Value) py.Value { return py.Bool(test(a, b)) }
	}
	return members
}

func functoolsModule() py.Members {
	cached := func(f py.Value) py.Value { return Bound(functoolsClass, "_cached", f, py.Dict()) }
	return py.Members{
		"reduce(function, iterable, initial=)": func(f, items, start py.Value) py.Value {
			total := Fold(items, start, f.Func2())
			if !total.Given() {
				py.Raise(py.TypeError, "reduce() of empty iterable with no initial value")
			}
			return total
		},
		"partial(func, *args, **keywords)": func(f, args, named py.Value) py.Value { return Bound(functoolsClass, "_partial", f, args, named) },
		"_partial(state, *args, **keywords)": func(state, args, named py.Value) py.Value {
			return state.At(0).Apply(py.Add(state.At(1), args), py.Or(state.At(2), named))
		},
		"cmp_to_key(mycmp)": func(f py.Value) py.Value { return Bound(functoolsClass, "_key", f) },
		"_key(state, obj)": func(state, v py.Value) py.Value {
			return comparedClass.New(nil).With("cmp", state.At(0)).With("obj", v)
		},
		"wraps(wrapped)":           func(f py.Value) py.Value { return Bound(functoolsClass, "_renamed", f.Attr("__name__")) },
		"_renamed(state, wrapper)": func(state, f py.Value) py.Value { return f.Like(state.At(0).Text(), "") },
		"cache(function)":          cached,
		"lru_cache(maxsize=128)": func(size py.Value) py.Value { // forgetting shows only in the time that it takes
			if size.Head() != "" {
				return cached(size)
			}
			return functoolsClass.Value().Attr("cache")
		},
		"_cached(state, *args)": func(state, args py.Value) py.Value {
			f, results := state.Two()
			if !results.Get(args).Given() {
				results.Set(args, f.Call(args.Items()...))
			}
			return results.Get(args)
		},
	}
}

func shallowCopy(v py.Value) py.Value {
	if own := v.Lookup("copy"); own.Given() {
		return own.Call()
	} else if v.Class().Extends(py.TupleClass) || !v.Class().IsComplete() || !v.Lookup("__dict__").Given() {
		return v
	}
	twin := v.Class().New(nil)
	for name, value := range v.Attributes() {
		twin.With(name, value)
	}
	return twin
}

func stringModule() py.Members {
	const small, digits, punctuation, spaces = "abcdefghijklmnopqrstuvwxyz", "0123456789", "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", " \t\n\r\v\f"
	letters := small + strings.ToUpper(small)
	return py.Members{
		"ascii_lowercase": py.Str(small), "ascii_uppercase": py.Str(letters[len(small):]), "ascii_letters": py.Str(letters), "digits": py.Str(digits),
		"hexdigits": py.Str(digits + "abcdefABCDEF"), "punctuation": py.Str(punctuation), "whitespace": py.Str(spaces),
		"printable": py.Str(digits + letters + punctuation + spaces),
		"capwords(s) str": func(text py.Value) py.Value {
			return py.Str(" ").Method("join", py.Builtin("map").Call(py.StrClass.Value().Attr("capitalize"), text.Method("split")))
		},
	}
}
