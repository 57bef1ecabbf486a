package rtype

import (
	"reflect"
	"unsafe"
)

// value is the layout of a reflect.Value.
type value struct {
	typ  *header
	data unsafe.Pointer
	flag uintptr
}

// Reinterpret returns v as a value of type t, which must have its kind and
// layout. Nothing is copied.
func Reinterpret(v reflect.Value, t reflect.Type) reflect.Value {
	(*value)(unsafe.Pointer(&v)).typ = headerOf(t)
	return v
}

// closure returns the word that a func value is.
func closure(f reflect.Value) unsafe.Pointer {
	x := f.Interface()
	return (*pair)(unsafe.Pointer(&x)).data
}

// made is the closure that reflect.MakeFunc returns.
type made struct {
	code      uintptr
	stackMap  unsafe.Pointer
	argSize   uintptr
	registers [8]byte
	typ       *header
	body      func([]reflect.Value) []reflect.Value
}

var madeCode = (*made)(closure(reflect.MakeFunc(reflect.TypeFor[func()](), nil))).code

// Body returns the function that was given to reflect.MakeFunc to make f, or nil
// if f was made otherwise. Calling it directly is much faster than f.Call.
func Body(f reflect.Value) func([]reflect.Value) []reflect.Value {
	c := closure(f)
	if c == nil || *(*uintptr)(c) != madeCode {
		return nil
	}
	return (*made)(c).body
}

// Receiver returns x if f is the method value x.M, where like is y.M for some y.
func Receiver[T any](f, like func([]reflect.Value) []reflect.Value) *T {
	type methodValue struct {
		code     uintptr
		receiver *T
	}
	c, model := *(*unsafe.Pointer)(unsafe.Pointer(&f)), *(*unsafe.Pointer)(unsafe.Pointer(&like))
	if c == nil || *(*uintptr)(c) != *(*uintptr)(model) {
		return nil
	}
	return (*methodValue)(c).receiver
}

// Dispatch returns method i, exported or not, of the non-nil interface value v,
// and the receiver to pass to it. The function has type t, whose first parameter
// must be an unsafe.Pointer.
func Dispatch(v reflect.Value, i int, t reflect.Type) (f, receiver reflect.Value) {
	type methodTable struct {
		inter, typ *header
		hash       uint32
		code       [1]uintptr
	}
	x := (*pair)((*value)(unsafe.Pointer(&v)).data)
	// The address of a code pointer serves as a closure that captures nothing.
	code := unsafe.Add(x.table, unsafe.Offsetof(methodTable{}.code)+uintptr(i)*word)
	return Reinterpret(reflect.ValueOf(*(*func())(unsafe.Pointer(&code))), t), reflect.ValueOf(x.data)
}
