package machine

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// Move copies a register.
func Move(to, from Reg) Op { return shapeOf(to.Type).move(to.Offset, from.Offset) }

// Zero clears a register.
func Zero(r Reg) Op { return shapeOf(r.Type).clear(r.Offset) }

// Allocate makes a variable of type t.
//
//go:noinline
func Allocate(to Reg, t reflect.Type) Op {
	size, variable, r := t.Size(), goruntime.Of(t), to.Offset
	return func(f *Frame) {
		reserve(1, size)
		*at[unsafe.Pointer](f, r) = variable.New()
	}
}

// AddressOfRegister is to = &variable, for a variable that does not outlive the call.
//
//go:noinline
func AddressOfRegister(to, variable Reg) Op {
	r, v := to.Offset, variable.Offset
	return func(f *Frame) { *at[unsafe.Pointer](f, r) = f.address(v) }
}

// Address is a place in memory: Offset bytes into *Base or, if Index is not nil,
// into Base[Index]. Base is then a slice or a string, and Index an int.
type Address struct {
	Base  Reg
	Index *Reg
	// Indirect says that Base is not the slice, but points to it.
	Indirect bool
	Offset   uintptr
}

func (a Address) element() *element {
	e := &element{slice: a.Base.Offset, index: a.Index.Offset, size: 1, offset: a.Offset, indirect: a.Indirect, unsigned: isUnsigned(*a.Index)}
	t := a.Base.Type.Reflect()
	if a.Indirect {
		t = t.Elem()
	}
	if t.Kind() == reflect.Slice {
		e.size = t.Elem().Size()
	}
	return e
}

// Load is to = *a.
func Load(to Reg, a Address) Op {
	if a.Index != nil {
		return shapeOf(to.Type).loadElement(to.Offset, a.element())
	}
	return shapeOf(to.Type).load(to.Offset, a.Base.Offset, a.Offset)
}

// Store is *a = x.
func Store(a Address, x Reg) Op {
	if a.Index != nil {
		return shapeOf(x.Type).storeElement(a.element(), x.Offset)
	}
	return shapeOf(x.Type).store(a.Base.Offset, a.Offset, x.Offset)
}

// AddressOf is to = a.
//
//go:noinline
func AddressOf(to Reg, a Address) Op {
	r := to.Offset
	if a.Index != nil {
		e := a.element()
		return func(f *Frame) { *at[unsafe.Pointer](f, r) = e.address(f) }
	}
	base, offset := a.Base.Offset, a.Offset
	return func(f *Frame) { *at[unsafe.Pointer](f, r) = unsafe.Add(f.follow(base), offset) }
}

// Equal is to = x == y, or its opposite, for what is not a number, string or bool.
//
//go:noinline
func Equal(to, x, y Reg, want bool) Op {
	switch x.Type.Reflect().Kind() {
	case reflect.Struct, reflect.Array, reflect.Interface:
		return func(f *Frame) {
			*at[bool](f, to.Offset) = x.Type.Equal(f.address(x.Offset), f.address(y.Offset)) == want
		}
	}
	// A slice, map or function is compared only with nil, which its first word shows.
	return func(f *Frame) { *at[bool](f, to.Offset) = (f.word(x) == f.word(y)) == want }
}

// CheckInterface panics if x is nil.
func CheckInterface(x Reg) Op { return func(f *Frame) { f.follow(x.Offset) } }

// NotNil panics, as a method with a value receiver does, if p is nil.
func NotNil(p, typeName, method Reg) Op {
	return func(f *Frame) {
		if f.word(p) == nil {
			panic(NilReceiver(*at[string](f, typeName.Offset), *at[string](f, method.Offset), p.Type.Reflect()))
		}
	}
}

// NilReceiver returns the panic of NotNil.
func NilReceiver(typeName, method string, pointer reflect.Type) error {
	return errorf("value method %s.%s called using nil *%s pointer", typeName, method, pointer.Elem().Name())
}

// Fail panics with an error.
func Fail(err error) Op { return func(*Frame) { panic(err) } }
