package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// CSV reads delimited text.
type CSV struct {
	Columns
	Files    []File
	Dialects []Dialect // one for each file
	Splits   []Split
	Nulls    []string // the user's words for missing
	// TextNulls are the usual words for missing that mean it in text columns too.
	TextNulls nullWords
	// QuotesAll is set when numbers are quoted too, so that "" is no different from an empty cell.
	QuotesAll bool
	KeepSpace bool
}

// nullWords is a set of the usual words for a missing value.
type nullWords uint16

var usualNulls = [...]string{"NA", "N/A", "null", "NULL", "Null", "n/a", "na", "#N/A", `\N`}

func nullWord(s string) nullWords {
	if len(s) > 4 || s == "" || s[0]|0x20 != 'n' && s[0] != '#' && s[0] != '\\' {
		return 0
	}
	if i := slices.Index(usualNulls[:], s); i >= 0 {
		return 1 << i
	}
	return 0
}

// Partitions returns the number of splits.
func (c *CSV) Partitions() int { return len(c.Splits) }

// Read emits the rows of one split.
func (c *CSV) Read(partition int, need []bool, emit batch.Sink) error {
	split := c.Splits[partition]
	file, dialect := c.Files[split.File], c.Dialects[split.File]
	if err := file.unchanged(); err != nil {
		return err
	}
	out := newBuilder(c.Columns, need, file.place, emit)
	err := c.eachRow(split, int64(maxRecord), func(r *records) error {
		if r.blank() {
			return nil
		}
		row := out.addRow(r.start)
		for i := range out.buffers {
			buf := &out.buffers[i]
			at := dialect.Cells[buf.index]
			if at >= len(r.cells) || r.allMissing() {
				buf.setMissing(row)
			} else if !c.store(buf, row, r, r.cells[at]) {
				return misfit(file.place(r.start), buf.Column, r.value(r.cells[at]))
			}
		}
		return nil
	})
	if err == nil {
		out.flush()
	}
	return err
}

// store puts a cell in its column, and reports whether it fits.
func (c *CSV) store(buf *buffer, row int, r *records, at cell) bool {
	text := r.raw(at)
	value := trim(text)
	switch {
	case len(c.Nulls) > 0 && slices.Contains(c.Nulls, value):
	case buf.Kind != String:
		if buf.parse(row, value) {
			return true
		}
		if value != "" && nullWord(value) == 0 {
			return false
		}
	case at.quoted && !c.QuotesAll:
		buf.texts[row] = text
		return true
	case value != "" && nullWord(value)&c.TextNulls == 0:
		if buf.texts[row] = value; at.quoted || c.KeepSpace {
			buf.texts[row] = text
		}
		return true
	}
	buf.setMissing(row)
	return true
}

// allMissing reports whether the row is how a writer keeps a row of missing
// values from reading as a blank line: "" and then nothing.
func (r *records) allMissing() bool {
	first := r.cells[0]
	return first.quoted && first.from == first.to &&
		!slices.ContainsFunc(r.cells[1:], func(c cell) bool { return c.quoted || c.from != c.to })
}

// eachRow visits the rows of a split, blank ones too.
func (c *CSV) eachRow(split Split, horizon int64, visit func(*records) error) error {
	file, dialect := c.Files[split.File], c.Dialects[split.File]
	start := dialect.Start
	if split.Start > 0 {
		var err error
		if start, err = rowAfter(file, dialect.Delimiter, start, split.Start, horizon); err != nil {
			return err
		}
	}
	r, err := openRecords(file, start, dialect.Delimiter)
	if err != nil {
		return err
	}
	defer r.in.close()
	r.strict = true
	for r.position() <= split.End {
		if more, err := r.next(); !more {
			return err
		}
		if len(r.cells) > dialect.Width && !r.emptyFrom(dialect.Width) {
			return tooWide(r, dialect)
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return confirmEnd(r, dialect, split.End, horizon)
}

func tooWide(r *records, d Dialect) error {
	delimiter := strings.ReplaceAll(string(d.Delimiter), "\t", `\t`)
	return fmt.Errorf(`%s has %s, but the table has %s: put quotes around a cell that holds "%s", or pass rdd.Delimiter if that is not the delimiter`,
		r.file.place(r.start), core.Count(len(r.cells), "cell"), core.Count(d.Width, "column"), delimiter)
}
