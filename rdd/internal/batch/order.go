package batch

import (
	"cmp"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/jvm"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// OrderFault returns why values of t cannot be sorted, or nil if they can.
func (t *Type) OrderFault() error {
	if t.own.orders {
		return nil
	}
	if err := t.KeyFault(); err != nil || t.isTime {
		return err
	}
	if t.kind == reflect.Map {
		return fmt.Errorf("%s has no order", t)
	}
	for _, field := range t.fields {
		if err := field.typ.OrderFault(); err != nil {
			return err
		}
	}
	if t.elem != nil {
		return t.elem.OrderFault()
	}
	return nil
}

// Compare orders row i of the key columns a against row j of b: field by field,
// missing values first, and strings and floats as on the JVM.
func Compare(a []Vector, i int, b []Vector, j int) int {
	for c := range a {
		tx, px := a[c].Resolve(i)
		ty, py := b[c].Resolve(j)
		if order := compareData(tx, px, ty, py); order != 0 {
			return order
		}
	}
	return 0
}

func compareData(t *Type, a unsafe.Pointer, other *Type, b unsafe.Pointer) int {
	switch {
	case t == nil && other == nil:
		return 0
	case t == nil:
		return -1
	case other == nil:
		return 1
	case t.own.orders && other.own.orders:
		return t.ownCompare(a, other, b)
	}
	class := t.class()
	if class != other.class() || t.big != other.big {
		if !t.IsNumber() || !other.IsNumber() {
			core.Failf("cannot order %s against %s: give the keys one type", t, other)
		}
		return cmp.Compare(jvm.FloatRank(t.Number(a)), jvm.FloatRank(other.Number(b)))
	}
	switch class {
	case signedClass, boolClass:
		return cmp.Compare(t.signed(a), other.signed(b))
	case unsignedClass:
		return cmp.Compare(t.unsigned(a), other.unsigned(b))
	case floatClass:
		return cmp.Compare(jvm.FloatRank(t.float(a)), jvm.FloatRank(other.float(b)))
	case stringClass:
		return jvm.CompareStrings(*(*string)(a), *(*string)(b))
	case timeClass:
		return timeAt(a).Compare(timeAt(b))
	case tupleClass:
		return compareTuples(t, a, other, b)
	case mapClass:
		core.Must(t.OrderFault())
	}
	if t.big != nil {
		return t.big.compare(a, b)
	}
	return jvm.CompareStrings(t.printed(a), other.printed(b))
}

func compareTuples(t *Type, a unsafe.Pointer, other *Type, b unsafe.Pointer) int {
	n, m := t.arity(a), other.arity(b)
	for i := range min(n, m) {
		tx, px := t.part(a, i)
		ty, py := other.part(b, i)
		tx, px = tx.resolve(px)
		ty, py = ty.resolve(py)
		if order := compareData(tx, px, ty, py); order != 0 {
			return order
		}
	}
	return cmp.Compare(n, m)
}

// Rank sets out[i] to a number that orders as value i of v does. If exact is
// false, values of equal rank may differ, and Compare must decide between them.
// A value has the same rank in every vector of its type.
func Rank(v Vector, out []uint64) (exact bool) {
	switch {
	case v.Unmarked().IsWord():
		for i, x := range Values[uint64](v) {
			out[i] = x ^ 1<<63
		}
	case v.Type == Float:
		for i, x := range Values[float64](v) {
			out[i] = jvm.FloatRank(x)
		}
	case v.Type == Time:
		for i, t := range Values[time.Time](v) {
			out[i] = uint64(t.Unix()) ^ 1<<63
		}
	default:
		for i := range out {
			out[i] = v.Type.rank(v.At(i))
		}
	}
	for i, missing := range v.Missing {
		if missing {
			out[i] = 0
		}
	}
	return v.Missing == nil && v.Type.class() <= boolClass && !v.Type.own.orders
}

func (t *Type) rank(p unsafe.Pointer) uint64 {
	if t.ops != nil {
		return t.ops.Rank(p)
	} else if t.own.orders {
		return 0
	}
	switch t.class() {
	case signedClass, boolClass:
		return uint64(t.signed(p)) ^ 1<<63
	case unsignedClass:
		return t.unsigned(p)
	case floatClass:
		return jvm.FloatRank(t.float(p))
	case stringClass:
		return jvm.StringRank(*(*string)(p))
	case timeClass:
		return uint64(timeAt(p).Unix()) ^ 1<<63
	case tupleClass:
		if t.arity(p) > 0 {
			first, at := t.part(p, 0)
			return first.rank(at)
		}
	}
	return 0
}
