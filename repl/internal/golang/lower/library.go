package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/stdio"
	"github.com/gospark-shell/gospark/stdlib"
)

// Library returns the session's.
func (l *Linker) Library() *stdlib.Library { return l.library }

// Variable is Linker.Variable.
func (u *Unit) Variable(fullName string) reflect.Value { return u.linker.Variable(fullName) }

// Library is Linker.Library.
func (u *Unit) Library() *stdlib.Library { return u.linker.library }

// Compiled returns a function for which Function returns nil. The result is the
// zero Value for an unexported method that no generic function calls.
func (u *Unit) Compiled(f *ssa.Function) reflect.Value {
	obj := f.Object().(*types.Func)
	if substitute := u.linker.machine.Substitute(obj.FullName()); substitute != nil {
		return reflect.ValueOf(substitute)
	}
	if word := u.Library().Hidden(obj.FullName()); word != nil {
		return reflect.ValueOf(goruntime.Of(u.typeWithReceiver(f.Signature)).At(unsafe.Pointer(&word)).Interface())
	}
	if receiver := f.Signature.Recv(); receiver != nil {
		m, _ := u.Type(receiver.Type()).MethodByName(obj.Name())
		return m.Func
	}
	return u.Library().Symbol(obj.Pkg().Path(), obj.Name())
}

func (u *Unit) funcValue(f *ssa.Function) reflect.Value {
	if fn := u.Function(f); fn != nil {
		return fn.Value()
	}
	return u.Compiled(f)
}

// LibraryFunc returns the declaration of a compiled function that users can name, or nil.
func LibraryFunc(library *stdlib.Library, f reflect.Value) *types.Func {
	if name := stdio.NameOf(f); name != "" {
		return library.Func(stdlib.SplitName(name))
	}
	return library.Func(stdlib.NameOf(f))
}

// Global returns a pointer to a variable that the unit refers to.
func (u *Unit) Global(g *ssa.Global) reflect.Value {
	if !u.globals[g].IsValid() {
		switch obj := g.Object(); {
		case obj != nil && !check.IsUsers(obj):
			u.globals[g] = u.libraryVariable(obj)
		case u.Decl(obj) != nil:
			u.globals[g] = u.Decl(obj).Storage
		default:
			u.globals[g] = reflect.New(u.Type(g.Type()).Elem())
		}
	}
	if !u.globals[g].IsValid() {
		panic(fmt.Sprintf("%s has no storage", g))
	}
	return u.globals[g]
}

func (u *Unit) libraryVariable(obj types.Object) reflect.Value {
	if own := u.linker.machine.Substitute(stdlib.FullName(obj)); own != nil {
		return reflect.ValueOf(own)
	}
	if address := u.Library().Hidden(stdlib.FullName(obj)); address != nil {
		return reflect.NewAt(u.Type(obj.Type()), address)
	}
	return u.Library().Symbol(obj.Pkg().Path(), obj.Name())
}

// Variable returns a pointer to a variable of a library's, given its full name, or the zero Value.
// It adds nothing to l.Types, which a cluster's workers must have in the same order.
func (l *Linker) Variable(fullName string) reflect.Value {
	dot := strings.LastIndexByte(fullName, '.')
	p, err := l.library.Import(fullName[:dot])
	if err != nil || p.Types.Scope().Lookup(fullName[dot+1:]) == nil {
		return reflect.Value{}
	}
	apart := &Unit{Unit: new(check.Unit), linker: NewLinker(l.files, l.machine, l.library), Number: 1, types: map[types.Type]reflect.Type{}}
	return apart.libraryVariable(p.Types.Scope().Lookup(fullName[dot+1:]))
}

// compiledType returns the compiler's form of an imported type, with the arguments of an instance. It returns
// nil if no compiled code needs one, and then the type is made as a cell's is.
func (u *Unit) compiledType(obj *types.TypeName, args []reflect.Type) reflect.Type {
	name := obj.Name()
	if args != nil {
		var names []string
		for _, arg := range args {
			names = append(names, linkName(arg))
		}
		name += "[" + strings.Join(names, ",") + "]"
	}
	return u.Library().Type(obj.Pkg(), name)
}

// linkName spells a type as the compiler does among the arguments of an instance.
func linkName(t reflect.Type) string {
	if t.PkgPath() != "" {
		return stdlib.LinkerPath(t.PkgPath()) + "." + t.Name()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + linkName(t.Elem())
	case reflect.Slice:
		return "[]" + linkName(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), linkName(t.Elem()))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", linkName(t.Key()), linkName(t.Elem()))
	}
	return t.String()
}
