package astext

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/screen"
)

// mostBars is the number of stages shown at once; the latest are kept.
const mostBars = 6

func progress(stages []event.Stage, style screen.Style) string {
	var b strings.Builder
	for _, stage := range stages[max(len(stages)-mostBars, 0):] {
		b.WriteString(style.Paint(screen.Dim, stageBar(stage, style.Width-1)) + "\n")
	}
	return b.String()
}

func stageBar(s event.Stage, width int) string {
	const nameWidth, figuresWidth = 16, 35
	rate := float64(s.Rows) / max(s.Elapsed.Seconds(), 1e-3)
	figures := fmt.Sprintf("%7s %6s rows %6s rows/s", fmt.Sprintf("%d/%d", s.Done, s.Tasks), count(float64(s.Rows)), count(rate))
	if s.Rows < 0 {
		figures = fmt.Sprintf("%7s %s, %s", fmt.Sprintf("%d/%d", s.Done, s.Tasks), cmp.Or(s.Unit, "tasks"), s.Elapsed.Round(time.Second))
	}
	length := min(max(width-nameWidth-figuresWidth-2, 4), 30)
	filled := min(length*s.Done/max(s.Tasks, 1), length)
	name := screen.Cut(screen.Escape(s.Name), nameWidth)
	name += strings.Repeat(" ", nameWidth-screen.Width(name))
	return screen.Cut(name+" "+strings.Repeat("█", filled)+strings.Repeat("░", length-filled)+" "+figures, width)
}

func count(n float64) string {
	if n < 1000 {
		return fmt.Sprintf("%.0f", n)
	}
	units := "kMGT"
	for n /= 1000; n >= 1000 && len(units) > 1; n /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f%c", n, units[0])
}
