package format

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
	printed, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'f', -1, 64))
	return ok && exact.Abs(exact.Sub(exact, printed)).Cmp(big.NewRat(1, 200)) >= 0
}
