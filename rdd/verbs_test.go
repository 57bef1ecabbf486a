package rdd_test

import (
	"fmt"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
)

// wantTables compares the names and rows of each table with the text that is its key.
func wantTables(t *testing.T, tables map[string]*rdd.RDD) {
	t.Helper()
	for want, r := range tables {
		if got := fmt.Sprint(r.Columns(), r.Collect()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func wantFailures(t *testing.T, calls map[string]func()) {
	t.Helper()
	for want, call := range calls {
		wantFailure(t, want, call)
	}
}

func TestSetsOfColumns(t *testing.T) {
	r := sc.Parallelize([]Row{{"a", 1, nil}, {"b", 1, 4}, {"a", 3, 2}}, 2).Named("form", "wk1", "wk2")
	weeks := rdd.Cols("wk*")
	type mark struct{ Form, Wk1, Wk2 int }
	wantTables(t, map[string]*rdd.RDD{
		"[form] [a b a]":                          r.Drop(weeks),
		"[form wk1 wk2] [(b,1,4) (a,3,2)]":        r.DropNulls(weeks),
		"[wk1 wk2] [(3,2) (1,4) (1,0)]":           r.FillNulls(0, weeks).OrderBy(weeks, rdd.Desc).Select(weeks),
		"[Wk1 Wk2] [(2,3)]":                       sc.Parallelize([]mark{{1, 2, 3}}).Select(weeks),
		"[wk1 max_form max_wk2] [(1,b,4)]":        r.Agg("wk1", rdd.Max(rdd.Except())).OrderBy("wk1").Limit(1),
		"[top_wk1 top_wk2] [(3,4)]":               r.Agg(rdd.Max(weeks).As("top")),
		"[corr_wk1_wk2] [-1]":                     r.Agg(rdd.Corr(rdd.Except("form", "wk2"), "wk2")),
		"[rank_wk1 rank_wk2] [(1,3) (1,2) (3,1)]": r.Window(rdd.Rank(weeks)).Select(rdd.Cols("rank*")),
		"[wk1 a b] [(1,null,4) (3,2,null)]":       r.Pivot(rdd.Except("wk2"), "form", rdd.Sum("wk2")).OrderBy("wk1"),
	})
	const several = `Cols("wk*") stands for several columns, and only one name goes here`
	for _, call := range []func(){
		func() { r.Explode(weeks) }, func() { r.Rename(weeks, "x") }, func() { r.Rename("form", weeks) }, func() { r.Named("a", "b", weeks) },
		func() { r.Join(r, rdd.On(weeks)) }, func() { r.Pivot("form", weeks, rdd.Count()) }, func() { r.Agg(rdd.Count().As(weeks)) },
		func() { r.Filter(rdd.Using(func(int) bool { return true }, weeks)) },
	} {
		wantFailure(t, several, call)
	}
	wantFailures(t, map[string]func(){
		`Cols("wk*") leaves no column but the keys`: func() { r.Agg(weeks, rdd.Sum(weeks)) },
		`Count(Cols("wk*")) stands for 2`:           func() { r.Pivot("form", rdd.Count(weeks)) },
		`only one of the two`:                       func() { r.Agg(rdd.Corr(weeks, weeks)) },
		`so Cols("wk*") is out of place`:            func() { r.Agg(rdd.Count(), weeks) },
	})
}
