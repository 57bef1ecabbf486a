package python

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
)

func (c *cell) block(n *parse.Node) {
	for _, statement := range n.Kids {
		if code := c.capture(func() { c.statement(statement) }); code != "" {
			c.out.WriteString(c.mark(statement) + code)
		}
	}
}

func (c *cell) statement(n *parse.Node) {
	switch n.Kind {
	case parse.Expression:
		c.expressionStatement(n)
	case parse.Assign:
		c.assignment(n)
	case parse.Update:
		c.update(n)
	case parse.Delete:
		for _, target := range n.Kids {
			c.delete(target)
		}
	case parse.Jump:
		c.jump(n, n.Text, "")
	case parse.Return:
		c.returnStatement(n)
	case parse.Raise:
		c.raise(n)
	case parse.Assert:
		test := c.condition(n.Kids[0]).not()
		failure, _ := c.maybe(func() {
			args := boxedAll(c.operands(slices.DeleteFunc(slices.Clone(n.Kids[1:]), func(message *parse.Node) bool { return message == nil })...))
			c.line("panic(py.Raised(%s))", call(typ{}, "py.AssertionError.Value().Call", args...).code)
		})
		c.line("if %s {\n%s}", test.code, failure)
	case parse.Outer:
		if v := c.scope.lookup(n.Kids[0].Text); n.Text == "nonlocal" && v != nil && v.owner.kind == moduleScope {
			c.refuse(n, "", "no function around this one has a variable %s", v.name)
		}
	case parse.Import:
		c.importStatement(n)
	case parse.From:
		c.fromStatement(n)
	case parse.If:
		c.ifStatement(n)
	case parse.While, parse.For:
		c.loopStatement(n)
	case parse.Try:
		c.try(n)
	case parse.With:
		c.with(n)
	}
}

func (c *cell) expressionStatement(statement *parse.Node) {
	n := statement.Kids[0]
	echoes := c.scope == c.top && (c.file.Transcript || c.source.Echo == foreign.EchoAll) && !isCallOf(n, "print")
	switch {
	case n.Kind == parse.Yield:
		c.yield(n)
	case isMagic(statement), n.Kind == parse.Constant && !c.file.Transcript: // such as a docstring
	case echoes:
		c.line("%s.Echo(%s)", c.process(), c.expression(n).boxed())
	default:
		v := c.expression(n)
		if n.Kind == parse.Call && v.form == boxed && strings.HasSuffix(v.code, ")") {
			c.line("%s", v.code)
		} else {
			c.line("_ = %s", v.single().code)
		}
	}
}

func (c *cell) yield(n *parse.Node) {
	v := c.operands(n.Kids[0])[0]
	switch {
	case c.scope.kind != functionScope:
		c.refuse(n, "", "yield must be in a function")
	case n.Text == "from":
		c.line("%s", v.dot(typ{}, "Each", "yield").code)
	default:
		c.line("yield(%s)", v.boxed())
	}
}

func (c *cell) assignment(n *parse.Node) {
	targets, source := n.Kids[:len(n.Kids)-1], n.Last()
	if first := targets[0]; len(targets) == 1 && first.Kind == parse.Tuple && source.Kind == parse.Tuple &&
		len(first.Kids) == len(source.Kids) && !hasKeywords(first.Kids) && !hasKeywords(source.Kids) { // which needs no tuple
		values := c.operands(source.Kids...)
		for i := range values {
			values[i] = c.held(values[i])
		}
		for i, target := range first.Kids {
			c.assign(target, values[i])
		}
		return
	}
	v := c.expression(source)
	if len(targets) > 1 {
		v = c.held(v.single())
	}
	for _, target := range targets {
		c.assign(target, v)
	}
}

// assign writes an assignment. The value is evaluated before the parts of its target.
func (c *cell) assign(target *parse.Node, v value) {
	switch target.Kind {
	case parse.Name:
		to := c.scope.lookup(target.Text)
		if to == nil {
			c.refuse(target, "", "no function around this one has a variable %s", target.Text)
			return
		}
		if v.form == texts && v.from != nil && v.from != to { // a change through one name must show through the other
			v = v.box()
		}
		t := c.widen(to, v.typ)
		c.line("%s = %s", named(c.reference(to), t).as(t), v.as(t))
		c.bound[to] = true
	case parse.Tuple, parse.List:
		c.unpack(target, v)
	default:
		if hasCall(target) || !c.isSimple(target) {
			v = c.held(v)
		}
		c.store(target, c.operands(target.Kids...), v)
	}
}

// isSimple reports whether the parts of a target are names that are bound, and constants.
func (c *cell) isSimple(target *parse.Node) bool {
	return !slices.ContainsFunc(target.Kids, func(n *parse.Node) bool { return n.Kind != parse.Constant && (n.Kind != parse.Name || c.isVolatile(n)) })
}

func (c *cell) store(target *parse.Node, parts []value, v value) {
	if target.Kind == parse.Attribute {
		c.line("%s", parts[0].dot(typ{}, "SetAttr", quote(target.Text), v.boxed()).code)
	} else {
		c.line("%s", parts[0].dot(typ{}, "Set", parts[1].boxed(), v.boxed()).code)
	}
}

func (c *cell) unpack(target *parse.Node, v value) {
	if v.form == tuple && len(v.items) == len(target.Kids) && !hasKeywords(target.Kids) {
		for i, item := range c.held(v).items {
			c.assign(target.Kids[i], item)
		}
		return
	}
	count := fmt.Sprint(len(target.Kids))
	all := v.dot(typ{}, "Unpack", count)
	if star := slices.IndexFunc(target.Kids, func(n *parse.Node) bool { return n.Kind == parse.Keyword }); star >= 0 {
		all = v.dot(typ{}, "UnpackAround", count, fmt.Sprint(star))
	} else if len(target.Kids) == 2 && target.Kids[0].Kind == parse.Name && target.Kids[1].Kind == parse.Name {
		if a, b := c.scope.lookup(target.Kids[0].Text), c.scope.lookup(target.Kids[1].Text); a != nil && b != nil {
			c.widen(a, typ{})
			c.widen(b, typ{})
			c.line("%s, %s = %s", c.reference(a), c.reference(b), v.dot(typ{}, "Two").code)
			c.bound[a], c.bound[b] = true, true
			return
		}
	}
	parts := c.temporary("parts")
	if c.line("%s := %s", parts, all.code); len(target.Kids) == 0 {
		c.line("_ = %s", parts)
	}
	for i, part := range target.Kids {
		if part.Kind == parse.Keyword {
			part = part.Kids[0]
		}
		c.assign(part, value{code: fmt.Sprintf("%s[%d]", parts, i), still: true})
	}
}

func (c *cell) update(n *parse.Node) {
	target := n.Kids[0]
	if target.Kind == parse.Name {
		both := c.operands(n.Kids...)
		c.assign(target, c.binary(n, both[0], both[1]))
		return
	}
	parts := c.operands(target.Kids...)
	for i := range parts {
		if !c.isSimple(target) {
			parts[i] = c.held(parts[i])
		}
	}
	old := parts[0].dot(typ{}, "Attr", quote(target.Text))
	if target.Kind == parse.Index {
		old = item(parts[0], parts[1])
	}
	var more value
	if before := c.capture(func() { more = c.expression(n.Kids[1]) }); before != "" {
		old = c.held(old)
		c.out.WriteString(before)
	}
	c.store(target, parts, c.binary(n, old, more))
}

func (c *cell) delete(target *parse.Node) {
	switch v := c.scope.lookup(target.Text); {
	case target.Kind == parse.Name && v != nil:
		c.line("_ = %s\n%s = py.Value{}", c.read(target).code, c.reference(v))
	case target.Kind == parse.Index:
		both := c.operands(target.Kids...)
		c.line("%s", both[0].dot(typ{}, "Delete", both[1].boxed()).code)
	default:
		c.refuse(target, "", "del is supported only for a variable or an item")
	}
}

func (c *cell) ifStatement(n *parse.Node) {
	test, sure := c.condition(n.Kids[0]), c.sure && n.Kids[0].Kind == parse.Compare && n.Kids[0].Kids[0].Is(parse.Name, "__name__") && c.scope == c.top
	yes, bound := c.maybe(func() {
		c.sure = sure
		c.block(n.Kids[1])
	})
	if n.Kids[2] == nil {
		c.line("if %s {\n%s}", test.code, yes)
		return
	}
	no, otherwise := c.maybe(func() { c.block(n.Kids[2]) })
	maps.DeleteFunc(bound, func(v *variable, is bool) bool { return !is || !otherwise[v] && !ends(n.Kids[2]) })
	if c.bound = bound; ends(n.Kids[1]) {
		c.bound = otherwise
	}
	if alone := n.Kids[2].Kids; len(alone) == 1 && alone[0].Kind == parse.If && strings.HasPrefix(strings.TrimPrefix(no, c.mark(alone[0])), "if ") {
		c.line("if %s {\n%s%s} else %s", test.code, yes, c.mark(alone[0]), strings.TrimSuffix(no, "\n"))
	} else {
		c.line("if %s {\n%s} else {\n%s}", test.code, yes, no)
	}
}
