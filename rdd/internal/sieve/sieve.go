// Package sieve drops rows before the step that was written to drop them. The planner makes
// the tests and chooses their places. A file's reader uses them to skip what it can.
package sieve

import (
	"bytes"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Test is a test of rows that has no effect, and never fails. It is plain data.
type Test struct {
	// Inputs are the values that it tests. Each is a column, perhaps made a key.
	Inputs []column.Ref
	// Where holds for each row that passes. It decides unless there is a Keys or a Call.
	Where host.Condition
	// Keys, if not nil, are rows whose leading columns a row must match, unless it lacks one of its own.
	Keys *routine.Small
	Call *Call
	// Binding is true if it has taken the place of a filter. Otherwise a later step drops
	// the same rows, so it is run only where that pays.
	Binding bool
	// Early is true once it has moved past some work, which it then spares.
	Early bool
}

// Call is a filter's function.
type Call struct {
	Func *fn.Func
	// Row is the columns that it was written for, and Columns those of them that the inputs are.
	Row     batch.Schema
	Columns []int
}

// Stands reports whether the test is to be run even on rows that have been read whole.
func (t Test) Stands() bool { return t.Binding || t.Early }

// Cost orders tests from the cheapest to the dearest.
func (t Test) Cost() int {
	switch {
	case t.Call != nil:
		return 2
	case t.Keys != nil:
		return 1
	}
	return 0
}

// Condition returns the test of a condition on some of the inputs.
func Condition(where host.Condition, inputs []column.Ref) Test {
	var t Test
	used := where.Inputs()
	for _, i := range used {
		t.Inputs = append(t.Inputs, inputs[i])
	}
	t.Where = where.Rewrite(func(c host.Condition) host.Condition {
		c.Input = slices.Index(used, c.Input)
		return c
	})
	return t
}

// sieve is a Test at work in one task. It implements format.Sieve.
type sieve struct {
	Test
	uses   []int
	values []batch.Vector
	marks  func(b *batch.Batch) []uint8

	seen, kept int // rows, since it last weighed its worth
	resting    int // rows that it will let by
	ran        bool
}

func start(step plan.Step, t Test) *sieve {
	s := &sieve{Test: t, values: make([]batch.Vector, len(t.Inputs))}
	for _, input := range t.Inputs {
		if !slices.Contains(s.uses, input.Column) {
			s.uses = append(s.uses, input.Column)
		}
	}
	switch {
	case t.Call != nil:
		s.marks = t.Call.marker(step, t.Binding)
	case t.Keys != nil:
		s.marks = markerAmong(t.Keys, len(t.Inputs))
	default:
		s.marks = markerOf(t.Where)
	}
	return s
}

func (s *sieve) Uses() []int { return s.uses }

func (s *sieve) Keep(b *batch.Batch) []uint8 {
	if s.resting > 0 {
		s.resting -= b.N
		return nil
	}
	for i, input := range s.Inputs {
		s.values[i] = input.Read(b.Cols)
	}
	marks := s.marks(b.With(s.values...))
	s.ran = true
	if !s.Binding && marks != nil {
		s.weigh(marks)
	}
	return marks
}

// weigh rests a test that keeps too many rows to be worth running them through twice.
func (s *sieve) weigh(marks []uint8) {
	const trial, rest = batch.Size, 32 * batch.Size
	s.seen, s.kept = s.seen+len(marks), s.kept+bytes.Count(marks, []byte{1})
	if s.seen < trial {
		return
	}
	if mostEighths := [...]int{7, 5, 2}[s.Cost()]; 8*s.kept > mostEighths*s.seen {
		s.resting = rest
	}
	s.seen, s.kept = 0, 0
}

func (s *sieve) Excludes(extent func(column int) batch.Extent) bool {
	return !mayHold(s.Where, func(input int) batch.Extent { return extent(s.Inputs[input].Column) })
}

// marker returns the function that marks rows of the inputs. Where the call need not be made, a
// failure is left for the filter to meet, in its own name and only if the row gets that far.
func (c *Call) marker(step plan.Step, binding bool) func(*batch.Batch) []uint8 {
	bind, err := c.Func.BindRow(c.Row, 0)
	core.Must(err)
	caller, row, failed := step.Caller(c.Func), make([]batch.Vector, len(c.Row)), false
	return func(inputs *batch.Batch) (marks []uint8) {
		if failed {
			return nil
		}
		if !binding {
			defer func() {
				failed = recover() != nil
				step.Check()
			}()
		}
		for i, at := range c.Columns {
			if row[at] = inputs.Cols[i]; !c.Row[at].MayMiss() {
				row[at] = row[at].Unmarked() // a step on the way to the filter drops such rows
			}
		}
		caller.MapRows(inputs.With(row...), bind, 0, func(_ *batch.Batch, _, results []batch.Vector) {
			marks = batch.Values[uint8](results[0]) // they are light, so they come in one part
		})
		return marks
	}
}
