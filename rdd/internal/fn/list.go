package fn

import (
	"fmt"
	"reflect"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// ListField returns the column that holds a list of the given rows, as Glom and
// the grouping operators make it.
func ListField(rows batch.Schema) batch.Field {
	lone := rows[0]
	switch {
	case len(rows) > 1:
		return batch.Field{Name: "value", Type: batch.RowType.SliceOf(), Parts: rows}
	case lone.Holes:
		return batch.Field{Name: lone.Name, Type: batch.Any.SliceOf()}
	case lone.Nullable && lone.Type.Kind() != reflect.Pointer && lone.Type.Kind() != reflect.Interface:
		return batch.Field{Name: lone.Name, Type: batch.TypeOf(reflect.PointerTo(lone.Type.Go)).SliceOf(), Holes: true}
	default:
		return batch.Field{Name: lone.Name, Type: lone.Type.SliceOf(), Parts: lone.Parts}
	}
}

// BindElements binds rows to the elements of a slice type.
func BindElements(rows batch.Schema, list *batch.Type) (*Binding, error) {
	if list.Kind() != reflect.Slice {
		return nil, fmt.Errorf("a partition arrives as a slice, not as %s", list)
	}
	return Bind(rows, []*batch.Type{list.Elem()})
}

// Cast returns the binding that gives rows the types of other columns. Unlike a
// parameter, a Nullable column can hold a missing value.
func Cast(rows, to batch.Schema) (*Binding, error) {
	if len(to) == 1 && to[0].Type == batch.RowType && (to[0].Open || len(rows) > 1 || rows.IsOpen()) {
		return Bind(rows, to.Types())
	}
	source := &Binding{Uses: everyColumn(rows), apply: func(cols []batch.Vector, _ int) ([]batch.Vector, *misfit) {
		return cols, nil
	}}
	if rows.IsOpen() {
		source, rows = spread(rows, len(to)), Untyped(len(to))
	}
	if len(rows) != len(to) {
		return nil, fmt.Errorf("%d columns are not %d", len(rows), len(to))
	}
	converters := make([]converter, len(to))
	for c := range to {
		var err error
		if converters[c], err = castColumn(rows[c], to[c]); err != nil {
			return nil, err
		}
	}
	return &Binding{Uses: source.Uses, apply: func(cols []batch.Vector, n int) ([]batch.Vector, *misfit) {
		cols, bad := source.apply(cols, n)
		out := make([]batch.Vector, len(to))
		for c := 0; c < len(to) && bad == nil; c++ {
			out[c], bad = converters[c](cols[c])
		}
		return out, bad
	}}, nil
}

func castColumn(from, to batch.Field) (converter, error) {
	if from.Type == to.Type {
		return func(col batch.Vector) (batch.Vector, *misfit) { return col, nil }, nil
	}
	from.Name = to.Name
	values, err := convert(from, to.Type)
	if err != nil || !to.Nullable {
		return values, err
	}
	return func(col batch.Vector) (batch.Vector, *misfit) {
		var rows []int32
		places := make([]int32, col.Len())
		for i := range places {
			if places[i] = -1; !col.IsMissing(i) {
				places[i], rows = int32(len(rows)), append(rows, int32(i))
			}
		}
		var present, out batch.Vector
		present.AppendRows(col, rows)
		converted, bad := values(present)
		if bad != nil {
			return out, &misfit{int(rows[bad.row]), bad.err}
		}
		out.AppendRowsOrMissing(to.Type, converted, places)
		return out, nil
	}, nil
}
