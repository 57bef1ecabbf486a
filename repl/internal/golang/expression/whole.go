package expression

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
)

// This file is the top of the tree: what the place of an expression asks of it, and the function around it.

// require starts over if v is missing wherever some column is, since that column then needs no flag.
func (t *translator) require(v *value) *value {
	before := len(t.required)
	for _, c := range t.columns {
		if slices.Contains(v.missing, c.flag) {
			t.required = append(t.required, c.Path)
		}
	}
	if len(t.required) > before {
		panic(again{})
	}
	return v
}

// all translates the whole expression.
func (t *translator) all() {
	body := ast.Unparen(t.root)
	if call := t.callOf("As", body); call != nil {
		t.arity(call, 2, 2, `As(qty*price, "total")`)
		t.made.name, body = t.newName(call.Args[1]), ast.Unparen(call.Args[0])
	}
	if t.Place == check.ConditionPlace {
		v := t.certain(t.require(t.test(body, true)))
		t.refuseSteady(body, v, "condition")
		t.function(v, "bool", "")
		return
	}
	v := t.operand(body)
	if name, ok := t.asName(v); ok {
		t.made.columns = []word{name}
		return
	}
	if call := t.callOf("Trunc", body); call != nil {
		t.made.stem = t.unitOf(call.Args[1])
	}
	if check.IsError(v.typ) { // which would mean that the function has failed
		v = derived(body, types.Universe.Lookup("any").Type(), v.code, v)
	}
	switch t.checkResult(body, t.require(v)); {
	case t.Place == check.ListPlace:
		t.function(v, t.typeText(v.typ), "nil")
	case len(v.missing) == 0:
		t.function(v, t.typeText(v.typ), "")
	default:
		flagged := *v
		flagged.code += ", false"
		t.function(&flagged, "("+t.typeText(v.typ)+", bool)", t.zero(v.typ)+", true")
	}
}

func (t *translator) newName(arg ast.Expr) word {
	v := t.operand(arg)
	name, _ := v.text()
	if name == "" {
		t.fail(arg, `As takes the new name in quotes, as in As(qty*price, "total")`)
	}
	return word{name, t.asString(v).code}
}

// asName returns the name of a column, if the expression is just that column.
func (t *translator) asName(v *value) (name word, ok bool) {
	if v.column != nil && t.Place != check.ListPlace {
		return v.column.name, true
	}
	if v.varies || !isString(v.typ) || len(v.setup)+len(v.missing) > 0 {
		return name, false
	}
	text, known := v.text()
	v = t.asString(v)
	if known && !t.Place.TakesName() && t.made.name.text != "" {
		_, _, err := t.Columns.Find(text)
		return word{text, v.code}, err == nil
	}
	if !known && t.Place.TakesName() {
		t.made.result = v.code
	}
	return word{text, v.code}, t.Place.TakesName()
}

func (t *translator) checkResult(body ast.Expr, v *value) {
	_, isList := v.typ.Underlying().(*types.Slice)
	switch _, isFunc := v.typ.Underlying().(*types.Signature); {
	case v.isNil():
		t.fail(body, "nil has no type, so it makes no column")
	case isFunc:
		t.failWith(body, "Call it, with the columns that it takes.", "%s is a function", t.typed(body))
	case t.Place == check.ListPlace && !isList:
		t.failWith(body, "For one row of each, use Map.", "%s needs a slice, and %s is %s", t.Operator, t.typed(body), v.typeName())
	case v.constant != nil && t.made.name.text == "" && t.Place.TakesName() && slices.Contains(t.Columns.Names, v.code):
		t.failWith(body, fmt.Sprintf("For the column, write %q or Col(%[1]q).", v.code), "%s is a number here, and there is a column of that name", v.code)
	case t.Place == check.KeyPlace && t.Operator == "Map":
		t.refuseSteady(body, v, "result")
	case t.Place == check.KeyPlace || t.Place == check.KeyColumnPlace:
		t.refuseSteady(body, v, "key")
	}
}

func (t *translator) refuseSteady(body ast.Expr, v *value, role string) {
	if v.varies {
		return
	}
	hint := "Name a column without quotes, or with Col(name) if its name is in a variable."
	if v.constant != nil && isWhole(v.typ) && len(t.Columns.Names) > 0 {
		hint = fmt.Sprintf("A column goes by its name and not by its number, as in %s(%q).", t.Operator, t.Columns.Names[0])
	}
	t.failWith(body, hint, "%s uses no column, so this %s would be the same for every row", t.typed(body), role)
}

const (
	mostColumns    = 60   // so that a function has no more parameters than Go's reflection allows
	mostOperations = 1000 // since the time to lower a function grows faster than its branches do
)

func (t *translator) refuseHuge() {
	operations := 0
	for n := range ast.Preorder(t.root) {
		switch n.(type) {
		case *ast.BinaryExpr, *ast.UnaryExpr, *ast.CallExpr, *ast.IndexExpr:
			operations++
		}
	}
	if operations > mostOperations {
		t.failWith(t.root, "Look values up with In, in a map, or by a Join.", "an expression can have at most 1,000 operators and calls")
	}
}

// function writes that of one row. It returns ifMissing where v is.
func (t *translator) function(v *value, results, ifMissing string) {
	if len(t.columns) > mostColumns {
		t.failWith(t.root, "Compute it in parts with WithColumn, or Unpivot the columns and use Agg.", "an expression can use at most %d columns", mostColumns)
	}
	slices.SortStableFunc(t.columns, func(a, b *column) int { return int(a.first - b.first) })
	var params, flags []string
	for _, c := range t.columns {
		params, t.made.columns = append(params, c.param+" "+t.typeText(c.typ)), append(t.made.columns, c.name)
		if c.flag != "" {
			flags, t.made.gaps = append(flags, c.flag+" bool"), append(t.made.gaps, c.name)
		}
	}
	body := slices.Clone(v.setup)
	if len(v.missing) > 0 {
		body = append(body, when(v.isMissing(), "return "+ifMissing))
	}
	t.made.result = fmt.Sprintf("func(%s) %s {\n%sreturn %s\n}", strings.Join(append(params, flags...), ", "), results, lines(body), v.code)
	t.made.isFunc = true
}
