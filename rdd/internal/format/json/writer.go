package json

import (
	"io"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Writer writes an object on each line.
type Writer struct {
	Bare bool // the line is the one column's value, with no key
}

// Suffix implements format.Writer.
func (Writer) Suffix() string { return ".json" }

// NewEncoder implements format.Writer.
func (w Writer) NewEncoder(schema batch.Schema, to io.Writer) format.Encoder {
	e := &encoder{Writer: w, to: to}
	for c, field := range schema {
		var key []byte
		if !w.Bare {
			key = append(e.values.appendText([]byte{"{,"[min(c, 1)]}, field.Name), ':')
		}
		e.keys = append(e.keys, key)
		e.dates = append(e.dates, field.Dates && field.Type == batch.Time)
	}
	return e
}

type encoder struct {
	Writer
	to     io.Writer
	keys   [][]byte // what stands before each value, as `,"name":`
	dates  []bool   // the column was read as dates
	buffer []byte
	cols   []format.Cells // of the present batch
	values Values
}

func (e *encoder) Write(b *batch.Batch) (err error) {
	e.cols = format.CellsOf(e.cols, b)
	e.buffer, err = format.WriteLines(e.to, e.buffer, b.N, e.appendRow)
	return err
}

func (e *encoder) appendRow(out []byte, row int) []byte {
	for c := range e.cols {
		out = append(out, e.keys[c]...)
		col, start := &e.cols[c], len(out)
		if e.dates[c] && !col.IsMissing(row) && format.IsDate(batch.Values[time.Time](col.Vector)[row]) {
			out = append(format.AppendTime(append(out, '"'), batch.Values[time.Time](col.Vector)[row]), '"')
		} else if out = e.values.appendCell(out, col, row); e.values.Repaired > 0 {
			core.Fail(format.NotWritable(Text(out[start:])))
		}
	}
	if e.Bare {
		return out
	}
	return append(out, '}')
}

func (e *encoder) Close() (format.Summary, error) { return format.Summary{}, nil }
