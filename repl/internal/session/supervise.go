package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gospark-shell/gospark/repl/internal/machine"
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
	return s.supervise(ctx, func() *machine.Panic { return s.machine.Try(f) })
}

// supervise runs a cell on a goroutine of its own, until it ends or ctx does.
func (s *Session) supervise(ctx context.Context, run func() *machine.Panic) error {
	ctx, stop := context.WithCancelCause(ctx)
	outer := s.running.Swap(&running{ctx, stop})
	defer s.running.Store(outer)
	if outer == nil {
		s.machine.Resume()
	}

	ended := make(chan error, 1)
	go func() {
		var err error // stays nil after runtime.Goexit
		defer func() { ended <- err }()
		if p := run(); p != nil {
			err = s.explain(p)
		}
	}()
	select {
	case err := <-ended:
		if ctx.Err() == nil {
			// Its goroutines may go on, and run jobs, so ctx is left open.
			return err
		}
		ended <- err
	case <-ctx.Done():
	}
	s.machine.Interrupt()
	select {
	case <-ended:
	case <-time.After(patience):
	}
	return context.Cause(ctx)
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
		fmt.Fprintln(os.Stderr, err)
	}
}
