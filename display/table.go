// Package display shows values as tables and charts on standard output.
//
// On a terminal a drawing is fitted to the window. In a pipe, a file or a
// notebook it has no colour, keeps every column, and is the same on every machine.
package display

import (
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/gospark-shell/gospark/display/screen"
)

// Column heads one column of a Table. Type may be empty.
type Column struct{ Name, Type string }

// Table is rows of cells under named columns. A nil cell is missing and shows
// as null; a short row is padded with blanks. Columns of numbers align right.
// Title and Footer may be empty or have several lines.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]any
	Footer  string
}

// Rows returns the number of rows shown when none is asked for: 20, or what
// the shell's `:set rows` says.
func Rows() int { return screen.Rows() }

// Width returns the number of columns available: the terminal's, or 100 when
// output goes elsewhere.
func Width() int { return screen.Current().Width }

// Print writes every row of t to standard output.
func (t Table) Print() { screen.Draw(t.Render) }

// String returns t as it is printed to a pipe, without the last newline.
func (t Table) String() string { return strings.TrimSuffix(t.Render(screen.Plain), "\n") }

// Render returns t as it is drawn in a style.
func (t Table) Render(style screen.Style) string {
	var b strings.Builder
	writeCaption(&b, t.Title, style, screen.Bold)
	columns, omissions := fit(t.textColumns(max(style.Width, maxPlainCell)), style)
	if len(columns) > 0 {
		writeGrid(&b, columns, style)
	}
	writeCaption(&b, t.Footer, style, screen.Dim)
	writeCaption(&b, omissions, style, screen.Dim)
	return b.String()
}

func writeCaption(b *strings.Builder, text string, style screen.Style, colour screen.Colour) {
	if text == "" {
		return
	}
	text = screen.EscapeLines(strings.TrimSuffix(text, "\n"))
	if style.Fit {
		text = screen.Wrap(text, style.Width)
	}
	for line := range strings.SplitSeq(text, "\n") {
		b.WriteString(style.Paint(colour, line) + "\n")
	}
}

// writeGrid hands finished text to tablewriter, with all its own rewriting
// turned off: it would change names to upper case and trim spaces.
func writeGrid(b *strings.Builder, columns []textColumn, style screen.Style) {
	var align tw.CellAlignment
	header := make([]string, len(columns))
	for i, c := range columns {
		side := tw.AlignLeft
		if c.numeric {
			side = tw.AlignRight
		}
		align.PerColumn = append(align.PerColumn, side)
		header[i] = style.Paint(screen.Bold, screen.Cut(c.name, c.width))
		if c.kind != "" {
			header[i] += "\n" + style.Paint(screen.Dim, screen.Cut(c.kind, c.width))
		}
	}
	grid := tablewriter.NewTable(b,
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off), tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(align), tablewriter.WithRowAlignmentConfig(align))
	grid.Header(header)
	for r := range columns[0].cells {
		row := make([]string, len(columns))
		for i, c := range columns {
			row[i] = screen.Cut(c.cells[r].text, c.width)
			if c.cells[r].faint {
				row[i] = style.Paint(screen.Dim, row[i])
			}
		}
		_ = grid.Append(row) // a []string is always accepted
	}
	_ = grid.Render() // a strings.Builder cannot fail
}
