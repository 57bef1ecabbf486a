package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
)

// spanning computes a function that has a Span. Rows that are not in the order of its
// value are sorted by that, and their results back again.
func (s *segment) spanning(spec stat.Spec) windowColumn {
	results := &cursor{ref: column.Ref{Column: 0}}
	write := s.space.Writer(&results.run)
	if sorted := s.sortedBy(spec.Span.By); sorted == s {
		s.span(spec, func(values batch.Vector) { batch.New(values).Emit(write) })
	} else {
		byPosition := keyed.NewSorter(s.step, keyed.ByLeading(1, false))
		defer byPosition.Close()
		byPosition.Expected, byPosition.Need = s.rows, []bool{false, true}
		positions, at := sorted.cursor(column.Ref{Column: s.width}), 0
		sorted.span(spec, func(values batch.Vector) {
			batch.New(positions.read(at, at+values.Len()), values).Emit(byPosition.Add)
			at += values.Len()
		})
		byPosition.Emit(func(b *batch.Batch) { write(b.With(b.Cols[1])) })
	}
	return func(b *batch.Batch, _ []int32, at int) batch.Vector { return results.read(at, at+b.N) }
}

// span passes on the results for rows that are in order.
func (s *segment) span(spec stat.Spec, sink func(batch.Vector)) {
	spanner, values := stat.NewSpanner(spec), s.cursor(spec.Span.By)
	s.each(s.uses(spec.Args...), func(b *batch.Batch, ids []int32, at int) {
		checkWhole(s.step, spanner.Bytes(), "the frame of a Within aggregate")
		keyEnd := s.starts[ids[b.N-1]+1]
		spanner.Next(ids, values.read(at, min(at+b.N+1, keyEnd)), b.Cols, sink)
	})
}

// sortedBy returns s, if each key's rows are in the order of a value. Otherwise it returns a sorted
// copy of the columns that such functions take, with each row's position in s as a last column.
func (s *segment) sortedBy(by column.Ref) *segment {
	if known := s.sorted[by.Path]; known != nil {
		return known
	}
	var order stat.Ordering
	inOrder := true
	s.each(s.uses(by), func(b *batch.Batch, ids []int32, _ int) { inOrder = inOrder && order.Holds(ids, by.Read(b.Cols)) })
	if s.sorted[by.Path] = s; !inOrder {
		s.sorted[by.Path] = s.sortedCopy(by, &order)
	}
	return s.sorted[by.Path]
}

func (s *segment) sortedCopy(by column.Ref, order *stat.Ordering) *segment {
	reads := []column.Ref{by}
	for _, spec := range s.specs {
		if spec.Span != nil && spec.Span.By.Path == by.Path {
			reads = append(reads, spec.Args...)
		}
	}
	leading, need := keyed.Directions{false, false, false}, s.uses(reads...)
	sorter := keyed.NewSorter(s.step, leading.Order())
	defer sorter.Close()
	sorter.Expected, sorter.Need = s.rows, slices.Concat(leading, need, []bool{true})
	var keys, positions []int
	s.each(need, func(b *batch.Batch, ids []int32, at int) {
		keys, positions = located(keys, positions, ids, at)
		sorter.Add(b.With(slices.Concat([]batch.Vector{batch.Of(keys)}, order.Columns(by.Read(b.Cols)), b.Only(need).Cols, []batch.Vector{batch.Of(positions)})...))
	})
	sorted := &segment{step: s.step, width: s.width + 1, rows: s.rows, starts: s.starts}
	write := s.space.Writer(&sorted.run)
	sorter.Emit(func(b *batch.Batch) { write(b.With(b.Cols[len(leading):]...)) })
	return sorted
}
