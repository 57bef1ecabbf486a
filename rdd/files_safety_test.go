package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/rdd"
)

func TestOverwriteReplacesOnlyWhatAWriterMakes(t *testing.T) {
	pairs := sc.Parallelize([]rdd.Row{{1, 2}})
	for path, replaced := range map[string]bool{
		"_SUCCESS": true, "._SUCCESS.crc": true, "y=1/part-00000-3515.c000.snappy.parquet": true, "y=1/m=2/.part-00000.csv.crc": true,
		"y=1/data_0.parquet": true, "y=1/000000_0": true,
		".env": false, ".git/HEAD": false, "_drafts/a.md": false, "y=1/.env": false, "y=1/notes.csv": false, "y=1/part-1.docx": false,
		"y=1/mine/part-00000.csv": false, "_delta_log/00000000000000000000.json": false, "a=b": false,
	} {
		t.Chdir(t.TempDir())
		putFile(t, "out/"+path, "mine")
		err := rdd.Try(func() { pairs.SaveAsCSV("out", rdd.PartitionedBy("key"), rdd.Overwrite) })
		text, _ := os.ReadFile("out/" + path)
		if (err == nil) != replaced || (string(text) == "mine") == replaced {
			t.Errorf("%s holds %q after %v", path, text, err)
		}
	}
}

func TestAFileThatChangesUnderAJobFailsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "n\n" + strings.Repeat("1\n", 3_000_000)
	for name, change := range map[string]func(){
		"rewritten": func() { putFile(t, "a.csv", strings.ReplaceAll(text, "1", "2")) },
		"replaced":  func() { putFile(t, "b.csv", "n\n2\n"); _ = os.Rename("b.csv", "a.csv") },
	} {
		for _, open := range []func(string, ...any) *rdd.RDD{sc.CSV, sc.TextFile} {
			putFile(t, "a.csv", text)
			var once sync.Once
			rows := open("a.csv", 3).Filter(rdd.Serial(func(any) bool { once.Do(change); return true }))
			if err := rdd.Try(func() { rows.Count() }); !strings.Contains(fmt.Sprint(err), "changed") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestBinaryFilesAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	noise := make([]byte, 5000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for text, want := range map[string]string{
		string(noise): "binary file", string(noise[:200]): "binary file", "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9): "binary file",
		"ORC\x11\x00\x00\x0a\x06" + strings.Repeat("a long text ", 900): "ORC", "12345678DUCK@" + strings.Repeat("\x00", 99): "DuckDB",
		"a\x00,\x00b\x00\n\x00": "UTF-16",
	} {
		putFile(t, "file", text)
		wantFailure(t, want, func() { sc.Read("file") })
		wantFailure(t, want, func() { sc.CSV("file") })
	}
	for _, text := range []string{"ORCID\n", "a\x01b\x02c\n", "\x1b[31mred\x1b[0m\n", "one stray \x00 in a log\n", "caf\xe9\n"} {
		putFile(t, "file", text)
		if got := sc.Read("file").Count(); got != 1 {
			t.Errorf("%q has %d lines", text, got)
		}
	}
}

func TestAFolderMayHaveEmptyFilesAndMarks(t *testing.T) {
	t.Chdir(t.TempDir())
	sc.Range(0, 2, 1).SaveAsParquet("t/y=1/a.parquet")
	for _, path := range []string{"t/y=1/b.parquet", "t/y=1_$folder$", "t/DONE"} {
		putFile(t, path, "")
	}
	wantRows(t, sc.Read("t"), "[(0,1) (1,1)]")
	wantFailure(t, "b.parquet", func() { sc.Read("t/y=1/a.parquet,t/y=1/b.parquet") })
}

func TestParquetKeepsEveryDigitOfATime(t *testing.T) {
	t.Chdir(t.TempDir())
	day, late := time.Date(1969, 3, 5, 0, 0, 0, 0, time.UTC), time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)
	fine := day.Add(time.Nanosecond)
	for i, rows := range [][]rdd.Row{
		{{day, late}, {nil, day}, {fine, nil}},
		{{day, []string{"a"}}, {fine, []string{"b"}}},
		{{1, []time.Time{day}}, {2, []time.Time{fine}}},
		{{1, map[string]any{"at": day}}, {2, map[string]any{"at": fine}}},
	} {
		table := sc.Parallelize(rows, 3)
		table.SaveAsParquet("a.parquet", rdd.Overwrite)
		if got, want := fmt.Sprint(sc.Parquet("a.parquet").Collect()), fmt.Sprint(table.Collect()); got != want {
			t.Errorf("case %d: got %s, want %s", i, got, want)
		}
	}
	wantFailure(t, "also the year 9999", func() { sc.Parallelize([]time.Time{fine, late}, 2).SaveAsParquet("b.parquet") })
}

func TestDatesAreWrittenAsDates(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "a.csv", "day,at\n1969-03-05,2024-03-05 00:00\n,2024-03-05 00:00:00\n")
	sc.Read("a.csv").SaveAsParquet("a.parquet")
	sc.Read("a.parquet").OrderBy("day").SaveAsJSON("a.json")
	const want = `{"day":"1969-03-05","at":"2024-03-05T00:00:00Z"}` + "\n" + `{"day":null,"at":"2024-03-05T00:00:00Z"}` + "\n"
	if got := fileText(t, "a.json"); got != want {
		t.Error(got)
	}
	sc.Read("a.csv").SaveAsExcel("a.xlsx")
	sc.Read("a.xlsx").Select("day").Limit(1).SaveAsJSON("c.json")
	if got := fileText(t, "c.json"); got != `{"day":"1969-03-05"}`+"\n" {
		t.Error(got)
	}
	filled := sc.Read("a.csv").FillNulls(time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC))
	filled.SaveAsParquet("b.parquet")
	filled.SaveAsJSON("b.json")
	for _, path := range []string{"b.parquet", "b.json"} {
		if got := sc.Read(path).Collect(); !reflect.DeepEqual(got, filled.Collect()) {
			t.Errorf("%s: %v", path, got)
		}
	}
}

func TestNumbersThatAFloatWouldMoveStayApart(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "a.csv", "id,x\n12345678901234567.25,0.1234567890123456789\n12345678901234567.75,1234567890123456.8\n")
	putFile(t, "a.jsonl", `{"o": {"id": 12345678901234567.25}}`+"\n"+`{"o": {"id": 12345678901234567.75}}`)
	wantRows(t, sc.Read("a.csv"), "[(12345678901234567.25,0.12345678901234568) (12345678901234567.75,1.2345678901234568e+15)]")
	wantRows(t, sc.Read("a.jsonl").Select("o.id"), "[12345678901234567.25 12345678901234567.75]")
	putFile(t, "b.jsonl", `{"ids": [9007199254740993, 0.5]}`)
	wantFailure(t, "would become another number", func() { sc.Read("b.jsonl").Explode("ids").Collect() })
}

func TestJSONRefusesBytesThatItWouldLose(t *testing.T) {
	wantFailure(t, "not UTF-8", func() { sc.Parallelize([]string{"caf\xe9"}).SaveAsJSON(t.TempDir() + "/a.json") })
}
