package python

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
)

// exit is something that a break, a continue or a return may leave: a loop, or the body of a try or a with. The Go of such a
// body is a function, so a jump notes in a variable what it is, returns, and is made again outside.
type exit struct {
	isLoop bool
	broken string // the variable that tells a loop's else, if it has one
	// The variables of a body, once they are needed, and the jumps that have left it.
	jump, result string
	jumps        []string
}

func (c *cell) inside(e *exit, f func()) (code string) {
	c.exits = append(c.exits, e)
	code, _ = c.maybe(f)
	c.exits = c.exits[:len(c.exits)-1]
	return code
}

// jump writes a break, a continue, or a return of some code.
func (c *cell) jump(n *parse.Node, kind, result string) {
	for _, e := range slices.Backward(c.exits) {
		switch {
		case !e.isLoop:
			c.leave(e, kind, result)
			return
		case kind == "break" && e.broken != "":
			c.line("%s = true", e.broken)
			fallthrough
		case kind != "return":
			c.line("%s", kind)
			return
		}
	}
	if kind != "return" || c.scope.kind != functionScope {
		c.refuse(n, "", "%s must be in a %s", kind, map[bool]string{true: "function", false: "loop"}[kind == "return"])
	}
	c.line("return %s", result)
}

func (c *cell) leave(e *exit, kind, result string) {
	if e.jump == "" {
		e.jump = c.temporary("jump")
	}
	if result != "" && e.result == "" {
		e.result = c.temporary("result")
	}
	if !slices.Contains(e.jumps, kind) {
		e.jumps = append(e.jumps, kind)
	}
	if result != "" {
		c.line("%s = %s", c.results(e).as(c.results(e).typ), result)
	}
	c.line("%s = %q\nreturn", e.jump, kind)
}

// results returns the variables that hold what a return in a body gives.
func (c *cell) results(e *exit) value {
	if c.result == givesColumns {
		return named(e.result, c.special.result.typ)
	}
	return value{code: e.result}
}

// around writes the Go that has a body in it, with what the jumps out of that need before and after.
func (c *cell) around(n *parse.Node, e *exit, code string) {
	if e.jump != "" {
		c.line("var %s string", e.jump)
	}
	result := ""
	if e.result != "" {
		for _, column := range c.results(e).columns() {
			c.line("var %s %s", column.code, goType(column.form))
		}
		result = c.results(e).as(c.results(e).typ)
	}
	c.out.WriteString(code)
	for _, kind := range e.jumps {
		c.line("if %s == %q {", e.jump, kind)
		c.jump(n, kind, map[string]string{"return": result}[kind])
		c.line("}")
	}
}

func (c *cell) returnStatement(n *parse.Node) {
	result := ""
	switch c.result {
	case givesValue, givesList:
		result = c.operands(n.Kids[0])[0].boxed()
	case givesBool:
		result = c.condition(n.Kids[0]).code
	case givesPair:
		result = strings.Join(boxedAll(c.operands(n.Kids[0].Kids...)), ", ")
	case givesColumns:
		result = c.columnsOf(n.Kids[0])
	case givesNothing:
		if n.Kids[0] != nil {
			c.line("_ = %s", c.expression(n.Kids[0]).code)
		}
	}
	c.jump(n, "return", result)
}

func (c *cell) loopStatement(n *parse.Node) {
	e, otherwise := &exit{isLoop: true}, n.Last()
	if otherwise != nil {
		e.broken = c.temporary("broken")
		c.line("%s := false", e.broken)
	}
	if n.Kind == parse.For {
		over := c.iteration(n.Kids[1])
		c.out.WriteString(c.inside(e, func() { c.loop(n.Kids[0], over, func() { c.block(n.Kids[2]) }) }))
	} else {
		c.out.WriteString(c.inside(e, func() { c.while(n) }))
	}
	if otherwise != nil {
		code, _ := c.maybe(func() { c.block(otherwise) })
		c.line("if !%s {\n%s}", e.broken, code)
	}
}

func (c *cell) while(n *parse.Node) {
	var test value
	if before := c.capture(func() { test = c.condition(n.Kids[0]) }); before == "" {
		c.line("for %s {", test.code)
	} else {
		c.line("for {\n%sif %s {\nbreak\n}", before, test.not().code)
	}
	c.block(n.Kids[1])
	c.line("}")
}

func (c *cell) raise(n *parse.Node) {
	switch {
	case n.Kids[0] != nil:
		c.line("panic(py.Raised(%s))", c.expression(n.Kids[0]).boxed())
	case c.handled == "":
		c.refuse(n, "", "a raise without an exception is supported only in an except clause")
	default:
		c.line("panic(%s)", c.handled)
	}
}

// guardedBody returns the Go of a body whose exceptions are looked at.
func (c *cell) guardedBody(e *exit, f func()) string {
	outer := c.guarded
	c.guarded = true
	defer func() { c.guarded = outer }()
	return c.inside(e, f)
}

func (c *cell) try(n *parse.Node) {
	if n.Kids[2] == nil {
		c.tryExcept(n)
		return
	}
	e, caught := new(exit), c.temporary("failure")
	body := c.inside(e, func() { c.tryExcept(n) })
	c.around(n, e, c.capture(func() {
		c.line("%s := py.Try(func() {\n%s})", caught, body)
		c.block(n.Kids[2])
		c.line("if %s != nil {\npanic(%[1]s)\n}", caught)
	}))
}

func (c *cell) tryExcept(n *parse.Node) {
	if len(n.Kids) == 3 {
		c.block(n.Kids[0])
		return
	}
	e, caught := new(exit), c.temporary("e")
	body := c.guardedBody(e, func() { c.block(n.Kids[0]) })
	c.around(n, e, caught+" := py.Try(func() {\n"+body+"})\n")
	handlers, _ := c.maybe(func() { c.handlers(n.Kids[3:], caught) })
	if c.out.WriteString("if " + caught + " != nil {\n" + handlers + "}"); n.Kids[1] != nil {
		otherwise, _ := c.maybe(func() { c.block(n.Kids[1]) })
		c.out.WriteString(" else {\n" + otherwise + "}")
	}
	c.line("")
}

func (c *cell) handlers(all []*parse.Node, caught string) {
	if len(all) == 0 {
		c.line("panic(%s)", caught)
		return
	}
	classes, name, outer := all[0].Kids[0], all[0].Kids[1], c.handled
	body, _ := c.maybe(func() {
		if c.handled = caught; name != nil {
			c.assign(name, value{code: caught + ".Value"})
		}
		c.block(all[0].Kids[2])
	})
	if c.handled = outer; classes == nil {
		c.out.WriteString(body)
		return
	}
	c.line("if %s.Matches(%s) {\n%s} else {", caught, c.expression(classes).boxed(), body)
	c.handlers(all[1:], caught)
	c.line("}")
}

func (c *cell) with(n *parse.Node) {
	manager, e, entered, sure := c.expression(n.Kids[0]), new(exit), c.temporary("entered"), c.sure
	body := c.inside(e, func() {
		if c.sure = sure; n.Kids[1] != nil {
			c.assign(n.Kids[1], value{code: entered, still: true})
		}
		c.block(n.Kids[2])
	})
	c.around(n, e, "py.With("+manager.boxed()+", func("+entered+" py.Value) {\n"+body+"})\n")
}
