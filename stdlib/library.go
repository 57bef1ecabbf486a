package stdlib

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"
	"unsafe"
)

// Library is the packages of one session: those that are built in, and those of the bundles that
// it has been given. It is safe for concurrent use.
type Library struct {
	mu      sync.Mutex
	fset    *token.FileSet
	bundles []*Bundle // the newest first
	foreign map[string]bool
	pending map[string][]*Outline // that have not been checked
	own     map[string]*Package   // that outlines have made
	bases   []*Package            // the built-in ones that some of those have grown from
}

// New returns a library of the packages that are built in.
func New() *Library {
	return &Library{fset: token.NewFileSet(), foreign: map[string]bool{}, pending: map[string][]*Outline{}, own: map[string]*Package{}}
}

// Add gives the library the packages of a bundle.
func (l *Library) Add(b *Bundle) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bundles = slices.Insert(l.bundles, 0, b)
	for _, path := range b.Foreign {
		l.foreign[path] = true
	}
	for path, outline := range b.Outlines {
		l.pending[path] = append(l.pending[path], outline)
	}
}

// Import loads the package that is linked under a path.
func (l *Library) Import(path string) (*Package, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p, err := l.load(path)
	if p == nil && err == nil {
		err = fmt.Errorf("no package %s", path)
	}
	return p, err
}

// Generic returns the loaded packages that have generic functions, and the bases, whose members are reached without an import.
func (l *Library) Generic() []*Package {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := slices.DeleteFunc(slices.Collect(maps.Values(l.own)), func(p *Package) bool { return !p.generic })
	return slices.Concat(builtIn.generic(), own, slices.DeleteFunc(slices.Clone(l.bases), func(p *Package) bool { return p.generic }))
}

// load returns nil if there is no such package. An outline has only what the imports of its bundle
// mention, so a package grows, and the types that it had stay the same ones.
func (l *Library) load(path string) (p *Package, err error) {
	if p = l.own[path]; p == nil {
		p, err = builtIn.get(path)
	}
	for _, outline := range l.pending[path] {
		if err == nil && (p == nil || len(outline.Declarations) > 0) {
			if l.own[path] == nil {
				p = l.adopt(path, outline.Name, p)
			}
			err = l.extend(p, outline)
		}
	}
	delete(l.pending, path)
	return p, err
}

// adopt gives the library a package of its own, with the members of a built-in one if that is not nil.
func (l *Library) adopt(path, name string, base *Package) *Package {
	p := &Package{Types: types.NewPackage(path, name), Info: NewInfo()}
	if l.own[path] = p; base != nil {
		l.bases = append(l.bases, base)
		for _, member := range base.Types.Scope().Names() {
			p.Types.Scope().Insert(base.Types.Scope().Lookup(member))
		}
	}
	return p
}

func (l *Library) extend(p *Package, outline *Outline) error {
	files, err := parse(l.fset, p.Types.Path(), outline.without(p.Types.Scope()))
	if err != nil {
		return err
	}
	// The compiler has passed the package. What fails here, such as a type of C's, fails only where it is used.
	config := types.Config{Importer: importer(l.load), Error: func(error) {}}
	_ = types.NewChecker(&config, l.fset, p.Types, p.Info).Files(files)
	p.Types.MarkComplete()
	p.Files, p.generic = append(p.Files, files...), p.generic || slices.ContainsFunc(slices.Concat(files[0].Decls, files[1].Decls), isGeneric)
	return nil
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
