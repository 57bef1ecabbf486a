// Package stdlib is what interpreted code can import, each package as type information for the
// checker and as compiled symbols for the interpreter. Most of the standard library is built in,
// with rdd and display. Any other package comes in a Bundle. A package is loaded when first asked for.
//
// It serves only the shell.
package stdlib

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/stdlib/internal/std"
)

//go:generate go run ./internal/tuples scala/tuple.go
//go:generate go run ./internal/generate stdlib github.com/gospark-shell/gospark/rdd github.com/gospark-shell/gospark/display github.com/gospark-shell/gospark/stdlib/scala github.com/gospark-shell/gospark/stdlib/expr github.com/gospark-shell/gospark/stdlib/py github.com/gospark-shell/gospark/stdlib/py/lib github.com/gospark-shell/gospark/stdlib/py/pyspark github.com/gospark-shell/gospark/stdlib/internal/value

// sources holds the generated declarations of rdd and display, in api/, and in
// generic/ the generic part of the standard library, which has no compiled form
// to call and so is interpreted. So is that of package scala, from its own source.
//
//go:embed api generic scala/*.go
var sources embed.FS

// Package is a loaded package.
type Package struct {
	Types *types.Package
	// Files and Info are those of its generic functions, and of all that a bundle has brought.
	Files []*ast.File
	Info  *types.Info

	generic bool
}

// Library is the packages of one session: those that are built in, and those of the bundles that
// it has been given. It is safe for concurrent use.
type Library struct {
	mu     sync.Mutex
	fset   *token.FileSet
	loaded map[string]*Package
	tables map[string]map[string]any
	imported
}

// New returns a library of the packages that are built in.
func New() *Library {
	return &Library{fset: token.NewFileSet(), loaded: map[string]*Package{}, tables: map[string]map[string]any{}}
}

// Paths returns the import paths of the built-in packages that a user may name, sorted.
var Paths = sync.OnceValue(func() []string {
	paths := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(std.Symbols)), maps.Keys(symbols))))
	return slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "/internal/") })
})

// Import loads the package that is linked under a path.
func (l *Library) Import(path string) (*Package, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.load(path)
}

// Generic returns the loaded packages that have generic functions.
func (l *Library) Generic() []*Package {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(l.loaded)), func(p *Package) bool { return !p.generic })
}

// importer serves a library that is locked.
type importer struct{ *Library }

func (i importer) Import(path string) (*types.Package, error) {
	p, err := i.load(path)
	if err != nil {
		return nil, err
	}
	return p.Types, nil
}

func (l *Library) load(path string) (p *Package, err error) {
	if path == "unsafe" {
		return &Package{Types: types.Unsafe}, nil
	}
	if p = l.loaded[path]; p == nil {
		if p, err = l.loadBuiltIn(path); err != nil {
			return nil, err
		}
	}
	if p, err = l.extend(p, path); err == nil {
		l.loaded[path] = p
	}
	return p, err
}

// loadBuiltIn returns nil if the package is not built in.
func (l *Library) loadBuiltIn(path string) (*Package, error) {
	name := strings.ReplaceAll(path, "/", "_") + ".txt"
	api, err := std.API.ReadFile("api/" + name)
	if err != nil {
		api, err = sources.ReadFile("api/" + name)
	}
	if err != nil {
		return nil, nil
	}
	texts := []string{l.withPlatformConstants(path, string(api))}
	p := &Package{}
	if generic, err := sources.ReadFile("generic/" + name); err == nil {
		texts = append(texts, string(generic))
		p.Info = NewInfo()
	}
	files, err := l.parse(path, texts)
	if err == nil && path == scalaPath {
		p.Info = NewInfo()
		files, err = l.withScalaGenerics(files)
	}
	if err != nil {
		return nil, err
	}
	return p, l.check(p, path, files)
}

func (l *Library) parse(path string, texts []string) (files []*ast.File, err error) {
	for _, text := range texts {
		file, err := parser.ParseFile(l.fset, path, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (l *Library) check(p *Package, path string, files []*ast.File) (failure error) {
	config := types.Config{Importer: importer{l}, Error: func(err error) {
		if failure == nil && !strings.HasSuffix(err.Error(), "missing function body") {
			failure = err
		}
	}}
	p.Types, _ = config.Check(path, l.fset, files, p.Info)
	if p.generic = p.Info != nil; p.generic {
		p.Files = files
	}
	return failure
}

// withPlatformConstants replaces each {{Name}} by that constant of the running program.
func (l *Library) withPlatformConstants(path, api string) string {
	for {
		before, rest, found := strings.Cut(api, " {{")
		if !found {
			return api
		}
		name, after, _ := strings.Cut(rest, "}}")
		api = fmt.Sprintf("%s %#v%s", before, l.table(path)[name], after)
	}
}

// NewInfo returns an Info that records all that is needed to run checked code.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}
