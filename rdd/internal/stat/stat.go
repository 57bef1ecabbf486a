// Package stat computes aggregates, as typed loops over batches: for many keys at
// once, or over a frame that slides along the rows of each key.
package stat

import (
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// Func is an aggregate function.
type Func int

// The functions. Those from RowNumber on have a value for each row, and no Accumulator.
const (
	Count Func = iota
	CountDistinct
	Sum
	Mean
	Stdev
	SampleStdev
	Corr
	Quantile
	Min
	Max
	First
	Last
	Mode
	List
	RowNumber
	Rank
	Lag
	Lead
	Share
)

// Spec is a function and what it takes. It is plain data.
type Spec struct {
	Func Func
	Args []column.Ref
	// Q is the fraction of a Quantile.
	Q float64
	// Frame is how many rows, up to the present one, the function takes, or 0 for
	// all the rows of the key.
	Frame int
	// Span, if not nil, is its frame instead.
	Span *Span
	// Offset is how far a Lag or Lead looks, and Descending the order of a Rank.
	Offset     int
	Descending bool
}

// Running is the Frame that holds all the rows so far.
const Running = 1<<63 - 1

// Result describes the function's values, but for their name.
func (s Spec) Result() batch.Field {
	if s.isTemporal() {
		return batch.Field{Type: s.Args[0].Field.Type, Nullable: true}
	}
	switch s.Func {
	case Count, CountDistinct, RowNumber, Rank:
		return batch.Field{Type: batch.Int}
	case Mean, Stdev, SampleStdev, Corr, Quantile, Share:
		return batch.Field{Type: batch.Float, Nullable: true}
	}
	field := s.Args[0].Field
	if s.Func == List {
		field = batch.Field{Type: field.Type.SliceOf(), Parts: field.Parts}
	}
	field.Nullable = true
	return field
}

// isTemporal reports whether the function is an average of times or of durations.
func (s Spec) isTemporal() bool {
	return (s.Func == Mean || s.Func == Quantile) && IsTemporal(s.Args[0].Field.Type)
}

// State describes what a partition sends for each key, but for its name.
func (s Spec) State() batch.Field {
	return batch.Field{Type: s.accumulator().States().Type, Nullable: true}
}

// Reads returns the values that the function and its frame take.
func (s Spec) Reads() []column.Ref {
	if s.Span == nil {
		return s.Args
	}
	return append(slices.Clip(s.Args), s.Span.By)
}

// Moved returns the function for rows that have each column c at places[c].
func (s Spec) Moved(places []int) Spec {
	s.Args = slices.Clone(s.Args)
	for i, arg := range s.Args {
		s.Args[i].Column = places[arg.Column]
	}
	if s.Span != nil {
		s.Span = new(*s.Span)
		s.Span.By.Column = places[s.Span.By.Column]
	}
	return s
}

// IsHolistic reports whether the function's state grows with the rows.
func (s Spec) IsHolistic() bool {
	return s.Func == CountDistinct || s.Func == Quantile || s.Func == Mode || s.Func == List
}

// accumulator holds a state for each key. The ids number the keys, and no value
// or state that it is given is missing.
type accumulator interface {
	// Grow makes room for so many keys in all.
	Grow(keys int)
	Add(ids []int32, args []batch.Vector)
	// Merge adds the States of an accumulator that took later rows.
	Merge(ids []int32, states batch.Vector)
	// States and Results have a value for each key. Nothing can be added afterwards,
	// and they are valid until Reset.
	States() batch.Vector
	Results() batch.Vector
	Bytes() int64
	// Reset forgets every key.
	Reset()
}

func (s Spec) accumulator() accumulator {
	switch s.Func {
	case Count:
		return counting()
	case CountDistinct:
		return &distinct{of: s.Args[0].Field.Type}
	case Sum, Mean:
		if s.isTemporal() {
			return temporalMeans(s.Args[0].Field.Type)
		}
		if isInteger(s.Args[0].Field.Type) {
			return s.wholeSums()
		}
		return s.floatSums()
	case Stdev, SampleStdev:
		return s.deviations()
	case Corr:
		return correlations()
	case Quantile:
		if s.isTemporal() {
			return newTemporalQuantiles(s.Args[0].Field.Type, s.Q)
		}
		return &floatQuantiles{scale: floatScale{q: s.Q}}
	case Mode:
		return newModes(s.Args[0].Field.Type)
	case List:
		return &lists{values: batch.Vector{Type: s.Args[0].Field.Type}}
	}
	t := s.Args[0].Field.Type
	if (s.Func == Min || s.Func == Max) && (t == batch.Int || t == batch.Float) {
		return &extremes{of: t, greatest: s.Func == Max}
	}
	return &choices{values: batch.Vector{Type: t}, choose: s.chooser(t)}
}

func isInteger(t *batch.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr }

// Accumulator computes a function for many keys, which the caller numbers from 0.
type Accumulator struct {
	accumulator
	spec     Spec
	present  present
	overflow *overflow
}

// New returns an accumulator that stays in memory.
func New(spec Spec) *Accumulator {
	a := &Accumulator{accumulator: spec.accumulator(), spec: spec}
	if sums, ok := a.accumulator.(*summaries[WholeSum]); ok && spec.Args[0].Field.Type == batch.Int {
		a.accumulator = &smallSums{summaries: sums}
	}
	return a
}

// Fresh returns an accumulator like a, with no keys and no memory.
func (a *Accumulator) Fresh() *Accumulator { return New(a.spec) }

// NewSpilling returns an accumulator that moves the values of a Quantile, a Mode
// or a CountDistinct to disk past limit bytes. The caller must Close it.
func NewSpilling(spec Spec, env keyed.Env, limit int64) *Accumulator {
	a := New(spec)
	if values, ok := a.accumulator.(spillable); ok {
		a.overflow = &overflow{values: values, env: env, limit: limit, space: env.Budget().NewDiskSpace()}
	}
	return a
}

// Add takes rows, and the number of each one's key.
func (a *Accumulator) Add(ids []int32, rows []batch.Vector) {
	a.accumulator.Add(a.present.args(a.spec, ids, rows))
	a.overflow.check()
}

// Merge takes the States of an accumulator that took later rows.
func (a *Accumulator) Merge(ids []int32, states batch.Vector) {
	ids, cols := a.present.only(ids, []batch.Vector{states})
	a.accumulator.Merge(ids, cols[0])
	a.overflow.check()
}

// Results returns a value for each key.
func (a *Accumulator) Results() batch.Vector {
	if a.overflow.used() {
		return a.overflow.results()
	}
	return a.accumulator.Results()
}

// Spilled passes on the states that States leaves out, since they are on disk.
func (a *Accumulator) Spilled(sink func(ids []int32, states batch.Vector)) {
	if a.overflow.used() {
		a.overflow.replay(sink)
	}
}

// Close frees the accumulator's spill file.
func (a *Accumulator) Close() {
	if a.overflow != nil {
		a.overflow.space.Close()
	}
}

// present picks the rows that have every value. It keeps its buffers between calls.
type present struct {
	read []batch.Vector
	rows []int32
	ids  []int32
	kept []batch.Vector
}

// args returns a function's arguments, as its accumulator takes them.
func (p *present) args(spec Spec, ids []int32, rows []batch.Vector) ([]int32, []batch.Vector) {
	p.read = p.read[:0]
	for _, arg := range spec.Args {
		p.read = append(p.read, arg.Read(rows))
	}
	if spec.Func == Count { // it needs only the marks
		ids, _ = p.pick(ids, p.read)
		return ids, nil
	}
	return p.only(ids, p.read)
}

// pick returns the ids of the rows that have every value, which are then in rows unless that is all.
func (p *present) pick(ids []int32, cols []batch.Vector) (_ []int32, all bool) {
	rows, all := batch.Present(p.rows, cols, len(ids))
	if all {
		return ids, true
	}
	p.rows, p.ids = rows, batch.Sized(p.ids, len(rows))
	for i, row := range rows {
		p.ids[i] = ids[row]
	}
	return p.ids, false
}

func (p *present) only(ids []int32, cols []batch.Vector) ([]int32, []batch.Vector) {
	ids, all := p.pick(ids, cols)
	if all {
		return ids, cols
	}
	p.kept = batch.Sized(p.kept, len(cols))
	for c, col := range cols {
		p.kept[c].Reset(col.Type, len(ids))
		p.kept[c].Pick(col, p.rows)
	}
	return ids, p.kept
}

// Floats returns numbers of any type as floats, in buffer's memory if they need any.
func Floats(v batch.Vector, buffer *[]float64) []float64 {
	if v.Type.Kind() == reflect.Float64 {
		return batch.Values[float64](v)
	}
	floats := batch.Sized(*buffer, v.Len())
	*buffer = floats
	if v.Type == batch.Int {
		for i, n := range batch.Values[int](v) {
			floats[i] = float64(n)
		}
		return floats
	}
	for i := range floats {
		floats[i] = v.Type.Number(v.At(i))
	}
	return floats
}

// grown returns values with zeros added, to make n in all.
func grown[T any](values []T, n int) []T {
	if n > cap(values) {
		values = append(batch.Large[T](max(n, 2*cap(values)))[:0], values...)
	}
	from := len(values)
	values = values[:n]
	clear(values[from:])
	return values
}
