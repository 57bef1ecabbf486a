// Package stdlib is what interpreted code can import: the standard library and
// the packages rdd and display, each as type information for the checker and as
// compiled symbols for the interpreter. A package is loaded when first asked for.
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
	// Files and Info are set when the package has generic functions.
	Files []*ast.File
	Info  *types.Info
}

var (
	mu     sync.Mutex
	fset   = token.NewFileSet()
	loaded = map[string]*Package{}
)

// Paths returns the import paths that a user may name, sorted.
var Paths = sync.OnceValue(func() []string {
	paths := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(std.Symbols)), maps.Keys(symbols))))
	return slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "/internal/") })
})

// Import loads the package with the given import path.
func Import(path string) (*Package, error) {
	mu.Lock()
	defer mu.Unlock()
	return load(path)
}

// Generic returns the loaded packages that have generic functions.
func Generic() []*Package {
	mu.Lock()
	defer mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(loaded)), func(p *Package) bool { return p.Info == nil })
}

type importer struct{}

func (importer) Import(path string) (*types.Package, error) {
	p, err := load(path)
	if err != nil {
		return nil, err
	}
	return p.Types, nil
}

func load(path string) (*Package, error) {
	if path == "unsafe" {
		return &Package{Types: types.Unsafe}, nil
	}
	if p := loaded[path]; p != nil {
		return p, nil
	}
	name := strings.ReplaceAll(path, "/", "_") + ".txt"
	api, err := std.API.ReadFile("api/" + name)
	if err != nil {
		api, err = sources.ReadFile("api/" + name)
	}
	if err != nil {
		return nil, fmt.Errorf("no package %s", path)
	}
	texts := []string{withPlatformConstants(path, string(api))}
	p := &Package{}
	if generic, err := sources.ReadFile("generic/" + name); err == nil {
		texts = append(texts, string(generic))
		p.Info = NewInfo()
	}
	files, err := parse(path, texts)
	if err == nil && path == scalaPath {
		p.Info = NewInfo()
		files, err = withScalaGenerics(files)
	}
	if err == nil {
		err = p.check(path, files)
	}
	if err != nil {
		return nil, err
	}
	loaded[path] = p
	return p, nil
}

func parse(path string, texts []string) (files []*ast.File, err error) {
	for _, text := range texts {
		file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (p *Package) check(path string, files []*ast.File) (failure error) {
	config := types.Config{Importer: importer{}, Error: func(err error) {
		if failure == nil && !strings.HasSuffix(err.Error(), "missing function body") {
			failure = err
		}
	}}
	p.Types, _ = config.Check(path, fset, files, p.Info)
	if p.Info != nil {
		p.Files = files
	}
	return failure
}

// withPlatformConstants replaces each {{Name}} by that constant of the running program.
func withPlatformConstants(path, api string) string {
	for {
		before, rest, found := strings.Cut(api, " {{")
		if !found {
			return api
		}
		name, after, _ := strings.Cut(rest, "}}")
		api = fmt.Sprintf("%s %#v%s", before, table(path)[name], after)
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
