package batch

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// The types that nested values have when they come from a file.
var (
	ObjectType = For[map[string]any]()
	ListType   = For[[]any]()
)

// Nested stands for the contents of a column whose type does not tell them: one
// of objects, of lists or of any. They are surveyed when a path first needs them.
type Nested struct {
	// Either has the columns that this one is the union of.
	Either []*Nested

	mu    sync.Mutex
	shape *Shape
}

// Known returns a Nested that needs no survey, or nil for a nil shape.
func Known(shape *Shape) *Nested {
	if shape == nil {
		return nil
	}
	return &Nested{shape: shape}
}

// Shape returns the result of the survey, or nil before it.
func (n *Nested) Shape() *Shape {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.shape
}

// SetShape keeps the result of a survey, which must not change afterwards. That of all the rows replaces a sample's.
func (n *Nested) SetShape(shape *Shape) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.shape = shape
}

// Shape is what all the rows have at one path. The elements of a list share a path.
type Shape struct {
	Types   []*Type // of the values, each once
	Null    bool    // some value is nil
	Element *Shape  // of lists
	// Keys has the values of objects. Where the keys are too many to be names,
	// as when they are ids, AnyKey has all the values instead.
	Keys   map[string]*Shape
	AnyKey *Shape
	// Sample is nil if all the rows have been observed.
	Sample *Sample
}

// Sample is a place in a file's column of which only some rows have been observed.
type Sample struct {
	Name   string  // of the column
	Type   *Type   // of the column
	Nested *Nested `wire:"-"`
	Path   []Turn
}

// Turn leads to the values of a key or, without one, to the elements of a list.
type Turn struct {
	Key    string
	HasKey bool
}

// MarkSampled records that s, with all that is inside it, is only a sample.
func (s *Shape) MarkSampled(at Sample) {
	s.Sample = &at
	inner := func(turn Turn) Sample {
		further := at
		further.Path = append(slices.Clip(at.Path), turn)
		return further
	}
	if s.Element != nil {
		s.Element.MarkSampled(inner(Turn{}))
	}
	for key, value := range s.Keys {
		value.MarkSampled(inner(Turn{key, true}))
	}
}

// In returns the same place in another shape of the column, or nil if that has nothing there.
func (at *Sample) In(s *Shape) *Shape {
	for _, turn := range at.Path {
		switch {
		case s == nil:
		case turn.HasKey:
			s = cmp.Or(s.Keys[turn.Key], s.AnyKey)
		default:
			s = s.Element
		}
	}
	return s
}

// IsVague reports whether s has too little to give a type to its values, or to those just inside them.
func (s *Shape) IsVague() bool {
	return s.Types == nil || slices.Contains(s.Types, ObjectType) && s.Keys == nil ||
		slices.Contains(s.Types, ListType) && (s.Element == nil || s.Element.Types == nil)
}

const mostKeys = 5000

// Observe adds a value.
func (s *Shape) Observe(value any) {
	switch value := value.(type) {
	case nil:
		s.Null = true
	case string:
		s.Add(String)
	case int:
		s.Add(Int)
	case float64:
		s.Add(Float)
	case map[string]any:
		s.Add(ObjectType)
		for key, inner := range value {
			s.At(key).Observe(inner)
		}
	case []any:
		s.Add(ListType)
		for _, inner := range value {
			s.OfElements().Observe(inner)
		}
	default:
		s.Add(TypeOf(reflect.TypeOf(value)))
	}
}

// Merge adds all that other has observed.
func (s *Shape) Merge(other *Shape) {
	s.Null = s.Null || other.Null
	for _, t := range other.Types {
		s.Add(t)
	}
	if other.Element != nil {
		s.OfElements().Merge(other.Element)
	}
	if other.AnyKey != nil {
		s.anyKey().Merge(other.AnyKey)
	}
	for key, inner := range other.Keys {
		s.At(key).Merge(inner)
	}
}

// Add adds the type of a value.
func (s *Shape) Add(t *Type) {
	if !slices.Contains(s.Types, t) {
		s.Types = append(s.Types, t)
	}
}

// OfElements returns the shape to add the elements of lists to.
func (s *Shape) OfElements() *Shape {
	if s.Element == nil {
		s.Element = new(Shape)
	}
	return s.Element
}

// At returns the shape to add the values of a key to.
func (s *Shape) At(key string) *Shape {
	if inner := s.Keys[key]; inner != nil {
		return inner
	}
	if s.AnyKey != nil || len(s.Keys) == mostKeys {
		return s.anyKey()
	}
	if s.Keys == nil {
		s.Keys = map[string]*Shape{}
	}
	s.Keys[strings.Clone(key)] = new(Shape)
	return s.Keys[key]
}

func (s *Shape) anyKey() *Shape {
	if s.AnyKey == nil {
		s.AnyKey = new(Shape)
		for _, inner := range s.Keys {
			s.AnyKey.Merge(inner)
		}
		s.Keys = nil
	}
	return s.AnyKey
}

// Type returns the one type that holds all the values: float64 for ints among
// floats, and any if there is no such type or no value.
func (s *Shape) Type() *Type {
	switch {
	case len(s.Types) == 1:
		return s.Types[0]
	case len(s.Types) == 2 && slices.Contains(s.Types, Int) && slices.Contains(s.Types, Float):
		return Float
	default:
		return Any
	}
}
