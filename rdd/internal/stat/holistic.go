package stat

import (
	"slices"
	"unsafe"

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

// quantiles keeps each key's values, and selects among them at the end.
type quantiles[T any] struct {
	scale  scale[T]
	lists  [][]T
	values int
}

func (a *quantiles[T]) Grow(keys int)            { a.lists = grown(a.lists, keys) }
func (a *quantiles[T]) States() batch.Vector     { return batch.Of(a.lists) }
func (a *quantiles[T]) Reset()                   { a.lists, a.values = nil, 0 }
func (a *quantiles[T]) size() (keys, values int) { return len(a.lists), a.values }

func (a *quantiles[T]) Bytes() int64 {
	var value T
	return int64(24*cap(a.lists) + 2*int(unsafe.Sizeof(value))*a.values)
}

func (a *quantiles[T]) Add(ids []int32, args []batch.Vector) {
	for row, x := range a.scale.read(args[0]) {
		list := &a.lists[ids[row]]
		if len(*list) == cap(*list) {
			*list = roomy(*list, 1)
		}
		*list = append(*list, x)
	}
	a.values += len(ids)
}

// roomy makes room for n more by doubling. Append grows a long list by a quarter, and so copies each value four times.
func roomy[T any](list []T, n int) []T {
	if len(list) < 256 || len(list)+n <= cap(list) {
		return list
	}
	return slices.Grow(list, max(n, 1+len(list)))
}

func (a *quantiles[T]) Merge(ids []int32, states batch.Vector) {
	for row, more := range batch.Values[[]T](states) {
		a.lists[ids[row]] = append(roomy(a.lists[ids[row]], len(more)), more...)
		a.values += len(more)
	}
}

func (a *quantiles[T]) Results() batch.Vector {
	return resultsAs(a.scale.write, func(list []T) (x T, ok bool) {
		if len(list) == 0 {
			return x, false
		}
		return a.scale.quantile(list), true
	})(a.lists)
}

// resultsOf sorts the pairs, and picks each key's two values as they pass.
func (a *quantiles[T]) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	type picked struct {
		count, seen int
		low, high   T
	}
	all := make([]picked, keys)
	sorter := keyed.NewSorter(env, keyed.Directions{false, false}.Order())
	defer sorter.Close()
	pairs(func(b *batch.Batch) {
		for _, id := range batch.Values[int](b.Cols[0]) {
			all[id].count++
		}
		sorter.Add(b.With(b.Cols[0], a.scale.write(batch.Values[T](b.Cols[1]))))
	})
	sorter.Emit(func(b *batch.Batch) {
		values := a.scale.read(b.Cols[1])
		for row, id := range batch.Values[int](b.Cols[0]) {
			p := &all[id]
			switch below, _ := a.scale.position(p.count); p.seen {
			case below:
				p.low, p.high = values[row], values[row]
			case below + 1:
				p.high = values[row]
			}
			p.seen++
		}
	})
	return resultsAs(a.scale.write, func(p picked) (x T, ok bool) {
		if p.count == 0 {
			return x, false
		}
		return a.scale.between(p.low, p.high, p.count), true
	})(all)
}
