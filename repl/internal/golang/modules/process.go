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
	turn   chan struct{}
	stamps map[string][]string // by import path, that of each edition; "" for one that cannot be used
	// refused is why the runtime refused a plugin. Its code is still in the process, and a later plugin would be linked to that.
	refused error
}

// process is shared by all the shells of a process, as plugins are.
var process = &editions{turn: make(chan struct{}, 1), stamps: map[string][]string{}}

// take waits for the turn to load. The runtime would end the process if a plugin needed a package that is still starting.
func (e *editions) take(ctx context.Context) (release func(), err error) {
	select {
	case e.turn <- struct{}{}:
		return func() { <-e.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// stamp returns, for each package outside the standard library, a hash of its source and of all that it imports.
func stamp(packages []*source.Package) (map[string]string, error) {
	stamps := map[string]string{}
	for _, p := range packages {
		if p.Standard {
			continue
		}
		sum := sha256.New()
		fmt.Fprintln(sum, p.Dir, p.Module.Version, p.GoVersion(), p.Sources(), p.Others())
		for _, imported := range p.Imports {
			fmt.Fprintln(sum, stamps[imported])
		}
		for _, name := range slices.Concat(p.Sources(), p.Others()) {
			if !p.IsLocal() {
				break
			}
			text, err := p.Text(name)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(sum, "%x", sha256.Sum256(text))
		}
		stamps[p.ImportPath] = fmt.Sprintf("%.16x", sum.Sum(nil))
	}
	return stamps, nil
}

// name gives each package the path of its edition.
func (e *editions) name(packages []*source.Package, stamps map[string]string) {
	for _, p := range packages {
		if earlier := e.stamps[p.ImportPath]; !p.Standard {
			p.Linked = stdlib.Edition(p.ImportPath, slices.Index(append(slices.Clone(earlier), stamps[p.ImportPath]), stamps[p.ImportPath])+1)
		}
	}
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
		own := stamps[p.ImportPath]
		if !slices.Contains(e.stamps[p.ImportPath], own) {
			e.stamps[p.ImportPath] = append(e.stamps[p.ImportPath], own)
		}
		if failure != nil && failure.linked == p.Linked {
			e.stamps[p.ImportPath][slices.Index(e.stamps[p.ImportPath], own)] = ""
		}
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
