package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Check checks a cell and declares what it declares, until Commit or Rollback.
// If it ends in a bare value and keep is not empty, keep becomes a variable for it.
func (s *Scope) Check(c *syntax.Cell, keep string) (units []*Unit, err error) {
	items := c.Items
	defer func() {
		if r := recover(); r != nil {
			err = s.Files.Errorf(items[0].Start, "the shell cannot run this: %v", r)
		}
	}()
	for len(items) > 0 {
		n := declarationRun(items)
		var u *Unit
		switch {
		case n > 0:
			u, err = s.checkDeclarations(items[:n])
		case len(items) == 1:
			u, err = s.checkStatement(items[0], keep)
		default:
			u, err = s.checkStatement(items[0], "")
		}
		if err != nil {
			return nil, explainOrder(err, items[max(n, 1):])
		}
		units = append(units, u)
		items = items[max(n, 1):]
	}
	return units, nil
}

// declarationRun returns how many of the first items are declarations that can
// be checked together: those up to one that takes a name for the second time.
func declarationRun(items []syntax.Item) int {
	taken := map[string]bool{}
	for i, item := range items {
		if item.Decl == nil {
			return i
		}
		keys := declaredKeys(item.Decl)
		if slices.ContainsFunc(keys, func(key string) bool { return taken[key] }) {
			return i
		}
		for _, key := range keys {
			taken[key] = true
		}
	}
	return len(items)
}

func (s *Scope) checkDeclarations(items []syntax.Item) (*Unit, error) {
	undoMark := len(s.undo)
	var code []ast.Decl
	for _, item := range items {
		if f, ok := item.Decl.(*ast.FuncDecl); ok && f.Body == nil {
			return nil, s.Files.Errorf(f.Name.Pos(), "missing function body")
		}
		group, _ := item.Decl.(*ast.GenDecl)
		if group == nil || group.Tok != token.IMPORT {
			code = append(code, item.Decl)
			continue
		}
		for _, spec := range group.Specs {
			if err := s.declareImport(spec.(*ast.ImportSpec)); err != nil {
				return nil, err
			}
		}
	}
	u := s.newUnit(items, code)
	u.undoMark = undoMark
	u.readOldValues()
	u.gather()
	u.bracketProvidedTypes()
	if errs := u.check(); len(errs) > 0 {
		return nil, u.explain(errs)
	}
	u.declareAll()
	u.completeNames()
	return u, nil
}

// bracketProvidedTypes makes type R Row read type R (Row). go/types looks for cycles by following such
// names, and fails on one whose declaration it has not been given.
func (u *Unit) bracketProvidedTypes() {
	for _, decl := range u.code {
		for n := range ast.Preorder(decl) {
			if spec, ok := n.(*ast.TypeSpec); ok {
				if id, ok := spec.Type.(*ast.Ident); ok && u.visible[id.Name] != nil && u.visible[id.Name].provide != nil {
					spec.Type = &ast.ParenExpr{Lparen: id.Pos(), X: id, Rparen: id.End() - 1}
				}
			}
		}
	}
}

// readOldValues makes the second x of var x = x + 1 mean the earlier x.
func (u *Unit) readOldValues() {
	for _, decl := range u.code {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			spec, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			for _, name := range spec.Names {
				if old := u.scope.names[name.Name]; old != nil {
					u.readOld(old, spec.Values)
				}
			}
		}
	}
}

func (u *Unit) readOld(old *Decl, values []ast.Expr) {
	for _, value := range values {
		for id := range scoped(value, false) {
			if id.Name == old.Name {
				id.Name = old.hiddenName()
				u.visible[id.Name] = old
			}
		}
	}
}

// declareAll enters the declarations of a checked unit in the scope.
func (u *Unit) declareAll() {
	syntaxOf := map[*Decl]ast.Node{}
	for _, decl := range u.code {
		if len(declaredKeys(decl)) == 0 {
			continue
		}
		for i, id := range declaredNames(decl) {
			if id.Name == "_" {
				continue
			}
			d := u.declare(u.Info.Defs[id])
			if syntaxOf[d] = decl; d.Kind == Type {
				syntaxOf[d] = decl.(*ast.GenDecl).Specs[i]
			}
		}
	}
	for _, d := range u.Declared {
		if d.Kind == Var || d.Kind == Const {
			u.scope.restateValue(d, u)
		} else {
			d.restateSyntax(u, syntaxOf[d])
		}
	}
	for _, d := range u.Declared {
		if d.Kind == Method {
			u.scope.bind(u.Receiver(d).methods, d)
		} else {
			u.scope.bind(u.scope.names, d)
		}
	}
}

func (u *Unit) declare(obj types.Object) *Decl {
	d := u.scope.newDecl(obj.Name(), KindOf(obj))
	d.Object, u.decls[obj] = obj, d
	u.Declared = append(u.Declared, d)
	return d
}

// Receiver returns the type of a method that u declared.
func (u *Unit) Receiver(method *Decl) *Decl {
	t := types.Unalias(method.Object.(*types.Func).Signature().Recv().Type())
	if p, ok := t.(*types.Pointer); ok {
		t = types.Unalias(p.Elem())
	}
	return u.decls[t.(*types.Named).Obj()]
}
