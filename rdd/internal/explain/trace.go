package explain

import (
	"maps"
	"slices"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/local"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// A trace keeps the first few things of the first few partitions and steps, and
// only counts the rest.
const (
	mostSteps      = 3000
	mostPartitions = 16
	mostAsked      = 50_000
	mostEvents     = FirstRows
)

// Trace records what the steps of some jobs do, by watching the real executor.
type Trace struct {
	// MostRows, if not 0, fails a job of which a step gives more.
	MostRows int
	Names    Names

	mu        sync.Mutex
	executors map[traceKey]*local.Executor
	steps     map[*plan.Node]*step
	cut       bool // there were more than mostSteps
}

type traceKey struct {
	real  *local.Executor
	aside bool
}

// step is what a node did.
type step struct {
	*plan.Node
	output map[int]*record // by partition
	routed map[int]*record // of a shuffle, by input partition
	seen   map[int]bool
	rows   int
	moved  int // rows that a shuffle sent
}

// record is the tap of one run of a step on one partition.
type record struct {
	trace   *Trace
	step    *step
	routing bool
	kept    bool // else it only counts
	counts  bool // false if the partition is being computed again
	index   int
	asked   int // how often Wants was

	Contents
	events  [][]any // calls, routes or groups, as cells; one more than are shown
	targets map[int]int
	gives   *Contents // of a FlatMap: what the latest row has given, while that is recorded
}

// NewTrace returns an empty trace. The caller must Close it.
func NewTrace() *Trace {
	return &Trace{executors: map[traceKey]*local.Executor{}, steps: map[*plan.Node]*step{}}
}

// Executor returns the stand-in for an executor, which leaves its caches and
// accumulators alone. A job that is aside, such as the sampling for a sort, is
// not recorded, and leaves no shuffle for the recorded ones to skip.
func (t *Trace) Executor(real *local.Executor, aside bool) plan.Executor {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := traceKey{real, aside}
	if t.executors[key] == nil {
		observe := t.observe
		if aside {
			observe = nil
		}
		t.executors[key] = real.Tracing(observe)
	}
	return t.executors[key]
}

// Close frees the trace's shuffles.
func (t *Trace) Close() {
	for _, executor := range t.executors {
		executor.Close()
	}
}

func (t *Trace) observe(n *plan.Node, partition int, routing bool) plan.Tap {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.steps[n]
	if s == nil {
		if len(t.steps) == mostSteps {
			t.cut = true
			return nil
		}
		s = &step{Node: n, output: map[int]*record{}, routed: map[int]*record{}, seen: map[int]bool{}}
		t.steps[n] = s
	}
	r := &record{trace: t, step: s, routing: routing, index: partition, kept: partition < mostPartitions, counts: routing || !s.seen[partition]}
	if !routing {
		s.seen[partition] = true
	}
	if r.kept && r.peers()[partition] == nil {
		r.peers()[partition] = r
	}
	return r
}

func (r *record) peers() map[int]*record {
	if r.routing {
		return r.step.routed
	}
	return r.step.output
}

// count adds rows. Of two runs on one partition, the one that got further is shown.
func (r *record) count(rows int) {
	r.trace.mu.Lock()
	defer r.trace.mu.Unlock()
	r.Contents.Rows += rows
	switch shown := r.peers()[r.index]; {
	case r.routing:
		r.step.moved += rows
	case r.kept && shown != r && r.Contents.Rows > shown.Contents.Rows:
		r.step.rows += r.Contents.Rows - shown.Contents.Rows
		r.peers()[r.index], r.counts, shown.counts = r, true, false
	case r.counts:
		r.step.rows += rows
	}
}

func (r *record) hasRoom() bool { return r.kept && len(r.events) <= mostEvents }

// Rows implements plan.Tap.
func (r *record) Rows(b *batch.Batch) {
	r.count(b.N)
	if most := r.trace.MostRows; most > 0 && r.Contents.Rows > most {
		core.Failf("there are too many rows to show")
	}
	if r.kept {
		r.First = briefs(r.step.Node, r.First, b)
	}
	if r.gives != nil {
		r.gives.Rows, r.gives.First = r.gives.Rows+b.N, briefs(r.step.Node, r.gives.First, b)
	}
}

// briefs appends the first rows of a node.
func briefs(n *plan.Node, texts []string, b *batch.Batch) []string {
	return n.Schema.AppendBriefs(texts, b, FirstRows, n.RowDialect())
}

// brief returns a key or a row of a node.
func brief(n *plan.Node, v any) string { return say.Brief(host.Shown(n.RowDialect(), v)) }

// Expands implements plan.Tap.
func (r *record) Expands(b *batch.Batch, i int) bool {
	if r.gives = nil; !r.hasRoom() {
		return false
	}
	r.gives = new(Contents)
	r.events = append(r.events, []any{briefs(r.step.Parents[0], nil, b.Slice(i, i+1))[0], r.gives})
	return true
}

// Saw reports whether the trace has recorded a node.
func (t *Trace) Saw(n *plan.Node) bool { return t.steps[n] != nil }

// Wants implements fn.Watcher.
func (r *record) Wants() bool {
	k, aggregates := r.step.Routine.(routine.Aggregate)
	if !aggregates || !r.hasRoom() || r.asked > mostAsked {
		return false
	}
	if r.asked++; r.asked > mostAsked { // watching is slow, and distinct keys need no call
		r.events = append(r.events, slices.Repeat([]any{"…"}, 2+min(k.Width, 1)))
	}
	return r.asked <= mostAsked
}

// Called implements fn.Watcher.
func (r *record) Called(f *fn.Func, b *batch.Batch, i int, args, results []string) {
	k, acc := r.step.Routine.(routine.Aggregate), 0
	if f.Original() == k.Merge {
		acc = len(results)
	}
	event := []any{routine.CallText(f, args[:acc], args[acc:]), routine.AsOne(results)}
	if k.Width > 0 {
		event = slices.Insert(event, 0, any(brief(r.step.Node, b.Cols[0].Value(i))))
	}
	r.events = append(r.events, event)
}

// Routed implements plan.Tap.
func (r *record) Routed(b *batch.Batch, targets []int32) {
	if r.count(b.N); !r.kept {
		return
	}
	if r.targets == nil {
		r.targets = map[int]int{}
	}
	for _, target := range targets {
		r.targets[int(min(target, mostPartitions))]++
	}
	for i := 0; i < b.N && r.hasRoom(); i++ {
		r.events = append(r.events, routeCells(r.step.Node, b.Slice(i, i+1), int(targets[i])))
	}
}

// Grouped implements plan.Tap.
func (r *record) Grouped(key any, values [][]any) bool {
	if !r.hasRoom() {
		return false
	}
	event := []any{brief(r.step.Node, key)}
	for _, list := range values {
		event = append(event, say.Quoted(host.Shown(r.step.Dialect, host.Group(list))))
	}
	r.events = append(r.events, event)
	return true
}

// ordered returns the steps, parents first.
func (t *Trace) ordered() []*step {
	return slices.SortedFunc(maps.Values(t.steps), func(a, b *step) int { return a.ID - b.ID })
}
