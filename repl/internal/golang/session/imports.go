package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// imports is what a session knows of the packages that are not built in.
type imports struct {
	cache    *plugins.Cache
	importer *modules.Importer
	notebook string                 // whose cells are running, or ""
	streams  map[**os.File]*os.File // what the process had before they were lent

	mu      sync.Mutex
	loaded  []importedAt
	changed map[string]bool // their variables that cells may have changed, by full name
}

// importedAt is a plugin, and the number of the first record that could use it.
type importedAt struct {
	File string
	Cell int
}

func (i *imports) all() []importedAt {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.loaded)
}

func (i *imports) hasChanged(fullName string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.changed[fullName]
}

// startImports forgets the modules of :get. What has been loaded stays, as it must.
func (s *Session) startImports() {
	s.imports.importer = modules.New(s.imports.cache, s.tell)
	s.imports.mu.Lock()
	defer s.imports.mu.Unlock()
	for i := range s.imports.loaded {
		s.imports.loaded[i].Cell = 0
	}
}

// tell shows how an import is going.
func (s *Session) tell(e event.Event) {
	if s.host.Sink != nil {
		s.host.Sink.Send(e)
	}
}

// Get lets cells import from the module that has a path, which may end in @ and a version. It returns the module and the version that it took.
func (s *Session) Get(ctx context.Context, argument string) (string, error) {
	return s.imports.importer.Get(ctx, argument)
}

// importFor gives the library the packages that a cell imports, as they are now.
func (s *Session) importFor(ctx context.Context, c *syntax.Cell) error {
	specs, paths := importsOf(c)
	if len(specs) > 0 || s.library.HasBundles() {
		s.lendStreams()
	}
	if len(specs) == 0 {
		return nil
	}
	var loaded *modules.Plugin
	var err error
	importer, dirs := s.imports.importer, foldersFor(s.files.Set.Position(specs[0].Pos()).Filename, s.imports.notebook)
	if stopped := s.Do(ctx, func() { loaded, err = importer.Import(ctx, dirs, paths) }); stopped != nil {
		return stopped
	} else if err != nil {
		return s.explainImport(err, specs)
	}
	loaded.OnCrash(func(recovered any) {
		if recovered != any(machine.ErrInterrupted) {
			s.crashed(s.machine.Caught(recovered))
		}
	})
	s.library.Add(loaded.Bundle)
	s.noteOutdated(loaded.Bundle)
	s.imports.mu.Lock()
	defer s.imports.mu.Unlock()
	s.imports.loaded = append(s.imports.loaded, importedAt{loaded.File, len(s.records)})
	return nil
}

// InNotebook says that cells come from a file, whose module they may import from, until done is called.
func (s *Session) InNotebook(path string) (done func()) {
	outer := s.imports.notebook
	s.imports.notebook = path
	return func() { s.imports.notebook = outer }
}

// noteOutdated names the packages in scope that still use an older edition of one in a bundle.
func (s *Session) noteOutdated(b *stdlib.Bundle) {
	now := map[string]string{}
	for _, linked := range b.Foreign {
		now[stdlib.ImportPath(linked)] = linked
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.scope.Decls() {
		p, ok := d.Object.(*types.PkgName)
		if !ok || b.Linked[stdlib.ImportPath(p.Imported().Path())] != "" {
			continue
		}
		for _, linked := range append(slices.Clone(s.library.Needs(p.Imported().Path())), p.Imported().Path()) {
			if newer := now[stdlib.ImportPath(linked)]; newer != "" && newer != linked {
				s.host.Warn("%s still has the old code and variables of %s; import %q again", d.Name, stdlib.ImportPath(linked), stdlib.ImportPath(p.Imported().Path()))
				break
			}
		}
	}
}

// importsOf returns those of a cell that must be compiled.
func importsOf(c *syntax.Cell) (specs []*ast.ImportSpec, paths modules.Imports) {
	paths = modules.Imports{}
	for _, item := range c.Items {
		if group, ok := item.Decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			for _, spec := range group.Specs {
				spec := spec.(*ast.ImportSpec)
				if path := pathOf(spec); !slices.Contains(stdlib.Paths(), path) && !slices.Contains([]string{"C", "embed", "unsafe"}, path) {
					specs, paths[path] = append(specs, spec), paths[path] || !isBlank(spec)
				}
			}
		}
	}
	return specs, paths
}

func pathOf(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

func isBlank(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "_" }

// foldersFor returns where to look for the user's module: beside those of the names that are files, and then here.
func foldersFor(names ...string) (dirs []string) {
	here, _ := os.Getwd()
	for _, name := range names {
		absolute, _ := filepath.Abs(name) // if that fails, so does Stat
		if info, err := os.Stat(absolute); err == nil && !info.IsDir() && filepath.Dir(absolute) != here {
			dirs = append(dirs, filepath.Dir(absolute))
		}
	}
	return append(dirs, here)
}

func (s *Session) explainImport(err error, specs []*ast.ImportSpec) error {
	at := func(path string) token.Pos {
		return specs[max(0, slices.IndexFunc(specs, func(spec *ast.ImportSpec) bool { return pathOf(spec) == path }))].Path.Pos()
	}
	if failure, ok := errors.AsType[*modules.StartError](err); ok {
		worded := s.files.Errorf(at(failure.Path()), "%v", failure)
		if worded.Hint = "That was in an init function, or the value of a variable. Mend it, and import it again."; failure.Again() {
			worded.Hint += "\nIf it registers a flag, a driver or the like, which it has done once already, start a new shell; :save keeps your work."
		}
		return worded
	}
	failure, ok := errors.AsType[*modules.Error](err)
	if !ok {
		return err
	}
	// A standard package that is only started, such as time/tzdata, is no reason to stop a program that ran without it.
	if failure.Unavailable && !slices.ContainsFunc(specs, func(spec *ast.ImportSpec) bool { return !isBlank(spec) || strings.Contains(pathOf(spec), ".") }) {
		return nil
	}
	wanted := cmp.Or(failure.Path, pathOf(specs[0]))
	first, more, _ := strings.Cut(failure.Message, "\n")
	worded := s.files.Errorf(at(wanted), "%s", first)
	worded.Hint = strings.TrimSpace(more + "\n" + failure.Hint)
	if like := check.Importable()[path.Base(wanted)]; like != nil && !strings.Contains(wanted, ".") && (failure.Missing || failure.Unavailable) {
		worded.Hint = strings.TrimSpace("Did you mean " + strconv.Quote(like[0]) + "? " + worded.Hint)
	}
	return worded
}

// lendStreams makes the process's standard output and error those of the cells, since imported code prints there.
func (s *Session) lendStreams() {
	for name, variable := range map[string]**os.File{"os.Stdout": &os.Stdout, "os.Stderr": &os.Stderr} {
		if own, ok := s.own(name).(**os.File); ok && *own != *variable {
			if s.imports.streams[variable] == nil {
				s.imports.streams[variable] = *variable
			}
			*variable = *own
		}
	}
}

func (s *Session) returnStreams() {
	for variable, file := range s.imports.streams {
		*variable = file
	}
}

// noteChangesToImported finds the variables of imported packages that a cell may set, which a cluster must then be sent.
func (s *Session) noteChangesToImported(r *record) {
	if !s.library.HasBundles() {
		return
	}
	functions := []*machine.Function{r.main}
	for _, u := range r.linked {
		functions = append(functions, u.Entry)
	}
	for _, fn := range functions {
		if fn != nil {
			changes := effect.Of(&machine.Closure{Function: fn}).Imported.Changes
			s.imports.mu.Lock()
			maps.Copy(s.imports.changed, changes)
			s.imports.mu.Unlock()
		}
	}
}

// withinImported is machine.Hooks.Within.
func (s *Session) withinImported() string {
	if !s.library.HasBundles() {
		return ""
	}
	var calls [64]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if from, name := stdlib.SplitName(frame.Function); s.library.IsForeign(from) {
			return fmt.Sprintf("%s.%s at %s:%d", stdlib.LastElement(from), name, path.Base(frame.File), frame.Line)
		}
	}
	return ""
}
