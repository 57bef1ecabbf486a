package sieve

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Among returns the test that the first width columns of a row are those of some of the rows.
func Among(rows *routine.Small, width int) Test {
	t := Test{Keys: rows}
	var spans, gaps []host.Condition
	for c, col := range rows.Rows().Cols[:width] {
		t.Inputs = append(t.Inputs, column.Ref{Column: c})
		spans, gaps = append(spans, span(col, c)), append(gaps, host.Condition{Op: host.Missing, Input: c})
	}
	t.Where = host.Or(append(gaps, host.And(spans...))...)
	return t
}

// span returns a condition that each of a column's values meets.
func span(col batch.Vector, input int) host.Condition {
	if col.Len() == 0 {
		return host.Constant(false)
	}
	switch col.Type {
	case batch.Int:
		return spanOrList(batch.Values[int](col), input)
	case batch.String:
		return spanOrList(batch.Values[string](col), input)
	case batch.Time:
		times := batch.Values[time.Time](col)
		return between(slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare), input)
	case batch.Float:
		if floats := batch.Values[float64](col); !math.IsNaN(slices.Min(floats)) {
			return between(slices.Min(floats), slices.Max(floats), input)
		}
	}
	return host.Constant(true)
}

func spanOrList[T cmp.Ordered](values []T, input int) host.Condition {
	const few = 4096
	if len(values) > few {
		return between(slices.Min(values), slices.Max(values), input)
	}
	return host.Condition{Op: host.OneOf, Input: input, Value: slices.Sorted(slices.Values(values))}
}

func between(least, greatest any, input int) host.Condition {
	return host.And(host.Condition{Op: host.GreaterOrEqual, Input: input, Value: least}, host.Condition{Op: host.LessOrEqual, Input: input, Value: greatest})
}

func markerAmong(rows *routine.Small, width int) func(*batch.Batch) []uint8 {
	finder := keyed.Finder{Index: rows.Index(width)}
	var marks []uint8
	return func(keys *batch.Batch) []uint8 {
		marks = batch.Sized(marks, keys.N)
		for row, id := range finder.Find(keys.Cols, keys.N) {
			marks[row] = uint8(uint32(^id) >> 31)
		}
		for _, col := range keys.Cols {
			for row, missing := range batch.Values[uint8](batch.Of(col.Missing)) {
				marks[row] |= missing
			}
		}
		return marks
	}
}
