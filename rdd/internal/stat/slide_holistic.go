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

// tallyFrame counts how often each value is in the frame.
type tallyFrame struct {
	running bool // nothing is popped, so repeats need not be queued

	index   keyed.Index
	numbers []int32 // of each row's value, or -1
	counts  []int
	queue   []int32
}

// number takes the values of a batch. If it has changed the earlier numbers, it returns the new one of each.
func (f *tallyFrame) number(n int, rows []int32, values batch.Vector) (renumbered []int32) {
	if f.index.Len() > 4*len(f.queue)+8*batch.Size {
		renumbered = f.shrink()
	}
	f.numbers = places(f.numbers, n, nil)
	ids, _ := f.index.Insert([]batch.Vector{values.Unmarked()}, len(rows))
	for i, row := range rows {
		f.numbers[row] = ids[i]
	}
	f.counts = grown(f.counts, f.index.Len())
	return renumbered
}

// shrink forgets the values that have left the frame.
func (f *tallyFrame) shrink() (renumbered []int32) {
	var live []int32
	for number, count := range f.counts {
		if count > 0 {
			f.counts[len(live)], live = count, append(live, int32(number))
		}
	}
	var values batch.Batch
	values.AppendRows(&f.index.Keys, live)
	renumbered = places(nil, len(f.counts), live)
	f.index, f.counts = keyed.Index{}, f.counts[:len(live)]
	values.Emit(func(b *batch.Batch) { f.index.Insert(b.Cols, b.N) })
	for i, number := range f.queue {
		if number >= 0 {
			f.queue[i] = renumbered[number]
		}
	}
	return renumbered
}

// enter counts a row's value, and returns its number.
func (f *tallyFrame) enter(row int) int32 {
	number := f.numbers[row]
	if !f.running || number >= 0 && f.counts[number] == 0 {
		f.queue = append(f.queue, number)
	}
	if number >= 0 {
		f.counts[number]++
	}
	return number
}

// leave is the opposite of enter, for the oldest row.
func (f *tallyFrame) leave() int32 {
	number := f.queue[0]
	if f.queue = f.queue[1:]; number >= 0 {
		f.counts[number]--
	}
	return number
}

func (f *tallyFrame) clear() {
	for _, number := range f.queue {
		if number >= 0 {
			f.counts[number] = 0
		}
	}
	f.queue = f.queue[:0]
}

func (f *tallyFrame) Bytes() int64 { return f.index.Bytes() + int64(8*cap(f.counts)+4*cap(f.queue)) }

// distinctFrame counts the values that have a tally.
type distinctFrame struct {
	tallyFrame
	distinct int
	out      []int
}

func (f *distinctFrame) load(n int, rows []int32, args []batch.Vector) {
	f.number(n, rows, args[0])
	f.out = batch.Sized(f.out, n)
}

func (f *distinctFrame) push(row int) {
	if number := f.enter(row); number >= 0 && f.counts[number] == 1 {
		f.distinct++
	}
}

func (f *distinctFrame) pop() {
	if number := f.leave(); number >= 0 && f.counts[number] == 0 {
		f.distinct--
	}
}

func (f *distinctFrame) clear() {
	f.tallyFrame.clear()
	f.distinct = 0
}

func (f *distinctFrame) note(row int)          { f.out[row] = f.distinct }
func (f *distinctFrame) results() batch.Vector { return batch.Of(f.out) }

// quantileFrame keeps the frame's values in two heaps, whose tops are the two
// that the quantile lies between.
type quantileFrame[T any] struct {
	scale     scale[T]
	low, high side[T]
	queue     []*number[T] // nil for a row without one
	places    []int32
	values    []T
	out       []T
	missing   []int // the rows whose frame has no value
}

func newQuantileFrame[T any](s scale[T]) frame {
	return &quantileFrame[T]{scale: s, low: side[T]{flip: -1}}
}

type number[T any] struct {
	value T
	rank  point
	side  *side[T]
	index int
}

// side is a heap.Interface with the least number on top or, if flip is -1, the greatest.
type side[T any] struct {
	flip    int64
	numbers []*number[T]
}

func (s *side[T]) Len() int { return len(s.numbers) }

func (s *side[T]) Less(i, j int) bool {
	a, b := s.numbers[i].rank, s.numbers[j].rank
	if a.whole == b.whole {
		return a.billionths^s.flip < b.billionths^s.flip
	}
	return a.whole^s.flip < b.whole^s.flip
}

func (s *side[T]) Swap(i, j int) {
	s.numbers[i], s.numbers[j] = s.numbers[j], s.numbers[i]
	s.numbers[i].index, s.numbers[j].index = i, j
}

func (s *side[T]) Push(x any) {
	n := x.(*number[T])
	n.side, n.index = s, len(s.numbers)
	s.numbers = append(s.numbers, n)
}

func (s *side[T]) Pop() any {
	last := s.numbers[len(s.numbers)-1]
	s.numbers = s.numbers[:len(s.numbers)-1]
	return last
}

func (f *quantileFrame[T]) load(n int, rows []int32, args []batch.Vector) {
	f.places, f.values, f.out, f.missing = places(f.places, n, rows), f.scale.Read(args[0]), batch.Sized(f.out, n), f.missing[:0]
}

func (f *quantileFrame[T]) push(row int) {
	if f.places[row] < 0 {
		f.queue = append(f.queue, nil)
		return
	}
	x := f.values[f.places[row]]
	n, side := &number[T]{value: x, rank: f.scale.Rank(x)}, &f.low
	if f.high.Len() > 0 && f.high.numbers[0].rank.before(n.rank) {
		side = &f.high
	}
	heap.Push(side, n)
	f.queue = append(f.queue, n)
}

func (f *quantileFrame[T]) pop() {
	if n := f.queue[0]; n != nil {
		heap.Remove(n.side, n.index)
	}
	f.queue = f.queue[1:]
}

func (f *quantileFrame[T]) note(row int) {
	count := f.low.Len() + f.high.Len()
	if count == 0 {
		f.missing = append(f.missing, row)
		return
	}
	index, isBetween := f.scale.Position(count)
	for f.low.Len() > index+1 {
		heap.Push(&f.high, heap.Pop(&f.low))
	}
	for f.low.Len() < index+1 {
		heap.Push(&f.low, heap.Pop(&f.high))
	}
	if f.out[row] = f.low.numbers[0].value; isBetween {
		f.out[row] = f.scale.Between(f.out[row], f.high.numbers[0].value, count)
	}
}

func (f *quantileFrame[T]) clear() {
	f.low.numbers, f.high.numbers, f.queue = f.low.numbers[:0], f.high.numbers[:0], f.queue[:0]
}

func (f *quantileFrame[T]) results() batch.Vector {
	out := f.scale.Write(f.out)
	for _, row := range f.missing {
		out.SetMissing(row)
	}
	return out
}

func (f *quantileFrame[T]) Bytes() int64 { return int64(64 * len(f.queue)) }
