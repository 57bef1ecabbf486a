package host

import (
	"context"
	"reflect"
)

// Func describes an interpreted function, or one of an imported package.
type Func struct {
	// Compiled marks the latter, of which only the results' names and what it writes are known.
	Compiled bool
	// Wrap then returns an interpreted function that only calls it, for the tiers to compile into their loops; or nil.
	Wrap func() any

	Name    string   // the declared name, or that of the variable it was first given to; else empty
	Site    string   // where it is written, in the form of Hooks.CallSite
	Params  []string // parameter names, empty when unnamed
	Results []string // result names, or those of the parameters of emit; empty when unnamed
	// Returns is what it returns, as typed, if that is all that it does; else empty.
	Returns string
	// Writes names the captured or global variables that the function may
	// write, itself or through what it calls. Accumulators do not count.
	Writes []string
	// Scratch names those of them that are a library's own business, so that each process of a cluster may have its own.
	Scratch []string
	// Reads names those that it may read, spelled as in Writes.
	Reads []string
	// Variables has those themselves, each addressable, in no particular order.
	Variables []reflect.Value
	// Shares names those that its results may lead into.
	Shares []string
	// WritesArgs says, for each argument, whether it may change what that leads to.
	WritesArgs []bool
	// Pure reports that an extra call could not be noticed: the function does
	// no I/O, touches no accumulator and writes nothing but its own variables.
	Pure bool
	// Varies reports that two calls may differ all the same, as when it ranges over a map.
	Varies bool
	// KeepsEmitted reports that it never changes what it has given to emit.
	KeepsEmitted bool
	// Translated reports that it was written in another language, whose parameters bind by position.
	Translated bool
	// Dialect is then that of its language, and may know more of it.
	Dialect Dialect
	Numbers NumberTests
	// Logic looks into a function that is Pure.
	Logic func() Logic
	// Loops, if not nil, returns loops that interpret the function faster than
	// calls through reflection do. They stop between rows once ctx has ended.
	Loops func(ctx context.Context) *Loops
}

// NumberTests says which types of number a function asks values of type any to be. It
// goes by where the values come from: the key of a map, or one of the constants below.
type NumberTests map[string]NumberTest

// NumberTest is a set of TestsInt and TestsFloat.
type NumberTest uint8

// The types that may be asked for.
const (
	TestsInt NumberTest = 1 << iota
	TestsFloat
)

// Where a value may come from, if not from a map by a constant key. No key of JSON is spelt so.
const (
	AnyKey  = "\xffanywhere"
	Cell    = "\xffa Row"
	Element = "\xffa list"
)
