package goruntime

import (
	"reflect"
	"unsafe"
)

// Type is a reflect.Type in the form that works on bare memory at once.
type Type struct{ h *header }

// Of returns t as a Type.
func Of(t reflect.Type) Type { return Type{headerOf(t)} }

// Reflect is the inverse of Of.
func (t Type) Reflect() reflect.Type { return t.h.reflect() }

// The runtime keeps these open to other packages.

//go:linkname typedmemmove reflect.typedmemmove
func typedmemmove(t *header, to, from unsafe.Pointer)

//go:linkname typedmemclr reflect.typedmemclr
func typedmemclr(t *header, p unsafe.Pointer)

//go:linkname unsafeNew reflect.unsafe_New
func unsafeNew(t *header) unsafe.Pointer

//go:linkname unsafeNewArray reflect.unsafe_NewArray
func unsafeNewArray(t *header, n int) unsafe.Pointer

//go:linkname typedslicecopy runtime.typedslicecopy
func typedslicecopy(t *header, to unsafe.Pointer, room int, from unsafe.Pointer, n int) int

//go:linkname mapaccess reflect.mapaccess
func mapaccess(t *header, m, key unsafe.Pointer) unsafe.Pointer

//go:linkname mapassign runtime.mapassign
func mapassign(t *header, m, key unsafe.Pointer) unsafe.Pointer

// Size returns the size of a value.
func (t Type) Size() uintptr { return t.h.size }

// HasPointers reports whether the garbage collector looks into a value.
func (t Type) HasPointers() bool { return t.h.pointerBytes != 0 }

// New allocates a zero value.
func (t Type) New() unsafe.Pointer { return unsafeNew(t.h) }

// NewArray allocates n zero values.
func (t Type) NewArray(n int) unsafe.Pointer { return unsafeNewArray(t.h, n) }

// MoveAll copies n values, which may overlap.
func (t Type) MoveAll(to, from unsafe.Pointer, n int) {
	if size := uintptr(n) * t.h.size; t.HasPointers() {
		typedslicecopy(t.h, to, n, from, n)
	} else {
		copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
	}
}

// Clone allocates a copy of the value at p.
func (t Type) Clone(p unsafe.Pointer) unsafe.Pointer {
	clone := unsafeNew(t.h)
	t.Move(clone, p)
	return clone
}

// Move copies a value.
func (t Type) Move(to, from unsafe.Pointer) {
	switch h := t.h; {
	case h.size == word && h.pointerBytes == 0 && uintptr(h.align) == word:
		*(*uintptr)(to) = *(*uintptr)(from)
	case h.size == word && h.pointerBytes != 0:
		*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
	case h.size == 2*word && h.pointerBytes == word: // a string, or what has its words
		*(*string)(to) = *(*string)(from)
	case h.kind == uint8(reflect.Slice):
		*(*[]struct{})(to) = *(*[]struct{})(from)
	case h.size == 1:
		*(*byte)(to) = *(*byte)(from)
	default:
		typedmemmove(h, to, from)
	}
}

// Clear zeroes the value at p.
func (t Type) Clear(p unsafe.Pointer) { typedmemclr(t.h, p) }

// Equal is == for two values of a comparable type.
func (t Type) Equal(a, b unsafe.Pointer) bool {
	return (*(*func(a, b unsafe.Pointer) bool)(unsafe.Pointer(&t.h.equal)))(a, b)
}

// Lookup returns the address of an element of m, which is a map of type t, or nil.
func (t Type) Lookup(m, key unsafe.Pointer) unsafe.Pointer { return mapaccess(t.h, m, key) }

// Entry is Lookup that adds the key if it is missing. The caller must then write the element.
func (t Type) Entry(m, key unsafe.Pointer) unsafe.Pointer { return mapassign(t.h, m, key) }

// Flags of a reflect.Value.
const (
	flagIndirect    = 1 << 7
	flagAddressable = flagIndirect | 1<<8
)

// At is reflect.NewAt(t, p).Elem().
func (t Type) At(p unsafe.Pointer) reflect.Value {
	return *(*reflect.Value)(unsafe.Pointer(&value{t.h, p, flagAddressable | uintptr(t.h.kind)}))
}

// Address is the inverse of At, for an addressable value.
func Address(v reflect.Value) unsafe.Pointer { return (*value)(unsafe.Pointer(&v)).data }

// Interface is the layout of an interface value.
type Interface struct {
	Table unsafe.Pointer // the type or, if the interface has methods, a method table
	Data  unsafe.Pointer
}

type methodTable struct {
	inter, typ *header
	hash       uint32
	code       [1]unsafe.Pointer
}

// Dynamic returns the type of what a non-nil interface holds.
func (x *Interface) Dynamic(hasMethods bool) Type {
	if hasMethods {
		return Type{(*methodTable)(x.Table).typ}
	}
	return Type{(*header)(x.Table)}
}

// Method returns method i as the word of a func value, whose first parameter is x.Data.
func (x *Interface) Method(i int) unsafe.Pointer {
	// The address of a code pointer serves as a closure that captures nothing.
	code := unsafe.Add(x.Table, unsafe.Offsetof(methodTable{}.code)+uintptr(i)*word)
	if n := (*(*uintptr)(code) - entriesStart) / entrySize; n < entryCount {
		return loadClosure(int(n))
	}
	return code
}

// Box returns the Data of an interface that holds a copy of the value at p.
func (t Type) Box(p unsafe.Pointer) unsafe.Pointer {
	if t.h.flags&flagDirect != 0 {
		return *(*unsafe.Pointer)(p)
	}
	return t.Clone(p)
}

// Unbox copies out what x holds, which has type t.
func (t Type) Unbox(to unsafe.Pointer, x *Interface) {
	if t.h.flags&flagDirect != 0 {
		*(*unsafe.Pointer)(to) = x.Data
	} else {
		t.Move(to, x.Data)
	}
}

// Direct reports whether an interface holds the value itself, and not its address.
func (t Type) Direct() bool { return t.h.flags&flagDirect != 0 }
