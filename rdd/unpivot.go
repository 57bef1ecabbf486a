package rdd

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Unpivot gives a row for each cell of the named columns that is not missing, row by row:
// the other columns, and then the cell's name and value. Those cells need one type, but ints
// among float64s become float64s, and a column with no values fits any type.
//
//	r.Unpivot(names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept if the key stays.
// Scala: df.unpivot(Array($"pupil"), Array($"wk1", $"wk2"), "name", "value")
func (r *RDD) Unpivot(names ...string) *RDD {
	op := r.begin("Unpivot")
	rows := op.spread(r.node)
	if len(names) == 0 {
		op.Failf("name the columns that become rows, as in Unpivot(Except(%q))", rows.Schema[0].Name)
	}
	cells, taken := []column.Ref{}, map[string]bool{}
	for _, ref := range op.refs(rows, names) {
		if !taken[ref.Path] {
			cells, taken[ref.Path] = append(cells, ref), true
		}
	}
	others := slices.DeleteFunc(column.All(rows.Schema), func(ref column.Ref) bool { return taken[ref.Path] })
	k := routine.Unpivot{Names: batch.Of(column.Schema(cells).Names())}
	value := op.mixed(cells, func(i int) string { return "column " + column.Quoted(cells[i].Path) })
	wide := op.cast(op.pick(rows, slices.Concat(others, cells)), len(others), len(cells), slices.Repeat(batch.Schema{value}, len(cells)))
	value.Name, value.Nullable = "value", false
	schema := slices.Concat(column.Schema(others), batch.Schema{{Name: "name", Type: batch.String}, value})
	long := op.result(op.inPlace(schema, k, wide))
	for c := len(others); c < len(schema); c++ {
		if given := long.node.Schema[c].Name; given != schema[c].Name {
			op.host().Warn("%s: there is a column %q already, so the new one is %q.", op.Label, schema[c].Name, given)
		}
	}
	if len(others) == 0 {
		long.node.Partitioner = nil
	}
	return long
}
