package session

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var expressionCells = []string{
	`items := sc.Parallelize([]Row{{1, "north", "tea", 4, 2.5, time.Date(2024, 2, 28, 0, 0, 0, 0, time.UTC)},
		{2, "south", "green tea", 10, 4.25, time.Date(2024, 3, 1, 9, 30, 0, 0, time.UTC)}, {3, "north", "cocoa", nil, 3.0, nil},
		{4, nil, "tea", 7, nil, time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}}, 2).Named("id", "shop", "item", "qty", "price", "day")`,
	`type Point struct{ X, Y float64; Tag *string }
	func (a Point) Norm() float64 { return math.Hypot(a.X, a.Y) }
	func apart(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
	func far(r *rdd.RDD) *rdd.RDD { return r.Filter(apart(value, Point{}) > 5) }
	func counted(n int) int { calls++; return n }
	var calls int
	var nowhere *Point`,
	`points := sc.Parallelize([]Point{{3, 4, nil}, {6, 8, new("a")}}, 2)`,
	`func all(r *rdd.RDD) string { return fmt.Sprint(r.Columns(), r.Collect()) }`,
}

// answers has the columns and rows that each of these gives.
var answers = map[string]string{
	`points.Map(x+y, tag)`: "[X Tag] [(7,null) (14,a)]",
	`far(points).Select(As(value.Norm(), "n"), Coalesce(tag, "-"))`: "[n Tag] [(10,a)]",
	`points.Agg(x > 0, Sum(x*y), Sum(x))`:                           "[X sum_X_2 sum_X] [(true,60,9)]",
	`points.Window(Sum(x*2)).Drop(tag)`:                             "[X Y sum_X] [(3,4,18) (6,8,18)]",
	`points.OrderBy(-x).Limit(1).Map(x)`:                            "[X] [6]",

	`items.OrderBy(qty*price, Desc).Limit(1, id%2).Select(id)`:                                 "[id] [2 1]",
	`items.Limit(1, qty > 5).Select(id)`:                                                       "[id] [1 2 3]",
	`items.Select(shop, qty).MapValues(qty*2)`:                                                 "[shop qty] [(north,8) (south,20) (north,null) (null,14)]",
	`items.Select(id, shop).KeyBy(len(shop)).Limit(1)`:                                         "[shop_2 id shop] [(5,1,north)]",
	`items.FlatMap(strings.Split(shop, "t")).Filter(shop != "h")`:                              "[shop] [nor sou nor]",
	`items.Select(As("qty", "n"), As(1, "one")).Limit(1)`:                                      "[n one] [(4,1)]",
	`items.Map(As("qty", "n"), "x", As("web", "from")).Limit(1)`:                               "[n value from] [(4,x,web)]",
	`items.Rename(qty, "n").FillNulls(0, n).DropNulls(shop, Col("price")).Select(Cols(id, n))`: "[id n] [(1,4) (2,10) (3,0)]",
	"items.Filter(qty > 3 && // many\n price < 4).Select(id)":                                  "[id] [1]",

	`items.Filter(price > items.DropNulls(price).Filter(qty > 0).Select(price).Mean()).Select(id)`:                      "[id] [2]",
	`items.Filter(In(id, items.Filter(qty > 5).Map(id+1).Collect())).Select(id)`:                                        "[id] [3]",
	`items.Filter(!In(id, items.Select(qty).Collect())).Select(id)`:                                                     "[id] []",
	`items.Filter(In(day, "2024-02-28", "1 Jan 2025") && In("tea", strings.Fields(item))).Select(id)`:                   "[id] [1 4]",
	`items.Filter(slices.ContainsFunc(strings.Fields(item), func(w string) bool { return len(w) < qty-1 })).Select(id)`: "[id] [2 4]",
	`items.Filter(nowhere != nil && price > nowhere.X || id == 1).Select(id)`:                                           "[id] [1]",

	`items.Select(max(qty, price), min(day, "2024-03-01").Hour(), day.Month() == id+1, day.Unix()/172800.0).Limit(2)`:        "[qty day day_2 day_3] [(4,0,true,9890.5) (10,0,true,9891.697916666666)]",
	`items.Select(map[string]int{"north": 1}[shop], [...]int{1, 2}[id%2], 1<<id, qty*time.Hour/8, price*time.Hour).Limit(1)`: "[shop id id_2 qty price] [(1,2,2,30m0s,2h30m0s)]",
	`items.Select(Try(Coalesce(strconv.Atoi(shop), 1)), Try(int(price*1e300)), Try(-(math.MinInt + id - 1)))`:                "[shop price id] [(null,null,null) (null,null,9223372036854775807) (null,null,9223372036854775806) (1,null,9223372036854775805)]",

	`items.Map(Cols("i*"), qty*2).Limit(1)`:                                                                                    "[id item qty] [(1,tea,8)]",
	`items.Filter(In(qty, nil) == nil).Map(errors.New(item)).Limit(1)`:                                                         "[item] [tea]",
	`sc.Parallelize([]any{1, 1.5, "a"}).Select(value == 1.0, In(value, 1.5, "b"))`:                                             "[value value_2] [(true,false) (false,true) (false,false)]",
	`sc.Parallelize([]Row{{2, []any{1, nil, 2}}}).Named("n", "list").Select(list[0]+0.5, list[1], In(n*1.0, list), len(list))`: "[list list_2 n list_3] [(1.5,null,true,3)]",
	`sc.Parallelize([]Row{{[]any{"a", nil}}}).Select(strings.Join(value, "+"), slices.Max(value))`:                             "[value value_2] [(a+,a)]",

	// What could be changed is made for each row, and what has an effect is called for each.
	`items.Map(new(big.Int).Mul(big.NewInt(id), big.NewInt(id)))`:                           "[id] [1 4 9 16]",
	`items.Select(rand.Int(), rand.Int()).Agg(CountDistinct(value), Sum(value == value_2))`: "[count_distinct_value sum_value] [(4,0)]",
	`items.Agg(CountDistinct(time.Now()))`:                                                  "[count_distinct_value] [1]",
	`items.Map(counted(1) + id).Agg(Sum(id)).Map(sum_id)`:                                   "[sum_id] [14]",
}

func expressionShell(t testing.TB) *shell {
	s := newShell(t)
	s.run(expressionCells...)
	return s
}

func TestExpressions(t *testing.T) {
	s := expressionShell(t)
	for question, want := range answers {
		s.expect("all("+question+")", want)
	}
	s.expect("calls", "4")
	s.expect(`var seen atomic.Int64; items.Filter(seen.Add(1) > 0 && func() bool { calls++; return id > 0 }()).Count(); fmt.Sprint(seen.Load(), calls)`, "4 8")
	s.expect(`var early = items.Filter(over(id)).Count(); var limit = len(os.Args)*0 + 2; func over(n int) bool { return n > limit }; early`, "2")

	blank := filepath.Join(t.TempDir(), "blank.csv")
	if err := os.WriteFile(blank, []byte("id,none\n1,\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s.expect("all(sc.CSV(`"+blank+"`).Select(none > 1, Coalesce(none, 0.5), Trunc(none, `day`), none || id == 1, none+`a`))", "[none none_2 day none_3 none_4] [(null,0.5,null,true,null)]")
}

func TestExpressionsInFunctions(t *testing.T) {
	s := expressionShell(t)
	s.run(`func since(r *rdd.RDD, n int) *rdd.RDD {
		const factor, start = 2, "2024-03-01"
		type bounds struct{ least float64 }
		b := bounds{2}
		return r.Filter(qty*factor > n && day >= start && price > b.least).Select(id)
	}`, `func above[T any](r *rdd.RDD, least T) int { return r.Filter(qty > least).Count() }`,
		`var sums []rdd.Aggregate; for k, name := range []string{"qty", "id"} { sums = append(sums, Sum(Col(name)*(k+1))) }`)
	s.expect(`all(since(items, 3))`, "[id] [2]")
	s.expect(`all(since(items.WithColumn("qty", qty/10.0), 3))`, "[id] []")
	s.expect(`fmt.Sprint(above(items, 7), above(items, 6.5))`, "1 2")
	s.expect(`fmt.Sprint(sums[0], " ", all(items.Agg(sums)))`, "Sum(Col(name)*(k+1)) [sum_qty sum_id] [(21,20)]")
	s.expect(`var counts [8]int; var all sync.WaitGroup
		for i := range counts { all.Go(func() { counts[i] = items.Filter(id > i).Map(Point{X: id*1.5}.Norm()).Count() }) }
		all.Wait(); counts`, "[4 3 2 1 0 0 0 0]")
	for _, want := range []string{"In [2]:4:50: this expression has not been used", "In [5]:5:19: this expression has been used for"} {
		if _, err := s.Program(s.cells, strings.Clone); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("saving gave %v, want %s", err, want)
		}
		s.run("far(points)")
	}
}

// mistakes has, for each, a part of its message and of its hint.
var mistakes = map[string][2]string{
	`items.Filter("shop" == "north")`:          {"compares two texts", "write shop"},
	`items.Filter("qty > 5")`:                  {"where a condition belongs", "Filter(qty > 5)"},
	`items.Filter(qty = 5)`:                    {"expected '=='"},
	`items.Filter(qty > 5 and price > 2)`:      {"missing ','", "a && b"},
	`items.Filter(1 < qty < 5)`:                {"chain", "1 < qty && qty < 5"},
	`items.Filter(qty == None)`:                {`no column "None"`, "nil"},
	`items.OrderBy(2)`:                         {"uses no column", "not by its number"},
	`items.Filter(price > Mean(price))`:        {":1:22: Mean(price) summarises", "Window("},
	`items.Agg(As(Sum(qty), "n"))`:             {"summarises", `Sum(qty).As("n")`},
	`items.Agg(shop, Count)`:                   {"Count()"},
	`items.Filter(len(item)+"a" > 3)`:          {`:1:14: invalid operation: len(item) + "a"`},
	`items.Map(strings.Repeat(item, price))`:   {":1:32: cannot use price (value of type float64) as int"},
	`items.Filter(lower(item) == "a")`:         {"undefined: lower", "strings.ToLower"},
	`items.Filter(day.year == 2024)`:           {`no "year"`, "day.Year()"},
	`items.Filter(day > 2024)`:                 {"a time with a number"},
	`items.Map(day.Add(qty))`:                  {"where a Duration belongs", "qty*time.Minute"},
	`items.Map(qty * (1/2))`:                   {":1:19: both sides", "1 / 2.0"},
	`items.Filter(Matches(item, "("))`:         {":1:28: error parsing regexp"},
	`items.Map(time.LoadLocation("Nowhere"))`:  {"unknown time zone Nowhere"},
	`items.Map(nowhere.X + id)`:                {":1:11: invalid memory address"},
	`items.Filter(In("shop", "a"))`:            {"constants", `Col("shop")`},
	`items.Map(If(id > 1, 1, "a"))`:            {`"a" is string, and the others are int`},
	`items.Map(strings.Cut(item, " "))`:        {"gives 3 values"},
	`items.FlatMap(item)`:                      {"needs a slice"},
	`items.Drop(qty*2)`:                        {"undefined: qty", "WithColumn"},
	`items.Map(item[5:]).Count()`:              {"failed in partition 0 on (1,north,tea,", "out of range"},
	`{ shop := ""; items.Select("id"+shop) }`:  {"shop is both a column and your variable", `Col("shop")`},
	`{ const qty = 3; items.Filter(qty > 1) }`: {"qty is both a column and your constant"},
	`If(true, 1, 2)`:                           {"undefined: If", "only in an expression"},

	`items.Filter(Cols("q*") != nil)`:                                    {"stands for several columns"},
	`items.Filter(id > 0 && "qty" != nil)`:                               {"is a constant", "write qty"},
	`items.Map("shop", "qty")`:                                           {"uses no column", "without quotes"},
	`items.Rename(qty, "2007").Select(2007)`:                             {"a column of that name", `Col("2007")`},
	`items.Map(day - "1700-01-01").Count()`:                              {"overflows a Duration"},
	`Sum([]int{1, 2})`:                                                   {"cannot use", "For values"},
	`items.Map(time(id) + len(time.Local.String()))`:                     {`no column "time"`},
	`items.Rename(day, "time").Map(time(id) + len(time.Local.String()))`: {"a column, and no function"},
	`items.Select(strings.Fields("id qty"))`:                             {"cannot use", "as string value"},
	`items.Filter(items.qty > 1)`:                                        {"no field of an RDD", "just qty"},
	`items.Filter(qty > 1 & id < 2)`:                                     {"chain", "&& and ||"},
	`items.GroupBy(shop, price)`:                                         {"undefined: price", "Agg(a, price"},
	`items.WithColumn(twice, qty*2)`:                                     {"undefined: twice", `"twice"`},
	`items.Select((qty+1).As("z"))`:                                      {`As(qty+1, "name")`},
	`items.Map(func() int { return Coalesce(qty, 0) }())`:                {"not inside a function literal"},
	`{ type P struct{ x int }; p := P{}; items.Map(fmt.Sprint(p, id)) }`: {"declared inside a function"},
}

func TestMistakesInExpressions(t *testing.T) {
	s := expressionShell(t)
	for source, parts := range mistakes {
		if got := s.failure(source); !strings.Contains(got, parts[0]) || !strings.Contains(got, parts[1]) || strings.ContainsAny(got, "ǁ·") {
			t.Errorf("%s\nthe message lacks %q:\n%s", source, parts, got)
		}
	}
	wide := make([]string, 61)
	for i := range wide {
		wide[i] = fmt.Sprint("value_", i+2)
	}
	if got := s.failure("sc.Parallelize([]Row{slices.Repeat(Row{1}, 64)}).Map(" + strings.Join(wide, "+") + ")"); !strings.Contains(got, "at most 60 columns") {
		t.Error(got)
	}
	if got := s.failure("items.Map(id" + strings.Repeat("+id", 1001) + ")"); !strings.Contains(got, "at most 1,000 operators") {
		t.Error(got)
	}
}

// TestOverflow gives each operator a few hundred harmless rows, so that it has left its first tier, and then one at an edge.
func TestOverflow(t *testing.T) {
	edges := []int{-1, 2, 3037000500, -1 << 32, 1 << 31, 1 << 62, math.MaxInt, math.MinInt}
	exact := map[string]func(z, x, y *big.Int) *big.Int{"a + b": (*big.Int).Add, "a - b": (*big.Int).Sub, "a * b": (*big.Int).Mul, "Div(a, b)": (*big.Int).Quo}
	s := newShell(t)
	s.run(`func ending(a, b int) *rdd.RDD { return sc.Parallelize(append(slices.Repeat([]Row{{1, 1}}, 300), Row{a, b}), 1).Named("a", "b") }`)
	for typed, operate := range exact {
		last := s.run(`func(x, y int) (last any) { rdd.Try(func() { last = ending(x, y).Map(` + typed + `).Collect()[300] }); return last }`).(func(x, y int) any)
		for _, a := range edges {
			for _, b := range edges {
				var got, want any
				if z := operate(new(big.Int), big.NewInt(int64(a)), big.NewInt(int64(b))); z.IsInt64() {
					want = int(z.Int64())
				}
				if err := s.Do(t.Context(), func() { got = last(a, b) }); err != nil || got != want {
					t.Errorf("%s of %d and %d: got %v, %v; want %v", typed, a, b, got, err, want)
				}
			}
		}
	}
}

func TestSavedExpressionsPrintTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	s := expressionShell(t)
	want := printed(t, func() {
		for question := range answers {
			s.run("fmt.Println(all(" + question + "))")
		}
		s.run(`type Name string`, `var seen atomic.Int64`, `for _, name := range []Name{"id"} { fmt.Println(items.Filter(seen.Add(1) > Col(name)-1).Count(), seen.Load()) }`)
		s.run(`time, len, week := 2, 3, 1`, `fmt.Println(all(items.Filter(day > "2024-03-01" && id*time > len).Named("a1", "", "", "", "", "").Agg(Sum("a"+strconv.Itoa(week)))))`)
	})
	program, err := s.Program(s.cells, func(expr string) string { return "_, _ = display.Show, " + expr })
	if err != nil {
		t.Fatal(err)
	}
	if got := goRun(t, program); got != want || !strings.Contains(string(program), "rdd.Serial(func") {
		t.Errorf("got\n%s\nwant\n%s\nfrom\n%s", got, want, program)
	}
}

// FuzzExpressions writes the function for any text. No job is run, and nothing that could have an effect is in reach.
func FuzzExpressions(f *testing.F) {
	for _, seed := range []string{`If(qty > 3 || price < 1, Try(qty<<id), nil, -1.5)`, `In(day, "2024-01-01", nil) && !Matches(item, shop)`,
		`Coalesce(item[1:], shop+"x")[0] == 'a'`, `As(Trunc(day+qty*time.Hour, "week")-day, "d")`, `[]struct{ a int }{{a: qty}}[Div(id, 2)].a`} {
		f.Add(seed)
	}
	s := expressionShell(f)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ReplaceAll(text, "time.Hour", ""), ".") && strings.ContainsAny(text, "EFGHJKLNOPQRSUVW") || strings.Contains(text, "go") {
			t.Skip()
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := s.try(ctx, "items.Map("+text+")")
		if err != nil && (strings.Contains(err.Error(), "cannot run this") || strings.Contains(err.Error(), "panic: ") && !strings.Contains(text, "panic")) {
			t.Fatal(err)
		}
	})
}
