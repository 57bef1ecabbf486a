package effect

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

func (a *analysis) visit(fn *machine.Function) {
	origin := fn.Origin
	for _, b := range origin.SSA.Blocks {
		for _, instr := range b.Instrs {
			a.current = instr
			if a.instruction(fn, origin.Unit, instr); a.mayEmit(instr) {
				a.noteEmits(fn)
			}
		}
	}
}

func (a *analysis) instruction(fn *machine.Function, u machine.Unit, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		a.flow(v, a.made(v))
	case *ssa.UnOp:
		a.flow(v, load(a.of(u, v.X)))
		a.impure = a.impure || v.Op == token.ARROW
	case *ssa.Lookup:
		a.flow(v, load(a.of(u, v.X)))
	case *ssa.Next:
		a.varies = a.varies || !v.IsString
		a.flow(v, load(a.of(u, v.Iter.(*ssa.Range).X)))
	case *ssa.Store:
		a.storeThrough(v.Addr, a.of(u, v.Addr), a.of(u, v.Val))
	case *ssa.MapUpdate:
		a.storeThrough(v.Map, a.of(u, v.Map), a.of(u, v.Key))
		a.storeThrough(v.Map, a.of(u, v.Map), a.of(u, v.Value))
	case *ssa.Send:
		a.store(a.of(u, v.Chan), a.of(u, v.X))
	case *ssa.Select:
		a.impure = true
		for _, s := range v.States {
			if a.flow(v, load(a.of(u, s.Chan))); s.Send != nil {
				a.store(a.of(u, s.Chan), a.of(u, s.Send))
			}
		}
	case *ssa.Return:
		for _, result := range v.Results {
			a.flow(fn, a.of(u, result))
		}
	case *ssa.MakeClosure:
		a.flow(v, a.of(u, v.Fn))
		for i, binding := range v.Bindings {
			a.flow(v.Fn.(*ssa.Function).FreeVars[i], a.of(u, binding))
		}
	case *ssa.MakeInterface:
		a.flow(v, a.of(u, v.X))
		a.lend(u, v)
	case *ssa.TypeAssert:
		a.flow(v, a.of(u, v.X))
		a.noteNumberTest(v)
	case *ssa.Convert:
		a.flow(v, a.made(v))
	case *ssa.Call:
		a.flow(v, a.callSite(u, v))
	case ssa.CallInstruction:
		a.callSite(u, v)
	default: // a part, a choice or another view of its operands
		for _, operand := range instr.Operands(nil) {
			a.flow(instr, a.of(u, *operand))
		}
	}
}

func refersToMemory(t types.Type) bool {
	return LeadsToMemory(t, func(f *types.Var) bool { return strings.HasPrefix(f.Name(), "restOf") && !check.IsUsers(f) })
}

// LeadsToMemory reports whether a value of type t can lead to something that can be written or
// called. So can a field that hides its type, as one does that stands for the rest of a built-in struct.
func LeadsToMemory(t types.Type, hides func(field *types.Var) bool) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Name() == "Time" && named.String() == "time.Time" {
		return false // its zone never changes
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Array:
		return LeadsToMemory(t.Elem(), hides)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return hides(f) || LeadsToMemory(f.Type(), hides) })
	}
	return true
}

// lend follows the methods that the library may call on what is put in an interface.
func (a *analysis) lend(u machine.Unit, v *ssa.MakeInterface) {
	inter := u.Type(v.Type())
	for name, fn := range u.Methods(u.Type(v.X.Type())) {
		if _, required := inter.MethodByName(name); required && isCompiled(v.Type()) || IsPrinting(name) {
			a.call(fn, []set{a.of(u, v.X)})
		}
	}
	if a.packages.HasBundles() {
		a.lendImported(v, a.of(u, v.X))
	}
	if v.Type().String() == "sort.Interface" && u.Methods(u.Type(v.X.Type()))["Swap"] == nil {
		a.store(a.of(u, v.X), nil) // as for a sort.IntSlice
	}
}

func (a *analysis) callSite(u machine.Unit, site ssa.CallInstruction) set {
	c, results := site.Common(), set{}
	var args []set
	for _, arg := range c.Args {
		args = append(args, a.of(u, arg))
	}
	if builtin, ok := c.Value.(*ssa.Builtin); ok {
		return a.builtin(builtin.Name(), site, args)
	}
	if !c.IsInvoke() {
		return a.callValue(site, a.of(u, c.Value), args)
	}
	args = slices.Insert(args, 0, a.of(u, c.Value))
	implemented := false
	for _, fn := range u.Implementations(u.Type(c.Value.Type()), c.Method.Name()) {
		implemented = true
		union(results, a.call(fn, args))
	}
	if isCompiled(c.Value.Type()) || !implemented {
		union(results, a.library(site, c.Method, args))
	}
	return results
}

func union(to, from set) {
	for o := range from {
		to[o] = true
	}
}

// callValue calls each function that callees may be.
func (a *analysis) callValue(site ssa.Instruction, callees set, args []set) set {
	results := set{}
	for o := range callees {
		if o.function == nil || a.emits[o.function] {
			a.noteEmits(site)
		}
		switch {
		case o.function != nil:
			union(results, a.call(o.function, args))
		case o.compiled != nil:
			union(results, a.library(site, o.compiled.Object().(*types.Func), args))
		case o.argument: // emit
			for _, arg := range args {
				a.add(a.emitted, arg)
			}
		case o.library && o.imported == "":
			a.impure = true
		case o.value.IsValid():
			if _, walked := a.held[o]; !walked {
				a.held[o] = functionsIn(o.value)
			}
			for _, f := range a.held[o] {
				union(results, a.callHeld(site, o, f, args))
			}
		}
	}
	return results
}

// callHeld calls a func value that a variable holds.
func (a *analysis) callHeld(site ssa.Instruction, holder *object, f reflect.Value, args []set) set {
	if c := machine.ClosureOf(f); c != nil {
		a.capture(c)
		return a.call(c.Function, args)
	}
	if obj := lower.LibraryFunc(a.packages, f); obj != nil {
		return a.library(site, obj, args)
	}
	a.impure = true
	summary := summaryOf(a.packages, f)
	if summary == nil {
		return nil
	}
	if summary.Stateful {
		a.store(set{holder: true}, nil)
	}
	results := a.apply(summary, args)
	for i, arg := range args {
		if union(results, arg); has(summary.Params, i) {
			a.store(a.writable(arg, true), nil)
		}
	}
	results[holder] = true
	return results
}

func (a *analysis) builtin(name string, site ssa.CallInstruction, args []set) set {
	var elements set
	if name == "append" || name == "copy" {
		if refersToMemory(site.Common().Args[0].Type().Underlying().(*types.Slice).Elem()) {
			elements = load(args[1])
		}
	}
	switch name {
	case "append":
		results := a.made(site)
		a.keep(results, elements)
		for o := range args[0] {
			// It writes in place only if there is room.
			if results[o] = true; o.name == "" || o.value.Kind() == reflect.Slice && o.value.Cap() > o.value.Len() {
				a.store(set{o: true}, elements)
			}
		}
		return results
	case "copy", "clear", "delete", "close":
		a.storeThrough(site.Common().Args[0], args[0], elements)
	case "print", "println":
		a.impure = true
	case "ssa:wrapnilchk", "Add", "Slice", "SliceData":
		return args[0]
	}
	return nil
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}
