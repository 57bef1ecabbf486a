package batch

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/jvm"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// A type opts in to a hash, an equality or an order of its own by having these
// methods, with a value or a pointer receiver. Other is of the receiver's type, but
// in an order it may be of any type in the column that has one too.
type (
	hashedKey  interface{ KeyHash() int32 }
	equatedKey interface {
		hashedKey
		KeyEquals(other any) bool
	}
	orderedKey interface{ KeyCompare(other any) int }
	// caseClass marks a struct that is placed as Scala's case class of its name, and not as a tuple.
	caseClass interface{ CaseClass() }
)

// ownKey says which of those methods a type has.
type ownKey struct {
	hashes, equates, orders bool
	pointer                 reflect.Type // to the type, if some need such a receiver
	natural                 *natural     // if not nil, it stands in for them
}

func ownKeyOf(t reflect.Type) ownKey {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || t.Name() == "" {
		return ownKey{}
	}
	own := keyMethods(reflect.PointerTo(t))
	if n := naturalOf(t); n != nil && own == (ownKey{}) {
		return ownKey{hashes: n.prints, equates: n.prints, orders: true, natural: n}
	}
	if own != keyMethods(t) {
		own.pointer = reflect.PointerTo(t)
	}
	return own
}

func keyMethods(t reflect.Type) ownKey {
	return ownKey{
		hashes:  t.Implements(reflect.TypeFor[hashedKey]()),
		equates: t.Implements(reflect.TypeFor[equatedKey]()),
		orders:  t.Implements(reflect.TypeFor[orderedKey]()),
	}
}

func operationsOf(t reflect.Type) (ops host.Operations) {
	if t.Kind() == reflect.Struct && t.Implements(reflect.TypeFor[host.Opaque]()) {
		ops, _ = reflect.Zero(t).Interface().(host.Opaque).Operations().(host.Operations)
	}
	return ops
}

// Operations returns those of an opaque type, or nil.
func (t *Type) Operations() host.Operations { return t.ops }

func classNameOf(t reflect.Type) string {
	if !t.Implements(reflect.TypeFor[caseClass]()) {
		return ""
	}
	return jvm.ClassName(t.Name())
}

// receiver returns the value at p in the form that has the key methods.
func (t *Type) receiver(p unsafe.Pointer) any {
	if t.own.pointer != nil {
		return valueAt(t.own.pointer, unsafe.Pointer(&p)).Interface()
	}
	return t.value(p).Interface()
}

func (t *Type) ownHash(p unsafe.Pointer) int32 {
	if t.own.natural != nil {
		return jvm.String(t.naturalText(p))
	}
	return t.receiver(p).(hashedKey).KeyHash()
}

func (t *Type) ownEqual(a, b unsafe.Pointer) bool {
	if t.ops != nil {
		return t.ops.Equal(a, b)
	} else if t.own.natural != nil {
		return t.naturalCompare(a, b) == 0 && t.naturalText(a) == t.naturalText(b)
	}
	return t.receiver(a).(equatedKey).KeyEquals(t.receiver(b))
}

func (t *Type) ownCompare(a unsafe.Pointer, other *Type, b unsafe.Pointer) int {
	if t.ops != nil && t == other {
		return t.ops.Compare(a, b)
	} else if t.own.natural != nil && t == other {
		return t.naturalCompare(a, b)
	} else if t.own.natural != nil || other.own.natural != nil {
		core.Failf("cannot order %s against %s: give the keys one type", t, other)
	}
	return t.receiver(a).(orderedKey).KeyCompare(other.receiver(b))
}

// plain reports whether t has none of the key methods.
func (t *Type) plain() bool { return t.own == ownKey{} }
