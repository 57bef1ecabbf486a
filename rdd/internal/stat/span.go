package stat

import (
	"math"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
)

// Span is a frame of the rows whose value By is from some distance below the present row's up to it.
// The rows that lack that value are one frame.
type Span struct {
	By column.Ref
	// The distance is Steps for integers, or in nanoseconds, and Size for floats.
	Steps uint64
	Size  float64
}

// nowhere is the point of a missing value, which comes after all others.
var nowhere = point{math.MaxInt64, math.MaxInt64}

func (p *plotter) readOrMissing(v batch.Vector) []point {
	points := p.Read(v)
	for row, missing := range v.Missing {
		if missing {
			points[row] = nowhere
		}
	}
	return points
}

// starts returns where the frame of each value starts, in buffer's memory.
func (s Span) starts(buffer, points []point, floats []float64) []point {
	starts, wholes, parts := batch.Sized(buffer, len(points)), s.Steps, int64(0)
	if s.By.Field.Type == batch.Time {
		wholes, parts = s.Steps/billion, int64(s.Steps%billion)
	}
	for row, p := range points {
		switch {
		case p == nowhere:
		case floats != nil && math.IsInf(s.Size, 1) && floats[row] == s.Size:
			p = floatPoint(math.Inf(-1))
		case floats != nil:
			p = floatPoint(floats[row] - s.Size)
		case uint64(p.whole)^topBit < wholes || uint64(p.whole)^topBit == wholes && p.billionths < parts:
			p = point{whole: math.MinInt64}
		case p.billionths < parts:
			p = point{p.whole - int64(wholes) - 1, p.billionths + billion - parts}
		default:
			p = point{p.whole - int64(wholes), p.billionths - parts}
		}
		starts[row] = p
	}
	return starts
}

// Ordering puts rows in the order that a Spanner needs. Its zero value is ready for use.
type Ordering struct {
	plotter
	key           int32
	last          point
	started       bool
	wholes, parts []int64
}

// Holds reports whether the next rows, whose keys the ids tell apart, go on in order.
func (o *Ordering) Holds(ids []int32, by batch.Vector) bool {
	for row, p := range o.readOrMissing(by) {
		if o.started && ids[row] == o.key && p.before(o.last) {
			return false
		}
		o.key, o.last, o.started = ids[row], p, true
	}
	return true
}

// Columns returns two columns to sort rows by, valid until the next call.
func (o *Ordering) Columns(by batch.Vector) []batch.Vector {
	o.wholes, o.parts = batch.Sized(o.wholes, by.Len()), batch.Sized(o.parts, by.Len())
	for row, p := range o.readOrMissing(by) {
		o.wholes[row], o.parts[row] = p.whole, p.billionths
	}
	return []batch.Vector{batch.Of(o.wholes), batch.Of(o.parts)}
}

// Spanner computes a function over the Span of each row. The rows of a key come together, and in
// the order of an Ordering. Peers, which are rows with the same value, share one result.
type Spanner struct {
	framer
	plotter plotter
	starts  []point
	queue   []peers // in the frame
	waiting int     // rows whose peers have not all come
	noted   []int32 // for each row that is done, the row that has its result
	out     batch.Vector
}

type peers struct {
	at   point
	rows int
}

// NewSpanner returns the spanner of a function that has a Span.
func NewSpanner(spec Spec) *Spanner { return &Spanner{framer: newFramer(spec)} }

// Bytes estimates the memory in use.
func (s *Spanner) Bytes() int64 { return s.frame.Bytes() + int64(24*len(s.queue)) }

// Next takes the next rows, whose keys the ids tell apart. By has their values, and then that of one
// more row if the last one's key goes on. Sink gets the results in order, as soon as they are known.
func (s *Spanner) Next(ids []int32, by batch.Vector, cols []batch.Vector, sink func(batch.Vector)) {
	s.take(len(ids), cols)
	points, early := s.plot(by), s.waiting
	s.noted = s.noted[:0]
	for row, id := range ids {
		if id != s.key {
			s.clear()
			s.key, s.queue = id, s.queue[:0]
		}
		if s.waiting == 0 {
			s.dropBefore(s.starts[row])
		}
		s.push(row)
		s.waiting++
		if next := row + 1; next < len(points) && points[next] == points[row] && (next == len(ids) || ids[next] == id) {
			continue
		}
		s.note(row)
		s.queue, s.waiting = append(s.queue, peers{points[row], s.waiting}), 0
		for len(s.noted) <= row {
			s.noted = append(s.noted, int32(row))
		}
	}
	if len(s.noted) > 0 {
		s.emit(early, sink)
	}
}

func (s *Spanner) plot(by batch.Vector) []point {
	points := s.plotter.readOrMissing(by)
	var floats []float64
	if by.Type != batch.Time && !isInteger(by.Type) {
		floats = Floats(by, &s.plotter.floats)
	}
	s.starts = s.spec.Span.starts(s.starts, points, floats)
	return points
}

func (s *Spanner) dropBefore(start point) {
	for ; len(s.queue) > 0 && s.queue[0].at.before(start); s.queue = s.queue[1:] {
		for range s.queue[0].rows {
			s.pop()
		}
	}
}

// emit passes on the results of the noted rows, after those of the first one's peers in earlier batches.
func (s *Spanner) emit(early int, sink func(batch.Vector)) {
	results := s.results()
	give := func(rows []int32) {
		s.out.Clear()
		s.out.AppendRows(results, rows)
		sink(s.out)
	}
	for ; early > 0; early -= batch.Size {
		give(slices.Repeat(s.noted[:1], min(early, batch.Size)))
	}
	give(s.noted)
}
