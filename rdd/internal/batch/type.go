// Package batch holds rows as typed columns, and knows how to copy, hash, order
// and encode a column of any Go type without reflection for each row.
package batch

import (
	"reflect"
	"regexp"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/host"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// Type is a Go type with its layout worked out once. There is one Type for each
// Go type, so they compare with ==.
type Type struct {
	Go reflect.Type

	kind   reflect.Kind
	size   uintptr
	key    *Type    // of a map
	elem   *Type    // of an array, slice, pointer or map
	fields []member // of a struct

	pointers  []uintptr // offsets of the words that hold pointers
	strings   []uintptr // offsets of the strings held directly
	mutable   bool      // a copy shares something that could be changed
	recursive bool      // it is reached again from itself; every cycle has one such type
	shared    bool      // its identity matters, so it is never copied in depth
	isTime    bool
	big       *bigNumber
	ops       host.Operations // if it is opaque
	own       ownKey          // the methods by which it hashes and orders itself
	className string          // if it is a case class
	keyFault  string          // why it cannot be a key, if so
	keyOnce   sync.Once
}

type member struct {
	offset uintptr
	typ    *Type
}

// The types that the engine itself names.
var (
	Int      = For[int]()
	Float    = For[float64]()
	Bool     = For[bool]()
	String   = For[string]()
	Time     = For[time.Time]()
	Duration = For[time.Duration]()
	Any      = For[any]()
	RowType  = For[core.Row]()
)

var (
	types     sync.Map // reflect.Type to *Type
	typesLock sync.Mutex
)

// For returns the Type of T.
func For[T any]() *Type { return TypeOf(reflect.TypeFor[T]()) }

// TypeOf returns the Type of t.
func TypeOf(t reflect.Type) *Type {
	if known, ok := types.Load(t); ok {
		return known.(*Type)
	}
	typesLock.Lock()
	defer typesLock.Unlock()
	b := typeBuilder{made: map[reflect.Type]*Type{}, open: map[*Type]bool{}}
	result := b.build(t)
	for goType, made := range b.made {
		made.lay(goType, 0)
	}
	for goType, made := range b.made {
		types.Store(goType, made)
	}
	return result
}

type typeBuilder struct {
	made map[reflect.Type]*Type
	open map[*Type]bool
}

func (b typeBuilder) build(goType reflect.Type) *Type {
	if known, ok := types.Load(goType); ok {
		return known.(*Type)
	}
	if t := b.made[goType]; t != nil {
		t.recursive = t.recursive || b.open[t]
		return t
	}
	t := &Type{Go: goType, kind: goType.Kind(), size: goType.Size(), shared: hasIdentity(goType), big: bigNumberOf(goType), own: ownKeyOf(goType),
		className: classNameOf(goType), isTime: goType.Kind() == reflect.Struct && goType.ConvertibleTo(reflect.TypeFor[time.Time]())}
	if t.ops = operationsOf(goType); t.ops != nil {
		t.own = ownKey{equates: true, orders: true}
	}
	b.made[goType], b.open[t] = t, true
	defer delete(b.open, t)
	switch {
	case t.shared:
	case t.kind == reflect.Struct:
		for field := range goType.Fields() {
			if !IsBookkeeping(field) {
				t.fields = append(t.fields, member{field.Offset, b.build(field.Type)})
			}
		}
	case t.kind == reflect.Map:
		t.key, t.elem = b.build(goType.Key()), b.build(goType.Elem())
	case t.kind == reflect.Array, t.kind == reflect.Slice, t.kind == reflect.Pointer:
		t.elem = b.build(goType.Elem())
	}
	return t
}

// hasIdentity reports whether a deep copy would break a value of type t:
// errors are compared by address, and the others point into the runtime.
func hasIdentity(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Struct:
		return t.PkgPath() == "unique" || t == reflect.TypeFor[reflect.Value]()
	case reflect.Pointer:
		return t == reflect.TypeFor[*time.Location]() || t == reflect.TypeFor[*Type]() || t == reflect.TypeFor[*Split]() ||
			t == reflect.TypeFor[*regexp.Regexp]() ||
			t.Implements(reflect.TypeFor[error]()) || t.Implements(reflect.TypeFor[reflect.Type]())
	default:
		return false
	}
}

// lay records the pointers and strings of a part of t that starts at offset.
func (t *Type) lay(part reflect.Type, offset uintptr) {
	switch part.Kind() {
	case reflect.String:
		t.pointers, t.strings = append(t.pointers, offset), append(t.strings, offset)
	case reflect.Interface:
		t.pointers, t.mutable = append(t.pointers, offset, offset+wordSize), true
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		t.pointers = append(t.pointers, offset)
		t.mutable = t.mutable || !hasIdentity(part)
	case reflect.Struct:
		t.mutable = t.mutable || operationsOf(part) != nil
		for field := range part.Fields() {
			t.lay(field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range uintptr(part.Len()) {
			before := len(t.pointers)
			if t.lay(part.Elem(), offset+i*part.Elem().Size()); len(t.pointers) == before {
				break
			}
		}
	}
}

// Kind returns the kind of the Go type.
func (t *Type) Kind() reflect.Kind { return t.kind }

// Size returns the bytes that one value takes in a column.
func (t *Type) Size() int { return int(t.size) }

// Elem returns the element type of an array, slice, pointer or map.
func (t *Type) Elem() *Type {
	if t.shared {
		return TypeOf(t.Go.Elem())
	}
	return t.elem
}

// Mutable reports whether two plain copies of a value share something that a
// function could change.
func (t *Type) Mutable() bool { return t.mutable }

// SliceOf returns the type []t.
func (t *Type) SliceOf() *Type { return TypeOf(reflect.SliceOf(t.Go)) }

func (t *Type) flat() bool { return len(t.pointers) == 0 }

func (t *Type) String() string { return TypeName(t.Go) }

var ownPackage = regexp.MustCompile(`\bmain\.|\brdd\.(Row\b)`)

// TypeName spells a type as one would write it at the prompt.
func TypeName(t reflect.Type) string {
	name := strings.NewReplacer("interface {}", "any", "[]uint8", "[]byte").Replace(t.String())
	return ownPackage.ReplaceAllString(name, "$1")
}

// sliceHeader is the layout of every slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// alloc returns zeroed memory for n values.
func (t *Type) alloc(n int) unsafe.Pointer {
	if t.flat() {
		words := Large[uint64](int((uintptr(n)*t.size+7)/8 + 1))
		return unsafe.Pointer(&words[0])
	}
	values := reflect.MakeSlice(reflect.SliceOf(t.Go), n, n).UnsafePointer()
	preferHugePages(values, uintptr(n)*t.size)
	return values
}

// at returns the address of value i of the array at p.
func (t *Type) at(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, uintptr(i)*t.size) }

// value returns the value at p, addressable and free of the limits that
// reflection puts on unexported fields.
func (t *Type) value(p unsafe.Pointer) reflect.Value { return valueAt(t.Go, p) }

// valueAt spares the lock that NewAt takes for a type of the shell's.
func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value {
	if goruntime.Check() != nil {
		return reflect.NewAt(t, p).Elem()
	}
	return goruntime.Of(t).At(p)
}

// load returns the value of the interface type t at p as an any.
func (t *Type) load(p unsafe.Pointer) any {
	if t.Go.NumMethod() == 0 {
		return *(*any)(p)
	}
	return *(*interface{ someMethod() })(p)
}

// unbox returns the dynamic type of v, which is not nil, and an address that
// holds its value and must not be written.
func unbox(v any) (*Type, unsafe.Pointer) {
	t := TypeOf(reflect.TypeOf(v))
	data := goruntime.Data(v)
	if t.size != wordSize || t.flat() {
		return t, data
	}
	// The runtime may keep a lone pointer in the interface itself.
	held := reflect.New(t.Go)
	held.Elem().Set(reflect.ValueOf(v))
	return t, held.UnsafePointer()
}

// IsBookkeeping reports whether a field is one in which a protobuf message remembers its type or its size. That is no part
// of its data: it is filled in when first needed, and differs between equal messages.
func IsBookkeeping(field reflect.StructField) bool {
	return field.Type.PkgPath() == "google.golang.org/protobuf/internal/impl" && field.Name == "state" ||
		field.Name == "sizeCache" && field.PkgPath != "main"
}
