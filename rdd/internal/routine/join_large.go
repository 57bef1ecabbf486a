package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// largeJoin is the spilledJoin of equal keys. It numbers the rows,
// cogroups them on disk, and sorts the result into the order that Join gives.
type largeJoin struct {
	Join
	step     plan.Step
	gatherer *keyed.Gatherer
	next     [2]int
}

func newLargeJoin(k Join, step plan.Step) *largeJoin {
	cogroup := Cogroup{Width: k.Width, Give: Pairs, KeepLeft: k.KeepStreamed, KeepRight: k.KeepHeld, Strict: true}
	if k.Unmatched {
		cogroup.Give = Unmatched
	}
	inputs := make([]batch.Schema, 2)
	for i := range inputs {
		inputs[i] = slices.Concat(inputSchema(step, i), batch.Schema{{Type: batch.Int}})
		for c, needed := range step.Node().Need(i, step.Need()) {
			if !needed {
				inputs[i][c].Type = nil
			}
		}
	}
	return &largeJoin{Join: k, step: step, gatherer: cogroup.gatherer(step, inputs)}
}

func (j *largeJoin) add(input int, b *batch.Batch) {
	numbers := make([]int, b.N)
	j.next[input] = fill(numbers, j.next[input], 1)
	j.gatherer.Add(input, b.With(append(slices.Clip(b.Cols), batch.Of(numbers))...))
}

func (j *largeJoin) emit(out batch.Sink) {
	sorter := keyed.NewSorter(j.step, keyed.Directions{false, false}.Order())
	defer sorter.Close()
	streamed := len(inputSchema(j.step, 0))
	j.gatherer.Emit(func(b *batch.Batch) {
		last := len(b.Cols) - 1
		numbers := []batch.Vector{b.Cols[streamed], b.Cols[last]}
		sorter.Add(b.With(slices.Concat(numbers, b.Cols[:streamed], b.Cols[min(streamed+1, last):last])...))
	})
	sorter.Emit(func(b *batch.Batch) { out(b.With(b.Cols[2:]...)) })
}

func (j *largeJoin) close() { j.gatherer.Close() }
