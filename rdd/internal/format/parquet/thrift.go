package parquet

import (
	"encoding/binary"
	"iter"
)

// compact reads Thrift's compact protocol, and panics at a fault. The library decodes by
// reflection, which took most of the time of reading a small file.
type compact struct {
	data  []byte
	at    int
	kind  byte // of the value that comes next, or none once that has been read
	depth int
}

// The kinds of value.
const (
	none = iota
	thriftTrue
	thriftFalse
	thriftByte
	thriftInt16
	thriftInt32
	thriftInt64
	thriftDouble
	thriftBytes
	thriftList
	thriftSet
	thriftMap
	thriftStruct
)

// structIn returns a reader of the struct at the start of data.
func structIn(data []byte) *compact { return &compact{data: data, kind: thriftStruct} }

func (r *compact) expect(first, last byte) {
	if r.kind < first || r.kind > last {
		panic(errDamaged)
	}
	r.kind = none
}

func (r *compact) byte() byte {
	r.at++
	return r.data[r.at-1]
}

func (r *compact) unsigned() uint64 {
	x, n := binary.Uvarint(r.data[r.at:])
	if n <= 0 {
		panic(errDamaged)
	}
	r.at += n
	return x
}

func (r *compact) int() int64 {
	r.expect(thriftInt16, thriftInt64)
	x := r.unsigned()
	return int64(x>>1) ^ -int64(x&1)
}

func (r *compact) bool() bool {
	value := r.kind == thriftTrue
	r.expect(thriftTrue, thriftFalse)
	return value
}

// bytes returns a part of the data, which is not nil.
func (r *compact) bytes() []byte {
	r.expect(thriftBytes, thriftBytes)
	n := r.unsigned()
	value := r.data[r.at:len(r.data):len(r.data)][:n]
	r.at += len(value)
	return value
}

// fields gives the number of each field of a struct, and skips those that the loop does not read.
func (r *compact) fields() iter.Seq[int] {
	return func(yield func(int) bool) {
		r.expect(thriftStruct, thriftStruct)
		for id, head := 0, r.byte(); head != 0; head = r.byte() {
			if id += int(head >> 4); head>>4 == 0 {
				r.kind = thriftInt16
				id = int(r.int())
			}
			if r.kind = head & 15; !yield(id) {
				return
			}
			r.skip()
		}
	}
}

// elements is fields for a list.
func (r *compact) elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		kind, n := r.list()
		for i := range n {
			if r.element(kind); !yield(i) {
				return
			}
			r.skip()
		}
	}
}

func (r *compact) list() (kind byte, length int) {
	r.expect(thriftList, thriftSet)
	head := r.byte()
	n := uint64(head >> 4)
	if n == 15 {
		n = r.unsigned()
	}
	if n > uint64(len(r.data)-r.at) {
		panic(errDamaged)
	}
	return head & 15, int(n)
}

// length returns that of the list that comes next.
func (r *compact) length() int {
	ahead := *r
	_, n := ahead.list()
	return n
}

// element starts an element. There a bool takes a byte, where in a field it is the kind.
func (r *compact) element(kind byte) {
	switch r.kind = kind; kind {
	case none:
		panic(errDamaged)
	case thriftTrue, thriftFalse:
		if r.kind = thriftFalse; r.byte() == 1 {
			r.kind = thriftTrue
		}
	}
}

func (r *compact) skip() {
	if r.kind != none {
		r.skipValue()
	}
}

func (r *compact) skipValue() {
	const deepest = 64
	if r.depth++; r.depth > deepest {
		panic(errDamaged)
	}
	switch r.kind {
	case thriftTrue, thriftFalse:
	case thriftByte:
		r.at++
	case thriftInt16, thriftInt32, thriftInt64:
		r.unsigned()
	case thriftDouble:
		r.at += 8
	case thriftBytes:
		r.bytes()
	case thriftList, thriftSet:
		for range r.elements() { //nolint:revive // it skips them
		}
	case thriftMap:
		r.skipMap()
	default:
		for range r.fields() { //nolint:revive // it skips them
		}
	}
	if r.kind, r.depth = none, r.depth-1; r.at > len(r.data) {
		panic(errDamaged)
	}
}

func (r *compact) skipMap() {
	n := r.unsigned()
	if n == 0 {
		return
	}
	for kinds := r.byte(); n > 0; n-- {
		r.element(kinds >> 4)
		r.skip()
		r.element(kinds & 15)
		r.skip()
	}
}
