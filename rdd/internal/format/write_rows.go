package format

import (
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// rowEncoder writes the formats that have a line for each row.
type rowEncoder struct {
	*Output
	w       io.Writer
	out     []byte
	keys    [][]byte  // for JSON: `"name":`
	quote   [256]bool // for CSV: the bytes that call for quotes
	guarded int
}

func newRowEncoder(o *Output, w io.Writer) *rowEncoder {
	e := &rowEncoder{Output: o, w: w}
	for _, field := range o.Schema {
		e.keys = append(e.keys, append(appendJSONText(nil, field.Name), ':'))
	}
	// Quoting every likely delimiter keeps a reader from guessing the wrong one.
	for _, c := range append([]byte("\"\r\n,;|\t"), o.Delimiter) {
		e.quote[c] = true
	}
	return e
}

func (e *rowEncoder) write(b *batch.Batch) error {
	if e.Schema.IsOpen() { // only text is saved without knowing its columns
		e.out = e.Schema.AppendLines(e.out, b)
		return e.flush()
	}
	for row := range b.N {
		switch e.Format {
		case AsText:
			e.textRow(b, row)
		case AsCSV:
			e.csvRow(b, row)
		default:
			e.jsonRow(b, row)
		}
		if e.out = append(e.out, '\n'); len(e.out) > blockSize {
			if err := e.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *rowEncoder) flush() error {
	_, err := e.w.Write(e.out)
	e.out = e.out[:0]
	return err
}

func (e *rowEncoder) close() (int, error) { return e.guarded, e.flush() }

// textRow writes a row as it prints.
func (e *rowEncoder) textRow(b *batch.Batch, row int) {
	if len(b.Cols) > 1 {
		e.out = append(e.out, '(')
	}
	for c, col := range b.Cols {
		if c > 0 {
			e.out = append(e.out, ',')
		}
		switch {
		case col.Type == batch.String && !col.IsMissing(row):
			e.out = append(e.out, batch.Values[string](col)[row]...)
		case col.Type == batch.Int && !col.IsMissing(row):
			e.out = strconv.AppendInt(e.out, int64(batch.Values[int](col)[row]), 10)
		default:
			e.out = core.AppendCell(e.out, col.Value(row))
		}
	}
	if len(b.Cols) > 1 {
		e.out = append(e.out, ')')
	}
}

func (e *rowEncoder) jsonRow(b *batch.Batch, row int) {
	e.out = append(e.out, '{')
	for c, col := range b.Cols {
		if c > 0 {
			e.out = append(e.out, ',')
		}
		e.out = appendJSONCell(append(e.out, e.keys[c]...), col, row, nil)
	}
	e.out = append(e.out, '}')
}

func (e *rowEncoder) header() error {
	for c, field := range e.Schema {
		if c > 0 {
			e.out = append(e.out, e.Delimiter)
		}
		e.csvText(field.Name)
	}
	e.out = append(e.out, '\n')
	return e.flush()
}

func (e *rowEncoder) csvRow(b *batch.Batch, row int) {
	start := len(e.out)
	for c, col := range b.Cols {
		if c > 0 {
			e.out = append(e.out, e.Delimiter)
		}
		switch t, p := col.Resolve(row); {
		case t == nil:
		case t == batch.Int:
			e.out = strconv.AppendInt(e.out, int64(*(*int)(p)), 10)
		case t == batch.Float:
			e.out = appendFloat(e.out, *(*float64)(p), 64)
		case t.Kind() == reflect.String:
			e.csvText(*(*string)(p))
		case t == batch.Time:
			e.csvTime(*(*time.Time)(p))
		default:
			e.csvText(jsonText(appendJSONCell(nil, col, row, nil)))
		}
	}
	if len(e.out)-start == len(b.Cols)-1 { // see records.allMissing
		e.out = append(append(e.out[:start], `""`...), strings.Repeat(string(e.Delimiter), len(b.Cols)-1)...)
	}
}

func (e *rowEncoder) csvTime(t time.Time) {
	layout := "2006-01-02 15:04:05.999999999"
	if t = t.UTC(); t.Equal(t.Truncate(24 * time.Hour)) {
		layout = time.DateOnly
	}
	e.out = t.AppendFormat(e.out, layout)
}

func (e *rowEncoder) csvText(s string) {
	if !e.Verbatim && IsFormula(s) {
		s = "'" + s
		e.guarded++
	}
	quote := s == "" || s[0] == ' ' || s[len(s)-1] == ' ' || nullWord(s) != 0
	for i := 0; i < len(s) && !quote; i++ {
		quote = e.quote[s[i]]
	}
	if !quote {
		e.out = append(e.out, s...)
		return
	}
	e.out = append(append(append(e.out, '"'), strings.ReplaceAll(s, `"`, `""`)...), '"')
}

// IsFormula reports whether a spreadsheet might run a cell of text.
func IsFormula(s string) bool {
	if s != "" && (s[0] == '\t' || s[0] == '\r') {
		return true
	}
	s = strings.TrimLeft(s, " \n")
	if s == "" {
		return false
	}
	switch s[0] {
	case '=', '@':
		return true
	case '+', '-':
		return len(s) > 1 && !isPlain(s)
	}
	return false
}

// appendFloat writes the shortest text that reads back as x, and as a float.
func appendFloat(out []byte, x float64, bits int) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(out, "NaN"...)
	case math.IsInf(x, 1):
		return append(out, "Infinity"...)
	case math.IsInf(x, -1):
		return append(out, "-Infinity"...)
	case size >= 1e15 || size < 1e-6 && size != 0:
		return strconv.AppendFloat(out, x, 'e', -1, bits)
	case x == math.Trunc(x):
		return strconv.AppendFloat(out, x, 'f', 1, bits)
	}
	return strconv.AppendFloat(out, x, 'f', -1, bits)
}
