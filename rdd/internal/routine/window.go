package routine

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// Window adds a column for each function, over the rows of the same key. That is
// the first Width columns, and its rows must come together.
type Window struct {
	Width   int
	Columns []stat.Spec
}

// Flow says which columns it reads and gives.
func (k Window) Flow(n *plan.Node, _ int) plan.Flow {
	return passing(n, withArguments(plan.First(k.Width), k.Columns)...)
}

// Run implements plan.Routine. It stores some whole keys at a time, on disk if
// need be, so that the functions can read their rows more than once.
func (k Window) Run(step plan.Step, out batch.Sink) {
	const enoughRows = 16 * batch.Size
	var breaks keyed.Breaks
	s := newSegment(step, k.Columns)
	defer func() { s.space.Close() }()
	readBare(step, 0, func(b *batch.Batch) {
		var starts []int32
		if k.Width > 0 {
			starts = breaks.Next(b.With(b.Cols[:k.Width]...))
		} else if s.rows == 0 {
			starts = []int32{0}
		}
		if s.rows < enoughRows || len(starts) == 0 {
			s.add(b, starts, 0)
			return
		}
		cut := int(starts[0])
		s.add(b.Slice(0, cut), nil, 0)
		k.emit(s, out)
		s.space.Close()
		s = newSegment(step, k.Columns)
		s.add(b.Slice(cut, b.N), starts, cut)
	})
	k.emit(s, out)
}

func (k Window) emit(s *segment, out batch.Sink) {
	if s.rows == 0 {
		return
	}
	s.starts = append(s.starts, s.rows)
	columns := make([]windowColumn, len(k.Columns))
	for i, spec := range k.Columns {
		columns[i] = s.column(spec)
	}
	results := make([]batch.Vector, len(columns))
	s.each(nil, func(b *batch.Batch, ids []int32, at int) {
		for i, next := range columns {
			results[i] = next(b, ids, at)
		}
		done := 0
		b.With(results...).EmitIsolated(func(part *batch.Batch) {
			out(part.With(slices.Concat(b.Slice(done, done+part.N).Cols, part.Cols)...))
			done += part.N
		})
	})
}

// segment is the rows of some whole keys, which it numbers from 0.
type segment struct {
	step   plan.Step
	space  *store.Space
	write  batch.Sink
	run    store.Run
	width  int // of the rows
	rows   int
	starts []int // of each key, and then the end of the last

	specs  []stat.Spec
	sorted map[string]*segment // by the path of a Span's value
}

func newSegment(step plan.Step, specs []stat.Spec) *segment {
	s := &segment{step: step, space: step.Budget().NewSpace(), width: len(inputSchema(step, 0)), specs: specs, sorted: map[string]*segment{}}
	s.write = s.space.Writer(&s.run)
	return s
}

// add stores rows. Starts lists those that begin a key, counted from first.
func (s *segment) add(b *batch.Batch, starts []int32, first int) {
	for _, start := range starts {
		s.starts = append(s.starts, s.rows+int(start)-first)
	}
	if b.N > 0 {
		s.write(b)
		s.rows += b.N
	}
}

// each passes on the rows with their keys' numbers, and the position of the first.
func (s *segment) each(need []bool, visit func(b *batch.Batch, ids []int32, at int)) {
	var ids []int32
	key, at := 0, 0
	s.run.ReadNeeded(need, func(b *batch.Batch) {
		s.step.Check()
		ids = batch.Sized(ids, b.N)
		for row := range ids {
			if at+row == s.starts[key+1] {
				key++
			}
			ids[row] = int32(key)
		}
		visit(b, ids, at)
		at += b.N
	})
}

// located returns the key's number and the position of each row that each passes on, as columns to sort by.
func located(keys, positions []int, ids []int32, at int) ([]int, []int) {
	keys, positions = batch.Sized(keys, len(ids)), batch.Sized(positions, len(ids))
	for row, id := range ids {
		keys[row], positions[row] = int(id), at+row
	}
	return keys, positions
}

func (s *segment) uses(refs ...column.Ref) []bool {
	need := make([]bool, s.width)
	for _, ref := range refs {
		need[ref.Column] = true
	}
	return need
}

func (s *segment) cursor(ref column.Ref) *cursor {
	return &cursor{run: s.run, need: s.uses(ref), ref: ref}
}

// windowColumn gives a function's values for each batch that segment.each passes on.
type windowColumn func(b *batch.Batch, ids []int32, at int) batch.Vector

func (s *segment) column(spec stat.Spec) windowColumn {
	switch {
	case spec.Func == stat.RowNumber:
		return s.rowNumbers()
	case spec.Func == stat.Rank:
		return s.ranks(spec)
	case spec.Func == stat.Lag:
		return s.shifted(spec, -min(spec.Offset, s.rows))
	case spec.Func == stat.Lead:
		return s.shifted(spec, min(spec.Offset, s.rows))
	case spec.Func == stat.Share:
		return s.shares(spec)
	case spec.Span != nil:
		return s.spanning(spec)
	case spec.Frame > 0:
		return s.sliding(spec)
	default:
		return s.whole(spec)
	}
}

func (s *segment) rowNumbers() windowColumn {
	var numbers []int
	return func(_ *batch.Batch, ids []int32, at int) batch.Vector {
		numbers = batch.Sized(numbers, len(ids))
		for row, id := range ids {
			numbers[row] = at + row - s.starts[id] + 1
		}
		return batch.Of(numbers)
	}
}

func (s *segment) sliding(spec stat.Spec) windowColumn {
	slider := stat.NewSlider(spec)
	return func(b *batch.Batch, ids []int32, _ int) batch.Vector {
		checkWhole(s.step, slider.Bytes(), "the frame of a Running or Rolling aggregate")
		return slider.Next(ids, b.Cols)
	}
}

func (s *segment) whole(spec stat.Spec) windowColumn {
	a := stat.NewSpilling(spec, s.step, s.step.Budget().Share()/2)
	defer a.Close()
	a.Grow(len(s.starts) - 1)
	s.each(s.uses(spec.Args...), func(b *batch.Batch, ids []int32, _ int) {
		a.Add(ids, b.Cols)
		if spec.Func == stat.List {
			checkWhole(s.step, a.Bytes(), "the List of one key")
		}
	})
	results := a.Results()
	var out batch.Vector
	return func(_ *batch.Batch, ids []int32, _ int) batch.Vector {
		out.Clear()
		out.AppendRows(results, ids)
		return out
	}
}

// shares takes its argument as float64.
func (s *segment) shares(spec stat.Spec) windowColumn {
	sums := s.whole(stat.Spec{Func: stat.Sum, Args: spec.Args})
	return func(b *batch.Batch, ids []int32, at int) batch.Vector {
		return sharesOf(spec.Args[0].Read(b.Cols), sums(b, ids, at))
	}
}

// shifted gives each row the value of the row that lies offset further on.
func (s *segment) shifted(spec stat.Spec, offset int) windowColumn {
	values := s.cursor(spec.Args[0])
	var places []int32
	var out batch.Vector
	return func(_ *batch.Batch, ids []int32, at int) batch.Vector {
		from := min(max(at+offset, 0), s.rows)
		to := min(max(at+offset+len(ids), 0), s.rows)
		places = batch.Sized(places, len(ids))
		for row, id := range ids {
			places[row] = -1
			if other := at + row + offset; s.starts[id] <= other && other < s.starts[id+1] {
				places[row] = int32(other - from)
			}
		}
		out.Clear()
		out.AppendRowsOrMissing(spec.Args[0].Field.Type, values.read(from, to), places)
		return out
	}
}

// ranks sorts the rows by key and value to rank them, and the ranks back again.
func (s *segment) ranks(spec stat.Spec) windowColumn {
	byValue := keyed.NewSorter(s.step, keyed.Directions{false, spec.Descending}.Order())
	defer byValue.Close()
	byPosition := keyed.NewSorter(s.step, keyed.ByLeading(1, false))
	defer byPosition.Close()

	var numbers, positions []int
	s.each(s.uses(spec.Args...), func(b *batch.Batch, ids []int32, at int) {
		numbers, positions = located(numbers, positions, ids, at)
		byValue.Add(batch.New(batch.Of(numbers), spec.Args[0].Read(b.Cols), batch.Of(positions)))
	})
	var breaks keyed.Breaks
	at, rank := 0, 0
	byValue.Emit(func(b *batch.Batch) {
		starts := breaks.Next(b.With(b.Cols[:2]...))
		numbers = batch.Sized(numbers, b.N)
		for row, id := range batch.Values[int](b.Cols[0]) {
			if len(starts) > 0 && int(starts[0]) == row {
				starts, rank = starts[1:], at+row-s.starts[id]+1
			}
			numbers[row] = rank
		}
		byPosition.Add(batch.New(b.Cols[2], batch.Of(numbers)))
		at += b.N
	})
	ranks := &cursor{need: []bool{false, true}, ref: column.Ref{Column: 1}}
	byPosition.Emit(s.space.Writer(&ranks.run))
	return func(b *batch.Batch, _ []int32, at int) batch.Vector { return ranks.read(at, at+b.N) }
}

// cursor reads one value of stored rows, from front to back.
type cursor struct {
	run  store.Run // what is left, from the piece that is loaded on
	need []bool
	ref  column.Ref

	reader store.Reader
	start  int // the position of run's first row
	loaded batch.Vector
	out    batch.Vector
}

// read returns the values at the positions from to to, valid until the next call.
func (c *cursor) read(from, to int) batch.Vector {
	c.out.Clear()
	for from < to {
		end := c.start + c.run[0].Rows()
		if from >= end {
			c.run, c.start, c.loaded = c.run[1:], end, batch.Vector{}
			continue
		}
		if c.loaded.Type == nil {
			c.loaded = c.ref.Read(c.reader.ReadNeeded(c.run[0], c.need).Cols)
		}
		c.out.Append(c.loaded.Slice(from-c.start, min(to, end)-c.start))
		from = min(to, end)
	}
	return c.out
}
