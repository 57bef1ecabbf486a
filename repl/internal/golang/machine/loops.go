package machine

import (
	"context"
	"errors"
	"go/token"
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
)

// ErrPaused says that a loop has left the rows from Call.Row on undone.
var ErrPaused = errors.New("paused")

// Loops returns loops for one task, which call c on each row of a batch until ctx
// ends. If pause is not nil they ask it between rows whether to return ErrPaused.
func (c *Closure) Loops(ctx context.Context, pause func() bool) *host.Loops {
	l := &rowLoops{closure: c, entry: c.Function.entry(), ctx: ctx, pause: pause}
	l.columns = l.results
	if n := len(l.results); n > 0 && l.results[n-1].Type.Reflect() == reflect.TypeFor[error]() {
		l.columns, l.fails = l.results[:n-1], true
	}
	if c.Function.Brief {
		l.unasked = 63
	}
	each := func(call *host.Call) error { return l.run(call, nil) }
	return &host.Loops{Map: each, Emit: each, Fold: func(call *host.Call) error { return l.run(call, l.params[:len(l.columns)]) }}
}

type rowLoops struct {
	*entry
	closure *Closure
	ctx     context.Context
	pause   func() bool
	columns []Reg // the results, but for an error
	fails   bool
	unasked int // the bits of a row's number that must be 0 for the context and pause to be looked at
}

func cell(array unsafe.Pointer, r Reg, i int) unsafe.Pointer {
	return unsafe.Add(array, uintptr(i)*r.Type.Size())
}

// run calls the function for each row. The parameters in state are accumulators.
func (l *rowLoops) run(call *host.Call, state []Reg) error {
	m := l.closure.Function.Machine
	t := m.newThread(m.epoch.Load())
	defer func() { t.place(recover(), token.NoPos) }()
	row := l.params[len(state):][:len(call.In)]
	var f *Frame
	for i := call.Row; i < call.N; i++ {
		call.Row = i
		if i&l.unasked == 0 {
			if err := l.ask(t); err != nil {
				return err
			}
		}
		out := i
		if len(state) > 0 {
			out = host.Slot(call, i)
		}
		if out < 0 {
			continue
		}
		if f == nil || f.number == 0 { // a cold function has a frame for each call
			f = l.first(t, call)
		}
		for k, p := range state {
			p.Type.Move(f.address(p.Offset), cell(call.Out[k], p, out))
		}
		for k, p := range row {
			p.Type.Move(f.address(p.Offset), cell(call.In[k], p, i))
		}
		results := f.run()
		if l.fails {
			if err := *at[error](f, results+l.results[len(l.columns)].Offset); err != nil {
				return err
			}
		}
		for k, r := range l.columns {
			r.Type.Move(cell(call.Out[k], r, out), f.address(results+r.Offset))
		}
	}
	if f != nil {
		f.leave()
	}
	m.threads.Put(t)
	return nil
}

// first returns a frame that has all but the row.
func (l *rowLoops) first(t *thread, call *host.Call) *Frame {
	f := l.closure.start(t)
	if call.Emit != nil {
		*at[unsafe.Pointer](f, l.params[len(l.params)-1].Offset) = call.Emit
	}
	return f
}

// ask returns why the loop should end, or nil.
func (l *rowLoops) ask(t *thread) error {
	t.poll()
	if err := l.ctx.Err(); err != nil {
		return err
	}
	if l.pause != nil && l.pause() {
		return ErrPaused
	}
	return nil
}
