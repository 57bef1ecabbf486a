package format

import (
	"cmp"
	"encoding"
	"encoding/base64"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// maxNesting is how deeply a value may nest in a file that we write.
const maxNesting = 1000

// appendJSONCell writes one cell as JSON, and widens the form, if any, to fit it.
func appendJSONCell(out []byte, col batch.Vector, row int, f *form) []byte {
	switch t, p := col.Resolve(row); {
	case t == nil:
		return append(out, "null"...)
	case t == batch.Int && f == nil:
		return strconv.AppendInt(out, int64(*(*int)(p)), 10)
	case t == batch.String && f == nil:
		return appendJSONText(out, *(*string)(p))
	}
	return appendJSON(out, col.Slot(row), f, 0)
}

func appendJSONText(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s) // its only error is for bad UTF-8, which it has replaced
	return out
}

// appendJSON differs from encoding/json in what rows need: it writes unexported
// fields, keeps 2.0 a float, and spells NaN as a string.
func appendJSON(out []byte, v reflect.Value, f *form, depth int) []byte {
	if depth > maxNesting {
		core.Failf("a %s contains itself, or nests more than %s deep", v.Type(), core.Digits(maxNesting))
	}
	kind := v.Kind()
	if (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return append(out, "null"...)
	}
	if text, kind, ok := ownText(v); ok {
		f.is(kind)
		return appendJSONText(out, text)
	}
	switch {
	case kind == reflect.Pointer, kind == reflect.Interface:
		return appendJSON(out, v.Elem(), f, depth+1)
	case kind == reflect.Bool:
		f.is(Bool)
		return strconv.AppendBool(out, v.Bool())
	case v.CanInt():
		f.is(Int)
		return strconv.AppendInt(out, v.Int(), 10)
	case v.CanUint():
		if f.is(Int); v.Uint() > math.MaxInt {
			f.is(Mixed)
		}
		return strconv.AppendUint(out, v.Uint(), 10)
	case v.CanFloat():
		if f.is(Float); math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return append(appendFloat(append(out, '"'), v.Float(), 64), '"')
		}
		return appendFloat(out, v.Float(), v.Type().Bits())
	case kind == reflect.Slice, kind == reflect.Array:
		f.is(List)
		out = append(out, '[')
		for i := range v.Len() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, v.Index(i), f.element(), depth+1)
		}
		return append(out, ']')
	case kind == reflect.Struct, kind == reflect.Map:
		names, values := members(v)
		f.isObject(names)
		out = append(out, '{')
		for i, name := range names {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(append(appendJSONText(out, name), ':'), values[i], f.field(i), depth+1)
		}
		return append(out, '}')
	}
	core.Failf("a %s cannot be written to a file", v.Type())
	return nil
}

// ownText returns the text of a value that JSON holds as a string.
func ownText(v reflect.Value) (text string, kind Kind, ok bool) {
	switch t := v.Type(); {
	case t.Kind() == reflect.String:
		return v.String(), String, true
	case t == batch.Time.Go:
		return v.Interface().(time.Time).UTC().Format(time.RFC3339Nano), Time, true
	case t.Kind() == reflect.Interface || t.Kind() == reflect.Pointer && t.Elem() == batch.Time.Go:
		return "", 0, false
	case t.NumMethod() > 0:
		if m, ok := v.Interface().(encoding.TextMarshaler); ok {
			text, err := m.MarshalText()
			core.Must(err)
			return string(text), String, true
		}
		if err, ok := v.Interface().(error); ok {
			return err.Error(), String, true
		}
	}
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		return base64.StdEncoding.EncodeToString(v.Bytes()), Bytes, true
	}
	return "", 0, false
}

// members returns a struct's fields in order, or a map's entries by key.
func members(v reflect.Value) (names []string, values []reflect.Value) {
	if v.Kind() == reflect.Map {
		type entry struct {
			name  string
			value reflect.Value
		}
		var entries []entry
		for key, value := range v.Seq2() {
			entries = append(entries, entry{core.Text(key.Interface()), value})
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
		for _, e := range entries {
			names, values = append(names, e.name), append(values, e.value)
		}
		return names, values
	}
	held := reflect.New(v.Type()).Elem() // addressable, so that unexported fields can be read
	held.Set(v)
	for i := range held.NumField() {
		if name, field := JSONName(v.Type().Field(i)), held.Field(i); name != "" {
			names = append(names, name)
			values = append(values, reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
		}
	}
	return names, values
}

// JSONName returns a field's key in JSON, or "" if its json tag leaves it out.
func JSONName(field reflect.StructField) string {
	tag := field.Tag.Get("json")
	if tag == "-" {
		return ""
	}
	name, _, _ := strings.Cut(tag, ",")
	return cmp.Or(name, fn.ColumnName(field))
}

// form is the one type that fits all the values of a column, found as they are
// written. Its methods do nothing on a nil form.
type form struct {
	Known    bool
	Kind     Kind
	Names    []string // of an Object's fields
	Children []*form  // a List's element, or an Object's fields
}

func (f *form) is(kind Kind) {
	switch {
	case f == nil:
	case !f.Known:
		f.Known, f.Kind = true, kind
		if kind == List {
			f.Children = []*form{{}}
		}
	case f.Kind != kind:
		*f = form{Known: true, Kind: Mixed}
	}
}

func (f *form) isObject(names []string) {
	if f != nil && !f.Known {
		*f = form{Known: true, Kind: Object, Names: names}
		for range names {
			f.Children = append(f.Children, &form{})
		}
	}
	if f.is(Object); f != nil && (len(names) == 0 || !slices.Equal(f.Names, names)) {
		f.is(Mixed)
	}
}

func (f *form) element() *form { return f.field(0) }

func (f *form) field(i int) *form {
	if f == nil || f.Kind == Mixed {
		return nil
	}
	return f.Children[i]
}

// merge widens f to fit the values of another part too.
func (f *form) merge(other *form) {
	if f == nil || !other.Known {
		return
	}
	if other.Kind == Object {
		f.isObject(other.Names)
	} else {
		f.is(other.Kind)
	}
	for i, child := range other.Children {
		f.field(i).merge(child)
	}
}
