package csv

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// maxRecord is the longest row of a CSV file, in bytes. The splitter relies on
// it: text that is further than this from any quote cannot be inside quotes.
// It is a variable for tests.
var maxRecord = 16 << 20

// lastBytes is the end of a file that is read together with the news that it is the end.
const lastBytes = 4 << 10

// records cuts CSV text into rows of cells without copying them. It is ours,
// not encoding/csv, which copies every row and cannot say what was quoted.
//
// A quote is special only at the start of a cell, spaces aside. CR and LF each
// end a row, so a CRLF leaves an empty row, which callers skip like any other.
type records struct {
	*format.Blocks
	Syntax
	file    format.File
	stops   [256]bool // the bytes that end a bare cell
	at      int       // in text: where the next row starts
	start   int64     // in the file: where the current row starts
	cells   []cell
	strict  bool   // refuse text that is not UTF-8
	invalid bool   // with SkipBad: the text has some
	bad     string // with SkipBad: what is wrong with the current row, if anything
	repeats bool   // the current row is the header again
}

// cell is a range of the current text.
type cell struct {
	from, to        int32
	quoted, escaped bool
}

func openRecords(f format.File, offset int64, syntax Syntax) (*records, error) {
	b, err := format.OpenBlocks(f, offset, maxRecord)
	r := &records{Blocks: b, Syntax: syntax, file: f}
	r.stops[r.Delimiter], r.stops['\r'], r.stops['\n'] = true, true, true
	b.Trim, b.TrimSize = syntax.trimEnd, lastBytes
	return r, err
}

// trimEnd takes off the end of a file what is not data: the Ctrl-Z of DOS, and a closing fence.
func (s Syntax) trimEnd(text []byte) []byte {
	const blank = " \r\n"
	if rest, ok := bytes.CutSuffix(bytes.TrimRight(text, blank), []byte("\x1a")); ok {
		text = rest
	}
	if rest, ok := bytes.CutSuffix(bytes.TrimRight(text, blank), []byte(fence)); ok && s.Fenced {
		text = rest
	}
	return text
}

// endsInCR reports whether the current row ended with a CR.
func (r *records) endsInCR() bool { return r.at > 0 && r.Text[r.at-1] == '\r' }

// position returns the offset in the file of the next row.
func (r *records) position() int64 { return r.Offset + int64(r.at) }

// nextRow is next without SkipBad. After a fault, r.at is still the row's start.
func (r *records) nextRow() (bool, error) {
	r.start = r.position()
	for {
		if r.at < len(r.Text) {
			if whole, err := r.scan(); whole || err != nil {
				return err == nil, err
			}
		}
		if r.EOF {
			if r.at == len(r.Text) {
				return false, nil
			}
			return false, r.fault(r.at, "a quoted cell is never closed; if the quotes are text, pass rdd.NoQuotes", neverClosed)
		}
		if err := r.refill(); err != nil {
			return false, err
		}
	}
}

func (r *records) refill() error {
	used := r.at
	r.at = 0
	if err := r.More(used); errors.Is(err, format.ErrTooLong) {
		return r.tooLong(neverClosed)
	} else if err != nil {
		return err
	}
	if r.strict {
		i := format.FirstInvalid(r.Text)
		if r.invalid = i >= 0; r.invalid && !r.SkipBad {
			return fmt.Errorf("%w%s", format.NotUTF8(r.file, r.Offset+int64(i)), format.SkipBadHint)
		}
	}
	return nil
}

const neverClosed = "leaves a quote open"

func (r *records) fault(at int, fault, brief string) error {
	return &malformed{r.file, r.Offset + int64(at), ": " + fault, brief}
}

func (r *records) tooLong(brief string) error {
	return r.fault(r.at, fmt.Sprintf("the row is longer than %d MiB, the limit; is a quote left open?", maxRecord>>20), brief)
}

// scan cuts the row at r.at. It reports false if the text ends inside a cell.
func (r *records) scan() (whole bool, err error) {
	text, i, cells := r.Text, r.at, r.cells[:0]
	for {
		from := i
		for i < len(text) && text[i] == ' ' && r.Delimiter != ' ' {
			i++
		}
		switch {
		case i < len(text) && text[i] == '"' && !r.NoQuotes:
			c, ok := r.quotedCell(i)
			if !ok {
				return false, nil
			}
			for i = int(c.to) + 1; i < len(text) && !r.stops[text[i]]; i++ {
				if text[i] != ' ' {
					return false, r.fault(i, `text follows a closing quote; inside quotes, a quote must be doubled (""), unless you pass rdd.Escape('\\') or rdd.NoQuotes`, "has a quote out of place")
				}
			}
			cells = append(cells, c)
		case r.Anywhere:
			c, ok := r.escapedBareCell(from)
			if !ok {
				return false, nil
			}
			i, cells = int(c.to), append(cells, c)
		default:
			i = r.endOfBareCell(text, i)
			cells = append(cells, cell{from: int32(from), to: int32(i)})
		}
		if i == len(text) || text[i] != r.Delimiter {
			break
		}
		i++
	}
	if i-r.at > maxRecord {
		return false, r.tooLong(neverClosed)
	}
	r.cells, r.at = cells, min(i+1, len(text))
	return true, nil
}

// endOfBareCell looks at eight bytes at a time, since the processor guesses the length of a cell badly.
func (r *records) endOfBareCell(text string, i int) int {
	for bytes := unsafe.Slice(unsafe.StringData(text), len(text)); i+8 <= len(bytes); i += 8 {
		if stops := stopsIn(binary.LittleEndian.Uint64(bytes[i:]), r.Delimiter); stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	for i < len(text) && !r.stops[text[i]] {
		i++
	}
	return i
}

// quotedCell finds the cell whose opening quote is at the given index.
func (r *records) quotedCell(open int) (c cell, closed bool) {
	text := r.Text
	if r.Escape != 0 {
		return escapedQuotedCell(text, open, r.Escape)
	}
	c = cell{from: int32(open + 1), quoted: true}
	for i := open + 1; ; i += 2 {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return c, false
		}
		i += n
		if i+1 == len(text) || text[i+1] != '"' {
			c.to = int32(i)
			return c, true
		}
		c.escaped = true
	}
}

// squeeze takes a run of spaces for one delimiter, and none for one at either end of the row.
// It reports whether that changes anything.
func (r *records) squeeze() bool {
	all := len(r.cells)
	if r.cells = slices.DeleteFunc(r.cells, func(c cell) bool { return !c.quoted && c.from == c.to }); len(r.cells) == 0 {
		r.cells = append(r.cells, cell{})
	}
	return len(r.cells) < all
}

// raw returns a cell's text, spaces included.
func (r *records) raw(c cell) string {
	if c.escaped {
		return r.unescaped(c)
	}
	return r.Text[c.from:c.to]
}

func (r *records) unescaped(c cell) string {
	if r.Escape != 0 {
		return r.unescape(c)
	}
	return strings.ReplaceAll(r.Text[c.from:c.to], `""`, `"`)
}

// value returns a cell's text without the spaces around it.
func (r *records) value(c cell) string { return trim(r.raw(c)) }

func trim(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] == ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// emptyFrom reports whether the row has nothing in its cells from the given one on.
func (r *records) emptyFrom(first int) bool {
	for _, c := range r.cells[first:] {
		if r.value(c) != "" {
			return false
		}
	}
	return true
}

// blank reports whether the row is nothing but delimiters and spaces.
func (r *records) blank() bool {
	for _, c := range r.cells {
		if c.quoted || r.value(c) != "" {
			return false
		}
	}
	return true
}
