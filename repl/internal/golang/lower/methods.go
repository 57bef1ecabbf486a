package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// declared is a run-time type of our making.
type declared struct {
	*goruntime.Named
	origin         Origin
	defined        bool
	methods        methods
	madeBy, seenBy int // the numbers of units
}

// methods is what a type and the pointer to it have at one time.
type methods struct {
	stamp              string // identifies their declarations
	ofValue, ofPointer []goruntime.Method
}

// updateMethods gives d the methods that t has in this unit. Cells add and
// replace methods, so they may differ from those that it has.
func (u *Unit) updateMethods(d *declared, t types.Type) {
	stamp := ""
	for m := range u.pkg.Prog.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		stamp += fmt.Sprint(m.Obj().Name(), m.Obj().Pos(), " ")
	}
	old := d.methods
	if stamp == old.stamp {
		return
	}
	if err := u.linker.install(d, methods{stamp, u.methodTable(t), u.methodTable(types.NewPointer(t))}); err != nil {
		u.refuse("%v", err)
	}
	if d.madeBy == u.Number {
		return
	}
	u.undo = append(u.undo, func() { _ = u.linker.install(d, old) }) // which has succeeded before
	if name := d.Overlooked(); name != "" {
		u.refuse("%s has been printed or encoded without %s, and the library remembers that: declare the type again, with its methods", check.TypeString(t), name)
	}
}

// Undo gives earlier types back the methods that they had before the unit.
func (u *Unit) Undo() {
	for _, undo := range slices.Backward(u.undo) {
		undo()
	}
}

func (u *Unit) methodTable(t types.Type) (table []goruntime.Method) {
	for m := range u.pkg.Prog.MethodSets.MethodSet(t).Methods() {
		f := u.pkg.Prog.MethodValue(m)
		table = append(table, goruntime.Method{Name: m.Obj().Name(), PkgPath: pkgPath(m.Obj()), Type: u.funcType(nil, f.Signature), Func: u.funcValue(f)})
	}
	return table
}

func (l *Linker) install(d *declared, m methods) error {
	if err := d.SetMethods(m.ofValue, m.ofPointer); err != nil {
		return err
	}
	d.methods = m
	l.changes++
	for t, table := range map[reflect.Type][]goruntime.Method{d.Type(): m.ofValue, reflect.PointerTo(d.Type()): m.ofPointer} {
		functions := map[string]*machine.Function{}
		for _, method := range table {
			if c := machine.ClosureOf(method.Func); c != nil {
				functions[method.Name] = c.Function
			}
		}
		l.methods.Store(t, functions)
	}
	return nil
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
