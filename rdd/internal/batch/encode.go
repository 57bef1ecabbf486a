package batch

import (
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/say"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// MaxDepth is how deeply a value in a row may nest.
const MaxDepth = 100_000

// Block is an encoded batch. Shuffles and caches hold blocks: their size is
// known, the garbage collector need not scan them, they can go to disk as they
// are, and no function can change the rows in them.
type Block struct {
	Rows int
	Data []byte
	// Refs holds what bytes cannot: the *Type of each column and of each value in
	// an interface, and values whose identity matters, such as errors, functions
	// and time zones.
	Refs []any
}

// Encoder encodes batches. Its zero value is ready for use.
type Encoder struct {
	// Keep, if not nil, names more types whose values go into Refs as they are.
	Keep func(t reflect.Type) bool
	// Tight spends some time to make texts that repeat small, for blocks that are kept for long.
	Tight bool

	data     []byte
	refs     []any
	refIndex map[any]int
	depth    int
	scratch  []int64
	memory
	apart bool // no two rows may share anything
}

// Encode returns b as a block whose Data is valid until the next call.
func (e *Encoder) Encode(b *Batch) Block {
	e.data, e.refs, e.depth = e.data[:0], nil, 0
	clear(e.refIndex)
	e.number(len(b.Cols))
	for _, col := range b.Cols {
		e.column(col)
	}
	return Block{Rows: b.N, Data: e.data, Refs: e.refs}
}

// Flat reports whether the block's values hold no pointer, so that copies of them
// do not point into its Data.
func (b Block) Flat() bool {
	return !slices.ContainsFunc(b.Refs, func(ref any) bool {
		t, isType := ref.(*Type)
		return !isType || !t.flat()
	})
}

// Clone returns a block with Data of its own.
func (b Block) Clone() Block {
	b.Data = slices.Clone(b.Data)
	return b
}

// each encodes the values of a column that has no faster form.
func (e *Encoder) each(v Vector) {
	if v.Type.ops != nil {
		e.values(v.Type, v.data, v.len)
		return
	}
	clear(e.numbers)
	e.count = 0
	for i := range v.len {
		e.row(v.Type, v.At(i))
	}
}

func (e *Encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *Encoder) bytes(p unsafe.Pointer, n uintptr) {
	e.data = append(e.data, unsafe.Slice((*byte)(p), n)...)
}

// ref writes one more than v's index in Refs.
func (e *Encoder) ref(v any) { e.number(e.keep(v) + 1) }

// keep returns v's index in Refs.
func (e *Encoder) keep(v any) int {
	canShare := reflect.TypeOf(v).Kind() == reflect.Pointer
	if canShare {
		if index, ok := e.refIndex[v]; ok {
			return index
		}
	}
	e.refs = append(e.refs, v)
	if canShare {
		if e.refIndex == nil {
			e.refIndex = map[any]int{}
		}
		e.refIndex[v] = len(e.refs) - 1
	}
	return len(e.refs) - 1
}

// The first number of a value that may be absent or kept by reference.
const (
	nilValue = iota
	keptValue
	seenValue
	insideValue
	plainValue // a slice or map adds its length
)

func (e *Encoder) value(t *Type, p unsafe.Pointer) {
	switch {
	case t.flat():
		e.bytes(p, t.size)
	case t.ops != nil:
		e.values(t, p, 1)
	case t.kind == reflect.String:
		e.number(len(*(*string)(p)))
		e.data = append(e.data, *(*string)(p)...)
	case t.shared && t.kind == reflect.Struct:
		e.number(keptValue)
		e.ref(t.value(p).Interface())
	case t.kind == reflect.Struct:
		for _, field := range t.fields {
			e.value(field.typ, unsafe.Add(p, field.offset))
		}
	case t.kind == reflect.Array:
		e.values(t.elem, p, t.Go.Len())
	case *(*unsafe.Pointer)(p) == nil:
		e.number(nilValue)
	case t.shared || e.Keep != nil && e.Keep(t.Go):
		e.number(keptValue)
		e.ref(t.value(p).Interface())
	default:
		if e.depth++; e.depth > MaxDepth {
			core.Failf("a %s in a row contains itself, or nests more than %s deep", t, say.Digits(MaxDepth))
		}
		e.reference(t, p)
		e.depth--
	}
}

func (e *Encoder) values(t *Type, p unsafe.Pointer, n int) {
	if t.flat() {
		e.bytes(p, uintptr(n)*t.size)
		return
	} else if t.ops != nil {
		e.data = t.ops.Encode(e.data, p, n, e.keep)
		return
	}
	if t.kind == reflect.String && n > Size { // append would grow the data by a quarter, again and again
		if size := 2*n + int(View(t, p, n).HeapBytes()); size > cap(e.data)-len(e.data) {
			e.data = slices.Grow(e.data, max(len(e.data), size))
		}
	}
	for i := range n {
		e.value(t, t.at(p, i))
	}
}

// reference encodes a slice, map, interface or pointer that is not nil.
func (e *Encoder) reference(t *Type, p unsafe.Pointer) {
	switch t.kind {
	case reflect.Slice:
		header := (*sliceHeader)(p)
		if !e.cover(region{t.elem, header.data, header.len}, false) {
			e.number(plainValue + header.len)
			e.values(t.elem, header.data, header.len)
		}
	case reflect.Map:
		e.number(plainValue + t.value(p).Len())
		t.entries(p, func(key, value unsafe.Pointer) {
			e.value(t.key, key)
			e.value(t.elem, value)
		})
	case reflect.Interface:
		dynamic, at := unbox(t.load(p))
		e.number(plainValue)
		e.ref(dynamic)
		e.value(dynamic, at)
	default:
		e.pointer(t, *(*unsafe.Pointer)(p))
	}
}

// cover notes a region, and reports whether it has been written as a part of another.
func (e *Encoder) cover(r region, pointer bool) bool {
	if e.outer != nil {
		return e.inside(r)
	}
	if r.end() > r.start() {
		e.covered = append(e.covered, covered{r, pointer})
	}
	return false
}

func (e *Encoder) pointer(t *Type, to unsafe.Pointer) {
	r := region{t.elem, to, 1}
	if number, written := e.numbers[r]; written {
		e.linked = e.linked || number < e.count-len(e.added)
		e.number(seenValue)
		e.number(number)
		return
	}
	if e.cover(r, true) {
		return
	}
	if t.elem.isRemembered() {
		e.remember(r)
	}
	e.number(plainValue)
	e.value(t.elem, to)
}

// isRemembered reports whether a value behind a pointer is written only once: it
// may lead back to itself, or be large.
func (t *Type) isRemembered() bool { return !t.flat() || t.size >= largeRow }
