package csv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// noDelimiter is the delimiter of a file with one column: it never ends a cell before a row ends.
const noDelimiter = 0x1e

// Quoting is how a file keeps a cell's delimiters and line ends from ending it.
// The zero Quoting is RFC 4180's.
type Quoting struct {
	NoQuotes bool // quotes are text
	Escape   byte // inside quotes, makes text of the character after it, as in Spark's files
	Anywhere bool // Escape works outside quotes too, as in MySQL's
}

// Syntax is how a file is cut into cells.
type Syntax struct {
	Quoting
	Delimiter byte
	Fenced    bool // it is wrapped in ``` lines, as when copied from Markdown
	SkipBad   bool
}

// Dialect is the shape of one CSV file.
type Dialect struct {
	Syntax
	Start    int64 // of the first row of data
	Cells    []int // the cell that holds each column, or format.Absent
	Width    int   // how many cells a row may fill
	CRLF     bool  // its first row ends in a CR
	RowNames bool  // the header leaves out the first column
	// SkipsLone is set if a line of one cell is bad, and no short row.
	SkipsLone bool
	// Aligned is set if the first row has a run of the spaces that are the delimiter. Otherwise a row
	// that has the right width when each space counts is read so, since writers leave a missing value empty.
	Aligned bool
	// Header is nil if no row is to be skipped for repeating it.
	Header format.Header
	Totals format.Totals
	// EndUnseen is set if opening did not see the last row, which may be a total.
	EndUnseen bool
}

// head is the first rows of a file, as cut in one way.
type head struct {
	Syntax
	rows   []format.HeadRow // without the blank ones
	header int              // the index of the table's first row
	unsure bool             // that row may be data
	broken bool             // the rows stop at a fault in the quoting
	crlf   bool
	runs   []int64 // where the rows start that have a run of spaces for a delimiter
	bad    []int64 // where the rows start that SkipBad has left out
}

// sniff finds a file's delimiter and its header.
func sniff(f format.File, o format.Options, quoting Quoting) (head, error) {
	top, err := f.FirstBytes(64)
	if err != nil {
		return head{}, err
	}
	if err := f.CheckIsTable(top); err != nil {
		return head{}, err
	}
	syntax := Syntax{Quoting: quoting, Delimiter: o.Delimiter, SkipBad: o.SkipBad}
	rest := syntax.readPreface(strings.TrimPrefix(top, format.BOM))
	offset := int64(len(top) - len(rest))
	tight := strings.Join(strings.Fields(rest[:min(len(rest), 8)]), "")
	if syntax.Delimiter == 0 && (strings.HasPrefix(tight, `{"`) || strings.HasPrefix(tight, "[{")) {
		return head{}, fmt.Errorf("%s looks like JSON: read it with sc.JSON or, if it is not, pass rdd.Delimiter", f.Name)
	}
	if o.FirstLine > 1 {
		offset, err = lineStart(f, o.FirstLine)
		if err != nil {
			return head{}, err
		}
	}
	h, err := findHead(f, offset, syntax, o, format.HeadRows)
	if err == nil && o.FirstLine == 0 && h.isMostlyTitles() {
		h, err = findHead(f, offset, syntax, o, format.HeadRows+format.MaxTitles)
	}
	return h, err
}

// findHead looks at so many rows from an offset on.
func findHead(f format.File, offset int64, syntax Syntax, o format.Options, rows int) (head, error) {
	read := func(delimiter byte) (head, error) {
		cut, sure := syntax, true
		cut.Delimiter = delimiter
		h, err := readHead(f, offset, cut, rows)
		if o.FirstLine == 0 {
			h.header, sure = format.FindHeader(h.rows)
		}
		h.unsure = !sure
		return h, err
	}
	if syntax.Delimiter != 0 {
		return read(syntax.Delimiter)
	}
	return bestHead(read)
}

// isMostlyTitles reports whether the table may start below the rows. A lone column of values is no titles.
func (h head) isMostlyTitles() bool {
	const enough = 10
	if len(h.rows) < format.HeadRows {
		return false
	}
	row := h.rows[format.HeadRows-enough]
	return row.IsTitle() && row.AllWords() && h.rows[0].IsTitle()
}

const fence = "```"

// readPreface takes off the top of a file the lines that tell of its syntax: an
// opening fence, and Excel's "sep=;". It leaves their line ends.
func (s *Syntax) readPreface(top string) (rest string) {
	if end := strings.IndexAny(top, "\r\n"); strings.HasPrefix(top, fence) && end > 0 {
		s.Fenced, top = true, top[end:]
	}
	if len(top) > 4 && strings.EqualFold(top[:4], "sep=") {
		if s.Delimiter == 0 {
			s.Delimiter = top[4]
		}
		return top[5:]
	}
	return top
}

// lineStart returns the offset of a line near the top of a file.
func lineStart(f format.File, line int) (int64, error) {
	top, err := f.FirstBytes(format.HeadBytes)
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
	case len(top) < format.HeadBytes:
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
		score := h.score()
		if score > bestScore || score == bestScore && delimiter == '|' && best.Delimiter == ',' && h.width() > best.width() {
			best, bestScore = h, score
		}
		if delimiter == ',' {
			comma = h
		}
	}
	switch {
	case bestScore > 0:
		return best, nil
	case !slices.ContainsFunc(comma.rows, func(r format.HeadRow) bool { return len(r.Cells) > 1 }):
		return comma, nil
	}
	return read(noDelimiter)
}

func readHead(f format.File, offset int64, syntax Syntax, rows int) (head, error) {
	r, err := openRecords(f, offset, syntax)
	if err != nil {
		return head{}, err
	}
	defer r.Close()
	r.strict = true
	h, afterBlank := head{Syntax: syntax}, false
	for len(h.rows) < rows && (r.position() < format.HeadBytes || len(h.rows) < 2) {
		halfOfCRLF := r.at > 0 && strings.HasPrefix(r.Text[r.at-1:], "\r\n")
		more, err := r.next()
		if unlessMalformed(err) != nil {
			return head{}, err
		}
		h.broken = err != nil
		if !more {
			break
		}
		if r.bad != "" {
			h.bad = append(h.bad, r.start)
			continue
		}
		if syntax.Delimiter == ' ' && r.squeeze() {
			h.runs = append(h.runs, r.start)
		}
		if r.blank() {
			afterBlank = afterBlank || !halfOfCRLF && len(h.rows) > 0
			continue
		}
		row := format.HeadRow{Start: r.start, End: r.position(), AfterBlank: afterBlank, Quoted: true}
		for _, c := range r.cells {
			row.Cells, row.Quoted = append(row.Cells, strings.Clone(r.value(c))), row.Quoted && c.quoted
		}
		h.crlf = h.crlf || len(h.rows) == 0 && r.endsInCR()
		h.rows, afterBlank = append(h.rows, row), false
	}
	if h.broken && len(h.rows) == 0 {
		h.rows = []format.HeadRow{{Start: r.start, End: r.start}} // reading from here will name the fault
	}
	return h, nil
}

func (h head) width() int {
	if len(h.rows) == 0 {
		return 0
	}
	return len(h.rows[h.header].Cells)
}

// hasRowNames reports whether the header is one cell shorter than every row, as R
// writes it. If each last cell is empty, the rows merely end in a delimiter.
func (h head) hasRowNames() bool {
	if len(h.rows) < h.header+2 || h.width() == 1 && h.Delimiter != '\t' && !h.rows[h.header].Quoted {
		return false
	}
	rows, width := h.rows[h.header+1:], h.width()
	return !slices.ContainsFunc(rows, func(r format.HeadRow) bool { return len(r.Cells) != width+1 }) &&
		slices.ContainsFunc(rows, func(r format.HeadRow) bool { return r.Cells[width] != "" })
}

// score is how well the rows agree with their header, from 0 to 1.
func (h head) score() float64 {
	width, sum := h.width(), 0.0
	if width < 2 && !h.hasRowNames() {
		return 0
	}
	for _, row := range h.rows[h.header:] {
		switch n := len(row.Cells); {
		case n == width:
			sum++
		case n > 1:
			sum += 0.6
		}
	}
	if h.broken {
		sum /= 2
	}
	return sum / float64(len(h.rows)+len(h.bad))
}
