package planner

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/sieve"
)

// Rule: only the columns that some later step uses are read, shuffled or held, and of an
// object only the paths. A task finds that out for itself, but only as far as its stage goes.

// columns says what is wanted of each column of a node.
type columns []use

type use struct {
	used  bool
	parts batch.Parts
}

// needing returns the columns that a mask needs, whole. Nil needs all.
func needing(schema batch.Schema, need []bool) columns {
	wanted := make(columns, len(schema))
	for c := range wanted {
		wanted[c].used = need == nil || need[c]
	}
	return wanted
}

// leading returns the first n columns.
func leading(schema batch.Schema, n int) columns {
	return make(columns, len(schema)).and(needing(schema[:n], nil))
}

// mask is the opposite of needing.
func (wanted columns) mask() []bool {
	need := make([]bool, len(wanted))
	for c, u := range wanted {
		need[c] = u.used
	}
	if !slices.Contains(need, false) {
		return nil
	}
	return need
}

func (wanted columns) count() (n int) {
	for _, u := range wanted {
		if u.used {
			n++
		}
	}
	return n
}

// hasParts reports whether only some parts of some column are wanted.
func (wanted columns) hasParts() bool {
	return slices.ContainsFunc(wanted, func(u use) bool { return u.parts != nil })
}

func (wanted columns) isAll() bool { return wanted.mask() == nil && !wanted.hasParts() }

// add makes some parts of a value wanted too.
func (wanted columns) add(ref column.Ref, parts batch.Parts) {
	u, parts := &wanted[ref.Column], ref.Parts(parts)
	if u.used {
		parts = union(u.parts, parts)
	}
	*u = use{true, parts}
}

func union(a, b batch.Parts) batch.Parts {
	if a == nil || b == nil {
		return nil
	}
	both := maps.Clone(a)
	for key, parts := range b {
		if other, ok := a[key]; ok {
			parts = union(other, parts)
		}
		both[key] = parts
	}
	return both
}

// and returns what either wants.
func (wanted columns) and(others columns) columns {
	both := slices.Clone(wanted)
	for c, u := range others {
		if u.used {
			both.add(column.Ref{Column: c}, u.parts)
		}
	}
	return both
}

func (wanted columns) covers(others columns) bool {
	return reflect.DeepEqual(wanted.and(others), wanted)
}

// reading returns the wanted columns, and those that some tests read.
func (wanted columns) reading(tests []sieve.Test) columns {
	wanted = slices.Clone(wanted)
	for _, t := range tests {
		for _, input := range t.Inputs {
			wanted.add(input, nil)
		}
	}
	return wanted
}

// above returns what n needs of an input to give the wanted columns.
func (wanted columns) above(n *plan.Node, input int) columns {
	schema := inputs(n)[input].Schema
	flow, ok := n.Flow(input)
	// A sort samples its keys first. If it has few other columns, the shuffles that this writes had better serve the sort too.
	const fewOthers = 6
	if k, samples := n.Routine.(routine.Reservoir); !ok || samples && len(schema) <= k.Width+fewOthers {
		return needing(schema, nil)
	}
	theirs := make(columns, len(schema))
	for _, ref := range flow.Reads {
		theirs.add(ref, nil)
	}
	for c := 0; c < len(wanted) && flow.Gives != nil; c++ {
		if ref, ok := flow.Gives(c); ok && wanted[c].used {
			theirs.add(ref, wanted[c].parts)
		}
	}
	return theirs
}

// dropUnused leaves out a computed column that nothing uses, if nobody could tell.
func (p *pass) dropUnused(s *step, k routine.WithColumn) {
	if s.wanted[k.Column].used || !p.applies(s.written) || !p.isQuiet(s.written) {
		return
	}
	places := make([]int, len(s.Schema))
	for c := range len(s.Parents[0].Schema) {
		places[c] = c
	}
	s.replace(routine.Project{Columns: places})
}

// sharing is a node that several steps read. It is built once, with the columns of them all and the tests of none.
type sharing struct {
	columns columns
	built   *plan.Node
}

// findShared finds those nodes. A file is not one, since each step can scan it in its own way.
func (p *pass) findShared(root *plan.Node, wanted columns) {
	var order []*plan.Node
	readers, runs := map[*plan.Node]int{}, map[*plan.Node]bool{}
	p.shared = map[*plan.Node]*sharing{}
	plan.Walk(root, func(n *plan.Node) bool {
		runs[n] = !n.Keeps() || !p.isStored(n)
		return runs[n]
	}, func(n *plan.Node) {
		order = append(order, n)
		for i := 0; i < len(n.Parents) && runs[n]; i++ {
			parent := n.Parents[i]
			if readers[parent]++; readers[parent] == 2 && (parent.Layout != plan.Source || parent.Keeps()) {
				p.shared[parent] = new(sharing)
			}
		}
	})
	if len(p.shared) == 0 {
		return
	}
	all := map[*plan.Node]columns{root: wanted}
	for _, n := range slices.Backward(order) {
		if n.Keeps() && !p.mayNarrow(n) {
			all[n] = needing(n.Schema, nil)
		}
		for i := 0; i < len(n.Parents) && runs[n]; i++ {
			all[n.Parents[i]] = all[n].above(n, i).and(all[n.Parents[i]])
		}
		if shared := p.shared[n]; shared != nil {
			shared.columns = all[n]
		}
	}
}
