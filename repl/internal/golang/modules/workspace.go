package modules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// home is the user's module or workspace. It is zero if there is none.
type home struct {
	dir      string
	workFile string // or ""
	vendored bool
}

// findHome returns that of the first of dirs that has one.
func (m *Importer) findHome(ctx context.Context, dirs []string) (home, error) {
	for _, dir := range dirs {
		out, err := m.goCommand(ctx, dir, nil, "env", "GOWORK", "GOMOD")
		if err != nil {
			return home{}, err
		}
		work, mod, _ := strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
		if work == "off" {
			work = ""
		}
		if file := cmp.Or(work, mod); file != os.DevNull {
			_, err := os.Stat(filepath.Join(filepath.Dir(file), "vendor", "modules.txt"))
			return home{filepath.Dir(file), work, err == nil}, nil
		}
	}
	return home{}, nil
}

// goLine is the line of a go.mod that allows all that the toolchain can compile.
func goLine() string { return "go " + strings.TrimPrefix(plugins.Version(), "go") + "\n" }

// writeWorkspace writes in dir one that has the user's modules and a module with what :get has named. The go command
// then chooses the versions, and changes no file of the user's. It returns the environment for that.
func (m *Importer) writeWorkspace(dir string, h home) (env []string, err error) {
	mod := "module gospark-shell.invalid/get\n" + goLine()
	for _, path := range slices.Sorted(maps.Keys(m.required)) {
		mod += fmt.Sprintf("require %q %s\n", path, m.required[path])
	}
	users, sums, err := h.directives()
	if err != nil {
		return nil, err
	}
	for name, text := range map[string]string{"go.mod": mod, "go.work": goLine() + "use .\n" + users, "go.work.sum": sums} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	return []string{"GOWORK=" + filepath.Join(dir, "go.work")}, nil
}

// directives returns the lines that bring the home into a go.work elsewhere, and its own go.work.sum.
func (h home) directives() (text, sums string, err error) {
	if h.dir == "" {
		return "", "", nil
	} else if h.workFile == "" {
		return fmt.Sprintf("use %q\n", h.dir), "", nil
	}
	data, err := os.ReadFile(h.workFile)
	if err != nil {
		return "", "", err
	}
	work, err := modfile.ParseWork(h.workFile, data, nil)
	if err != nil {
		return "", "", err
	}
	for _, use := range work.Use {
		text += fmt.Sprintf("use %q\n", h.absolute(use.Path))
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			r.New.Path = h.absolute(r.New.Path)
		}
		text += fmt.Sprintf("replace %q %s => %q %s\n", r.Old.Path, r.Old.Version, r.New.Path, r.New.Version)
	}
	if data, err = os.ReadFile(h.workFile + ".sum"); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return text, string(data), err
}

func (h home) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(h.dir, path)
}
