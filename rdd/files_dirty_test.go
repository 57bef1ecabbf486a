package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func TestSkipBadCountsTheLinesOfALargeFileOnce(t *testing.T) {
	formattest.Set(t, &format.QuickBytes, 10_000)
	for _, c := range []struct{ name, header, good, bad string }{
		{"a.csv", "n,s\n", "%d,\"two\n1,2,3\"", `1,"cut`},
		{"a.json", "\n", "{\"n\":%d,\"s\":{\"t\":1}}\n", `{"other":1,`},
	} {
		dir := t.TempDir()
		text := c.header + repeatRows(9000, func(i int) string {
			if i%1000 == 500 {
				return c.bad
			}
			return fmt.Sprintf(c.good, 1)
		})
		putSettled(t, dir+"/k=1/"+c.name, text)
		putSettled(t, dir+"/k=2/"+c.name, text)
		own, notes := notingContext(t)
		r := own.Read(dir, 7, rdd.SkipBad)
		r.Take(600)
		r.Filter(rdd.Using(func(k int) bool { return k == 2 }, "k")).Take(1)
		if got := fmt.Sprint(r.Agg(rdd.Count(), rdd.Sum("n")).Collect(), len(r.Collect())); got != "[(17982,17982)] 17982" {
			t.Errorf("%s: got %s", c.name, got)
		}
		first := " bad lines; the first is " + dir + "/k=1/" + c.name + ":1002,"
		if got := notes(); !formattest.Holds(got, "skipped at least…skipped 18"+first) {
			t.Errorf("%s: the notes are %q", c.name, got)
		}
	}
}

func TestSkipBadCountsTheLinesOfKeptColumns(t *testing.T) {
	formattest.Set(t, &format.QuickBytes, 10_000)
	path := t.TempDir() + "/a.csv"
	putSettled(t, path, "a,b\n1,2\n3,4,5\n"+repeatRows(30_000, func(int) string { return "1,2" })+"6,7,8\n")
	own, _ := notingContext(t)
	own.CSV(path, rdd.SkipBad).Collect()
	notes := adopt(own) // a shell that has been told nothing
	own.CSV(path, rdd.SkipBad).Collect()
	wantOneNote(t, notes(), "skipped 2 bad lines…a.csv:3")
}

func TestAnyDelimiterKeepsEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noon := time.Date(2024, 3, 5, 12, 0, 0, 0, time.UTC)
	choices := []Row{{-1, 20}, {"word", "", " ", "a  b", " c", "'", "''", `"`, "NA", "x\ny", "=1"}, {noon}, {-2.5, 1e21}}
	own, _ := notingContext(t)
	for _, delimiter := range "      -.:" {
		rows := []Row{{1, "word", noon, 0.5}}
		for range 40 {
			row := make(Row, len(choices))
			for c, values := range choices {
				if random.IntN(3) > 0 {
					row[c] = values[random.IntN(len(values))]
				}
			}
			rows = append(rows, row)
		}
		path := t.TempDir() + "/a.txt"
		own.Parallelize(rows).Named("n", "some text", "t", "x").SaveAsCSV(path, rdd.Delimiter(delimiter))
		got := rowsOf(own.CSV(path, rdd.Delimiter(delimiter)))
		if !slices.EqualFunc(got, rows, slices.Equal) {
			t.Fatalf("between %q\n got %q\nwant %q", delimiter, got, rows)
		}
	}
}
