package stdlib

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/stdlib/internal/std"
)

var (
	tables = map[string]map[string]any{}
	// found holds the named types met so far in the symbols, by import path and name.
	found = map[[2]string]reflect.Type{}
)

func table(path string) map[string]any {
	if tables[path] != nil {
		return tables[path]
	}
	t := map[string]any{}
	if build := std.Symbols[path]; build != nil {
		t = build()
	} else if build := symbols[path]; build != nil {
		t = build()
	}
	maps.Copy(t, support[path])
	tables[path] = t
	return t
}

// Symbol returns a compiled function, or the address of a variable. The result
// is the zero Value if there is none.
func Symbol(path, name string) reflect.Value {
	mu.Lock()
	defer mu.Unlock()
	return reflect.ValueOf(table(path)[name])
}

// Type returns a compiled named type, or nil if there is none.
func Type(path, name string) reflect.Type {
	mu.Lock()
	defer mu.Unlock()
	if t := reflect.TypeOf(table(path)[name]); t != nil {
		return t.Elem()
	}
	key := [2]string{path, name}
	if found[key] == nil {
		search(key)
	}
	return found[key]
}

// search looks, breadth first, through the symbols of the loaded packages for a
// type that has no symbol because it is unexported or of an internal package.
func search(key [2]string) {
	var queue []reflect.Type
	for _, path := range slices.Sorted(maps.Keys(loaded)) {
		for _, symbol := range table(path) {
			queue = append(queue, reflect.TypeOf(symbol))
		}
	}
	// Listing methods is slow, so it waits until all else has been tried.
	var methodsLater []reflect.Type
	seen := map[reflect.Type]bool{}
	for found[key] == nil && len(queue)+len(methodsLater) > 0 {
		if len(queue) == 0 {
			for m := range methodsLater[0].Methods() {
				queue = append(queue, m.Type)
			}
			methodsLater = methodsLater[1:]
			continue
		}
		t := queue[0]
		queue = queue[1:]
		if seen[t] {
			continue
		}
		seen[t] = true
		if t.Name() != "" {
			found[[2]string{t.PkgPath(), t.Name()}] = t
			methodsLater = append(methodsLater, t, reflect.PointerTo(t))
		}
		queue = appendParts(queue, t)
	}
}

func appendParts(parts []reflect.Type, t reflect.Type) []reflect.Type {
	switch t.Kind() {
	case reflect.Map:
		return append(parts, t.Key(), t.Elem())
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		return append(parts, t.Elem())
	case reflect.Func:
		return slices.AppendSeq(slices.AppendSeq(parts, t.Ins()), t.Outs())
	case reflect.Struct:
		for f := range t.Fields() {
			if f.IsExported() {
				parts = append(parts, f.Type)
			}
		}
	}
	return parts
}
