package lower

import (
	"fmt"
	"go/types"
	"reflect"

	"github.com/gospark-shell/gospark/repl/internal/cell"
	"github.com/gospark-shell/gospark/repl/internal/machine"
	"github.com/gospark-shell/gospark/repl/internal/rtype"
)

// declared is a run-time type of our making.
type declared struct {
	*rtype.Named
	defined        bool
	stamp          string // identifies the methods that are installed
	madeBy, seenBy *Unit
}

// updateMethods gives d the methods that t has in this unit. Cells add and
// replace methods, so they may differ from those that it has.
func (u *Unit) updateMethods(d *declared, t types.Type) {
	stamp := ""
	for m := range u.pkg.Prog.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		stamp += fmt.Sprint(m.Obj().Name(), m.Obj().Pos(), " ")
	}
	if stamp == d.stamp {
		return
	}
	u.linker.changes++
	d.stamp = stamp
	if err := d.SetMethods(u.methodTable(t), u.methodTable(types.NewPointer(t))); err != nil {
		u.refuse("%v", err)
	}
	if d.madeBy == u {
		return
	}
	if name := d.Overlooked(); name != "" {
		u.refuse("%s has been printed or encoded without %s, and the library remembers that: declare the type again, with its methods", cell.TypeString(t), name)
	}
}

func (u *Unit) methodTable(t types.Type) (table []rtype.Method) {
	functions := map[string]*machine.Function{}
	for m := range u.pkg.Prog.MethodSets.MethodSet(t).Methods() {
		var value reflect.Value
		f := u.pkg.Prog.MethodValue(m)
		if fn := u.Function(f); fn != nil {
			value, functions[m.Obj().Name()] = fn.Value(), fn
		} else {
			value = u.Compiled(f)
		}
		table = append(table, rtype.Method{Name: m.Obj().Name(), PkgPath: pkgPath(m.Obj()), Type: u.funcType(nil, f.Signature), Func: value})
	}
	u.linker.methods.Store(u.Type(t), functions)
	return table
}

// Methods returns the interpreted methods that t has now, by name.
func (l *Linker) Methods(t reflect.Type) map[string]*machine.Function {
	found, _ := l.methods.Load(t)
	table, _ := found.(map[string]*machine.Function)
	return table
}

// Methods is Linker.Methods.
func (u *Unit) Methods(t reflect.Type) map[string]*machine.Function { return u.linker.Methods(t) }

// Implementations returns the interpreted functions that a method of an interface can be.
func (u *Unit) Implementations(inter reflect.Type, name string) (functions []*machine.Function) {
	for t, table := range u.linker.methods.Range {
		if fn := table.(map[string]*machine.Function)[name]; fn != nil && t.(reflect.Type).Implements(inter) {
			functions = append(functions, fn)
		}
	}
	return functions
}
