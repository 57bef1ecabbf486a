package batch

import (
	"reflect"
	"slices"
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

// SetShape keeps the result of a survey, which must not change afterwards.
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
}

const mostKeys = 5000

// Observe adds a value.
func (s *Shape) Observe(value any) {
	switch value := value.(type) {
	case nil:
		s.Null = true
	case string:
		s.add(String)
	case int:
		s.add(Int)
	case float64:
		s.add(Float)
	case map[string]any:
		s.add(ObjectType)
		for key, inner := range value {
			s.at(key).Observe(inner)
		}
	case []any:
		s.add(ListType)
		for _, inner := range value {
			s.element().Observe(inner)
		}
	default:
		s.add(TypeOf(reflect.TypeOf(value)))
	}
}

// Merge adds all that other has observed.
func (s *Shape) Merge(other *Shape) {
	s.Null = s.Null || other.Null
	for _, t := range other.Types {
		s.add(t)
	}
	if other.Element != nil {
		s.element().Merge(other.Element)
	}
	if other.AnyKey != nil {
		s.anyKey().Merge(other.AnyKey)
	}
	for key, inner := range other.Keys {
		s.at(key).Merge(inner)
	}
}

func (s *Shape) add(t *Type) {
	if !slices.Contains(s.Types, t) {
		s.Types = append(s.Types, t)
	}
}

func (s *Shape) element() *Shape {
	if s.Element == nil {
		s.Element = new(Shape)
	}
	return s.Element
}

func (s *Shape) at(key string) *Shape {
	if inner := s.Keys[key]; inner != nil {
		return inner
	}
	if s.AnyKey != nil || len(s.Keys) == mostKeys {
		return s.anyKey()
	}
	if s.Keys == nil {
		s.Keys = map[string]*Shape{}
	}
	s.Keys[key] = new(Shape)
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
