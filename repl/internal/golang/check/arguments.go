package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// An operator's argument such as qty > 5 is no Go where it stands, and its types are known only
// when the operator is called. So a unit is checked once as typed, to learn which calls are
// operators and which arguments are not plain Go. Each of those is then replaced: a bare name by
// its string, and any other by a call that hands the Expression, and what it uses, to the session.

// Edit is an argument that has been replaced, as a saved program must know it.
type Edit struct {
	From, To token.Pos
	// Either With is the text that stands there now, or Expression is not nil.
	With       string
	Expression *Expression
	// Let, if valid, is where the call of Let goes that gives the expression a name. That name is With.
	Let token.Pos
}

// marker replaces the arguments of one unit.
type marker struct {
	*Unit
	errs  []types.Error
	stack []ast.Node // from a declaration down to the call
}

// replaceArguments reports whether there were any to replace.
func (u *Unit) replaceArguments(errs []types.Error) bool {
	if u.replaced || len(u.Items) == 0 || u.scope.asker == nil || u.scope.Files.IsTranslation(u.Items[0].Start) {
		return false
	}
	u.replaced = true
	for _, decl := range u.code {
		marker{Unit: u, errs: errs}.replaceUnder(decl)
	}
	for _, finish := range u.lets {
		finish()
	}
	return u.Edits != nil || u.lets != nil
}

func (m marker) replaceUnder(root ast.Node) {
	ast.PreorderStack(root, slices.Clone(m.stack), func(n ast.Node, stack []ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			marker{m.Unit, m.errs, stack}.replaceIn(call)
		}
		return true
	})
}

func (m marker) replaceIn(call *ast.CallExpr) {
	operator, placeOf := m.operator(call)
	if operator == "Map" {
		m.replaceInMap(call)
		return
	}
	for i := 0; placeOf != nil && i < len(call.Args); i++ {
		switch place := placeOf(operator, i); {
		case place == NoPlace || call.Ellipsis.IsValid() && i == len(call.Args)-1:
		case place.TakesName() && m.replaceName(&call.Args[i], operator):
		case place == NamePlace:
		case m.isPlainGo(call.Args[i], operator, place):
			m.watchComputedName(call, call.Args[i], place)
		case place.TakesName():
			m.replaceWithLabel(call, i, m.expression(call.Args[i], operator, place))
		default:
			m.replaceWithAsk(&call.Args[i], operator, place)
		}
	}
}

// replaceInMap puts several arguments in one slice, since Map has one parameter.
func (m marker) replaceInMap(call *ast.CallExpr) {
	if len(call.Args) == 0 || call.Ellipsis.IsValid() || m.isPlainGo(call.Args[0], "Map", ValuePlace) {
		return
	}
	place := KeyPlace // where a constant is refused: strings alone were meant for names
	if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !m.isLoneString(arg) }) {
		place = ValuePlace
	}
	for i, arg := range call.Args {
		if !m.isSet(arg) {
			m.replaceWithAsk(&call.Args[i], "Map", place)
		}
	}
	if len(call.Args) > 1 || m.isSet(call.Args[0]) {
		call.Args = []ast.Expr{&ast.CompositeLit{Type: sliceOfAny(), Lbrace: call.Lparen, Elts: call.Args, Rbrace: call.Rparen}}
		m.Edits = append(m.Edits, Edit{From: call.Lparen, To: call.Lparen + 1, With: "([]any{"}, Edit{From: call.Rparen, To: call.Rparen + 1, With: "})"})
	}
}

func (m marker) replaceWithAsk(arg *ast.Expr, operator string, place Place) {
	e := m.expression(*arg, operator, place)
	*arg = m.ask(e)
	m.Edits = append(m.Edits, Edit{From: e.Start, To: e.End(), Expression: e})
}

// replaceWithLabel puts a made-up name in the place of argument i, and has Let say what that stands for.
func (m marker) replaceWithLabel(call *ast.CallExpr, i int, e *Expression) {
	label := "=" + strconv.Itoa(i+1)
	if m.method(call) == nil { // an aggregate prints its arguments
		label = "=" + e.Shown() + strings.Repeat(" ", i)
	}
	call.Args[i] = quoted(e.Start, label)
	m.Edits = append(m.Edits, Edit{From: e.Start, To: e.End(), With: strconv.Quote(label), Expression: e, Let: m.letPlace(call)})
	m.let(call, label, e)
}

func quoted(pos token.Pos, text string) ast.Expr {
	return &ast.BasicLit{ValuePos: pos, Kind: token.STRING, Value: strconv.Quote(text)}
}

// hasError reports whether the unit, as typed, has a mistake within x, other than that x is no string.
func (m marker) hasError(x ast.Expr) bool {
	from, to := x.Pos(), End(x)
	return slices.ContainsFunc(m.errs, func(e types.Error) bool {
		isMisplaced := e.Pos == from && strings.HasPrefix(e.Msg, "cannot use ") && strings.Contains(e.Msg, " as string value in argument")
		return e.Pos >= from && e.Pos < to && !isMisplaced
	})
}

// isPlainGo reports whether an argument means in its place what Go says.
func (m marker) isPlainGo(arg ast.Expr, operator string, place Place) bool {
	t := m.Info.TypeOf(arg)
	if several, ok := t.(*types.Tuple); ok && several.Len() > 1 && !IsError(several.At(several.Len()-1).Type()) {
		t = several.At(0).Type()
	}
	if t == nil || m.isShells(arg) && !isEngines(t, "Order") {
		return false
	}
	element := t
	if list, ok := t.Underlying().(*types.Slice); ok {
		element = list.Elem()
	}
	switch _, isFunc := t.Underlying().(*types.Signature); {
	case isFunc || isEngines(t, "Expression"):
		return true
	case !place.TakesName():
		_, isParameter := t.(*types.TypeParam)
		return !m.hasError(arg) && (types.IsInterface(t) && !isParameter || t == types.Typ[types.UntypedNil] ||
			operator == "Map" && types.IsInterface(element) || place == KeyPlace && m.isLoneString(arg))
	case isEngines(element, "Aggregate"):
		return place == KeyColumnPlace && operator != "Limit" && operator != "OrderBy"
	case isEngines(t, "Order"):
		return operator == "OrderBy"
	}
	return m.isSet(arg) || !m.hasError(arg) && (isString(element) || element != t || types.IsInterface(t)) // Sum(slice) is for Go to refuse
}

// isSet reports whether x calls Cols or Except, whose own arguments may be bare.
func (m marker) isSet(x ast.Expr) bool {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return false
	}
	name, _ := m.operator(call)
	return name == "Cols" || name == "Except"
}

// IsError reports whether t is error.
func IsError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

func isString(t types.Type) bool { return types.Identical(types.Default(t), types.Typ[types.String]) }

func (m marker) isLoneString(arg ast.Expr) bool {
	_, isLiteral := arg.(*ast.BasicLit)
	return isLiteral && isString(m.Info.TypeOf(arg))
}

// isShells reports whether x is just a name that the shell has preloaded.
func (m marker) isShells(x ast.Expr) bool {
	id, ok := x.(*ast.Ident)
	return ok && m.decls[m.Info.Uses[id]] != nil && m.decls[m.Info.Uses[id]].Preloaded
}

func (m marker) isRDD(x ast.Expr) bool {
	t := m.Info.TypeOf(x)
	return t != nil && isEngines(t, "RDD", "Context")
}

// replaceName replaces a column's bare name or path with its string, and Col(x) with x.
func (m marker) replaceName(arg *ast.Expr, operator string) bool {
	if call, ok := (*arg).(*ast.CallExpr); ok && m.helper(call) == "Col" && len(call.Args) == 1 && m.isKnownString(call.Args[0]) {
		m.Edits = append(m.Edits, Edit{From: call.Pos(), To: call.Lparen + 1}, Edit{From: End(call.Args[0]), To: call.Rparen + 1})
		*arg = call.Args[0]
		return true
	}
	root, path := Dotted(*arg)
	if root == nil || Plain(root.Name) == "_" || !m.givesWay(*arg, root, operator) {
		return false
	}
	m.Edits = append(m.Edits, Edit{From: root.Pos(), To: End(*arg), With: strconv.Quote(path)})
	*arg = quoted(root.Pos(), path)
	return true
}

// givesWay reports whether a name or path can only be a column's.
func (m marker) givesWay(path ast.Expr, root *ast.Ident, operator string) bool {
	switch obj := m.lookup(root, nil).(type) {
	case nil, *types.Builtin, *types.TypeName:
		return true
	case *types.PkgName:
		return !m.Info.Types[path].IsValue()
	case *types.Nil:
		return false
	default:
		return isEngines(obj.Type(), "RDD", "Context") || m.isShells(root) && (operator != "OrderBy" || !isEngines(obj.Type(), "Order"))
	}
}

func (m marker) isKnownString(x ast.Expr) bool {
	t := m.Info.TypeOf(x)
	return t != nil && isString(t) && !m.hasError(x)
}

// Dotted returns the first name of x and all of it, if x is names with dots between them. Else root is nil.
func Dotted(x ast.Expr) (root *ast.Ident, path string) {
	switch x := x.(type) {
	case *ast.Ident:
		return x, Plain(x.Name)
	case *ast.SelectorExpr:
		root, path = Dotted(x.X)
		return root, path + "." + x.Sel.Name
	}
	return nil, ""
}

// watchComputedName has a name that plain Go computes refused, if it is made from a variable that is also a column.
func (m marker) watchComputedName(call *ast.CallExpr, arg ast.Expr, place Place) {
	if root, _ := Dotted(arg); root != nil || !place.TakesName() || !m.isKnownString(arg) || m.isSet(arg) {
		return
	}
	e := m.expression(arg, "", NamePlace)
	for _, name := range e.Names {
		if name.Users {
			e.Given = nil
			m.let(call, "", e)
			return
		}
	}
}

// method returns what a call calls, if that is a method.
func (m marker) method(call *ast.CallExpr) *ast.SelectorExpr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && m.Info.Selections[selector] != nil {
		return selector
	}
	return nil
}
