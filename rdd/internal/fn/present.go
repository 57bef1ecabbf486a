package fn

import "github.com/gospark-shell/gospark/rdd/internal/batch"

// The functions of WithColumn and of expressions are not called for a row that lacks a value
// which they require. The other rows are gathered, and their results are spread out again.

// Presence finds the rows that a binding's function is called for, in one task.
type Presence struct {
	required []batch.Vector
	rows     []int32
	whole    batch.Batch
}

// find returns the rows of b that have each required value or, if that is all of them, says so.
func (p *Presence) find(b *batch.Batch, bind *Binding, skip int) (rows []int32, all bool) {
	if !bind.Skips {
		return nil, true
	}
	p.required = p.required[:0]
	for _, ref := range bind.Required {
		p.required = append(p.required, ref.Read(b.Cols[skip:]))
	}
	p.rows, all = batch.Present(p.rows, p.required, b.N)
	return p.rows, all
}

// Rows returns the rows of b that the function is called for, valid until the next call.
func (p *Presence) Rows(b *batch.Batch, bind *Binding, skip int) *batch.Batch {
	rows, all := p.find(b, bind, skip)
	if all {
		return b
	}
	p.whole.Gather(b, rows)
	return &p.whole
}

// MapRows is MapParts for rows that are yet to be bound, from column skip on. For a row that
// the function is not called for, its one result is missing. Sink may then be given no args.
func (c *Caller) MapRows(b *batch.Batch, bind *Binding, skip int, sink func(part *batch.Batch, args, results []batch.Vector)) {
	rows, all := c.presence.find(b, bind, skip)
	if all {
		c.MapParts(b, bind.Apply(b, skip), sink)
		return
	}
	done := 0
	pass := func(n int, result batch.Vector) {
		end := b.N
		if n < len(rows) {
			end = int(rows[n])
		}
		sink(b.Slice(done, end), nil, []batch.Vector{c.spreader.spread(c.f.Results[0].Type, result, rows[:n], done, end)})
		done, rows = end, rows[n:]
	}
	if len(rows) == 0 {
		pass(0, batch.Vector{})
		return
	}
	whole := &c.presence.whole
	whole.Gather(b.With(b.Cols[skip:]...).Only(bind.Uses), rows)
	c.MapParts(whole, bind.Apply(whole, 0), func(part *batch.Batch, _, results []batch.Vector) { pass(part.N, results[0]) })
}

// spreader puts values at some rows, and leaves the others missing.
type spreader struct {
	places []int32
	out    batch.Vector
}

// spread returns the rows from to to, valid until the next call. Value i is at rows[i].
func (s *spreader) spread(t *batch.Type, values batch.Vector, rows []int32, from, to int) batch.Vector {
	s.places = batch.Sized(s.places, to-from)
	for i := range s.places {
		s.places[i] = -1
	}
	for i, row := range rows {
		s.places[int(row)-from] = int32(i)
	}
	s.out.Clear()
	s.out.AppendRowsOrMissing(t, values, s.places)
	return s.out
}
