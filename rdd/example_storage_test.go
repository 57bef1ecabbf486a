package rdd_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
)

func ExampleRDD_Cache() {
	calls := sc.LongAccumulator("calls")
	squares := sc.Range(0, 4, 1).Map(func(x int) int { calls.Add(1); return x * x }).Cache()
	defer squares.Unpersist()
	squares.Count()
	squares.Count()
	fmt.Println(calls.Value())
	// Output: 4
}

func ExampleRDD_Persist() {
	numbers := sc.Range(1, 9, 1, 4).Persist(rdd.DiskOnly)
	defer numbers.Unpersist()
	fmt.Println(numbers.Sum())
	// Output: 36
}

func ExampleRDD_Unpersist() {
	calls := sc.LongAccumulator("calls")
	squares := sc.Range(0, 4, 1).Map(func(x int) int { calls.Add(1); return x * x }).Cache()
	squares.Count()
	squares.Unpersist().Count()
	fmt.Println(calls.Value())
	// Output: 8
}

func ExampleRDD_GetStorageLevel() {
	numbers := sc.Range(1, 9, 1, 4).Persist(rdd.DiskOnly)
	defer numbers.Unpersist()
	fmt.Println(numbers.GetStorageLevel() == rdd.DiskOnly)
	// Output: true
}

func ExampleRDD_SetName() {
	numbers := sc.Range(1, 9, 1, 4)
	fmt.Println(strings.Contains(numbers.SetName("small").ToDebugString(), `Range "small"`))
	// Output: true
}

func ExampleRDD_Checkpoint() {
	sc.SetCheckpointDir(os.TempDir())
	squares := sc.Range(0, 4, 1).Map(func(x int) int { return x * x }).Checkpoint()
	squares.Count()
	// The lineage no longer reaches the Range.
	fmt.Println(strings.Contains(squares.ToDebugString(), "Range"))
	// Output: false
}

func ExampleContext_SetCheckpointDir() {
	sc.SetCheckpointDir(os.TempDir())
	fmt.Println(sc.Range(0, 4, 1).Checkpoint().Count())
	// Output: 4
}

func ExampleContext_ShowCache() {
	squares := sc.Range(0, 1000, 1, 4).Map(func(x int) int { return x * x }).SetName("squares").Cache()
	defer squares.Unpersist()
	squares.First()
	sc.ShowCache()
	// Output:
	// ┌─────────┬───────────────┬───────┬──────┬────────┬──────┐
	// │ RDD     │ level         │ parts │ rows │ memory │ disk │
	// ├─────────┼───────────────┼───────┼──────┼────────┼──────┤
	// │ squares │ MemoryAndDisk │ 1/4   │  250 │  516 B │  0 B │
	// └─────────┴───────────────┴───────┴──────┴────────┴──────┘
}
