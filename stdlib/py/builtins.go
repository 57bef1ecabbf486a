package py

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"
)

// Builtin returns a function or a class that needs no import, or the zero Value. Those that reach outside, such as print, are in package lib.
func Builtin(name string) Value {
	found := builtinsClass.find(name)
	if c := library[name]; !found.Given() && c != nil && c != NoneClass && c != FuncClass && c != IteratorClass && c != ModuleClass && c != builtinsClass {
		return c.Value()
	}
	return found
}

// Min is min(a, b).
func Min(a, b Value) Value {
	if Lt(b, a) {
		return b
	}
	return a
}

// Max is max(a, b).
func Max(a, b Value) Value {
	if Gt(b, a) {
		return b
	}
	return a
}

func builtins() Members {
	inBase := func(format string) any { return func(n Value) Value { return Str(Format(Big(n.Big()), format)) } }
	return Members{
		"NotImplemented": NotImplemented, "IOError": OSError,
		"abs(x)":                                  Abs,
		"len(obj) int":                            func(v Value) Value { return Int(Len(v)) },
		"hash(obj) int":                           func(v Value) Value { return Int(Hash(v)) },
		"id(obj) int":                             func(v Value) Value { return Int(ID(v)) },
		"repr(obj) str":                           func(v Value) Value { return Str(Repr(v)) },
		"ascii(obj) str":                          func(v Value) Value { return Str(ASCII(v)) },
		"format(value, format_spec='') str":       func(v, format Value) Value { return Str(Format(v, format.Text())) },
		"bin(number) str":                         inBase("#b"),
		"oct(number) str":                         inBase("#o"),
		"hex(number) str":                         inBase("#x"),
		"chr(i) str":                              chr,
		"ord(character) int":                      ord,
		"round(number, ndigits=None)":             round,
		"divmod(x, y) tuple":                      func(a, b Value) Value { return Pair(FloorDiv(a, b), Mod(a, b)) },
		"pow(base, exp, mod=None)":                powerModulo,
		"isinstance(obj, class_or_tuple) bool":    func(v, classes Value) Value { return Bool(IsInstance(v, classes)) },
		"issubclass(class_, class_or_tuple) bool": func(c, classes Value) Value { return Bool(isSubclass(c.as(TypeClass).class(), classes)) },
		"callable(obj) bool": func(v Value) Value {
			return Bool(v.Head() != "" || v.kind() == classKind || v.Class().find("__call__").Given())
		},
		"hasattr(obj, name) bool":   func(v, name Value) Value { return Bool(v.Lookup(name.Text()).Given()) },
		"setattr(obj, name, value)": func(v, name, value Value) Value { v.SetAttr(name.Text(), value); return None },
		"vars(obj) dict":            func(v Value) Value { return v.Attr("__dict__") },
		"getattr(obj, name, default=)": func(v, name, otherwise Value) Value {
			if otherwise.Given() {
				return v.Lookup(name.Text()).Or(otherwise)
			}
			return v.Attr(name.Text())
		},
		"__go__(self, *args)":    callGo,
		"__len__(self)":          func(v Value) Value { return Int(Len(v)) },
		"__iter__(self)":         func(v Value) Value { return v.Iter().Value() },
		"__getitem__(self, key)": Value.Item,
	}.And(iterationBuiltins())
}

func chr(code Value) Value {
	if uint(code.Int()) > utf8.MaxRune {
		Raise(ValueError, "chr() arg not in range(0x110000)")
	} else if !utf8.ValidRune(rune(code.Int())) {
		Refuse("half of a surrogate pair")
	}
	return Str(string(rune(code.Int())))
}

func ord(v Value) Value {
	if v.kind() == bytesKind && Len(v) == 1 {
		return v.At(0)
	}
	r, size := utf8.DecodeRuneInString(v.Text())
	if size == 0 || size < len(v.text()) {
		Raise(TypeError, "ord() expected a character, but string of length %d found", Len(v))
	}
	return Int(int(r))
}

func powerModulo(base, exponent, modulus Value) Value {
	if modulus == None {
		return Pow(base, exponent)
	} else if !modulus.Truth() {
		Raise(ValueError, "pow() 3rd argument cannot be 0")
	}
	power := new(big.Int).Exp(Mod(base, modulus).Big(), exponent.Big(), Abs(modulus).Big())
	if power == nil {
		Raise(ValueError, "base is not invertible for the given modulus")
	}
	return Mod(Big(power), modulus)
}

func iterationBuiltins() Members {
	return Members{
		"iter(iterable) iterator":                           func(v Value) Value { return v.Iter().Value() },
		"next(iterator, default=)":                          next,
		"sum(iterable, start=0)":                            Sum,
		"min(*args, key=None, default=)":                    extreme("min", Lt),
		"max(*args, key=None, default=)":                    extreme("max", Gt),
		"any(iterable) bool":                                func(v Value) Value { return Bool(holdsOne(v, true)) },
		"all(iterable) bool":                                func(v Value) Value { return Bool(!holdsOne(v, false)) },
		"sorted(iterable, *, key=None, reverse=False) list": func(v, key, reverse Value) Value { return ListOf(Sorted(v.Items(), key, reverse.Truth())) },
		"zip(*iterables, strict=False) iterator":            zip,
		"map(function, *iterables) iterator":                mapped,
		"filter(function, iterable) iterator":               func(f, v Value) Value { return Filter(f, v, true) },
		"reversed(sequence) iterator": func(v Value) Value {
			if v.kind() == setKind || v.kind() == iteratorKind {
				Raise(TypeError, "'%s' object is not reversible", v.TypeName())
			} else if v.Class() == RangeClass {
				return v.Slice(None, None, Int(-1)).Iter().Value()
			}
			items := v.ownItems()
			slices.Reverse(items)
			return ListOf(items).Iter().Value().Called("reversed")
		},
		"enumerate(iterable, start=0) iterator": func(v, start Value) Value {
			items, i := v.Iter(), start.Int()-1
			return Iterate("enumerate", func() Value {
				if i++; items.Next() {
					return Pair(Int(i), items.Item)
				}
				return Value{}
			})
		},
	}
}

func holdsOne(v Value, truth bool) bool {
	for items := v.Iter(); items.Next(); {
		if items.Item.Truth() == truth {
			return true
		}
	}
	return false
}

// Sum is sum(items, start). Like Python's, it makes up for the rounding of floats, by Neumaier's method.
func Sum(items, start Value) Value {
	if start.IsStr() {
		Raise(TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	}
	total, lost := start, 0.0
	settle := func() {
		if lost != 0 && lost == lost && !math.IsInf(lost, 0) {
			total = Float(total.float() + lost)
		}
		lost = 0
	}
	items.Each(func(item Value) {
		if !total.isFloat() || !item.isNumber() {
			settle()
			total = Add(total, item)
			return
		}
		large, small := total.float(), item.Float()
		if math.Abs(large) < math.Abs(small) {
			large, small = small, large
		}
		total = Float(large + small)
		lost += large - total.float() + small
	})
	settle()
	return total
}

func extreme(name string, beats func(a, b Value) bool) any {
	return func(args, key, otherwise Value) Value {
		if len(args.tuple()) == 1 {
			args = args.tuple()[0]
		}
		var best, bestKey Value
		args.Each(func(item Value) {
			its := item
			if key != None {
				its = key.Call(item)
			}
			if !best.Given() || beats(its, bestKey) {
				best, bestKey = item, its
			}
		})
		if !best.Or(otherwise).Given() {
			Raise(ValueError, "%s() iterable argument is empty", name)
		}
		return best.Or(otherwise)
	}
}

func zip(iterables, strict Value) Value {
	var sources []*Iterator
	for _, each := range iterables.tuple() {
		sources = append(sources, each.Iter())
	}
	if sources == nil {
		return Iterate("zip", nil)
	}
	return Iterate("zip", func() Value {
		items := make([]Value, len(sources))
		for i, source := range sources {
			if items[i] = source.Take(); items[i].Given() {
				continue
			} else if strict.Truth() && (i > 0 || slices.ContainsFunc(sources, (*Iterator).Next)) {
				Raise(ValueError, "zip() arguments have different lengths")
			}
			return Value{}
		}
		return TupleOf(items)
	})
}

func mapped(f, iterables Value) Value {
	source, call := iterables.At(0), f.Func1()
	if Len(iterables) > 1 {
		source, call = zip(iterables, False), func(args Value) Value { return f.Call(args.tuple()...) }
	}
	items := source.Iter()
	return Iterate("map", func() Value {
		if items.Next() {
			return call(items.Item)
		}
		return Value{}
	})
}

// Filter returns an iterator over the items for which f, or with None the item itself, has a truth.
func Filter(f, iterable Value, truth bool) Value {
	items := iterable.Iter()
	return Iterate("filter", func() Value {
		for items.Next() {
			if item := items.Item; f == None && item.Truth() == truth || f != None && f.Call(item).Truth() == truth {
				return item
			}
		}
		return Value{}
	})
}

// Join returns the strs of some values with a text between them, as print does.
func Join(between string, values ...Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.String()
	}
	return strings.Join(texts, between)
}
