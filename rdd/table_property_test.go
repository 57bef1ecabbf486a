package rdd_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
)

// The columns of a random table. The last three are numbers.
var tableColumns = []string{"word", "text", "few", "many", "x"}

const firstNumber = 2

var allColumns = []int{0, 1, 2, 3, 4}

// verbs makes random tables, and calls of verbs on them.
type verbs struct {
	*rand.Rand
	sc       *rdd.Context
	mostRows int
}

// trial is a verb's result and the model's. Unless ordered, their rows may come in any order.
type trial struct {
	what    string
	rdd     *rdd.RDD
	model   table
	ordered bool
}

func (g verbs) table() (*rdd.RDD, table) {
	rows := make(table, 1+g.IntN(g.mostRows))
	spread, gaps := 1+g.IntN(len(rows)), g.IntN(3)
	for i := range rows {
		id := g.IntN(spread)
		rows[i] = Row{"abcd"[:g.IntN(5)], fmt.Sprint(strings.Repeat("long", id%6), id), g.IntN(3), (id - 5) << (20 * (spread % 2)), float64(g.IntN(200)-50) / 4}
		for c := range rows[i] {
			if i > 0 && g.IntN(8) < gaps {
				rows[i][c] = nil
			}
		}
	}
	return g.sc.Parallelize([]Row(rows), []int{1, 2, 3, 7, 40}[g.IntN(5)]).Named(tableColumns...), rows
}

// columns returns from least to most different columns.
func (g verbs) columns(least, most int) (indexes []int, names []string) {
	indexes = g.Perm(len(tableColumns))[:least+g.IntN(most-least+1)]
	for _, c := range indexes {
		names = append(names, tableColumns[c])
	}
	return indexes, names
}

// keys is columns, but may give their names as a Cols or an Except.
func (g verbs) keys(least, most int) (indexes []int, names []string) {
	indexes, names = g.columns(least, most)
	if len(names) == 0 || g.IntN(3) > 0 {
		return indexes, names
	}
	slices.Sort(indexes)
	others := slices.DeleteFunc(slices.Clone(tableColumns), func(name string) bool { return slices.Contains(names, name) })
	names[0] = strings.ToUpper(names[0]) + "*"
	return indexes, []string{[]string{rdd.Cols(names...), rdd.Except(others...)}[g.IntN(2)]}
}

func (g verbs) summary() summary {
	c := g.IntN(len(tableColumns))
	all := summaries(tableColumns[c], c, c >= firstNumber)
	return all[g.IntN(len(all))]
}

func (g verbs) agg(r *rdd.RDD, t table) trial {
	keys, names := g.keys(0, 3)
	chosen := []summary{g.summary(), g.summary(), g.summary()}
	return trial{fmt.Sprint("Agg", names, chosen[0], chosen[1], chosen[2]),
		r.Agg(names, chosen[0].Aggregate, chosen[1].Aggregate, chosen[2].Aggregate), t.agg(keys, chosen), false}
}

func (g verbs) pivot(r *rdd.RDD, t table) trial {
	keys, names := g.columns(0, 2)
	a, absent := g.summary(), any(nil)
	if strings.HasPrefix(a.String(), "Count") {
		absent = 0
	}
	return trial{fmt.Sprint("Pivot", names, a), r.Pivot(names, "word", a.Aggregate), t.pivot(keys, 0, a, absent), false}
}

func (g verbs) unpivot(r *rdd.RDD, t table) trial {
	columns := [][]int{{1, 0}, {2, 3}, {4, 2, 3}, {0}}[g.IntN(4)]
	var names []string
	for _, c := range columns {
		names = append(names, tableColumns[c])
	}
	return trial{fmt.Sprint("Unpivot", names), r.Unpivot(names...), t.unpivot(columns, without(allColumns, columns)), true}
}

func (g verbs) unionByName(r *rdd.RDD, t table) trial {
	second, other := g.table()
	a, aNames := g.columns(1, 5)
	b, bNames := g.columns(1, 5)
	columns := slices.Concat(a, without(b, a))
	return trial{fmt.Sprint("UnionByName", aNames, bNames), r.Select(aNames...).UnionByName(second.Select(bNames...)),
		append(t.keeping(columns, a), other.keeping(columns, b)...), true}
}

func (g verbs) windowed(rows int) windowed {
	c, n, s := g.IntN(len(tableColumns)), 1+g.IntN(5), g.summary()
	for rows > 100 && strings.HasPrefix(s.String(), "List") { // the result would be quadratic
		s = g.summary()
	}
	far, by := g.IntN(rows+2), firstNumber+g.IntN(3)
	spanned := s.within(tableColumns[by], by, []float64{0, 1, 2.5, 3 << 20}[g.IntN(3)+min(100/rows, 1)*g.IntN(2)])
	choices := []windowed{s.whole(), s.whole(), s.frame(s.Rolling(n), n), s.frame(s.Rolling(3*n), 3*n), rowNumbers(), spanned, spanned,
		shifted(rdd.Lag(tableColumns[c], n), c, -n), shifted(rdd.Lead(tableColumns[c], far), c, far), ranked(tableColumns[c], c, g.IntN(2) == 0)}
	if rows <= 100 {
		choices = append(choices, s.frame(s.Running(), rows), s.frame(s.Running(), rows))
	}
	return choices[g.IntN(len(choices))]
}

func (g verbs) window(r *rdd.RDD, t table) trial {
	keys, names := g.keys(0, 2)
	a, b := g.windowed(len(t)), g.windowed(len(t))
	return trial{fmt.Sprint("Window", names, a, b), r.Window(names, a.Aggregate, b.Aggregate), t.window(keys, []windowed{a, b}), true}
}

func (g verbs) order(r *rdd.RDD, t table) trial {
	columns, names := g.columns(1, 3)
	var arguments []any
	var descending []bool
	for _, name := range names {
		descending = append(descending, g.IntN(2) == 0)
		arguments = append(arguments, name, rdd.Order(!descending[len(descending)-1]))
	}
	return trial{fmt.Sprint("OrderBy", arguments), r.OrderBy(arguments...), t.orderBy(columns, descending), true}
}

func (g verbs) limit(r *rdd.RDD, t table) trial {
	from := trial{rdd: r, model: t}
	if g.IntN(3) > 0 {
		from = g.order(r, t)
	}
	keys, names := g.keys(0, 2)
	n, skipped := []int{0, 1, 2, 20, len(t) / 2}[g.IntN(5)], g.IntN(4)
	model := from.model.limit(n, keys)
	return trial{fmt.Sprint(from.what, " Limit", n, names), from.rdd.Limit(n, names...).Offset(skipped), model[min(skipped, len(model)):], true}
}

func (g verbs) join(left *rdd.RDD, t table) trial {
	right, other := g.table()
	keys, names := g.columns(1, 3)
	found, kind := t.matches(other, keys), g.IntN(5)
	var arguments []any
	if kind&2 == 0 && g.IntN(2) == 0 {
		c, d := keys[0], keys[0]
		if c >= firstNumber && !slices.Contains(keys, 4) {
			d = []int{c, 4}[g.IntN(2)]
		}
		keys, names, arguments = keys[1:], names[1:], []any{rdd.AsOf(tableColumns[c], tableColumns[d])}
		found = t.latest(other, keys, c, d)
	}
	others := without(allColumns, keys)
	for _, name := range names {
		arguments = append(arguments, rdd.On(name))
	}
	if g.IntN(3) > 0 {
		arguments = append(arguments, 1+g.IntN(3))
	}
	pairs := 0
	for _, matches := range found {
		pairs += len(matches)
	}
	if kind == 4 || pairs > 5*g.mostRows {
		return trial{fmt.Sprint("SubtractByKey", arguments), left.SubtractByKey(right, arguments...), t.subtract(found), false}
	}
	join := []func(*rdd.RDD, ...any) *rdd.RDD{left.Join, left.LeftOuterJoin, left.RightOuterJoin, left.FullOuterJoin}[kind]
	return trial{fmt.Sprint("join ", kind, arguments), join(right, arguments...), t.join(other, found, keys, others, kind&1 != 0, kind&2 != 0), false}
}

func (g verbs) trial() trial {
	all := []func(*rdd.RDD, table) trial{g.agg, g.agg, g.pivot, g.window, g.window, g.order, g.limit, g.extract, g.join, g.join, g.join, g.unpivot, g.unionByName}
	return all[g.IntN(len(all))](g.table())
}

// lines prints rows, with numbers rounded so that ints and floats of one value are alike.
func lines(rows table) (lines []string) {
	for _, row := range rows {
		rounded := slices.Clone(row)
		for c, cell := range row {
			switch cell.(type) {
			case int, float64:
				rounded[c] = fmt.Sprintf("%.9g", math.Round(number(cell)*4096)/4096+0)
			}
		}
		lines = append(lines, rounded.String())
	}
	return lines
}

func rowsOf(r *rdd.RDD) (rows table) {
	r.Foreach(func(row Row) { rows = append(rows, row) })
	return rows
}

// difference describes the first line that differs, or is empty.
func difference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("row %d is %.200s, want %.200s", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		return fmt.Sprintf("%d rows, want %d", len(got), len(want))
	}
	return ""
}

func TestRandomVerbsMatchTheModel(t *testing.T) {
	roomy, tight := newContext(rdd.Config{Master: "local[3]"}), newContext(rdd.Config{Master: "local[3]", Memory: "100k"})
	defer roomy.Stop()
	defer tight.Stop()
	for _, size := range []struct{ mostRows, trials int }{{40, 400}, {9000, 20}} {
		if testing.Short() {
			size.trials /= 5
		}
		for seed := range uint64(size.trials * *verbRounds) {
			c := verbs{rand.New(rand.NewPCG(seed, 1)), roomy, size.mostRows}.trial()
			got, want := lines(rowsOf(c.rdd)), lines(c.model)
			spilling := verbs{rand.New(rand.NewPCG(seed, 1)), tight, size.mostRows}.trial()
			if problem := difference(lines(rowsOf(spilling.rdd)), got); problem != "" {
				t.Errorf("up to %d rows, seed %d, %s: when it spills, %s", size.mostRows, seed, c.what, problem)
			}
			if !c.ordered {
				slices.Sort(got)
				slices.Sort(want)
			}
			if problem := difference(got, want); problem != "" || c.rdd.Count() != len(want) {
				t.Errorf("up to %d rows, seed %d, %s: %s; Count is %d", size.mostRows, seed, c.what, problem, c.rdd.Count())
			}
		}
	}
}

var verbRounds = flag.Int("verbs", 1, "how many rounds of random verbs to compare with the model")

func TestOneKeyMayOutgrowMemory(t *testing.T) {
	own := newContext(rdd.Config{Master: "local[2]", Memory: "1m"})
	defer own.Stop()
	const n = 100_001
	// All but every fifth row have the key 0, and the others a key each.
	r := own.Range(0, n, 1, 3).Map(func(i int) (int, int) { return i * (1 - min(i%5, 1)), i * 7919 % n }).Named("k", "x")
	for want, got := range map[string]*rdd.RDD{
		"[(50000,100001,5000050000)]": r.Agg(rdd.Median("x"), rdd.CountDistinct("x"), rdd.Sum("x")),
		"[(20001,100001,80001)]": r.Agg("k", rdd.Median("x"), rdd.CountDistinct("x").As("n")).
			Agg(rdd.Count("median_x"), rdd.Sum("n"), rdd.Max("n")),
		"[(100001,100001,50000,100000)]": r.Window(rdd.Rank("x"), rdd.Median("x"), rdd.Lead("x"), rdd.RowNumber()).
			Filter(rdd.Using(func(x, rank int) bool { return rank == x+1 }, "x", "rank")).
			Agg(rdd.Count(), rdd.Max("row_number"), rdd.Min("median_x"), rdd.Count("lead_x")),
		"[(7,0)]": r.Union(own.Parallelize([]Row{{0, 9}, {0, 7}})).Agg(rdd.Mode("x"), rdd.Mode("k")),
		"[(100001,30001,80001)]": r.Window(rdd.Mode("x").Within("x", 30_000), rdd.CountDistinct("x").Within("x", 30_000).As("n"), rdd.Count().Within("k", 0)).
			Filter(rdd.Using(func(x, least, n int) bool { return least == max(0, x-30_000) && n == x-least+1 }, "x", "mode_x", "n")).
			Agg(rdd.Count(), rdd.Max("n"), rdd.Max("count")),
		"[100001]": r.OrderBy("x").Window(rdd.Mode("x").Rolling(3)).
			Filter(rdd.Using(func(x, least int) bool { return least == max(0, x-2) }, "x", "mode_x")).Agg(rdd.Count()),
		"[(80001,100001)]": r.Window("k", rdd.Count(), rdd.Count().Running().As("so far")).Agg(rdd.Max("so far"), rdd.Count("count")),
	} {
		if text := fmt.Sprint(got.Collect()); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}

// With a key for nearly every row, the rows are passed on uncombined.
func TestAggOfVeryManyKeys(t *testing.T) {
	const n = 200_000
	r := sc.Range(0, n, 1, 1).Map(func(i int) (string, int) { return fmt.Sprint(i % (n - 1000)), i }).Named("k", "x")
	got := r.Agg("k", rdd.Count(), rdd.Sum("x"), rdd.Median("x"), rdd.Max("x"), rdd.First("x"), rdd.List("x"), rdd.CountDistinct("x")).
		Filter(rdd.Using(func(k string) bool { return k == "7" || k == "150000" }, "k")).Collect()
	if text := fmt.Sprint(got); text != "[(7,2,199014,99507,199007,7,[7 199007],2) (150000,1,150000,150000,150000,150000,[150000],1)]" {
		t.Error(text)
	}
}

func TestLongChainsOfUnions(t *testing.T) {
	const n = 300
	one := func(i int) *rdd.RDD { return sc.Parallelize([]Row{{0, i}}, 1) }
	appended, prepended, placed := one(0), one(n-1), one(0).PartitionBy(2)
	for i := 1; i < n; i++ {
		appended, prepended, placed = appended.Union(one(i)), one(n-1-i).Union(prepended), placed.Union(one(i).PartitionBy(2))
	}
	for _, r := range []*rdd.RDD{appended, prepended, placed} {
		if got, want := fmt.Sprint(r.Values().Collect()), fmt.Sprint(sc.Range(0, n, 1).Collect()); got != want {
			t.Errorf("got %s", got)
		}
		if unions := strings.Count(r.ToDebugString(), "Union"); unions > 40 {
			t.Errorf("every row passes through some of %d unions", unions)
		}
	}
	if appended.GetNumPartitions() != n || placed.Partitioner() != rdd.HashPartitioner(2) {
		t.Error(appended, placed)
	}
}
