package wire

import (
	"encoding/binary"
	"errors"
	"reflect"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Decoder says how to decode. It needs the counterpart of each field that the Encoder had.
type Decoder struct {
	Types    host.Types
	Unpacker host.Unpacker
	Blob     func(name string) ([]byte, error)
}

type decoder struct {
	Decoder
	data  []byte
	seen  []reflect.Value
	types []reflect.Type
	// copies pairs a variable with the one that it equals, which may be unfinished yet.
	copies [][2]reflect.Value
}

// Decode returns the value that gave data. Its strings point into data, and into
// blobs, which must never change.
func (with Decoder) Decode(data []byte) (v any, err error) {
	defer catch(&err)
	d := &decoder{Decoder: with, data: data}
	d.value(reflect.ValueOf(&v).Elem())
	for _, pair := range d.copies {
		pair[0].Set(pair[1])
	}
	return v, nil
}

var errDamaged = errors.New("the worker's program is not the same build as the shell's")

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		must(errDamaged)
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) bytes(n int) []byte {
	if n > len(d.data) {
		must(errDamaged)
	}
	data := d.data[:n]
	d.data = d.data[n:]
	return data
}

func (d *decoder) text() string {
	if data := d.bytes(d.number()); len(data) > 0 {
		return unsafe.String(&data[0], len(data))
	}
	return ""
}

// value fills in a settable value.
func (d *decoder) value(v reflect.Value) {
	switch t := v.Type(); {
	case isNumber(t):
		copy(memory(t, v.Addr().UnsafePointer(), 1), d.bytes(int(t.Size())))
	case t.Kind() == reflect.String:
		v.SetString(d.text())
	case t == vectorType:
		v.Set(reflect.ValueOf(d.vector()))
	case t.Kind() == reflect.Struct && batch.TypeOf(t).Operations() != nil:
		d.opaque(t, v.Addr().UnsafePointer(), 1)
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if travels(t, i) {
				d.value(open(v.Field(i)))
			}
		}
	case t.Kind() == reflect.Array:
		d.elements(v.Slice(0, v.Len()))
	default:
		d.reference(v)
	}
}

func (d *decoder) elements(slice reflect.Value) {
	if t := slice.Type().Elem(); isNumber(t) {
		into := memory(t, slice.UnsafePointer(), slice.Len())
		copy(into, d.bytes(len(into)))
		return
	} else if batch.TypeOf(t).Operations() != nil {
		d.opaque(t, slice.UnsafePointer(), slice.Len())
		return
	}
	for i := range slice.Len() {
		d.value(slice.Index(i))
	}
}

func (d *decoder) opaque(t reflect.Type, first unsafe.Pointer, n int) {
	var refs []any
	data := d.bytes(d.number())
	d.value(reflect.ValueOf(&refs).Elem())
	batch.TypeOf(t).Operations().Decode(data, first, n, refs)
}

func (d *decoder) vector() (v batch.Vector) {
	var values any
	if d.value(reflect.ValueOf(&values).Elem()); values != nil {
		v = batch.OfSlice(reflect.ValueOf(values))
	}
	d.value(reflect.ValueOf(&v.Missing).Elem())
	return v
}

func (d *decoder) reference(v reflect.Value) {
	switch tag := d.number(); tag {
	case isNil:
		v.SetZero()
	case isNew:
		d.contents(v)
	case isBlob:
		blob, err := d.Blob(d.text())
		must(err)
		rest := d.data
		d.data = blob
		d.contents(v)
		d.data = rest
	default:
		v.Set(d.seen[tag-isSeen])
	}
}

func (d *decoder) contents(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Interface:
		held := reflect.New(d.typ()).Elem()
		d.value(held)
		v.Set(held)
	case reflect.Slice:
		n := d.number()
		v.Set(reflect.MakeSlice(t, n, n))
		d.elements(v)
	case reflect.Map:
		d.entries(v)
	case reflect.Pointer:
		d.pointer(v)
	default:
		f, vars, err := d.Unpacker.Func(d.text())
		must(err)
		v.Set(f.Convert(t))
		d.variables(vars)
	}
}

func (d *decoder) entries(v reflect.Value) {
	n, t := d.number(), v.Type()
	m := reflect.MakeMapWithSize(t, n)
	v.Set(m)
	d.seen = append(d.seen, m)
	key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for range n {
		d.value(key)
		d.value(value)
		m.SetMapIndex(key, value)
	}
}

func (d *decoder) pointer(v reflect.Value) {
	t, index := v.Type(), len(d.seen)
	p := reflect.New(t.Elem())
	d.seen = append(d.seen, p)
	switch t {
	case columnType:
		p = reflect.ValueOf(batch.TypeOf(d.typ()))
	case reflectType:
		p = reflect.ValueOf(d.typ())
	case locationType:
		if zone := d.number(); zone == otherZone {
			d.value(p.Elem())
		} else {
			p = reflect.ValueOf([...]*time.Location{utcZone: time.UTC, localZone: time.Local}[zone])
		}
	default:
		d.value(p.Elem())
	}
	d.seen[index] = p
	v.Set(p)
}

func (d *decoder) variables(vars []host.Variable) {
	n := d.number()
	if n != len(vars) && n != 0 {
		must(errDamaged)
	}
	for _, variable := range vars[:n] {
		v := open(variable.Value)
		if tag := d.number(); tag == isNew {
			d.seen = append(d.seen, v.Addr())
			d.value(v)
		} else {
			d.copies = append(d.copies, [2]reflect.Value{v, d.seen[tag-isSeen].Elem()})
		}
	}
}
