package stat

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Integers start close together and may stray, and keys go on coming. The states go through a merge.
func TestDistinctCountsAreThoseOfAMap(t *testing.T) {
	random, hadBits := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 16 {
		base := []int{0, -5000, math.MaxInt - 100, math.MinInt}[round/4]
		whole, part, seen := &distinct{}, &distinct{}, map[string]bool{}
		want := make([]int, 40)
		for keys := 1; keys <= len(want); keys += 3 {
			ids, ints, floats, texts, small := make([]int32, 2000), make([]int, 2000), make([]float64, 2000), make([]string, 2000), make([]int16, 2000)
			for i := range ids {
				n := random.IntN(90) << (random.IntN(keys/30+1) * random.IntN(50))
				ids[i], ints[i], texts[i], small[i] = random.Int32N(int32(keys)), base+n, fmt.Sprint(n), int16(n)
				floats[i] = []float64{float64(n), math.Copysign(0, -1), math.NaN(), -math.NaN()}[max(0, i%50-46)]
				value := []any{ints[i], math.Abs(floats[i]), texts[i], small[i]}[round%4]
				if pair := fmt.Sprint(ids[i], " ", value); !seen[pair] {
					seen[pair], want[ids[i]] = true, want[ids[i]]+1
				}
			}
			values := []batch.Vector{batch.Of(ints), batch.Of(floats), batch.Of(texts), batch.Of(small)}[round%4]
			whole.of, part.of = values.Type, values.Type
			part.Grow(keys)
			part.Add(ids, []batch.Vector{values})
		}
		hadBits += min(len(part.met.bits), 1)
		ids := make([]int32, len(want))
		for id := range ids {
			ids[id] = int32(id)
		}
		whole.Grow(len(want))
		whole.Merge(ids, part.States())
		whole.Merge(ids, part.States())
		if !slices.Equal(whole.counts, want) {
			t.Fatalf("round %d:\n got %v\nwant %v", round, whole.counts, want)
		}
	}
	if hadBits < 4 {
		t.Errorf("only %d rounds had bits", hadBits)
	}
}
