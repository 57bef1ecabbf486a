package parquet

import (
	"encoding/base64"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

func leafCount(f *json.Form) (n int) {
	if f.Map {
		n = 1 // the keys
	}
	for _, child := range f.Children {
		n += leafCount(child)
	}
	return max(n, 1)
}

// place is where a value stands in a column: its first leaf, the levels of what is
// around it, and how many lists and maps that is.
type place struct {
	leaf                          int
	repetition, definition, lists byte
}

func (w *fileWriter) addNull(f *json.Form, at place) {
	for i := range leafCount(f) {
		w.leaves[at.leaf+i].addNull(at)
	}
}

// shred spreads JSON that we wrote over the leaves of its form.
func (w *fileWriter) shred(f *json.Form, value jsontext.Value, at place) {
	switch {
	case value[0] == 'n':
		w.addNull(f, at)
	case f.Kind == format.List || f.Map:
		w.shredRepeated(f, elementsOf(value), at)
	case f.Kind == format.Object:
		keysAndValues := elementsOf(value)
		at.definition++
		for i, child := range f.Children {
			w.shred(child, keysAndValues[2*i+1], at)
			at.leaf += leafCount(child)
		}
	default:
		w.leaves[at.leaf].addJSON(f, value, at)
	}
}

func (w *fileWriter) shredRepeated(f *json.Form, elements []jsontext.Value, at place) {
	at.definition++
	if len(elements) == 0 {
		w.addNull(f, at)
	}
	at.definition++
	at.lists++
	for i := 0; i < len(elements); i++ {
		inner := at
		if f.Map {
			w.leaves[at.leaf].addBytes(json.Text(elements[i]), at)
			i, inner.leaf = i+1, at.leaf+1
		}
		w.shred(f.Children[0], elements[i], inner)
		at.repetition = at.lists
	}
}

// elementsOf returns what is inside a valid array or object.
func elementsOf(value jsontext.Value) (elements []jsontext.Value) {
	d := json.Decoder(value)
	_, _ = d.ReadToken()
	for kind := d.PeekKind(); kind != ']' && kind != '}' && kind != 0; kind = d.PeekKind() {
		element, _ := d.ReadValue()
		end := int(d.InputOffset())
		elements = append(elements, value[end-len(element):end])
	}
	return elements
}

// addJSON adds JSON that we wrote, so only a time can fail to parse.
func (l *leafWriter) addJSON(f *json.Form, value jsontext.Value, at place) {
	switch text := json.Text(value); {
	case f.Kind == format.String:
		l.addBytes(text, at)
	case f.Unsigned:
		n, _ := strconv.ParseUint(text, 10, 64)
		l.addInt(int64(n), at)
	case f.Kind == format.Int:
		n, _ := strconv.ParseInt(text, 10, 64)
		l.addInt(n, at)
	case f.Kind == format.Float:
		x, _ := strconv.ParseFloat(text, 64)
		l.addFloat(x, at)
	case f.Kind == format.Bool:
		l.addBool(text == "true", at)
	case f.Kind == format.Time:
		t, err := time.Parse(time.RFC3339Nano, text)
		if err != nil {
			core.Failf("the time %s, inside a list or a struct, is outside the years 0 to 9999", text)
		}
		units, _ := countTime(t, f.Grain)
		l.addInt(units, at)
	case f.Kind == format.Bytes:
		data, _ := base64.StdEncoding.DecodeString(text)
		l.addBytes(string(data), at)
	default:
		l.addBytes(string(value), at)
	}
}
