package modules

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/declare"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/outline"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/writes"
	"github.com/gospark-shell/gospark/stdlib"
)

// describe outlines the packages with some paths. It also returns what the outlines declare.
func describe(loader *source.Loader, paths Imports) (d stdlib.Description, objects []types.Object, err error) {
	w := outline.New(loader)
	d.Linked, d.Needs = map[string]string{}, map[string][]string{}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		p := loader.Packages[path]
		if !paths[path] {
			continue
		}
		if err := loader.Load(p); err != nil {
			return d, nil, err
		}
		w.Add(p)
		d.Linked[path], d.Needs[p.Linked] = p.Linked, needs(loader, p)
	}
	var variables []types.Object
	d.Effects, variables = writes.Of(loader, w.Objects)
	for _, v := range variables {
		w.Declare(v)
	}
	for _, p := range loader.Packages {
		if !p.Standard && p.Module.Path != ownModule {
			d.Foreign = append(d.Foreign, p.Linked)
		}
	}
	slices.Sort(d.Foreign)
	d.Outlines = w.Outlines
	return d, w.Objects, nil
}

// needs returns the packages outside the standard library that p imports, at any depth.
func needs(loader *source.Loader, p *source.Package) (linked []string) {
	for _, path := range p.Deps {
		if dep := loader.Packages[path]; dep != nil && !dep.Standard {
			linked = append(linked, dep.Linked)
		}
	}
	return linked
}

// table is a plugin's main package, as it is written.
type table struct {
	*tree
	imports, links, public, hidden strings.Builder
}

// writeMain returns the main package of a plugin. Its function Contents gives a stdlib.Bundle in parts.
func writeMain(t *tree, loader *source.Loader, paths Imports) (string, error) {
	description, objects, err := describe(loader, paths)
	if err != nil {
		return "", err
	}
	main, entries := &table{tree: t}, map[*source.Package][]types.Object{}
	for path := range paths {
		entries[loader.Packages[path]] = nil
	}
	interpreted := slices.ContainsFunc(objects, declare.IsGeneric)
	for i, obj := range objects {
		p := loader.Of(obj.Pkg())
		nameable := !p.Standard || outsideOf(p.Linked) == p.Linked && !strings.HasPrefix(p.Linked, "vendor/")
		if nameable && obj.Parent() != nil && declare.Symbol(obj, obj.Name()) != "" {
			entries[p] = append(entries[p], obj)
		} else if _, isVar := obj.(*types.Var); isVar || interpreted && !declare.IsGeneric(obj) {
			main.link(i, p, obj, nameable)
		}
	}
	for i, p := range slices.SortedFunc(maps.Keys(entries), func(a, b *source.Package) int { return strings.Compare(a.Linked, b.Linked) }) {
		if err := main.add(fmt.Sprint("p", i), p, entries[p]); err != nil {
			return "", err
		}
	}
	text, _ := json.Marshal(description) // it is plain data
	return fmt.Sprintf(mainFormat, hookPath, &main.imports, &main.links, text, &main.public, &main.hidden), nil
}

const mainFormat = `package main

import "unsafe"
import hook %q
%s
%s
func word(f func()) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&f)) }

func Contents() (string, map[string]map[string]any, map[string]unsafe.Pointer, func(func(any))) {
	return %q, map[string]map[string]any{
%s}, map[string]unsafe.Pointer{
%s}, hook.OnCrash
}
`

// add imports a package under a name, and lists the symbols of some of its objects. Those of an
// internal package pass through a made-up package that may import it.
func (t *table) add(name string, p *source.Package, objects []types.Object) error {
	symbols, from := "map[string]interface{}{\n", p.Linked // which Go 1.17 can read too
	for _, obj := range objects {
		symbols += fmt.Sprintf("%q: %s,\n", obj.Name(), declare.Symbol(obj, name+"."+obj.Name()))
	}
	symbols += "}"
	line := fmt.Sprintf("import %s %q\n", name, from)
	if len(objects) == 0 {
		line = fmt.Sprintf("import _ %q\n", from)
	}
	for outsideOf(from) != from {
		text := fmt.Sprintf("package bridge\n%svar Symbols = %s\n", line, symbols)
		from = path.Join(outsideOf(from), fmt.Sprintf("gospark-%.8x", sha256.Sum256([]byte(text))))
		line, symbols = fmt.Sprintf("import %s %q\n", name, from), name+".Symbols"
		if err := t.makeUp(from, "", "", map[string]string{"bridge.go": text}); err != nil {
			return err
		}
	}
	t.imports.WriteString(line)
	fmt.Fprintf(&t.public, "%q: %s,\n", p.Linked, symbols)
	return nil
}

// outsideOf returns the part of a path before its last internal, or all of it if there is none.
func outsideOf(importPath string) string {
	if i := strings.LastIndex("/"+importPath+"/", "/internal/"); i >= 0 {
		return importPath[:max(i-1, 0)]
	}
	return importPath
}

// link lists, by the name that the linker has for it, a variable or a function that the main package cannot name.
// The bodies of generic functions may use any of those.
func (t *table) link(n int, p *source.Package, obj types.Object, nameable bool) {
	name := obj.Name()
	switch obj := obj.(type) {
	case *types.Var:
		fmt.Fprintf(&t.links, "//go:linkname h%d %s\nvar h%[1]d [0]byte\n", n, linkerName(p, name))
		fmt.Fprintf(&t.hidden, "%q: unsafe.Pointer(&h%d),\n", stdlib.FullName(obj), n)
	case *types.Func:
		if receiver := obj.Signature().Recv(); receiver != nil {
			pointer, isPointer := types.Unalias(receiver.Type()).(*types.Pointer)
			format, of := "%s.%s", receiver.Type()
			if isPointer {
				format, of = "(*%s).%s", pointer.Elem()
			}
			named, _ := types.Unalias(of).(*types.Named)
			if named == nil || name == "_" || nameable && obj.Exported() && named.Obj().Exported() {
				return
			}
			name = fmt.Sprintf(format, named.Obj().Name(), name)
		}
		fmt.Fprintf(&t.links, "//go:linkname h%d %s\nfunc h%[1]d()\n", n, linkerName(p, name))
		fmt.Fprintf(&t.hidden, "%q: word(h%d),\n", stdlib.FullName(obj), n)
	}
}

// linkerName returns the symbol of a package's member, which a directive may have changed.
func linkerName(p *source.Package, member string) string {
	for _, file := range p.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if rest, ok := strings.CutPrefix(comment.Text, "//go:linkname "); ok && strings.HasPrefix(rest, member+" ") {
					return strings.TrimSpace(rest[len(member):])
				}
			}
		}
	}
	return stdlib.LinkerPath(p.Linked) + "." + member
}
