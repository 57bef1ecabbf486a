package wire

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Encoder says how to encode. Only Types is required.
type Encoder struct {
	Types host.Types
	// Packer names functions. With it, functions and types bring their variables.
	Packer host.Packer
	// Blob stores the bytes of a large slice or map, and names them. Equal values
	// mostly give equal bytes.
	Blob func(data []byte) (name string, err error)
	// Substitute returns the pointer to send in place of one that is not nil.
	Substitute func(pointer any) (any, error)
}

type encoder struct {
	Encoder
	data     []byte
	seen     map[visit]int
	types    map[reflect.Type]int
	depth    int
	variable string // the one being encoded
}

type visit struct {
	typ reflect.Type
	at  unsafe.Pointer
}

// Encode returns the bytes of v.
func (with Encoder) Encode(v any) (data []byte, err error) {
	defer catch(&err)
	e := &encoder{Encoder: with, seen: map[visit]int{}, types: map[reflect.Type]int{}}
	e.value(reflect.ValueOf(&v).Elem())
	return e.data, nil
}

func (e *encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) refuse(what string) {
	must(fmt.Errorf("%s holds %s, which cannot be sent across a cluster", cmp.Or(e.variable, "a value"), what))
}

// value encodes an addressable value.
func (e *encoder) value(v reflect.Value) {
	switch t := v.Type(); {
	case isNumber(t):
		e.data = append(e.data, memory(t, v.Addr().UnsafePointer(), 1)...)
	case t.Kind() == reflect.String:
		e.text(v.String())
	case t == vectorType:
		e.vector(v.Interface().(batch.Vector))
	case t.Kind() == reflect.Struct && batch.TypeOf(t).Operations() != nil:
		e.opaque(t, v.Addr().UnsafePointer(), 1)
	case t.Kind() == reflect.Struct && t.PkgPath() == "unique":
		e.refuse("a netip.Addr or a unique.Handle")
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if travels(t, i) {
				e.value(open(v.Field(i)))
			}
		}
	case t.Kind() == reflect.Array:
		e.elements(v.Slice(0, v.Len()))
	case v.IsNil():
		e.number(isNil)
	default:
		if e.depth++; e.depth > batch.MaxDepth {
			e.refuse("a value that nests more than " + say.Digits(batch.MaxDepth) + " deep")
		}
		e.reference(v)
		e.depth--
	}
}

// copied encodes a value that may not be addressable.
func (e *encoder) copied(v reflect.Value) {
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	e.value(held)
}

func (e *encoder) elements(slice reflect.Value) {
	if t := slice.Type().Elem(); isNumber(t) {
		e.data = append(e.data, memory(t, slice.UnsafePointer(), slice.Len())...)
		return
	} else if batch.TypeOf(t).Operations() != nil {
		e.opaque(t, slice.UnsafePointer(), slice.Len())
		return
	}
	for i := range slice.Len() {
		e.value(slice.Index(i))
	}
}

// opaque encodes values as their type does, and then what that has kept aside.
func (e *encoder) opaque(t reflect.Type, first unsafe.Pointer, n int) {
	var refs []any
	data := batch.TypeOf(t).Operations().Encode(nil, first, n, func(ref any) int {
		if len(refs) == 0 || reflect.TypeOf(ref).Kind() != reflect.Pointer || refs[len(refs)-1] != ref {
			refs = append(refs, ref)
		}
		return len(refs) - 1
	})
	e.text(string(data))
	e.value(reflect.ValueOf(&refs).Elem())
}

func (e *encoder) vector(v batch.Vector) {
	var values any
	if v.Type != nil {
		values = reflect.SliceAt(v.Type.Go, v.Data(), v.Len()).Interface()
	}
	e.value(reflect.ValueOf(&values).Elem())
	e.value(reflect.ValueOf(&v.Missing).Elem())
}

func (e *encoder) reference(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		held := v.Elem()
		if traveller, ok := held.Interface().(host.Traveller); ok {
			held = reflect.ValueOf(traveller.Travelling())
		}
		e.number(isNew)
		e.typ(held.Type())
		e.copied(held)
	case reflect.Slice:
		e.mayBeLarge(func() {
			e.number(v.Len())
			e.elements(v)
		})
	case reflect.Map:
		if !e.seenBefore(v) {
			e.mayBeLarge(func() { e.entries(v) })
		}
	case reflect.Pointer:
		e.pointer(v)
	case reflect.Func:
		e.function(v)
	default:
		e.refuse("a " + batch.TypeName(v.Type()))
	}
}

// seenBefore refers back to a pointer or map if it can.
func (e *encoder) seenBefore(v reflect.Value) bool {
	key := visit{v.Type(), v.UnsafePointer()}
	index, seen := e.seen[key]
	if seen {
		e.number(isSeen + index)
	} else {
		e.seen[key] = len(e.seen)
	}
	return seen
}

func (e *encoder) mayBeLarge(encode func()) {
	start := len(e.data)
	e.number(isNew)
	if encode(); e.Blob != nil && len(e.data)-start > blobSize {
		name, err := e.Blob(e.data[start+1:])
		must(err)
		e.data = e.data[:start]
		e.number(isBlob)
		e.text(name)
	}
}

// entries puts the usual keys in order, so that a map gives the same blob each time.
func (e *encoder) entries(m reflect.Value) {
	entries := make([][2]reflect.Value, 0, m.Len())
	for key, value := range m.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	switch key := reflect.Zero(m.Type().Key()); {
	case key.Kind() == reflect.String:
		slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return cmp.Compare(a[0].String(), b[0].String()) })
	case key.CanInt():
		slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return cmp.Compare(a[0].Int(), b[0].Int()) })
	}
	e.number(len(entries))
	for _, entry := range entries {
		e.copied(entry[0])
		e.copied(entry[1])
	}
}

func (e *encoder) pointer(v reflect.Value) {
	if e.seenBefore(v) {
		return
	}
	e.number(isNew)
	switch p := v.Interface().(type) {
	case *batch.Type:
		e.typ(p.Go)
	case *time.Location:
		e.zone(p)
	case *os.File:
		e.refuse("an open file")
	default:
		if v.Type() == reflectType {
			e.typ(p.(reflect.Type))
			return
		}
		if e.Substitute != nil {
			other, err := e.Substitute(p)
			if err != nil {
				must(fmt.Errorf("%s: %w", cmp.Or(e.variable, "a value"), err))
			}
			v = reflect.ValueOf(other)
		}
		e.value(v.Elem())
	}
}

func (e *encoder) zone(zone *time.Location) {
	switch zone {
	case time.UTC:
		e.number(utcZone)
	case time.Local:
		e.number(localZone)
	default:
		e.number(otherZone)
		e.value(reflect.ValueOf(zone).Elem())
	}
}

func (e *encoder) function(f reflect.Value) {
	if e.Packer == nil {
		e.refuse("a function")
	}
	name, vars, err := e.Packer.Func(f)
	must(err)
	if name == "" {
		must(fmt.Errorf("the compiled function %s cannot be sent to a cluster: call it from a function that you write, or make it there",
			runtime.FuncForPC(f.Pointer()).Name()))
	}
	e.number(isNew)
	e.text(name)
	e.variables(vars)
}

func (e *encoder) variables(vars []host.Variable) {
	outer := e.variable
	e.number(len(vars))
	for _, v := range vars {
		if e.variable = "the variable " + v.Name; !e.seenBefore(v.Value.Addr()) {
			e.number(isNew)
			e.value(open(v.Value))
		}
	}
	e.variable = outer
}
