package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

// putSettled writes a file, and waits until it is old enough to be kept.
func putSettled(t *testing.T, path, text string) {
	putFile(t, path, text)
	settle(path)
}

func settle(path string) {
	for range 500 {
		if _, ok := (filesys.File{System: filesys.Local{}, Path: path}).Identity(); ok {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func repeatRows(n int, row func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

func TestLaterQuestionsGetTheAnswersOfFirstOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"id", "word", "price", "day", "at", "odd", "tags"}
	putFile(t, "a.csv", strings.Join(names, ",")+"\n"+repeatRows(5000, func(i int) string {
		return fmt.Sprintf(`%d,%s,%d.5,2024-03-%02d,2024-03-05 10:00:00.%d,%v,"t, %d"`, i*i*i-99, strings.Repeat("w", i%7), i, 1+i%28, i, i%2 == 1, i)
	}))
	putSettled(t, "a.json", repeatRows(5000, func(i int) string {
		return fmt.Sprintf(`{"id":%d,"word":"w%d","price":null,"day":"2024-03-05","at":{"n":%d},"odd":%v,"tags":[%d]}`, i, i%300, i, i%2 == 1, i)
	}))
	random := rand.New(rand.NewPCG(1, 2))
	for _, memory := range []string{"1g", "600k"} { // the second has room for a few columns
		own := newContext(rdd.Config{Master: "local[2]", Memory: memory})
		for round := range 16 {
			path, order := []string{"a.csv", "a.json"}[round%2], random.Perm(len(names))[:1+random.IntN(len(names))]
			var some []string
			for _, c := range order {
				some = append(some, names[c])
			}
			fresh := newContext(rdd.Config{Master: "local[2]"})
			if got, want := own.Read(path, 3).Select(some...).Collect(), fresh.Read(path, 3).Select(some...).Collect(); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s of %s differ with %s of memory", some, path, memory)
			}
			fresh.Stop()
		}
		own.Stop()
	}
}

func TestLaterQuestionsFailAsFirstOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	formattest.Set(t, &format.QuickBytes, 1000)
	putSettled(t, "a.json", repeatRows(9000, func(i int) string {
		if i == 5000 {
			return `{"a":0,"b":1,"late":1}`
		}
		return `{"a":1,"b":1}`
	}))
	rows := sc.Read("a.json")
	for range 2 {
		wantRows(t, rows.Agg(rdd.Sum("a")), "[8999]")
		wantRows(t, rows.Agg(rdd.Sum("b")), "[9000]")
		wantFailure(t, "a.json:5001", func() { rows.Select("a").Map(func(a int) int { return 1 / a }).Collect() })
		wantFailure(t, `"late" is new`, func() { rows.Collect() })
	}
}

func TestAChangedFileIsNeverServedAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	putSettled(t, "a.csv", "n\n"+strings.Repeat("1\n", 50_000))
	info, _ := os.Stat("a.csv")
	rows := sc.Read("a.csv")
	wantRows(t, rows.Agg(rdd.Sum("n")), "[50000]")
	for _, digit := range []string{"2", "3"} {
		putFile(t, "a.csv", "n\n"+strings.Repeat(digit+"\n", 50_000))
		if err := os.Chtimes("a.csv", info.ModTime(), info.ModTime()); err != nil {
			t.Fatal(err)
		}
		if digit == "2" {
			settle("a.csv")
		}
		wantRows(t, rows.Agg(rdd.Max("n")), "["+digit+"]")
		wantRows(t, sc.Read("a.csv").Agg(rdd.Max("n")), "["+digit+"]")
	}
	putSettled(t, "a.csv", "m\n"+strings.Repeat("x\n", 50_000))
	wantFailure(t, "changed", func() { rows.Count() })
	wantRows(t, sc.Read("a.csv").Agg(rdd.Max("m")), "[x]")
	wantRows(t, sc.Read("a.csv", rdd.NoHeader).Agg(rdd.Count()), "[50001]")
}
