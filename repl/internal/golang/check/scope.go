// Package check type-checks cells against what earlier cells declared.
//
// A cell is cut into units: a statement, or declarations that follow one
// another. Each unit is checked as a Go package of its own, which holds its new
// code and restates the earlier declarations that it needs. So a name can be
// declared again and a type can gain methods, though go/types allows neither.
package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// Path is the import path of everything that users declare.
const Path = "main"

// Kind is the kind of a declaration.
type Kind string

// The kinds.
const (
	Var     Kind = "var"
	Const   Kind = "const"
	Func    Kind = "func"
	Type    Kind = "type"
	Method  Kind = "method"
	Package Kind = "package"
)

// Decl is one top-level declaration. It outlives its name while code uses it.
type Decl struct {
	Name string
	Kind Kind
	// Object is the declaration as the unit that made it saw it. Other units have
	// objects of their own for it, at the same position.
	Object types.Object
	// Storage is set once the unit is linked: a pointer to a variable, or a
	// function's value.
	Storage reflect.Value
	// Cell is the number of the cell that made it, as Scope.Cell was then.
	Cell int
	// Preloaded marks what the shell, not the user, declared.
	Preloaded bool

	serial int
	beside []string // the older variables that the := which declared it assigned
	// To bring it into another unit, either restate is checked again there, or
	// provide makes its object.
	restate ast.Decl
	provide func(pkg *types.Package, name string) types.Object
	refs    map[*ast.Ident]*Decl // the top-level names in restate
	builtin map[string]bool      // the predeclared names in restate
	methods map[string]*Decl
}

// mark separates a name from the number that tells it from a later namesake.
// It cannot be typed, being no letter.
const mark = "·"

func (d *Decl) hiddenName() string { return d.Name + mark + strconv.Itoa(d.serial) }

// Plain returns a name as the user wrote it.
func Plain(name string) string {
	name, _, _ = strings.Cut(name, mark)
	return name
}

// Scope holds the top-level names.
type Scope struct {
	Files   *syntax.Files
	Library *stdlib.Library
	Cell    int // the number of the cell being checked, for its user to set
	names   map[string]*Decl
	imports map[string]*Decl // made on first use, by path
	asker   *Decl            // see OnExpression
	undo    []func()
	serial  int
}

// NewScope returns an empty scope.
func NewScope(files *syntax.Files, library *stdlib.Library) *Scope {
	return &Scope{Files: files, Library: library, names: map[string]*Decl{}, imports: map[string]*Decl{}}
}

// Lookup returns what name stands for, or nil.
func (s *Scope) Lookup(name string) *Decl { return s.names[name] }

// Decls returns the declarations that have their names, oldest first.
func (s *Scope) Decls() []*Decl { return inOrder(slices.Collect(maps.Values(s.names))) }

func inOrder(decls []*Decl) []*Decl {
	slices.SortFunc(decls, func(a, b *Decl) int { return cmp.Compare(a.serial, b.serial) })
	return decls
}

// Commit keeps what has been declared since the last Commit.
func (s *Scope) Commit() { s.undo = nil }

// Rollback forgets what has been declared since the last Commit.
func (s *Scope) Rollback() { s.rollbackTo(0) }

// RollbackFrom forgets what u and the units after it declared.
func (s *Scope) RollbackFrom(u *Unit) { s.rollbackTo(u.undoMark) }

func (s *Scope) rollbackTo(mark int) {
	for _, undo := range slices.Backward(s.undo[mark:]) {
		undo()
	}
	s.undo = s.undo[:mark]
}

// bind enters d in a table of names, or of methods.
func (s *Scope) bind(table map[string]*Decl, d *Decl) {
	old := table[d.Name]
	table[d.Name] = d
	s.undo = append(s.undo, func() {
		if table[d.Name] = old; old == nil {
			delete(table, d.Name)
		}
	})
}

func (s *Scope) newDecl(name string, kind Kind) *Decl {
	s.serial++
	return &Decl{Name: Plain(name), Kind: kind, Cell: s.Cell, serial: s.serial}
}

// Preload declares a variable or constant of a compiled type, or an alias of
// one, as the shell's own.
func (s *Scope) Preload(name string, like types.Object) *Decl {
	d := s.newDecl(name, KindOf(like))
	pos := s.Files.NewPos()
	d.Preloaded = true
	if d.Kind == Var {
		d.Object = types.NewVar(pos, nil, name, like.Type())
		s.restateValue(d, nil)
	} else {
		d.provide = func(pkg *types.Package, name string) types.Object {
			if c, ok := like.(*types.Const); ok {
				return types.NewConst(pos, pkg, name, c.Type(), c.Val())
			}
			obj := types.NewTypeName(pos, pkg, name, nil)
			types.NewAlias(obj, like.Type())
			return obj
		}
		d.Object = d.provide(nil, name)
	}
	s.names[name] = d
	return d
}

// KindOf returns the kind of declaration that obj is.
func KindOf(obj types.Object) Kind {
	switch obj := obj.(type) {
	case *types.Const:
		return Const
	case *types.TypeName:
		return Type
	case *types.PkgName:
		return Package
	case *types.Func:
		if obj.Signature().Recv() != nil {
			return Method
		}
		return Func
	}
	return Var
}

// Pos returns where d was declared, which identifies it.
func (d *Decl) Pos() token.Pos { return d.Object.Pos() }
