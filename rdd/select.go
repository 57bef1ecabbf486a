package rdd

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Select keeps the named columns, in the order given, so the first becomes the
// key. Letter case, spaces and punctuation do not matter, and a path such as
// "customer.city" or "tags.0" reaches into a nested value. If each row is one
// struct, it selects among its fields. A file's other columns are not parsed.
// In the shell a name needs no quotes, and an expression may stand in its place.
//
//	r.Select(names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept if the key stays first.
// Scala: rdd.map(row => (row.a, row.b))
func (r *RDD) Select(names ...string) *RDD {
	op := r.begin("Select")
	if len(names) == 0 {
		op.Failf("name at least one of the columns %q", r.node.Schema.Names())
	}
	op, rows := op.let(r.node, r.lets)
	return op.result(op.pick(rows, op.refs(rows, names)))
}

// Cols stands for the columns that match any of the globs, in the table's order, wherever
// a list of names goes. In a glob, * is any text, ? any character, and [a-c] one of those.
// One that is a column's name means that column, and one that matches none is an error.
// An aggregate of Cols is an aggregate for each column but the keys.
//
//	Cols(globs...) string
//
// Scala: df.select(df.colRegex("`wk.*`"))
func Cols(globs ...string) string { return column.Matching(globs) }

// Except stands for the columns that Cols would leave out.
//
//	Except(globs...) string
func Except(globs ...string) string { return column.Others(globs) }

// isStruct reports whether each row is one struct with fields to show.
func isStruct(row batch.Schema) bool {
	return len(row) == 1 && column.HasFields(row[0].Type)
}

// pointsToRecords reports whether each row is a pointer to a struct that is best seen as its fields. One that prints
// itself is not, unless it is a protobuf message.
func pointsToRecords(n *plan.Node) bool {
	if n.Dialect != nil || len(n.Schema) != 1 || !column.PointsToRecord(n.Schema[0].Type) {
		return false
	}
	t := n.Schema[0].Type
	return !json.Marshals(t) && (!t.Go.Implements(batch.For[fmt.Stringer]().Go) || batch.IsBookkeeping(t.Go.Elem().Field(0)))
}

// records returns the structs, if the rows point to such.
func (op operation) records(n *plan.Node) *plan.Node {
	if pointsToRecords(n) {
		return op.pick(n, []column.Ref{column.At(n.Schema, 0).Opened()})
	}
	return n
}

// fields makes a column of each field of a lone struct column.
func (op operation) fields(n *plan.Node) *plan.Node { return op.fieldsNamed(n, column.OfField) }

// fieldsNamed leaves out the fields that get no name.
func (op operation) fieldsNamed(n *plan.Node, nameOf func(reflect.StructField) string) *plan.Node {
	var schema batch.Schema
	var offsets []uintptr
	for field := range n.Schema[0].Type.Go.Fields() {
		if name := nameOf(field); name != "" {
			schema = append(schema, batch.Field{Name: name, Type: batch.TypeOf(field.Type), Nullable: n.Schema[0].Nullable})
			offsets = append(offsets, field.Offset)
		}
	}
	if schema == nil {
		op.Failf("the tags of %s leave out every field", n.Schema[0].Type)
	}
	return op.narrow(schema.Distinct(), routine.Fields{Offsets: offsets}, n)
}

// Named names all the columns, in order. An empty name leaves a column as it is.
//
//	r.Named(names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept.
func (r *RDD) Named(names ...string) *RDD {
	op := r.begin("Named")
	rows := r.node
	if len(names) > 0 {
		rows = op.closed(rows, len(names))
	}
	if len(names) != len(rows.Schema) {
		op.Failf("there are %s for %s (%s)", say.Count(len(names), "name"), say.Count(len(rows.Schema), "column"), rows.Schema)
	}
	schema := slices.Clone(rows.Schema)
	for i, name := range names {
		if name != "" {
			schema[i].Name = op.newName(name)
		}
	}
	return op.result(op.inPlace(schema, nil, rows))
}

// DropNulls drops the rows in which a named column is missing or, with no names,
// any column.
//
//	r.DropNulls(names...) *RDD
//
// Dependency: narrow.
// Partitioner: kept.
// Scala: rdd.filter(row => row.a.isDefined)
func (r *RDD) DropNulls(names ...string) *RDD {
	op := r.begin("DropNulls")
	if len(names) == 0 {
		return op.result(op.dropNulls(r.node, upTo(0, len(r.node.Schema))))
	}
	refs := op.refs(r.node, names)
	if !slices.ContainsFunc(refs, func(ref column.Ref) bool { return !ref.IsColumn() }) {
		return op.result(op.dropNulls(r.node, columnsOfRefs(refs)))
	}
	rows, places := op.leading(r.node, refs)
	present := op.dropNulls(rows, upTo(0, len(refs)))
	schema := make(batch.Schema, len(places))
	for c, place := range places {
		schema[c] = r.node.Schema[c]
		schema[c].Nullable = present.Schema[place].Nullable
	}
	kept := op.rearranged(present, schema, places)
	kept.Partitioner = r.node.Partitioner
	return op.result(kept)
}

func columnsOfRefs(refs []column.Ref) (columns []int) {
	for _, ref := range refs {
		columns = append(columns, ref.Column)
	}
	return columns
}

func (op operation) dropNulls(n *plan.Node, columns []int) *plan.Node {
	schema := slices.Clone(n.Schema)
	for _, c := range columns {
		schema[c].Nullable = false
	}
	return op.inPlace(schema, routine.DropNulls{Columns: columns}, n)
}

// Columns returns the names of the columns. If a function returned the rows as
// Rows, it computes the first to learn how many there are.
//
//	r.Columns() []string
func (r *RDD) Columns() []string {
	op := r.begin("Columns")
	if !r.node.Schema.IsOpen() {
		return r.node.Schema.Names()
	}
	return spreadColumns(r.node.Schema, widths(r.node.Schema, op.take(r.node, 1))).Names()
}

// widths returns how many columns each column stands for in the given rows: for
// an open one, the most cells that it has.
func widths(schema batch.Schema, rows *batch.Batch) []int {
	widths := slices.Repeat([]int{1}, len(schema))
	for c, column := range schema {
		for i := 0; column.Open && i < rows.N; i++ {
			widths[c] = max(widths[c], len(batch.Values[Row](rows.Cols[c])[i]))
		}
	}
	return widths
}

// spreadColumns replaces each open column with its width in columns of type any.
func spreadColumns(schema batch.Schema, widths []int) (spread batch.Schema) {
	for c, column := range schema {
		if column.Open {
			column = batch.Field{Type: batch.Any}
		}
		spread = append(spread, slices.Repeat(batch.Schema{column}, widths[c])...)
	}
	return spread.Distinct()
}
