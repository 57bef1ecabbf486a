package columns

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/host"
)

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

// read returns the values of type t at a place.
func read(t reflect.Type, p *place) *value {
	v := &value{typ: t, class: classOf(t), uniform: p.stride == 0}
	switch {
	case v.class == other:
		v.place = p
	case p.stride == v.class.size() && t.Size() == p.stride:
		v.step = func(int) { v.data = p.first() }
	default:
		v.buffered, v.step = true, gatherer(v, p)
	}
	return v
}

func gatherer(v *value, p *place) func(n int) {
	switch v.typ.Kind() {
	case reflect.Int8:
		return widen[int8](v, p)
	case reflect.Int16:
		return widen[int16](v, p)
	case reflect.Int32:
		return widen[int32](v, p)
	case reflect.Uint8:
		return widen[uint8](v, p)
	case reflect.Uint16:
		return widen[uint16](v, p)
	case reflect.Uint32:
		return widen[uint32](v, p)
	case reflect.Bool:
		return gather[bool](v, p)
	case reflect.String:
		return gather[string](v, p)
	case reflect.Struct:
		return gather[time.Time](v, p)
	}
	return gather[uint64](v, p)
}

//go:noinline
func gather[T any](v *value, p *place) func(n int) {
	return func(n int) {
		out, first, stride := view[T](v, n), p.first(), p.stride
		for i := range out {
			out[i] = *(*T)(unsafe.Add(first, uintptr(i)*stride))
		}
	}
}

//go:noinline
func widen[T integer](v *value, p *place) func(n int) {
	return func(n int) {
		out, first, stride := view[int64](v, n), p.first(), p.stride
		for i := range out {
			out[i] = int64(*(*T)(unsafe.Add(first, uintptr(i)*stride)))
		}
	}
}

// constantOf returns x in every row.
func constantOf(x reflect.Value) *value {
	held := reflect.New(x.Type())
	held.Elem().Set(x)
	v := read(x.Type(), &place{base: new(held.UnsafePointer())})
	v.constant = true
	return v
}

// writer returns the step that writes v as result k.
func writer(v *value, k int) func(*host.Call) {
	switch {
	case v.class == other:
		return move(v, k)
	case v.class == text:
		return write[string](v, k)
	case v.class == instant:
		return write[time.Time](v, k)
	case v.class == boolean:
		return write[bool](v, k)
	case v.typ.Size() == 1:
		return narrow[uint8](v, k)
	case v.typ.Size() == 2:
		return narrow[uint16](v, k)
	case v.typ.Size() == 4:
		return narrow[uint32](v, k)
	}
	return write[uint64](v, k)
}

func output[T any](call *host.Call, k int) []T {
	return unsafe.Slice((*T)(call.Out[k]), call.N)[call.Row:]
}

//go:noinline
func write[T any](v *value, k int) func(*host.Call) {
	return func(call *host.Call) { copy(output[T](call, k), view[T](v, call.N-call.Row)) }
}

//go:noinline
func narrow[T integer](v *value, k int) func(*host.Call) {
	return func(call *host.Call) {
		out := output[T](call, k)
		for i, x := range view[uint64](v, len(out)) {
			out[i] = T(x)
		}
	}
}

func move(v *value, k int) func(*host.Call) {
	t := goruntime.Of(v.typ)
	return func(call *host.Call) {
		first := v.place.first()
		for i := range uintptr(call.N - call.Row) {
			t.Move(unsafe.Add(call.Out[k], (uintptr(call.Row)+i)*t.Size()), unsafe.Add(first, i*v.place.stride))
		}
	}
}
