package column

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Ref is a column of a row, or a value nested in one.
type Ref struct {
	Column int
	Steps  []Step
	// Field describes the values. A path is named by its last step.
	Field batch.Field
	// Path is the name in full.
	Path string
}

// At returns column c of a row.
func At(row batch.Schema, c int) Ref { return Ref{Column: c, Field: row[c], Path: row[c].Name} }

// All returns every column of a row.
func All(row batch.Schema) []Ref {
	refs := make([]Ref, len(row))
	for c := range row {
		refs[c] = At(row, c)
	}
	return refs
}

// IsColumn reports whether r is a column just as it is.
func (r Ref) IsColumn() bool { return len(r.Steps) == 0 }

// Schema describes refs as the columns of a result. A path whose name an earlier
// column has is named in full.
func Schema(refs []Ref) batch.Schema {
	schema, taken := make(batch.Schema, len(refs)), map[string]bool{}
	for i, ref := range refs {
		schema[i] = ref.Field
		if taken[ref.Field.Name] && ref.Path != ref.Field.Name {
			schema[i].Name = strings.ReplaceAll(ref.Path, ".", "_")
		}
		taken[schema[i].Name] = true
	}
	return schema
}

// Finder finds what names mean in rows.
type Finder struct {
	Row batch.Schema
	// Survey, if not nil, tells what nested values hold, or returns nil. Without
	// it, their paths have the type any. Unless whole is true, a sample may do.
	Survey func(nested *batch.Nested, whole bool) *batch.Shape
}

var errNoNames = errors.New("the cells of a Row that a function returned have no names: give them some with Named")

// Names returns the names of the columns, or of the fields of a lone struct.
func (f Finder) Names() []string {
	if whole, ok := f.record(); ok {
		return fieldNames(whole.Field.Type)
	}
	return f.Row.Names()
}

// PartsOf returns the names that a path may go on with after ref, but for the numbers of elements.
func (f Finder) PartsOf(ref Ref) []string {
	switch shape := f.shapeOf(ref); {
	case HasFields(ref.Field.Type):
		return fieldNames(ref.Field.Type)
	case ref.Field.Type == batch.RowType:
		return ref.Field.Parts.Names()
	case shape != nil:
		return slices.Sorted(maps.Keys(shape.Keys))
	}
	return nil
}

// Find tries a name as it is, then ignoring case, spaces and underscores, then as
// a path, and then ignoring all but letters and digits. The fields of a lone
// struct, or of a pointer to one, count as columns.
func (f Finder) Find(name string) (Ref, error) {
	if f.Row.IsOpen() {
		return Ref{}, errNoNames
	}
	if err := CheckOne(name); err != nil {
		return Ref{}, err
	}
	whole, ok := f.record()
	if !ok {
		return f.among(f.Row.Names(), func(c int) Ref { return At(f.Row, c) }, name)
	}
	ref, err := f.inRecord(whole, name)
	if IsUnknown(err) {
		if own, err := f.among(f.Row.Names(), func(int) Ref { return At(f.Row, 0) }, name); err == nil {
			return own, nil
		}
	}
	return ref, err
}

// among finds a name, or a path that starts with one, among names. At returns
// what the name of an index stands for.
func (f Finder) among(names []string, at func(int) Ref, name string) (Ref, error) {
	i, err := Close(names, name)
	if !IsUnknown(err) {
		return found(at, i, err)
	}
	var failure error
	for dot := strings.LastIndex(name, "."); dot > 0; dot = strings.LastIndex(name[:dot], ".") {
		i, err := Loose(names, name[:dot])
		if IsUnknown(err) {
			failure = err
			continue
		}
		if err != nil {
			return Ref{}, err
		}
		ref, err := f.within(at(i), name[dot+1:])
		if _, flat := errors.AsType[flatError](err); !flat {
			return ref, err
		}
		failure = err
		break
	}
	i, err = Loose(names, name)
	if unknown, ok := errors.AsType[*Unknown](err); ok && failure != nil && unknown.nearest() == "" {
		return Ref{}, failure
	}
	return found(at, i, err)
}

func found(at func(int) Ref, i int, err error) (Ref, error) {
	if err != nil {
		return Ref{}, err
	}
	return at(i), nil
}

// flatError is a path into a value that has no parts.
type flatError struct {
	ref  Ref
	path string
}

func (e flatError) Error() string {
	return fmt.Sprintf("%s is %s, so it has no %q", e.ref.Path, e.ref.Field.Shown(), e.path)
}

// within follows a path from inside ref's value.
func (f Finder) within(ref Ref, path string) (Ref, error) {
	ref = f.Typed(ref.Opened())
	t, shape := ref.Field.Type, f.shapeOf(ref)
	step, rest, _ := strings.Cut(path, ".")
	if shape != nil && shape.Sample != nil && shape.Keys != nil && shape.Keys[step] == nil {
		shape = f.Survey(ref.Field.Nested, true) // other rows may have the key
	}
	index, err := strconv.Atoi(step)
	isIndex := err == nil && index >= 0
	switch isList := t.Kind() == reflect.Slice || t.Kind() == reflect.Array; {
	case HasFields(t):
		return f.named(ref, fieldNames(t), ref.field, path)
	case t == batch.RowType && ref.Field.Parts != nil && !ref.Field.Parts.IsOpen() && !isIndex:
		return f.named(ref, ref.Field.Parts.Names(), ref.cell, path)
	case isList && isIndex:
		return f.further(ref.element(index, shape), rest)
	case isList:
		return Ref{}, fmt.Errorf("%s is a list, so it has no %q: take an element, as in %q, or Explode it first", ref.Path, step, ref.Path+".0."+path)
	case shape != nil && shape.Keys != nil && (!isIndex || shape.Element == nil):
		keys := slices.Sorted(maps.Keys(shape.Keys))
		return f.named(ref, keys, func(i int) Ref { return ref.dynamic(keys[i], shape.Keys[keys[i]]) }, path)
	case t == batch.ObjectType || t.Kind() == reflect.Interface:
		return f.further(ref.dynamic(step, unnamedPart(shape, isIndex)), rest)
	case t.Kind() == reflect.Map:
		entry, err := ref.entry(step)
		if err != nil {
			return Ref{}, err
		}
		return f.further(entry, rest)
	default:
		return Ref{}, flatError{ref, path}
	}
}

// unnamedPart returns the shape at a step that is not among a shape's keys.
func unnamedPart(shape *batch.Shape, isIndex bool) *batch.Shape {
	switch {
	case shape == nil || shape.Keys != nil:
		return nil
	case isIndex && shape.AnyKey == nil:
		return shape.Element
	case isIndex && shape.Element != nil:
		return nil
	default:
		return shape.AnyKey
	}
}

// named follows a path that starts with one of the names of ref's parts.
func (f Finder) named(ref Ref, names []string, part func(int) Ref, path string) (Ref, error) {
	inner, err := f.among(names, part, path)
	if unknown, ok := errors.AsType[*Unknown](err); ok && unknown.In == "" {
		unknown.In = ref.Path
	}
	if err != nil {
		return Ref{}, err
	}
	return f.Typed(inner), nil
}

func (f Finder) further(ref Ref, rest string) (Ref, error) {
	if rest == "" {
		return f.Typed(ref), nil
	}
	return f.within(ref, rest)
}

func (f Finder) shapeOf(ref Ref) *batch.Shape {
	if ref.Field.Nested == nil || f.Survey == nil {
		return nil
	}
	shape := f.Survey(ref.Field.Nested, false)
	if shape != nil && shape.Sample != nil && shape.IsVague() {
		return f.Survey(ref.Field.Nested, true)
	}
	return shape
}

// Typed gives values of type any the one type that they all have, if that is known.
func (f Finder) Typed(ref Ref) Ref {
	if ref.Field.Type != batch.Any {
		return ref
	}
	shape := f.shapeOf(ref)
	if shape == nil || shape.Type() == batch.Any {
		return ref
	}
	typed := ref.asSeen(shape.Type(), shape)
	if list, ok := typed.asList(shape); ok {
		return list
	}
	if shape.Type() == batch.ObjectType || shape.Type() == batch.ListType {
		typed.Field.Nested = ref.Field.Nested
	}
	return typed
}

// TypedList gives a []any the type of a slice of what its elements all are, if that is known.
func (f Finder) TypedList(ref Ref) Ref {
	if ref.Field.Type != batch.ListType {
		return ref
	}
	list, _ := ref.asList(f.shapeOf(ref))
	return list
}

// ElementType returns the one plain type that the elements of a []any have where they are not missing, or nil.
func (f Finder) ElementType(list Ref) *batch.Type {
	if list.Field.Type != batch.ListType {
		return nil
	}
	if shape := f.shapeOf(list); shape != nil && shape.Element != nil && (isScalar(shape.Element.Type()) || shape.Element.Type() == batch.Time) {
		return shape.Element.Type()
	}
	return nil
}

func (r Ref) asList(shape *batch.Shape) (Ref, bool) {
	if shape == nil || shape.Element == nil || shape.Element.Null || !isScalar(shape.Element.Type()) {
		return r, false
	}
	return r.asSeen(shape.Element.Type().SliceOf(), shape.Element), true
}

func isScalar(t *batch.Type) bool {
	return t == batch.Int || t == batch.Float || t == batch.String || t == batch.Bool
}

// Elements describes the elements of a list as a column of their own, which is
// column c of its rows.
func (f Finder) Elements(list Ref, c int) (held batch.Field, element Ref) {
	held = list.elementField(f.shapeOf(list))
	held.Name = list.Field.Name
	element = Ref{Column: c, Field: held, Path: list.Path}
	if list.Field.Holes {
		return held, element.Dereferenced()
	}
	return held, f.Typed(element)
}
