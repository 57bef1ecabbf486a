package pyspark

import (
	"os"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// When a job is about to run, the types of its rows are known, and so is all that its functions capture. On a large input the shell then
// translates each function again, for just those, and the rows travel in plain columns. An operator that cannot take them so has them boxed.

// Source is the Python of a function, as a shell has it.
type Source interface {
	// Specialise returns a Go function for a copy of f, that takes the columns of some layouts, or nil. Its results are those of
	// gives, if that is not nil. With cells it is a maker of one, for [py.Value.Remake].
	Specialise(f py.Value, takes []Layout, gives *Layout) (code any, cells bool, result Layout)
	// Convert returns a function from the columns of one layout to those of another, which can hold them.
	Convert(from, to Layout) any
	// IsSum reports whether the function only adds its two arguments.
	IsSum() bool
}

// SourceOf returns that of a function, or nil.
func SourceOf(h *host.Host, f py.Value) Source {
	if describe, literal := h.Describe, f.Literal(); describe != nil && literal != nil {
		if known := describe(reflect.ValueOf(literal)); known != nil {
			source, _ := known.Dialect.(Source)
			return source
		}
	}
	return nil
}

// worthTyping reports whether an input is large enough to pay for translating again. GOSPARK_INFERENCE=always is for tests.
func worthTyping(r *rdd.RDD) bool {
	const bytes = 256 << 10
	mode := os.Getenv("GOSPARK_INFERENCE")
	return mode == "always" || mode != "off" && inner(r).Bytes() >= bytes
}

// typed is rows in any layout.
type typed struct {
	*rdd.RDD
	layout Layout
	source Source // nil if the layout is a lone column, or two boxed ones
}

func (r rows) typed() typed {
	if r.paired {
		return typed{RDD: r.RDD, layout: pairOf(Layout{}, Layout{})}
	}
	return typed{RDD: r.RDD}
}

func (t typed) isPair() bool { return t.layout.Form == Tuple && len(t.layout.Parts) == 2 }

// boxed returns rows of values, or pairs of them.
func (c call) boxed(t typed) rows {
	if t.isPair() {
		return rows{c.converted(t, pairOf(Layout{}, Layout{})).RDD, true}
	}
	return rows{RDD: c.converted(t, Layout{}).RDD}
}

func (c call) converted(t typed, to Layout) typed {
	if t.layout.fits(to) {
		return typed{t.RDD, to, t.source}
	}
	convert := function{shape: map[Form]shape{Int: fromNumber, Text: fromText, Tuple: packing}[t.layout.Form]}
	if t.source != nil {
		convert = function{code: t.source.Convert(t.layout, to)}
	}
	out := c.aside(t).Map(convert)
	inner(out).Placed(t.Partitioner())
	return typed{out, to, t.source}
}

// byKey returns pairs whose key has one column, in which Go's equality is Python's. With boxed, their values have one too.
func (c call) byKey(t typed, how shape, boxed bool) typed {
	if !t.isPair() {
		return c.pairs(c.boxed(t), how).typed()
	}
	key, value := t.layout.Parts[0], t.layout.Parts[1]
	if key.Form != Int && key.Form != Text {
		key = Layout{}
	}
	if boxed {
		value = Layout{}
	}
	return c.converted(t, pairOf(key, value))
}

// specialised returns f for rows of some layouts, if that can be had and is worth having.
func (c call) specialised(f function, in typed, gives *Layout, takes ...Layout) (special function, out typed, ok bool) {
	if f.copies.Assigns || !worthTyping(in.RDD) {
		return f, out, false
	}
	if out.source = SourceOf(lib.EngineOf(c.sc).Host(), f.value()); out.source != nil {
		f.code, f.remakes, out.layout = out.source.Specialise(f.value(), takes, gives)
	}
	return f, out, f.code != nil
}

// merging returns a function that merges values, and the layout that holds both those and what it gives. That is boxed if nothing else will do.
func (c call) merging(f function, in typed, values Layout) (merge any, out typed) {
	source := SourceOf(lib.EngineOf(c.sc).Host(), f.value())
	const mostRows = 1 << 40
	if out.source = in.source; f.value() == lib.Addition() || source != nil && source.IsSum() {
		if out.layout = values; values.Form == Float {
			return addFloats.function(), out
		} else if values.Form == Int && max(values.Most, -values.Least) <= (1<<62)/mostRows {
			out.layout.Least, out.layout.Most = min(values.Least, 0)*mostRows, max(values.Most, 0)*mostRows
			return addInts.function(), out
		}
	}
	for held := values; held.Form != Texts && !slices.ContainsFunc(held.Parts, func(l Layout) bool { return l.Form == Texts }); {
		_, merged, ok := c.specialised(f, in, nil, held, held)
		if wider := held.holding(merged.layout); !ok {
			break
		} else if !wider.within(held) {
			held = wider
		} else if special, out, ok := c.specialised(f, in, &held, held, held); ok {
			return special.as(specialised), out
		} else {
			break
		}
	}
	return f.as(merging), typed{source: in.source}
}

// valueOf returns a row that an action of the engine's has given.
func (l Layout) valueOf(row any) py.Value {
	cells, isRow := row.(rdd.Row)
	if !isRow {
		cells = rdd.Row{row}
	}
	v, _ := l.row(cells)
	return v
}
