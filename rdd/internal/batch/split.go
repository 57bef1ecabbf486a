package batch

import (
	"fmt"
	"slices"
)

// Where a task only follows paths into a column of objects, a reader of columns may keep
// the values of each key apart. No map is then ever made.

// Split is some objects, as a vector for each key that is wanted. Its values cannot be changed.
type Split struct {
	Keys   []string
	Values []Vector
}

// Member stands for one object of a Split. All those of a vector are of the same.
type Member struct {
	Of  *Split
	Row int32
}

// MemberType is the type of such a vector.
var MemberType = For[Member]()

// Object returns the map that m stands for.
func (m Member) Object() map[string]any {
	object := make(map[string]any, len(m.Of.Keys))
	for i, key := range m.Of.Keys {
		object[key] = joined(m.Of.Values[i].Value(int(m.Row)))
	}
	return object
}

func (m Member) String() string { return fmt.Sprint(m.Object()) }

func joined(value any) any {
	if m, ok := value.(Member); ok {
		return m.Object()
	}
	return value
}

// Joined returns members, or the values of one of their keys, as ObjectType or Any.
func Joined(v Vector, t *Type) Vector {
	out := Make(t, v.len)
	for i := range v.len {
		if value := joined(v.Value(i)); t == Any {
			Values[any](out)[i] = value
		} else {
			Values[map[string]any](out)[i] = value.(map[string]any)
		}
	}
	return out
}

// ValuesOf returns what each of some members has for a key, in its own type.
func ValuesOf(members Vector, key string) (out Vector) {
	all := Values[Member](members)
	if len(all) == 0 || !slices.Contains(all[0].Of.Keys, key) {
		return Make(Any, len(all))
	}
	values, first := all[0].Of.Values[slices.Index(all[0].Of.Keys, key)], all[0].Row
	inOrder := true
	for i, m := range all {
		inOrder = inOrder && m.Row == first+int32(i)
	}
	if inOrder {
		return values.Slice(int(first), int(first)+len(all))
	}
	rows := make([]int32, len(all))
	for i, m := range all {
		rows[i] = m.Row
	}
	out.AppendRows(values, rows)
	return out
}
