package keyed

import (
	"slices"
	"sort"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// Sorter sorts any number of rows within a budget. Past it, sorted runs go to
// disk and are merged.
type Sorter struct {
	// Expected is the number of rows to come, or 0 if it is not known.
	Expected int
	// Need says which columns Emit must give, or is nil for all.
	Need []bool
	// Whole is true if the rows to come are all that their blocks hold, so that their texts pin nothing else.
	Whole bool

	env      Env
	order    Order
	rows     batch.Batch // without the twins
	twins    twins
	heap     int64
	arranger Arranger
	space    *store.Space
	runs     []store.Run
}

// mostRuns is how many runs are merged at once; each needs a batch in memory.
const mostRuns = 128

// NewSorter returns a sorter. The caller must Close it.
func NewSorter(env Env, order Order) *Sorter {
	return &Sorter{env: env, order: order, space: env.Budget().NewDiskSpace()}
}

// Add takes rows.
func (s *Sorter) Add(b *batch.Batch) {
	const arrangerBytes, mostRows = 16, 1 << 30
	if s.rows.N == 0 {
		s.twins = findTwins(b, len(s.order.key(b)))
	}
	b = s.twins.drop(b, &s.rows)
	if s.rows.Cols == nil {
		s.rows.Reserve(b, s.Expected, s.env.Budget().Share()/3)
	}
	if s.Whole {
		s.rows.Append(b)
	} else {
		s.rows.Keep(b)
	}
	s.heap += b.HeapBytes()
	size := s.heap + int64(s.rows.N)*arrangerBytes + s.rows.UsedBytes()*3/2
	if size > s.env.Budget().Share() || s.rows.N > mostRows {
		s.spill()
	}
}

func (s *Sorter) spill() {
	var run store.Run
	s.emitHeld(nil, s.space.Writer(&run))
	s.runs = append(s.runs, run)
	s.rows.Clear()
	s.heap = 0
}

func (s *Sorter) emitHeld(need []bool, sink batch.Sink) {
	switch {
	case s.rows.N == 0:
	case s.onlyKeys(need):
		s.emitKeys(sink)
	default:
		whole := s.twins.with(&s.rows, s.rows.Cols[0])
		EmitRows(whole.Only(need), s.arranger.Arrange(s.env, whole, s.order), new(batch.Batch), sink)
	}
}

// Emit gives the rows in order.
func (s *Sorter) Emit(sink batch.Sink) {
	if s.runs == nil {
		s.emitHeld(s.Need, sink)
		return
	}
	s.spill()
	s.rows, s.arranger = batch.Batch{}, Arranger{}
	for len(s.runs) > mostRuns {
		var longer []store.Run
		for some := range slices.Chunk(s.runs, mostRuns) {
			var run store.Run
			merge(s.env, some, s.order, s.space.Writer(&run))
			longer = append(longer, run)
		}
		s.runs = longer
	}
	merge(s.env, s.runs, s.order, sink)
}

// Close frees the sorter's spill file.
func (s *Sorter) Close() { s.space.Close() }

// cursor is a place in a run. It holds at least a batch's worth of rows while
// the run lasts, so that every round of a merge takes many rows from each run.
type cursor struct {
	pieces      store.Run
	rows, spare batch.Batch
	at          int
	wanted      int
}

func (c *cursor) fill(reader *store.Reader) (more bool) {
	if len(c.pieces) > 0 && c.rows.N-c.at <= c.wanted {
		c.spare.Clear()
		if c.at < c.rows.N {
			c.spare.Append(c.rows.Slice(c.at, c.rows.N))
		}
		c.spare.Append(reader.Read(c.pieces[0]))
		c.wanted = c.pieces[0].Rows() / 2
		c.rows, c.spare, c.pieces, c.at = c.spare, c.rows, c.pieces[1:], 0
	}
	return c.at < c.rows.N
}

// merge merges sorted runs; equal rows come in the order of their runs. In each
// round the least of the cursors' last rows is the frontier: nothing unread can
// come before it, so all rows up to it are sorted and passed on.
func merge(env Env, runs []store.Run, order Order, sink batch.Sink) {
	var cursors []*cursor
	for _, run := range runs {
		cursors = append(cursors, &cursor{pieces: run})
	}
	var round, out batch.Batch
	var reader store.Reader
	var arranger Arranger
	for {
		env.Check()
		if cursors = slices.DeleteFunc(cursors, func(c *cursor) bool { return !c.fill(&reader) }); len(cursors) == 0 {
			return
		}
		least := 0
		for i, c := range cursors {
			if order.Compare(&c.rows, c.rows.N-1, &cursors[least].rows, cursors[least].rows.N-1) < 0 {
				least = i
			}
		}
		frontier := &cursors[least].rows
		round.Clear()
		for i, c := range cursors {
			end := c.at + sort.Search(c.rows.N-c.at, func(k int) bool {
				side := order.Compare(&c.rows, c.at+k, frontier, frontier.N-1)
				return side > 0 || side == 0 && i > least
			})
			round.Append(c.rows.Slice(c.at, end))
			c.at = end
		}
		EmitRows(&round, arranger.Arrange(env, &round, order), &out, sink)
	}
}
