package python

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/pyspark"
)

// The inference is the translation itself. Each expression gives its type with its Go, and each assignment widens the type
// of its variable. If a variable's type has grown, the cell is translated again.

// form is how the Go holds a value. Only a function that is specialised has the last two.
type form = pyspark.Form

const boxed, boolean, integer, float, text, texts, tuple = pyspark.Boxed, pyspark.Bool, pyspark.Int, pyspark.Float, pyspark.Text, pyspark.Texts, pyspark.Tuple

func goType(f form) string {
	return [...]string{"py.Value", "bool", "int", "float64", "string", "[]string"}[f]
}

// typ is what is known of a value. The zero typ is the top: a py.Value that may be anything.
type typ struct {
	form form
	// An integer lies between these, so that a sum which cannot overflow needs no check.
	least, most float64
	parts       []typ     // of a tuple
	class       *py.Class // that it is an instance of
	is          *py.Class // if it is one of the library's classes
	head        string    // if it is one of the library's functions
}

// roomy is the size below which an int is safe. Longest is more than any length, or than any loop will count to.
const roomy, longest = 1 << 62, 1 << 48

func plain(f form) typ {
	return typ{form: f, class: [...]*py.Class{boolean: py.BoolClass, integer: py.IntClass, float: py.FloatClass, text: py.StrClass, texts: py.ListClass, tuple: py.TupleClass}[f]}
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
	t.form, t.least, t.most, t.parts = boxed, 0, 0, nil
	return t
}

func (t typ) equal(other typ) bool {
	return t.form == other.form && t.least == other.least && t.most == other.most && t.class == other.class && t.is == other.is && t.head == other.head &&
		slices.EqualFunc(t.parts, other.parts, typ.equal)
}

func (t typ) isNumber() bool { return t.form == integer || t.form == float }

// join returns the least type that has the values of both.
func (t typ) join(other typ) typ {
	switch {
	case t.equal(other):
		return t
	case t.form == tuple && other.form == tuple && len(t.parts) == len(other.parts):
		both := plain(tuple)
		for i, part := range t.parts {
			both.parts = append(both.parts, part.join(other.parts[i]))
		}
		return both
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
	loose          bool      // it has an operator outside any brackets
	items          []value   // the parts of a tuple, which has no code of its own
	from           *variable // if it is the reading of one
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
	case v.form == tuple:
		return call(typ{}, "py.Tuple", boxedAll(v.items)...).code
	case v.from != nil && (v.form == text || v.form == texts):
		v.from.needsBox = true
	case v.form == boolean && v.literal:
		return map[string]string{"true": "py.True", "false": "py.False"}[v.code]
	}
	return [...]string{boolean: "py.Bool", integer: "py.Int", float: "py.Float", text: "py.Str", texts: "py.Texts"}[v.form] + "(" + v.code + ")"
}

func (v value) box() value { return value{code: v.boxed(), typ: v.typ.box(), still: v.still} }

// as returns the code of each of the value's columns in a type that can hold it.
func (v value) as(t typ) string {
	switch t.form {
	case boxed:
		return v.boxed()
	case tuple:
		var columns []string
		for i, item := range v.items {
			columns = append(columns, item.as(t.parts[i]))
		}
		return strings.Join(columns, ", ")
	}
	return v.unbox().code
}

// unbox returns a str or a float as Go has it.
func (v value) unbox() value {
	switch {
	case v.form == boxed && v.class == py.StrClass:
		return v.dot(plain(text), "Text")
	case v.form == boxed && v.class == py.FloatClass:
		return v.dot(plain(float), "Float")
	}
	return v
}

// single returns the value in a form that has one column, and that can be copied.
func (v value) single() value {
	if v.form >= texts {
		return v.box()
	}
	return v
}

// named returns a value whose columns are variables of Go's, with names that start alike.
func named(name string, t typ) value {
	v := value{code: name, typ: t}
	for i, part := range t.parts {
		v.items = append(v.items, named(fmt.Sprint(name, "_", i), part))
	}
	return v
}

// columns returns the value's parts that are not tuples.
func (v value) columns() (all []value) {
	if v.form != tuple {
		return []value{v}
	}
	for _, item := range v.items {
		all = append(all, item.columns()...)
	}
	return all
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

// widen has a variable take a value of a type, and returns its own type.
func (c *cell) widen(v *variable, t typ) typ {
	// A box knows whether its str is ASCII, and a list that is boxed may be changed.
	if v.boxed || v.deleted || !c.infers || v.needsBox && (t.form == text || t.form == texts) {
		t = t.box()
	}
	if v.typed {
		if t = v.typ.join(t); !t.equal(v.typ) && c.round > 3 { // as a counter would for ever
			t = t.box()
		}
		c.changed = c.changed || !t.equal(v.typ)
	}
	v.typ, v.typed = t, true
	return t
}

// settle writes the Go again and again, until no variable's type grows.
func (c *cell) settle(write func()) {
	for c.changed = true; c.changed; c.round++ {
		c.changed, c.refusal = false, nil
		write()
		for _, s := range c.scopes {
			for _, v := range s.order {
				if v.needsBox {
					c.widen(v, v.typ)
				}
			}
		}
	}
}
