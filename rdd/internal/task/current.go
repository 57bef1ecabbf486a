package task

import (
	"context"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Users' functions take no context, yet an accumulator must know which task is
// adding to it. A goroutine's profiler labels are the one thing that it carries
// and hands down, so each task sets its own, and is found by their address.

//go:linkname goroutineLabels runtime/pprof.runtime_getProfLabel
func goroutineLabels() unsafe.Pointer

var running sync.Map // the address of a goroutine's labels to its *Task

func (t *Task) register() (unregister func()) {
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("gospark", "task")))
	labels := goroutineLabels()
	running.Store(labels, t)
	return func() { running.Delete(labels) }
}

func current() *Task {
	if labels := goroutineLabels(); labels != nil {
		if t, ok := running.Load(labels); ok {
			return t.(*Task)
		}
	}
	return nil
}

// Inside reports whether the caller is running in a task.
func Inside() bool { return current() != nil }

// Sum is the value of an accumulator, which uses one of the fields.
type Sum struct {
	Int   int
	Float float64
}

// Accumulator is a sum that tasks add to. What a task adds counts only once the
// task has succeeded, and in the order of the partitions.
type Accumulator struct {
	ID   int
	Name string

	mu  sync.Mutex
	sum Sum
}

var lastAccumulator atomic.Int64

// NewAccumulator returns an accumulator at zero.
func NewAccumulator(name string) *Accumulator {
	return &Accumulator{ID: int(lastAccumulator.Add(1)), Name: name}
}

// Addition is what one step of a task added to an accumulator.
type Addition struct {
	To        *Accumulator
	Node      *plan.Node
	Partition int
	Sum
}

// Defer records an addition in the calling task. It reports false outside one.
func (a *Accumulator) Defer(more Sum) bool {
	t := current()
	if t == nil {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.current
	if s == nil {
		return false
	}
	for i := len(t.report.Added) - 1; i >= 0; i-- {
		if added := &t.report.Added[i]; added.To == a && added.Node == s.node && added.Partition == s.partition {
			added.Int, added.Float = added.Int+more.Int, added.Float+more.Float
			return true
		}
	}
	t.report.Added = append(t.report.Added, Addition{a, s.node, s.partition, more})
	return true
}

// Add adds to the accumulator at once.
func (a *Accumulator) Add(more Sum) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sum = Sum{a.sum.Int + more.Int, a.sum.Float + more.Float}
}

// Value returns the sum.
func (a *Accumulator) Value() Sum {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sum
}

// Reset sets the sum to zero.
func (a *Accumulator) Reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sum = Sum{}
}
