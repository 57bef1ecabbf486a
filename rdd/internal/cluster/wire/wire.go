// Package wire copies any Go value to another process that runs the same
// program: plans, captured variables, and what a block of rows refers to. It
// copies unexported fields, keeps shared pointers and maps shared, and leaves it
// to the shell to name functions and the user's types.
package wire

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// The first number of a pointer, map, slice, function or variable.
const (
	isNil = iota
	isNew
	isBlob // new, and stored apart under the name that follows
	isSeen // plus the index of its first appearance
)

// blobSize is the size from which a slice or map is stored apart.
const blobSize = 64 << 10

// The types that are not copied field by field.
var (
	vectorType   = reflect.TypeFor[batch.Vector]()
	columnType   = reflect.TypeFor[*batch.Type]()
	reflectType  = reflect.TypeOf(vectorType)
	locationType = reflect.TypeFor[*time.Location]()
)

// The first number of a time zone.
const (
	otherZone = iota
	utcZone
	localZone
)

// fault is what the encoder and decoder panic with.
type fault struct{ error }

func catch(err *error) {
	recovered := recover()
	if f, ok := recovered.(fault); ok {
		*err = f.error
	} else if recovered != nil {
		panic(recovered)
	}
}

func must(err error) {
	if err != nil {
		panic(fault{err})
	}
}

// open returns an addressable value without the limits on unexported fields.
func open(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// memory returns the bytes of n values of type t at p.
func memory(t reflect.Type, p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*t.Size())
}

// isNumber reports whether values of type t are just their bytes.
func isNumber(t reflect.Type) bool { return t.Kind() <= reflect.Complex128 }

// travels reports whether a struct's field is sent. The engine's own types tag with
// wire:"-" what belongs to one process, such as a connection; it arrives as zero.
func travels(t reflect.Type, field int) bool {
	f := t.Field(field)
	return f.Tag != `wire:"-"` && !batch.IsBookkeeping(f)
}
