package py

import (
	"math"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
)

// Operations tells the engine how to handle columns of values.
func (Value) Operations() any { return column{} }

// column is a host.Operations.
type column struct{}

var _ host.Operations = column{}

func valuesAt(first unsafe.Pointer, n int) []Value { return unsafe.Slice((*Value)(first), n) }

func (column) Hash(p unsafe.Pointer) uint64    { return quickHash(*(*Value)(p), 0) }
func (column) Equal(a, b unsafe.Pointer) bool  { return same(*(*Value)(a), *(*Value)(b), 0) }
func (column) Compare(a, b unsafe.Pointer) int { return Compare(*(*Value)(a), *(*Value)(b)) }

// The top byte of a tag's second word is the length of a short string, or one of these.
const (
	wholeMark  = 0x80 << 56
	hashedMark = 0xff << 56
)

func (column) Tags(first unsafe.Pointer, tags [][2]uint64) (exact bool) {
	exact = true
	for i, v := range valuesAt(first, len(tags)) {
		if v.isInt() {
			tags[i] = [2]uint64{v.n, wholeMark}
		} else if v.kind() == strKind && len(v.text()) < 16 {
			tags[i] = textTag(v.text())
		} else if n, ok := v.whole(); ok {
			tags[i] = [2]uint64{uint64(n), wholeMark}
		} else {
			tags[i], exact = [2]uint64{quickHash(v, 0), hashedMark}, false
		}
	}
	return exact
}

// whole returns the int that a bool or a float equals.
func (v Value) whole() (n int, ok bool) {
	if x := v.float(); v.isFloat() {
		return int(x), x == math.Trunc(x) && x >= math.MinInt64 && x < math.MaxInt64
	}
	return int(v.n & 1), v.kind() == boolKind
}

// textTag holds a string of up to 15 bytes, by reads that may overlap.
func textTag(s string) [2]uint64 {
	half := func(s string) uint64 { return uint64(s[3])<<24 | uint64(s[2])<<16 | uint64(s[1])<<8 | uint64(s[0]) }
	switch n := len(s); {
	case n >= 8:
		return [2]uint64{word(s), word(s[n-8:])>>8 | uint64(n)<<56}
	case n >= 4:
		return [2]uint64{half(s) | half(s[n-4:])<<32, uint64(n) << 56}
	case n > 0:
		return [2]uint64{uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16, uint64(n) << 56}
	}
	return [2]uint64{}
}

func (column) Rank(p unsafe.Pointer) uint64 { return rank(*(*Value)(p)) }

// Comparable returns a function that raises if it is given a key that cannot be compared with its first. A sort
// would miss that where their ranks differ.
func Comparable() func(key Value) {
	var first Value
	var class *Class
	return func(key Value) {
		leading := key
		for leading.Base().kind() == tupleKind && Len(leading.Base()) > 0 {
			leading = leading.Base().tuple()[0]
		}
		if class == nil {
			first, class = owning(key), leading.Class()
		} else if leading.Class() != class || key.kind() != first.kind() {
			Compare(first, key)
		}
	}
}

// rank orders values of one class roughly.
func rank(v Value) uint64 {
	switch base := v.Base(); {
	case v.isNumber() && v.kind() != bigKind:
		if x := v.Float() + 0; x < 0 {
			return ^math.Float64bits(x)
		} else {
			return math.Float64bits(x) | 1<<63
		}
	case v.kind() == bigKind:
		x, _ := v.Big().Float64()
		return rank(Float(x))
	case v.kind() == strKind:
		var r uint64
		for i := range min(len(v.text()), 8) {
			r |= uint64(v.text()[i]) << (56 - 8*i)
		}
		return r
	case base.kind() == tupleKind && len(base.tuple()) > 0 && !v.Class().find("__lt__").Given():
		return rank(base.tuple()[0])
	}
	return 0
}

func (column) Encode(data []byte, first unsafe.Pointer, n int, keep func(any) int) []byte {
	e := encoder{data: data, keep: keep}
	for _, v := range valuesAt(first, n) {
		e.seen, e.numbers = e.seen[:0], nil
		e.value(v, 0)
	}
	return e.data
}

func (column) Decode(data []byte, first unsafe.Pointer, n int, refs []any) (used int) {
	d, into := decoder{data: data, refs: refs, many: n >= 64}, valuesAt(first, n)
	for i := range into {
		d.seen = d.seen[:0]
		into[i] = d.value()
	}
	return d.at
}

func (column) Changeable(first unsafe.Pointer, n int) bool { return changeable(valuesAt(first, n), 0) }

func changeable(values []Value, depth int) bool {
	for _, v := range values {
		if k := v.kind(); k > tupleKind || k == tupleKind && changeable(v.tuple(), deeper(depth)) {
			return true
		}
	}
	return false
}

func (column) Own(first unsafe.Pointer, n int) {
	values := valuesAt(first, n)
	for i, v := range values {
		values[i] = owning(v)
	}
}

// owning returns a key whose strings do not point into a large block.
func owning(v Value) Value {
	switch k := v.kind(); {
	case k == strKind:
		return Value{unsafe.Pointer(unsafe.StringData(strings.Clone(v.text()))), v.n}
	case k == tupleKind && len(v.tuple()) <= 4:
		v = Tuple(v.tuple()...)
		for i, item := range v.tuple() {
			if item.kind() == strKind {
				v.tuple()[i] = owning(item)
			}
		}
	}
	return v
}

func (column) Weigh(first unsafe.Pointer, n int) int64 { return int64(weigh(valuesAt(first, n), 4)) }

// weigh estimates the memory that values point to, from a few of them, down to a depth.
func weigh(values []Value, depth int) (bytes int) {
	const most, each = 32, int(unsafe.Sizeof(Value{}))
	if depth == 0 || len(values) == 0 {
		return 0
	}
	tried := min(len(values), most>>(4-depth))
	for i := range tried {
		switch v := values[i*len(values)/tried].Base(); v.kind() {
		case strKind, bytesKind:
			bytes += len(v.text())
		case tupleKind, listKind:
			bytes += each*(Len(v)+1) + weigh(v.Items(), depth-1)
		case dictKind:
			entries := v.dict().entries
			bytes += 3*each*(len(entries)+2) + weigh(valuesAt(unsafe.Pointer(unsafe.SliceData(entries)), 2*len(entries)), depth-1)
		case setKind:
			bytes += 2 * each * len(v.set().table)
		case bigKind:
			bytes += v.Big().BitLen() / 8
		case objectKind:
			bytes += 4 * each * (len(v.object().attributes) + 1)
		}
	}
	return bytes * len(values) / tried
}
