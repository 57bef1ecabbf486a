package batch

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/jvm"
)

// JVMHash sets out[i] to the hashCode that row i of the key columns has in
// Scala. Several columns are a tuple.
func JVMHash(keys []Vector, out []int32) {
	if len(keys) == 1 {
		keys[0].jvmHashes(out, false)
		return
	}
	tupleHashes(jvm.NewTuple(len(keys)), len(keys), out, func(c, from int, parts []int32) {
		keys[c].Slice(from, from+len(parts)).jvmHashes(parts, true)
	})
}

// tupleHashes hashes tuples that start alike. HashPart hashes one part of those from a row on.
func tupleHashes(start jvm.Tuple, arity int, out []int32, hashPart func(part, from int, out []int32)) {
	var room [256]jvm.Tuple
	for from := 0; from < len(out); from += len(room) {
		some := out[from:min(from+len(room), len(out))]
		tuples := room[:len(some)]
		for i := range tuples {
			tuples[i] = start
		}
		for part := range arity {
			hashPart(part, from, some)
			for i, hash := range some {
				tuples[i].Add(hash)
			}
		}
		for i := range some {
			some[i] = tuples[i].Sum()
		}
	}
}

func (v Vector) jvmHashes(out []int32, inTuple bool) {
	if v.Missing == nil && len(out) > 0 {
		v.Type.jvmHashes(v.data, v.Type.size, out, inTuple)
		return
	}
	for i := range out {
		t, p := v.Resolve(i)
		out[i] = jvmHash(t, p, inTuple)
	}
}

// jvmHashes is jvmHash for values that lie a stride apart.
func (t *Type) jvmHashes(first unsafe.Pointer, stride uintptr, out []int32, inTuple bool) {
	at := func(i int) unsafe.Pointer { return unsafe.Add(first, uintptr(i)*stride) }
	switch {
	case t.kind == reflect.Int && t.plain():
		for i := range out {
			out[i] = jvm.Integer(int64(*(*int)(at(i))))
		}
	case t.kind == reflect.Int32 && t.plain():
		for i := range out {
			out[i] = *(*int32)(at(i))
		}
	case t.kind == reflect.String && t.plain():
		for i := range out {
			out[i] = jvm.String(*(*string)(at(i)))
		}
	case t.kind == reflect.Struct && t.class() == tupleClass && !t.own.hashes:
		tupleHashes(t.newTuple(len(t.fields)), len(t.fields), out, func(part, from int, parts []int32) {
			t.fields[part].typ.jvmHashes(unsafe.Add(at(from), t.fields[part].offset), stride, parts, true)
		})
	default:
		for i := range out {
			held, p := t.resolve(at(i))
			out[i] = jvmHash(held, p, inTuple)
		}
	}
}

func (t *Type) newTuple(arity int) jvm.Tuple {
	if t.className != "" {
		return jvm.NewProduct(jvm.String(t.className), arity)
	}
	return jvm.NewTuple(arity)
}

// jvmHash is hashCode, or inside a tuple Scala's ##, which makes equal numbers
// of different types hash alike.
func jvmHash(t *Type, p unsafe.Pointer, inTuple bool) int32 {
	if t == nil {
		return 0
	}
	if t.own.hashes {
		return t.ownHash(p)
	} else if t.ops != nil {
		return jvm.String(t.printed(p))
	}
	switch t.class() {
	case signedClass:
		if t.kind == reflect.Int64 && !inTuple {
			return jvm.Long(t.signed(p))
		}
		return jvm.Integer(t.signed(p))
	case unsignedClass:
		return jvm.Integer(int64(t.unsigned(p)))
	case floatClass:
		if inTuple {
			return jvm.NumberHash(t.float(p), t.size == 4)
		}
		return jvm.FloatHash(t.float(p), t.size == 4)
	case boolClass:
		return jvm.Bool(*(*bool)(p))
	case stringClass:
		return jvm.String(*(*string)(p))
	case timeClass: // java.time.Instant
		return jvm.Long(timeAt(p).Unix()) + 51*int32(timeAt(p).Nanosecond())
	case tupleClass:
		n := t.arity(p)
		tuple := t.newTuple(n)
		for i := range n {
			part, at := t.part(p, i)
			part, at = part.resolve(at)
			tuple.Add(jvmHash(part, at, true))
		}
		return tuple.Sum()
	case mapClass: // java.util.Map
		var sum int32
		t.entries(p, func(key, value unsafe.Pointer) {
			kt, kp := t.key.resolve(key)
			vt, vp := t.elem.resolve(value)
			sum += jvmHash(kt, kp, true) ^ jvmHash(vt, vp, true)
		})
		return sum
	default:
		return jvm.String(t.printed(p))
	}
}
