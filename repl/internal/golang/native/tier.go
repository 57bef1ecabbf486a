package native

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/columns"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/native/translate"
)

const (
	// fewRows is how many a function without loops is given before it is even
	// translated and looked for in the cache. Closures take a few milliseconds for them.
	fewRows = 1 << 16
	// manyRows is how many a chain is given before it is built for its own sake.
	manyRows = 1 << 24
)

// tier is the host.Tier of one job.
type tier struct {
	*Compiler
	ctx    context.Context
	eager  bool // everything is compiled, and waited for
	values []reflect.Value
	funcs  []*function

	watching sync.Once
	heated   atomic.Bool   // a build was asked for
	spent    time.Duration // in the interpreter; the watcher's own
	fixed    error         // in a worker, which never builds, why a function is not compiled

	chainsMu sync.Mutex
	chains   []*function
}

// function is a function of the job, or a chain of them.
type function struct {
	reach     *translate.Reach
	source    func() *source
	compiled  atomic.Pointer[host.Loops]
	rows      atomic.Int64 // that it was given before it was compiled
	running   atomic.Int32 // the tasks that are interpreting it now
	onColumns atomic.Bool  // it was left to run on whole columns
}

func (c *Compiler) newFunction(r *translate.Reach) *function {
	return &function{reach: r, source: sync.OnceValue(func() *source { return c.translate(r) })}
}

func (c *Compiler) newTier(ctx context.Context, funcs []reflect.Value) *tier {
	t := &tier{Compiler: c, ctx: ctx, values: funcs}
	for _, value := range funcs {
		// The variables are read now, since the job may change them.
		t.funcs = append(t.funcs, c.newFunction(c.currentSurveyor().Reach(value)))
	}
	return t
}

// accelerate is host.Hooks.Accelerate.
func (c *Compiler) accelerate(ctx context.Context, mode host.NativeMode, funcs []reflect.Value) host.Tier {
	t := c.newTier(ctx, funcs)
	t.eager = mode == host.NativeAlways
	return t
}

// load is host.Hooks.Load.
func (c *Compiler) load(ctx context.Context, plugin string, funcs []reflect.Value) host.Tier {
	t := c.newTier(ctx, funcs)
	t.fixed = open(plugin)
	if t.fixed == nil {
		t.fixed = errors.New("the shell did not compile it")
	}
	return t
}

func (t *tier) Loops(i int) func(rows int) *host.Loops {
	f := t.funcs[i]
	if f.reach.Refusal != "" {
		return nil
	}
	w := &switcher{tier: t, f: f, seen: t.events.Load()}
	c := machine.ClosureOf(t.values[i])
	interpreted, suffices := columns.Loops(c, c.Loops(t.ctx, w.hasCompiled))
	loops := &host.Loops{
		Map:  w.loop(interpreted.Map, func(l *host.Loops) host.Loop { return l.Map }),
		Fold: w.loop(interpreted.Fold, func(l *host.Loops) host.Loop { return l.Fold }),
		Emit: w.loop(interpreted.Emit, func(l *host.Loops) host.Loop { return l.Emit }),
	}
	return func(rows int) *host.Loops {
		if !t.eager && t.fixed == nil && f.compiled.Load() == nil && suffices() {
			f.onColumns.Store(true)
			return interpreted
		}
		if f.compiled.Load() == nil && (f.rows.Add(int64(rows)) >= fewRows || f.reach.Loops || t.eager || t.fixed != nil) {
			t.find(f)
		}
		return loops
	}
}

// switcher runs a function for one task. It interprets until there are compiled
// loops, which take over at the next row: one batch of a heavy function can take minutes.
type switcher struct {
	*tier
	f    *function
	seen int64                       // of events
	pick func(*host.Loops) host.Loop // the loop that is running
}

func (w *switcher) loop(interpret host.Loop, pick func(*host.Loops) host.Loop) host.Loop {
	return func(c *host.Call) error {
		w.pick = pick
		if !w.hasCompiled() {
			if err := w.interpret(interpret, c); !errors.Is(err, machine.ErrPaused) {
				return err
			}
		}
		return pick(w.f.compiled.Load())(c)
	}
}

func (w *switcher) interpret(loop host.Loop, c *host.Call) error {
	if w.fixed == nil {
		w.watching.Do(func() { w.watcher.add(w.tier) })
	}
	w.f.running.Add(1)
	defer w.f.running.Add(-1)
	return loop(c)
}

func (w *switcher) hasCompiled() bool {
	if now := w.events.Load(); now != w.seen {
		w.seen = now
		w.find(w.f)
	}
	compiled := w.f.compiled.Load()
	return compiled != nil && w.pick(compiled) != nil
}

func (t *tier) Fuse(links []host.Link) func(rows int) host.Loop {
	if t.fixed != nil || slices.ContainsFunc(links, func(l host.Link) bool { return t.funcs[l.Func].reach.Refusal != "" }) {
		return nil
	}
	chain := t.chain(links)
	if chain.reach.Refusal != "" {
		return nil
	}
	return func(rows int) host.Loop {
		if chain.compiled.Load() == nil {
			if given := chain.rows.Add(int64(rows)); given >= fewRows || t.eager {
				if given >= manyRows && given-int64(rows) < manyRows {
					t.startAll()
				}
				t.find(chain)
			}
		}
		if compiled := chain.compiled.Load(); compiled != nil {
			return compiled.Map
		}
		return nil
	}
}

// chain returns the one function that the job has for some links.
func (t *tier) chain(links []host.Link) *function {
	t.chainsMu.Lock()
	defer t.chainsMu.Unlock()
	for _, known := range t.chains {
		if slices.Equal(known.reach.Links, links) {
			return known
		}
	}
	var parts []*translate.Reach
	for _, link := range links {
		parts = append(parts, t.funcs[link.Func].reach)
	}
	chain := t.newFunction(translate.Chain(parts, links))
	t.chains = append(t.chains, chain)
	return chain
}

// find gives f its compiled loops if there are any. Only an eager job waits for them.
func (t *tier) find(f *function) {
	if f.compiled.Load() != nil || f.source() == nil {
		return
	}
	s := f.source()
	if t.fixed == nil && !t.isLoaded(s) && t.eager {
		t.await(s)
	}
	if loops, ok := s.loops(); ok {
		f.compiled.CompareAndSwap(nil, s.part.Bind(loops, f.reach))
	}
}

func (t *tier) await(s *source) {
	if building, _ := t.state(s); building == nil {
		t.startAll()
	}
	if building, _ := t.state(s); building != nil {
		select {
		case <-building:
		case <-t.ctx.Done():
		}
	}
}

// startAll builds the job's functions, and those of its chains that have been given rows.
func (t *tier) startAll() {
	t.chainsMu.Lock()
	used := slices.DeleteFunc(slices.Clone(t.chains), func(chain *function) bool { return chain.rows.Load() == 0 })
	t.chainsMu.Unlock()
	var sources []*source
	for _, f := range slices.Concat(t.funcs, used) {
		sources = append(sources, f.source())
	}
	t.start(sources)
}

func (t *tier) Status(i int) host.Status {
	if t.funcs[i].compiled.Load() != nil || t.ranFused(i) {
		return host.Status{Level: host.Native}
	}
	return host.Status{Level: host.Interpreted, Reason: t.whyInterpreted(t.funcs[i])}
}

func (t *tier) ranFused(i int) bool {
	t.chainsMu.Lock()
	defer t.chainsMu.Unlock()
	return slices.ContainsFunc(t.chains, func(chain *function) bool {
		return chain.compiled.Load() != nil && slices.ContainsFunc(chain.reach.Links, func(l host.Link) bool { return l.Func == i })
	})
}

func (t *tier) whyInterpreted(f *function) string {
	switch {
	case f.reach.Refusal != "":
		return f.reach.Refusal
	case t.fixed != nil:
		return t.fixed.Error()
	case f.onColumns.Load():
		return "as quick as compiled"
	case !t.eager && !t.heated.Load():
		return "small job"
	case f.source() == nil:
		return "it could not be translated"
	}
	if _, failure := t.state(f.source()); failure != nil {
		return failure.Error()
	}
	return "not yet compiled"
}

func (t *tier) Close() { t.watcher.remove(t) }
