package parquet

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// sifter puts the rows that some columns hold through a sieve.
type sifter struct {
	sieve   format.Sieve
	columns []*column
	rows    batch.Batch

	// A sieve of one column is asked about its dictionary instead, where that is shorter than its rows.
	// Since it may grow stricter, it is asked again, more and more rarely.
	dictionary *batch.Vector
	verdicts   []uint8 // the last is for a missing value, and is added once one is met
	seen, due  int
}

// sift returns which of n rows are kept. About so many are still to come, with these.
func (s *sifter) sift(n, toCome int, buffer *[]int32) []int32 {
	kept, count := sized(buffer, n), 0
	if s.knowsDictionary(n, toCome) {
		verdicts := s.verdicts
		for row, code := range s.columns[0].codes[:n] {
			kept[count] = int32(row)
			count += int(verdicts[code])
		}
		return kept[:count]
	}
	for _, c := range s.columns {
		s.rows.Cols[c.index] = c.vector()
	}
	s.rows.N = n
	marks := s.sieve.Keep(&s.rows)
	if marks == nil {
		return kept
	}
	for row, mark := range marks[:n] {
		kept[count] = int32(row)
		count += int(mark)
	}
	return kept[:count]
}

// knowsDictionary reports whether there is a verdict on the code of each of the n rows.
func (s *sifter) knowsDictionary(n, toCome int) bool {
	if len(s.columns) != 1 || s.columns[0].coding.Dictionary == nil {
		return false
	}
	c := s.columns[0]
	size := c.dictionary.Len() - 1
	if s.seen += n; c.dictionary != s.dictionary && 2*size > toCome {
		return false
	}
	if c.dictionary != s.dictionary || s.seen >= s.due {
		s.dictionary, s.verdicts, s.due = nil, s.verdicts[:0], 2*s.seen+32*size
		for from := 0; from < size; from += batch.Size {
			if !s.ask(c.dictionary.Slice(from, min(from+batch.Size, size))) {
				return false
			}
		}
		s.dictionary = c.dictionary
	}
	if c.anyMissing && len(s.verdicts) == size && slices.Contains(c.buf.Missing[:n], true) {
		missing := c.dictionary.Slice(size, size+1)
		missing.Missing = []bool{true}
		return s.ask(missing)
	}
	return true
}

// ask adds the verdicts on some values, unless the sieve keeps everything so far.
func (s *sifter) ask(values batch.Vector) bool {
	s.rows.N, s.rows.Cols[s.columns[0].index] = values.Len(), values
	marks := s.sieve.Keep(&s.rows)
	if marks != nil {
		s.verdicts = append(s.verdicts, marks[:values.Len()]...)
	}
	return marks != nil
}
