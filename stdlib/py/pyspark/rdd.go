// Package pyspark is PySpark's API on the shell's engine. An operator is a few of the engine's, with PySpark's
// partitioner in the plan, so that every row lands where PySpark puts it.
package pyspark

import (
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/seam"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// dataset is an RDD of PySpark's. A run of narrow operators is a pipeline, whose functions are copied, with the
// variables that they use, only when a job needs them. Until then it has no RDD of the engine's.
type dataset struct {
	call
	partitioner *partitioner
	batching

	// A pipeline starts at its source, and has some stages.
	source *dataset
	stages []stage

	// numbers is the range that it was made from, if it was. PySpark gives a partition of that as a range, which can be read twice.
	numbers py.Value

	built                   typed
	boxes                   rows // the same, once they have been needed so
	shown                   *rdd.RDD
	level                   py.Value // if it is persisted
	checkpointed, truncated bool
}

// call is that of an operator.
type call struct {
	*context
	name string
	at   host.Place
	// gives is the layout of its result, once that is built. Pictures nest the columns by it.
	gives *Layout
}

// stage is a narrow operator. Apply is given a maker of its function, for any shape.
type stage struct {
	call
	f           py.Value
	apply       func(in typed, f function) typed
	partitioner *partitioner
}

// rows is an RDD of the engine's, with one column of values or, if all are pairs, perhaps two.
type rows struct {
	*rdd.RDD
	paired bool
}

// engineRDD is what package rdd has for Python. Its files as_in_spark.go and as_in_pyspark.go document the methods.
type engineRDD interface {
	In(*rdd.Context) *rdd.RDD
	Placed(rdd.Partitioner)
	SortWithin(rdd.Order) *rdd.RDD
	CollectFrom(partitions []int) []any
	Bytes() int64
	Outline() host.Outline
	DebugString() string
	LocalCheckpoint()
}

func inner(r *rdd.RDD) engineRDD {
	twin, _ := seam.Open[engineRDD](r)
	return twin
}

func (c *context) calling(name string) call {
	return call{c, name, lib.EngineOf(c.sc).Here(), new(Layout)}
}

func (c call) view(added bool) *rdd.Context {
	return lib.EngineOf(c.sc).As(c.at, host.Spoken{Name: c.name, Added: added, Dialect: Dialect{c.gives}})
}

// on returns r for the step that stands for the operator in pictures. Aside returns it for any other step.
func (c call) on(r engineRows) *rdd.RDD    { return inner(r.engine()).In(c.view(false)) }
func (c call) aside(r engineRows) *rdd.RDD { return inner(r.engine()).In(c.view(true)) }

// engineRows is rows, or typed.
type engineRows interface{ engine() *rdd.RDD }

func (r rows) engine() *rdd.RDD  { return r.RDD }
func (t typed) engine() *rdd.RDD { return t.RDD }

// single returns rows as one column.
func (c call) single(r rows) rows {
	if !r.paired {
		return r
	}
	return c.reshaped(r, packing, false)
}

// pairs returns rows as two, by a shape that says what counts as a pair.
func (c call) pairs(r rows, how shape) rows {
	if r.paired {
		return r
	}
	return c.reshaped(r, how, true)
}

func (c call) reshaped(r rows, how shape, paired bool) rows {
	out := c.aside(r).Map(how.function())
	inner(out).Placed(r.Partitioner())
	return rows{out, paired}
}

// result returns an RDD whose rows are built.
func (c call) result(r rows, p *partitioner) *dataset {
	return &dataset{call: c, built: r.typed(), partitioner: p}
}

// then returns an RDD with one more stage.
func (d *dataset) then(name string, f py.Value, preserves bool, apply func(c call, in typed, f function) typed) *dataset {
	next := &dataset{call: d.calling(name), source: d}
	if preserves {
		next.partitioner = d.partitioner
	}
	if d.source != nil && !d.level.Given() && !d.checkpointed {
		next.source, next.stages = d.source, slices.Clip(d.stages)
	}
	next.stages = append(next.stages, stage{next.call, f, func(in typed, f function) typed { return apply(next.call, in, f) }, next.partitioner})
	return next
}

// typed returns the engine's RDD, which is built once.
func (d *dataset) typed() typed {
	if d.built.RDD == nil {
		d.built, _ = d.build()
	}
	return d.built
}

func (d *dataset) rows() rows {
	if d.boxes.RDD == nil {
		d.boxes = d.boxed(d.typed())
	}
	return d.boxes
}

// typedNow returns the rows for an action that adds to the pipeline, and so copies its functions anew. It also copies those of the action.
func (d *dataset) typedNow(more ...py.Value) (typed, []function) {
	if d.source == nil || d.level.Given() || d.checkpointed {
		return d.typed(), functions(more...)
	}
	return d.build(more...)
}

func (d *dataset) now(more ...py.Value) (rows, []function) {
	t, copies := d.typedNow(more...)
	return d.boxed(t), copies
}

func (d *dataset) build(more ...py.Value) (typed, []function) {
	var all []py.Value
	for _, s := range d.stages {
		all = append(all, s.f)
	}
	r, copies := d.source.typed(), functions(append(all, more...)...)
	for i, s := range d.stages {
		r = s.apply(r, copies[i])
		*s.gives = r.layout
		inner(r.RDD).Placed(s.partitioner.placing())
	}
	return r, copies[len(d.stages):]
}

func (d *dataset) partitions() int {
	for d.built.RDD == nil {
		d = d.source
	}
	return d.aside(d.built).GetNumPartitions()
}

// Stays implements py.Local.
func (*dataset) Stays() *py.Exception {
	return py.Error(py.RuntimeError, "an RDD cannot be used inside a function of a job: collect it first, and capture or broadcast the result")
}

// Show prints the first rows as a table.
func (d *dataset) Show() { d.Rows().Show() }

// Rows returns the engine's RDD as the shell's commands take it.
func (d *dataset) Rows() *rdd.RDD {
	if d.shown == nil {
		d.shown = inner(d.rows().RDD).In(d.sc)
	}
	return d.shown
}

var rddClass, pipelinedClass = new(py.Class), new(py.Class)

func init() {
	rddClass.Define("pyspark.core.rdd.RDD", func() py.Members {
		return narrowMembers().And(keyedMembers()).And(layoutMembers()).And(actionMembers()).And(numericMembers()).And(storageMembers())
	})
	pipelinedClass.Define("pyspark.core.rdd.PipelinedRDD", nil, rddClass)
}

// value returns a new RDD. PySpark's class for it is PipelinedRDD, but for what plain returns.
func (d *dataset) value() py.Value { return pipelinedClass.New(d) }
func (d *dataset) plain() py.Value { return rddClass.New(d) }

func of(v py.Value) *dataset { return py.Must[*dataset](v, rddClass) }
