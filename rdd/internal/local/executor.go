// Package local runs jobs on this machine's cores. It cuts a plan into stages
// at its shuffles, runs one stage at a time, and keeps shuffle output and cached
// partitions until their nodes are unreachable.
package local

import (
	"context"
	"runtime"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// Executor implements plan.Executor.
type Executor struct {
	budget *store.Budget
	native host.NativeMode

	// For a trace: the executor whose caches are read, and the observer.
	traced  *Executor
	observe func(n *plan.Node, partition int, routing bool) plan.Tap

	mu   sync.Mutex
	kept map[int]*kept // by the ID of a locker, so as not to keep that alive
}

// kept is the stored partitions of a shuffle or a persisted node.
type kept struct {
	mu         sync.Mutex
	partitions map[int]*partition
	file       *store.File   // shared by cached partitions, since there may be very many
	shuffled   *store.Space  // set once a shuffle is complete
	lost       map[int]bool  // the tasks whose part of the shuffle is to be written again
	writing    chan struct{} // holds a token while a job writes the shuffle
}

type partition struct {
	run     store.Run
	senders []int32      // of a shuffle: the task that sent each piece of run
	space   *store.Space // of a cached partition
	done    bool
	filling chan struct{} // holds a token while a task computes it
}

// New returns an executor that runs budget.Tasks tasks at once. Native is the
// mode of the native tier.
func New(budget *store.Budget, native host.NativeMode) *Executor {
	return &Executor{budget: budget, native: native, kept: map[int]*kept{}}
}

// Tracing returns an executor that reports each step to observe. It reads e's
// caches, repeats its shuffles, and changes nothing of e's, nor any accumulator.
func (e *Executor) Tracing(observe func(n *plan.Node, partition int, routing bool) plan.Tap) *Executor {
	scratch := New(e.budget, e.native)
	scratch.traced, scratch.observe = e, observe
	return scratch
}

// find returns what is kept of a node, or nil.
func (e *Executor) find(n *plan.Node) *kept {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.kept[n.Locker.ID]
}

// keep returns the place for a node's partitions.
func (e *Executor) keep(n *plan.Node) *kept {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.kept[n.Locker.ID] == nil {
		e.kept[n.Locker.ID] = &kept{partitions: map[int]*partition{}, file: e.budget.NewFile(""), writing: make(chan struct{}, 1)}
		runtime.AddCleanup(n.Locker, e.forget, n.Locker.ID)
	}
	return e.kept[n.Locker.ID]
}

func (e *Executor) forget(id int) {
	e.mu.Lock()
	k := e.kept[id]
	delete(e.kept, id)
	e.mu.Unlock()
	if k != nil {
		k.eachSpace((*store.Space).Release)
	}
}

func (k *kept) eachSpace(visit func(*store.Space)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.shuffled != nil {
		visit(k.shuffled)
	}
	for _, p := range k.partitions {
		if p.space != nil {
			visit(p.space)
		}
	}
}

// Drop implements plan.Executor.
func (e *Executor) Drop(n *plan.Node) { e.forget(n.Locker.ID) }

// Close implements plan.Executor.
func (e *Executor) Close() {
	e.mu.Lock()
	all := e.kept
	e.kept = map[int]*kept{}
	e.mu.Unlock()
	for _, k := range all {
		k.eachSpace((*store.Space).Close)
	}
}

// Stored implements plan.Executor.
func (e *Executor) Stored(n *plan.Node) (stored plan.Stored) {
	k := e.find(n)
	if k == nil {
		return stored
	}
	k.eachSpace(func(space *store.Space) {
		memory, disk := space.Size()
		stored.Memory, stored.Disk = stored.Memory+memory, stored.Disk+disk
	})
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, p := range k.partitions {
		if p.done {
			stored.Partitions, stored.Rows = stored.Partitions+1, stored.Rows+int64(p.run.Rows())
		}
	}
	if k.shuffled != nil {
		stored.Partitions = n.Partitions()
	}
	return stored
}

// whole reports whether all of a node is kept, so that its parents are not needed.
func (e *Executor) whole(n *plan.Node) bool {
	if n.Layout != plan.Shuffled && e.traced != nil {
		return e.traced.whole(n)
	}
	k := e.find(n)
	if k == nil {
		return false
	}
	if n.Layout != plan.Shuffled {
		return e.Stored(n).Partitions == n.Partitions()
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.shuffled != nil && len(k.lost) == 0
}

// stored returns a partition's rows if they are kept.
func (k *kept) stored(index int) (run store.Run, ok bool) {
	if k == nil {
		return nil, false
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if p := k.partitions[index]; p != nil && p.done {
		return p.run, true
	}
	return nil, k.shuffled != nil
}

// expected is task.Stage.Expected.
func (e *Executor) expected(n *plan.Node, index int) int {
	run, _ := e.find(n).stored(index)
	return run.Rows()
}

// read is task.Stage.Stored.
func (s *stage) read(t *task.Task, n *plan.Node, index int, need []bool, sink batch.Sink) bool {
	e := s.job.Executor
	var run store.Run
	ok := true
	switch level := n.State().Level; {
	case n.Layout == plan.Shuffled:
		run, _ = e.find(n).stored(index)
	case level == plan.NotStored:
		return false
	case e.traced != nil:
		run, ok = e.traced.find(n).stored(index)
	default:
		run = s.cached(t, e.keep(n), index, level)
	}
	run.ReadNeeded(need, sink)
	return ok
}

// cached returns a persisted partition, which it computes if no other task has.
func (s *stage) cached(t *task.Task, k *kept, index int, level plan.Level) store.Run {
	k.mu.Lock()
	if k.partitions[index] == nil {
		k.partitions[index] = &partition{filling: make(chan struct{}, 1)}
	}
	p := k.partitions[index]
	k.mu.Unlock()
	if acquire(t.Context(), p.filling) != nil {
		t.Check()
	}
	defer func() { <-p.filling }()
	if run, ok := k.stored(index); ok {
		s.update(func() { s.figures.FromCache++ })
		return run
	}
	s.update(func() { s.figures.IntoCache++ })

	file := k.file
	if level == plan.MemoryOnly {
		file = s.Budget.NewFile("") // for what does not fit, and only until it is read
	}
	space := file.NewSpace(level != plan.DiskOnly)
	var run store.Run
	keep := false
	defer func() {
		if !keep {
			space.Release()
		}
	}()
	t.Fill(space.Writer(&run))
	_, disk := space.Size()
	if keep = level != plan.MemoryOnly || disk == 0; keep {
		k.mu.Lock()
		defer k.mu.Unlock()
		p.run, p.space, p.done = run, space, true
	}
	return run
}

// Cached reports whether a partition of a persisted node is kept.
func (e *Executor) Cached(n *plan.Node, index int) bool {
	_, ok := e.find(n).stored(index)
	return ok
}

// LoseCached forgets a cached partition, and reports whether it was kept.
func (e *Executor) LoseCached(n *plan.Node, index int) bool {
	k := e.keep(n)
	k.mu.Lock()
	defer k.mu.Unlock()
	p := k.partitions[index]
	if p == nil || !p.done {
		return false
	}
	p.space.Release()
	p.run, p.space, p.done = nil, nil, false
	return true
}

// acquire takes a lock's token, unless ctx ends first.
func acquire(ctx context.Context, lock chan struct{}) error {
	select {
	case lock <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
