package machine

import (
	"reflect"
	"unsafe"
)

// Unsafe is a function of package unsafe, which the generic functions of imported packages may call. It is nil for one that the shell lacks.
func Unsafe(name string, to Reg, args []Reg) Op {
	x := args[0]
	pointer := func(f *Frame) unsafe.Pointer { return *at[unsafe.Pointer](f, x.Offset) }
	length := func(f *Frame) int { return int(f.value(args[1]).Convert(reflect.TypeFor[int]()).Int()) }
	switch name {
	case "Sizeof":
		return func(f *Frame) { *at[uintptr](f, to.Offset) = x.Type.Reflect().Size() }
	case "Alignof":
		return func(f *Frame) { *at[uintptr](f, to.Offset) = uintptr(x.Type.Reflect().Align()) }
	case "Add":
		return func(f *Frame) { *at[unsafe.Pointer](f, to.Offset) = unsafe.Add(pointer(f), length(f)) }
	case "SliceData", "StringData":
		return func(f *Frame) { *at[unsafe.Pointer](f, to.Offset) = pointer(f) }
	case "String":
		return func(f *Frame) { *at[string](f, to.Offset) = unsafe.String((*byte)(pointer(f)), length(f)) }
	case "Slice":
		return func(f *Frame) { *at[[]struct{}](f, to.Offset) = unsafe.Slice((*struct{})(pointer(f)), length(f)) }
	}
	return nil
}
