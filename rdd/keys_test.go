package rdd_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
)

// The engine numbers and sorts keys in several ways, and changes between them as
// the keys come. Each run of keys here is of another sort.
func TestKeysOfEverySpread(t *testing.T) {
	spilling := newContext(rdd.Config{Master: "local[2]", Memory: "300k"})
	defer spilling.Stop()
	seeds := uint64(12)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		var numbers, texts []Row
		for range 5 {
			base := []int{0, 0, -3000, 40_000, math.MinInt64, math.MaxInt64 - 1<<40}[random.IntN(4+int(seed%3))]
			span := []int{3, 500, 9000, 100_000, 1 << 40}[random.IntN(4+int(seed%2))]
			for range random.IntN(5000) {
				key := base + random.IntN(span)
				numbers = append(numbers, Row{key, len(numbers)})
				texts = append(texts, Row{strings.Repeat("prefix", key&3) + fmt.Sprint(key), len(texts)})
			}
			if seed%4 == 3 && random.IntN(2) == 0 {
				numbers = append(numbers, Row{nil, len(numbers)})
			}
		}
		for _, own := range []*rdd.Context{sc, spilling} {
			checkKeys(t, own, numbers, func(a, b any) int {
				if a == nil || b == nil {
					return strings.Compare(fmt.Sprint(a != nil), fmt.Sprint(b != nil))
				}
				return cmp.Compare(a.(int), b.(int))
			})
			checkKeys(t, own, texts, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		}
	}
}

func checkKeys(t *testing.T, own *rdd.Context, rows []Row, compare func(a, b any) int) {
	t.Helper()
	var sums []Row
	places := map[any]int{}
	for _, row := range rows {
		if place, seen := places[row[0]]; seen {
			sums[place][1] = mix(sums[place][1].(int), row[1].(int))
		} else {
			places[row[0]], sums = len(sums), append(sums, slices.Clone(row))
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(rows), func(a, b Row) int { return compare(b[0], a[0]) })
	pairs := own.Parallelize(rows, 1)
	for r, want := range map[*rdd.RDD][]Row{
		pairs.ReduceByKey(mix): sums, pairs.GroupByKey().MapValues(mixAll): sums, pairs.SortByKey(rdd.Desc, 3): sorted,
	} {
		var got []Row
		if r.CollectInto(&got); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("wrong rows from\n%s", r.ToDebugString())
		}
	}
}
