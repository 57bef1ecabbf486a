package main

import (
	"strings"
	"testing"
)

// TestHintsOfferWhatWorks makes each mistake, and then runs what its hint offers.
func TestHintsOfferWhatWorks(t *testing.T) {
	t.Parallel()
	const table = `r := sc.MakeRDD([]Row{{"Oslo", 7, "bond", 1, 2}}).Named("city", "units", "type", "wk1", "wk2")` + "\n"
	const query, column = `Filter(units > 5).Agg(city, Sum(units)).OrderBy(city).Limit(10)`, `Filter(Col("type") == "bond")`
	for mistake, form := range map[string]string{
		`r.Distinct("city")`:                    `Select("city").Distinct()`,
		`r.Distinct(city, units)`:               `Limit(1, city, units)`,
		`SELECT * FROM r`:                       query,
		`select city from r where a is null`:    query,
		`Select count(*) From r;`:               query,
		"SELECT":                                query,
		`r.melt("wk1")`:                         `Unpivot("wk1", "wk2")`,
		`r.Melt("wk1")`:                         `Unpivot(Cols("wk*"))`,
		`r.Filter(func(type string) bool { })`:  column,
		`r.Filter(units > 1 && type == "bond")`: column,
	} {
		got := shell(t, ".", table+mistake+"\nr."+form+".Count() > 0\n")
		if !strings.Contains(got.stderr, form) || got.stdout != "true\n" {
			t.Errorf("%s: %v", mistake, got)
		}
	}
	got := shell(t, ".", table+"r.Map(func(city, type string) int { })\nr.Filter(func(Type string) bool { return Type == `bond` }).Count()\nswitch x.(type) { case }\n")
	if strings.Count(got.stderr, "call the parameter Type") != 1 || got.stdout != "1\n" {
		t.Error(got)
	}
}

func TestTheParametersOfEmitNameTheColumns(t *testing.T) {
	t.Parallel()
	got := shell(t, ".", "", "-e", `type emitter func(word string, _ int)
r := sc.MakeRDD([]string{"a"})
fmt.Println(r.FlatMap(func(s string, emit func(word string, place int)) (err error) { return }).Columns(),
	r.FlatMap(func(s string, emit emitter) {}).Columns(), r.FlatMap(func(s string, emit func(string, int)) (err error) { return }).Columns(),
	r.ZipWithIndex().FlatMapValues(func(i int, emit func(n int)) {}).Columns())`)
	if got.stdout != "[word place] [word value] [key value] [value n]\n" {
		t.Error(got)
	}
}
