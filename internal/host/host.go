// Package host is the seam between the engine and the shell that embeds it: what
// the engine may ask about users' functions, and where its output goes.
package host

import (
	"context"
	"io"
	"os"
	"reflect"
	"sync/atomic"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/draw/astext"
	"github.com/gospark-shell/gospark/internal/event"
)

// Host is one shell, as the engine sees it. Each rdd.Context has one, and passes it
// to its jobs. The zero Host is a compiled program's.
type Host struct {
	Hooks
	advice.Adviser
	// Shipping is nil if functions cannot be sent to a cluster.
	Shipping *Shipping

	// Sink, if not nil, takes tables, charts and pictures.
	Sink event.Sink
	// Stdout and Stderr, if not nil, return the shell's streams.
	Stdout, Stderr func() io.Writer
	// Stdin, if not nil, returns the shell's standard input, or why it holds no data.
	Stdin func() (io.Reader, error)

	// ShowingProgress is true while a job uses Progress. A job that runs inside
	// another, or beside it, shows none.
	ShowingProgress atomic.Bool
	// LastQuestion is true once the shell is on its last action, so that nothing need be kept for a later one.
	LastQuestion atomic.Bool
}

// Screen returns where tables, charts and pictures go.
func (h *Host) Screen() event.Sink {
	if h.Sink == nil {
		return astext.File{File: os.Stdout}
	}
	return h.Sink
}

// Out returns standard output.
func (h *Host) Out() io.Writer {
	if h.Stdout == nil {
		return os.Stdout
	}
	return h.Stdout()
}

// Err returns standard error.
func (h *Host) Err() io.Writer {
	if h.Stderr == nil {
		return os.Stderr
	}
	return h.Stderr()
}

// In returns standard input, for reading data.
func (h *Host) In() (io.Reader, error) {
	if h.Stdin == nil {
		return os.Stdin, nil
	}
	return h.Stdin()
}

type key struct{}

// With returns a job's context, which carries h.
func With(ctx context.Context, h *Host) context.Context { return context.WithValue(ctx, key{}, h) }

// From returns the host of a job, or a zero Host outside one.
func From(ctx context.Context) *Host {
	if h, ok := ctx.Value(key{}).(*Host); ok {
		return h
	}
	return new(Host)
}

// Hooks is what a shell's interpreter offers the engine. Any field may be nil.
type Hooks struct {
	// Context returns the context of the running cell. Jobs stop when it ends.
	Context func() context.Context
	// CallSite returns the place of the operator call now being made, such as
	// "In [7]:1" or "job.gos:12".
	// The number is the same only for the same call in the source.
	CallSite func() (site string, call int)
	// MarkCall has CallSite give the place of the call that the cell is making, which is of no operator of the engine's.
	MarkCall func()
	// Spoken says what the call with that number stands for, if it is in a translation.
	Spoken func(call int, operator string) Spoken
	// Describe returns what the shell knows about a function value, or nil for
	// what was compiled with it. It is asked when an operator is written and again when a
	// job starts, since captured variables may have changed.
	Describe func(f reflect.Value) *Func
	// Explain words a panic recovered from a user's function. It is called from
	// the deferred function that recovered it, so the stack is still there. An
	// error that is context.Canceled means that the user interrupted.
	Explain func(recovered any) error
	// Accelerate starts the native tier for the functions of one job. The mode is
	// never NativeOff.
	Accelerate func(ctx context.Context, mode NativeMode, funcs []reflect.Value) Tier
	// Compile is Accelerate for a cluster. In the shell, it builds the loops of
	// funcs and returns the path of their plugin, or "" if none can be compiled.
	Compile func(ctx context.Context, funcs []reflect.Value) (plugin string)
	// Load is the other side of Compile. In a worker, which may have no Go
	// toolchain, it opens a copy of the plugin for the same functions in the same
	// order. If that fails they stay interpreted, and Tier.Status says why.
	Load func(ctx context.Context, plugin string, funcs []reflect.Value) Tier
	// Progress shows the stages of the running job, about ten times a second
	// once it has run for half a second. It is called with nil to clear them.
	Progress func(stages []event.Stage)
}
