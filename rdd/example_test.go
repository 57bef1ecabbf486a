package rdd_test

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
)

// The examples share one context, as cells in the shell do. The shell's :help runs
// them too, and shows what their last line prints as a table.
var sc = newContext(rdd.Config{Master: "local[2]"})

func newContext(config rdd.Config) *rdd.Context {
	sc, err := rdd.NewContext(config)
	if err != nil {
		panic(err)
	}
	return sc
}

func Example() {
	sc, err := rdd.NewContext(rdd.Config{Master: "local[2]"})
	if err != nil {
		panic(err)
	}
	defer sc.Stop()

	sc.Parallelize([]string{"to be or", "not to be"}).FlatMap(strings.Fields).
		Map(func(word string) (string, int) { return word, 1 }).
		ReduceByKey(func(a, b int) int { return a + b }).
		SortBy(func(word string, n int) (int, string) { return -n, word }).
		Foreach(func(word string, n int) { fmt.Println(word, n) })
	// Output:
	// be 2
	// to 2
	// not 1
	// or 1
}
