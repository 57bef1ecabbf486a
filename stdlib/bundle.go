package stdlib

import (
	"fmt"
	"go/types"
	"maps"
	"path"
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
	importPath, _, _ := strings.Cut(linked, editionMark)
	return importPath
}

// LastElement returns the end of a linked package's import path, by which messages name it.
func LastElement(linked string) string { return path.Base(ImportPath(linked)) }
