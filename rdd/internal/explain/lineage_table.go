package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

const mostLines = 200

var (
	planColumns = []string{"stage", "operator", "where", "parts", "input", "placed", "storage"}
	runColumns  = []string{"rows", "shuffled", "time"}
)

// Print draws the lineage. Where the window is too narrow for one table, the
// figures of the last run get one of their own.
func (l *Lineage) Print() {
	whole := l.table(slices.Concat(planColumns, runColumns)...)
	whole.Footer = l.footer()
	structure, run := l.table(planColumns...), l.table(slices.Concat([]string{"operator"}, runColumns)...)
	run.Footer = whole.Footer
	topLine, _, _ := strings.Cut(whole.String(), "\n")
	screen.Draw(func(style screen.Style) string {
		if !style.Fit || screen.Width(topLine) <= style.Width || len(run.Columns) == 1 {
			return whole.Render(style)
		}
		return structure.Render(style) + run.Render(style)
	})
}

// table has those of the named columns that are not empty throughout.
func (l *Lineage) table(names ...string) (table display.Table) {
	lines := l.lines[:min(len(l.lines), mostLines)]
	table.Rows = make([][]any, len(lines))
	for _, name := range names {
		if !slices.ContainsFunc(lines, func(each line) bool { return l.cell(each, name) != "" }) {
			continue
		}
		table.Columns = append(table.Columns, display.Column{Name: name})
		for i, each := range lines {
			table.Rows[i] = append(table.Rows[i], l.cell(each, name))
		}
	}
	return table
}

func (l *Lineage) cell(each line, column string) string {
	switch column {
	case "operator":
		return each.name()
	case "where":
		return each.where()
	}
	if each.again {
		return ""
	}
	switch last := each.figures(); {
	case column == "stage":
		return fmt.Sprint(*each.stage)
	case column == "parts":
		return each.parts()
	case column == "input":
		return each.input()
	case column == "placed":
		return each.partitioner()
	case column == "storage":
		return l.storage(each.node)
	case column == "shuffled" && slices.ContainsFunc(each.steps, shuffleRan):
		return core.Digits(last.Shuffled)
	case !last.Ran:
		return ""
	case column == "rows" && last.Partial:
		return "≥" + core.Digits(last.Rows)
	case column == "rows":
		return core.Digits(last.Rows)
	case column == "time":
		return duration(last.Time)
	default:
		return ""
	}
}

func shuffleRan(n *plan.Node) bool { return n.Layout == plan.Shuffled && n.State().Last.Ran }

// figures adds up those of the operator's steps. The tier is that of the first
// step to call a function, which sees the most rows.
func (o *operator) figures() plan.Figures {
	sum := o.node.State().Last
	for _, step := range o.steps[1:] {
		last := step.State().Last
		sum.Time, sum.Shuffled = sum.Time+last.Time, sum.Shuffled+last.Shuffled
		sum.Tier = cmp.Or(last.Tier, sum.Tier)
	}
	return sum
}

func duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return "<1 ms"
	case d < 10*time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	default:
		return fmt.Sprintf("%.0f s", d.Seconds())
	}
}

func (l *Lineage) footer() string {
	var notes, tiers []string
	if len(l.lines) > mostLines {
		notes = append(notes, fmt.Sprintf("the first %d of %s; ToDebugString has all", mostLines, core.Count(len(l.lines), "line")))
	}
	operators := map[string][]string{}
	shared, partial := false, false
	for _, each := range l.lines[:min(len(l.lines), mostLines)] {
		last := each.figures()
		shared, partial = shared || each.again, partial || last.Partial
		if last.Tier == "" || each.again {
			continue
		}
		if operators[last.Tier] == nil {
			tiers = append(tiers, last.Tier)
		}
		operators[last.Tier] = append(operators[last.Tier], plan.Label{Operator: each.node.Operator, Site: each.where()}.String())
	}
	if shared {
		notes = append(notes, "↑ is shown above")
	}
	if partial {
		notes = append(notes, "≥: the last action did not need every row")
	}
	for _, tier := range tiers {
		notes = append(notes, "ran "+tier+": "+strings.Join(operators[tier], ", "))
	}
	return strings.Join(notes, "\n")
}
