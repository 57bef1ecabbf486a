// Package logic finds whether a function can fail, and which comparisons with constants
// decide what it returns. The engine's planner moves filters and skips parts of files by that.
//
// It follows each path through the SSA with the arguments left unknown. A path that meets
// a loop, or anything that may panic, counts as one on which the function may do anything.
package logic

import (
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// mostInstructions bounds the work on all paths together.
const mostInstructions = 2000

// value is what is known of an SSA value. The zero value knows nothing.
type value struct {
	constant reflect.Value
	test     *host.Condition // a bool that holds just where this does
	implies  *host.Condition // a bool that holds only where this does
	input    *input
	cell     *cell   // it points to this, or is a slice of it
	parts    []value // of a tuple
}

// input is an argument, or something that depends on one alone.
type input struct {
	host.Input
	pointer bool // it points to the input, and is nil where that is missing
	year    bool
}

// cell is a variable, or a part of one.
type cell struct {
	holds    value
	elements []*cell // of an array
	readOnly bool
}

type search struct {
	host.Logic
	budget  int
	present []host.Input // the pointers that are known not to be nil on this path
}

// Of returns the logic of c, which must be pure.
func Of(c *machine.Closure) host.Logic {
	in := c.Function.Origin.SSA
	s := &search{Logic: host.Logic{Safe: true, Light: isLight(in), Exact: true}, budget: mostInstructions}
	var args []value
	for i, t := range slices.Collect(c.Function.Type.Ins()) {
		args = append(args, value{input: &input{Input: host.Input{Param: i, Field: -1}, pointer: t.Kind() == reflect.Pointer}})
		s.Grains = append(s.Grains, grain(in.Params[i]))
	}
	s.Keeps = s.call(c, args, func(results []value) host.Condition {
		if len(results) != 1 {
			if s.Exact = false; returnsError(c.Function.Type) {
				return s.mayFail()
			}
			return host.Constant(true)
		}
		test, known := s.condition(results[0])
		s.Exact = s.Exact && known
		return test
	})
	return s.Logic
}

func returnsError(f reflect.Type) bool {
	return f.NumOut() > 0 && f.Out(f.NumOut()-1) == reflect.TypeFor[error]()
}

// mayFail ends a path about which nothing more can be said.
func (s *search) mayFail() host.Condition {
	s.Safe, s.Exact = false, false
	return host.Constant(true)
}

// frame is one call on the present path.
type frame struct {
	*search
	unit   machine.Unit
	values map[ssa.Value]value
	// returned follows the rest of the path.
	returned func(results []value) host.Condition
}

// call follows the paths through c, and on from each return. Like the other methods that
// follow paths, it returns a condition that holds wherever those end in true or may fail.
func (s *search) call(c *machine.Closure, args []value, returned func([]value) host.Condition) host.Condition {
	in := c.Function.Origin.SSA
	if in.Recover != nil || len(in.Blocks) == 0 || len(in.FreeVars) > 0 && (in.Parent() == nil || c.Captured == nil) {
		return s.mayFail()
	}
	f := &frame{search: s, unit: c.Function.Origin.Unit, values: map[ssa.Value]value{}, returned: returned}
	for i, p := range in.Params {
		f.values[p] = args[i]
	}
	for i, v := range in.FreeVars {
		f.values[v] = variable(c.Function.Captures[i].Type.At(c.Captured[i]))
	}
	return f.follow(in.Blocks[0], 0)
}

// variable returns a pointer to a variable from outside the function.
func variable(pointer reflect.Value) value {
	return value{cell: &cell{holds: value{constant: pointer.Elem()}, readOnly: true}}
}

// follow goes on from instruction number from of a block.
func (f *frame) follow(b *ssa.BasicBlock, from int) host.Condition {
	for i := from; f.budget > 0; i++ {
		f.budget--
		rest := func() host.Condition { return f.follow(b, i+1) }
		switch instr := b.Instrs[i].(type) {
		case *ssa.Phi, *ssa.DebugRef:
		case *ssa.Jump:
			return f.jump(b, 0)
		case *ssa.If:
			return f.branch(b, f.value(instr.Cond))
		case *ssa.Return:
			return f.returned(f.each(instr.Results))
		case *ssa.Store:
			return f.store(f.value(instr.Addr).cell, f.value(instr.Val), rest)
		case *ssa.Call:
			return f.callOf(instr, rest)
		case ssa.Value:
			v, safe := f.expression(instr)
			if !safe {
				return f.mayFail()
			}
			f.values[instr] = v
		default:
			return f.mayFail()
		}
	}
	return f.mayFail()
}

func (f *frame) jump(from *ssa.BasicBlock, successor int) host.Condition {
	to := from.Succs[successor]
	if to.Dominates(from) { // a loop; one that is made with goto uses up the budget
		return f.mayFail()
	}
	brought := map[ssa.Value]value{}
	for _, instr := range to.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			brought[phi] = f.value(phi.Edges[slices.Index(to.Preds, from)])
		}
	}
	// Another path may go on from the same values, so this one gets its own.
	next := *f
	next.values = maps.Clone(f.values)
	maps.Copy(next.values, brought)
	return next.follow(to, 0)
}

func (f *frame) branch(b *ssa.BasicBlock, on value) host.Condition {
	test, known := f.condition(on)
	switch {
	case !known:
		f.Exact = false
		return host.Or(host.And(test, f.jump(b, 0)), f.jump(b, 1))
	case test.Always():
		return f.jump(b, 0)
	case test.Never():
		return f.jump(b, 1)
	}
	yes, no := f.jumpWhere(test, b, 0), f.jumpWhere(test.Opposite(), b, 1)
	switch {
	case yes.Always():
		return host.Or(test, no)
	case no.Always():
		return host.Or(test.Opposite(), yes)
	}
	return host.Or(host.And(test, yes), host.And(test.Opposite(), no))
}

// jumpWhere is jump for a path on which a test holds.
func (f *frame) jumpWhere(test host.Condition, from *ssa.BasicBlock, successor int) host.Condition {
	if test.Op == host.Missing && test.Not {
		f.present = append(f.present, f.Inputs[test.Input])
		defer func() { f.present = f.present[:len(f.present)-1] }()
	}
	return f.jump(from, successor)
}

func (f *frame) store(to *cell, v value, rest func() host.Condition) host.Condition {
	if to == nil || to.readOnly || to.elements != nil {
		return f.mayFail()
	}
	old := to.holds
	defer func() { to.holds = old }() // for the paths that do not come this way
	to.holds = v
	return rest()
}

func (f *frame) callOf(site *ssa.Call, rest func() host.Condition) host.Condition {
	args := f.each(site.Call.Args)
	if c := f.interpreted(&site.Call); c != nil {
		return f.call(c, args, func(results []value) host.Condition {
			if f.values[site] = (value{parts: results}); len(results) == 1 {
				f.values[site] = results[0]
			}
			return rest()
		})
	}
	result, safe := f.library(&site.Call, args)
	if !safe {
		return f.mayFail()
	}
	f.values[site] = result
	return rest()
}

// interpreted returns the user's function that is called, if that is known.
func (f *frame) interpreted(c *ssa.CallCommon) *machine.Closure {
	if callee, ok := c.Value.(*ssa.Function); ok {
		if fn := f.unit.Function(callee); fn != nil && fn.Users {
			return &machine.Closure{Function: fn}
		}
	} else if held := f.value(c.Value).constant; !c.IsInvoke() && held.IsValid() && !held.IsNil() {
		return machine.ClosureOf(held)
	}
	return nil
}
