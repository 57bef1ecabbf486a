package batch

import "reflect"

// HeapBytes estimates the memory that b's values point to.
func (b *Batch) HeapBytes() (total int64) {
	for _, col := range b.Cols {
		total += col.HeapBytes()
	}
	return total
}

// HeapBytes estimates the memory that v's values point to. Strings, and slices of those
// or of plain values, are all measured, since a few may be far longer than the rest.
// Other values are sampled.
func (v Vector) HeapBytes() (total int64) {
	switch {
	case v.Type == nil || v.Type.flat() || v.Type.isTime || v.len == 0:
	case v.Type.ops != nil:
		total = v.Type.ops.Weigh(v.data, v.len)
	case v.isSampled():
		total = v.sampledBytes()
	case v.Type.kind == reflect.String:
		for _, s := range Values[string](v) {
			total += int64(len(s))
		}
	case v.Type.elem.kind == reflect.String:
		for i := range v.len {
			list := v.Element(i)
			total += list.Bytes() + list.HeapBytes()
		}
	default:
		for _, list := range Values[sliceHeader](v) {
			total += int64(list.len)
		}
		total *= int64(v.Type.elem.size)
	}
	return total
}

func (v Vector) isSampled() bool {
	return v.Type.kind != reflect.String && (v.Type.kind != reflect.Slice || !v.Type.elem.flat() && v.Type.elem.kind != reflect.String)
}

// sampledBytes encodes some values, or just a few if they are long.
func (v Vector) sampledBytes() int64 {
	const few, many, enough = 4, 32, 256 << 10
	size, n := v.encodedSample(few)
	if size < enough && n < v.len {
		size, n = v.encodedSample(many)
	}
	if v.Type.mutable {
		size *= 3 // headers, boxes and spare capacity
	}
	return size * int64(v.len) / int64(n)
}

func (v Vector) encodedSample(most int) (size int64, n int) {
	rows := make([]int32, min(v.len, most))
	for i := range rows {
		rows[i] = int32(i * v.len / len(rows))
	}
	var sample Vector
	sample.AppendRows(v, rows)
	return int64(len(new(Encoder).Encode(New(sample)).Data)), len(rows)
}

// Weight estimates the memory of b's rows, with what they point to.
func (b *Batch) Weight() int64 { return b.arrayBytes() + b.HeapBytes() }

func (b *Batch) arrayBytes() (total int64) {
	for _, col := range b.Cols {
		if col.Type != nil {
			total += int64(b.N) * int64(col.Type.size)
		}
	}
	return total
}

// RowBytes estimates the memory of one row of b.
func (b *Batch) RowBytes() int64 { return b.Weight()/int64(max(b.N, 1)) + 1 }
