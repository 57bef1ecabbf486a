package stdlib

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"
)

// Bundle is the packages that one import has added to the process.
type Bundle struct {
	Description
	// Symbols has, by path and name, what another package can name: a function, the address of a variable,
	// or a nil pointer to a type. Hidden has the func values and addresses of the rest, by FullName.
	Symbols map[string]map[string]any
	Hidden  map[string]unsafe.Pointer
}

// Description is the part of a Bundle that is plain data. Its packages go by the paths that they are linked under.
type Description struct {
	// Linked has those for the import paths that were asked for. They differ once a package has been edited.
	Linked map[string]string
	// Foreign lists every package of the bundle that is not of the standard library or of the shell.
	Foreign []string
	// Needs has, for each that was asked for, those among them that it imports at any depth.
	Needs    map[string][]string
	Outlines map[string]*Outline
	Effects  map[string]Effect // by FullName
}

// Outline is some declarations of a package, as Go. Only those that are generic have bodies.
type Outline struct {
	Name         string
	Imports      map[string]string // paths, by the names that the declarations have for them
	Declarations map[string]string // by name; that of a type has its methods
	// SharedLoops marks those that were written before Go 1.22, when all turns of a loop had one variable.
	SharedLoops map[string]bool
	Docs        map[string]string // by name, which for a method is "Type.Method"
}

// Effect is what a call of a compiled function may do to what is not its own.
type Effect struct {
	// These have a bit for each parameter, counting the receiver. Params is set for one that leads to what it
	// may change, and Invoked for one that leads to a function or a method that it may call.
	Params, Invoked uint64
	// Stateful marks a function literal that may change or call what it has captured.
	Stateful bool

	// The rest have variables of packages, by FullName.
	Changes []string // all that it may write
	Writes  []string // those of them that calls cannot share
	Scratch []string // those of the latter that are a library's own business, so that each process of a cluster may have its own
	Reads   []string // only such as a cell could have changed
	Calls   []string // those of them that lead to a function or a method that it may call
	Returns []string // that its results may lead into
}

// LiteralName returns the name that a function literal has in a Bundle.
func LiteralName(path, file string, line int) string {
	return fmt.Sprintf("%s %s:%d", path, filepath.Base(file), line)
}

// FullName returns the name that a variable or a function of a package has in a Bundle.
func FullName(obj types.Object) string {
	if f, ok := obj.(*types.Func); ok {
		return f.FullName()
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// imported is what a library has from bundles.
type imported struct {
	bundles []*Bundle // the newest first
	foreign map[string]bool
	pending map[string][]*Outline // that have not been checked
}

// Add gives the library the packages of a bundle.
func (l *Library) Add(b *Bundle) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bundles = slices.Insert(l.bundles, 0, b); len(l.bundles) == 1 {
		l.foreign, l.pending = map[string]bool{}, map[string][]*Outline{}
	}
	for _, path := range b.Foreign {
		l.foreign[path] = true
	}
	for path, outline := range b.Outlines {
		l.pending[path] = append(l.pending[path], outline)
	}
	for path, table := range b.Symbols {
		maps.Copy(l.table(path), table)
	}
}

// extend adds to a package, which may be nil, what bundles have brought for it. An outline has only what the
// imports of its bundle mention, so a package grows, and the types that it had stay the same ones.
func (l *Library) extend(p *Package, path string) (*Package, error) {
	for _, outline := range l.pending[path] {
		if p == nil {
			p = &Package{Types: types.NewPackage(path, outline.Name)}
		}
		p.Info = cmp.Or(p.Info, NewInfo())
		files, err := l.parse(path, outline.without(p.Types.Scope()))
		if err != nil {
			return nil, err
		}
		// The compiler has passed the package. What fails here, such as a type of C's, fails only where it is used.
		config := types.Config{Importer: importer{l}, Error: func(error) {}}
		_ = types.NewChecker(&config, l.fset, p.Types, p.Info).Files(files)
		p.Types.MarkComplete()
		p.Files, p.generic = append(p.Files, files...), p.generic || slices.ContainsFunc(slices.Concat(files[0].Decls, files[1].Decls), isGeneric)
	}
	if delete(l.pending, path); p == nil {
		return nil, fmt.Errorf("no package %s", path)
	}
	return p, nil
}

// without returns the outline, less what has been declared, as a file of each version of Go.
func (o *Outline) without(declared *types.Scope) []string {
	header := fmt.Appendf(nil, "package %s\n", o.Name)
	for name, path := range o.Imports {
		header = fmt.Appendf(header, "import %s %q\n", name, path)
	}
	files := map[bool][]byte{true: append([]byte("//go:build go1.21\n\n"), header...), false: header}
	for _, name := range slices.Sorted(maps.Keys(o.Declarations)) {
		if declared.Lookup(name) == nil {
			files[o.SharedLoops[name]] = append(files[o.SharedLoops[name]], o.Declarations[name]...)
		}
	}
	return []string{string(files[true]), string(files[false])}
}

// newest returns what the last bundle that has a thing says of it.
func newest[T any](l *Library, find func(*Bundle) (T, bool)) (found T, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range l.bundles {
		if found, ok = find(b); ok {
			break
		}
	}
	return found, ok
}

// Linked returns the path under which the package that an import names is linked, if the library has it.
func (l *Library) Linked(importPath string) (path string, ok bool) {
	if slices.Contains(Paths(), importPath) {
		return importPath, true
	}
	return newest(l, func(b *Bundle) (string, bool) { return b.Linked[importPath], b.Linked[importPath] != "" })
}

// HasBundles reports whether anything has been added.
func (l *Library) HasBundles() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.bundles) > 0
}

// IsForeign reports whether a package came in a bundle, and is not of the standard library.
func (l *Library) IsForeign(path string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.foreign[path]
}

// IsOutlined reports whether the declaration of obj came in a bundle, and so shows all of it.
func (l *Library) IsOutlined(obj types.Object) bool {
	if obj.Pkg() == nil {
		return false
	}
	_, ok := newest(l, func(b *Bundle) (struct{}, bool) {
		o := b.Outlines[obj.Pkg().Path()]
		return struct{}{}, o != nil && o.Declarations[obj.Name()] != ""
	})
	return ok
}

// Hidden returns the func value or the address of what has no Symbol, or nil.
func (l *Library) Hidden(fullName string) unsafe.Pointer {
	word, _ := newest(l, func(b *Bundle) (unsafe.Pointer, bool) { return b.Hidden[fullName], b.Hidden[fullName] != nil })
	return word
}

// Effect returns what is known of a function of a foreign package, given its name in a Bundle.
func (l *Library) Effect(name string) (Effect, bool) {
	return newest(l, func(b *Bundle) (Effect, bool) {
		effect, ok := b.Effects[name]
		return effect, ok
	})
}

// Needs returns the foreign packages that one which was imported was compiled with.
func (l *Library) Needs(path string) []string {
	needs, _ := newest(l, func(b *Bundle) ([]string, bool) { return b.Needs[path], b.Needs[path] != nil })
	return needs
}

// Doc returns the comment on a declaration that came in a bundle, or "". The name "" stands for the package.
func (l *Library) Doc(path, name string) string {
	doc, _ := newest(l, func(b *Bundle) (string, bool) {
		if o := b.Outlines[path]; o != nil {
			return o.Docs[name], o.Docs[name] != ""
		}
		return "", false
	})
	return doc
}

// editionMark starts the last part of the path under which a package is linked for the second time, or later.
const editionMark = "/gospark-edition-"

// Edition returns the path for the nth form of a package in one process, counted from 1.
func Edition(importPath string, n int) string {
	if n == 1 {
		return importPath
	}
	return fmt.Sprint(importPath, editionMark, n)
}

// ImportPath undoes Edition.
func ImportPath(linked string) string {
	path, _, _ := strings.Cut(linked, editionMark)
	return path
}
