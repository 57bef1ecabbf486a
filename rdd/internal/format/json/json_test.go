package json

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/formattest"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

var open = format.WithFolders(Open)

func TestJSON(t *testing.T) {
	const people = "name string, age int: (Ann,31) (Bo,null)"
	formattest.Check(t, "a.json", open, []formattest.Case{
		{Name: "lines", Text: "\xef\xbb\xbf{\"name\":\"Ann\",\"age\":31}\r\n\r\n{\"name\":\"B\\u006f\"}\r\n", Want: people},
		{Name: "array", Text: "[\n {\"name\": \"Ann\", \"age\": 31},\n {\"age\": null, \"name\": \"Bo\"}\n]\n", Want: people},
		{Name: "indented objects", Text: "{\n\"name\":\"Ann\",\n\"age\":31\n}\n{\"name\":\"Bo\",\"age\":\"\"}", Want: people},
		{Name: "nested", Text: `{"a":[1,2.5,null],"o":{"k":{"n":12345678901234567890}}}`, Want: "a []any, o map[string]any: ([1 2.5 null],map[k:map[n:12345678901234567890]])"},
		{Name: "lines of arrays", Text: "[1,2]\n[3]\n", Want: "value []any: [1 2] [3]"},
		{Name: "array of numbers", Text: "[1, 2.5, null, \"NaN\"]", Want: "value float64: 1 2.5 null NaN"},
		{Name: "numbers in strings", Text: `[{"zip":"12","on":"2024-03-05T01:02:03Z","ok":true}]`, Want: "zip string, on time.Time, ok bool: (12,2024-03-05 01:02:03,true)"},
		{Name: "long ids", Text: `[{"id":12345678901234567890},{"id":1}]`, Want: "id string: 12345678901234567890 1", Note: "lose digits"},
		{Name: "mixed", Text: `[{"v":1},{"v":"2"}]`, Want: "v any: 1 2", Note: "several kinds"},
		{Name: "forced", Text: `[{"v":1},{"v":"2"}]`, Options: format.Options{Kinds: []format.Column{{Name: "v", Kind: format.Int}}}, Want: "v int: 1 2"},
		{Name: "as text", Text: `{"v":1,"w":[2]}`, Options: format.Options{AsText: true}, Want: "v string, w string: (1,[2])"},
		{Name: "bad line", Text: "{\"a\":1}\n{\"a\":2}\n{'a':3}\n", Want: "error: a.json:3 is not valid JSON"},
		{Name: "cut short", Text: "[{\"a\":1},\n{\"a\":2}", Want: "error: a.json:2…stops"},
		{Name: "repeated key", Text: `{"a":1,"a":2}`, Want: "error: a.json:1…duplicate"},
		{Name: "NaN", Text: "{\"a\": NaN, \"l\": [-Infinity, 0E0]}\n{\"a\":Infinity,\"l\":[\"NaN\"]}\n{\"a\":10E0}", Want: "a float64, l []any: (NaN,[-Inf 0]) (+Inf,[NaN]) (10,null)"},
		{Name: "NaN as text", Text: `{"a": NaN, "l": [Infinity, "0E0"]}`, Options: format.Options{AsText: true}, Want: `a string, l string: (NaN,[Infinity, "0E0"])`},
		{Name: "not quite NaN", Text: `{"a": NaN1}`, Want: "error: a.json:1 is not valid JSON"},
		{Name: "lone surrogates", Text: `["\ud83d", "\ude00x", "\ud83d\ud83d\ude00", "\\ud83d"]`, Want: "value string: \uFFFD \uFFFDx \uFFFD😀 \\ud83d"},
		{Name: "not UTF-8", Text: "{\"a\":1}\n{\"a\":\"caf\xe9\"}", Want: "error: a.json:2…rdd.Encoding"},
		{Name: "too deep", Text: `{"a":` + strings.Repeat("[", 20000), Want: "error: depth"},
		{Name: "empty", Text: "[]", Want: "error: no columns"},
	})
}

func TestSkipBad(t *testing.T) {
	skip := format.Options{SkipBad: true}
	const want = "a int: 1 2"
	with := func(bad string) string { return `{"a":1}` + "\n" + bad + "\r\n" + `{"a":2}` }
	for _, size := range []int{8, 1 << 10} {
		formattest.Set(t, &format.BlockSize, size)
		formattest.Check(t, "a.json", open, []formattest.Case{
			{Name: "not asked", Text: with("oops"), Want: "error: a.json:2 is not valid JSON…rdd.SkipBad"},
			{Name: "words", Text: "[INFO] starting\n" + with("2024-01-01 late\n\nnothing"), Options: skip, Want: want, Note: "skipped 3 bad lines; the first is a.json:1, which is not valid JSON."},
			{Name: "cut short", Text: with(`{"b":true,"a":`), Options: skip, Want: want, Note: "1 bad line…a.json:2"},
			{Name: "cut in a character", Text: with(`{"a":"` + "\xc3"), Options: skip, Want: want, Note: "not UTF-8"},
			{Name: "more after a row", Text: with(`{"a":"x"} done`), Options: skip, Want: want, Note: "1 bad line"},
			{Name: "repeated key", Text: with(`{"b":1,"b":2}`), Options: skip, Want: want, Note: "1 bad line"},
			{Name: "no object", Text: with("404"), Options: skip, Want: want, Note: "is not an object"},
			{Name: "two on a line", Text: with(`{"a":3} {"a":4}`), Options: skip, Want: "a int: 1 3 4 2"},
			{Name: "lists", Text: "[1]\rx\r[2]\r", Options: skip, Want: "value []any: [1] [2]", Note: "a.json:2"},
			{Name: "one row", Text: `{"a":1}` + "\n" + `{"a":2,`, Options: skip, Want: "a int: 1", Note: "1 bad line"},
			{Name: "array", Text: "[\n" + `{"a":1},` + "\n" + `{"a":2}` + "\n]", Options: skip, Want: want},
			{Name: "indented", Text: `{"l":[` + "\n" + `{"a":1}` + "\n]}", Options: skip, Want: "l []any: [map[a:1]]"},
			{Name: "broken array", Text: "[\n" + `{"a":x},` + "\n" + `{"a":2}` + "\n]", Options: skip, Want: "error: a.json:2 is not valid JSON"},
		})
	}
}

// FuzzSkipBad checks that any text gives an error, or the same rows and notes in one partition as in many.
func FuzzSkipBad(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`{"a":1}` + "\n", `{"b":[2]}` + "\r\n", `{"a":3}`, `{"c":`, "\n", "\r", "}", "[", ",", "4", " ", `"`, "\xff"}
	for range 200 {
		var text strings.Builder
		for range random.IntN(20) {
			text.WriteString(pieces[random.IntN(1+random.IntN(len(pieces)))])
		}
		f.Add(text.String())
	}
	path := f.TempDir() + "/a.json"
	f.Fuzz(func(t *testing.T, text string) {
		formattest.Write(t, path, text)
		read := func(partitions int) (rows []string) {
			r, notes, err := formattest.Open(open, path, format.Options{Partitions: partitions, SkipBad: true})
			if err == nil {
				rows, err = formattest.ReadAll(r)
			}
			if err != nil {
				return []string{"an error"}
			}
			return append(rows, notes...)
		}
		if one, many := read(1), read(7); !slices.Equal(one, many) {
			t.Fatalf("%q gives %q, and %q", text, one, many)
		}
	})
}

func TestLateKeyOfALargeJSON(t *testing.T) {
	formattest.Set(t, &format.QuickBytes, 1000)
	rows := strings.Repeat("{\"n\":1}\n", 500)
	late := func(row string) string { return rows[:1200] + row + "\n" + rows }
	formattest.Check(t, "a.json", open, []formattest.Case{
		{Name: "new key", Text: late(`{"m":true}`), Want: `error: a.json:151…rdd.ColumnType("m", false)`},
		{Name: "other type", Text: late(`{"n":"x"}`), Want: `error: a.json:151…"n" is int`},
		{Name: "mended", Text: late(`{"m":true}`), Options: format.Options{Kinds: []format.Column{{Name: "m", Kind: format.Bool}}},
			Want: "n int, m bool: " + strings.Repeat("(1,null) ", 150) + "(null,true)" + strings.Repeat(" (1,null)", 500)},
	})
}
func TestRowsAcrossTheEdgeOfABuffer(t *testing.T) {
	formattest.Set(t, &maxRow, 100)
	const row, want = `{"s":"a\"é\ud83d\ude00\ud83d", "x":-Infinity,"n":[1.5e1,true]}`, "(a\"é😀\uFFFD,-Inf,[15 true])"
	for size := 8; size < 80; size += 7 {
		formattest.Set(t, &format.BlockSize, size)
		formattest.Check(t, "a.json", open, []formattest.Case{
			{Text: row + "\n" + row, Want: "s string, x float64, n []any: " + want + " " + want},
			{Text: " [" + row + " , " + row + "][]", Want: "s string, x float64, n []any: " + want + " " + want},
			{Text: "[1234567,1234567890,-12345.5 ]", Want: "value float64: 1.234567e+06 1.23456789e+09 -12345.5"},
			{Text: "[" + row + ",\n]", Want: "error: a.json:2 is not valid JSON"},
			{Text: "[" + row + "\n" + row + "]", Want: "error: a.json:2 is not valid JSON…comma"},
			{Text: `{"o":{"a":1,"\u0061":2}}`, Want: "error: duplicate"},
			{Text: "1\n\"" + strings.Repeat("x", 500) + `"`, Want: "error: a.json:2…longer than"},
		})
	}
}
