package lower

import (
	"go/constant"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

var intType = reflect.TypeFor[int]()

// newReg adds a register to the function.
func (f *function) newReg(t reflect.Type) machine.Reg { return f.constant(t, reflect.Value{}) }

// zero adds a register that nothing writes.
func (f *function) zero(t reflect.Type) machine.Reg { return f.newReg(t) }

// constant adds a register that holds v, or the zero of t if v is not valid.
func (f *function) constant(t reflect.Type, v reflect.Value) machine.Reg {
	if t.Size() > maxValue {
		f.refuse("this copies a %s, which is larger than 128 MiB; use a slice", t)
	}
	return f.out.Layout.Constant(t, v)
}

func (f *function) reg(v ssa.Value) machine.Reg { return f.tuple(v)[0] }

// optional returns nil for an operand that is absent.
func (f *function) optional(v ssa.Value) *machine.Reg {
	if v == nil {
		return nil
	}
	return new(f.reg(v))
}

func (f *function) regs(values []ssa.Value) (regs []machine.Reg) {
	for _, v := range values {
		regs = append(regs, f.reg(v))
	}
	return regs
}

// tuple returns the registers of v: one, unless it has several results.
func (f *function) tuple(v ssa.Value) []machine.Reg {
	regs, ok := f.assigned[v]
	if !ok {
		regs = f.assign(v)
		f.assigned[v] = regs
	}
	return regs
}

func (f *function) assign(v ssa.Value) (regs []machine.Reg) {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		for part := range tuple.Variables() {
			regs = append(regs, f.newReg(f.Type(part.Type())))
		}
		return regs
	}
	t := f.Type(v.Type())
	if phi := f.joins[v]; phi != nil {
		return f.tuple(phi)
	}
	if whole := f.viewed(v); whole != nil {
		return append(regs, f.view(v, whole))
	}
	switch v := v.(type) {
	case *ssa.Const:
		return append(regs, f.constant(t, ConstantValue(v, t)))
	case *ssa.Global:
		return append(regs, f.constant(t, f.Global(v)))
	case *ssa.Function:
		return append(regs, f.constant(t, f.funcValue(v)))
	case *ssa.Call:
		if f.isLiteral(v) {
			return append(regs, f.constant(t, f.literal(v)))
		}
	case *ssa.Extract:
		return f.tuple(v.Tuple)[v.Index : v.Index+1]
	case *ssa.Range:
		if t = reflect.TypeFor[reflect.MapIter](); f.Type(v.X.Type()).Kind() == reflect.String {
			t = reflect.TypeFor[int]()
		}
	}
	return append(regs, f.newReg(t))
}

// viewed returns the value whose register holds v too, or nil. That saves a copy,
// and is right because a register keeps its value for as long as anything that it
// dominates is needed.
func (f *function) viewed(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Field:
		return v.X
	case *ssa.ChangeType:
		if t := f.Type(v.Type()); t.Kind() != reflect.Interface || t.NumMethod() == 0 {
			return v.X
		}
	case *ssa.Convert:
		if f.Type(v.Type()).Kind() == f.Type(v.X.Type()).Kind() {
			return v.X
		}
	case *ssa.UnOp:
		if root := f.frozenRoot(v.X); root != nil {
			return f.frozen[root]
		}
	case *ssa.Call:
		if name := BuiltinName(&v.Call); name == "len" || name == "cap" {
			if k := f.Type(v.Call.Args[0].Type()).Kind(); k == reflect.Slice || k == reflect.String {
				return v.Call.Args[0]
			}
		}
	}
	return nil
}

// view returns the part of whole's register that is v.
func (f *function) view(v, whole ssa.Value) machine.Reg {
	r, t := f.reg(whole), f.Type(v.Type())
	switch v := v.(type) {
	case *ssa.Field:
		return r.Part(f.fieldOffset(whole.Type(), v.Field), t)
	case *ssa.UnOp:
		return f.variable(v.X).Part(0, t)
	case *ssa.Call:
		if BuiltinName(&v.Call) == "cap" {
			return machine.CapOf(r)
		}
		return machine.LenOf(r)
	}
	return r.Part(0, t)
}

// ConstantValue returns c as type t, or the zero Value for a zero that has no literal.
func ConstantValue(c *ssa.Const, t reflect.Type) reflect.Value {
	if c.Value == nil {
		return reflect.Value{}
	}
	v := reflect.New(t).Elem()
	switch {
	case v.CanInt():
		v.SetInt(c.Int64())
	case v.CanUint():
		v.SetUint(c.Uint64())
	case t.Kind() == reflect.Float32:
		rounded, _ := constant.Float32Val(constant.ToFloat(c.Value))
		v.SetFloat(float64(rounded))
	case v.CanFloat():
		v.SetFloat(c.Float64())
	case v.CanComplex():
		v.SetComplex(c.Complex128())
	case t.Kind() == reflect.Bool:
		v.SetBool(constant.BoolVal(c.Value))
	default:
		v.SetString(constant.StringVal(c.Value))
	}
	return v
}

func kind(r machine.Reg) reflect.Kind { return r.Type.Reflect().Kind() }

// isScalar reports whether r holds a number, string or bool, which yaegi can work on.
func isScalar(r machine.Reg) bool { return machine.BasicType(kind(r)) != nil }
