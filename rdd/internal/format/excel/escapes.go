package excel

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// escapes are how a workbook holds the characters that XML cannot (ECMA-376, 22.9.2.19).
var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`) })

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes().ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16) // the pattern has checked it
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// appendEscaped appends text as XML that unescape undoes.
func appendEscaped(out []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r == '<', r == '>', r == '&', r == '"', r == '\r':
			out = fmt.Appendf(out, "&#%d;", r)
		case r < ' ' && r != '\t' && r != '\n', r == 0xfffe, r == 0xffff, r == '_' && startsEscape(text[i:]):
			out = fmt.Appendf(out, "_x%04X_", r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// startsEscape does not look for the closing _, which the escape of the next character could supply.
func startsEscape(text string) bool {
	return len(text) > len("_x0000") && text[1] == 'x' && strings.Trim(text[2:6], "0123456789ABCDEFabcdef") == ""
}
