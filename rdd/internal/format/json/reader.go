package json

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Reader reads objects as rows: one after another, or inside an array. A row
// that is not an object has the one key "value".
type Reader struct {
	format.Columns
	Files   []format.File
	Layouts []Layout // one for each file
	Splits  []format.Split
	Nulls   []string
}

// Layout is how a file holds its rows.
type Layout struct {
	Start int64 // past a byte order mark
	Lines bool  // one row a line, so the file can be split
}

// Partitions returns the number of splits.
func (j *Reader) Partitions() int { return len(j.Splits) }

// FileOf implements format.Table.
func (j *Reader) FileOf(partition int) filesys.File { return j.Files[j.Splits[partition].File].File }

// Bytes implements format.Reader.
func (j *Reader) Bytes() int64 { return format.TextSize(j.Files) }

// Read emits the rows of one split.
func (j *Reader) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	need := scan.Need
	split := j.Splits[partition]
	file := j.Files[split.File].In(ctx)
	if err := file.Unchanged(); err != nil {
		return err
	}
	out := format.NewBuilder(j.Columns, need, file.Place, emit)
	buffers := make([]*format.Buffer, len(j.Columns))
	for i := range out.Buffers {
		buffers[out.Buffers[i].Index] = &out.Buffers[i]
	}
	keys := newKeyIndex(j.Schema().Names())
	var row int
	err := j.Layouts[split.File].eachRow(file, split, func(offset int64) {
		row = out.AddRow(offset)
		for i := range out.Buffers {
			out.Buffers[i].Missing[row] = true // until its key is met
		}
	}, func(key []byte, value jsontext.Value, offset int64) error {
		i := keys.find(key)
		if i < 0 && len(out.Buffers) < len(buffers) {
			return nil // the job takes only some columns, and this is not one of them
		} else if i < 0 {
			return fmt.Errorf("%s: the key %s is new (the input is large, so its columns came from a sample); pass rdd.ColumnType(%[2]s, %s) to add it",
				file.Place(offset), core.Quoted(string(key)), zeroLike(value))
		}
		if buf := buffers[i]; buf != nil && value[0] != 'n' && !j.store(buf, row, value) {
			return format.Misfit(file.Place(offset), buf.Column, fileText(value))
		}
		return nil
	}, func() {
		for i := range out.Buffers {
			if buf := &out.Buffers[i]; buf.Missing[row] {
				buf.SetMissing(row)
			}
		}
	})
	if err == nil {
		out.Flush()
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
func (j *Reader) store(buf *format.Buffer, row int, value jsontext.Value) bool {
	kind := value.Kind()
	if kind == '"' && j.meansMissing(buf, transient(unquoted(value))) {
		return true
	}
	buf.Missing[row] = false
	switch {
	case buf.Kind == format.String:
		buf.Texts[row] = fileText(value)
		return kind == '"' || buf.Forced || kind == '0'
	case buf.Kind == format.Mixed:
		batch.Values[any](buf.Vector)[row] = decodeValue(Decoder(value), true)
	case buf.Kind == format.List && kind == '[':
		batch.Values[[]any](buf.Vector)[row] = decodeValue(Decoder(value), true).([]any)
	case buf.Kind == format.Object && kind == '{':
		batch.Values[map[string]any](buf.Vector)[row] = decodeValue(Decoder(value), true).(map[string]any)
	case kind == '"':
		text := transient(unquoted(value))
		return (buf.Kind == format.Time || buf.Forced || buf.Kind == format.Float && notFinite(text)) && buf.Parse(row, text)
	default:
		return buf.Parse(row, numberText(value))
	}
	return true
}

func (j *Reader) meansMissing(buf *format.Buffer, text string) bool {
	typed := buf.Kind != format.String && buf.Kind != format.Mixed
	return slices.Contains(j.Nulls, text) || typed && (text == "" || format.NullWord(text) != 0)
}

// notFinite reports the strings that stand for the numbers that JSON lacks.
func notFinite(text string) bool { return text == "NaN" || text == "Infinity" || text == "-Infinity" }

// numberText returns a number, or a truth value, as the file has it. It must not outlive value.
func numberText(value jsontext.Value) string {
	return cmp.Or(notFiniteNumber(transient(value)), transient(value))
}

// fileText is Text for a value that has been through a mender.
func fileText(value jsontext.Value) string {
	if value[0] == '"' {
		return Text(value)
	}
	return asWritten(value)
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
func (l Layout) eachRow(file format.File, split format.Split, begin func(offset int64), member func([]byte, jsontext.Value, int64) error, end func()) error {
	from, to, err := l.bounds(file, split)
	if err != nil || from >= to {
		return err
	}
	s, err := file.OpenText(from)
	if err != nil {
		return err
	}
	defer s.Close()
	text := &rowLimit{in: newMender(io.LimitReader(s, to-from))}
	d := jsontext.NewDecoder(text)
	var key []byte
	for from+d.InputOffset() <= split.End || l.Lines && file.Splittable() {
		text.rowStart = d.InputOffset()
		kind := d.PeekKind()
		if !l.Lines && (kind == '[' && d.StackDepth() == 0 || kind == ']') {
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
				key = keyInto(key, value)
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

// maxRow is the longest row, in bytes.
const maxRow = 256 << 20

var errLongRow = errors.New("the row is too long")

// rowLimit stops a decoder, which asks for more only while its row is unfinished.
type rowLimit struct {
	in             io.Reader
	rowStart, read int64
}

func (r *rowLimit) Read(p []byte) (int, error) {
	if r.read-r.rowStart > maxRow {
		return 0, errLongRow
	}
	n, err := r.in.Read(p)
	r.read += int64(n)
	return n, err
}

// bounds returns the range of text that holds a split's rows.
func (l Layout) bounds(f format.File, split format.Split) (from, to int64, err error) {
	from, to = l.Start, format.ToEnd
	if split.Start > 0 {
		if !l.Lines {
			return 0, 0, nil
		}
		if from, err = format.LineAfter(f, split.Start); err != nil {
			return 0, 0, err
		}
	}
	if l.Lines && f.Splittable() && split.End < f.Size {
		to, err = format.LineAfter(f, split.End)
	}
	return from, to, err
}

// syntaxError words a decoder's error. It returns nil for the end of the input.
func syntaxError(f format.File, base int64, d *jsontext.Decoder, err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		if errors.Is(err, io.EOF) {
			return nil
		}
		if errors.Is(err, errLongRow) {
			return fmt.Errorf("%s: a row is longer than %d MiB, the limit: put the rows in one array, or one on each line", f.Place(base+d.InputOffset()), maxRow>>20)
		}
		return errors.Unwrap(err) // the stream's own, which names the file
	}
	offset := base + syntax.ByteOffset
	rest := d.UnreadBuffer()
	rest = rest[min(max(syntax.ByteOffset-d.InputOffset(), 0), int64(len(rest))):]
	switch r, size := utf8.DecodeRune(rest); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the JSON stops in the middle of a value", f.Place(offset))
	case r == utf8.RuneError && size == 1:
		return format.NotUTF8(f, offset)
	case bytes.HasPrefix(rest, []byte("```")):
		return fmt.Errorf("%s is not valid JSON: take out the ``` lines of Markdown around it", f.Place(offset))
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("/*")):
		return fmt.Errorf("%s is not valid JSON: it has no comments", f.Place(offset))
	}
	return fmt.Errorf("%s is not valid JSON: %w", f.Place(offset), syntax.Err)
}
