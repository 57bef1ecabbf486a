package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleContext_Parallelize() {
	fmt.Println(sc.Parallelize([]int{1, 2, 3, 4, 5}, 2).Glom().Collect())
	// Output: [[1 2] [3 4 5]]
}

func ExampleContext_MakeRDD() {
	fmt.Println(sc.MakeRDD([]rdd.Row{{"a", 1}, {"b", 2}, {"c", 3}}, 2).Glom().Collect())
	// Output: [[(a,1)] [(b,2) (c,3)]]
}

func ExampleContext_Range() {
	fmt.Println(sc.Range(0, 20, 3, 3).Glom().Collect())
	// Output: [[0 3] [6 9] [12 15 18]]
}

func ExampleContext_EmptyRDD() {
	all := sc.EmptyRDD()
	for n := 1; n <= 3; n++ {
		all = all.Union(sc.Range(0, n, 1, 1))
	}
	fmt.Println(all.Glom().Collect())
	// Output: [[0] [0 1] [0 1 2]]
}

func ExampleContext_Union() {
	all := sc.Union(sc.Range(0, 2, 1, 1), sc.Range(5, 7, 1, 1), sc.Range(8, 9, 1, 1))
	fmt.Println(all.Glom().Collect())
	// Output: [[0 1] [5 6] [8]]
}

func ExampleContext_DefaultParallelism() {
	fmt.Println(sc.Range(0, 10, 1).GetNumPartitions() == sc.DefaultParallelism())
	// Output: true
}

func ExampleHashPartitioner() {
	numbers := sc.Range(1, 9, 1, 4)
	placed := numbers.KeyBy(func(x int) int { return x * 10 }).PartitionBy(rdd.HashPartitioner(3))
	fmt.Println(placed.Glom().Collect())
	// Output: [[(30,3) (60,6)] [(10,1) (40,4) (70,7)] [(20,2) (50,5) (80,8)]]
}

func ExampleRangePartitioner() {
	pairs := sc.Parallelize([]int{50, 10, 90, 30, 70, 20}, 2).ZipWithIndex()
	fmt.Println(pairs.PartitionBy(rdd.RangePartitioner(3, pairs)).Glom().Collect())
	// Output: [[(10,1) (20,5)] [(50,0) (30,3)] [(90,2) (70,4)]]
}

func ExamplePartitionerFunc() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	aFirst := rdd.PartitionerFunc(2, func(key string) int { return min(int(key[0]-'a'), 1) })
	fmt.Println(pairs.PartitionBy(aFirst).Glom().Collect())
	// Output: [[(a,3) (a,2)] [(c,4) (b,3) (c,6) (c,8)]]
}

func ExampleRDD_Partitioner() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.GroupByKey(3).Partitioner())
	// Output: HashPartitioner(3)
}

func ExampleContext_Broadcast() {
	prices := sc.Broadcast(map[string]int{"tea": 2, "jam": 5})
	items := sc.Parallelize([]string{"tea", "jam", "tea"}, 2)
	bill := items.Map(func(item string) (string, int) {
		return item, prices.Value().(map[string]int)[item]
	})
	fmt.Println(bill.Glom().Collect())
	// Output: [[(tea,2)] [(jam,5) (tea,2)]]
}

func ExampleContext_LongAccumulator() {
	odd := sc.LongAccumulator("odd")
	sc.Range(0, 10, 1, 3).Foreach(func(x int) { odd.Add(x % 2) })
	fmt.Println(odd.Value())
	// Output: 5
}

func ExampleContext_DoubleAccumulator() {
	total := sc.DoubleAccumulator("total")
	sc.Parallelize([]float64{1.5, 2.25}, 2).Foreach(total.Add)
	fmt.Println(total.Value())
	// Output: 3.75
}
