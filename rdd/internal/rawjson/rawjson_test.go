package rawjson

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

var samples = []string{
	`{"id":12,"a long key of more than sixteen bytes":"caf\u00e9 é \ud83d\ude00 \"x\" \\","o":{"id":-0.5e+3,"l":[{"id":1},{"id":2,"k":[]},[{}]]},"t":true,"n":null}`,
	`{ "id" : 1234567890123 , "o" : { } , "l" : [ 1 , "]}" , false ] }`,
	`[0, 1E2, 12345678901234567890, {"\u0069d": 1, "jd": 2}, "\/\b\f\n\r\t"]`,
}

// check holds the Checker to jsontext, and the decoding to encoding/json.
func check(t *testing.T, c *Checker, text string) {
	if strings.Contains(text, "NaN") || strings.Contains(text, "Infinity") {
		return
	}
	start := SkipSpace(text, 0)
	end := c.Row(text, start)
	valid := end >= 0 && SkipSpace(text, end) == len(text)
	halvesAllowed := jsontext.AllowInvalidUTF8(strings.ToValidUTF8(text, "") == text)
	if want := jsontext.Value(text).IsValid(halvesAllowed); valid != want {
		t.Fatalf("%q: valid is %v; %+v", text, valid, c.Fault)
	}
	if !valid {
		return
	}
	var want any
	d := json.NewDecoder(strings.NewReader(text))
	if d.UseNumber(); d.Decode(&want) != nil {
		return // too deep for it
	}
	v := Value(text[start:])
	got := v.Decode(nil)
	if !reflect.DeepEqual(got, numbered(want)) {
		t.Fatalf("%q decodes as %#v", text, got)
	}
	var seen, decoded batch.Shape
	v.Observe(&seen)
	if decoded.Observe(got); !reflect.DeepEqual(seen, decoded) {
		t.Fatalf("%q has the shape %+v, not %+v", text, seen, decoded)
	}
	checkParts(t, v, got)
}

func checkParts(t *testing.T, v Value, whole any) {
	if got := v.Decode(nil); !reflect.DeepEqual(got, whole) {
		t.Fatalf("%q is %#v, not %#v", v, got, whole)
	}
	switch whole := whole.(type) {
	case map[string]any:
		for key, value := range whole {
			checkParts(t, v.Part(key, -1), value)
			if got := v.Decode(batch.Parts{key: nil}); !reflect.DeepEqual(got, map[string]any{key: value}) {
				t.Fatalf("%q of %q is %#v", key, v, got)
			}
		}
	case []any:
		elements := v.AppendElements(nil)
		if len(elements) != len(whole) || v.Part("", len(whole)) != "" {
			t.Fatalf("%q has the elements %q", v, elements)
		}
		for i, value := range whole {
			checkParts(t, v.Part("", i), value)
			checkParts(t, elements[i], value)
		}
	}
}

func numbered(value any) any {
	switch value := value.(type) {
	case json.Number:
		if n, err := strconv.Atoi(string(value)); err == nil {
			return n
		}
		if x, err := value.Float64(); err == nil && strings.ContainsAny(string(value), ".eE") && !batch.MovesAsFloat(string(value)) {
			return x
		}
		return string(value)
	case []any:
		for i := range value {
			value[i] = numbered(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = numbered(value[key])
		}
	}
	return value
}

// One Checker sees them all, so that its guesses are right up to each change.
func TestChangedSamples(t *testing.T) {
	const signs = "{}[]\",:\\ \n019.-+eijnu\x00\x7f\xc3\xa9"
	random, c := rand.New(rand.NewPCG(1, 2)), new(Checker)
	for range 30_000 {
		text := []byte(samples[random.IntN(len(samples))])
		for range random.IntN(3) {
			i, sign := random.IntN(len(text)), []byte{signs[random.IntN(len(signs))]}
			text = bytes.Join([][]byte{text[:i], sign[:random.IntN(2)], text[i+random.IntN(2):]}, nil)
		}
		check(t, c, string(text))
	}
}

func FuzzCheck(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample, sample)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		var c Checker
		check(t, &c, first)
		check(t, &c, second)
	})
}
