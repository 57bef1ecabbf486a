package expression

import (
	"go/ast"
	"go/token"
	"go/types"
)

// operand translates a node that must be one value.
func (t *translator) operand(node ast.Expr) *value {
	v := t.value(node)
	if several, ok := v.typ.(*types.Tuple); ok {
		t.failWith(node, "Put it in a function of your own that returns one.", "%s gives %d values, and an expression takes one, or one and an error", t.typed(node), several.Len())
	}
	if _, isBuiltin := v.object.(*types.Builtin); isBuiltin || v.isType {
		root, _ := ast.Unparen(node).(*ast.Ident)
		t.refuseAsValue(node, root, v)
	}
	return v
}

// argument is operand for where a type may stand too.
func (t *translator) argument(node ast.Expr) *value {
	if v := t.value(node); v.isType || v.isSingle() {
		return v
	}
	return t.operand(node)
}

func (v *value) isSingle() bool {
	_, several := v.typ.(*types.Tuple)
	_, isBuiltin := v.object.(*types.Builtin)
	return !several && !isBuiltin
}

func (t *translator) operands(nodes ...ast.Expr) (values []*value) {
	for _, node := range nodes {
		if node != nil {
			values = append(values, t.operand(node))
		}
	}
	return values
}

// value translates a node, which may also be a type or a function.
func (t *translator) value(node ast.Expr) *value {
	if v := t.givenAt(node); v != nil {
		return v
	}
	switch node := node.(type) {
	case *ast.Ident:
		return t.name(node)
	case *ast.ParenExpr:
		return t.value(node.X).at(node)
	case *ast.SelectorExpr:
		return t.selector(node)
	case *ast.CallExpr:
		return t.settled(t.call(node).at(node))
	case *ast.BinaryExpr:
		return t.settled(t.binary(node))
	case *ast.UnaryExpr:
		return t.settled(t.unary(node))
	case *ast.IndexExpr:
		return t.settled(t.index(node))
	case *ast.SliceExpr:
		return t.plain(node, token.HighestPrec, t.operands(node.X, node.Low, node.High, node.Max)...)
	case *ast.StarExpr:
		return t.plain(node, token.UnaryPrec, t.argument(node.X))
	case *ast.TypeAssertExpr:
		return t.plain(node, token.HighestPrec, t.operand(node.X), t.opaque(node.Type))
	case *ast.CompositeLit:
		return t.plain(node, token.HighestPrec, append([]*value{t.opaque(node.Type)}, t.elements(node)...)...)
	}
	return t.opaque(node)
}

// plain returns the value of an operation that means just what it does in Go.
func (t *translator) plain(node ast.Expr, binds int, operands ...*value) *value {
	v := t.apply(node, t.asTyped(node, binds, operands...))
	v.risky = v.risky || v.constant == nil
	return t.settled(v)
}

// elements returns the keys and values in a literal, and in those within it that leave their type out.
func (t *translator) elements(node ast.Expr) (values []*value) {
	add := func(part ast.Expr) {
		if inner, ok := part.(*ast.CompositeLit); ok && inner.Type == nil {
			values = append(values, t.elements(inner)...)
		} else {
			values = append(values, t.operand(part))
		}
	}
	for _, element := range node.(*ast.CompositeLit).Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if id, isName := pair.Key.(*ast.Ident); !isName || t.isFree(id) {
				add(pair.Key)
			}
			element = pair.Value
		}
		add(element)
	}
	return values
}

func (t *translator) index(node *ast.IndexExpr) *value {
	whole, key := t.argument(node.X), t.argument(node.Index)
	if element := t.elementType(whole); element != nil {
		pointer := t.apply(node, t.asTyped(node, token.HighestPrec, t.retyped(whole, types.NewSlice(types.NewPointer(element))), key))
		pointer.risky = true
		return t.target(pointer, element)
	}
	switch list := whole.typ.Underlying().(type) {
	case *types.Map:
		if key = t.passed(key, list.Key()); isFixed(list.Elem()) {
			whole = t.lifted(whole)
		}
	case *types.Slice:
		if isFixed(list.Elem()) {
			whole = t.lifted(whole)
		}
	}
	v := t.apply(node, t.asTyped(node, token.HighestPrec, whole, key))
	v.risky = true
	return v
}

// target returns what a pointer points to, with nil as a missing value.
func (t *translator) target(pointer *value, typ types.Type) *value {
	pointer = t.stored(pointer)
	v, flag := derived(pointer.node, typ, "(*"+pointer.code+")", pointer), t.fresh("missing")
	v.setup, v.missing = append(v.setup, flag+" := "+t.absence(pointer).code), union(v.missing, []string{flag})
	return v
}

// opaque translates a type or a function literal, in which only the names from outside are looked at.
func (t *translator) opaque(node ast.Expr) *value {
	var outside []*value
	ast.Inspect(node, func(n ast.Node) bool {
		x, _ := n.(ast.Expr)
		v := t.outside(x)
		if v != nil {
			outside = append(outside, v)
		}
		return v == nil
	})
	if array, ok := node.(*ast.ArrayType); ok {
		if _, counted := array.Len.(*ast.Ellipsis); counted { // which is no type by itself
			f := t.asTyped(node, token.HighestPrec, outside...)
			return &value{node: node, code: f.write(func(i, _ int) string { return outside[i].code }), binds: token.HighestPrec, direct: true}
		}
	}
	return t.apply(node, t.asTyped(node, token.HighestPrec, outside...))
}
