package csv

import (
	"bytes"
	"cmp"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
)

// Writer writes CSV as RFC 4180 has it, but with LF between the rows.
type Writer struct {
	Delimiter byte
	Verbatim  bool // text that a spreadsheet would run gets no ' in front
}

// Suffix implements format.Writer.
func (w Writer) Suffix() string {
	if w.Delimiter == '\t' {
		return ".tsv"
	}
	return ".csv"
}

// NewEncoder implements format.Writer.
func (w Writer) NewEncoder(_ batch.Schema, to io.Writer) format.Encoder { return w.encoder(to) }

func (w Writer) encoder(to io.Writer) *encoder {
	e := &encoder{Writer: w, to: to, inValues: !strings.ContainsRune(",;|\t", rune(w.Delimiter))}
	// Quoting every likely delimiter keeps a reader from guessing the wrong one.
	for _, c := range append([]byte("\"\r\n,;|\t\x1a"), w.Delimiter) {
		e.quote[c] = 1
	}
	return e
}

// WriteHeader implements format.Headed.
func (w Writer) WriteHeader(schema batch.Schema, to io.Writer) (format.Summary, error) {
	e := w.encoder(to)
	var line []byte
	for c, field := range schema {
		if c > 0 {
			line = append(line, w.Delimiter)
		}
		line = e.appendText(line, field.Name)
	}
	if _, err := to.Write(append(line, '\n')); err != nil {
		return format.Summary{}, err
	}
	return e.Close()
}

type encoder struct {
	Writer
	to       io.Writer
	buffer   []byte
	cols     []format.Cells // of the present batch
	quote    [256]uint8     // 1 for the bytes that call for quotes
	inValues bool           // a number or a time may have the delimiter in it
	values   json.Values
	guarded  int
	fault    error
}

func (e *encoder) Write(b *batch.Batch) (err error) {
	e.cols = format.CellsOf(e.cols, b)
	e.buffer, err = format.WriteLines(e.to, e.buffer, b.N, e.appendRow)
	return cmp.Or(err, e.fault)
}

func (e *encoder) Close() (format.Summary, error) {
	const note = "put a ' in front of %s that a spreadsheet would run as a formula. sc.CSV takes it off again; rdd.Verbatim writes text as it is."
	return format.Changed(format.Change{N: e.guarded, Noun: "cell", Note: note}), nil
}

func (e *encoder) appendRow(out []byte, row int) []byte {
	start := len(out)
	for c := range e.cols {
		if c > 0 {
			out = append(out, e.Delimiter)
		}
		from := len(out)
		switch t, p := e.cols[c].Cell(row); {
		case t == nil && e.Delimiter == ' ':
			out = append(out, `""`...)
		case t == nil:
		case t == batch.Int:
			out = format.AppendInt(out, *(*int)(p))
		case t == batch.Float:
			out = format.AppendFloat(out, *(*float64)(p), 64)
		case t.Kind() == reflect.String:
			out = e.appendText(out, *(*string)(p))
		case t == batch.Time:
			out = format.AppendTime(out, *(*time.Time)(p))
		default:
			text := json.Text(e.values.AppendCell(nil, e.cols[c].Vector, row, nil))
			if out = e.appendText(out, text); e.values.Repaired > 0 && e.fault == nil {
				e.fault = format.NotWritable(text)
			}
		}
		if e.inValues && bytes.IndexByte(out[from:], e.Delimiter) >= 0 && out[from] != '"' {
			out = append(slices.Insert(out, from, '"'), '"')
		}
	}
	if len(out)-start == len(e.cols)-1 { // see records.allMissing
		out = append(append(out[:start], `""`...), strings.Repeat(string(e.Delimiter), len(e.cols)-1)...)
	}
	return out
}

func (e *encoder) appendText(out []byte, s string) []byte {
	if s != "" && s[0]|0x20-'a' < 26 && s[len(s)-1] != ' ' && format.NullWord(s) == 0 && !e.hasQuoted(s) {
		return append(out, s...)
	}
	if s == "" && e.Delimiter == ' ' && !e.Verbatim { // see Cells.Spaced
		return append(out, '\'')
	}
	if !e.Verbatim && needsMark(s) {
		s = "'" + s
		e.guarded++
	}
	quote := s == "" || s[0] == ' ' || s[len(s)-1] == ' ' || format.NullWord(s) != 0 || strings.HasPrefix(s, fence) || s == "'" && e.Delimiter == ' '
	if !quote && !e.hasQuoted(s) {
		return append(out, s...)
	}
	return append(append(append(out, '"'), strings.ReplaceAll(s, `"`, `""`)...), '"')
}

// hasQuoted reports whether text has a byte that calls for quotes.
func (e *encoder) hasQuoted(s string) bool {
	var found uint8
	for i := range len(s) {
		found |= e.quote[s[i]]
	}
	return found != 0
}

// needsMark holds for a formula, and for text that would read as a marked one.
func needsMark(s string) bool {
	for s != "" && s[0] == '\'' {
		s = s[1:]
	}
	return isFormula(s)
}

// isMarked reports whether the writer put the ' in front of a cell.
func isMarked(s string) bool { return strings.HasPrefix(s, "'") && needsMark(s) }

func unmarked(s string) string {
	if isMarked(s) {
		return s[1:]
	}
	return s
}

// isFormula reports whether a spreadsheet might run a cell of text.
func isFormula(s string) bool {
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
		return len(s) > 1 && !format.IsPlain(s)
	}
	return false
}
