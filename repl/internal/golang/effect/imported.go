package effect

import (
	"go/types"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/stdlib"
)

// Imported is what a call may do to the variables of imported packages; see stdlib.Effect.
type Imported struct {
	Reads, Changes map[string]bool // by their full names
	Scratch        []string        // as Effects.Writes has them
}

func newImported() Imported { return Imported{Reads: map[string]bool{}, Changes: map[string]bool{}} }

// resolve is newLibraryFunc for a function that may be of an imported package. Such a one always
// has effects and, unless its source has shown otherwise, writes all that it is handed.
func resolve(library *stdlib.Library, callee *types.Func) libraryFunc {
	f := newLibraryFunc(callee)
	if callee.Pkg() != nil && library.IsForeign(callee.Pkg().Path()) {
		summary, found := library.Effect(callee.FullName())
		if !found {
			summary.Params = math.MaxUint64
		}
		f.facts, f.summary = 0, &summary
	}
	return f
}

// summaryOf returns that of a func value, or nil unless its code is of an imported package.
func summaryOf(library *stdlib.Library, f reflect.Value) *stdlib.Effect {
	from, _ := stdlib.NameOf(f)
	if !library.IsForeign(from) {
		return nil
	}
	if callee := lower.LibraryFunc(library, f); callee != nil {
		return resolve(library, callee).summary
	}
	code := runtime.FuncForPC(f.Pointer())
	file, line := code.FileLine(code.Entry())
	summary, found := library.Effect(stdlib.LiteralName(from, file, line))
	if !found {
		summary = stdlib.Effect{Params: math.MaxUint64, Stateful: true}
	}
	return &summary
}

func has(params uint64, i int) bool { return params>>min(i, 63)&1 != 0 }

// apply records what a function does to the variables of packages, and through the functions that those and its
// arguments hold. It returns the variables that its results may lead into.
func (a *analysis) apply(summary *stdlib.Effect, args []set) set {
	for _, name := range summary.Reads {
		a.imported.Reads[name] = true
	}
	for _, name := range summary.Changes {
		a.imported.Changes[name] = true
	}
	for _, name := range summary.Writes {
		a.writes[ShortName(name)] = true
	}
	for _, name := range summary.Scratch {
		if !slices.Contains(a.imported.Scratch, ShortName(name)) {
			a.imported.Scratch = append(a.imported.Scratch, ShortName(name))
		}
	}
	for _, name := range summary.Calls {
		a.callWithin(a.importedVariable(name))
	}
	for i, arg := range args {
		if has(summary.Invoked, i) {
			a.callWithin(reached(arg))
		}
	}
	results := set{}
	for _, name := range summary.Returns {
		union(results, a.importedVariable(name))
	}
	return results
}

// lendImported is lend for the methods of an imported type.
func (a *analysis) lendImported(v *ssa.MakeInterface, receiver set) {
	for m := range types.NewMethodSet(v.X.Type()).Methods() {
		f := m.Obj().(*types.Func)
		required, _, _ := types.LookupFieldOrMethod(v.Type(), false, f.Pkg(), f.Name())
		if _, found := a.packages.Effect(f.FullName()); found && (required != nil || IsPrinting(f.Name())) {
			a.library(v, f, []set{receiver})
		}
	}
}

func (a *analysis) importedVariable(fullName string) set {
	if a.objects[fullName] != nil {
		return a.object(fullName, object{})
	}
	model := object{outside: true, library: true, name: ShortName(fullName), imported: fullName}
	if pointer := a.linker.Variable(fullName); pointer.IsValid() {
		model.value = pointer.Elem()
	}
	return a.object(fullName, model)
}

// callWithin calls whatever of the user's some objects hold, even in the private fields of a library: functions, and
// the methods of what is in interfaces.
func (a *analysis) callWithin(objects set) {
	for o := range objects {
		if o.function != nil {
			a.call(o.function, nil)
		}
		if !o.value.IsValid() {
			continue
		}
		if _, walked := a.within[o]; !walked {
			a.within[o] = usersCodeIn(o.value, a.linker.Methods)
		}
		for _, c := range a.within[o] {
			if a.capture(c); c.Function.Origin.SSA.Signature.Recv() != nil {
				a.call(c.Function, []set{{o: true}})
			} else {
				a.call(c.Function, nil)
			}
		}
	}
}

// ShortName returns a variable's full name as a cell would write it.
func ShortName(fullName string) string {
	dot := strings.LastIndexByte(fullName, '.')
	return stdlib.LastElement(fullName[:dot]) + fullName[dot:]
}

// OfImported is Of for a compiled function. It reports false unless that is of an imported package.
func OfImported(linker Linker, f reflect.Value) (e Effects, ok bool) {
	summary := summaryOf(linker.Library(), f)
	if summary == nil {
		return e, false
	}
	a := newAnalysis(linker)
	a.apply(summary, nil)
	a.settle()
	if from, name := stdlib.NameOf(f); summary.Stateful {
		maker, _, _ := strings.Cut(name, ".func")
		a.writes["what "+stdlib.LastElement(from)+"."+maker+" has captured"] = true
	}
	for i := range f.Type().NumIn() {
		e.WritesArgs = append(e.WritesArgs, has(summary.Params, i))
	}
	e.Writes, e.Imported = slices.Sorted(maps.Keys(a.writes)), a.imported
	return e, true
}
