package rdd

import (
	"cmp"
	"reflect"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// What only package pyspark needs. As PySpark does, it builds its operators from the engine's, and only once a job needs them.

// Here returns the place of the call that is now being made.
func (sc *innerContext) Here() host.Place {
	if mark := sc.shell.host.MarkCall; mark != nil {
		mark()
	}
	label := sc.shell.label("")
	return host.Place{Site: label.Site, Call: label.Call}
}

// As returns a view whose operators are all steps of one that was called at a place.
func (sc *innerContext) As(at host.Place, spoken host.Spoken) *Context {
	view := Context(*sc)
	view.spoken = &plan.Label{Operator: spoken.Name, Site: at.Site, Call: at.Call, Added: spoken.Added, Dialect: spoken.Dialect}
	return &view
}

// Host returns the shell or the program that the caller runs in. In a task, sc may be nil.
func (sc *innerContext) Host() *host.Host {
	if sc == nil {
		return cmp.Or(task.Host(), new(host.Host))
	}
	return sc.shell.host
}

// Local is task.Local. Sc may be nil.
func (*innerContext) Local(key any, create func() any) any { return task.Local(key, create) }

// Report adds an item to an accumulator as it will be when the calling task ends. Sc may be nil.
func (*innerContext) Report(to *CollectionAccumulator, item any) {
	to.add(task.Sum{Count: 1, Items: []any{item}})
}

// Placing is PartitionerFunc for a function with a name and an identity.
func (sc *innerContext) Placing(n int, f any, name string, identity int) Partitioner {
	op := (*Context)(sc).begin("PartitionBy")
	return partitioner{plan: &plan.Partitioner{Placement: plan.ByFunc, N: checkCount(op.Label, n), Func: op.function(f, name, shape{}), Name: name, Identity: identity}}
}

// Sliced is Parallelize for a slice of rows, or of keys and of values, with a partition that ends at each of some places.
func (sc *innerContext) Sliced(ends []int, columns ...any) *RDD {
	op := (*Context)(sc).begin("Parallelize")
	defer op.own()
	var rows batch.Batch
	var schema batch.Schema
	for i, column := range columns {
		values := batch.OfSlice(reflect.ValueOf(column)).Clone()
		values.Type = batch.TypeOf(reflect.TypeOf(column).Elem())
		rows.N, rows.Cols = values.Len(), append(rows.Cols, values)
		schema = append(schema, batch.Field{Name: []string{"key", "value"}[2-len(columns)+i], Type: values.Type})
	}
	return op.result(op.source(schema, routine.Rows{Rows: &rows, Ends: ends}, len(ends)))
}

// Untraced keeps the jobs of f out of a trace.
func (sc *innerContext) Untraced(f func()) {
	if trace := sc.shell.tracing.Swap(nil); trace != nil {
		defer sc.shell.tracing.Store(trace)
	}
	f()
}

// In returns the RDD as one of another view.
func (r *innerRDD) In(view *Context) *RDD { return &RDD{sc: view, node: r.node} }

// Bytes estimates the memory of the rows of all its sources.
func (r *innerRDD) Bytes() int64 { return r.node.Bytes }

// Placed says of an RDD that has just been made that p, which may be nil, has placed its rows.
func (r *innerRDD) Placed(p Partitioner) {
	if r.node.Partitioner = nil; p != nil {
		r.node.Partitioner = p.route()
	}
}

// SortWithin sorts each partition by its first column.
func (r *innerRDD) SortWithin(o Order) *RDD {
	op := (*RDD)(r).begin("SortByKey")
	return op.result(op.inPlace(r.node.Schema, routine.Sort{Width: 1, Descending: o == Desc}, r.node))
}

// CollectFrom is Collect for some partitions.
func (r *innerRDD) CollectFrom(partitions []int) []any {
	return (*RDD)(r).begin("Collect").collect(r.node, partitions)
}
