package columns

import (
	"cmp"
	"go/token"
	"reflect"
	"time"

	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

type number interface{ int64 | uint64 | float64 }

// each returns the step that sets v from two columns by one of the loops below.
//
//go:noinline
func each[T, X, Y any](v, x, y *value, loop func(out []T, x []X, y []Y)) func(n int) {
	return func(n int) { loop(view[T](v, n), view[X](x, n), view[Y](y, n)) }
}

// binary returns x op y, of type t, or nil. It does not check divisors and shifts.
func binary(op token.Token, t reflect.Type, x, y *value) *value {
	switch op {
	case token.GTR:
		return binary(token.LSS, t, y, x)
	case token.GEQ:
		return binary(token.LEQ, t, y, x)
	}
	v := derived(t, x, y)
	switch x.class {
	case signed:
		v.step = onIntegers[int64](op, v, x, y)
	case unsigned:
		v.step = onIntegers[uint64](op, v, x, y)
	case float:
		v.step = onNumbers[float64](op, v, x, y)
	case text:
		v.step = onOrdered[string](op, v, x, y)
	case boolean:
		v.step = onIntegers[uint8](op, v, x, y)
	}
	if v.step == nil {
		return nil
	}
	return wrapped(v)
}

func onIntegers[T int64 | uint64 | uint8](op token.Token, v, x, y *value) func(n int) {
	var loop func(out, x, y []T)
	switch op {
	case token.AND:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] & y[i]
			}
		}
	case token.OR:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] | y[i]
			}
		}
	case token.XOR:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] ^ y[i]
			}
		}
	case token.AND_NOT:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] &^ y[i]
			}
		}
	case token.SHL:
		return each(v, x, y, shiftLeft[T])
	case token.SHR:
		return each(v, x, y, shiftRight[T])
	case token.QUO, token.REM:
		return division[T](op, v, x, y)
	default:
		return onNumbers[T](op, v, x, y)
	}
	return each(v, x, y, loop)
}

func shiftLeft[T integer](out, x []T, by []uint64) {
	x, by = x[:len(out)], by[:len(out)]
	for i := range out {
		out[i] = x[i] << by[i]
	}
}

func shiftRight[T integer](out, x []T, by []uint64) {
	x, by = x[:len(out)], by[:len(out)]
	for i := range out {
		out[i] = x[i] >> by[i]
	}
}

func onNumbers[T number | uint8](op token.Token, v, x, y *value) func(n int) {
	var loop func(out, x, y []T)
	switch op {
	case token.ADD:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] + y[i]
			}
		}
	case token.SUB:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] - y[i]
			}
		}
	case token.MUL:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] * y[i]
			}
		}
	case token.QUO:
		loop = func(out, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] / y[i]
			}
		}
	default:
		return onOrdered[T](op, v, x, y)
	}
	return each(v, x, y, loop)
}

// onOrdered returns nil for any other operator. So strings are not joined here,
// since a row that does not take the branch would allocate all the same.
func onOrdered[T cmp.Ordered](op token.Token, v, x, y *value) func(n int) {
	switch op {
	case token.EQL, token.NEQ:
		want := op == token.EQL
		return each(v, x, y, func(out []bool, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = (x[i] == y[i]) == want
			}
		})
	case token.LSS:
		return each(v, x, y, func(out []bool, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] < y[i]
			}
		})
	case token.LEQ:
		return each(v, x, y, func(out []bool, x, y []T) {
			x, y = x[:len(out)], y[:len(out)]
			for i := range out {
				out[i] = x[i] <= y[i]
			}
		})
	case machine.Min:
		return each(v, x, y, func(out, x, y []T) {
			for i := range out {
				out[i] = min(x[i], y[i])
			}
		})
	case machine.Max:
		return each(v, x, y, func(out, x, y []T) {
			for i := range out {
				out[i] = max(x[i], y[i])
			}
		})
	}
	return nil
}

// mapped returns the value of type t that a loop makes of x.
func mapped[T, X any](t reflect.Type, x *value, loop func(out []T, x []X)) *value {
	v := derived(t, x)
	v.step = func(n int) { loop(view[T](v, n), view[X](x, n)) }
	return v
}

// wrapped cuts an integer down to the width of its type.
func wrapped(v *value) *value {
	spare := 64 - 8*v.typ.Size()
	switch {
	case spare == 0 || !v.class.isInteger():
		return v
	case v.class == signed:
		return mapped(v.typ, v, func(out, x []int64) { wrap(out, x, spare) })
	}
	return mapped(v.typ, v, func(out, x []uint64) { wrap(out, x, spare) })
}

func wrap[T int64 | uint64](out, x []T, spare uintptr) {
	for i := range out {
		out[i] = x[i] << (spare & 63) >> (spare & 63)
	}
}

func negated(x *value) *value {
	return mapped(x.typ, x, func(out, x []float64) {
		for i := range out {
			out[i] = -x[i]
		}
	})
}

func lengths(x *value) *value {
	return mapped(reflect.TypeFor[int](), x, func(out []int, x []string) {
		for i := range out {
			out[i] = len(x[i])
		}
	})
}

// converted returns x as type t, or nil.
func converted(t reflect.Type, x *value) *value {
	switch to := classOf(t); {
	case to == other || x.class == other:
		return nil
	case to == x.class || to.isInteger() && x.class.isInteger():
		same := &value{typ: t, class: to, operands: []*value{x}, uniform: x.uniform, constant: x.constant}
		same.step = func(int) { same.data = x.data }
		return wrapped(same)
	case to == float && x.class == signed:
		return mapped(t, x, convert[float64, int64])
	case to == float && x.class == unsigned:
		return mapped(t, x, convert[float64, uint64])
	case to == signed && x.class == float && t.Size() == 8:
		return mapped(t, x, convert[int64, float64])
	}
	return nil
}

func convert[T, X number](out []T, x []X) {
	x = x[:len(out)]
	for i := range out {
		out[i] = T(x[i])
	}
}

// chosen returns x in the rows where mask is true, and y in the others.
func chosen(mask, x, y *value) *value {
	v := derived(x.typ, mask, x, y)
	switch x.class {
	case text:
		v.step = choose[string](v, mask, x, y)
	case instant:
		v.step = choose[time.Time](v, mask, x, y)
	case boolean:
		v.step = func(n int) { blend(view[uint8](v, n), view[uint8](mask, n), view[uint8](x, n), view[uint8](y, n)) }
	default:
		v.step = func(n int) { blend(view[uint64](v, n), view[uint8](mask, n), view[uint64](x, n), view[uint64](y, n)) }
	}
	return v
}

//go:noinline
func choose[T any](v, mask, x, y *value) func(n int) {
	return func(n int) {
		out, x, y := view[T](v, n), view[T](x, n), view[T](y, n)
		for i, first := range view[bool](mask, n) {
			out[i] = y[i]
			if first {
				out[i] = x[i]
			}
		}
	}
}

// blend does not branch, since the processor could not predict it.
func blend[T uint8 | uint64](out []T, mask []uint8, x, y []T) {
	mask, x, y = mask[:len(out)], x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = y[i] ^ (x[i]^y[i])&-T(mask[i])
	}
}
