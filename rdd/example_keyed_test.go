package rdd_test

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Keys() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.Keys().Glom().Collect())
	// Output: [[a a c] [b c c]]
}

func ExampleRDD_Values() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.Values().Glom().Collect())
	// Output: [[3 2 4] [3 6 8]]
}

func ExampleRDD_MapValues() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.MapValues(func(v int) int { return v * 10 }).Glom().Collect())
	// Output: [[(a,30) (a,20) (c,40)] [(b,30) (c,60) (c,80)]]
}

func ExampleRDD_FlatMapValues() {
	meals := sc.Parallelize([]rdd.Row{{"cat", "fish milk"}, {"dog", "bone"}}, 2)
	fmt.Println(meals.FlatMapValues(strings.Fields).Glom().Collect())
	// Output: [[(cat,fish) (cat,milk)] [(dog,bone)]]
}

func ExampleRDD_GroupByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.GroupByKey().Glom().Collect())
	// Output: [[(b,[3])] [(a,[3 2]) (c,[4 6 8])]]
}

func ExampleRDD_ReduceByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.ReduceByKey(func(a, b int) int { return a + b }).Glom().Collect())
	// Output: [[(b,3)] [(a,5) (c,18)]]
}

func ExampleRDD_FoldByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	// The key c is in both partitions, so it gets the zero twice.
	fmt.Println(pairs.FoldByKey(100, func(a, b int) int { return a + b }).Glom().Collect())
	// Output: [[(b,103)] [(a,105) (c,218)]]
}

func ExampleRDD_AggregateByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	// The sum of each partition's maximum.
	best := pairs.AggregateByKey(0,
		func(m, v int) int { return max(m, v) },
		func(a, b int) int { return a + b })
	fmt.Println(best.Glom().Collect())
	// Output: [[(b,3)] [(a,3) (c,12)]]
}

func ExampleRDD_CombineByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	sumAndCount := pairs.CombineByKey(
		func(v int) (int, int) { return v, 1 },
		func(sum, n, v int) (int, int) { return sum + v, n + 1 },
		func(s1, n1, s2, n2 int) (int, int) { return s1 + s2, n1 + n2 })
	fmt.Println(sumAndCount.Glom().Collect())
	// Output: [[(b,3,1)] [(a,5,2) (c,18,3)]]
}

func ExampleRDD_SubtractByKey() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.SubtractByKey(food).Glom().Collect())
	// Output: [[(cat,3)] []]
}

func ExampleRDD_Join() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.Join(food).Glom().Collect())
	// Output: [[(dog,5,bone) (dog,9,bone)] []]
}

func ExampleRDD_LeftOuterJoin() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.LeftOuterJoin(food).Glom().Collect())
	// Output: [[(cat,3,null) (dog,5,bone) (dog,9,bone)] []]
}

func ExampleRDD_RightOuterJoin() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.RightOuterJoin(food).Glom().Collect())
	// Output: [[(dog,5,bone) (dog,9,bone)] [(hen,null,corn)]]
}

func ExampleRDD_FullOuterJoin() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.FullOuterJoin(food).Glom().Collect())
	// Output: [[(cat,3,null) (dog,5,bone) (dog,9,bone)] [(hen,null,corn)]]
}

func ExampleRDD_Cogroup() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.Cogroup(food).Glom().Collect())
	// Output: [[(cat,[3],[]) (dog,[5 9],[bone])] [(hen,[],[corn])]]
}
