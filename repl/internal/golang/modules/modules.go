// Package modules brings a session the packages that are not built in.
//
// The go command finds them, in the user's module and in those that :get has named. They are then compiled
// into one plugin, with a table of their symbols, their outlines, and what their functions write. So that
// one file is all that a later shell, or a cluster's worker, needs.
package modules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// Importer finds and builds packages for one session.
type Importer struct {
	tell     func(event.Event)
	cache    *plugins.Cache
	required map[string]string // versions, by module: those of :get, and the shell's own where the user's are older
}

// New returns an importer that has been told of no module. It calls tell with its progress and its notes.
func New(cache *plugins.Cache, tell func(event.Event)) *Importer {
	return &Importer{tell: tell, cache: cache, required: map[string]string{}}
}

func (m *Importer) note(text string) { m.tell(event.Message{Tone: event.Quiet, Text: text}) }

// Error is why packages cannot be imported.
type Error struct {
	Path          string // of the import at fault, if that is known
	Message, Hint string
	Missing       bool // there is no such package
	Unavailable   bool // no package at all can be
}

func (e *Error) Error() string { return strings.TrimSpace(e.Message + "\n" + e.Hint) }

// Imports has import paths, and for each whether the package is given a name. One that is not is only started.
type Imports map[string]bool

// Import loads some packages, as they are now. It looks for the user's module from each of dirs in turn.
func (m *Importer) Import(ctx context.Context, dirs []string, paths Imports) (*Plugin, error) {
	packages, err := m.find(ctx, dirs, slices.Sorted(maps.Keys(paths)))
	if err != nil {
		return nil, explain(err)
	}
	release, err := process.take(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	stamps, err := process.name(packages)
	if err != nil {
		return nil, err
	}
	key := keyOf(paths, packages, stamps)
	file := m.cache.Find(key)
	if file == "" {
		file, err = m.cache.Make([]string{key}, func(work string) (string, error) { return m.build(ctx, work, paths, packages, stamps) })
	}
	if err != nil {
		return nil, explain(err)
	}
	return process.open(file, packages, stamps)
}

// explain words the lack of a toolchain.
func explain(err error) error {
	why, ok := errors.AsType[*plugins.Unavailable](err)
	if !ok {
		return err
	}
	e := &Error{Message: "packages that are not built in must be compiled, and there is " + why.Reason, Unavailable: true}
	if !strings.HasPrefix(why.Reason, "no ") {
		e.Message = "packages that are not built in must be compiled, but " + why.Reason
	}
	e.Hint = "To import them, " + cmp.Or(why.Remedy, "use a shell that was built with cgo, on Linux or macOS, or in WSL on Windows") +
		". :load FOLDER runs a package's source, and needs nothing."
	return e
}

// keyOf names a plugin by all that goes into it. Its outlines leave out what this program has built in.
func keyOf(paths Imports, packages []*source.Package, stamps map[string]string) string {
	key := fmt.Append(nil, paths, ownIdentity())
	for _, p := range packages {
		key = fmt.Append(key, p.Linked, stamps[p.ImportPath])
	}
	return string(key)
}
