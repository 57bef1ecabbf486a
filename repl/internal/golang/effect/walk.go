package effect

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/stdlib"
)

// functionsIn returns the func values that v leads to.
func functionsIn(v reflect.Value) []reflect.Value {
	return (&walker{isOpen: isOpen, meet: func(reflect.Type) {}}).functionsIn(v)
}

// usersCodeIn returns the interpreted functions that v leads to by any field, and the interpreted methods of what it holds in interfaces.
func usersCodeIn(v reflect.Value, methods func(reflect.Type) map[string]*machine.Function) (found []*machine.Closure) {
	met := map[reflect.Type]bool{}
	w := walker{isOpen: isForData, meet: func(t reflect.Type) {
		if !met[t] {
			met[t] = true
			for _, fn := range Methods(methods(t)) {
				found = append(found, &machine.Closure{Function: fn})
			}
		}
	}}
	for _, f := range w.functionsIn(v) {
		if c := machine.ClosureOf(f); c != nil {
			found = append(found, c)
		}
	}
	return found
}

// isForData is false for the private fields of the standard library and of the engine, which other goroutines may be changing.
func isForData(f reflect.StructField) bool {
	_, builtIn := slices.BinarySearch(stdlib.Paths(), f.PkgPath)
	return !builtIn && !strings.HasPrefix(f.PkgPath, "internal/") && !strings.HasPrefix(f.PkgPath, known.RDD) && f.PkgPath != "database/sql"
}

func (w *walker) functionsIn(v reflect.Value) []reflect.Value {
	w.seen, w.leads = map[visit]bool{}, map[reflect.Type]bool{}
	for w.push(v); len(w.stack) > 0; {
		v, w.stack = w.stack[len(w.stack)-1], w.stack[:len(w.stack)-1]
		w.walk(v)
	}
	return w.found
}

type walker struct {
	isOpen       func(reflect.StructField) bool
	meet         func(held reflect.Type) // is told what each interface holds
	stack, found []reflect.Value
	seen         map[visit]bool
	leads        map[reflect.Type]bool
}

type visit struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

func (w *walker) push(v reflect.Value) {
	if !v.IsValid() {
		return
	}
	leads, known := w.leads[v.Type()]
	if !known {
		leads = w.leadsToFunc(v.Type(), map[reflect.Type]bool{})
		w.leads[v.Type()] = leads
	}
	if leads && !v.IsZero() {
		w.stack = append(w.stack, v)
	}
}

func (w *walker) leadsToFunc(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Interface:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return w.leadsToFunc(t.Elem(), seen)
	case reflect.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return w.isOpen(f) && w.leadsToFunc(f.Type, seen) })
	}
	return false
}

// isOpen reports whether the user's code can get at a field.
func isOpen(f reflect.StructField) bool { return f.IsExported() || f.PkgPath == check.Path }

func (w *walker) first(v reflect.Value, length int) bool {
	key := visit{v.UnsafePointer(), length, v.Type()}
	seen := w.seen[key]
	w.seen[key] = true
	return !seen
}

func (w *walker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Func:
		w.found = append(w.found, v)
	case reflect.Interface:
		w.meet(v.Elem().Type())
		w.push(v.Elem())
	case reflect.Pointer:
		if w.first(v, 0) {
			w.push(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Array || w.first(v, v.Len()) {
			for i := range v.Len() {
				w.push(v.Index(i))
			}
		}
	case reflect.Map:
		if w.first(v, 0) {
			for _, element := range v.Seq2() {
				w.push(element)
			}
		}
	case reflect.Struct:
		own := reflect.New(v.Type())
		own.Elem().Set(v)
		for f := range v.Type().Fields() {
			if w.isOpen(f) {
				w.push(goruntime.Of(f.Type).At(unsafe.Add(own.UnsafePointer(), f.Offset)))
			}
		}
	}
}
