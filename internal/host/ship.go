package host

import (
	"reflect"
)

// Shipping is how interpreted code reaches the workers of a cluster, which run
// the shell's own binary. The shell names code and types; the engine copies
// every value, and asks about each function and type that it meets in one.
type Shipping struct {
	// Pack is called in the shell, once for each stage.
	Pack func() Packer
	// Unpack is called in a worker, once, with what Packer.Program returned and the folder of the files sent. It
	// runs none of the user's statements. The Hooks of the worker's Host
	// then work as they do in the shell.
	Unpack func(program []byte, folder string) (Unpacker, error)
}

// Types names the types that the shell made and that package reflect cannot
// build again from their parts, such as those that the user declared. Rows carry
// these names from one job's workers to the shell and to a later job's workers,
// so a type has one name throughout a session, and every side knows them all.
// Vars are the globals that the type's methods can reach, each addressable.
type Types interface {
	// TypeName returns "" for any other type.
	TypeName(t reflect.Type) (name string, vars []Variable)
	Type(name string) (t reflect.Type, vars []Variable, err error)
}

// Packer names the functions and types of one stage.
type Packer interface {
	Types
	// Func names a function that is interpreted or that the shell's library
	// holds; it returns "" for any other. Vars are the variables, captured or
	// global, that the function can reach through what it calls, each addressable.
	Func(f reflect.Value) (name string, vars []Variable, err error)
	// TypesWithVariables returns those of the session's types that have vars.
	TypesWithVariables() []reflect.Type
	// Program returns what a worker needs to know the session's types, and the
	// functions named so far. It calls send with each file of imported packages.
	Program(send func(plugin string) (name string, err error)) ([]byte, error)
}

// Unpacker is the other side of a Packer. It returns variables in the same
// order, settable and for the engine to fill in before anything is called.
type Unpacker interface {
	Types
	// Func returns a new closure, with captured variables of its own, on each call.
	Func(name string) (f reflect.Value, vars []Variable, err error)
}

// Variable is a variable of the user's program.
type Variable struct {
	Name  string // for messages
	Value reflect.Value
}

// WorkerFlag is the first argument with which executors run the shell's binary.
const WorkerFlag = "--spark-worker"
