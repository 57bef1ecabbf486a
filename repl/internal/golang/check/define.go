package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// checkAssignment also decides, for each x of x, y := …, whether it is a new variable.
func (u *Unit) checkAssignment(f *ast.FuncDecl, stmt *ast.AssignStmt) error {
	var variables []*ast.Ident
	for _, target := range stmt.Lhs {
		if id, ok := target.(*ast.Ident); ok && stmt.Tok == token.DEFINE && id.Name != "_" {
			variables = append(variables, id)
		}
	}
	reused := u.scope.reused(variables)
	if len(reused) == 0 || !u.checksAsInGo(f, stmt, variables, reused) {
		setBody(f, stmt, variables)
		if err := u.explain(u.check()); err != nil {
			return err
		}
	}
	for _, target := range stmt.Lhs {
		u.noteAssigned(target)
	}
	var assigned []string
	for _, id := range variables {
		v, old := u.Info.ObjectOf(id), u.Package.Scope().Lookup(id.Name)
		if d := u.decls[old]; d != nil && slices.Contains(reused, d.Name) && types.Identical(old.Type(), v.Type()) {
			u.Assigned, u.Keep, u.decls[v] = append(u.Assigned, d), append(u.Keep, d), d
			assigned = append(assigned, d.Name)
		} else {
			u.keepAs(v)
		}
	}
	for _, d := range u.Declared {
		d.beside = assigned
	}
	return nil
}

// reused returns the names of the variables that a := should assign. In Go those are
// all that exist. But one name must be new, and if none is, the statement is being run
// again: then they are those that it assigned before.
func (s *Scope) reused(variables []*ast.Ident) []string {
	var existing, before []string
	for _, id := range variables {
		if d := s.names[Plain(id.Name)]; d != nil && d.Kind == Var {
			existing, before = append(existing, d.Name), append(before, d.beside...)
		}
	}
	if len(existing) < len(variables) {
		return existing
	}
	return slices.DeleteFunc(existing, func(name string) bool { return !slices.Contains(before, name) })
}

// checksAsInGo checks a := whose values are converted to the types of the variables that
// it reuses. Those must be in its own block for that, so it is given copies.
func (u *Unit) checksAsInGo(f *ast.FuncDecl, stmt *ast.AssignStmt, variables []*ast.Ident, reused []string) bool {
	var copies []ast.Stmt
	for _, id := range variables {
		if name := id.Name; slices.Contains(reused, Plain(name)) {
			id.Name += mark + "copy"
			defer func() { id.Name = name }()
			copies = append(copies, &ast.AssignStmt{Lhs: []ast.Expr{ast.NewIdent(id.Name)}, Tok: token.DEFINE, Rhs: []ast.Expr{ast.NewIdent(name)}})
		}
	}
	setBody(f, stmt, variables)
	f.Body.List = append(copies, f.Body.List...)
	return len(u.check()) == 0
}
