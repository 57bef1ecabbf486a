package json

import (
	"bytes"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// transient views bytes as a string that must not outlive them.
func transient(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// unquoted returns the text of a valid JSON string, in place if it has no escapes.
func unquoted(value jsontext.Value) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, value) // the decoder has checked it
	return text
}

// keyInto copies the text of a key, which as a rule is too short to be worth a search for escapes.
func keyInto(buffer []byte, key jsontext.Value) []byte {
	out := buffer[:0]
	for _, c := range key[1 : len(key)-1] {
		if c == '\\' {
			return append(out[:0], unquoted(key)...)
		}
		out = append(out, c)
	}
	return out
}

// Text returns a string's text, or any other value as it is written.
func Text(value jsontext.Value) string {
	if value[0] == '"' {
		return string(unquoted(value))
	}
	return string(value)
}

// Decode decodes a valid value. Whole numbers are ints, and a number that is too long for its type is text.
func Decode(value jsontext.Value) any { return decodeValue(Decoder(value), false) }

// Decoder returns a decoder of a valid value.
func Decoder(value jsontext.Value) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowDuplicateNames(true))
}

// decodeValue decodes the next value, which may have been through a mender.
func decodeValue(d *jsontext.Decoder, mended bool) any {
	token, _ := d.ReadToken() // the value has been checked
	switch token.Kind() {
	case '"':
		return token.String()
	case 't', 'f':
		return token.Bool()
	case '0':
		text := token.String()
		if word := notFiniteNumber(text); word != "" && mended {
			x, _ := strconv.ParseFloat(word, 64) // it knows these words
			return x
		}
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") && !format.MovesAsFloat(text) {
			return x
		}
		return text
	case '[':
		list := []any{}
		for d.PeekKind() != ']' {
			list = append(list, decodeValue(d, mended))
		}
		_, _ = d.ReadToken()
		return list
	case '{':
		object := map[string]any{}
		for d.PeekKind() != '}' {
			key := decodeValue(d, mended).(string)
			object[key] = decodeValue(d, mended)
		}
		_, _ = d.ReadToken()
		return object
	}
	return nil
}
