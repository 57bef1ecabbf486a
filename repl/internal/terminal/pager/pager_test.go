package pager

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/terminal/lineedit"
)

// window presses a key whenever the pager has nothing else to do, and then quits.
type window struct {
	keys  []rune
	lines []string
}

func (w *window) Size() (width, height int) { return 20, 7 }
func (w *window) Draw(lines []string)       { w.lines = lines }

func (w *window) Keys(within time.Duration) ([]rune, error) {
	if within == 0 {
		return nil, nil
	}
	key := append(w.keys, 'q')[0]
	w.keys = w.keys[min(len(w.keys), 1):]
	return []rune{key}, nil
}

// scroll returns the last screen after some keys on 100 rows, and how many parts of ten were taken.
func scroll(t *testing.T, keys string) (screen string, taken int) {
	parts := make(chan Part, 11)
	for part := range 10 {
		columns := []event.Column{{Name: "name"}, {Name: "note"}}
		for row := 10 * part; row < 10*part+10; row++ {
			columns[0].Cells = append(columns[0].Cells, event.Cell{Text: fmt.Sprint(strings.Repeat("long ", part/9), "r", row)})
			columns[1].Cells = append(columns[1].Cells, event.Cell{Text: "世界 and a good deal more"})
		}
		parts <- Part{Table: event.Table{Columns: columns}}
	}
	parts <- Part{Ended: true}
	w := &window{keys: []rune(keys)}
	if err := Run(w, parts); err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer("\x1b[7m", "<", "\x1b[0m", ">").Replace(strings.Join(w.lines, "\n")), cap(parts) - len(parts)
}

func TestTheHeaderStays(t *testing.T) {
	const right = string(rune(lineedit.KeyRight))
	for _, c := range []struct {
		keys, header, rows string
		taken              int
	}{
		{"", "name │ note\n", "─\nr0   │ 世界 and a go\nr1 ", 1},
		{"   jjk", "name │ note\n", "─\nr10  │", 2},
		{"  bkkkk", "name │ note\n", "<rows 1 to 3.", 1},
		{right, "e\n", "─\n  and a good deal mo\n", 1},
		{right + right + right, "\n", "and a good deal more\n", 1},
		{"G", "name     │ note\n", "long r99 │ 世界 and \n<rows 98 to 100 of 1", 11},
		{"Gjg", "name     │ note\n", "─\nr0       │", 11},
		{"/R2x\x7f\rnn", "name │ note\n", "─\n<r21  │", 3},
		{"/r2\rnNk", "name │ note\n", "─\nr1   │ 世界 and a go\n<r2 ", 3},
		{"/none\r", "name     │ note\n", "─\nr0 ", 11},
	} {
		if got, taken := scroll(t, c.keys); !strings.HasPrefix(got, c.header) || !strings.Contains(got, c.rows) || taken != c.taken {
			t.Errorf("after %q, and %d parts:\n%s", c.keys, taken, got)
		}
	}
}

func TestOnlySoManyRowsAreHeld(t *testing.T) {
	defer func(old int) { mostHeld = old }(mostHeld)
	mostHeld = 1
	if got, _ := scroll(t, "Gg"); !strings.Contains(got, "<rows 98 to 100") {
		t.Error(got)
	}
}
