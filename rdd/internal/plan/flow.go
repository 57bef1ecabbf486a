package plan

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/column"
)

// Flow says what a routine does with the columns of one input. A routine that has
// no method Flow(n *Node, input int) Flow reads them all.
type Flow struct {
	// Reads are the values that it looks at, whatever is wanted of its output.
	Reads []column.Ref
	// Gives, if not nil, returns what a column of its output is in this input, if it is there.
	Gives func(c int) (ref column.Ref, ok bool)
}

// ReadsWhole reports whether the routine looks at column c itself, and not only at paths into it.
func (f Flow) ReadsWhole(c int) bool {
	return slices.ContainsFunc(f.Reads, func(ref column.Ref) bool { return ref.Column == c && ref.IsColumn() })
}

// Leading is the Gives of a routine whose output starts with the input's n columns.
func Leading(n int) func(int) (column.Ref, bool) {
	return func(c int) (column.Ref, bool) { return column.Ref{Column: c}, c < n }
}

// First returns the first n columns, for a Flow to read.
func First(n int) []column.Ref {
	refs := make([]column.Ref, n)
	for c := range refs {
		refs[c].Column = c
	}
	return refs
}

// Flow returns what n does with the columns of a parent. It reports false if n reads them all.
func (n *Node) Flow(parent int) (Flow, bool) {
	switch k := n.Routine.(type) {
	case nil:
		return Flow{Reads: First(n.RouteWidth), Gives: Leading(len(n.Schema))}, true
	case interface{ Flow(*Node, int) Flow }:
		return k.Flow(n, parent), true
	}
	return Flow{}, false
}

// Need returns the columns of a parent that n reads to give the wanted ones. Nil is all.
func (n *Node) Need(parent int, wanted []bool) []bool {
	flow, ok := n.Flow(parent)
	if !ok {
		return nil
	}
	need := make([]bool, len(n.Parents[parent].Schema))
	for _, ref := range flow.Reads {
		need[ref.Column] = true
	}
	for c := 0; c < len(n.Schema) && flow.Gives != nil; c++ {
		if wanted != nil && !wanted[c] {
			continue
		}
		if ref, ok := flow.Gives(c); ok {
			need[ref.Column] = true
		}
	}
	if !slices.Contains(need, false) {
		return nil
	}
	return need
}
