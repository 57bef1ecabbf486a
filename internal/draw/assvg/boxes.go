package assvg

import (
	"github.com/gospark-shell/gospark/internal/event"
)

func boxes(e event.Boxes) string {
	const rowHeight, boxHeight = 30.0, 18.0
	p := &plot{x: e.X, height: rowHeight * float64(len(e.Boxes))}
	if p.top = p.heading(e.Title, chartWidth); len(e.Boxes) == 0 {
		return p.finish(e.Title, e.Footer, chartWidth, p.top)
	}
	var labelRoom, medianRoom float64
	for i, q := range e.Boxes {
		labelRoom, medianRoom = max(labelRoom, textWidth(rowLabel(e.Labels[i]))), max(medianRoom, textWidth(event.Median(q)))
	}
	p.left = margin + labelRoom + 12 + medianRoom + 8
	p.width = chartWidth - p.left - 1.5*margin
	for _, tick := range p.x.Ticks(10) {
		x := p.across(along(p.x, tick.At))
		p.line(x, p.top, x, p.top+p.height, rule())
	}
	p.lowerAxis()
	for i, q := range e.Boxes {
		y := p.top + (float64(i)+0.5)*rowHeight
		p.text(margin+labelRoom, y, rowLabel(e.Labels[i]), ink(), ending)
		if p.text(p.left-8, y, event.Median(q), faint(), ending); q.Rows == 0 {
			continue
		}
		x := func(quartile int) float64 { return p.across(along(p.x, q.At[quartile])) }
		p.line(x(0), y, x(4), y, series(0))
		p.line(x(0), y-boxHeight/4, x(0), y+boxHeight/4, series(0))
		p.line(x(4), y-boxHeight/4, x(4), y+boxHeight/4, series(0))
		p.rect(x(1), y-boxHeight/2, x(3)-x(1), boxHeight, 1.5, filled(), series(0), "")
		p.rect(x(2)-1.25, y-boxHeight/2, 2.5, boxHeight, 0, series(0), colour{}, "")
	}
	return p.finish(e.Title, event.BoxRemark+"\n"+e.Footer, chartWidth, p.top+p.height+1.6*lineHeight)
}
