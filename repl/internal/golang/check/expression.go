package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
)

// Expression is an operator's argument that may name columns, with what its names mean where it is written.
type Expression struct {
	Text     string
	Start    token.Pos
	Operator string
	Place    Place
	// Names has the identifiers that it does not declare itself, by their offsets in Text.
	Names map[int]Name
	// Given has what is computed where it is written, in order: its variables, the calls
	// on other RDDs, and names of columns.
	Given []Given
}

// Name is what an identifier means, if it is no column. At most one of its first three fields is set.
type Name struct {
	Decl    *Decl
	Literal string // of a constant that a function declares
	Given   *Given
	// Users marks the user's variables, constants and functions, which give way to no column.
	Users bool
	// Local marks a type that a function declares.
	Local bool

	awaited string // the name of a Decl that the same unit is yet to make
}

// Given is a part of an expression whose value comes with it.
type Given struct {
	Index     int
	Node      ast.Expr
	From, To  int  // in the Text
	ByAddress bool // it is a variable
	IsAny     bool // that is its type, whatever it holds
}

// End returns the position after the expression.
func (e *Expression) End() token.Pos { return e.Start + token.Pos(len(e.Text)) }

// Shown returns the text on one line.
func (e *Expression) Shown() string {
	var b strings.Builder
	done := 0
	for t := range lex.Tokens(e.Text) {
		if t.Kind == token.COMMENT {
			continue
		}
		if t.Start > done && done > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
		done = t.End
	}
	return b.String()
}

// End is n.End(), but for the marks that checking adds to some identifiers.
func End(n ast.Node) token.Pos {
	for x := range ast.Preorder(n) {
		if id, ok := x.(*ast.Ident); ok && id.End() == n.End() {
			return id.Pos() + token.Pos(len(Plain(id.Name)))
		}
	}
	return n.End()
}

// text returns x as it was typed.
func (u *Unit) text(x ast.Expr) string {
	for _, item := range u.Items {
		if from := int(x.Pos() - item.Start); from >= 0 && from < len(item.Text) {
			return item.Text[from : End(x)-item.Start]
		}
	}
	return ""
}

func (m marker) expression(arg ast.Expr, operator string, place Place) *Expression {
	e := &Expression{Text: m.text(arg), Start: arg.Pos(), Operator: operator, Place: place, Names: map[int]Name{}}
	free, known, variables := slices.Collect(scoped(arg, false)), map[ast.Node]bool{}, map[types.Object]*Given{}
	give := func(x ast.Expr) *Given {
		t := m.Info.TypeOf(x)
		e.Given = append(e.Given, Given{Index: len(e.Given), Node: x, From: int(x.Pos() - e.Start), To: int(End(x) - e.Start), IsAny: t != nil && types.IsInterface(t)})
		return &e.Given[len(e.Given)-1]
	}
	ast.PreorderStack(arg, nil, func(n ast.Node, stack []ast.Node) bool {
		x, _ := n.(ast.Expr)
		id, isName := n.(*ast.Ident)
		switch {
		case x == nil || isName && !slices.Contains(free, id):
		case !slices.ContainsFunc(stack, isLiteral) && (known[n] || m.isComputedFirst(x, stack)):
			give(x)
			return false
		case isName:
			if obj := m.lookup(id, stack); m.Info.Defs[id] == nil && (obj == nil || obj.Pos() < e.Start || obj.Pos() >= e.End() || !IsUsers(obj)) {
				e.Names[int(id.Pos()-e.Start)] = m.meaning(obj, func() *Given {
					if variables[obj] == nil {
						_, isVariable := obj.(*types.Var)
						give(id).ByAddress = isVariable
						variables[obj] = new(e.Given[len(e.Given)-1])
					}
					return variables[obj]
				})
			}
		default:
			if name := m.nameArgument(x); name != nil {
				known[name] = true
			}
		}
		return true
	})
	return e
}

func isLiteral(n ast.Node) bool {
	_, is := n.(*ast.FuncLit)
	return is
}

// nameArgument returns the argument of a helper that names something, if plain Go computes it.
func (m marker) nameArgument(x ast.Expr) ast.Expr {
	call, ok := x.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || !slices.Contains([]string{"Col", "As", "Trunc"}, m.helper(call)) {
		return nil
	}
	if last := call.Args[len(call.Args)-1]; m.isKnownString(last) && m.Info.Types[last].Value == nil {
		return last
	}
	return nil
}

// isComputedFirst reports whether a part of an expression is plain Go that runs where it is written.
// What can be no column and means nothing counts too, so that Go reports it.
func (m marker) isComputedFirst(x ast.Expr, stack []ast.Node) bool {
	switch x := x.(type) {
	case *ast.Ident:
		var call *ast.CallExpr
		if len(stack) > 0 {
			call, _ = stack[len(stack)-1].(*ast.CallExpr)
		}
		return x.Name == "_" || call != nil && call.Fun == x && m.lookup(x, stack) == nil && m.helper(call) == ""
	case *ast.CallExpr: // a job cannot run for each row
		return m.method(x) != nil && m.isRDD(m.method(x).X)
	case *ast.SelectorExpr: // the function that is written cannot name a local type
		selection := m.Info.Selections[x]
		return selection != nil && selection.Kind() == types.FieldVal && isLocal(selection.Recv()) && !m.hasError(x)
	}
	return false
}

func isLocal(t types.Type) bool {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && IsUsers(named.Obj()) && named.Obj().Parent() != named.Obj().Pkg().Scope()
}

// helper returns the name of the helper that a call calls, or "".
func (m marker) helper(call *ast.CallExpr) string {
	if id, ok := call.Fun.(*ast.Ident); ok && slices.Contains(Helpers(), id.Name) && m.lookup(id, nil) == nil {
		return id.Name
	}
	return ""
}

// lookup returns what an identifier means in Go, or nil. The checker does not say
// for all that stand near a mistake. Inner has the nodes between the call and it.
func (m marker) lookup(id *ast.Ident, inner []ast.Node) types.Object {
	scope := m.Package.Scope()
	for _, n := range slices.Concat(m.stack, inner) {
		switch f := n.(type) {
		case *ast.FuncLit:
			n = f.Type
		case *ast.FuncDecl:
			n = f.Type
		}
		if own := m.Info.Scopes[n]; own != nil {
			scope = own
		}
	}
	_, obj := scope.LookupParent(id.Name, id.Pos())
	return obj
}

func (m marker) meaning(obj types.Object, given func() *Given) Name {
	d := m.decls[obj]
	switch obj := obj.(type) {
	case *types.Var:
		if d != nil && d.Preloaded && d.Name != "sc" {
			return Name{Decl: d}
		}
		return Name{Given: given(), Users: !isEngines(obj.Type(), "RDD", "Context")}
	case *types.Const:
		if basic, isBasic := obj.Type().(*types.Basic); obj.Parent() != m.Package.Scope() && IsUsers(obj) {
			if isBasic && basic.Info()&types.IsUntyped != 0 && basic.Kind() != types.UntypedComplex {
				return Name{Literal: literal(obj.Val(), basic.Kind()), Users: true}
			}
			return Name{Given: given(), Users: true}
		}
	}
	if obj == nil || !IsUsers(obj) || d != nil && d.Preloaded {
		return Name{Decl: d}
	}
	name := Name{Decl: d, Users: KindOf(obj) == Const || KindOf(obj) == Func, Local: obj.Parent() != m.Package.Scope()}
	if d == nil && !name.Local {
		name.awaited = Plain(obj.Name())
	}
	return name
}

// completeNames gives the unit's expressions the declarations that it has just made.
func (u *Unit) completeNames() {
	for _, e := range u.Expressions {
		for at, name := range e.Names {
			if i := slices.IndexFunc(u.Declared, func(d *Decl) bool { return d.Name == name.awaited && d.Kind != Method }); i >= 0 {
				name.Decl = u.Declared[i]
				e.Names[at] = name
			}
		}
	}
}

func literal(c constant.Value, kind types.BasicKind) string {
	switch kind {
	case types.UntypedFloat:
		x, _ := constant.Float64Val(c)
		return "(" + strconv.FormatFloat(x, 'e', -1, 64) + ")"
	case types.UntypedRune:
		return "('\\x00' + " + c.ExactString() + ")"
	}
	return "(" + c.ExactString() + ")"
}
