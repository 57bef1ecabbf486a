package writes

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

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
	for o, how := range s.writes {
		g, ok := o.(*ssa.Global)
		if !ok {
			e.Params |= 1 << min(o.(param), 63)
			continue
		}
		name, missed := stdlib.FullName(g.Object()), (shown[g] || g.Object().Exported()) && (how&surely != 0 || a.loader.Of(g.Pkg.Pkg).IsLocal())
		if e.Changes = append(e.Changes, name); how&unguarded != 0 || how&counted != 0 && missed {
			e.Writes = append(e.Writes, name)
		}
		if how&unguarded != 0 && !missed && !a.loader.Of(g.Pkg.Pkg).IsLocal() {
			e.Scratch = append(e.Scratch, name)
		}
	}
	return e
}
