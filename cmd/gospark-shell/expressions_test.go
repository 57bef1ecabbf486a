package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	expressionSeed  = flag.Uint64("expression-seed", 1, "the seed of the random expressions")
	expressionCount = flag.Int("expressions", 200, "how many random expressions to compare with DuckDB")
	expressionFlags = flag.String("expression-flags", "--native off --conf gospark.planner=always", "the shell's flags for them")
)

// twins has the forms of each type of expression: the shell's, then DuckDB's. A capital in braces is an
// operand: Int, Float, Text, Bool, Moment or Duration.
var twins = map[byte][][2]string{
	'I': {{"a", "a"}, {"b", "b"}, {"id", "id"}, {"3", "3::BIGINT"}, {"few", "2::BIGINT"},
		{"({I} + {I})", "({I} + {I})"}, {"({I} - {I})", "({I} - {I})"}, {"({I} * b)", "({I} * b)"}, {"(-(a + {I}))", "(-(a + {I}))"},
		{"Div(a + {I}, 3)", "((a + {I}) // 3)"}, {"Try(Div({I}, b))", "({I} // b)"}, {"Try({I} % b)", "({I} % b)"}, {"((b + {I}) % 4)", "((b + {I}) % 4)"},
		{"Try(a * huge % 7)", "(CASE WHEN abs(a) <= 3 THEN a * 3074457345618258602 % 7 END)"}, {"Try(strconv.Atoi(s + {T}))", "TRY_CAST(s || {T} AS BIGINT)"},
		{"len({T})", "length({T})"}, {"{M}.Day()", "day({M})"}, {"int(math.Floor(x + {F}))", "floor(x + {F})::BIGINT"}, {"twice({I})", "({I} * 2)"},
		{"If({B}, {I}, {I})", "(CASE WHEN {B} THEN {I} ELSE {I} END)"}, {"If({B}, a, {B}, nil, {I})", "(CASE WHEN {B} THEN a WHEN {B} THEN NULL ELSE {I} END)"},
		{"Coalesce(a + {I}, {I})", "coalesce(a + {I}, {I})"}, {"Coalesce(a, b, {I})", "coalesce(a, b, {I})"}},
	'F': {{"x", "x"}, {"y", "y"}, {"1.5", "1.5::DOUBLE"},
		{"({F} + {I})", "({F} + {I})"}, {"({I} - {F})", "({I} - {F})"}, {"({F} * y)", "({F} * y)"}, {"({I} / 4.0)", "({I} / 4.0::DOUBLE)"},
		{"math.Abs({I})", "abs({I})::DOUBLE"}, {"({D} / (64 * time.Minute))", "(epoch({D}) / 3840)"},
		{"If({B}, {I}, {F})", "(CASE WHEN {B} THEN {I} ELSE {F} END)"}, {"If({B}, x + {F})", "(CASE WHEN {B} THEN x + {F} END)"}, {"Coalesce(b, {F})", "coalesce(b, {F})"}},
	'T': {{"s", "s"}, {"u", "u"}, {"digit", "'1'"},
		{"({T} + u)", "({T} || u)"}, {"strings.ToUpper({T})", "upper({T})"}, {"strconv.Itoa(a * a)", "(a * a)::TEXT"},
		{"If({B}, s, {T})", "(CASE WHEN {B} THEN s ELSE {T} END)"}, {"Coalesce(u, {T})", "coalesce(u, {T})"}},
	'B': {{"p", "p"}, {"q", "q"}, {"(a > 1)", "(a > 1)"}, {"(b <= 0)", "(b <= 0)"}, {`(s == "7")`, "(s = '7')"}, {"(x == nil)", "(x IS NULL)"},
		{"({B} && {B})", "({B} AND {B})"}, {"({B} || {B})", "({B} OR {B})"}, {"!{B}", "(NOT {B})"}, {"({B} && {B} || {B})", "({B} AND {B} OR {B})"},
		{"!({B} || {B} && {B})", "(NOT ({B} OR {B} AND {B}))"}, {"({B} != {B})", "({B} <> {B})"},
		{"(a < {I})", "(a < {I})"}, {"({I} >= y)", "({I} >= y)"}, {"(b == {F})", "(b = {F})"}, {"(a >= 2.0)", "(a >= 2)"}, {"(u != {T})", "(u <> {T})"}, {"(s < {T})", "(s < {T})"},
		{"({M} <= {M})", "({M} <= {M})"}, {"({M} == t)", "({M} = t)"}, {`({M} > "2024-03-01")`, "({M} > '2024-03-01')"}, {"({D} > 30*time.Hour)", "(epoch({D}) > 108000)"},
		{"(a + {I} == nil)", "(a + {I} IS NULL)"}, {"({B} != nil)", "({B} IS NOT NULL)"},
		{"In(a + {I}, 1, 2, b)", "(a + {I} IN (1, 2, b))"}, {"In(b, {I}, nil)", "(b IN ({I}, NULL))"}, {"In(y + {F}, some)", "(y + {F} IN (-1, 0, 3))"},
		{"In(a, gappy)", "(a IN (2, NULL))"}, {"In(b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)", "(b BETWEEN 0 AND 9)"}, {`In(s, "7", "ab")`, "(s IN ('7', 'ab'))"},
		{"Matches(s + {T}, `b.?1`)", "regexp_matches(s || {T}, 'b.?1')"}, {`strings.HasPrefix(u, {T})`, "starts_with(u, {T})"},
		{"If({B}, {B}, q)", "(CASE WHEN {B} THEN {B} ELSE q END)"}, {"Coalesce({B}, {B})", "coalesce({B}, {B})"}},
	'M': {{"t", "t"}, {"w", "w"},
		{"({M} + {D})", "({M} + {D})"}, {"({M} - {D})", "({M} - {D})"}, {`Trunc({M}, "week")`, "date_trunc('week', {M})::TIMESTAMP"},
		{`Trunc({M}, "quarter")`, "date_trunc('quarter', {M})::TIMESTAMP"}, {`Trunc({M}, "hour")`, "date_trunc('hour', {M})"},
		{"If({B}, {M}, w)", "(CASE WHEN {B} THEN {M} ELSE w END)"}, {`Coalesce({M}, "1969-12-31 23:30")`, "coalesce({M}, TIMESTAMP '1969-12-31 23:30:00')"}},
	'D': {{"(a * time.Hour)", "to_hours(a)"}, {"(t - w)", "(t - w)"},
		{"(b * 90 * time.Minute)", "to_minutes(b * 90)"}, {"({M} - w)", "({M} - w)"}},
}

// leaves is how many of a type's first forms have no operand.
func leaves(forms [][2]string) (n int) {
	for n < len(forms) && !strings.Contains(forms[n][0], "{") {
		n++
	}
	return n
}

func randomExpression(r *rand.Rand, kind byte, depth int) (ours, sql string) {
	forms := twins[kind]
	if depth == 0 {
		forms = forms[:leaves(forms)]
	}
	form := forms[r.IntN(len(forms))]
	ours, sql = form[0], form[1]
	for at := strings.Index(ours, "{"); at >= 0; at = strings.Index(ours, "{") {
		hole := ours[at : at+3]
		operand, twin := randomExpression(r, hole[1], r.IntN(depth))
		ours, sql = strings.Replace(ours, hole, operand, 1), strings.Replace(sql, hole, twin, 1)
	}
	return ours, sql
}

func randomTable(r *rand.Rand) string {
	whole := func() string { return strconv.Itoa(r.IntN(9) - 3) }
	fraction := func() string { return fmt.Sprintf("%.2f", float64(r.IntN(24)-8)/4) }
	text := func() string { return []string{"7", "ab", "b", "12", "Ab1"}[r.IntN(5)] }
	truth := func() string { return strconv.FormatBool(r.IntN(2) == 0) }
	moment := func() string {
		return time.Date(2024, 2, 20, 0, 0, 1, 0, time.UTC).Add(time.Duration(r.IntN(40)) * 1530 * time.Minute).Format(time.DateTime)
	}
	table := "id,a,b,x,y,s,u,p,q,t,w\n"
	for id := range 120 {
		table += strconv.Itoa(id)
		for _, cell := range []func() string{whole, whole, fraction, fraction, text, text, truth, truth, moment, moment} {
			if table += ","; r.IntN(5) > 0 {
				table += cell()
			}
		}
		table += "\n"
	}
	return table
}

const expressionPrelude = `rows := sc.CSV("rows.csv", 2)
few, huge, some, gappy := 2, math.MaxInt64/3, []int{-1, 0, 3}, []any{2, nil}
const digit = "1"
func twice(n int) int { return n * 2 }
func show(r *rdd.RDD) {
	for _, cell := range r.Collect() {
		if t, ok := cell.(time.Time); ok {
			cell = t.Format(time.DateTime)
		}
		fmt.Print(cell, "|")
	}
	fmt.Println()
}
`

// TestExpressionsMatchDuckDB computes each as a column and, if it is a condition, also filters by it.
func TestExpressionsMatchDuckDB(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb is not on PATH")
	}
	r, dir := rand.New(rand.NewPCG(*expressionSeed, 0)), t.TempDir()
	write(t, filepath.Join(dir, "rows.csv"), randomTable(r))
	var questions []string
	sql := "CREATE TABLE rows AS FROM read_csv('rows.csv', types = {'s': 'TEXT', 'u': 'TEXT'});\n"
	for range *expressionCount {
		kind := "IFTBBBM"[r.IntN(7)]
		ours, twin := randomExpression(r, kind, 4)
		questions = append(questions, "show(rows.Map("+ours+"))")
		sql += "SELECT string_agg(coalesce((" + twin + ")::TEXT, '<nil>') || '|', '' ORDER BY id) FROM rows;\n"
		if kind == 'B' {
			questions = append(questions, "show(rows.Filter("+ours+").Select(id))")
			sql += "SELECT coalesce(string_agg(id || '|', '' ORDER BY id), '') FROM rows WHERE " + twin + ";\n"
		}
	}
	write(t, filepath.Join(dir, "questions.gos"), expressionPrelude+strings.Join(questions, "\n"))
	oracle := exec.Command("duckdb", "-bail", "-list", "-noheader")
	oracle.Dir, oracle.Stdin = dir, strings.NewReader(sql)
	want, err := oracle.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, want[max(0, len(want)-1000):])
	}
	got := shell(t, dir, "", append(strings.Fields(*expressionFlags), "--master", "local[2]", "questions.gos")...)
	ours, theirs := strings.Split(got.stdout, "\n"), strings.Split(string(want), "\n")
	if got.status != 0 || len(ours) != len(questions)+1 || len(theirs) != len(ours) {
		t.Fatalf("%d and %d answers to %d questions: %s", len(ours)-1, len(theirs)-1, len(questions), got.stderr)
	}
	for i, question := range questions {
		if !sameCells(strings.Split(ours[i], "|"), strings.Split(theirs[i], "|")) {
			t.Errorf("%s\n got %s\nwant %s", question, ours[i], theirs[i])
		}
	}
}

func sameCells(a, b []string) bool {
	for i := range min(len(a), len(b)) {
		x, xErr := strconv.ParseFloat(a[i], 64)
		y, yErr := strconv.ParseFloat(b[i], 64)
		if a[i] != b[i] && (xErr != nil || yErr != nil || math.Abs(x-y) > 1e-9*math.Abs(y)) {
			return false
		}
	}
	return len(a) == len(b)
}
