package random

import (
	"fmt"
	"slices"
	"strings"
)

// header may declare variables for an if or a switch.
func (g *generator) header() string {
	if !g.oneIn(4) {
		return ""
	}
	types := g.someTypes(1, 2)
	return g.define(types, g.operands(types)) + "; "
}

func (g *generator) ifElse() string {
	defer g.enter()()
	known := len(g.variables)
	code := "if " + g.header() + g.expression(boolType) + " " + g.block(known)
	switch {
	case g.oneIn(2):
		return code
	case g.oneIn(3):
		return code + " else " + g.ifElse()
	}
	return code + " else " + g.plainBlock()
}

func (g *generator) switchCases() string {
	defer g.enter()()
	known, t := len(g.variables), boolType
	code := "switch " + g.header()
	if g.oneIn(2) {
		t = g.typeThat(isComparable)
		code += g.expression(t)
	}
	code += " {\n"
	clauses, byDefault := 1+g.IntN(3), g.IntN(4)
	for i := range clauses {
		if i == byDefault {
			code += "default:\n"
		} else {
			code += g.fill(pick(g, "case $t:\n", "case $t, $t:\n"), t, nil)
		}
		if code += g.block(known) + "\n"; i < clauses-1 && g.oneIn(4) {
			code += "fallthrough\n"
		}
	}
	return code + "}"
}

func (g *generator) typeSwitch() string {
	candidates := filter(g.types, func(t *typ) bool { return t.kind < shape })
	g.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	held := g.typeThat(func(t *typ) bool { return t.kind >= shape || slices.Contains(candidates[:4], t) })
	name := g.name("v")
	code := g.fill("switch "+name+" := any($t).(type) {\n", held, nil)
	for _, t := range candidates[:2] {
		leave, known := g.enter(), len(g.variables)
		g.declare(name, t)
		code += "case " + t.name + ":\n" + g.block(known) + "\n"
		leave()
	}
	return code + "case nil, " + candidates[2].name + ", " + pick(g, "Shape", "fmt.Stringer") + ":\n" + g.plainBlock() + "\n}"
}

// commaOK uses a value only if it is there.
func (g *generator) commaOK() string {
	defer g.enter()()
	known, t := len(g.variables), g.typeThat(func(t *typ) bool { return t.kind < shape })
	value := g.fill("any($u).($T)", t, pick(g, t, g.typeThat(isAny)))
	if t.kind == mapping {
		value, t = g.fill("$t[$k]", t, nil), t.elem
	}
	return fmt.Sprintf("if %s, ok := %s; ok %s", g.declare(g.name("v"), t), value, g.block(known))
}

type loop struct {
	label string
	named bool // by a break or continue
}

// maxTurns lets one loop outlast the 16 turns after which its function changes tier.
const maxTurns = 40

// loop writes one that has at most so many turns, unless that is too many here.
func (g *generator) loop(turns int, header func() string) string {
	defer g.enter()()
	l, known := &loop{label: g.name("L")}, len(g.variables)
	code := header()
	g.loops, g.turns = append(g.loops, l), g.turns*turns
	if code += " " + g.block(known); l.named {
		return l.label + ":\n" + code
	}
	return code
}

func (g *generator) branch() string {
	if len(g.loops) == 0 {
		return ""
	}
	code := g.fill("if $bool {\n$(break continue)", nil, nil)
	if l := pick(g, g.loops...); g.oneIn(2) {
		code, l.named = code+" "+l.label, true
	}
	return code + "\n}"
}

func (g *generator) countedLoop() string {
	turns := pick(g, 2, 3, 5, 20)
	if g.turns*turns > maxTurns {
		return ""
	}
	i, t := g.name("i"), g.typeThat(is(integer))
	switch g.IntN(4) {
	case 0:
		return g.loop(turns, func() string { return fmt.Sprintf("for %s := range %s(%d)", g.declareFixed(i, t), t.name, turns) })
	case 1:
		while := g.loop(turns, func() string {
			return fmt.Sprintf("for func() bool { %s++; return %[1]s <= %d }()", g.declareFixed(i, t), turns)
		})
		return fmt.Sprintf("{\nvar %s %s\n%s\n}", i, t.name, while)
	case 2:
		return g.loop(turns, func() string {
			u := g.typeThat(isAny)
			start := g.operand(u)
			g.declareFixed(i, intType)
			v := g.declare(g.name("v"), u)
			return fmt.Sprintf("for %s, %s := %d, %s; %[1]s > 0; %[1]s, %[2]s = %[1]s-1, %[5]s", i, v, turns, start, g.expression(u))
		})
	}
	return g.loop(turns, func() string {
		return fmt.Sprintf("for %s := %s(0); %[1]s < %[3]d%[4]s; %[1]s++", g.declareFixed(i, t), t.name, turns, g.fill(pick(g, "", " && $bool"), nil, nil))
	})
}

func (g *generator) rangeLoop() string {
	const turns = 3
	if g.turns*turns > maxTurns {
		return ""
	}
	t := g.typeThat(isAny)
	if sequence := g.typeThat(is(text, slice, array)); sequence != nil && g.oneIn(2) {
		t = sequence
	}
	return g.loop(turns, func() string {
		over, elem := "each($t, $tc, $tc)", t
		switch t.kind {
		case text:
			over, elem = pick(g, "head($t)", "$same[:min(len($same), 4)]"), runeType
		case slice:
			over, elem = pick(g, "first($t)", "slices.Backward(first($t))"), t.elem
		case array:
			if over, elem = "$t", t.elem; g.variableHolding(t, true).typ != nil && g.oneIn(2) {
				over = "&$place"
			}
		}
		over = "range " + g.fill(over, t, nil)
		if v := g.variableHolding(elem, true); v.typ == elem && g.oneIn(4) {
			return "for _, " + v.name + " = " + over
		}
		return "for " + g.define([]*typ{intType, elem}[:1+g.IntN(2)], over)
	})
}

// mapLoop adds up a number for each entry, which comes to the same in any order.
func (g *generator) mapLoop() string {
	t := g.typeThat(is(mapping))
	if t == nil {
		return ""
	}
	leave, known, sum := g.enter(), len(g.variables), g.name("v")
	header := g.define([]*typ{t.key, t.elem}, "range "+g.expression(t))
	g.arithmetic = true
	code := fmt.Sprintf("%s := 0\nfor %s {\n%s\n%[1]s += %[4]s\n}", sum, header, g.show(g.variables[known:]), g.expression(intType))
	leave()
	g.declare(sum, intType)
	return code
}

// gotos writes a loop that has two ways in.
func (g *generator) gotos() string {
	const turns = 2
	if g.turns*turns > maxTurns {
		return ""
	}
	defer g.enter()()
	n, top, middle := g.declareFixed(g.name("n"), intType), g.name("top"), g.name("middle")
	g.turns *= turns
	return strings.Join([]string{
		"{", n + " := 0",
		"if " + g.expression(boolType) + " {", "goto " + middle, "}",
		top + ":", g.plainBlock(),
		middle + ":", g.plainBlock(),
		fmt.Sprintf("if %s++; %[1]s < %d {", n, turns), "goto " + top, "}",
		"}",
	}, "\n")
}
