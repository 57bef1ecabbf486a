package modules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// find returns the packages with some import paths, each after those that it imports.
func (m *Importer) find(ctx context.Context, dirs, paths []string) ([]*source.Package, error) {
	for _, path := range paths {
		if err := checkPath(path); err != nil {
			return nil, err
		}
	}
	home, err := m.findHome(ctx, dirs)
	if err != nil {
		return nil, err
	}
	for {
		packages, err := m.list(ctx, home, paths)
		if err != nil {
			return nil, err
		}
		if raised, err := m.raise(packages); err != nil {
			return nil, err
		} else if !raised {
			m.noteNewer(packages)
			return packages, firstFault(packages, paths)
		}
	}
}

// checkPath refuses what the go command would take for a pattern or a flag.
func checkPath(path string) error {
	if strings.HasPrefix(path, ".") || strings.HasPrefix(path, "/") {
		return &Error{Path: path, Message: fmt.Sprintf("%q is a folder, and an import takes a package's path", path),
			Hint: "That is the module line of its go.mod, and then the folders below it. Without a go.mod, :load " + path + " runs the source."}
	}
	if module.CheckImportPath(path) != nil || strings.Contains(path, "...") || slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, path) {
		return &Error{Path: path, Message: fmt.Sprintf("%q is not an import path", path)}
	}
	return nil
}

func (m *Importer) list(ctx context.Context, h home, paths []string) (packages []*source.Package, err error) {
	dir, env := h.dir, []string(nil)
	if !h.vendored || len(m.required) > 0 {
		if dir, err = os.MkdirTemp("", "gospark-shell-modules"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		if env, err = m.writeWorkspace(dir, h); err != nil {
			return nil, err
		}
	}
	var fields []string
	for field := range reflect.TypeFor[source.Listed]().Fields() {
		fields = append(fields, field.Name)
	}
	args := slices.Concat([]string{"list", "-e", "-deps", "-json=" + strings.Join(fields, ",")}, plugins.Flags(), paths)
	out, err := m.goCommand(ctx, dir, env, args...)
	if failed, ok := errors.AsType[*plugins.Failed](err); ok {
		return nil, &Error{Message: goWords(failed.Messages), Hint: "The go command says so of your go.mod, or of a module that :get has named."}
	}
	for decoder := json.NewDecoder(strings.NewReader(out)); err == nil; {
		p := new(source.Package)
		if err = decoder.Decode(&p.Listed); errors.Is(err, io.EOF) {
			return packages, nil
		}
		if p.Error != nil && strings.HasPrefix(p.Error.Pos, "..") {
			p.Error.Pos = filepath.Join(dir, p.Error.Pos)
		}
		p.Linked, p.Shared, packages = p.ImportPath, isShared(p), append(packages, p)
	}
	return nil, err
}

// goCommand runs one that may download. Of the user's GOFLAGS, which could change a go.mod, it keeps only how files are stored.
func (m *Importer) goCommand(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	env = append(env, "GO111MODULE=on", "PWD="+dir)
	if strings.Contains(os.Getenv("GOFLAGS"), "-modcacherw") {
		env = append(env, "GOFLAGS=-buildvcs=false -modcacherw")
	}
	return m.cache.Go(ctx, plugins.Command{Dir: dir, Env: env, Args: args, Watcher: lines(func(line string) {
		if what, ok := strings.CutPrefix(line, "go: downloading "); ok {
			m.note("downloading " + what)
		}
	})})
}

// lines is a writer that passes on each line.
func lines(take func(string)) io.Writer { return &lineWriter{take: take} }

type lineWriter struct {
	take func(string)
	rest string
}

func (w *lineWriter) Write(p []byte) (int, error) {
	all := strings.Split(w.rest+string(p), "\n")
	for _, line := range all[:len(all)-1] {
		w.take(line)
	}
	w.rest = all[len(all)-1]
	return len(p), nil
}

// goWords returns the first of the go command's messages, without its reports of progress.
func goWords(messages string) string {
	const mostLines = 6
	var kept []string
	for line := range strings.Lines(messages) {
		if line = strings.TrimRight(line, "\n"); strings.ContainsAny(line, " \t") && !strings.HasPrefix(line, "go: downloading ") && !strings.HasPrefix(line, "# ") {
			kept = append(kept, strings.TrimPrefix(line, "go: "))
		}
	}
	if len(kept) > mostLines {
		kept = append(kept[:mostLines], "…")
	}
	return strings.Join(kept, "\n")
}

// raise requires the shell's version of each module of which packages have an older, and reports whether there was one.
func (m *Importer) raise(packages []*source.Package) (raised bool, err error) {
	for _, p := range packages {
		if p.Module == nil {
			continue
		}
		order, err := compare(p.Module)
		if err != nil {
			return false, err
		}
		if ours := linked()[p.Module.Path]; order < 0 && m.required[p.Module.Path] != ours {
			m.required[p.Module.Path], raised = ours, true
		}
	}
	return raised, nil
}

// noteNewer says where a version that :get has named gives way to one that another module needs.
func (m *Importer) noteNewer(packages []*source.Package) {
	for _, p := range packages {
		if p.Module == nil || p.Module.Version == "" {
			continue
		}
		if asked := m.required[p.Module.Path]; asked != "" && asked != p.Module.Version {
			m.note(fmt.Sprintf("using %s %s and not %s, since another module needs that", p.Module.Path, p.Module.Version, asked))
			m.required[p.Module.Path] = p.Module.Version
		}
	}
}

func firstFault(packages []*source.Package, paths []string) error {
	for _, p := range packages {
		asked := slices.Contains(paths, p.ImportPath)
		switch {
		case p.Error != nil:
			return faultOf(p, asked)
		case asked && p.Name == "main":
			return &Error{Path: p.ImportPath, Message: p.ImportPath + " is a program, and cannot be imported", Hint: ":load " + p.Dir + " runs it."}
		case asked && !p.IsLocal() && (outsideOf(p.ImportPath) != p.ImportPath || strings.HasPrefix(p.ImportPath, "vendor/")):
			return &Error{Path: p.ImportPath, Message: p.ImportPath + " is internal to a module that is not yours"}
		}
	}
	return nil
}

func faultOf(p *source.Package, asked bool) error {
	e, said := &Error{Path: p.ImportPath}, p.Error.Err
	if !asked && len(p.Error.ImportStack) > 0 {
		e.Path = p.Error.ImportStack[0]
	}
	switch missing := strings.HasPrefix(said, "no required module provides"); {
	case missing && asked:
		e.Message, e.Hint = fmt.Sprintf("no go.mod here and no :get names a module with package %q", p.ImportPath), "To download it, type :get "+p.ImportPath
	case missing:
		e.Message, e.Hint = fmt.Sprintf("%s needs package %q, and no go.mod names its module", e.Path, p.ImportPath), "To download it, type :get "+p.ImportPath
	case strings.Contains(said, " is not in std"):
		e.Message, e.Missing = fmt.Sprintf("there is no package %q in the standard library or in your module", p.ImportPath), true
	case strings.HasPrefix(said, "import cycle"):
		e.Message = "these packages import one another: " + strings.Join(p.Error.ImportStack, ", ")
	default:
		e.Message, e.Hint = goWords(strings.TrimPrefix(p.Error.Pos+": "+said, ": ")), "Mend that, and import it again."
	}
	return e
}
