package csv

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Most rows are plain: they have the table's width, and no quotes but those of RFC 4180. Many
// of those are cut into cells at once (stops.go), and stored a column at a time. That takes few
// branches on the data, which the processor would guess wrong.

// plainBytes is the most text that is cut at once.
const plainBytes = 16 << 10

// plainRows are plain rows from the current text of some records.
type plainRows struct {
	base    int        // where they start in the text
	stops   []int16    // from base: -1, and then where each cell ends
	ends    []int16    // which of the stops end a line
	doubled bool       // some cell may have two quotes that stand for one
	rows    []plainRow // but for blank ones
	// Where other rows than plain ones are near: how many to leave to records.next, and how much text to try next.
	pause, size int
	// exact leaves short and blank rows to records.next too, but for the end of a CRLF.
	exact bool
}

// plainRow is a row whose cells lie between stops[first] and stops[first+cells].
type plainRow struct{ first, cells int16 }

func (p *plainRows) start(row plainRow) int { return p.base + int(p.stops[row.first]) + 1 }

// span returns where cell i is in the text, with any quotes.
func (p *plainRows) span(row plainRow, i int) (from, to int) {
	around := p.stops[int(row.first)+i:][:2]
	return p.base + int(around[0]) + 1, p.base + int(around[1])
}

func (p *plainRows) cell(r *records, row plainRow, i int) cell {
	from, to := p.span(row, i)
	if r.Text[from] != '"' || r.NoQuotes {
		return cell{from: int32(from), to: int32(to)}
	}
	return cell{from: int32(from + 1), to: int32(to - 1), quoted: true, escaped: p.doubled && strings.Contains(r.Text[from+1:to-1], `"`)}
}

// take moves r past the plain rows that come next and start no later than the offset end.
// It reports whether there were any. It leaves to r a row of the wrong width, or that may not be data.
func (p *plainRows) take(r *records, d *Dialect, end int64) bool {
	const fewBytes, longPause = 256, 32
	if p.pause > 0 || r.Anywhere || r.invalid || d.Aligned || r.Delimiter >= utf8.RuneSelf {
		p.pause--
		return false
	}
	text := r.Text[r.at:min(r.at+min(cmp.Or(p.size, plainBytes), maxRecord), len(r.Text))]
	if d.EndUnseen && r.EOF {
		text = text[:max(min(len(text), len(r.Text)-r.at-lastBytes), 0)]
	}
	if i, _ := slices.BinarySearch(d.Totals.Skip, r.position()); i < len(d.Totals.Skip) {
		text = text[:min(int64(len(text)), d.Totals.Skip[i]-r.position())]
	}
	tried := len(text)
	if r.Escape != 0 {
		text, _, _ = strings.Cut(text, string([]byte{r.Escape}))
	}
	p.base = r.at
	regular := p.findStops(text, r)
	used := p.findRows(text, r, d, int(min(end-r.position(), plainBytes)))
	switch r.at, p.size = r.at+used, 0; {
	case used < fewBytes && (tried > 2*fewBytes || !regular):
		p.pause = longPause
	case used >= fewBytes && used < tried/2:
		p.size = 2 * used
	}
	return used > 0
}

// findRows groups the stops into rows that start no later than last, and returns the length of their text.
func (p *plainRows) findRows(text string, r *records, d *Dialect, last int) (used int) {
	rows, first := p.rows[:0], int16(0)
	for _, i := range p.ends {
		row, end := plainRow{first, i - first}, int(p.stops[i])
		if used > last {
			break
		}
		if !isBlank(text[used:end], d.Delimiter) {
			if int(row.cells) != d.Width && !p.fitsWidth(text[:end], row, d) || p.mayNotBeData(r, row, d.Header) {
				break
			}
			rows = append(rows, row)
		} else if p.exact && (end > used || used == 0 || text[used-1:end+1] != "\r\n") {
			break
		}
		first, used = i, end+1
	}
	p.rows = rows
	return used
}

// fitsWidth reports whether a row, which ends text, may lack cells or has nothing in its extra ones.
func (p *plainRows) fitsWidth(text string, row plainRow, d *Dialect) bool {
	switch {
	case d.Delimiter == ' ':
		return false
	case int(row.cells) < d.Width:
		return !d.RowNames && !p.exact && (row.cells > 1 || !d.SkipsLone)
	}
	return isBlank(text[p.stops[int(row.first)+d.Width]+1:], d.Delimiter)
}

// mayNotBeData reports whether a row repeats the header, or may stand for one of missing values.
func (p *plainRows) mayNotBeData(r *records, row plainRow, h format.Header) bool {
	first := p.cell(r, row, 0)
	return first.quoted && first.from == first.to && int(p.stops[row.first+row.cells]-p.stops[row.first+1]) == int(row.cells)-1 ||
		mayStartHeader(h, r.raw(first)) && h.IsRepeatedBy(int(row.cells), func(i int) string { return r.value(p.cell(r, row, i)) })
}

// mayStartHeader is a quick look at a row's first cell.
func mayStartHeader(h format.Header, cell string) bool {
	if h == nil || len(cell) <= len(h[0]) {
		return h != nil && len(cell) == len(h[0]) && (cell == "" || cell[0]|0x20 == h[0][0]|0x20 || cell[0] >= utf8.RuneSelf)
	}
	return cell[0] == ' ' || cell[0] == format.BOM[0] || cell[len(cell)-1] == ' '
}

func isBlank(text string, delimiter byte) bool {
	for i := range len(text) {
		if text[i] != ' ' && text[i] != delimiter {
			return false
		}
	}
	return true
}

// storePlain adds plain rows to the batches. Of the cells that do not fit, it refuses the first.
func (c *Reader) storePlain(out *format.Builder, d Dialect, r *records, p *plainRows) (misfit error) {
	for rest := p.rows; len(rest) > 0 && misfit == nil; {
		first := out.AddRow(r.Offset + int64(p.start(rest[0])))
		rows := rest[:min(len(rest), out.Room()+1)]
		rest = rest[len(rows):]
		for _, row := range rows[1:] {
			out.AddRows(r.Offset+int64(p.start(row)), 1)
		}
		for i := range out.Buffers {
			buf := &out.Buffers[i]
			at := d.Cells[buf.Index]
			if fit := c.storeColumn(buf, first, r, p, rows, at); fit < len(rows) {
				place := r.file.Place(r.Offset + int64(p.start(rows[fit])))
				misfit, rows = format.Misfit(place, buf.Column, r.value(p.cell(r, rows[fit], at))), rows[:fit]
			}
		}
	}
	return misfit
}

// storeColumn stores cell number at of each row, from row first of buf on. It
// returns how many fit. The usual cells go past Cells.store.
func (c *Reader) storeColumn(buf *format.Buffer, first int, r *records, p *plainRows, rows []plainRow, at int) int {
	text, kind := r.Text, buf.Kind
	for k, row := range rows {
		from, to := 0, 0
		if at < int(row.cells) {
			from, to = p.span(row, at)
		}
		switch {
		case from == to:
			buf.SetMissing(first + k)
			continue
		case len(c.Nulls) > 0:
		case kind == format.String:
			if cell := text[from:to]; cell[0] > '\'' && cell[len(cell)-1] != ' ' && (buf.Nulls == 0 || format.NullWord(cell) == 0) {
				buf.CopyText(first+k, cell)
				continue
			}
		case kind == format.Time:
			if buf.ParseISO(first+k, text[from:to]) {
				continue
			}
		case buf.ParseShort(first+k, text, from, to):
			continue
		}
		if cell := p.cell(r, row, at); !c.store(buf, first+k, r.raw(cell), cell) {
			return k
		}
	}
	return len(rows)
}
