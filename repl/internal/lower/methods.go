package lower

import (
	"fmt"
	"go/types"
	"reflect"

	"github.com/gospark-shell/gospark/repl/internal/rtype"
)

// declared is a run-time type of our making.
type declared struct {
	*rtype.Named
	defined bool
	methods string // identifies those that are installed
	seenBy  *Unit
}

// updateMethods gives d the methods that t has in this unit. Cells add and
// replace methods, so they may differ from those that it has.
func (u *Unit) updateMethods(d *declared, t types.Type) {
	sets := &u.pkg.Prog.MethodSets
	stamp := ""
	for m := range sets.MethodSet(types.NewPointer(t)).Methods() {
		stamp += fmt.Sprint(m.Obj().Name(), m.Obj().Pos(), " ")
	}
	if stamp == d.methods {
		return
	}
	ofValue, ofPointer := u.methodTable(t), u.methodTable(types.NewPointer(t))
	if err := d.SetMethods(ofValue, ofPointer); err != nil {
		u.refuse("%v", err)
	}
	d.methods = stamp
}

func (u *Unit) methodTable(t types.Type) (table []rtype.Method) {
	for m := range u.pkg.Prog.MethodSets.MethodSet(t).Methods() {
		var value reflect.Value
		f := u.pkg.Prog.MethodValue(m)
		if fn := u.Function(f); fn != nil {
			value = fn.Value()
		} else {
			value = u.Compiled(f)
		}
		table = append(table, rtype.Method{Name: m.Obj().Name(), PkgPath: pkgPath(m.Obj()), Type: u.funcType(nil, f.Signature), Func: value})
	}
	return table
}
