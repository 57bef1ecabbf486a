package effect

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/stdlib"
)

var (
	// unchanging holds the types through which compiled code changes nothing, or
	// only by methods that lend follows.
	unchanging = []string{"error", "fmt.Stringer", "context.Context", "sort.Interface", "container/heap.Interface", "reflect.Type",
		"encoding/binary.ByteOrder", "image/color.Color", "*time.Location", "*regexp.Regexp", "*" + known.Expr + ".Pattern", "*unicode.RangeTable",
		"[]*unicode.RangeTable", "*hash/crc32.Table", "*hash/crc64.Table", "*encoding/base64.Encoding", "*encoding/base32.Encoding",
		"net/netip.Addr", "net/netip.Prefix"}
	printingMethods = []string{"String", "Error", "GoString", "Format", "MarshalJSON", "MarshalText", "LogValue"}
)

// IsPrinting reports whether the standard library may call a method of that name on any value that it prints or encodes.
func IsPrinting(method string) bool { return slices.Contains(printingMethods, method) }

// isCompiled reports whether t is a named type of the library.
func isCompiled(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && !check.IsUsers(named.Obj())
}

// libraryFunc is a compiled function, whose receiver counts as its first parameter.
type libraryFunc struct {
	*types.Func
	facts  known.Facts
	params []*types.Var
	// summary is not nil for a function of an imported package.
	summary *stdlib.Effect
}

func newLibraryFunc(f *types.Func) libraryFunc {
	params := slices.Collect(f.Signature().Params().Variables())
	if receiver := f.Signature().Recv(); receiver != nil {
		params = slices.Insert(params, 0, receiver)
	}
	return libraryFunc{f, known.Of(f), params, nil}
}

// OnArgument reports whether a call of a function of the standard library may change what an argument leads to,
// counting the receiver, and whether its results may lead into that.
func OnArgument(callee *types.Func, i int) (writes, passesOn bool) {
	f := newLibraryFunc(callee)
	return i < len(f.params) && f.writes(i), i < len(f.params) && f.passesOn(i)
}

// IsHarmless reports whether a call of a library function has no effect, and changes and calls none of its arguments.
func IsHarmless(callee *types.Func) bool {
	f := newLibraryFunc(callee)
	for i := range f.params {
		if f.calls(i) || f.writes(i) {
			return false
		}
	}
	return f.facts.Has(known.Pure)
}

// library applies a call of a compiled function, whose receiver is among args.
func (a *analysis) library(site ssa.Instruction, callee *types.Func, args []set) set {
	f, made := resolve(a.packages, callee), a.made(site)
	a.impure = a.impure || !f.facts.Has(known.Pure)
	a.varies = a.varies || f.facts.Has(known.Varies)
	args = args[:min(len(args), len(f.params))]
	results, holds := set{}, f.facts.Has(known.Holds)
	if union(results, made); f.summary != nil {
		union(results, a.apply(f.summary, args))
	}
	for i, arg := range args {
		if f.calls(i) {
			union(results, a.callBack(site, args, i))
			continue
		}
		if f.writes(i) {
			a.storeThrough(argument(site, i), a.writable(arg, !holds), nil)
		}
		switch {
		case !f.passesOn(i):
		case !isAny(f.params[i].Type()):
			union(results, arg)
		case holds && i > 0:
			a.keep(args[0], arg)
		default:
			a.keep(made, arg)
		}
	}
	if f.returnsAny() {
		union(results, reached(results))
	}
	return results
}

// argument returns argument i of a call, counting its receiver, or nil if that is not known.
func argument(site ssa.Instruction, i int) ssa.Value {
	if call, ok := site.(ssa.CallInstruction); ok && call.Common().StaticCallee() != nil && i < len(call.Common().Args) {
		return call.Common().Args[i]
	}
	return nil
}

// callBack calls argument i, with anything that the other arguments lead to.
func (a *analysis) callBack(site ssa.Instruction, args []set, i int) set {
	others := set{}
	for k, arg := range args {
		if k != i {
			union(others, reached(arg))
		}
	}
	const mostParams = 4
	return a.callValue(site, args[i], slices.Repeat([]set{others}, mostParams))
}

// writable returns what a write through an argument may change. The library's own
// variables, such as os.Stdout, are made to be shared.
func (a *analysis) writable(arg set, deep bool) set {
	if deep {
		arg = reached(arg)
	}
	objects := set{}
	for o := range arg {
		if (!o.library || o.imported != "") && o.function == nil && o.compiled == nil {
			objects[o] = true
		}
	}
	return objects
}

func isAny(t types.Type) bool {
	if slice, ok := t.(*types.Slice); ok {
		t = slice.Elem()
	}
	inter, ok := t.Underlying().(*types.Interface)
	return ok && inter.Empty()
}

func (f libraryFunc) returnsAny() bool {
	return slices.ContainsFunc(slices.Collect(f.Signature().Results().Variables()), func(v *types.Var) bool { return isAny(v.Type()) })
}

func (f libraryFunc) isReceiver(i int) bool { return i == 0 && f.Signature().Recv() != nil }

// calls reports whether f may call parameter i.
func (f libraryFunc) calls(i int) bool {
	return isFunc(f.params[i].Type()) && !f.facts.Has(known.Defers) || i == 1 && f.FullName() == "slices.sortBy"
}

// passesOn reports whether f's results, or its receiver afterwards, may lead into parameter i.
func (f libraryFunc) passesOn(i int) bool {
	t := f.params[i].Type()
	switch name := t.String(); {
	case f.facts.Has(known.Fresh):
		return false
	case name == "context.Context" || name == "error" || name == "sort.Interface":
		return true
	case slices.Contains(unchanging, name):
		return false
	case f.Pkg() != nil && f.Pkg().Path() == "math/big":
		return f.isReceiver(i) || f.writes(i)
	}
	return true
}

// writes reports whether f may change what parameter i leads to.
func (f libraryFunc) writes(i int) bool {
	t := f.params[i].Type()
	switch {
	case !refersToMemory(t):
		return false
	case f.summary != nil:
		return has(f.summary.Params, i) && !slices.Contains(unchanging, t.String())
	case i == 0 && f.facts.Has(known.WritesFirst):
		return true
	case slices.Contains(unchanging, t.String()):
		return false
	case strings.HasPrefix(t.String(), "*math/big."):
		return f.writesNumber(i)
	case f.isReceiver(i):
		return !f.facts.Has(known.KeepsReceiver)
	case f.facts.Has(known.ReadsAll):
		return false
	case !f.facts.Has(known.ReadsValues):
		return true
	case isAny(t):
		return f.facts.Has(known.FillsAny)
	}
	switch t.Underlying().(type) {
	case *types.Slice:
		return f.facts.Has(known.FillsSlice) && i == slices.IndexFunc(f.params, isSlice)
	case *types.Pointer, *types.Interface:
		return true
	}
	return false
}

func isSlice(v *types.Var) bool {
	_, ok := v.Type().Underlying().(*types.Slice)
	return ok
}

// writesNumber is writes for the types of math/big, whose methods return the number that they set.
func (f libraryFunc) writesNumber(i int) bool {
	if f.isReceiver(i) {
		results := f.Signature().Results()
		returnsItself := results.Len() > 0 && types.Identical(results.At(0).Type(), f.params[0].Type())
		return returnsItself && f.Name() != "Num" && f.Name() != "Denom" || f.Name() == "Scan"
	}
	switch f.Name() {
	case "QuoRem", "DivMod":
		return i == 3
	case "GCD":
		return i <= 2
	case "Int", "Rat", "MantExp":
		return f.Signature().Recv() != nil
	}
	return false
}
