package display

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/display/chart"
)

// Plot draws the chart that suits x, which is an RDD, a slice or a map of one
// or two columns:
//
//	numbers or times      Histogram
//	labels                Bars, of their counts
//	a label and a number  Bars, of their sums
//	a time and a number   Line
//	two numbers           Scatter; Bars if they are a few whole numbers, each with one value
//
// An RDD is aggregated where its rows are, so its size does not matter. Plot
// and the charts panic with an error if the columns do not suit them.
func Plot(x any) {
	source := sourceOf("Plot", x)
	switch fields := source.Fields(); {
	case len(fields) == 0 || len(fields) > 2 || len(fields) == 2 && fields[1].Kind == chart.Label:
		refuse("Plot", "one column, or two of which the second is a number", fields)
	case fields[0].Kind == chart.Label:
		bars(source)
	case len(fields) == 1:
		histogram(source)
	case fields[0].Kind == chart.Time:
		line(source)
	default:
		extent := source.Extent()
		if fields[0].Kind != chart.Whole || !barsByNumber(source, extent) {
			scatter(source, extent)
		}
	}
}

// Histogram draws how one column of numbers or times is spread.
func Histogram(x any) {
	source := sourceOf("Histogram", x)
	if fields := source.Fields(); len(fields) != 1 || fields[0].Kind == chart.Label {
		refuse("Histogram", "one column of numbers or times", fields)
	}
	histogram(source)
}

// Bars draws the commonest values of one column with their counts or, given a
// second column of numbers, the values with the largest sums.
func Bars(x any) {
	source := sourceOf("Bars", x)
	fields := source.Fields()
	if len(fields) != 1 && (len(fields) != 2 || fields[1].Kind == chart.Label || fields[1].Kind == chart.Time) {
		refuse("Bars", "one column, or two of which the second is a number", fields)
	}
	bars(source)
}

// Line draws the second column over the first, which is a time or a number.
// Points that fall together are drawn as their mean.
func Line(x any) { line(pointsOf("Line", x)) }

// Scatter draws the second column against the first. Where points crowd, it
// shades by their number.
func Scatter(x any) {
	source := pointsOf("Scatter", x)
	scatter(source, source.Extent())
}

func pointsOf(name string, x any) chart.Source {
	source := sourceOf(name, x)
	if fields := source.Fields(); len(fields) != 2 || fields[0].Kind == chart.Label || fields[1].Kind == chart.Label {
		refuse(name, "two columns of numbers or times", fields)
	}
	return source
}

func refuse(name, needs string, fields []chart.Field) {
	var have []string
	for _, f := range fields {
		have = append(have, f.Name+[...]string{" (labels)", " (numbers)", " (numbers)", " (times)"}[f.Kind])
	}
	if len(have) == 0 {
		panic(fmt.Errorf("%s needs %s, and there are none", name, needs))
	}
	panic(fmt.Errorf("%s needs %s, not %s: choose with Select", name, needs, strings.Join(have, ", ")))
}
