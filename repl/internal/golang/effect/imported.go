package effect

import (
	"go/types"
	"maps"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"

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
		summary, found := library.Effect(callee)
		if !found {
			summary.Params = math.MaxUint64
		}
		f.facts, f.summary = 0, &summary
	}
	return f
}

// noteVariables records what a function, if it has a summary, does to the variables of packages.
func (a *analysis) noteVariables(summary *stdlib.Effect) {
	if summary == nil {
		return
	}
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
}

// ShortName returns a variable's full name as a cell would write it.
func ShortName(fullName string) string {
	dot := strings.LastIndexByte(fullName, '.')
	return path.Base(stdlib.ImportPath(fullName[:dot])) + fullName[dot:]
}

// OfImported is Of for a compiled function. It reports false unless that is of an imported package.
func OfImported(library *stdlib.Library, f reflect.Value) (Effects, bool) {
	from, name := stdlib.NameOf(f)
	if !library.IsForeign(from) {
		return Effects{}, false
	}
	e := Effects{WritesArgs: slices.Repeat([]bool{true}, f.Type().NumIn())}
	callee := lower.LibraryFunc(library, f)
	if callee == nil {
		maker, _, _ := strings.Cut(name, ".func")
		e.Writes = []string{"the variables of " + path.Base(stdlib.ImportPath(from)) + "." + maker}
		return e, true
	}
	declared, a := resolve(library, callee), &analysis{writes: map[string]bool{}, imported: newImported()}
	a.noteVariables(declared.summary)
	for i := range e.WritesArgs {
		e.WritesArgs[i] = declared.writes(i)
	}
	e.Writes, e.Imported = slices.Sorted(maps.Keys(a.writes)), a.imported
	return e, true
}
