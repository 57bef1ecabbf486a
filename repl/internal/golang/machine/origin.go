package machine

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/stdlib"
)

// Origin is what a function was lowered from. The analysis of effects and the
// other tiers start from there.
type Origin struct {
	SSA  *ssa.Function
	Unit Unit
	// Number is its place among the functions of its unit, which is the same on every run.
	UnitNumber, Number int
}

// Unit tells what the types and names in an SSA function are at run time.
type Unit interface {
	Library() *stdlib.Library
	// Variable returns a pointer to one of a library's, given its full name, or the zero Value.
	Variable(fullName string) reflect.Value
	Type(t types.Type) reflect.Type
	// Function returns nil for a compiled function.
	Function(f *ssa.Function) *Function
	// Compiled returns a function for which Function returns nil. The result is the
	// zero Value for an unexported method that no generic function calls.
	Compiled(f *ssa.Function) reflect.Value
	// Global returns a pointer to a variable.
	Global(g *ssa.Global) reflect.Value
	// Decl returns the user's top-level declaration that obj is, or nil.
	Decl(obj types.Object) *check.Decl
	// Methods returns the interpreted methods that t has now, by name.
	Methods(t reflect.Type) map[string]*Function
	// Implementations returns the interpreted functions that a method of an interface can be.
	Implementations(inter reflect.Type, name string) []*Function
	// NameOf returns the declared name of f, or that of the variable that a literal
	// is given to where it is written; else "".
	NameOf(f *ssa.Function) string
}

// ResultNames returns the names of the results or, for a function that emits its rows, of the
// parameters of emit. It returns nil if they have none.
func (o Origin) ResultNames() []string { return ResultNames(o.SSA.Signature) }

// ResultNames is Origin.ResultNames for any function.
func ResultNames(signature *types.Signature) []string {
	params, results := signature.Params(), signature.Results()
	givesNothing := results.Len() == 0 || results.Len() == 1 && results.At(0).Type() == types.Universe.Lookup("error").Type()
	if n := params.Len(); n > 0 && givesNothing {
		if emit, ok := params.At(n - 1).Type().Underlying().(*types.Signature); ok {
			return namesOf(emit.Params())
		}
	}
	return namesOf(results)
}

// ParamNames returns the names of the parameters, or nil if they have none.
func (o Origin) ParamNames() []string { return namesOf(o.SSA.Signature.Params()) }

func namesOf(list *types.Tuple) (names []string) {
	for v := range list.Variables() {
		switch v.Name() {
		case "":
			return nil
		case "_":
			names = append(names, "")
		default:
			names = append(names, check.Plain(v.Name()))
		}
	}
	return names
}
