package rdd

import (
	"context"
	"sync/atomic"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/cluster"
	"github.com/gospark-shell/gospark/rdd/internal/explain"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Embedding is this package as the cells of one shell see it. Its methods stand
// in for the functions of the same names, which belong to the process. Programs
// have no need of it, and it is outside the compatibility promise.
type Embedding struct {
	// Shows, if not nil, takes the rows that Show is asked for, in place of its table.
	Shows func(*RDD)

	host    *host.Host
	tracing atomic.Pointer[explain.Trace] // watches every job of the shell, if not nil
	traced  *atomic.Bool                  // says the same to accumulators, which travel to clusters
	taken   taken
	picked  func(parameters int, names []string)
}

// program is the one Embedding of a compiled program.
var program = Embed(new(host.Host))

// Embed returns the engine for the shell h.
func Embed(h *host.Host) *Embedding { return &Embedding{host: h, traced: new(atomic.Bool)} }

// Adopt makes a context the shell's. No job of sc may be running.
func (e *Embedding) Adopt(sc *Context) { sc.shell = e }

// jobContext ends when the user interrupts. It carries the host to every task.
func (e *Embedding) jobContext() context.Context {
	ctx := context.Background()
	if e.host.Context != nil {
		ctx = e.host.Context()
	}
	return host.With(ctx, e.host)
}

// Work does one task of a cluster, with Spark on standard input and output.
func (e *Embedding) Work() { cluster.Work(e.host) }

// Reset empties the caches of sc and forgets its jobs. If sc was stopped, it can be used again.
func (e *Embedding) Reset(sc *Context) {
	sc.stopped.Store(false)
	sc.budget.ShrinkShelf(0)
	for _, n := range sc.cached() {
		(&RDD{sc: sc, node: n}).Unpersist()
	}
	sc.mu.Lock()
	defer sc.mu.Unlock()
	sc.jobs = nil
}

// Parts lists the columns of r as an expression sees them or, given a path, what lies one step inside that.
func (e *Embedding) Parts(r *RDD, path string) (parts []display.Column) {
	op, prefix := r.begin("Tab"), ""
	names := op.finder(r.node).Names()
	if path != "" {
		whole, err := op.value(r.node, path)
		op.Must(err)
		names, prefix = op.finder(r.node).PartsOf(whole), path+"."
	}
	for _, name := range names {
		if ref, err := op.value(r.node, prefix+name); err == nil {
			parts = append(parts, display.Column{Name: name, Type: ref.Field.Shown().String()})
		}
	}
	return parts
}

// PreviewUncached is Preview, except that it puts nothing into an empty cache of r.
func (e *Embedding) PreviewUncached(r *RDD, k int) display.Table {
	op := r.begin("Show")
	if level := r.node.State().Level; r.sc.executor.Stored(r.node).Partitions == 0 {
		r.node.Update(func(s *plan.State) { s.Level = plan.NotStored })
		defer r.node.Update(func(s *plan.State) { s.Level = level })
	}
	return op.preview(r.node, k)
}
