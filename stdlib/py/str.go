package py

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func strMembers() Members {
	members := Members{
		"__new__(cls, object='', encoding=, errors='strict') str": func(_, v, encoding, errors Value) Value {
			if encoding.Given() {
				return Str(Decode(v.Data(), encoding.Text(), errors.Text()))
			}
			return ToStr(v)
		},
		"format(self, *args, **named) str": func(self, args, named Value) Value {
			return Str((&template{args: args.tuple(), named: named}).fill(self.Text()))
		},
		"format_map(self, mapping) str": func(self, named Value) Value { return Str((&template{named: named}).fill(self.Text())) },
		"encode(self, encoding='utf-8', errors='strict') bytes": func(self, encoding, errors Value) Value {
			return Bytes(Encode(self.Text(), encoding.Text(), errors.Text()))
		},
		"join(self, iterable) str": join,
		"replace(self, old, new, count=-1) str": func(self, old, with, n Value) Value {
			checkLength(len(self.Text())/max(len(old.Text()), 1), len(with.Text())/64)
			return Str(strings.Replace(self.Text(), old.Text(), with.Text(), n.Int()))
		},
		"removeprefix(self, prefix) str":  func(self, part Value) Value { return self.part(strings.TrimPrefix(self.Text(), part.Text())) },
		"removesuffix(self, suffix) str":  func(self, part Value) Value { return self.part(strings.TrimSuffix(self.Text(), part.Text())) },
		"strip(self, chars=None) str":     stripper(strings.Trim, strings.TrimFunc),
		"lstrip(self, chars=None) str":    stripper(strings.TrimLeft, strings.TrimLeftFunc),
		"rstrip(self, chars=None) str":    stripper(strings.TrimRight, strings.TrimRightFunc),
		"translate(self, table) str":      translate,
		"maketrans(x, y=, z='') dict":     translationTable,
		"expandtabs(self, tabsize=8) str": expandTabs,
	}
	return members.And(splitMembers()).And(searchMembers()).And(caseMembers()).And(testMembers()).And(paddingMembers())
}

// IsSpace reports whether Python takes a character for white space.
func IsSpace(r rune) bool { return r-0x1c <= 3 && r >= 0x1c || unicode.IsSpace(r) }

func join(self, items Value) Value {
	var out strings.Builder
	for i, item := range items.Items() {
		if !item.IsStr() {
			Raise(TypeError, "sequence item %d: expected str instance, %s found", i, item.TypeName())
		} else if i > 0 {
			out.WriteString(self.Text())
		}
		out.WriteString(item.text())
	}
	return Str(out.String())
}

func stripper(trim func(s, chars string) string, trimFunc func(string, func(rune) bool) string) any {
	return func(self, chars Value) Value {
		if chars == None {
			return self.part(trimFunc(self.Text(), IsSpace))
		}
		return self.part(trim(self.Text(), chars.Text()))
	}
}

func translate(self, table Value) Value {
	var out strings.Builder
	for _, r := range self.Text() {
		switch to := table.Get(Int(int(r))); {
		case !to.Given():
			out.WriteRune(r)
		case to.IsInt():
			out.WriteString(chr(to).text())
		case to != None:
			out.WriteString(to.Text())
		}
	}
	return Str(out.String())
}

func translationTable(from, to, dropped Value) Value {
	table := Dict()
	if !to.Given() {
		for key, value := range from.Entries() {
			if key.IsStr() {
				key = ord(key)
			}
			table.Set(key, value)
		}
		return table
	}
	if Len(from) != Len(to) {
		Raise(ValueError, "the first two maketrans arguments must have equal length")
	}
	for i, key := range from.Items() {
		table.Set(ord(key), ord(to.At(i)))
	}
	dropped.Each(func(key Value) { table.Set(ord(key), None) })
	return table
}

func expandTabs(self, size Value) Value {
	var out strings.Builder
	column := 0
	for _, r := range self.Text() {
		if r != '\t' {
			out.WriteRune(r)
			if column++; r == '\n' || r == '\r' {
				column = 0
			}
		} else if size.Int() > 0 {
			spaces := repeat(Str(" "), size.Int()-column%size.Int()).text()
			out.WriteString(spaces)
			column += len(spaces)
		}
	}
	return Str(out.String())
}

func searchMembers() Members {
	// window returns the part to search, and how many characters come before it. That is -1 if it starts past its end.
	window := func(self, start, stop Value) (string, int) {
		if start == None && stop == None {
			return self.Text(), 0
		}
		s := cut(Len(self), start, stop, None)
		if s.start > s.stop || start != None && start.Int() > Len(self) {
			return "", -1
		}
		return self.substring(s.start, s.stop).text(), s.start
	}
	members := Members{"count(self, sub, start=None, end=None) int": func(self, sub, start, stop Value) Value {
		if text, before := window(self, start, stop); before >= 0 {
			return Int(strings.Count(text, sub.Text()))
		}
		return Int(0)
	}}
	for name, search := range map[string]func(s, sub string) int{"find": strings.Index, "index": strings.Index, "rfind": strings.LastIndex, "rindex": strings.LastIndex} {
		members[name+"(self, sub, start=None, end=None) int"] = func(self, sub, start, stop Value) Value {
			text, before := window(self, start, stop)
			if at := search(text, sub.Text()); at >= 0 && before >= 0 {
				return Int(before + Len(self.part(text[:at])))
			} else if strings.HasSuffix(name, "index") {
				Raise(ValueError, "substring not found")
			}
			return Int(-1)
		}
	}
	for name, has := range map[string]func(s, part string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix} {
		members[name+"(self, part, start=None, end=None) bool"] = func(self, parts, start, stop Value) Value {
			text, before := window(self, start, stop)
			if parts.kind() != tupleKind {
				return Bool(has(text, parts.Text()) && before >= 0)
			}
			for _, part := range parts.tuple() {
				if has(text, part.Text()) {
					return Bool(before >= 0)
				}
			}
			return False
		}
	}
	return members
}

func lower(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return cases.Lower(language.Und).String(s)
}

func upper(s string) string {
	if isASCII(s) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

func isCased(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsTitle(r) }

// recased changes each character, given whether the one before has a case.
func recased(change func(r rune, follows bool) string) func(string) string {
	return func(s string) string {
		var out strings.Builder
		follows := false
		for _, r := range s {
			out.WriteString(change(r, follows))
			follows = isCased(r)
		}
		return out.String()
	}
}

func titled(r rune, follows bool) string {
	if follows {
		return lower(string(r))
	} else if r == 'ß' {
		return "Ss"
	}
	return string(unicode.ToTitle(r))
}

func caseMembers() Members {
	members := Members{}
	for name, change := range map[string]func(string) string{
		"lower": lower, "upper": upper, "title": recased(titled),
		"casefold": func(s string) string { return cases.Fold().String(s) },
		"capitalize": func(s string) string {
			_, size := utf8.DecodeRuneInString(s)
			return recased(titled)(s[:size]) + lower(s[size:])
		},
		"swapcase": recased(func(r rune, _ bool) string {
			if unicode.IsUpper(r) {
				return lower(string(r))
			}
			return upper(string(r))
		}),
	} {
		members[name+"(self) str"] = func(self Value) Value {
			if changed := change(self.Text()); self.n&asciiBit != 0 {
				return ascii(changed)
			} else {
				return Str(changed)
			}
		}
	}
	return members
}

// IsWordCharacter reports whether a character is a letter, a number or an underscore.
func IsWordCharacter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

func testMembers() Members {
	all := func(is func(rune) bool) func(string) bool {
		return func(s string) bool { return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !is(r) }) }
	}
	only := func(is func(rune) bool) func(string) bool {
		return func(s string) bool {
			return strings.ContainsFunc(s, is) && !strings.ContainsFunc(s, func(r rune) bool { return isCased(r) && !is(r) })
		}
	}
	members := Members{}
	for name, test := range map[string]func(string) bool{
		"isalpha": all(unicode.IsLetter), "isdecimal": all(unicode.IsDigit), "isspace": all(IsSpace), "isascii": isASCII,
		"isdigit": all(func(r rune) bool {
			return unicode.IsDigit(r) || r > unicode.MaxASCII && strings.ContainsRune("¹²³⁰⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨", r)
		}),
		"isnumeric": all(func(r rune) bool {
			return unicode.IsNumber(r) || r > unicode.MaxASCII && strings.ContainsRune("零一二三四五六七八九十百千万亿", r)
		}),
		"isalnum":      all(func(r rune) bool { return r != '_' && IsWordCharacter(r) }),
		"isprintable":  func(s string) bool { return s == "" || all(unicode.IsPrint)(s) },
		"isidentifier": func(s string) bool { return all(IsWordCharacter)(s) && !unicode.IsNumber([]rune(s)[0]) },
		"islower":      only(unicode.IsLower), "isupper": only(unicode.IsUpper),
		"istitle": func(s string) bool { return strings.ContainsFunc(s, isCased) && recased(titled)(s) == s },
	} {
		members[name+"(self) bool"] = func(self Value) Value { return Bool(test(self.Text())) }
	}
	return members
}

func paddingMembers() Members {
	pad := func(self, width, fill Value, align byte) Value {
		if checkLength(width.Int(), 1); Len(fill) != 1 {
			Raise(TypeError, "The fill character must be exactly one character long")
		}
		return Str(spec{width: width.Int(), fill: fill.Text(), align: align}.pad("", self.Text()))
	}
	return Members{
		"ljust(self, width, fillchar=' ') str": func(self, width, fill Value) Value { return pad(self, width, fill, '<') },
		"rjust(self, width, fillchar=' ') str": func(self, width, fill Value) Value { return pad(self, width, fill, '>') },
		"center(self, width, fillchar=' ') str": func(self, width, fill Value) Value {
			if missing := width.Int() - Len(self); missing > 0 && missing&width.Int()&1 == 1 { // the odd one goes to the left
				self = Add(fill, self)
			}
			return pad(self, width, fill, '^')
		},
		"zfill(self, width) str": func(self, width Value) Value {
			c := textCursor{self.Text()}
			c.take("+-")
			checkLength(width.Int(), 1)
			return Str(spec{width: width.Int(), fill: "0", align: '='}.pad(strings.TrimSuffix(self.text(), c.rest), c.rest))
		},
	}
}
