package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
)

var basicTypes = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.UnsafePointer: unsafe.Pointer(nil), types.UntypedNil: unsafe.Pointer(nil),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Uintptr: uintptr(0), types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
	types.Invalid: struct{}{}, // that of a loop variable that is not there
}

const maxTypeDepth = 1000

// Type returns the run-time form of a type that the unit mentions.
func (u *Unit) Type(t types.Type) reflect.Type {
	t = types.Unalias(t)
	if known := u.types[t]; known != nil {
		return known
	}
	if u.depth++; u.depth > maxTypeDepth {
		u.refuse("this type nests more than %d deep, or is an unnamed interface that refers to itself", maxTypeDepth)
	}
	made := u.makeType(t)
	u.depth--
	u.types[t] = made
	return made
}

func (u *Unit) makeType(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Basic:
		return reflect.TypeOf(basicTypes[types.Default(t).(*types.Basic).Kind()])
	case *types.Named:
		return u.named(t)
	case *types.Pointer:
		return reflect.PointerTo(u.Type(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(u.Type(t.Elem()))
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), u.Type(t.Elem()))
	case *types.Map:
		return reflect.MapOf(u.Type(t.Key()), u.Type(t.Elem()))
	case *types.Chan:
		dir := map[types.ChanDir]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}
		return reflect.ChanOf(dir[t.Dir()], u.Type(t.Elem()))
	case *types.Signature:
		return u.funcType(nil, t)
	case *types.Struct:
		return u.structType(t)
	case *types.Interface:
		return u.interfaceType(t)
	}
	u.refuse("the shell does not have the type %s", t)
	return nil
}

// maxParams is the most parameters and results that package reflect allows.
const maxParams = 128

func (u *Unit) funcType(first []*types.Var, t *types.Signature) reflect.Type {
	var in, out []reflect.Type
	for _, v := range slices.AppendSeq(first, t.Params().Variables()) {
		in = append(in, u.Type(v.Type()))
	}
	for v := range t.Results().Variables() {
		out = append(out, u.Type(v.Type()))
	}
	if len(in)+len(out) >= maxParams {
		u.refuse("a function can have at most %d parameters and results", maxParams-1)
	}
	return reflect.FuncOf(in, out, t.Variadic())
}

// typeWithReceiver returns the type of a function, or that of a method with its receiver first.
func (u *Unit) typeWithReceiver(t *types.Signature) reflect.Type {
	if t.Recv() == nil {
		return u.funcType(nil, t)
	}
	return u.funcType([]*types.Var{t.Recv()}, t)
}

// compiledStruct returns the compiled type from which t comes, if t does not
// show all its fields.
func (u *Unit) compiledStruct(t *types.Struct) reflect.Type {
	if t.NumFields() > 0 {
		last := t.Field(t.NumFields() - 1)
		if name, ok := strings.CutPrefix(last.Name(), "restOf"); ok && !check.IsUsers(last) {
			return u.Library().Type(last.Pkg(), name)
		}
	}
	return nil
}

// fieldOffset returns where field i is in a struct.
func (u *Unit) fieldOffset(t types.Type, i int) uintptr {
	s := t.Underlying().(*types.Struct)
	if compiled := u.compiledStruct(s); compiled != nil {
		field, _ := compiled.FieldByName(s.Field(i).Name())
		return field.Offset
	}
	return u.Type(t).Field(i).Offset
}

func pkgPath(obj types.Object) string {
	if obj.Exported() || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

func (u *Unit) fields(t *types.Struct) (fields []reflect.StructField) {
	for i := range t.NumFields() {
		f := t.Field(i)
		fields = append(fields, reflect.StructField{Name: check.Plain(f.Name()), PkgPath: pkgPath(f),
			Type: u.Type(f.Type()), Tag: reflect.StructTag(t.Tag(i)), Anonymous: f.Embedded()})
	}
	return fields
}

func (u *Unit) structType(t *types.Struct) reflect.Type {
	if compiled := u.compiledStruct(t); compiled != nil {
		return compiled
	}
	fields := u.fields(t)
	if !slices.ContainsFunc(fields, func(f reflect.StructField) bool { return f.Anonymous }) {
		return goruntime.StructOf(fields)
	}
	// It has the methods of what it embeds.
	name := goruntime.StructString(fields)
	var parts []reflect.Type
	for _, f := range fields {
		parts = append(parts, f.Type)
	}
	return u.declareType(t, typeKey{name: name, args: identities(parts)}, name, "")
}

func (u *Unit) interfaceType(t *types.Interface) reflect.Type {
	if t.NumMethods() == 0 {
		return reflect.TypeFor[any]()
	}
	var methods []goruntime.Method
	key := ""
	for m := range t.Methods() {
		method := goruntime.Method{Name: m.Name(), PkgPath: pkgPath(m), Type: u.funcType(nil, m.Signature())}
		methods, key = append(methods, method), key+m.Id()+identities([]reflect.Type{method.Type})
	}
	if u.linker.literals[key] == nil {
		u.linker.literals[key] = goruntime.InterfaceOf(methods)
		u.linker.made(u.linker.literals[key])
	}
	return u.linker.literals[key]
}

// typeKey identifies a declared type across units, each of which has its own
// *types.Named for it.
type typeKey struct {
	pos   token.Pos       // of a top-level type of the user's
	local *types.TypeName // any other
	name  string          // of an unnamed struct
	args  string
}

func identities(list []reflect.Type) (key string) {
	for _, t := range list {
		key += fmt.Sprintf(" %p ", t)
	}
	return key
}

func (u *Unit) named(t *types.Named) reflect.Type {
	obj := t.Obj()
	isLibrary := obj.Pkg() != nil && !check.IsUsers(obj) && obj.Parent() == obj.Pkg().Scope()
	imported := isLibrary && u.Library().IsOutlined(obj)
	switch {
	case t == types.Universe.Lookup("error").Type():
		return reflect.TypeFor[error]()
	case obj.Pkg() == nil || strings.HasPrefix(obj.Pkg().Path(), "$"):
		return u.Type(t.Underlying()) // one of package ssa's own
	case isLibrary && !imported && t.TypeArgs().Len() == 0:
		compiled := u.compiledType(obj, nil)
		if compiled == nil {
			u.refuse("the shell does not have the type %s", t)
		}
		return compiled
	}
	var args []reflect.Type
	var argNames []string
	for arg := range t.TypeArgs().Types() {
		args = append(args, u.Type(arg))
		argNames = append(argNames, u.Type(arg).String())
	}
	name, key := "main."+check.Plain(obj.Name()), typeKey{local: obj, args: identities(args)}
	origin := Origin{Decl: u.Decl(obj), Args: args}
	if !check.IsUsers(obj) {
		name, origin.Library = obj.Pkg().Name()+"."+obj.Name(), t.Origin()
	} else if origin.Decl != nil {
		key.local, key.pos = nil, origin.Decl.Pos()
	}
	// An imported interface may want a method that returns an iterator, of just the compiler's type.
	if (imported || obj.Pkg().Path() == "iter" && u.Library().HasBundles()) && u.linker.declared[key] == nil {
		if compiled := u.compiledType(obj, args); compiled != nil {
			return u.adopt(t, compiled, origin)
		}
	}
	if args != nil {
		name += "[" + strings.Join(argNames, ",") + "]"
	}
	made := u.declareType(t, key, name, obj.Pkg().Path())
	u.linker.declared[key].origin = origin
	return made
}

// adopt notes the origins of the instances that an expression may meet in a compiled type: itself, and its fields.
func (u *Unit) adopt(t *types.Named, compiled reflect.Type, origin Origin) reflect.Type {
	if u.types[t] = compiled; origin.Args != nil {
		u.linker.instances[compiled] = origin
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			if named, ok := types.Unalias(f.Type()).(*types.Named); ok && f.Exported() && u.Library().IsOutlined(named.Obj()) {
				u.Type(named)
			}
		}
	}
	return compiled
}

// Origin is the declaration of an instance, or of a type that was made at run time. One that a function declares has neither Decl nor Library.
type Origin struct {
	Decl    *check.Decl
	Library *types.Named // a generic type
	Args    []reflect.Type
}

// OriginOf reports false for any other type.
func (l *Linker) OriginOf(t reflect.Type) (Origin, bool) {
	for _, d := range l.declared {
		if d.Type() == t {
			return d.origin, true
		}
	}
	origin, ok := l.instances[t]
	return origin, ok
}

// declareType makes the run-time type for t, or finds it, and brings its
// methods up to date.
func (u *Unit) declareType(t types.Type, key typeKey, name, pkgPath string) reflect.Type {
	d, known := u.linker.declared[key]
	if !known {
		d = &declared{Named: goruntime.Declare(name, pkgPath, u.layout(t)), madeBy: u.Number}
		u.linker.declared[key] = d
		u.linker.made(d.Type())
	}
	if d.seenBy == u.Number {
		return d.Type()
	}
	d.seenBy, u.types[t] = u.Number, d.Type()
	// What it is made of is visited even if it is known, since that too may have new methods.
	var underlying reflect.Type
	if s, ok := t.Underlying().(*types.Struct); ok && u.compiledStruct(s) == nil {
		if fields := u.fields(s); !d.defined {
			underlying = goruntime.StructOf(fields)
		}
	} else {
		underlying = u.Type(t.Underlying())
	}
	if !d.defined {
		d.Define(underlying)
		d.defined = true
	}
	if !types.IsInterface(t) {
		u.work = append(u.work, func() { u.updateMethods(d, t) })
	}
	return d.Type()
}

// layout returns a type with the size and pointers of t that does not refer to t.
func (u *Unit) layout(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return reflect.TypeOf(basicTypes[t.Kind()])
	case *types.Pointer:
		return reflect.TypeFor[*byte]()
	case *types.Slice:
		return reflect.TypeFor[[]byte]()
	case *types.Map:
		return reflect.TypeFor[map[int]int]()
	case *types.Chan:
		return reflect.TypeFor[chan int]()
	case *types.Signature:
		return reflect.TypeFor[func()]()
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), u.layout(t.Elem()))
	case *types.Struct:
		if compiled := u.compiledStruct(t); compiled != nil {
			return compiled
		}
		var fields []reflect.StructField
		for i := range t.NumFields() {
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: u.layout(t.Field(i).Type())})
		}
		return reflect.StructOf(fields)
	}
	if t.Underlying().(*types.Interface).NumMethods() == 0 {
		return reflect.TypeFor[any]()
	}
	return reflect.TypeFor[error]()
}
