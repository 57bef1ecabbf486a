package machine

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"io"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// Machine is the state that the functions of one session share.
type Machine struct {
	hooks        Hooks
	tiers        *Tiers
	hotFunctions atomic.Int32
	cellThread   atomic.Pointer[thread] // while a statement runs
	threads      sync.Pool
	epoch        atomic.Pointer[epoch]
	site         atomic.Int64
	goroutines   atomic.Int32 // that interpreted code started and that still run
	unwound      atomic.Bool  // deferred calls have run for a panic since Settle

	// thrown holds, for each goroutine, the *Panic that it last let out into
	// compiled code, where only the value can travel. fatals counts the fatal ones.
	thrown sync.Map
	fatals atomic.Int32

	mapLocks [64]mapLock
}

// Hooks is what a machine tells its session.
type Hooks struct {
	// Crashed is called when a panic ends a goroutine.
	Crashed func(*Panic)
	// OperatorCalled is called by Observe.
	OperatorCalled func(pos token.Pos, args []reflect.Value, result any)
	// Own returns the session's own form of a library function, or the address of its
	// own variable, given the full name; else nil.
	Own func(name string) any
	// Stderr returns where print and println write.
	Stderr func() io.Writer
	// Within returns, during a panic, the place in imported code where it began, or "".
	Within func() string
}

// New returns a machine.
func New(hooks Hooks) *Machine {
	m := &Machine{hooks: hooks, tiers: tiersFromEnvironment()}
	m.epoch.Store(newEpoch())
	return m
}

// epoch is the time between two interrupts. Each call belongs to one.
type epoch struct {
	stopped atomic.Bool
	done    chan struct{}
	// grace returns the short epoch in which deferred calls tidy up after this one.
	grace func() *epoch
}

const graceTime = 100 * time.Millisecond

func newEpoch() *epoch {
	return &epoch{done: make(chan struct{}), grace: sync.OnceValue(func() *epoch {
		e := newEpoch()
		e.grace = func() *epoch { return e }
		time.AfterFunc(graceTime, e.stop)
		return e
	})}
}

func (e *epoch) stop() {
	if !e.stopped.Swap(true) {
		close(e.done)
	}
}

// Interrupt stops all interpreted code, and any that starts before Resume.
func (m *Machine) Interrupt() { m.epoch.Load().stop() }

// Resume lets new calls run after Interrupt. The old ones stay stopped.
func (m *Machine) Resume() {
	if e := m.epoch.Load(); e.stopped.Load() {
		m.epoch.CompareAndSwap(e, newEpoch())
	}
}

// Stopped returns the flag that the next Interrupt sets, for compiled loops to
// poll. They panic with ErrInterrupted.
func (m *Machine) Stopped() *atomic.Bool { return &m.epoch.Load().stopped }

// Goroutines returns how many that interpreted code started are still there.
func (m *Machine) Goroutines() int { return int(m.goroutines.Load()) }

// Settle gives a panicking goroutine time to end. Its deferred calls, such as
// WaitGroup.Done, let the cell finish before the panic has been reported.
func (m *Machine) Settle() {
	if m.unwound.Swap(false) {
		for deadline := time.Now().Add(graceTime); m.Goroutines() > 0 && !m.Stopped().Load() && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
	}
}

// Site returns the place of the latest Mark or SetSite.
func (m *Machine) Site() token.Pos { return token.Pos(m.site.Load()) }

// SetSite gives a place to the operator calls that the shell makes itself, until the next Mark.
func (m *Machine) SetSite(pos token.Pos) { m.site.Store(int64(pos)) }

// Mark records its place as that of the operator call about to be made.
func Mark(f *Frame) {
	if f.thread.pos.IsValid() {
		f.machine.SetSite(f.thread.pos)
	}
}

// MarkRunning is Mark for the call that the cell is making, which must be the caller's.
func (m *Machine) MarkRunning() {
	if t := m.cellThread.Load(); t != nil && t.pos.IsValid() {
		m.SetSite(t.pos)
	}
}

// Observe reports an operator call that has been made.
func Observe(args, results []Reg) Op {
	return func(f *Frame) {
		values := make([]reflect.Value, len(args))
		for i, r := range args {
			values[i] = f.value(r)
		}
		var result any
		if len(results) > 0 {
			result = f.value(results[0]).Interface()
		}
		f.machine.hooks.OperatorCalled(f.thread.pos, values, result)
	}
}

func (m *Machine) spawn(run func() *Panic) {
	m.goroutines.Add(1)
	go m.guard(run)
}

// guard runs the whole of a goroutine that has been counted.
func (m *Machine) guard(run func() *Panic) {
	defer m.goroutines.Add(-1)
	if p := run(); p != nil && p.Value != any(ErrInterrupted) {
		m.hooks.Crashed(p)
	}
}

// Panic is a panic and where in the user's source it began, if that is known.
type Panic struct {
	Value  any
	Pos    token.Pos
	Within string // see Hooks
}

// Fatal is the value of a panic that recover does not stop.
type Fatal struct{ Err error }

func (e *Fatal) Error() string { return e.Err.Error() }
func (e *Fatal) Unwrap() error { return e.Err }

// MaxStack is the most bytes of stack on which an interpreted call may start.
// It is well below the size at which the runtime ends the process.
const MaxStack = 120 << 20

// The fatal panics.
var (
	ErrInterrupted = &Fatal{context.Canceled}
	ErrRecursion   = &Fatal{errors.New("stack overflow: the recursion is endless, or too deep")}
)

// Exit is the cause of the fatal panic with which os.Exit ends a cell.
type Exit struct{ Code int }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Code) }

func (p *Panic) fatal() bool {
	_, ok := p.Value.(*Fatal)
	return ok
}

func (p *Panic) exits() bool {
	if fatal, ok := p.Value.(*Fatal); ok {
		_, ok = errors.AsType[*Exit](fatal)
		return ok
	}
	return false
}

// throw lets p, if it is not nil, out into compiled code.
func (m *Machine) throw(p *Panic) {
	if p == nil {
		return
	}
	m.takeThrown()
	if m.thrown.Store(goruntime.Goroutine(), p); p.fatal() {
		m.fatals.Add(1)
	}
	panic(p.Value)
}

func (m *Machine) takeThrown() *Panic {
	found, _ := m.thrown.LoadAndDelete(goruntime.Goroutine())
	p, _ := found.(*Panic)
	if p != nil && p.fatal() {
		m.fatals.Add(-1)
	}
	return p
}

// Caught returns the panic whose value the calling goroutine has just recovered.
func (m *Machine) Caught(value any) *Panic {
	p := m.takeThrown()
	if p != nil && *(*goruntime.Interface)(unsafe.Pointer(&p.Value)) == *(*goruntime.Interface)(unsafe.Pointer(&value)) {
		return p
	}
	return &Panic{Value: value, Within: m.hooks.Within()}
}

// Try runs compiled code that may call interpreted code, and returns its panic.
func (m *Machine) Try(f func()) (p *Panic) {
	defer func() {
		if recovered := recover(); recovered != nil {
			p = m.Caught(recovered)
		}
	}()
	f()
	return m.swallowed()
}

// swallowed returns a fatal panic that compiled code has recovered, as fmt does
// when a String method panics.
func (m *Machine) swallowed() *Panic {
	if m.fatals.Load() > 0 {
		if p := m.takeThrown(); p != nil && p.fatal() {
			return p
		}
	}
	return nil
}

// RuntimeError is a runtime.Error of our making.
type RuntimeError string

func (e RuntimeError) Error() string { return string(e) }

// RuntimeError makes it one.
func (RuntimeError) RuntimeError() {}

const errNilPointer = RuntimeError("runtime error: invalid memory address or nil pointer dereference")
