package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Collect() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.Collect())
	// Output: [(a,3) (a,2) (c,4) (b,3) (c,6) (c,8)]
}

func ExampleRDD_CollectInto() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	var scores []struct {
		Key   string
		Value int
	}
	pairs.CollectInto(&scores)
	fmt.Println(scores)
	// Output: [{a 3} {a 2} {c 4} {b 3} {c 6} {c 8}]
}

func ExampleRDD_Count() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.Count())
	// Output: 5
}

func ExampleRDD_First() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.First())
	// Output: (a,3)
}

func ExampleRDD_IsEmpty() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(numbers.Filter(func(x int) bool { return x > 100 }).IsEmpty())
	// Output: true
}

func ExampleRDD_Take() {
	fmt.Println(sc.Range(0, 1_000_000_000_000, 1).Take(3))
	// Output: [0 1 2]
}

func ExampleRDD_Top() {
	numbers := sc.Parallelize([]int{5, 1, 9, 3, 7, 2}, 3)
	fmt.Println(numbers.Top(3))
	// Output: [9 7 5]
}

func ExampleRDD_TakeOrdered() {
	numbers := sc.Parallelize([]int{5, 1, 9, 3, 7, 2}, 3)
	fmt.Println(numbers.TakeOrdered(3))
	// Output: [1 2 3]
}

func ExampleRDD_TakeSample() {
	fmt.Println(sc.Range(0, 100, 1, 2).TakeSample(false, 3, 42))
	// Output: [94 80 53]
}

func ExampleRDD_Lookup() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.Lookup("c"))
	// Output: [4 6 8]
}

func ExampleRDD_Reduce() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(numbers.Reduce(func(a, b int) int { return a + b }))
	// Output: 36
}

func ExampleRDD_Fold() {
	letters := sc.Parallelize([]string{"a", "a", "b", "b"}, 4)
	fmt.Println(letters.Fold("A", func(a, b string) string { return a + b }))
	// Output: AAaAaAbAb
}

func ExampleRDD_Aggregate() {
	numbers := sc.Range(1, 9, 1, 4)
	sumAndCount := numbers.Aggregate(rdd.Row{0, 0},
		func(sum, n, x int) (int, int) { return sum + x, n + 1 },
		func(s1, n1, s2, n2 int) (int, int) { return s1 + s2, n1 + n2 })
	fmt.Println(sumAndCount)
	// Output: (36,8)
}

func ExampleRDD_TreeReduce() {
	fmt.Println(sc.Range(1, 101, 1, 25).TreeReduce(func(a, b int) int { return a + b }))
	// Output: 5050
}

func ExampleRDD_TreeAggregate() {
	add := func(a, b int) int { return a + b }
	fmt.Println(sc.Range(1, 101, 1, 25).TreeAggregate(0, add, add))
	// Output: 5050
}

func ExampleRDD_Min() {
	numbers := sc.Parallelize([]int{5, 1, 9, 3, 7, 2}, 3)
	fmt.Println(numbers.Min())
	// Output: 1
}

func ExampleRDD_Max() {
	numbers := sc.Parallelize([]int{5, 1, 9, 3, 7, 2}, 3)
	fmt.Println(numbers.Max())
	// Output: 9
}

func ExampleRDD_Sum() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Sum())
	// Output: 40
}

func ExampleRDD_Mean() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Mean())
	// Output: 5
}

func ExampleRDD_Variance() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Variance())
	// Output: 4
}

func ExampleRDD_Stdev() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Stdev())
	// Output: 2
}

func ExampleRDD_Stats() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Stats())
	// Output: {8 40 5 4 2 2 9}
}

func ExampleRDD_Histogram() {
	values := sc.Parallelize([]float64{2, 4, 4, 4, 5, 5, 7, 9}, 2)
	fmt.Println(values.Histogram([]float64{0, 5, 10}))
	// Output: [0 5 10] [4 4]
}

func ExampleRDD_CountByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.CountByKey())
	// Output: map[a:2 b:1 c:3]
}

func ExampleRDD_CountByValue() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.CountByValue())
	// Output: map[go:2 rdd:1 shell:1 spark:1]
}

func ExampleRDD_CollectAsMap() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.CollectAsMap())
	// Output: map[a:2 b:3 c:8]
}

func ExampleRDD_Foreach() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	ages.Foreach(fmt.Println)
	// Output:
	// (cat,3)
	// (dog,5)
	// (dog,9)
}

func ExampleRDD_ForeachPartition() {
	numbers := sc.Range(1, 9, 1, 4)
	trips := sc.LongAccumulator("trips")
	numbers.ForeachPartition(func(part []int) { trips.Add(1) })
	fmt.Println(trips.Value())
	// Output: 4
}
