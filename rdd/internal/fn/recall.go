package fn

import (
	"slices"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// Many columns have few distinct values, as cities do, or the days that times fall on. A
// pure function of such columns that does real work is called once for each.

// recall holds a function's results for the arguments that one task has met.
type recall struct {
	logic   func() host.Logic // asked once there are rows enough to care
	keys    keyed.Index
	results batch.Batch
	bytes   int64
	rows    int
	// dictionaries is the results as they stand, so that a later Agg hashes each once.
	dictionaries []batch.Vector

	spans                 []batch.Vector
	fresh, freshArgs, out batch.Batch
}

// Recalls lets the caller remember results, if the function takes plain values and gives
// nothing that could be changed. It must be pure, and its variables must stay as they are.
func (c *Caller) Recalls(logic func() host.Logic) {
	isOther := func(t *batch.Type) bool {
		return t != batch.String && t != batch.Int && t != batch.Bool && t != batch.Time
	}
	if len(c.f.Params) > 0 && len(c.f.Results) > 0 && !c.f.GivesReferences() && !slices.ContainsFunc(c.f.Params, isOther) {
		c.recall = &recall{logic: logic, spans: make([]batch.Vector, len(c.f.Params))}
	}
}

// recalled is Map by way of the recall. It returns nil if the function must be called as usual.
func (c *Caller) recalled(b *batch.Batch, args []batch.Vector) []batch.Vector {
	const fewRows, trial, mostBytes = batch.Size / 8, 2 * batch.Size, 2 * batch.MostBytes
	r := c.recall
	if r == nil || b.N < fewRows {
		return nil
	}
	c.recall = nil // it is put back if it still pays
	keys := r.keysOf(args)
	if keys == nil {
		return nil
	}
	ids, fresh := r.keys.Insert(keys, b.N)
	if r.rows += b.N; r.keys.Len() > max(r.rows/4, trial) || r.rows == len(fresh) {
		return nil
	}
	if len(fresh) > 0 {
		r.fresh.Gather(b, fresh)
		r.freshArgs.Gather(b.With(args...), fresh)
		c.callInParts(&r.fresh, r.freshArgs.Cols, func(part *batch.Batch, _, results []batch.Vector) {
			if r.bytes += part.With(results...).Weight(); r.bytes <= mostBytes {
				r.results.Keep(part.With(results...))
			}
		})
		r.dictionaries = r.results.Slice(0, r.results.N).Cols
	}
	if r.bytes+r.keys.Bytes() > mostBytes {
		return nil
	}
	c.recall = r
	r.out.Gather(&r.results, ids)
	results := slices.Clone(r.out.Cols)
	for i, col := range results {
		results[i] = col.Coded(&batch.Coding{Dictionary: &r.dictionaries[i], Codes: ids})
	}
	return results
}

// keysOf returns what of the arguments decides the result, or nil if recalling is of no use.
func (r *recall) keysOf(args []batch.Vector) []batch.Vector {
	logic := r.logic()
	if logic.Light {
		return nil
	}
	keys := slices.Clone(args)
	for i, arg := range args {
		if arg.Type != batch.Time {
			continue
		}
		r.spans[i].Reset(batch.Int, arg.Len())
		if keys[i] = r.spans[i]; !numberSpans(batch.Values[int](keys[i]), batch.Values[time.Time](arg), logic.Grains[i]) {
			return nil
		}
	}
	return keys
}

// numberSpans finds the hour or the day of each time. It reports false unless all are in UTC, whose days do not vary.
func numberSpans(out []int, times []time.Time, grain time.Duration) bool {
	const hour, earliest = 60 * 60, -1 << 40 * 24 * 60 * 60 // a midnight, so that no number is negative
	for i, t := range times {
		if grain == 0 || t.Location() != time.UTC {
			return false
		}
		if out[i] = int(uint64(t.Unix()-earliest) / hour); grain > time.Hour {
			out[i] /= 24
		}
	}
	return true
}
