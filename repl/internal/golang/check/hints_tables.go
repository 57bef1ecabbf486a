package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Those who know SQL, pandas or data frames reach for these names. A hint gives
// the form that works here. It also keeps "did you mean" from offering another
// statistic, as it would Mean for Median.

// methodForms has the form of each, for methods that an RDD lacks.
func methodForms() map[string]string {
	return byName(map[string]string{
		"Where Query":                         `Filter(city == "Oslo")`,
		"Head":                                `Limit(5) for an RDD, or Show(5) to print`,
		"Tail Skip Slice":                     `Offset(5).Limit(5), or OrderBy("x", Desc).Limit(5)`,
		"Sort SortValues Arrange Order":       `OrderBy("x", Desc, "y")`,
		"NLargest TopN":                       `OrderBy("x", Desc).Limit(5)`,
		"Group Summarise Summarize":           `Agg("key", Count(), Sum("x"))`,
		"Mode":                                `Agg(Mode("x"))`,
		"ValueCounts":                         `Agg("x", Count()).OrderBy("count", Desc)`,
		"Mutate Assign AddColumn WithColumns": `WithColumn("kg", grams/1000.0)`,
		"WithColumnRenamed":                   `Rename("old", "new")`,
		"Merge InnerJoin":                     `Join(other, On("key"))`,
		"LeftJoin":                            `LeftOuterJoin(other, On("key"))`,
		"RightJoin":                           `RightOuterJoin(other, On("key"))`,
		"FullJoin OuterJoin":                  `FullOuterJoin(other, On("key"))`,
		"AntiJoin":                            `SubtractByKey(other, On("key"))`,
		"FillNA":                              `FillNulls(0, "x")`,
		"DropNA":                              `DropNulls("x")`,
		"Unique DropDuplicates":               `Distinct(), or Limit(1, "key") for the first row of each key`,
		"Unnest":                              `Explode("list")`,
		"Melt PivotLonger Gather Stack":       `Unpivot("wk1", "wk2"), or Unpivot(Cols("wk*"))`,
		"PivotTable Crosstab":                 `Pivot("key", "x", Count())`,
		"Avg Average":                         `Mean(), or Agg(Mean("x"))`,
		"Median":                              `Agg(Median("x"))`,
		"Quantile Percentile":                 `Agg(Quantile("x", 0.9))`,
		"Std Stddev SampleStdev":              `Agg(SampleStdev("x")) for a sample, or Agg(Stdev("x")) for a population`,
		"Corr":                                `Agg(Corr("x", "y"))`,
		"CountDistinct NUnique":               `Agg(CountDistinct("x"))`,
		"CumSum Running":                      `Window(Sum("x").Running())`,
		"Rolling":                             `Window(Mean("x").Rolling(7))`,
		"Rank RowNumber Lag Lead Shift Over Diff": `Window("key", RowNumber(), Rank("x"), Lag("x"))`,
	})
}

// aggregateForms is methodForms for aggregates that there are not.
func aggregateForms() map[string]string {
	return byName(map[string]string{
		"Avg Average":           `Mean("x")`,
		"Std Stddev StddevSamp": `SampleStdev("x") for a sample, or Stdev("x") for a population`,
		"Variance":              `SampleStdev("x") or Stdev("x"), and square that with WithColumn`,
		"Percentile":            `Quantile("x", 0.9)`,
		"NUnique":               `CountDistinct("x")`,
		"CumSum":                `Sum("x").Running(), in Window`,
		"DenseRank":             `Agg("x").OrderBy("x").Window(RowNumber()), and Join that On("x")`,
		"SELECT":                syntax.Query,
		"CollectList":           `List("x")`,
	})
}

// columnForms has, for the operators that take no column in some argument, what to write for one that is called NAME.
func columnForms() map[string]string {
	return byName(map[string]string{
		"Filter":                     "Filter takes one condition: join several with &&.",
		"SortBy SortByKey Top":       "To sort by columns, write OrderBy(a, NAME, Desc).",
		"GroupBy GroupByKey KeyBy":   "To group by columns, write Agg(a, NAME, Count()).",
		"Count":                      "To count the rows that match, write Filter(NAME > 0).Count().",
		"Sum Mean Stdev Min Max":     "To summarise a column, write Agg(Sum(NAME)) or the like.",
		"WithColumn Rename Named As": `A new name goes in quotes: "NAME".`,
		"Join LeftOuterJoin RightOuterJoin FullOuterJoin SubtractByKey": "To match rows by a column, write On(NAME).",
	})
}

// functionForms is methodForms for functions of values, whose names are in lower case here.
func functionForms() map[string]string {
	return byName(map[string]string{
		"lower tolower lcase":                "strings.ToLower(s)",
		"upper toupper ucase":                "strings.ToUpper(s)",
		"trim strip":                         "strings.TrimSpace(s)",
		"length nchar":                       "len(s)",
		"contains like":                      `strings.Contains(s, "part") or Matches(s, pattern)`,
		"startswith":                         `strings.HasPrefix(s, "start")`,
		"endswith":                           `strings.HasSuffix(s, "end")`,
		"substr substring left":              "s[from:to]",
		"replace":                            `strings.ReplaceAll(s, "old", "new")`,
		"split splitpart":                    `strings.Split(s, ",")`,
		"concat":                             "a + b",
		"abs":                                "math.Abs(x)",
		"round":                              "math.Round(x), or math.Round(x*100)/100 for two places",
		"floor":                              "math.Floor(x)",
		"ceil":                               "math.Ceil(x)",
		"sqrt":                               "math.Sqrt(x)",
		"pow power":                          "math.Pow(x, 2)",
		"ln log":                             "math.Log(x)",
		"year month day hour minute weekday": "a method of the time, as in t.Year()",
		"datetrunc trunc":                    `Trunc(t, "month")`,
		"now today":                          "time.Now()",
		"isnull isna":                        "x == nil",
		"notnull notna isnotnull":            "x != nil",
		"ifnull nvl coalesce":                "Coalesce(x, 0)",
		"ifelse iif when casewhen":           `If(x > 0, "yes", "no")`,
		"isin":                               `In(x, "a", "b")`,
		"between":                            "x >= 1 && x <= 9",
		"col":                                `the column's name alone, or Col("Adj Close")`,
		"lit":                                "the value alone",
		"greatest":                           "max(a, b)",
		"least":                              "min(a, b)",
	})
}

// hintCall gives err a hint for the call of a function that there is not, and reports whether it could.
func hintCall(err *syntax.Error, name string) bool {
	if slices.Contains(Helpers(), name) {
		err.Hint = name + " works only in an expression that an operator is given: see :help expression."
	} else if form := functionForms()[strings.ToLower(strings.ReplaceAll(name, "_", ""))]; form != "" {
		err.Hint = "Write " + form + "."
	}
	return err.Hint != ""
}

func byName(grouped map[string]string) map[string]string {
	forms := map[string]string{}
	for names, form := range grouped {
		for name := range strings.FieldsSeq(names) {
			forms[name] = form
		}
	}
	return forms
}

// hintForm gives err the form for word, if word is nearer to a name that has one
// than to any of those that exist. It reports whether it did.
func hintForm(err *syntax.Error, word string, existing []string, forms map[string]string) bool {
	meant := word
	if forms[word] == "" {
		meant = nearest(word, slices.AppendSeq(slices.Clone(existing), maps.Keys(forms)))
	}
	if forms[meant] == "" || slices.Contains(existing, meant) {
		return false
	}
	err.Hint = "Write " + forms[meant] + "."
	return true
}

// hintOwnAggregate explains a call that mixes up an aggregate with the action of
// its name, or with a function of values.
func hintOwnAggregate(err *syntax.Error, message string) {
	first, _, _ := strings.Cut(message, "\n")
	callee := first[strings.LastIndexAny(first, " .")+1:]
	isMethod := strings.HasSuffix(first, "."+callee)
	forValues := map[string]string{"Min": "min(a, b) or slices.Min(xs)", "Max": "max(a, b) or slices.Max(xs)", "Sum": "a loop, or r.Sum()"}
	switch {
	case isMethod && strings.Contains(message, "have (string)") && slices.Contains(strings.Fields("Count Sum Mean Stdev Min Max First"), callee):
		err.Hint = "For a column by name, write Agg(" + callee + `("x")), or Select("x").` + callee + "()."
	case !isMethod && forValues[callee] != "" && (strings.Contains(message, "want (string)") || strings.Contains(first, "as string value")):
		err.Hint = callee + `("x") summarises a column, in Agg. For values, write ` + forValues[callee] + "."
	}
}

// hintDistinct explains a fault at pos, if that is a column's name among the arguments of Distinct.
func (u *Unit) hintDistinct(err *syntax.Error, pos token.Pos) {
	isName := func(arg ast.Expr) bool {
		return arg.Pos() == pos && (strings.HasPrefix(err.Message, "undefined") || strings.Contains(err.Message, "string"))
	}
	for _, decl := range u.code {
		for n := range ast.Preorder(decl) {
			call, ok := n.(*ast.CallExpr)
			if !ok || !slices.ContainsFunc(call.Args, isName) {
				continue
			}
			if name, places := u.operator(call); places != nil && name == "Distinct" {
				var names []string
				for _, arg := range call.Args {
					names = append(names, Worded(types.ExprString(arg)))
				}
				err.Hint = fmt.Sprintf("Distinct compares whole rows. Write Select(%s).Distinct() for the values, or Limit(1, %[1]s) for the first row with each.", strings.Join(names, ", "))
			}
		}
	}
}
