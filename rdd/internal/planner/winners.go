package planner

import (
	"math"

	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/sieve"
)

// Rule: for a Limit after an OrderBy, an earlier job reads only the keys and the order, and finds the
// values of the rows that win. Those become a test, so the other columns are decoded for few rows.

func (p *pass) findWinners(s *step, k routine.Contenders) {
	width := k.Width + len(k.Directions)
	if len(k.Directions) == 0 || !p.applies(s.written) || !hasPlainKey(s.written, width) || !p.decodesLate(s, width) {
		return
	}
	deciding := make([]bool, len(s.Schema))
	for c := range width {
		deciding[c] = true
	}
	rows := p.pass(p.facts, s.Parents[0], demand{columns: needing(s.Schema, deciding), whole: true})
	best := p.Engine.Gather(s.Label, contenders(s.written, rows), deciding, p.Room)
	if best == nil {
		return
	}
	all := plan.New(&plan.Node{Label: s.Label, Inner: true, Driver: true, Schema: s.Schema, Routine: routine.Rows{Rows: best}, Wanted: 1})
	winners := new(routine.Small)
	winners.Set(p.Engine.Gather(s.Label, contenders(s.written, all), deciding, math.MaxInt64))
	s.rising[0] = append(s.rising[0], sieve.Among(winners, width))
}

// contenders returns a step that does what n does, to other rows.
func contenders(n, rows *plan.Node) *plan.Node {
	return plan.New(&plan.Node{Label: n.Label, Inner: true, Driver: rows.Driver, Layout: plan.Aligned, Schema: n.Schema, Routine: n.Routine, Parents: []*plan.Node{rows}})
}

// decodesLate reports whether a test of a step's first columns would reach a file that is read
// by columns, and spare it enough of the others to be worth reading those twice.
func (p *pass) decodesLate(s *step, width int) bool {
	early, all := make(columns, len(s.Schema)), s.wanted.above(s.Node, 0)
	copy(early, all[:width])
	test := sieve.Test{Inputs: plan.First(width)}
	n := s.Parents[0]
	for n.Layout != plan.Source {
		above, whole := sieve.Test{}, false
		if len(inputs(n)) == 1 && !n.Keeps() && p.shared[n] == nil && letsBy(n) && p.isQuiet(n) {
			above, whole = translated(test, n, 0)
		}
		if !whole {
			return false
		}
		test, early, all, n = above, early.above(n, 0), all.above(n, 0), n.Parents[0]
	}
	return isColumnar(n) && all.count() > 2*early.count()
}
