package display

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/display/chart"
	"github.com/gospark-shell/gospark/display/screen"
)

// Points are aggregated once, finely, and then drawn at whatever width there is.
const (
	plotRows    = 15
	plotColumns = 80 // at most
	fineColumns = 1200
	// A character of Braille is a block of dots.
	dotsAcross, dotsDown = 2, 4
)

// span is the range of one axis.
type span struct {
	kind      chart.Kind
	low, high float64
}

// newSpan widens a range that has no width.
func newSpan(kind chart.Kind, low, high float64) span {
	if low == high {
		pad := max(1, math.Abs(low)/1e9)
		low, high = low-pad, high+pad
	}
	return span{kind, low, high}
}

func (s span) axis(bins int) chart.Axis {
	return chart.Axis{Min: s.low, Step: s.high/float64(bins) - s.low/float64(bins), Bins: bins}
}

// ticks returns the labels of at most n round places, by their bin among the given number.
func (s span) ticks(n, bins int) map[int]string {
	labels := map[int]string{}
	round := newScale(s.kind, s.low, s.high, max(n, 2))
	round.Bins++
	for i := range round.Bins {
		if x := round.edge(i); x >= s.low-round.Step/1e6 && x <= s.high+round.Step/1e6 {
			labels[s.axis(bins).Bin(x)] = round.label(x)
		}
	}
	return labels
}

// pointChart is a picture between two axes.
type pointChart struct {
	title, footer string
	x, y          span
	// picture returns the rows of characters, lowest first, and a legend.
	picture func(columns int) (rows [plotRows][]rune, legend string)
}

func newPointChart(source chart.Source, e chart.Extent, relation string) pointChart {
	fields := source.Fields()
	return pointChart{
		title:  fields[1].Name + relation + fields[0].Name,
		footer: pointCount(e),
		x:      newSpan(fields[0].Kind, e.Min[0], e.Max[0]),
		y:      newSpan(fields[1].Kind, e.Min[1], e.Max[1]),
	}
}

func scatter(source chart.Source, e chart.Extent) {
	c := newPointChart(source, e, " against ")
	if e.Points > 0 {
		g := chart.NewGrid(c.x.axis(fineColumns), c.y.axis(plotRows*dotsDown))
		source.Fill(g)
		c.picture = func(columns int) ([plotRows][]rune, string) { return scatterPicture(g, columns) }
	}
	screen.Draw(c.render)
}

func scatterPicture(g *chart.Grid, columns int) (rows [plotRows][]rune, legend string) {
	rows, counts := blankPicture(columns), make([]int, plotRows*columns)
	for i, n := range g.Counts {
		if n > 0 {
			x, y := i%fineColumns*columns*dotsAcross/fineColumns, i/fineColumns
			setDot(&rows, x, y)
			counts[y/dotsDown*columns+x/dotsAcross] += n
		}
	}
	const crowded = 24 // past this, dots would hide how many points there are
	most := slices.Max(counts)
	if most <= crowded {
		return rows, ""
	}
	shades := []rune("·░▒▓█")
	limits := make([]int, len(shades))
	for i, shade := range shades {
		limits[i] = int(math.Round(math.Pow(float64(most), float64(i+1)/float64(len(shades)))))
		legend += fmt.Sprintf("  %c %s", shade, amount(float64(limits[i])))
	}
	for i, n := range counts {
		if n > 0 {
			shade, _ := slices.BinarySearch(limits, n)
			rows[i/columns][i%columns] = shades[shade]
		}
	}
	return rows, "rows in a cell, at most:" + legend
}

func line(source chart.Source) {
	e := source.Extent()
	c := newPointChart(source, e, " over ")
	if e.Points > 0 {
		g := chart.NewGrid(c.x.axis(fineColumns), oneBin)
		source.Fill(g)
		// The means, not the rows, set the height. Wider pictures have the wider range.
		means, _ := meansOf(g, plotColumns*dotsAcross)
		var reach chart.Extent
		reach.Add(means, means)
		c.y = newSpan(c.y.kind, reach.Min[0], reach.Max[0])
		c.picture = func(columns int) ([plotRows][]rune, string) { return linePicture(g, c.y, columns) }
	}
	screen.Draw(c.render)
}

// meansOf returns the mean of each of n columns, NaN where there is no point, and whether any has several.
func meansOf(g *chart.Grid, n int) (means []float64, merged bool) {
	means, counts := make([]float64, n), make([]int, n)
	for i, count := range g.Counts {
		means[i*n/fineColumns] += g.Sums[i]
		counts[i*n/fineColumns] += count
	}
	for i, count := range counts {
		means[i] /= float64(count)
	}
	return means, slices.Max(counts) > 1
}

func linePicture(g *chart.Grid, height span, columns int) (rows [plotRows][]rune, legend string) {
	rows = blankPicture(columns)
	means, merged := meansOf(g, columns*dotsAcross)
	fromX, fromY := -1, 0
	for x, mean := range means {
		if math.IsNaN(mean) {
			continue
		}
		y := height.axis(plotRows * dotsDown).Bin(mean)
		setDot(&rows, x, y)
		for i, steps := 1, max(x-fromX, y-fromY, fromY-y); fromX >= 0 && i < steps; i++ {
			along := float64(i) / float64(steps)
			setDot(&rows, fromX+int(math.Round(along*float64(x-fromX))), fromY+int(math.Round(along*float64(y-fromY))))
		}
		fromX, fromY = x, y
	}
	if merged {
		legend = "rows that fall together are drawn as their mean"
	}
	return rows, legend
}

func blankPicture(columns int) (rows [plotRows][]rune) {
	for i := range rows {
		rows[i] = []rune(strings.Repeat(" ", columns))
	}
	return rows
}

// setDot marks a dot, counted from the lower left.
func setDot(rows *[plotRows][]rune, x, y int) {
	const noDots = '\u2800'
	bits := [dotsAcross][dotsDown]rune{{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}}
	at := &rows[y/dotsDown][x/dotsAcross]
	*at = max(*at, noDots) | bits[x%dotsAcross][y%dotsDown]
}

func (c pointChart) render(style screen.Style) string {
	var b strings.Builder
	writeCaption(&b, c.title, style, screen.Bold)
	footer := c.footer
	if c.picture != nil {
		labels, margin := c.y.ticks(plotRows/2, plotRows), 0
		for _, label := range labels {
			margin = max(margin, len(label))
		}
		columns := min(max(style.Width-margin-3, 10), plotColumns)
		rows, legend := c.picture(columns)
		for y, row := range slices.Backward(rows[:]) {
			fmt.Fprintf(&b, "%*s %s", margin, labels[y], map[bool]string{true: "│", false: "┤"}[labels[y] == ""])
			if marks := strings.TrimRight(string(row), " "); marks != "" {
				b.WriteString(style.Paint(screen.Cyan, marks))
			}
			b.WriteString("\n")
		}
		c.writeAxis(&b, margin, columns)
		footer = strings.TrimSpace(legend + "\n" + footer)
	}
	writeCaption(&b, footer, style, screen.Dim)
	return b.String()
}

// writeAxis writes the lower axis, with the labels that there is room for.
func (c pointChart) writeAxis(b *strings.Builder, margin, columns int) {
	rule, text := []rune(strings.Repeat("─", columns)), ""
	labels := c.x.ticks(columns/8, columns)
	for x := range columns {
		label := labels[x]
		from := max(min(margin+2+x-len(label)/2, margin+2+columns-len(label)), 0)
		if label != "" && (text == "" || from > len(text)+1) {
			rule[x], text = '┬', text+strings.Repeat(" ", from-len(text))+label
		}
	}
	fmt.Fprintf(b, "%*s └%s\n%s\n", margin, "", string(rule), text)
}
