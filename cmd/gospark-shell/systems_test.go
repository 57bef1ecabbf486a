package main

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var otherSystems = flag.Bool("other-systems", false, "type-check the code for macOS and Windows")

// TestCodeChecksForOtherSystems type-checks from source, which takes seconds where
// a cross build takes minutes. .ci/full does the builds.
func TestCodeChecksForOtherSystems(t *testing.T) {
	if !*otherSystems {
		t.Skip("it reads every dependency twice, so it waits for -other-systems, which .ci/run gives")
	}
	t.Parallel()
	for system, arch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode:      packages.LoadAllSyntax,
			Dir:       root,
			Env:       append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"),
			ParseFile: parseOwnBodies,
		}, "./...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: loaded %d packages: %v", system, len(loaded), err)
		}
		for _, p := range loaded {
			for _, problem := range p.Errors {
				t.Errorf("%s: %v", system, problem)
			}
		}
	}
}

// parseOwnBodies leaves out the function bodies of dependencies.
func parseOwnBodies(fset *token.FileSet, path string, source []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, path, source, parser.SkipObjectResolution)
	if own, _ := filepath.Abs(root); err != nil || strings.HasPrefix(path, own) {
		return file, err
	}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok {
			f.Body = nil
		}
	}
	return file, nil
}
