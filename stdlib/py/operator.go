package py

import (
	"slices"
	"strings"
)

type operator uint8

const (
	add operator = iota
	sub
	mul
	div
	floorDiv
	mod
	pow
	and
	or
	xor
	shl
	shr
)

// spellings has the symbol of each operator, its method, and the method of its right operand.
var spellings = [...][3]string{
	add: {"+", "__add__", "__radd__"}, sub: {"-", "__sub__", "__rsub__"}, mul: {"*", "__mul__", "__rmul__"},
	div: {"/", "__truediv__", "__rtruediv__"}, floorDiv: {"//", "__floordiv__", "__rfloordiv__"}, mod: {"%", "__mod__", "__rmod__"},
	pow: {"** or pow()", "__pow__", "__rpow__"}, and: {"&", "__and__", "__rand__"}, or: {"|", "__or__", "__ror__"},
	xor: {"^", "__xor__", "__rxor__"}, shl: {"<<", "__lshift__", "__rlshift__"}, shr: {">>", "__rshift__", "__rrshift__"},
}

// NotImplemented is what the method of an operator returns to leave it to the other operand.
var NotImplemented = Value{n: None.n | 1}

func binary(op operator, a, b Value) Value {
	result := builtInBinary(op, a, b)
	if result.Given() {
		return result
	} else if result, ok := a.special(spellings[op][1], b); ok && result != NotImplemented {
		return result
	} else if result, ok := b.special(spellings[op][2], a); ok && result != NotImplemented {
		return result
	} else if result = builtInBinary(op, a.Base(), b.Base()); result.Given() {
		return result
	}
	if k := a.kind(); op == add && (k == strKind || k == listKind || k == tupleKind) {
		Raise(TypeError, `can only concatenate %s (not "%s") to %[1]s`, a.TypeName(), b.TypeName())
	} else if op == mul && (k-strKind <= listKind-strKind || b.kind()-strKind <= listKind-strKind) {
		Raise(TypeError, "can't multiply sequence by non-int of type '%s'", map[bool]Value{true: a, false: b}[a.isNumber()].TypeName())
	}
	panic(Error(TypeError, "unsupported operand type(s) for %s: '%s' and '%s'", spellings[op][0], a.TypeName(), b.TypeName()))
}

// builtInBinary gives the zero Value if the operands have no such operator.
func builtInBinary(op operator, a, b Value) Value {
	switch k := a.kind(); {
	case a.isNumber() && b.isNumber():
		return arithmetic(op, a, b)
	case op == add && k == b.kind():
		return concatenate(a, b)
	case op == mul && b.IsInt():
		return repeat(a, max(b.Int(), 0))
	case op == mul && a.IsInt():
		return repeat(b, max(a.Int(), 0))
	case k == setKind && b.kind() == setKind:
		return a.set().combine(op, b)
	case op == or && k == dictKind && b.kind() == dictKind:
		return OrTo(a.dict().copy(), b)
	}
	return Value{}
}

func concatenate(a, b Value) Value {
	switch a.kind() {
	case strKind:
		checkLength(len(a.text())+len(b.text()), 1)
		if a.n&b.n&asciiBit != 0 {
			return ascii(a.text() + b.text())
		}
		return Str(a.text() + b.text())
	case bytesKind:
		return Bytes(a.text() + b.text())
	case tupleKind:
		return TupleOf(slices.Concat(a.tuple(), b.tuple()))
	case listKind:
		return ListOf(slices.Concat(a.list().items, b.list().items))
	}
	return Value{}
}

func repeat(v Value, times int) Value {
	switch v.kind() {
	case strKind, bytesKind:
		checkLength(len(v.text()), times)
		return v.sameText(strings.Repeat(v.text(), times))
	case tupleKind, listKind:
		checkLength(4*Len(v), times)
		return v.sameSequence(slices.Repeat(v.Items(), times))
	}
	return Value{}
}

// sameText returns a part of a str or a bytes as one of those.
func (v Value) sameText(s string) Value {
	if v.kind() == bytesKind {
		return Bytes(s)
	}
	return v.part(s)
}

// sameSequence returns items as a list if v is one, and else as a tuple.
func (v Value) sameSequence(items []Value) Value {
	if v.kind() == listKind {
		return ListOf(items)
	}
	return TupleOf(items)
}

// AddTo is a += b. It returns the new value of a.
func AddTo(a, b Value) Value {
	if a.kind() < listKind {
		return Add(a, b)
	}
	return inPlace(add, a, b)
}

// SubFrom is a -= b.
func SubFrom(a, b Value) Value {
	if a.kind() < listKind {
		return Sub(a, b)
	}
	return inPlace(sub, a, b)
}

// MulBy is a *= b.
func MulBy(a, b Value) Value {
	if a.kind() < listKind {
		return Mul(a, b)
	}
	return inPlace(mul, a, b)
}

// OrTo is a |= b.
func OrTo(a, b Value) Value { return inPlace(or, a, b) }

// AndTo is a &= b.
func AndTo(a, b Value) Value { return inPlace(and, a, b) }

// XorTo is a ^= b.
func XorTo(a, b Value) Value { return inPlace(xor, a, b) }

func inPlace(op operator, a, b Value) Value {
	switch k := a.kind(); {
	case k == listKind && op == add:
		a.list().extend(b)
	case k == listKind && op == mul:
		a.list().open().items = Mul(a, b).list().items
	case k == dictKind && op == or:
		a.dict().update(b)
	case k == setKind && b.kind() == setKind && !a.set().immutable && op != add && op != mul:
		a.set().open().change(op, b)
	case k == objectKind:
		if result, ok := a.special("__i"+spellings[op][1][2:], b); ok {
			return result
		}
		fallthrough
	default:
		return binary(op, a, b)
	}
	return a
}
