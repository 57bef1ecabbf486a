package writes

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/stdlib"
)

// effects words the summaries, and returns the variables that their Reads name.
func (a *analysis) effects(summaries map[*types.Func]*summary) (map[string]stdlib.Effect, []types.Object) {
	shown, changed := origins{}, origins{}
	for f, s := range summaries {
		for g := range s.reads {
			shown[g] = shown[g] || f.Exported() && s.writes[g] == 0
		}
		for o := range s.writes {
			changed[o] = true
		}
	}
	all, variables := map[string]stdlib.Effect{}, map[string]types.Object{}
	for f, s := range summaries {
		e := a.effect(s, shown)
		for g := range s.reads {
			if obj := g.(*ssa.Global).Object(); changed[g] || obj.Exported() {
				e.Reads, variables[stdlib.FullName(obj)] = append(e.Reads, stdlib.FullName(obj)), obj
			}
		}
		for _, names := range [][]string{e.Reads, e.Changes, e.Writes, e.Scratch} {
			slices.Sort(names)
		}
		all[f.FullName()] = e
	}
	var named []types.Object
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		named = append(named, variables[name])
	}
	return all, named
}

// effect sorts what a function writes, given the variables whose values a cell can see. Calls can share one that they
// write under a lock, such as a cache, but not a count that can be seen: on a cluster each process would have its own.
func (a *analysis) effect(s *summary, shown origins) (e stdlib.Effect) {
	note := func(name string, p *source.Package, serial, missed bool) {
		if serial {
			e.Writes = append(e.Writes, name)
		}
		if serial && !missed && !p.IsLocal() {
			e.Scratch = append(e.Scratch, name)
		}
	}
	for o, how := range s.writes {
		switch o := o.(type) {
		case param:
			e.Params |= 1 << min(o, 63)
		case *source.Package:
			note(o.Linked+".*", o, how&unguarded != 0, false)
		case *ssa.Global:
			name, p := stdlib.FullName(o.Object()), a.loader.Of(o.Pkg.Pkg)
			missed := (shown[o] || o.Object().Exported()) && (how&surely != 0 || p.IsLocal())
			note(name, p, how&unguarded != 0 || how&counted != 0 && missed, missed)
			e.Changes = append(e.Changes, name)
		}
	}
	return e
}
