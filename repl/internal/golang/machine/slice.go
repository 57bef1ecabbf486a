package machine

import (
	"fmt"
	"reflect"
	"unicode/utf8"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// Indexes, bounds and sizes are registers that hold a whole word.

// slice is the layout of a slice.
type slice struct {
	data     unsafe.Pointer
	len, cap int
}

// sequence is the layout of a string, and of the start of a slice.
type sequence struct {
	data unsafe.Pointer
	len  int
}

// LenOf returns the part of a slice or string that is its length.
func LenOf(x Reg) Reg { return x.Part(unsafe.Offsetof(slice{}.len), reflect.TypeFor[int]()) }

// CapOf returns the part of a slice that is its capacity.
func CapOf(x Reg) Reg { return x.Part(unsafe.Offsetof(slice{}.cap), reflect.TypeFor[int]()) }

// outOfRange is the runtime.Error of an index. It is made without a call, so that
// the code that checks indexes can be inlined.
type outOfRange struct {
	index, length int
	unsigned      bool
}

func isUnsigned(r Reg) bool { return r.Type.Reflect().Kind() > reflect.Int64 }

func (outOfRange) RuntimeError() {}

func (e outOfRange) Error() string {
	if e.index < 0 && !e.unsigned {
		return fmt.Sprintf("runtime error: index out of range [%d]", e.index)
	}
	return fmt.Sprintf("runtime error: index out of range [%d] with length %d", uint(e.index), e.length)
}

// mustFit panics as make would, or if the slice would not fit in memory.
func mustFit(length, capacity int, size uintptr) {
	if length < 0 || capacity < length {
		_ = make([]struct{}, length, capacity)
	}
	reserve(capacity, size)
}

// CheckLength panics as make([]T, length, capacity) would.
func CheckLength(length Reg, capacity int) Op {
	return func(f *Frame) { mustFit(*at[int](f, length.Offset), capacity, 0) }
}

// ArrayElement is to = &p[i], where p points to an array.
//
//go:noinline
func ArrayElement(to, p, index Reg) Op {
	array := p.Type.Reflect().Elem()
	n, size, r, base, i := array.Len(), array.Elem().Size(), to.Offset, p.Offset, index.Offset
	unsigned := isUnsigned(index)
	return func(f *Frame) {
		first, k := f.follow(base), *at[int](f, i)
		if uint(k) >= uint(n) {
			panic(outOfRange{k, n, unsigned})
		}
		*at[unsafe.Pointer](f, r) = unsafe.Add(first, uintptr(k)*size)
	}
}

// SliceOfArray is to = p[:].
//
//go:noinline
func SliceOfArray(to, p Reg) Op {
	n, r, base := p.Type.Reflect().Elem().Len(), to.Offset, p.Offset
	return func(f *Frame) { *at[slice](f, r) = slice{f.follow(base), n, n} }
}

// Slice is to = x[low:high:limit] for a slice or a string. The limit may be nil.
func Slice(to, x, low, high Reg, limit *Reg) Op {
	if isUnsigned(low) || isUnsigned(high) || limit != nil && isUnsigned(*limit) {
		return sliceBy[uint](to, x, low, high, limit)
	}
	return sliceBy[int](to, x, low, high, limit)
}

//go:noinline
func sliceBy[Bound int | uint](to, x, low, high Reg, limit *Reg) Op {
	r, s, from, end := to.Offset, x.Offset, low.Offset, high.Offset
	if x.Type.Reflect().Kind() == reflect.String {
		return func(f *Frame) { *at[string](f, r) = (*at[string](f, s))[*at[Bound](f, from):*at[Bound](f, end)] }
	}
	size := x.Type.Reflect().Elem().Size()
	return func(f *Frame) {
		// With elements of no size, Go itself checks the bounds and words the error.
		part, start := *at[[]struct{}](f, s), *at[Bound](f, from)
		if limit == nil {
			part = part[start:*at[Bound](f, end)]
		} else {
			part = part[start:*at[Bound](f, end):*at[Bound](f, limit.Offset)]
		}
		data := at[slice](f, s).data
		if cap(part) > 0 { // else it would point past the array
			data = unsafe.Add(data, uintptr(start)*size)
		}
		*at[slice](f, r) = slice{data, len(part), cap(part)}
	}
}

func elementShape(s Reg) shape { return shapeOf(goruntime.Of(s.Type.Reflect().Elem())) }

// MakeSlice is to = make([]T, length, capacity).
func MakeSlice(to, length, capacity Reg) Op {
	return elementShape(to).makeSlice(to.Offset, length.Offset, capacity.Offset)
}

// ArrayPointer converts a slice to a pointer to an array.
func ArrayPointer(to, x Reg) Op {
	n := to.Type.Reflect().Elem().Len()
	return func(f *Frame) {
		s := at[slice](f, x.Offset)
		if s.len < n {
			panic(errorf("runtime error: cannot convert slice with length %d to array or pointer to array with length %d", s.len, n))
		}
		*at[unsafe.Pointer](f, to.Offset) = s.data
	}
}

// AppendOne is to = append(s, x).
func AppendOne(to, s, x Reg) Op { return elementShape(to).appendOne(to.Offset, s.Offset, x.Offset) }

// Append is to = append(s, more...).
func Append(to, s, more Reg) Op { return elementShape(to).appendAll(to.Offset, s.Offset, more.Offset) }

// Copy is to = copy(s, from).
func Copy(to, s, from Reg) Op { return elementShape(s).copySlice(to.Offset, s.Offset, from.Offset) }

// Len is to = len(x), for what LenOf does not take.
//
//go:noinline
func Len(to, x Reg) Op { return func(f *Frame) { *at[int](f, to.Offset) = f.value(x).Len() } }

// Cap is to = cap(x), for what CapOf does not take.
func Cap(to, x Reg) Op { return func(f *Frame) { *at[int](f, to.Offset) = f.value(x).Cap() } }

// ConvertText converts between a string and a slice of bytes or runes, or an int to a string.
func ConvertText(to, x Reg) Op {
	from, into, r, s := x.Type.Reflect(), to.Type.Reflect(), to.Offset, x.Offset
	switch {
	case from.Kind() == reflect.String && into.Elem().Kind() == reflect.Uint8:
		return func(f *Frame) { *at[[]byte](f, r) = []byte(*at[string](f, s)) }
	case from.Kind() == reflect.String:
		return func(f *Frame) { *at[[]rune](f, r) = []rune(*at[string](f, s)) }
	case from.Kind() != reflect.Slice:
		return func(f *Frame) { *at[string](f, r) = string(rune(min(uint(*at[int](f, s)), utf8.MaxRune+1))) }
	case from.Elem().Kind() == reflect.Uint8:
		return func(f *Frame) { *at[string](f, r) = string(*at[[]byte](f, s)) }
	}
	return func(f *Frame) { *at[string](f, r) = string(*at[[]rune](f, s)) }
}

// NextRune advances a loop over the string x, whose position is in offset.
//
//go:noinline
func NextRune(ok, index, char, x, offset Reg) Op {
	more, place, r, text, next := ok.Offset, index.Offset, char.Offset, x.Offset, offset.Offset
	return func(f *Frame) {
		s, i := *at[string](f, text), *at[int](f, next)
		*at[bool](f, more) = i < len(s)
		if i < len(s) {
			c, size := utf8.DecodeRuneInString(s[i:])
			*at[int](f, place), *at[rune](f, r), *at[int](f, next) = i, c, i+size
		}
	}
}
