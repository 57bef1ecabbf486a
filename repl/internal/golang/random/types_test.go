package random

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	integer kind = iota
	float
	boolean
	text
	complexNumber
	array
	structure
	slice   // never empty
	mapping // never nil, and nor is any of the following
	pointer
	function // func(int) elem, which changes nothing
	shape    // the prelude's interface
	anything // holds what can be printed and compared
)

// typ is a type that a program uses.
type typ struct {
	name      string
	kind      kind
	key, elem *typ
	fields    []field
	constants string // some of its values, with spaces between
	hasArea   bool   // it is a Shape
	twin      *typ   // it has the same underlying type
}

type field struct {
	name string
	*typ
	embedded bool
}

func signed(name string, bits int) *typ {
	return &typ{name: name, kind: integer, constants: fmt.Sprintf("0 1 2 3 5 7 10 100 -1 -4 1<<%d-1 -1<<%[1]d", bits-1)}
}

func unsigned(name string, bits int) *typ {
	return &typ{name: name, kind: integer, constants: fmt.Sprintf("0 1 2 3 5 7 10 200 1<<%d 1<<%d-1", bits-1, bits)}
}

const (
	floats = "0 1 -1 0.1 2.5 -3.75 16777217 1e30"
	texts  = `"" "a" "b" "Ada" "Lovelace" "é" "世界" "\xffz"`
)

var (
	intType     = signed("int", 64)
	int8Type    = signed("int8", 8)
	byteType    = unsigned("uint8", 8)
	runeType    = signed("int32", 32)
	uint16Type  = unsigned("uint16", 16)
	float64Type = &typ{name: "float64", kind: float, constants: floats}
	boolType    = &typ{name: "bool", kind: boolean, constants: "true false"}
	stringType  = &typ{name: "string", kind: text, constants: texts}
	centsType   = &typ{name: "Cents", kind: integer, constants: runeType.constants, hasArea: true}
	recordType  = &typ{name: "Record", kind: structure, fields: []field{
		{name: "Small", typ: int8Type}, {name: "Name", typ: stringType}, {name: "Price", typ: float64Type},
		{name: "Count", typ: uint16Type}, {name: "Sold", typ: boolType}, {name: "Total", typ: intType},
	}}

	usualTypes = []*typ{intType, stringType, boolType, float64Type, centsType}
	otherTypes = []*typ{
		int8Type, signed("int16", 16), runeType, signed("int64", 64),
		byteType, uint16Type, unsigned("uint32", 32), unsigned("uint64", 64), unsigned("uint", 64), unsigned("uintptr", 64),
		{name: "float32", kind: float, constants: floats},
		{name: "complex128", kind: complexNumber, constants: "0 1i 2.5-3i"},
		{name: "Word", kind: text, constants: texts},
		{name: "Shape", kind: shape},
		{name: "any", kind: anything},
	}
)

const arrayLength = 3

// newType makes a type out of those that the program has.
func (g *generator) newType() *typ {
	elem := g.typeThat(isAny)
	switch g.IntN(11) {
	case 0, 1:
		return sliceOf(elem)
	case 2:
		return arrayOf(elem)
	case 3:
		key := g.typeThat(isKey)
		return &typ{name: fmt.Sprintf("map[%s]%s", key.name, elem.name), kind: mapping, key: key, elem: elem}
	case 4, 5:
		return &typ{name: "*" + elem.name, kind: pointer, elem: elem, hasArea: elem.hasArea && elem.kind != pointer}
	case 6:
		return &typ{name: "func(int) " + elem.name, kind: function, elem: elem}
	case 7:
		if t := g.typeThat(is(array, slice, mapping, function)); t != nil && t.twin == nil {
			t.twin = &typ{name: g.globalName("T"), kind: t.kind, key: t.key, elem: t.elem, twin: t}
			g.declarations = append(g.declarations, "type "+t.twin.name+" "+t.name)
			return t.twin
		}
	}
	return g.newStruct()
}

func arrayOf(elem *typ) *typ {
	return &typ{name: fmt.Sprintf("[%d]%s", arrayLength, elem.name), kind: array, elem: elem}
}

func sliceOf(elem *typ) *typ { return &typ{name: "[]" + elem.name, kind: slice, elem: elem} }

func (g *generator) newStruct() *typ {
	t := &typ{name: g.globalName("T"), kind: structure, hasArea: g.oneIn(3)}
	var lines []string
	if inner := g.typeThat(canReceive); inner != nil && g.oneIn(2) {
		t.fields = []field{{strings.TrimPrefix(inner.name, "*"), inner, true}}
		t.hasArea, lines = t.hasArea || inner.hasArea, []string{inner.name}
	}
	for range 1 + g.IntN(4) {
		f := field{name: g.name(pick(g, "f", "F")), typ: g.typeThat(isAny)}
		t.fields, lines = append(t.fields, f), append(lines, f.name+" "+f.typ.name)
		if g.oneIn(6) {
			lines = append(lines, "_ "+pick(g, "int8", "struct{}", "[5]int"))
		}
	}
	g.declarations = append(g.declarations, fmt.Sprintf("type %s struct {\n%s\n}", t.name, strings.Join(lines, "\n")))
	return t
}

// typeThat returns one of the program's types, or nil if none suits.
func (g *generator) typeThat(suits func(*typ) bool) *typ {
	return pick(g, filter(g.types, func(t *typ) bool { return suits(t) && (!g.arithmetic || fitsColumn(t)) })...)
}

func is(kinds ...kind) func(*typ) bool {
	return func(t *typ) bool { return slices.Contains(kinds, t.kind) }
}

func isAny(*typ) bool        { return true }
func isScalar(t *typ) bool   { return t.kind <= complexNumber }
func isShape(t *typ) bool    { return t.hasArea }
func fitsColumn(t *typ) bool { return t.kind <= text && t.name != "float32" }

func canReceive(t *typ) bool {
	return t.kind == structure || t.kind == pointer && t.elem.kind == structure
}

// madeOf reports whether t and all that it holds are of the kinds.
func madeOf(t *typ, kinds ...kind) bool {
	return slices.Contains(kinds, t.kind) && (t.elem == nil || madeOf(t.elem, kinds...)) &&
		!slices.ContainsFunc(t.fields, func(f field) bool { return !madeOf(f.typ, kinds...) })
}

func isKey(t *typ) bool { return madeOf(t, integer, boolean, text, array, structure) }

// isPlain reports whether t holds no reference, so that its zero is safe to use.
func isPlain(t *typ) bool {
	return madeOf(t, integer, float, boolean, text, complexNumber, array, structure)
}

// isComparable leaves out an array with a twin, on which the compiler of Go 1.26 can fail.
func isComparable(t *typ) bool {
	return isPlain(t) && t.twin == nil || t.kind == pointer || t.kind == anything
}

// isPrintable reports whether fmt prints t without an address.
func isPrintable(t *typ) bool {
	return madeOf(t, integer, float, boolean, text, complexNumber, array, structure, slice, mapping, anything)
}

// holds reports whether a value of t is, or leads to, one of the type part.
func holds(t, part *typ) bool {
	if t.name == part.name {
		return true
	}
	if t.elem != nil {
		return t.kind != function && (t.kind != mapping || isPlain(t.elem)) && holds(t.elem, part)
	}
	return slices.ContainsFunc(t.fields, func(f field) bool { return holds(f.typ, part) })
}
