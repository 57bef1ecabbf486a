package sieve

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// markerOf returns a function that marks with 1 the rows of the inputs for which c holds.
func markerOf(c host.Condition) func(inputs *batch.Batch) []uint8 {
	var parts []func(*batch.Batch) []uint8
	for _, part := range c.Of {
		parts = append(parts, markerOf(part))
	}
	var marks []uint8
	var years []int
	return func(inputs *batch.Batch) []uint8 {
		marks = batch.Sized(marks, inputs.N)
		if c.Op == host.All || c.Op == host.Any {
			combine(marks, c.Op == host.All, parts, inputs)
			return marks
		}
		values := inputs.Cols[c.Input]
		if c.Year {
			years = batch.Sized(years, inputs.N)
			for row, t := range batch.Values[time.Time](values) {
				years[row] = t.Year()
			}
			values = batch.Of(years)
		}
		if mark(batch.Values[bool](batch.Of(marks)), c, values); c.Not {
			invert(marks)
		}
		return marks
	}
}

func combine(marks []uint8, all bool, parts []func(*batch.Batch) []uint8, inputs *batch.Batch) {
	clear(marks)
	for _, part := range parts {
		more := part(inputs)[:len(marks)]
		if all { // they all hold where none fails
			invert(more)
		}
		merge(marks, more)
	}
	if all {
		invert(marks)
	}
}

// invert and merge take eight marks at a time.

func invert(marks []uint8) {
	for ; len(marks) >= 8; marks = marks[8:] {
		binary.NativeEndian.PutUint64(marks, binary.NativeEndian.Uint64(marks)^0x0101010101010101)
	}
	for i := range marks {
		marks[i] ^= 1
	}
}

func merge(marks, more []uint8) {
	for ; len(marks) >= 8 && len(more) >= 8; marks, more = marks[8:], more[8:] {
		binary.NativeEndian.PutUint64(marks, binary.NativeEndian.Uint64(marks)|binary.NativeEndian.Uint64(more))
	}
	for i := range marks {
		marks[i] |= more[i]
	}
}

// mark applies a test of one input, without its Not.
func mark(out []bool, c host.Condition, values batch.Vector) {
	switch against := c.Value.(type) {
	case nil:
		clear(out)
		copy(out, values.Missing)
	case int:
		compare(out, c.Op, batch.Values[int](values), against)
	case float64:
		compare(out, c.Op, batch.Values[float64](values), against)
	case string:
		match(out, c.Op, batch.Values[string](values), against)
	case []int:
		among(out, batch.Values[int](values), against)
	case []string:
		among(out, batch.Values[string](values), against)
	case bool:
		for row, x := range batch.Values[bool](values) {
			out[row] = x == against
		}
	case time.Time:
		compareTimes(out, c.Op, batch.Values[time.Time](values), against)
	}
}

func compare[T cmp.Ordered](out []bool, op host.Op, values []T, against T) {
	out = out[:len(values)]
	switch op {
	case host.Equal:
		for row, x := range values {
			out[row] = x == against
		}
	case host.Less:
		for row, x := range values {
			out[row] = x < against
		}
	case host.LessOrEqual:
		for row, x := range values {
			out[row] = x <= against
		}
	case host.Greater:
		for row, x := range values {
			out[row] = x > against
		}
	default:
		for row, x := range values {
			out[row] = x >= against
		}
	}
}

func compareTimes(out []bool, op host.Op, times []time.Time, against time.Time) {
	holds := signs(op)
	for row := range times {
		out[row] = holds[times[row].Compare(against)+1]
	}
}

// signs says whether a comparison holds for a value that is less, equal or greater.
func signs(op host.Op) (holds [3]bool) {
	compare(holds[:], op, []int{-1, 0, 1}, 0)
	return holds
}

func match(out []bool, op host.Op, texts []string, against string) {
	var test func(s, part string) bool
	switch op {
	case host.Contains:
		test = strings.Contains
	case host.HasPrefix:
		test = strings.HasPrefix
	case host.HasSuffix:
		test = strings.HasSuffix
	default:
		compare(out, op, texts, against)
		return
	}
	for row, text := range texts {
		out[row] = test(text, against)
	}
}

func among[T cmp.Ordered](out []bool, values, sorted []T) {
	const few = 8
	for row, x := range values {
		if len(sorted) <= few {
			out[row] = slices.Contains(sorted, x)
		} else {
			_, out[row] = slices.BinarySearch(sorted, x)
		}
	}
}
