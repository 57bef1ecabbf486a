package rdd_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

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

func TestAggregatesOfTruthValues(t *testing.T) {
	r := sc.Parallelize([]Row{{"a", true}, {"a", false}, {"a", nil}, {"a", true}, {"b", nil}}, 2).Named("k", "paid")
	wantTables(t, map[string]*rdd.RDD{
		"[sum_value] [3.5]":             sc.Parallelize([]any{true, 2.5, nil, false}).Agg(rdd.Sum("value")),
		"[k sum_paid] [(a,2) (b,null)]": r.Agg("k", rdd.Sum("paid")).OrderBy("k"),
		"[mean_paid] [1 0.5 0 1 <nil>]": r.Window("k", rdd.Mean("paid").Rolling(2)).Select("mean_paid"),
	})
}

// exactly returns the quantile q of some numbers or, if q is nil, their mean, to the nearest integer.
func exactly(values []*big.Int, q *big.Rat) *big.Int {
	x := new(big.Rat)
	for _, value := range values {
		x.Add(x, new(big.Rat).SetFrac(value, big.NewInt(int64(len(values)))))
	}
	if q != nil {
		sorted, at := slices.SortedFunc(slices.Values(values), (*big.Int).Cmp), new(big.Rat).Mul(q, big.NewRat(int64(len(values)-1), 1))
		i := int(at.Num().Int64() / at.Denom().Int64())
		x.SetInt(new(big.Int).Sub(sorted[min(i+1, len(sorted)-1)], sorted[i]))
		x.Mul(x, at.Sub(at, big.NewRat(int64(i), 1))).Add(x, new(big.Rat).SetInt(sorted[i]))
	}
	x.Add(x, big.NewRat(1, 2))
	return new(big.Int).Div(x.Num(), x.Denom())
}

func nanoseconds(cell any) *big.Int {
	at, isTime := cell.(time.Time)
	if !isTime {
		return big.NewInt(int64(cell.(time.Duration)))
	}
	n := big.NewInt(at.Unix())
	return n.Add(n.Mul(n, big.NewInt(1e9)), big.NewInt(int64(at.Nanosecond())))
}

func TestAveragesOfTimesAreExact(t *testing.T) {
	tight := newContext(rdd.Config{Master: "local[2]", Memory: "1k"})
	defer tight.Stop()
	for seed := range uint64(44) {
		g, rows := rand.New(rand.NewPCG(seed, 2)), make([]Row, 1+seed%20+seed/40*5000)
		var all []*big.Int
		for i, shift := 0, []int{0, 28, 62}[seed%3]; i < len(rows); i++ {
			n := int64(g.Uint64()) >> shift
			if g.IntN(20) == 0 {
				n = []int64{math.MinInt64, math.MaxInt64}[g.IntN(2)]
			}
			rows[i] = Row{[]any{time.Duration(n), time.Unix(n>>2, g.Int64N(1e9))}[seed%2]}
			all = append(all, nanoseconds(rows[i][0]))
		}
		r := tight.Parallelize(rows, 3).Named("x")
		for i, a := range []rdd.Aggregate{rdd.Mean("x"), rdd.Median("x"), rdd.Quantile("x", 0.3), rdd.Quantile("x", 1)} {
			q := []*big.Rat{nil, big.NewRat(1, 2), big.NewRat(3, 10), big.NewRat(1, 1)}[i]
			whole, sliding := r.Agg(a).First(), rowsOf(r.Window(a.Rolling(7)))[len(rows)-1][1]
			if nanoseconds(whole).Cmp(exactly(all, q)) != 0 || nanoseconds(sliding).Cmp(exactly(all[max(0, len(all)-7):], q)) != 0 {
				t.Errorf("seed %d: %s is %v, and of the last rows %v", seed, a, whole, sliding)
			}
		}
	}
}

func TestWithinReachesTheEndsOfEachType(t *testing.T) {
	counts := func(values, d any) string {
		return fmt.Sprint(sc.Parallelize(values, 2).Window(rdd.Count().Within("value", d)).Select("count").Collect())
	}
	second := func(s, ns int64) time.Time { return time.Unix(s, ns).In(time.FixedZone("", int(s%2)*3600)) }
	for _, c := range [][2]string{
		{counts([]any{math.MaxInt, nil, math.MinInt, -1, nil, 0}, math.MaxInt), "[2 2 1 2 2 2]"},
		{counts([]uint64{math.MaxUint64, 0, 1}, 2), "[1 1 2]"},
		{counts([]int8{-128, 127, 0}, math.Inf(1)), "[1 3 2]"},
		{counts([]float64{math.NaN(), math.Inf(1), 0, math.Copysign(0, -1), math.NaN(), 0.5, math.Inf(-1)}, 0.5), "[2 1 2 2 2 3 1]"},
		{counts([]float64{math.Inf(1), 0, math.Inf(-1)}, math.Inf(1)), "[3 2 1]"},
		{counts([]time.Duration{3, 1, 2}, time.Nanosecond), "[2 1 2]"},
		{counts([]time.Time{second(2, 1), second(0, 5e8), second(2, 0), {}, second(1, 0)}, 1500*time.Millisecond), "[3 1 3 1 2]"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	wantFailures(t, map[string]func(){
		"must be a time.Duration":                              func() { counts([]time.Time{{}}, 7) },
		`Count().Within("value", 1h0m0s): column value is int`: func() { counts([]int{1}, time.Hour) },
		"must be a number":                                     func() { counts([]int{1}, "1") },
		"must be 0 or more":                                    func() { counts([]int{1}, -1) },
		"needs times or numbers":                               func() { counts([]string{"a"}, 1) },
		"belongs in Window":                                    func() { sc.Range(0, 1, 1).Agg(rdd.Count().Within("value", 1)) },
		"is Running() already":                                 func() { sc.Range(0, 1, 1).Window(rdd.Count().Running().Within("value", 1)) },
	})
}

func TestColumnsThatBecomeOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.csv": "id,n,none,x,word\n1,2,,0.5,a\n2,,,1.5,b\n", "a.jsonl": `{"id":3,"n":null}`} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	csv, json := sc.CSV("a.csv"), sc.JSON("a.jsonl")
	json.SaveAsParquet("a.parquet")
	type item struct {
		ID *int
		N  float64
	}
	groups := sc.Parallelize([]Row{{1, nil}, {1, 2}}, 1).GroupByKey(1)
	wantTables(t, map[string]*rdd.RDD{
		"[id name value] [(1,n,2) (1,x,0.5) (2,x,1.5)]": csv.Drop("word").Unpivot("none", rdd.Except("id")),
		"[name value] [(key,1)]":                        sc.Parallelize([]Row{{1, nil}}).Unpivot(rdd.Except()),
		"[value name value_2] [(2,key,1)]":              sc.Parallelize([]Row{{1, 2}}).Unpivot("key"),
		"[id n] [(3,null) (3,null) (1,2) (2,null) (4,0.5)]": json.UnionByName(sc.Read("a.parquet"), sc.EmptyRDD(), csv.Select("n", "id"),
			sc.Parallelize([]item{{new(4), 0.5}})),
		"[key value] [(1,[null 2]) (2,[3])]": groups.UnionByName(sc.Parallelize([]Row{{2, []int{3}}})),
	})
	wantFailures(t, map[string]func(){
		`column "n" is int and column "word" is string`:                  func() { csv.Unpivot("none", "n", "word") },
		`column "none" is string and column "n" is int`:                  func() { csv.FillNulls("?", "none").Unpivot("none", "n") },
		`column "id" of RDD 1 is int and column "id" of RDD 3 is string`: func() { json.UnionByName(csv, csv.Select("word").Named("ID")) },
		"name the columns that become rows":                              func() { csv.Unpivot() },
	})
}

func TestAsOf(t *testing.T) {
	at := func(ms int64) time.Time { return time.UnixMilli(ms).UTC() }
	type quote struct {
		At  *time.Time
		Bid int
	}
	trades := sc.Parallelize([]Row{{1, at(1100)}, {2, at(1500)}, {3, at(900)}, {4, at(1499)}}, 2).Named("id", "at")
	quotes := sc.Parallelize([]quote{{new(at(1500)), 7}, {nil, 8}, {new(at(1200)), 5}, {new(at(1200).In(time.FixedZone("", 3600))), 6}, {new(at(1000)), 4}}, 2)
	wantTables(t, map[string]*rdd.RDD{
		"[id Bid] [(1,4) (2,7) (4,6)]": trades.Join(quotes, rdd.AsOf("at")).Select("id", "bid"),
		"[id] [3]":                     trades.SubtractByKey(quotes, rdd.AsOf("at")).Select("id"),
		"[count count_Bid] [(4,0)]":    trades.LeftOuterJoin(quotes.Limit(0), rdd.AsOf("at"), 2).Agg(rdd.Count(), rdd.Count("bid")),
	})
	wantFailures(t, map[string]func(){
		"goes in Join or LeftOuterJoin":  func() { trades.FullOuterJoin(quotes, rdd.AsOf("at")) },
		"it takes one AsOf":              func() { trades.Join(quotes, rdd.AsOf("at"), rdd.AsOf("id", "bid")) },
		"names the column of AsOf too":   func() { trades.Join(quotes, rdd.On("at"), rdd.AsOf("at")) },
		"at is time.Time and Bid is int": func() { trades.Join(quotes, rdd.AsOf("at", "bid")) },
	})
}
