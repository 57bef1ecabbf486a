package display

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/display/chart"
)

// scale is an axis whose bins start at round numbers.
type scale struct {
	chart.Axis
	kind chart.Kind
}

const day = 24 * 60 * 60

var timeSteps = []float64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 2 * 3600, 3 * 3600, 6 * 3600, 12 * 3600,
	day, 2 * day, 7 * day, 14 * day, 28 * day}

// newScale covers low to high with at most the given number of bins.
func newScale(kind chart.Kind, low, high float64, most int) scale {
	// A step must be large enough to tell its bins apart in a float64.
	least := max(high/float64(most-1)-low/float64(most-1), math.Abs(low)/1e14, 1e-300)
	if low == high {
		return scale{chart.Axis{Min: low, Step: max(least, 1), Bins: 1}, kind}
	}
	step := roundUp(least)
	switch {
	case kind == chart.Whole:
		step = max(step, 1)
	case kind == chart.Time && least > timeSteps[len(timeSteps)-1]:
		step = roundUp(least/day) * day
	case kind == chart.Time && least > 1:
		for i := len(timeSteps) - 1; timeSteps[i] >= least; i-- {
			step = timeSteps[i]
		}
	}
	s := scale{chart.Axis{Min: max(math.Floor(low/step+1e-9)*step, -math.MaxFloat64), Step: step, Bins: most + 1}, kind}
	s.Bins = s.Bin(high) + 1
	return s
}

// roundUp returns the least of 1, 2, 5, 10, 20… or their tenths that is at least x.
func roundUp(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}

func (s scale) edge(i int) float64 { return s.Min + float64(i)*s.Step }

// label writes a place on the axis with the digits that the step calls for.
func (s scale) label(x float64) string {
	switch size := max(math.Abs(s.Min), math.Abs(s.edge(s.Bins))); {
	case s.kind == chart.Time:
		layout := "2006-01-02 15:04:05.999999"
		if math.Mod(x, day) == 0 && (s.Step >= day || s.Bins == 1) {
			layout = time.DateOnly
		} else if s.Step >= 60 {
			layout = "2006-01-02 15:04"
		}
		return chart.Instant(x).Format(layout)
	case s.Bins == 1:
		return formatFloat(x, 64)
	case math.Abs(x) < s.Step/1e6: // not -0
		x = 0
		fallthrough
	default:
		if size >= 1e15 || size < 1e-5 {
			return strconv.FormatFloat(x, 'g', int(math.Log10(min(size, math.MaxFloat64)/s.Step))+2, 64)
		}
		return strconv.FormatFloat(x, 'f', max(0, -int(math.Floor(math.Log10(s.Step)+1e-9))), 64)
	}
}

// binLabels names each bin by what it holds.
func (s scale) binLabels() []string {
	labels, ends, width := make([]string, s.Bins), make([]string, s.Bins), 0
	for i := range labels {
		if labels[i], ends[i] = s.label(s.edge(i)), "<"+s.label(s.edge(i+1)); s.kind == chart.Whole {
			ends[i] = s.label(s.edge(i+1) - 1)
		}
		width = max(width, len(ends[i]))
	}
	for i := range labels {
		switch {
		case s.Bins == 1, s.kind == chart.Whole && s.Step == 1, s.kind == chart.Time && s.Step == day:
		case s.kind == chart.Time:
			labels[i] = "from " + labels[i]
		default:
			labels[i] += " to " + strings.Repeat(" ", width-len(ends[i])) + ends[i]
		}
	}
	return labels
}
