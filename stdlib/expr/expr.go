// Package expr is what the Go that is written for an expression calls, where
// an expression means more than Go would. Programs from :save x.go import it.
package expr

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/gospark-shell/gospark/rdd"
)

// Fail fails the job, which names the row.
func Fail(err error) { panic(&rdd.Error{Partition: -1, Err: err}) }

func overflow(a int, operator string, b int) {
	Fail(fmt.Errorf("%d %s %d overflows an int", a, operator, b))
}

// Add is a + b, but fails where that overflows.
func Add(a, b int) int {
	sum := a + b
	if (a^sum)&(b^sum) < 0 {
		overflow(a, "+", b)
	}
	return sum
}

// Sub is a - b, but fails where that overflows.
func Sub(a, b int) int {
	difference := a - b
	if (a^b)&(a^difference) < 0 {
		overflow(a, "-", b)
	}
	return difference
}

// Mul is a * b, but fails where that overflows.
func Mul(a, b int) int {
	if !Fits(a, b) {
		overflow(a, "*", b)
	}
	return a * b
}

// Fits reports whether a * b is an int.
func Fits(a, b int) bool {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int(high)-a>>63&b-b>>63&a == int(low)>>63
}

// Div is a / b, but fails where that overflows.
func Div(a, b int) int {
	if a == math.MinInt && b == -1 {
		overflow(a, "/", b)
	}
	return a / b
}

// Shl is a << n, but fails where that overflows.
func Shl(a, n int) int {
	if a<<n>>n != a {
		overflow(a, "<<", n)
	}
	return a << n
}

// Int is int(x), but fails where no int is near x.
func Int(x float64) int {
	if inRange := x >= math.MinInt && x < -math.MinInt; !inRange {
		Fail(fmt.Errorf("%v overflows an int", x))
	}
	return int(x)
}
