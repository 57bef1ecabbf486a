package machine

import (
	"reflect"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// What follows lets a function that was compiled to machine code behave as it
// does when it is interpreted.

// IsFatal reports whether p is one that no code of the user's may recover from, such as an interrupt.
func (p *Panic) IsFatal() bool { return p.fatal() }

// Throw panics with the value of p, in such a way that Caught finds its place.
func (m *Machine) Throw(p *Panic) { m.throw(p) }

// Guard panics if the user has interrupted, or if the stack is too deep.
func Guard(stopped bool) {
	if stopped {
		panic(ErrInterrupted)
	}
	if goruntime.StackUsed() > MaxStack {
		panic(ErrRecursion)
	}
}

// Recovered is told what recover returned, and lets a fatal panic go on.
func (m *Machine) Recovered(value any) {
	if p := m.Caught(value); p.fatal() {
		m.throw(p)
	}
}

// Returned lets a fatal panic go on that a library function has just recovered.
func (m *Machine) Returned() { m.throw(m.swallowed()) }

// Reserve panics if n values of a size cannot fit in memory.
func Reserve(n int, size uintptr) { reserve(n, size) }

// Printable panics if fmt would never finish printing one of the values.
func Printable(values []any) { mustBePrintable(values) }

// Locked panics if l is a mutex that is not locked.
func Locked(l any) { mustBeLocked(l) }

// AssertionError returns the panic of x.(want), where x has the type from.
func AssertionError(from reflect.Type, x any, want reflect.Type) error {
	return assertionError(from, reflect.ValueOf(x), want)
}
