package effect

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/host"
)

// noteNumberTest records a type switch's case, or an assertion with an ok, that asks for an int
// or a float64. An assertion without an ok cannot pass a number over, since it panics.
func (a *analysis) noteNumberTest(v *ssa.TypeAssert) {
	switch {
	case !v.CommaOk, isUsedAsItIs(v.X):
	case types.Identical(v.AssertedType, types.Typ[types.Int]):
		a.numbers[keyOf(v.X)] |= host.TestsInt
	case types.Identical(v.AssertedType, types.Typ[types.Float64]):
		a.numbers[keyOf(v.X)] |= host.TestsFloat
	}
}

// isUsedAsItIs reports whether a value also goes somewhere untested, as to fmt in a switch's default.
func isUsedAsItIs(v ssa.Value) bool {
	return v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use.(type) {
		case *ssa.TypeAssert, *ssa.BinOp, *ssa.DebugRef:
			return false
		}
		return true
	})
}

// keyOf says where a value was taken from, as far as the instruction that took it shows.
func keyOf(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Extract:
		return keyOf(v.Tuple)
	case *ssa.Lookup:
		if key, ok := v.Index.(*ssa.Const); ok && key.Value != nil && key.Value.Kind() == constant.String {
			return constant.StringVal(key.Value)
		}
	case *ssa.UnOp:
		if element, ok := v.X.(*ssa.IndexAddr); ok {
			if named, ok := types.Unalias(element.X.Type()).(*types.Named); ok && named.Obj().Name() == "Row" {
				return host.Cell
			}
			return host.Element
		}
	}
	return host.AnyKey
}
