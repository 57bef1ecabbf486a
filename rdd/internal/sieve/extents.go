package sieve

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// mayHold reports whether c may hold for some row whose inputs lie within their extents.
func mayHold(c host.Condition, extent func(input int) batch.Extent) bool {
	switch c.Op {
	case host.All:
		return !slices.ContainsFunc(c.Of, func(part host.Condition) bool { return !mayHold(part, extent) })
	case host.Any:
		return slices.ContainsFunc(c.Of, func(part host.Condition) bool { return mayHold(part, extent) })
	}
	e := extent(c.Input)
	switch {
	case c.Op == host.Missing:
		return c.Not && !e.AllMissing || !c.Not && !e.NoneMissing
	case !e.NoneMissing && isOfText(c) && mayHoldBetween(c, batch.Of([]string{"", ""})):
		return true
	case e.AllMissing:
		return false
	}
	// No comparison holds for a NaN, so the opposite of each does.
	return e.Bounds.Type == nil || c.Not && e.Bounds.Type == batch.Float && !e.NoNaN || mayHoldBetween(c, e.Bounds)
}

func isOfText(c host.Condition) bool {
	switch c.Value.(type) {
	case string, []string:
		return true
	}
	return false
}

// mayHoldBetween is mayHold for a test of one input, whose values are present and within two bounds.
func mayHoldBetween(c host.Condition, bounds batch.Vector) bool {
	if c.Year {
		const widestZone = 24 * time.Hour
		times := batch.Values[time.Time](bounds)
		bounds = batch.Of([]int{times[0].UTC().Add(-widestZone).Year(), times[1].UTC().Add(widestZone).Year()})
	}
	switch against := c.Value.(type) {
	case int:
		return mayCompare(c, batch.Values[int](bounds), against, cmp.Compare)
	case float64:
		return against != against || mayCompare(c, batch.Values[float64](bounds), against, cmp.Compare)
	case time.Time:
		return mayCompare(c, batch.Values[time.Time](bounds), against, time.Time.Compare)
	case bool:
		return slices.Contains(batch.Values[bool](bounds), against != c.Not)
	case string:
		return mayMatch(c, batch.Values[string](bounds), against)
	case []int:
		return mayBeAmong(c, batch.Values[int](bounds), against)
	case []string:
		return mayBeAmong(c, batch.Values[string](bounds), against)
	}
	return true
}

func mayCompare[T any](c host.Condition, bounds []T, against T, compare func(a, b T) int) bool {
	holds := signs(c.Op)
	from, to := compare(bounds[0], against)+1, compare(bounds[1], against)+1
	return from > to || slices.Contains(holds[from:to+1], !c.Not)
}

func mayMatch(c host.Condition, bounds []string, against string) bool {
	switch {
	case c.Op < host.Contains:
		return mayCompare(c, bounds, against, strings.Compare)
	case bounds[0] == bounds[1]:
		var holds [1]bool
		match(holds[:], c.Op, bounds[:1], against)
		return holds[0] != c.Not
	case c.Op == host.HasPrefix && !c.Not:
		return bounds[1] >= against && bounds[0][:min(len(bounds[0]), len(against))] <= against
	}
	return true
}

func mayBeAmong[T cmp.Ordered](c host.Condition, bounds, sorted []T) bool {
	next, found := slices.BinarySearch(sorted, bounds[0])
	if c.Not {
		return !found || bounds[0] != bounds[1]
	}
	return next < len(sorted) && sorted[next] <= bounds[1]
}
