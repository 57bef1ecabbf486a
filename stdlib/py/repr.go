package py

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unsafe"
)

// String is str(v).
func (v Value) String() string {
	switch v.kind() {
	case strKind:
		return v.text()
	case intKind:
		return strconv.Itoa(v.int())
	case objectKind:
		if text, ok := v.special("__str__"); ok {
			return text.Text()
		}
	}
	return Repr(v)
}

// ToStr is str(v).
func ToStr(v Value) Value {
	if v.kind() == strKind {
		return v
	}
	return Str(v.String())
}

// Repr is repr(v).
func Repr(v Value) string { return repr(v, nil) }

// repr is given the containers that v is in.
func repr(v Value, within []unsafe.Pointer) string {
	switch v.kind() {
	case unbound:
		return "<unbound>"
	case intKind:
		return strconv.Itoa(v.int())
	case bigKind:
		return decimal(v)
	case floatKind:
		return reprFloat(v.float())
	case boolKind, noneKind:
		return map[Value]string{True: "True", False: "False", None: "None", NotImplemented: "NotImplemented"}[v]
	case strKind:
		return quote(v.text(), unicode.IsPrint)
	case bytesKind:
		return "b" + quote(latin1(v.text()), isPrintableASCII)
	case tupleKind, listKind, dictKind, setKind:
		return reprContainer(v, within)
	case classKind:
		return "<class '" + v.class().name + "'>"
	case funcKind, methodKind:
		if v.kind() == funcKind && v.function().owner != nil {
			return "<built-in function " + v.function().name() + ">"
		}
		return fmt.Sprintf("<function %s at %#x>", v.Attr("__name__"), ID(v))
	case iteratorKind:
		return fmt.Sprintf("<%s object at %#x>", v.TypeName(), ID(v))
	}
	if text, ok := v.special("__repr__"); ok {
		return text.Text()
	} else if v.Base().isContainer() {
		return repr(v.Base(), within)
	}
	return Address(v)
}

// Address is the repr of an instance whose class has none.
func Address(v Value) string { return fmt.Sprintf("<%s object at %#x>", v.Class().name, ID(v)) }

// mostDigits is Python's own limit on turning an int into text, and back.
const mostDigits = 4300

func decimal(v Value) string {
	if v.Big().BitLen() < 4*mostDigits {
		if text := v.Big().String(); len(strings.TrimPrefix(text, "-")) <= mostDigits {
			return text
		}
	}
	panic(Error(ValueError, "Exceeds the limit (%d digits) for integer string conversion", mostDigits))
}

func reprFloat(x float64) string {
	switch size := math.Abs(x); {
	case x != x || math.IsInf(x, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+"))
	case size >= 1e16 || size < 1e-4 && x != 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', -1, 64) + ".0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func isPrintableASCII(r rune) bool { return ' ' <= r && r <= '~' }

// latin1 returns the text that has a character for each byte.
func latin1(data string) string {
	runes := make([]rune, len(data))
	for i := range runes {
		runes[i] = rune(data[i])
	}
	return string(runes)
}

func quote(s string, printable func(rune) bool) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	out := append(make([]byte, 0, len(s)+2), byte(mark))
	for _, r := range s {
		switch at := strings.IndexRune("\n\r\t", r); {
		case r == mark || r == '\\':
			out = append(out, '\\', byte(r))
		case at >= 0:
			out = append(out, '\\', "nrt"[at])
		case printable(r):
			out = append(out, string(r)...)
		default:
			out = append(out, escape(r)...)
		}
	}
	return string(append(out, byte(mark)))
}

func escape(r rune) string {
	switch {
	case r < 1<<8:
		return fmt.Sprintf(`\x%02x`, r)
	case r < 1<<16:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// ASCII is ascii(v).
func ASCII(v Value) string {
	var out strings.Builder
	for _, r := range Repr(v) {
		if r > unicode.MaxASCII {
			out.WriteString(escape(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func reprContainer(v Value, within []unsafe.Pointer) string {
	k, brackets := v.kind(), [...]string{tupleKind: "()", listKind: "[]", dictKind: "{}", setKind: "{}"}[v.kind()]
	if k != tupleKind && slices.Contains(within, v.p) {
		return brackets[:1] + "..." + brackets[1:]
	}
	deeper(len(within))
	within = append(within, v.p)
	var inside string
	if k == dictKind {
		var entries []string
		for key, value := range v.Entries() {
			entries = append(entries, repr(key, within)+": "+repr(value, within))
		}
		inside = strings.Join(entries, ", ")
	} else {
		inside = joinReprs(v.Items(), within)
	}
	switch {
	case k == tupleKind && Len(v) == 1:
		inside += ","
	case k == setKind && inside == "":
		return v.TypeName() + "()"
	case k == setKind && v.set().immutable:
		return "frozenset({" + inside + "})"
	}
	return brackets[:1] + inside + brackets[1:]
}

func joinReprs(items []Value, within []unsafe.Pointer) string {
	var out strings.Builder
	for i, item := range items {
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(repr(item, within))
	}
	return out.String()
}
