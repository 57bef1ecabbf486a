// Package known says what the shell may assume of compiled functions, which have no source
// to follow. Of one that its table does not list it assumes nothing: that may have any
// effect, write whatever it is handed, and return what leads into that.
package known

import (
	"go/types"
	"strings"
	"sync"
)

// The import paths of packages that the shell writes calls of.
const (
	RDD    = module + "rdd"
	Expr   = module + "stdlib/expr"
	module = "github.com/gospark-shell/gospark/"
)

// Facts is a set of facts about a function.
type Facts uint32

// The facts. Those that are set in are exceptions to the one above them.
const (
	Pure    Facts = 1 << iota // an extra call could not be noticed
	Impure                    //   it is not Pure after all
	Varies                    //   it goes by the order of a map, or by chance
	Ambient                   // it only reads the clock or the environment
	Total                     // it has no effect, and cannot fail unless it is given a nil pointer
	Cheap                     // it costs less than looking its result up would

	KeepsReceiver // it only reads its receiver, or that is made to be shared
	ReadsAll      // it writes no other argument
	WritesFirst   //   it does write its receiver, or else its first argument
	ReadsValues   // it only reads the slices, maps and values of type any that it is handed
	FillsSlice    //   it writes its first slice
	FillsAny      //   it writes its any
	Holds         // it is a container's, and changes nothing that the elements lead to
	Fresh         // its results do not lead into its arguments
	Defers        // the functions that it is handed run in a job of their own

	Prints          // it formats its last arguments, if they are of an interface type
	Exits           // it may end the cell, as os.Exit does
	Inlined         // a plugin imports it: it gains from inlining, and its package is quick to compile and to link
	Literal         // given a constant, it gives a value that never changes, so it need be called only once
	Borrows         // it does not keep the slice of its last arguments, or a function that it is given
	Transparent     // it lets every panic pass, and leaves it to loops to look for an interrupt
	Packs           // it only returns a struct of its arguments, in order
	Splits          // it is strings.Split
	SplitsAtPattern // it splits at a regular expression, and drops the empty parts at the end
)

// Has reports whether f has any of some facts.
func (f Facts) Has(some Facts) bool { return f&some != 0 }

type key struct{ scope, name string }

var index = sync.OnceValue(func() map[key]Facts {
	facts := map[key]Facts{}
	for _, row := range table() {
		for scope := range strings.FieldsSeq(row.scopes) {
			for name := range strings.FieldsSeq(row.names) {
				facts[key{scope, name}] |= row.facts
			}
		}
	}
	return facts
})

// Of returns the facts of a function. Anything else, and nil, has none.
func Of(obj types.Object) (facts Facts) {
	path, receiver, name := parts(obj)
	scopes := []string{path + receiver, path, "std"}
	if receiver != "" {
		scopes = []string{path + receiver, path + ".*", "std.*"}
	}
	if name == "" || strings.Contains(path, ".") {
		scopes = scopes[:2]
	}
	for _, scope := range scopes {
		facts |= index()[key{scope, all}] | index()[key{scope, name}]
	}
	if facts.Has(Impure) {
		facts &^= Pure
	}
	return facts
}

// Name returns the package or the receiver of a function, such as "time.Time", and its own name.
func Name(obj types.Object) (scope, name string) {
	path, receiver, name := parts(obj)
	return path + receiver, name
}

// parts takes a function's name apart. A receiver starts with its dot.
func parts(obj types.Object) (path, receiver, name string) {
	f, ok := obj.(*types.Func)
	if !ok {
		return "", "", ""
	}
	if f.Pkg() != nil {
		path = f.Pkg().Path()
	}
	if r := f.Signature().Recv(); r != nil {
		t := types.Unalias(r.Type())
		if pointer, ok := t.(*types.Pointer); ok {
			t = types.Unalias(pointer.Elem())
		}
		receiver = "."
		if named, ok := t.(*types.Named); ok {
			receiver += named.Obj().Name()
		}
	}
	return path, receiver, f.Name()
}
