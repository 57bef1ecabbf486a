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
	for _, field := range schema {
		e.keys = append(e.keys, append(e.values.appendText(nil, field.Name), ':'))
		e.dates = append(e.dates, field.Dates && field.Type == batch.Time)
	}
	return e
}

type encoder struct {
	Writer
	to     io.Writer
	keys   [][]byte // `"name":`
	dates  []bool   // the column was read as dates
	buffer []byte
	values Values
}

func (e *encoder) Write(b *batch.Batch) (err error) {
	e.buffer, err = format.WriteLines(e.to, e.buffer, b.N, func(out []byte, row int) []byte {
		if e.Bare {
			return e.appendCell(out, 0, b.Cols[0], row)
		}
		out = append(out, '{')
		for c, col := range b.Cols {
			if c > 0 {
				out = append(out, ',')
			}
			out = e.appendCell(append(out, e.keys[c]...), c, col, row)
		}
		return append(out, '}')
	})
	return err
}

func (e *encoder) appendCell(out []byte, c int, col batch.Vector, row int) []byte {
	if e.dates[c] && !col.IsMissing(row) {
		if t := batch.Values[time.Time](col)[row]; format.IsDate(t) {
			return append(format.AppendTime(append(out, '"'), t), '"')
		}
	}
	start := len(out)
	if out = e.values.AppendCell(out, col, row, nil); e.values.Repaired > 0 {
		core.Fail(format.NotWritable(Text(out[start:])))
	}
	return out
}

func (e *encoder) Close() (format.Summary, error) { return format.Summary{}, nil }
