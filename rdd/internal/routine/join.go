package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Join matches rows by their first Width columns, as SQL does: a missing value
// matches nothing. It holds one side in a table, and streams the other past it.
// The streamed rows keep their order, and held rows without a match come last.
type Join struct {
	Width int
	// Whether rows without a match stay. With Unmatched only those of the streamed
	// side do, and get no more columns.
	KeepStreamed, KeepHeld, Unmatched bool
	// HeldFirst puts the held side's columns before those of the streamed side.
	HeldFirst bool
	// AsOf, if not nil, is a value of the streamed side and one of the held side. A row then matches only the
	// held row of its key with the greatest value that is not above its own, and of several the last. Width may be 0.
	AsOf []column.Ref
	// Small, if not nil, is the held side. Otherwise that is the second input.
	Small *Small
}

// Flow says which columns it reads and gives.
func (k Join) Flow(n *plan.Node, input int) plan.Flow {
	streamedAt, heldAt := k.places(n)
	from, count := streamedAt, len(n.Parents[0].Schema)-k.Width
	if input == 1 {
		from, count = heldAt, len(n.Schema)-len(n.Parents[0].Schema)
	}
	reads := plan.First(k.Width)
	if k.AsOf != nil {
		reads = append(reads, k.AsOf[input])
	}
	return plan.Flow{Reads: reads, Gives: func(c int) (column.Ref, bool) {
		if c < k.Width {
			return column.Ref{Column: c}, true
		}
		return column.Ref{Column: c - from + k.Width}, from <= c && c < from+count
	}}
}

// places returns where each side's other columns start in the output.
func (k Join) places(n *plan.Node) (streamedAt, heldAt int) {
	streamed := len(n.Parents[0].Schema)
	if k.HeldFirst {
		return k.Width + len(n.Schema) - streamed, k.Width
	}
	return k.Width, streamed
}

// Run implements plan.Routine.
func (k Join) Run(step plan.Step, out batch.Sink) {
	if k.Small != nil {
		k.stream(step, k.Small.tableOf(k), out)
		return
	}
	const tableBytes = 64 // for each row
	held, size := inputSchema(step, 1).Empty().Only(step.Node().Need(1, step.Need())), int64(0)
	var large spilledJoin
	defer func() {
		if large != nil {
			large.close()
		}
	}()
	readBare(step, 1, func(b *batch.Batch) {
		if large != nil {
			large.add(1, b)
			return
		}
		if held.N == 0 {
			held.Reserve(b, step.Expected(1), step.Budget().Share()/2)
		}
		held.Append(b)
		size += b.Weight() + tableBytes*int64(b.N)
		if size > step.Budget().Share() && held.N > batch.Size/8 || size > step.Budget().Share()+batch.MostBytes {
			large = k.spilled(step)
			held.Emit(func(b *batch.Batch) { large.add(1, b) })
			held = nil
		}
	})
	if large == nil {
		k.stream(step, newJoinTable(held, k), out)
		return
	}
	readBare(step, 0, func(b *batch.Batch) { large.add(0, b) })
	large.emit(out)
}

// spilledJoin is a Join whose held side does not fit in memory.
type spilledJoin interface {
	add(input int, b *batch.Batch)
	emit(out batch.Sink)
	close()
}

func (k Join) spilled(step plan.Step) spilledJoin {
	if k.AsOf != nil {
		return newLargeAsOf(k, step)
	}
	return newLargeJoin(k, step)
}

func (k Join) stream(step plan.Step, table *joinTable, out batch.Sink) {
	m := &matcher{Join: k, step: step, table: table, out: out, finder: keyed.Finder{Index: &table.index}}
	m.streamedAt, m.heldAt = k.places(step.Node())
	m.gathered = make([]batch.Vector, len(step.Node().Schema))
	m.codes, m.cols = make([]batch.Vector, len(m.gathered)), make([]batch.Vector, len(m.gathered))
	if k.KeepHeld {
		m.matched = make([]bool, table.rows.N)
	}
	step.Read(0, m.match)
	if k.KeepHeld {
		m.emitUnmatchedHeld()
	}
}

// matcher collects output rows, as a row of each side or -1 for none.
type matcher struct {
	Join
	step               plan.Step
	table              *joinTable
	out                batch.Sink
	streamedAt, heldAt int // where each side's other columns start in the output

	finder                keyed.Finder
	seeker                seeker
	zeros                 []int32
	streamed, held        []int32
	matched               []bool // for each held row
	gathered, codes, cols []batch.Vector
}

// find returns the number of each row's key or, with AsOf, its held row. That is -1 for none.
func (m *matcher) find(b *batch.Batch) (ids []int32) {
	if m.Width > 0 {
		ids = m.finder.Find(b.Cols[:m.Width], b.N)
	} else {
		m.zeros = batch.Sized(m.zeros, b.N)
		ids = m.zeros
	}
	if m.AsOf != nil {
		return m.seeker.latest(m.table.timelines, ids, m.AsOf[0].Read(b.Cols))
	}
	return ids
}

func (m *matcher) match(b *batch.Batch) {
	ids := m.find(b)
	switch {
	case m.Unmatched:
		m.keepRows(ids, false)
	case m.table.unique && m.KeepStreamed:
		m.emit(b, nil, ids)
		return
	case m.table.unique:
		m.keepRows(ids, true)
	default:
		m.pairAll(b, ids)
	}
	if len(m.streamed) == b.N && (m.table.unique || m.Unmatched) {
		m.streamed = m.streamed[:0]
		m.emit(b, nil, m.held)
	}
	m.flush(b)
}

// keepRows collects the rows that have a match, or those that have none.
func (m *matcher) keepRows(ids []int32, matching bool) {
	streamed, held := batch.Sized(m.streamed, len(ids)), batch.Sized(m.held, len(ids))
	n, wanted := 0, uint32(0)
	if matching {
		wanted = 1
	}
	for row, id := range ids {
		streamed[n], held[n] = int32(row), id
		n += int(uint32(id)>>31 ^ wanted) // no branch, since the processor could not predict it
	}
	m.streamed, m.held = streamed[:n], held[:n]
}

func (m *matcher) pairAll(b *batch.Batch, ids []int32) {
	none := []int32{-1}
	for row, id := range ids {
		var matches []int32
		if id >= 0 {
			matches = m.table.groups.Of(int(id))
		} else if m.KeepStreamed {
			matches = none
		}
		for _, match := range matches {
			m.streamed, m.held = append(m.streamed, int32(row)), append(m.held, match)
			if len(m.held) == batch.Size {
				m.flush(b)
			}
		}
	}
}

func (m *matcher) flush(b *batch.Batch) {
	if len(m.streamed) > 0 {
		m.emit(b, m.streamed, m.held)
	}
	m.streamed, m.held = m.streamed[:0], m.held[:0]
}

// emit passes on the given rows of b, or with nil all of them, each with a held row.
func (m *matcher) emit(b *batch.Batch, streamed, held []int32) {
	for c, col := range b.Cols {
		at := c
		if c >= m.Width {
			at += m.streamedAt - m.Width
		}
		if streamed == nil {
			m.cols[at] = col
		} else {
			m.gather(at, col, streamed, false)
		}
	}
	result, repeats := &batch.Batch{N: len(held), Cols: m.cols}, !m.table.unique && !m.Unmatched
	hasGaps := m.KeepStreamed && slices.Contains(held, -1)
	for c, col := range m.table.rows.Cols[m.Width:][:len(m.cols)-len(b.Cols)] {
		if codings := m.table.codings; codings != nil && codings[m.Width+c] != nil && !hasGaps {
			m.gatherCoded(m.heldAt+c, codings[m.Width+c], held)
		} else {
			m.gather(m.heldAt+c, col, held, hasGaps)
		}
		repeats = repeats || col.Type != nil && col.Type.Mutable()
	}
	for i := 0; m.KeepHeld && i < len(held); i++ {
		if held[i] >= 0 {
			m.matched[held[i]] = true
		}
	}
	if repeats {
		result.EmitIsolated(m.out)
	} else {
		result.Emit(m.out)
	}
}

// gather makes output column c of some rows of col, if it is wanted.
func (m *matcher) gather(c int, col batch.Vector, rows []int32, mayMiss bool) {
	if !needed(m.step, c) {
		m.cols[c] = batch.Vector{}
		return
	}
	into := &m.gathered[c]
	into.Clear()
	if mayMiss {
		into.AppendRowsOrMissing(m.step.Node().Schema[c].Type, col, rows)
	} else {
		into.AppendRows(col, rows)
	}
	m.cols[c] = *into
}

// gatherCoded is gather for a held column that has codes.
func (m *matcher) gatherCoded(c int, coding *batch.Coding, rows []int32) {
	codes := &m.codes[c]
	codes.Clear()
	codes.AppendRows(batch.Of(coding.Codes), rows)
	if m.gather(c, *coding.Dictionary, batch.Values[int32](*codes), false); needed(m.step, c) {
		m.cols[c] = m.cols[c].Coded(&batch.Coding{Dictionary: coding.Dictionary, Codes: batch.Values[int32](*codes)})
	}
}

// emitUnmatchedHeld gives the held rows that nothing matched, with their own keys.
func (m *matcher) emitUnmatchedHeld() {
	var rows []int32
	for row, matched := range m.matched {
		if !matched {
			rows = append(rows, int32(row))
		}
	}
	for some := range slices.Chunk(rows, batch.Size) {
		none := slices.Repeat([]int32{-1}, len(some))
		for c := range len(inputSchema(m.step, 0)) - m.Width {
			m.gather(m.streamedAt+c, batch.Vector{}, none, true)
		}
		for c, col := range m.table.rows.Cols {
			if c >= m.Width {
				c += m.heldAt - m.Width
			}
			m.gather(c, col, some, false)
		}
		(&batch.Batch{N: len(some), Cols: m.cols}).Emit(m.out)
	}
}
