package expr

import (
	"fmt"
	"reflect"
	"time"
)

// Fill enters the elements of a slice in a map from some type to bool, for In to look values up
// in. A number goes in as the key that equals it, if there is one, and a time in UTC. Fill
// reports whether some element is missing.
func Fill(set, slice any) (hasMissing bool) {
	members := reflect.ValueOf(set)
	for _, element := range reflect.ValueOf(slice).Seq2() {
		if element.Kind() == reflect.Interface {
			element = element.Elem()
		}
		if element.Kind() == reflect.Pointer && element.Type() != members.Type().Key() {
			element = element.Elem()
		}
		if !element.IsValid() {
			hasMissing = true
		} else if key, ok := asKey(element, members.Type().Key()); ok {
			members.SetMapIndex(key, reflect.ValueOf(true))
		}
	}
	return hasMissing
}

// Equal is a == b, but that an int equals the float64 of its value, and times by instant.
func Equal(a, b any) bool {
	switch x := a.(type) {
	case int:
		if y, ok := b.(float64); ok {
			return float64(x) == y
		}
	case float64:
		if y, ok := b.(int); ok {
			return x == float64(y)
		}
	case time.Time:
		y, ok := b.(time.Time)
		return ok && x.Equal(y)
	}
	return a == b
}

func asKey(element reflect.Value, t reflect.Type) (key reflect.Value, ok bool) {
	isNumber := func(k reflect.Kind) bool { return k >= reflect.Int && k <= reflect.Float64 }
	switch at, isTime := element.Interface().(time.Time); {
	case isTime && element.Type() == t:
		return reflect.ValueOf(at.UTC()), true
	case element.Type().AssignableTo(t):
		return element, true
	case isNumber(element.Kind()) && isNumber(t.Kind()):
		key = element.Convert(t)
		return key, key.CanFloat() || key.Convert(element.Type()).Equal(element)
	case element.Kind() != t.Kind() || !element.CanConvert(t):
		Fail(fmt.Errorf("the list of In has %v, of type %s, where it needs %s", element, element.Type(), t))
	}
	return element.Convert(t), true
}
