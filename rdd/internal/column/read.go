package column

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// Read returns ref's values for the rows of cols. They may share memory with those.
func (r Ref) Read(cols []batch.Vector) batch.Vector {
	v := r.ReadRaw(cols)
	if v.Type == rawjson.Type && len(r.Steps) > 0 {
		return rawjson.Decode(v, r.Steps[len(r.Steps)-1].Type, nil)
	}
	if v.Type == batch.MemberType && len(r.Steps) > 0 {
		return batch.Joined(v, r.Steps[len(r.Steps)-1].Type)
	}
	return v
}

// ReadRaw is Read, but leaves nested values as a reader gave them: as the text of JSON, or split.
func (r Ref) ReadRaw(cols []batch.Vector) batch.Vector {
	v := cols[r.Column]
	for steps := r.Steps; len(steps) > 0; {
		if v.Type == batch.MemberType {
			v, steps = enter(v, steps)
		} else {
			v, steps = steps[0].apply(v), steps[1:]
		}
	}
	return v
}

// enter takes the first steps into the members of a batch.Split, and returns those that are left.
func enter(members batch.Vector, steps []Step) (batch.Vector, []Step) {
	switch first := steps[0]; {
	case first.Kind == toType && first.Type == batch.ObjectType:
		return members, steps[1:]
	case first.Kind != toPart:
		return batch.Joined(members, batch.Any), steps
	}
	switch v := batch.ValuesOf(members, steps[0].Key); {
	case v.Type == batch.MemberType:
		return v, steps[1:]
	case len(steps) > 1 && steps[1].Kind == toType && steps[1].Type == v.Type:
		return v, steps[2:]
	default:
		return batch.Joined(v, batch.Any), steps[1:]
	}
}

func (s Step) apply(from batch.Vector) batch.Vector {
	if s.Kind == toKey {
		return positiveZeros(from)
	}
	if from.Type == rawjson.Type && s.Kind == toBit {
		from = rawjson.Decode(from, batch.Any, nil)
	} else if from.Type == rawjson.Type {
		return s.applyRaw(from)
	}
	out := batch.Make(s.Type, from.Len())
	switch s.Kind {
	case toField:
		out.GetField(uintptr(s.Index), from)
		out.Missing = from.Missing
	case toTarget:
		for i, p := range batch.Values[unsafe.Pointer](from) {
			put(&out, i, batch.View(s.Type, p, 1), 0, p != nil)
		}
	case toElement:
		s.elements(from, &out)
	case toEntry:
		s.entries(from, &out)
	case toPart:
		s.parts(from, batch.Values[any](out))
	case toType:
		s.narrow(from, &out)
	case toBit:
		bits(from, &out)
	}
	return out
}

func bits(from batch.Vector, out *batch.Vector) {
	if out.Missing = from.Missing; from.Type != batch.Any {
		for i, bit := range batch.Values[uint8](from) {
			batch.Values[int](*out)[i] = int(bit)
		}
		return
	}
	for i, value := range batch.Values[any](from) {
		switch value {
		case true:
			value = 1
		case false:
			value = 0
		}
		batch.Values[any](*out)[i] = value
	}
}

func put(out *batch.Vector, i int, from batch.Vector, j int, found bool) {
	if found {
		out.Put(i, from, j)
	} else {
		out.SetMissing(i)
	}
}

func positiveZeros(from batch.Vector) batch.Vector {
	if !slices.Contains(batch.Values[uint64](from), 1<<63) { // the bits of -0
		return from
	}
	out := batch.Make(from.Type, from.Len())
	out.Missing = from.Missing
	keys := batch.Values[float64](out)
	for i, x := range batch.Values[float64](from) {
		if x != 0 {
			keys[i] = x
		}
	}
	return out
}

func (s Step) elements(from batch.Vector, out *batch.Vector) {
	for i := range from.Len() {
		var list batch.Vector
		switch {
		case from.Type.Kind() == reflect.Slice:
			list = from.Element(i)
		case !from.IsMissing(i):
			list = batch.View(s.Type, from.At(i), from.Type.Go.Len())
		}
		put(out, i, list, s.Index, s.Index < list.Len())
	}
}

// mapKey returns a step of a path as a key of a map of strings or integers.
func mapKey(t reflect.Type, step string) (key reflect.Value, ok bool) {
	key = reflect.New(t.Key()).Elem()
	n, err := strconv.ParseInt(step, 10, 64)
	switch {
	case key.Kind() == reflect.String:
		key.SetString(step)
	case key.Kind() == reflect.Interface && key.NumMethod() == 0:
		key.Set(reflect.ValueOf(step))
	case err == nil && key.CanInt() && !key.OverflowInt(n):
		key.SetInt(n)
	default:
		return key, false
	}
	return key, true
}

func (s Step) entries(from batch.Vector, out *batch.Vector) {
	key, _ := mapKey(from.Type.Go, s.Key) // checked when the step was made
	for i := range from.Len() {
		value := from.Slot(i).MapIndex(key)
		if value.IsValid() {
			out.Slot(i).Set(value)
		} else {
			out.SetMissing(i)
		}
	}
}

func (s Step) parts(from batch.Vector, out []any) {
	if from.Type == batch.ObjectType {
		for i, object := range batch.Values[map[string]any](from) {
			out[i] = object[s.Key]
		}
		return
	}
	for i := range out {
		out[i] = part(from.Value(i), s.Key)
	}
}

// part returns what a value of any type has at one step, or nil.
func part(value any, step string) any {
	if object, ok := value.(map[string]any); ok {
		return object[step]
	}
	var inner reflect.Value
	switch v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() {
	case reflect.Slice, reflect.Array:
		if i, err := strconv.Atoi(step); err == nil && 0 <= i && i < v.Len() {
			inner = v.Index(i)
		}
	case reflect.Map:
		if key, ok := mapKey(v.Type(), step); ok {
			inner = v.MapIndex(key)
		}
	case reflect.Struct:
		t := batch.TypeOf(v.Type())
		if i, err := Loose(fieldNames(t), step); err == nil {
			one := batch.Make(t, 1)
			one.Slot(0).Set(v)
			return Ref{Field: batch.Field{Type: t}}.field(i).Read([]batch.Vector{one}).Value(0)
		}
	}
	if !inner.IsValid() {
		return nil
	}
	return inner.Interface()
}
