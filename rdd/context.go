package rdd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/gospark-shell/gospark/internal/collector"
	"github.com/gospark-shell/gospark/internal/seam"
	"github.com/gospark-shell/gospark/rdd/internal/cluster"
	"github.com/gospark-shell/gospark/rdd/internal/explain"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/local"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// Context makes RDDs and runs their jobs, as a SparkContext does. It is safe for
// concurrent use.
type Context struct {
	_ seam.Twin[innerContext]
	settings
	*engine
	view *view // nil unless View made it
	// spoken, if not nil, labels all its operators. They are steps of one of PySpark's.
	spoken *plan.Label
}

// engine is what the views of one context share.
type engine struct {
	shell  *embedding
	budget *store.Budget
	files  *filesys.Set
	// executor runs jobs. Local runs what an action does with their results, and
	// is the same unless there is a cluster.
	executor   plan.Executor
	local      *local.Executor
	cluster    *cluster.Executor // nil for a local master
	stopped    atomic.Bool
	translated atomic.Bool  // see AsInSpark
	calls      atomic.Int64 // of operators

	rdds, accumulators, broadcasts atomic.Int64 // how many have been numbered

	mu            sync.Mutex
	actions       int // how many are running
	persisted     map[int]weak.Pointer[plan.Node]
	jobs          []*explain.Job // the latest
	checkpointDir string
}

func next(numbered *atomic.Int64) int { return int(numbered.Add(1)) - 1 }

// NewContext returns a context, which should be stopped when it is no longer needed.
func NewContext(config Config) (*Context, error) { return program.NewContext(config) }

// MustContext is NewContext for a program that cannot go on without one. It panics where that fails.
func MustContext(config Config) *Context { return program.MustContext(config) }

// MustContext is the function MustContext.
func (e *embedding) MustContext(config Config) *Context {
	sc, err := e.NewContext(config)
	if err != nil {
		panic(err)
	}
	return sc
}

// NewContext is the function NewContext.
func (e *embedding) NewContext(config Config) (*Context, error) {
	settings, err := config.settings(e.host)
	if err != nil {
		return nil, err
	}
	sc := &Context{settings: settings, engine: &engine{shell: e, persisted: map[int]weak.Pointer[plan.Node]{}}}
	sc.budget = &store.Budget{Total: settings.memory, Tasks: settings.cores, Dir: settings.spillDir}
	collector.Budget(settings.memory)
	stdin := func() (io.Reader, error) { return sc.shell.host.In() } // not e's: another shell may adopt sc
	sc.files = filesys.NewSet(filesys.Config{SpillDir: settings.spillDir, Cluster: config.isCluster(), Stdin: stdin})
	filesys.SweepKilledSaves()
	sc.local = local.New(sc.budget, settings.native)
	sc.executor = sc.local
	if config.isCluster() {
		remote := cluster.Config{Master: config.Master, Conf: settings.others, Native: settings.native,
			WorkerBinary: config.WorkerBinary, Budget: sc.budget, Stays: stays}
		if config.Memory != "" {
			remote.Memory = settings.memory
		}
		if sc.cluster, err = cluster.New(remote); err != nil {
			return nil, err
		}
		sc.executor = sc.cluster
	}
	return sc, nil
}

// stays refuses what a function cannot take with it to a cluster.
func stays(pointer any) error {
	switch pointer.(type) {
	case *Context, *RDD:
		return errors.New("an RDD or sc cannot be used inside a function: compute it first, and capture or Broadcast the result")
	}
	return nil
}

// DefaultParallelism returns the partition count of Parallelize and Range when
// none is given: spark.default.parallelism, or else the number of cores.
//
//	sc.DefaultParallelism() int
//
// Scala: sc.defaultParallelism
func (sc *Context) DefaultParallelism() int {
	return operation{Label: sc.shell.label("DefaultParallelism"), sc: sc}.defaultCount()
}

// defaultCount is DefaultParallelism, which on a cluster has to ask.
func (op operation) defaultCount() int {
	if op.sc.cluster == nil || op.sc.parallelism > 0 || op.sc.view != nil && op.sc.view.local {
		return cmp.Or(op.sc.parallelism, op.sc.cores)
	}
	cores, err := op.sc.cluster.Parallelism(op.context())
	op.Must(err)
	return cores
}

// Stop frees the context's caches, shuffles and spill files. Its RDDs cannot be
// used afterwards.
func (sc *Context) Stop() {
	if sc.stopped.Swap(true) {
		return
	}
	sc.executor.Close()
	sc.local.Close()
	sc.budget.ShrinkShelf(0)
}

// String describes the context.
func (sc *Context) String() string {
	if sc.stopped.Load() {
		return "Context(stopped)"
	}
	if sc.cluster != nil {
		return fmt.Sprintf("Context(%s)", sc.cluster)
	}
	return fmt.Sprintf("Context(default parallelism %d)", sc.DefaultParallelism())
}
