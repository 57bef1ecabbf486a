package store

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

func TestDiscardedSpaceIsUsedAgain(t *testing.T) {
	space := (&Budget{Dir: t.TempDir()}).NewDiskSpace()
	defer space.Close()
	random := rand.New(rand.NewPCG(1, 2))
	type stored struct {
		piece  Piece
		values []int
	}
	var kept []stored
	var encoder batch.Encoder
	written := 0
	for range 2000 {
		if i := random.IntN(len(kept) + 1); i < len(kept) && random.IntN(2) == 0 {
			space.Discard(kept[i].piece)
			kept = slices.Delete(kept, i, i+1)
			continue
		}
		values := random.Perm(1 + random.IntN(100))
		piece := space.Put(encoder.Encode(batch.New(batch.Of(values))))
		kept, written = append(kept, stored{piece, values}), written+piece.size
	}

	var reader Reader
	for _, k := range kept {
		if got := batch.Values[int](reader.Read(k.piece).Cols[0]); !slices.Equal(got, k.values) {
			t.Fatalf("read %v, want %v", got, k.values)
		}
	}
	if size := int(space.file.end); size > written*9/10 {
		t.Errorf("the file holds %d bytes of the %d written: gaps were not used", size, written)
	}
}
