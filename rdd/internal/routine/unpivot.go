package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Unpivot replaces the last columns, which have one type and are as many as Names, with
// a name and a value. It gives a row for each of their cells that is not missing.
type Unpivot struct{ Names batch.Vector }

// Flow says which columns it reads and gives.
func (k Unpivot) Flow(n *plan.Node, _ int) plan.Flow {
	kept := len(n.Schema) - 2
	return plan.Flow{Reads: plan.First(kept + k.Names.Len())[kept:], Gives: plan.Leading(kept)}
}

// Run implements plan.Routine.
func (k Unpivot) Run(step plan.Step, out batch.Sink) {
	kept, width := len(step.Node().Schema)-2, k.Names.Len()
	long := &batch.Batch{Cols: make([]batch.Vector, kept+2)}
	gatherers := make([]gatherer, kept+2)
	names := k.Names.Coded(&batch.Coding{Dictionary: &k.Names, Codes: counting(width)})
	var cells batch.Vector // column after column
	var found cellList
	step.Read(0, func(b *batch.Batch) {
		cells.Clear()
		for _, col := range b.Cols[kept:] {
			cells.Append(col)
		}
		missing, from := missingOf(cells), append(slices.Clip(b.Cols[:kept]), names, cells.Unmarked())
		for row := 0; row < b.N; {
			row = found.fill(missing, row, b.N, width)
			long.N, long.Origin = len(found.rows), nil
			if b.Origin != nil {
				long.Origin = func(i int) string { return b.Origin(int(found.rows[i])) }
			}
			for c, col := range from {
				if needed(step, c) {
					long.Cols[c] = gatherers[c].gather(col, [][]int32{found.rows, found.columns, found.places}[max(0, c-kept+1)])
				}
			}
			long.EmitIsolated(out)
		}
	})
}

func counting(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// missingOf returns 1 for each value that is missing, and 0 for the others.
func missingOf(v batch.Vector) []uint8 {
	marks := v.Marks()
	if marks == nil {
		marks = make([]bool, v.Len())
	}
	return batch.Values[uint8](batch.Of(marks))
}

// cellList has some cells' rows and columns, and their places if the columns lie one after another.
type cellList struct{ rows, columns, places []int32 }

// fill lists about a batch's worth of the cells that are not missing, from a row on. It returns the next row.
func (l *cellList) fill(missing []uint8, row, height, width int) int {
	room, n := max(batch.Size, width), 0
	rows, columns, places := batch.Sized(l.rows, room), batch.Sized(l.columns, room), batch.Sized(l.places, room)
	for ; row < height && n+width <= room; row++ {
		for c, place := 0, row; c < width; c, place = c+1, place+height {
			rows[n], columns[n], places[n] = int32(row), int32(c), int32(place)
			n += 1 - int(missing[place]) // no branch, since the processor could not predict it
		}
	}
	l.rows, l.columns, l.places = rows[:n], columns[:n], places[:n]
	return row
}

// gatherer picks rows of a column, and keeps its codes. It reuses its memory.
type gatherer struct{ values, codes batch.Vector }

func (g *gatherer) gather(col batch.Vector, rows []int32) batch.Vector {
	g.values.Clear()
	g.values.AppendRows(col, rows)
	coding := col.Coding()
	if coding == nil {
		return g.values
	}
	g.codes.Clear()
	g.codes.AppendRows(batch.Of(coding.Codes), rows)
	return g.values.Coded(&batch.Coding{Dictionary: coding.Dictionary, Codes: batch.Values[int32](g.codes)})
}
