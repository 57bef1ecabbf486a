// Package native compiles the functions that jobs spend their time in, and hands
// them to the engine as loops over batches. Package translate writes the source, and
// package plugins builds and keeps it; this one decides when.
package native

import (
	"context"
	"errors"
	"fmt"
	"plugin"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/native/translate"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// Compiler is the native tier of one session.
type Compiler struct {
	host    *host.Host
	cache   *plugins.Cache
	noted   atomic.Bool
	events  atomic.Int64 // counts what may give a function its compiled loops
	watcher watcher

	mu       sync.Mutex
	surveyor *translate.Surveyor
	sources  map[string]*source // by Reach.Key
	codes    map[string]*code   // by Part.Name
}

// source is a translated function.
type source struct {
	part  *translate.Part
	reach *translate.Reach // keeps alive the functions whose addresses are in its key
	*code
}

// code is the state of one text, which several functions may have.
type code struct {
	spent    time.Duration // in the interpreter, in all jobs; the watcher's own
	searched sync.Once     // for in the cache

	// These are guarded by Compiler.mu.
	building chan struct{} // is closed when the build has ended; nil before one starts
	failure  error
}

// loaded holds the translate.Loops of each part that this process has loaded, by
// name. A plugin is never unloaded, and cannot be loaded twice.
var loaded sync.Map

// New returns a compiler, which does nothing until it is given a job.
func New(cache *plugins.Cache) *Compiler {
	return &Compiler{cache: cache, surveyor: new(translate.Surveyor), sources: map[string]*source{}, codes: map[string]*code{}}
}

// Install fills in the hooks of the native tier.
func (c *Compiler) Install(h *host.Host) {
	c.host = h
	h.Accelerate, h.Compile, h.Load = c.accelerate, c.compile, c.load
}

// Forget lets go of the functions seen so far, and of the variables that they use.
// What has been compiled stays.
func (c *Compiler) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.surveyor = new(translate.Surveyor)
	clear(c.sources)
}

func (c *Compiler) currentSurveyor() *translate.Surveyor {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.surveyor
}

// translate returns nil if the function cannot be translated.
func (c *Compiler) translate(r *translate.Reach) *source {
	if r.Refusal != "" {
		return nil
	}
	key := r.Key()
	c.mu.Lock()
	defer c.mu.Unlock()
	s, known := c.sources[key]
	if !known {
		if part, err := r.Translate(); err == nil {
			if c.codes[part.Name] == nil {
				c.codes[part.Name] = &code{}
			}
			s = &source{part, r, c.codes[part.Name]}
		}
		if s != nil {
			c.sources[key] = s
		}
	}
	return s
}

func (s *source) loops() (translate.Loops, bool) {
	found, ok := loaded.Load(s.part.Name)
	loops, _ := found.(translate.Loops)
	return loops, ok
}

// isLoaded loads s from the cache if need be, and if it is there.
func (c *Compiler) isLoaded(s *source) bool {
	s.searched.Do(func() {
		if _, ok := s.loops(); !ok {
			if path := c.cache.Find(s.part.Name); path != "" {
				_ = open(path) // if this fails it is built again
			}
		}
	})
	_, ok := s.loops()
	return ok
}

func open(path string) error {
	p, err := plugin.Open(path)
	if err != nil {
		return &plugins.Unavailable{Reason: "plugins do not load", Remedy: "see why: " + err.Error()}
	}
	symbol, _ := p.Lookup("Parts")
	parts, ok := symbol.(*map[string]translate.Loops)
	if !ok {
		return errors.New("the plugin has no loops")
	}
	for name, loops := range *parts {
		loaded.LoadOrStore(name, loops)
	}
	return nil
}

// start builds one plugin, in the background, for those of sources that need it.
func (c *Compiler) start(sources []*source) {
	sources = slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return s == nil || c.isLoaded(s) })
	done := make(chan struct{})
	var parts []*translate.Part
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range sources {
		if s.building == nil {
			s.building, parts = done, append(parts, s.part)
		}
	}
	if len(parts) == 0 {
		return
	}
	go func() {
		defer c.events.Add(1)
		defer close(done)
		path, err := c.build(context.Background(), parts)
		if err == nil {
			err = open(path)
		}
		c.fail(parts, err)
	}()
}

// fail records why parts are not compiled, unless that is known.
func (c *Compiler) fail(parts []*translate.Part, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range parts {
		if code := c.codes[p.Name]; code.failure == nil {
			code.failure = err
		}
	}
}

func (c *Compiler) state(s *source) (building <-chan struct{}, failure error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.building, s.failure
}

var errRejected = errors.New("the Go compiler rejected it")

// build makes a plugin. A part that the compiler rejects is left out.
func (c *Compiler) build(ctx context.Context, parts []*translate.Part) (path string, err error) {
	names := []string{setName(parts)}
	for _, p := range parts {
		names = append(names, p.Name)
	}
	path, err = c.cache.Build(ctx, translate.Source(parts), names)
	if _, unavailable := errors.AsType[*plugins.Unavailable](err); err == nil || unavailable {
		return path, err
	}
	rejected := slices.IndexFunc(parts, func(p *translate.Part) bool { return strings.Contains(err.Error(), p.Name) })
	if rejected < 0 {
		return "", &plugins.Unavailable{Reason: "the build failed", Remedy: "see why: " + strings.Join(strings.Fields(err.Error()), " ")}
	}
	if c.fail(parts[rejected:rejected+1], errRejected); len(parts) == 1 {
		return "", errRejected
	}
	return c.build(ctx, slices.Delete(slices.Clone(parts), rejected, rejected+1))
}

// setName is the name under which a plugin with all these parts is stored.
func setName(parts []*translate.Part) string {
	var names []string
	for _, p := range parts {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return fmt.Sprint(names)
}

// compile is host.Hooks.Compile.
func (c *Compiler) compile(ctx context.Context, funcs []reflect.Value) string {
	var parts []*translate.Part
	for _, f := range funcs {
		s := c.translate(c.currentSurveyor().Reach(f))
		if s == nil || slices.ContainsFunc(parts, func(p *translate.Part) bool { return p.Name == s.part.Name }) {
			continue
		}
		if _, failure := c.state(s); failure == nil {
			parts = append(parts, s.part)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	if path := c.cache.Find(setName(parts)); path != "" {
		return path
	}
	path, err := c.build(ctx, parts)
	if ctx.Err() == nil {
		c.fail(parts, err)
		c.note(err)
	}
	return path
}

// note says, once, why a job is slow, if err is why no function can be compiled.
func (c *Compiler) note(err error) {
	why, ok := errors.AsType[*plugins.Unavailable](err)
	if ok && !c.noted.Swap(true) {
		text := "this job could be faster if its functions were compiled (" + why.Reason + ")"
		if why.Remedy != "" {
			text += "; " + why.Remedy
		}
		c.host.Warn("%s", text)
	}
}
