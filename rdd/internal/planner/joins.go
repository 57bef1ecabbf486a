package planner

import (
	"math"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/sieve"
)

// Rule: one side of a join is computed first, and the keys that it really has become a test of the
// other. So whichever side turns out small, the other is read, shuffled and held only where it matches.

func (p *pass) join(s *step, k routine.Join) {
	if k.Small != nil {
		p.broadcast(s, k)
		return
	}
	first := p.firstSide(s, k)
	if first < 0 || k.Width == 0 {
		return
	}
	other, d := s.Parents[1-first], s.demand(first)
	if p.reusable(other, s.demand(1-first)) != nil {
		return
	}
	side, keys := s.Parents[first], recall(s.written).gathered
	if keys == nil || keys.node != side || !p.isCurrent(keys) || !p.suits(keys, d) {
		keys = &keeping{node: side, demand: d, snapshot: p.snapshot(side), action: p.Action, rows: new(routine.Small)}
		keys.rows.Set(p.Engine.Gather(s.Label, p.parent(s, first), leading(side.Schema, k.Width).mask(), p.Room))
		remember(s.written, func(m *memory) { m.gathered = keys })
	}
	if keys.rows.Rows() != nil {
		s.rising[1-first] = append(s.rising[1-first], sieve.Among(keys.rows, k.Width))
	}
}

// firstSide returns the side of a shuffled join whose keys are likely to spare the other's shuffle some rows, or -1.
func (p *pass) firstSide(s *step, k routine.Join) int {
	sides := []int{1, 0}
	if s.Parents[0].Bytes < s.Parents[1].Bytes {
		slices.Reverse(sides)
	}
	for _, i := range sides {
		side, other := s.Parents[i], s.Parents[1-i]
		mayRunAhead := side.Layout == plan.Shuffled || s.whole && isOneChain(side) && p.isRepeatable(side)
		if mayRunAhead && p.mayNarrow(other) && p.shared[other] == nil && isMatchOnly(k, 1-i) && hasPlainKey(side, k.Width) &&
			(s.rising[i] != nil || side.Bytes < other.Bytes/8 || dropsRows(side)) {
			return i
		}
	}
	return -1
}

// isOneChain reports whether n's stage has no step with several parents. Rounds of joins
// that need no shuffle are one stage, which would else be computed again for each of them.
func isOneChain(n *plan.Node) bool {
	for n.Layout != plan.Shuffled && len(n.Parents) == 1 {
		n = n.Parents[0]
	}
	return len(n.Parents) < 2
}

// dropsRows reports whether a step not far above n keeps only some rows.
func dropsRows(n *plan.Node) (drops bool) {
	steps := 0
	walkAll(n, func(above *plan.Node) bool {
		switch above.Routine.(type) {
		case routine.Filter, routine.Limit, routine.FirstOfKey, routine.Sample, routine.Split:
			drops = true
		}
		steps++
		return !drops && steps < 4*mostTests
	})
	return drops
}

// isDroppable reports whether dropping a row of one side of a join only drops the rows that are made of it.
// Where the other side's rows stay without a match, it would add one, and with AsOf another row would match in its place.
func isDroppable(k routine.Join, side int) bool {
	if side == 0 {
		return !k.KeepHeld
	}
	return !k.KeepStreamed && !k.Unmatched && k.AsOf == nil
}

// isMatchOnly reports whether a join drops the rows of one side that have no match.
func isMatchOnly(k routine.Join, side int) bool { return isDroppable(k, 1-side) }

// broadcast gathers the small side of a join, unless what was gathered for an earlier job will do.
func (p *pass) broadcast(s *step, k routine.Join) {
	d, last := s.demand(1), recall(s.written).gathered
	switch {
	case !p.mayNarrowSide(s.written) || d.tests == nil && (d.columns.isAll() || k.Small.Rows() != nil):
		if k.Small.Rows() == nil || p.Tracing {
			p.gatherWhole(s, k.Small, last)
		}
	case last != nil && p.suits(last, d) && len(last.lacking(d.tests)) == 0:
		k.Small = last.rows
		s.replace(k)
	default:
		k.Small = new(routine.Small)
		p.gather(p.facts, s, k.Small, d)
		s.replace(k)
	}
	if isMatchOnly(k, 0) && p.applies(s.written) && hasPlainKey(s.written, k.Width) {
		s.rising[0] = append(s.rising[0], sieve.Among(k.Small, k.Width))
	}
}

// mayNarrowSide reports whether a join may gather less than all of its small side.
func (p *pass) mayNarrowSide(n *plan.Node) bool {
	last := recall(n).gathered
	return p.applies(n) && p.isRepeatable(n.Broadcast) && (last == nil || p.isCurrent(last))
}

// gatherWhole gathers all of the small side, with the variables as they were if some of it has been gathered before.
func (p *pass) gatherWhole(s *step, into *routine.Small, last *keeping) {
	all := demand{columns: needing(s.Broadcast.Schema, nil)}
	if last == nil || p.isCurrent(last) {
		p.gather(p.facts, s, into, all)
		return
	}
	p.asThen(last.snapshot, func(then *facts) { p.gather(then, s, into, all) })
}

func (p *pass) gather(known *facts, s *step, into *routine.Small, d demand) {
	p.Engine.Prepare(s.Broadcast)
	d.whole = true
	into.Set(p.Engine.Gather(s.Label, p.pass(known, s.Broadcast, d), d.columns.mask(), math.MaxInt64))
	if last := recall(s.written).gathered; p.applies(s.written) && (last == nil || p.isCurrent(last)) {
		kept := &keeping{demand: d, snapshot: known.snapshot(s.Broadcast), action: p.Action, rows: into}
		remember(s.written, func(m *memory) { m.gathered = kept })
	}
}
