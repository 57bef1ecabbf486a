package stat

import (
	"container/heap"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// The frames here need all of their values.

// places returns, for each of n rows, its index among the listed rows, or -1.
func places(buffer []int32, n int, rows []int32) []int32 {
	buffer = batch.Sized(buffer, n)
	for row := range buffer {
		buffer[row] = -1
	}
	for i, row := range rows {
		buffer[row] = int32(i)
	}
	return buffer
}

// listFrame holds the frame's values as they are.
type listFrame struct {
	values  batch.Vector // the frame's are those from first to next
	first   int
	next    int
	present []bool // for each row of the frame
	places  []int32
	out     batch.Vector
}

func (f *listFrame) load(n int, rows []int32, args []batch.Vector) {
	// New memory, since the results so far point into the old.
	kept := batch.Vector{Type: f.values.Type}
	kept.Append(f.values.Slice(f.first, f.next))
	f.first, f.next = 0, kept.Len()
	kept.Append(args[0].Unmarked())
	f.values, f.places, f.out = kept, places(f.places, n, rows), batch.Make(kept.Type.SliceOf(), n)
}

func (f *listFrame) push(row int) {
	f.present = append(f.present, f.places[row] >= 0)
	if f.places[row] >= 0 {
		f.next++
	}
}

func (f *listFrame) pop() {
	if f.present[0] {
		f.first++
	}
	f.present = f.present[1:]
}

func (f *listFrame) note(row int) {
	if f.first == f.next {
		f.out.SetMissing(row)
	} else {
		f.out.SetElement(row, f.values.Slice(f.first, f.next))
	}
}

func (f *listFrame) clear()                { f.first, f.present = f.next, f.present[:0] }
func (f *listFrame) results() batch.Vector { return f.out }
func (f *listFrame) Bytes() int64          { return f.values.Bytes() }

// distinctFrame counts how often each value is in the frame.
type distinctFrame struct {
	running bool // nothing is popped, so repeats need not be queued

	index    keyed.Index
	numbers  []int32 // of each row's value, or -1
	counts   []int
	queue    []int32
	distinct int
	out      []int
}

func (f *distinctFrame) load(n int, rows []int32, args []batch.Vector) {
	if f.index.Len() > 4*len(f.queue)+8*batch.Size {
		f.shrink()
	}
	f.numbers, f.out = places(f.numbers, n, rows), batch.Sized(f.out, n)
	ids, _ := f.index.Insert([]batch.Vector{args[0].Unmarked()}, len(rows))
	for i, row := range rows {
		f.numbers[row] = ids[i]
	}
	f.counts = grown(f.counts, f.index.Len())
}

// shrink forgets the values that have left the frame.
func (f *distinctFrame) shrink() {
	old := f.index.Keys
	f.index, f.counts = keyed.Index{}, nil
	for i, number := range f.queue {
		if number >= 0 {
			ids, _ := f.index.Insert(old.Slice(int(number), int(number)+1).Cols, 1)
			f.queue[i], f.counts = ids[0], grown(f.counts, f.index.Len())
			f.counts[ids[0]]++
		}
	}
}

func (f *distinctFrame) push(row int) {
	number := f.numbers[row]
	if f.running && (number < 0 || f.counts[number] > 0) {
		return
	}
	f.queue = append(f.queue, number)
	if number < 0 {
		return
	}
	if f.counts[number] == 0 {
		f.distinct++
	}
	f.counts[number]++
}

func (f *distinctFrame) pop() {
	number := f.queue[0]
	f.queue = f.queue[1:]
	if number < 0 {
		return
	}
	f.counts[number]--
	if f.counts[number] == 0 {
		f.distinct--
	}
}

func (f *distinctFrame) clear() {
	for len(f.queue) > 0 {
		f.pop()
	}
}

func (f *distinctFrame) note(row int)          { f.out[row] = f.distinct }
func (f *distinctFrame) results() batch.Vector { return batch.Of(f.out) }
func (f *distinctFrame) Bytes() int64          { return f.index.Bytes() + int64(8*cap(f.counts)+4*cap(f.queue)) }

// quantileFrame keeps the frame's numbers in two heaps, whose tops are the two
// that the quantile lies between.
type quantileFrame struct {
	q         float64
	low, high side
	queue     []*number // nil for a row without one
	places    []int32
	floats    []float64
	buffer    []float64
	out       batch.Vector
}

type number struct {
	value float64
	rank  uint64
	side  *side
	index int
}

// side is a heap.Interface with the least number on top or, if sign is -1, the greatest.
type side struct {
	sign    int64
	numbers []*number
}

func (s *side) Len() int { return len(s.numbers) }

func (s *side) Less(i, j int) bool {
	flip := uint64(s.sign >> 1)
	return s.numbers[i].rank^flip < s.numbers[j].rank^flip
}

func (s *side) Swap(i, j int) {
	s.numbers[i], s.numbers[j] = s.numbers[j], s.numbers[i]
	s.numbers[i].index, s.numbers[j].index = i, j
}

func (s *side) Push(x any) {
	n := x.(*number)
	n.side, n.index = s, len(s.numbers)
	s.numbers = append(s.numbers, n)
}

func (s *side) Pop() any {
	last := s.numbers[len(s.numbers)-1]
	s.numbers = s.numbers[:len(s.numbers)-1]
	return last
}

func (f *quantileFrame) load(n int, rows []int32, args []batch.Vector) {
	f.places, f.floats, f.out = places(f.places, n, rows), Floats(args[0], &f.buffer), batch.Make(batch.Float, n)
}

func (f *quantileFrame) push(row int) {
	if f.places[row] < 0 {
		f.queue = append(f.queue, nil)
		return
	}
	x := f.floats[f.places[row]]
	n, side := &number{value: x, rank: batch.FloatRank(x)}, &f.low
	if f.high.Len() > 0 && n.rank > f.high.numbers[0].rank {
		side = &f.high
	}
	heap.Push(side, n)
	f.queue = append(f.queue, n)
}

func (f *quantileFrame) pop() {
	if n := f.queue[0]; n != nil {
		heap.Remove(n.side, n.index)
	}
	f.queue = f.queue[1:]
}

func (f *quantileFrame) note(row int) {
	count := f.low.Len() + f.high.Len()
	if count == 0 {
		f.out.SetMissing(row)
		return
	}
	index, fraction := position(count, f.q)
	for f.low.Len() > index+1 {
		heap.Push(&f.high, heap.Pop(&f.low))
	}
	for f.low.Len() < index+1 {
		heap.Push(&f.low, heap.Pop(&f.high))
	}
	x := f.low.numbers[0].value
	if fraction > 0 {
		x = between(x, f.high.numbers[0].value, fraction)
	}
	batch.Values[float64](f.out)[row] = x
}

func (f *quantileFrame) clear() {
	f.low.numbers, f.high.numbers, f.queue = f.low.numbers[:0], f.high.numbers[:0], f.queue[:0]
}

func (f *quantileFrame) results() batch.Vector { return f.out }
func (f *quantileFrame) Bytes() int64          { return int64(48 * len(f.queue)) }
