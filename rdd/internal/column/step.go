package column

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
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
	field := namedFields(r.Field.Type)[i]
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
	return r.target()
}

// Opened is Dereferenced for a value whose fields are wanted, even if it prints itself.
func (r Ref) Opened() Ref {
	if PointsToRecord(r.Field.Type) {
		return r.target()
	}
	return r.Dereferenced()
}

func (r Ref) target() Ref {
	return r.then(Step{Kind: toTarget}, "", batch.Field{Type: r.Field.Type.Elem(), Nullable: true, Parts: r.Field.Parts})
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
