package parquet

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/bitpack/unsafecast"
	meta "github.com/parquet-go/parquet-go/format"
	"golang.org/x/text/encoding/unicode"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// The library encodes levels and headers, but we gather the pages ourselves. Its
// writer boxes each value, and holds 17 KiB for even an empty column.

// leafWriter gathers one leaf column of a row group. It takes its values either one at a
// time, or a column at a time; only then may it have a dictionary.
type leafWriter struct {
	path                   []string
	physical               meta.Type
	unsigned, isText       bool
	definition, repetition byte // the greatest levels

	// The page being filled.
	repetitions, definitions, values []byte
	bools, rows                      int

	chunkSoFar
}

// chunkSoFar is the pages of a leaf that are finished.
type chunkSoFar struct {
	dictionary                     *dictionaryWriter
	pages                          [][]byte
	index                          pageIndex
	count, nulls, packed, unpacked int64
	firstRow                       int64 // of the page being filled
}

func (l *leafWriter) addNull(at place) {
	l.definitions = append(l.definitions, at.definition)
	if l.repetition > 0 {
		l.repetitions = append(l.repetitions, at.repetition)
	}
}

func (l *leafWriter) present(at place) {
	at.definition = l.definition
	l.addNull(at)
}

func (l *leafWriter) addInt(n int64, at place) {
	l.present(at)
	l.values = l.appendWords(l.values, []int64{n})
}

func (l *leafWriter) addFloat(x float64, at place) { l.addInt(int64(math.Float64bits(x)), at) }

func (l *leafWriter) addBool(b bool, at place) {
	l.present(at)
	if l.bools%8 == 0 {
		l.values = append(l.values, 0)
	}
	if b {
		l.values[l.bools/8] |= 1 << (l.bools % 8)
	}
	l.bools++
}

func (l *leafWriter) addBytes(s string, at place) {
	l.present(at)
	l.values = appendPlain(l.values, s)
}

func appendPlain(out []byte, s string) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(s))), s...)
}

func (l *leafWriter) appendWords(out []byte, words []int64) []byte {
	if l.physical != meta.Int32 {
		return append(out, unsafecast.Slice[byte](words)...)
	}
	for _, word := range words {
		out = binary.LittleEndian.AppendUint32(out, uint32(word))
	}
	return out
}

// addColumn adds the rows of a column that is just this leaf: strings, or numbers as ints of
// the same bits. It returns how many strings it had to make into UTF-8.
func (l *leafWriter) addColumn(col batch.Vector, w *fileWriter) (repaired int) {
	const mostCodedLeaves = 1000 // since a dictionary takes memory even when it is empty
	if l.dictionary == nil && len(w.leaves) <= mostCodedLeaves {
		l.dictionary = new(dictionaryWriter)
	}
	l.addLevels(col.Len(), col.Missing)
	if rows, all := batch.Present(w.rows, []batch.Vector{col}, col.Len()); !all {
		kept := &w.words
		if w.rows = rows; l.isText {
			kept = &w.texts
		}
		kept.Reset(col.Type, len(rows))
		kept.Pick(col, rows)
		col = *kept
	}
	switch {
	case col.Len() == 0 || l.code(col.Unmarked()):
	case l.isText:
		return l.addTexts(batch.Values[string](col))
	default:
		l.values = l.appendWords(l.values, batch.Values[int64](col))
	}
	return 0
}

// addLevels adds those of n rows of such a column.
func (l *leafWriter) addLevels(n int, missing []bool) {
	l.definitions = slices.Grow(l.definitions, n)[:len(l.definitions)+n]
	levels := l.definitions[len(l.definitions)-n:]
	for i, mark := range unsafecast.Slice[byte](missing) {
		levels[i] = 1 - mark
	}
	if missing == nil && n > 0 {
		levels[0] = 1
		for done := 1; done < n; done *= 2 {
			copy(levels[done:], levels[:done])
		}
	}
}

func (l *leafWriter) addTexts(texts []string) (repaired int) {
	start, lengths := len(l.values), 0
	for _, s := range texts {
		l.values, lengths = appendPlain(l.values, s), lengths|len(s)
	}
	// The lengths of short strings are ASCII, so one look at all the bytes will do.
	if lengths < utf8.RuneSelf && utf8.Valid(l.values[start:]) || !slices.ContainsFunc(texts, func(s string) bool { return !utf8.ValidString(s) }) {
		return 0
	}
	l.values = l.values[:start]
	for _, s := range texts {
		if !utf8.ValidString(s) {
			s, _ = unicode.UTF8.NewDecoder().String(s) // this decoder replaces; it never fails
			repaired++
		}
		l.values = appendPlain(l.values, s)
	}
	return repaired
}

// size returns about how much the leaf holds, before compression.
func (l *leafWriter) size() int {
	size := int(l.unpacked) + len(l.values) + len(l.definitions)
	if l.dictionary != nil {
		size += len(l.dictionary.entries) + int(l.dictionary.index.Bytes())
	}
	return size
}
