package parquet

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// unscaled is a decimal's digits: small if an int64 holds them, and else large.
type unscaled struct {
	small int64
	large *big.Int
}

// unscaledOf reads a number in two's complement, with its highest byte first.
func unscaledOf(b string) unscaled {
	negative := b != "" && b[0] >= 0x80
	var n int64
	if negative {
		n = -1
	}
	for i := range len(b) {
		if n<<8>>8 != n {
			large := new(big.Int).SetBytes([]byte(b))
			if negative {
				large.Sub(large, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
			}
			return unscaled{large: large}
		}
		n = n<<8 | int64(b[i])
	}
	return unscaled{small: n}
}

// text spells the decimal exactly, with all the digits of its scale.
func (u unscaled) text(scale int) string {
	digits := strconv.FormatInt(u.small, 10)
	if u.large != nil {
		digits = u.large.String()
	}
	if scale <= 0 {
		return digits + strings.Repeat("0", -scale)
	}
	size := strings.TrimPrefix(digits, "-")
	sign := digits[:len(digits)-len(size)]
	size = strings.Repeat("0", max(scale+1-len(size), 0)) + size
	return sign + size[:len(size)-scale] + "." + size[len(size)-scale:]
}

func (u unscaled) int() int {
	if u.large != nil || int64(int(u.small)) != u.small {
		panic(tooLarge(u.text(0) + " is too large for an int"))
	}
	return int(u.small)
}

// A float64 holds any number of so many digits, and the powers of ten up to this one.
const safeDigits, exactPowers = 15, 22

// isShort reports whether the decimal has at most safeDigits.
func (u unscaled) isShort() bool { return u.large == nil && u.small < 1e15 && u.small > -1e15 }

// float returns the nearest float64, and calls rounded if that prints as another number.
func (u unscaled) float(scale int, rounded func(string)) float64 {
	if u.isShort() && scale >= 0 && scale <= exactPowers {
		return float64(u.small) / math.Pow10(scale) // both are exact, so this rounds once
	}
	text := u.text(scale)
	x, _ := strconv.ParseFloat(text, 64) // the text is ours
	if scale > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if strconv.FormatFloat(x, 'f', -1, 64) != text {
		rounded(text)
	}
	return x
}

// mostScale bounds the digits after the point, far above any real use.
const mostScale = 1000

// decimal reads decimals as float64, and those without a fraction as int.
func (r reading) decimal(scale int, isInt bool) scalar {
	switch {
	case scale > mostScale || scale < -mostScale:
		return fromUnscaled(isInt, format.Float, func(unscaled) float64 { panic(errDamaged) })
	case r.exact:
		return fromUnscaled(isInt, format.String, func(u unscaled) string { return u.text(scale) })
	case scale == 0:
		return fromUnscaled(isInt, format.Int, unscaled.int)
	case isInt && scale > 0 && scale <= exactPowers:
		return &conversion[int64, float64]{as: format.Float, raw: rawInts, convert: func(out []float64, all []int64) {
			power := math.Pow10(scale)
			for i, x := range all {
				if out[i] = float64(x) / power; !(unscaled{small: x}).isShort() {
					out[i] = unscaled{small: x}.float(scale, r.rounded)
				}
			}
		}}
	}
	return fromUnscaled(isInt, format.Float, func(u unscaled) float64 { return u.float(scale, r.rounded) })
}

func fromUnscaled[T any](isInt bool, as format.Kind, convert func(unscaled) T) scalar {
	if isInt {
		return fromInts(as, func(x int64) T { return convert(unscaled{small: x}) })
	}
	return fromTexts(as, func(b string) T { return convert(unscaledOf(b)) })
}
