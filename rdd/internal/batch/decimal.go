package batch

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// ParseDecimal is the fast path for numbers such as 12.5. It also returns the length of the fraction.
// The digits and the power of ten are both exact, so their quotient is rounded as strconv would.
func ParseDecimal(s string, mark byte) (x float64, places int, ok bool) {
	if len(s) > 16 {
		return 0, 0, false
	}
	n, lead := 0, 0
	for i := range len(s) {
		if digit := s[i] - '0'; digit <= 9 {
			n = n*10 + int(digit)
		} else if s[i] == mark && lead == 0 && i > 0 {
			lead = i
		} else {
			return 0, 0, false
		}
	}
	if places = len(s) - lead - 1; lead == 0 || places == 0 || s[0] == '0' && lead > 1 {
		return 0, 0, false
	}
	return float64(n) / math.Pow10(places), places, true
}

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
