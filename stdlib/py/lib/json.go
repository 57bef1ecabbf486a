package lib

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var jsonError = new(py.Class)

func init() {
	Define("json", jsonModule)
	jsonError.Define("json.decoder.JSONDecodeError", nil, py.ValueError).Complete()
}

func jsonModule() py.Members {
	const options = "*, ensure_ascii=True, indent=None, separators=None, default=None, sort_keys=False)"
	return py.Members{
		"JSONDecodeError": jsonError,
		"loads(s)":        loadJSON,
		"load(fp)":        func(file py.Value) py.Value { return loadJSON(file.Method("read")) },
		"dumps(obj, " + options + " str": func(v, ascii, indent, separators, fallback, sorted py.Value) py.Value {
			return dumpJSON([]py.Value{v, ascii, indent, separators, fallback, sorted})
		},
		"dump(obj, fp, " + options: func(args []py.Value) py.Value {
			args[1].Method("write", dumpJSON(append(args[:1:1], args[2:]...)))
			return py.None
		},
	}
}

// decoders spares each row of a file a buffer of its own.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

func loadJSON(text py.Value) py.Value {
	if !text.IsStr() {
		text = text.Method("decode")
	}
	d := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(d)
	d.Reset(strings.NewReader(text.Text()), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	r := jsonReader{d, text.Text()}
	v := r.value()
	if rest := strings.TrimLeft(r.text[d.InputOffset():], " \t\r\n"); rest != "" {
		r.fail("Extra data", rest)
	}
	return v
}

type jsonReader struct {
	*jsontext.Decoder
	text string
}

func (r jsonReader) fail(what, rest string) {
	before := []rune(r.text[:len(r.text)-len(rest)])
	line := string(before)[strings.LastIndexByte(string(before), '\n')+1:]
	row, column := strings.Count(string(before), "\n")+1, len([]rune(line))+1
	e := py.Error(jsonError, "%s: line %d column %d (char %d)", what, row, column, len(before))
	e.Value.With("msg", py.Str(what)).With("doc", py.Str(r.text)).With("pos", py.Int(len(before))).With("lineno", py.Int(row)).With("colno", py.Int(column))
	panic(e)
}

func (r jsonReader) token() jsontext.Token {
	token, err := r.ReadToken()
	if err != nil {
		r.explain()
	}
	return token
}

// explain fails with Python's words for what is wrong with the next token.
func (r jsonReader) explain() {
	trimmed := func(text string) string { return strings.TrimLeft(text, " \t\r\n") }
	rest := trimmed(r.text[r.InputOffset():])
	in, length := r.StackIndex(r.StackDepth())
	isName, mark := in == '{' && length%2 == 0, ","
	if in == '{' && !isName {
		mark = ":"
	}
	if in != 0 && length > 0 {
		after, found := strings.CutPrefix(rest, mark)
		if after = trimmed(after); !found {
			r.fail("Expecting '"+mark+"' delimiter", rest)
		} else if isName && strings.HasPrefix(after, "}") {
			r.fail("Illegal trailing comma before end of object", rest)
		} else if in == '[' && strings.HasPrefix(after, "]") {
			r.fail("Illegal trailing comma before end of array", rest)
		}
		rest = after
	}
	switch {
	case strings.HasPrefix(rest, `"`):
		r.explainString(rest)
	case isName:
		r.fail("Expecting property name enclosed in double quotes", rest)
	case strings.HasPrefix(rest, "NaN") || strings.HasPrefix(strings.TrimPrefix(rest, "-"), "Infinity"):
		py.Refuse("NaN or Infinity in JSON")
	}
	r.fail("Expecting value", rest)
}

func (r jsonReader) explainString(rest string) {
	for i := 1; i < len(rest) && rest[i] != '"'; i++ {
		if rest[i] < ' ' {
			r.fail("Invalid control character at", rest[i:])
		} else if rest[i] == '\\' {
			if i++; i < len(rest) && !strings.Contains(`"\/bfnrtu`, rest[i:i+1]) {
				r.fail(`Invalid \escape`, rest[i-1:])
			}
		}
	}
	r.fail("Unterminated string starting at", rest)
}

func (r jsonReader) value() (v py.Value) {
	switch token := r.token(); token.Kind() {
	case '{':
		for v = py.DictWithRoom(6); r.PeekKind() != '}'; {
			v.Set(r.value(), r.value())
		}
	case '[':
		for v = py.List(); r.PeekKind() != ']'; {
			v.Append(r.value())
		}
	case '"':
		return py.Str(token.String())
	case '0':
		if number := token.String(); strings.ContainsAny(number, ".eE") {
			return py.Float(py.ToFloat(py.Str(number)))
		} else {
			return py.ToInt(py.Str(number))
		}
	case 'n':
		return py.None
	default:
		return py.Bool(token.Bool())
	}
	r.token()
	return v
}

// jsonWriter has the options of json.dumps.
type jsonWriter struct {
	strings.Builder
	ascii, sorted    bool
	indent, fallback py.Value
	comma, colon     string
}

func dumpJSON(args []py.Value) py.Value {
	w := &jsonWriter{ascii: args[1].Truth(), indent: args[2], fallback: args[4], sorted: args[5].Truth(), comma: ", ", colon: ": "}
	if w.indent.IsInt() {
		w.indent = py.Mul(py.Str(" "), w.indent)
	}
	if separators := args[3]; separators != py.None {
		w.comma, w.colon = separators.At(0).Text(), separators.At(1).Text()
	} else if w.indent != py.None {
		w.comma = ","
	}
	w.Grow(128)
	w.value(args[0], 0)
	return py.Str(w.String())
}

func scalarJSON(v py.Value) (text string, ok bool) {
	switch {
	case v == py.None:
		return "null", true
	case v.IsFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(v.String()), true
	case v.IsFloat() || v.IsInt():
		return strings.ToLower(v.String()), true
	}
	return "", false
}

func (w *jsonWriter) value(v py.Value, depth int) {
	text, isScalar := scalarJSON(v)
	switch c := v.Class(); {
	case depth > 1000:
		py.Raise(py.ValueError, "Circular reference detected")
	case isScalar:
		w.WriteString(text)
	case v.IsStr():
		w.text(v.Text())
	case c.Extends(py.ListClass) || c.Extends(py.TupleClass):
		w.items("[]", v.Items(), depth, func(item py.Value) { w.value(item, depth+1) })
	case c.Extends(py.DictClass):
		keys := make([]py.Value, 0, py.Len(v))
		for key := range v.Entries() {
			keys = append(keys, key)
		}
		if w.sorted {
			keys = py.Sorted(keys, py.None, false)
		}
		w.items("{}", keys, depth, func(key py.Value) { w.key(key); w.value(v.Get(key), depth+1) })
	case w.fallback != py.None:
		w.value(w.fallback.Call(v), depth)
	default:
		py.Raise(py.TypeError, "Object of type %s is not JSON serializable", v.TypeName())
	}
}

func (w *jsonWriter) key(key py.Value) {
	text, ok := scalarJSON(key)
	if key.IsStr() {
		text = key.Text()
	} else if !ok {
		py.Raise(py.TypeError, "keys must be str, int, float, bool or None, not %s", key.TypeName())
	}
	w.text(text)
	w.WriteString(w.colon)
}

func (w *jsonWriter) items(brackets string, items []py.Value, depth int, write func(py.Value)) {
	newLine := func(depth int) {
		if w.indent != py.None && len(items) > 0 {
			w.WriteString("\n" + strings.Repeat(w.indent.Text(), depth))
		}
	}
	w.WriteByte(brackets[0])
	for i, item := range items {
		if i > 0 {
			w.WriteString(w.comma)
		}
		newLine(depth + 1)
		write(item)
	}
	newLine(depth)
	w.WriteByte(brackets[1])
}

func (w *jsonWriter) text(s string) {
	w.WriteByte('"')
	for _, r := range s {
		if r > '"' && r <= '~' && r != '\\' {
			w.WriteByte(byte(r))
		} else if at := strings.IndexRune("\"\\\n\r\t\b\f", r); at >= 0 {
			w.WriteString(`\` + `"\nrtbf`[at:at+1])
		} else if r >= ' ' && (r <= '~' || !w.ascii) {
			w.WriteRune(r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(w, `\u%04x`, unit)
			}
		}
	}
	w.WriteByte('"')
}
