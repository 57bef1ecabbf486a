package host

import "unsafe"

// Opaque is a type of value that the engine cannot look into, as Python's is.
type Opaque interface {
	// Operations returns an [Operations].
	Operations() any
}

// Operations does for a type what the engine otherwise works out from its fields. A pointer with
// a count is to the first of an array of values.
type Operations interface {
	// Hash serves the engine's own tables. It does not place rows.
	Hash(p unsafe.Pointer) uint64
	Equal(a, b unsafe.Pointer) bool
	Compare(a, b unsafe.Pointer) int
	// Rank orders as Compare does, but values of one rank may differ.
	Rank(p unsafe.Pointer) uint64
	// Tags gives equal keys equal tags. With exact, no other key has the tag of any of these.
	Tags(first unsafe.Pointer, tags [][2]uint64) (exact bool)
	// Encode appends the values. Keep returns the place among the references of what bytes cannot hold.
	Encode(data []byte, first unsafe.Pointer, n int, keep func(any) int) []byte
	Decode(data []byte, first unsafe.Pointer, n int, refs []any) (used int)
	// Changeable reports whether a function could change any of them.
	Changeable(first unsafe.Pointer, n int) bool
	// Own gives their strings memory of their own.
	Own(first unsafe.Pointer, n int)
	// Weigh estimates the memory that they point to.
	Weigh(first unsafe.Pointer, n int) int64
}

// Maker stands for a function where each task is to have a copy of it, and of what it captures. It is plain data.
type Maker interface {
	// Make returns the function, for the calling task if there is one.
	Make() any
	// Name is what traces call it.
	Name() string
	// Shared reports whether one copy will do for all tasks.
	Shared() bool
}

// Place is that of the call of an operator.
type Place struct {
	Site string
	Call int
}

// Raised is a panic that belongs to the user's program, wherever it is raised.
type Raised interface {
	error
	Raised()
}

// Traveller is a value that crosses a cluster in another form.
type Traveller interface{ Travelling() any }
