package py

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
)

func bytesMembers() Members {
	return Members{
		"__new__(cls, source=, encoding=, errors='strict') bytes": func(_, source, name, errors Value) Value {
			if source.IsStr() {
				return Bytes(Encode(source.text(), name.Text(), errors.Text()))
			} else if source.IsInt() {
				return Mul(Bytes("\x00"), source)
			}
			var data []byte
			source.Or(Tuple()).Each(func(n Value) {
				if data = append(data, byte(n.Int())); uint(n.Int()) > 255 {
					Raise(ValueError, "bytes must be in range(0, 256)")
				}
			})
			return Bytes(string(data))
		},
		"hex(self) str": func(self Value) Value { return Str(hex.EncodeToString([]byte(self.Data()))) },
		"decode(self, encoding='utf-8', errors='strict') str": func(self, name, errors Value) Value {
			return Str(Decode(self.Data(), name.Text(), errors.Text()))
		},
	}
}

// codec returns the encoding that Python has by a name, or nil for UTF-8.
func codec(name string) encoding.Encoding {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	switch name {
	case "utf-8", "utf8":
		return nil
	case "utf-8-sig":
		return unicode.UTF8BOM
	case "utf-16":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	found, _ := ianaindex.IANA.Encoding(strings.NewReplacer("latin-1", "latin1", "cp125", "windows-125", "us-ascii", "us", "ascii", "us").Replace(name))
	if found == nil {
		Refuse("the encoding %s", name)
	}
	return found
}

// substitute returns what stands for a character that an encoding lacks.
func substitute(errors, replacement string, strict *Exception) string {
	switch errors {
	case "ignore":
		return ""
	case "replace":
		return replacement
	case "strict":
		panic(strict)
	}
	panic(&Refusal{"errors='" + errors + "'"})
}

// Encode is str.encode.
func Encode(text, name, errors string) string {
	c := codec(name)
	if c == nil {
		return text
	} else if data, err := c.NewEncoder().String(text); err == nil {
		return data
	}
	var out strings.Builder
	for _, r := range text {
		data, err := c.NewEncoder().String(string(r))
		if err != nil {
			data = substitute(errors, "?", Error(UnicodeEncodeError, "'%s' codec can't encode character '%s'", name, escape(r)))
		}
		out.WriteString(data)
	}
	return out.String()
}

// Decode is bytes.decode.
func Decode(data, name, errors string) string {
	c := codec(name)
	if c == nil && utf8.ValidString(data) {
		return data
	} else if c == nil {
		c = unicode.UTF8
	}
	text, _ := c.NewDecoder().String(data) // it replaces what it cannot read
	if !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	return strings.ReplaceAll(text, "\uFFFD", substitute(errors, "\uFFFD", Error(UnicodeDecodeError, "'%s' codec can't decode some bytes", name)))
}
