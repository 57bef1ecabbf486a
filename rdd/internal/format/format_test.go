package format

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

type reader interface {
	Schema() batch.Schema
	Partitions() int
	Read(partition int, need []bool, emit batch.Sink) error
}

// write makes a file in the test's own current folder.
func write(t testing.TB, name, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text)) // a buffer takes all
	w.Close()
	return out.String()
}

// set changes a limit for the length of a test.
func set[T any](t testing.TB, limit *T, value T) {
	old := *limit
	*limit = value
	t.Cleanup(func() { *limit = old })
}

// readAll returns every row as it prints.
func readAll(r reader) (rows []string, err error) {
	for p := 0; p < r.Partitions() && err == nil; p++ {
		err = r.Read(p, nil, func(b *batch.Batch) {
			for i := range b.N {
				rows = append(rows, strings.ReplaceAll(core.Text(b.Row(i)), " +0000 UTC", ""))
			}
		})
	}
	return rows, err
}

// tableCase is a file, and the columns and rows, or the error, that it must give.
type tableCase struct {
	name, text string
	options    Options
	want       string // "schema: rows"; or, after "error: ", parts of the message, split by "…"
	note       string // parts of the notes; if empty there must be none
}

func checkTables[R reader](t *testing.T, file string, open func(string, Options) (R, []string, error), cases []tableCase) {
	t.Chdir(t.TempDir())
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			write(t, file, c.text)
			for _, partitions := range []int{1, 3, len(c.text) / 4} {
				c.options.Cores, c.options.Partitions = 2, partitions
				r, notes, err := open(file, c.options)
				var rows []string
				if err == nil {
					rows, err = readAll(r)
				}
				if want, ok := strings.CutPrefix(c.want, "error: "); ok {
					wantError(t, err, want)
					continue
				}
				if err != nil {
					t.Fatal(err)
				}
				if got := r.Schema().String() + ": " + strings.Join(rows, " "); got != c.want {
					t.Fatalf("in %d partitions\n got %q\nwant %q", partitions, got, c.want)
				}
				if all := strings.Join(notes, "\n"); !holds(all, c.note) || c.note == "" && all != "" {
					t.Fatalf("the notes are %q, want %q", all, c.note)
				}
			}
		})
	}
}

func holds(text, parts string) bool {
	for part := range strings.SplitSeq(parts, "…") {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func wantError(t *testing.T, err error, parts string) {
	t.Helper()
	if err == nil || !holds(err.Error(), parts) {
		t.Fatalf("the error is %v, want %q", err, parts)
	}
}
