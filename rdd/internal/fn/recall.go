package fn

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// Many columns of text have few distinct values, as cities and statuses do. A pure
// function of such columns that does real work is called once for each.

// recall holds a function's results for the arguments that one task has met.
type recall struct {
	// worthwhile is asked once there are rows enough to care.
	worthwhile   func() bool
	args         keyed.Index
	results      batch.Batch
	dictionaries []batch.Vector // the results as they stand, so that a later Agg hashes each once
	bytes        int64
	rows         int

	fresh, freshArgs, out batch.Batch
}

// Recalls lets the caller remember results, if the function takes only text and gives
// nothing that could be changed. It must be pure, and its variables must stay as they are.
func (c *Caller) Recalls(worthwhile func() bool) {
	if len(c.f.Params) > 0 && len(c.f.Results) > 0 && !c.f.GivesReferences() && !slices.ContainsFunc(c.f.Params, func(t *batch.Type) bool { return t != batch.String }) {
		c.recall = &recall{worthwhile: worthwhile}
	}
}

// recalled is Map by way of the recall. It returns nil if the function must be called as usual.
func (c *Caller) recalled(b *batch.Batch, args []batch.Vector) []batch.Vector {
	const fewRows, trial, mostBytes = batch.Size / 8, 4 * batch.Size, 2 * batch.MostBytes
	r := c.recall
	if r == nil || b.N < fewRows {
		return nil
	}
	if c.recall = nil; r.rows == 0 && !r.worthwhile() { // it is put back if it still pays
		return nil
	}
	ids, fresh := r.args.Insert(args, b.N)
	if r.rows += b.N; r.args.Len() > max(r.rows/2, trial) || r.rows == len(fresh) {
		return nil
	}
	if len(fresh) > 0 {
		r.fresh.Gather(b, fresh)
		r.freshArgs.Gather(b.With(args...), fresh)
		c.MapParts(&r.fresh, r.freshArgs.Cols, func(part *batch.Batch, _, results []batch.Vector) {
			if r.bytes += part.With(results...).Weight(); r.bytes <= mostBytes {
				r.results.Keep(part.With(results...))
			}
		})
	}
	if r.bytes+r.args.Bytes() > mostBytes {
		return nil
	}
	c.recall = r
	if len(fresh) > 0 {
		r.dictionaries = r.results.Slice(0, r.results.N).Cols
	}
	r.out.Gather(&r.results, ids)
	results := slices.Clone(r.out.Cols)
	for i, col := range results {
		results[i] = col.Coded(&batch.Coding{Dictionary: &r.dictionaries[i], Codes: ids})
	}
	return results
}
