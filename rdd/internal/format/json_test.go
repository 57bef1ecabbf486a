package format

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	const people = "name string, age int: (Ann,31) (Bo,null)"
	checkTables(t, "a.json", OpenJSON, []tableCase{
		{name: "lines", text: "\xef\xbb\xbf{\"name\":\"Ann\",\"age\":31}\r\n\r\n{\"name\":\"B\\u006f\"}\r\n", want: people},
		{name: "array", text: "[\n {\"name\": \"Ann\", \"age\": 31},\n {\"age\": null, \"name\": \"Bo\"}\n]\n", want: people},
		{name: "indented objects", text: "{\n\"name\":\"Ann\",\n\"age\":31\n}\n{\"name\":\"Bo\",\"age\":\"\"}", want: people},
		{name: "nested", text: `{"a":[1,2.5,null],"o":{"k":{"n":12345678901234567890}}}`, want: "a []any, o map[string]any: ([1 2.5 null],map[k:map[n:12345678901234567890]])"},
		{name: "lines of arrays", text: "[1,2]\n[3]\n", want: "value []any: [1 2] [3]"},
		{name: "array of numbers", text: "[1, 2.5, null, \"NaN\"]", want: "value float64: 1 2.5 null NaN"},
		{name: "numbers in strings", text: `[{"zip":"12","on":"2024-03-05T01:02:03Z","ok":true}]`, want: "zip string, on time.Time, ok bool: (12,2024-03-05 01:02:03,true)"},
		{name: "long ids", text: `[{"id":12345678901234567890},{"id":1}]`, want: "id string: 12345678901234567890 1", note: "lose digits"},
		{name: "mixed", text: `[{"v":1},{"v":"2"}]`, want: "v any: 1 2", note: "several kinds"},
		{name: "forced", text: `[{"v":1},{"v":"2"}]`, options: Options{Kinds: []Column{{Name: "v", Kind: Int}}}, want: "v int: 1 2"},
		{name: "as text", text: `{"v":1,"w":[2]}`, options: Options{AsText: true}, want: "v string, w string: (1,[2])"},
		{name: "bad line", text: "{\"a\":1}\n{\"a\":2}\n{'a':3}\n", want: "error: a.json:3 is not valid JSON"},
		{name: "cut short", text: "[{\"a\":1},\n{\"a\":2}", want: "error: a.json:2…stops"},
		{name: "repeated key", text: `{"a":1,"a":2}`, want: "error: a.json:1…duplicate"},
		{name: "NaN", text: `{"a": NaN}`, want: "error: NaN"},
		{name: "not UTF-8", text: "{\"a\":1}\n{\"a\":\"caf\xe9\"}", want: "error: a.json:2…rdd.Encoding"},
		{name: "too deep", text: `{"a":` + strings.Repeat("[", 20000), want: "error: depth"},
		{name: "empty", text: "[]", want: "error: no columns"},
	})
}

func TestLateKeyOfALargeJSON(t *testing.T) {
	set(t, &quickBytes, 1000)
	rows := strings.Repeat("{\"n\":1}\n", 500)
	late := func(row string) string { return rows[:1200] + row + "\n" + rows }
	checkTables(t, "a.json", OpenJSON, []tableCase{
		{name: "new key", text: late(`{"m":true}`), want: `error: a.json:151…rdd.ColumnType("m", false)`},
		{name: "other type", text: late(`{"n":"x"}`), want: `error: a.json:151…"n" is int`},
		{name: "mended", text: late(`{"m":true}`), options: Options{Kinds: []Column{{Name: "m", Kind: Bool}}},
			want: "n int, m bool: " + strings.Repeat("(1,null) ", 150) + "(null,true)" + strings.Repeat(" (1,null)", 500)},
	})
}
