// Package machine runs lowered functions on yaegi.
//
// A lowered function is flat Go over numbers, strings and bools, which yaegi
// interprets, and steps, which are calls from that Go into this package. Steps do
// what the Go compiler too leaves to a runtime library, and whatever needs a
// value's true type: memory, maps, channels, interfaces, calls, defer and panic.
package machine

import (
	"fmt"
	"go/token"
	"io"
	"reflect"
	"sync"
	"unsafe"

	"github.com/traefik/yaegi/interp"

	"github.com/gospark-shell/gospark/repl/internal/rtype"
)

// Reg is a register of a frame, seen as one type.
type Reg struct {
	Index int
	Type  rtype.Type
}

// Slot describes the storage of a register.
type Slot struct {
	Type     rtype.Type
	Constant unsafe.Pointer // the value of a constant, else nil
	Shared   bool           // it is a variable of the Go text too
}

// Op is one operation of a step.
type Op func(*Frame)

// Step is a run of operations, each with its place in the user's source.
type Step struct {
	Ops []Op
	Pos []token.Pos
	// Calls says that the text tests failed after this step. Then a panic does not
	// pass through yaegi, which takes long to pass one on.
	Calls bool
}

// Function is a lowered function. Its fields must be set before its first call.
type Function struct {
	Machine *Machine
	Type    reflect.Type // a method's receiver is its first parameter
	Origin  any          // what it was lowered from

	// Text is a function literal that declares the shared registers, and returns
	// their addresses and the body. See Prologue.
	Text                      string
	Slots                     []Slot
	Params, Results, Captures []Reg
	Steps                     []Step
	// Wrapper marks a function that only passes a call on, and so also the right to recover.
	Wrapper bool
	// Statement marks a top-level statement, whose deferred calls wait for the end of its cell.
	Statement bool

	load   sync.Once
	build  func() ([]any, func())
	frames sync.Pool
	value  func() reflect.Value
}

// These are the parts of a Text that belong to this package. Three variables
// come before the registers: at is the number of the next step; failed is set
// when a step has panicked, and on entry means that a panic was recovered.
const (
	Prologue  = "func() ([]interface{}, func()) {\nvar at int\nvar failed bool\nvar frame machine.Frame\n"
	Addresses = "&at, &failed, &frame"
	RunStep   = "machine.Step(frame)"
	Failed    = "failed"
	At        = "at"
)

// The text runs a step by converting a frameHandle to a stepHandle. yaegi lets
// its host define conversions, and they cost a fifth of what its calls do.
type (
	frameHandle struct{ *Frame }
	stepHandle  frameHandle
)

var exports = interp.Exports{
	"machine/machine": {"Frame": reflect.ValueOf((*frameHandle)(nil)), "Step": reflect.ValueOf((*stepHandle)(nil))},
	"github.com/traefik/yaegi/yaegi": {"convert": reflect.ValueOf(func(_, to reflect.Type) func(src, dest reflect.Value) {
		if to != reflect.TypeFor[stepHandle]() {
			return nil
		}
		return func(src, _ reflect.Value) { (*frameHandle)(rtype.Address(src)).step() }
	})},
}

// evaluated holds the result of evaluate for each text; many functions share one.
var evaluated sync.Map

// evaluate gives each text an interpreter of its own, because Eval races with
// the closures that its interpreter is running.
func evaluate(text string) (func() ([]any, func()), error) {
	if build, ok := evaluated.Load(text); ok {
		return build.(func() ([]any, func())), nil
	}
	i := interp.New(interp.Options{Stdout: io.Discard, Stderr: io.Discard, Args: []string{}})
	if err := i.Use(exports); err != nil {
		return nil, err
	}
	if _, err := i.Eval("package lowered\nimport \"machine\"\nfunc Build" + text[len("func"):]); err != nil {
		return nil, err
	}
	v, err := i.Eval("lowered.Build")
	if err != nil {
		return nil, err
	}
	build := v.Interface().(func() ([]any, func()))
	evaluated.Store(text, build)
	return build, nil
}

// frame returns a frame for one call. Frames are reused, since yaegi allocates
// each variable by itself.
func (fn *Function) frame() *Frame {
	if f, ok := fn.frames.Get().(*Frame); ok {
		return f
	}
	fn.load.Do(func() {
		var err error
		if fn.build, err = evaluate(fn.Text); err != nil {
			fn.build = func() ([]any, func()) { panic(&Fatal{fmt.Errorf("the interpreter failed: %w", err)}) }
		}
	})
	shared, body := fn.build()
	f := &Frame{fn: fn, machine: fn.Machine, regs: make([]unsafe.Pointer, len(fn.Slots)),
		at: shared[0].(*int), failed: shared[1].(*bool), body: rtype.Body(rtype.Word(reflect.ValueOf(body)))}
	shared[2].(*frameHandle).Frame = f
	shared = shared[3:]
	for i, slot := range fn.Slots {
		switch {
		case slot.Shared:
			f.regs[i], shared = reflect.ValueOf(shared[0]).UnsafePointer(), shared[1:]
			if slot.Constant != nil {
				slot.Type.Move(f.regs[i], slot.Constant)
			}
		case slot.Constant != nil:
			f.regs[i] = slot.Constant
		default:
			f.regs[i] = slot.Type.New()
		}
	}
	return f
}

// NewFunction returns a function of the given type, for its maker to fill in.
func (m *Machine) NewFunction(t reflect.Type, origin any) *Function {
	fn := &Function{Machine: m, Type: t, Origin: origin}
	fn.value = sync.OnceValue(func() reflect.Value { return (&Closure{Function: fn}).Value() })
	return fn
}

// Value returns a function that captures nothing as a func value.
func (fn *Function) Value() reflect.Value { return fn.value() }

// Closure is what an interpreted func value holds.
type Closure struct {
	Function *Function
	// Captured holds the address of each of Function.Captures. That of a function
	// literal is a pointer to a variable; that of a method value is the receiver.
	Captured []unsafe.Pointer
}

// Value returns c as a func value that compiled code can call.
func (c *Closure) Value() reflect.Value { return reflect.MakeFunc(c.Function.Type, c.call) }

// closureCall is set by init because Closure.call comes back to it.
var closureCall func([]reflect.Value) []reflect.Value

func init() { closureCall = new(Closure).call }

func closureAt(word unsafe.Pointer) *Closure {
	return rtype.Receiver[Closure](rtype.Body(word), closureCall)
}

// ClosureOf returns what f holds, or nil if f is nil or compiled.
func ClosureOf(f reflect.Value) *Closure { return closureAt(rtype.Word(f)) }

// call is how compiled code enters an interpreted function.
func (c *Closure) call(args []reflect.Value) []reflect.Value {
	fn := c.Function
	f := c.enter(fn.Machine.epoch.Load(), nil)
	for i, p := range fn.Params {
		f.value(p).Set(args[i])
	}
	fn.Machine.throw(f.run())
	results := make([]reflect.Value, len(fn.Results))
	for i, r := range fn.Results {
		results[i] = r.Type.At(r.Type.Clone(f.regs[r.Index]))
	}
	fn.frames.Put(f)
	return results
}

func (c *Closure) enter(e *epoch, deferrer *Frame) *Frame {
	f := c.Function.frame()
	f.epoch, f.deferrer = e, deferrer
	for i, r := range c.Function.Captures {
		f.regs[r.Index] = c.Captured[i]
	}
	return f
}
