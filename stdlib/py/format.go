package py

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spec is what follows the colon in a replacement field, or the % in an old format.
type spec struct {
	fill                          string
	align, sign, group, verb      byte
	alternate, zeros, noMinusZero bool
	width, precision              int // the precision is -1 if there is none
}

// textCursor reads a format from its start.
type textCursor struct{ rest string }

// take takes a byte if it is one of some, and else returns 0.
func (c *textCursor) take(among string) (taken byte) {
	for i := 0; i < len(among) && c.rest != ""; i++ {
		if taken = among[i]; taken == c.rest[0] {
			c.rest = c.rest[1:]
			return taken
		}
	}
	return 0
}

func (c *textCursor) number() (n int) {
	for c.rest != "" && c.rest[0]-'0' <= 9 {
		n, c.rest = n*10+int(c.rest[0]-'0'), c.rest[1:]
		checkLength(n, 1)
	}
	return n
}

func parseSpec(text string, of Value) spec {
	s, c := spec{precision: -1}, textCursor{text}
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte("<>^=", text[size]) >= 0 {
		s.fill, c.rest = text[:size], text[size:]
	}
	s.align, s.sign = c.take("<>^="), c.take("+- ")
	s.noMinusZero, s.alternate, s.zeros = c.take("z") != 0, c.take("#") != 0, s.fill == "" && c.take("0") != 0
	if s.width, s.group = c.number(), c.take(",_"); c.take(".") != 0 {
		if c.rest == "" || c.rest[0]-'0' > 9 {
			Raise(ValueError, "Format specifier missing precision")
		}
		s.precision = c.number()
	}
	if len(c.rest) > 1 {
		Raise(ValueError, "Invalid format specifier '%s' for object of type '%s'", text, of.TypeName())
	} else if c.rest != "" {
		s.verb = c.rest[0]
	}
	if s.zeros {
		if s.fill = "0"; s.align == 0 && of.isNumber() {
			s.align = '='
		}
	}
	return s
}

// Format is format(v, text).
func Format(v Value, text string) string {
	if formatted, ok := v.special("__format__", Str(text)); ok {
		return formatted.Text()
	} else if text == "" {
		return v.String()
	} else if !v.isNumber() && !v.IsStr() {
		Raise(TypeError, "unsupported format string passed to %s.__format__", v.TypeName())
	}
	switch s := parseSpec(text, v); {
	case v.IsStr() && (s.verb == 0 || s.verb == 's'):
		if s.sign != 0 || s.align == '=' || s.alternate || s.group != 0 || s.noMinusZero {
			Raise(ValueError, "'%s' is not allowed as a string format specifier", text)
		}
		return s.text(v.text())
	case v.IsInt() && strings.IndexByte("\x00dnboxXc", s.verb) >= 0:
		if s.precision >= 0 || s.noMinusZero || s.group == ',' && s.verb != 0 && s.verb != 'd' {
			Raise(ValueError, "'%s' is not allowed as an integer format specifier", text)
		}
		return s.integer(v)
	case v.isNumber() && strings.IndexByte("\x00neEfFgG%", s.verb) >= 0:
		return s.float(v.Float())
	default:
		panic(Error(ValueError, "Unknown format code '%c' for object of type '%s'", s.verb, v.TypeName()))
	}
}

func (s spec) text(text string) string {
	if s.precision >= 0 {
		text = text[:offset(text, s.precision)]
	}
	s.align = cmp.Or(s.align, '<')
	return s.pad("", text)
}

// pad fills the width. Any fill of '=' goes between the two parts.
func (s spec) pad(front, back string) string {
	missing := s.width - len(front) - utf8.RuneCountInString(back)
	if missing <= 0 {
		return front + back
	}
	fill := func(n int) string { return strings.Repeat(cmp.Or(s.fill, " "), n) }
	switch s.align {
	case '<':
		return front + back + fill(missing)
	case '^':
		return fill(missing/2) + front + back + fill(missing-missing/2)
	case '=':
		return front + fill(missing) + back
	}
	return fill(missing) + front + back
}

// number puts together a sign, a prefix, the digits that may be grouped, and the rest.
func (s spec) number(negative bool, prefix, digits, rest string, every int) string {
	if negative {
		prefix = "-" + prefix
	} else if s.sign == '+' || s.sign == ' ' {
		prefix = string(s.sign) + prefix
	}
	if s.group != 0 && digits != "" {
		if least := s.width - len(prefix) - len(rest); s.fill == "0" && s.align == '=' { // the zeros are grouped too
			digits = strings.Repeat("0", max(least-(least-1)/(every+1)-len(digits), 0)) + digits
		}
		var grouped []byte
		for i := range len(digits) {
			if i > 0 && (len(digits)-i)%every == 0 {
				grouped = append(grouped, s.group)
			}
			grouped = append(grouped, digits[i])
		}
		digits = string(grouped)
	}
	return s.pad(prefix, digits+rest)
}

func (s spec) integer(v Value) string {
	base, every, prefix := 10, 3, ""
	if at := strings.IndexByte("boxX", s.verb); at >= 0 {
		if base, every = [...]int{2, 8, 16, 16}[at], 4; s.alternate {
			prefix = "0" + string(s.verb)
		}
	}
	var digits string
	switch {
	case s.verb == 'c':
		return s.pad("", chr(v).text())
	case v.kind() != bigKind:
		digits = strconv.FormatInt(int64(v.Int()), base)
	case base == 10:
		digits = decimal(v)
	default:
		digits = (*big.Int)(v.p).Text(base)
	}
	if s.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	digits, negative := strings.CutPrefix(digits, "-")
	return s.number(negative, prefix, strings.Repeat("0", max(s.precision-len(digits), 0))+digits, "", every)
}

func (s spec) float(x float64) string {
	if s.verb == '%' {
		x *= 100
	}
	text := reprFloat(math.Abs(x))
	if x == x && !math.IsInf(x, 0) {
		text = s.magnitude(math.Abs(x))
	}
	negative := math.Signbit(x) && x == x
	if shown, _ := strconv.ParseFloat(text, 64); s.noMinusZero && shown == 0 {
		negative = false
	}
	if s.verb == '%' {
		text += "%"
	} else if unicode.IsUpper(rune(s.verb)) {
		text = strings.ToUpper(text)
	}
	rest := strings.TrimLeft(text, "0123456789")
	return s.number(negative, "", text[:len(text)-len(rest)], rest, 3)
}

// magnitude formats a finite number that is not below zero.
func (s spec) magnitude(x float64) (text string) {
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	switch s.verb {
	case 'f', 'F', '%':
		text = strconv.FormatFloat(x, 'f', precision, 64)
	case 'e', 'E':
		text = strconv.FormatFloat(x, 'e', precision, 64)
	default:
		if text = reprFloat(x); s.verb != 0 || s.precision >= 0 {
			text = s.general(x, max(precision, 1))
		}
	}
	if mantissa, _, _ := strings.Cut(text, "e"); s.alternate && !strings.Contains(text, ".") {
		return mantissa + "." + text[len(mantissa):]
	}
	return text
}

// general gives so many significant digits. With no verb, a number without an exponent keeps a digit after its point.
func (s spec) general(x float64, digits int) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if power = "e" + power; exponent >= -4 && (exponent < digits-1 || exponent < digits && s.verb != 0) {
		mantissa, power = strconv.FormatFloat(x, 'f', digits-1-exponent, 64), ""
	}
	if !s.alternate && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if s.verb == 0 && power == "" && !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	return mantissa + power
}

// template is a call of str.format.
type template struct {
	args  []Value
	named Value
	used  int // how many arguments {} has taken
}

func (t *template) fill(text string) string {
	var out strings.Builder
	for {
		at := strings.IndexAny(text, "{}")
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		if text = text[at:]; len(text) > 1 && text[1] == text[0] {
			out.WriteByte(text[0])
			text = text[2:]
			continue
		}
		end := closingBrace(text)
		out.WriteString(t.field(text[1:end]))
		text = text[end+1:]
	}
}

func closingBrace(text string) int {
	for i, depth := 0, 0; i < len(text) && text[0] == '{'; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	panic(Error(ValueError, "Single '%c' encountered in format string", text[0]))
}

func (t *template) field(text string) string {
	name, format, _ := strings.Cut(text, ":")
	name, conversion, converts := strings.Cut(name, "!")
	v := t.argument(name)
	if converts {
		v = Str(convert(v, conversion))
	}
	if strings.Contains(format, "{") {
		format = t.fill(format)
	}
	return Format(v, format)
}

func convert(v Value, conversion string) string {
	switch conversion {
	case "s":
		return v.String()
	case "r":
		return Repr(v)
	case "a":
		return ASCII(v)
	}
	panic(Error(ValueError, "Unknown conversion specifier %s", conversion))
}

// argument follows a name such as 0[1].size.
func (t *template) argument(path string) (v Value) {
	end := strings.IndexAny(path+".", ".[")
	switch i, err := strconv.Atoi(path[:end]); {
	case end > 0 && err != nil:
		v = t.named.Item(Str(path[:end]))
	default:
		if end == 0 {
			i, t.used = t.used, t.used+1
		}
		if uint(i) >= uint(len(t.args)) {
			Raise(IndexError, "Replacement index %d out of range for positional args tuple", i)
		}
		v = t.args[i]
	}
	for path = path[end:]; path != ""; path = path[end:] {
		end = 1 + strings.IndexAny(path[1:]+".", ".[")
		step := strings.TrimSuffix(path[1:end], "]")
		if i, err := strconv.Atoi(step); path[0] == '.' {
			v = v.Attr(step)
		} else if err == nil {
			v = v.At(i)
		} else {
			v = v.Item(Str(step))
		}
	}
	return v
}
