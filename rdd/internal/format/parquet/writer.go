package parquet

import (
	stdjson "encoding/json"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/parquet-go/bitpack/unsafecast"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
)

// A value that is not a plain scalar is written as JSON, which is then shredded into
// leaf columns. That needs the whole schema, but what an any holds is known only once
// every row has been seen. So if there is an any, the parts keep the JSON as text and
// report the forms that they saw, and joining them does the shredding.

const (
	rowGroupRows = 1 << 18
	rowGroupSize = 64 << 20
)

// Writer writes Parquet, compressed with Snappy.
type Writer struct{}

// Suffix implements format.Writer.
func (Writer) Suffix() string { return ".parquet" }

// layout is how the columns of a schema are written.
type layout struct {
	names  []string
	forms  []*json.Form
	nested []bool // the column goes by way of JSON
	open   bool   // the values have a say in the form of some nested column
	times  []int  // the columns that are times
}

func layoutOf(schema batch.Schema) layout {
	l := layout{names: schema.Names()}
	for c, field := range schema {
		t := field.Type
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		kind, scalar := format.KindOf(t)
		if t.Kind() == reflect.Int64 && t.Size() == batch.Int.Size() {
			kind, scalar = format.Int, true
		}
		form := &json.Form{Kind: kind, Fixed: true}
		nested := !scalar || kind > format.Bytes
		if nested {
			form = json.FormOf(field.Type.Go)
		} else if kind == format.Time {
			l.times = append(l.times, c)
		}
		if field.Dates && !nested {
			form.Grain = json.Days
		}
		l.forms, l.nested, l.open = append(l.forms, form), append(l.nested, nested), l.open || form.IsOpen()
	}
	// If a time proves too fine, all must be written again, and only JSON can be shredded again.
	l.open = l.open || slices.Contains(l.nested, true) && slices.ContainsFunc(l.forms, (*json.Form).HasTimes)
	return l
}

// NewEncoder implements format.Writer.
func (Writer) NewEncoder(schema batch.Schema, to io.Writer) format.Encoder {
	l := layoutOf(schema)
	names, written := slices.Clone(l.names), slices.Clone(l.forms)
	for c := range written {
		if l.open && l.nested[c] {
			written[c] = &json.Form{Kind: format.String}
		}
	}
	for _, c := range l.times {
		written[c] = new(*l.forms[c]) // which stays as it is, while the other is refined
		names, written = append(names, "the rest of "+names[c]), append(written, &json.Form{Kind: format.Int})
	}
	return &encoder{layout: l, written: written, w: newFileWriter(to, names, written)}
}

// encoder writes a file column by column, in row groups of bounded size.
type encoder struct {
	layout
	written []*json.Form // the forms in this file
	w       *fileWriter
	// staged is set when the rows come from parts, with the nested columns as their JSON.
	staged bool
	// refined is set once a time has not fitted the unit of its column.
	refined bool

	rows         int // of the present row group
	values       json.Values
	units, rests batch.Vector // of a column of times
	exact        []bool
}

func (e *encoder) Write(b *batch.Batch) error {
	var at place
	for c, col := range b.Cols[:len(e.names)] {
		if i, isTime := slices.BinarySearch(e.times, c); isTime {
			e.addTimes(b, i, at)
		} else if e.nested[c] {
			for row := range b.N {
				e.addNested(c, col, row, at)
			}
		} else {
			e.addScalars(e.written[c].Kind, dereferenced(col), &e.w.leaves[at.leaf])
		}
		at.leaf += leafCount(e.written[c])
	}
	size := 0
	for i := range e.w.leaves {
		if err := e.w.leaves[i].endRows(b.N, &e.w.buffers); err != nil {
			return err
		}
		size += e.w.leaves[i].size()
	}
	e.rows += b.N
	if e.rows < rowGroupRows && size < rowGroupSize {
		return nil
	}
	return e.endGroup()
}

func (e *encoder) endGroup() error {
	rows := e.rows
	e.rows = 0
	return e.w.endGroup(rows)
}

func (e *encoder) addNested(c int, col batch.Vector, row int, at place) {
	switch t, p := col.Resolve(row); {
	case t == nil:
		e.w.addNull(e.written[c], at)
	case e.staged:
		e.w.shred(e.written[c], []byte(*(*string)(p)), at)
	case e.open:
		e.w.leaves[at.leaf].addBytes(string(e.values.AppendCell(nil, col, row, e.forms[c])), at)
	default:
		e.w.shred(e.written[c], e.values.AppendCell(nil, col, row, nil), at)
	}
}

// dereferenced returns what a column's pointers point to, or else the column.
func dereferenced(col batch.Vector) batch.Vector {
	t := col.Type
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == col.Type {
		return col
	}
	out := batch.Make(t, col.Len())
	for row := range col.Len() {
		if found, p := col.Resolve(row); found == nil {
			out.SetMissing(row)
		} else {
			out.Put(row, batch.View(t, p, 1), 0)
		}
	}
	return out
}

func (e *encoder) addScalars(kind format.Kind, col batch.Vector, leaf *leafWriter) {
	switch kind {
	case format.Float: // as bits, so that the dictionary keeps 0 and -0 apart
		bits := batch.Of(batch.Values[int](col))
		bits.Missing = col.Missing
		leaf.addColumn(bits, e.w)
	case format.String, format.Int:
		e.values.Repaired += leaf.addColumn(col, e.w)
	default:
		for row := range col.Len() {
			switch {
			case col.IsMissing(row):
				leaf.addNull(place{})
			case kind == format.Bool:
				leaf.addBool(batch.Values[bool](col)[row], place{})
			default:
				leaf.addBytes(unsafecast.String(batch.Values[[]byte](col)[row]), place{})
			}
		}
	}
}

// addTimes adds the column of times number i. What their unit leaves over goes into a part, and comes out of one.
func (e *encoder) addTimes(b *batch.Batch, i int, at place) {
	c := e.times[i]
	col, grain := dereferenced(b.Cols[c]), e.written[c].Grain
	e.units.Reset(batch.Int, b.N)
	e.rests.Reset(batch.Int, b.N)
	units, rests, exact := batch.Values[int64](e.units), batch.Values[time.Duration](e.rests), sized(&e.exact, b.N)
	for row, t := range batch.Values[time.Time](col) {
		if exact[row] = true; col.Missing != nil && col.Missing[row] {
			continue
		}
		if e.staged {
			t = t.Add(batch.Values[time.Duration](b.Cols[len(e.names)+i])[row])
		}
		if units[row], rests[row] = countTime(t, grain); rests[row] != 0 {
			e.forms[c].Holds(t)
			e.refined, exact[row] = true, false
		}
	}
	e.units.Missing, e.rests.Missing = col.Missing, exact
	e.w.leaves[at.leaf].addColumn(e.units, e.w)
	if !e.staged {
		e.w.leaves[len(e.w.leaves)-len(e.times)+i].addColumn(e.rests, e.w)
	}
}

func (e *encoder) Close() (format.Summary, error) {
	summary := format.Changed(format.Change{N: e.values.Repaired, Noun: "value", Note: "in %s, bytes that are not UTF-8 were written as \uFFFD."})
	if (e.open || e.refined) && !e.staged {
		forms, err := stdjson.Marshal(e.forms)
		if err != nil {
			return summary, err
		}
		summary.Shapes = []string{string(forms)}
	}
	if err := e.endGroup(); err != nil {
		return summary, err
	}
	return summary, e.w.close()
}
