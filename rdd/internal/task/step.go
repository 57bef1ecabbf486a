package task

import (
	"math"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// step implements plan.Step.
type step struct {
	*Task
	node      *plan.Node
	partition int
	need      []bool
	inputs    []plan.Input
	work      *Work
	tap       plan.Tap
	rows      int64      // that it has passed on
	caller    *fn.Caller // the last that it asked for
	shortcut  *shortcut  // if it is the first step of a chain
	reader    *step      // that it passes its rows straight to, if any
}

func (s *step) Node() *plan.Node       { return s.node }
func (s *step) Partition() int         { return s.partition }
func (s *step) Need() []bool           { return s.need }
func (s *step) Skipped() *plan.Skipped { return &s.work.Skipped }
func (s *step) Tap() plan.Tap          { return s.tap }

func (s *step) Tally() *plan.Tally {
	if s.work.Tallies == nil {
		s.work.Tallies = map[int]*plan.Tally{}
	}
	tally := new(plan.Tally)
	if earlier := s.work.Tallies[s.partition]; earlier == nil || !earlier.Whole { // a Cartesian reads a partition many times
		s.work.Tallies[s.partition] = tally
	}
	return tally
}

func (s *step) Read(i int, sink batch.Sink) {
	need := s.need
	if s.node.Routine != nil {
		need = s.node.Need(i, need)
	}
	s.Task.Read(s.inputs[i].Node, s.inputs[i].Partition, need, func(b *batch.Batch) {
		if c := s.shortcut; c == nil || c.source != nil || !s.offer(b) {
			sink(b)
		}
	})
}

func (s *step) count(rows int) {
	s.rows += int64(rows)
	s.work.Rows += int64(rows)
}

func (s *step) Expected(i int) int {
	if s.stage.Expected == nil {
		return 0
	}
	return s.stage.Expected(s.inputs[i].Node, s.inputs[i].Partition)
}

func (s *step) Caller(f *fn.Func) *fn.Caller {
	caller := s.stage.Funcs.Caller(s.ctx, f)
	switch s.pace {
	case Sparing:
		caller.Singly = singleRows
	case Single:
		caller.Singly = math.MaxInt
	}
	if s.tap != nil {
		caller.Watcher = s.tap
	}
	s.caller = caller
	return caller
}

func (s *step) compute(out batch.Sink) {
	s.inputs, s.work.Computed = s.node.Inputs(s.partition), true
	if s.node.Routine != nil {
		s.node.Routine.Run(s, out)
		return
	}
	for i := range s.inputs {
		s.Read(i, out)
	}
}

// Pace says how many rows pass between operators at once. Spark passes one, and
// users can tell when a function prints, or fails on a row that was not needed.
type Pace int

// The paces.
const (
	Full    Pace = iota // whole batches
	Sparing             // single rows at first, then more and more
	Single              // single rows throughout
)

// singleRows is how many rows pass alone at a Sparing pace.
const singleRows = 1024

// paced returns a sink that drops empty batches and divides the others to suit
// the task's pace.
func (t *Task) paced(sink batch.Sink) batch.Sink {
	passed := 0
	return func(b *batch.Batch) {
		for from := 0; from < b.N; {
			n := b.N - from
			if t.pace == Single || t.pace == Sparing && passed < singleRows {
				n = 1
			} else if t.pace == Sparing {
				n = min(n, passed/8)
			}
			if n == b.N {
				sink(b)
			} else {
				sink(b.Slice(from, from+n))
			}
			from, passed = from+n, passed+n
		}
	}
}
