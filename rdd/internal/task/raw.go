package task

import (
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Raw implements plan.Step.
func (s *step) Raw(c int) bool {
	r := s.reader
	if r == nil || s.tap != nil || !takesRaw(r.node) {
		return false
	}
	if k, ok := r.node.Routine.(routine.Explode); ok && k.Column == c {
		return r.Raw(c)
	}
	flow, ok := r.node.Flow(0)
	if !ok {
		return false
	}
	isWhole := func(ref column.Ref) bool { return ref.Column == c && ref.IsColumn() }
	for _, ref := range flow.Reads {
		if isWhole(ref) {
			return false
		}
	}
	for out := 0; out < len(r.node.Schema) && flow.Gives != nil; out++ {
		if ref, ok := flow.Gives(out); ok && isWhole(ref) && (r.need == nil || r.need[out]) && !r.Raw(out) {
			return false
		}
	}
	return true
}

// takesRaw reports whether a node holds no rows, and goes by the types of its batches, not by its schema.
func takesRaw(n *plan.Node) bool {
	switch n.Routine.(type) {
	case nil:
		return n.Layout != plan.Shuffled && len(n.Parents) == 1
	case routine.Pick, routine.Project, routine.Filter, routine.DropNulls, routine.WithColumn, routine.Explode,
		routine.Map, routine.FlatMap, routine.Combine, routine.Count:
		return true
	}
	return false
}
