package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

// In the shell this is sales.Agg(city, Sum(units*2)), which :save x.go writes out much like so.
func ExampleExpression() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Oslo", nil}, {"Lima", 5}}, 2).Named("city", "units")
	twice := rdd.Expression{Text: "units*2", Columns: []string{"units"}, Func: func(units int) int { return units * 2 }}
	unknown := rdd.Expression{Text: "units == nil", Columns: []string{"units"}, Gaps: []string{"units"},
		Func: func(_ int, missing bool) bool { return missing }}
	fmt.Println(sales.WithColumn("twice", twice).Collect())
	fmt.Println(sales.Filter(unknown).Collect())
	fmt.Println(sales.Agg("city", rdd.Sum("=twice").Let("=twice", twice)).OrderBy("city").Collect())
	// Output:
	// [(Oslo,3,6) (Oslo,null,null) (Lima,5,10)]
	// [(Oslo,null)]
	// [(Lima,10) (Oslo,6)]
}
