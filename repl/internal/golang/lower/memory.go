package lower

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// SSA reaches every field and element through a pointer. Most of those pointers are
// never computed here: a local variable and its parts are registers, and an address
// that only the next instruction uses becomes a part of that one's operation.

// address is a pointer that has not been computed, and the place that would fail to.
type address struct {
	machine.Address
	pos token.Pos
}

func (f *function) memory(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Alloc:
		f.allocate(v)
	case *ssa.FieldAddr, *ssa.IndexAddr:
		f.part(v.(ssa.Value))
	case *ssa.UnOp:
		if v.Op != token.MUL {
			return false
		}
		f.load(v)
	case *ssa.Store:
		f.store(v)
	default:
		return false
	}
	return true
}

// maxLocal is the size of the largest variable that is kept in a frame.
const maxLocal = 64 << 10

func pointee(p ssa.Value) types.Type { return p.Type().Underlying().(*types.Pointer).Elem() }

// variable returns the register that p is known to point to, or nil.
func (f *function) variable(p ssa.Value) *machine.Reg {
	r, known := f.variables[p]
	if !known {
		r = f.findVariable(p)
		f.variables[p] = r
	}
	return r
}

func (f *function) findVariable(p ssa.Value) *machine.Reg {
	switch p := p.(type) {
	case *ssa.Alloc:
		t := f.Type(pointee(p))
		if value := f.frozen[p]; value != nil {
			return new(f.reg(value))
		}
		if (!p.Heap || appendedSlice(p) != nil || isBorrowed(p)) && t.Size() <= maxLocal {
			return new(f.newReg(t))
		}
	case *ssa.FieldAddr:
		if whole := f.variable(p.X); whole != nil {
			return new(whole.Part(f.fieldOffset(pointee(p.X), p.Field), f.Type(pointee(p))))
		}
	case *ssa.IndexAddr:
		index, constant := p.Index.(*ssa.Const)
		if whole := f.variable(p.X); whole != nil && constant && index.Uint64() < uint64(whole.Type.Reflect().Len()) {
			t := f.Type(pointee(p))
			return new(whole.Part(uintptr(index.Uint64())*t.Size(), t))
		}
	}
	return nil
}

// pointTo computes the pointer to a register, if some use needs it.
func (f *function) pointTo(p ssa.Value, variable machine.Reg) {
	needs := func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.UnOp:
			return false
		case *ssa.Store:
			return use.Val == p
		case *ssa.Slice:
			return f.onlyElement(use) == nil
		case *ssa.FieldAddr, *ssa.IndexAddr:
			return f.variable(use.(ssa.Value)) == nil
		}
		return true
	}
	if slices.ContainsFunc(*p.Referrers(), needs) {
		f.op(machine.AddressOfRegister(f.reg(p), variable))
	}
}

func (f *function) allocate(v *ssa.Alloc) {
	variable := f.variable(v)
	if variable == nil {
		f.op(machine.Allocate(f.reg(v), f.Type(pointee(v))))
		return
	}
	if f.frozen[v] == nil && v.Comment != "varargs" { // else all of it is about to be set
		f.op(machine.Zero(*variable))
	}
	f.pointTo(v, *variable)
}

// part lowers the address of a field or an element.
func (f *function) part(v ssa.Value) {
	if variable := f.variable(v); variable != nil {
		f.pointTo(v, *variable)
		return
	}
	var a address
	switch v := v.(type) {
	case *ssa.FieldAddr:
		a = f.addressIn(v.X)
		a.Offset += f.fieldOffset(pointee(v.X), v.Field)
	case *ssa.IndexAddr:
		if kind(f.reg(v.X)) == reflect.Pointer {
			f.op(machine.ArrayElement(f.reg(v), f.reg(v.X), f.index(v.Index)))
			return
		}
		a = address{machine.Address{Base: f.reg(v.X), Index: new(f.index(v.Index))}, f.here}
		if variable, waiting := f.addresses[v.X]; waiting {
			a.Base, a.Indirect = variable.Base, true
		}
	}
	if f.usedOnlyNext(v) && onlyFollows(f.rest[0], v) && !isBlank(v) {
		f.addresses[v] = a
	} else {
		f.opAt(a.pos, machine.AddressOf(f.reg(v), a.Address))
	}
}

// onlyFollows reports whether use goes through p, and does not keep it.
func onlyFollows(use ssa.Instruction, p ssa.Value) bool {
	switch use := use.(type) {
	case *ssa.UnOp, *ssa.FieldAddr:
		return true
	case *ssa.Store:
		return use.Val != p
	}
	return false
}

// addressIn returns the address that p holds.
func (f *function) addressIn(p ssa.Value) address {
	if a, waiting := f.addresses[p]; waiting {
		return a
	}
	return address{machine.Address{Base: f.reg(p)}, f.here}
}

func (f *function) opAt(pos token.Pos, op machine.Op) {
	f.block.Instrs = append(f.block.Instrs, machine.Instr{Do: op, Pos: pos})
}

func (f *function) load(v *ssa.UnOp) {
	if variable := f.variable(v.X); variable != nil {
		f.move(f.reg(v), *variable)
		return
	}
	a := f.addressIn(v.X)
	if f.isOnlyIndexed(v) {
		f.addresses[v] = a
		return
	}
	f.opAt(a.pos, machine.Load(f.reg(v), a.Address))
}

// isOnlyIndexed reports whether v reads a captured or global slice only for the next
// instruction to index, which can then do so where the slice is.
func (f *function) isOnlyIndexed(v *ssa.UnOp) bool {
	switch v.X.(type) {
	case *ssa.FreeVar, *ssa.Global:
		_, indexes := onlyUse(v).(*ssa.IndexAddr)
		return indexes && f.usedOnlyNext(v) && kind(f.reg(v)) == reflect.Slice
	}
	return false
}

func (f *function) store(v *ssa.Store) {
	if isBlank(v.Addr) {
		return // a blank field stays zero
	}
	if variable := f.variable(v.Addr); variable != nil {
		f.move(*variable, f.reg(v.Val))
		return
	}
	a := f.addressIn(v.Addr)
	f.opAt(a.pos, machine.Store(a.Address, f.reg(v.Val)))
}

func isBlank(p ssa.Value) bool {
	field, ok := p.(*ssa.FieldAddr)
	return ok && pointee(field.X).Underlying().(*types.Struct).Field(field.Field).Name() == "_"
}

// appendedSlice returns the slice of array, if that only holds the arguments of a call of append.
func appendedSlice(array *ssa.Alloc) *ssa.Slice {
	if array.Comment != "varargs" {
		return nil
	}
	for _, use := range *array.Referrers() {
		if s, ok := use.(*ssa.Slice); ok {
			if call, ok := onlyUse(s).(*ssa.Call); ok && BuiltinName(&call.Call) == "append" {
				return s
			}
		}
	}
	return nil
}

// isBorrowed reports whether a variable's address goes only to calls that do not keep it: as their last arguments, or in a function literal.
func isBorrowed(address ssa.Value) bool {
	lent := func(v ssa.Value) bool {
		call, ok := onlyUse(v).(*ssa.Call)
		return ok && known.Of(calleeOf(&call.Call)).Has(known.Borrows)
	}
	alloc, _ := address.(*ssa.Alloc)
	return !slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.UnOp:
			return false
		case *ssa.Store:
			return use.Val == address
		case *ssa.IndexAddr:
			return alloc == nil || alloc.Comment != "varargs"
		case *ssa.Slice:
			return !lent(use)
		case *ssa.MakeClosure:
			return !lent(use) || !isBorrowed(use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, address)])
		}
		return true
	})
}

// onlyElement returns the register of the one value that v passes to append, or nil.
func (f *function) onlyElement(v ssa.Value) *machine.Reg {
	s, ok := v.(*ssa.Slice)
	if !ok {
		return nil
	}
	array, ok := s.X.(*ssa.Alloc)
	if !ok || appendedSlice(array) != s || f.variable(array) == nil || f.Type(pointee(array)).Len() != 1 {
		return nil
	}
	return new(f.variable(array).Part(0, f.Type(pointee(array)).Elem()))
}

// FrozenVariables finds the local structs that are set once, when they are made,
// and then only read, as most parameters are. Each needs no memory but its value's.
func FrozenVariables(f *ssa.Function) map[*ssa.Alloc]ssa.Value {
	frozen := map[*ssa.Alloc]ssa.Value{}
	if f.Recover != nil {
		return frozen // its results are read wherever it panics
	}
	for _, b := range f.Blocks {
		for i, instr := range b.Instrs {
			if variable, ok := instr.(*ssa.Alloc); ok && !variable.Heap {
				if store := firstStore(variable, b.Instrs[i+1:]); store != nil && isOnlyRead(variable, store) {
					frozen[variable] = store.Val
				}
			}
		}
	}
	return frozen
}

// firstStore returns the first use of a variable, if that comes soon and sets it.
func firstStore(variable *ssa.Alloc, following []ssa.Instruction) *ssa.Store {
	for _, instr := range following[:min(len(following), 16)] {
		if slices.Contains(*variable.Referrers(), instr) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == variable {
				return store
			}
			return nil
		}
	}
	return nil
}

func isOnlyRead(p ssa.Value, but ssa.Instruction) bool {
	for _, use := range *p.Referrers() {
		switch use := use.(type) {
		case *ssa.UnOp:
		case *ssa.FieldAddr:
			if !isOnlyRead(use, nil) {
				return false
			}
		default:
			if use != but {
				return false
			}
		}
	}
	return true
}

// frozenRoot returns the frozen variable that p points into, or nil.
func (f *function) frozenRoot(p ssa.Value) *ssa.Alloc {
	switch p := p.(type) {
	case *ssa.FieldAddr:
		return f.frozenRoot(p.X)
	case *ssa.Alloc:
		if f.frozen[p] != nil {
			return p
		}
	}
	return nil
}
