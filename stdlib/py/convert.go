package py

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// ToInt is int(v).
func ToInt(v Value) Value {
	switch v.kind() {
	case strKind, bytesKind:
		return ParseInt(v.text())
	case intKind, bigKind:
		return v
	case boolKind:
		return Int(v.Int())
	case floatKind:
		return truncate(v.float())
	}
	if n, ok := v.special("__int__"); ok {
		return n
	}
	panic(Error(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%s'", v.TypeName()))
}

func truncate(x float64) Value {
	switch {
	case math.Abs(x) < 1<<62:
		return Int(int(x))
	case x != x:
		Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		Raise(OverflowError, "cannot convert float infinity to integer")
	}
	n, _ := big.NewFloat(x).Int(nil)
	return Big(n)
}

// numeral returns a text without its spaces and its underscores, and with the digits of any script as ours.
func numeral(text string) string {
	text = strings.TrimFunc(text, IsSpace)
	for i := range len(text) {
		if text[i] == '_' && (i == 0 || i == len(text)-1 || strings.ContainsAny(text[i-1:i]+text[i+1:i+2], "_+-.")) {
			return ""
		}
	}
	return strings.Map(func(r rune) rune {
		if r == '_' {
			return -1
		} else if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		zero := r // each script has its ten in a row
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text)
}

func parseInt(text string, base int) Value {
	digits, prefix := strings.ToLower(numeral(text)), map[int]string{2: "0b", 8: "0o", 16: "0x"}[base]
	if base < 0 || base == 1 || base > 36 {
		Raise(ValueError, "int() base must be >= 2 and <= 36, or 0")
	} else if len(digits) > mostDigits+1 && prefix == "" {
		Raise(ValueError, "Exceeds the limit (%d digits) for integer string conversion", mostDigits)
	} else if prefix != "" && strings.HasPrefix(strings.TrimLeft(digits, "+-"), prefix) {
		digits = strings.Replace(digits, prefix, "", 1)
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		Raise(ValueError, "invalid literal for int() with base %d: %s", base, Repr(Str(text)))
	}
	return Big(n)
}

// ToFloat is float(v).
func ToFloat(v Value) float64 {
	if k := v.kind(); k != strKind && k != bytesKind {
		if !v.isNumber() && k != objectKind {
			Raise(TypeError, "float() argument must be a string or a real number, not '%s'", v.TypeName())
		}
		return v.Float()
	}
	x, err := strconv.ParseFloat(v.text(), 64)
	if err != nil {
		x, err = strconv.ParseFloat(numeral(v.text()), 64)
	}
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.IndexByte(v.text(), 'x') >= 0 || strings.IndexByte(v.text(), 'X') >= 0 {
		Raise(ValueError, "could not convert string to float: %s", Repr(v))
	}
	return x
}

func round(v, places Value) Value {
	switch {
	case !v.isNumber():
		if rounded, ok := v.special("__round__"); ok && places == None {
			return rounded
		}
		panic(Error(TypeError, "type %s doesn't define __round__ method", v.TypeName()))
	case v.isFloat() && places == None:
		return truncate(math.RoundToEven(v.float()))
	case v.isFloat() && (math.IsInf(v.float(), 0) || v.float() != v.float()):
		return v
	case v.isFloat() && places.Int() >= 0:
		x, _ := strconv.ParseFloat(strconv.FormatFloat(v.float(), 'f', min(places.Int(), 1100), 64), 64)
		return Float(x)
	case places == None || places.Int() >= 0:
		return ToInt(v)
	}
	// Twice the rest is compared with the unit, and a tie goes to the even neighbour.
	whole, unit := ToInt(Abs(v)), Pow(Int(10), Neg(places))
	units, twice := FloorDiv(whole, unit), Mul(Mod(whole, unit), Int(2))
	if Gt(twice, unit) || Eq(twice, unit) && (!Eq(whole, Abs(v)) || And(units, Int(1)).Truth()) {
		units = Add(units, Int(1))
	}
	if whole = Mul(units, unit); v.isFloat() {
		return Float(math.Copysign(whole.Float(), v.float()))
	} else if Lt(v, Int(0)) {
		return Neg(whole)
	}
	return whole
}

func intMembers() Members {
	return Members{
		"__new__(cls, x=0, base=) int": func(_, v, base Value) Value {
			if base.Given() {
				return parseInt(v.Text(), base.Int())
			}
			return ToInt(v)
		},
		"bit_length(self) int": func(self Value) Value { return Int(self.Big().BitLen()) },
		"bit_count(self) int": func(self Value) Value {
			n := 0
			for _, word := range self.Big().Bits() {
				n += bits.OnesCount(uint(word))
			}
			return Int(n)
		},
		"is_integer(self) bool": func(Value) Value { return True },
	}
}

func boolMembers() Members {
	return Members{"__new__(cls, x=False) bool": func(_, v Value) Value { return Bool(v.Truth()) }}
}

func floatMembers() Members {
	return Members{
		"__new__(cls, x=0) float": func(_, v Value) Value { return Float(ToFloat(v)) },
		"is_integer(self) bool":   func(self Value) Value { return Bool(math.Mod(self.Float(), 1) == 0) },
	}
}
