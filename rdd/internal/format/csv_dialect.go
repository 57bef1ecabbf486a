package format

import (
	"fmt"
	"slices"
	"strings"
)

const (
	sniffRows  = 200
	sniffBytes = 1 << 20
	// maxPreamble is how many rows may stand above the header.
	maxPreamble = 30
	// noDelimiter is the delimiter of a file with one column: it never ends a cell before a row ends.
	noDelimiter = 0x1e
)

// Dialect is the shape of one CSV file.
type Dialect struct {
	Delimiter byte
	Start     int64 // of the first row of data
	Cells     []int // the cell that holds each column
	Width     int   // how many cells a row may fill
}

// headRow is one of the first rows of a file.
type headRow struct {
	cells      []string
	start, end int64
	afterBlank bool
}

// head is the first rows of a file, as cut by one delimiter.
type head struct {
	delimiter byte
	rows      []headRow // without the blank ones
	header    int       // the index of the table's first row
	broken    bool      // the rows stop at a fault in the quoting
}

// sniff finds a file's delimiter and its header.
func sniff(f File, o Options) (head, error) {
	start, err := f.firstBytes(8)
	if err != nil {
		return head{}, err
	}
	if err := checkIsText(f, start); err != nil {
		return head{}, err
	}
	offset, delimiter := int64(len(start)-len(strings.TrimPrefix(start, utf8BOM))), o.Delimiter
	if hint := strings.ToLower(start[offset:]); len(hint) > 4 && strings.HasPrefix(hint, "sep=") { // Excel's own line
		if offset += 5; delimiter == 0 {
			delimiter = hint[4]
		}
	}
	tight := strings.Join(strings.Fields(start[offset:]), "")
	if delimiter == 0 && (strings.HasPrefix(tight, `{"`) || strings.HasPrefix(tight, "[{")) {
		return head{}, fmt.Errorf("%s looks like JSON: read it with sc.JSON or, if it is not, pass rdd.Delimiter", f.Name)
	}
	if o.FirstLine > 1 {
		if offset, err = lineStart(f, o.FirstLine); err != nil {
			return head{}, err
		}
	}
	read := func(delimiter byte) (head, error) {
		h, err := readHead(f, offset, delimiter)
		if o.FirstLine == 0 {
			h.header = findHeader(h.rows)
		}
		return h, err
	}
	if delimiter != 0 {
		return read(delimiter)
	}
	return bestHead(read)
}

// lineStart returns the offset of a line near the top of a file.
func lineStart(f File, line int) (int64, error) {
	top, err := f.firstBytes(sniffBytes)
	if err != nil {
		return 0, err
	}
	rest := top
	for range line - 1 {
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			rest = ""
			break
		}
		rest = strings.TrimPrefix(strings.TrimPrefix(rest[end:], "\r"), "\n")
	}
	switch {
	case rest != "":
		return int64(len(top) - len(rest)), nil
	case len(top) < sniffBytes:
		return 0, fmt.Errorf("%s has no line %d", f.Name, line)
	default:
		return 0, fmt.Errorf("line %d is not within the first MiB of %s, where a table must start", line, f.Name)
	}
}

// bestHead tries each usual delimiter.
func bestHead(read func(delimiter byte) (head, error)) (head, error) {
	var best, comma head
	bestScore := 0.0
	for _, delimiter := range []byte("\t;,|") { // a tie goes to the one least likely inside a cell
		h, err := read(delimiter)
		if err != nil {
			return head{}, err
		}
		if score := h.score(); score > bestScore || score == bestScore && delimiter == '|' && best.delimiter == ',' && h.width() > best.width() {
			best, bestScore = h, score
		}
		if delimiter == ',' {
			comma = h
		}
	}
	switch {
	case bestScore > 0:
		return best, nil
	case !slices.ContainsFunc(comma.rows, func(r headRow) bool { return len(r.cells) > 1 }):
		return comma, nil
	}
	return read(noDelimiter)
}

// checkIsText names the kinds of file that are often mistaken for CSV or JSON.
func checkIsText(f File, start string) error {
	var is string
	switch {
	case strings.HasPrefix(start, "PAR1\x15"):
		is = "a Parquet file: read it with sc.Parquet"
	case strings.HasPrefix(start, "PK\x03\x04"), strings.HasPrefix(start, "\xd0\xcf\x11\xe0"):
		is = "a spreadsheet or a zip archive: save it as CSV, or unpack it"
	case strings.HasPrefix(start, "\x1f\x8b"):
		is = "compressed with gzip: end its name with .gz"
	case strings.Count(start, "\x00") > 2:
		is = `not UTF-8 text: if it is UTF-16, pass rdd.Encoding("utf-16le")`
	default:
		return nil
	}
	return fmt.Errorf("%s is %s", f.Name, is)
}

func readHead(f File, offset int64, delimiter byte) (head, error) {
	r, err := openRecords(f, offset, delimiter)
	if err != nil {
		return head{}, err
	}
	defer r.in.close()
	r.strict = true
	h, afterBlank := head{delimiter: delimiter}, false
	for len(h.rows) < sniffRows && (r.position() < sniffBytes || len(h.rows) < 2) {
		halfOfCRLF := r.at > 0 && strings.HasPrefix(r.text[r.at-1:], "\r\n")
		more, err := r.next()
		if unlessMalformed(err) != nil {
			return head{}, err
		}
		if h.broken = err != nil; !more {
			break
		}
		if r.blank() {
			afterBlank = afterBlank || !halfOfCRLF && len(h.rows) > 0
			continue
		}
		row := headRow{start: r.start, end: r.position(), afterBlank: afterBlank}
		for _, c := range r.cells {
			row.cells = append(row.cells, strings.Clone(r.value(c)))
		}
		h.rows, afterBlank = append(h.rows, row), false
	}
	if h.broken && len(h.rows) == 0 {
		h.rows = []headRow{{start: r.start, end: r.start}} // reading from here will name the fault
	}
	return h, nil
}

func (h head) width() int {
	if len(h.rows) == 0 {
		return 0
	}
	return len(h.rows[h.header].cells)
}

// score is how well the rows agree with their header, from 0 to 1.
func (h head) score() float64 {
	width, sum := h.width(), 0.0
	if width < 2 {
		return 0
	}
	for _, row := range h.rows[h.header:] {
		if n := len(row.cells); n == width {
			sum++
		} else if n > 1 {
			sum += 0.6
		}
	}
	if h.broken {
		sum /= 2
	}
	return sum / float64(len(h.rows))
}

// findHeader returns the index of the row that names the columns, passing over titles.
func findHeader(rows []headRow) int {
	if len(rows) == 0 {
		return 0
	}
	if n := comments(rows); n > 0 {
		return n
	}
	width := usualWidth(rows)
	first := slices.IndexFunc(rows, func(r headRow) bool { return len(r.cells) >= width })
	if first > maxPreamble || first > 0 && !rows[first].afterBlank && rows[first].mostlyValues(rows[first-1]) {
		// It is a row of data that is wider than its header.
		return 0
	}
	// A spreadsheet pads titles to the table's width, and details may happen to have it.
	for i := first + 1; i < min(len(rows)-1, maxPreamble); i++ {
		above, row := rows[first:i], rows[i]
		if len(row.cells) < width || !row.allWords() || row.filled() < min(width, max(2, width-1)) {
			continue
		}
		sparse := !slices.ContainsFunc(above, func(r headRow) bool { return r.filled() > (width+1)/2 || r.filled() >= row.filled() })
		typed := !rows[i+1].allWords()
		if sparse && (typed || row.afterBlank) || row.afterBlank && typed && !sameKinds(above[len(above)-1], rows[i+1]) {
			return i
		}
	}
	return first
}

// comments counts the comments at the top, if a header over typed data follows
// them. Otherwise one of them may be the header.
func comments(rows []headRow) int {
	n := slices.IndexFunc(rows, func(r headRow) bool { return !r.isComment() })
	if n > 0 && n+1 < len(rows) && rows[n].allWords() && !rows[n+1].allWords() &&
		rows[n].filled() == len(rows[n+1].cells) && !slices.ContainsFunc(rows[n].cells, isNullWord) {
		return n
	}
	return 0
}

// isComment does not take a column named # or #id for one.
func (r headRow) isComment() bool {
	return len(r.cells) > 0 && (strings.HasPrefix(r.cells[0], "# ") || len(r.cells) == 1 && strings.HasPrefix(r.cells[0], "#"))
}

func isNullWord(cell string) bool { return nullWord(cell) != 0 }

// usualWidth returns the commonest number of cells, the larger on a tie. Rows
// of one cell at the top are titles, and have no say if anything is wider.
func usualWidth(rows []headRow) (width int) {
	titles := slices.IndexFunc(rows, func(r headRow) bool { return len(r.cells) > 1 })
	if titles > 0 && titles < len(rows)-1 && len(rows[titles+1].cells) > 1 {
		rows = rows[titles:]
	}
	counts := map[int]int{}
	for _, row := range rows {
		n := len(row.cells)
		if counts[n]++; counts[n] > counts[width] || counts[n] == counts[width] && n > width {
			width = n
		}
	}
	return width
}

func (r headRow) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// allWords reports whether no cell is a number, a date or a truth value.
func (r headRow) allWords() bool { return !slices.ContainsFunc(r.cells, isValue) }

// mostlyValues reports whether r reads as data under the row above, rather
// than as a header, such as "country,2023,2024", under a title.
func (r headRow) mostlyValues(above headRow) bool {
	if above.filled() > 1 {
		return !r.allWords() || r.filled() <= len(above.cells)
	}
	return isValue(r.cells[0]) || slices.ContainsFunc(r.cells, func(cell string) bool { return isValue(cell) && !isYear(cell) })
}

func isYear(cell string) bool {
	n, ok := parseDigits(cell)
	return ok && n > 1000 && n < 3000
}

// sameKinds reports whether two rows could be rows of one table.
func sameKinds(a, b headRow) bool {
	if len(a.cells) != len(b.cells) {
		return false
	}
	for i, cell := range a.cells {
		if cell != "" && b.cells[i] != "" && isValue(b.cells[i]) && kindsOf(cell, "")&kindsOf(b.cells[i], "") == 0 {
			return false
		}
	}
	return true
}

func isValue(cell string) bool { return kindsOf(cell, "") != 0 }

// distinctNames makes a header's names usable: none empty and no two alike.
func distinctNames(header []string) []string {
	names, taken, next := make([]string, len(header)), map[string]bool{}, map[string]int{}
	for i, name := range header {
		if name != "" && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, base := range header {
		if names[i] != "" {
			continue
		}
		if base == "" {
			base = fmt.Sprint("column_", i+1)
		}
		name := base
		for taken[name] {
			next[base]++
			name = fmt.Sprint(base, "_", next[base]+1)
		}
		names[i], taken[name] = name, true
	}
	return names
}
