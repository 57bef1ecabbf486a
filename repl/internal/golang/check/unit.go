package check

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// Unit is a checked statement, or run of declarations.
type Unit struct {
	Items   []syntax.Item
	Package *types.Package
	File    *ast.File // the new code, and the earlier declarations that it needs
	Info    *types.Info
	// Declared is what it declares, and Assigned the earlier variables that a
	// statement assigns.
	Declared, Assigned []*Decl
	// Body is the function that holds a statement. It returns, as []any, pointers
	// to the values of a bare expression, which number Values, or to the
	// variables of a := statement. Keep says where each must be copied, if anywhere.
	Body   *types.Func
	Keep   []*Decl
	Values int
	// Unused holds the variables and labels for which Go would reject the unit.
	Unused []token.Pos
	// Expressions has those among its operators' arguments, and Edits says how they were replaced.
	Expressions []*Expression
	Edits       []Edit

	scope    *Scope
	code     []ast.Decl
	takes    map[string]bool  // the declaredKeys of code
	visible  map[string]*Decl // what the names in code stand for
	spelling map[*Decl]string // of each earlier declaration that is needed
	decls    map[types.Object]*Decl
	undoMark int
	replaced bool     // its arguments have been looked at
	lets     []func() // see marker.let
}

// Decl returns the top-level declaration or method that obj is, or nil.
func (u *Unit) Decl(obj types.Object) *Decl {
	if f, ok := obj.(*types.Func); ok {
		obj = f.Origin()
	}
	return u.decls[obj]
}

// Only returns a unit that serves for Decl, and has forgotten the variables and
// functions that are not kept.
func (u *Unit) Only(kept map[*Decl]bool) *Unit {
	decls := maps.Clone(u.decls)
	maps.DeleteFunc(decls, func(_ types.Object, d *Decl) bool { return (d.Kind == Var || d.Kind == Func) && !kept[d] })
	return &Unit{Items: u.Items, Package: u.Package, File: u.File, Info: u.Info, decls: decls}
}

// Needs returns the earlier declarations that the unit was checked with.
func (u *Unit) Needs() iter.Seq[*Decl] { return maps.Keys(u.spelling) }

func (s *Scope) newUnit(items []syntax.Item, code []ast.Decl) *Unit {
	u := &Unit{Items: items, scope: s, code: code, undoMark: len(s.undo),
		takes: map[string]bool{}, visible: map[string]*Decl{}, spelling: map[*Decl]string{}}
	for _, decl := range code {
		for _, key := range declaredKeys(decl) {
			u.takes[key] = true
		}
	}
	return u
}

// gather finds the earlier declarations that the code needs, and names them.
func (u *Unit) gather() {
	members := selections(u.code)
	for _, decl := range u.code {
		for id := range scoped(decl, true) {
			if u.takes[id.Name] || u.visible[id.Name] != nil {
				continue
			}
			d := u.scope.names[id.Name]
			if d == nil && members[id.Name] != nil {
				d = u.scope.importOnUse(id.Name, members[id.Name])
			}
			if d != nil {
				u.visible[id.Name] = d
			}
		}
	}
	for _, d := range u.visible {
		u.need(d)
	}
	for name, d := range u.visible {
		u.spelling[d] = name
	}
	u.freeReservedNames()
}

func (u *Unit) need(d *Decl) {
	if _, done := u.spelling[d]; done {
		return
	}
	u.spelling[d] = d.hiddenName()
	current := u.scope.names[d.Name] == d && !u.takes[d.Name]
	if current {
		u.spelling[d] = d.Name
	}
	for _, ref := range d.refs {
		u.need(ref)
	}
	for name, m := range d.methods {
		if !current || !u.takes[d.Name+"."+name] {
			u.need(m)
		}
	}
}

// freeReservedNames renames what the user has called max, say, if an earlier
// declaration means the predeclared max, and a variable called init.
func (u *Unit) freeReservedNames() {
	reserved := map[string]bool{"init": true}
	for d := range u.spelling {
		maps.Copy(reserved, d.builtin)
	}
	for name := range reserved {
		d := u.scope.names[name]
		if d != nil && u.spelling[d] == name {
			u.spelling[d] = name + mark
		} else if !u.takes[name] {
			continue
		}
		for _, decl := range u.code {
			rename(decl, name, name+mark)
		}
	}
}

// Spell gives the earlier declarations the names that they have in this unit.
// Their syntax is shared between units, so it must be called before File is read by name.
func (u *Unit) Spell() {
	for d := range u.spelling {
		for id, ref := range d.refs {
			if name := u.spelling[ref]; id.Name != name {
				id.Name = name
			}
		}
	}
}

// check type-checks the unit and returns its errors, in the order of the text.
func (u *Unit) check() []types.Error {
	errs := u.checkAsItStands()
	if u.replaceArguments(errs) {
		return u.checkAsItStands()
	}
	return errs
}

func (u *Unit) checkAsItStands() (errs []types.Error) {
	u.Spell()
	u.Package, u.Info = types.NewPackage(Path, "cell"), stdlib.NewInfo()
	u.File = &ast.File{Name: ast.NewIdent("cell")}
	u.decls, u.Unused = map[types.Object]*Decl{}, nil
	earlier := inOrder(slices.Collect(maps.Keys(u.spelling)))
	for _, d := range earlier {
		if d.provide == nil {
			u.File.Decls = append(u.File.Decls, d.restate)
			continue
		}
		obj := d.provide(u.Package, u.spelling[d])
		u.Package.Scope().Insert(obj)
		u.decls[obj] = d
	}
	u.File.Decls = append(u.File.Decls, u.code...)

	config := types.Config{GoVersion: "go1.26", Error: func(err error) {
		e, _ := errors.AsType[types.Error](err)
		if strings.Contains(e.Msg, "declared and not used") {
			u.Unused = append(u.Unused, e.Pos)
		} else if !strings.HasPrefix(e.Msg, "\t") {
			errs = append(errs, e)
		}
	}}
	_ = types.NewChecker(&config, u.scope.Files.Set, u.Package, u.Info).Files([]*ast.File{u.File})

	for _, d := range earlier {
		if d.provide == nil {
			u.decls[u.Info.Defs[declaredNames(d.restate)[0]]] = d
		}
	}
	slices.SortStableFunc(errs, func(a, b types.Error) int { return int(a.Pos - b.Pos) })
	return errs
}
