package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// JSON reads objects as rows: one after another, or inside an array. A row
// that is not an object has the one key "value".
type JSON struct {
	Columns
	Files   []File
	Layouts []JSONLayout // one for each file
	Splits  []Split
	Nulls   []string
}

// JSONLayout is how a file holds its rows.
type JSONLayout struct {
	Start int64 // past a byte order mark
	Lines bool  // one row a line, so the file can be split
}

// Partitions returns the number of splits.
func (j *JSON) Partitions() int { return len(j.Splits) }

// Read emits the rows of one split.
func (j *JSON) Read(partition int, need []bool, emit batch.Sink) error {
	split := j.Splits[partition]
	file := j.Files[split.File]
	if err := file.unchanged(); err != nil {
		return err
	}
	out := newBuilder(j.Columns, need, file.place, emit)
	buffers := make([]*buffer, len(j.Columns))
	for i := range out.buffers {
		buffers[out.buffers[i].index] = &out.buffers[i]
	}
	keys := newKeyIndex(j.Schema().Names())
	var row int
	err := j.eachRow(split, func(offset int64) {
		row = out.addRow(offset)
		for i := range out.buffers {
			out.buffers[i].missing[row] = true // until its key is met
		}
	}, func(key []byte, value jsontext.Value, offset int64) error {
		i := keys.find(key)
		if i < 0 {
			return fmt.Errorf("%s: the key %s is new (the input is large, so its columns came from a sample); pass rdd.ColumnType(%[2]s, %s) to add it",
				file.place(offset), core.Quoted(string(key)), zeroLike(value))
		}
		if buf := buffers[i]; buf != nil && value[0] != 'n' && !j.store(buf, row, value) {
			return misfit(file.place(offset), buf.Column, jsonText(value))
		}
		return nil
	}, func() {
		for i := range out.buffers {
			if buf := &out.buffers[i]; buf.missing[row] {
				buf.setMissing(row)
			}
		}
	})
	if err == nil {
		out.flush()
	}
	return err
}

func zeroLike(value jsontext.Value) string {
	switch value.Kind() {
	case '0':
		return "0.0"
	case 't', 'f':
		return "false"
	case '[':
		return "[]any{}"
	case '{':
		return "map[string]any{}"
	}
	return `""`
}

// store puts a value that is not null in its column, and reports whether it fits.
func (j *JSON) store(buf *buffer, row int, value jsontext.Value) bool {
	kind := value.Kind()
	if kind == '"' && j.meansMissing(buf, transient(unquoted(value))) {
		return true
	}
	buf.missing[row] = false
	switch {
	case buf.Kind == String:
		buf.texts[row] = jsonText(value)
		return kind == '"' || buf.Forced || kind == '0'
	case buf.Kind == Mixed:
		batch.Values[any](buf.vector)[row] = jsonValue(value)
	case buf.Kind == List && kind == '[':
		batch.Values[[]any](buf.vector)[row] = jsonValue(value).([]any)
	case buf.Kind == Object && kind == '{':
		batch.Values[map[string]any](buf.vector)[row] = jsonValue(value).(map[string]any)
	case kind == '"':
		text := transient(unquoted(value))
		return (buf.Kind == Time || buf.Forced || buf.Kind == Float && notFinite(text)) && buf.parse(row, text)
	default:
		return buf.parse(row, transient(value))
	}
	return true
}

func (j *JSON) meansMissing(buf *buffer, text string) bool {
	typed := buf.Kind != String && buf.Kind != Mixed
	return slices.Contains(j.Nulls, text) || typed && (text == "" || nullWord(text) != 0)
}

// notFinite reports the strings that stand for the numbers that JSON lacks.
func notFinite(text string) bool { return text == "NaN" || text == "Infinity" || text == "-Infinity" }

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

// jsonText returns a string's text, or any other value as it is written.
func jsonText(value jsontext.Value) string {
	if value[0] == '"' {
		return string(unquoted(value))
	}
	return string(value)
}

// jsonValue decodes a valid value. Whole numbers are ints, or text if too long for one.
func jsonValue(value jsontext.Value) any { return decodeValue(decoderOf(value)) }

func decoderOf(value jsontext.Value) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowDuplicateNames(true))
}

func decodeValue(d *jsontext.Decoder) any {
	token, _ := d.ReadToken() // the value has been checked
	switch token.Kind() {
	case '"':
		return token.String()
	case 't', 'f':
		return token.Bool()
	case '0':
		text := token.String()
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
			return x
		}
		return text
	case '[':
		list := []any{}
		for d.PeekKind() != ']' {
			list = append(list, decodeValue(d))
		}
		_, _ = d.ReadToken()
		return list
	case '{':
		object := map[string]any{}
		for d.PeekKind() != '}' {
			key := decodeValue(d).(string)
			object[key] = decodeValue(d)
		}
		_, _ = d.ReadToken()
		return object
	}
	return nil
}

// keyIndex finds a key's column. Rows mostly list their keys in one order, so it tries the next one first.
type keyIndex struct {
	names []string
	index map[string]int
	next  int
}

func newKeyIndex(names []string) *keyIndex {
	k := &keyIndex{index: map[string]int{}}
	for _, name := range names {
		k.add(name)
	}
	return k
}

func (k *keyIndex) add(name string) int {
	k.index[name], k.names = len(k.names), append(k.names, name)
	return len(k.names) - 1
}

func (k *keyIndex) find(key []byte) int {
	i := k.next
	if i >= len(k.names) || k.names[i] != string(key) {
		var ok bool
		if i, ok = k.index[string(key)]; !ok {
			return -1
		}
	}
	k.next = (i + 1) % len(k.names)
	return i
}

// eachRow visits the members of each row of a split. Keys and values are valid during the call only.
func (j *JSON) eachRow(split Split, begin func(offset int64), member func([]byte, jsontext.Value, int64) error, end func()) error {
	file, layout := j.Files[split.File], j.Layouts[split.File]
	from, to, err := layout.bounds(file, split)
	if err != nil || from >= to {
		return err
	}
	s, err := file.open(from)
	if err != nil {
		return err
	}
	defer s.close()
	d := jsontext.NewDecoder(io.LimitReader(s, to-from))
	var key []byte
	for from+d.InputOffset() <= split.End || layout.Lines && file.seekable() {
		kind := d.PeekKind()
		if !layout.Lines && (kind == '[' && d.StackDepth() == 0 || kind == ']') {
			if _, err := d.ReadToken(); err != nil {
				return syntaxError(file, from, d, err)
			}
			continue
		}
		if kind != '{' {
			value, err := d.ReadValue()
			if err != nil {
				return syntaxError(file, from, d, err)
			}
			begin(from + d.InputOffset() - int64(len(value)))
			if value[0] != 'n' {
				if err := member([]byte("value"), value, from+d.InputOffset()); err != nil {
					return err
				}
			}
			end()
			continue
		}
		_, _ = d.ReadToken() // it has been peeked at
		begin(from + d.InputOffset())
		for d.PeekKind() != '}' {
			value, err := d.ReadValue()
			if err == nil {
				key = append(key[:0], unquoted(value)...)
				value, err = d.ReadValue()
			}
			if err != nil {
				return syntaxError(file, from, d, err)
			}
			if err := member(key, value, from+d.InputOffset()); err != nil {
				return err
			}
		}
		if _, err := d.ReadToken(); err != nil {
			return syntaxError(file, from, d, err)
		}
		end()
	}
	return nil
}

// bounds returns the range of text that holds a split's rows.
func (l JSONLayout) bounds(f File, split Split) (from, to int64, err error) {
	from, to = l.Start, toEnd
	if split.Start > 0 {
		if !l.Lines {
			return 0, 0, nil
		}
		if from, err = lineAfter(f, split.Start); err != nil {
			return 0, 0, err
		}
	}
	if l.Lines && f.seekable() && split.End < f.Size {
		to, err = lineAfter(f, split.End)
	}
	return from, to, err
}

// syntaxError words a decoder's error. It returns nil for the end of the input.
func syntaxError(f File, base int64, d *jsontext.Decoder, err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		if errors.Is(err, io.EOF) {
			return nil
		}
		return errors.Unwrap(err) // the stream's own, which names the file
	}
	offset := base + syntax.ByteOffset
	rest := d.UnreadBuffer()
	rest = rest[min(max(syntax.ByteOffset-d.InputOffset(), 0), int64(len(rest))):]
	switch r, size := utf8.DecodeRune(rest); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the JSON stops in the middle of a value", f.place(offset))
	case r == utf8.RuneError && size == 1:
		return notUTF8(f, offset)
	case bytes.HasPrefix(rest, []byte("NaN")), bytes.HasPrefix(rest, []byte("Infinity")):
		return fmt.Errorf("%s is not valid JSON: it has no NaN or Infinity; write null", f.place(offset))
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("/*")):
		return fmt.Errorf("%s is not valid JSON: it has no comments", f.place(offset))
	}
	return fmt.Errorf("%s is not valid JSON: %w", f.place(offset), syntax.Err)
}
