package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
)

// passing is the Flow of a routine that reads some values, and gives its input's columns first.
func passing(n *plan.Node, reads ...column.Ref) plan.Flow {
	return plan.Flow{Reads: reads, Gives: plan.Leading(len(n.Parents[0].Schema))}
}

// replacing is passing for a routine that makes column own itself.
func replacing(own int, reads ...column.Ref) plan.Flow {
	return plan.Flow{Reads: reads, Gives: func(c int) (column.Ref, bool) { return column.Ref{Column: c}, c != own }}
}

// arguments returns the first keep columns of n's input, and what f takes of the others
// for its parameters from index first on.
func arguments(n *plan.Node, f *fn.Func, keep, first int) []column.Ref {
	reads := plan.First(keep)
	for _, ref := range must(f.BindRow(n.Parents[0].Schema[keep:], first)).Reads() {
		ref.Column += keep
		reads = append(reads, ref)
	}
	return reads
}

// withArguments adds what aggregates take to some other values.
func withArguments(reads []column.Ref, specs []stat.Spec) []column.Ref {
	reads = slices.Clone(reads)
	for _, spec := range specs {
		reads = append(reads, spec.Reads()...)
	}
	return reads
}

// readBare reads an input without the columns that are not needed, which a step that holds rows would else hold too.
func readBare(step plan.Step, input int, sink batch.Sink) {
	need := step.Node().Need(input, step.Need())
	step.Read(input, func(b *batch.Batch) { sink(b.Only(need)) })
}
