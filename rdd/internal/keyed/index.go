// Package keyed brings equal keys together and sorts rows, within a memory
// budget. Keys come out in the order in which they first came in, and functions
// are called on the same values, whether or not the rows went to disk.
package keyed

import (
	"math/bits"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Index numbers distinct keys from 0, in an open-addressed table.
type Index struct {
	// Keys has one row for each number.
	Keys batch.Batch

	// Expected is how many keys to make room for at first.
	Expected int

	dense   dense
	slots   []slot
	shift   uint
	missing int32 // one more than the number of the missing key of a lone column
	mixed   bool  // some batch was not plain integers, so dense has not seen every key
	heap    int64
	tags    []uint64
	ids     []int32
	fresh   []int32
	warmed  int32
}

// A slot's tag is the key itself if that is an integer or a short string, so
// that most look-ups touch nothing else. Otherwise it is a hash.
type slot struct {
	tag uint64
	id  int32 // one more than the key's number; 0 in an empty slot
}

// hashedTag marks the tags of long strings. Short ones have their length there.
const hashedTag = 0xff << 56

// Len returns the number of distinct keys.
func (x *Index) Len() int { return x.Keys.N }

// Missing returns the number of the missing key of a lone column, if it was inserted.
func (x *Index) Missing() (key int, ok bool) { return int(x.missing) - 1, x.missing > 0 }

// Bytes returns the memory in use.
func (x *Index) Bytes() int64 {
	return int64(len(x.slots)*16+len(x.dense.ids)*4) + x.Keys.Bytes() + x.heap
}

// Insert returns the number of each of the n rows' keys, and the rows whose key
// is new. Both are valid until the next call.
func (x *Index) Insert(keys []batch.Vector, n int) (ids, fresh []int32) {
	x.ids, x.fresh = batch.Sized(x.ids, n), x.fresh[:0]
	if words := len(keys) == 1 && keys[0].IsWord(); words && !x.mixed && x.dense.admits(x.words(), batch.Values[int64](keys[0])) {
		x.slots, x.fresh = nil, x.dense.insert(batch.Values[int64](keys[0]), int32(x.Len()), x.ids, x.fresh)
	} else {
		x.mixed, x.dense.ids = x.mixed || !words, nil
		x.reserve(max(x.Len()+n, x.Expected))
		tags, exactBelow := x.tag(keys, n)
		if x.warm(tags); words {
			x.probeWords(tags)
		} else {
			x.probe(keys, tags, exactBelow)
		}
	}
	if from := x.Len(); len(x.fresh) > 0 {
		rows := &batch.Batch{N: n, Cols: keys}
		if from == 0 {
			x.Keys.Reserve(rows, x.Expected, int64(32*x.Expected))
		}
		x.Keys.AppendRows(rows, x.fresh)
		for _, col := range x.Keys.Cols {
			col.Own(from)
		}
		x.heap += x.Keys.Slice(from, x.Len()).HeapBytes()
	}
	return x.ids, x.fresh
}

// words returns the keys, which are integers.
func (x *Index) words() []int64 {
	if x.Len() == 0 {
		return nil
	}
	return batch.Values[int64](x.Keys.Cols[0])
}

// tag returns each row's tag. Equal tags below exactBelow mean equal keys.
func (x *Index) tag(keys []batch.Vector, n int) (tags []uint64, exactBelow uint64) {
	lone := batch.Vector{Type: batch.Any}
	if len(keys) == 1 {
		lone = keys[0]
		lone.Missing = nil
	}
	if lone.IsWord() {
		return batch.Values[uint64](lone), 1<<64 - 1
	}
	x.tags = slices.Grow(x.tags[:0], n)[:n]
	if lone.Type.Kind() != reflect.String {
		batch.Hash(keys, x.tags)
		return x.tags, 0
	}
	for i, s := range batch.Values[string](lone) {
		if len(s) <= batch.ShortText {
			x.tags[i] = batch.PackText(s)
		} else {
			x.tags[i] = batch.HashText(s) | hashedTag
		}
	}
	return x.tags, hashedTag
}

// warm reads the slot of each row. With no branch to wait for, the processor
// has many cache misses under way at once, and the probes then find them done.
func (x *Index) warm(tags []uint64) {
	if len(x.slots) < 1<<14 {
		return
	}
	slots, shift, sum := x.slots, x.shift&63, int32(0)
	for _, tag := range tags {
		sum += slots[batch.HashWord(tag)>>shift].id
	}
	x.warmed = sum
}

func (x *Index) probeWords(tags []uint64) {
	slots, shift, mask := x.slots, x.shift&63, uint64(len(x.slots)-1)
	ids := x.ids[:len(tags)]
	for row, tag := range tags {
		at := batch.HashWord(tag) >> shift
		for slots[at].tag != tag && slots[at].id != 0 {
			at = (at + 1) & mask
		}
		if slots[at].id == 0 {
			slots[at] = slot{tag, x.admit(row)}
		}
		ids[row] = slots[at].id - 1
	}
}

func (x *Index) probe(keys []batch.Vector, tags []uint64, exactBelow uint64) {
	slots, shift, mask := x.slots, x.shift&63, uint64(len(x.slots)-1)
	var missing []bool
	if len(keys) == 1 {
		missing = keys[0].Missing
	}
	for row, tag := range tags {
		if missing != nil && missing[row] {
			if x.missing == 0 {
				x.missing = x.admit(row)
			}
			x.ids[row] = x.missing - 1
			continue
		}
		at := batch.HashWord(tag) >> shift
		for ; slots[at].id != 0; at = (at + 1) & mask {
			if slots[at].tag == tag && (tag < exactBelow || x.holds(slots[at].id-1, keys, row)) {
				break
			}
		}
		if slots[at].id == 0 {
			slots[at] = slot{tag, x.admit(row)}
		}
		x.ids[row] = slots[at].id - 1
	}
}

// admit gives a row's key the next number, and returns one more than that.
func (x *Index) admit(row int) int32 {
	x.fresh = append(x.fresh, int32(row))
	return int32(x.Len() + len(x.fresh))
}

// holds reports whether key number id, which may be new in this batch, is the row's.
func (x *Index) holds(id int32, keys []batch.Vector, row int) bool {
	if pending := int(id) - x.Len(); pending >= 0 {
		return batch.Equal(keys, int(x.fresh[pending]), keys, row)
	}
	return batch.Equal(x.Keys.Cols, int(id), keys, row)
}

// reserve keeps the table at most five eighths full with n keys.
func (x *Index) reserve(n int) {
	if n*8 <= len(x.slots)*5 {
		return
	}
	size := bits.Len(uint(n*8/5) | 7)
	slots, shift := batch.Large[slot](1<<size), uint(64-size)
	place := func(s slot) {
		at := int(batch.HashWord(s.tag) >> (shift & 63))
		for slots[at].id != 0 {
			at = (at + 1) & (len(slots) - 1)
		}
		slots[at] = s
	}
	for _, s := range x.slots {
		if s.id != 0 {
			place(s)
		}
	}
	if x.slots == nil { // any keys so far were dense
		for id, key := range x.words() {
			place(slot{uint64(key), int32(id) + 1})
		}
	}
	x.slots, x.shift = slots, shift
}

// Seal frees the table and keeps Keys. Nothing can be inserted afterwards.
func (x *Index) Seal() { x.slots, x.dense.ids = nil, nil }
