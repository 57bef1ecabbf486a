// Package task computes one partition: it runs the routines of a stage as one
// chain of calls, on one goroutine. The local executor and a cluster's workers
// both use it.
package task

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// Stage is what the tasks of one stage share.
type Stage struct {
	Budget *store.Budget
	Funcs  *Funcs
	Pace   Pace
	// Stored passes on a partition that is kept rather than computed, and reports
	// whether it did. It must do so for every Shuffled node.
	Stored func(t *Task, n *plan.Node, partition int, need []bool, sink batch.Sink) bool
	// Expected, if not nil, returns the rows of a partition that is kept, and else 0.
	Expected func(n *plan.Node, partition int) int
	// Observe, if not nil, returns the tap for a step that is starting. With
	// routing true, the step sends input partition partition of a shuffle on its way.
	Observe func(n *plan.Node, partition int, routing bool) plan.Tap
	// Rows counts the rows that the tasks have taken in.
	Rows atomic.Int64
}

// Task is the work on one partition of a stage.
type Task struct {
	stage *Stage
	ctx   context.Context
	pace  Pace

	// current is the step whose code is running: time and failures are its.
	current *step
	since   time.Time
	repeats map[plan.Input]*repeat

	mu     sync.Mutex // a function may add to accumulators from goroutines of its own
	report Report
	copies map[any]any // of captured variables, where a task has its own
}

// Report is what a task did.
type Report struct {
	Nodes map[*plan.Node]*Work
	Added []Addition
}

// Work is what a task did for one node.
type Work struct {
	Rows     int64
	Time     time.Duration
	Finished []int // the partitions that it computed to the end
	Skipped  plan.Skipped
	Tallies  map[int]*plan.Tally // by partition
	Computed bool                // false if they were all read from a cache or a shuffle
}

// Run runs body as a task. A failure is a *core.Error, or the error of ctx. The
// calling goroutine must be the task's own, and not be used afterwards.
func Run(ctx context.Context, stage *Stage, body func(*Task)) (report Report, err error) {
	t := &Task{stage: stage, ctx: ctx, pace: stage.Pace, repeats: map[plan.Input]*repeat{}, report: Report{Nodes: map[*plan.Node]*Work{}}}
	defer t.register()()
	defer t.dropRepeats()
	defer func() {
		recovered := recover()
		if recovered != nil {
			err = t.failure(recovered)
		}
		t.enter(nil)
		t.mu.Lock()
		defer t.mu.Unlock()
		report = t.report
	}()
	t.Check()
	body(t)
	return Report{}, nil
}

func (t *Task) failure(recovered any) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	failure, ok := recovered.(*core.Error)
	if raised, isUsers := recovered.(host.Raised); isUsers {
		failure = &core.Error{Err: raised, Partition: -1}
	} else if !ok {
		failure = &core.Error{Err: fmt.Errorf("internal error: %v\n%s", recovered, debug.Stack())}
	}
	if errors.Is(failure, context.Canceled) {
		return context.Canceled
	}
	if s := t.current; s != nil && failure.Operator == "" {
		s.node.Claim(failure, s.node.Parents)
		if failure.Partition = s.partition; s.node.Driver {
			failure.Partition = -1
		}
	}
	return failure
}

// Check panics if the job has been stopped.
func (t *Task) Check() {
	select {
	case <-t.ctx.Done():
		panic(t.ctx.Err())
	default:
	}
}

// Context ends when the task should.
func (t *Task) Context() context.Context { return t.ctx }

// Host returns the shell or program that the job is for.
func (t *Task) Host() *host.Host { return host.From(t.ctx) }

// Budget returns the engine's memory budget.
func (t *Task) Budget() *store.Budget { return t.stage.Budget }

// enter makes s the current step. A panic leaves it as it is, which tells who failed.
func (t *Task) enter(s *step) {
	now := time.Now()
	if t.current != nil {
		t.current.work.Time += now.Sub(t.since)
	}
	t.mu.Lock()
	t.current, t.since = s, now
	t.mu.Unlock()
}

func (t *Task) newStep(n *plan.Node, partition int, need []bool, routing bool) *step {
	s := &step{Task: t, node: n, partition: partition, need: need, work: t.report.Nodes[n]}
	if s.work == nil {
		s.work = new(Work)
		t.report.Nodes[n] = s.work
	}
	if t.stage.Observe != nil {
		s.tap, s.need = t.stage.Observe(n, partition, routing), nil
	}
	return s
}

// Read passes a partition of a node to sink, with at least the needed columns.
func (t *Task) Read(n *plan.Node, partition int, need []bool, sink batch.Sink) {
	reader, s := t.current, t.newStep(n, partition, need, false)
	isInput := true
	pass := t.paced(func(b *batch.Batch) {
		t.Check()
		if isInput {
			t.stage.Rows.Add(int64(b.N))
		}
		s.count(b.N)
		if s.tap != nil {
			s.tap.Rows(b)
		}
		t.enter(reader)
		sink(b)
		t.enter(s)
	})
	t.enter(s)
	if !t.stage.Stored(t, n, partition, s.need, pass) && !s.repeated(pass) {
		isInput, s.reader = n.Layout == plan.Source, reader
		s.extend(reader, pass)
		s.compute(pass)
	}
	if slices.Contains(s.work.Finished, partition) {
		s.work.Rows -= s.rows // read twice, as by a Cartesian or a self-join
	} else {
		s.work.Finished = append(s.work.Finished, partition)
	}
	t.enter(reader)
}

// Fill computes all of the partition that Stage.Stored has been asked for, so
// that it can be kept.
func (t *Task) Fill(sink batch.Sink) {
	s, pace := t.current, t.pace
	if pace == Sparing {
		t.pace = Full
	}
	s.need = nil
	s.compute(func(b *batch.Batch) {
		if t.Check(); b.N > 0 {
			sink(b)
		}
	})
	t.pace = pace
}

// Route passes the rows of an input partition of a shuffle to sink, sorted by
// the partitions that they go to.
func (t *Task) Route(shuffle *plan.Node, from int, sink func(target int, b *batch.Batch)) {
	s := t.newStep(shuffle, from, nil, true)
	t.enter(s)
	var route routine.Router
	var scatter *store.Scatter
	var targets []int32
	t.Read(shuffle.Parents[0], from, shuffle.Sent, func(b *batch.Batch) {
		if scatter == nil {
			route = routine.NewRouter(shuffle.Route, shuffle.Schema[:shuffle.RouteWidth], from, s.Caller)
			scatter = store.NewScatter(t.Budget(), shuffle.Partitions(), sink)
		}
		targets = slices.Grow(targets[:0], b.N)[:b.N]
		route(b, targets)
		if s.tap != nil {
			s.tap.Routed(b, targets)
		}
		scatter.Add(b.Only(shuffle.Sent), targets)
	})
	if scatter != nil {
		scatter.Flush()
	}
}
