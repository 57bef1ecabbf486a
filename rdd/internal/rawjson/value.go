package rawjson

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Value is text that starts with a value that has been checked. What follows that is of no account.
type Value string

// Kind returns the first byte of a value, but '0' for any number and 't' for a truth value.
// The empty Value is null.
func (v Value) Kind() byte {
	switch first := at(string(v), 0); first {
	case '"', '[', '{', 't', 'n':
		return first
	case 'f':
		return 't'
	case 0:
		return 'n'
	}
	return '0'
}

// length returns how much of the text is the value.
func (v Value) length() int {
	switch v[0] {
	case '"':
		return v.endOfText(0)
	case '[', '{':
		return v.endOfNested()
	}
	i := 1
	for i < len(v) && v[i] > ' ' && v[i] != ',' && v[i]|0x20 != '}' {
		i++
	}
	return i
}

// endOfText returns the index after the string whose quote is at i.
func (v Value) endOfText(i int) int {
	for i = v.plainUntil(i + 1); v[i] == '\\'; {
		i = v.plainUntil(i + 2)
	}
	return i + 1
}

// plainUntil returns the index of the first quote or backslash from i on.
func (v Value) plainUntil(i int) int {
	for ; i+8 <= len(v); i += 8 {
		w := word(string(v[i : i+8]))
		if odd := (((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)) &^ w & tops; odd != 0 {
			return i + bits.TrailingZeros64(odd)/8
		}
	}
	for v[i] != '"' && v[i] != '\\' {
		i++
	}
	return i
}

func (v Value) endOfNested() int {
	for i, depth := 1, 1; ; i++ {
		switch v[i] {
		case '"':
			i = v.endOfText(i) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

// next takes the text from an opening bracket, or from the end of an item, to the next
// item. At the closing bracket it reports false, and returns what follows that.
func (v Value) next() (rest Value, ok bool) {
	i := SkipSpace(string(v), 0)
	if v[i]|0x20 != '}' {
		i = SkipSpace(string(v), i+1)
	}
	if v[i]|0x20 == '}' { // or ]
		return v[i+1:], false
	}
	return v[i:], true
}

// member splits the text that starts with a key.
func (v Value) member() (key string, value Value) {
	key, end := v.text()
	return key, v[SkipSpace(string(v), SkipSpace(string(v), end)+1):]
}

// text returns the text of a string, and where that ends.
func (v Value) text() (text string, end int) {
	if end = v.plainUntil(1); v[end] == '"' {
		return string(v[1:end]), end + 1
	}
	end = v.endOfText(0)
	return Unquote(string(v[:end])), end
}

// Part returns what an object has at a key, or a list at an index. It is empty if there is no such value.
func (v Value) Part(key string, index int) Value {
	kind := v.Kind()
	if kind != '{' && (kind != '[' || index < 0) {
		return ""
	}
	for v, ok := v.next(); ok; v, ok = v[v.length():].next() {
		name := ""
		if kind == '{' {
			name, v = v.member()
		}
		if kind == '{' && name == key || kind == '[' && index == 0 {
			return v
		}
		index--
	}
	return ""
}

// AppendElements appends those of a list.
func (v Value) AppendElements(to []Value) []Value {
	for v, ok := v.next(); ok; {
		n := v.length()
		to = append(to, v[:n])
		v, ok = v[n:].next()
	}
	return to
}

// Decode returns a value as a string, a bool, a number, a []any, a map[string]any or nil. Whole
// numbers are ints, and a number that is too long for its type is text. The strings share v's memory.
func (v Value) Decode(wanted batch.Parts) any {
	if v == "" {
		return nil
	}
	value, _ := v.decode(wanted)
	return value
}

func (v Value) decode(wanted batch.Parts) (value any, rest Value) {
	switch v.Kind() {
	case '[':
		return v.decodeList()
	case '{':
		return v.decodeObject(wanted)
	}
	n := v.length()
	switch text := string(v[:n]); v.Kind() {
	case '"':
		value = Unquote(text)
	case 't':
		value = text == "true"
	case '0':
		switch t, n, x := Value(text).Number(); t {
		case batch.Int:
			value = n
		case batch.Float:
			value = x
		default:
			value = text
		}
	}
	return value, v[n:]
}

func (v Value) decodeList() (list []any, rest Value) {
	var few [8]any
	elements := few[:0]
	v, ok := v.next()
	for ; ok; v, ok = v.next() {
		var element any
		element, v = v.decode(nil)
		elements = append(elements, element)
	}
	return append(make([]any, 0, len(elements)), elements...), v
}

func (v Value) decodeObject(wanted batch.Parts) (object map[string]any, rest Value) {
	object = map[string]any{}
	v, ok := v.next()
	for ; ok; v, ok = v.next() {
		var key string
		key, v = v.member()
		if parts, isWanted := wanted[key]; isWanted || wanted == nil {
			object[key], v = v.decode(parts)
		} else {
			v = v[v.length():]
		}
	}
	return object, v
}

// Text returns the text of a string.
func (v Value) Text() string {
	text, _ := v.text()
	return text
}

// Number returns the type that Decode gives a number, and its value if that is int or float64.
func (v Value) Number() (t *batch.Type, n int, x float64) {
	text := string(v[:v.length()])
	if x, _, ok := batch.ParseDecimal(text, '.'); ok && len(text) < 16 {
		return batch.Float, 0, x
	}
	if digits(text, 1) == len(text) {
		if n, err := strconv.Atoi(text); err == nil {
			return batch.Int, n, 0
		}
		return batch.String, 0, 0
	}
	if x, err := strconv.ParseFloat(NumberText(text), 64); err == nil && !batch.MovesAsFloat(text) {
		return batch.Float, 0, x
	}
	return batch.String, 0, 0
}

// NumberText returns a number as strconv reads it.
func NumberText(number string) string {
	if number == "-NaN" {
		return "NaN"
	}
	return number
}

// Observe adds a value to a shape, as Shape.Observe would add it once it is decoded.
func (v Value) Observe(shape *batch.Shape) (rest Value) {
	kind := v.Kind()
	switch kind {
	case 'n':
		if shape.Null = true; v == "" {
			return ""
		}
	case '"':
		shape.Add(batch.String)
	case 't':
		shape.Add(batch.Bool)
	case '0':
		t, _, _ := v.Number()
		shape.Add(t)
	case '[':
		shape.Add(batch.ListType)
	case '{':
		shape.Add(batch.ObjectType)
	}
	if kind != '[' && kind != '{' {
		return v[v.length():]
	}
	v, ok := v.next()
	for ; ok; v, ok = v.next() {
		if kind == '[' {
			v = v.Observe(shape.OfElements())
		} else {
			key, value := v.member()
			v = value.Observe(shape.At(key))
		}
	}
	return v
}

// escapes are what may follow a backslash, but for u, and escaped what each means.
const escapes, escaped = `"\/bfnrt`, "\"\\/\b\f\n\r\t"

// Unquote returns the text of a string that has been checked, in place if it has no escapes.
func Unquote(quoted string) string {
	text := quoted[1 : len(quoted)-1]
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for {
		plain, rest, found := strings.Cut(text, `\`)
		if out = append(out, plain...); !found {
			return string(out)
		}
		if rest[0] != 'u' {
			out, text = append(out, escaped[strings.IndexByte(escapes, rest[0])]), rest[1:]
			continue
		}
		r := hexadecimal(rest[1:])
		if text = rest[5:]; utf16.IsSurrogate(r) && strings.HasPrefix(text, `\u`) {
			if pair := utf16.DecodeRune(r, hexadecimal(text[2:])); pair != utf8.RuneError {
				r, text = pair, text[6:]
			}
		}
		out = utf8.AppendRune(out, r) // half of a pair becomes U+FFFD
	}
}

func hexadecimal(text string) rune {
	code, _ := strconv.ParseUint(text[:4], 16, 16)
	return rune(code)
}
