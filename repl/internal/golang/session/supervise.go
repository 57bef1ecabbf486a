package session

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

// running is the cell that is being run.
type running struct {
	ctx  context.Context
	stop context.CancelCauseFunc
}

// patience is how long a stopped cell is waited for. One that is stuck in
// compiled code, such as a read or a lock, is left behind; it ends when that returns.
const patience = 500 * time.Millisecond

// Do calls f, which may use values that cells made, as if it were a cell: it can
// be interrupted, and its panic becomes an error.
func (s *Session) Do(ctx context.Context, f func()) error {
	defer s.begin(ctx)()
	return s.supervise(func() *machine.Panic { return s.machine.Try(f) })
}

// begin makes ctx that of the running cell.
func (s *Session) begin(ctx context.Context) (end func()) {
	r := &running{}
	r.ctx, r.stop = context.WithCancelCause(ctx)
	outer := s.running.Swap(r)
	if outer == nil {
		s.machine.Resume()
	}
	return func() { s.running.Store(outer) }
}

// supervise runs the cell on a goroutine of its own, until it ends or its context does.
func (s *Session) supervise(run func() *machine.Panic) error {
	ctx, stop := s.running.Load().ctx, s.running.Load().stop
	ended := make(chan error, 1)
	go func() {
		var err error // stays nil after runtime.Goexit
		defer func() { ended <- err }()
		if p := run(); p != nil {
			err = s.explain(p)
		}
	}()
	if finished, err := s.await(ctx, stop, ended); finished {
		if s.machine.Settle(); ctx.Err() == nil {
			return err // its goroutines may go on, and run jobs, so ctx is left open
		}
		ended <- err
	}
	s.machine.Interrupt()
	select {
	case <-ended:
	case <-time.After(patience):
	}
	return context.Cause(ctx)
}

// await waits for a cell or ctx to end. It ends ctx if the cell is about to use
// up the memory, for which the system would end the process.
func (s *Session) await(ctx context.Context, stop context.CancelCauseFunc, ended <-chan error) (finished bool, err error) {
	tick := time.NewTicker(50 * time.Millisecond)
	defer tick.Stop()
	var floor uint64 // so that a cell can still free what an earlier one has left
	for {
		select {
		case err := <-ended:
			return true, err
		case <-ctx.Done():
			return false, nil
		case <-tick.C:
		}
		limit := machine.Memory() / 10 * 8
		if floor == 0 {
			floor = memoryInUse() + limit/50
		}
		if limit > 0 && memoryInUse() > max(limit, floor) {
			if debug.FreeOSMemory(); memoryInUse() > limit/10*8 {
				stop(fmt.Errorf("out of memory: the cell was stopped at %.1f GiB", float64(memoryInUse())/(1<<30)))
			}
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// crashed ends the running cell with the panic of a goroutine, as it would end a program.
func (s *Session) crashed(p *machine.Panic) {
	err := s.explain(p)
	if _, exits := errors.AsType[*ExitError](err); !exits {
		err = fmt.Errorf("in a goroutine: %w", err)
	}
	if r := s.running.Load(); r != nil {
		r.stop(err)
	} else {
		s.complain(err)
	}
}
