// Package py is Python's values, for the Go that a sample in Python is translated to. Package
// lib has the modules of Python's library, and package pyspark has Spark's.
//
// Every value keeps one contract, whether it is in a variable, in a dict or in a shuffle:
//
//   - Values that are [Eq] have the same [Hash], so 1, 1.0 and True are one key.
//   - [Hash] is CPython's with PYTHONHASHSEED=0. It orders sets, and PySpark places rows by it.
//   - [Lt] is the only order. Values that Python cannot order raise TypeError.
//   - [Repr] and [Value.String] print as Python 3.14 does.
//
// A Python exception is a panic with an [*Exception]. What Python can do and this package cannot
// is a panic with a [*Refusal], which no except clause catches.
package py

import (
	"math"
	"math/big"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// Value is any value of Python's. The zero Value is that of a name that is not bound, or of an argument that was left out.
//
// It takes two words, and a number or a string needs no more memory. An int or a float is a mark and its bits. Anything else is
// a pointer and a word that has the kind in its top byte, and under that the length of a string or a tuple.
type Value struct {
	p unsafe.Pointer
	n uint64
}

type kind uint8

const (
	unbound kind = iota
	intKind
	floatKind
	boolKind
	bigKind // an int that does not fit in 64 bits
	noneKind
	strKind
	bytesKind
	tupleKind
	listKind
	dictKind
	setKind
	funcKind
	methodKind
	classKind
	objectKind
	iteratorKind
	cellKind  // a variable of a module
	namedKind // an argument with its keyword
)

const (
	kindShift  = 56
	asciiBit   = 1 << 55 // of a string whose bytes are its characters
	lengthMask = 1<<48 - 1
)

// marks is never written. Its addresses tell ints and floats from the rest.
var marks [2]byte

// Python's constants.
var (
	None  = Value{n: uint64(noneKind) << kindShift}
	False = Value{n: uint64(boolKind) << kindShift}
	True  = Value{n: uint64(boolKind)<<kindShift | 1}
)

func pointing[T any](k kind, p *T) Value { return Value{unsafe.Pointer(p), uint64(k) << kindShift} }

func (v Value) kind() kind {
	if offset := uintptr(v.p) - uintptr(unsafe.Pointer(&marks)); offset < 2 {
		return intKind + kind(offset)
	}
	return kind(v.n >> kindShift)
}

func (v Value) isInt() bool   { return v.p == unsafe.Pointer(&marks[0]) }
func (v Value) isFloat() bool { return v.p == unsafe.Pointer(&marks[1]) }

// Int returns an int.
func Int(n int) Value { return Value{unsafe.Pointer(&marks[0]), uint64(n)} }

// Float returns a float.
func Float(x float64) Value { return Value{unsafe.Pointer(&marks[1]), math.Float64bits(x)} }

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return Value{n: uint64(boolKind)<<kindShift | 1}
	}
	return Value{n: uint64(boolKind) << kindShift}
}

// Big returns an int, which then owns n.
func Big(n *big.Int) Value {
	if n.IsInt64() {
		return Int(int(n.Int64()))
	}
	return pointing(bigKind, n)
}

// Digits returns the int that a literal of any length spells.
func Digits(literal string) Value { return parseInt(literal, 0) }

// Str returns a str.
func Str(s string) Value {
	if isASCII(s) {
		return ascii(s)
	}
	return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(strKind)<<kindShift | uint64(len(s))}
}

func ascii(s string) Value {
	return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(strKind)<<kindShift | asciiBit | uint64(len(s))}
}

func isASCII(s string) bool {
	var all uint64
	for ; len(s) >= 8; s = s[8:] {
		all |= word(s)
	}
	for i := range len(s) {
		all |= uint64(s[i])
	}
	return all&0x8080808080808080 == 0
}

// word returns the first eight bytes of s, the first lowest.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// part returns a piece of the str v, which need not be looked through again if v is ASCII.
func (v Value) part(s string) Value {
	if v.n&asciiBit != 0 {
		return ascii(s)
	}
	return Str(s)
}

// Bytes returns a bytes.
func Bytes(s string) Value {
	return Value{unsafe.Pointer(unsafe.StringData(s)), uint64(bytesKind)<<kindShift | uint64(len(s))}
}

// Tuple returns a tuple.
func Tuple(items ...Value) Value {
	switch len(items) { // arrays of a known size are quicker to allocate
	case 2:
		return Pair(items[0], items[1])
	case 3:
		return TupleOf((&[3]Value{items[0], items[1], items[2]})[:])
	}
	return TupleOf(slices.Clone(items))
}

// Pair returns a tuple of two.
func Pair(a, b Value) Value { return TupleOf((&[2]Value{a, b})[:]) }

// TupleOf returns a tuple that owns items.
func TupleOf(items []Value) Value {
	return Value{unsafe.Pointer(unsafe.SliceData(items)), uint64(tupleKind)<<kindShift | uint64(len(items))}
}

// These read a value that is known to be of their kind.
func (v Value) int() int            { return int(v.n) }
func (v Value) float() float64      { return math.Float64frombits(v.n) }
func (v Value) text() string        { return unsafe.String((*byte)(v.p), v.n&lengthMask) }
func (v Value) tuple() []Value      { return unsafe.Slice((*Value)(v.p), v.n&lengthMask) }
func (v Value) list() *list         { return (*list)(v.p) }
func (v Value) dict() *dict         { return (*dict)(v.p) }
func (v Value) set() *set           { return (*set)(v.p) }
func (v Value) function() *Func     { return (*Func)(v.p) }
func (v Value) method() *method     { return (*method)(v.p) }
func (v Value) class() *Class       { return (*Class)(v.p) }
func (v Value) object() *object     { return (*object)(v.p) }
func (v Value) iterator() *Iterator { return (*Iterator)(v.p) }

// Given reports whether v is a value at all.
func (v Value) Given() bool { return v != Value{} }

// Some reports whether v is given, and is not None.
func (v Value) Some() bool { return v.Given() && v != None }

// Or returns v, or other if v is not given.
func (v Value) Or(other Value) Value {
	if v.Given() {
		return v
	}
	return other
}

// Bound returns the value of a variable that may have none yet.
func Bound(v Value, name string) Value {
	if !v.Given() {
		Raise(NameError, "name '%s' is not defined", name)
	}
	return v
}

// IsInt reports whether v is an int or a bool.
func (v Value) IsInt() bool { k := v.kind(); return k == intKind || k == boolKind || k == bigKind }

// IsFloat reports whether v is a float.
func (v Value) IsFloat() bool { return v.isFloat() }

// IsStr reports whether v is a str.
func (v Value) IsStr() bool { return v.kind() == strKind }

func (v Value) isNumber() bool { return v.kind()-intKind <= bigKind-intKind }

// Int returns an int that serves as an index or a count.
func (v Value) Int() int {
	if v.isInt() {
		return v.int()
	}
	switch v.kind() {
	case boolKind:
		return int(v.n & 1)
	case bigKind:
		Raise(OverflowError, "cannot fit 'int' into an index-sized integer")
	}
	panic(Error(TypeError, "'%s' object cannot be interpreted as an integer", v.TypeName()))
}

// Big returns an int, which must not be changed.
func (v Value) Big() *big.Int {
	if v.kind() == bigKind {
		return (*big.Int)(v.p)
	}
	return big.NewInt(int64(v.Int()))
}

// Float returns any number as a float.
func (v Value) Float() float64 {
	switch v.kind() {
	case floatKind:
		return v.float()
	case intKind, boolKind:
		return float64(v.Int())
	case bigKind:
		x, _ := v.Big().Float64()
		if math.IsInf(x, 0) {
			Raise(OverflowError, "int too large to convert to float")
		}
		return x
	}
	if x, ok := v.special("__float__"); ok {
		return x.Float()
	}
	panic(Error(TypeError, "must be real number, not %s", v.TypeName()))
}

// Text returns a str.
func (v Value) Text() string {
	if v.kind() != strKind {
		Raise(TypeError, "must be str, not %s", v.TypeName())
	}
	return v.text()
}

// Data returns a bytes.
func (v Value) Data() string {
	if v.kind() != bytesKind {
		Raise(TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	return v.text()
}

// Truth is bool(v).
func (v Value) Truth() bool {
	switch v.kind() {
	case boolKind:
		return v.n&1 != 0
	case intKind:
		return v.n != 0
	case floatKind:
		return v.float() != 0
	case noneKind, unbound:
		return false
	case strKind, bytesKind, tupleKind:
		return v.n&lengthMask != 0
	case listKind, dictKind, setKind:
		return Len(v) != 0
	case objectKind:
		if truth, ok := v.special("__bool__"); ok {
			return truth.Truth()
		} else if v.Class().find("__len__").Given() || v.object().base.Given() {
			return Len(v) != 0
		}
	}
	return true
}

// Len is len(v).
func Len(v Value) int {
	switch v.kind() {
	case strKind:
		if v.n&asciiBit == 0 {
			return utf8.RuneCountInString(v.text())
		}
		return len(v.text())
	case bytesKind, tupleKind:
		return int(v.n & lengthMask)
	case listKind:
		return len(v.list().items)
	case dictKind:
		return v.dict().len()
	case setKind:
		return v.set().used
	}
	if n, ok := v.special("__len__"); ok {
		return n.Int()
	} else if base := v.Base(); base != v {
		return Len(base)
	}
	panic(Error(TypeError, "object of type '%s' has no len()", v.TypeName()))
}

// mostItems is the length of the longest list or string that one operation makes.
const mostItems = 1 << 30

func checkLength(each, times int) {
	if each > 0 && times > mostItems/each {
		Raise(MemoryError, "this would have more than %d items", mostItems)
	}
}
