package fn

import (
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// A function may make a megabyte of each row. So one whose results hold pointers is
// run a few rows at a time, and what it has made is passed on once it is heavy.

// The rows between two weighings. The stride starts short, and doubles.
const shortestStride, longestStride = 2, 128

func (c *Caller) nextStride() int {
	c.stride = min(max(2*c.stride, shortestStride), longestStride)
	return c.stride
}

// lighten lets go of heavy results that have been passed on.
func (c *Caller) lighten(from, to int) {
	c.stride = 0
	for _, col := range c.results {
		col.Slice(from, to).Zero()
	}
}

// MapLists is MapParts for a function that returns a slice, and a sink that keeps no such slice.
func (c *Caller) MapLists(b *batch.Batch, args []batch.Vector, sink func(part *batch.Batch, args, results []batch.Vector)) {
	if c.spare == nil {
		c.spare = new([]string)
	}
	*c.spare = (*c.spare)[:0]
	c.MapParts(b, args, sink)
}

// MapParts is Map that gives sink the rows of b in one part or, if their results
// are heavy, in several.
func (c *Caller) MapParts(b *batch.Batch, args []batch.Vector, sink func(part *batch.Batch, args, results []batch.Vector)) {
	c.callInParts(b, args, func(part *batch.Batch, args, returned []batch.Vector) { sink(part, args, c.f.marked(returned)) })
}

func (c *Caller) callInParts(b *batch.Batch, args []batch.Vector, sink func(part *batch.Batch, args, returned []batch.Vector)) {
	if !c.weighs || b.N <= shortestStride {
		sink(b, args, c.callEach(b, args, b.N))
		return
	}
	if results := c.recalled(b, args); results != nil {
		sink(b, args, results)
		return
	}
	c.resetResults(b.N)
	loop := c.loops(b.N, func(k *host.Loops) bool { return k.Map != nil }).Map
	start, weight := 0, 0
	for at := 0; at < b.N; {
		n := min(c.nextStride(), b.N-at)
		c.call = host.Call{N: n, In: pointers(c.call.In, args, at), Out: pointers(c.call.Out, c.results, at), Spare: c.spare}
		c.run(loop, b, at, nil)
		weight += batch.Glance(c.results, at, at+n)
		at += n
		if weight > batch.MostBytes || start > 0 && at == b.N {
			sink(b.Slice(start, at), b.With(args...).Slice(start, at).Cols, b.With(c.results...).Slice(start, at).Cols)
			c.lighten(start, at)
			start, weight = at, 0
		}
	}
	if start == 0 {
		sink(b, args, c.results)
	}
}
