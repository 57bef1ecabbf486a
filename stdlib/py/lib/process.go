// Package lib is the part of Python's library that samples use. Each module is a table of
// package py's, which the translator also reads, to refuse what is not there before anything runs.
package lib

import (
	"bufio"
	"io"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/seam"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// Process is what a running Python has beside its variables: its streams, its arguments and the state of its modules.
// A task has a state of its own, as a worker of PySpark's has.
type Process struct {
	args   []string
	engine Engine `wire:"-"`
	driver *state `wire:"-"`
}

type state struct {
	kept      map[string]py.Value
	generator py.Value // of the module random
	stdin     *bufio.Reader
}

// Engine is what package rdd has for Python. Its file as_in_pyspark.go documents the methods.
type Engine interface {
	Here() host.Place
	As(host.Place, host.Spoken) *rdd.Context
	Host() *host.Host
	Local(key any, create func() any) any
	Report(to *rdd.CollectionAccumulator, item any)
	Placing(n int, f any, name string, identity int) rdd.Partitioner
	Sliced(ends []int, columns ...any) *rdd.RDD
	Untraced(func())
	Reword(text string) string
}

// EngineOf returns that of a context.
func EngineOf(sc *rdd.Context) Engine {
	engine, _ := seam.Open[Engine](sc)
	return engine
}

// Tasks returns the engine as a task has it, with no context.
var Tasks = sync.OnceValue(func() Engine { return EngineOf(nil) })

// Start returns the process of a program. Args is its sys.argv.
func Start(sc *rdd.Context, args []string) *Process {
	return &Process{args: args, engine: EngineOf(sc), driver: newState().(*state)}
}

func newState() any { return &state{kept: map[string]py.Value{}} }

func (p *Process) state() *state {
	if own, inTask := Tasks().Local(p, newState).(*state); inTask {
		return own
	}
	return p.driver
}

// Kept returns what the process has under a name, which create makes when it is first asked for.
func (p *Process) Kept(name string, create func() py.Value) py.Value {
	kept := p.state().kept
	if !kept[name].Given() {
		kept[name] = create()
	}
	return kept[name]
}

// Forget drops what Kept has.
func (p *Process) Forget(name string) { delete(p.state().kept, name) }

func (p *Process) host() *host.Host {
	if p.engine == nil {
		return Tasks().Host()
	}
	return p.engine.Host()
}

// Import returns a module of the library.
func (p *Process) Import(name string) py.Value { return py.Library(py.ModulePrefix + name).New(p) }

// Builtin returns one of the functions that need no import, and reach outside the program.
func (p *Process) Builtin(name string) py.Value { return p.Import("builtins").Attr(name) }

// Print is print.
func (p *Process) Print(values ...py.Value) py.Value {
	write(p.host().Out(), py.Join(" ", values...)+"\n")
	return py.None
}

// Echo shows the value of a bare expression, as Python's own shell does. An RDD is a table.
func (p *Process) Echo(v py.Value) {
	if table, ok := py.Native[interface{ Show() }](v); ok {
		table.Show()
	} else if v != py.None {
		write(p.host().Out(), py.Repr(v)+"\n")
	}
}

func write(w io.Writer, text string) {
	_, err := io.WriteString(w, text)
	must(err)
}

// Of returns the process of a module.
func Of(module py.Value) *Process { return py.Must[*Process](module, py.ModuleClass) }

// Define adds a module to the library.
func Define(name string, members func() py.Members) *py.Class {
	return new(py.Class).Define(py.ModulePrefix+name, members)
}

// Inner returns the table of a module that has others in it.
func Inner(modules ...string) py.Members {
	members := py.Members{}
	for _, name := range modules {
		members[name[strings.LastIndexByte(name, '.')+1:]+" "+py.ModulePrefix+name] = func(self py.Value) py.Value { return Of(self).Import(name) }
	}
	return members
}

// Ignored returns a table of functions that do nothing, since what they set up is not needed here.
func Ignored(names string) py.Members {
	members := py.Members{}
	for name := range strings.FieldsSeq(names) {
		members[name+"(*args, **named)"] = func(_, _ py.Value) py.Value { return py.None }
	}
	return members
}

// Strs returns a list of strings.
func Strs(texts []string) py.Value { return py.From(texts) }
