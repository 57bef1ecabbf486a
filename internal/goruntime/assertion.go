package goruntime

import (
	"reflect"
	"runtime"
	"unsafe"
)

// assertionError is the layout of a runtime.TypeAssertionError.
type assertionError struct {
	from, held, want *header
	missing          string
}

// AssertionError returns the panic of a failed x.(want). The type of x is from,
// and that of its value is held; either may be nil.
func AssertionError(from, held, want reflect.Type, missingMethod string) *runtime.TypeAssertionError {
	e := &assertionError{want: headerOf(want), missing: missingMethod}
	if from != nil {
		e.from = headerOf(from)
	}
	if held != nil {
		e.held = headerOf(held)
	}
	return (*runtime.TypeAssertionError)(unsafe.Pointer(e))
}

func assertionErrorsMatch() (same bool) {
	defer func() {
		own := AssertionError(reflect.TypeFor[any](), reflect.TypeFor[int](), reflect.TypeFor[string](), "")
		same = unsafe.Sizeof(*own) == unsafe.Sizeof(assertionError{}) && *recover().(*runtime.TypeAssertionError) == *own
	}()
	_ = any(0).(string)
	return false
}
