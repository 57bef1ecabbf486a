package lower

import (
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// data lowers what needs a value's true type to operations of the machine.
func (f *function) data(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Extract, *ssa.Field: // they share a register
		return true
	case *ssa.ChangeType:
		if f.viewed(v) == nil {
			f.op(machine.ChangeInterface(f.reg(v), f.reg(v.X)))
		}
		return true
	case *ssa.Convert:
		f.convertData(v)
		return true
	case *ssa.Slice:
		f.slice(v)
		return true
	case *ssa.BinOp:
		f.op(machine.Equal(f.reg(v), f.reg(v.X), f.reg(v.Y), v.Op == token.EQL))
		return true
	}
	for _, class := range []func(ssa.Instruction) machine.Op{f.slices, f.maps, f.interfaces, f.channels} {
		if op := class(instr); op != nil {
			f.op(op)
			return true
		}
	}
	return false
}

func (f *function) convertData(v *ssa.Convert) {
	switch to, x := f.reg(v), f.reg(v.X); {
	case f.viewed(v) != nil:
	case kind(to) == reflect.String && isInteger(x):
		f.op(machine.ConvertText(to, f.index(v.X)))
	case kind(to) == reflect.String || kind(x) == reflect.String:
		f.op(machine.ConvertText(to, x))
	default:
		f.move(to, x) // to or from unsafe.Pointer
	}
}

// bound returns an index that may be absent.
func (f *function) bound(v ssa.Value, absent machine.Reg) machine.Reg {
	if v == nil {
		return absent
	}
	return f.index(v)
}

func (f *function) slice(v *ssa.Slice) {
	if f.onlyElement(v) != nil {
		return
	}
	to, x := f.reg(v), f.reg(v.X)
	if capacity, ok := UncheckedMake(v); ok {
		f.op(machine.CheckLength(f.index(v.High), capacity))
	}
	if kind(x) == reflect.Pointer {
		f.op(machine.SliceOfArray(to, x))
		if v.Low == nil && v.High == nil {
			return
		}
		x = to
	}
	var limit *machine.Reg
	if v.Max != nil {
		limit = new(f.index(v.Max))
	}
	f.op(machine.Slice(to, x, f.bound(v.Low, f.zero(intType)), f.bound(v.High, machine.LenOf(x)), limit))
}

// UncheckedMake reports whether v is a make whose length may not fit its constant capacity.
// Package ssa writes that as a slice of a new array, which would fail in other words.
func UncheckedMake(v *ssa.Slice) (capacity int, ok bool) {
	array, _ := v.X.(*ssa.Alloc)
	if array == nil || array.Comment != "makeslice" {
		return 0, false
	}
	n := pointee(array).(*types.Array).Len()
	length, known := v.High.(*ssa.Const)
	return int(n), !known || length.Int64() < 0 || length.Int64() > n
}

// element lowers x[i] for a string, or for an array that is not a variable.
func (f *function) element(v *ssa.Index) machine.Op {
	x, i := f.reg(v.X), f.index(v.Index)
	if kind(x) == reflect.String {
		return machine.Load(f.reg(v), machine.Address{Base: x, Index: &i})
	}
	array, element := f.newReg(reflect.PointerTo(x.Type.Reflect())), f.newReg(reflect.PointerTo(x.Type.Reflect().Elem()))
	f.op(machine.AddressOfRegister(array, x))
	f.op(machine.ArrayElement(element, array, i))
	return machine.Load(f.reg(v), machine.Address{Base: element})
}

func (f *function) slices(instr ssa.Instruction) machine.Op {
	switch v := instr.(type) {
	case *ssa.Index:
		return f.element(v)
	case *ssa.MakeSlice:
		return machine.MakeSlice(f.reg(v), f.index(v.Len), f.index(v.Cap))
	case *ssa.SliceToArrayPointer:
		return machine.ArrayPointer(f.reg(v), f.reg(v.X))
	case *ssa.Range:
		if kind(f.reg(v.X)) == reflect.String {
			return machine.Zero(f.reg(v))
		}
	case *ssa.Next:
		if v.IsString {
			to := f.tuple(v)
			for i, t := range []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[rune]()} {
				if kind(to[1+i]) == reflect.Struct { // not there, yet it is written
					to[1+i] = f.newReg(t)
				}
			}
			return machine.NextRune(to[0], to[1], to[2], f.reg(v.Iter.(*ssa.Range).X), f.reg(v.Iter))
		}
	}
	return nil
}

// second returns the ok of v, ok = …, or nil.
func (f *function) second(v ssa.Value) *machine.Reg {
	if regs := f.tuple(v); len(regs) > 1 {
		return &regs[1]
	}
	return nil
}

func (f *function) maps(instr ssa.Instruction) machine.Op {
	switch v := instr.(type) {
	case *ssa.MakeMap:
		return machine.MakeMap(f.reg(v), f.bound(v.Reserve, f.zero(intType)))
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.MapUpdate:
		return machine.Assign(f.reg(v.Map), f.reg(v.Key), f.reg(v.Value))
	case *ssa.Range:
		return machine.RangeMap(f.reg(v), f.reg(v.X))
	case *ssa.Next:
		var parts [3]*machine.Reg
		for _, use := range *v.Referrers() {
			if part, ok := use.(*ssa.Extract); ok && len(*part.Referrers()) > 0 {
				parts[part.Index] = new(f.reg(part))
			}
		}
		return machine.NextEntry(f.reg(v), parts[1], parts[2], f.reg(v.Iter.(*ssa.Range).X), f.reg(v.Iter))
	}
	return nil
}

func (f *function) lookup(v *ssa.Lookup) machine.Op {
	if op := f.addToEntry(v); op != nil {
		return op
	}
	ok := f.second(v)
	if ok == nil {
		ok = new(f.newReg(reflect.TypeFor[bool]()))
	}
	return machine.Lookup(f.reg(v), *ok, f.reg(v.X), f.reg(v.Index))
}

// addToEntry lowers m[k] += x as one operation, if that is what v starts; else it returns nil.
func (f *function) addToEntry(v *ssa.Lookup) machine.Op {
	sum, _ := onlyUse(v).(*ssa.BinOp)
	if sum == nil || sum.Op != token.ADD || sum.X != v || !f.usedOnlyNext(v) || len(f.rest) < 2 || onlyUse(sum) != f.rest[1] {
		return nil
	}
	update, _ := f.rest[1].(*ssa.MapUpdate)
	if update == nil || update.Map != v.X || update.Key != v.Index {
		return nil
	}
	op := machine.AddTo(f.reg(v.X), f.reg(v.Index), f.reg(sum.Y))
	if op != nil {
		f.take()
		f.take()
	}
	return op
}

func (f *function) interfaces(instr ssa.Instruction) machine.Op {
	switch v := instr.(type) {
	case *ssa.MakeInterface:
		return machine.MakeInterface(f.reg(v), f.reg(v.X))
	case *ssa.ChangeInterface:
		return machine.ChangeInterface(f.reg(v), f.reg(v.X))
	case *ssa.TypeAssert:
		return machine.Assert(f.reg(v), f.second(v), f.reg(v.X), false)
	}
	return nil
}

func (f *function) channels(instr ssa.Instruction) machine.Op {
	switch v := instr.(type) {
	case *ssa.MakeChan:
		return machine.MakeChannel(f.reg(v), f.index(v.Size))
	case *ssa.Send:
		return machine.Select(nil, nil, []machine.Case{{Channel: f.reg(v.Chan), Value: f.reg(v.X), Send: true}}, true)
	case *ssa.UnOp:
		return machine.Select(nil, f.second(v), []machine.Case{{Channel: f.reg(v.X), Value: f.reg(v)}}, true)
	case *ssa.Select:
		to := f.tuple(v)
		received := to[2:]
		var cases []machine.Case
		for _, s := range v.States {
			if s.Dir == types.SendOnly {
				cases = append(cases, machine.Case{Channel: f.reg(s.Chan), Value: f.reg(s.Send), Send: true})
			} else {
				cases, received = append(cases, machine.Case{Channel: f.reg(s.Chan), Value: received[0]}), received[1:]
			}
		}
		return machine.Select(&to[0], &to[1], cases, v.Blocking)
	}
	return nil
}
