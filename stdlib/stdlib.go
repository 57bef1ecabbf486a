// Package stdlib is what interpreted code can import, each package as type information for the
// checker and as compiled symbols for the interpreter. Most of the standard library is built in,
// with rdd and display. Any other package comes in a Bundle. A package is loaded when first asked for.
//
// It serves only the shell.
package stdlib

import (
	"cmp"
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

// builtIn holds the packages that are built in, once loaded. They never change, so all sessions share them.
var builtIn = &builtInPackages{fset: token.NewFileSet(), loaded: map[string]*Package{}, tables: map[string]map[string]any{}}

type builtInPackages struct {
	mu     sync.Mutex
	fset   *token.FileSet
	loaded map[string]*Package
	tables map[string]map[string]any
}

// Paths returns the import paths of the built-in packages that a user may name, sorted.
var Paths = sync.OnceValue(func() []string {
	paths := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(std.Symbols)), maps.Keys(symbols))))
	return slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "/internal/") })
})

// get returns nil if the package is not built in.
func (b *builtInPackages) get(path string) (*Package, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.load(path)
}

func (b *builtInPackages) generic() []*Package {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(b.loaded)), func(p *Package) bool { return !p.generic })
}

// importer is a types.Importer of a function that loads a package, or returns nil.
type importer func(path string) (*Package, error)

func (load importer) Import(path string) (*types.Package, error) {
	p, err := load(path)
	if p == nil || err != nil {
		return nil, cmp.Or(err, fmt.Errorf("no package %s", path))
	}
	return p.Types, nil
}

func (b *builtInPackages) load(path string) (*Package, error) {
	if path == "unsafe" {
		return &Package{Types: types.Unsafe}, nil
	}
	if p := b.loaded[path]; p != nil {
		return p, nil
	}
	name := strings.ReplaceAll(path, "/", "_") + ".txt"
	api, err := std.API.ReadFile("api/" + name)
	if err != nil {
		api, err = sources.ReadFile("api/" + name)
	}
	if err != nil {
		return nil, nil
	}
	texts := []string{b.withPlatformConstants(path, string(api))}
	p := &Package{}
	if generic, err := sources.ReadFile("generic/" + name); err == nil {
		texts = append(texts, string(generic))
		p.Info = NewInfo()
	}
	files, err := parse(b.fset, path, texts)
	if err == nil && path == scalaPath {
		p.Info = NewInfo()
		files, err = withScalaGenerics(b.fset, files)
	}
	if err == nil {
		err = b.check(p, path, files)
	}
	if err != nil {
		return nil, err
	}
	b.loaded[path] = p
	return p, nil
}

func parse(fset *token.FileSet, path string, texts []string) (files []*ast.File, err error) {
	for _, text := range texts {
		file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (b *builtInPackages) check(p *Package, path string, files []*ast.File) (failure error) {
	config := types.Config{Importer: importer(b.load), Error: func(err error) {
		if failure == nil && !strings.HasSuffix(err.Error(), "missing function body") {
			failure = err
		}
	}}
	p.Types, _ = config.Check(path, b.fset, files, p.Info)
	if p.generic = p.Info != nil; p.generic {
		p.Files = files
	}
	return failure
}

// withPlatformConstants replaces each {{Name}} by that constant of the running program.
func (b *builtInPackages) withPlatformConstants(path, api string) string {
	for {
		before, rest, found := strings.Cut(api, " {{")
		if !found {
			return api
		}
		name, after, _ := strings.Cut(rest, "}}")
		api = fmt.Sprintf("%s %#v%s", before, b.table(path)[name], after)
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
