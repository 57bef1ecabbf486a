package stat

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// modes counts each key's values. A key's state is a slice of tallies: structs of a count and a value.
type modes struct {
	of, tally *batch.Type
	keys      int
	pairs     keyed.Index // of a key's number and a value
	counts    []int       // of each pair
	words     []int
}

const tallyValueAt = unsafe.Sizeof(0)

func newModes(t *batch.Type) *modes {
	tally := reflect.StructOf([]reflect.StructField{{Name: "Count", Type: batch.Int.Go}, {Name: "Value", Type: t.Go}})
	return &modes{of: t, tally: batch.TypeOf(tally)}
}

func (m *modes) Grow(keys int)            { m.keys = keys }
func (m *modes) Bytes() int64             { return m.pairs.Bytes() + int64(8*cap(m.counts)+32*m.keys) }
func (m *modes) Reset()                   { *m = modes{of: m.of, tally: m.tally} }
func (m *modes) size() (keys, values int) { return m.keys, len(m.counts) }

// number returns the numbers of some pairs.
func (m *modes) number(ids []int32, values batch.Vector) []int32 {
	if len(ids) == 0 {
		return nil
	}
	m.words = widened(m.words, ids)
	pairs, _ := m.pairs.Insert([]batch.Vector{batch.Of(m.words), values.Unmarked()}, len(ids))
	m.counts = grown(m.counts, m.pairs.Len())
	return pairs
}

func (m *modes) Add(ids []int32, args []batch.Vector) {
	for _, pair := range m.number(ids, args[0]) {
		m.counts[pair]++
	}
}

func (m *modes) Merge(ids []int32, states batch.Vector) {
	var counts, values batch.Vector
	flatten(ids, states, func(ids []int32, tallies batch.Vector) {
		m.split(tallies, &counts, &values)
		for row, pair := range m.number(ids, values) {
			m.counts[pair] += batch.Values[int](counts)[row]
		}
	})
}

func (m *modes) split(tallies batch.Vector, counts, values *batch.Vector) {
	counts.Reset(batch.Int, tallies.Len())
	values.Reset(m.of, tallies.Len())
	counts.GetField(0, tallies)
	values.GetField(tallyValueAt, tallies)
}

// held returns the key and the value of each pair.
func (m *modes) held() (ids []int, values batch.Vector) {
	if m.pairs.Len() == 0 {
		return nil, batch.Vector{Type: m.of}
	}
	m.pairs.Seal()
	return batch.Values[int](m.pairs.Keys.Cols[0]), m.pairs.Keys.Cols[1]
}

func (m *modes) States() batch.Vector {
	words, values := m.held()
	ids, tallies := make([]int32, len(words)), batch.Make(m.tally, len(words))
	for pair, id := range words {
		ids[pair] = int32(id)
	}
	tallies.SetField(0, batch.Of(m.counts))
	tallies.SetField(tallyValueAt, values)
	return listsOf(m.keys, ids, tallies)
}

func (m *modes) Results() (out batch.Vector) {
	ids, values := m.held()
	best, less := places(nil, m.keys, nil), lessFor(m.of)
	for pair, id := range ids {
		if other := int(best[id]); other < 0 || m.counts[pair] > m.counts[other] || m.counts[pair] == m.counts[other] && less(&values, pair, &values, other) {
			best[id] = int32(pair)
		}
	}
	out.AppendRowsOrMissing(m.of, values, best)
	return out
}

// resultsOf sorts the tallies, so that those of one value are neighbours, and the least value comes first.
func (m *modes) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	sorter := keyed.NewSorter(env, keyed.Directions{false, false}.Order())
	defer sorter.Close()
	var counts, values batch.Vector
	pairs(func(b *batch.Batch) {
		m.split(b.Cols[1], &counts, &values)
		sorter.Add(batch.New(b.Cols[0], values, counts))
	})
	best := &choices{values: batch.Vector{Type: m.of}, choose: Spec{Func: Last}.chooser(m.of)}
	best.Grow(keys)
	var breaks keyed.Breaks
	most, count := make([]int, keys), 0
	sorter.Emit(func(b *batch.Batch) {
		var ids, rows []int32 // that take the lead
		starts := breaks.Next(b.With(b.Cols[:2]...))
		for row, id := range batch.Values[int](b.Cols[0]) {
			if len(starts) > 0 && int(starts[0]) == row {
				starts, count = starts[1:], 0
			}
			if count += batch.Values[int](b.Cols[2])[row]; count > most[id] {
				most[id], ids, rows = count, append(ids, int32(id)), append(rows, int32(row))
			}
		}
		values.Clear()
		values.AppendRows(b.Cols[1], rows)
		best.Merge(ids, values)
	})
	return best.Results()
}

// modeFrame keeps the frame's distinct values in a heap, with the commonest on top.
type modeFrame struct {
	tallyFrame
	of     *batch.Type
	less   preference
	heap   []int32 // of the values' numbers
	places []int32 // in the heap, of each number that has a count
	modes  []int32
	out    batch.Vector
}

func (m *modes) frame(running bool) frame {
	return &modeFrame{tallyFrame: tallyFrame{running: running}, of: m.of, less: lessFor(m.of)}
}

func (f *modeFrame) load(n int, rows []int32, args []batch.Vector) {
	renumbered := f.number(n, rows, args[0])
	f.places, f.modes = grown(f.places, max(len(f.places), len(f.counts))), places(f.modes, n, nil)
	for at := 0; renumbered != nil && at < len(f.heap); at++ {
		f.put(at, renumbered[f.heap[at]])
	}
}

func (f *modeFrame) put(at int, number int32) { f.heap[at], f.places[number] = number, int32(at) }

func (f *modeFrame) beats(a, b int32) bool {
	if f.counts[a] != f.counts[b] {
		return f.counts[a] > f.counts[b]
	}
	values := &f.index.Keys.Cols[0]
	return f.less(values, int(a), values, int(b))
}

// raise puts a number at a place of the heap, or as far above it as it belongs.
func (f *modeFrame) raise(at int, number int32) {
	for ; at > 0 && f.beats(number, f.heap[(at-1)/2]); at = (at - 1) / 2 {
		f.put(at, f.heap[(at-1)/2])
	}
	f.put(at, number)
}

// lower is raise for a number that may belong below the place too.
func (f *modeFrame) lower(at int, number int32) {
	for child := 2*at + 1; child < len(f.heap); at, child = child, 2*child+1 {
		if child+1 < len(f.heap) && f.beats(f.heap[child+1], f.heap[child]) {
			child++
		}
		if !f.beats(f.heap[child], number) {
			break
		}
		f.put(at, f.heap[child])
	}
	f.raise(at, number)
}

func (f *modeFrame) push(row int) {
	switch number := f.enter(row); {
	case number < 0:
	case f.counts[number] == 1:
		f.heap = append(f.heap, number)
		f.raise(len(f.heap)-1, number)
	default:
		f.raise(int(f.places[number]), number)
	}
}

func (f *modeFrame) pop() {
	number := f.leave()
	if number < 0 {
		return
	}
	at := int(f.places[number])
	if last := len(f.heap) - 1; f.counts[number] == 0 {
		number, f.heap = f.heap[last], f.heap[:last]
	}
	if at < len(f.heap) {
		f.lower(at, number)
	}
}

func (f *modeFrame) clear() {
	f.tallyFrame.clear()
	f.heap = f.heap[:0]
}

func (f *modeFrame) note(row int) {
	if len(f.heap) > 0 {
		f.modes[row] = f.heap[0]
	}
}

func (f *modeFrame) results() batch.Vector {
	var values batch.Vector
	if f.index.Len() > 0 {
		values = f.index.Keys.Cols[0]
	}
	f.out.Clear()
	f.out.AppendRowsOrMissing(f.of, values, f.modes)
	return f.out
}
