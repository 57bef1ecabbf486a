package writes

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/stdlib"
)

// wording turns summaries into effects.
type wording struct {
	*analysis
	shown, changed origins                 // the globals whose values a cell can see, and those that it can have changed
	variables      map[string]types.Object // that the effects need the address of
}

// effects words the summaries, and returns the variables that their Reads and Calls name.
func (a *analysis) effects(summaries map[*types.Func]*summary, literals []*summary) (map[string]stdlib.Effect, []types.Object) {
	w := wording{a, origins{}, origins{}, map[string]types.Object{}}
	for f, s := range summaries {
		for g := range s.reads {
			w.shown[g] = w.shown[g] || isGetter(f, s)
		}
		for o, how := range s.writes {
			w.changed[o] = w.changed[o] || how&written != 0
		}
	}
	all, twice := map[string]stdlib.Effect{}, map[string]bool{}
	for f, s := range summaries {
		all[f.FullName()] = w.effect(s)
	}
	for _, s := range literals {
		at := a.loader.Set.Position(s.fn.Pos())
		name := stdlib.LiteralName(s.fn.Pkg.Pkg.Path(), at.Filename, at.Line)
		_, twice[name] = all[name]
		all[name] = w.effect(s)
	}
	maps.DeleteFunc(all, func(name string, e stdlib.Effect) bool { return twice[name] }) // a line is all that tells literals apart
	var named []types.Object
	for _, name := range slices.Sorted(maps.Keys(w.variables)) {
		named = append(named, w.variables[name])
	}
	return all, named
}

// isGetter reports whether a cell can call a function for its result, and change nothing.
func isGetter(f *types.Func, s *summary) bool {
	return f.Exported() && f.Signature().Results().Len() > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(s.writes)), func(how manner) bool { return how&written != 0 })
}

func (w wording) effect(s *summary) stdlib.Effect {
	e := w.writing(s)
	for g := range s.reads {
		if obj := g.(*ssa.Global).Object(); w.changed[g] || obj.Exported() {
			name := stdlib.FullName(obj)
			if e.Reads, w.variables[name] = append(e.Reads, name), obj; s.writes[g]&invoked != 0 {
				e.Calls = append(e.Calls, name)
			}
		}
	}
	for o := range s.returns {
		if g, ok := o.(*ssa.Global); ok {
			e.Returns = append(e.Returns, stdlib.FullName(g.Object()))
		}
	}
	for _, names := range [][]string{e.Reads, e.Calls, e.Returns, e.Changes, e.Writes, e.Scratch} {
		slices.Sort(names)
	}
	return e
}

// writing sorts what a function writes. Calls can share a variable that they
// write under a lock, such as a cache, but not a count that would be missed: on a cluster each process would have its own.
func (w wording) writing(s *summary) (e stdlib.Effect) {
	note := func(name string, p *source.Package, serial, missed bool) {
		if serial {
			e.Writes = append(e.Writes, name)
		}
		if serial && !missed {
			e.Scratch = append(e.Scratch, name)
		}
	}
	for o, how := range s.writes {
		switch o := o.(type) {
		case param:
			noteParam(&e, o, how)
		case *source.Package:
			note(o.Linked+".*", o, how&unguarded != 0, o.IsLocal())
		case *ssa.Global:
			name, p := stdlib.FullName(o.Object()), w.loader.Of(o.Pkg.Pkg)
			missed := p.IsLocal() || how&surely != 0 && (w.shown[o] || o.Object().Exported()) && !isFunc(o.Object().Type())
			note(name, p, how&unguarded != 0 || how&counted != 0 && missed, missed)
			if how&written != 0 {
				e.Changes = append(e.Changes, name)
			}
		}
	}
	return e
}

func noteParam(e *stdlib.Effect, p param, how manner) {
	if p == captured {
		e.Stateful = how != 0
		return
	}
	if how&written != 0 {
		e.Params |= 1 << min(p, 63)
	}
	if how&invoked != 0 {
		e.Invoked |= 1 << min(p, 63)
	}
}
