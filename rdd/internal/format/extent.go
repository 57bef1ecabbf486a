package format

import (
	"math"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Bounds takes two values that bound some others by Go's operators, and returns them as the
// Bounds of a batch.Extent. Where they will not do for that, it returns the zero Vector.
func Bounds(pair batch.Vector) batch.Vector {
	switch pair.Type {
	case batch.Float:
		ends := batch.Values[float64](pair)
		if math.IsNaN(ends[0]) || math.IsNaN(ends[1]) {
			return batch.Vector{}
		}
		for i, sign := range []float64{-1, 1} {
			if ends[i] == 0 { // either zero stands for both
				ends[i] = math.Copysign(0, sign)
			}
		}
	case batch.String:
		// The order of bytes is not the JVM's from U+E000 on. Nor has a byte that is not UTF-8 a place in it.
		for _, end := range batch.Values[string](pair) {
			if strings.ContainsFunc(end, func(r rune) bool { return r >= 0xe000 }) {
				return batch.Vector{}
			}
		}
	}
	if isBefore(pair, 1, pair, 0) {
		return batch.Vector{}
	}
	return pair
}

func isBefore(a batch.Vector, i int, b batch.Vector, j int) bool {
	return batch.Compare([]batch.Vector{a}, i, []batch.Vector{b}, j) < 0
}

// Union returns what is known of a column in all of n parts. It may change their extents.
func Union(n int, extent func(part int) batch.Extent) batch.Extent {
	all, bounded := batch.Extent{NoneMissing: true, AllMissing: true, NoNaN: true}, true
	for part := 0; part < n && (bounded || all.NoneMissing || all.NoNaN); part++ {
		e := extent(part)
		all.NoneMissing = all.NoneMissing && e.NoneMissing
		if e.AllMissing {
			continue
		}
		all.AllMissing, all.NoNaN = false, all.NoNaN && e.NoNaN
		if bounded = bounded && e.Bounds.Type != nil; !bounded || all.Bounds.Type == nil {
			all.Bounds = e.Bounds
			continue
		}
		if isBefore(e.Bounds, 0, all.Bounds, 0) {
			all.Bounds.Put(0, e.Bounds, 0)
		}
		if isBefore(all.Bounds, 1, e.Bounds, 1) {
			all.Bounds.Put(1, e.Bounds, 1)
		}
	}
	if !bounded {
		all.Bounds = batch.Vector{}
	}
	return all
}
