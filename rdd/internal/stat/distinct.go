package stat

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// distinct counts each key's distinct values. Strings and 64-bit numbers are told apart
// by their bytes. Other values take an index of (key, value).
type distinct struct {
	of     *batch.Type
	counts []int

	pairs keyed.Pairs
	met   met
	texts []string
	bits  []float64

	others keyed.Index
	ids    []int32 // the key of each of those
	words  []int
}

func (d *distinct) Grow(keys int)            { d.counts = grown(d.counts, keys) }
func (d *distinct) Results() batch.Vector    { return batch.Of(d.counts) }
func (d *distinct) Reset()                   { *d = distinct{of: d.of} }
func (d *distinct) size() (keys, values int) { return len(d.counts), d.pairs.Len() + len(d.ids) }

func (d *distinct) Bytes() int64 {
	return d.pairs.Bytes() + d.others.Bytes() + int64(8*len(d.met.bits)+8*cap(d.counts)+8*cap(d.ids))
}

func (d *distinct) Add(ids []int32, args []batch.Vector) {
	values := args[0]
	if values.Unmarked().IsWord() {
		var words []int64
		ids, words = d.met.drop(ids, batch.Values[int64](values), len(d.counts))
		values = batch.Of(words)
	}
	d.add(ids, values)
}

func (d *distinct) Merge(ids []int32, states batch.Vector) {
	if d.isPlain() {
		most := d.pairs.Len()
		for row := range ids {
			most += states.Element(row).Len()
		}
		d.pairs.Reserve(most)
	}
	flatten(ids, states, d.add)
}

func (d *distinct) isPlain() bool {
	none := batch.Vector{Type: d.of}
	return none.IsText() || none.IsWord() || d.of == batch.Float
}

func (d *distinct) add(ids []int32, values batch.Vector) {
	if d.isPlain() {
		d.pairs.Add(ids, d.bytesOf(values), d.counts)
		return
	}
	d.words = widened(d.words, ids)
	_, fresh := d.others.Insert([]batch.Vector{batch.Of(d.words), values.Unmarked()}, len(ids))
	for _, row := range fresh {
		d.counts[ids[row]]++
		d.ids = append(d.ids, ids[row])
	}
}

// bytesOf returns the bytes of each value, which are equal where the values are.
func (d *distinct) bytesOf(values batch.Vector) []string {
	if d.of.Kind() == reflect.String {
		return batch.Values[string](values)
	}
	if d.of == batch.Float {
		d.bits = batch.Sized(d.bits, values.Len())
		for i, x := range batch.Values[float64](values) {
			if d.bits[i] = x + 0; x != x { // adding 0 makes -0 into 0
				d.bits[i] = math.NaN()
			}
		}
		values = batch.Of(d.bits)
	}
	d.texts = batch.Sized(d.texts, values.Len())
	all := unsafe.String((*byte)(values.Data()), 8*values.Len())
	for i := range d.texts {
		d.texts[i] = all[8*i:][:8]
	}
	return d.texts
}

func widened(buffer []int, ids []int32) []int {
	buffer = batch.Sized(buffer, len(ids))
	for row, id := range ids {
		buffer[row] = int(id)
	}
	return buffer
}

func (d *distinct) States() batch.Vector {
	if len(d.ids) > 0 {
		return listsOf(len(d.counts), d.ids, d.others.Keys.Cols[1])
	}
	starts := make([]int32, len(d.counts)+2)
	for id, count := range d.counts {
		starts[id+2] = starts[id+1] + int32(count)
	}
	values := batch.Make(d.of, d.pairs.Len())
	if d.of.Kind() == reflect.String {
		d.placeTexts(batch.Values[string](values), starts[1:])
		return cut(values, starts[:len(d.counts)+1])
	}
	words := batch.Values[[8]byte](values)
	for id, value := range d.pairs.All {
		copy(words[starts[id+1]][:], value)
		starts[id+1]++
	}
	return cut(values, starts[:len(d.counts)+1])
}

// placeTexts puts each key's texts from its next place on. Their bytes are brought together too, since they are read in that order.
func (d *distinct) placeTexts(out []string, next []int32) {
	ends := make([]int, len(d.counts)+1)
	for id, text := range d.pairs.All {
		ends[id+1] += len(text)
	}
	for id := range d.counts {
		ends[id+1] += ends[id]
	}
	bytes := batch.Large[byte](ends[len(d.counts)] + 1)
	for id, text := range d.pairs.All {
		out[next[id]] = unsafe.String(&bytes[ends[id]], len(text))
		next[id], ends[id] = next[id]+1, ends[id]+copy(bytes[ends[id]:], text)
	}
}

func (d *distinct) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	gatherer := keyed.NewGatherer(env, 2, func() keyed.Table { return new(keyed.Set) })
	defer gatherer.Close()
	pairs(func(b *batch.Batch) { gatherer.Add(0, b) })
	counts := make([]int, keys)
	gatherer.Emit(func(b *batch.Batch) {
		for _, id := range batch.Values[int](b.Cols[0]) {
			counts[id]++
		}
	})
	return batch.Of(counts)
}
