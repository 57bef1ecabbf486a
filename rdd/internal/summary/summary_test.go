package summary

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// describe summarises values in several partitions, and returns the figures by name.
func describe[T any](values []T, partitions int) (map[string]string, *Column) {
	all := New(1, 0)
	for i := range partitions {
		part := New(1, i+1)
		batch.New(batch.Of(values[i*len(values)/partitions : (i+1)*len(values)/partitions])).Emit(part.Add)
		part.Finish(all.Merge)
	}
	named := map[string]string{}
	for i, cell := range all.Columns[0].report(batch.Field{Type: batch.For[T]()}) {
		named[figures[i]] = cell
	}
	return named, &all.Columns[0]
}

func TestFewValuesGiveExactFigures(t *testing.T) {
	for _, partitions := range []int{1, 3, 20} {
		got, _ := describe([]float64{4, 1, math.NaN(), 2, 4, 10}, partitions)
		for name, want := range map[string]string{"count": "6", "distinct": "5", "min": "1", "25%": "2", "median": "4", "max": "10", "mean": "4.2", "commonest": "4", "its count": "2"} {
			if got[name] != want {
				t.Errorf("in %d partitions, %s is %q, want %q", partitions, name, got[name], want)
			}
		}
	}
}

func TestTheCommonestValueIsShownAsItIs(t *testing.T) {
	day := time.Date(1500, 3, 5, 13, 2, 0, 0, time.UTC)
	commonest := func(got map[string]string, _ *Column) string { return got["commonest"] + " " + got["max"] }
	for got, want := range map[string]string{
		commonest(describe([]int{1<<60 + 1, 1<<60 + 2, 1<<60 + 1}, 3)):               "1152921504606846977 1152921504606846978",
		commonest(describe([]time.Time{day, day.Add(time.Hour), day}, 2)):            "1500-03-05 13:02:00 1500-03-05 14:02:00",
		commonest(describe([]time.Duration{time.Hour, time.Second, time.Second}, 2)): "1s 1h0m0s",
		commonest(describe([]string{"", "b", "a", ""}, 2)):                           `"" b`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestManyValuesGiveMarkedEstimatesInBoundedMemory(t *testing.T) {
	const n = 600_000
	values := rand.New(rand.NewPCG(1, 2)).Perm(n)
	for i := range n / 10 {
		values[i*10] = -1
	}
	sorted := slices.Sorted(slices.Values(values))
	got, column := describe(values, 7)
	for name, want := range map[string]int{"distinct": n*9/10 + 1, "25%": sorted[n/4], "median": sorted[n/2], "75%": sorted[n*3/4], "its count": n / 10} {
		digits, marked := strings.CutPrefix(strings.ReplaceAll(got[name], ",", ""), "~")
		if x, _ := strconv.ParseFloat(digits, 64); !marked || math.Abs(x/float64(want)-1) > 0.04 {
			t.Errorf("%s is %s, want about %d", name, got[name], want)
		}
	}
	if got["count"] != "600,000" || got["max"] != strconv.Itoa(sorted[n-1]) || got["commonest"] != "-1" || len(column.Values) > 1<<16 {
		t.Error(got, len(column.Values))
	}
}
