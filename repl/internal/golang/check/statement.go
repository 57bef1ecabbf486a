package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// statementUnit returns a unit that holds stmt in a function, and its body.
func (s *Scope) statementUnit(item syntax.Item) (*Unit, *ast.FuncDecl) {
	f := &ast.FuncDecl{
		Name: &ast.Ident{NamePos: item.Start, Name: mark + "statement"},
		Type: &ast.FuncType{Params: &ast.FieldList{}, Results: &ast.FieldList{List: []*ast.Field{{Type: sliceOfAny()}}}},
	}
	setBody(f, item.Stmt, nil)
	u := s.newUnit([]syntax.Item{item}, []ast.Decl{f})
	u.gather()
	return u, f
}

func sliceOfAny() ast.Expr { return &ast.ArrayType{Elt: &ast.InterfaceType{Methods: &ast.FieldList{}}} }

// setBody makes f run stmt and return pointers to the variables.
func setBody(f *ast.FuncDecl, stmt ast.Stmt, variables []*ast.Ident) {
	pointers := &ast.CompositeLit{Type: sliceOfAny()}
	for _, v := range variables {
		pointers.Elts = append(pointers.Elts, &ast.UnaryExpr{Op: token.AND, X: ast.NewIdent(v.Name)})
	}
	f.Body = &ast.BlockStmt{Lbrace: f.Name.Pos(), List: []ast.Stmt{stmt, &ast.ReturnStmt{Results: []ast.Expr{pointers}}}}
}

func (s *Scope) checkStatement(item syntax.Item, keep string) (*Unit, error) {
	if pos := strayReturn(item.Stmt); pos.IsValid() {
		err := s.Files.Errorf(pos, "return outside a function")
		err.Hint = "To end a script early, call os.Exit."
		return nil, err
	}
	u, f := s.statementUnit(item)
	var err error
	switch stmt := item.Stmt.(type) {
	case *ast.ExprStmt:
		err = u.checkExpression(f, stmt, keep)
	case *ast.AssignStmt:
		err = u.checkAssignment(f, stmt)
	default:
		err = u.explain(u.check())
		if change, ok := stmt.(*ast.IncDecStmt); ok && err == nil {
			u.noteAssigned(change.X)
		}
	}
	if err != nil {
		return nil, err
	}
	u.Body = u.Info.Defs[f.Name].(*types.Func)
	return u, nil
}

func strayReturn(stmt ast.Stmt) (pos token.Pos) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		if r, ok := n.(*ast.ReturnStmt); ok {
			pos = r.Pos()
		}
		_, literal := n.(*ast.FuncLit)
		return !literal && !pos.IsValid()
	})
	return pos
}

func (u *Unit) noteAssigned(target ast.Expr) {
	if id, ok := target.(*ast.Ident); ok && u.decls[u.Info.Uses[id]] != nil {
		u.Assigned = append(u.Assigned, u.decls[u.Info.Uses[id]])
	}
}

func (u *Unit) keepAs(v types.Object) {
	d := u.declare(v)
	u.scope.restateValue(d, u)
	u.scope.bind(u.scope.names, d)
	u.Keep = append(u.Keep, d)
}

// checkBare checks a unit whose statement is an expression, used or not.
func (u *Unit) checkBare(x ast.Expr) []types.Error {
	return slices.DeleteFunc(u.check(), func(e types.Error) bool {
		return e.Pos == x.Pos() && strings.HasSuffix(e.Msg, " is not used")
	})
}

// checkExpression turns a bare expression into an assignment to new variables.
func (u *Unit) checkExpression(f *ast.FuncDecl, stmt *ast.ExprStmt, keep string) error {
	if err := u.explain(u.checkBare(stmt.X)); err != nil {
		return err
	}
	result := u.Info.Types[stmt.X]
	if result.IsVoid() || u.calledForEffect(stmt.X) {
		return nil
	}
	u.Values = 1
	if tuple, ok := result.Type.(*types.Tuple); ok {
		u.Values = tuple.Len()
	}
	assign := &ast.AssignStmt{Tok: token.DEFINE, TokPos: stmt.Pos(), Rhs: []ast.Expr{stmt.X}}
	var variables []*ast.Ident
	for i := range u.Values {
		variables = append(variables, &ast.Ident{NamePos: stmt.Pos(), Name: mark + strconv.Itoa(i)})
		assign.Lhs = append(assign.Lhs, variables[i])
	}
	setBody(f, assign, variables)
	if err := u.explain(u.check()); err != nil {
		return err
	}
	if keep != "" {
		u.keepAs(types.NewVar(u.scope.Files.NewPos(), u.Package, keep, u.Info.Defs[variables[0]].Type()))
	}
	return nil
}

// calledForEffect reports whether x is a call whose result nobody wants to see,
// such as the count of bytes from fmt.Println.
func (u *Unit) calledForEffect(x ast.Expr) bool {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return false
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	f, ok := u.Info.Uses[selector.Sel].(*types.Func)
	if !ok || IsUsers(f) || f.Pkg() == nil {
		return false
	}
	switch name := f.Name(); f.Pkg().Path() {
	case "fmt":
		return strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Fprint")
	case "strings", "bytes":
		return strings.HasPrefix(name, "Write") && name != "WriteTo"
	}
	return false
}

// Inspect checks an expression, a type or the name of a package, and declares nothing.
func (s *Scope) Inspect(item syntax.Item) (types.TypeAndValue, *Unit, error) {
	stmt, ok := item.Stmt.(*ast.ExprStmt)
	if !ok {
		return types.TypeAndValue{}, nil, s.Files.Errorf(item.Start, "this is not an expression")
	}
	u, _ := s.statementUnit(item)
	errs := u.checkBare(stmt.X)
	result := u.Info.Types[stmt.X]
	if result.IsType() {
		errs = nil
	}
	return result, u, u.explain(errs)
}
