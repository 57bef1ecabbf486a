package routine

import (
	"errors"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
)

// KeyFigures does what Window does for aggregates over whole keys, to rows that stay where they are.
type KeyFigures struct {
	Keys    []column.Ref
	Columns []stat.Spec
	// Figures has each key, and then each aggregate, as an earlier job found them. For a Share that is the sum.
	Figures *Small
}

// Flow says which columns it reads and gives.
func (k KeyFigures) Flow(n *plan.Node, _ int) plan.Flow {
	shares := slices.DeleteFunc(slices.Clone(k.Columns), func(spec stat.Spec) bool { return spec.Func != stat.Share })
	return passing(n, withArguments(k.Keys, shares)...)
}

// Run implements plan.Routine.
func (k KeyFigures) Run(step plan.Step, out batch.Sink) {
	finder, figures := keyed.Finder{Index: k.Figures.Index(len(k.Keys))}, k.Figures.Rows()
	figures = figures.With(figures.Cols[len(k.Keys):]...)
	keys := make([]batch.Vector, len(k.Keys))
	var found batch.Batch
	step.Read(0, func(b *batch.Batch) {
		for i, key := range k.Keys {
			keys[i] = key.Read(b.Cols)
		}
		ids := finder.Find(keys, b.N)
		if row := slices.Index(ids, -1); row >= 0 {
			b.Fail(row, errors.New("the rows are not those that were summed up a moment ago: Cache the RDD first"))
		}
		found.Gather(figures, ids)
		for i, spec := range k.Columns {
			if spec.Func == stat.Share {
				found.Cols[i] = sharesOf(spec.Args[0].Read(b.Cols), found.Cols[i])
			}
		}
		out(b.With(slices.Concat(b.Cols, found.Cols)...))
	})
}

// sharesOf divides values, which are float64, by their keys' sums, in the memory of those.
func sharesOf(values, sums batch.Vector) batch.Vector {
	sums.Missing = values.Missing
	shares := batch.Values[float64](sums)
	for row, x := range batch.Values[float64](values) {
		shares[row] = x / shares[row]
		if values.IsMissing(row) {
			shares[row] = 0
		}
	}
	return sums
}
