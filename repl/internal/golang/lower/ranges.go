package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// countArrays makes for i := range *p a loop over the array's length. Go does not
// evaluate the operand there, so p may be nil, but package ssa would.
func countArrays(file *ast.File, info *types.Info) {
	for n := range ast.Preorder(file) {
		loop, ok := n.(*ast.RangeStmt)
		if !ok || loop.Value != nil {
			continue
		}
		x := ast.Unparen(loop.X)
		operand := info.Types[x]
		t := operand.Type.Underlying()
		if p, ok := t.(*types.Pointer); ok {
			t = p.Elem().Underlying()
		}
		if array, ok := t.(*types.Array); ok && !callsOrReceives(x, info) {
			operand.Type, operand.Value = types.Typ[types.Int], constant.MakeInt64(array.Len())
			info.Types[x] = operand
		}
	}
}

func callsOrReceives(x ast.Expr, info *types.Info) (found bool) {
	ast.Inspect(x, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			found = found || !info.Types[n.Fun].IsType() && info.Types[n].Value == nil
		case *ast.UnaryExpr:
			found = found || n.Op == token.ARROW
		}
		return !found
	})
	return found
}
