package format

import (
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// numberKind says what a cell is as a number.
type numberKind uint8

const (
	notNumber numberKind = iota
	whole
	wideWhole // a whole number that a float64 would round
	fraction
)

// ParseDigits is the fast path for the commonest whole numbers.
func ParseDigits(s string) (n int, ok bool) {
	if s == "" || len(s) > 15 || s[0] == '0' && len(s) > 1 {
		return 0, false
	}
	for i := range len(s) {
		digit := s[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int(digit)
	}
	return n, true
}

// classifyNumber says what s is when mark is the decimal mark. Codes that
// would lose something as numbers are not numbers: 04101, +4722334455, and
// numbers that are too long for an int or a float64.
func classifyNumber(s string, mark byte) numberKind {
	plain, ok := plainNumber(s, mark)
	if !ok {
		return notNumber
	}
	digits := strings.TrimLeft(plain, "+-")
	n := CountDigits(digits)
	switch {
	case n > 1 && digits[0] == '0':
		return notNumber
	case n < len(digits):
		if _, err := strconv.ParseFloat(plain, 64); err != nil || batch.MovesAsFloat(plain) {
			return notNumber
		}
		return fraction
	case s[0] == '+' && n > 7:
		return notNumber
	}
	value, err := strconv.ParseInt(plain, 10, 0)
	if err != nil {
		return notNumber
	}
	if value > 1<<53 || value < -1<<53 {
		return wideWhole
	}
	return whole
}

// parseInt reads a whole number. With forced it also takes what classifyNumber
// calls a code, and 12.0.
func parseInt(s string, mark byte, forced bool) (int, bool) {
	if n, ok := ParseDigits(s); ok {
		return n, true
	}
	plain, ok := plainNumber(s, mark)
	if !ok || !forced && classifyNumber(s, mark) == notNumber {
		return 0, false
	}
	if before, after, found := strings.Cut(plain, "."); found && strings.Trim(after, "0") == "" {
		plain = before
	}
	n, err := strconv.Atoi(plain)
	return n, err == nil
}

// ParseFloat reads any number. With forced it also takes codes.
func ParseFloat(s string, mark byte, forced bool) (float64, bool) {
	if x, _, ok := batch.ParseDecimal(s, mark); ok {
		return x, true
	}
	plain, ok := plainNumber(s, mark)
	if !ok {
		return 0, false
	}
	if suspect := len(s) > 15 || len(s) > 1 && s[0] <= '0' && s[1] != mark; suspect && !forced {
		if kind := classifyNumber(s, mark); kind == notNumber || kind == wideWhole {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(plain, 64)
	return x, err == nil
}

// plainNumber rewrites a number as strconv reads it, and reports whether it is
// one. Thousands may be set off by the other mark, a no-break space or an apostrophe.
func plainNumber(s string, mark byte) (string, bool) {
	if IsPlain(s) && (mark == '.' || !strings.Contains(s, ".")) {
		return s, true
	}
	if rest, ok := strings.CutPrefix(s, "−"); ok {
		s = "-" + rest
	}
	sign := len(s) - len(strings.TrimLeft(s, "+-"))
	lead := CountDigits(s[sign:])
	if lead == 0 && !strings.HasPrefix(s[sign:], string(mark)) {
		return "", false
	}
	plain, rest := s[:sign+lead], s[sign+lead:]
	other := "."
	if mark == '.' {
		other = ","
	}
	for _, gap := range [...]string{other, "\u00a0", "\u202f", "'"} {
		if lead == 0 || lead > 3 || s[sign] == '0' || !strings.HasPrefix(rest, gap) {
			continue
		}
		for strings.HasPrefix(rest, gap) && CountDigits(rest[len(gap):]) == 3 {
			plain, rest = plain+rest[len(gap):len(gap)+3], rest[len(gap)+3:]
		}
		break
	}
	if rest != "" && rest[0] == mark {
		rest = "." + rest[1:]
	} else if strings.HasPrefix(rest, ".") {
		return "", false
	}
	plain += rest
	return plain, IsPlain(plain)
}

// IsPlain reports whether s is a decimal number, NaN or an infinity as programs print them.
func IsPlain(s string) bool {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		s = s[1:]
	}
	digits := CountDigits(s)
	rest := s[digits:]
	if rest != "" && rest[0] == '.' {
		n := CountDigits(rest[1:])
		digits, rest = digits+n, rest[1+n:]
	}
	if digits == 0 {
		return s == "NaN" || s == "nan" || s == "NAN" || strings.EqualFold(s, "inf") || strings.EqualFold(s, "infinity")
	}
	if len(rest) > 1 && rest[0]|0x20 == 'e' {
		if rest = rest[1:]; len(rest) > 1 && (rest[0] == '-' || rest[0] == '+') {
			rest = rest[1:]
		}
		return CountDigits(rest) == len(rest)
	}
	return rest == ""
}

// CountDigits returns how many digits s starts with.
func CountDigits(s string) int {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return n
}

func parseBool(s string) (value, ok bool) {
	value = strings.EqualFold(s, "true")
	return value, value || strings.EqualFold(s, "false")
}

// parseYesNo reads the spellings that count as truth values only when the user says so.
func parseYesNo(s string) (value, ok bool) {
	switch strings.ToLower(s) {
	case "yes", "y", "t", "1":
		return true, true
	case "no", "n", "f", "0":
		return false, true
	}
	return false, false
}
