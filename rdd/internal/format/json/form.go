package json

import (
	"encoding"
	"reflect"
	"slices"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Form is the type that a file with a schema gives a value which is written as
// JSON first. It follows the Go type. Where that is an interface, the Form is open,
// and widens to fit the values as they are written. The methods that widen it do
// nothing on a nil Form.
type Form struct {
	Kind     format.Kind
	Fixed    bool     `json:",omitempty"` // the Go type settles the Kind
	Seen     bool     `json:",omitempty"` // a value has settled it
	Unsigned bool     `json:",omitempty"` // an Int of 64 bits without a sign
	Map      bool     `json:",omitempty"` // an Object with any keys, and one child for all their values
	OrMap    bool     `json:",omitempty"` // an open Object that is a Map unless its keys never vary
	Grain    Grain    `json:",omitempty"` // of a Time
	Names    []string `json:",omitempty"` // of an Object's fields
	Children []*Form  `json:",omitempty"` // a List's element, or an Object's fields
}

// Grain is the unit in which times are counted. A finer one is greater.
type Grain int8

// The grains.
const (
	Days Grain = iota - 1
	Microseconds
	Nanoseconds
)

// FormOf returns what a Go type settles.
func FormOf(t reflect.Type) *Form { return formOf(t, nil) }

// formOf has the cases of Values.append. Outer is the types that t is inside.
func formOf(t reflect.Type, outer []reflect.Type) *Form {
	fixed := func(kind format.Kind, children ...*Form) *Form {
		return &Form{Kind: kind, Fixed: true, Children: children}
	}
	if slices.Contains(outer, t) {
		return fixed(format.Mixed) // no schema is as deep as a type that holds itself
	}
	outer = append(outer, t)
	switch kind := t.Kind(); {
	case kind == reflect.Interface:
		return &Form{}
	case marshals(t):
		return fixed(format.Mixed)
	case t == batch.Time.Go, t == reflect.PointerTo(batch.Time.Go):
		return fixed(format.Time)
	case kind == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()), t.Implements(reflect.TypeFor[error]()):
		return fixed(format.String)
	case kind == reflect.Pointer:
		return formOf(t.Elem(), outer)
	case kind == reflect.Bool:
		return fixed(format.Bool)
	case kind <= reflect.Uintptr:
		return &Form{Kind: format.Int, Fixed: true, Unsigned: kind >= reflect.Uint && t.Bits() == 64}
	case kind <= reflect.Float64:
		return fixed(format.Float)
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return fixed(format.Bytes)
	case kind == reflect.Slice, kind == reflect.Array:
		return fixed(format.List, formOf(t.Elem(), outer))
	case kind == reflect.Map && t.Elem().Kind() == reflect.Interface:
		return &Form{OrMap: true} // it is how the readers give a struct
	case kind == reflect.Map:
		return &Form{Kind: format.Object, Fixed: true, Map: true, Children: []*Form{formOf(t.Elem(), outer)}}
	case kind == reflect.Struct:
		return structForm(t, outer)
	}
	return fixed(format.Mixed) // writing a value will refuse it
}

func structForm(t reflect.Type, outer []reflect.Type) *Form {
	f := &Form{Kind: format.Object, Fixed: true}
	for field := range t.Fields() {
		name := FieldName(field)
		if slices.Contains(f.Names, name) {
			return &Form{Kind: format.Mixed, Fixed: true}
		}
		if name != "" {
			f.Names, f.Children = append(f.Names, name), append(f.Children, formOf(field.Type, outer))
		}
	}
	if f.Names == nil {
		f.Kind = format.Mixed
	}
	return f
}

// IsOpen reports whether values have a say in some part of the Form.
func (f *Form) IsOpen() bool { return !f.Fixed || slices.ContainsFunc(f.Children, (*Form).IsOpen) }

// HasTimes reports whether some part of the Form is a Time, whose Grain values have a say in.
func (f *Form) HasTimes() bool {
	return f.Kind == format.Time || slices.ContainsFunc(f.Children, (*Form).HasTimes)
}

// Holds makes the Grain fine enough for a time.
func (f *Form) Holds(t time.Time) {
	switch {
	case f == nil:
	case t.Nanosecond()%1000 != 0:
		f.Grain = Nanoseconds
	case f.Grain == Days && !format.IsDate(t):
		f.Grain = Microseconds
	}
}

func (f *Form) is(kind format.Kind) {
	switch {
	case f == nil || f.Fixed:
	case !f.Seen:
		f.Seen, f.Kind = true, kind
		if kind == format.List {
			f.Children = []*Form{{}}
		}
	case f.Kind != kind:
		f.Kind, f.Names, f.Children = format.Mixed, nil, nil
	}
}

func (f *Form) isObject(names []string) {
	if f == nil || f.Fixed {
		return
	}
	if !f.Seen {
		f.Seen, f.Kind, f.Names = true, format.Object, slices.Clone(names)
		for range names {
			f.Children = append(f.Children, &Form{})
		}
	}
	if f.Kind != format.Object || len(names) == 0 || !slices.Equal(f.Names, names) {
		f.is(format.Mixed)
	}
}

// child returns the Form of a List's elements, or of an Object's member number i.
func (f *Form) child(i int) *Form {
	switch {
	case f == nil || f.Kind == format.Mixed:
		return nil
	case f.Map:
		return f.Children[0]
	}
	return f.Children[i]
}

// Merge widens f to fit the values that another Form of the same type has seen.
func (f *Form) Merge(other *Form) {
	if f == nil || !other.Fixed && !other.Seen {
		return
	}
	f.Grain = max(f.Grain, other.Grain)
	if other.Kind == format.Object {
		f.isObject(other.Names)
	} else {
		f.is(other.Kind)
	}
	for i, child := range other.Children {
		f.child(i).Merge(child)
	}
}

// Settle ends the widening. An open part that no value has reached is text.
func (f *Form) Settle() {
	if f.OrMap && f.Kind != format.Object {
		f.Kind, f.Map, f.Children = format.Object, true, []*Form{{Kind: format.Mixed}}
	}
	for _, child := range f.Children {
		child.Settle()
	}
}
