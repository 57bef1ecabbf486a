// Package fn calls users' functions on batches: it classifies a signature,
// binds columns to parameters, and runs the fastest loop that there is for it.
package fn

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Func is a user's function and what is known about it.
type Func struct {
	Value any // a func, or a host.Maker of one
	// Name is what traces call the function.
	Name string
	// Params and Results leave out an emit parameter and an error result. For a
	// function with emit, Results describes what it emits.
	Params  []*batch.Type
	Results batch.Schema

	Emits    bool // the last parameter is emit
	Fails    bool // the last result is an error
	Variadic bool
	Serial   bool // the user asked for one partition at a time

	// Names has the parameters' names, which may pick columns.
	Names []string
	// AddsColumn marks the function of WithColumn. Its names pick columns even where binding
	// by position would fit, and it is not called for a row that lacks a value.
	AddsColumn bool
	// Using, if not nil, has the columns that the user named for the parameters.
	Using []string
	// Formula is not nil for the function of an expression, which goes by that and by no names.
	Formula *Formula
	// Instead, if not empty, is the operator's call with an expression in place of the function.
	Instead string

	// Picked is that of its Binding.
	Picked  []string
	Numbers host.NumberTests `wire:"-"`
	// Dialect is that of its operator.
	Dialect host.Dialect `wire:"-"`
	maker   *Func        `wire:"-"` // nil unless it was Made
}

// Serial marks a function that must run one partition at a time.
type Serial struct{ Func any }

// New classifies f. Role names it in traces if it has no name of its own.
func New(h *host.Host, f any, role string) (*Func, error) {
	if serial, ok := f.(Serial); ok {
		inner, err := New(h, serial.Func, role)
		if err == nil {
			inner.Serial = true
		}
		return inner, err
	}
	if using, ok := f.(Using); ok {
		inner, err := New(h, using.Func, role)
		if err == nil {
			inner.Using = append([]string{}, using.Columns...)
		}
		return inner, err
	}
	if maker, ok := f.(host.Maker); ok {
		out := &Func{Value: f, Name: cmp.Or(maker.Name(), role)}
		out.classify(reflect.TypeOf(maker.Make()))
		return out, nil
	}
	value := reflect.ValueOf(f)
	switch {
	case f == nil || value.Kind() == reflect.Func && value.IsNil():
		return nil, fmt.Errorf("the function is nil")
	case value.Kind() != reflect.Func:
		return nil, fmt.Errorf("got %s where a function belongs", batch.TypeName(value.Type()))
	}
	out := &Func{Value: f, Variadic: value.Type().IsVariadic()}
	out.classify(value.Type())
	out.Name = cmp.Or(compiledName(value), role)
	info := out.Describe(h)
	if info == nil {
		return out, nil
	}
	if !info.Compiled {
		out.Name, out.Numbers = cmp.Or(info.Name, role), info.Numbers
	} else if registerCall(value.Type()) == nil { // so it would be called by reflection
		if wrapper := info.Wrap(); wrapper != nil {
			out.Value = wrapper
		}
	}
	if !info.Translated {
		out.Names = info.Params
	}
	for i := range min(len(info.Results), len(out.Results)) {
		if !out.Emits || !info.Translated {
			out.Results[i].Name = info.Results[i]
		}
	}
	return out, nil
}

func (f *Func) classify(t reflect.Type) {
	for param := range t.Ins() {
		f.Params = append(f.Params, batch.TypeOf(param))
	}
	for result := range t.Outs() {
		f.Results = append(f.Results, batch.Field{Type: batch.TypeOf(result)})
	}
	if n := len(f.Results); n > 0 && f.Results[n-1].Type == batch.For[error]() {
		f.Fails, f.Results = true, f.Results[:n-1]
	}
	if n := len(f.Params); n > 0 && len(f.Results) == 0 {
		emit := f.Params[n-1].Go
		if emit.Kind() == reflect.Func && emit.NumOut() == 0 && emit.NumIn() > 0 && !emit.IsVariadic() {
			f.Emits, f.Params = true, f.Params[:n-1]
			for param := range emit.Ins() {
				f.Results = append(f.Results, batch.Field{Type: batch.TypeOf(param)})
			}
		}
	}
}

// compiledName returns "strconv.Atoi" for a declared function, and else "".
func compiledName(f reflect.Value) string {
	name := path.Base(runtime.FuncForPC(f.Pointer()).Name())
	if strings.Count(name, ".") != 1 || strings.HasPrefix(name, "reflect.") {
		return ""
	}
	if pkg, own, _ := strings.Cut(name, "."); pkg == "main" || strings.HasSuffix(pkg, "_test") {
		return own
	}
	return name
}

// Describe returns what the shell knows about f now, or nil for code that was compiled with it.
func (f *Func) Describe(h *host.Host) *host.Func {
	if _, isMaker := f.Value.(host.Maker); h.Describe != nil && !isMaker {
		return h.Describe(reflect.ValueOf(f.Value))
	}
	return nil
}

// Original returns the function as the plan has it.
func (f *Func) Original() *Func { return cmp.Or(f.maker, f) }

// Made returns f with a function from its maker, and what is known of that. A task has its own copy of all that
// the function can change, so nothing is said to be written. Nothing is copied for it either, as nothing is in PySpark.
func (f *Func) Made(h *host.Host) (made *Func, info *host.Func) {
	made, info = new(*f), &host.Func{KeepsEmitted: true}
	made.Value, made.maker = f.Value.(host.Maker).Make(), f
	if interpreted := made.Describe(h); interpreted != nil {
		info.Loops = interpreted.Loops
	}
	return made, info
}

// GivesReferences reports whether f's results can share memory with something
// that changes later, as a slice, a map or a pointer can.
func (f *Func) GivesReferences() bool {
	return slices.ContainsFunc(f.Results.Types(), (*batch.Type).Mutable)
}

// Signature returns f's type as one would write it.
func (f *Func) Signature() string { return batch.TypeName(reflect.TypeOf(f.Value)) }
