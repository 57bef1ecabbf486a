package formattest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

func compare(a batch.Vector, i int, b batch.Vector, j int) int {
	return batch.Compare([]batch.Vector{a}, i, []batch.Vector{b}, j)
}

func isNaN(v batch.Vector, i int) bool {
	return v.Type == batch.Float && math.IsNaN(batch.Values[float64](v)[i])
}

// Between is a sieve that keeps the values of a column from one end to the other.
type Between struct {
	Column       int
	Ends         batch.Vector
	Missing, NaN bool // it keeps those too
}

func (s Between) String() string {
	return fmt.Sprintf("column %d from %v to %v, missing %v, NaN %v", s.Column, s.Ends.Value(0), s.Ends.Value(1), s.Missing, s.NaN)
}

// Uses implements format.Sieve.
func (s Between) Uses() []int { return []int{s.Column} }

// Keep implements format.Sieve.
func (s Between) Keep(b *batch.Batch) []uint8 {
	marks, col := make([]uint8, b.N), b.Cols[s.Column]
	for i := range marks {
		missing, nan := col.IsMissing(i), isNaN(col, i)
		if missing && s.Missing || nan && s.NaN || !missing && !nan && compare(col, i, s.Ends, 0) >= 0 && compare(col, i, s.Ends, 1) <= 0 {
			marks[i] = 1
		}
	}
	return marks
}

// Excludes implements format.Sieve.
func (s Between) Excludes(extent func(int) batch.Extent) bool {
	e := extent(s.Column)
	if s.Missing && !e.NoneMissing || s.NaN && !e.NoNaN && s.Ends.Type == batch.Float {
		return false
	}
	return e.AllMissing || e.Bounds.Type != nil && (compare(e.Bounds, 1, s.Ends, 0) < 0 || compare(e.Bounds, 0, s.Ends, 1) > 0)
}

// Either is a sieve that keeps what one of two does.
type Either [2]format.Sieve

// Uses implements format.Sieve.
func (s Either) Uses() []int { return append(s[0].Uses(), s[1].Uses()...) }

// Keep implements format.Sieve.
func (s Either) Keep(b *batch.Batch) []uint8 {
	marks := s[0].Keep(b)
	for i, mark := range s[1].Keep(b) {
		marks[i] |= mark
	}
	return marks
}

// Excludes implements format.Sieve.
func (s Either) Excludes(extent func(int) batch.Extent) bool {
	return s[0].Excludes(extent) && s[1].Excludes(extent)
}

// RandomSieve returns a sieve of the first few columns of some rows.
func RandomSieve(random *rand.Rand, rows *batch.Batch, columns int) format.Sieve {
	if random.IntN(4) == 0 {
		return Either{RandomSieve(random, rows, columns), RandomSieve(random, rows, columns)}
	}
	s := Between{Column: random.IntN(columns), Missing: random.IntN(5) == 0, NaN: random.IntN(5) == 0}
	col, first := rows.Cols[s.Column].Unmarked(), random.IntN(rows.N)
	second := min(first+random.IntN(1<<random.IntN(14)), rows.N-1)
	if compare(col, first, col, second) > 0 {
		first, second = second, first
	}
	s.Ends.AppendRows(col, []int32{int32(first), int32(second)})
	return s
}

// Sift returns the rows that all the sieves keep.
func Sift(rows *batch.Batch, sieves []format.Sieve) (kept []int32) {
	votes := make([]int, rows.N)
	for _, s := range sieves {
		for i, mark := range s.Keep(rows) {
			votes[i] += int(mark)
		}
	}
	for i, n := range votes {
		if n == len(sieves) {
			kept = append(kept, int32(i))
		}
	}
	return kept
}

// CheckExtent fails the test unless an extent is true of some values.
func CheckExtent(t *testing.T, e batch.Extent, values batch.Vector) {
	t.Helper()
	for i := range values.Len() {
		missing, nan := values.IsMissing(i), isNaN(values, i)
		outside := e.Bounds.Type != nil && !missing && !nan && (compare(values, i, e.Bounds, 0) < 0 || compare(values, i, e.Bounds, 1) > 0)
		if outside || missing && e.NoneMissing || !missing && e.AllMissing || nan && e.NoNaN {
			t.Fatalf("%v is not within %+v", values.Value(i), e)
		}
	}
}

// CheckCodings fails the test unless each hint of a batch is true, and each missing value is zero.
func CheckCodings(t *testing.T, b *batch.Batch) {
	t.Helper()
	for c, col := range b.Cols {
		for i := range col.Len() {
			if coding := col.Coding(); coding != nil && compare(col.Unmarked(), i, *coding.Dictionary, int(coding.Codes[i])) != 0 {
				t.Fatalf("in column %d, %v has the code of %v", c, col.Value(i), coding.Dictionary.Value(int(coding.Codes[i])))
			}
			if col.IsMissing(i) && !col.Slot(i).IsZero() {
				t.Fatalf("in column %d, a missing value holds %v", c, col.Slot(i))
			}
		}
	}
}
