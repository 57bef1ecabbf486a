package rdd

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/planner"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
)

// Agg gives a row for each distinct key: the key's columns, and then the aggregates
// over its rows. With no key it gives exactly one row, and with no aggregate the
// distinct keys. A missing value is a key like any other. Each partition combines
// its own rows first, so few are shuffled. The result has no particular order.
//
//	r.Agg(keys..., aggregates...) *RDD
//
// Dependency: shuffle after a map-side combine, unless the rows are in place.
// Partitioner: with one key, a HashPartitioner, or that of r if the rows are in place.
// Scala: df.groupBy("city").agg(sum("units"))
func (r *RDD) Agg(columns ...any) *RDD {
	op := r.begin("Agg")
	names, aggregates := op.keysAndAggregates(r.node, columns)
	if len(names)+len(aggregates) == 0 {
		op.Failf("give it keys, aggregates or both, as in Agg(%q, Count())", r.node.Schema[0].Name)
	}
	op, rows := op.let(r.node, r.lets, aggregates...)
	keys := op.keys(rows, names)
	specs, results := op.specs(rows, keys, aggregates, false)
	summary := op.summarise(rows, keys, specs, results)
	if len(summary.Schema) == 1 {
		return op.unplaced(summary)
	}
	return op.result(summary)
}

func (op operation) keysAndAggregates(n *plan.Node, arguments []any) (keys []string, aggregates []Aggregate) {
	for _, argument := range flattened(arguments) {
		switch argument := argument.(type) {
		case string:
			if aggregates != nil && column.IsSet(argument) {
				op.Failf("the keys come before the aggregates, so %s is out of place", column.Quoted(argument))
			} else if aggregates != nil && strings.HasPrefix(argument, "=") { // see Let
				op.Failf("the keys come before the aggregates, and an expression after them is out of place")
			} else if aggregates != nil {
				op.Failf("the keys come before the aggregates, so %q is out of place. To name an aggregate, write .As(%[1]q)", argument)
			}
			keys = append(keys, argument)
		case Aggregate:
			aggregates = append(aggregates, argument)
		default:
			hint := ""
			if isFunc(argument) {
				hint = `. Call an aggregate, as in Count() or Sum("x"); to group by a function's result, call it on a column, as in Agg(f(x), Count())`
			}
			op.Failf("%s is not the name of a column or an aggregate%s", describe(argument), hint)
		}
	}
	return keys, aggregates
}

// summarise gives each key of n, and the results of the specs.
func (op operation) summarise(n *plan.Node, keys []column.Ref, specs []stat.Spec, results batch.Schema) *plan.Node {
	key, states := column.Schema(keys), make(batch.Schema, len(specs))
	for i, spec := range specs {
		states[i] = spec.State()
		states[i].Name = results[i].Name
	}
	partial, combine := slices.Concat(key, states), routine.Combine{Keys: keys, Aggregates: specs}
	var combined *plan.Node
	if len(keys) > 0 && isKeyOf(keys[0]) && n.Partitioner != nil {
		combined = op.inPlace(partial, combine, n)
	} else {
		combined = op.byKey(op.narrow(partial, combine, op.fewer(n)), len(keys), op.shuffleCount(n))
	}
	return op.inPlace(slices.Concat(key, results), routine.Finish{Width: len(keys), Aggregates: specs}, combined)
}

// Window keeps every row, in its present order, and adds a column for each
// aggregate over the rows of the same key. With no key, that is all the rows, and
// the result has one partition. Running, Rolling, RowNumber, Lag and Lead follow
// the present order, so OrderBy usually comes first.
//
//	r.Window(keys..., aggregates...) *RDD
//
// Dependency: a shuffle of every row to its key, and another one back, unless the planner can spare them.
// Partitioner: dropped.
// Scala: df.withColumn("total", sum("units").over(Window.partitionBy("city")))
func (r *RDD) Window(columns ...any) *RDD {
	op := r.begin("Window")
	from := op.spread(r.node)
	names, aggregates := op.keysAndAggregates(from, columns)
	if len(aggregates) == 0 {
		op.Failf("give it an aggregate after the keys, as in Window(%q, RowNumber())", from.Schema[0].Name)
	}
	op, from = op.let(from, r.lets, aggregates...)
	return op.result(op.unhidden(op.window(from, names, aggregates)))
}

func (op operation) window(from *plan.Node, names []string, aggregates []Aggregate) *plan.Node {
	keys := op.sortableKeys(from, names)
	specs, results := op.specs(from, keys, aggregates, true)
	schema := slices.Concat(from.Schema, results)
	if len(keys) == 0 {
		return op.narrow(schema, routine.Window{Columns: specs}, op.byKey(from, 0, 1))
	}
	instead, hasOther := op.wholeKeys(from, keys, specs, results)
	rows, places := op.leading(from, keys)
	specs = slices.Clone(specs)
	for s, spec := range specs {
		specs[s] = spec.Moved(places)
	}
	together := op.keysTogether(op.placesAdded(rows), len(keys), nil)
	wider := op.narrow(slices.Concat(together.Schema, results), routine.Window{Width: len(keys), Columns: specs}, together)
	kept := append(places, upTo(len(together.Schema), len(wider.Schema))...)
	back := op.putBack(wider, len(rows.Schema), from.Partitions(), schema, kept)
	if instead.Shuffle = together.Parents[0]; hasOther {
		back.Instead = instead
	}
	return back
}

// wholeKeys returns the planner's other way to a Window, if it has one. That is for the aggregates
// that come out the same when each partition has done its part first.
func (op operation) wholeKeys(from *plan.Node, keys []column.Ref, specs []stat.Spec, results batch.Schema) (planner.WholeKeys, bool) {
	figures := slices.Clone(specs)
	for i, spec := range specs {
		switch {
		case spec.Func == stat.Share:
			figures[i].Func = stat.Sum
		case spec.Frame > 0 || spec.Span != nil || spec.Func >= stat.List || spec.Func == stat.Stdev || spec.Func == stat.SampleStdev || spec.Func == stat.Corr:
			return planner.WholeKeys{}, false
		}
	}
	return planner.WholeKeys{Rows: from, Routine: routine.KeyFigures{Keys: keys, Columns: specs},
		Summary: op.summarise(from, keys, figures, results)}, true
}
