package rdd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// These steps give rows the columns that an operator needs. Each returns its
// input if that has them already.

// openRows describes rows whose columns only the job learns.
var openRows = batch.Schema{{Name: "value", Type: batch.RowType, Open: true}}

// pairs returns rows whose first column is a key, and that have a value.
func (op operation) pairs(n *plan.Node) *plan.Node {
	switch {
	case n.Schema[0].Open:
		return op.inPlace(joined(batch.Schema{{Type: batch.Any}}, openRows), routine.SplitKey{}, n)
	case len(n.Schema) == 1:
		op.Failf("the rows have one column (%s), and need a key and a value: make pairs with Map or KeyBy", n.Schema)
	}
	return n
}

// project keeps the columns from index from up to to.
func (op operation) project(n *plan.Node, from, to int) *plan.Node {
	return op.narrow(n.Schema[from:to], routine.Project{Columns: upTo(from, to)}, n)
}

func upTo(from, to int) []int {
	indexes := make([]int, to-from)
	for i := range indexes {
		indexes[i] = from + i
	}
	return indexes
}

// cast replaces width columns, which start at index skip, with the columns to.
func (op operation) cast(n *plan.Node, skip, width int, to batch.Schema) *plan.Node {
	from := n.Schema[skip : skip+width]
	if slices.EqualFunc(from, to, sameType) {
		return n
	}
	_, err := fn.Cast(from, to)
	op.Must(err)
	cast := op.inPlace(slices.Concat(n.Schema[:skip], to, n.Schema[skip+width:]), routine.Cast{Skip: skip, From: from, To: to}, n)
	if skip == 0 && to[0].Type == batch.Float && from[0].Type != batch.Float {
		cast.Partitioner = nil // 1.0 does not hash as 1 does
	}
	return cast
}

func sameType(a, b batch.Field) bool { return a.Type == b.Type && a.Open == b.Open }

// asKey makes the first width columns one: a Row, if they are several.
func (op operation) asKey(n *plan.Node, width int) *plan.Node {
	if key := n.Schema[:width]; width > 1 || key[0].Open {
		return op.cast(n, 0, width, batch.Schema{{Name: "key", Type: batch.RowType, Parts: key}})
	}
	return n
}

// closed returns rows with known columns: if there are open ones, width columns of type any.
func (op operation) closed(n *plan.Node, width int) *plan.Node {
	if n.Schema.IsOpen() {
		return op.cast(n, 0, len(n.Schema), fn.Untyped(width))
	}
	return n
}

// alike returns the rows of several nodes with the same column types, and those columns.
func (op operation) alike(nodes ...*plan.Node) ([]*plan.Node, batch.Schema) {
	common, nodes := nodes[0].Schema, slices.Clone(nodes)
	for i := 1; i < len(nodes); i++ {
		var err error
		nodes[i] = op.inOrderOf(common, nodes[i])
		if common, err = commonColumns(common, nodes[i].Schema); err != nil {
			op.Failf("the RDDs need the same column types: %w", err)
		}
	}
	for i, n := range nodes {
		nodes[i] = op.cast(n, 0, len(n.Schema), common)
	}
	return nodes, common
}

// inOrderOf puts the columns of n in the order of others that have the same names.
func (op operation) inOrderOf(columns batch.Schema, n *plan.Node) *plan.Node {
	if len(columns) != len(n.Schema) || columns.IsOpen() || n.Schema.IsOpen() {
		return n
	}
	order, clash := column.Align(columns.Names(), n.Schema.Names())
	if clash != nil {
		op.Failf("both RDDs have a column %q, but by position it would meet %q: give them the same names with Rename or Named, or one order with Select",
			columns[clash.Place].Name, n.Schema[clash.Place].Name)
	}
	if order == nil {
		return n
	}
	return op.reordered(n, order)
}

// reordered returns the columns of n in another order.
func (op operation) reordered(n *plan.Node, order []int) *plan.Node {
	schema := make(batch.Schema, len(order))
	for i, c := range order {
		schema[i] = n.Schema[c]
	}
	return op.rearranged(n, schema, order)
}

// commonColumns returns columns that can hold the rows of both a and b. Where one
// side's type is known only to the job, the other's decides.
func commonColumns(a, b batch.Schema) (batch.Schema, error) {
	switch sameShape := slices.EqualFunc(a, b, func(x, y batch.Field) bool { return x.Open == y.Open }); {
	case sameShape:
	case a.IsOpen() && b.IsOpen():
		return openRows, nil
	case a.IsOpen():
		a = untypedLike(b)
	case b.IsOpen():
		b = untypedLike(a)
	default:
		return nil, fmt.Errorf("one has (%s) and the other (%s)", a, b)
	}
	common := slices.Clone(a)
	for i := range common {
		var ok bool
		if common[i], ok = commonColumn(a[i], b[i]); !ok && a[i].Type.String() == b[i].Type.String() {
			return nil, fmt.Errorf("one has an earlier declaration of %s: make that RDD again", a[i].Type)
		} else if !ok {
			return nil, fmt.Errorf("one has (%s) and the other (%s)", a, b)
		}
	}
	return common, nil
}

func untypedLike(columns batch.Schema) batch.Schema {
	untyped := make(batch.Schema, len(columns))
	for i, column := range columns {
		untyped[i] = batch.Field{Name: column.Name, Type: batch.Any}
	}
	return untyped
}

func commonColumn(a, b batch.Field) (common batch.Field, ok bool) {
	switch common = a; {
	case a.Type == b.Type:
		if !slices.EqualFunc(a.Parts, b.Parts, sameType) {
			common.Parts = nil
		}
	case a.Type == batch.Any, a.Shown() == b.Shown() && b.Holes:
		common = b
	case b.Type != batch.Any && a.Shown() != b.Shown():
		return common, false
	}
	common.Name, common.Nested, common.Blank = a.Name, eitherNested(a.Nested, b.Nested), a.Blank && b.Blank
	if common.Dates = a.Dates && b.Dates; a.Type != b.Type {
		common.Nested = nil
	}
	common.Nullable = a.Nullable || b.Nullable || (a.Type == batch.Any) != (b.Type == batch.Any)
	return common, true
}

// mixed returns the column that can hold the values of all of refs, and makes them give its type.
// Called words one of them for a message.
func (op operation) mixed(refs []column.Ref, called func(i int) string) batch.Field {
	if slices.ContainsFunc(refs, func(ref column.Ref) bool { return ref.Field.Type != refs[0].Field.Type }) {
		for i := range refs {
			refs[i] = refs[i].Dereferenced()
		}
	}
	common, typedBy := refs[0].Field, 0
	for i, ref := range refs {
		wider, ok := mixedColumn(common, ref.Field)
		if !ok {
			op.Failf("%s is %s and %s is %s, so they cannot be one column: give them one type with WithColumn first%s",
				called(typedBy), common.Shown(), called(i), ref.Field.Shown(), strings.TrimRight("\n  "+cmp.Or(common.WhyText, ref.Field.WhyText), "\n "))
		}
		if wider.Type != common.Type || common.Blank {
			typedBy = i
		}
		common = wider
	}
	for i, ref := range refs {
		if ref.Field.Shown() != common.Shown() || ref.Field.Blank && !common.Blank {
			if ref.Field.Type != common.Type {
				refs[i] = ref.As(common.Type)
			}
			refs[i].Field = common
		}
	}
	return common
}

// mixedColumn is commonColumn, but lets an int meet a float64, and a blank column any other.
func mixedColumn(a, b batch.Field) (common batch.Field, ok bool) {
	isNumber := func(f batch.Field) bool { return f.Type == batch.Int || f.Type == batch.Float }
	switch {
	case b.Blank:
		common = a
	case a.Blank:
		common = b
	case a.Type != b.Type && isNumber(a) && isNumber(b):
		common = batch.Field{Type: batch.Float}
	default:
		return commonColumn(a, b)
	}
	common.Nullable = a.Nullable || b.Nullable
	return common, true
}
