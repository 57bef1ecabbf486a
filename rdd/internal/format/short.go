package format

import (
	"math/bits"
	"time"
)

// Nearly all cells are short numbers, or times as ISO 8601 has them. These are read
// eight bytes at once, with no branch on their length, which the processor would guess wrong.

const ones, tops = 0x0101010101010101, 0x8080808080808080

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// aboveNine sets the top bit of each byte that is over 9, and perhaps of later ones.
func aboveNine(digits uint64) uint64 { return (digits + (0x80-10)*ones | digits) & tops }

// eightDigits returns the number whose first digit is the lowest byte.
func eightDigits(digits uint64) int {
	pairs := digits*10 + digits>>8
	const each = 0x000000ff000000ff
	return int((pairs&each*(100+1000000<<32) + pairs>>16&each*(1+10000<<32)) >> 32)
}

// spellEight undoes eightDigits. It divides by 100 and by 10 with multiplications, several numbers at once.
func spellEight(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	high := fours * 10486 >> 20 & 0x0000007f0000007f
	pairs := high | (fours-100*high)<<16
	tens := pairs * 103 >> 10 & 0x000f000f000f000f
	return tens | (pairs-10*tens)<<8
}

var powersOfTen = [8]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// ParseShort is Parse for text[from:to], if that is a number of up to eight characters and a
// sign, in the usual spelling. Otherwise it reports false, though the cell may fit.
func (b *Buffer) ParseShort(row int, text string, from, to int) bool {
	if from+9 > len(text) {
		return false
	}
	sign := 1
	if text[from] == '-' {
		from, sign = from+1, -1
	}
	length := uint(to - from)
	if length-1 >= 8 {
		return false
	}
	first := word(text[from:from+8]) ^ '0'*ones
	digits := first << (8 * (8 - length) & 63) // zeros lead
	odd := aboveNine(digits)
	if length > 1 && first&0xff == 0 && byte(first>>8) <= 9 {
		return false // a code, such as 007
	}
	switch {
	case odd == 0 && b.Kind == Int:
		b.Ints[row] = sign * eightDigits(digits)
		return true
	case b.Kind != Float:
		return false
	case odd == 0:
		b.Floats[row] = float64(sign) * float64(eightDigits(digits))
		return true
	}
	at := uint(bits.TrailingZeros64(odd)) & 56 // of the mark, in bits
	places := 7 - at/8
	if odd&(odd-1) != 0 || byte(digits>>at) != b.Mark^'0' || places == 0 || places == length-1 || places == 3 && b.Guessed {
		return false
	}
	before := uint64(1)<<at - 1
	digits = digits&before<<8 | digits&^(before<<8|0xff)
	// Both are exact, so their quotient is rounded as strconv would.
	b.Floats[row] = float64(sign) * float64(eightDigits(digits)) / powersOfTen[places&7]
	return true
}

// ParseISO is Parse for a time, if it is one that parseISO reads. Otherwise it reports false.
func (b *Buffer) ParseISO(row int, text string) (ok bool) {
	b.Times[row], ok = parseISO(text)
	return ok && b.Dates.Layout == ""
}

// parseISO reads 2024-03-05, or that and 13:02:00 after a space or a T, and perhaps a Z.
func parseISO(s string) (t time.Time, ok bool) {
	const date, clock = len("2024-03-05"), len("2024-03-05 13:02:00")
	seconds := 0
	switch {
	case len(s) == date:
	case (len(s) == clock || len(s) == clock+1 && s[clock] == 'Z') && (s[date] == ' ' || s[date] == 'T'):
		hour, minute, second, ok := threePairs(s[date+1:], ':')
		if !ok || hour > 23 || minute > 59 || second > 59 {
			return t, false
		}
		seconds = (hour*60+minute)*60 + second
	default:
		return t, false
	}
	year, month, day, ok := threePairs(s[2:], '-')
	if !ok || s[0]-'1' > 8 || s[1]-'0' > 9 || uint(month-1) >= 12 || uint(day-1) >= uint(monthDays[month]) {
		return t, false
	}
	year += 100 * (10*int(s[0]-'0') + int(s[1]-'0'))
	return time.Unix(int64(daysSince1970(year, month, day))*secondsInDay+int64(seconds), 0).UTC(), true
}

const secondsInDay = 24 * 60 * 60

// monthDays leaves leap days to the slower parser.
var monthDays = [13]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// threePairs reads the start of s, if it is like 24-03-05.
func threePairs(s string, gap byte) (a, b, c int, ok bool) {
	const gaps = 0x0000010000010000
	digits := word(s) ^ ('0'*(ones-gaps) + uint64(gap)*gaps)
	pairs := digits*10 + digits>>8
	return int(byte(pairs)), int(byte(pairs >> 24)), int(byte(pairs >> 48)), aboveNine(digits)|digits&(0xff*gaps) == 0
}

// daysSince1970 is for a year above 0. It starts each year in March, so that a leap day is its last.
func daysSince1970(year, month, day int) int {
	early := uint(month-3) >> (bits.UintSize - 1)
	y, m := uint(year)-early, uint(month-3)+12*early
	return int(365*y+y/4-y/100+y/400+(153*m+2)/5) + day - 719469
}
