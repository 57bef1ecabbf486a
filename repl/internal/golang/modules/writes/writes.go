// Package writes finds, from their source, what the functions of imported packages may change that is not their own:
// what they are handed, and the variables of packages. A job runs serially if its function changes either.
//
// Package effect does the same for cells, but follows each call anew with the values that variables hold. That would
// take too long for a library, so here each function gets one summary. Heap objects are told apart only by field: whatever
// is stored in a field counts as written if any code writes through that field.
package writes

import (
	"go/types"
	"maps"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/stdlib"
)

// origin is what a value may lead into: a param, an *ssa.Global, a field as a *types.Var, or the ssa.Value that allocated it.
// A *source.Package stands for all the variables of one that cannot be read.
type origin any

// param counts the receiver.
type param int

// captured stands for the variables of a function literal that is summed up by itself.
const captured param = -1

type origins map[origin]bool

func isParam(o origin) bool {
	_, ok := o.(param)
	return ok
}

func isAllocation(o origin) bool {
	_, ok := o.(ssa.Instruction)
	return ok
}

func only(all origins, wanted func(origin) bool) origins {
	kept := maps.Clone(all)
	maps.DeleteFunc(kept, func(o origin, _ bool) bool { return !wanted(o) })
	return kept
}

// manner is how something is written. It is 0 if it is not.
type manner uint8

const (
	written   manner = 1 << iota
	counted          // it is added to
	unguarded        // no lock is held
	surely           // and not by a guess, as at which method is called or what unknown code does
	invoked          // not written at all, but a function or a method that it leads to is called

	safely   = written | surely
	plainly  = safely | unguarded
	counting = plainly | counted
	anyhow   = counting | invoked
)

// summary is what a function does, with all that it calls.
type summary struct {
	fn      *ssa.Function
	writes  map[origin]manner // of params, globals and packages
	reads   origins           // globals
	returns origins
	lends   origins // what it gives to the functions that it is handed, but for its params
	callers map[*summary]bool
	queued  bool

	refers map[ssa.Value]origins
	holds  map[origin]origins // what has been stored in each allocation, but for its fields
}

type analysis struct {
	loader    *source.Loader
	program   *ssa.Program
	summaries map[*ssa.Function]*summary
	fields    map[*types.Var]manner
	storers   map[*types.Var]map[*summary]bool
	queue     []*summary
	targets
}

// Of returns the effects of those objects that are functions with source, by stdlib.FullName or stdlib.LiteralName, and the variables that those name.
func Of(loader *source.Loader, objects []types.Object) (map[string]stdlib.Effect, []types.Object) {
	a := &analysis{loader: loader, program: ssa.NewProgram(loader.Set, 0), summaries: map[*ssa.Function]*summary{},
		fields: map[*types.Var]manner{}, storers: map[*types.Var]map[*summary]bool{},
		targets: targets{map[*types.Func][]*summary{}, map[*ssa.Package][]*ssa.Function{}, map[*ssa.Function]bool{}}}
	a.program.CreatePackage(types.Unsafe, nil, nil, true)
	for _, p := range loader.Loaded {
		if p.Shared || p.Faulty {
			a.program.CreatePackage(p.Types, nil, nil, true)
		} else {
			a.program.CreatePackage(p.Types, p.Files, p.Info, true)
		}
	}
	for _, p := range loader.Loaded {
		if p.Doubtful && !p.Faulty {
			p.Faulty = !builds(a.program.Package(p.Types))
		}
	}
	wanted := map[*types.Func]*summary{}
	for _, obj := range objects {
		if f, ok := obj.(*types.Func); ok && a.hasSource(f.Pkg()) {
			if s := a.summary(a.program.FuncValue(f)); s != nil {
				wanted[f] = s
			}
		} else if ok && !loader.Of(f.Pkg()).Shared {
			wanted[f] = unreadable(loader.Of(f.Pkg()), f)
		}
	}
	literals := a.literals(wanted)
	for ; len(a.queue) > 0; a.queue = a.queue[1:] {
		a.queue[0].queued = false
		a.update(a.queue[0])
	}
	return a.effects(wanted, literals)
}

// builds reports whether package ssa can take a package. It panics at a type that is not known.
func builds(p *ssa.Package) (ok bool) {
	defer func() { ok = recover() == nil }()
	p.Build()
	return true
}

// literals sums up those that a cell may come to hold: the ones in some functions, and in the values of variables.
func (a *analysis) literals(of map[*types.Func]*summary) (found []*summary) {
	var queue []*ssa.Function
	started := map[*ssa.Package]bool{}
	for _, s := range of {
		if s.fn == nil {
			continue
		}
		if queue = append(queue, s.fn.AnonFuncs...); !started[s.fn.Pkg] {
			started[s.fn.Pkg], queue = true, append(queue, s.fn.Pkg.Func("init").AnonFuncs...)
		}
	}
	for ; len(queue) > 0; queue = append(queue[1:], queue[0].AnonFuncs...) {
		found = append(found, a.summary(queue[0]))
	}
	return found
}

func (a *analysis) hasSource(p *types.Package) bool {
	loaded := a.loader.Of(p)
	return loaded != nil && !loaded.Shared && !loaded.Faulty
}

// summary returns nil for a function whose body is not known.
func (a *analysis) summary(fn *ssa.Function) *summary {
	if fn != nil && fn.Origin() != nil {
		fn = fn.Origin()
	}
	if fn == nil || a.summaries[fn] != nil {
		return a.summaries[fn]
	}
	if fn.Pkg != nil && !a.hasSource(fn.Pkg.Pkg) {
		return nil
	} else if fn.Pkg != nil {
		fn.Pkg.Build()
	}
	if len(fn.Blocks) == 0 {
		return nil
	}
	s := &summary{fn: fn, writes: map[origin]manner{}, reads: origins{}, returns: origins{}, lends: origins{}, callers: map[*summary]bool{},
		refers: map[ssa.Value]origins{}, holds: map[origin]origins{}}
	for i, p := range fn.Params {
		s.refers[p] = origins{param(i): true}
	}
	for _, v := range fn.FreeVars {
		s.refers[v] = origins{captured: true}
	}
	a.summaries[fn] = s
	a.enqueue(s)
	return s
}

// unreadable returns the summary of a function of a package that uses C, which may do anything.
func unreadable(p *source.Package, f *types.Func) *summary {
	s := &summary{writes: map[origin]manner{p: plainly}, callers: map[*summary]bool{}}
	for i := range f.Signature().Params().Len() + 1 {
		s.writes[param(i)] = plainly
	}
	return s
}

func (a *analysis) enqueue(s *summary) {
	if !s.queued {
		s.queued, a.queue = true, append(a.queue, s)
	}
}

// update reads a function until it shows nothing new, and has its callers read again if they must be.
func (a *analysis) update(s *summary) {
	for r := (&reading{analysis: a, summary: s, changed: true}); r.changed; {
		r.changed = false
		if r.function(s.fn, anyhow); r.learnt {
			for caller := range s.callers {
				a.enqueue(caller)
			}
		}
	}
}
