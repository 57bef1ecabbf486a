package planner

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Rule: where a Window has only aggregates over whole keys, and the keys turn out to be few, an
// earlier job finds each key's figures as Agg would. The rows then look theirs up, and stay where
// they are, in place of a shuffle to their keys and another one back.

// WholeKeys is the plan.Node.Instead of such a Window's last step.
type WholeKeys struct {
	Rows, Shuffle *plan.Node         // what the Window reads, and the first shuffle of those
	Routine       routine.KeyFigures // without its Figures
	Summary       *plan.Node         // gives them
}

// lookedUp returns the node to plan in place of n, which is n itself if the rule does not apply.
func (p *pass) lookedUp(n *plan.Node) *plan.Node {
	w, ok := n.Instead.(WholeKeys)
	if !ok || !p.applies(n) || w.Rows.Partitions() != n.Partitions() || !p.isRepeatable(w.Rows) {
		return n
	}
	// Each action computes the rows again, so they must not depend on a variable that may change between two.
	isOnly := p.Host.LastQuestion.Load() && recall(w.Shuffle).stored == nil
	if s := p.snapshot(w.Rows); !isOnly && (s.partial || s.variables != nil) {
		return n
	}
	last := recall(n).gathered
	if last == nil {
		last = &keeping{rows: new(routine.Small)}
		if summary := w.Summary; hasPlainKey(summary, len(summary.Schema)) {
			p.Engine.Prepare(summary)
			last.rows.Set(p.Engine.Gather(n.Label, p.pass(p.facts, summary, demand{columns: needing(summary.Schema, nil), whole: true}), nil, p.Room))
		}
		remember(n, func(m *memory) { m.gathered = last })
	}
	// A missing value is a key like any other, and cannot be looked up.
	if figures := last.rows.Rows(); figures == nil || slices.ContainsFunc(figures.Cols[:len(w.Routine.Keys)], batch.Vector.HasMissing) {
		return n
	}
	w.Routine.Figures = last.rows
	return n.Planned(w.Routine, w.Rows)
}
