package text

import (
	"context"
	"math/rand"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/format/csv"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"

	"github.com/gospark-shell/gospark/rdd/internal/format"

	"github.com/klauspost/compress/zstd"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

func openLines(path string, n int, encoding string) (format.Reader, error) {
	r, _, err := formattest.Open(OpenLines, path, format.Options{Partitions: n, Encoding: encoding})
	return r, err
}

func TestEverySplitOfTextGivesEachLineOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	random, ending := rand.New(rand.NewSource(1)), regexp.MustCompile("\r\n|\r|\n")
	formattest.Set(t, &format.BlockSize, 0)
	for range 1000 {
		var text strings.Builder
		for range random.Intn(30) {
			text.WriteString([]string{"a", "é", "bcd", "\n", "\r", "\r\n"}[random.Intn(6)])
		}
		want := ending.Split(text.String(), -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		format.BlockSize = 1 + random.Intn(12)
		r, err := openLines(formattest.Write(t, "a.txt", text.String()), 1+random.Intn(20), "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := formattest.ReadAll(r); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q in %v, blocks of %d: got %q, %v", text.String(), r.(*Lines).Splits, format.BlockSize, got, err)
		}
	}
}

func TestTextPaths(t *testing.T) {
	t.Chdir(t.TempDir())
	packer, _ := zstd.NewWriter(nil)
	for name, text := range map[string]string{
		"d/a.txt": "a\n", "d/b.txt.GZ": formattest.Gzipped("b\n"), "d/c.zst": string(packer.EncodeAll([]byte("c"), nil)), "d/_x": "x", "d/~$a.xlsx": "x",
		"odd [1], name": "odd", "deep/x/1": "1", "deep/x/y/2": "2", "wide.gz": formattest.Gzipped("\xff\xfeh\x00i\x00"),
		"cut.gz": formattest.Gzipped(strings.Repeat("line\n", 100))[:25], "fake.gz": "this is not gzip at all",
	} {
		formattest.Write(t, name, text)
	}
	for path, want := range map[string]string{
		"d": "a b c", "d/{a,c}.*": "a c", "d/c.zst, d/a.txt": "c a", "odd [1], name": "odd", "deep/**": "1 2", "wide.gz": "hi",
		"deep":       "error: folder inside a folder",
		"d/z*":       "error: no file matches d/z*",
		"d/z":        "error: d/z: no such file",
		"cut.gz":     "error: cut.gz is cut short",
		"fake.gz":    "error: fake.gz: gzip",
		"hdfs://b/k": "error: only local paths",
		"":           "error: empty",
	} {
		r, err := openLines(path, 2, "")
		var got []string
		if err == nil {
			got, err = formattest.ReadAll(r)
		}
		if fault, ok := strings.CutPrefix(want, "error: "); ok {
			formattest.WantError(t, err, fault)
		} else if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v; want %s", path, got, err, want)
		}
	}
}

func TestTextEncodings(t *testing.T) {
	t.Chdir(t.TempDir())
	formattest.Write(t, "a.txt", "ok\ncaf\xe9\n")
	for encoding, want := range map[string]string{"": "ok caf\uFFFD", "Latin1": "ok café"} {
		r, _ := openLines("a.txt", 2, encoding)
		if got, err := formattest.ReadAll(r); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v", encoding, got, err)
		}
	}
	var warnings strings.Builder
	ctx := host.With(context.Background(), &host.Host{Adviser: advice.Adviser{Tell: func(r advice.Remark) { warnings.WriteString(r.Text) }}})
	r, _ := openLines("a.txt", 1, "")
	if err := r.Read(ctx, 0, format.Scan{}, func(*batch.Batch) {}); err != nil || !formattest.Holds(warnings.String(), "a.txt…rdd.Encoding") {
		t.Errorf("the warnings are %q, and the error %v", warnings.String(), err)
	}
	_, err := openLines("a.txt", 2, "klingon")
	formattest.WantError(t, err, "unknown encoding")
}

func TestTextLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	formattest.Set(t, &format.BlockSize, 16)
	formattest.Set(t, &maxLine, 100)
	formattest.Set(t, &maxWholeFile, 100)
	r, _ := openLines(formattest.Write(t, "a.txt", "a\n"+strings.Repeat("x", 100)+"\r\n"+strings.Repeat("y", 200)), 1, "")
	_, err := formattest.ReadAll(r)
	formattest.WantError(t, err, "a.txt:3 is longer than")
	w, _, _ := formattest.Open(OpenWholeFiles, formattest.Write(t, "a.gz", formattest.Gzipped(strings.Repeat("x", 101))), format.Options{})
	_, err = formattest.ReadAll(w)
	formattest.WantError(t, err, "a.gz is larger than")
}

func TestTextOriginIsTheLineInTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	r, _ := openLines(formattest.Write(t, "a.txt", "1\r\n2\r3\n4\r\n5\n6"), 3, "")
	for p := range r.Partitions() {
		err := r.Read(context.Background(), p, format.Scan{}, func(b *batch.Batch) {
			for i := range b.N {
				if want := "a.txt:" + b.Row(i).(string); b.Origin(i) != want {
					t.Errorf("got %s, want %s", b.Origin(i), want)
				}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFileThatChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	text, _ := openLines(formattest.Write(t, "a", "n\n1\n"), 2, "")
	table, _, _ := formattest.Open(format.WithFolders(csv.Open), "a", format.Options{Cores: 1})
	formattest.Write(t, "a", "n\n1\n2\n3\n")
	if got, _ := formattest.ReadAll(text); len(got) != 4 {
		t.Errorf("the lines are %q", got)
	}
	_, err := formattest.ReadAll(table)
	formattest.WantError(t, err, "a has changed")
	os.Remove("a")
	_, err = formattest.ReadAll(text)
	formattest.WantError(t, err, "a: no such file")
}
