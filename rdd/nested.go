package rdd

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// A column of objects or lists does not say what they hold, yet a path into it has
// one type. So a source marks such columns, operators pass the mark on, and the
// first path that needs it has that column of the source read through. No user's
// function runs for that.

// surveyable returns a source's columns with the nested ones marked.
func surveyable(schema batch.Schema) batch.Schema {
	schema = slices.Clone(schema)
	for c, field := range schema {
		if field.Type == batch.ObjectType || field.Type == batch.ListType || field.Type == batch.Any {
			schema[c].Nested = new(batch.Nested)
		}
	}
	return schema
}

// finder finds names in the rows of n.
func (op operation) finder(n *plan.Node) column.Finder {
	return column.Finder{Row: n.Schema, Survey: func(nested *batch.Nested) *batch.Shape { return op.survey(n, nested) }}
}

// survey returns what a marked column of n holds, or nil if that cannot be known.
func (op operation) survey(n *plan.Node, nested *batch.Nested) *batch.Shape {
	if shape := nested.Shape(); shape != nil {
		return shape
	}
	source, c := sourceOf(n, nested)
	if source == nil && nested.Either == nil {
		return nil
	}
	shape := new(batch.Shape)
	if source != nil {
		shape = op.shapeOf(source, c)
	}
	for i := 0; source == nil && i < len(nested.Either); i++ {
		part := op.survey(n, nested.Either[i])
		if part == nil {
			return nil
		}
		shape.Merge(part)
	}
	if source == nil || !source.State().Checkpointed { // a checkpoint may have only some of the marked rows
		nested.SetShape(shape)
	}
	return shape
}

// sourceOf returns the source above n that has a marked column, and that column.
func sourceOf(n *plan.Node, nested *batch.Nested) (source *plan.Node, c int) {
	isMarked := func(field batch.Field) bool { return field.Nested == nested }
	plan.Walk(n, func(*plan.Node) bool { return source == nil }, func(above *plan.Node) {
		switch {
		case source != nil:
		case above.Broadcast != nil:
			source, c = sourceOf(above.Broadcast, nested)
		case above.Layout == plan.Source && slices.ContainsFunc(above.Schema, isMarked):
			source, c = above, slices.IndexFunc(above.Schema, isMarked)
		}
	})
	return source, c
}

// shapeOf surveys column c of a node.
func (op operation) shapeOf(n *plan.Node, c int) *batch.Shape {
	shape := new(batch.Shape)
	shapes := op.narrow(batch.Schema{{Name: "shape", Type: batch.For[batch.Shape]()}}, routine.Survey{Column: c}, n)
	op.run(plan.Job{Root: shapes, Aside: true,
		Deliver: always(func(b *batch.Batch) { shape.Merge(&batch.Values[batch.Shape](b.Cols[0])[0]) })})
	return shape
}

// eitherNested returns the mark of the union of two columns.
func eitherNested(a, b *batch.Nested) *batch.Nested {
	switch {
	case a == b:
		return a
	case a == nil || b == nil:
		return nil
	default:
		return &batch.Nested{Either: []*batch.Nested{a, b}}
	}
}
