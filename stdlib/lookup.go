package stdlib

import (
	"go/types"
	"maps"
	"net/url"
	"reflect"
	"runtime"
	"strings"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/stdlib/internal/std"
)

func (b *builtInPackages) table(path string) map[string]any {
	if b.tables[path] != nil {
		return b.tables[path]
	}
	t := map[string]any{}
	if build := std.Symbols[path]; build != nil {
		t = build()
	} else if build := symbols[path]; build != nil {
		t = build()
	}
	maps.Copy(t, support[path])
	b.tables[path] = t
	return t
}

// Symbol returns a compiled function, or the address of a variable. The result
// is the zero Value if there is none.
func (l *Library) Symbol(path, name string) reflect.Value {
	if symbol, ok := newest(l, func(b *Bundle) (any, bool) { return b.Symbols[path][name], b.Symbols[path][name] != nil }); ok {
		return reflect.ValueOf(symbol)
	}
	builtIn.mu.Lock()
	defer builtIn.mu.Unlock()
	return reflect.ValueOf(builtIn.table(path)[name])
}

// Type returns a compiled named type, or nil if no compiled code needs one. The name of an
// instance has its type arguments, as package reflect spells them.
func (l *Library) Type(p *types.Package, name string) reflect.Type {
	if symbol := l.Symbol(p.Path(), name); symbol.IsValid() {
		return symbol.Type().Elem()
	}
	for _, t := range goruntime.CompiledTypes(p.Name() + "." + name) {
		if t.PkgPath() == p.Path() {
			return t
		}
	}
	return nil
}

// NameOf returns the path of the package that has the code of a function, and the function's name there.
func NameOf(f reflect.Value) (path, name string) {
	return SplitName(runtime.FuncForPC(f.Pointer()).Name())
}

// LinkerPath returns a package's path as it stands in symbols, with escapes for the dots in its last part.
func LinkerPath(path string) string {
	last := strings.LastIndexByte(path, '/') + 1
	return path[:last] + strings.ReplaceAll(path[last:], ".", "%2e")
}

// SplitName takes apart what the runtime calls a function.
func SplitName(full string) (path, name string) {
	plain, _, _ := strings.Cut(full, "[")
	last := strings.LastIndexByte(plain, '/') + 1
	base, name, _ := strings.Cut(full[last:], ".")
	path, _ = url.PathUnescape(full[:last] + base) // the linker has escaped it
	return path, name
}

// Func returns the declaration of a function of a package, or nil.
func (l *Library) Func(path, name string) *types.Func {
	p, err := l.Import(path)
	if err != nil {
		return nil
	}
	f, _ := p.Types.Scope().Lookup(name).(*types.Func)
	return f
}
