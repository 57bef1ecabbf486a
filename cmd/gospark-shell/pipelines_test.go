package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file writes random pipelines over the files of testdata/planner/files.gos.

// pipelinePrelude has what the pipelines use. A look prints each partition's rows in their order, as one number.
const pipelinePrelude = `
calls, bar := sc.LongAccumulator("calls"), 0
day, picks, liked := time.Time{}, []int{3, 0, 250}, map[string]bool{"fig": true, "plum": false, "": true}
var r *rdd.RDD
pattern := regexp.MustCompile("p[lr].*[mt]")
func isOdd(n int) bool { return n%2 != 0 }
func look(r *rdd.RDD) { fmt.Print(crc32.ChecksumIEEE([]byte(fmt.Sprint(r.Glom().Collect()))), " ") }
func try(number int, questions ...func()) {
	calls.Reset()
	day, picks[0], liked["fig"] = time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), 3, true
	fmt.Print(number, ": ")
	failed := false
	for _, question := range questions {
		func() {
			defer func() {
				if failure := recover(); failure != nil {
					fmt.Print("fails ", strings.Contains(fmt.Sprint(failure), "internal error") || strings.HasPrefix(fmt.Sprint(failure), "runtime error"), " ")
					failed = true
				}
			}()
			question()
		}()
		if !failed { // else it may differ which shuffles were written
			day, picks[0], liked["fig"] = day.AddDate(0, 1, 0), picks[0]+1, !liked["fig"]
		}
	}
	if !failed { // other tasks go on for a while after one has failed
		fmt.Print(calls.Value())
	}
	fmt.Println()
}
`

type field struct{ name, typ string }

// relation is the source of an RDD, and its columns.
type relation struct {
	code   string
	fields []field
}

func (r relation) then(format string, args ...any) relation {
	return relation{r.code + "." + fmt.Sprintf(format, args...), slices.Clone(r.fields)}
}

func (r relation) with(fields ...field) relation {
	r.fields = slices.Concat(r.fields, fields)
	return r
}

type pipelines struct {
	*rand.Rand
	names int
}

func oneOf[T any](g *pipelines, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *pipelines) name() string {
	g.names++
	return fmt.Sprint("c", g.names)
}

// some returns from one to most of the fields.
func (g *pipelines) some(r relation, most int) (fields []field) {
	for _, i := range g.Perm(len(r.fields))[:1+g.IntN(min(most, len(r.fields)))] {
		fields = append(fields, r.fields[i])
	}
	return fields
}

func ofType(fields []field, typ string) []field {
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return f.typ != typ })
}

func quotedNames(fields []field) string {
	var names []string
	for _, f := range fields {
		names = append(names, fmt.Sprintf("%q", f.name))
	}
	return strings.Join(names, ", ")
}

func (g *pipelines) source() relation {
	const ints, floats, texts = "int", "float64", "string"
	sales := []field{{"id", ints}, {"at", "time.Time"}, {"shop", ints}, {"units", ints}, {"price", floats}, {"kind", texts}, {"note", texts}, {"paid", "bool"}}
	switch g.IntN(10) {
	case 0:
		return relation{oneOf(g, `sc.Read("shops.parquet")`, `sc.Read("shops.csv")`), []field{{"shop", ints}, {"staff", ints}, {"town", texts}, {"rent", floats}}}
	case 2:
		return relation{`sc.Read("events.jsonl").` + oneOf(g, "Join", "LeftOuterJoin") + `(sc.Read("shops.csv").Drop("rent"), On("buyer.age", "shop")).Select("event", "staff", "buyer.home.city")`,
			[]field{{"event", ints}, {"staff", ints}, {"city", texts}}}
	case 1:
		return relation{`sc.Read("events.jsonl").OrderBy("buyer.age").Explode("tags").Select("event", "shop", "tags", "buyer.home.city", "buyer.home.floor")`,
			[]field{{"event", ints}, {"shop", ints}, {"tags", texts}, {"city", texts}, {"floor", ints}}}
	}
	return relation{fmt.Sprintf("sc.Read(%q)", oneOf(g, "sales.parquet", "sales.parquet", "sales.parquet", "lake", "sales.csv", "drops")), sales}
}

// test returns an expression that tests a value. A few can fail, and a few are past the planner's understanding.
func (g *pipelines) test(x, typ string) string {
	op := oneOf(g, "==", "!=", "<", "<=", ">", ">=")
	forms := map[string][]string{
		"int": {"%[1]s %[2]s " + oneOf(g, "0", "3", "7", "100", "299", "450"), "%[1]s %[2]s 2", "399 %[2]s %[1]s", "slices.Contains(picks, %[1]s)",
			"slices.Contains([]int{1, 5, 599}, %[1]s)", "isOdd(%[1]s)", "float64(%[1]s) %[2]s 2.5", "12 / %[1]s %[2]s 3", "%[1]s %[2]s picks[0]", "%[1]s%7 %[2]s picks[0]"},
		"float64": {"%[1]s %[2]s " + oneOf(g, "0", "-1.5", "2", "20"), "%[1]s %[2]s 9.5", "%[1]s %[2]s math.NaN()", "math.IsNaN(%[1]s)", "1 / %[1]s %[2]s 0", "%[1]s %[2]s float64(picks[0])"},
		"string": {"%[1]s %[2]s " + oneOf(g, `""`, `"fig"`, `"b"`, `"émeu"`), `%[1]s %[2]s "apricot"`, `strings.HasPrefix(%[1]s, "ap")`, `strings.Contains(%[1]s, "l")`,
			`strings.HasSuffix(%[1]s, "")`, "liked[%[1]s]", "pattern.MatchString(%[1]s)", "(%[1]s)[0] == 'a'"},
		"bool": {"%[1]s", "%[1]s == false"},
		"time.Time": {"(%[1]s).Before(day)", "(%[1]s).After(day.AddDate(0, 6, 0))", "day.Equal(%[1]s)", "day.After(%[1]s)", "(%[1]s).Year() %[2]s 2023",
			"(%[1]s).Month() %[2]s 3"},
	}
	return strings.NewReplacer("%[1]s", x, "%[2]s", op).Replace(oneOf(g, forms[typ]...))
}

// predicate returns a function of some columns, which it takes as they are, as pointers, or in a struct.
func (g *pipelines) predicate(r relation) string {
	var params, tests []string
	holder := oneOf(g, "", "", "", "r.")
	for _, f := range g.some(r, 3) {
		name := f.name
		if holder != "" {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		x, typ := holder+name, f.typ
		test := g.test(x, f.typ)
		if g.IntN(4) == 0 || (f.name == "units" || f.name == "rent") && g.IntN(4) > 0 {
			typ, test = "*"+typ, fmt.Sprintf(oneOf(g, "(%s != nil && %s)", "(%s != nil && %s)", "(%s != nil && %s)", "(%s == nil || %s)", "(%s == nil || %s)", "(%.0s%s)"), x, g.test("*"+x, f.typ))
		} else if g.IntN(4) == 0 {
			test = "(" + test + oneOf(g, " && ", " || ") + g.test(x, f.typ) + ")"
		}
		params, tests = append(params, name+" "+typ), append(tests, oneOf(g, "", "", "", "!")+"("+test+")")
	}
	body := tests[0]
	for _, test := range tests[1:] {
		body = fmt.Sprintf(oneOf(g, "%s && %s", "%s && %s", "%s || %s", "!(%s) && %s"), body, test)
	}
	if holder != "" {
		params = []string{"r struct{ " + strings.Join(params, "; ") + " }"}
	}
	body = fmt.Sprintf(oneOf(g, "return %s", "return %s", "return %s", "return %s", "if %s { return false }; return true", "calls.Add(1); return %s"), body)
	return fmt.Sprintf("func(%s) bool { %s }", strings.Join(params, ", "), body)
}

func (g *pipelines) order(r relation) string {
	var columns []string
	for _, f := range g.some(r, 2) {
		columns = append(columns, fmt.Sprintf("%q%s", f.name, oneOf(g, "", ", Desc")))
	}
	return strings.Join(columns, ", ")
}

func (g *pipelines) step(r relation, depth int) relation {
	f, made := oneOf(g, r.fields...), g.name()
	switch g.IntN(23) {
	case 0, 1:
		return r.then("WithColumn(%q, %s)", made, g.predicate(r)).with(field{made, "bool"})
	case 2:
		return r.then("OrderBy(%s)", g.order(r))
	case 3, 4:
		return r.then("OrderBy(%s).Limit(%s)", g.order(r), oneOf(g, "7", "40", fmt.Sprintf("1, %q", f.name), fmt.Sprintf("20, %q", f.name)))
	case 5, 16:
		other := oneOf(g, r.fields...)
		if isNumber := other.typ == "int" || other.typ == "float64"; isNumber && g.IntN(3) > 0 {
			return r.then("Window(%q, %s(%q).As(%q), Count().As(%[4]q+\"n\"))", f.name, oneOf(g, "Mean", "Share", "Median"), other.name, made).with(field{made, "float64"}, field{made + "n", "int"})
		}
		return r.then("Window(%q, Lag(%q).As(%q), Rank(%[2]q).As(%[3]q+\"r\"))", f.name, other.name, made).with(field{made, other.typ}, field{made + "r", "int"})
	case 6:
		fields := g.some(r, 6)
		return relation{r.then("Select(%s)", quotedNames(fields)).code, fields}
	case 7:
		return r.then("DropNulls(%q)", f.name)
	case 8:
		return r.then("FillNulls(%s, %q)", map[string]string{"int": "3", "float64": "0.5", "string": `"fig"`, "bool": "true", "time.Time": "day"}[f.typ], f.name)
	case 9:
		return relation{r.then("Agg(%q, Count().As(%q))", f.name, made).code, []field{f, {made, "int"}}}
	case 10:
		return r.then("%s", oneOf(g, "Cache()", "Repartition(3)", "Coalesce(2)", "Offset(5)", "Limit(3, "+quotedNames([]field{f})+")", "Sample(false, 0.5, 1)"))
	case 11:
		return relation{fmt.Sprintf("func(r *rdd.RDD) *rdd.RDD { return r.Filter(%s).Union(r.Filter(%s)) }(%s)", g.predicate(r), g.predicate(r), r.code), r.fields}
	case 20:
		if f.typ != "string" && f.typ != "bool" {
			other, d := oneOf(g, r.fields...), map[bool]string{false: "2", true: "99*time.Hour"}[f.typ == "time.Time"]
			return r.then("Window(%s, Mode(%q).Within(%q, %s).As(%q))", quotedNames(g.some(r, 1)), other.name, f.name, d, made).with(field{made, other.typ})
		}
	case 21:
		r = r.then(`Unpivot(%s).Rename("name", %q, "value", %[2]q+"v")`, quotedNames(ofType(r.fields, f.typ)), made)
		r.fields = slices.DeleteFunc(r.fields, func(other field) bool { return other.typ == f.typ })
		return r.with(field{made, "string"}, field{made + "v", f.typ})
	case 22:
		return r.then(`UnionByName(sc.Read("shops.csv").Select("town", "shop").Named(%q, %[1]q+"s"))`, made).with(field{made, "string"}, field{made + "s", "int"})
	case 12, 13, 14, 15:
		if depth > 0 {
			return g.join(r, g.pipeline(g.IntN(3), depth-1))
		}
	}
	return r.then("Filter(%s)", g.predicate(r))
}

// join matches two relations by a column of one type. The right side is cut short, so that keys that repeat make few rows.
func (g *pipelines) join(left, right relation) relation {
	key := oneOf(g, left.fields...)
	at := slices.IndexFunc(right.fields, func(f field) bool { return f.typ == key.typ && (f.name == key.name || g.IntN(2) == 0) })
	if at < 0 {
		return left
	}
	var renames []field
	right.fields = slices.Clone(right.fields)
	for i, f := range right.fields {
		right.fields[i].name = g.name()
		renames = append(renames, f, right.fields[i])
	}
	if right = right.then("Rename(%s)", quotedNames(renames)); key.name != "id" && key.name != "at" {
		right = right.then("Limit(2, %q)", right.fields[at].name)
	}
	verb := oneOf(g, "Join", "Join", "Join", "LeftOuterJoin", "RightOuterJoin", "FullOuterJoin", "SubtractByKey")
	on, others := fmt.Sprintf("On(%q, %q)", key.name, right.fields[at].name), slices.Delete(slices.Clone(right.fields), at, at+1)
	if since := oneOf(g, left.fields...); verb != "RightOuterJoin" && verb != "FullOuterJoin" && g.IntN(3) == 0 {
		if theirs := ofType(others, since.typ); since != key && len(theirs) > 0 {
			on += fmt.Sprintf(", AsOf(%q, %q)", since.name, theirs[0].name)
		} else {
			on, others = "AsOf"+strings.TrimPrefix(on, "On"), right.fields
		}
	}
	joined := left.then("%s(%s, %s%s)", verb, right.code, on, oneOf(g, "", ", 3"))
	if verb == "SubtractByKey" {
		return joined
	}
	return joined.with(others...)
}

func (g *pipelines) pipeline(steps, depth int) relation {
	r := g.source()
	for range steps {
		r = g.step(r, depth)
	}
	return r
}

// question returns one line that asks several things of one pipeline, so that what one job keeps meets the next.
func (g *pipelines) question(number int) string {
	r := g.pipeline(g.IntN(6), 2)
	var lines []string
	for range 1 + g.IntN(3) {
		asked := relation{"r", r.fields}
		for range g.IntN(3) {
			asked = g.step(asked, 1)
		}
		if g.IntN(2) == 0 {
			asked = asked.then("Filter(%s)", g.predicate(asked))
		}
		chosen := asked.then("Select(%s)", quotedNames(g.some(asked, 8))).code
		lines = append(lines, fmt.Sprintf(oneOf(g, "look(%s)", "look(%s)", "look(%s)", "fmt.Print(%s.Count(), ` `)", "fmt.Print(%s.Take(2))"), chosen))
	}
	if at := slices.IndexFunc(r.fields, func(f field) bool { return f.typ == "int" }); at >= 0 && g.IntN(3) == 0 {
		test := oneOf(g, "*%[1]s > bar", "*%[1]s+1 > bar")
		lines = append(lines, fmt.Sprintf("over := r.Filter(func(%[1]s *int) bool { return %[1]s != nil && "+test+" }); for _, bar = range []int{5, 1, 9} { look(over) }", r.fields[at].name))
	}
	return fmt.Sprintf("r = nil; try(%d, func() { r = %s }, func() { %s })", number, r.code, strings.Join(lines, " }, func() { "))
}
