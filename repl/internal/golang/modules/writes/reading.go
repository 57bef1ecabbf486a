package writes

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
)

// reading is a pass over one function, with the literals in it.
type reading struct {
	*analysis
	*summary
	changed bool   // another pass is needed
	learnt  bool   // its callers must be read again
	mask    manner // the most that the present instruction can do, given the locks held
}

func (r *reading) function(fn *ssa.Function, mask manner) {
	defer func(outer manner) { r.mask = outer }(r.mask)
	locked := map[*ssa.BasicBlock]bool{} // at its end
	for _, b := range fn.DomPreorder() {
		locked[b] = locked[b.Idom()]
		for _, instr := range b.Instrs {
			if r.mask = mask; locked[b] {
				r.mask &^= unguarded
			}
			r.operands(instr)
			r.instruction(instr)
			switch calleeName(instr) {
			case "(*sync.Mutex).Lock", "(*sync.RWMutex).Lock", "(sync.Locker).Lock":
				locked[b] = true
			case "(*sync.Mutex).Unlock", "(*sync.RWMutex).Unlock", "(sync.Locker).Unlock":
				locked[b] = false
			}
		}
	}
}

// calleeName returns the full name of what an instruction calls at once, or "".
func calleeName(instr ssa.Instruction) string {
	if call, ok := instr.(*ssa.Call); ok && declared(&call.Call) != nil {
		return declared(&call.Call).FullName()
	}
	return ""
}

// declared returns the function or the method of an interface that a call names, or nil.
func declared(c *ssa.CallCommon) *types.Func {
	if callee := c.StaticCallee(); callee != nil {
		f, _ := callee.Object().(*types.Func)
		return f
	}
	return c.Method
}

// operands notes the globals that an instruction reads, and takes each function that it names as a value to be called.
func (r *reading) operands(instr ssa.Instruction) {
	mask := r.mask
	if calleeName(instr) == "(*sync.Once).Do" {
		mask = safely | invoked
	}
	call, isCall := instr.(ssa.CallInstruction)
	for _, operand := range instr.Operands(nil) {
		switch v := (*operand).(type) {
		case *ssa.Global:
			if store, ok := instr.(*ssa.Store); !ok || store.Addr != v {
				r.learn(r.reads, r.of(v))
			}
		case *ssa.MakeClosure:
			if literal := v.Fn.(*ssa.Function); literal.Parent() != nil {
				r.function(literal, mask)
			} else {
				r.masked(mask, func() { r.callDeclared(literal.Object().(*types.Func), []origins{r.of(v.Bindings[0])}) })
			}
		case *ssa.Function:
			if v.Parent() != nil && len(v.FreeVars) == 0 {
				r.function(v, mask)
			} else if len(v.FreeVars) == 0 && (!isCall || operand != &call.Common().Value) {
				r.masked(mask, func() { r.apply(r.analysis.summary(v), nil) })
			}
		}
	}
}

func (r *reading) masked(mask manner, f func()) {
	outer := r.mask
	r.mask &= mask
	f()
	r.mask = outer
}

func (r *reading) instruction(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		r.flow(v.(ssa.Value), origins{v: true})
	case *ssa.UnOp:
		r.flow(v, r.load(v.X, fieldOf(v.X)))
	case *ssa.Field:
		r.flow(v, r.load(v.X, fieldOf(v)))
	case *ssa.Lookup:
		r.flow(v, r.load(v.X, nil))
	case *ssa.Range:
		r.flow(v, r.load(v.X, nil))
	case *ssa.Store:
		r.store(v.Addr, r.of(v.Val), mannerOf(v.Val))
	case *ssa.MapUpdate:
		r.store(v.Map, r.of(v.Value), mannerOf(v.Value))
	case *ssa.Send:
		r.masked(safely, func() { r.store(v.Chan, r.of(v.X), safely) })
	case *ssa.Return:
		r.give(v)
	case *ssa.MakeClosure:
		for i, binding := range v.Bindings {
			r.flow(v.Fn.(*ssa.Function).FreeVars[i], r.of(binding))
		}
	case *ssa.MakeInterface:
		r.flow(v, r.of(v.X))
		r.lend(v)
	case *ssa.Convert:
		r.convert(v)
	case ssa.CallInstruction:
		if results := r.call(v); v.Value() != nil {
			r.flow(v.Value(), results)
		}
	case ssa.Value: // a part, a choice or another view of its operands
		for _, operand := range instr.Operands(nil) {
			r.flow(v, r.of(*operand))
		}
	}
}

// fieldOf returns the field that v is, or is the address of; else nil.
func fieldOf(v ssa.Value) *types.Var {
	var t types.Type
	var i int
	switch v := v.(type) {
	case *ssa.Field:
		t, i = v.X.Type(), v.Field
	case *ssa.FieldAddr:
		if pointer, ok := v.X.Type().Underlying().(*types.Pointer); ok {
			t, i = pointer.Elem(), v.Field
		}
	}
	if t != nil {
		if s, ok := t.Underlying().(*types.Struct); ok {
			return s.Field(i).Origin()
		}
	}
	return nil
}

// mannerOf tells x += y and x = append(x, y) from x = y, as far as the stored value shows.
func mannerOf(stored ssa.Value) manner {
	switch v := stored.(type) {
	case *ssa.BinOp:
		if v.Op == token.ADD || v.Op == token.SUB {
			return counting
		}
	case *ssa.Call:
		if builtin, ok := v.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "append" {
			return counting
		}
	}
	return plainly
}

func (r *reading) of(v ssa.Value) origins {
	if g, ok := v.(*ssa.Global); ok && g.Object() != nil && r.hasSource(g.Pkg.Pkg) {
		return origins{g: true}
	}
	return r.refers[v]
}

func (r *reading) add(to, from origins) (grew bool) {
	before := len(to)
	maps.Copy(to, from)
	r.changed = r.changed || len(to) > before
	return len(to) > before
}

// learn is add for a set that callers see.
func (r *reading) learn(to, from origins) { r.learnt = r.add(to, from) || r.learnt }

func (r *reading) flow(to ssa.Value, from origins) {
	if len(from) == 0 || !canChange(to.Type()) {
		return
	}
	if r.refers[to] == nil {
		r.refers[to] = origins{}
	}
	r.add(r.refers[to], from)
}

// canChange reports whether a value can lead to what is written. Errors are taken never to change.
func canChange(t types.Type) bool {
	return t != types.Universe.Lookup("error").Type() && effect.LeadsToMemory(t, func(*types.Var) bool { return false })
}

// load returns the origins of what is read from a place, which is a field if that is not nil.
func (r *reading) load(from ssa.Value, field *types.Var) origins {
	loaded := r.contents(r.of(from))
	if field != nil && r.hasSource(field.Pkg()) {
		loaded[field] = true
	}
	return loaded
}

// contents returns what is stored in some objects. Only an allocation is known not to lead to itself.
func (r *reading) contents(objects origins) origins {
	held := origins{}
	for o := range objects {
		if maps.Copy(held, r.holds[o]); !isAllocation(o) {
			held[o] = true
		}
	}
	return held
}

func (r *reading) store(place ssa.Value, stored origins, how manner) {
	r.write(r.of(place), how)
	field := fieldOf(place)
	if field == nil || !r.hasSource(field.Pkg()) {
		r.hold(r.of(place), stored)
	} else if len(stored) > 0 {
		if r.storers[field] == nil {
			r.storers[field] = map[*summary]bool{}
		}
		r.storers[field][r.summary] = true
		r.write(stored, r.fields[field]&^surely)
	}
}

func (r *reading) hold(objects, stored origins) {
	for o := range objects {
		if isAllocation(o) && len(stored) > 0 {
			if r.holds[o] == nil {
				r.holds[o] = origins{}
			}
			r.add(r.holds[o], stored)
		}
	}
}

func (r *reading) write(objects origins, how manner) {
	how &= r.mask
	for o := range objects {
		switch o := o.(type) {
		case param, *ssa.Global, *source.Package:
			if how&^r.writes[o] != 0 {
				r.writes[o], r.learnt = r.writes[o]|how, true
			}
		case *types.Var:
			if how&^r.fields[o] != 0 {
				r.fields[o] |= how
				for storer := range r.storers[o] {
					r.enqueue(storer)
				}
			}
		}
	}
}

// writeHanded takes unknown code to write whatever the function was handed and passes to it.
func (r *reading) writeHanded(args ...origins) {
	for _, arg := range args {
		r.write(only(r.contents(arg), isParam), plainly&^surely)
	}
}

// give notes what the function, or a literal in it, returns.
func (r *reading) give(ret *ssa.Return) {
	for _, result := range ret.Results {
		if ret.Parent() != r.fn {
			r.flow(ret.Parent(), r.of(result))
			continue
		}
		r.learn(r.returns, only(r.of(result), func(o origin) bool { return !isAllocation(o) }))
	}
}

// convert follows a pointer through unsafe.Pointer, and gives up on one that becomes a number. Other conversions copy.
func (r *reading) convert(v *ssa.Convert) {
	isUnsafe := func(t types.Type) bool { return t.Underlying() == types.Typ[types.UnsafePointer] }
	if !slices.ContainsFunc([]types.Type{v.Type(), v.X.Type()}, isUnsafe) {
		return
	}
	if r.flow(v, r.of(v.X)); v.Type().Underlying() == types.Typ[types.Uintptr] {
		r.writeHanded(r.of(v.X))
	}
}
