package csv

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Most rows have no quotes. Many of those are cut into cells at once, and stored a column
// at a time. That takes few branches on the data, which the processor would guess wrong.

// plainBytes is the most text that is cut at once.
const plainBytes = 16 << 10

// plainRows are rows without quotes, from the current text of some records.
type plainRows struct {
	base  int        // where they start in the text
	stops []int16    // from base: -1, and then where each cell ends
	rows  []plainRow // but for blank ones
	pause int        // rows to leave to records.next, since quotes are near
}

// plainRow is a row whose cells lie between stops[first] and stops[first+cells].
type plainRow struct{ first, cells int16 }

func (p *plainRows) start(row plainRow) int { return p.base + int(p.stops[row.first]) + 1 }

func (p *plainRows) cell(row plainRow, i int) cell {
	around := p.stops[int(row.first)+i:][:2]
	return cell{from: int32(p.base) + int32(around[0]) + 1, to: int32(p.base) + int32(around[1])}
}

// take moves r past the plain rows that come next and start no later than the offset end.
// It reports whether there were any. It leaves to r a row of the wrong width, or that may not be data.
func (p *plainRows) take(r *records, d *Dialect, end int64) bool {
	const fewBytes, longPause = 256, 32
	if p.pause > 0 || r.Anywhere {
		p.pause--
		return false
	}
	text := r.Text[r.at:min(r.at+min(plainBytes, maxRecord), len(r.Text))]
	if d.EndUnseen && r.EOF {
		text = text[:max(min(len(text), len(r.Text)-r.at-lastBytes), 0)]
	}
	if i, _ := slices.BinarySearch(d.Totals.Skip, r.position()); i < len(d.Totals.Skip) {
		text = text[:min(int64(len(text)), d.Totals.Skip[i]-r.position())]
	}
	if quote := strings.IndexByte(text, '"'); quote >= 0 && !r.NoQuotes {
		if text = text[:quote]; quote < fewBytes {
			p.pause = longPause
			return false
		}
	}
	p.base = r.at
	p.findStops(text, r.Delimiter)
	used := p.findRows(text, d, int(min(end-r.position(), plainBytes)))
	r.at += used
	return used > 0
}

// findStops lists the delimiters and the ends of lines. It leaves out the last few bytes.
func (p *plainRows) findStops(text string, delimiter byte) {
	const group = 64
	if cap(p.stops) <= len(text) {
		p.stops = make([]int16, len(text)+1)
	}
	stops := append(p.stops[:0], -1)
	bytes := unsafe.Slice(unsafe.StringData(text), len(text))
	for at := 0; at+group <= len(bytes); at += group {
		for found := stopBits((*[group]byte)(bytes[at:]), delimiter); found != 0; found &= found - 1 {
			stops = append(stops, int16(at+bits.TrailingZeros64(found)))
		}
	}
	p.stops = stops
}

// stopBits has a bit for each byte that ends a cell.
func stopBits(group *[64]byte, delimiter byte) (found uint64) {
	const gather = 0x0002040810204081
	for i := 0; i < len(group); i += 8 {
		found = found>>8 | stopsIn(binary.LittleEndian.Uint64(group[i:]), delimiter)*gather&(0xff<<56)
	}
	return found
}

// stopsIn sets the top bit of each of eight bytes that ends a cell, and no other bit.
func stopsIn(word uint64, delimiter byte) uint64 {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	a, b, c := word^uint64(delimiter)*ones, word^'\n'*ones, word^'\r'*ones
	return ^((a&low+low|a)&(b&low+low|b)&(c&low+low|c) | low)
}

// findRows groups the stops into rows that start no later than last, and returns the length of their text.
func (p *plainRows) findRows(text string, d *Dialect, last int) (used int) {
	rows, first := p.rows[:0], 0
	for i := 1; i < len(p.stops) && used <= last; i++ {
		end := int(p.stops[i])
		if text[end] == d.Delimiter {
			continue
		}
		if cells := i - first; !isBlank(text[used:end], d.Delimiter) {
			if cells > d.Width && !isBlank(text[p.stops[first+d.Width]+1:end], d.Delimiter) || cells < d.Width && d.RowNames {
				break
			}
			row := plainRow{int16(first), int16(cells)}
			if mayStartHeader(d.Header, text[used:p.stops[first+1]]) && p.repeatsHeader(text, row, d.Header) {
				break
			}
			rows = append(rows, row)
		}
		first, used = i, end+1
	}
	p.rows = rows
	return used
}

// mayStartHeader is a quick look at a row's first cell.
func mayStartHeader(h format.Header, cell string) bool {
	if h == nil || len(cell) <= len(h[0]) {
		return h != nil && len(cell) == len(h[0]) && (cell == "" || cell[0]|0x20 == h[0][0]|0x20 || cell[0] >= utf8.RuneSelf)
	}
	return cell[0] == ' ' || cell[0] == format.BOM[0] || cell[len(cell)-1] == ' '
}

func (p *plainRows) repeatsHeader(text string, row plainRow, h format.Header) bool {
	stops := p.stops[row.first:]
	return h.IsRepeatedBy(int(row.cells), func(i int) string { return trim(text[stops[i]+1 : stops[i+1]]) })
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
				misfit, rows = format.Misfit(place, buf.Column, r.value(p.cell(rows[fit], at))), rows[:fit]
			}
		}
	}
	return misfit
}

// storeColumn stores cell number at of each row, from row first of buf on. It
// returns how many fit. The usual texts and integers go past Reader.store.
func (c *Reader) storeColumn(buf *format.Buffer, first int, r *records, p *plainRows, rows []plainRow, at int) int {
	texts, ints := buf.Kind == format.String && len(c.Nulls) == 0, buf.Kind == format.Int && len(c.Nulls) == 0
	for k, row := range rows {
		if at >= int(row.cells) {
			buf.SetMissing(first + k)
			continue
		}
		cell := p.cell(row, at)
		text := r.Text[cell.from:cell.to]
		if texts && len(text) > format.LongestNull && text[0] != ' ' && text[0] != '\'' && text[len(text)-1] != ' ' {
			buf.Texts[first+k] = text
			continue
		}
		if ints {
			if n, ok := format.ParseDigits(text); ok {
				buf.Ints[first+k] = n
				continue
			}
		}
		if !c.store(buf, first+k, r, cell) {
			return k
		}
	}
	return len(rows)
}
