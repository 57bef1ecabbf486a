package rdd_test

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Map() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	lengths := words.Map(func(w string) (string, int) { return w, len(w) })
	fmt.Println(lengths.Glom().Collect())
	// Output: [[(go,2) (spark,5)] [(rdd,3) (go,2) (shell,5)]]
}

func ExampleRDD_Filter() {
	numbers := sc.Range(1, 9, 1, 4)
	large := numbers.Filter(func(x int) bool { return x > 3 })
	fmt.Println(large.Glom().Collect())
	// Output: [[] [4] [5 6] [7 8]]
}

func ExampleRDD_FlatMap() {
	lines := sc.Parallelize([]string{"to be", "", "or not to be"}, 2)
	fmt.Println(lines.FlatMap(strings.Fields).Glom().Collect())
	// Output: [[to be] [or not to be]]
}

func ExampleRDD_FlatMap_emit() {
	divisors := sc.Range(4, 7, 1, 1).FlatMap(func(n int, emit func(int, int)) {
		for d := 2; d <= n; d++ {
			if n%d == 0 {
				emit(n, d)
			}
		}
	})
	fmt.Println(divisors.Glom().Collect())
	// Output: [[(4,2) (4,4) (5,5) (6,2) (6,3) (6,6)]]
}

func ExampleRDD_KeyBy() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.KeyBy(func(w string) int { return len(w) }).Glom().Collect())
	// Output: [[(2,go) (5,spark)] [(3,rdd) (2,go) (5,shell)]]
}

func ExampleRDD_Pipe() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	fmt.Println(words.Pipe("sort").Glom().Collect())
	// Output: [[go spark] [go rdd shell]]
}

func ExampleRDD_MapPartitions() {
	numbers := sc.Range(1, 9, 1, 4)
	sums := numbers.MapPartitions(func(part []int) []int {
		sum := 0
		for _, x := range part {
			sum += x
		}
		return []int{sum}
	})
	fmt.Println(sums.Glom().Collect())
	// Output: [[3] [7] [11] [15]]
}

func ExampleRDD_MapPartitionsWithIndex() {
	words := sc.Parallelize([]string{"go", "spark", "rdd", "go", "shell"}, 2)
	tagged := words.MapPartitionsWithIndex(func(index int, part []string, emit func(int, string)) {
		for _, w := range part {
			emit(index, w)
		}
	})
	fmt.Println(tagged.Glom().Collect())
	// Output: [[(0,go) (0,spark)] [(1,rdd) (1,go) (1,shell)]]
}

func ExampleRDD_Glom() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(numbers.Glom().Collect())
	// Output: [[1 2] [3 4] [5 6] [7 8]]
}

func ExampleRDD_Sample() {
	fmt.Println(sc.Range(0, 20, 1, 2).Sample(false, 0.3, 42).Glom().Collect())
	// Output: [[3 8] [11]]
}

func ExampleRDD_SampleByKey() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	fmt.Println(pairs.SampleByKey(false, map[string]float64{"a": 1, "b": 0, "c": 0.5}, 7).Glom().Collect())
	// Output: [[(a,3) (a,2)] [(c,8)]]
}

func ExampleRDD_RandomSplit() {
	parts := sc.Range(0, 10, 1, 2).RandomSplit([]float64{0.7, 0.3}, 42)
	fmt.Println(parts[0].Collect(), parts[1].Collect())
	// Output: [0 1 3 4 6 7 8 9] [2 5]
}

func ExampleRDD_Select() {
	pets := sc.Parallelize([]rdd.Row{{"cat", 3, 4.5}, {"dog", 5, 21.0}}, 1).Named("kind", "age", "kg")
	fmt.Println(pets.Select("kg", "kind").Glom().Collect())
	// Output: [[(4.5,cat) (21,dog)]]
}

func ExampleRDD_Named() {
	pairs := sc.Parallelize([]rdd.Row{{"a", 3}, {"a", 2}, {"c", 4}, {"b", 3}, {"c", 6}, {"c", 8}}, 2)
	pairs.Named("letter", "score").Show(2)
	// Output:
	// ┌────────┬───────┐
	// │ letter │ score │
	// │ string │   int │
	// ├────────┼───────┤
	// │ a      │     3 │
	// │ a      │     2 │
	// └────────┴───────┘
	// first 2 rows, 2 partitions
}

func ExampleRDD_DropNulls() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", nil}, {"hen", 1}}, 1)
	fmt.Println(ages.DropNulls("value").Glom().Collect())
	// Output: [[(cat,3) (hen,1)]]
}

func ExampleRDD_Columns() {
	ages := sc.Parallelize([]rdd.Row{{"cat", 3}, {"dog", 5}, {"dog", 9}}, 2)
	food := sc.Parallelize([]rdd.Row{{"dog", "bone"}, {"hen", "corn"}}, 2)
	fmt.Println(ages.Join(food).Columns())
	// Output: [key value value_2]
}
