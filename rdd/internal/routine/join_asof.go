package routine

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// timelines has the held rows of each key that have an AsOf value, in the order of that.
type timelines struct {
	values []batch.Vector // one column, with a value for each held row
	rows   []int32
	ranks  []uint64 // beside rows, and one more that bisect may read
	starts []int32  // of each key's rows, and then the end of the last
}

func newTimelines(values batch.Vector, ids []int32, keys int) *timelines {
	words := make([]int, len(ids))
	for row, id := range ids {
		words[row] = int(id)
	}
	t := &timelines{values: []batch.Vector{values}, starts: make([]int32, keys+1)}
	t.rows = keyed.Directions{false, false}.Order().Sorted(batch.New(batch.Of(words), values))
	if values.MayMiss() {
		t.rows = slices.DeleteFunc(t.rows, func(row int32) bool { return values.IsMissing(int(row)) })
	}
	ranks := batch.Values[uint64](batch.Of(words))
	batch.Rank(values.Unmarked(), ranks)
	t.ranks = make([]uint64, len(t.rows)+1)
	for i, row := range t.rows {
		t.ranks[i] = ranks[row]
		t.starts[ids[row]+1]++
	}
	for id := range keys {
		t.starts[id+1] += t.starts[id]
	}
	return t
}

// seeker looks rows up in timelines. It keeps its buffers between calls.
type seeker struct {
	ranks        []uint64
	ends, widths []int32
}

// latest returns, for each key's number and value, the held row that matches, or -1.
func (s *seeker) latest(t *timelines, ids []int32, values batch.Vector) []int32 {
	s.ranks, s.ends, s.widths = batch.Sized(s.ranks, len(ids)), batch.Sized(s.ends, len(ids)), batch.Sized(s.widths, len(ids))
	exact, mayMiss, own := batch.Rank(values.Unmarked(), s.ranks), values.MayMiss(), []batch.Vector{values}
	for row, id := range ids {
		if s.ends[row], s.widths[row] = 0, 0; id >= 0 && (!mayMiss || !values.IsMissing(row)) {
			s.ends[row], s.widths[row] = t.starts[id], t.starts[id+1]-t.starts[id]
		}
	}
	s.bisect(t.ranks)
	found := s.widths
	for row, id := range ids {
		from, end := int(t.starts[max(id, 0)]), int(s.ends[row])
		if !exact && end > from && t.ranks[end-1] == s.ranks[row] {
			end = t.settle(from, end, own, row)
		}
		if found[row] = -1; end > from {
			found[row] = t.rows[end-1]
		}
	}
	return found
}

// bisect moves each row's end past the held ranks, among its width of them, that are not above its own.
// All rows take each step together and with no branch, so the processor has many cache misses under way at once.
func (s *seeker) bisect(held []uint64) {
	ends, ranks := s.ends, s.ranks
	for widest := slices.Max(s.widths); widest > 0; widest /= 2 {
		for row, width := range s.widths {
			_, above := bits.Sub64(ranks[row], held[ends[row]+(width-1)/2], 0)
			ends[row] += (width + 1) / 2 & (int32(above) - 1)
			s.widths[row] = width / 2
		}
	}
}

// settle returns the end of the rows from from to to that are not above a value, whose rank the last of them has.
func (t *timelines) settle(from, to int, values []batch.Vector, row int) int {
	isAbove := func(i int) bool {
		return t.ranks[i] == t.ranks[to-1] && batch.Compare(t.values, int(t.rows[i]), values, row) > 0
	}
	if !isAbove(to - 1) {
		return to
	}
	return from + sort.Search(to-1-from, func(i int) bool { return isAbove(from + i) })
}

// largeAsOf is the spilledJoin with AsOf. It sorts the rows of both
// sides together by key and value, gives each streamed row the last held one before it, and sorts
// the result back. A row is the key, the value, its position if it is streamed, and both sides' other columns.
type largeAsOf struct {
	Join
	step   plan.Step
	sorter *keyed.Sorter
	next   int
}

func newLargeAsOf(k Join, step plan.Step) *largeAsOf {
	return &largeAsOf{Join: k, step: step, sorter: keyed.NewSorter(step, make(keyed.Directions, k.Width+1).Order())}
}

// add must be given the held rows first, so that they come before streamed ones of the same value.
func (j *largeAsOf) add(input int, b *batch.Batch) {
	positions := batch.Absent(batch.Int, b.N)
	if input == 0 {
		positions.Missing, j.next = nil, fill(batch.Values[int](positions), j.next, 1)
	}
	cols := append(slices.Clip(b.Cols[:j.Width]), j.AsOf[input].Read(b.Cols), positions)
	flow := j.Flow(j.step.Node(), input)
	for c := j.Width; c < len(j.step.Node().Schema); c++ {
		switch ref, isOwn := flow.Gives(c); {
		case !needed(j.step, c):
			cols = append(cols, batch.Vector{})
		case isOwn:
			cols = append(cols, b.Cols[ref.Column])
		default:
			cols = append(cols, batch.Make(j.step.Node().Schema[c].Type, b.N))
		}
	}
	j.sorter.Add(b.With(cols...))
}

func (j *largeAsOf) emit(out batch.Sink) {
	byPosition := keyed.NewSorter(j.step, keyed.ByLeading(1, false))
	defer byPosition.Close()
	_, heldAt := j.places(j.step.Node())
	var breaks keyed.Breaks
	var pool, last, left batch.Batch // last is the present key's latest held row, if it has had one
	j.sorter.Emit(func(b *batch.Batch) {
		var starts []int32
		if j.Width > 0 {
			starts = breaks.Next(b.With(b.Cols[:j.Width]...))
		}
		if pool.Clear(); last.N > 0 {
			pool.Append(&last)
		}
		pool.Append(b.With(b.Cols[heldAt+2:]...))
		streamed, held, latest := j.pair(b, starts, last.N)
		if last.Clear(); latest >= 0 {
			last.Append(pool.Slice(latest, latest+1))
		}
		left.Gather(b.With(slices.Concat(b.Cols[j.Width+1:j.Width+2], b.Cols[:j.Width], b.Cols[j.Width+2:heldAt+2])...), streamed)
		right := make([]batch.Vector, len(pool.Cols))
		for c, col := range pool.Cols {
			if col.Type != nil {
				right[c].AppendRowsOrMissing(col.Type, col, held)
			}
		}
		left.With(slices.Concat(left.Cols, right)...).Emit(byPosition.Add)
	})
	byPosition.Emit(func(b *batch.Batch) { b.With(b.Cols[1:]...).EmitIsolated(out) })
}

// pair returns the streamed rows of b that stay, the match of each or -1, and the latest held row at the end.
// Starts lists the rows that begin a key. The held rows are counted after those that are carried over: one or none.
func (j *largeAsOf) pair(b *batch.Batch, starts []int32, carried int) (streamed, held []int32, latest int) {
	latest = carried - 1
	for row := range b.N {
		if len(starts) > 0 && int(starts[0]) == row {
			starts, latest = starts[1:], -1
		}
		switch {
		case slices.ContainsFunc(b.Cols[:j.Width+1], func(col batch.Vector) bool { return col.IsMissing(row) }):
			latest = -1 // only such rows are left of the key
		case b.Cols[j.Width+1].IsMissing(row):
			latest = carried + row
		}
		if !b.Cols[j.Width+1].IsMissing(row) && (j.KeepStreamed || (latest < 0) == j.Unmatched) {
			streamed, held = append(streamed, int32(row)), append(held, int32(latest))
		}
	}
	return streamed, held, latest
}

func (j *largeAsOf) close() { j.sorter.Close() }
