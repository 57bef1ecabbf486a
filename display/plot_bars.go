package display

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/display/chart"
	"github.com/gospark-shell/gospark/display/screen"
)

// mostBins keeps a histogram on one screen.
const mostBins = 16

// barChart is labelled bars that run to the right.
type barChart struct {
	title, footer string
	labels        []string
	values        []float64
	alignRight    bool
}

func (c *barChart) add(label string, value float64) {
	c.labels, c.values = append(c.labels, label), append(c.values, value)
}

func bars(source chart.Source) {
	fields := source.Fields()
	largest, groups := source.Largest(Rows())
	c := barChart{title: "rows by " + fields[0].Name, footer: counted(groups, "value")}
	if len(fields) == 2 {
		c.title = fmt.Sprintf("sum of %s by %s", fields[1].Name, fields[0].Name)
	}
	if groups > len(largest) {
		c.footer = fmt.Sprintf("the largest %d of %s", len(largest), c.footer)
	}
	f := formatter{limit: 400, dates: true}
	for _, bar := range largest {
		label := f.format(reflect.ValueOf(bar.Label))
		if label == "" || label == missing && bar.Label != nil {
			label = `"` + label + `"`
		}
		c.add(label, bar.Value)
	}
	screen.Draw(c.render)
}

// barsByNumber draws pairs such as (year, count) in order, if they are few and no number comes twice.
func barsByNumber(source chart.Source, e chart.Extent) bool {
	const most = 32
	span := e.Max[0] - e.Min[0]
	if e.Points == 0 || e.Points > most || span >= most || math.Abs(e.Min[0]) > 1e15 {
		return false
	}
	g := chart.NewGrid(chart.Axis{Min: e.Min[0], Step: 1, Bins: int(span) + 1}, oneBin)
	if source.Fill(g); slices.Max(g.Counts) > 1 {
		return false
	}
	fields := source.Fields()
	if fields[1].Kind == chart.Time {
		return false
	}
	c := barChart{title: fields[1].Name + " by " + fields[0].Name, footer: pointCount(e), alignRight: true}
	for i, sum := range g.Sums {
		if g.Counts[i] > 0 {
			c.add(formatFloat(e.Min[0]+float64(i), 64), sum)
		}
	}
	screen.Draw(c.render)
	return true
}

var oneBin = chart.Axis{Step: 1, Bins: 1}

func histogram(source chart.Source) {
	field, e := source.Fields()[0], source.Extent()
	c := barChart{title: "rows by " + field.Name, footer: pointCount(e), alignRight: true}
	if e.Points > 0 {
		s := newScale(field.Kind, e.Min[0], e.Max[0], mostBins)
		g := chart.NewGrid(s.Axis, oneBin)
		source.Fill(g)
		for i, label := range s.binLabels() {
			c.add(label, float64(g.Counts[i]))
		}
	}
	screen.Draw(c.render)
}

func pointCount(e chart.Extent) string {
	if e.LeftOut == 0 {
		return counted(e.Points, "row")
	}
	return fmt.Sprintf("%s; %s more missing or not finite", counted(e.Points, "row"), amount(float64(e.LeftOut)))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return amount(float64(n)) + " " + noun
}

// amount writes a bar's value: thousands separated, and a fraction to six digits.
func amount(x float64) string {
	if size := math.Abs(x); size < 1000 || !(size < 1<<53) {
		return fmt.Sprintf("%.6g", x)
	}
	text := fmt.Sprintf("%.2f", x)
	for i := len(text) - len("000.00"); i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return strings.TrimSuffix(text, ".00")
}

func (c barChart) render(style screen.Style) string {
	var labelWidth, amountWidth int
	var low, high float64
	labels := make([]string, len(c.labels))
	for i, value := range c.values {
		if labels[i] = screen.Escape(c.labels[i]); !c.alignRight {
			labels[i] = screen.Cut(labels[i], max(style.Width/3, 8))
		}
		labelWidth, amountWidth = max(labelWidth, screen.Width(labels[i])), max(amountWidth, len(amount(value)))
		if value-value == 0 {
			low, high = min(low, value), max(high, value)
		}
	}
	room := float64(min(max(style.Width-labelWidth-amountWidth-5, 4), 60))
	unit := max(high/room-low/room, math.SmallestNonzeroFloat64)
	left := int(math.Ceil(-low / unit)) // columns for the bars below zero

	var b strings.Builder
	writeCaption(&b, c.title, style, screen.Bold)
	for i, value := range c.values {
		pad := strings.Repeat(" ", labelWidth-screen.Width(labels[i]))
		label, below, above := labels[i]+pad, 0, ""
		if c.alignRight {
			label = pad + labels[i]
		}
		if value < 0 {
			below = min(max(int(math.Round(max(value, low)/-unit)), 1), left)
		} else if value > 0 {
			above = style.Paint(screen.Cyan, bar(min(value, high)/unit))
		}
		fmt.Fprintf(&b, "%s  %*s %s", label, amountWidth, amount(value), strings.Repeat(" ", left-below))
		if below > 0 {
			b.WriteString(style.Paint(screen.Cyan, strings.Repeat("█", below)))
		}
		b.WriteString("│" + above + "\n")
	}
	writeCaption(&b, c.footer, style, screen.Dim)
	return b.String()
}

// bar returns a bar of the given length in columns, and never nothing.
func bar(length float64) string {
	eighths := max(int(math.Round(length*8)), 1)
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
