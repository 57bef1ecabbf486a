package modules

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/mod/module"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// tree is what a plugin is built from. The versions have been chosen, so each module is replaced by its folder, with a
// go.mod that requires nothing. That and every changed file lie in an overlay, and nothing of the user's is touched.
type tree struct {
	work    string            // the main module, and the overlay's files
	lasting string            // for made-up modules, whose folders must have the same names in every build
	modules map[string]string // their lines in the main go.mod, by path
	folders map[string]string // by the same
	files   map[string]string // the overlay's texts, by path
}

func (t *tree) addModule(path, version, dir, goVersion string) {
	if _, major, _ := module.SplitPathVersion(path); version == "" {
		version = cmp.Or(module.PathMajorPrefix(major), "v0") + ".0.0"
	}
	t.folders[path] = dir
	t.modules[path] = fmt.Sprintf("require %q %s\nreplace %[1]q => %[3]q\n", path, version, dir)
	t.files[filepath.Join(dir, "go.mod")] = fmt.Sprintf("module %q\ngo %s\n", path, strings.TrimPrefix(cmp.Or(goVersion, plugins.Version()), "go"))
}

// makeUp adds a module of one package, in a folder that has only what the overlay gives it.
func (t *tree) makeUp(path, goVersion, stamp string, files map[string]string) error {
	dir := t.within(path)
	if dir == "" {
		dir = filepath.Join(t.lasting, fmt.Sprintf("package%.12x", sha256.Sum256([]byte(path+stamp))))
		t.addModule(path, "", dir, goVersion)
		// The assembler and cgo run there.
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chtimes(dir, time.Now(), time.Now())); err != nil {
			return err
		}
	}
	for name, text := range files {
		t.files[filepath.Join(dir, name)] = text
	}
	return nil
}

// within returns a folder in a real module for a path that no module may have, as one below gopkg.in/yaml.v3; else "".
func (t *tree) within(path string) string {
	if _, _, ok := module.SplitPathVersion(path); !ok {
		for enclosing, dir := range t.folders {
			if rest, ok := strings.CutPrefix(path, enclosing+"/"); ok {
				return filepath.Join(dir, rest)
			}
		}
	}
	return ""
}

func (t *tree) addPackage(loader *source.Loader, p *source.Package, stamp string) error {
	files, err := rewritten(loader, p)
	if err = cmp.Or(err, keepR15(p, files)); err != nil {
		return err
	}
	if t.addModule(p.Module.Path, p.Module.Version, folderOf(p), p.GoVersion()); p.Linked == p.ImportPath {
		for name, text := range files {
			if !p.Shared || strings.HasSuffix(name, ".s") {
				t.files[filepath.Join(p.Dir, name)] = text
			}
		}
		return nil
	}
	for _, name := range slices.Concat(p.Sources(), p.Others()) {
		text, err := p.Text(name)
		if err != nil {
			return err
		}
		files[name] = cmp.Or(files[name], string(text))
	}
	return t.makeUp(p.Linked, p.GoVersion(), stamp, files)
}

// write puts the main module and the overlay on the disk.
func (t *tree) write(main string) error {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	texts := map[string]string{"main.go": main, "go.mod": "module gospark-shell.invalid/import\n" + goLine() + strings.Join(slices.Sorted(maps.Values(t.modules)), "")}
	for path, text := range t.files {
		name := fmt.Sprint("_", len(texts), filepath.Ext(path))
		texts[name], overlay.Replace[path] = text, filepath.Join(t.work, name)
	}
	data, _ := json.Marshal(overlay) // strings cannot fail
	texts["overlay.json"] = string(data)
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(t.work, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// build returns the path of the plugin for some packages, of which those with paths were asked for.
func (m *Importer) build(ctx context.Context, work string, paths Imports, packages []*source.Package, stamps map[string]string) (string, error) {
	var done atomic.Int64
	defer m.showProgress(ctx, &done, len(packages))()
	t := &tree{work: work, lasting: filepath.Dir(work), modules: map[string]string{}, folders: map[string]string{}, files: map[string]string{}}
	loader := source.NewLoader(packages)
	err := t.makeUp(hookPath, "", hookSource, map[string]string{"hook.go": hookSource})
	for _, p := range packages {
		if err = cmp.Or(err, context.Cause(ctx)); err == nil && !p.Standard {
			err = t.addPackage(loader, p, stamps[p.ImportPath])
		}
	}
	if err != nil {
		return "", err
	}
	main, err := writeMain(t, loader, paths)
	if err = cmp.Or(err, t.write(main)); err != nil {
		return "", err
	}
	return filepath.Join(work, "import.so"), m.compile(ctx, t, packages, &done)
}

// compile runs the go command on a tree that has been written, and counts the packages that it finishes.
func (m *Importer) compile(ctx context.Context, t *tree, packages []*source.Package, done *atomic.Int64) error {
	// The go command allows no overlay within the module cache, so it is told of another.
	env := []string{"GO111MODULE=on", "GOWORK=off", "GOPROXY=off", "GOMODCACHE=" + filepath.Join(t.work, "none"), "GOTMPDIR=" + t.work}
	args := slices.Concat(plugins.BuildArgs(), sameNames(packages), []string{"-v", "-overlay=overlay.json", "-o", "import.so", "main.go"})
	_, err := m.cache.Go(ctx, plugins.Command{Dir: t.work, Env: env, Args: args, Watcher: lines(func(string) { done.Add(1) })})
	if failed, ok := errors.AsType[*plugins.Failed](err); ok {
		return &Error{Message: "the package does not compile:\n" + t.inUsersWords(failed.Messages), Hint: "Mend that, and import it again."}
	}
	return err
}

// inUsersWords gives the compiler's messages with the names of the user's files, relative to the working folder where they are in it.
func (t *tree) inUsersWords(messages string) string {
	here, _ := os.Getwd()
	return goWords(regexp.MustCompile(`(?m)^[^\s:][^:\n]*\.go:`).ReplaceAllStringFunc(messages, func(path string) string {
		if !filepath.IsAbs(path) && strings.HasPrefix(path, ".") {
			path = filepath.Join(t.work, path)
		}
		return strings.TrimPrefix(path, here+string(filepath.Separator))
	}))
}

// showProgress reports a build a few times a second, until it is stopped or interrupted.
func (m *Importer) showProgress(ctx context.Context, done *atomic.Int64, total int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		start, tick := time.Now(), time.NewTicker(300*time.Millisecond)
		defer tick.Stop()
		for {
			select {
			case <-tick.C:
				bar := event.Stage{Name: "compiling", Done: min(int(done.Load()), total), Tasks: total, Unit: "packages", Rows: -1, Elapsed: time.Since(start)}
				m.tell(event.Progress{Stages: []event.Stage{bar}})
			case <-ctx.Done():
				m.tell(event.Progress{})
				return
			}
		}
	}()
	return func() { cancel(); <-stopped }
}
