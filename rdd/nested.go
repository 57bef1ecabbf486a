package rdd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// A column of objects or lists does not say what they hold, yet a path into it has
// one type. So a source marks such columns, operators pass the mark on, and the
// first path that needs it has that column of the source surveyed. No user's
// function runs for that. Parquet's schema mostly tells. Of a large file of JSON a sample is enough, if it has the
// path. A later value of another type then fails the job that meets it.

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
	return column.Finder{Row: op.visible(n), Survey: func(nested *batch.Nested, whole bool) *batch.Shape { return op.survey(n, nested, whole) }}
}

// survey returns what a marked column of n holds, or nil if that cannot be known.
// Unless whole is true, a sample may do.
func (op operation) survey(n *plan.Node, nested *batch.Nested, whole bool) *batch.Shape {
	switch known := nested.Shape(); {
	case known == nil:
	case known.Sample == nil || !whole:
		return known
	case known.Sample.Nested != nested:
		return known.Sample.In(op.survey(n, known.Sample.Nested, true))
	}
	source, c := sourceOf(n, nested)
	if source == nil && nested.Either == nil {
		return nil
	}
	shape := new(batch.Shape)
	if source != nil {
		shape = op.shapeOf(source, c, whole)
	}
	for i := 0; source == nil && i < len(nested.Either); i++ {
		part := op.survey(n, nested.Either[i], true)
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

// shapeOf surveys column c of a source.
func (op operation) shapeOf(n *plan.Node, c int, whole bool) *batch.Shape {
	field, sampled := n.Schema[c], false
	shape := new(batch.Shape)
	var quicker format.Reader
	files, own := filesOf(n, c)
	if outlined, ok := files.(format.Outlined); ok && !n.Keeps() {
		if shape, quicker = outlined.Outline(own); quicker == nil {
			return shape
		}
	} else if surveyable, ok := files.(format.Surveyable); ok && !n.Keeps() {
		quicker, sampled = surveyable.Surveyed(own, whole)
	}
	if quicker != nil {
		n, c = operation{Label: n.Label, sc: op.sc}.source(quicker.Schema(), format.Read{Reader: quicker}, quicker.Partitions()), own
	}
	shapes := op.narrow(batch.Schema{{Name: "shape", Type: batch.For[batch.Shape]()}}, routine.Survey{Column: c}, n)
	op.run(plan.Job{Root: shapes, Aside: true,
		Deliver: always(func(b *batch.Batch) { shape.Merge(&batch.Values[batch.Shape](b.Cols[0])[0]) })})
	if sampled {
		shape.MarkSampled(batch.Sample{Name: field.Name, Type: field.Type, Nested: field.Nested})
	}
	return shape
}

// filesOf returns the Reader of a source's files, or nil, and the place in it of column c.
func filesOf(source *plan.Node, c int) (_ format.Reader, own int) {
	read, _ := source.Written().Routine.(format.Read)
	return format.WithoutFolders(read.Reader, c)
}

// placeMisfit finds in its file the value for which a job has failed, if a sample had not shown its type.
func (op operation) placeMisfit(root *plan.Node, failure *Error) {
	misfit, ok := errors.AsType[*column.Misfit](failure.Err)
	if !ok || misfit.Sample == nil {
		return
	}
	source, c := sourceOf(root, misfit.Sample.Nested)
	if source == nil {
		return
	}
	files, c := filesOf(source, c)
	surveyable, ok := files.(format.Surveyable)
	if !ok {
		return
	}
	raw, _ := surveyable.Surveyed(c, true)
	scan := format.Scan{Need: make([]bool, len(raw.Schema()))}
	scan.Need[c] = true
	var seen batch.Shape
	for p, ctx, place := 0, op.context(), ""; p < raw.Partitions() && place == "" && ctx.Err() == nil; p++ {
		_ = raw.Read(ctx, p, scan, func(b *batch.Batch) { // the failure stands without its place
			for row := 0; row < b.N && place == ""; row++ {
				batch.Values[rawjson.Value](b.Cols[c])[row].Observe(&seen)
				if there := misfit.Sample.In(&seen); there != nil && (slices.Contains(there.Types, misfit.Type) || misfit.Type == nil && there.Null) {
					place = b.Origin(row)
					failure.Err = fmt.Errorf("%s: %w", place, failure.Err)
				}
			}
		})
	}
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
