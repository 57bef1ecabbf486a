package expression

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/stdlib"
)

// typeOf returns the type of a column or a variable as the checker knows it.
func (t *translator) typeOf(at ast.Node, rt reflect.Type) types.Type {
	if rt.Name() != "" {
		return t.named(at, rt)
	}
	switch rt.Kind() {
	case reflect.Pointer:
		return types.NewPointer(t.typeOf(at, rt.Elem()))
	case reflect.Slice:
		return types.NewSlice(t.typeOf(at, rt.Elem()))
	case reflect.Array:
		return types.NewArray(t.typeOf(at, rt.Elem()), int64(rt.Len()))
	case reflect.Map:
		return types.NewMap(t.typeOf(at, rt.Key()), t.typeOf(at, rt.Elem()))
	case reflect.Chan:
		directions := map[reflect.ChanDir]types.ChanDir{reflect.BothDir: types.SendRecv, reflect.SendDir: types.SendOnly, reflect.RecvDir: types.RecvOnly}
		return types.NewChan(directions[rt.ChanDir()], t.typeOf(at, rt.Elem()))
	case reflect.Func:
		return t.signature(at, rt)
	case reflect.Struct:
		var fields []*types.Var
		var tags []string
		for f := range rt.Fields() {
			fields, tags = append(fields, types.NewField(token.NoPos, t.unit.Package, f.Name, t.typeOf(at, f.Type), f.Anonymous)), append(tags, string(f.Tag))
		}
		return types.NewStruct(fields, tags)
	}
	var methods []*types.Func
	for m := range rt.Methods() {
		methods = append(methods, types.NewFunc(token.NoPos, t.unit.Package, m.Name, t.signature(at, m.Type)))
	}
	if methods == nil {
		return types.Universe.Lookup("any").Type()
	}
	return types.NewInterfaceType(methods, nil).Complete()
}

func (t *translator) signature(at ast.Node, rt reflect.Type) *types.Signature {
	tuple := func(list []reflect.Type) *types.Tuple {
		var vars []*types.Var
		for _, each := range list {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", t.typeOf(at, each)))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, tuple(slices.Collect(rt.Ins())), tuple(slices.Collect(rt.Outs())), rt.IsVariadic())
}

func (t *translator) named(at ast.Node, rt reflect.Type) types.Type {
	if basic := types.Universe.Lookup(rt.Name()); basic != nil && rt.PkgPath() == "" {
		return basic.Type()
	}
	origin, isMade := t.Scope.OriginOf(rt)
	var generic types.Type = origin.Library
	switch {
	case !isMade:
		if p, err := t.Scope.Library().Import(rt.PkgPath()); err == nil && p.Types.Scope().Lookup(rt.Name()) != nil {
			return p.Types.Scope().Lookup(rt.Name()).Type()
		}
		t.fail(at, "an expression cannot take %s, of type %s", t.typed(at), rt)
	case origin.Decl != nil && !slices.Contains(t.atHand, origin.Decl):
		t.atHand = append(t.atHand, origin.Decl)
		panic(again{})
	case origin.Decl != nil:
		generic = t.unit.Package.Scope().Lookup(t.of[origin.Decl]).Type()
	case origin.Library == nil:
		t.refuseLocal(at, rt.Name())
	}
	if origin.Args == nil {
		return generic
	}
	var args []types.Type
	for _, arg := range origin.Args {
		args = append(args, t.typeOf(at, arg))
	}
	instance, _ := types.Instantiate(nil, generic, args, false) // it fails only if it is asked to check
	return instance
}

func (t *translator) refuseLocal(at ast.Node, name string) {
	t.failWith(at, "Declare the type outside, or use its fields.", "an expression cannot take a whole %s, since that type is declared inside a function", name)
}

var qualified = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x00([^\x00]*)\x00\\.([\\pL\\pN_·]+)") })

// typeText writes a type with the names of the source.
func (t *translator) typeText(typ types.Type) string {
	text := types.TypeString(types.Default(typ), func(p *types.Package) string { return "\x00" + p.Path() + "\x00" })
	return qualified().ReplaceAllStringFunc(text, func(match string) string {
		path, name, _ := strings.Cut(match[1:], "\x00.")
		if strings.HasPrefix(path, known.RDD) {
			path = known.RDD
		}
		if path != check.Path {
			if !token.IsExported(name) || !slices.Contains(stdlib.Paths(), path) && !t.isImported(path, name) {
				t.fail(t.root, "an expression cannot hold a value of type %s", check.TypeString(typ))
			}
			return t.pkg(path) + "." + name
		}
		d := t.unit.Decl(t.unit.Package.Scope().Lookup(name))
		if d.Preloaded {
			return t.pkg(known.RDD) + "." + d.Name
		}
		return t.declared(d)
	})
}

func (t *translator) isImported(path, name string) bool {
	p, err := t.Scope.Library().Import(path)
	return err == nil && t.Scope.Library().IsOutlined(p.Types.Scope().Lookup(name))
}

func (t *translator) zero(typ types.Type) string {
	switch under := types.Default(typ).Underlying().(type) {
	case *types.Struct, *types.Array:
		return t.typeText(typ) + "{}"
	case *types.Basic:
		switch {
		case isString(under):
			return `""`
		case isBool(under):
			return "false"
		case has(under, types.IsNumeric):
			return "0"
		}
	}
	return "nil"
}

func has(typ types.Type, info types.BasicInfo) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isString(typ types.Type) bool  { return has(typ, types.IsString) }
func isBool(typ types.Type) bool    { return has(typ, types.IsBoolean) }
func isFloat(typ types.Type) bool   { return has(typ, types.IsFloat) }
func isUntyped(typ types.Type) bool { return has(typ, types.IsUntyped) }
func isWhole(typ types.Type) bool   { return has(typ, types.IsInteger) && !isDuration(typ) }
func isNumber(typ types.Type) bool  { return isWhole(typ) || isFloat(typ) }

func isTime(typ types.Type) bool     { return isNamed(typ, "time.Time") }
func isDuration(typ types.Type) bool { return isNamed(typ, "time.Duration") }

func isNamed(typ types.Type, names ...string) bool {
	return slices.Contains(names, types.TypeString(types.Unalias(typ), nil))
}

func isInt(typ types.Type) bool { return types.Identical(typ, types.Typ[types.Int]) }

// isWide reports whether a type holds just what an int does.
func isWide(typ types.Type) bool {
	return isInt(typ.Underlying()) || types.Identical(typ.Underlying(), types.Typ[types.Int64])
}

// canBeNil reports whether Go compares values of a type with nil.
func canBeNil(typ types.Type) bool {
	switch typ.Underlying().(type) {
	case *types.Basic, *types.Struct, *types.Array:
		return false
	}
	return true
}

// isFixed reports whether nothing can change a value of a type, so that all rows may share one.
func isFixed(typ types.Type) bool {
	if isNamed(typ, "time.Time", "*time.Location", "*regexp.Regexp", "*strings.Replacer", "net/netip.Addr", "net/netip.Prefix") {
		return true
	}
	switch under := typ.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Array:
		return isFixed(under.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(under.Fields()), func(f *types.Var) bool { return !isFixed(f.Type()) })
	}
	return false
}
