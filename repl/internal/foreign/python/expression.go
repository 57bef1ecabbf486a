package python

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// expression returns the Go of one. What Go can say only in statements, such as a comprehension, is written first.
func (c *cell) expression(n *parse.Node) value {
	v := c.unboxed(n)
	if !c.infers {
		return v.box()
	}
	return v
}

func (c *cell) unboxed(n *parse.Node) value {
	switch n.Kind {
	case parse.Name:
		return c.read(n)
	case parse.Constant:
		return constant(n.Value)
	case parse.Formatted:
		return c.formatted(n)
	case parse.Tuple, parse.List, parse.Set:
		return c.display(n)
	case parse.Dict:
		return c.dict(n)
	case parse.Comprehension:
		return c.comprehension(n)
	case parse.Attribute:
		of := c.expression(n.Kids[0])
		return of.dot(c.attributeType(n, of.typ), "Attr", quote(n.Text))
	case parse.Index:
		return c.index(n)
	case parse.Slice:
		return call(typ{}, "py.NewSlice", boxedAll(c.operands(n.Kids...))...)
	case parse.Call:
		return c.call(n)
	case parse.Keyword:
		return call(typ{}, "py.Named", quote(n.Text), c.expression(n.Kids[0]).boxed())
	case parse.Unary:
		return c.unary(n)
	case parse.Binary:
		both := c.operands(n.Kids...)
		return c.binary(n, both[0], both[1])
	case parse.Logical:
		return c.logical(n, c.expression)
	case parse.Compare:
		return c.compare(n)
	case parse.Conditional:
		return c.conditional(n)
	case parse.Walrus:
		v := c.held(c.expression(n.Kids[1]).single())
		c.assign(n.Kids[0], v)
		return v
	case parse.Function:
		return c.function(n)
	case parse.Class:
		return c.class(n)
	}
	c.refuse(n, "", "the value of a yield is not supported")
	return none()
}

func none() value { return value{code: "py.None", still: true} }

func constant(literal any) value {
	v := value{still: true, literal: true}
	switch literal := literal.(type) {
	case bool:
		v.code, v.typ = fmt.Sprint(literal), plain(boolean)
	case float64:
		return number(literal)
	case string:
		v.code, v.typ = quote(literal), plain(text)
	case parse.Bytes:
		return call(instance(py.BytesClass), "py.Bytes", quote(string(literal)))
	case *big.Int:
		x, _ := literal.Float64()
		if v.code, v.typ, v.loose = literal.String(), between(x), literal.Sign() < 0; v.form == boxed {
			return call(v.typ, "py.Digits", quote(v.code))
		}
	default:
		return none()
	}
	return v
}

// held returns a value that later statements cannot change.
func (c *cell) held(v value) value {
	if v.still {
		return v
	} else if v.form == tuple {
		items := make([]value, len(v.items))
		for i, item := range v.items {
			items[i] = c.held(item)
		}
		return value{typ: v.typ, items: items, still: true}
	}
	name := c.temporary("v")
	if c.line("%s := %s", name, v.code); c.special != nil {
		c.line("_ = %s", name) // it may be a part of a tuple that is not needed
	}
	return value{code: name, typ: v.typ, still: true, from: v.from}
}

// operands returns the Go of some expressions, in which nil stands for None. They are evaluated in order, even if one needs
// statements, or has a call that could change a variable before it.
func (c *cell) operands(nodes ...*parse.Node) []value {
	values, before, last := make([]value, len(nodes)), make([]string, len(nodes)), -1
	volatile := false
	for i, n := range nodes {
		if values[i] = none(); n != nil {
			before[i] = c.capture(func() { values[i] = c.expression(n) })
		}
		if before[i] != "" || volatile && hasCall(n) {
			last = i
		}
		volatile = volatile || c.isVolatile(n)
	}
	for i, n := range nodes {
		if c.out.WriteString(before[i]); i < last && (n == nil || n.Kind != parse.Name || c.isVolatile(n) || !c.bound[c.scope.lookup(n.Text)]) {
			values[i] = c.held(values[i])
		}
	}
	return values
}

func (c *cell) isVolatile(n *parse.Node) bool {
	if n == nil || n.Kind != parse.Name {
		return false
	}
	v := c.scope.lookup(n.Text)
	return v != nil && v.volatile
}

func hasCall(n *parse.Node) bool {
	for part := range n.All() {
		if part.Kind == parse.Call {
			return true
		}
	}
	return false
}

func boxedAll(values []value) []string {
	codes := make([]string, len(values))
	for i, v := range values {
		codes[i] = v.boxed()
	}
	return codes
}

// spread returns arguments or items as a variadic function takes them.
func spread(nodes []*parse.Node, values []value) []string {
	if slices.ContainsFunc(nodes, func(n *parse.Node) bool { return n.Kind == parse.Keyword && n.Text[0] == '*' }) {
		return []string{call(typ{}, "py.Spread", boxedAll(values)...).code + "..."}
	}
	return boxedAll(values)
}

// reference returns a variable as the Go here has it: a function reaches what it captures through a pointer.
func (c *cell) reference(v *variable) string {
	if v.pointer || v.owner.host() != c.scope.host() {
		return "*" + v.goName
	}
	return v.goName
}

func (c *cell) read(n *parse.Node) value {
	v := c.scope.lookup(n.Text)
	if v != nil && v.owner.kind == classScope && !c.bound[v] {
		v = c.scope.parent.lookup(n.Text)
	}
	if v == nil {
		builtin, ok := c.builtin(n.Text)
		if !ok {
			c.refuse(n, "", "NameError: name '%s' is not defined", n.Text)
		}
		return builtin
	} else if v.known.Given() {
		return c.captured(v)
	} else if c.bound[v] && !v.deleted {
		read := named(c.reference(v), v.typ)
		read.from = v
		return read
	}
	if c.checkUnbound(n, v); !v.boxed {
		v.boxed, v.typ, c.changed = true, v.typ.box(), true
	}
	return call(v.typ, "py.Bound", c.reference(v), quote(v.name))
}

func (c *cell) formatted(n *parse.Node) value {
	var kids []*parse.Node
	for _, part := range n.Kids {
		kids = append(kids, part.Kids...)
	}
	values, parts := c.operands(kids...), []string(nil)
	for _, part := range n.Kids {
		if part.Kind == parse.Constant {
			if part.Value != "" {
				parts = append(parts, quote(part.Value.(string)))
			}
			continue
		}
		v, format := values[0], values[1]
		switch values = values[2:]; part.Text {
		case "s":
			v = v.string()
		case "r", "a":
			v = call(plain(text), map[string]string{"r": "py.Repr", "a": "py.ASCII"}[part.Text], v.boxed())
		}
		if part.Kids[1] != nil {
			v = call(plain(text), "py.Format", v.boxed(), format.string().code)
		} else if v.form != text {
			v = call(plain(text), "py.Format", v.boxed(), `""`)
		}
		parts = append(parts, v.code)
	}
	if parts == nil {
		return constant("")
	}
	return value{code: strings.Join(parts, " + "), typ: plain(text), loose: len(parts) > 1}
}

func (c *cell) display(n *parse.Node) value {
	values := c.operands(n.Kids...)
	if c.special != nil && n.Kind == parse.Tuple && len(values) > 1 && !hasKeywords(n.Kids) {
		return c.tuple(values)
	}
	items := spread(n.Kids, values)
	switch isVaried := func(item *parse.Node) bool { return !isConstant(item) }; {
	case n.Kind == parse.List:
		return call(instance(py.ListClass), "py.List", items...)
	case n.Kind == parse.Tuple && len(items) == 2:
		return call(instance(py.TupleClass), "py.Pair", items...)
	case n.Kind == parse.Tuple:
		return call(instance(py.TupleClass), "py.Tuple", items...)
	case len(items) > 2 && !slices.ContainsFunc(n.Kids, isVaried):
		return call(instance(py.SetClass), "py.ConstantSet", items...)
	}
	return call(instance(py.SetClass), "py.Set", items...)
}

func isConstant(n *parse.Node) bool {
	for part := range n.All() {
		if part.Kind != parse.Constant && part.Kind != parse.Tuple && part.Kind != parse.Unary {
			return false
		}
	}
	return true
}

func (c *cell) dict(n *parse.Node) value {
	var kids []*parse.Node
	for _, entry := range n.Kids {
		kids = append(kids, entry.Kids...)
	}
	values := boxedAll(c.operands(kids...))
	if len(values) == 2*len(n.Kids) && isRecord(n) {
		return call(instance(py.DictClass), "py.Record", values...)
	} else if len(values) == 2*len(n.Kids) {
		return call(instance(py.DictClass), "py.Dict", values...)
	}
	var parts []string
	for _, entry := range n.Kids {
		if entry.Kind == parse.Keyword {
			parts, values = append(parts, values[0]), values[1:]
		} else {
			parts, values = append(parts, call(typ{}, "py.Dict", values[:2]...).code), values[2:]
		}
	}
	return call(instance(py.DictClass), "py.MergedDicts", parts...)
}

// isRecord reports whether the keys of a dict are a few strs, and all different.
func isRecord(dict *parse.Node) bool {
	keys := map[string]bool{}
	for _, entry := range dict.Kids {
		if key, ok := entry.Kids[0].Value.(string); ok {
			keys[key] = true
		}
	}
	return len(keys) == len(dict.Kids) && len(keys) > 0 && len(keys) <= py.FewEntries
}

func (c *cell) index(n *parse.Node) value {
	if key := n.Kids[1]; key.Kind == parse.Slice {
		all := c.operands(n.Kids[0], key.Kids[0], key.Kids[1], key.Kids[2])
		return all[0].dot(typ{}, "Slice", boxedAll(all[1:])...)
	}
	if of := n.Kids[0]; of.Kind == parse.List && !hasKeywords(of.Kids) && n.Kids[1].Kind == parse.Binary {
		all := c.operands(append(slices.Clone(of.Kids), n.Kids[1])...)
		return call(typ{}, "py.Pick", append([]string{all[len(all)-1].whole()}, boxedAll(all[:len(all)-1])...)...)
	}
	both := c.operands(n.Kids...)
	return item(both[0], both[1])
}

func item(of, key value) value {
	if i := int(key.least); of.form == tuple && key.form == integer && key.literal && -len(of.items) <= i && i < len(of.items) {
		return of.items[(i+len(of.items))%len(of.items)]
	} else if of.form == texts && key.form == integer {
		return call(plain(text), "py.TextAt", of.code, key.code)
	} else if key.form == integer {
		return of.dot(typ{}, "At", key.code)
	}
	return of.dot(typ{}, "Item", key.boxed())
}

// maybe captures the Go of code that may not run, so that what it binds is not sure afterwards. It returns what is bound at its end.
func (c *cell) maybe(f func()) (code string, bound map[*variable]bool) {
	outer, sure := c.bound, c.sure
	c.bound, c.sure = maps.Clone(outer), false
	code, bound = c.capture(f), c.bound
	c.bound, c.sure = outer, sure
	return code, bound
}

func (c *cell) conditional(n *parse.Node) value {
	test := c.condition(n.Kids[0])
	var yes, no value
	beforeYes, _ := c.maybe(func() { yes = c.expression(n.Kids[1]).single() })
	beforeNo, _ := c.maybe(func() { no = c.expression(n.Kids[2]).single() })
	result := value{code: c.temporary("v"), typ: yes.join(no.typ), still: true}
	c.line("var %s %s\nif %s {\n%s%[1]s = %[5]s\n} else {\n%[6]s%[1]s = %[7]s\n}",
		result.code, goType(result.form), test.code, beforeYes, yes.as(result.typ), beforeNo, no.as(result.typ))
	return result
}

// condition is expression for a value of which only the truth matters.
func (c *cell) condition(n *parse.Node) value {
	if n.Kind == parse.Logical {
		return c.logical(n, c.condition)
	}
	return c.unboxed(n).truth()
}

func (c *cell) logical(n *parse.Node, operand func(*parse.Node) value) value {
	left := operand(n.Kids[0])
	var right value
	before, _ := c.maybe(func() { right = operand(n.Kids[1]) })
	return c.either(n.Text, left, before, right)
}

// either returns left and right, or left or right. Before is the statements that right needs.
func (c *cell) either(op string, left value, before string, right value) value {
	left, right = left.single(), right.single()
	result := value{typ: left.join(right.typ), loose: true}
	if result.form == boolean && before == "" {
		result.code = tighter(left, "|") + map[string]string{"and": " && ", "or": " || "}[op] + tighter(right, "|")
		return result
	}
	result.code, result.loose, result.still = c.temporary("v"), false, true
	goesOn := result.truth()
	if op == "or" {
		goesOn = result.not()
	}
	c.line("%s := %s\nif %s {\n%s%[1]s = %[5]s\n}", result.code, left.as(result.typ), goesOn.code, before, right.as(result.typ))
	return result
}

// tighter brackets a condition only if it has a sign of a looser operator in it.
func tighter(v value, sign string) string {
	if strings.Contains(v.code, sign) {
		return v.operand()
	}
	return v.code
}
