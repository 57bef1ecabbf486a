package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Drop() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3, 2.5}, {"Lima", 1, 4.0}, {"Oslo", 2, 3.5}, {"Oslo", nil, 3.0}}).Named("city", "units", "price")
	fmt.Println(sales.Drop("units").Collect())
	// Output: [(Oslo,2.5) (Lima,4) (Oslo,3.5) (Oslo,3)]
}

func ExampleCols() {
	scores := sc.Parallelize([]rdd.Row{{"Ada", 5, 7}, {"Ben", 4, 9}}).Named("pupil", "wk1", "wk2")
	fmt.Println(scores.Agg(rdd.Mean(rdd.Cols("wk*"))).Collect())
	// Output: [(4.5,8)]
}

func ExampleExcept() {
	scores := sc.Parallelize([]rdd.Row{{"Ada", 5, 7}, {"Ben", 4, 9}}).Named("pupil", "wk1", "wk2")
	fmt.Println(scores.Select("wk2", rdd.Except("wk2")).Collect())
	// Output: [(7,Ada,5) (9,Ben,4)]
}

func ExampleRDD_Rename() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Rename("city", "town").Select("town").Collect())
	// Output: [Oslo Lima Oslo Oslo]
}

func ExampleRDD_WithColumn() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3, 2.5}, {"Lima", 1, 4.0}, {"Oslo", 2, 3.5}, {"Oslo", nil, 3.0}}).Named("city", "units", "price")
	fmt.Println(sales.WithColumn("total", rdd.Using(func(units int, price float64) float64 { return float64(units) * price }, "units", "price")).Collect())
	// Output: [(Oslo,3,2.5,7.5) (Lima,1,4,4) (Oslo,2,3.5,7) (Oslo,null,3,null)]
}

func ExampleRDD_FillNulls() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", nil}, {"Oslo", nil}, {"Oslo", 7}, {"Oslo", 3}}).Named("city", "units")
	fmt.Println(sales.FillNulls(0, "units").Collect())
	// Output: [(Oslo,3) (Lima,0) (Oslo,0) (Oslo,7) (Oslo,3)]
}

func ExampleRDD_Explode() {
	orders := sc.Parallelize([]rdd.Row{{1, []string{"tea", "jam"}}, {2, []string{}}, {3, []string{"rye"}}}).Named("id", "items")
	fmt.Println(orders.Explode("items").Collect())
	// Output: [(1,tea) (1,jam) (3,rye)]
}

func ExampleUsing() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Filter(rdd.Using(func(n int) bool { return n > 2 }, "units")).Collect())
	// Output: [(Oslo,3) (Oslo,7)]
}

func ExampleRDD_OrderBy() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3, 2.5}, {"Lima", 1, 4.0}, {"Oslo", 2, 3.5}, {"Oslo", nil, 3.0}}).Named("city", "units", "price")
	fmt.Println(sales.OrderBy("city", "units", rdd.Desc).Collect())
	// Output: [(Lima,1,4) (Oslo,3,2.5) (Oslo,2,3.5) (Oslo,null,3)]
}

func ExampleRDD_Limit() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.OrderBy("units", rdd.Desc).Limit(1, "city").Collect())
	// Output: [(Oslo,7) (Lima,1)]
}

func ExampleRDD_Offset() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Offset(3).Collect())
	// Output: [(Oslo,7)]
}

func ExampleRDD_Agg() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3, 2.5}, {"Lima", 1, 4.0}, {"Oslo", 2, 3.5}, {"Oslo", nil, 3.0}}).Named("city", "units", "price")
	fmt.Println(sales.Agg("city", rdd.Count(), rdd.Sum("units"), rdd.Mean("price")).OrderBy("city").Collect())
	// Output: [(Lima,1,1,4) (Oslo,3,5,3)]
}

func ExampleRDD_Window() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Window("city", rdd.RowNumber(), rdd.Sum("units")).Collect())
	// Output: [(Oslo,3,1,12) (Lima,1,1,1) (Oslo,2,2,12) (Oslo,7,3,12)]
}

func ExampleRDD_Pivot() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", "tea", 3}, {"Lima", "tea", 1}, {"Oslo", "jam", 2}, {"Oslo", "tea", 7}}).Named("city", "item", "units")
	fmt.Println(sales.Pivot("city", "item", rdd.Sum("units")).OrderBy("city").Collect())
	// Output: [(Lima,null,1) (Oslo,2,10)]
}

func ExampleRDD_Unpivot() {
	scores := sc.Parallelize([]rdd.Row{{"Ada", 5, 7}, {"Ben", nil, 9}}).Named("pupil", "wk1", "wk2")
	fmt.Println(scores.Unpivot("wk1", "wk2").Collect())
	// Output: [(Ada,wk1,5) (Ada,wk2,7) (Ben,wk2,9)]
}

func ExampleRDD_UnionByName() {
	may := sc.Parallelize([]rdd.Row{{"Oslo", 3}}).Named("city", "units")
	june := sc.Parallelize([]rdd.Row{{"tea", "Lima"}}).Named("item", "city")
	fmt.Println(may.UnionByName(june).Collect())
	// Output: [(Oslo,3,null) (Lima,null,tea)]
}

func ExampleOn() {
	sales := sc.Parallelize([]rdd.Row{{3, "Oslo"}, {1, "Lima"}, {2, "Rome"}}).Named("units", "city")
	towns := sc.Parallelize([]rdd.Row{{"Peru", "Lima"}, {"Norway", "Oslo"}}).Named("country", "name")
	fmt.Println(sales.Join(towns, rdd.On("city", "name")).Collect())
	// Output: [(Oslo,3,Norway) (Lima,1,Peru)]
}

func ExampleAsOf() {
	sales := sc.Parallelize([]rdd.Row{{"tea", 3}, {"tea", 12}, {"jam", 4}}).Named("item", "day")
	prices := sc.Parallelize([]rdd.Row{{"tea", 1, 2.5}, {"tea", 10, 2.75}, {"jam", 5, 4.0}}).Named("item", "since", "price")
	fmt.Println(sales.Join(prices, rdd.On("item"), rdd.AsOf("day", "since")).Collect())
	// Output: [(tea,3,1,2.5) (tea,12,10,2.75)]
}
