package python

import (
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// comprehension writes loops that fill a collection, or returns a generator that has them.
func (c *cell) comprehension(n *parse.Node) value {
	if n.Text == "generator" {
		return c.generator(n)
	}
	class, start := py.ListClass, "py.List()"
	switch n.Text {
	case "set":
		class, start = py.SetClass, "py.Set()"
	case "dict":
		class, start = py.DictClass, "py.Dict()"
	}
	source := c.iteration(n.Kids[1].Kids[1])
	result := value{code: c.temporary("made"), typ: instance(class), still: true}
	c.line("%s := %s", result.code, start)
	c.clauses(n, source, func() {
		switch item := n.Kids[0]; n.Text {
		case "list":
			c.line("%s.Append(%s)", result.code, c.expression(item).boxed())
		case "set":
			c.line(`%s.Method("add", %s)`, result.code, c.expression(item).boxed())
		default:
			c.line("%s", result.dot(typ{}, "Set", boxedAll(c.operands(item.Kids...))...).code)
		}
	})
	return result
}

// generator evaluates what it ranges over at once, as Python does.
func (c *cell) generator(n *parse.Node) value {
	source := c.iteration(n.Kids[1].Kids[1])
	source.items = c.held(source.items)
	if source.counts {
		source.start = c.held(source.start)
	}
	body := c.capture(func() {
		c.clauses(n, source, func() { c.line("yield(%s)", c.expression(n.Kids[0]).boxed()) })
	})
	return call(instance(py.IteratorClass), "py.Generator", "func(yield func(py.Value)) {\n"+body+"}")
}

// search is any or all of a generator, as loops that stop once an item has the truth that is looked for.
func (c *cell) search(n *parse.Node, truth bool) value {
	source := c.iteration(n.Kids[1].Kids[1])
	found, label := value{code: c.temporary("found"), typ: plain(boolean), still: true}, c.temporary("search")
	c.line("%s := false", found.code)
	source.label = label
	c.clauses(n, source, func() {
		test := c.condition(n.Kids[0])
		if !truth {
			test = test.not()
		}
		c.line("if %s {\n%s = true\nbreak %s\n}", test.code, found.code, label)
	})
	if truth {
		return found
	}
	return found.not()
}

// clauses writes the loops and tests of a comprehension, with what item writes inside them.
func (c *cell) clauses(n *parse.Node, first iteration, item func()) {
	outer := c.scope
	c.scope = c.scopes[n]
	defer func() { c.scope = outer }()
	var from func(i int)
	from = func(i int) {
		inner := func() { from(i + 1) }
		switch {
		case i == len(n.Kids):
			item()
		case n.Kids[i].Kind == parse.If:
			c.line("if %s {", c.condition(n.Kids[i].Kids[0]).code)
			inner()
			c.line("}")
		case i == 1:
			c.loop(n.Kids[i].Kids[0], first, inner)
		default:
			c.loop(n.Kids[i].Kids[0], c.iteration(n.Kids[i].Kids[1]), inner)
		}
	}
	loops, _ := c.maybe(func() { from(1) })
	c.declare(c.scope.order)
	c.out.WriteString(loops)
}

// declare writes the declarations of some variables.
func (c *cell) declare(variables []*variable) {
	for _, v := range variables {
		for _, column := range named(v.goName, v.typ).columns() {
			if c.line("var %s %s", column.code, goType(column.form)); !v.isRead || v.typ.form == tuple {
				c.line("_ = %s", column.code)
			}
		}
	}
}

// iteration is what a loop ranges over: any items or, if it counts, the numbers from a start up to those by a constant step.
type iteration struct {
	items, start value
	counts       bool
	step         int
	label        string
}

func (c *cell) iteration(n *parse.Node) iteration {
	args, step := n.Kids[min(len(n.Kids), 1):], 1.0
	if len(args) == 3 && args[2].Kind == parse.Constant {
		if by := constant(args[2].Value); by.form == integer {
			args, step = args[:2], by.least
		}
	}
	if c.builtinCalled(n) != "range" || len(args) == 0 || len(args) > 2 || step == 0 || max(step, -step) > 1<<10 || !c.infers {
		return iteration{items: c.expression(n)}
	}
	all := append([]value{{code: "0", typ: between(0), still: true, literal: true}}, c.operands(args...)...)
	start, stop := all[len(all)-2], all[len(all)-1]
	return iteration{items: value{code: stop.whole(), typ: stop.asCount(), still: stop.literal}, counts: true, step: int(step),
		start: value{code: start.whole(), typ: start.asCount(), still: start.literal}}
}

// asCount returns the type of what whole gives. Nothing is known of its size if it was boxed.
func (v value) asCount() typ {
	if v.form == integer {
		return v.typ
	}
	t := plain(integer)
	t.least, t.most = -4*roomy, 4*roomy
	return t
}

// loop writes one that assigns each item to a target.
func (c *cell) loop(target *parse.Node, over iteration, body func()) {
	if over.label != "" {
		c.line("%s:", over.label)
	}
	if over.counts {
		i, end := c.temporary("i"), c.temporary("end")
		t := over.start.typ
		t.least, t.most = min(t.least, t.least+float64(over.step)*longest), max(t.most, t.most+float64(over.step)*longest)
		c.line("for %s, %s := %s, %s; %[1]s %[5]s %[2]s; %[1]s += %[6]d {", i, end, over.start.code, over.items.code, map[bool]string{true: "<", false: ">"}[over.step > 0], over.step)
		c.assign(target, value{code: i, typ: t, still: true})
	} else if over.items.form == texts {
		item := c.temporary("item")
		c.line("for _, %s := range %s {", item, over.items.code)
		c.assign(target, value{code: item, typ: plain(text), still: true})
	} else {
		items := c.temporary("items")
		c.line("for %s := %s; %[1]s.Next(); {", items, over.items.dot(typ{}, "Iter").code)
		c.assign(target, value{code: items + ".Item"})
	}
	body()
	c.line("}")
}
