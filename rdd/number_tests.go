package rdd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// In a file's raw objects and lists a whole number is an int, where encoding/json gives a
// float64. So v, ok := m["x"].(float64) would pass over some numbers without a word.

// checkNumberTests refuses a function that tests for one type of number where the files
// behind its inputs have the other. Only for such a function are they read through.
func (op operation) checkNumberTests(f *fn.Func) {
	if len(f.Numbers) == 0 || !slices.ContainsFunc(f.Params, fn.IsRaw) {
		return
	}
	for _, source := range fileSources(op.inputs) {
		for _, field := range source.Schema {
			if field.Nested == nil {
				continue
			}
			if err := passedOver(f.Numbers, field.Name, host.Cell, op.survey(source, field.Nested, true)); err != nil {
				op.Failf("%w: Select it by that path, take a struct or a typed slice, or test for both types", err)
			}
		}
	}
}

// fileSources returns the readers of files above some nodes.
func fileSources(nodes []*plan.Node) (sources []*plan.Node) {
	seen := map[*plan.Node]bool{}
	for todo := slices.Clone(nodes); len(todo) > 0; todo = todo[1:] {
		n := todo[0]
		if n == nil || seen[n] {
			continue
		}
		seen[n], todo = true, append(append(todo, n.Parents...), n.Broadcast)
		if _, reads := n.Routine.(format.Read); reads {
			sources = append(sources, n)
		}
	}
	return sources
}

// passedOver describes the first numbers, at a path or below it, that the tests miss. Key is the path's last.
func passedOver(tests host.NumberTests, path, key string, shape *batch.Shape) error {
	if shape == nil {
		return nil
	}
	tested := tests[key] | tests[host.AnyKey]
	if key == host.AnyKey { // the keys are too many to tell apart
		for _, more := range tests {
			tested |= more
		}
	}
	switch {
	case tested == host.TestsFloat && slices.Contains(shape.Types, batch.Int):
		return fmt.Errorf("the function tests for float64 and not for int, so it would pass over the whole numbers in %s", path)
	case tested == host.TestsInt && slices.Contains(shape.Types, batch.Float):
		return fmt.Errorf("the function tests for int and not for float64, so it would pass over the fractions in %s", path)
	}
	for _, key := range slices.Sorted(maps.Keys(shape.Keys)) {
		if err := passedOver(tests, path+"."+key, key, shape.Keys[key]); err != nil {
			return err
		}
	}
	if err := passedOver(tests, path+".0", host.Element, shape.Element); err != nil {
		return err
	}
	return passedOver(tests, path+".*", host.AnyKey, shape.AnyKey)
}
