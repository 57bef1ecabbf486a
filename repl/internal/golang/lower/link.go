// Package lower turns checked Go into the flat form that package machine runs.
//
// Package ssa does the first half. It folds constants, makes every temporary,
// zeroing and conversion explicit, turns switches and range loops into branches,
// and makes a plain copy of each generic instance. The files here each lower one
// class of what is left.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/declare"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// Linker lowers the units of one session.
type Linker struct {
	// Types holds the types that package reflect could not have made, oldest first.
	Types []reflect.Type

	mu        sync.Mutex // held to link, and to answer for a unit
	units     int        // linked so far
	changes   int        // to Types and to their methods
	methods   sync.Map   // of a reflect.Type, its map[string]*machine.Function
	files     *syntax.Files
	machine   *machine.Machine
	library   *stdlib.Library
	declared  map[typeKey]*declared
	literals  map[string]reflect.Type // unnamed interfaces
	instances map[reflect.Type]Origin // of generic types, that the compiler made
}

// NewLinker returns a linker whose functions run on m.
func NewLinker(files *syntax.Files, m *machine.Machine, library *stdlib.Library) *Linker {
	return &Linker{files: files, machine: m, library: library, instances: map[reflect.Type]Origin{},
		declared: map[typeKey]*declared{}, literals: map[string]reflect.Type{}}
}

// Changes counts the types that have been made and the changes to their methods.
func (l *Linker) Changes() int { return l.changes }

func (l *Linker) made(t reflect.Type) {
	l.Types = append(l.Types, t)
	l.changes++
}

// Unit is a lowered unit.
type Unit struct {
	*check.Unit
	// Entry is the statement, or sets the variables and calls the init functions.
	Entry *machine.Function
	// Functions holds all that it has lowered, in an order that is the same on every run.
	Functions []*machine.Function
	// Number counts the units that its linker has been given.
	Number int

	linker     *Linker
	pkg        *ssa.Package
	types      map[types.Type]reflect.Type
	functions  map[*ssa.Function]*machine.Function
	globals    map[*ssa.Global]reflect.Value
	work, undo []func()
	pos        token.Pos // of what is being lowered
	depth      int       // of the type being made

	literalNames func() map[ast.Expr]string
}

// refusal is the panic with which lowering gives up.
type refusal struct{ error }

func (u *Unit) refuse(format string, args ...any) {
	panic(refusal{u.linker.files.Errorf(u.pos, format, args...)})
}

// Link lowers a unit, and gives its variables and functions their Storage.
func (l *Linker) Link(checked *check.Unit) (u *Unit, err error) {
	l.units++
	l.mu.Lock()
	defer l.mu.Unlock()
	u = &Unit{Unit: checked, linker: l, Number: l.units, pos: checked.Items[0].Start, types: map[types.Type]reflect.Type{},
		functions: map[*ssa.Function]*machine.Function{}, globals: map[*ssa.Global]reflect.Value{}}
	defer func() {
		switch r := recover().(type) {
		case nil:
			return
		case refusal:
			err = r.error
		default:
			err = l.files.Errorf(u.pos, "the shell cannot run this: %v", r)
		}
		u.Undo()
	}()
	file := u.File
	u.literalNames = sync.OnceValue(func() map[ast.Expr]string { return nameLiterals(file) })
	u.build()
	for _, d := range u.Declared {
		u.pos = d.Pos()
		u.declare(d)
	}
	if u.Body != nil {
		u.Entry = u.Function(u.pkg.Prog.FuncValue(u.Body))
		u.Entry.Statement = true
	} else {
		u.Entry = u.Function(u.pkg.Func("init"))
	}
	for ; len(u.work) > 0; u.work = u.work[1:] {
		u.work[0]()
	}
	lasting := u.lasting()
	for _, fn := range lasting.functions {
		fn.Origin.Unit = shared{lasting}
	}
	return u, nil
}

// build makes the SSA form of the unit, in a program of its own.
func (u *Unit) build() {
	u.Spell()
	program := ssa.NewProgram(u.linker.files.Set, ssa.InstantiateGenerics)
	create := func(p *types.Package) {
		if program.Package(p) == nil {
			program.CreatePackage(p, nil, nil, true)
		}
	}
	generic := u.linker.library.Generic()
	for _, p := range generic {
		program.CreatePackage(p.Types, p.Files, p.Info, true)
	}
	for _, p := range generic {
		for _, imported := range p.Types.Imports() {
			create(imported)
		}
	}
	for _, obj := range u.Info.Uses {
		if name, ok := obj.(*types.PkgName); ok {
			create(name.Imported())
		}
	}
	countArrays(u.File, u.Info)
	u.pkg = program.CreatePackage(u.Package, []*ast.File{u.File}, u.Info, false)
	u.pkg.SetDebugMode(true)
	u.pkg.Build()
}

func (u *Unit) declare(d *check.Decl) {
	switch {
	case d.Kind == check.Var:
		t := u.Type(d.Object.Type())
		if t.Size() > maxVariable {
			u.refuse("%s is larger than 1 GiB; use a slice", d.Name)
		}
		d.Storage = reflect.New(t)
	case d.Kind == check.Type:
		if named, ok := d.Object.Type().(*types.Named); ok && named.TypeParams().Len() == 0 && !isConstraint(named) {
			u.Type(named)
		}
	case (d.Kind == check.Func || d.Kind == check.Method) && !declare.IsGeneric(d.Object):
		f := d.Object.(*types.Func)
		d.Storage = u.Function(u.pkg.Prog.FuncValue(f)).Value()
		if d.Kind == check.Method {
			u.Type(f.Signature().Recv().Type())
		}
	}
}

// The most bytes in a top-level variable, and in a value that is copied whole.
const (
	maxVariable = 1 << 30
	maxValue    = 128 << 20
)

func isConstraint(t types.Type) bool {
	i, ok := t.Underlying().(*types.Interface)
	return ok && !i.IsMethodSet()
}

// Function returns the lowered form of a function that the unit refers to, or
// nil for a compiled one. A function of an earlier unit has its own Origin.
func (u *Unit) Function(f *ssa.Function) *machine.Function {
	if fn := u.functions[f]; fn != nil {
		return fn
	}
	if isDeclared(f) && !check.IsUsers(f.Object()) {
		return nil
	}
	if d := u.Decl(f.Object()); isDeclared(f) && d != nil && d.Storage.IsValid() {
		return machine.ClosureOf(d.Storage).Function
	}
	fn := u.linker.machine.NewFunction(u.typeWithReceiver(f.Signature), machine.Origin{SSA: f, Unit: shared{u}, UnitNumber: u.Number, Number: len(u.Functions)})
	u.functions[f], u.Functions = fn, append(u.Functions, fn)
	u.work = append(u.work, func() { u.lower(f, fn) })
	return fn
}

// isDeclared reports whether f is a declared function or method, and not an
// instance or a wrapper of one.
func isDeclared(f *ssa.Function) bool {
	return f.Object() != nil && len(f.TypeArgs()) == 0 && (f.Synthetic == "" || len(f.Blocks) == 0)
}

// IsUsers reports whether the positions in f are in what the user typed.
func IsUsers(f *ssa.Function) bool {
	for f.Parent() != nil {
		f = f.Parent()
	}
	if f.Object() == nil {
		return f.Pkg != nil && f.Pkg.Pkg.Path() == check.Path
	}
	return check.IsUsers(f.Object())
}
