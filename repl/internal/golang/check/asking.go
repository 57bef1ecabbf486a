package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
)

// This file writes the calls that stand for an expression in a unit.

// ask returns the call that stands for an expression.
func (m marker) ask(e *Expression) ast.Expr {
	m.need(m.scope.asker)
	m.spelling[m.scope.asker] = mark + "ask"
	m.Expressions = append(m.Expressions, e)
	call := &ast.CallExpr{Fun: &ast.Ident{NamePos: e.Start, Name: m.spelling[m.scope.asker]}, Lparen: e.Start, Rparen: e.End() - 1,
		Args: []ast.Expr{&ast.BasicLit{ValuePos: e.Start, Kind: token.INT, Value: strconv.Itoa(int(e.Start))}}}
	for _, given := range e.Given {
		if given.ByAddress {
			call.Args = append(call.Args, &ast.UnaryExpr{OpPos: given.Node.Pos(), Op: token.AND, X: given.Node})
		} else {
			call.Args = append(call.Args, given.Node)
		}
	}
	if e.Place != NamePlace {
		call.Args = append(call.Args, m.ownFunctions(e)...)
	}
	return call
}

// ownFunctions names the functions and methods of this unit that an expression may call.
// The call of ask mentions them, so that Go initialises first the variables that they read.
func (m marker) ownFunctions(e *Expression) (mentions []ast.Expr) {
	for _, decl := range m.code {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Type.TypeParams != nil || !slices.ContainsFunc(slices.Collect(lex.Tokens(e.Text)), func(t lex.Token) bool { return t.Text == Plain(f.Name.Name) }) {
			continue
		}
		name := &ast.Ident{NamePos: e.Start, Name: f.Name.Name}
		if f.Recv == nil {
			if _, isFunc := m.lookup(name, nil).(*types.Func); isFunc {
				mentions = append(mentions, name)
			}
			continue
		}
		receiver := f.Recv.List[0].Type
		if pointer, ok := receiver.(*ast.StarExpr); ok {
			receiver = pointer.X
		}
		if id, ok := receiver.(*ast.Ident); ok && m.lookup(&ast.Ident{NamePos: e.Start, Name: id.Name}, nil) == m.Info.Uses[id] {
			mentions = append(mentions, &ast.SelectorExpr{X: &ast.ParenExpr{X: &ast.StarExpr{X: &ast.Ident{NamePos: e.Start, Name: id.Name}}}, Sel: name})
		}
	}
	return mentions
}

// let makes a call take a name for an expression, once all arguments have been looked at.
func (m marker) let(call *ast.CallExpr, label string, e *Expression) {
	args := []ast.Expr{quoted(e.Start, label), m.ask(e)}
	letOn := func(x ast.Expr) *ast.CallExpr {
		return &ast.CallExpr{Fun: &ast.SelectorExpr{X: x, Sel: &ast.Ident{NamePos: call.Lparen, Name: "Let"}}, Lparen: call.Lparen, Args: args, Rparen: call.Rparen}
	}
	for _, given := range e.Given { // they are no longer under the call, and may have operators of their own
		m.replaceUnder(given.Node)
	}
	if method := m.method(call); method != nil {
		m.lets = append(m.lets, func() { method.X = letOn(method.X) })
	} else {
		m.lets = append(m.lets, func() { *call = *letOn(new(*call)) })
	}
}

// letPlace returns where Let is written: before a verb, and after an aggregate.
func (m marker) letPlace(call *ast.CallExpr) token.Pos {
	if method := m.method(call); method != nil {
		return End(method.X)
	}
	return call.Rparen + 1
}
