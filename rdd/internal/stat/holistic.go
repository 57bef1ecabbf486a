package stat

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// The accumulators here need all of a key's values, so their state is a slice.

// flatten passes on the elements of lists in batches, each with its list's id.
func flatten(ids []int32, lists batch.Vector, sink func(ids []int32, elements batch.Vector)) {
	var elements batch.Vector
	var owners []int32
	for first, skip := 0, 0; first < lists.Len(); {
		list, taken := first, skip
		elements.Clear()
		first, skip = batch.Flatten(&elements, lists, first, skip, batch.Size)
		for owners = owners[:0]; len(owners) < elements.Len(); list, taken = list+1, 0 {
			for range min(lists.Element(list).Len()-taken, elements.Len()-len(owners)) {
				owners = append(owners, ids[list])
			}
		}
		if len(owners) > 0 {
			sink(owners, elements)
		}
	}
}

// listsOf returns a slice of each key's values, which is missing if it has none.
func listsOf(keys int, ids []int32, values batch.Vector) batch.Vector {
	groups := keyed.Group(ids, keys)
	sorted := batch.Vector{Type: values.Type}
	sorted.AppendRows(values, groups.Rows)
	return cut(sorted, groups.Starts)
}

// cut is listsOf for values that are in the order of their keys. The last of starts is their end.
func cut(sorted batch.Vector, starts []int32) batch.Vector {
	out := batch.Make(sorted.Type.SliceOf(), len(starts)-1)
	for id := range out.Len() {
		from, to := int(starts[id]), int(starts[id+1])
		if from == to {
			out.SetMissing(id)
		} else {
			out.SetElement(id, sorted.Slice(from, to))
		}
	}
	return out
}

// lists keeps each key's values in their order.
type lists struct {
	keys   int
	ids    []int32
	values batch.Vector
	heap   int64
}

func (l *lists) Grow(keys int)                          { l.keys = keys }
func (l *lists) Add(ids []int32, args []batch.Vector)   { l.add(ids, args[0]) }
func (l *lists) Merge(ids []int32, states batch.Vector) { flatten(ids, states, l.add) }
func (l *lists) States() batch.Vector                   { return listsOf(l.keys, l.ids, l.values) }
func (l *lists) Results() batch.Vector                  { return l.States() }
func (l *lists) Bytes() int64                           { return 2*l.values.Bytes() + int64(8*cap(l.ids)) + l.heap }
func (l *lists) Reset()                                 { *l = lists{values: batch.Vector{Type: l.values.Type}} }

func (l *lists) add(ids []int32, values batch.Vector) {
	from := l.values.Len()
	l.ids = append(l.ids, ids...)
	l.values.Append(values.Unmarked())
	l.values.Own(from)
	l.heap += values.HeapBytes()
}

// quantiles keeps each key's numbers, and selects among them at the end.
type quantiles struct {
	q      float64
	lists  [][]float64
	values int
	buffer []float64
}

func (a *quantiles) Grow(keys int)            { a.lists = grown(a.lists, keys) }
func (a *quantiles) States() batch.Vector     { return batch.Of(a.lists) }
func (a *quantiles) Bytes() int64             { return int64(24*cap(a.lists) + 16*a.values) }
func (a *quantiles) Reset()                   { a.lists, a.values = nil, 0 }
func (a *quantiles) size() (keys, values int) { return len(a.lists), a.values }

func (a *quantiles) Add(ids []int32, args []batch.Vector) {
	for row, x := range Floats(args[0], &a.buffer) {
		list := &a.lists[ids[row]]
		if len(*list) == cap(*list) {
			*list = roomy(*list, 1)
		}
		*list = append(*list, x)
	}
	a.values += len(ids)
}

// roomy makes room for n more by doubling. Append grows a long list by a quarter, and so copies each value four times.
func roomy(list []float64, n int) []float64 {
	if len(list) < 256 || len(list)+n <= cap(list) {
		return list
	}
	return slices.Grow(list, max(n, 1+len(list)))
}

func (a *quantiles) Merge(ids []int32, states batch.Vector) {
	for row, more := range batch.Values[[]float64](states) {
		a.lists[ids[row]] = append(roomy(a.lists[ids[row]], len(more)), more...)
		a.values += len(more)
	}
}

func (a *quantiles) Results() batch.Vector {
	return floatResults(func(list []float64) (float64, bool) {
		if len(list) == 0 {
			return 0, false
		}
		return quantile(list, a.q), true
	})(a.lists)
}

// resultsOf sorts the pairs, and picks each key's two values as they pass.
func (a *quantiles) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	type picked struct {
		count, seen int
		low, high   float64
	}
	all := make([]picked, keys)
	sorter := keyed.NewSorter(env, keyed.Directions{false, false}.Order())
	defer sorter.Close()
	pairs(func(b *batch.Batch) {
		for _, id := range batch.Values[int](b.Cols[0]) {
			all[id].count++
		}
		sorter.Add(b)
	})
	sorter.Emit(func(b *batch.Batch) {
		values := batch.Values[float64](b.Cols[1])
		for row, id := range batch.Values[int](b.Cols[0]) {
			p := &all[id]
			switch below, _ := position(p.count, a.q); p.seen {
			case below:
				p.low = values[row]
			case below + 1:
				p.high = values[row]
			}
			p.seen++
		}
	})
	return floatResults(func(p picked) (float64, bool) {
		_, fraction := position(p.count, a.q)
		return between(p.low, p.high, fraction), p.count > 0
	})(all)
}

// position says where a quantile lies among n sorted values: at an index, and a
// fraction of the way to the next.
func position(n int, q float64) (index int, fraction float64) {
	whole, fraction := math.Modf(float64(n-1) * q)
	return int(whole), fraction
}

func between(low, high, fraction float64) float64 {
	switch gap := high - low; {
	case fraction == 0 || low == high:
		return low
	case math.IsInf(gap, 0):
		return low*(1-fraction) + high*fraction
	default:
		return low + float64(gap*fraction) // the conversion forbids a fused multiply-add
	}
}

// quantile reorders values, of which there are some. NaN is the greatest.
func quantile(values []float64, q float64) float64 {
	index, fraction := position(len(values), q)
	numbers := values[:0]
	for _, x := range values {
		if x == x {
			numbers = append(numbers, x)
		}
	}
	if index >= len(numbers) || fraction > 0 && index+1 == len(numbers) {
		return math.NaN()
	}
	selectNth(numbers, index)
	if fraction == 0 {
		return numbers[index]
	}
	return between(numbers[index], slices.Min(numbers[index+1:]), fraction)
}

// selectNth puts the value that a sort would put at index n there, with no
// greater one before it and no lesser one after it.
func selectNth(values []float64, n int) {
	const few = 12
	for tries := 4 * bits.Len(uint(len(values))); len(values) > few && tries > 0; tries-- {
		a, b, c := values[len(values)/4], values[len(values)/2], values[len(values)*3/4]
		pivot := max(min(a, b), min(max(a, b), c))
		cut := moveBelow(values, pivot)
		if cut == 0 { // the pivot is the least, and may be repeated
			cut = moveBelow(values, math.Nextafter(pivot, math.Inf(1)))
			if n < cut || cut == 0 {
				return
			}
		}
		if n < cut {
			values = values[:cut]
		} else {
			values, n = values[cut:], n-cut
		}
	}
	slices.Sort(values)
}

// moveBelow moves the values below pivot to the front, and counts them. It has no
// branch on the data, which the processor could not predict.
func moveBelow(values []float64, pivot float64) (count int) {
	for i, x := range values {
		values[i], values[count] = values[count], x
		below := 0
		if x < pivot {
			below = 1
		}
		count += below
	}
	return count
}
