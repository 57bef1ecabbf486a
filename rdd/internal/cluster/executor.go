// Package cluster runs jobs on Apache Spark, through Spark Connect.
//
// Each stage of a plan becomes a SQL TRANSFORM that runs this same program as a
// worker, once for each task. To Spark, rows are opaque frames: it schedules the
// tasks, moves and caches the frames, and computes again what a lost executor
// held. See docs/cluster.md.
package cluster

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/cluster/connect"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
)

// Config says where and how to run.
type Config struct {
	Master       string
	Conf         map[string]string // for the session
	Native       host.NativeMode
	Memory       int64 // for each worker; 0 to let it choose
	WorkerBinary string
	// Budget is the shell's, for results that arrive before their turn.
	Budget *store.Budget
	// Stays returns an error for a pointer to what cannot leave the shell.
	Stays func(pointer any) error
}

// Executor implements plan.Executor. It connects when it is first needed, and
// again if the server has lost its session.
type Executor struct {
	config  Config
	address connect.Address

	connecting  turn
	mu          sync.Mutex
	session     *session
	checkpoints []string
}

// New checks a configuration.
func New(config Config) (*Executor, error) {
	address, err := connect.ParseAddress(config.Master)
	if err != nil {
		return nil, err
	}
	if config.WorkerBinary != "" {
		if _, err := platformOf(config.WorkerBinary); err != nil {
			return nil, err
		}
	}
	return &Executor{config: config, address: address, connecting: newTurn()}, nil
}

func (e *Executor) String() string { return e.address.String() }

// turn is a lock for which one can give up waiting.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t turn) give() { <-t }

func (e *Executor) current() *session {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.session
}

func (e *Executor) connected(ctx context.Context) (*session, error) {
	if host.From(ctx).Shipping == nil {
		return nil, errors.New("a cluster needs the source of functions, so only gospark-shell can use one: run this program with it")
	}
	if err := e.connecting.take(ctx); err != nil {
		return nil, err
	}
	defer e.connecting.give()
	if s := e.current(); s != nil {
		return s, nil
	}
	s, err := openSession(ctx, e.address, e.config)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.session = s
	return s, err
}

// disconnect closes a session, unless it has been replaced.
func (e *Executor) disconnect(s *session) {
	e.mu.Lock()
	isCurrent := s != nil && e.session == s
	if isCurrent {
		e.session = nil
	}
	e.mu.Unlock()
	if isCurrent {
		s.close()
	}
}

// Parallelism returns the cluster's default partition count.
func (e *Executor) Parallelism(ctx context.Context) (int, error) {
	s, err := e.connected(ctx)
	if err != nil {
		return 0, err
	}
	return s.parallelism, nil
}

// Run implements plan.Executor.
func (e *Executor) Run(ctx context.Context, request plan.Job) error {
	for first := true; ; first = false {
		s, err := e.connected(ctx)
		if err != nil {
			return err
		}
		j := newJob(ctx, s, request)
		if err = j.run(); !errors.Is(err, connect.ErrSessionLost) {
			return err
		}
		// Caches and shuffles went with the session, and the lineage makes them again.
		if e.disconnect(s); !first || j.delivered {
			return err
		}
	}
}

// Stored implements plan.Executor.
func (e *Executor) Stored(n *plan.Node) plan.Stored {
	if s := e.current(); s != nil {
		return s.stored(n)
	}
	return plan.Stored{}
}

// Drop implements plan.Executor.
func (e *Executor) Drop(n *plan.Node) {
	if s := e.current(); s != nil {
		s.forget(n.Locker.ID)
	}
}

// Close implements plan.Executor.
func (e *Executor) Close() {
	e.disconnect(e.current())
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, folder := range e.checkpoints {
		os.RemoveAll(folder)
	}
}
