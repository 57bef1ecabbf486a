package batch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// natural is the order of a library's type whose fields are all private, such as a decimal's, and so say nothing of it.
type natural struct {
	compare   reflect.Value // takes a pointer, and a value or a pointer
	byPointer bool
	prints    bool
}

// naturalOf returns nil unless t is such a type, with a method Cmp or Compare.
func naturalOf(t reflect.Type) *natural {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || slices.Contains([]string{"", "main", "math/big", "net/netip", "time"}, t.PkgPath()) ||
		strings.HasPrefix(t.PkgPath(), "github.com/gospark-shell/gospark/stdlib/") || slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported) {
		return nil
	}
	pointer := reflect.PointerTo(t)
	for _, name := range []string{"Cmp", "Compare"} {
		m, ok := pointer.MethodByName(name)
		if ok && m.Type.NumIn() == 2 && (m.Type.In(1) == t || m.Type.In(1) == pointer) && m.Type.NumOut() == 1 && m.Type.Out(0).Kind() == reflect.Int {
			return &natural{m.Func, m.Type.In(1) == pointer, pointer.Implements(reflect.TypeFor[fmt.Stringer]())}
		}
	}
	return nil
}

func (t *Type) naturalCompare(a, b unsafe.Pointer) int {
	other := t.value(b)
	if t.own.natural.byPointer {
		other = other.Addr()
	}
	return int(t.own.natural.compare.Call([]reflect.Value{t.value(a).Addr(), other})[0].Int())
}

// naturalText is what such values are hashed by. They are one key if they print alike, and neither comes first.
func (t *Type) naturalText(p unsafe.Pointer) string {
	return t.value(p).Addr().Interface().(fmt.Stringer).String()
}
