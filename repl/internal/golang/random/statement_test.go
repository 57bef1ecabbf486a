package random

import (
	"fmt"
	"strings"
)

// assignments holds the statements that write only a variable, or a part of one.
var assignments = []form{
	{"$place = $tc", isAny},
	{"$place = $t", isAny},
	{"$place, $place = $t, $t", isAny},
	{"$place $(+= -= *= &= |= ^= &^=) $tc", is(integer)},
	{"$place $(/= %=) $t | 1", is(integer)},
	{"$place $(<<= >>=) $t & 7", is(integer)},
	{"$place$(++ --)", is(integer, float)},
	{"$place $(+= -=) $tc", is(float, complexNumber)},
}

var generalAssignments = []form{
	{"$place += $c", is(text)},
	{"$place += head($t)", is(text)},
	{"$place, $place = swap($tc, $tc)", isAny},
}

// changes holds those that write through a reference.
var changes = []form{
	{"$t[$k] = $ec", is(mapping)},
	{"$same[$k], $place = $ec, $t", is(mapping)},
	{"$same[$k] $(+= -=) $ec", func(t *typ) bool { return t.kind == mapping && t.elem.kind <= float }},
	{"delete($t, $k)", is(mapping)},
	{"clear($t)", func(t *typ) bool { return t.kind == mapping || t.kind == slice && isPlain(t.elem) }},
	{"copy($t, $t)", is(slice)},
	{"copy($same[1:], $same)", is(slice)},
	{"_ = append($t[:0], $ec)", is(slice)},
	{"$same[0], $same[len($same)-1] = $ec, $same[0]", is(slice)},
	{"slices.Reverse($t)", is(slice)},
	{"*$same, $place = $ec, $t", is(pointer)},
}

// risks holds those that may panic. Each has one cause, and evaluates its operands first.
var risks = []form{
	{"x, y := $t, $t & 1; show(x $(/ %) y)", is(integer)},
	{"x, y := $int, $t; show(x $(<< >>) y)", is(integer)},
	{"x, i := $t, $int % 4; show(x[$(i i: :i 1:i)])", is(text)},
	{"x, i := $t, $int % 4; _ = x[i]", is(slice, array)},
	{"x, i := $([]int [3]int){0, 0, 0}, $t; x[i]++; show(x)", is(integer)},
	{"x, i := $string, $t; show(x[$(i i: :i)])", is(integer)},
	{"x, i := make([]int, 2, 3), $t; show(x[$(i: :i 1:2:i)])", is(integer)},
	{"x := $t; _ = [2]$E(x)", is(slice)},
	{"n := $t % 4; show(len(make([]bool, n)))", is(integer)},
	{"n := $t % 4; show(make([]bool, n, 2))", is(integer)},
	{"x := &[2]int{}; if $bool { x = nil }; for i := range *x { show(i) }", isAny},
	{"x := $t; if $bool { x = nil }; y := *x; _ = y", is(pointer)},
	{"x, k, v := $t, $k, $e; if $bool { x = nil }; x[k] = v", is(mapping)},
	{"x := $t; if $bool { x = nil }; show(x.($(int string Cents fmt.Stringer)))", is(anything)},
	{"if $bool { panic($t) }", isScalar},
}

func (g *generator) statement() string {
	g.room--
	g.work += g.turns
	outer := g.depth
	g.depth = min(g.depth, 1)
	defer func() { g.depth = outer }()
	assign := g.statementOf(assignments)
	if g.arithmetic {
		return g.oneOf(g.definition, assign, assign, g.ifElse, g.switchCases, g.earlyReturn)
	}
	if g.tangled {
		g.depth = maxDepth - g.IntN(2)
		return g.oneOf(assign, g.statementOf(generalAssignments), g.rotation, g.rotation, g.lag, g.lag, g.fresh, g.growth,
			g.ifElse, g.branch, g.countedLoop, g.rangeLoop)
	}
	if g.oneIn(2) {
		return g.oneOf(g.tangle, g.ifElse, g.switchCases, g.typeSwitch, g.commaOK, g.countedLoop, g.countedLoop, g.rangeLoop, g.rangeLoop,
			g.mapLoop, g.gotos, g.closure, g.recursion, g.deferral, g.communication)
	}
	return g.oneOf(g.definition, assign, assign, assign, g.statementOf(generalAssignments), g.change, g.rotation, g.growth,
		g.callStatement, g.branch, g.branch, g.earlyReturn, g.risk, g.risk)
}

// statementOf returns a way to write one of some forms.
func (g *generator) statementOf(forms []form) func() string {
	return func() string {
		f := pick(g, forms...)
		t := g.typeThat(func(t *typ) bool {
			return f.with(t) && (!strings.Contains(f.code, "$place") || g.variableHolding(t, true).typ != nil)
		})
		if t == nil {
			return ""
		}
		return g.fill(f.code, t, nil)
	}
}

// statementsThen writes the inside of a block, which ends in last unless that is nil. It
// shows only some of its variables, so that others are dead early.
func (g *generator) statementsThen(last func() string) string {
	defer g.enter()()
	known := len(g.variables)
	var lines []string
	n := 1 + g.IntN(3)
	if g.tangled {
		n += 2
	}
	for ; n > 0 && g.room > 0; n-- {
		lines = append(lines, g.statement())
	}
	lines = append(lines, g.use(g.variables[known:]))
	if last != nil {
		lines = append(lines, last())
	}
	return strings.Join(filter(lines, func(line string) bool { return line != "" }), "\n")
}

func (g *generator) use(variables []variable) string {
	defer g.enter()()
	g.arithmetic = g.arithmetic || g.oneIn(4)
	return g.show(variables)
}

// block may start with variables that its statement has declared since there were so many.
func (g *generator) block(known int) string {
	declared := g.variables[known:]
	return "{\n" + g.statementsThen(func() string { return g.use(declared) }) + "\n}"
}

func (g *generator) plainBlock() string { return g.block(len(g.variables)) }

// define declares a variable for each of some values.
func (g *generator) define(types []*typ, values string) string {
	if len(types) == 0 {
		return values
	}
	var names []string
	name := g.globalName // at the top level, a := would assign the variable of an earlier program
	if g.inFunction {
		name = g.name
	}
	for _, t := range types {
		names = append(names, g.declare(name("v"), t))
	}
	return strings.Join(names, ", ") + " := " + values
}

func (g *generator) definition() string {
	types := g.someTypes(1, 2)
	switch t := types[0]; {
	case g.oneIn(8) && isPlain(t):
		return "var " + g.declare(g.name("v"), t) + " " + t.name
	case g.oneIn(8):
		value := g.operand(t)
		return "var " + g.declare(g.name("v"), t) + " " + t.name + " = " + value
	}
	return g.define(types, g.operands(types))
}

// rotation assigns several variables at once, each from the others as they were.
func (g *generator) rotation() string {
	writable := filter(g.variables, func(v variable) bool { return v.writable })
	if len(writable) < 2 {
		return ""
	}
	var names, values []string
	for _, i := range g.Perm(len(writable))[:min(len(writable), 2+g.IntN(3))] {
		v := writable[i]
		names, values = append(names, v.name), append(values, pick(g, g.simple, g.expression)(v.typ))
	}
	return strings.Join(names, ", ") + " = " + strings.Join(values, ", ")
}

func (g *generator) change() string {
	if g.pure {
		return ""
	}
	return g.statementOf(changes)()
}

// growth appends in place, to a slice that is otherwise only measured and shown.
func (g *generator) growth() string {
	if v := pick(g, g.growing...); v.typ != nil {
		return g.fill(fmt.Sprintf("%s = append(%[1]s, %s)", v.name, pick(g, "$ec", "$ec, $ec", "$T{$ec}...")), v.typ, nil)
	}
	v := variable{name: g.name("list"), typ: sliceOf(g.typeThat(isPrintable))}
	g.growing = append(g.growing, v)
	g.declareFixed("len("+v.name+")", intType)
	g.declareFixed("head(fmt.Sprint("+v.name+"[len("+v.name+")/2:])[1:])", stringType)
	return "var " + v.name + " " + v.typ.name
}

func (g *generator) risk() string {
	if !g.recovers {
		return ""
	}
	if code := g.statementOf(risks)(); code != "" {
		return "{\n" + code + "\n}"
	}
	return ""
}

func (g *generator) earlyReturn() string {
	if !g.inFunction {
		return ""
	}
	return "if " + g.expression(boolType) + " {\n" + g.finalReturn() + "\n}"
}

func (g *generator) deferral() string {
	switch {
	case !g.inFunction:
		c := &callee{}
		return g.function(c, "") + "()"
	case g.oneIn(2):
		return "defer func() {\n" + g.deferredBody() + "\n}()"
	}
	if c := pick(g, filter(g.functions, g.canCall)...); c != nil && g.oneIn(2) {
		return "defer " + g.call(c)
	}
	return g.fill("defer show($t)", g.typeThat(isPrintable), nil)
}

// communication never has two cases ready, or two goroutines running.
func (g *generator) communication() string {
	if !g.concurrent {
		return ""
	}
	defer g.enter()()
	t, c, known := g.typeThat(isAny), g.name("c"), len(g.variables)
	start := g.fill("{\n"+c+" := make(chan $T, 2)\n", t, nil)
	switch g.IntN(3) {
	case 0:
		start += "go func() {\n" + c + " <- " + g.function(&callee{results: []*typ{t}}, "") + "()\n}()\n"
		return start + g.define([]*typ{t}, "<-"+c) + "\n" + g.block(known) + "\n}"
	case 1:
		start += g.fill(c+" <- $tc\n"+c+" <- $tc\nclose("+c+")\n", t, nil)
		return start + g.loop(2, func() string { return "for " + g.define([]*typ{t}, "range "+c) }) + "\n}"
	}
	start += g.fill("if $bool {\n"+c+" <- $tc\n}\nselect {\ncase (chan $T)(nil) <- $tc:\n", t, nil)
	start += "default:\n" + g.plainBlock()
	return start + "\ncase " + g.define([]*typ{t}, "<-"+c) + ":\n" + g.block(known) + "\n}\n}"
}
