package pyspark

import (
	"slices"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// Form is how Go holds a value of Python's.
type Form int

// The forms.
const (
	Boxed Form = iota // as a py.Value
	Bool
	Int
	Float
	Text
	Texts // a list of strs that nothing changes, as a []string
	Tuple // as its parts
)

// Layout says how the columns of an RDD of the engine's make a row of Python's: there is one for each part that is not a Tuple.
// The zero Layout is a lone py.Value.
type Layout struct {
	Form Form
	// An Int lies between these, so that arithmetic which cannot overflow needs no check.
	Least, Most float64
	Parts       []Layout
}

func pairOf(key, value Layout) Layout { return Layout{Form: Tuple, Parts: []Layout{key, value}} }

// fits reports whether both have the same columns for the same parts.
func (l Layout) fits(other Layout) bool {
	return l.Form == other.Form && slices.EqualFunc(l.Parts, other.Parts, Layout.fits)
}

// within reports whether other can hold all that l can, as it is.
func (l Layout) within(other Layout) bool {
	return l.Form == other.Form && l.Least >= other.Least && l.Most <= other.Most && slices.EqualFunc(l.Parts, other.Parts, Layout.within)
}

// holding returns a layout for the rows of both. An Int that grows may go on growing, so it is boxed.
func (l Layout) holding(other Layout) Layout {
	switch {
	case other.within(l):
		return l
	case l.Form != Tuple || other.Form != Tuple || len(l.Parts) != len(other.Parts):
		return Layout{}
	}
	both := Layout{Form: Tuple}
	for i, part := range l.Parts {
		both.Parts = append(both.Parts, part.holding(other.Parts[i]))
	}
	return both
}

// width returns the number of its columns.
func (l Layout) width() (n int) {
	if l.Form != Tuple {
		return 1
	}
	for _, part := range l.Parts {
		n += part.width()
	}
	return n
}

// row returns the value of the first of some cells, and the rest.
func (l Layout) row(cells []any) (py.Value, []any) {
	if l.Form != Tuple {
		return py.From(cells[0]), cells[1:]
	}
	parts := make([]py.Value, len(l.Parts))
	for i, part := range l.Parts {
		parts[i], cells = part.row(cells)
	}
	return py.TupleOf(parts), cells
}
