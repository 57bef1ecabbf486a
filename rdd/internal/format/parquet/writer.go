package parquet

import (
	stdjson "encoding/json"
	"io"
	"reflect"
	"slices"
	"time"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"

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

	rows   int // of the present row group
	values json.Values
}

func (e *encoder) Write(b *batch.Batch) error {
	var at place
	for c, col := range b.Cols[:len(e.names)] {
		if i, isTime := slices.BinarySearch(e.times, c); isTime {
			e.addTimes(b, i, at)
		} else {
			for row := range b.N {
				e.add(c, col, row, at)
			}
		}
		at.leaf += leafCount(e.written[c])
	}
	size := 0
	for i := range e.w.leaves {
		if err := e.w.leaves[i].endRows(&e.w.scratch); err != nil {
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

func (e *encoder) add(c int, col batch.Vector, row int, at place) {
	switch t, p := col.Resolve(row); {
	case t == nil:
		e.w.addNull(e.written[c], at)
	case !e.nested[c]:
		e.addScalar(e.written[c].Kind, p, at)
	case e.staged:
		e.w.shred(e.written[c], []byte(*(*string)(p)), at)
	case e.open:
		e.w.leaves[at.leaf].addBytes(string(e.values.AppendCell(nil, col, row, e.forms[c])), at)
	default:
		e.w.shred(e.written[c], e.values.AppendCell(nil, col, row, nil), at)
	}
}

func (e *encoder) addScalar(kind format.Kind, p unsafe.Pointer, at place) {
	switch leaf := &e.w.leaves[at.leaf]; kind {
	case format.String:
		s := *(*string)(p)
		if !utf8.ValidString(s) {
			s, _ = unicode.UTF8.NewDecoder().String(s) // this decoder replaces; it never fails
			e.values.Repaired++
		}
		leaf.addBytes(s, at)
	case format.Int:
		leaf.addInt(int64(*(*int)(p)), at)
	case format.Float:
		leaf.addFloat(*(*float64)(p), at)
	case format.Bool:
		leaf.addBool(*(*bool)(p), at)
	default:
		leaf.addBytes(string(*(*[]byte)(p)), at)
	}
}

// addTimes adds the column of times number i. What their unit leaves over goes into a part, and comes out of one.
func (e *encoder) addTimes(b *batch.Batch, i int, at place) {
	c, leaf, rests := e.times[i], &e.w.leaves[at.leaf], &e.w.leaves[len(e.w.leaves)-len(e.times)+i]
	for row := range b.N {
		var units int64
		var rest time.Duration
		if kind, p := b.Cols[c].Resolve(row); kind == nil {
			leaf.addNull(at)
		} else {
			t := *(*time.Time)(p)
			if e.staged && !b.Cols[len(e.names)+i].IsMissing(row) {
				t = t.Add(time.Duration(batch.Values[int](b.Cols[len(e.names)+i])[row]))
			}
			if units, rest = countTime(t, e.written[c].Grain); rest != 0 {
				e.forms[c].Holds(t)
			}
			leaf.addInt(units, at)
		}
		switch {
		case e.staged:
		case rest == 0:
			rests.addNull(at)
		default:
			e.refined = true
			rests.addInt(int64(rest), at)
		}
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
