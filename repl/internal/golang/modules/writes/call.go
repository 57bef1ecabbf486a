package writes

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
)

// call applies a call, and returns the origins of its results.
func (r *reading) call(site ssa.CallInstruction) origins {
	c := site.Common()
	var args []origins
	if c.IsInvoke() {
		args = append(args, r.of(c.Value))
	}
	for _, arg := range c.Args {
		args = append(args, r.of(arg))
	}
	if c.StaticCallee() == nil {
		r.write(r.of(c.Value), invoked)
	}
	r.callBacks(c, args)
	callee := c.StaticCallee()
	switch builtin, _ := c.Value.(*ssa.Builtin); {
	case builtin != nil:
		return r.builtin(builtin.Name(), site, args)
	case callee != nil && callee.Parent() != nil:
		for i, p := range callee.Params {
			r.flow(p, args[i])
		}
		return r.refers[callee]
	case callee != nil && len(callee.FreeVars) > 0: // a method value
		return r.callDeclared(declared(c), slices.Insert(args, 0, r.of(c.Value.(*ssa.MakeClosure).Bindings[0])))
	case declared(c) != nil:
		return r.callDeclared(declared(c), args)
	}
	return r.callValue(c, args)
}

// callBacks gives a function that is an argument whatever the other arguments lead to, and what the callee lends.
func (r *reading) callBacks(c *ssa.CallCommon, args []origins) {
	var lent origins
	if callee := c.StaticCallee(); callee != nil && callee.Parent() == nil && r.analysis.summary(callee) != nil {
		lent = r.analysis.summary(callee).lends
	}
	for _, arg := range c.Args {
		if _, given := arg.(*ssa.Parameter); given && isFunc(arg.Type()) {
			r.learn(r.lends, lent)
		}
		if closure, ok := arg.(*ssa.MakeClosure); ok {
			arg = closure.Fn
		}
		fn, ok := arg.(*ssa.Function)
		if !ok {
			continue
		}
		others := origins{}
		maps.Copy(others, lent)
		for _, other := range args {
			maps.Copy(others, r.contents(other))
		}
		if fn.Parent() == nil {
			r.apply(r.analysis.summary(fn), slices.Repeat([]origins{others}, len(fn.Params)))
			continue
		}
		for _, p := range fn.Params {
			r.flow(p, others)
		}
	}
}

// lend takes the methods to be called that the standard library may call on what is put in an interface.
func (r *reading) lend(v *ssa.MakeInterface) {
	named, _ := types.Unalias(v.Type()).(*types.Named)
	isStandard := named != nil && !r.hasSource(named.Obj().Pkg())
	for m := range r.program.MethodSets.MethodSet(v.X.Type()).Methods() {
		f := m.Obj().(*types.Func)
		required, _, _ := types.LookupFieldOrMethod(v.Type(), false, f.Pkg(), f.Name())
		if r.hasSource(f.Pkg()) && (isStandard && required != nil || effect.IsPrinting(f.Name())) {
			r.callDeclared(f, []origins{r.of(v.X)})
		}
	}
}

func (r *reading) builtin(name string, site ssa.CallInstruction, args []origins) origins {
	switch name {
	case "append": // to a global, it counts when the result is stored
		results := origins{site: true}
		maps.Copy(results, args[0])
		if slice, ok := site.Common().Args[0].Type().Underlying().(*types.Slice); !ok || canChange(slice.Elem()) {
			r.hold(results, r.contents(args[1]))
		}
		if _, given := site.Common().Args[0].(*ssa.Parameter); given {
			r.writeHanded(args[0])
		}
		return results
	case "copy", "clear", "delete":
		r.write(args[0], plainly)
	case "ssa:wrapnilchk", "Add", "Slice", "SliceData":
		return args[0]
	}
	return nil
}

// apply has a call do what a summary says. That may be nil.
func (r *reading) apply(callee *summary, args []origins) origins {
	if callee == nil {
		return nil
	}
	callee.callers[r.summary] = true
	here := func(o origin) origins {
		if p, ok := o.(param); !ok {
			return origins{o: true}
		} else if p >= 0 && int(p) < len(args) {
			return args[p]
		}
		return nil
	}
	for o, how := range maps.Clone(callee.writes) {
		if r.write(here(o), how); isParam(o) {
			r.write(only(r.held(here(o)), isParam), how)
		}
	}
	r.learn(r.reads, callee.reads)
	results := origins{}
	for o := range callee.returns {
		maps.Copy(results, here(o))
	}
	return results
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// held returns what has been stored in the allocations among objects.
func (r *reading) held(objects origins) origins {
	held := origins{}
	for o := range objects {
		maps.Copy(held, r.holds[o])
	}
	return held
}

func (r *reading) callDeclared(f *types.Func, args []origins) origins {
	f = f.Origin()
	if p := r.loader.Of(f.Pkg()); p == nil || p.Standard {
		return r.callStandard(f, args)
	}
	var callees []*summary
	if receiver := f.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		callees = r.implementations(f)
	} else if r.hasSource(f.Pkg()) {
		callees = []*summary{r.analysis.summary(r.program.FuncValue(f))}
	} else if p := r.loader.Of(f.Pkg()); !p.Shared {
		callees = []*summary{unreadable(p, f)}
	}
	if len(callees) == 0 || slices.Contains(callees, nil) {
		r.writeHanded(args...)
	}
	results, mask := origins{}, anyhow
	if len(callees) > 1 {
		mask &^= surely
	}
	for _, callee := range callees {
		r.masked(mask, func() { maps.Copy(results, r.apply(callee, args)) })
	}
	return results
}

// callStandard goes by what package effect knows of the standard library.
func (r *reading) callStandard(f *types.Func, args []origins) origins {
	scope, name := known.Name(f)
	how, results := plainly, origins{}
	switch {
	case scope == "sync.Pool":
		return nil
	case strings.HasPrefix(scope, "sync/atomic") && strings.HasPrefix(name, "Add"):
		how = safely | counted
	case strings.HasPrefix(scope, "sync"):
		how = safely
	case strings.HasPrefix(scope, "io") || scope == "fmt" && strings.HasPrefix(name, "Fprint"):
		how &^= surely // a stream is most often a file
	}
	for i, arg := range args {
		writes, passesOn := effect.OnArgument(f, i)
		if scope == "slices" || scope == "maps" {
			writes = i == 0 && slices.ContainsFunc(changingGenerics(), func(start string) bool { return strings.HasPrefix(name, start) })
			passesOn = !strings.HasPrefix(name, "Clone")
		}
		if writes && (i == 0 || !strings.HasPrefix(scope, "reflect")) {
			r.write(arg, how)
			r.writeHanded(r.held(arg))
		}
		if writes && f.Signature().Variadic() && i == len(args)-1 {
			r.write(r.held(arg), how)
		}
		if passesOn {
			maps.Copy(results, arg)
		}
	}
	return results
}

// changingGenerics has the starts of the names in packages slices and maps that write their first argument.
func changingGenerics() []string {
	return []string{"Compact", "Copy", "Delete", "Insert", "Replace", "Reverse", "Sort"}
}

// callValue calls a func value. Its caller answers for one that it was given. Any other may be whichever
// function of that type the package uses as a value, but a global holds only such closures as are made at the start.
func (r *reading) callValue(c *ssa.CallCommon, args []origins) origins {
	if _, given := c.Value.(*ssa.Parameter); given {
		for _, arg := range args {
			r.learn(r.lends, only(arg, func(o origin) bool { return !isAllocation(o) && !isParam(o) }))
		}
		return nil
	}
	callees, results := r.valuesLike(r.fn.Pkg, c.Signature()), origins{}
	if len(callees) == 0 || slices.Contains(callees, nil) {
		r.writeHanded(args...)
	}
	if len(callees) == 0 || slices.ContainsFunc(callees, func(s *summary) bool { return s != nil && s.returns[captured] }) {
		maps.Copy(results, r.of(c.Value)) // as one of sync.OnceValue does
	}
	for _, callee := range slices.DeleteFunc(callees, func(s *summary) bool { return s == nil }) {
		maps.Copy(results, r.apply(callee, args))
		holders := r.of(c.Value)
		if !r.atStart[outermost(callee.fn)] {
			holders = only(holders, func(o origin) bool { _, global := o.(*ssa.Global); return !global })
		}
		r.write(holders, callee.writes[captured])
	}
	return results
}

func outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}
