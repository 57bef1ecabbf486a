package format

import (
	"fmt"
	"math/rand"
	"strconv"
	"testing"
)

func TestDecimalsAreRoundedAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 100_000 {
		s := fmt.Sprintf("%d.%0*d", random.Int63()>>random.Intn(63), random.Intn(12), random.Int63()>>(20+random.Intn(43)))
		want, _ := strconv.ParseFloat(s, 64)
		if got, ok := ParseFloat(s, '.', true); !ok || got != want {
			t.Fatalf("%s is read as %v, %v", s, got, ok)
		}
	}
}
