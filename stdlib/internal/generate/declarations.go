package main

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/internal/declare"
)

// declarations returns, by import path, the exported declarations of the roots
// and those of the types that they mention. Generic declarations need bodies
// and are written by hand, in stdlib/generic.
func declarations(roots []*types.Package) map[string][]byte {
	// A first pass finds the unexported methods that interfaces ask for.
	required := map[string]bool{}
	describe(roots, required)
	texts := map[string][]byte{}
	for p, f := range describe(roots, required) {
		text := fmt.Appendf(nil, "%spackage %s\n\n", header, p.Name())
		for _, line := range slices.Sorted(maps.Keys(f.imports)) {
			text = append(text, line...)
		}
		for _, name := range slices.Sorted(maps.Keys(f.declarations)) {
			text = append(text, f.declarations[name]...)
		}
		texts[p.Path()] = text
	}
	return texts
}

type file struct {
	imports      map[string]bool
	declarations map[string]string
}

type describer struct {
	files    map[*types.Package]*file
	required map[string]bool // by types.Id
}

func describe(roots []*types.Package, required map[string]bool) map[*types.Package]*file {
	d := describer{files: map[*types.Package]*file{}, required: required}
	for _, p := range roots {
		d.file(p)
		for _, name := range p.Scope().Names() {
			if obj := p.Scope().Lookup(name); obj.Exported() {
				d.declare(obj)
			}
		}
	}
	return d.files
}

func (d describer) file(p *types.Package) *file {
	if d.files[p] == nil {
		d.files[p] = &file{imports: map[string]bool{}, declarations: map[string]string{}}
	}
	return d.files[p]
}

func (d describer) declare(obj types.Object) {
	p := obj.Pkg()
	if p == nil || p == types.Unsafe || declare.IsGeneric(obj) {
		return
	}
	declarations := d.file(p).declarations
	if _, done := declarations[obj.Name()]; done {
		return
	}
	declarations[obj.Name()] = ""
	var text string
	switch obj := obj.(type) {
	case *types.Func:
		text = "func " + obj.Name() + d.signature(p, obj)
	case *types.Var:
		text = "var " + obj.Name() + " " + d.spell(p, obj.Type())
	case *types.Const:
		text = d.constant(obj)
	case *types.TypeName:
		if alias, ok := obj.Type().(*types.Alias); ok {
			text = "type " + obj.Name() + " = " + d.spell(p, alias.Rhs())
		} else {
			text = "type " + obj.Name() + " " + d.underlying(obj) + d.methods(obj)
		}
	}
	declarations[obj.Name()] = text + "\n"
}

func (d describer) constant(c *types.Const) string {
	value := declare.Literal(c.Val())
	if dependsOnPlatform(c) {
		value = "{{" + c.Name() + "}}"
	}
	return declare.Constant(c, value, func(t types.Type) string { return d.spell(c.Pkg(), t) })
}

// underlying spells the underlying type of obj. One field stands for all the
// unexported fields of a struct.
func (d describer) underlying(obj *types.TypeName) string {
	if i, ok := obj.Type().Underlying().(*types.Interface); ok && i.IsMethodSet() {
		var methods []string
		for m := range i.Methods() {
			d.required[m.Id()] = true
			methods = append(methods, m.Name()+d.signature(obj.Pkg(), m))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	s, ok := obj.Type().Underlying().(*types.Struct)
	if !ok {
		return d.spell(obj.Pkg(), obj.Type().Underlying())
	}
	var fields []string
	for i := range s.NumFields() {
		if f := s.Field(i); f.Exported() {
			field := d.spell(obj.Pkg(), f.Type())
			if !f.Embedded() {
				field = f.Name() + " " + field
			}
			if s.Tag(i) != "" {
				field += " " + strconv.Quote(s.Tag(i))
			}
			fields = append(fields, field)
		}
	}
	if len(fields) < s.NumFields() {
		rest := " func()"
		if types.Comparable(s) {
			rest = " int"
		}
		fields = append(fields, "restOf"+obj.Name()+rest)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

// methods spells the methods of obj, with those of its unexported embedded fields.
func (d describer) methods(obj *types.TypeName) string {
	var text string
	byValue := types.NewMethodSet(obj.Type())
	for m := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
		f := m.Obj().(*types.Func)
		if !f.Exported() && (f.Pkg() != obj.Pkg() || !d.required[f.Id()]) {
			continue
		}
		if len(m.Index()) > 1 && obj.Type().Underlying().(*types.Struct).Field(m.Index()[0]).Exported() {
			continue
		}
		receiver := obj.Name()
		if byValue.Lookup(f.Pkg(), f.Name()) == nil {
			receiver = "*" + receiver
		}
		text += fmt.Sprintf("\nfunc (%s) %s%s", receiver, f.Name(), d.signature(obj.Pkg(), f))
	}
	return text
}

func (d describer) signature(p *types.Package, f *types.Func) string {
	if !f.Exported() {
		return "()" // nobody can call it, and its types would bring in more packages
	}
	return madeUpName.ReplaceAllString(strings.TrimPrefix(d.spell(p, f.Type()), "func"), "")
}

// madeUpName matches what the compiler calls a result that has no name.
var madeUpName = regexp.MustCompile(`#\w+ `)

// spell writes t as package p would, and declares the types in it.
func (d describer) spell(p *types.Package, t types.Type) string {
	declare.Mentioned(t, func(obj types.Object) {
		if _, isMethod := obj.(*types.Func); isMethod {
			d.required[obj.Id()] = true
		} else {
			d.declare(obj)
		}
	})
	return types.TypeString(t, func(other *types.Package) string {
		if other == p {
			return ""
		}
		d.file(p).imports[fmt.Sprintf("import %s %q\n", importName(other), other.Path())] = true
		return importName(other)
	})
}
