package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/stdlib"
)

// Importable returns, for each package name, the paths that it can stand for
// without an import, the likeliest first.
var Importable = sync.OnceValue(func() map[string][]string {
	byName := map[string][]string{}
	for _, p := range stdlib.Paths() {
		name := path.Base(strings.TrimSuffix(p, "/v2"))
		if p == "text/template" || p == "math/rand" {
			byName[name] = slices.Insert(byName[name], 0, p)
		} else {
			byName[name] = append(byName[name], p)
		}
	}
	return byName
})

func (s *Scope) packageDecl(name string, pos token.Pos, imported *types.Package) *Decl {
	d := s.newDecl(name, Package)
	d.provide = func(pkg *types.Package, name string) types.Object { return types.NewPkgName(pos, pkg, name, imported) }
	d.Object = d.provide(nil, name)
	return d
}

// declareImport gives a package its name. The library has been given it by now, if it can be had.
func (s *Scope) declareImport(spec *ast.ImportSpec) error {
	if spec.Name != nil && spec.Name.Name == "_" {
		return nil
	}
	importPath, _ := strconv.Unquote(spec.Path.Value)
	linked, ok := s.Library.Linked(importPath)
	if !ok {
		return s.Files.Errorf(spec.Path.Pos(), "the shell does not have package %q", importPath)
	}
	p, err := s.Library.Import(linked)
	if err != nil {
		return err
	}
	name := p.Types.Name()
	if spec.Name != nil {
		name = spec.Name.Name
	}
	if name == "." {
		return s.Files.Errorf(spec.Pos(), "the shell does not take dot imports; write %s.Name", p.Types.Name())
	}
	s.bind(s.names, s.packageDecl(name, spec.Pos(), p.Types))
	return nil
}

// importOnUse returns the package that name stands for, or nil. Of two with that
// name it takes the one that has the members used.
func (s *Scope) importOnUse(name string, members []string) *Decl {
	var best *types.Package
	for _, candidate := range Importable()[name] {
		p, err := s.Library.Import(candidate)
		if err != nil {
			continue
		}
		if !slices.ContainsFunc(members, func(m string) bool { return p.Types.Scope().Lookup(m) == nil }) {
			best = p.Types
			break
		}
		if best == nil {
			best = p.Types
		}
	}
	if best == nil {
		return nil
	}
	return s.Package(best.Path())
}

// selections returns, for each name x in the form x.y, the ys.
func selections(decls []ast.Decl) map[string][]string {
	members := map[string][]string{}
	for _, decl := range decls {
		for n := range ast.Preorder(decl) {
			if sel, ok := n.(*ast.SelectorExpr); ok {
				if x, ok := sel.X.(*ast.Ident); ok {
					members[Plain(x.Name)] = append(members[Plain(x.Name)], sel.Sel.Name)
				}
			}
		}
	}
	return members
}
