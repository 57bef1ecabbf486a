package modules

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"plugin"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/stdlib"
)

// editions is the forms of packages that have been loaded. A plugin is never unloaded, and a path can
// be linked only once, so a package that has changed is linked under a new one.
type editions struct {
	turn chan struct{}
	last map[string]edition // by import path
	// refused is why the runtime refused a plugin. Its code is still in the process, and a later plugin would be linked to that.
	refused error
}

type edition struct {
	number int
	stamp  string
}

// after returns e if it has a stamp, and else the next edition.
func (e edition) after(stamp string) edition {
	if e.stamp == stamp {
		return e
	}
	return edition{e.number + 1, stamp}
}

// process is shared by all the shells of a process, as plugins are.
var process = &editions{turn: make(chan struct{}, 1), last: map[string]edition{}}

// take waits for the turn to load. The runtime would end the process if a plugin needed a package that is still starting.
func (e *editions) take(ctx context.Context) (release func(), err error) {
	select {
	case e.turn <- struct{}{}:
		return func() { <-e.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// name gives each package outside the standard library the path of its edition, and returns their stamps.
func (e *editions) name(packages []*source.Package) (stamps map[string]string, err error) {
	stamps, linked := map[string]string{}, map[string]string{}
	for _, p := range packages {
		if p.Standard {
			continue
		}
		if stamps[p.ImportPath], err = stamp(p, linked); err != nil {
			return nil, err
		}
		p.Linked = stdlib.Edition(p.ImportPath, e.last[p.ImportPath].after(stamps[p.ImportPath]).number)
		linked[p.ImportPath] = p.Linked + stamps[p.ImportPath]
	}
	return stamps, nil
}

// stamp returns a hash of a package's source, and of what is known of each package that it imports.
func stamp(p *source.Package, imports map[string]string) (string, error) {
	sum := sha256.New()
	fmt.Fprintln(sum, p.Dir, p.Module.Version, p.GoVersion(), p.Sources(), p.Others())
	for _, path := range p.Imports {
		fmt.Fprintln(sum, imports[path])
	}
	if p.IsLocal() {
		for _, name := range slices.Concat(p.Sources(), p.Others()) {
			text, err := p.Text(name)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(sum, "%x", sha256.Sum256(text))
		}
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil)), nil
}

// open loads a plugin of some packages, and remembers their editions even if that fails.
func (e *editions) open(file string, packages []*source.Package, stamps map[string]string) (*Plugin, error) {
	if e.refused != nil {
		return nil, &Error{Message: "an earlier import could not be loaded, so no other can be", Hint: "Start a new shell; :save keeps your work."}
	}
	loaded, err := Open(file)
	failure, _ := errors.AsType[*StartError](err)
	if _, differs := errors.AsType[*Error](err); differs {
		e.refused = err
	}
	for _, p := range packages {
		if p.Standard {
			continue
		}
		now := e.last[p.ImportPath].after(stamps[p.ImportPath])
		if failure != nil && failure.linked == p.Linked {
			now.stamp = "" // it can never finish starting
		}
		e.last[p.ImportPath] = now
	}
	return loaded, err
}

// Plugin is a file of packages that has been loaded.
type Plugin struct {
	File string
	*stdlib.Bundle
	// OnCrash names the function that gets the panics of the goroutines that imported code starts.
	OnCrash func(func(recovered any))
}

// StartError is the panic of a package that was starting.
type StartError struct {
	linked string
	Value  any
}

// Path returns the package's import path.
func (e *StartError) Path() string { return stdlib.ImportPath(e.linked) }

// Again reports whether the process has loaded the package before.
func (e *StartError) Again() bool { return e.Path() != e.linked }

func (e *StartError) Error() string {
	return fmt.Sprintf("package %s stopped as it started: %v", e.Path(), e.Value)
}

// Open loads a plugin that Import has built.
func Open(file string) (loaded *Plugin, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = &StartError{starting(), recovered}
		}
	}()
	p, err := plugin.Open(file)
	if _, differs, ok := strings.Cut(fmt.Sprint(err), "a different version of package "); ok {
		return nil, &Error{Message: "the shell was built from another " + differs + " than these packages need",
			Hint: "Install the shell again, from the source that your go.mod names."}
	} else if err != nil {
		return nil, err
	}
	symbol, err := p.Lookup("Contents")
	if err != nil {
		return nil, err
	}
	loaded = &Plugin{File: file, Bundle: new(stdlib.Bundle)}
	var description string
	description, loaded.Symbols, loaded.Hidden, loaded.OnCrash = symbol.(contents)()
	return loaded, json.Unmarshal([]byte(description), &loaded.Description)
}

// contents is the type of a plugin's function Contents.
type contents = func() (string, map[string]map[string]any, map[string]unsafe.Pointer, func(func(any)))

// starting returns, during a panic, the package that the runtime was initialising.
func starting() (path string) {
	calls := make([]uintptr, 1<<12)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for frame, more := frames.Next(); more && frame.Function != "runtime.doInit1"; frame, more = frames.Next() {
		path, _ = stdlib.SplitName(frame.Function)
	}
	return path
}
