// Package effect finds what a function may read and write, itself or through
// what it calls. The engine runs one that writes what it captures serially.
//
// It follows pointers without regard to the order of statements or to the fields
// of a struct, so it may report a write that cannot happen.
package effect

import (
	"go/types"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/stdlib"
)

// Effects is what a call may do.
type Effects struct {
	Reads, Writes []string        // captured and global variables, sorted
	Variables     []reflect.Value // those that it reads
	Shares        []string        // those of them that what it returns or emits may lead into
	Pure          bool            // an extra call could not be noticed
	Varies        bool            // two calls may differ all the same
	KeepsEmitted  bool            // it never changes what it has emitted
	WritesArgs    []bool          // for each argument, whether it may change what that leads to
	Numbers       host.NumberTests
	Imported      Imported
}

// object is what a value can refer to: a variable from outside the call with all
// that it leads to, what one instruction allocates, or a function.
type object struct {
	outside   bool
	argument  bool
	library   bool   // a variable of the library's
	imported  string // its full name, if that is of an imported package
	written   bool
	rewritten bool // written other than just after it was made
	maker     ssa.Instruction
	name      string        // of a variable; "" for the call's arguments
	value     reflect.Value // of a variable
	contents  set
	function  *machine.Function
	compiled  *ssa.Function
}

type set map[*object]bool

type analysis struct {
	linker    Linker
	packages  *stdlib.Library
	functions []*machine.Function // that may be called
	called    map[*machine.Function]bool
	refers    map[any]set     // for each ssa.Value, and for the results of each function
	objects   map[any]*object // by instruction, function, address or number of an argument
	held      map[*object][]reflect.Value
	within    map[*object][]*machine.Closure // see callWithin
	changed   bool
	current   ssa.Instruction

	emitted        set
	emits          map[any]bool // the calls and the functions that may
	reads, writes  map[string]bool
	imported       Imported
	variables      []reflect.Value
	impure, varies bool
	numbers        host.NumberTests
}

// Linker is what a lower.Linker tells of its session.
type Linker interface {
	Library() *stdlib.Library
	Variable(fullName string) reflect.Value
	Methods(t reflect.Type) map[string]*machine.Function
}

func newAnalysis(linker Linker) *analysis {
	return &analysis{called: map[*machine.Function]bool{}, refers: map[any]set{}, objects: map[any]*object{},
		held: map[*object][]reflect.Value{}, within: map[*object][]*machine.Closure{}, reads: map[string]bool{}, writes: map[string]bool{}, emitted: set{},
		emits: map[any]bool{}, numbers: host.NumberTests{}, linker: linker, packages: linker.Library(), imported: newImported()}
}

// settle visits the functions that may be called until they show nothing new.
func (a *analysis) settle() {
	for a.changed {
		a.changed = false
		for i := 0; i < len(a.functions); i++ {
			a.visit(a.functions[i])
		}
	}
}

// Of returns the effects of calling c, given what its variables hold now.
func Of(c *machine.Closure) Effects {
	a := newAnalysis(c.Function.Origin.Unit)
	a.capture(c)
	args := make([]set, c.Function.Type.NumIn())
	for i := range args {
		args[i] = a.object(i, object{outside: true, argument: true})
	}
	a.call(c.Function, args)
	a.settle()
	keepsEmitted := !slices.ContainsFunc(slices.Collect(maps.Keys(reached(a.emitted))), func(o *object) bool { return o.rewritten })
	union(a.emitted, a.refers[c.Function])
	return Effects{Reads: slices.Sorted(maps.Keys(a.reads)), Writes: slices.Sorted(maps.Keys(a.writes)),
		Variables: a.variables, Shares: variablesReached(a.emitted), Pure: !a.impure, Varies: a.varies, KeepsEmitted: keepsEmitted, WritesArgs: a.writtenArgs(c.Function), Numbers: a.numbers,
		Imported: a.imported}
}

// writtenArgs also counts an argument that fn returns, if fn writes another: in a
// fold it comes back as the accumulator.
func (a *analysis) writtenArgs(fn *machine.Function) []bool {
	written := make([]bool, fn.Type.NumIn())
	for i := range written {
		written[i] = a.objects[i].written
	}
	if slices.Contains(written, true) {
		for i := range written {
			written[i] = written[i] || a.refers[fn][a.objects[i]]
		}
	}
	return written
}

// reached returns objects with all that they lead to.
func reached(objects set) set {
	all := maps.Clone(objects)
	for queue := slices.Collect(maps.Keys(objects)); len(queue) > 0; queue = queue[1:] {
		for o := range queue[0].contents {
			if !all[o] {
				all[o], queue = true, append(queue, o)
			}
		}
	}
	return all
}

// variablesReached names the user's variables among objects and all that they lead to.
func variablesReached(objects set) (names []string) {
	for o := range reached(objects) {
		if o.name != "" && !o.library {
			names = append(names, o.name)
		}
	}
	slices.Sort(names)
	return names
}

// capture ties the free variables of a closure that exists to what they stand for.
func (a *analysis) capture(c *machine.Closure) {
	for i, v := range Captured(c) {
		a.flow(c.Function.Origin.SSA.FreeVars[i], a.variable(v))
	}
}

func (a *analysis) variable(v Variable) set {
	address := unsafe.Pointer(v.Value.UnsafeAddr())
	if a.reads[v.Name] = true; a.objects[address] == nil {
		a.variables = append(a.variables, v.Value)
	}
	return a.object(address, object{outside: true, name: v.Name, value: v.Value})
}

// object returns the object with the given identity, which starts as model.
func (a *analysis) object(identity any, model object) set {
	if a.objects[identity] == nil {
		model.contents = set{}
		a.objects[identity] = &model
	}
	return set{a.objects[identity]: true}
}

func (a *analysis) add(to, from set) {
	for o := range from {
		if !to[o] {
			to[o], a.changed = true, true
		}
	}
}

// flow records that a value, or a function's results, may refer to from.
func (a *analysis) flow(to any, from set) {
	if v, ok := to.(ssa.Value); len(from) == 0 || ok && !refersToMemory(v.Type()) {
		return
	}
	if a.refers[to] == nil {
		a.refers[to] = set{}
	}
	a.add(a.refers[to], from)
}

// load returns what the values stored in objects may refer to.
func load(objects set) set {
	loaded := set{}
	for o := range objects {
		if maps.Copy(loaded, o.contents); o.outside {
			loaded[o] = true
		}
	}
	return loaded
}

// made returns the object that an instruction allocates.
func (a *analysis) made(by ssa.Instruction) set { return a.object(by, object{maker: by}) }

// keep records that objects may lead to held.
func (a *analysis) keep(objects, held set) {
	for o := range objects {
		a.add(o.contents, held)
	}
}

func (a *analysis) store(objects, stored set) { a.storeThrough(nil, objects, stored) }

// storeThrough records a write to objects, which target refers to, if it is not nil.
func (a *analysis) storeThrough(target ssa.Value, objects, stored set) {
	a.keep(objects, stored)
	for o := range objects {
		a.impure, o.written = a.impure || o.outside, true
		o.rewritten = o.rewritten || !a.initialises(a.current, o.maker, target)
		if o.name != "" {
			a.writes[o.name] = true
		}
		if o.imported != "" {
			a.imported.Changes[o.imported] = true
		}
	}
}

// call returns what the results of fn may refer to.
func (a *analysis) call(fn *machine.Function, args []set) set {
	if !a.called[fn] {
		a.functions, a.called[fn], a.changed = append(a.functions, fn), true, true
	}
	for i, p := range fn.Origin.SSA.Params {
		if i < len(args) {
			a.flow(p, args[i])
		}
	}
	return a.refers[fn]
}

// of returns what an operand of a function of u may refer to.
func (a *analysis) of(u machine.Unit, v ssa.Value) set {
	switch v := v.(type) {
	case *ssa.Global:
		if v.Object() != nil && check.IsUsers(v.Object()) {
			return a.variable(global(u, v))
		}
		if v.Object() != nil {
			return a.libraryVariable(v.Object())
		}
	case *ssa.Function:
		if fn := u.Function(v); fn != nil {
			return a.object(fn, object{function: fn})
		}
		return a.object(v, object{compiled: v})
	}
	return a.refers[v]
}

func (a *analysis) libraryVariable(v types.Object) set {
	if a.packages.IsForeign(v.Pkg().Path()) {
		a.imported.Reads[stdlib.FullName(v)] = true
		return a.importedVariable(stdlib.FullName(v))
	}
	return a.object(v, object{outside: true, library: true, name: v.Pkg().Name() + "." + v.Name()})
}
