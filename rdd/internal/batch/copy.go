package batch

import (
	"reflect"
	"time"
	"unsafe"
)

// Values are moved by their layout alone. A word that holds a pointer must be
// written as a pointer, for the garbage collector's sake, and no other word may be.

func (t *Type) copyAll(dst, src unsafe.Pointer, n int) {
	switch {
	case n == 0:
	case t.flat():
		size := uintptr(n) * t.size
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	case t.kind == reflect.String:
		copy(unsafe.Slice((*string)(dst), n), unsafe.Slice((*string)(src), n))
	case t.isTime:
		copy(unsafe.Slice((*time.Time)(dst), n), unsafe.Slice((*time.Time)(src), n))
	default:
		t.copyStrided(dst, t.size, src, t.size, n)
	}
}

func (t *Type) copyStrided(dst unsafe.Pointer, dstStride uintptr, src unsafe.Pointer, srcStride uintptr, n int) {
	t.eachPart(func(offset uintptr, kind partKind) {
		d, s := unsafe.Add(dst, offset), unsafe.Add(src, offset)
		switch kind {
		case pointerPart:
			stride[unsafe.Pointer](d, dstStride, s, srcStride, n)
		case wordPart:
			stride[uintptr](d, dstStride, s, srcStride, n)
		case bytePart:
			stride[byte](d, dstStride, s, srcStride, n)
		}
	})
}

func stride[T any](dst unsafe.Pointer, dstStride uintptr, src unsafe.Pointer, srcStride uintptr, n int) {
	for i := range uintptr(n) {
		*(*T)(unsafe.Add(dst, i*dstStride)) = *(*T)(unsafe.Add(src, i*srcStride))
	}
}

type partKind int

const (
	pointerPart partKind = iota
	wordPart
	bytePart
)

// eachPart visits the words of t, or its bytes if it is not aligned to words.
func (t *Type) eachPart(visit func(offset uintptr, kind partKind)) {
	if uintptr(t.Go.Align()) < wordSize {
		for offset := range t.size {
			visit(offset, bytePart)
		}
		return
	}
	pointers := t.pointers
	for offset := uintptr(0); offset < t.size; offset += wordSize {
		if len(pointers) > 0 && pointers[0] == offset {
			pointers = pointers[1:]
			visit(offset, pointerPart)
		} else {
			visit(offset, wordPart)
		}
	}
}

func (t *Type) gather(dst, src unsafe.Pointer, rows []int32) {
	switch {
	case t.kind == reflect.String:
		pickWhole[string](dst, src, rows)
	case t.kind == reflect.Slice:
		pickWhole[sliceHeader](dst, src, rows)
	case t.isTime:
		pickWhole[time.Time](dst, src, rows)
	case t.flat() && t.size == 8 && t.Go.Align() == 8:
		pickWhole[uint64](dst, src, rows)
	case t.flat() && t.size == 4 && t.Go.Align() == 4:
		pickWhole[uint32](dst, src, rows)
	default:
		t.eachPart(func(offset uintptr, kind partKind) {
			d, s := unsafe.Add(dst, offset), unsafe.Add(src, offset)
			switch kind {
			case pointerPart:
				pick[unsafe.Pointer](d, s, t.size, rows)
			case wordPart:
				pick[uintptr](d, s, t.size, rows)
			case bytePart:
				pick[byte](d, s, t.size, rows)
			}
		})
	}
}

func pick[T any](dst, src unsafe.Pointer, size uintptr, rows []int32) {
	for i, row := range rows {
		*(*T)(unsafe.Add(dst, uintptr(i)*size)) = *(*T)(unsafe.Add(src, uintptr(row)*size))
	}
}

// pickWhole is pick for values that are a T. It is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func pickWhole[T any](dst, src unsafe.Pointer, rows []int32) {
	out := unsafe.Slice((*T)(dst), len(rows))
	at := func(row int32) T { return *(*T)(unsafe.Add(src, uintptr(row)*unsafe.Sizeof(out[0]))) }
	for ; len(rows) >= 4 && len(out) >= 4; rows, out = rows[4:], out[4:] { // written out, since the compiler unrolls no loop
		out[0], out[1], out[2], out[3] = at(rows[0]), at(rows[1]), at(rows[2]), at(rows[3])
	}
	for i, row := range rows {
		out[i] = at(row)
	}
}

func (t *Type) zero(p unsafe.Pointer) {
	for _, offset := range t.pointers {
		*(*unsafe.Pointer)(unsafe.Add(p, offset)) = nil
	}
	clear(unsafe.Slice((*byte)(p), t.size))
}

// Flatten appends to out the elements of the slices in lists, starting at
// element skip of list first, until out holds limit values. It returns where
// the next call should start; first is lists.Len() when all are taken.
func Flatten(out *Vector, lists Vector, first, skip, limit int) (int, int) {
	t := lists.Type.elem
	out.Type = t
	headers := Values[sliceHeader](lists)
	room, total := limit-out.len, -skip
	for i := first; i < len(headers) && total < room; i++ {
		total += headers[i].len
	}
	at := out.Extend(min(total, room))
	for ; first < len(headers); first, skip = first+1, 0 {
		list := headers[first]
		n := min(list.len-skip, out.len-at)
		if n > 0 {
			t.copyAll(out.At(at), t.at(list.data, skip), n)
		}
		if at += n; skip+n < list.len {
			return first, skip + n
		}
	}
	return first, 0
}

// Zero makes each value of v the zero value.
func (v Vector) Zero() {
	for i := range v.len {
		v.Type.zero(v.At(i))
	}
}

// HasPointers reports whether a value of type t can point to anything.
func (t *Type) HasPointers() bool { return !t.flat() }
