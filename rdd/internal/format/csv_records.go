package format

import (
	"errors"
	"fmt"
	"strings"
)

// maxRecord is the longest row of a CSV file, in bytes. The splitter relies on
// it: text that is further than this from any quote cannot be inside quotes.
// It is a variable for tests.
var maxRecord = 16 << 20

// records cuts CSV text into rows of cells without copying them. It is ours,
// not encoding/csv, which copies every row and cannot say what was quoted.
//
// A quote is special only at the start of a cell, spaces aside. CR and LF each
// end a row, so a CRLF leaves an empty row, which callers skip like any other.
type records struct {
	*blocks
	file      File
	delimiter byte
	stops     [256]bool // the bytes that end a bare cell
	at        int       // in text: where the next row starts
	start     int64     // in the file: where the current row starts
	cells     []cell
	strict    bool // refuse text that is not UTF-8
}

// cell is a range of the current text.
type cell struct {
	from, to        int32
	quoted, escaped bool
}

// malformed is a fault in the quoting of a row.
type malformed struct {
	file   File
	offset int64
	fault  string
}

func (m *malformed) Error() string { return m.file.place(m.offset) + ": " + m.fault }

func openRecords(f File, offset int64, delimiter byte) (*records, error) {
	b, err := openBlocks(f, offset, maxRecord)
	return newRecords(f, b, delimiter), err
}

func newRecords(f File, b *blocks, delimiter byte) *records {
	r := &records{blocks: b, file: f, delimiter: delimiter}
	r.stops[delimiter], r.stops['\r'], r.stops['\n'] = true, true, true
	return r
}

// position returns the offset in the file of the next row.
func (r *records) position() int64 { return r.offset + int64(r.at) }

// next moves to the next row, and reports false at the end of the file.
func (r *records) next() (bool, error) {
	r.start = r.position()
	for {
		if r.at < len(r.text) {
			if whole, err := r.scan(); whole || err != nil {
				return err == nil, err
			}
		}
		if r.eof {
			if r.at == len(r.text) {
				return false, nil
			}
			return false, r.fault(r.at, "a quoted cell is never closed")
		}
		if err := r.refill(); err != nil {
			return false, err
		}
	}
}

func (r *records) refill() error {
	used := r.at
	r.at = 0
	if err := r.more(used); errors.Is(err, errTooLong) {
		return r.tooLong()
	} else if err != nil {
		return err
	}
	if r.strict {
		if i := firstInvalid(r.text); i >= 0 {
			return notUTF8(r.file, r.offset+int64(i))
		}
	}
	return nil
}

func (r *records) fault(at int, fault string) error {
	return &malformed{r.file, r.offset + int64(at), fault}
}

func (r *records) tooLong() error {
	return r.fault(r.at, fmt.Sprintf("the row is longer than %d MiB, the limit; is a quote left open?", maxRecord>>20))
}

// scan cuts the row at r.at. It reports false if the text ends inside quotes.
func (r *records) scan() (whole bool, err error) {
	text, i, cells := r.text, r.at, r.cells[:0]
	for {
		from := i
		for i < len(text) && text[i] == ' ' && r.delimiter != ' ' {
			i++
		}
		if i < len(text) && text[i] == '"' {
			c, ok := quotedCell(text, i)
			if !ok {
				return false, nil
			}
			for i = int(c.to) + 1; i < len(text) && !r.stops[text[i]]; i++ {
				if text[i] != ' ' {
					return false, r.fault(i, `text follows a closing quote; inside quotes, a quote must be doubled ("")`)
				}
			}
			cells = append(cells, c)
		} else {
			for i < len(text) && !r.stops[text[i]] {
				i++
			}
			cells = append(cells, cell{from: int32(from), to: int32(i)})
		}
		if i == len(text) || text[i] != r.delimiter {
			break
		}
		i++
	}
	if i-r.at > maxRecord {
		return false, r.tooLong()
	}
	r.cells, r.at = cells, min(i+1, len(text))
	return true, nil
}

// quotedCell finds the cell whose opening quote is at the given index.
func quotedCell(text string, open int) (c cell, closed bool) {
	c = cell{from: int32(open + 1), quoted: true}
	for i := open + 1; ; i += 2 {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return c, false
		}
		if i += n; i+1 == len(text) || text[i+1] != '"' {
			c.to = int32(i)
			return c, true
		}
		c.escaped = true
	}
}

// raw returns a cell's text, spaces included.
func (r *records) raw(c cell) string {
	if c.escaped {
		return strings.ReplaceAll(r.text[c.from:c.to], `""`, `"`)
	}
	return r.text[c.from:c.to]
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
