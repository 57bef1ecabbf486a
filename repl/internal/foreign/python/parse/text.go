package parse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// literal is a string that is being read.
type literal struct {
	*scanner
	start                 int
	quote                 string
	raw, bytes, formatted bool
}

// text reads a string, given its prefix with its quote, and its quote.
func (s *scanner) text(opening []string) {
	prefix := strings.ToLower(opening[0])
	l := literal{s, s.At, opening[1], strings.Contains(prefix, "r"), strings.Contains(prefix, "b"), strings.Contains(prefix, "f")}
	s.At += len(prefix)
	parts := l.parts(l.quote)
	switch {
	case l.formatted:
		s.add(scan.Interpolated, l.start, parts)
	case l.bytes:
		s.add(scan.Literal, l.start, Bytes(parts.Kids[0].Value.(string)))
	default:
		s.add(scan.Literal, l.start, parts.Kids[0].Value)
	}
}

// parts reads up to an end, and past it.
func (l literal) parts(end string) *Node {
	all := &Node{Kind: Formatted, Pos: syntax.Pos(l.At)}
	var text []byte
	flush := func() {
		all.Kids, text = append(all.Kids, &Node{Kind: Constant, Pos: all.Pos, Value: string(text)}), nil
	}
	for !strings.HasPrefix(l.rest(), end) {
		switch rest := l.rest(); {
		case rest == "" && len(l.quote) == 3:
			l.Unfinished(l.start, "string")
		case rest == "" || rest[0] == '\n' && len(l.quote) == 1:
			l.Fail(l.start, "this string is never closed")
		case rest[0] == '\\' && len(rest) > 1:
			text = l.escape(text)
		case l.formatted && end == l.quote && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			text, l.At = append(text, rest[0]), l.At+2
		case l.formatted && rest[0] == '{':
			field, label := l.field()
			text = append(text, label...)
			flush()
			all.Kids = append(all.Kids, field)
		case l.formatted && rest[0] == '}':
			l.Fail(l.At, "a } in an f-string must be written twice")
		case rest[0] == '\n' && l.file.Transcript: // the next line's prompt has been blanked out
			text, l.At = append(text, '\n'), l.At+1+strings.IndexByte(rest[1:], '\f')+1
		case strings.HasPrefix(rest, "\r\n"):
			l.At++
		default:
			text, l.At = append(text, rest[0]), l.At+1
		}
	}
	l.At += len(end)
	flush()
	return all
}

// field reads what stands in braces. With = after its value, that is also a label before it.
func (l literal) field() (field *Node, label string) {
	l.At++
	start, inner := l.At, scanner{Scanner: l.Scanner, file: l.file, depth: 1, nested: l.nested + 1}
	if inner.nested > 20 {
		l.Fail(l.At, "these f-strings nest too deeply")
	}
	ends := func() bool {
		rest := inner.rest()
		return rest == "" || inner.depth <= 1 && strings.ContainsRune("}:!=", rune(rest[0])) && !strings.HasPrefix(rest, "!=") && !strings.HasPrefix(rest, "==")
	}
	for inner.skipSpace(); !ends(); inner.skipSpace() {
		inner.token()
	}
	inner.add(scan.End, inner.At, nil)
	p := newParser(inner.tokens, l.file)
	if field = p.node(Field, "", p.expressions(), nil); p.Tok().Kind != scan.End {
		p.Unexpected("}")
	}
	if l.At = inner.At; strings.HasPrefix(l.rest(), "=") {
		l.At += len(l.rest()) - len(strings.TrimLeft(l.rest()[1:], " "))
		if label = l.Src[start:l.At]; strings.HasPrefix(l.rest(), "}") {
			field.Text = "r"
		}
	}
	if rest := l.rest(); len(rest) > 1 && rest[0] == '!' && strings.Contains("rsa", rest[1:2]) {
		field.Text, l.At = rest[1:2], l.At+2
	}
	switch rest := l.rest(); {
	case strings.HasPrefix(rest, ":"):
		l.At++
		l.nested++
		field.Kids[1] = l.parts("}")
		l.nested--
	case strings.HasPrefix(rest, "}"):
		l.At++
	default:
		l.Fail(start-1, "this { is never closed")
	}
	return field, label
}

// escape reads what starts with a backslash.
func (l literal) escape(text []byte) []byte {
	rest := l.rest()
	c, digits, base := rest[1], 0, 16
	switch at := strings.IndexByte(`abfnrtv\'"`, c); {
	case l.formatted && (c == '{' || c == '}'):
		l.At++
		return append(text, '\\')
	case l.raw:
	case at >= 0:
		l.At += 2
		return append(text, "\a\b\f\n\r\t\v\\'\""[at])
	case c == '\n' || strings.HasPrefix(rest[1:], "\r\n"):
		l.skipLine()
		l.At++
		return text
	case c-'0' < 8:
		digits, base = len(rest[1:min(len(rest), 4)])-len(strings.TrimLeft(rest[1:min(len(rest), 4)], "01234567")), 8
	case c == 'x':
		digits = 2
	case (c == 'u' || c == 'U') && !l.bytes:
		digits = map[byte]int{'u': 4, 'U': 8}[c]
	case c == 'N' && !l.bytes:
		l.Fail(l.At, `\N{…} is not supported: write the character itself`)
	}
	if digits == 0 {
		l.At += 2
		return append(text, rest[:2]...)
	}
	from := base / 8 // an octal escape has no letter
	code, err := strconv.ParseUint(rest[from:min(from+digits, len(rest))], base, 31)
	if err != nil || from+digits > len(rest) || !utf8.ValidRune(rune(code)) {
		l.Fail(l.At, `\%c is not followed by the number of a character`, c)
	}
	if l.At += from + digits; l.bytes {
		return append(text, byte(code))
	}
	return utf8.AppendRune(text, rune(code))
}
