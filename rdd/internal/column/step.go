package column

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Step makes one vector of another. Where it finds nothing, the value is missing.
type Step struct {
	Kind  StepKind
	Type  *batch.Type // of the result
	Index int         // of an element, or the offset of a field
	Key   string
	// Sample, if not nil, is the place in a file of which a sample gave the Type.
	Sample *batch.Sample
	// Blank is true if the Type was taken since the column had shown no value.
	Blank bool
}

// StepKind says what a Step does.
type StepKind int

// The kinds of step.
const (
	toField   StepKind = iota // of a struct, or to an element of an array
	toTarget                  // of a pointer
	toElement                 // of a slice
	toEntry                   // of a typed map
	toPart                    // of whatever each value turns out to be
	toType                    // from any or []any
	toKey                     // from -0 to 0
	toBit                     // from a bool to 0 or 1
)

// then returns ref after one more step. If name is not empty, it extends the path.
func (r Ref) then(step Step, name string, field batch.Field) Ref {
	step.Type, field.Name = field.Type, r.Field.Name
	if name != "" {
		field.Name, r.Path = name, r.Path+"."+name
	}
	return Ref{Column: r.Column, Steps: append(slices.Clip(r.Steps), step), Field: field, Path: r.Path}
}

func (r Ref) field(i int) Ref {
	field := r.Field.Type.Go.Field(i)
	return r.then(Step{Kind: toField, Index: int(field.Offset)}, OfField(field), batch.Field{Type: batch.TypeOf(field.Type), Nullable: r.Field.Nullable})
}

// cell returns a cell of a Row whose columns are known.
func (r Ref) cell(i int) Ref {
	part := r.Field.Parts[i]
	cell := r.then(Step{Kind: toElement, Index: i}, part.Name, batch.Field{Type: batch.Any, Nullable: true})
	if part.Type != batch.Any && !part.Holes {
		cell = cell.As(part.Type)
	}
	cell.Field.Nullable, cell.Field.Parts, cell.Field.Nested = part.Nullable || r.Field.Nullable, part.Parts, part.Nested
	return cell
}

func (r Ref) elementField(shape *batch.Shape) batch.Field {
	field := batch.Field{Type: r.Field.Type.Elem()}
	if r.Field.Type != batch.RowType {
		field.Parts = r.Field.Parts
	}
	if shape != nil {
		field.Nested = batch.Known(shape.Element)
	}
	return field
}

func (r Ref) element(i int, shape *batch.Shape) Ref {
	if r.Field.Type == batch.RowType && i < len(r.Field.Parts) && !r.Field.Parts.IsOpen() {
		return r.cell(i)
	}
	field := r.elementField(shape)
	field.Nullable = true
	element := r.then(Step{Kind: toElement, Index: i}, strconv.Itoa(i), field)
	if r.Field.Holes {
		return element.Dereferenced()
	}
	return element
}

func (r Ref) entry(key string) (Ref, error) {
	if _, ok := mapKey(r.Field.Type.Go, key); !ok {
		return Ref{}, fmt.Errorf("%s is %s, so it has no %q", r.Path, r.Field.Type, key)
	}
	return r.then(Step{Kind: toEntry, Key: key}, key, batch.Field{Type: r.Field.Type.Elem(), Nullable: true}), nil
}

func (r Ref) dynamic(key string, shape *batch.Shape) Ref {
	return r.then(Step{Kind: toPart, Key: key}, key, batch.Field{Type: batch.Any, Nullable: true, Nested: batch.Known(shape)})
}

// As returns the values as type t, which each must then have. Any number will do
// for a float64, and a []any becomes a typed slice.
func (r Ref) As(t *batch.Type) Ref {
	return r.then(Step{Kind: toType, Key: r.Path, Blank: r.Field.Blank}, "", batch.Field{Type: t, Nullable: true})
}

// asSeen is As for a type that a shape gave.
func (r Ref) asSeen(t *batch.Type, shape *batch.Shape) Ref {
	r = r.As(t)
	r.Steps[len(r.Steps)-1].Sample = shape.Sample
	return r
}

// Dereferenced returns what pointers point to, with nil as a missing value. A
// pointer that stands for more than that, such as an error or a *big.Int, stays.
func (r Ref) Dereferenced() Ref {
	t, printer := r.Field.Type, reflect.TypeFor[fmt.Stringer]()
	if t.Kind() != reflect.Pointer || t.Go.Implements(reflect.TypeFor[error]()) || t.Go.Implements(printer) && !t.Go.Elem().Implements(printer) {
		return r
	}
	return r.then(Step{Kind: toTarget}, "", batch.Field{Type: t.Elem(), Nullable: true, Parts: r.Field.Parts})
}

// AsKey returns the values as SQL would match them. Rounding a small negative
// number gives -0, which must not be a key apart from 0.
func (r Ref) AsKey() Ref {
	if r = r.Dereferenced(); r.Field.Type.Kind() != reflect.Float64 {
		return r
	}
	return r.then(Step{Kind: toKey}, "", r.Field)
}

// AsBit returns truth values as the ints 0 and 1. Of values of type any, the others stay as they are.
func (r Ref) AsBit() Ref {
	if r.Field.Type == batch.Any {
		return r.then(Step{Kind: toBit}, "", batch.Field{Type: batch.Any})
	}
	return r.then(Step{Kind: toBit}, "", batch.Field{Type: batch.Int, Nullable: r.Field.Nullable})
}

// IsValueOfColumn reports whether r is a column, perhaps made a key.
func (r Ref) IsValueOfColumn() bool {
	return !slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Kind != toKey })
}

// MayFail reports whether Read can fail, as it does on a value of another type.
func (r Ref) MayFail() bool {
	return slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Kind == toType })
}

// Parts returns what is wanted of r's column, if these parts of its own value are.
func (r Ref) Parts(own batch.Parts) batch.Parts {
	for _, step := range slices.Backward(r.Steps) {
		switch {
		case step.Kind == toPart:
			own = batch.Parts{step.Key: own}
		case step.Kind != toType || step.Type != batch.ObjectType:
			own = nil
		}
	}
	return own
}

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

func (s Step) narrow(from batch.Vector, out *batch.Vector) {
	switch {
	case from.Type == batch.ListType:
		s.narrowLists(from, out)
	case from.Type == batch.Int && s.Type == batch.Float:
		floats := batch.Values[float64](*out)
		for i, n := range batch.Values[int](from) {
			floats[i] = float64(n) // for a join, as in SQL
		}
		out.Missing = from.Missing
	case from.Type != batch.Any:
		boxed := make([]any, from.Len())
		for i := range boxed {
			boxed[i] = from.Value(i)
		}
		s.narrow(batch.Of(boxed), out)
	case s.Type == batch.Int:
		unbox[int](s, from, out)
	case s.Type == batch.Float:
		unbox[float64](s, from, out)
	case s.Type == batch.String:
		unbox[string](s, from, out)
	case s.Type == batch.ObjectType:
		unbox[map[string]any](s, from, out)
	default:
		for i, value := range batch.Values[any](from) {
			s.set(out, i, value)
		}
	}
}

func unbox[T any](s Step, from batch.Vector, out *batch.Vector) {
	values := batch.Values[T](*out)
	for i, value := range batch.Values[any](from) {
		if typed, ok := value.(T); ok {
			values[i] = typed
		} else {
			s.set(out, i, value)
		}
	}
}

// set stores a value that may be missing, or a number of another type.
func (s Step) set(out *batch.Vector, i int, value any) {
	switch v := reflect.ValueOf(value); {
	case value == nil:
		out.SetMissing(i)
	case v.Type().AssignableTo(s.Type.Go):
		out.Slot(i).Set(v)
	case s.Type == batch.Float && v.CanInt():
		batch.Values[float64](*out)[i] = s.float(int(v.Int()))
	case s.Type == batch.Float && (v.CanUint() || v.CanFloat()):
		out.Slot(i).Set(v.Convert(s.Type.Go))
	case s.Type == batch.ListType && v.Kind() == reflect.Slice:
		list := make([]any, v.Len())
		for j := range list {
			list[j] = v.Index(j).Interface()
		}
		batch.Values[[]any](*out)[i] = list
	default:
		s.refuse(value)
	}
}

// Misfit is the failure of a value to have the type of its path.
type Misfit struct {
	Sample *batch.Sample // as in Step
	Type   *batch.Type   // nil for a null
	text   string
}

func (m *Misfit) Error() string { return m.text }

func (s Step) refuse(value any) {
	misfit := &Misfit{Sample: s.Sample, text: fmt.Sprintf("%s holds a null among its elements", s.Key)}
	if value != nil {
		misfit.Type = batch.TypeOf(reflect.TypeOf(value))
		misfit.text = fmt.Sprintf("%s holds %s, which is %s and not %s", s.Key, core.Quoted(value), misfit.Type, s.Type)
	}
	if s.Sample != nil {
		misfit.text += fmt.Sprintf(" (the input is large, so its types came from a sample); pass rdd.ColumnType(%q, %s{}) to take those of its paths from every row",
			s.Sample.Name, s.Sample.Type)
	}
	if s.Blank {
		misfit.text += fmt.Sprintf(" (the sample of its file had no value of it); read it with rdd.ColumnType(%q, …)", s.Key)
	}
	core.Fail(misfit)
}

// float converts an int that stands among floats. Rounding it could make two ids one.
func (s Step) float(n int) float64 {
	if !batch.FitsFloat(n) {
		core.Failf(`%s holds %d, which as a float64 would become another number: take its column as it is, or read that as text with rdd.ColumnType`, s.Key, n)
	}
	return float64(n)
}

func (s Step) narrowLists(from batch.Vector, out *batch.Vector) {
	all := batch.Vector{Type: from.Type.Elem()}
	for i := range from.Len() {
		all.Append(from.Element(i))
	}
	each := Step{Kind: toType, Type: s.Type.Elem(), Key: s.Key, Sample: s.Sample}
	elements := each.apply(all)
	if s.Sample != nil && elements.HasMissing() {
		each.refuse(nil)
	}
	for i, start := 0, 0; i < from.Len(); i++ {
		end := start + from.Element(i).Len()
		out.SetElement(i, elements.Slice(start, end))
		if from.IsMissing(i) {
			out.SetMissing(i)
		}
		start = end
	}
}
