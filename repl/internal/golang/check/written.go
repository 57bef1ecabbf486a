package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Ask is what a unit calls in the place of an expression, with its Start and its Given values.
type Ask = func(start int, given ...any) any

// OnExpression lets operators take expressions.
func (s *Scope) OnExpression(ask Ask) {
	values := types.NewSlice(types.Universe.Lookup("any").Type())
	params := types.NewTuple(types.NewParam(0, nil, "", types.Typ[types.Int]), types.NewParam(0, nil, "", values))
	signature := types.NewSignatureType(nil, nil, nil, params, types.NewTuple(types.NewParam(0, nil, "", values.Elem())), true)
	const name = "ask?"
	s.asker = s.Preload(name, types.NewVar(0, nil, name, signature))
	s.asker.Storage = reflect.ValueOf(&ask)
	delete(s.names, name)
}

// Package returns a declaration of the package that is linked under a path, or nil if there is none.
func (s *Scope) Package(path string) *Decl {
	p, err := s.Library.Import(path)
	if err != nil {
		return nil
	}
	if d := s.imports[path]; d == nil || d.Object.(*types.PkgName).Imported() != p.Types {
		s.imports[path] = s.packageDecl(p.Types.Name(), token.NoPos, p.Types)
		s.imports[path].Preloaded = true
	}
	return s.imports[path]
}

// CheckWritten checks the function that was written for an expression, and gives it no name
// in the scope. Its own names stand for uses. With no item, the unit has just those.
func (s *Scope) CheckWritten(uses map[string]*Decl, items ...syntax.Item) (*Unit, error) {
	var code []ast.Decl
	for _, item := range items {
		code = append(code, item.Decl)
	}
	u := s.newUnit(items, code)
	u.replaced, uses = true, s.apart(uses)
	for _, name := range types.Universe.Names() {
		u.takes[name] = true
	}
	for name, d := range uses {
		u.takes[name] = s.names[name] != d
	}
	for _, d := range uses {
		u.need(d)
	}
	for name, d := range uses {
		u.spelling[d] = name
	}
	if errs := u.check(); len(errs) > 0 {
		return nil, s.Files.Errorf(errs[0].Pos, "%s", Worded(errs[0].Msg))
	}
	for _, decl := range code {
		u.declare(u.Info.Defs[decl.(*ast.FuncDecl).Name])
	}
	return u, nil
}

// apart gives a package a declaration for each of its names, since one can be spelt in only one way.
func (s *Scope) apart(uses map[string]*Decl) map[string]*Decl {
	uses, seen := maps.Clone(uses), map[*Decl]bool{}
	for name, d := range uses {
		if p, isPackage := d.Object.(*types.PkgName); isPackage && seen[d] {
			uses[name] = s.packageDecl(name, token.NoPos, p.Imported())
			uses[name].Preloaded = true
		}
		seen[d] = true
	}
	return uses
}
