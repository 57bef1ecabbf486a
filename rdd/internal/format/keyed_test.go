package format_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/csv"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func TestSievesSkipFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for year := range 4 {
		for i, city := range []string{"Oslo", "Rome", "__HIVE_DEFAULT_PARTITION__"} {
			formattest.Write(t, fmt.Sprintf("t/year=%d/city=%s/a.csv", 2020+year, city), fmt.Sprintf("n,m\n%d,1\n%d,2\n", year, i))
		}
	}
	opened, _, err := formattest.Open(format.WithFolders(csv.Open), "t", format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table, skipped := format.InOrder(opened, []string{"city", "n", "year"}).(format.Table), 0
	read := func(sieves ...format.Sieve) (all batch.Batch) {
		for p := range table.Partitions() {
			scan := format.Scan{Sieves: sieves, Skipped: func(format.Unit, int64) { skipped++ }}
			if err := table.Read(filesys.Watch(t.Context()), p, scan, func(b *batch.Batch) {
				formattest.CheckCodings(t, b)
				if b.Sifted {
					all.Append(b)
				} else {
					all.AppendRows(b, formattest.Sift(b, sieves))
				}
			}); err != nil {
				t.Fatal(err)
			}
		}
		return all
	}
	all := read()
	if read(formattest.Between{Column: 2, Ends: batch.Of([]int{2021, 2021})}); skipped != 9 || !table.Extent(2).NoneMissing {
		t.Errorf("skipped %d folders by %+v", skipped, table.Extent(2))
	}
	for c, col := range all.Cols {
		formattest.CheckExtent(t, table.Extent(c), col)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		sieves := []format.Sieve{formattest.RandomSieve(random, &all, 4), formattest.RandomSieve(random, &all, 4)}
		got, kept := read(sieves...), formattest.Sift(&all, sieves)
		if got.N != len(kept) || slices.ContainsFunc(kept, func(row int32) bool {
			return !batch.Equal(got.Cols, slices.Index(kept, row), all.Cols, int(row))
		}) {
			t.Fatalf("%v: got %d rows, want the rows %v", sieves, got.N, kept)
		}
	}
}
