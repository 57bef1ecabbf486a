package keyed

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// tagger makes the tags of a batch, a column at a time.
type tagger struct {
	tags  []tag
	words []uint64
}

// tag returns each row's tag, valid until the next call. Equal keys have equal
// tags. With exact, none of these is a hash.
func (t *tagger) tag(keys []batch.Vector, n int) (tags []tag, exact bool) {
	t.tags, t.words = batch.Sized(t.tags, n), batch.Sized(t.words, n)
	tags = t.tags
	if len(keys) == 1 && keys[0].Unmarked().IsText() {
		exact = textTags(batch.Values[string](keys[0]), tags)
	} else if len(keys) == 1 && keys[0].Type.Operations() != nil {
		exact = keys[0].Type.Operations().Tags(keys[0].Data(), unsafe.Slice((*[2]uint64)(unsafe.Pointer(unsafe.SliceData(tags))), n))
	} else {
		exact = t.columnTags(keys, tags)
	}
	for c, col := range keys {
		for i, missing := range col.Missing {
			if missing {
				tags[i] = tag{tags[i].hash(), missingMark + uint64(c)}
				exact = exact && len(keys) == 1
			}
		}
	}
	return tags, exact
}

// The top byte of a string's last word is its length, or one of these.
const (
	hashedMark  = 0xff << 56
	missingMark = 0xfe << 56
)

func (t *tagger) columnTags(keys []batch.Vector, tags []tag) (exact bool) {
	exact = len(keys) <= 2
	for c, col := range keys {
		words, whole := t.column(col.Unmarked())
		exact, words = exact && whole, words[:len(tags)]
		switch c {
		case 0:
			for i, word := range words {
				tags[i] = tag{a: word}
			}
		case 1:
			for i, word := range words {
				tags[i].b = word
			}
		default:
			for i, word := range words {
				tags[i] = tag{tags[i].hash(), word}
			}
		}
	}
	return exact
}

// textTags packs each string of up to 15 bytes into its tag, and hashes the
// others. It reports whether there was no other.
func textTags(texts []string, tags []tag) (short bool) {
	short, tags = true, tags[:len(texts)]
	for i, s := range texts {
		p, n := unsafe.Pointer(unsafe.StringData(s)), len(s)
		switch {
		case uint(n-4) < 4:
			tags[i] = tag{uint64(load32(p, 0)) | uint64(load32(p, n-4))<<32, uint64(n) << 56}
		case uint(n-8) < 8:
			tags[i] = tag{load64(p, 0), load64(p, n-8)>>8 | uint64(n)<<56}
		case n < 4:
			tags[i] = tag{batch.PackText(s), uint64(n) << 56}
		default:
			tags[i], short = tag{batch.HashText(s), hashedMark}, false
		}
	}
	return short
}

// column returns a word for each value, and whether only equal values have equal words.
func (t *tagger) column(col batch.Vector) (words []uint64, exact bool) {
	words = t.words
	switch {
	case col.IsWord():
		return batch.Values[uint64](col), true
	case col.IsText():
		return words, textWords(batch.Values[string](col), words)
	case col.Type == batch.Bool:
		for i, b := range batch.Values[uint8](col) {
			words[i] = uint64(b)
		}
		return words, true
	case col.Type == batch.Float:
		for i, x := range batch.Values[float64](col) {
			words[i] = math.Float64bits(x)
			if x == 0 || x != x {
				words[i] = math.Float64bits(math.Abs(x)) >> 52
			}
		}
	case col.Type == batch.Time:
		for i, at := range batch.Values[time.Time](col) {
			words[i] = uint64(at.UnixNano())
		}
	default:
		batch.Hash([]batch.Vector{col}, words)
	}
	return words, false
}

// textWords packs each short string into its word, with its length in the top
// byte, and hashes the others. It reports whether all were short.
func textWords(texts []string, words []uint64) (short bool) {
	short, words = true, words[:len(texts)]
	for i, s := range texts {
		p, n := unsafe.Pointer(unsafe.StringData(s)), len(s)
		switch {
		case uint(n-4) < 4:
			words[i] = uint64(n)<<56 | uint64(load32(p, 0)) | uint64(load32(p, n-4))<<(8*uint(n-4)&63)
		case n < 4:
			words[i] = batch.PackText(s)
		case n <= 16:
			high, low := bits.Mul64(load64(p, 0)^0x2d358dccaa6c78a5, load64(p, n-8)^0x8bb84b93962eacc9+uint64(n))
			words[i], short = high^low|hashedMark, false
		default:
			words[i], short = batch.HashText(s)|hashedMark, false
		}
	}
	return short
}

func load32(p unsafe.Pointer, at int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(p, at))[:])
}

func load64(p unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, at))[:])
}

// Comparer compares the keys of many rows at once. Its zero value is ready for use.
type Comparer struct {
	doubted []bool
	rows    []int32
}

// Unequal returns the rows of keys that differ from the row of known that ids
// gives for them, valid until the next call. It skips rows whose id is negative.
func (c *Comparer) Unequal(known []batch.Vector, ids []int32, keys []batch.Vector) []int32 {
	c.doubted, c.rows = batch.Sized(c.doubted, len(ids)), c.rows[:0]
	clear(c.doubted)
	for i, col := range keys {
		doubt(known[i], ids, col, c.doubted)
	}
	if !slices.Contains(c.doubted, true) {
		return nil
	}
	for row, doubted := range c.doubted {
		if doubted && !batch.Equal(known, int(ids[row]), keys, row) {
			c.rows = append(c.rows, int32(row))
		}
	}
	return c.rows
}

// doubt marks the rows whose values are not plainly the known ones.
func doubt(known batch.Vector, ids []int32, col batch.Vector, doubted []bool) {
	switch values := col.Unmarked(); {
	case values.IsWord() || col.Type == batch.Float:
		doubtValues(batch.Values[uint64](known), ids, batch.Values[uint64](col), doubted)
	case values.IsText():
		doubtTexts(batch.Values[string](known), ids, batch.Values[string](col), doubted)
	case col.Type == batch.Bool:
		doubtValues(batch.Values[bool](known), ids, batch.Values[bool](col), doubted)
	case col.Type == batch.Time:
		doubtValues(batch.Values[time.Time](known), ids, batch.Values[time.Time](col), doubted)
	default:
		for row, id := range ids {
			doubted[row] = id >= 0
		}
	}
	for row := 0; row < len(ids) && (col.Missing != nil || known.Missing != nil); row++ {
		if id := ids[row]; id >= 0 && (col.Missing != nil && col.Missing[row]) != (known.Missing != nil && known.Missing[id]) {
			doubted[row] = true
		}
	}
}

func doubtValues[T comparable](known []T, ids []int32, values []T, doubted []bool) {
	for row, id := range ids {
		if id >= 0 && known[id] != values[row] {
			doubted[row] = true
		}
	}
}

func doubtTexts(known []string, ids []int32, texts []string, doubted []bool) {
	for row, id := range ids {
		if id < 0 {
			continue
		}
		a, b := known[id], texts[row]
		p, q, n := unsafe.Pointer(unsafe.StringData(a)), unsafe.Pointer(unsafe.StringData(b)), len(a)
		var same bool
		switch {
		case n != len(b):
		case uint(n-4) < 4:
			same = (load32(p, 0)^load32(q, 0))|(load32(p, n-4)^load32(q, n-4)) == 0
		case uint(n-8) <= 8:
			same = (load64(p, 0)^load64(q, 0))|(load64(p, n-8)^load64(q, n-8)) == 0
		case uint(n-16) <= 16:
			same = (load64(p, 0)^load64(q, 0))|(load64(p, 8)^load64(q, 8))|(load64(p, n-16)^load64(q, n-16))|(load64(p, n-8)^load64(q, n-8)) == 0
		default:
			same = a == b
		}
		if !same {
			doubted[row] = true
		}
	}
}
