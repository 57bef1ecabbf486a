package batch

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// Decoder decodes blocks. Its zero value is ready for use.
type Decoder struct {
	block   Block
	at      int
	out     Batch
	owned   []Vector         // memory for the columns, reused
	arenas  map[*Type]Vector // unused memory, carved into short slices
	seen    []unsafe.Pointer
	scratch Vector
}

// each decodes what Encoder.each wrote.
func (d *Decoder) each(into Vector) {
	if into.Type.ops != nil {
		d.values(into.Type, into.data, into.len)
		return
	}
	d.seen = d.seen[:0]
	for i := range into.len {
		d.value(into.Type, into.At(i))
	}
}

func (d *Decoder) number() int {
	if first := d.block.Data[d.at]; first < 0x80 {
		d.at++
		return int(first)
	}
	n, size := binary.Uvarint(d.block.Data[d.at:])
	d.at += size
	return int(n)
}

func (d *Decoder) bytes(n int) unsafe.Pointer {
	if n == 0 {
		return unsafe.Pointer(&noElements)
	}
	data := d.block.Data[d.at : d.at+n]
	d.at += n
	return unsafe.Pointer(&data[0])
}

func (d *Decoder) text() string {
	n := d.number()
	return unsafe.String((*byte)(d.bytes(n)), n)
}

func (d *Decoder) ref() any { return d.block.Refs[d.number()-1] }

func (d *Decoder) value(t *Type, p unsafe.Pointer) {
	switch {
	case t.flat():
		t.copyAll(p, d.bytes(int(t.size)), 1)
	case t.ops != nil:
		d.values(t, p, 1)
	case t.kind == reflect.String:
		*(*string)(p) = d.text()
	case t.kind == reflect.Struct && !t.shared:
		for _, field := range t.fields {
			d.value(field.typ, unsafe.Add(p, field.offset))
		}
	case t.kind == reflect.Array:
		d.values(t.elem, p, t.Go.Len())
	default:
		switch tag := d.number(); tag {
		case nilValue:
			t.zero(p)
		case keptValue:
			t.value(p).Set(reflect.ValueOf(d.ref()))
		case seenValue:
			*(*unsafe.Pointer)(p) = d.seen[d.number()]
		case insideValue:
			to, n := d.inside()
			if t.kind == reflect.Slice {
				*(*sliceHeader)(p) = sliceHeader{to, n, n}
			} else {
				*(*unsafe.Pointer)(p) = to
			}
		default:
			d.reference(t, p, tag-plainValue)
		}
	}
}

func (d *Decoder) values(t *Type, p unsafe.Pointer, n int) {
	if t.flat() {
		t.copyAll(p, d.bytes(n*int(t.size)), n)
		return
	} else if t.ops != nil {
		d.at += t.ops.Decode(d.block.Data[d.at:], p, n, d.block.Refs)
		return
	}
	for i := range n {
		d.value(t, t.at(p, i))
	}
}

func (d *Decoder) reference(t *Type, p unsafe.Pointer, n int) {
	switch t.kind {
	case reflect.Slice:
		data := d.alloc(t.elem, n)
		d.values(t.elem, data, n)
		*(*sliceHeader)(p) = sliceHeader{data, n, n}
	case reflect.Map:
		m := reflect.MakeMapWithSize(t.Go, n)
		key, value := reflect.New(t.key.Go), reflect.New(t.elem.Go)
		for range n {
			d.value(t.key, key.UnsafePointer())
			d.value(t.elem, value.UnsafePointer())
			m.SetMapIndex(key.Elem(), value.Elem())
		}
		t.value(p).Set(m)
	case reflect.Interface:
		d.dynamic(t, p)
	default:
		to := d.alloc(t.elem, 1)
		if t.elem.isRemembered() {
			d.seen = append(d.seen, to)
		}
		*(*unsafe.Pointer)(p) = to
		d.value(t.elem, to)
	}
}

func (d *Decoder) dynamic(t *Type, p unsafe.Pointer) {
	switch dynamic := d.ref().(*Type); {
	case t == Any && dynamic == String:
		*(*any)(p) = d.text()
	case t == Any && dynamic == Int:
		var n int
		d.value(Int, unsafe.Pointer(&n))
		*(*any)(p) = n
	default:
		held := reflect.New(dynamic.Go)
		d.value(dynamic, held.UnsafePointer())
		t.value(p).Set(held.Elem())
	}
}

// alloc returns zeroed memory for n values. Short slices share an allocation.
func (d *Decoder) alloc(t *Type, n int) unsafe.Pointer {
	const arenaBytes = 8 << 10
	if n == 0 || t.size == 0 {
		return unsafe.Pointer(&noElements)
	}
	if uintptr(n)*t.size > arenaBytes/4 || d.block.Rows < 16 {
		return t.alloc(n)
	}
	arena := d.arenas[t]
	if arena.len < n {
		arena = Make(t, int(arenaBytes/t.size))
	}
	if d.arenas == nil {
		d.arenas = map[*Type]Vector{}
	}
	d.arenas[t] = arena.Slice(n, arena.len)
	return arena.data
}
