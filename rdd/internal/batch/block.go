package batch

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// A block's data is the number of columns, and then each column: one of these
// numbers, its size in bytes, its marks, its type and its values. No column
// refers to another, so a reader can skip those that it does not need.
const (
	unusedColumn = iota
	fullColumn
	markedColumn
)

// sizeBytes is the room for a column's size.
const sizeBytes = 8

func (e *Encoder) column(v Vector) {
	if v.Type == nil {
		e.number(unusedColumn)
		return
	}
	kind := fullColumn
	if slices.Contains(v.Missing, true) {
		kind = markedColumn
	}
	e.number(kind)
	e.room(sizeBytes)
	start := len(e.data)
	if kind == markedColumn {
		e.bytes(unsafe.Pointer(&v.Missing[0]), uintptr(v.len))
	}
	e.ref(v.Type)
	switch {
	case v.Type.isWord():
		e.words(Values[int64](v))
	case v.Type.flat():
		e.align()
		e.bytes(v.data, uintptr(v.len)*v.Type.size)
	case v.Type.isTime:
		e.times(v)
	case v.Type.kind == reflect.String:
		if !e.Tight || !e.coded(Values[string](v)) {
			e.texts(Values[string](v))
		}
	default:
		e.each(v)
	}
	binary.LittleEndian.PutUint64(e.data[start-sizeBytes:], uint64(len(e.data)-start))
}

// room adds n bytes, which the caller must write, and returns them.
func (e *Encoder) room(n int) []byte {
	e.data = slices.Grow(e.data, n)[:len(e.data)+n]
	return e.data[len(e.data)-n:]
}

func (e *Encoder) align() { clear(e.room(-len(e.data) & 7)) }

// Decode returns the rows of a block, valid until the next call. Strings and
// plain columns point into the block's Data, which must never change.
func (d *Decoder) Decode(block Block) *Batch { return d.DecodeNeeded(block, nil) }

// DecodeNeeded is Decode for the needed columns. Nil needs all.
func (d *Decoder) DecodeNeeded(block Block, need []bool) *Batch {
	d.block, d.at = block, 0
	if width := d.number(); width != len(d.owned) {
		d.owned, d.out.Cols = make([]Vector, width), make([]Vector, width)
	}
	d.out.N = block.Rows
	for c := range d.owned {
		d.out.Cols[c] = d.column(&d.owned[c], block.Rows, need == nil || need[c])
	}
	return &d.out
}

func (d *Decoder) column(own *Vector, n int, needed bool) Vector {
	kind := d.number()
	if kind == unusedColumn {
		return Vector{}
	}
	size := int(binary.LittleEndian.Uint64(d.block.Data[d.at:]))
	d.at += sizeBytes
	if !needed {
		d.at += size
		return Vector{}
	}
	var missing []bool
	if kind == markedColumn {
		missing = unsafe.Slice((*bool)(d.bytes(n)), n)
	}
	v := d.array(own, d.ref().(*Type), n)
	v.Missing = missing
	return v
}

func (d *Decoder) array(own *Vector, t *Type, n int) Vector {
	switch {
	case t.isWord():
		return d.words(own, t, n)
	case t.flat():
		return d.plain(own, t, n)
	}
	own.Reset(t, n)
	switch {
	case t.kind == reflect.String:
		d.texts(Values[string](*own))
	case t.isTime:
		d.times(*own)
	default:
		d.each(*own)
	}
	return *own
}

// plain returns values that lie in the block as they do in memory.
func (d *Decoder) plain(own *Vector, t *Type, n int) Vector {
	d.at += -d.at & 7
	data := d.bytes(n * int(t.size))
	if uintptr(data)%8 == 0 {
		return View(t, data, n)
	}
	own.Reset(t, n)
	t.copyAll(own.data, data, n)
	return *own
}

func (t *Type) isWord() bool {
	return t.size == 8 && (t.kind == reflect.Int || t.kind == reflect.Int64)
}

// The first number of a column of strings.
const (
	shortTexts = iota // a byte for each length, and then all the text
	longTexts         // each string after its length
	codedTexts
)

func (e *Encoder) texts(values []string) {
	total, bits := 0, 0
	for _, s := range values {
		total, bits = total+len(s), bits|len(s)
	}
	if bits > math.MaxUint8 {
		e.number(longTexts)
		e.data = slices.Grow(e.data, total+binary.MaxVarintLen32*len(values))
		for _, s := range values {
			e.data = append(binary.AppendUvarint(e.data, uint64(len(s))), s...)
		}
		return
	}
	e.number(shortTexts)
	room := e.room(len(values) + total + 1) // one more, so that no pointer lies past the end
	lengths, to := room[:len(values)], unsafe.Pointer(&room[len(values)])
	room[len(room)-1] = 0
	for i, s := range values {
		lengths[i] = byte(len(s))
		from, n := unsafe.Pointer(unsafe.StringData(s)), len(s)
		// Two moves that overlap are much quicker than a call of memmove.
		switch {
		case uint(n-4) <= 4:
			*(*[4]byte)(to) = *(*[4]byte)(from)
			*(*[4]byte)(unsafe.Add(to, n-4)) = *(*[4]byte)(unsafe.Add(from, n-4))
		case uint(n-8) <= 8:
			*(*[8]byte)(to) = *(*[8]byte)(from)
			*(*[8]byte)(unsafe.Add(to, n-8)) = *(*[8]byte)(unsafe.Add(from, n-8))
		default:
			copy(unsafe.Slice((*byte)(to), n), s)
		}
		to = unsafe.Add(to, n)
	}
}

// stringHeader is the layout of a string.
type stringHeader struct {
	data unsafe.Pointer
	len  int
}

func (d *Decoder) texts(out []string) {
	switch d.number() {
	case codedTexts:
		d.coded(out)
		return
	case longTexts:
		for i := range out {
			out[i] = d.text()
		}
		return
	}
	lengths := d.block.Data[d.at:][:len(out)]
	d.at += len(out)
	headers := unsafe.Slice((*stringHeader)(unsafe.Pointer(unsafe.SliceData(out))), len(lengths))
	text, at := unsafe.Pointer(&d.block.Data[d.at]), 0
	for i, n := range lengths {
		headers[i] = stringHeader{unsafe.Add(text, at), int(n)}
		at += int(n)
	}
	d.at += at + 1
}
