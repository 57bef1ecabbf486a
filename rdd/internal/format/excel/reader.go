package excel

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Reader reads the records of some sheets.
type Reader struct {
	format.Columns
	Sheets []sheet
	Splits []format.Split // of the records; each ends where the next starts
	Nulls  []string       // the user's words for missing
}

// Partitions returns the number of splits.
func (x *Reader) Partitions() int { return len(x.Splits) }

// FileOf implements format.Table.
func (x *Reader) FileOf(partition int) filesys.File { return x.Sheets[x.Splits[partition].File].Source }

// Bytes implements format.Reader.
func (x *Reader) Bytes() (total int64) {
	for _, s := range x.Sheets {
		total += 2 * s.Records.Size
	}
	return total
}

// Read emits the rows of one split.
func (x *Reader) Read(_ context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	need := scan.Need
	if err := x.Check(need); err != nil {
		return err
	}
	split := x.Splits[partition]
	s := &x.Sheets[split.File]
	out := format.NewBuilder(x.Columns, need, s.Place, emit)
	cells, weight := make([]cell, len(x.Columns)), 0
	err := s.eachRecord(split.Start, split.End, func(r *record) error {
		if s.repeatsHeader(r) || s.Totals.Skips(int64(r.number)) {
			return nil
		}
		if weight > format.BatchBytes {
			out.Flush()
			weight = 0
		}
		clear(cells)
		for _, c := range r.cells {
			if column := s.Columns[c.column]; column >= 0 {
				cells[column], weight = c, weight+len(c.text)
			}
		}
		row := out.AddRow(int64(r.number))
		for i := range out.Buffers {
			buf := &out.Buffers[i]
			switch c := cells[buf.Index]; {
			case x.store(buf, row, c):
			case c.kind == uncomputed:
				return fmt.Errorf("%s: the formula in %s has no stored value. Open the workbook in a spreadsheet and save it, or pass rdd.Nulls(%q) to read such cells as missing",
					s.Source.Name, appendCellName(nil, c.column, r.number), noValue)
			default:
				return format.Misfit(s.Place(int64(r.number)), buf.Column, c.text)
			}
		}
		return nil
	})
	if err == nil {
		out.Flush()
	}
	return err
}

// store puts a cell in its column, and reports whether it fits.
func (x *Reader) store(buf *format.Buffer, row int, c cell) bool {
	text := strings.TrimSpace(c.text)
	word := format.NullWord(text)
	switch {
	case text == "", c.kind == errorCell, slices.Contains(x.Nulls, text):
	case c.kind == uncomputed:
		return false
	case buf.Kind == format.String && word&buf.Nulls == 0:
		return buf.Parse(row, c.text)
	case word != 0, format.IsDash(text):
	case c.kind == floatCell && buf.Mark == ',': // the mark is that of the column's text
		return buf.Parse(row, strings.Replace(text, ".", ",", 1))
	default:
		return buf.Parse(row, text)
	}
	buf.SetMissing(row)
	return true
}
