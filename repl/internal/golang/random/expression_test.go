package random

import (
	"fmt"
	"slices"
	"strings"
)

// arithmetic holds the expressions that can run on whole columns. A product of floats is
// converted, which forbids a fused multiply-add.
var arithmetic = map[kind][]form{
	integer: {
		{code: "($t $(+ - *) $tc)"},
		{code: "($tc $(+ - * & | ^ &^) $t)"},
		{code: "($t $(/ %) ($t | 1))"},
		{code: "($t $(/ % << >>) $(1 2 3 8 10 127))"},
		{code: "($t $(<< >>) ($u & $(7 127)))", with: is(integer)},
		{code: "($(- ^ +)$t)"},
		{code: "$(min max)($t, $tc)"},
		{code: "$T($u)", with: is(integer)},
		{code: "$T(tame($float64))"},
		{code: "$T(len($u))", with: is(text)},
	},
	float: {
		{code: "($t $(+ -) $tc)"},
		{code: "$T($tc $(* /) $t)"},
		{code: "(-$t)"},
		{code: "$(min max)($t, $tc, $tc)"},
		{code: "$T($u)", with: is(integer)},
		{code: "$T(math.$(Abs Floor Sqrt)($float64))"},
	},
	boolean: {
		{code: "($u $(== != < <= > >=) $uc)", with: is(integer)},
		{code: "($uc $(== != < <= > >=) $u)", with: is(integer, float, text)},
		{code: "($t $(&& ||) $t)"},
		{code: "($t $(== !=) $t)"},
		{code: "(!$t)"},
	},
	text: {
		{code: "$(min max)($t, $tc)"},
		{code: "$T($u)", with: is(text)},
	},
}

// general holds the other expressions of each kind. None doubles a length, which a loop
// would make huge.
var general = map[kind][]form{
	integer: {
		{code: "$T($(len len utf8.RuneCountInString)($string + $string))"},
		{code: "$T(len($u))", with: is(slice, mapping)},
		{code: "$T(cap($u[:1:1]))", with: is(slice)},
		{code: `$T(($string + "z")[0])`},
		{code: "$T(strings.$(Index Count Compare)($string, $string))"},
	},
	float: {
		{code: "$T($u)", with: is(float)},
		{code: "$T($(real imag)($u))", with: is(complexNumber)},
	},
	complexNumber: {
		{code: "($t $(+ -) $tc)"},
		{code: "complex($float64, $float64)"},
	},
	boolean: {
		{code: "($u $(== !=) $u)", with: isComparable},
		{code: "($u $(== !=) nil)", with: is(slice, mapping, pointer, function, shape, anything)},
		{code: "($u + $uc $(== < >=) $uc + $u)", with: is(text)},
		{code: "(any($u) == any($u))", with: isPlain},
		{code: "strings.$(HasPrefix Contains)($string, $string)"},
	},
	text: {
		{code: "($t + $c)"},
		{code: "(head($t) + $t)"},
		{code: "head($t + $t)"},
		{code: "$same[len($same)/2:]"},
		{code: "$same[:uint($int)%uint(len($same)+1)]"},
		{code: "$T(rune($int))"},
		{code: "$T([]$(byte rune)($t))"},
		{code: "$T(strings.$(ToUpper TrimSpace)($string))"},
		{code: `$T(strings.Split($string, "a")[0])`},
		{code: "$T(strconv.Itoa($int))"},
		{code: "head($T(fmt.Sprint($u)))", with: isPrintable},
	},
	array: {
		{code: "$T(append([]$E{$ec, $ec}, $ec, $ec))"},
	},
	slice: {
		{code: "$same[len($same)/2:]"},
		{code: "$t[:1]"},
		{code: "append($same[:len($same):len($same)], $ec)"},
		{code: "append($t[:1:1], $t...)"},
		{code: "append($T(nil), $ec, $ec)"},
		{code: "$T((&[...]$E{$ec, $ec})[$(0 1):])"},
	},
	pointer: {
		{code: "new($ec)"},
	},
}

// ofEveryKind holds the expressions that pass a value on.
var ofEveryKind = []form{
	{code: "same($tc)"},
	{code: "(Box[$T]{$tc}).Get()"},
	{code: "(&Box[$T]{$tc}).Get()"},
	{code: "(&Box[Box[$T]]{Box[$T]{$tc}}).Value.Value"},
	{code: "($([] [2] &[2])$T{$tc, $tc})[1]"},
	{code: "any($t).($T)"},
}

const maxDepth = 3

// expression is never a constant, so the compiler finds no overflow in it.
func (g *generator) expression(t *typ) string {
	if g.depth >= maxDepth || g.IntN(maxDepth+2) <= g.depth {
		return g.simple(t)
	}
	g.depth++
	defer func() { g.depth-- }()
	if g.arithmetic {
		return g.oneOf(g.formOf(t, arithmetic[t.kind]), g.formOf(t, arithmetic[t.kind]), func() string { return g.callFor(t) })
	}
	own := g.formOf(t, slices.Concat(arithmetic[t.kind], general[t.kind]))
	if g.oneIn(3) && !g.tangled || !isScalar(t) {
		return g.oneOf(own,
			g.formOf(t, ofEveryKind),
			func() string { return g.simple(t) },
			func() string { return g.literal(t) },
			func() string { return g.seen(t) },
			func() string { return g.converted(t) },
			func() string { return g.callFor(t) },
			func() string { return g.callOfValue(t) },
			func() string { return g.partOfValue(t) },
			func() string { return g.calledLiteral(t) })
	}
	return g.oneOf(own)
}

// formOf returns a way to write one of some forms.
func (g *generator) formOf(t *typ, forms []form) func() string {
	return func() string {
		f := pick(g, forms...)
		if f.with == nil {
			return g.fill(f.code, t, nil)
		}
		if u := g.typeThat(f.with); u != nil {
			return g.fill(f.code, t, u)
		}
		return ""
	}
}

// operand is an expression or a constant.
func (g *generator) operand(t *typ) string {
	if isScalar(t) && g.oneIn(3) {
		return g.constant(t)
	}
	return g.expression(t)
}

func (g *generator) operands(types []*typ) string {
	var list []string
	for _, t := range types {
		list = append(list, g.operand(t))
	}
	return strings.Join(list, ", ")
}

func (g *generator) constant(t *typ) string {
	return t.name + "(" + pick(g, strings.Fields(t.constants)...) + ")"
}

// simple reads a variable, if it can.
func (g *generator) simple(t *typ) string {
	if v := g.variableHolding(t, false); v.typ != nil {
		return g.partOf(v.name, v.typ, t)
	}
	return g.literal(t)
}

// variableHolding prefers the latest variables. It returns the zero if there is none.
func (g *generator) variableHolding(t *typ, writable bool) variable {
	found := filter(g.variables, func(v variable) bool {
		return holds(v.typ, t) && (!writable || v.writable && g.canWrite(v.typ, t)) && (!g.arithmetic || v.kind <= text || v.typ == recordType)
	})
	if g.oneIn(2) {
		found = found[max(len(found)-2, 0):]
	}
	return pick(g, found...)
}

// canWrite reports whether every part of the one type in a variable of the other can be assigned here.
func (g *generator) canWrite(whole, part *typ) bool {
	switch {
	case whole.name == part.name:
		return true
	case whole.kind == mapping, whole.kind != array && whole.kind != structure && g.pure:
		return false
	case whole.elem != nil:
		return g.canWrite(whole.elem, part)
	}
	return !slices.ContainsFunc(whole.fields, func(f field) bool { return holds(f.typ, part) && !g.canWrite(f.typ, part) })
}

// place returns something that can be assigned, or "".
func (g *generator) place(t *typ) string {
	if v := g.variableHolding(t, true); v.typ != nil {
		return g.partOf(v.name, v.typ, t)
	}
	return ""
}

// partOf selects from x, whose type is whole, until it has reached the type part.
func (g *generator) partOf(x string, whole, part *typ) string {
	if whole.name == part.name {
		return x
	}
	switch whole.kind {
	case structure:
		f := pick(g, filter(whole.fields, func(f field) bool { return holds(f.typ, part) })...)
		if f.embedded && f.kind == structure && f.typ != part && g.oneIn(2) {
			return g.partOf(x, f.typ, part) // its fields are promoted
		}
		return g.partOf(x+"."+f.name, f.typ, part)
	case pointer:
		if implied := is(structure, array)(whole.elem) && whole.elem.name != part.name; !implied || g.oneIn(4) {
			x = "(*" + x + ")"
		}
	case mapping:
		x += "[" + g.key(whole.key) + "]"
	case array:
		x += "[" + g.index(fmt.Sprint(arrayLength), fmt.Sprint(g.IntN(arrayLength))) + "]"
	case slice:
		x += "[" + g.index("uint(len("+x+"))", "0") + "]"
	}
	return g.partOf(x, whole.elem, part)
}

func (g *generator) index(length, constant string) string {
	ints := filter(g.variables, func(v variable) bool { return v.kind == integer })
	if len(ints) == 0 || len(length) > 40 || g.oneIn(3) {
		return constant
	}
	return fmt.Sprintf("%s(uint(%s) %% %s)", pick(g, "int", "uint", "uint64", "uint8"), pick(g, ints...).name, length)
}

func (g *generator) key(t *typ) string {
	if keys := filter(g.variables, func(v variable) bool { return v.typ == t }); len(keys) > 0 && g.oneIn(2) {
		return pick(g, keys...).name
	}
	return "*new(" + t.name + ")"
}

func (g *generator) partOfValue(t *typ) string {
	whole := g.typeThat(func(u *typ) bool { return u.name != t.name && holds(u, t) })
	switch {
	case whole == nil:
		return ""
	case is(array, structure)(whole) && g.oneIn(2):
		return g.partOf("("+pick(g, "", "&")+g.literal(whole)+")", whole, t)
	}
	return g.partOf(g.expression(whole), whole, t)
}

func (g *generator) seen(t *typ) string {
	if !isPrintable(t) {
		return ""
	}
	return g.fill("see($tc)", t, nil)
}

func (g *generator) converted(t *typ) string {
	if t.twin == nil {
		return ""
	}
	return g.fill("($T)($u)", t, t.twin)
}

// literal makes a new value.
func (g *generator) literal(t *typ) string {
	g.depth++
	defer func() { g.depth-- }()
	switch t.kind {
	case array:
		return g.fill(pick(g, "($T{$ec, $ec, $ec})", "($T{2: $ec, 0: $ec, $ec})"), t, nil)
	case slice:
		if isPlain(t.elem) && g.oneIn(4) {
			return g.fill("make($T, $(1 3), 4)", t, nil)
		}
		return g.fill(pick(g, "($T{$ec})", "($T{$ec, $ec, $ec})"), t, nil)
	case mapping:
		return g.fill(pick(g, "make($T)", "($T{$k: $ec})"), t, nil)
	case structure:
		return g.structLiteral(t)
	case pointer:
		if place := g.place(t.elem); place != "" && g.oneIn(2) {
			return "(&" + place + ")"
		}
		if is(array, structure)(t.elem) && !g.oneIn(4) {
			return "(&" + g.literal(t.elem) + ")"
		}
		return g.fill("new($e)", t, nil)
	case function:
		return g.funcValue(t)
	case shape:
		if g.depth > maxDepth { // a struct may hold a Shape in turn
			return g.fill("Shape($uc)", t, centsType)
		}
		return g.fill("Shape($uc)", t, g.typeThat(isShape))
	case anything:
		return g.fill("any($uc)", t, g.typeThat(isPlain))
	}
	if t.kind == integer && g.variableHolding(intType, false).typ != nil {
		return t.name + "(" + g.simple(intType) + ")"
	}
	return g.fill("same($c)", t, nil)
}

func (g *generator) structLiteral(t *typ) string {
	var parts []string
	for _, f := range t.fields {
		if !isPlain(f.typ) || !g.oneIn(4) {
			parts = append(parts, f.name+": "+g.operand(f.typ))
		}
	}
	return "(" + t.name + "{" + strings.Join(parts, ", ") + "})"
}

// show returns a statement that shows variables, or else only uses them.
func (g *generator) show(variables []variable) string {
	var parts []string
	for _, v := range variables {
		if g.arithmetic {
			parts = append(parts, "_ = "+v.name)
		} else {
			parts = append(parts, g.printable(v.name, v.typ)...)
		}
	}
	if g.arithmetic || len(parts) == 0 {
		return strings.Join(parts, "\n")
	}
	return "show(" + strings.Join(parts, ", ") + ")"
}

// printable returns expressions that tell what x holds.
func (g *generator) printable(x string, t *typ) (parts []string) {
	switch {
	case isPrintable(t):
		return []string{x}
	case t.kind == mapping:
		return []string{"len(" + x + ")"}
	case t.kind == pointer:
		return g.printable("(*"+x+")", t.elem)
	case t.kind == array, t.kind == slice:
		return g.printable(x+"[len("+x+")-1]", t.elem)
	case t.kind == structure:
		for _, f := range t.fields {
			parts = append(parts, g.printable(x+"."+f.name, f.typ)...)
		}
		return parts
	case g.leaf:
		return []string{x + " != nil"}
	case t.kind == shape:
		return []string{x + ".Area(1)"}
	}
	return g.printable(x+"(1)", t.elem)
}
