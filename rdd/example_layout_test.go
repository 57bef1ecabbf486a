package rdd_test

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Coalesce() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(numbers.Coalesce(2).Glom().Collect())
	// Output: [[1 2 3 4] [5 6 7 8]]
}

func ExampleRDD_Repartition() {
	fmt.Println(sc.Range(1, 9, 1, 1).Repartition(3).Glom().Collect())
	// Output: [[1 4 7] [2 5 8] [3 6]]
}

func ExampleRDD_PartitionBy() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.PartitionBy(rdd.HashPartitioner(3)).Glom().Collect())
	// Output: [[(c,4) (c,6) (c,8)] [(a,3) (a,2)] [(b,3)]]
}

func ExampleRDD_RepartitionAndSortWithinPartitions() {
	pairs := sc.Parallelize([]rdd.Row{{4, "d"}, {3, "c"}, {2, "b"}, {1, "a"}}, 2)
	fmt.Println(pairs.RepartitionAndSortWithinPartitions(rdd.HashPartitioner(2)).Glom().Collect())
	// Output: [[(2,b) (4,d)] [(1,a) (3,c)]]
}

func ExampleRDD_GroupBy() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(numbers.GroupBy(func(x int) int { return x % 3 }, 2).Glom().Collect())
	// Output: [[(2,[2 5 8]) (0,[3 6])] [(1,[1 4 7])]]
}

func ExampleRDD_Distinct() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.Distinct().Glom().Collect())
	// Output: [[go rdd shell] [spark]]
}

func ExampleRDD_SortBy() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.SortBy(func(w string) int { return len(w) }, rdd.Desc).Glom().Collect())
	// Output: [[spark shell] [rdd go go]]
}

func ExampleRDD_SortByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.SortByKey().Glom().Collect())
	// Output: [[(a,3) (a,2) (b,3)] [(c,4) (c,6) (c,8)]]
}

func ExampleRDD_Union() {
	a := sc.Parallelize([]int{1, 1, 2, 3, 4}, 2)
	b := sc.Parallelize([]int{3, 4, 4, 5}, 2)
	fmt.Println(a.Union(b).Glom().Collect())
	// Output: [[1 1] [2 3 4] [3 4] [4 5]]
}

func ExampleRDD_Subtract() {
	a := sc.Parallelize([]int{1, 1, 2, 3, 4}, 2)
	b := sc.Parallelize([]int{3, 4, 4, 5}, 2)
	fmt.Println(a.Subtract(b).Glom().Collect())
	// Output: [[2] [1 1]]
}

func ExampleRDD_Intersection() {
	a := sc.Parallelize([]int{1, 1, 2, 3, 4}, 2)
	b := sc.Parallelize([]int{3, 4, 4, 5}, 2)
	fmt.Println(a.Intersection(b).Glom().Collect())
	// Output: [[4] [3]]
}

func ExampleRDD_Cartesian() {
	files := sc.Parallelize([]string{"a", "b"}, 2)
	fmt.Println(files.Cartesian(sc.Range(1, 5, 1, 2)).Glom().Collect())
	// Output: [[(a,1) (a,2)] [(a,3) (a,4)] [(b,1) (b,2)] [(b,3) (b,4)]]
}

func ExampleRDD_Zip() {
	letters := sc.Parallelize([]string{"a", "b", "c", "d"}, 2)
	fmt.Println(letters.Zip(sc.Range(1, 5, 1, 2)).Glom().Collect())
	// Output: [[(a,1) (b,2)] [(c,3) (d,4)]]
}

func ExampleRDD_ZipPartitions() {
	a := sc.Parallelize([]int{1, 1, 2, 3, 4}, 2)
	b := sc.Parallelize([]int{3, 4, 4, 5}, 2)
	sizes := a.ZipPartitions(b, func(xs, ys []int, emit func(int, int)) { emit(len(xs), len(ys)) })
	fmt.Println(sizes.Glom().Collect())
	// Output: [[(2,2)] [(3,2)]]
}

func ExampleRDD_ZipWithIndex() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.ZipWithIndex().Glom().Collect())
	// Output: [[(go,0) (spark,1)] [(rdd,2) (go,3) (shell,4)]]
}

func ExampleRDD_ZipWithUniqueId() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.ZipWithUniqueId().Glom().Collect())
	// Output: [[(go,0) (spark,2)] [(rdd,1) (go,3) (shell,5)]]
}
