package batch

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// MovesAsFloat reports whether the nearest float64 to a decimal number prints as one that
// is half a cent or more away. Ids and sums of money that differ could then become one.
// A number with an exponent is a measurement, and makes no such claim.
func MovesAsFloat(number string) bool {
	const safeDigits = 15
	if len(number) <= safeDigits || strings.ContainsAny(number, "eE") {
		return false
	}
	x, err := strconv.ParseFloat(number, 64)
	if err != nil || math.Abs(x) < 1e12 {
		return math.IsInf(x, 0)
	}
	exact, ok := new(big.Rat).SetString(number)
	isFar := func(digits int) bool {
		printed, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'f', digits, 64))
		return printed.Abs(printed.Sub(printed, exact)).Cmp(big.NewRat(1, 200)) >= 0
	}
	return ok && isFar(-1) && isFar(6) // as programs print a float64: in the fewest digits, or with %f
}
