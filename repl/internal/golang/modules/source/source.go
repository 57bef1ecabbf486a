// Package source reads and type-checks the packages that the go command has listed.
package source

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gospark-shell/gospark/internal/declare"
	"github.com/gospark-shell/gospark/stdlib"
)

// Package is one that go list has described.
type Package struct {
	Listed
	// Linked is the path under which it is linked; see stdlib.Edition.
	Linked string
	// Shared marks a package of the standard library, or of a module that the shell links too.
	// It must be compiled as it stands, and only the bodies of its generic functions are read.
	Shared bool

	// These are set by Loader.Load.
	Types *types.Package
	Files []*ast.File // of GoFiles and then of CgoFiles
	Info  *types.Info
	// Faulty marks one whose types are not all known, since it has mistakes or uses C.
	// Doubtful marks one that imports such a package, so that it may be faulty though the checker says nothing.
	Faulty, Doubtful bool

	texts map[string][]byte
}

// Listed has the fields of go list.
type Listed struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                *Module
	Imports, Deps         []string
	ImportMap             map[string]string
	Error                 *struct {
		Pos, Err    string
		ImportStack []string
	}
	GoFiles, CgoFiles                                                       []string
	CFiles, CXXFiles, MFiles, FFiles, HFiles, SFiles, SysoFiles, EmbedFiles []string
}

// Module is one that provides a package.
type Module struct {
	Path, Version, Dir, GoVersion string
	Replace                       *Module
}

// IsLocal reports whether the package is in a folder that the user may edit.
func (p *Package) IsLocal() bool {
	m := p.Module
	return m != nil && (m.Version == "" || m.Dir == "" || m.Replace != nil && m.Replace.Version == "")
}

// GoVersion returns the version of the language that the package is written in, or "" for the newest.
func (p *Package) GoVersion() string {
	switch {
	case p.Module == nil:
		return ""
	case p.Module.GoVersion == "":
		return "go1.16"
	}
	return version.Lang("go" + p.Module.GoVersion)
}

// Sources returns the names of the package's files of Go, and Others those of the rest.
func (p *Package) Sources() []string { return slices.Concat(p.GoFiles, p.CgoFiles) }

// Others is explained at Sources.
func (p *Package) Others() []string {
	return slices.Concat(p.CFiles, p.CXXFiles, p.MFiles, p.FFiles, p.HFiles, p.SFiles, p.SysoFiles, p.EmbedFiles)
}

// Text returns a file as it was when first asked for, so that an edit in mid-build changes nothing.
func (p *Package) Text(name string) (text []byte, err error) {
	if text, ok := p.texts[name]; ok {
		return text, nil
	}
	if text, err = os.ReadFile(filepath.Join(p.Dir, name)); err != nil {
		return nil, err
	}
	if p.texts == nil {
		p.texts = map[string][]byte{}
	}
	p.texts[name] = text
	return text, nil
}

// Loader checks packages as they are asked for.
type Loader struct {
	Set      *token.FileSet
	Packages map[string]*Package // by import path
	Loaded   []*Package          // each after those that it imports
	byTypes  map[*types.Package]*Package
}

// NewLoader returns a loader for packages, which include all that they import.
func NewLoader(packages []*Package) *Loader {
	l := &Loader{Set: token.NewFileSet(), Packages: map[string]*Package{}, byTypes: map[*types.Package]*Package{}}
	for _, p := range packages {
		l.Packages[p.ImportPath] = p
	}
	return l
}

// Of returns the package that was loaded as p, or nil.
func (l *Loader) Of(p *types.Package) *Package { return l.byTypes[p] }

// Imported returns what an import in p stands for, or nil for "C".
func (l *Loader) Imported(p *Package, spec *ast.ImportSpec) *Package {
	path, _ := strconv.Unquote(spec.Path.Value)
	return l.resolve(p, path)
}

func (l *Loader) resolve(from *Package, path string) *Package {
	if vendored := from.ImportMap[path]; vendored != "" {
		path = vendored
	}
	return l.Packages[path]
}

// Load checks a package. Mistakes in it are left for the compiler to report.
func (l *Loader) Load(p *Package) error {
	if p.Types != nil {
		return nil
	}
	for _, name := range p.Sources() {
		text, err := p.Text(name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(l.Set, filepath.Join(p.Dir, name), text, parser.ParseComments|parser.SkipObjectResolution)
		if p.Files, p.Faulty = append(p.Files, file), p.Faulty || err != nil; p.Shared {
			l.thin(p, file)
		}
	}
	p.Types, p.Info, p.Faulty = types.NewPackage(p.Linked, p.Name), stdlib.NewInfo(), p.Faulty || len(p.CgoFiles) > 0
	config := types.Config{Importer: importer{l, p}, GoVersion: p.GoVersion(), FakeImportC: true, Error: func(error) { p.Faulty = true }}
	_ = types.NewChecker(&config, l.Set, p.Types, p.Info).Files(p.Files)
	l.byTypes[p.Types], l.Loaded = p, append(l.Loaded, p)
	return nil
}

type importer struct {
	*Loader
	from *Package
}

func (i importer) Import(path string) (*types.Package, error) {
	p := i.resolve(i.from, path)
	if path == "unsafe" {
		return types.Unsafe, nil
	} else if p == nil {
		return nil, fmt.Errorf("no package %s", path)
	}
	err := i.Load(p)
	i.from.Doubtful = i.from.Doubtful || !p.Shared && (p.Faulty || p.Doubtful)
	return p.Types, err
}

// thin drops the bodies that are not generic, and the imports that only they use.
func (l *Loader) thin(p *Package, file *ast.File) {
	used := map[string]bool{".": true}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && !declare.IsGenericFunc(f) {
			f.Body = nil
		}
		for n := range ast.Preorder(decl) {
			if selector, ok := n.(*ast.SelectorExpr); ok {
				if x, ok := selector.X.(*ast.Ident); ok {
					used[x.Name] = true
				}
			}
		}
	}
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		if ok && group.Tok == token.IMPORT {
			group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !used[l.nameOf(p, spec.(*ast.ImportSpec))] })
		}
		return ok && len(group.Specs) == 0
	})
}

func (l *Loader) nameOf(p *Package, spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	} else if imported := l.Imported(p, spec); imported != nil {
		return imported.Name
	}
	return "C"
}
