package task

import (
	"sync"
	"sync/atomic"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Users' functions take no context, yet an accumulator must know which task is
// adding to it. So each task marks its goroutine, and any that this starts.

var running sync.Map // a goroutine's mark to its *Task

func (t *Task) register() (unregister func()) {
	mark := goruntime.Mark()
	running.Store(mark, t)
	return func() { running.Delete(mark) }
}

func current() *Task {
	found, _ := running.Load(goruntime.CurrentMark())
	t, _ := found.(*Task)
	return t
}

// Inside reports whether the caller is running in a task.
func Inside() bool { return current() != nil }

// Paced reports whether rows pass one at a time, because functions could tell.
func (t *Task) Paced() bool { return t.pace != Full }

// Copy returns the calling task's own deep copy of what pointer points to, which
// is made when it is first asked for. Outside a task it returns pointer.
func Copy(pointer any) any {
	t := current()
	if t == nil {
		return pointer
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.copies == nil {
		t.copies = map[any]any{}
	}
	if t.copies[pointer] == nil {
		own := batch.Of([]any{pointer}).Clone().Value(0)
		t.copies[pointer], t.copies[own] = own, own
	}
	return t.copies[pointer]
}

// Local returns what the calling task keeps under a key, which create makes when it is first asked for. Outside a task it returns nil.
func Local(key any, create func() any) any {
	t := current()
	if t == nil {
		return nil
	}
	t.mu.Lock()
	kept := t.copies[key]
	t.mu.Unlock()
	if kept == nil {
		kept = create() // which may ask for another
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.copies == nil {
			t.copies = map[any]any{}
		}
		t.copies[key] = kept
	}
	return kept
}

// Host returns that of the calling task, or nil outside one.
func Host() *host.Host {
	if t := current(); t != nil {
		return t.Host()
	}
	return nil
}

// Partition returns the index of the partition that the calling task is computing, or 0 outside one.
func Partition() int {
	t := current()
	if t == nil {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current.partition
}

// Sum is the value of an accumulator: how many additions it has had, and their total in one of the other fields.
type Sum struct {
	Count int
	Int   int
	Float float64
	Items []any
}

func (s *Sum) add(more Sum) {
	s.Count, s.Int, s.Float = s.Count+more.Count, s.Int+more.Int, s.Float+more.Float
	s.Items = append(s.Items, more.Items...)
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
			added.add(more)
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
	a.sum.add(more)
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
