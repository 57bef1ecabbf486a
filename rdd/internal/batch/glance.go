package batch

import (
	"reflect"
	"unsafe"
)

// Glance is a rough HeapBytes for rows from to to of the columns, quick enough to ask
// every hundred rows. It leaves out what rows share, which shorter batches would not save.
func Glance(cols []Vector, from, to int) (total int) {
	for _, v := range cols {
		switch {
		case v.Type == nil || v.Type.flat() || from == to:
		case v.Type.kind == reflect.String:
			for _, s := range Values[string](v)[from:to] {
				total += len(s)
			}
		case to == 1:
			total += v.Type.weigh(v.At(0), nil, 0)
		default:
			total += v.Type.weigh(v.At(to-1), v.At(to-2), 0) * (to - from)
		}
	}
	return total
}

// weigh judges a slice or map by one element. It leaves out what the value shares
// with its neighbour, which may be nil.
func (t *Type) weigh(p, neighbour unsafe.Pointer, depth int) (total int) {
	const deepest = 6
	switch {
	case t.flat() || t.shared || depth > deepest:
		return 0
	case t.ops != nil:
		return int(t.ops.Weigh(p, 1))
	case t.kind == reflect.Struct:
		for _, field := range t.fields {
			total += field.typ.weigh(unsafe.Add(p, field.offset), addUnlessNil(neighbour, field.offset), depth)
		}
		return total
	case t.kind == reflect.Array:
		return t.Go.Len() * t.elem.weigh(p, neighbour, depth)
	case t.kind == reflect.Interface:
		return t.weighHeld(p, neighbour, depth)
	}
	to, other := *(*unsafe.Pointer)(p), unsafe.Pointer(nil)
	if neighbour != nil {
		other = *(*unsafe.Pointer)(neighbour)
	}
	switch {
	case to == nil || to == other:
		return 0
	case t.kind == reflect.String:
		return len(*(*string)(p))
	case t.kind == reflect.Pointer:
		return int(t.elem.size) + t.elem.weigh(to, other, depth+1)
	case t.kind == reflect.Map:
		return t.weighMap(p, depth)
	}
	return t.weighSlice((*sliceHeader)(p), (*sliceHeader)(neighbour), depth)
}

func addUnlessNil(p unsafe.Pointer, offset uintptr) unsafe.Pointer {
	if p == nil {
		return nil
	}
	return unsafe.Add(p, offset)
}

func (t *Type) weighHeld(p, neighbour unsafe.Pointer, depth int) int {
	held := t.load(p)
	if held == nil {
		return 0
	}
	dynamic, at := unbox(held)
	var other unsafe.Pointer
	if neighbour != nil && reflect.TypeOf(t.load(neighbour)) == dynamic.Go {
		_, other = unbox(t.load(neighbour))
	}
	return int(dynamic.size) + dynamic.weigh(at, other, depth+1)
}

// weighSlice looks at each element of a short slice, such as a Row.
func (t *Type) weighSlice(s, neighbour *sliceHeader, depth int) int {
	looked := min(s.len, 16>>(2*depth)+1)
	inner := 0
	for i := range looked {
		var other unsafe.Pointer
		if neighbour != nil && i < neighbour.len {
			other = t.elem.at(neighbour.data, i)
		}
		inner += t.elem.weigh(t.elem.at(s.data, i), other, depth+1)
	}
	return s.len * (int(t.elem.size) + inner/max(looked, 1))
}

func (t *Type) weighMap(p unsafe.Pointer, depth int) int {
	m := t.value(p)
	each := 2 * int(t.key.size+t.elem.size)
	if entries := m.MapRange(); depth <= 1 && !t.elem.flat() && entries.Next() {
		element := reflect.New(t.elem.Go)
		element.Elem().SetIterValue(entries)
		each += t.elem.weigh(element.UnsafePointer(), nil, depth+1)
	}
	return m.Len() * each
}
