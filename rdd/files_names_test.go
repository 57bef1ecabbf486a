package rdd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/formattest"
)

func TestFilesMatchByName(t *testing.T) {
	savers := map[string]func(*rdd.RDD, string, ...rdd.Option){
		"csv": (*rdd.RDD).SaveAsCSV, "json": (*rdd.RDD).SaveAsJSON, "parquet": (*rdd.RDD).SaveAsParquet, "xlsx": (*rdd.RDD).SaveAsExcel}
	for suffix, save := range savers {
		dir := t.TempDir()
		save(sc.Parallelize([]Row{{1, "Oslo", 3}, {2, "Lima", 4}}, 1).Named("id", "city", "units"), dir+"/k=1/a."+suffix)
		save(sc.Parallelize([]Row{{2.5, true, 3}}).Named("units", "late", "id"), dir+"/k=2/b."+suffix)
		save(sc.Parallelize([]Row{{4, "red"}}).Named("id", "colour"), dir+"/k=3/c."+suffix)
		r := sc.Read(dir, rdd.ByName)
		const want = "RDD(id int, city string, units float64, late bool, colour string, k int), 3 partitions " +
			"[(1,Oslo,3,null,null,1) (2,Lima,4,null,null,1) (3,null,2.5,true,null,2) (4,null,null,null,red,3)] [(1,2,3)]"
		if got := fmt.Sprint(r, r.Collect(), r.Agg(rdd.Count("late"), rdd.Count("city"), rdd.Count("units")).Collect()); got != want {
			t.Errorf("%s: got %s", suffix, got)
		}
		if suffix != "json" {
			formattest.WantError(t, rdd.Try(func() { sc.Read(dir) }), `b.`+suffix+` has the columns "units"…rdd.ByName`)
		}
	}
}

func TestByNamePrefersTheExactName(t *testing.T) {
	dir := t.TempDir()
	formattest.Write(t, dir+"/1.csv", "Unit Price,id,ID\n1,2,3\n")
	formattest.Write(t, dir+"/2.csv", "ID,unit_price\n6,4\n")
	if got := fmt.Sprint(sc.CSV(dir, rdd.ByName).Collect()); got != "[(1,2,3) (4,null,6)]" {
		t.Error(got)
	}
}

func TestByNameSamplesEveryFile(t *testing.T) {
	formattest.Set(t, &format.QuickBytes, 20_000)
	dir := t.TempDir()
	for i := range 20 {
		name := fmt.Sprint("c", i)
		formattest.Write(t, fmt.Sprintf("%s/%02d.csv", dir, i), "id,"+name+"\n"+strings.Repeat("1,2\n", 1000))
		formattest.Write(t, fmt.Sprintf("%s/%02d.json", dir, i), strings.Repeat(`{"id":1,"`+name+`":2}`+"\n", 1000))
	}
	for _, files := range []string{"/*.csv", "/*.json"} {
		if got := fmt.Sprint(sc.Read(dir+files, rdd.ByName).Agg(rdd.Sum("id"), rdd.Sum("c1"), rdd.Sum("c19")).Collect()); got != "[(20000,2000,2000)]" {
			t.Errorf("%s: got %s", files, got)
		}
	}
}
