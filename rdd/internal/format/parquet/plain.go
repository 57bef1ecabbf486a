package parquet

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/bitpack/unsafecast"
	"github.com/parquet-go/parquet-go"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// values is some values of a page or a dictionary. Only the slice for the physical type is set.
type values struct {
	ints   []int64
	floats []float64
	bools  []bool
	texts  []string // all arrays of bytes
}

// valueBuffers is memory for values. The bytes of texts are never in it, since rows keep those.
type valueBuffers struct {
	values
	numbers []int32
}

// picked returns the given values of v.
func (v *values) picked(picks []int32, in *valueBuffers) values {
	return values{gather(&in.ints, v.ints, picks), gather(&in.floats, v.floats, picks), gather(&in.bools, v.bools, picks), gather(&in.texts, v.texts, picks)}
}

func gather[T any](buffer *[]T, all []T, picks []int32) []T {
	if all == nil {
		return nil
	}
	out := sized(buffer, len(picks))
	for i, pick := range picks {
		out[i] = all[pick]
	}
	return out
}

// sized returns n values of no account, in a buffer that it grows if need be.
func sized[T any](buffer *[]T, n int) []T {
	*buffer = batch.Sized(*buffer, n)
	return *buffer
}

// width returns the bytes in one value of a leaf, or 0 if they vary.
func (n *node) width() int {
	switch n.Physical {
	case meta.Boolean:
		return 1
	case meta.Int32, meta.Float:
		return 4
	case meta.Int64, meta.Double:
		return 8
	case meta.Int96:
		return 12
	case meta.ByteArray:
		return 0
	}
	return max(n.Length, 0)
}

// plainValues decodes values that are not codes of a dictionary, a few at a time.
type plainValues struct {
	leaf  *node
	data  []byte // in the plain encoding
	bools runs
}

// start begins the values of a page. Those in another encoding are first made plain, in the buffer.
func (p *plainValues) start(leaf *node, id meta.Encoding, data []byte, buffer *[]byte) {
	*p = plainValues{leaf: leaf, data: data}
	switch {
	case leaf.Physical == meta.Boolean && id == meta.Plain:
		p.bools = runs{width: 1, left: 8 * len(data), packed: data[:cap(data)]}
	case leaf.Physical == meta.Boolean && id == meta.RLE:
		p.bools = newRuns(data[min(4, len(data)):], 1)
	case id != meta.Plain && len(data) > 0:
		plain, err := madePlain(leaf, id, data, (*buffer)[:0])
		if err != nil {
			panic(fmt.Errorf("%w: %w", errDamaged, err))
		}
		p.data, *buffer = plain, plain
	}
}

func madePlain(leaf *node, id meta.Encoding, data, out []byte) ([]byte, error) {
	encoding := parquet.LookupEncoding(id)
	switch physical := leaf.Physical; {
	case encoding.Encoding() != id:
		panic(fmt.Errorf("it is in the encoding %s (%d), which is not read", id, int(id)))
	case physical == meta.Int32 && id == meta.DeltaBinaryPacked: // the library misreads DuckDB's deltas of 33 bits as int32
		out, err := decoded(encoding.DecodeInt64, out, data)
		narrow := unsafecast.Slice[int32](out)
		for i, x := range unsafecast.Slice[int64](out) {
			narrow[i] = int32(x)
		}
		return out[:len(out)/2], err
	case physical == meta.Int32:
		return decoded(encoding.DecodeInt32, out, data)
	case physical == meta.Int64:
		return decoded(encoding.DecodeInt64, out, data)
	case physical == meta.Float:
		return decoded(encoding.DecodeFloat, out, data)
	case physical == meta.Double:
		return decoded(encoding.DecodeDouble, out, data)
	case physical == meta.ByteArray:
		texts, offsets, err := encoding.DecodeByteArray(nil, data, nil)
		if err != nil {
			return nil, err
		}
		return parquet.Plain.EncodeByteArray(out, texts, offsets)
	}
	return encoding.DecodeFixedLenByteArray(out, data, leaf.width())
}

func decoded[T any](decode func([]T, []byte) ([]T, error), out, data []byte) ([]byte, error) {
	numbers, err := decode(unsafecast.Slice[T](out), data)
	return unsafecast.Slice[byte](numbers), err
}

func (p *plainValues) take(size int) []byte {
	data := p.data
	p.data = data[size:]
	return data[:size]
}

// read moves past n values. It returns those that picks lists, or all if that is nil.
func (p *plainValues) read(n int, picks []int32, in *valueBuffers) values {
	switch p.leaf.Physical {
	case meta.Int32:
		return values{ints: numbers[int32](p.take(4*n), picks, &in.ints)}
	case meta.Int64:
		return values{ints: numbers[int64](p.take(8*n), picks, &in.ints)}
	case meta.Float:
		return values{floats: numbers[float32](p.take(4*n), picks, &in.floats)}
	case meta.Double:
		return values{floats: numbers[float64](p.take(8*n), picks, &in.floats)}
	case meta.Boolean:
		p.bools.read(sized(&in.numbers, n))
		bits := pickInPlace(in.numbers, picks)
		out := sized(&in.bools, len(bits))
		for i, bit := range bits {
			out[i] = bit != 0
		}
		return values{bools: out}
	}
	return values{texts: p.texts(n, picks, in)}
}

// pickInPlace takes picks that ascend, or nil for all.
func pickInPlace[T any](all []T, picks []int32) []T {
	if picks == nil {
		return all
	}
	for i, pick := range picks {
		all[i] = all[pick]
	}
	return all[:len(picks)]
}

func numbers[N, W int32 | int64 | float32 | float64](data []byte, picks []int32, buffer *[]W) []W {
	all := unsafecast.Slice[N](data)
	if picks != nil {
		out := sized(buffer, len(picks))
		for i, pick := range picks {
			out[i] = W(all[pick])
		}
		return out
	}
	if same, ok := any(all).([]W); ok {
		return same
	}
	out := sized(buffer, len(all))
	for i, x := range all {
		out[i] = W(x)
	}
	return out
}

// texts copies the bytes of the values, so that rows pin no page and its memory can be used again.
func (p *plainValues) texts(n int, picks []int32, in *valueBuffers) []string {
	starts := sized(&in.numbers, n+1)
	prefix := p.measure(starts)
	data := p.take(int(starts[n]))
	if picks == nil {
		all, out := string(data), sized(&in.texts, n)
		for i := range out {
			out[i] = all[starts[i]+prefix : starts[i+1]]
		}
		return out
	}
	total := int32(0)
	for _, i := range picks {
		total += starts[i+1] - starts[i] - prefix
	}
	kept, out := make([]byte, 0, total), sized(&in.texts, len(picks))
	for j, i := range picks {
		from := len(kept)
		kept = append(kept, data[starts[i]+prefix:starts[i+1]]...)
		out[j] = unsafecast.String(kept[from:])
	}
	return out
}

// measure finds where each of the next values starts, and returns the size of the length in front of it.
func (p *plainValues) measure(starts []int32) (prefix int32) {
	if p.leaf.Physical != meta.ByteArray {
		width := p.leaf.width()
		_ = p.data[(len(starts)-1)*width:]
		for i := range starts {
			starts[i] = int32(i * width)
		}
		return 0
	}
	at, data, last := 0, p.data, len(starts)-1
	for i := range starts[:last] {
		starts[i] = int32(at)
		at += 4 + int(binary.LittleEndian.Uint32(data[at:]))
	}
	starts[last] = int32(len(data) - len(data[at:]))
	return 4
}

func (p *plainValues) skip(n int) {
	switch p.leaf.Physical {
	case meta.Boolean:
		p.bools.skip(n)
	case meta.ByteArray:
		for range n {
			p.data = p.data[4+int(binary.LittleEndian.Uint32(p.data)):]
		}
	default:
		p.take(n * p.leaf.width())
	}
}
