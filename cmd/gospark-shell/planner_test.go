package main

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var (
	plannerSeed      = flag.Uint64("planner-seed", 1, "the seed of the planner's random pipelines")
	plannerQuestions = flag.Int("planner-questions", 60, "how many random pipelines the planner is tried on")
)

// plannerFiles returns a folder with the files that the planner's tests read.
func plannerFiles(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if got := shell(t, dir, "", "-e", read(t, "testdata/planner/files.gos")); got.status != 0 {
		t.Fatal(got)
	}
	return dir
}

func planned(mode string, more ...string) []string {
	return append([]string{"--master", "local[2]", "--native", "off", "--conf", "gospark.planner=" + mode}, more...)
}

// randomQuestions writes a script of random pipelines, and returns its path and those lines.
func randomQuestions(t *testing.T, dir string, count int) (script string, questions []string) {
	t.Helper()
	g := &pipelines{Rand: rand.New(rand.NewPCG(*plannerSeed, 0))}
	for number := range count {
		questions = append(questions, g.question(number))
	}
	script = filepath.Join(dir, "questions.gos")
	write(t, script, pipelinePrelude+strings.Join(questions, "\n"))
	return script, questions
}

// sameAnswers compares two runs of the questions, line by line.
func sameAnswers(t *testing.T, questions []string, want, got outcome) {
	t.Helper()
	wanted, answers := strings.Split(want.stdout, "\n"), strings.Split(got.stdout, "\n")
	if want.status != 0 || got.status != 0 || len(wanted) != len(questions)+1 || len(answers) != len(wanted) {
		t.Fatal(want, got)
	}
	if failed := strings.Count(want.stdout, "fails"); failed > len(questions) || strings.Contains(want.stdout, "fails true") {
		t.Errorf("most jobs should succeed, and none fail by a fault of the engine's:\n%s", want.stdout)
	}
	for i, question := range questions {
		if answers[i] != wanted[i] {
			t.Errorf("%s\nas written: %s\nas planned: %s", question, wanted[i], answers[i])
		}
	}
}

// The planner changes no row, order, partition or failure, nor how often a function with an effect is called.
func TestPlannerChangesNothing(t *testing.T) {
	t.Parallel()
	dir := plannerFiles(t)
	script, questions := randomQuestions(t, dir, *plannerQuestions)
	want := shell(t, dir, "", planned("off", script)...)
	sameAnswers(t, questions, want, shell(t, dir, "", planned("always", script)...))
	sameAnswers(t, questions, want, shell(t, dir, "", planned("always", "--memory", "1", script)...))
}

// Each rule does spare the work that it is for, as the tables of :jobs show.
func TestPlannerRules(t *testing.T) {
	t.Parallel()
	const prelude = `sales, shops := sc.Read("sales.parquet"), sc.Read("shops.parquet")
last := sales.Filter(func(id int) bool { return id >= 590 }).Select("id")
`
	dir := plannerFiles(t)
	for _, c := range []struct{ name, mode, code, want string }{
		{"row groups are skipped, in little data too", "auto", `last.Count()`, `Read \(-e:1\) skipped 5 of 6 row groups`},
		{"nothing is skipped with the planner off", "off", `last.Count()`, `last job\.\n$`},
		{"a bound may be a variable, and a struct may hold the columns", "always",
			`from := time.Date(2025, 9, 1, 0, 0, 0, 0, time.UTC); sales.Filter(func(s struct{ At time.Time }) bool { return !s.At.Before(from.AddDate(0, 1, 0)) }).Count()`,
			`skipped 5 of 6 row groups`},
		{"folders are skipped", "auto", `sc.Read("drops").Filter(func(kind string) bool { return slices.Contains([]string{"fig"}, kind) }).Count()`,
			`skipped \d+ of \d+ partitions by their folders`},
		{"a filter that may fail skips only what it would not fail on", "always",
			`sales.Filter(func(id, shop int) bool { return id < 100 && 100/(shop+1) > 9 }).Count()`, `skipped 5 of 6 row groups`},
		{"a missing value that would fail a filter is not skipped", "always",
			`rdd.Try(func() { sales.Filter(func(id, units int) bool { return id < 100 && units > 0 }).Count() })`, `Count, failed`},
		{"a filter moves past a computed column and a sort", "always",
			`sales.WithColumn("big", func(price float64) bool { return price > 9 }).OrderBy("shop").Filter(func(id int) bool { return id < 7 }).Count()`,
			`Count +│ -e:3 +│ +2 │ +0 │ +\d+ │ +7 │`},
		{"a conjunction splits between the sides of a join", "always",
			`sales.Join(shops, On("shop"), 2).Filter(func(id, staff int) bool { return id < 100 && staff > 2 }).Count()`,
			`(?s)Join, preparing +│ -e:3 +│ +2 │ +0 │ +\d+ │ +4 │.*skipped 5 of 6 row groups`},
		{"a small side's keys skip the large side's row groups", "always", `sales.Join(last, On("id")).Count()`, `In job 1, Read \(-e:1\) skipped 5 of 6`},
		{"a shuffled join sends only the rows that match", "always", `sales.Join(last, On("id"), 2).Count()`, `Count +│ -e:3 +│ +2 │ +1 │ +8 │ +10 │`},
		{"a Limit reads the other columns only where its winners are", "always", `len(sales.OrderBy("at", Desc).Limit(3).Collect())`, `skipped 5 of 6 row groups`},
		{"a Window over few keys shuffles no row", "always", `sales.Window("paid", Mean("price")).Count()`, `Count +│ -e:3 +│ +1 │ +0 │ +6 │ +0 │`},
		{"a shuffle serves a job that wants no more", "always", `r := sales.OrderBy("shop"); len(r.Select("id", "at").Collect()); len(r.Select("at").Collect())`,
			`2 │ Collect +│ -e:3 +│ +1 │ +1 │`},
		{"a shuffle is done again for a job that wants more", "always", `r := sales.OrderBy("shop"); r.Count(); len(r.Collect())`, `2 │ Collect +│ -e:3 +│ +2 │ +0 │`},
		{"a join's keys serve the next action too", "always", `r := sales.Join(last, On("id"), 2); r.Count(); r.Count()`, `2 │ Count +│ -e:3 +│ +1 │ +2 │`},
		{"each action may start from another side of a join", "always",
			`r := sales.Join(sales.Union(sales).Select("id", "at").Sample(false, 0.5, 1), On("id"), 2); _ = r.Count()
fmt.Println(len(r.Filter(func(shop int) bool { return shop < 0 }).Collect()))`, `^0\n`},
		{"a partitioner's function is not called again", "always",
			`r := sales.Join(shops, On("shop"), rdd.PartitionerFunc(2, func(k int) int { return k % 2 })); r.Count(); len(r.Collect())`, `1 │ Collect +│ -e:3 +│ +1 │ +2 │`},
		{"a function that goes by a map's order is not called again", "always",
			`sales.WithColumn("k", func(id int) int { for k := range map[int]int{1: 1, 2: 2} { return k }; return 0 }).Window("k", Count()).Count()`, `0 │ Count +│ -e:3 +│ +3 │`},
		{"a filter sees no row past a Limit", "always",
			`sales.Filter(func(id int) bool { for id == 599 {}; return true }).Select("kind").Limit(3).Count()`, `0 │ Count `},
		{"Spark's own shuffles are whole", "always", `r := sales.Repartition(2); r.Count(); len(r.Collect())`, `1 │ Collect +│ -e:3 +│ +1 │ +1 │`},
		{"what a narrowed shuffle loses is computed again", "always", `r := sales.OrderBy("shop"); r.Count(); r.Lose(0); r.Count()`, `2 │ Count +│ -e:3 +│ +2 │ +0 │ +7 │ +100 │`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := shell(t, dir, "", planned(c.mode, "-e", prelude+c.code+"\nsc.ShowJobs()")...)
			if got.status != 0 || !regexp.MustCompile(c.want).MatchString(got.stdout) {
				t.Errorf("want %s\n%s", c.want, got)
			}
		})
	}
}

// What teaches shows the plan as it was written, before a planned job and after it.
func TestPlannerIsNotSeenInLessons(t *testing.T) {
	t.Parallel()
	const code = `r := sc.Read("sales.parquet").Join(sc.Read("shops.csv"), On("shop")).OrderBy("town").Filter(func(id int) bool { return id < 3 }).Select("id", "town")
r.Count()
fmt.Println(r.ToDebugString())
:dag r
:glom r
:trace r.Collect()`
	dir := plannerFiles(t)
	want, got := shell(t, dir, "", planned("off", "-e", code)...), shell(t, dir, "", planned("always", "-e", code)...)
	if diff := udiff.Unified("off", "always", want.String(), got.String()); diff != "" || want.status != 0 {
		t.Errorf("%s\n%s", diff, want)
	}
}

// The RDDs after a shuffle, or after a join's small side, do not see a later change to a variable.
func TestPlannerKeepsOldValues(t *testing.T) {
	t.Parallel()
	const code = `limit, rates, factor := 10, map[int]int{0: 1}, new(1)
some := sc.Read("sales.parquet").Filter(func(id int) bool { return id < limit }).WithColumn("n", func(id int) int { return rates[0] })
scaled := sc.Read("sales.parquet").WithColumn("n", func(id int) int { return *factor })
all := []*rdd.RDD{some.OrderBy("shop"), sc.Read("sales.csv").Join(some.Select("id", "n"), On("id")), some.Window("paid", Count()), scaled.OrderBy("shop")}
for _, r := range all { fmt.Print(r.Count(), " ") }
limit, rates[0], *factor = 20, 5, 7
for _, r := range all { fmt.Print(r.Filter(func(id int) bool { return id > 0 }).Agg(Sum("n")).First(), " ") }
some.Agg(Sum("n")).First()`
	if got := shell(t, plannerFiles(t), "", planned("always", "-e", code)...); got.stdout != "10 10 10 600 9 9 9 599 100\n" {
		t.Error(got)
	}
}

// Rows that a join adds without a match lack the columns that nothing uses, which its other rows may have.
func TestFailureOnRowWithoutMatch(t *testing.T) {
	t.Parallel()
	const code = `left := sc.Range(0, 50, 1, 1).Map(func(i int) (k, used, unused int) { return i, i, i })
right := sc.Range(0, 100, 1, 1).Map(func(i int) (k, other int) { return i, i })
left.RightOuterJoin(right, On("k"), 1).Sample(false, 0.5, 1).Filter(func(used int) bool { return true }).Count()`
	if got := shell(t, ".", "", "-e", code); !strings.Contains(got.stderr, "column used has a missing value") {
		t.Error(got)
	}
}

// A function is called once for a value that repeats, or for a day, unless that could be told.
func TestResultsAreRecalled(t *testing.T) {
	t.Parallel()
	const prelude = `zones := []*time.Location{time.UTC, time.FixedZone("east", 5*3600+1800)}
rows := sc.Range(0, 9000, 1, 3).Map(func(i int) (word string, n int, at time.Time) {
	return strconv.Itoa(i * i % 101), i % 7, time.Unix(int64(i-1500)*611, int64(i)).In(zones[i/8000])
})
calls := 0
func try(f any) { fmt.Println(rdd.Try(func() { fmt.Println(rows.WithColumn("x", f).Agg("x", Count(), Sum("n")).OrderBy("x").Collect()) })) }
`
	functions := []string{`(word string, n int) string { return word + strconv.Itoa(n) }`, `(word string) int { return 1 / strings.Index(word+"7", "7") }`}
	for _, result := range []string{`at.Format("2006-01-02")`, `at.Format("Jan 2 3pm")`, `at.Format("04")`, `at.Year(), at.Weekday()`, `at.Day(), at.Hour()`,
		`at.Truncate(48 * time.Hour)`, `at.Truncate(90 * time.Minute)`, `at.Day(), at.Add(time.Hour).Day()`} {
		functions = append(functions, `(at time.Time) string { return fmt.Sprint(`+result+`) }`)
	}
	code := prelude + "try(func" + strings.Join(functions, ")\ntry(func") + ")\nfmt.Println(calls)"
	got := shell(t, ".", "", planned("auto", "-e", code)...)
	want := shell(t, ".", "", planned("auto", "-e", strings.ReplaceAll(code, "{ return ", "{ calls++; return "))...)
	gotLines, wantLines := strings.Split(got.stdout, "\n"), strings.Split(want.stdout, "\n")
	if last := len(wantLines) - 2; got.status != 0 || len(gotLines) != len(wantLines) || !slices.Equal(gotLines[:last], wantLines[:last]) || len(wantLines[last]) < 5 {
		t.Error(udiff.Unified("every call", "recalled", want.String(), got.String()))
	}
}
