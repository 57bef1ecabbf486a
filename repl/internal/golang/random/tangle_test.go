package random

import "strings"

// tangle writes a loop that passes values among a few variables which no closure captures.
// Those are the ones that share registers, and so can go stale.
func (g *generator) tangle() string {
	if g.turns*5 > maxTurns {
		return ""
	}
	defer g.enter()()
	defer func(room int) { g.room = room }(g.room)
	t := pick(g, intType, stringType, recordType, g.typeThat(isAny), g.typeThat(isPlain))
	types := []*typ{t, t, t, intType}
	values := g.operands(types)
	g.variables, g.growing, g.loops, g.tangled, g.room = nil, nil, nil, true, 7
	g.types = append(filter(g.types, func(u *typ) bool { return holds(t, u) || u == intType || u == centsType }), t)
	start, loop := g.define(types, values), g.oneOf(g.countedLoop, g.rangeLoop)
	return strings.Join([]string{"{", start, loop, g.show(g.variables), "}"}, "\n")
}

// lag takes something from a variable, changes the variable, and only then uses it.
func (g *generator) lag() string {
	v := pick(g, filter(g.variables, func(v variable) bool { return v.writable })...)
	old, t := v.name, g.typeThat(func(t *typ) bool { return holds(v.typ, t) })
	switch {
	case t == nil:
		return ""
	case is(text, slice)(v.typ) && g.oneIn(2):
		old, t = "len("+old+")", intType
	case v.kind == integer && g.oneIn(2):
		old, t = "Cents("+old+")", centsType
	default:
		old = g.partOf(old, v.typ, t)
	}
	change := v.name + " = " + g.expression(v.typ)
	if v.kind != boolean && isScalar(v.typ) {
		change = g.fill(v.name+" += $c", v.typ, nil)
	}
	return g.define([]*typ{t}, old) + "\n" + change
}

// fresh declares a variable that must start as zero on every turn, and changes a part of it.
func (g *generator) fresh() string {
	part := g.typeThat(isPlain)
	t := arrayOf(part)
	value, name := g.operand(part), g.declare(g.name("v"), t)
	return "var " + name + " " + t.name + "\n" + g.show(g.variables[len(g.variables)-1:]) + "\n" + g.partOf(name, t, part) + " = " + value
}
