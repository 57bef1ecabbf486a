package lower

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/split"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// call lowers calls, closures, go and defer.
func (f *function) call(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Call:
		f.callNow(v)
	case *ssa.Go:
		f.op(machine.Go(f.suspended(&v.Call)))
	case *ssa.Defer:
		f.op(machine.Defer(f.optional(v.DeferStack), f.suspended(&v.Call)))
	case *ssa.RunDefers:
		f.op(machine.RunDeferred)
	case *ssa.MakeClosure:
		if literal := v.Fn.(*ssa.Function); literal.Parent() != nil {
			f.op(machine.MakeClosure(f.reg(v), f.Function(literal), f.regs(v.Bindings)))
		} else {
			f.op(machine.MakeMethodValue(f.reg(v), f.Function(literal), f.reg(v.Bindings[0])))
		}
	default:
		return false
	}
	return true
}

func (f *function) callNow(v *ssa.Call) {
	c := &v.Call
	switch name := BuiltinName(c); {
	case f.viewed(v) != nil, f.isLiteral(v):
	case name == "ssa:wrapnilchk":
		args := f.regs(c.Args)
		f.op(machine.NotNil(args[0], args[1], args[2]))
		f.move(f.reg(v), args[0])
	case name == "append" && f.onlyElement(c.Args[1]) != nil:
		f.op(machine.AppendOne(f.reg(v), f.reg(c.Args[0]), *f.onlyElement(c.Args[1])))
	case known.Of(calleeOf(c)).Has(known.Packs):
		for i, arg := range f.regs(c.Args) {
			f.move(f.reg(v).Part(f.fieldOffset(v.Type(), i), arg.Type.Reflect()), arg)
		}
	case SplitsInPlace(v):
		f.op(machine.SplitInFrame(f.reg(v), f.newReg(reflect.TypeFor[split.Room]()), f.reg(c.Args[0]), f.reg(c.Args[1])))
	case IsOperator(c):
		f.op(machine.Mark)
		f.op(f.callOp(c, f.operands(c), f.tuple(v)))
		// Foreach is serial unasked.
		if callee := c.StaticCallee(); callee.Signature.Recv() != nil && callee.Name() != "Foreach" {
			f.op(machine.Observe(f.regs(c.Args[1:]), f.tuple(v)))
		}
	default:
		f.op(f.callOp(c, f.operands(c), f.tuple(v)))
	}
}

// isLiteral reports whether v is a call that can be made once, as it is lowered.
func (f *function) isLiteral(v *ssa.Call) bool {
	if !known.Of(calleeOf(&v.Call)).Has(known.Literal) || f.joins[v] != nil {
		return false
	}
	_, isConstant := v.Call.Args[0].(*ssa.Const)
	return isConstant
}

// literal makes such a call.
func (f *function) literal(v *ssa.Call) reflect.Value {
	t := f.Type(v.Call.Args[0].Type())
	arg := ConstantValue(v.Call.Args[0].(*ssa.Const), t)
	if !arg.IsValid() {
		arg = reflect.Zero(t)
	}
	return f.Compiled(v.Call.StaticCallee()).Call([]reflect.Value{arg})[0]
}

// IsSplit reports whether f is strings.Split, for which split.Fields is called.
func IsSplit(f *ssa.Function) bool { return known.Of(f.Object()).Has(known.Splits) }

// calleeOf returns the declared function that c calls, or nil.
func calleeOf(c *ssa.CallCommon) types.Object {
	if callee := c.StaticCallee(); callee != nil {
		return callee.Object()
	}
	return nil
}

// SplitsInPlace reports whether v calls strings.Split for a slice whose elements are
// only read, there and then.
func SplitsInPlace(v *ssa.Call) bool {
	if !known.Of(calleeOf(&v.Call)).Has(known.Splits) {
		return false
	}
	return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.IndexAddr:
			return !isOnlyRead(use, nil)
		case *ssa.Call:
			return BuiltinName(&use.Call) != "len"
		}
		return true
	})
}

// SplitsAtLiteral reports whether c splits at a pattern that is one literal character.
func SplitsAtLiteral(c *ssa.CallCommon) bool {
	if !known.Of(calleeOf(c)).Has(known.SplitsAtPattern) {
		return false
	}
	pattern, ok := c.Args[1].(*ssa.Const)
	return ok && split.IsLiteral(constant.StringVal(pattern.Value))
}

// ReturnsSplit reports whether v calls strings.Split, or SplitsAtLiteral, for a slice that is only returned.
func ReturnsSplit(v *ssa.Call) bool {
	uses := *v.Referrers()
	if !known.Of(calleeOf(&v.Call)).Has(known.Splits) && !SplitsAtLiteral(&v.Call) || len(uses) != 1 {
		return false
	}
	_, returned := uses[0].(*ssa.Return)
	return returned
}

// IsOperator reports whether c calls a method of an RDD or a Context, or a
// function of package rdd.
func IsOperator(c *ssa.CallCommon) bool {
	scope, _ := known.Name(calleeOf(c))
	return scope == known.RDD || scope == known.RDD+".RDD" || scope == known.RDD+".Context"
}

// Prints reports whether c formats the values in its last argument, a []any.
func Prints(c *ssa.CallCommon) bool {
	return known.Of(calleeOf(c)).Has(known.Prints) && c.Signature().Variadic() && types.IsInterface(c.Args[len(c.Args)-1].Type().(*types.Slice).Elem())
}

// BuiltinName returns the name of the built-in function that c calls, or "".
func BuiltinName(c *ssa.CallCommon) string {
	if b, ok := c.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// operands returns the arguments of a call, after its function or receiver if
// that is known only when it runs.
func (f *function) operands(c *ssa.CallCommon) []machine.Reg {
	switch c.Value.(type) {
	case *ssa.Builtin, *ssa.Function:
		return f.regs(c.Args)
	}
	return append([]machine.Reg{f.reg(c.Value)}, f.regs(c.Args)...)
}

// suspended lowers a call that runs later, on copies of its operands.
func (f *function) suspended(c *ssa.CallCommon) *machine.Suspended {
	s := &machine.Suspended{From: f.operands(c)}
	if c.IsInvoke() {
		f.op(machine.CheckInterface(s.From[0]))
	}
	for _, r := range s.From {
		s.To = append(s.To, s.Layout.Add(r.Type.Reflect()))
	}
	var results []machine.Reg
	for result := range c.Signature().Results().Variables() {
		results = append(results, s.Layout.Add(f.Type(result.Type())))
	}
	s.Call = f.callOp(c, s.To, results)
	return s
}

func (f *function) callOp(c *ssa.CallCommon, operands, results []machine.Reg) machine.Op {
	f.out.Brief = f.out.Brief && BuiltinName(c) != ""
	call := f.unguardedCall(c, operands, results)
	if c.IsInvoke() && c.Method.Name() == "Unlock" {
		return machine.CheckLocked(operands[0], call)
	}
	if Prints(c) {
		return machine.CheckPrintable(operands[len(operands)-1], call)
	}
	return call
}

func (f *function) unguardedCall(c *ssa.CallCommon, operands, results []machine.Reg) machine.Op {
	if c.IsInvoke() {
		for i := range operands[0].Type.Reflect().NumMethod() {
			if m := operands[0].Type.Reflect().Method(i); m.Name == c.Method.Name() {
				return machine.CallMethod(operands[0], i, m.Type, operands[1:], results)
			}
		}
	}
	switch callee := c.Value.(type) {
	case *ssa.Builtin:
		return f.builtin(callee.Name(), operands, results)
	case *ssa.Function:
		if fn := f.Function(callee); fn != nil {
			return callInterpreted(fn, operands, results)
		}
		if IsSplit(callee) {
			return machine.CallCompiled(reflect.ValueOf(split.Fields), operands, results)
		}
		if compiled := f.Compiled(callee); compiled.IsValid() && known.Of(callee.Object()).Has(known.Transparent) {
			return machine.CallQuick(compiled, operands, results)
		} else if compiled.IsValid() {
			return machine.CallCompiled(compiled, operands, results)
		}
		return machine.Fail(fmt.Errorf("the shell cannot call %s", callee))
	}
	return machine.CallValue(operands[0], operands[1:], results)
}

func callInterpreted(fn *machine.Function, args, results []machine.Reg) machine.Op {
	if scope, name := known.Name(fn.Origin.SSA.Object()); scope == "cmp" && name == "Compare" { // which most sorts call for each comparison
		if op := machine.Compare(results[0], args[0], args[1]); op != nil {
			return op
		}
	}
	return machine.Call(fn, args, results)
}

func (f *function) builtin(name string, args, results []machine.Reg) machine.Op {
	switch name {
	case "append":
		return machine.Append(results[0], args[0], args[1])
	case "cap":
		return machine.Cap(results[0], args[0])
	case "clear":
		return machine.Clear(args[0])
	case "close":
		return machine.Close(args[0])
	case "complex":
		return machine.Complex(results[0], args[0], args[1])
	case "copy":
		return machine.Copy(results[0], args[0], args[1])
	case "delete":
		return machine.Delete(args[0], args[1])
	case "imag":
		return machine.Imag(results[0], args[0])
	case "len":
		return machine.Len(results[0], args[0])
	case "max":
		return extreme(machine.Max, results[0], args)
	case "min":
		return extreme(machine.Min, results[0], args)
	case "panic":
		return machine.Raise(args[0])
	case "print", "println":
		return machine.Print(args, name == "println")
	case "real":
		return machine.Real(results[0], args[0])
	case "recover":
		f.out.Recovers = true
		return machine.Recover(results[0])
	case "ssa:deferstack":
		return machine.DeferStack(results[0])
	}
	op := machine.Unsafe(name, results[0], args)
	if op == nil {
		f.refuse("the shell does not have the built-in function %s", name)
	}
	return op
}

func extreme(which token.Token, to machine.Reg, args []machine.Reg) machine.Op {
	if len(args) == 1 {
		return machine.Move(to, args[0])
	}
	ops := []machine.Op{machine.Binary(which, to, args[0], args[1])}
	for _, r := range args[2:] {
		ops = append(ops, machine.Binary(which, to, to, r))
	}
	return machine.Sequence(ops...)
}
