package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleCount() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", nil}, {"Oslo", nil}, {"Oslo", 7}, {"Oslo", 3}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Count(), rdd.Count("units")).OrderBy("city").Collect())
	// Output: [(Lima,1,0) (Oslo,4,3)]
}

func ExampleCountDistinct() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", nil}, {"Oslo", nil}, {"Oslo", 7}, {"Oslo", 3}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.CountDistinct("units")).OrderBy("city").Collect())
	// Output: [(Lima,0) (Oslo,2)]
}

func ExampleSum() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", nil}, {"Oslo", nil}, {"Oslo", 7}, {"Oslo", 3}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Sum("units")).OrderBy("city").Collect())
	// Output: [(Lima,null) (Oslo,13)]
}

func ExampleMean() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Mean("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,4)]
}

func ExampleMedian() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Median("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,3)]
}

func ExampleQuantile() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Quantile("units", 0.75)).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,5)]
}

func ExampleStdev() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 10}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Agg(rdd.Stdev("price")).Collect())
	// Output: [2]
}

func ExampleSampleStdev() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}}).Named("day", "price")
	fmt.Println(prices.Agg(rdd.SampleStdev("price")).Collect())
	// Output: [2]
}

func ExampleCorr() {
	points := sc.Parallelize([]rdd.Row{{1, 1}, {2, 3}, {3, 2}, {4, nil}}, 1).Named("x", "y")
	fmt.Println(points.Agg(rdd.Corr("x", "y")).Collect())
	// Output: [0.5]
}

func ExampleMin() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Min("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,2)]
}

func ExampleMax() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Max("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,7)]
}

func ExampleFirst() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.First("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,3)]
}

func ExampleLast() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Last("units")).OrderBy("city").Collect())
	// Output: [(Lima,1) (Oslo,7)]
}

func ExampleMode() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", "tea"}, {"Lima", "tea"}, {"Oslo", "jam"}, {"Oslo", "tea"}, {"Lima", "jam"}}).Named("city", "item")
	fmt.Println(sales.Agg("city", rdd.Mode("item")).OrderBy("city").Collect())
	// Output: [(Lima,jam) (Oslo,tea)]
}

func ExampleList() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", nil}, {"Oslo", nil}, {"Oslo", 7}, {"Oslo", 3}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.List("units")).OrderBy("city").Collect())
	// Output: [(Lima,null) (Oslo,[3 7 3])]
}

func ExampleRowNumber() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Window("city", rdd.RowNumber()).Collect())
	// Output: [(Oslo,3,1) (Lima,1,1) (Oslo,2,2) (Oslo,7,3)]
}

func ExampleRank() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Rank("price", rdd.Desc)).Collect())
	// Output: [(Mon,10,4) (Tue,14,1) (Wed,12,3) (Thu,14,1)]
}

func ExampleLag() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Lag("price")).Collect())
	// Output: [(Mon,10,null) (Tue,14,10) (Wed,12,14) (Thu,14,12)]
}

func ExampleLead() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Lead("price", 2)).Collect())
	// Output: [(Mon,10,12) (Tue,14,14) (Wed,12,null) (Thu,14,null)]
}

func ExampleShare() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Share("price")).Collect())
	// Output: [(Mon,10,0.2) (Tue,14,0.28) (Wed,12,0.24) (Thu,14,0.28)]
}

func ExampleAggregate_As() {
	sales := sc.Parallelize([]rdd.Row{{"Oslo", 3}, {"Lima", 1}, {"Oslo", 2}, {"Oslo", 7}}).Named("city", "units")
	fmt.Println(sales.Agg("city", rdd.Sum("units").As("total")).OrderBy("total").Collect())
	// Output: [(Lima,1) (Oslo,12)]
}

func ExampleAggregate_Running() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Sum("price").Running()).Collect())
	// Output: [(Mon,10,10) (Tue,14,24) (Wed,12,36) (Thu,14,50)]
}

func ExampleAggregate_Rolling() {
	prices := sc.Parallelize([]rdd.Row{{"Mon", 10}, {"Tue", 14}, {"Wed", 12}, {"Thu", 14}}).Named("day", "price")
	fmt.Println(prices.Window(rdd.Mean("price").Rolling(2)).Collect())
	// Output: [(Mon,10,10) (Tue,14,12) (Wed,12,13) (Thu,14,13)]
}

func ExampleAggregate_Within() {
	sales := sc.Parallelize([]rdd.Row{{1, 10}, {2, 14}, {9, 12}, {3, 5}}).Named("day", "units")
	fmt.Println(sales.Window(rdd.Sum("units").Within("day", 1)).Collect())
	// Output: [(1,10,10) (2,14,24) (9,12,12) (3,5,19)]
}
