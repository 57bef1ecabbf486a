package py

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	fields "github.com/gospark-shell/gospark/internal/split"
)

func splitMembers() Members {
	return Members{
		"split(self, sep=None, maxsplit=-1) list":  split,
		"rsplit(self, sep=None, maxsplit=-1) list": splitFromEnd,
		"splitlines(self, keepends=False) list":    splitLines,
		"partition(self, sep) tuple": func(self, sep Value) Value {
			if before, after, found := strings.Cut(self.Text(), separator(sep)); found {
				return Tuple(self.part(before), sep, self.part(after))
			}
			return Tuple(self, Str(""), Str(""))
		},
		"rpartition(self, sep) tuple": func(self, sep Value) Value {
			if at := strings.LastIndex(self.Text(), separator(sep)); at >= 0 {
				return Tuple(self.part(self.text()[:at]), sep, self.part(self.text()[at+len(sep.text()):]))
			}
			return Tuple(Str(""), Str(""), self)
		},
	}
}

func separator(sep Value) string {
	if sep.Text() == "" {
		Raise(ValueError, "empty separator")
	}
	return sep.text()
}

func split(self, sep, most Value) Value {
	s, left := self.Text(), most.Int()
	if sep == None {
		return splitAtSpaces(self, left)
	}
	var room fields.Room
	var texts []string
	if left < 0 {
		texts = fields.Into(&room, s, separator(sep))
	} else {
		texts = strings.SplitN(s, separator(sep), left+1)
	}
	parts := newList(len(texts))
	parts.items = parts.items[:len(texts)]
	for i, text := range texts {
		if parts.items[i] = ascii(text); self.n&asciiBit == 0 {
			parts.items[i] = Str(text)
		}
	}
	return pointing(listKind, parts)
}

func splitAtSpaces(self Value, left int) Value {
	s, start := self.text(), -1
	parts := newList(min(strings.Count(s, " "), 1<<16) + 1)
	for i, r := range s {
		switch space := (r <= ' ' || r >= utf8.RuneSelf) && IsSpace(r); {
		case space && start >= 0:
			parts.items, start, left = append(parts.items, self.part(s[start:i])), -1, left-1
		case !space && start < 0:
			start = i
		}
		if start >= 0 && left == 0 {
			break
		}
	}
	if start >= 0 {
		parts.items = append(parts.items, self.part(s[start:]))
	}
	return pointing(listKind, parts)
}

func splitFromEnd(self, sep, most Value) Value {
	backwards := func(v Value) Value { return v.Slice(None, None, Int(-1)) }
	if sep != None {
		sep = backwards(sep)
	}
	parts := split(backwards(self), sep, most).list().items
	for i, part := range parts {
		parts[i] = backwards(part)
	}
	slices.Reverse(parts)
	return ListOf(parts)
}

func splitLines(self, keepEnds Value) Value {
	lines := List()
	for s := self.Text(); s != ""; {
		end, size := strings.IndexAny(s, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"), 0
		if end < 0 {
			end = len(s)
		} else if _, size = utf8.DecodeRuneInString(s[end:]); strings.HasPrefix(s[end:], "\r\n") {
			size = 2
		}
		if keepEnds.Truth() {
			end, size = end+size, 0
		}
		lines.Append(self.part(s[:end]))
		s = s[end+size:]
	}
	return lines
}

// The rest is for Go that holds a str as a string, and a list of them as a slice.

// Texts returns a list of strs.
func Texts(texts []string) Value {
	all := newList(len(texts))
	for _, text := range texts {
		all.items = append(all.items, Str(text))
	}
	return pointing(listKind, all)
}

// TextAt is texts[i].
func TextAt(texts []string, i int) string { return texts[place(i, len(texts), "list")] }

// Words is s.split().
func Words(s string) []string {
	if isASCII(s) && !strings.ContainsAny(s, "\x1c\x1d\x1e\x1f") {
		return strings.Fields(s)
	}
	return strings.FieldsFunc(s, IsSpace)
}

// Length is len(s).
func Length(s string) int { return utf8.RuneCountInString(s) }

// ParseInt is int(s).
func ParseInt(s string) Value {
	if n, err := strconv.Atoi(s); err == nil {
		return Int(n)
	}
	return parseInt(s, 10)
}
