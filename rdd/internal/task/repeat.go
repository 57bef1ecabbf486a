package task

import (
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// A join of an RDD with something made from it computes that RDD twice, as in Spark. In a
// loop that needs no shuffle, each round then doubles the work of all before it. So a
// task keeps a partition of several inputs once it has computed it a few times.

const mostRepeats = 3

// repeat is a partition that a task has computed.
type repeat struct {
	times int
	space *store.Space // once it is kept
	run   store.Run
}

// repeated passes on a partition that the task keeps, and reports whether it did.
func (s *step) repeated(sink batch.Sink) bool {
	if len(s.node.Parents) < 2 || s.node.Layout != plan.Aligned {
		return false
	}
	key := plan.Input{Node: s.node, Partition: s.partition}
	r := s.repeats[key]
	if r == nil {
		r = new(repeat)
		s.repeats[key] = r
	}
	if r.times++; r.times <= mostRepeats {
		return false
	}
	need := s.need
	if r.space == nil {
		r.space = s.Budget().NewSpace()
		s.Fill(r.space.Writer(&r.run))
	}
	r.run.ReadNeeded(need, sink)
	return true
}

func (t *Task) dropRepeats() {
	for _, r := range t.repeats {
		if r.space != nil {
			r.space.Close()
		}
	}
}
