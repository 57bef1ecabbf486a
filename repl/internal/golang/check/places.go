package check

import (
	"go/ast"
	"go/types"
	"slices"
)

// Place says what an argument of an operator may be, besides what its Go type allows.
type Place int

// The places.
const (
	NoPlace Place = iota

	// These are where a function of one row goes.
	ValuePlace
	ConditionPlace
	ListPlace
	KeyPlace

	// These are where a column's name goes.
	ColumnPlace
	KeyColumnPlace
	NamePlace // for a name without quotes, and no other expression
)

// TakesName reports whether a string is a column's name there.
func (p Place) TakesName() bool { return p >= ColumnPlace }

// MethodPlace returns the place of argument i of an RDD's or an Aggregate's method.
func MethodPlace(method string, i int) Place {
	at := func(applies bool, p Place) Place {
		if applies {
			return p
		}
		return NoPlace
	}
	switch method {
	case "Map":
		return ValuePlace
	case "MapValues":
		return at(i == 0, ValuePlace)
	case "WithColumn":
		return at(i == 1, ValuePlace)
	case "Filter":
		return at(i == 0, ConditionPlace)
	case "FlatMap", "FlatMapValues":
		return at(i == 0, ListPlace)
	case "KeyBy", "GroupBy", "SortBy":
		return at(i == 0, KeyPlace)
	case "Select":
		return ColumnPlace
	case "OrderBy", "Agg", "Window", "Pivot":
		return KeyColumnPlace
	case "Limit":
		return at(i > 0, KeyColumnPlace)
	case "Drop", "DropNulls", "Unpivot", "Explode":
		return NamePlace
	case "Within", "Extract":
		return at(i == 0, NamePlace)
	case "FillNulls":
		return at(i > 0, NamePlace)
	case "Rename":
		return at(i%2 == 0, NamePlace)
	}
	return NoPlace
}

// FunctionPlace is MethodPlace for the functions of package rdd that are preloaded.
func FunctionPlace(function string, i int) Place {
	switch {
	case slices.Contains([]string{"On", "AsOf", "Cols", "Except"}, function):
		return NamePlace
	case i == 0 || function == "Corr":
		return ColumnPlace
	}
	return NoPlace
}

// Helpers lists the functions that there are only inside an expression.
func Helpers() []string {
	return []string{"As", "Coalesce", "Col", "Div", "If", "In", "Matches", "Trunc", "Try"}
}

// operator returns the name of what a call calls and the places of its arguments, or nil if it has none.
func (u *Unit) operator(call *ast.CallExpr) (name string, places func(string, int) Place) {
	var callee types.Object
	switch f := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		if d := u.decls[u.Info.Uses[f]]; d != nil && d.Preloaded && d.Kind == Var {
			callee = d.Object
		}
	case *ast.SelectorExpr:
		selection := u.Info.Selections[f]
		if selection != nil && selection.Kind() == types.MethodVal && isEngines(selection.Obj().Type().(*types.Signature).Recv().Type(), "RDD", "Aggregate") {
			return f.Sel.Name, MethodPlace
		}
		if obj := u.Info.Uses[f.Sel]; selection == nil && obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == module+"rdd" {
			callee = obj
		}
	}
	if callee != nil && (MakesAggregate(callee.Type()) || FunctionPlace(callee.Name(), 0) == NamePlace) {
		return callee.Name(), FunctionPlace
	}
	return "", nil
}

// MakesAggregate reports whether t is the type of a function that gives an rdd.Aggregate.
func MakesAggregate(t types.Type) bool {
	f, ok := t.(*types.Signature)
	return ok && f.Results().Len() == 1 && isEngines(f.Results().At(0).Type(), "Aggregate")
}

// isEngines reports whether t is one of some types of package rdd, or a pointer to one.
func isEngines(t types.Type, names ...string) bool {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == module+"rdd" && slices.Contains(names, named.Obj().Name())
}
