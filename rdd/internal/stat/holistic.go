package stat

import (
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
