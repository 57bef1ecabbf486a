package json

import (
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
