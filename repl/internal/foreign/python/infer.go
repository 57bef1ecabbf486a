package python

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// The inference is the translation itself. Each expression gives its type with its Go, and each assignment widens the type
// of its variable. If a variable's type has grown, the cell is translated again.

// form is how the Go holds a value.
type form int

const (
	boxed form = iota // as a py.Value
	boolean
	integer
	float
	text
)

func (f form) String() string { return [...]string{"py.Value", "bool", "int", "float64", "string"}[f] }

// typ is what is known of a value. The zero typ is the top: a py.Value that may be anything.
type typ struct {
	form form
	// An integer lies between these, so that a sum which cannot overflow needs no check.
	least, most float64
	class       *py.Class // that it is an instance of
	is          *py.Class // if it is one of the library's classes
	head        string    // if it is one of the library's functions
}

// roomy is the size below which an int is safe. Longest is more than any length, or than any loop will count to.
const roomy, longest = 1 << 62, 1 << 48

func plain(f form) typ {
	return typ{form: f, class: [...]*py.Class{boolean: py.BoolClass, integer: py.IntClass, float: py.FloatClass, text: py.StrClass}[f]}
}

func between(bounds ...float64) typ {
	t := plain(integer)
	if t.least, t.most = slices.Min(bounds), slices.Max(bounds); t.least < -roomy || t.most > roomy {
		return t.box()
	}
	return t
}

func instance(class *py.Class) typ { return typ{class: class} }

func (t typ) box() typ {
	t.form, t.least, t.most = boxed, 0, 0
	return t
}

func (t typ) isNumber() bool { return t.form == integer || t.form == float }

// join returns the least type that has the values of both.
func (t typ) join(other typ) typ {
	switch {
	case t == other:
		return t
	case t.form == integer && other.form == integer:
		return between(t.least, t.most, other.least, other.most)
	case t.class == other.class:
		return instance(t.class)
	case t.class != nil && other.class != nil && other.class.Extends(t.class) && t.class != py.ObjectClass && t.class != py.IntClass && !t.class.IsComplete():
		return instance(t.class)
	}
	return typ{}
}

// typeOfValue returns what a variable of an earlier cell is known to be.
func typeOfValue(v py.Value) typ {
	t := typ{head: v.Head()}
	if class := v.AsClass(); class != nil && py.Library(class.FullName()) == class {
		t.is = class
	} else if v.Some() && py.Library(v.Class().FullName()) == v.Class() && v.Class() != py.TypeClass && v.Class() != py.ModuleClass {
		t.class = v.Class()
	}
	return t
}

// classes has the library's by their full names, and by their own where a head may give those.
var classes = sync.OnceValue(func() map[string]*py.Class {
	all := map[string]*py.Class{}
	for _, class := range py.LibraryClasses() {
		if all[class.FullName()] = class; strings.HasPrefix(class.FullName(), "pyspark.") {
			all[class.Name()] = class
		}
	}
	return all
})

// resultOf returns the class that one of the library's functions gives, if its head says.
func resultOf(head string) *py.Class {
	if class := classes()[head[strings.LastIndexByte(head, ' ')+1:]]; class != py.TypeClass {
		return class
	}
	return nil
}

// value is the Go of an expression.
type value struct {
	code string
	typ
	// still says that it is the same whenever it is evaluated, and literal that it is a constant of Go's.
	still, literal bool
	loose          bool // it has an operator outside any brackets
}

func call(t typ, function string, args ...string) value {
	return value{code: function + "(" + strings.Join(args, ", ") + ")", typ: t}
}

// operand returns the code as it can stand beside an operator.
func (v value) operand() string {
	if v.loose {
		return "(" + v.code + ")"
	}
	return v.code
}

// boxed returns the code of the value as a py.Value.
func (v value) boxed() string {
	switch {
	case v.form == boxed:
		return v.code
	case v.form == boolean && v.literal:
		return map[string]string{"true": "py.True", "false": "py.False"}[v.code]
	}
	return [...]string{boolean: "py.Bool", integer: "py.Int", float: "py.Float", text: "py.Str"}[v.form] + "(" + v.code + ")"
}

func (v value) box() value { return value{code: v.boxed(), typ: v.typ.box(), still: v.still} }

// as returns the code of the value in a form that its type allows.
func (v value) as(f form) string {
	if f == boxed {
		return v.boxed()
	}
	return v.code
}

// dot returns the call of a method of py.Value. Go follows a pointer by itself.
func (v value) dot(t typ, method string, args ...string) value {
	return call(t, strings.TrimPrefix(v.boxed(), "*")+"."+method, args...)
}

// truth is bool(v).
func (v value) truth() value {
	switch {
	case v.form == boolean:
		return v
	case v.isNumber() && !v.literal:
		return value{code: v.operand() + " != 0", typ: plain(boolean), loose: true}
	}
	return v.dot(plain(boolean), "Truth")
}

func (v value) not() value { return value{code: "!" + v.truth().operand(), typ: plain(boolean)} }

// whole returns the code of a value that serves as a count.
func (v value) whole() string {
	if v.form == integer {
		return v.code
	}
	return v.dot(typ{}, "Int").code
}

// real returns the code of a number as a float64.
func (v value) real() string {
	if v.form == integer && !v.literal {
		return "float64(" + v.code + ")"
	}
	return v.operand()
}

// string is str(v).
func (v value) string() value {
	if v.form == text {
		return v
	}
	return v.dot(plain(text), "String")
}

func number(x float64) value {
	code := py.Repr(py.Float(x))
	if math.IsInf(x, 0) {
		return call(instance(py.FloatClass), "py.Float", `py.ToFloat(py.Str("inf"))`)
	}
	return value{code: code, typ: plain(float), still: true, literal: true}
}

// plainArithmetic returns an operation in Go's own terms, if that has Python's result for all the values that the operands may have.
// Go works out two constants exactly, and so not as Python does.
func plainArithmetic(op string, a, b value) (result value, ok bool) {
	result = value{code: fmt.Sprintf("%s %s %s", a.operand(), strings.Replace(op, "//", "/", 1), b.operand()), loose: true}
	switch {
	case a.literal && b.literal:
		return result, false
	case a.form == text && b.form == text:
		result.typ = plain(text)
		return result, op == "+"
	case a.form == integer && b.form == integer && op != "/":
		result.typ = integerResult(op, a.typ, b.typ)
		return result, result.form == integer
	case !a.isNumber() || !b.isNumber() || !strings.Contains(" + - * / ", " "+op+" ") || a.most > 1<<53 || b.most > 1<<53 || min(a.least, b.least) < -1<<53:
		return result, false
	case op == "/":
		return call(plain(float), "py.Quotient", a.real(), b.real()), true
	case op == "*": // the conversion keeps it from being fused with a sum
		return call(plain(float), "float64", a.real()+" * "+b.real()), true
	}
	return value{code: a.real() + " " + op + " " + b.real(), typ: plain(float), loose: true}, true
}

func integerResult(op string, a, b typ) typ {
	switch {
	case op == "+":
		return between(a.least+b.least, a.most+b.most)
	case op == "-":
		return between(a.least-b.most, a.most-b.least)
	case op == "*":
		return between(a.least*b.least, a.least*b.most, a.most*b.least, a.most*b.most)
	case a.least < 0 || b.least <= 0: // Go rounds towards zero
		return typ{}
	case op == "//":
		return between(0, a.most)
	case op == "%", op == "&":
		return between(0, b.most)
	}
	return typ{}
}

// widen has a variable take a value of a type, and returns the form that it is held in.
func (c *cell) widen(v *variable, t typ) form {
	if v.boxed || v.deleted || t.form == text || !c.infers { // a str knows whether it is ASCII, which a string would forget
		t = t.box()
	}
	if v.typed {
		if t = v.typ.join(t); t != v.typ && c.round > 2 { // as a counter would for ever
			t = t.box()
		}
		c.changed = c.changed || t != v.typ
	}
	v.typ, v.typed = t, true
	return t.form
}
