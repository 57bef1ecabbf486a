package python

import (
	"cmp"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

func (c *cell) unary(n *parse.Node) value {
	if n.Text == "not" {
		return c.condition(n.Kids[0]).not()
	}
	v := c.expression(n.Kids[0])
	if n.Text == "-" && v.isNumber() && (!v.literal || v.code != "0.0") { // Go has no constant below zero that equals it
		v.code, v.least, v.most, v.loose = "-"+v.operand(), -v.most, -v.least, true
		return v
	}
	return call(typ{}, map[string]string{"-": "py.Neg", "+": "py.Pos", "~": "py.Invert"}[n.Text], v.boxed())
}

// binary returns the Go of an operator, or of an Update.
func (c *cell) binary(n *parse.Node, a, b value) value {
	if a.class == py.FloatClass && b.isNumber() || b.class == py.FloatClass && a.isNumber() {
		a, b = a.unbox(), b.unbox()
	}
	name := map[string]string{"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "//": "FloorDiv", "%": "Mod", "**": "Pow",
		"&": "And", "|": "Or", "^": "Xor", "<<": "Shl", ">>": "Shr"}[n.Text]
	if name == "Div" && c.old && !c.divides && a.class != py.FloatClass && b.class != py.FloatClass {
		if a.class == py.IntClass && b.class == py.IntClass {
			c.refuse(n, "Write // to round down, or make one of them a float.", "/ between integers, which Python 2 rounds down and Python 3 does not, is not supported")
		}
		return call(typ{}, "py.OldDiv", a.boxed(), b.boxed())
	} else if v, ok := plainArithmetic(n.Text, a, b); ok {
		return v
	} else if n.Kind == parse.Update {
		name = cmp.Or(map[string]string{"Add": "AddTo", "Sub": "SubFrom", "Mul": "MulBy", "And": "AndTo", "Or": "OrTo", "Xor": "XorTo"}[name], name)
	}
	return call(resultOfOperator(n.Text, a.class, b.class), "py."+name, a.boxed(), b.boxed())
}

func resultOfOperator(op string, a, b *py.Class) typ {
	if a == py.StrClass && op == "%" || a == b && op == "+" && a != py.BoolClass && a != nil && (a.IsComplete() || a == py.IntClass || a.Name() == "RDD") {
		return instance(a)
	}
	return typ{}
}

// compare returns the Go of a comparison, or of a chain of them, in which each operand is evaluated once at most.
func (c *cell) compare(n *parse.Node) value {
	ops := n.Value.([]string)
	both := c.operands(n.Kids[:2]...)
	if len(ops) > 1 {
		both = []value{c.held(both[0]), c.held(both[1])}
	}
	return c.chain(ops, both[0], both[1], n.Kids[2:])
}

func (c *cell) chain(ops []string, a, b value, rest []*parse.Node) value {
	first := comparison(ops[0], a, b)
	if len(rest) == 0 {
		return first
	}
	var others value
	before, _ := c.maybe(func() {
		next := c.expression(rest[0])
		if len(rest) > 1 {
			next = c.held(next)
		}
		others = c.chain(ops[1:], b, next, rest[1:])
	})
	return c.either("and", first, before, others)
}

func comparison(op string, a, b value) value {
	plainly := func(x, op, y string) value {
		return value{code: x + " " + op + " " + y, typ: plain(boolean), loose: true}
	}
	switch {
	case op == "is" && b.code == "py.None":
		return plainly(a.boxed(), "==", b.code)
	case op == "is not" && b.code == "py.None":
		return plainly(a.boxed(), "!=", b.code)
	case strings.Contains(op, "not"):
		return comparison(strings.TrimSpace(strings.Replace(op, "not", "", 1)), a, b).not()
	case op == "is" || op == "in" || a.literal && b.literal:
	case a.form == b.form && (a.isNumber() || a.form == text):
		return plainly(a.code, op, b.code)
	case a.isNumber() && b.isNumber() && max(a.most, b.most, -a.least, -b.least) <= 1<<53:
		return plainly(a.real(), op, b.real())
	}
	name := map[string]string{"==": "Eq", "!=": "Ne", "<": "Lt", "<=": "Le", ">": "Gt", ">=": "Ge", "in": "In", "is": "Is"}[op]
	return call(plain(boolean), "py."+name, a.boxed(), b.boxed())
}
