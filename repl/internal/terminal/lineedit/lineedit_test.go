package lineedit

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/internal/screen"
	"github.com/gospark-shell/gospark/repl/internal/completion"
)

// bursts is a terminal that sends each string at once and then pauses.
type bursts struct {
	queue []string
	begun bool
	waits int
}

func (b *bursts) ready(time.Duration) bool {
	if !b.begun {
		b.waits++
	}
	return b.begun
}

func (b *bursts) Read(p []byte) (int, error) {
	if len(b.queue) == 0 {
		return 0, io.EOF
	}
	n := copy(p, b.queue[0])
	b.queue[0] = b.queue[0][n:]
	if b.begun = b.queue[0] != ""; !b.begun {
		b.queue = b.queue[1:]
	}
	return n, nil
}

// typeIn returns the cells that the input makes, and then any unfinished one.
func typeIn(t *testing.T, input ...string) (cells []string) {
	t.Helper()
	e, err := New(Config{
		History: []string{"first", "if x {\n\ty()\n}", "last"},
		Incomplete: func(s string) bool {
			shape := outline(s)
			return shape.inText || shape.next != "" && !shape.inBlock || shape.inBlock && !strings.HasSuffix(strings.TrimRight(s, " \t"), "\n")
		},
		Complete: func(before string) completion.List {
			if strings.HasSuffix(before, "(") {
				return completion.List{Candidates: []completion.Candidate{{Text: "func() { ", After: " })"}}}
			}
			if strings.HasSuffix(before, "ma") {
				return completion.List{Typed: "ma", Candidates: []completion.Candidate{{Text: "Map"}, {Text: "MapValues"}}}
			}
			return completion.List{}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	e.keys.source = &bursts{queue: input}
	e.line.begin()
	for {
		k, err := e.keys.next()
		if err != nil {
			return append(cells, e.text.String())
		}
		if done, err := e.handle(k); done {
			if err == nil {
				cells = append(cells, e.text.String())
			}
			e.line.end()
			e.line.begin()
			e.text = text{}
		}
	}
}

func TestKeys(t *testing.T) {
	const up, down, left, home, end, del = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[1~", "\x1b[4~", "\x1b[3~"
	long := strings.Repeat("\tx := \"西\"\r\r", 5000) + "x"
	for name, c := range map[string]struct{ input, want []string }{
		"home, end and delete":    {[]string{"bc", home, "a", end, "dx", left, del, del}, []string{"abcd"}},
		"delete and NUL are safe": {[]string{del, "\x00", "a"}, []string{"a"}},
		"split character":         {[]string{"\xe8", "\xa5\xbf", left, "东"}, []string{"东西"}},
		"a block":                 {[]string{"if x:\r", "if y:\r", "pass\r", "z()\r", "\r"}, []string{"if x:\n\tif y:\n\t\tpass\n\tz()\n\t", ""}},
		"a block with spaces":     {[]string{"if x:\r", " ", " y\r", "  z\r", "\r"}, []string{"if x:\n  y\n  z\n", ""}},
		"indentation":             {[]string{"if x {\r", "a.\r", "b()\r", "}\r"}, []string{"if x {\n\ta.\n\t\tb()\n}", ""}},
		"raw string":              {[]string{"f(`a\r", "\r", "\r", "\r", "}`)\r"}, []string{"f(`a\n\n\n\n}`)", ""}},
		"two blank lines":         {[]string{"f(\r", "\r", "\r"}, []string{"f(\n\n\t", ""}},
		"an earlier line":         {[]string{"f(\r", "b", up, home, "x", down, end, "\x15", "c"}, []string{"xf(\nc"}},
		"history":                 {[]string{up, up, "\r", up, up, up}, []string{"if x {\n\ty()\n}", "first"}},
		"history and back":        {[]string{"new", up, down}, []string{"new"}},
		"search":                  {[]string{"\x12", "Y(", "\r"}, []string{"if x {\n\ty()\n}", ""}},
		"search given up":         {[]string{"a", "\x12", "fir", "\x07", "b"}, []string{"ab"}},
		"interrupt":               {[]string{"a(\r", "\x03", "b"}, []string{"b"}},
		"common prefix":           {[]string{"r.ma\t"}, []string{"r.Map"}},
		"menu":                    {[]string{"r.ma\t", "\t", "\t", "\r", "("}, []string{"r.MapValues("}},
		"skeleton":                {[]string{"f(\t", "1"}, []string{"f(func() { 1 })"}},
		"bracketed paste":         {[]string{"\x1b[200~a\tb\r\n", "\r\nc\r\x1b[2", "01~"}, []string{"a\tb\n\nc\n"}},
		"unmarked paste":          {[]string{"a()\r\r\tb {\r}\r"}, []string{"a()\n\n\tb {\n}", ""}},
		"long paste":              {[]string{long + "\r"}, []string{strings.ReplaceAll(long, "\r", "\n"), ""}},
		"copied prompts": {
			[]string{"In [3]: f(\r   ...:     1)\r42\r\rIn [4]: x\r┌─┐\rres4: 1 row\r"}, []string{"f(\n    1)\nx", ""},
		},
		"prompts in a string": {[]string{"s := `\rIn [1]: x\r`"}, []string{"s := `\nIn [1]: x\n`"}},
	} {
		if got := typeIn(t, c.input...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %.200q, want %.200q", name, got, c.want)
		}
	}
}

func TestRandomKeysLeaveTheEditorWorking(t *testing.T) {
	keys := strings.Split("a ma 西 ( } ` \t \r \x01 \x02 \x04 \x05 \x06 \x07 \x0b \x0e \x0f \x10 \x12 \x13 \x14 \x15 \x17 \x19 \x7f \x1b \x1bb \x1bd \x1bf \x1b[3~", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var input []string
		for range 300 {
			input = append(input, keys[random.IntN(len(keys))])
		}
		if cells := typeIn(t, append(input, "\x03", "\x03", "ok")...); cells[len(cells)-1] != "ok" {
			t.Fatalf("%q left %q", input, cells[len(cells)-1])
		}
	}
}

func TestCursorFollowsWideCharacters(t *testing.T) {
	for _, c := range []struct {
		source              string
		cursor, row, column int
	}{
		{"西，x", 2, 0, 9},
		{"ab西游", 3, 1, 0}, // one column is left, and 游 needs two
		{"abcde", 5, 1, 0},
		{"abcde\n\tx", 7, 1, 9},
	} {
		l := layOut(screen.Style{Width: 10}, "[1]: ", text{[]rune(c.source), c.cursor})
		if l.cursorRow != c.row || l.cursorColumn != c.column {
			t.Errorf("%q: the cursor is at %d,%d, want %d,%d", c.source, l.cursorRow, l.cursorColumn, c.row, c.column)
		}
	}
}

// Were it to wait after each key, the next line would come meanwhile and make the two a paste.
func TestKeysThatCameTogetherWaitOnce(t *testing.T) {
	source := &bursts{queue: []string{strings.Repeat("x", 100)}}
	keys := keyReader{source: source}
	for range 100 {
		if k, err := keys.next(); k.code != 'x' || err != nil {
			t.Fatal(k, err)
		}
	}
	if source.waits != 1 {
		t.Errorf("waited %d times", source.waits)
	}
}

func TestWordKeysKnowEveryScript(t *testing.T) {
	const left, right, cutBack, cutAhead, paste, home = "\x1bb", "\x1bf", "\x17", "\x1bd", "\x19", "\x01"
	for _, c := range []struct {
		keys []string
		want string
	}{
		{[]string{"x := привет", cutBack}, "x := "},
		{[]string{"sagte schön ", cutBack, "!"}, "sagte !"},
		{[]string{"a cafe\u0301s", "\x1b\x7f"}, "a "},
		{[]string{"один два три", left, left, "_"}, "один _два три"},
		{[]string{"Größe 西遊記.x", home, right, right, "_"}, "Größe 西遊記._x"},
		{[]string{"नमस्ते दुनिया", home, cutAhead}, " दुनिया"},
		{[]string{"öl rest", home, right, cutBack, "\x05", " ", paste}, "rest öl "},
		{[]string{"ab cd", left, "\x15", "\x05", paste}, "cdab "},
	} {
		if got := typeIn(t, c.keys...); got[0] != c.want {
			t.Errorf("%q gave %q, want %q", c.keys, got[0], c.want)
		}
	}
}
