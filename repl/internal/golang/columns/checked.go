package columns

import (
	"go/token"
	"math"
	"math/bits"
	"slices"

	"github.com/gospark-shell/gospark/stdlib/expr"
)

// checked compiles the arithmetic of an expression, which fails where an int overflows. It
// looks at every row, whichever branch that takes, since a false alarm costs only time.
func (f *function) checked(name string, args []*value) *value {
	op, overflows := token.ADD, sumOverflows
	switch name {
	case "Add":
	case "Sub":
		op, overflows = token.SUB, differenceOverflows
	case "Mul":
		op, overflows = token.MUL, productOverflows
	case "Div":
		op, overflows = token.QUO, quotientOverflows
	case "Int":
		return f.whole(args[0])
	case "Span":
		return f.span(args[0])
	default:
		return nil
	}
	x, y := args[0], args[1]
	if x.sum != nil || y.sum != nil {
		return nil
	}
	v := f.binary(op, x.typ, x, y)
	f.failWhen(v, func(n int) bool { return overflows(view[int](v, n), view[int](x, n), view[int](y, n)) })
	return v
}

func (f *function) whole(x *value) *value {
	if x.sum != nil {
		return nil
	}
	v := converted(intType, x)
	f.failWhen(v, func(n int) bool {
		for _, each := range view[float64](x, n) {
			if inRange := each > -1<<63 && each < 1<<63; !inRange {
				return true
			}
		}
		return false
	})
	return v
}

func (f *function) span(d *value) *value {
	if d.sum != nil {
		return nil
	}
	f.failWhen(d, func(n int) bool {
		return slices.ContainsFunc(view[int](d, n), func(each int) bool { return each == math.MaxInt || each == math.MinInt })
	})
	return d
}

// failWhen sends a chunk back to the row loop if a test holds once v has been computed.
func (f *function) failWhen(v *value, test func(n int) bool) {
	program := f.program
	f.checks = append(f.checks, &value{operands: []*value{v}, uniform: v.uniform, step: func(n int) { program.failed = program.failed || test(n) }})
}

func sumOverflows(sums, x, y []int) bool {
	x, y, signs := x[:len(sums)], y[:len(sums)], 0
	for i, sum := range sums {
		signs |= (x[i] ^ sum) & (y[i] ^ sum)
	}
	return signs < 0
}

func differenceOverflows(differences, x, y []int) bool { return sumOverflows(x, differences, y) }

// productOverflows first asks whether the factors have bits enough for that, which they seldom do.
func productOverflows(_, x, y []int) bool {
	y = y[:len(x)]
	var left, right int
	for i, each := range x {
		left, right = left|(each^each>>63), right|(y[i]^y[i]>>63)
	}
	if bits.Len(uint(left))+bits.Len(uint(right)) < 63 {
		return false
	}
	for i, each := range x {
		if !expr.Fits(each, y[i]) {
			return true
		}
	}
	return false
}

func quotientOverflows(quotients, x, y []int) bool {
	x, y, signs := x[:len(quotients)], y[:len(quotients)], 0
	for i, quotient := range quotients {
		signs |= x[i] & y[i] & quotient
	}
	return signs < 0
}
