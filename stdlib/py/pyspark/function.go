package pyspark

import (
	"strings"

	"github.com/gospark-shell/gospark/internal/jvm"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// function is a host.Maker: one of some functions that were copied together, in the shape that an operator of the engine's takes.
type function struct {
	copies *py.Pickle // of a tuple; nil for a shape that calls none
	index  int
	shape  shape
	name   string
	// code, if not nil, stands in for the function: itself or, with remakes, what it makes of the function's cells.
	code    any
	remakes bool
	count   int // of partitions, for placing
	key     Form
}

func functions(all ...py.Value) []function {
	copies, each := py.NewPickle(py.Tuple(all...)), make([]function, len(all))
	for i, f := range all {
		name, _, _ := strings.Cut(f.Head(), "(")
		each[i] = function{copies: copies, index: i, name: strings.Trim(name, "<_>")}
	}
	return each
}

// as returns the argument for an operator. What prints must do so in order.
func (f function) as(s shape) any {
	if f.shape = s; f.copies.Prints {
		return rdd.Serial(f)
	}
	return f
}

func (s shape) function() any { return function{shape: s} }

// Name implements host.Maker.
func (f function) Name() string { return f.name }

// Shared implements host.Maker.
func (f function) Shared() bool {
	return f.shape != comparing && (f.copies == nil || !f.copies.Changeable)
}

// value returns the calling task's copy. Outside a task there is one that is only looked at.
func (f function) value() py.Value {
	if f.copies == nil {
		return py.None
	}
	if !f.Shared() {
		type key struct {
			copies    *py.Pickle
			partition int
		}
		if own, inTask := lib.Tasks().Local(key{f.copies, rdd.PartitionID()}, func() any { return f.copies.Load() }).(py.Value); inTask {
			return own.At(f.index)
		}
	}
	return f.copies.Shared().At(f.index)
}

// givesPairs reports whether the function's own code gives the halves of a pair.
func (f function) givesPairs() bool {
	_, ok := f.value().Code(1).(func(py.Value) (_, _ py.Value))
	return ok
}

func (f function) givesLists() bool { return strings.HasSuffix(f.value().Head(), " list") }

// many returns the shape for a function that gives many rows. All but a list may be too long to hold.
func (f function) many() any {
	if f.givesLists() {
		return f.as(listing)
	}
	return f.as(expanding)
}

// shape is a kind of Go function.
type shape int

const (
	// These call a function of Python's.
	specialised shape = iota
	mapping
	pairing
	keying
	testing
	expanding
	listing
	merging
	streaming
	placing
	// These only convert.
	addInts
	addFloats
	listed
	packing
	unpacking
	indexing
	keyedByItself
	fromText
	fromNumber
	fromFile
	fromGo
	fromGroup
	fromGroups
	fromJoin
	comparing
	toText
	toGo
)

// Make implements host.Maker. Where the function's own code has the shape, the engine is given just that.
func (f function) Make() any {
	switch v := f.value(); f.shape {
	case specialised:
		if f.remakes {
			return v.Remake(f.code)
		}
		return f.code
	case mapping:
		return v.Func1()
	case pairing:
		return v.Code(1)
	case keying:
		key := v.Func1()
		return func(x py.Value) (_, _ py.Value) { return key(x), x }
	case testing:
		if code, ok := v.Code(1).(func(py.Value) bool); ok {
			return code
		}
		test := v.Func1()
		return func(x py.Value) bool { return test(x).Truth() }
	case expanding:
		items := v.Func1()
		return func(x py.Value, emit func(py.Value)) { items(x).Each(emit) }
	case listing:
		items := v.Func1()
		return func(x py.Value) []py.Value { return items(x).Items() }
	case merging:
		return v.Func2()
	case streaming:
		return func(index int, next func() []py.Value, emit func(py.Value)) {
			v.Call(py.Int(index), stream(next)).Each(emit)
		}
	case placing:
		place, n := v.Func1(), py.Int(f.count)
		return map[Form]any{
			Boxed: func(key py.Value) int { return py.Mod(place(key), n).Int() },
			Int:   func(key int) int { return py.Mod(place(py.Int(key)), n).Int() },
			Text:  func(key string) int { return py.Mod(place(py.Str(key)), n).Int() },
		}[f.key]
	}
	return f.converter()
}

func stream(next func() []py.Value) py.Value {
	var held []py.Value
	return py.Iterate("iterator", func() (item py.Value) {
		if len(held) == 0 {
			held = next()
		}
		if len(held) > 0 {
			item, held = held[0], held[1:]
		}
		return item
	})
}

func (f function) converter() any {
	switch f.shape {
	case addInts:
		return func(a, b int) int { return a + b }
	case addFloats:
		return func(a, b float64) float64 { return a + b }
	case listed:
		return py.Value.Items
	case packing:
		return py.Pair
	case unpacking:
		return py.Value.Two
	case indexing:
		return func(row py.Value) (_, _ py.Value) { return row.At(0), row.At(1) }
	case keyedByItself:
		return func(row py.Value) (_, _ py.Value) { return row, py.None }
	case fromText:
		return py.Str
	case fromNumber:
		return py.Int
	case fromFile:
		return func(path, text string) (_, _ py.Value) { return py.Str(jvm.FileURL(path)), py.Str(text) }
	case fromGo:
		return rowFromGo
	case fromGroup:
		return group
	case fromGroups:
		return groups(f.count)
	case fromJoin:
		return func(a, b *py.Value) py.Value { return py.Pair(orNone(a), orNone(b)) }
	case comparing:
		comparable := py.Comparable()
		return func(key, _ py.Value) bool { comparable(key); return true }
	case toText:
		return func(row py.Value) string {
			if row.Class() == py.BytesClass {
				return row.Data()
			}
			return row.String()
		}
	}
	return rowToGo
}

func orNone(v *py.Value) py.Value {
	if v == nil {
		return py.None
	}
	return *v
}
