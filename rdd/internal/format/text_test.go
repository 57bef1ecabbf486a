package format

import (
	"math/rand"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

func TestEverySplitOfTextGivesEachLineOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	random, ending := rand.New(rand.NewSource(1)), regexp.MustCompile("\r\n|\r|\n")
	set(t, &blockSize, 0)
	for range 1000 {
		var text strings.Builder
		for range random.Intn(30) {
			text.WriteString([]string{"a", "é", "bcd", "\n", "\r", "\r\n"}[random.Intn(6)])
		}
		want := ending.Split(text.String(), -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		blockSize = 1 + random.Intn(12)
		r, err := OpenText(write(t, "a.txt", text.String()), 1+random.Intn(20), "")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := readAll(r); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q in %v, blocks of %d: got %q, %v", text.String(), r.Splits, blockSize, got, err)
		}
	}
}

func TestTextPaths(t *testing.T) {
	t.Chdir(t.TempDir())
	packer, _ := zstd.NewWriter(nil)
	for name, text := range map[string]string{
		"d/a.txt": "a\n", "d/b.txt.GZ": gzipped("b\n"), "d/c.zst": string(packer.EncodeAll([]byte("c"), nil)), "d/_x": "x",
		"odd [1], name": "odd", "deep/x/1": "1", "deep/x/y/2": "2", "wide.gz": gzipped("\xff\xfeh\x00i\x00"),
		"cut.gz": gzipped(strings.Repeat("line\n", 100))[:25], "fake.gz": "this is not gzip at all",
	} {
		write(t, name, text)
	}
	for path, want := range map[string]string{
		"d": "a b c", "d/{a,c}.*": "a c", "d/c.zst, d/a.txt": "c a", "odd [1], name": "odd", "deep/**": "1 2", "wide.gz": "hi",
		"deep":     "error: folder inside a folder",
		"d/z*":     "error: no file matches d/z*",
		"d/z":      "error: d/z: no such file",
		"cut.gz":   "error: cut.gz is cut short",
		"fake.gz":  "error: fake.gz: gzip",
		"s3://b/k": "error: not a local path",
		"":         "error: empty",
	} {
		r, err := OpenText(path, 2, "")
		var got []string
		if err == nil {
			got, err = readAll(r)
		}
		if fault, ok := strings.CutPrefix(want, "error: "); ok {
			wantError(t, err, fault)
		} else if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v; want %s", path, got, err, want)
		}
	}
}

func TestTextEncodings(t *testing.T) {
	t.Chdir(t.TempDir())
	var warnings []string
	set(t, &Warn, func(text string) { warnings = append(warnings, text) })
	write(t, "a.txt", "ok\ncaf\xe9\n")
	for encoding, want := range map[string]string{"": "ok caf\uFFFD", "Latin1": "ok café"} {
		r, _ := OpenText("a.txt", 2, encoding)
		if got, err := readAll(r); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v", encoding, got, err)
		}
	}
	if len(warnings) != 1 || !holds(warnings[0], "a.txt…rdd.Encoding") {
		t.Errorf("the warnings are %q", warnings)
	}
	_, err := OpenText("a.txt", 2, "klingon")
	wantError(t, err, "unknown encoding")
}

func TestTextLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	set(t, &blockSize, 16)
	set(t, &maxLine, 100)
	set(t, &maxWholeFile, 100)
	r, _ := OpenText(write(t, "a.txt", "a\n"+strings.Repeat("x", 100)+"\r\n"+strings.Repeat("y", 200)), 1, "")
	_, err := readAll(r)
	wantError(t, err, "a.txt:3 is longer than")
	w, _ := OpenWholeFiles(write(t, "a.gz", gzipped(strings.Repeat("x", 101))), 1, "")
	_, err = readAll(w)
	wantError(t, err, "a.gz is larger than")
}

func TestTextOriginIsTheLineInTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	r, _ := OpenText(write(t, "a.txt", "1\r\n2\r3\n4\r\n5\n6"), 3, "")
	for p := range r.Partitions() {
		err := r.Read(p, nil, func(b *batch.Batch) {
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
	text, _ := OpenText(write(t, "a", "n\n1\n"), 2, "")
	table, _, _ := OpenCSV("a", Options{Cores: 1})
	write(t, "a", "n\n1\n2\n3\n")
	if got, _ := readAll(text); len(got) != 4 {
		t.Errorf("the lines are %q", got)
	}
	_, err := readAll(table)
	wantError(t, err, "a has changed")
	os.Remove("a")
	_, err = readAll(text)
	wantError(t, err, "a: no such file")
}
