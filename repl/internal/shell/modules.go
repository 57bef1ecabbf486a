package shell

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// get puts in its own cell the versions that it took, so that a saved file asks for just those.
func (s *Shell) get(r Request) error {
	var taken []string
	for _, argument := range strings.Fields(r.Argument) {
		if strings.HasPrefix(argument, "//") {
			break
		}
		version, err := s.session.Get(r.Context, strings.Trim(argument, `"`))
		if err != nil {
			return err
		}
		taken = append(taken, version)
		s.Tell(event.Quiet, "got "+version+"; its packages can now be imported")
	}
	r.entry.Source = ":get " + strings.Join(taken, " ")
	return nil
}

// helpOnImported returns the page for a name of an imported package, or nil.
func (s *Shell) helpOnImported(name string) []event.Event {
	declaration, doc := s.session.Documented(name)
	if declaration == "" {
		return nil
	}
	page := []event.Event{event.Paragraph{Text: declaration, Heading: true}}
	if doc != "" {
		page = append(page, event.Paragraph{}, event.Prose{Markdown: string(new(comment.Printer).Markdown(new(comment.Parser).Parse(doc)))})
	}
	var members []string
	for _, m := range s.session.Members(name) {
		members = append(members, m.Name)
	}
	if members != nil && (strings.HasPrefix(declaration, "package ") || strings.HasPrefix(declaration, "type ")) {
		page = append(page, event.Paragraph{}, event.Terms{Terms: []event.Term{{Word: "Members", Meaning: strings.Join(members, " ")}}})
	}
	return page
}

// readPackage returns the Go of a folder as the source of one cell, in which each file keeps its name and lines.
func readPackage(dir string) ([]byte, error) {
	p, err := build.ImportDir(dir, 0)
	if _, empty := errors.AsType[*build.NoGoError](err); empty {
		return nil, fmt.Errorf("%s has no source to run", dir)
	} else if err != nil && len(p.InvalidGoFiles) == 0 || errors.As(err, new(*build.MultiplePackageError)) {
		return nil, err
	}
	if len(p.CgoFiles)+len(p.SFiles) > 0 {
		return nil, fmt.Errorf("%s has C or assembly, so it must be compiled: import it", dir)
	}
	var source []byte
	imported := map[string]string{}
	for _, name := range p.GoFiles {
		name = filepath.Join(dir, name)
		data, err := os.ReadFile(name)
		if err == nil {
			err = noteImports(imported, name, data)
		}
		if err != nil {
			return nil, err
		}
		source = fmt.Appendf(source, "//line %s:1\n%s\n", name, notebook.Decode(data))
	}
	return source, nil
}

// noteImports adds a file's to the paths by name, and refuses a name that another file has for another package.
func noteImports(paths map[string]string, name string, data []byte) error {
	file, _ := parser.ParseFile(token.NewFileSet(), name, data, parser.ImportsOnly) // the cell will say what is wrong
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		as := cmp.Or(spec.Name, ast.NewIdent(path.Base(strings.TrimSuffix(importPath, "/v2")))).Name
		if other := paths[as]; other != "" && other != importPath && as != "_" {
			return fmt.Errorf("%s: %s is %q here and %q in another file, and one cell can have only one: give either another name, or import the package", name, as, importPath, other)
		}
		paths[as] = importPath
	}
	return nil
}
