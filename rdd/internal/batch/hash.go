package batch

import (
	"hash/maphash"
	"math"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/jvm"
)

// These hashes serve the engine's own tables. No result depends on them, so
// they may differ from run to run. Placement uses the JVM's; see placement.go.

var seed = maphash.MakeSeed()

// HashWord hashes an integer key.
func HashWord(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return (hi ^ lo) * 0xd6e8feb86659fd93
}

// ShortText is the longest string that PackText holds whole.
const ShortText = 7

// PackText returns a string of at most ShortText bytes, with its length, as one
// word. Different strings give different words.
func PackText(s string) uint64 {
	n := len(s)
	switch {
	case n >= 4:
		p := unsafe.Pointer(unsafe.StringData(s))
		low, high := (*[4]byte)(p), (*[4]byte)(unsafe.Add(p, n-4))
		return uint64(n)<<56 | littleEndian(low) | littleEndian(high)<<(8*uint(n-4)&63)
	case n > 0:
		return uint64(n)<<56 | uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	default:
		return 0
	}
}

func littleEndian(b *[4]byte) uint64 {
	return uint64(uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24)
}

// HashText hashes a string key.
func HashText(s string) uint64 {
	if len(s) <= ShortText {
		return HashWord(PackText(s))
	}
	return maphash.String(seed, s)
}

// Hash sets out[i] to a hash of row i of the key columns.
func Hash(keys []Vector, out []uint64) {
	clear(out)
	for _, col := range keys {
		switch {
		case col.IsWord():
			for i, x := range Values[uint64](col) {
				out[i] = out[i]*31 + HashWord(x)
			}
		case col.IsText():
			for i, s := range Values[string](col) {
				out[i] = out[i]*31 + HashText(s)
			}
		default:
			for i := range out {
				out[i] = out[i]*31 + hashData(col.Resolve(i))
			}
		}
	}
}

func hashData(t *Type, p unsafe.Pointer) uint64 {
	if t == nil {
		return 1
	}
	if t.ops != nil {
		return t.ops.Hash(p)
	} else if t.own.equates {
		return HashWord(uint64(t.ownHash(p)))
	}
	var h uint64
	switch t.class() {
	case signedClass, unsignedClass, boolClass:
		h = uint64(t.signed(p))
	case floatClass:
		if f := t.float(p); f != 0 { // 0 and -0 hash alike
			h = jvm.FloatBits(f)
		}
	case stringClass:
		return HashText(*(*string)(p))
	case timeClass:
		h = uint64(timeAt(p).UnixNano())
	case tupleClass:
		for i := range t.arity(p) {
			part, at := t.part(p, i)
			h = h*31 + hashData(part.resolve(at))
		}
	case mapClass:
		t.entries(p, func(key, value unsafe.Pointer) {
			h += HashWord(hashData(t.key.resolve(key))*31 + hashData(t.elem.resolve(value)))
		})
	default:
		return HashText(t.printed(p))
	}
	return HashWord(h)
}

// Equal reports whether row i of the key columns a is the key that row j of b is.
func Equal(a []Vector, i int, b []Vector, j int) bool {
	floats := sameBits
	if len(a) > 1 {
		floats = sameValue
	}
	for c := range a {
		x, y := &a[c], &b[c]
		if x.IsText() && y.Missing == nil {
			if *(*string)(x.At(i)) != *(*string)(y.At(j)) {
				return false
			}
			continue
		}
		tx, px := x.Resolve(i)
		ty, py := y.Resolve(j)
		if !equalData(tx, px, ty, py, floats) {
			return false
		}
	}
	return true
}

// Near reports whether value i of a is value j of b, but for rounding.
func Near(a Vector, i int, b Vector, j int) bool {
	tx, px := a.Resolve(i)
	ty, py := b.Resolve(j)
	return equalData(tx, px, ty, py, nearValue)
}

// floatRule says when two floats are equal. On the JVM, 0.0 and -0.0 are one
// key only inside a tuple.
type floatRule int

const (
	sameBits floatRule = iota
	sameValue
	nearValue
)

func (rule floatRule) equal(x, y float64) bool {
	return jvm.FloatBits(x) == jvm.FloatBits(y) || rule >= sameValue && x == y ||
		rule == nearValue && math.Abs(x-y) <= 1e-6*math.Abs(x)
}

func equalData(t *Type, a unsafe.Pointer, other *Type, b unsafe.Pointer, floats floatRule) bool {
	if t != other || t == nil {
		return t == other
	}
	if t.own.equates {
		return t.ownEqual(a, b)
	}
	switch t.class() {
	case signedClass, unsignedClass, boolClass:
		return t.signed(a) == t.signed(b)
	case floatClass:
		return floats.equal(t.float(a), t.float(b))
	case stringClass:
		return *(*string)(a) == *(*string)(b)
	case timeClass:
		return timeAt(a).Equal(timeAt(b))
	case tupleClass:
		n := t.arity(a)
		if n != t.arity(b) {
			return false
		}
		for i := range n {
			part, x := t.part(a, i)
			_, y := t.part(b, i)
			tx, px := part.resolve(x)
			ty, py := part.resolve(y)
			if !equalData(tx, px, ty, py, max(floats, sameValue)) {
				return false
			}
		}
		return true
	case mapClass:
		x, y := t.value(a), t.value(b)
		return x.Len() == 0 && y.Len() == 0 || reflect.DeepEqual(x.Interface(), y.Interface())
	default:
		return t.printed(a) == t.printed(b)
	}
}
