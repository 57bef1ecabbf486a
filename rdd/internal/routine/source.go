// Package routine holds the work that nodes do on a partition. Each routine is
// plain data, checked when its operator was written.
package routine

import (
	"math/bits"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

func must[T any](value T, err error) T {
	core.Must(err)
	return value
}

// needed reports whether a step wants column c.
func needed(step plan.Step, c int) bool { return step.Need() == nil || step.Need()[c] }

// inputSchema returns the columns of a step's parent number i.
func inputSchema(step plan.Step, i int) batch.Schema { return step.Node().Parents[i].Schema }

// slice returns the part of total that falls to a partition, as Spark divides it.
func slice(total uint64, step plan.Step) (from, to uint64) {
	edge := func(partition int) uint64 {
		hi, lo := bits.Mul64(total, uint64(partition))
		at, _ := bits.Div64(hi, lo, uint64(step.Node().Partitions()))
		return at
	}
	return edge(step.Partition()), edge(step.Partition() + 1)
}

// Rows is a source of rows held in memory.
type Rows struct {
	Rows *batch.Batch
	// Ends, if not nil, has where each partition ends.
	Ends []int
}

// Bytes estimates how much memory the rows take.
func (k Rows) Bytes() int64 { return k.Rows.Weight() }

// Run implements plan.Routine.
func (k Rows) Run(step plan.Step, out batch.Sink) {
	from, to := slice(uint64(k.Rows.N), step)
	if i := step.Partition(); k.Ends != nil {
		if from, to = 0, uint64(k.Ends[i]); i > 0 {
			from = uint64(k.Ends[i-1])
		}
	}
	k.Rows.Slice(int(from), int(to)).EmitCopies(out)
}

// Range is a source of Len integers.
type Range struct {
	Start, Step int
	Len         uint64
}

// Bytes returns how much memory the rows would take.
func (k Range) Bytes() int64 { return 8 * int64(min(k.Len, 1<<40)) }

// Run implements plan.Routine.
func (k Range) Run(step plan.Step, out batch.Sink) {
	from, to := slice(k.Len, step)
	values := make([]int, min(to-from, batch.Size))
	b := batch.New(batch.Of(values))
	for from < to {
		next := k.Start + int(from)*k.Step
		n := step.OfferRange(next, k.Step, to-from)
		if n == 0 {
			if to-from < uint64(b.N) {
				b = b.Slice(0, int(to-from))
			}
			n = b.N
			fill(values[:n], next, k.Step)
			out(b)
		}
		from += uint64(n)
	}
}

func fill(values []int, next, by int) int {
	for ; len(values) >= 4; values = values[4:] { // written out, since the compiler unrolls no loop
		values[0], values[1], values[2], values[3] = next, next+by, next+2*by, next+3*by
		next += 4 * by
	}
	for i := range values {
		values[i] = next
		next += by
	}
	return next
}

// Saved is a source of checkpointed rows.
type Saved struct{ Partitions []store.Run }

// Run implements plan.Routine.
func (k Saved) Run(step plan.Step, out batch.Sink) { k.Partitions[step.Partition()].Read(out) }
