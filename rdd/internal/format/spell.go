package format

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"time"
)

// IsDate reports whether a time is a midnight in UTC.
func IsDate(t time.Time) bool { return t.Unix()%secondsInDay == 0 && t.Nanosecond() == 0 }

// AppendTime writes a time in UTC as CSV does: the date alone at midnight.
func AppendTime(out []byte, t time.Time) []byte {
	if out = appendDate(out, t.UTC()); IsDate(t) {
		return out
	}
	return appendClock(append(out, ' '), t.UTC())
}

// AppendInstant writes a time in UTC as time.RFC3339Nano does.
func AppendInstant(out []byte, t time.Time) []byte {
	return append(appendClock(append(appendDate(out, t.UTC()), 'T'), t.UTC()), 'Z')
}

// appendDate and appendClock take a fifth of the time that a layout does.
func appendDate(out []byte, t time.Time) []byte {
	year, month, day := t.Date()
	if year < 0 || year > 9999 {
		return t.AppendFormat(out, time.DateOnly)
	}
	return appendPairs(append(out, '0'+byte(year/1000), '0'+byte(year/100%10)), byte(year%100), byte(month), byte(day), '-')
}

func appendClock(out []byte, t time.Time) []byte {
	hour, minute, second := t.Clock()
	if out = appendPairs(out, byte(hour), byte(minute), byte(second), ':'); t.Nanosecond() == 0 {
		return out
	}
	return t.AppendFormat(out, ".999999999")
}

func appendPairs(out []byte, a, b, c, gap byte) []byte {
	return append(out, '0'+a/10, '0'+a%10, gap, '0'+b/10, '0'+b%10, gap, '0'+c/10, '0'+c%10)
}

// AppendInt writes a whole number. One of up to eight digits takes no branch on its length.
func AppendInt(out []byte, n int) []byte {
	if uint(n) >= 1e8 {
		return strconv.AppendInt(out, int64(n), 10)
	}
	digits := spellEight(uint64(n))
	zeros := bits.TrailingZeros64(digits|1<<56) / 8
	out = binary.LittleEndian.AppendUint64(out, (digits|'0'*ones)>>(8*zeros))
	return out[:len(out)-zeros]
}

// appendShortDecimal writes x if it is less than 1e8 and has at most four places. No
// two numbers of so few digits are one float64, so that is its shortest text.
func appendShortDecimal(out []byte, x float64) ([]byte, bool) {
	scaled := uint64(math.Abs(x)*1e4 + 0.5)
	if !(math.Abs(x) < 1e8) || float64(scaled)/1e4 != math.Abs(x) {
		return out, false
	}
	if math.Signbit(x) {
		out = append(out, '-')
	}
	places := uint32(spellEight(scaled%1e4) >> 32)
	out = binary.LittleEndian.AppendUint32(append(AppendInt(out, int(scaled/1e4)), '.'), places|0x30303030)
	return out[:len(out)-bits.LeadingZeros32(places|1)/8], true
}

// AppendFloat writes the shortest text that reads back as x, and as a float.
func AppendFloat(out []byte, x float64, bits int) []byte {
	if short, ok := appendShortDecimal(out, x); ok && bits == 64 {
		return short
	}
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(out, "NaN"...)
	case math.IsInf(x, 1):
		return append(out, "Infinity"...)
	case math.IsInf(x, -1):
		return append(out, "-Infinity"...)
	case size >= 1e15 || size < 1e-6 && size != 0:
		return strconv.AppendFloat(out, x, 'e', -1, bits)
	case x == math.Trunc(x):
		return strconv.AppendFloat(out, x, 'f', 1, bits)
	}
	return strconv.AppendFloat(out, x, 'f', -1, bits)
}
