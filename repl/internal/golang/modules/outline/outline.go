// Package outline writes, from the source of packages, what a cell's checker must know of them: the
// exported declarations of some, and all that those mention. Only generic functions keep their
// bodies, which the shell interprets, since the compiler has made no instances for a cell's types.
package outline

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"go/version"
	"strings"

	"github.com/gospark-shell/gospark/internal/declare"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/stdlib"
)

// Writer gathers outlines.
type Writer struct {
	Outlines map[string]*stdlib.Outline
	// Objects has what they declare, methods too.
	Objects []types.Object

	loader  *source.Loader
	builtIn *stdlib.Library
	aliases map[*types.Package]string
	syntax  map[*source.Package]map[types.Object]declaration
	seen    map[types.Object]bool
}

// declaration is a function or the specification of a type, variable or constant.
type declaration struct {
	ast.Node
	doc         *ast.CommentGroup
	sharedLoops bool // see stdlib.Outline
}

// New returns a writer for the packages of a loader.
func New(loader *source.Loader) *Writer {
	return &Writer{Outlines: map[string]*stdlib.Outline{}, loader: loader, builtIn: stdlib.New(), aliases: map[*types.Package]string{},
		syntax: map[*source.Package]map[types.Object]declaration{}, seen: map[types.Object]bool{}}
}

// Add outlines all that a loaded package exports.
func (w *Writer) Add(p *source.Package) {
	docs := w.outline(p).Docs
	for _, file := range p.Files {
		docs[""] += file.Doc.Text()
	}
	for _, name := range p.Types.Scope().Names() {
		if token.IsExported(name) {
			w.Declare(p.Types.Scope().Lookup(name))
		}
	}
}

func (w *Writer) outline(p *source.Package) *stdlib.Outline {
	if w.Outlines[p.Linked] == nil {
		w.Outlines[p.Linked] = &stdlib.Outline{Name: p.Name, SharedLoops: map[string]bool{}, Imports: map[string]string{},
			Declarations: map[string]string{}, Docs: map[string]string{}}
	}
	return w.Outlines[p.Linked]
}

// Declare outlines an object, if it is one of a package's own that the shell lacks.
func (w *Writer) Declare(obj types.Object) {
	p := w.loader.Of(obj.Pkg())
	if p == nil || obj.Parent() != p.Types.Scope() || w.seen[obj] {
		return
	}
	w.seen[obj] = true
	if own, err := w.builtIn.Import(p.Linked); err == nil && own.Types.Scope().Lookup(obj.Name()) != nil {
		return
	}
	if c, ok := obj.(*types.Const); ok && c.Val().Kind() == constant.Unknown { // it is one of C's
		return
	}
	text := w.text(p, obj, obj.Name())
	old := w.declarations(p)[obj].sharedLoops
	if named, ok := obj.Type().(*types.Named); ok && named.Obj() == obj {
		for m := range named.Methods() {
			text, old = text+w.text(p, m, obj.Name()+"."+m.Name()), old && w.declarations(p)[m].sharedLoops
		}
	}
	if old && declare.IsGeneric(obj) {
		w.outline(p).SharedLoops[obj.Name()] = true
	}
	w.outline(p).Declarations[obj.Name()] = text
}

// text returns the declaration of obj, and keeps its comment under a name.
func (w *Writer) text(p *source.Package, obj types.Object, name string) string {
	w.Objects = append(w.Objects, obj)
	d := w.declarations(p)[obj]
	if d.doc != nil && obj.Exported() {
		w.outline(p).Docs[name] = d.doc.Text()
	}
	switch node := d.Node.(type) {
	case *ast.TypeSpec:
		// Without brackets, go/types fails on type A B if B came with an earlier part of the package.
		brackets := []source.Edit{{From: node.Type.Pos(), To: node.Type.Pos(), With: "("}, {From: node.End(), To: node.End(), With: ")"}}
		if _, isName := node.Type.(*ast.Ident); !isName {
			brackets = nil
		}
		return "type " + w.copied(p, node, node.End(), brackets...) + "\n"
	case *ast.FuncDecl:
		if declare.IsGenericFunc(node) {
			return w.copied(p, node, node.End()) + "\n"
		}
		return w.copied(p, node, node.Type.End()) + "\n"
	}
	if c, ok := obj.(*types.Const); ok {
		return declare.Constant(c, declare.Literal(c.Val()), func(t types.Type) string { return w.spelt(p, t) }) + "\n"
	}
	return "var " + obj.Name() + " " + w.spelt(p, obj.Type()) + "\n"
}

func (w *Writer) declarations(p *source.Package) map[types.Object]declaration {
	if w.syntax[p] != nil {
		return w.syntax[p]
	}
	found := map[types.Object]declaration{}
	for _, file := range p.Files {
		old := p.Info.FileVersions[file] != "" && version.Compare(p.Info.FileVersions[file], "go1.22") < 0
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				found[p.Info.Defs[f.Name]] = declaration{f, f.Doc, old}
			} else if group, ok := decl.(*ast.GenDecl); ok {
				addSpecs(found, p.Info, group, old)
			}
		}
	}
	w.syntax[p] = found
	return found
}

func addSpecs(found map[types.Object]declaration, info *types.Info, group *ast.GenDecl, old bool) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			found[info.Defs[spec.Name]] = declaration{spec, cmp.Or(spec.Doc, group.Doc), old}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				found[info.Defs[name]] = declaration{spec, cmp.Or(spec.Doc, spec.Comment, group.Doc), old}
			}
		}
	}
}

// copied returns the source of a node up to end, with the outline's names for packages, and declares what it uses.
func (w *Writer) copied(p *source.Package, node ast.Node, end token.Pos, edits ...source.Edit) string {
	ast.PreorderStack(node, nil, func(n ast.Node, parents []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok || p.Info.Uses[id] == nil {
			return n.Pos() < end
		}
		obj := p.Info.Uses[id]
		selector, _ := parents[len(parents)-1].(*ast.SelectorExpr)
		if name, ok := obj.(*types.PkgName); ok {
			edits = append(edits, source.Edit{From: id.Pos(), To: id.End(), With: w.alias(p, name.Imported())})
		} else if from := obj.Pkg(); from != nil && from != p.Types && obj.Parent() == from.Scope() && (selector == nil || selector.Sel != id) {
			edits = append(edits, source.Edit{From: id.Pos(), To: id.Pos(), With: w.alias(p, from) + "."}) // of a dot import
		}
		w.Declare(obj)
		return true
	})
	return w.loader.Edited(p, node.Pos(), end, edits)
}

// alias returns the name that the outline of p has for another package. No two have the same.
func (w *Writer) alias(p *source.Package, other *types.Package) string {
	if w.aliases[other] == "" {
		w.aliases[other] = fmt.Sprint("_", strings.ToLower(other.Name()), "_", len(w.aliases))
	}
	if w.outline(p).Imports[w.aliases[other]] = other.Path(); w.loader.Of(other) != nil {
		w.outline(w.loader.Of(other))
	}
	return w.aliases[other]
}

// spelt writes t as package p would, and declares the types in it.
func (w *Writer) spelt(p *source.Package, t types.Type) string {
	declare.Mentioned(t, w.Declare)
	return strings.ReplaceAll(types.TypeString(t, func(other *types.Package) string {
		if other == p.Types {
			return ""
		}
		return w.alias(p, other)
	}), "invalid type", "_invalid")
}
