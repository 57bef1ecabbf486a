// Package explain draws what the engine does as tables: the contents of
// partitions, an RDD's lineage, and a trace of each step of a job.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// FirstRows is how many rows of a partition are kept to be shown.
const FirstRows = 40

// Contents is a glimpse of a partition.
type Contents struct {
	Rows  int
	First []string
}

// String lists as many rows as a wide cell holds.
func (c Contents) String() string { return c.within(160) }

// within lists as many whole rows as fit, and at least one.
func (c Contents) within(widest int) string {
	if all := strings.Join(c.First, " "); len(c.First) == c.Rows && screen.Width(all) <= widest {
		return all
	}
	shown, width := 0, 0
	for shown < len(c.First) && (shown == 0 || width+screen.Width(c.First[shown]+" …") <= widest) {
		shown, width = shown+1, width+screen.Width(c.First[shown])+1
	}
	text := strings.Join(c.First[:shown], " ")
	if shown < len(c.First) && width < widest/2 && screen.Width(c.First[shown]) > widest/2 { // part of a long row says more than none
		text = screen.Cut(text+" "+c.First[shown]+" …", widest)
	} else if shown < c.Rows {
		text += " …"
	}
	return text
}

// draw prints a table. Its cells that are Contents share the room that the others leave.
func draw(table display.Table) {
	const narrowest, plainRoom = 16, 110
	listing := map[int]bool{}
	for _, row := range table.Rows {
		for i, cell := range row {
			if _, ok := cell.(Contents); ok {
				listing[i] = true
			}
		}
	}
	screen.Draw(func(style screen.Style) string {
		if len(listing) == 0 || !style.Fit && len(listing) == 1 {
			return table.Render(style)
		}
		if !style.Fit {
			return listed(table, plainRoom/len(listing)).Render(style)
		}
		room := style.Width - width(listed(table, 0))
		for i := range listing {
			room += screen.Width(table.Columns[i].Name)
		}
		return listed(table, max(room/len(listing), narrowest)).Render(style)
	})
}

// listed returns table with its Contents as text of a width, or blank for 0.
func listed(table display.Table, widest int) display.Table {
	rows := make([][]any, len(table.Rows))
	for r, row := range table.Rows {
		rows[r] = slices.Clone(row)
		for i, cell := range row {
			if c, ok := cell.(Contents); ok && widest == 0 {
				rows[r][i] = ""
			} else if ok {
				rows[r][i] = c.within(widest)
			}
		}
	}
	table.Rows = rows
	return table
}

// Layout gathers a glimpse of each partition of an RDD.
type Layout struct {
	first []Contents
	sizes []int
}

// Add takes the next partition.
func (l *Layout) Add(c Contents) {
	if l.sizes = append(l.sizes, c.Rows); len(l.first) < max(display.Rows(), 32) {
		l.first = append(l.first, c)
	}
}

// Print shows the partitions, with bars once there are too many rows to read.
func (l *Layout) Print(p *plan.Partitioner) { draw(l.table(p)) }

func (l *Layout) table(p *plan.Partitioner) display.Table {
	const fewRows = 60
	total, largest := 0, 0
	for _, size := range l.sizes {
		total, largest = total+size, max(largest, size)
	}
	table := display.Table{Columns: columns("partition", "rows", "contents")}
	for i, c := range l.first {
		table.Rows = append(table.Rows, []any{i, core.Digits(c.Rows), c})
	}
	footer := []string{core.Count(total, "row") + " in " + core.Count(len(l.sizes), "partition")}
	if p != nil {
		footer = append(footer, p.String())
	}
	if len(l.first) < len(l.sizes) {
		footer = append(footer, fmt.Sprintf("the first %d are shown", len(l.first)))
	}
	if table.Footer = strings.Join(footer, ", "); total <= fewRows || len(l.sizes) == 1 {
		return table
	}
	table.Columns = slices.Insert(table.Columns, 2, display.Column{Name: "size"})
	for i, c := range l.first {
		table.Rows[i] = slices.Insert(table.Rows[i], 2, any(bar(c.Rows, largest)))
	}
	table.Footer += fmt.Sprintf("\nskew %.1f×: partition %d has %s, and the mean is %s",
		float64(largest)*float64(len(l.sizes))/float64(total), slices.Index(l.sizes, largest), core.Count(largest, "row"), core.Digits(total/len(l.sizes)))
	return table
}

func bar(n, largest int) string {
	const width = 10
	if n == 0 {
		return ""
	}
	eighths := max(1, int(float64(n)/float64(largest)*width*8))
	return strings.Repeat("█", eighths/8) + strings.TrimSpace(string([]rune(" ▏▎▍▌▋▊▉")[eighths%8]))
}

func columns(names ...string) []display.Column {
	out := make([]display.Column, len(names))
	for i, name := range names {
		out[i].Name = name
	}
	return out
}
