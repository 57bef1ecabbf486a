package py

import (
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
)

// Func is a function, be it a program's or the library's.
type Func struct {
	// head is as in "split(self, sep=None, *rest, **named) list". A parameter that ends in = takes the next of the defaults, and
	// failing that is not given. The words after the bracket are its traits, and the class of its result.
	head string
	// code takes a Value for each parameter, or past MostParameters one slice. It gives a Value, or with one parameter
	// perhaps a bool or the two halves of a pair.
	code     any
	defaults []Value
	// maker makes the code of a closure from its cells. So a copy of the function can have copies of those, as a task's must.
	maker any
	cells []*Value
	owner *Class // whose table it is in, if it is the library's

	parsed atomic.Pointer[signature]
}

// MostParameters is how many parameters the code of a function can take one by one.
const MostParameters = 6

// Traits of functions.
const (
	Assigns  = "assigns" // to a variable outside itself
	Prints   = "prints"
	Abstract = "abstract"
)

// Def returns a function that uses no variable outside itself.
func Def(head string, code any) Value { return pointing(funcKind, &Func{head: head, code: code}) }

// Closure returns a function that does. Maker takes a pointer to each, and returns the code.
func Closure(head string, maker any, cells ...*Value) Value {
	f := &Func{head: head, maker: maker, cells: slices.Clone(cells)}
	f.code = f.make(maker)
	return pointing(funcKind, f)
}

// Remake returns what another maker makes of the cells of a closure.
func (v Value) Remake(maker any) any { return v.function().make(maker) }

// Captured returns the values of the variables that a function uses, in the order of its maker's parameters.
func (v Value) Captured() (values []Value) {
	for _, cell := range v.function().cells {
		values = append(values, *cell)
	}
	return values
}

// Literal returns the Go function that a program has given to Def or Closure, or nil if v is not from there.
func (v Value) Literal() any {
	if v.kind() != funcKind || v.function().owner != nil {
		return nil
	} else if v.function().maker != nil {
		return v.function().maker
	}
	return v.function().code
}

func (f *Func) make(maker any) any {
	if one, ok := maker.(func(*Value) any); ok {
		return one(f.cells[0])
	}
	in := make([]reflect.Value, len(f.cells))
	for i, cell := range f.cells {
		in[i] = reflect.ValueOf(cell)
	}
	return reflect.ValueOf(maker).Call(in)[0].Interface()
}

// Defaults gives a new function the values of its optional parameters.
func (v Value) Defaults(values ...Value) Value {
	v.function().defaults = slices.Clone(values)
	return v
}

// Head returns the signature of a function or a method, or "".
func (v Value) Head() string {
	switch v.kind() {
	case funcKind:
		return v.function().head
	case methodKind:
		return v.method().function.Head()
	}
	return ""
}

func (f *Func) name() string { return f.head[:strings.IndexByte(f.head, '(')] }

func (f *Func) has(trait string) bool {
	return slices.Contains(strings.Fields(f.head[strings.LastIndexByte(f.head, ')'):]), trait)
}

// method is a function with its first argument.
type method struct{ function, self Value }

// Like returns a copy of a function with another name, and a trait more.
func (v Value) Like(name, trait string) Value {
	if v.kind() != funcKind {
		Refuse("decorating %s in this way", Repr(v))
	}
	f := v.function()
	head := strings.TrimSpace(name + f.head[len(f.name()):] + " " + trait)
	return pointing(funcKind, &Func{head: head, code: f.code, defaults: f.defaults, maker: f.maker, cells: f.cells, owner: f.owner})
}

// Bind returns a function with self as its first argument.
func (v Value) Bind(self Value) Value { return pointing(methodKind, &method{v, self}) }

// Code returns the Go function that v is, if that takes just n arguments; else nil.
func (v Value) Code(n int) any {
	if v.kind() != funcKind || v.function().signature().plain != n {
		return nil
	}
	return v.function().code
}

// Func1 returns what calls v with one argument. Where that is its own code, interpreted code calls it with no detour.
func (v Value) Func1() func(Value) Value {
	if code, ok := v.Code(1).(func(Value) Value); ok {
		return code
	}
	return func(x Value) Value { return v.Call(x) }
}

// Func2 is Func1 for two arguments.
func (v Value) Func2() func(a, b Value) Value {
	if code, ok := v.Code(2).(func(a, b Value) Value); ok {
		return code
	} else if v.kind() == funcKind && v.function().owner == builtinsClass { // these two often merge rows
		switch v.function().name() {
		case "min":
			return Min
		case "max":
			return Max
		}
	}
	return func(a, b Value) Value { return v.Call(a, b) }
}

// Call calls v. Arguments that are [Named] come last.
func (v Value) Call(args ...Value) Value { return v.call(Value{}, args) }

// call calls v with self, if that is given, before args.
func (v Value) call(self Value, args []Value) Value {
	switch k := v.kind(); {
	case k == funcKind:
		return v.function().call(self, args)
	case self.Given():
		return v.call(Value{}, append([]Value{self}, args...))
	case k == methodKind:
		return v.method().function.call(v.method().self, args)
	case k == classKind:
		return v.class().construct(args)
	}
	if result, ok := v.special("__call__", args...); ok {
		return result
	}
	panic(Error(TypeError, "'%s' object is not callable", v.TypeName()))
}

func (f *Func) call(self Value, args []Value) Value {
	var room [MostParameters]Value
	all, s := room[:0], f.signature()
	if self.Given() {
		all = append(all, self)
	}
	all = append(all, args...)
	switch n := len(all); {
	case s.plain < n || n < s.required || n > 0 && all[n-1].kind() == namedKind:
		var bound [MostParameters]Value
		all = s.bind(f, all, bound[:0])
	case n < s.plain:
		all = append(all, s.defaults[n:]...)
	}
	return f.run(all)
}

func (f *Func) run(a []Value) Value {
	switch code := f.code.(type) {
	case func() Value:
		return code()
	case func(Value) Value:
		return code(a[0])
	case func(Value) bool:
		return Bool(code(a[0]))
	case func(Value) (Value, Value):
		return Pair(code(a[0]))
	case func(_, _ Value) Value:
		return code(a[0], a[1])
	case func(_, _, _ Value) Value:
		return code(a[0], a[1], a[2])
	case func(_, _, _, _ Value) Value:
		return code(a[0], a[1], a[2], a[3])
	case func(_, _, _, _, _ Value) Value:
		return code(a[0], a[1], a[2], a[3], a[4])
	case func(_, _, _, _, _, _ Value) Value:
		return code(a[0], a[1], a[2], a[3], a[4], a[5])
	}
	return f.code.(func([]Value) Value)(slices.Clone(a))
}

// field is a value with a name: an attribute, or an argument. An argument named * or ** is one to be spread.
type field struct {
	name  string
	value Value
}

// Named returns an argument with a keyword. For [Spread], that may be * or **.
func Named(keyword string, v Value) Value { return pointing(namedKind, &field{keyword, v}) }

func (v Value) named() *field { return (*field)(v.p) }

// Spread returns arguments or items, with the parts of each *items and **mapping in its place.
func Spread(args ...Value) []Value {
	if len(args) == 1 && args[0].kind() == namedKind && args[0].named().name == "*" {
		return args[0].named().value.Items()
	}
	var plain, named []Value
	for _, arg := range args {
		switch {
		case arg.kind() != namedKind:
			plain = append(plain, arg)
		case arg.named().name == "*":
			plain = append(plain, arg.named().value.Items()...)
		case arg.named().name == "**":
			for key, value := range arg.named().value.Entries() {
				named = append(named, Named(key.Text(), value))
			}
		default:
			named = append(named, arg)
		}
	}
	return append(plain, named...)
}

// Apply calls v with a tuple of arguments and a dict of keywords.
func (v Value) Apply(args, named Value) Value {
	return v.Call(Spread(Named("*", args), Named("**", named))...)
}
