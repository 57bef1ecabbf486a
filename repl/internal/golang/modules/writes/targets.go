package writes

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
)

// targets remembers what indirect calls may come to.
type targets struct {
	methods map[*types.Func][]*summary
	values  map[*ssa.Package][]*ssa.Function
	atStart map[*ssa.Function]bool // those packages' init functions, and what they call
}

// implementations returns the methods that one of an interface may be. One without a body is nil, if it may write.
func (a *analysis) implementations(method *types.Func) []*summary {
	if found, ok := a.methods[method]; ok {
		return found
	}
	var found []*summary
	inter := method.Signature().Recv().Type().Underlying().(*types.Interface)
	for _, p := range a.loader.Loaded {
		for _, name := range p.Types.Scope().Names() {
			t, ok := p.Types.Scope().Lookup(name).(*types.TypeName)
			if !ok || t.IsAlias() || types.IsInterface(t.Type()) {
				continue
			}
			obj, _, _ := types.LookupFieldOrMethod(t.Type(), true, method.Pkg(), method.Name())
			f, ok := obj.(*types.Func)
			if !ok || types.IsInterface(f.Signature().Recv().Type()) || !mayImplement(t, inter) {
				continue
			}
			if a.hasSource(f.Pkg()) {
				found = append(found, a.summary(a.program.FuncValue(f.Origin())))
			} else if writes, _ := effect.OnArgument(f, 0); writes && t.Exported() && types.Identical(f.Type(), method.Type()) {
				found = append(found, nil)
			}
		}
	}
	a.methods[method] = found
	return found
}

// mayImplement goes by the names of the methods alone, which also serves for generic types.
func mayImplement(t *types.TypeName, inter *types.Interface) bool {
	for m := range inter.Methods() {
		if obj, _, _ := types.LookupFieldOrMethod(t.Type(), true, m.Pkg(), m.Name()); obj == nil {
			return false
		}
	}
	return true
}

// valuesLike returns the functions of a type that a package, which may be nil, uses as values. One without a body is nil.
func (a *analysis) valuesLike(p *ssa.Package, t *types.Signature) (found []*summary) {
	if _, done := a.values[p]; !done && p != nil {
		a.noteStart(p.Func("init"))
		a.values[p] = a.usedAsValues(p)
	}
	for _, fn := range a.values[p] {
		if types.Identical(types.NewSignatureType(nil, nil, nil, fn.Signature.Params(), fn.Signature.Results(), fn.Signature.Variadic()), t) {
			found = append(found, a.summary(fn))
		}
	}
	return found
}

func (a *analysis) noteStart(fn *ssa.Function) {
	a.atStart[fn] = true
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil && !a.atStart[call.Call.StaticCallee()] {
				a.noteStart(call.Call.StaticCallee())
			}
		}
	}
}

// usedAsValues leaves out a literal that is called where it stands, or is only an argument.
func (a *analysis) usedAsValues(p *ssa.Package) (found []*ssa.Function) {
	queue := []*ssa.Function{p.Func("init")}
	for _, obj := range a.loader.Of(p.Pkg).Info.Defs {
		if f, ok := obj.(*types.Func); ok && a.program.FuncValue(f) != nil {
			queue = append(queue, a.program.FuncValue(f))
		}
	}
	for ; len(queue) > 0; queue = append(queue[1:], queue[0].AnonFuncs...) {
		for _, b := range queue[0].Blocks {
			for _, instr := range b.Instrs {
				found = append(found, kept(instr)...)
			}
		}
	}
	return found
}

// kept returns the functions that an instruction stores, returns or converts.
func kept(instr ssa.Instruction) (found []*ssa.Function) {
	switch instr.(type) {
	case ssa.CallInstruction, *ssa.MakeClosure:
		return nil
	}
	for _, operand := range instr.Operands(nil) {
		v := *operand
		if closure, ok := v.(*ssa.MakeClosure); ok {
			v = closure.Fn
		}
		if fn, ok := v.(*ssa.Function); ok {
			found = append(found, fn)
		}
	}
	return found
}
