package random

import (
	"fmt"
	"slices"
	"strings"
)

// callee is a function, method or closure that is called by its name.
type callee struct {
	name             string
	params, results  []*typ
	method, variadic bool
	pure, arithmetic bool
	work             int
}

// maxWork bounds the statements that one call or loop runs, roughly.
const maxWork = 150

func (g *generator) someTypes(least, most int) (types []*typ) {
	for range least + g.IntN(most-least+1) {
		types = append(types, g.typeThat(isAny))
	}
	return types
}

func (g *generator) newCallee(name string) *callee {
	c := &callee{name: name, params: g.someTypes(0, 3), results: g.someTypes(0, 2), arithmetic: g.arithmetic}
	if c.pure = g.arithmetic || g.oneIn(2); c.pure {
		c.results = g.someTypes(1, 1)
	}
	c.variadic = len(c.params) > 0 && strings.HasPrefix(c.params[len(c.params)-1].name, "[]") && g.oneIn(2)
	return c
}

func (g *generator) declareFunction() {
	leave := g.enter()
	g.arithmetic, g.room = g.oneIn(4), 5
	c := g.newCallee(g.globalName("f"))
	if receiver := g.typeThat(canReceive); receiver != nil && g.oneIn(2) {
		c.params, c.method = slices.Insert(c.params, 0, receiver), true
	}
	g.declarations = append(g.declarations, g.function(c, c.name))
	leave()
	g.functions = append(g.functions, c)
}

// declareAreas gives each struct that is a Shape its method, unless it embeds one.
func (g *generator) declareAreas() {
	defer g.enter()()
	g.leaf = true
	for _, t := range filter(g.types, is(structure)) {
		if inner := t.fields[0]; t.hasArea && (!inner.embedded || !inner.hasArea) {
			g.room = 1
			area := &callee{params: []*typ{t, intType}, results: []*typ{intType}, method: true, pure: true}
			g.declarations = append(g.declarations, g.function(area, "Area"))
		}
	}
}

// function writes a declaration, or a literal if the name is empty.
func (g *generator) function(c *callee, name string) string {
	defer g.enter()()
	outerWork := g.work
	defer func() { c.work, g.work = g.work, outerWork }()
	g.work, g.turns, g.loops, g.recovers = 1, 1, nil, false
	g.inFunction, g.results = true, c.results
	if c.pure {
		g.becomePure()
	}
	var params []string
	for i, t := range c.params {
		if c.variadic && i == len(c.params)-1 {
			params = append(params, g.declare(g.name("p"), t)+" ..."+t.elem.name)
		} else {
			params = append(params, g.declare(g.name("p"), t)+" "+t.name)
		}
	}
	if c.method {
		name, params = "("+params[0]+") "+name, params[1:]
	}
	results, start := g.resultList(c.results)
	return fmt.Sprintf("func %s(%s) (%s) {\n%s%s\n}", name, strings.Join(params, ", "), results, start, g.statementsThen(g.finalReturn))
}

func (g *generator) becomePure() {
	g.pure, g.growing = true, nil
	g.functions = filter(g.functions, func(c *callee) bool { return c.pure })
	g.variables = slices.Clone(g.variables)
	for i := range g.variables {
		g.variables[i].writable = false
	}
}

// resultList may name the results, and recover. Start holds the statements for that.
func (g *generator) resultList(types []*typ) (list, start string) {
	recovers := !g.arithmetic && g.oneIn(3)
	named := g.oneIn(3) || recovers && slices.ContainsFunc(types, func(t *typ) bool { return !isPlain(t) })
	var results []string
	var late string // changes a result after it has been returned
	for _, t := range types {
		if !named {
			results = append(results, t.name)
			continue
		}
		value, name := g.operand(t), g.name("r")
		start += g.declare(name, t) + " = " + value + "\n"
		results = append(results, name+" "+t.name)
		if recovers && g.oneIn(2) {
			late = name + " = " + g.expression(t) + "\n"
		}
	}
	if recovers {
		start += "defer func() {\nshow(recover())\n" + late + g.deferredBody() + "\n}()\n"
		g.recovers = true
	}
	return strings.Join(results, ", "), start
}

func (g *generator) deferredBody() string {
	defer g.enter()()
	g.results, g.loops = nil, nil
	return g.statementsThen(nil)
}

func (g *generator) finalReturn() string {
	if g.arithmetic {
		return "return " + g.expression(g.results[0])
	}
	return "return " + g.operands(g.results)
}

func (g *generator) canCall(c *callee) bool {
	return (c.arithmetic || !g.arithmetic && !g.leaf) && g.turns*c.work <= maxWork
}

func (g *generator) call(c *callee) string {
	g.work += g.turns * c.work
	name, params, dots := c.name, c.params, ""
	if c.method {
		name, params = pick(g, g.expression, g.literal)(params[0])+"."+name, params[1:]
	}
	if last := len(params) - 1; c.variadic && g.oneIn(2) {
		params = append(params[:last:last], params[last].elem, params[last].elem)
	} else if c.variadic {
		dots = "..."
	}
	return name + "(" + g.operands(params) + dots + ")"
}

// callFor calls a pure function that gives a t.
func (g *generator) callFor(t *typ) string {
	if c := pick(g, filter(g.functions, func(c *callee) bool { return c.pure && c.results[0] == t && g.canCall(c) })...); c != nil {
		return g.call(c)
	}
	return ""
}

// callOfValue calls a func value or an Area.
func (g *generator) callOfValue(t *typ) string {
	u := g.typeThat(func(u *typ) bool {
		return u.kind == function && u.elem == t || t == intType && (u.hasArea || u.kind == shape)
	})
	switch {
	case u == nil || g.leaf:
		return ""
	case u.kind == function:
		return g.fill("$u($int)", t, u)
	}
	return g.fill(pick(g, "$u.Area($int)", "($U).Area($u, $int)"), t, u)
}

// calledLiteral puts statements inside an expression.
func (g *generator) calledLiteral(t *typ) string {
	if g.room <= 0 || g.tangled {
		return ""
	}
	c := &callee{params: g.someTypes(0, 1), results: []*typ{t}, pure: true}
	c.name = g.function(c, "")
	return g.call(c)
}

func (g *generator) funcValue(t *typ) string {
	if t.elem == intType && g.depth <= maxDepth && g.oneIn(2) {
		return g.fill("($T)($u.Area)", t, g.typeThat(func(u *typ) bool { return u.hasArea || u.kind == shape }))
	}
	defer g.enter()()
	g.leaf = true
	return "(" + t.name + ")(" + g.function(&callee{params: []*typ{intType}, results: []*typ{t.elem}, pure: true}, "") + ")"
}

// closure declares a literal, which may write what it captures.
func (g *generator) closure() string {
	c := g.newCallee(g.name("do"))
	code := fmt.Sprintf("%s := %s\n_ = %[1]s", c.name, g.function(c, ""))
	g.functions = append(g.functions, c)
	return code + "\n" + g.callStatement()
}

// callStatement is the only way to call a function that is not pure.
func (g *generator) callStatement() string {
	c := pick(g, filter(g.functions, g.canCall)...)
	switch {
	case c == nil:
		return ""
	case len(c.results) != 1 || g.oneIn(2):
		return g.define(c.results, g.call(c))
	case c.results[0] == boolType:
		return g.define(c.results, g.fill("$t $(&& ||) ", boolType, nil)+g.call(c)+g.fill(" $(&& ||) $t", boolType, nil))
	}
	t := g.typeThat(isAny) // the operand of an earlier call is read before c can change it
	return g.define([]*typ{t, c.results[0]}, g.fill("same($t), ", t, nil)+g.call(c))
}

// recursion calls a closure that needs its variables again after it has called itself.
func (g *generator) recursion() string {
	const levels = 3
	if g.turns*levels > maxTurns {
		return ""
	}
	name, t := g.name("walk"), g.typeThat(isAny)
	leave := g.enter()
	g.inFunction, g.results, g.loops, g.turns = true, []*typ{t}, nil, g.turns*levels
	level := g.declareFixed(g.name("level"), intType)
	last := g.finalReturn()
	body := g.statementsThen(func() string {
		call := g.define(g.results, name+"("+level+" - 1)")
		return call + "\n" + g.show(g.variables[len(g.variables)-1:]) + "\n" + g.statementsThen(g.finalReturn)
	})
	leave()
	return fmt.Sprintf("var %s func(int) %s\n%[1]s = func(%[3]s int) %[2]s {\nif %[3]s == 0 {\n%[4]s\n}\n%[5]s\n}\n%[6]s",
		name, t.name, level, last, body, g.define([]*typ{t}, fmt.Sprint(name, "(", levels, ")")))
}

// job maps or folds the records with a function that can run on whole columns.
func (g *generator) job() string {
	defer g.enter()()
	g.arithmetic, g.room = true, g.IntN(4)
	if g.oneIn(4) {
		t := pick(g, intType, float64Type)
		g.declare("n", intType)
		g.declare("r", recordType)
		return g.fill("show(folded($c, func(sum $T, n int, r Record) $T { return "+pick(g, "sum + $t", "$t + sum", "$(min max)(sum, $t)")+" }))", t, nil)
	}
	return "show(mapped(" + g.function(&callee{params: []*typ{intType, recordType}, results: g.someTypes(1, 1), pure: true}, "") + "))"
}
