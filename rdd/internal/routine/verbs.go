package routine

import (
	"errors"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Pick gives a column for each of Refs.
type Pick struct{ Refs []column.Ref }

// Flow says which columns it reads and gives.
func (k Pick) Flow(_ *plan.Node, _ int) plan.Flow {
	return plan.Flow{Gives: func(c int) (column.Ref, bool) { return k.Refs[c], true }}
}

// Run implements plan.Routine.
func (k Pick) Run(step plan.Step, out batch.Sink) {
	cols, raw := make([]batch.Vector, len(k.Refs)), make([]bool, len(k.Refs))
	for i, ref := range k.Refs {
		raw[i] = ref.Field.Nested != nil && step.Raw(i)
	}
	step.Read(0, func(b *batch.Batch) {
		for i, ref := range k.Refs {
			if needed(step, i) && raw[i] {
				cols[i] = ref.ReadRaw(b.Cols)
			} else if needed(step, i) {
				cols[i] = ref.Read(b.Cols)
			}
		}
		out(b.With(cols...))
	})
}

// replaced returns cols with v as column c, which may be a new last one.
func replaced(cols []batch.Vector, c int, v batch.Vector) []batch.Vector {
	return slices.Concat(cols[:c], []batch.Vector{v}, cols[min(c+1, len(cols)):])
}

// WithColumn makes a function's result the column of index Column. The function
// is not called for a row that lacks a value which it needs.
type WithColumn struct {
	Call
	Column int
	// Result makes the column of the function's result, which is its column 0.
	Result column.Ref
}

// Flow says which columns it reads and gives.
func (k WithColumn) Flow(n *plan.Node, _ int) plan.Flow {
	return replacing(k.Column, arguments(n, k.Func, 0, 0)...)
}

// Run implements plan.Routine.
func (k WithColumn) Run(step plan.Step, out batch.Sink) {
	bind := bindAfter(step, k.Func, 0)
	caller := step.Caller(k.Func)
	pass := func(part *batch.Batch, _, results []batch.Vector) {
		out(part.With(replaced(part.Cols, k.Column, k.Result.Read(results))...))
	}
	step.Read(0, func(b *batch.Batch) { caller.MapRows(b, bind, 0, pass) })
}

// Fill puts the one value of Values[i] wherever column Columns[i] lacks one.
type Fill struct {
	Columns []int
	Values  []batch.Vector
}

// Flow says which columns it reads and gives.
func (Fill) Flow(n *plan.Node, _ int) plan.Flow { return passing(n) }

// Run implements plan.Routine.
func (k Fill) Run(step plan.Step, out batch.Sink) {
	filled := make([]batch.Vector, len(k.Columns))
	step.Read(0, func(b *batch.Batch) {
		cols := slices.Clone(b.Cols)
		for i, c := range k.Columns {
			if cols[c].Type != nil && cols[c].MayMiss() {
				fillMissing(&filled[i], cols[c], k.Values[i])
				cols[c] = filled[i]
			}
		}
		out(b.With(cols...))
	})
}

func fillMissing(out *batch.Vector, col, value batch.Vector) {
	out.Clear()
	out.Append(col.Unmarked())
	for row := range col.Len() {
		switch {
		case !col.IsMissing(row):
		case value.Type.Mutable():
			out.Put(row, value.Clone(), 0)
		default:
			out.Put(row, value, 0)
		}
	}
}

// Explode gives a row for each element of the lists in column Column.
type Explode struct{ Column int }

// Flow says which columns it reads and gives.
func (k Explode) Flow(_ *plan.Node, _ int) plan.Flow {
	return replacing(k.Column, column.Ref{Column: k.Column})
}

// Run implements plan.Routine.
func (k Explode) Run(step plan.Step, out batch.Sink) {
	others := make([]bool, len(step.Node().Schema))
	for c := range others {
		others[c] = c != k.Column && needed(step, c)
	}
	var elements batch.Vector
	var repeated batch.Batch
	step.Read(0, func(b *batch.Batch) {
		lists, rest := b.Cols[k.Column], b.Only(others)
		if lists.Type == rawjson.Type {
			lists = rawjson.Lists(lists)
		}
		for first, skip := 0, 0; first < b.N; {
			list, element := first, skip
			elements.Clear()
			first, skip = batch.Flatten(&elements, lists, first, skip, batch.Size)
			repeated.Gather(rest, owners(lists, list, element, elements.Len()))
			done := 0
			repeated.EmitIsolated(func(part *batch.Batch) {
				out(part.With(replaced(part.Cols, k.Column, elements.Slice(done, done+part.N))...))
				done += part.N
			})
		}
	})
}

// Skip drops the first N rows of an RDD.
type Skip struct {
	N int
	// Dropped has how many rows each of the first partitions loses, once an earlier
	// job has counted them. All but the last of those lose every row.
	Dropped []int
}

// Flow says which columns it reads and gives.
func (*Skip) Flow(n *plan.Node, _ int) plan.Flow { return passing(n) }

// Run implements plan.Routine. The rows are right if each partition still has those that were
// counted, and the ones that must lose all their rows have no more.
func (k *Skip) Run(step plan.Step, out batch.Sink) {
	left, partition := 0, step.Partition()
	if partition < len(k.Dropped) {
		left = k.Dropped[partition]
	}
	losesAll := partition+1 < len(k.Dropped)
	changed := func() {
		core.Failf("the rows are not those that were counted a moment ago: Cache the RDD first, or call Offset again")
	}
	step.Read(0, func(b *batch.Batch) {
		if left < b.N && losesAll {
			changed()
		}
		if left < b.N {
			out(b.Slice(left, b.N))
		}
		left = max(0, left-b.N)
	})
	if left > 0 {
		changed()
	}
}

// FewValues fails soon after a column has had more than Most values. It looks at the first
// rows and then at some, so it costs little, and need not see every such column.
type FewValues struct {
	Column  column.Ref
	Most    int
	Refusal string
}

// Flow says which columns it reads and gives.
func (k FewValues) Flow(n *plan.Node, _ int) plan.Flow { return passing(n, k.Column) }

// Run implements plan.Routine.
func (k FewValues) Run(step plan.Step, out batch.Sink) {
	const first, every = 16, 32
	var values keyed.Index
	batches := 0
	step.Read(0, func(b *batch.Batch) {
		if batches++; batches <= first || batches%every == 0 {
			if values.Insert([]batch.Vector{k.Column.Read(b.Cols)}, b.N); values.Len() > k.Most+1 { // one may be missing
				core.Failf("%s", k.Refusal)
			}
		}
		out(b)
	})
}

// Place adds two last columns that say where each row is: its partition, and its
// index there.
type Place struct{}

// Flow says which columns it reads and gives.
func (Place) Flow(n *plan.Node, _ int) plan.Flow { return passing(n) }

// Run implements plan.Routine.
func (Place) Run(step plan.Step, out batch.Sink) {
	var partitions, indexes []int
	next := 0
	step.Read(0, func(b *batch.Batch) {
		partitions, indexes = batch.Sized(partitions, b.N), batch.Sized(indexes, b.N)
		fill(partitions, step.Partition(), 0)
		next = fill(indexes, next, 1)
		out(b.With(append(slices.Clip(b.Cols), batch.Of(partitions), batch.Of(indexes))...))
	})
}

// Unfold turns rows of (Width keys, a list of column numbers, a list of values)
// into the keys and those columns. A cell that no number names is missing, or
// with Zeros is zero.
type Unfold struct {
	Width int
	Zeros bool
}

// Run implements plan.Routine.
func (k Unfold) Run(step plan.Step, out batch.Sink) {
	fields := step.Node().Schema[k.Width:]
	const mostCells = 1 << 18
	rows := max(1, mostCells/max(len(fields), 1))
	step.Read(0, func(b *batch.Batch) {
		for from := 0; from < b.N; from += rows {
			out(k.unfold(b.Slice(from, min(from+rows, b.N)), fields))
		}
	})
}

func (k Unfold) unfold(b *batch.Batch, fields batch.Schema) *batch.Batch {
	cells := make([]batch.Vector, len(fields))
	for c, field := range fields {
		if cells[c] = batch.Absent(field.Type, b.N); k.Zeros {
			cells[c].Missing = nil
		}
	}
	for row, numbers := range batch.Values[[]int](b.Cols[k.Width]) {
		values := b.Cols[k.Width+1].Element(row)
		for i, c := range numbers {
			cells[c].Put(row, values, i)
		}
	}
	return b.With(slices.Concat(b.Cols[:k.Width], cells)...)
}

// Survey gives the batch.Shape of one column of a partition.
type Survey struct{ Column int }

// Flow says which columns it reads and gives.
func (k Survey) Flow(_ *plan.Node, _ int) plan.Flow {
	return plan.Flow{Reads: []column.Ref{{Column: k.Column}}}
}

// Run implements plan.Routine.
func (k Survey) Run(step plan.Step, out batch.Sink) {
	var shape batch.Shape
	step.Read(0, func(b *batch.Batch) {
		for row, col := 0, b.Cols[k.Column]; row < b.N; row++ {
			if col.Type == rawjson.Type {
				batch.Values[rawjson.Value](col)[row].Observe(&shape)
			} else {
				shape.Observe(col.Value(row))
			}
		}
	})
	out(batch.New(batch.Of([]batch.Shape{shape})))
}

// NumberCells replaces the values of column Column with their indexes among Values.
// The number is missing where the cell in the column after it is.
type NumberCells struct {
	Column int
	Values batch.Vector
}

// Run implements plan.Routine.
func (k NumberCells) Run(step plan.Step, out batch.Sink) {
	finder := keyed.Finder{Index: new(keyed.Index)}
	finder.Index.Insert([]batch.Vector{k.Values}, k.Values.Len())
	step.Read(0, func(b *batch.Batch) {
		numbers := batch.Make(batch.Int, b.N)
		for row, id := range finder.Find(b.Cols[k.Column:k.Column+1], b.N) {
			if id < 0 {
				b.Fail(row, errors.New("the rows have changed since their values became columns: Pivot them again"))
			}
			batch.Values[int](numbers)[row] = int(id)
			if b.Cols[k.Column+1].IsMissing(row) {
				numbers.SetMissing(row)
			}
		}
		out(b.With(replaced(b.Cols, k.Column, numbers)...))
	})
}
