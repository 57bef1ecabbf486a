package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/gospark-shell/gospark/internal/declare"
)

// restateSyntax prepares a type, function or method of u to be checked again.
// Only a generic function keeps its body, since each use compiles it anew.
func (d *Decl) restateSyntax(u *Unit, node ast.Node) {
	switch node := node.(type) {
	case *ast.TypeSpec:
		d.restate = &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{node}}
		d.methods = map[string]*Decl{}
	case *ast.FuncDecl:
		f := *node
		if !declare.IsGeneric(d.Object) {
			f.Body = &ast.BlockStmt{Lbrace: f.Body.Lbrace, Rbrace: f.Body.Rbrace, List: []ast.Stmt{
				&ast.ForStmt{For: f.Body.Lbrace, Body: &ast.BlockStmt{Lbrace: f.Body.Lbrace, Rbrace: f.Body.Rbrace}},
			}}
		}
		d.restate = &f
	}
	d.refs, d.builtin = map[*ast.Ident]*Decl{}, map[string]bool{}
	for id := range identifiers(d.restate) {
		obj := u.Info.Uses[id]
		if obj == nil {
			obj = u.Info.Defs[id]
		}
		if ref := u.decls[obj]; ref != nil && ref.Kind != Method {
			d.refs[id] = ref
		} else if obj != nil && obj.Parent() == types.Universe {
			d.builtin[id.Name] = true
		}
	}
}

// restateValue prepares a variable or constant of u to be declared again, by its
// type and value alone.
func (s *Scope) restateValue(d *Decl, u *Unit) {
	d.refs = map[*ast.Ident]*Decl{}
	w := typeWriter{scope: s, unit: u, decl: d}
	spec := &ast.ValueSpec{Names: []*ast.Ident{w.name(d)}}
	tok := token.VAR
	if c, ok := d.Object.(*types.Const); ok {
		tok = token.CONST
		spec.Values = []ast.Expr{w.leaf(func(pkg *types.Package, name string) types.Object {
			return types.NewConst(token.NoPos, pkg, name, c.Type().Underlying(), c.Val())
		})}
		if _, basic := c.Type().(*types.Basic); !basic {
			spec.Values[0] = &ast.CallExpr{Fun: w.write(c.Type()), Args: []ast.Expr{spec.Values[0]}}
		}
	} else {
		spec.Type = w.write(d.Object.Type())
	}
	d.restate = &ast.GenDecl{Tok: tok, Specs: []ast.Spec{spec}}
}

// typeWriter turns a type back into syntax. Users' types are written by name.
// The rest, which may have no name that a user could write, are provided as is.
type typeWriter struct {
	scope *Scope
	unit  *Unit
	decl  *Decl
}

func (w typeWriter) name(d *Decl) *ast.Ident {
	id := &ast.Ident{NamePos: w.decl.Pos(), Name: d.Name}
	w.decl.refs[id] = d
	return id
}

func (w typeWriter) leaf(provide func(*types.Package, string) types.Object) *ast.Ident {
	d := w.scope.newDecl("", "")
	d.provide = provide
	return w.name(d)
}

func (w typeWriter) given(t types.Type) *ast.Ident {
	return w.leaf(func(pkg *types.Package, name string) types.Object {
		return types.NewTypeName(token.NoPos, pkg, name, t)
	})
}

func (w typeWriter) write(t types.Type) ast.Expr {
	if !mentionsUserType(t) {
		return w.given(t)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return w.named(t)
	case *types.Pointer:
		return &ast.StarExpr{X: w.write(t.Elem())}
	case *types.Slice:
		return &ast.ArrayType{Elt: w.write(t.Elem())}
	case *types.Array:
		return &ast.ArrayType{Len: &ast.BasicLit{Kind: token.INT, Value: strconv.FormatInt(t.Len(), 10)}, Elt: w.write(t.Elem())}
	case *types.Map:
		return &ast.MapType{Key: w.write(t.Key()), Value: w.write(t.Elem())}
	case *types.Chan:
		dir := map[types.ChanDir]ast.ChanDir{types.SendRecv: ast.SEND | ast.RECV, types.SendOnly: ast.SEND, types.RecvOnly: ast.RECV}
		return &ast.ChanType{Dir: dir[t.Dir()], Value: w.write(t.Elem())}
	case *types.Signature:
		return &ast.FuncType{Params: w.tuple(t.Params(), t.Variadic()), Results: w.tuple(t.Results(), false)}
	case *types.Struct:
		return w.structure(t)
	default:
		methods := &ast.FieldList{}
		for embedded := range t.(*types.Interface).EmbeddedTypes() {
			methods.List = append(methods.List, field("", w.write(embedded)))
		}
		for m := range t.(*types.Interface).ExplicitMethods() {
			sig := m.Signature()
			methods.List = append(methods.List, field(m.Name(), &ast.FuncType{Params: w.tuple(sig.Params(), sig.Variadic()), Results: w.tuple(sig.Results(), false)}))
		}
		return &ast.InterfaceType{Methods: methods}
	}
}

func (w typeWriter) named(t *types.Named) ast.Expr {
	var origin ast.Expr
	if d := w.unit.decls[t.Obj()]; d != nil {
		origin = w.name(d)
	} else {
		origin = w.given(t.Origin())
	}
	if t.TypeArgs().Len() == 0 {
		return origin
	}
	instance := &ast.IndexListExpr{X: origin}
	for arg := range t.TypeArgs().Types() {
		instance.Indices = append(instance.Indices, w.write(arg))
	}
	return instance
}

func (w typeWriter) structure(t *types.Struct) ast.Expr {
	fields := &ast.FieldList{}
	for i := range t.NumFields() {
		f := field(t.Field(i).Name(), w.write(t.Field(i).Type()))
		if t.Field(i).Embedded() {
			f.Names, f.Type = nil, w.embedded(t.Field(i), f.Type)
		}
		if t.Tag(i) != "" {
			f.Tag = &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(t.Tag(i))}
		}
		fields.List = append(fields.List, f)
	}
	return &ast.StructType{Fields: fields}
}

// embedded writes the type of an embedded field so that the field gets its name,
// which takes a package of one member if the type is not the user's.
func (w typeWriter) embedded(f *types.Var, written ast.Expr) ast.Expr {
	if mentionsUserType(f.Type()) || !f.Exported() {
		return written
	}
	holder := types.NewPackage("", "")
	holder.Scope().Insert(types.NewTypeName(token.NoPos, holder, f.Name(), f.Type()))
	return &ast.SelectorExpr{Sel: ast.NewIdent(f.Name()), X: w.leaf(func(pkg *types.Package, name string) types.Object {
		return types.NewPkgName(token.NoPos, pkg, name, holder)
	})}
}

func (w typeWriter) tuple(t *types.Tuple, variadic bool) *ast.FieldList {
	list := &ast.FieldList{}
	for i := range t.Len() {
		f := field(t.At(i).Name(), nil)
		if variadic && i == t.Len()-1 {
			f.Type = &ast.Ellipsis{Elt: w.write(t.At(i).Type().(*types.Slice).Elem())}
		} else {
			f.Type = w.write(t.At(i).Type())
		}
		list.List = append(list.List, f)
	}
	return list
}

func field(name string, typ ast.Expr) *ast.Field {
	if name == "" {
		return &ast.Field{Type: typ}
	}
	return &ast.Field{Names: []*ast.Ident{ast.NewIdent(name)}, Type: typ}
}

// IsUsers reports whether a user declared obj.
func IsUsers(obj types.Object) bool { return obj.Pkg() != nil && obj.Pkg().Path() == Path }

func mentionsUserType(t types.Type) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok && IsUsers(named.Obj()) {
		return true
	}
	for _, part := range parts(t) {
		if mentionsUserType(part) {
			return true
		}
	}
	return false
}

// parts returns the types that one writes in writing t. Those of a named type
// are its type arguments.
func parts(t types.Type) (list []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			list = append(list, arg)
		}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		for f := range t.Fields() {
			list = append(list, f.Type())
		}
	case *types.Signature:
		return append(parts(t.Params()), parts(t.Results())...)
	case *types.Tuple:
		for v := range t.Variables() {
			list = append(list, v.Type())
		}
	case *types.Interface:
		list = slices.Collect(t.EmbeddedTypes())
		for m := range t.ExplicitMethods() {
			list = append(list, m.Type())
		}
	}
	return list
}
