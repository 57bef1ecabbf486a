// Package declare helps to write the declarations of compiled packages as Go, for the shell to check cells against.
package declare

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"strings"
)

// Literal returns a constant's exact value, in a form that keeps its kind.
func Literal(v constant.Value) string {
	switch text := v.ExactString(); {
	case v.Kind() == constant.Complex:
		return fmt.Sprintf("(%s + %s*1i)", Literal(constant.Real(v)), Literal(constant.Imag(v)))
	case v.Kind() == constant.Float && !strings.Contains(text, "p"):
		return strings.ReplaceAll(text, "/", ".0/") + ".0"
	default:
		return text
	}
}

// Constant declares c to have a value. It calls spell for the type, unless c is untyped.
func Constant(c *types.Const, value string, spell func(types.Type) string) string {
	basic, _ := c.Type().(*types.Basic)
	switch {
	case basic == nil || basic.Info()&types.IsUntyped == 0:
		return fmt.Sprintf("const %s %s = %s", c.Name(), spell(c.Type()), value)
	case basic.Kind() == types.UntypedRune:
		value = `'\000' + ` + value
	case basic.Kind() == types.UntypedFloat && c.Val().Kind() == constant.Int:
		value += ".0"
	}
	return fmt.Sprintf("const %s = %s", c.Name(), value)
}

// IsGeneric reports whether obj is a generic function or type, or a method of one. Those have no compiled form.
func IsGeneric(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Signature().TypeParams().Len()+obj.Signature().RecvTypeParams().Len() > 0
	case *types.TypeName:
		t, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList })
		return ok && t.TypeParams().Len() > 0
	}
	return false
}

// IsGenericFunc is IsGeneric for a function that has not been checked.
func IsGenericFunc(f *ast.FuncDecl) bool {
	if f.Recv != nil {
		for n := range ast.Preorder(f.Recv) {
			switch n.(type) {
			case *ast.IndexExpr, *ast.IndexListExpr:
				return true
			}
		}
	}
	return f.Type.TypeParams != nil
}

// Symbol returns the entry of a table of symbols for obj, given its qualified name: a function, the address
// of a variable, or a nil pointer to a type. It returns "" for what has no such form.
func Symbol(obj types.Object, name string) string {
	if !obj.Exported() || IsGeneric(obj) {
		return ""
	}
	switch obj.(type) {
	case *types.Func:
		return name
	case *types.Var:
		return "&" + name
	case *types.TypeName:
		if i, ok := obj.Type().Underlying().(*types.Interface); !ok || i.IsMethodSet() {
			return "(*" + name + ")(nil)"
		}
	}
	return ""
}

// Mentioned calls declare for each named type that one writes in writing t, and for each method that an interface lists.
func Mentioned(t types.Type, declare func(types.Object)) {
	each := func(list iter.Seq[types.Type]) {
		for part := range list {
			Mentioned(part, declare)
		}
	}
	switch t := t.(type) {
	case *types.Alias:
		declare(t.Obj())
		each(t.TypeArgs().Types())
	case *types.Named:
		declare(t.Obj())
		each(t.TypeArgs().Types())
	case *types.Map:
		Mentioned(t.Key(), declare)
		Mentioned(t.Elem(), declare)
	case interface{ Elem() types.Type }:
		Mentioned(t.Elem(), declare)
	case *types.Struct:
		for f := range t.Fields() {
			Mentioned(f.Type(), declare)
		}
	case *types.Signature:
		Mentioned(t.Params(), declare)
		Mentioned(t.Results(), declare)
	case *types.Tuple:
		for v := range t.Variables() {
			Mentioned(v.Type(), declare)
		}
	case *types.Interface:
		each(t.EmbeddedTypes())
		for m := range t.ExplicitMethods() {
			declare(m)
			Mentioned(m.Type(), declare)
		}
	}
}
