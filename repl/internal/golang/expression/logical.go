package expression

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// boolean checks that v is a condition.
func (t *translator) boolean(v *value) *value {
	switch {
	case v.isNil():
		return t.unknown(v.node)
	case isBool(v.typ) && isUntyped(v.typ):
		return v
	case isBool(v.typ) || v.isBlank():
		return t.converted(t.fitted(v, types.Typ[types.Bool]), types.Typ[types.Bool])
	}
	hint := t.hint([]*value{v})
	if text, isText := v.text(); isText && v.node == t.root {
		hint = "Leave the quotes out: " + t.Operator + "(" + text + ")"
	} else if hint == "" && v.varies {
		hint = "Compare it with something, as in " + t.typed(v.node) + " != nil."
	}
	t.failWith(v.node, hint, "%s is %s, where a condition belongs", t.typed(v.node), v.typeName())
	return nil
}

// unknown returns a condition that is always missing.
func (t *translator) unknown(node ast.Expr) *value {
	v := derived(node, types.Typ[types.Bool], "false")
	v.missing = []string{"true"}
	return v
}

func (t *translator) not(x *value) *value {
	v := derived(x.node, x.typ, "!"+x.atLeast(token.HighestPrec), x)
	v.binds = token.UnaryPrec
	return v
}

// certain returns a condition that is false where x is missing.
func (t *translator) certain(x *value) *value {
	if len(x.missing) == 0 {
		return x
	}
	v := derived(x.node, x.typ, x.isPresent()+" && "+x.atLeast(token.LAND.Precedence()), x)
	v.missing, v.binds = nil, token.LAND.Precedence()
	return v
}

// logical returns x && y or x || y, with SQL's three values. It computes y only if x has not decided.
func (t *translator) logical(node ast.Expr, op token.Token, x, y *value) *value {
	if len(y.setup) == 0 && len(union(x.missing, y.missing)) == min(len(x.missing), len(y.missing)) {
		return t.apply(node, formOf("§ "+op.String()+" §", op.Precedence(), x, y))
	}
	name := t.fresh("v")
	v := derived(node, types.Typ[types.Bool], name, x, y)
	open, soFar := "!"+name, func(operand *value) string { return t.certain(operand).code }
	if op == token.LAND {
		open, soFar = name, func(operand *value) string {
			if len(operand.missing) == 0 {
				return operand.code
			}
			return operand.isMissing() + " || " + operand.code
		}
	}
	declared, second := []string{name + " := " + soFar(x)}, append(slices.Clip(y.setup), name+" = "+soFar(y))
	if len(v.missing) > 0 {
		flag := t.fresh("unknown")
		declared, second = append(declared, flag+" := false"), append(second, flag+" = "+open+" && ("+v.isMissing()+")")
		v.missing = []string{flag}
	}
	v.setup = slices.Concat(x.setup, declared, []string{when(open, second...)})
	return v
}

// test returns a condition that holds just where a node has a value, if missing counts as not holding.
// Since false and missing need not be told apart, it is plainer code than that of the node's own value.
func (t *translator) test(node ast.Expr, want bool) *value {
	switch node := ast.Unparen(node).(type) {
	case *ast.UnaryExpr:
		if node.Op == token.NOT {
			return t.test(node.X, !want)
		}
	case *ast.BinaryExpr:
		if node.Op == token.LAND || node.Op == token.LOR {
			x := t.test(node.X, want)
			y := t.lazily(func() *value { return t.test(node.Y, want) })
			if (node.Op == token.LAND) == want {
				return t.both(node, x, y)
			}
			return t.either(node, x, y)
		}
	}
	v := t.boolean(t.operand(node))
	if !want {
		return t.not(v)
	}
	return v
}

func (t *translator) both(node ast.Expr, x, y *value) *value {
	if len(y.setup) > 0 {
		return t.logical(node, token.LAND, t.certain(x), t.certain(y))
	}
	return t.apply(node, formOf("§ && §", token.LAND.Precedence(), x, y))
}

func (t *translator) either(node ast.Expr, x, y *value) *value {
	if len(y.setup) > 0 || !slices.Equal(x.missing, y.missing) {
		x, y = t.certain(x), t.certain(y)
	}
	return t.logical(node, token.LOR, x, y)
}
