package stdlib

import (
	"go/ast"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/declare"
)

const scalaPath = "github.com/gospark-shell/gospark/stdlib/scala"

// withScalaGenerics adds the generic declarations of package scala to files.
// They may use what the package exports, and nothing else that is compiled.
func withScalaGenerics(fset *token.FileSet, files []*ast.File) ([]*ast.File, error) {
	names, _ := fs.Glob(sources, "scala/*.go") // the pattern is sound
	var texts []string
	for _, name := range names {
		if text, _ := sources.ReadFile(name); !strings.HasSuffix(name, "_test.go") && mayBeGeneric(string(text)) {
			texts = append(texts, string(text))
		}
	}
	more, err := parse(fset, scalaPath, texts)
	for _, file := range more {
		keepGeneric(file)
	}
	return append(files, more...), err
}

// mayBeGeneric reports whether a file has a declaration whose first bracket follows a name. The others need no parsing.
func mayBeGeneric(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "func ") || strings.HasPrefix(line, "type ") {
			if i := strings.IndexByte(line, '['); i > 0 && line[i-1] != ' ' {
				return true
			}
		}
	}
	return false
}

// keepGeneric drops the declarations that are not generic, and the imports that only they use.
func keepGeneric(file *ast.File) {
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { return !isGeneric(decl) })
	used := map[string]bool{}
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok {
			used[id.Name] = true
		}
	}
	file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return !used[path.Base(strings.Trim(spec.Path.Value, `"`))]
	})
	imports := &ast.GenDecl{Tok: token.IMPORT, TokPos: file.Package, Lparen: file.Package, Rparen: file.Package}
	for _, spec := range file.Imports {
		imports.Specs = append(imports.Specs, spec)
	}
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(imports))
}

func isGeneric(decl ast.Decl) bool {
	if f, ok := decl.(*ast.FuncDecl); ok {
		return declare.IsGenericFunc(f)
	}
	specs := decl.(*ast.GenDecl).Specs
	if len(specs) == 0 {
		return false
	}
	t, ok := specs[0].(*ast.TypeSpec)
	return ok && t.TypeParams != nil
}
