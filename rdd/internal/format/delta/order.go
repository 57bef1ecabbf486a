package delta

import (
	"context"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// reordered is a Reader with its columns where a table declares them, which for keys need not be last.
type reordered struct {
	format.Reader
	From []int // the Reader's column for each of ours
}

// inOrder puts columns in the order of some names. Those that are not named stay last.
func inOrder(rows format.Reader, names []string) format.Reader {
	have, from := rows.Schema().Names(), []int{}
	for _, name := range slices.Concat(names, have) {
		if c := slices.Index(have, name); c >= 0 && !slices.Contains(from, c) {
			from = append(from, c)
		}
	}
	if slices.IsSorted(from) {
		return rows
	}
	return &reordered{rows, from}
}

func picked[S ~[]T, T any](all S, from []int) S {
	some := make(S, len(from))
	for i, c := range from {
		some[i] = all[c]
	}
	return some
}

func (r *reordered) Schema() batch.Schema { return picked(r.Reader.Schema(), r.From) }

func (r *reordered) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	need := scan.Need
	theirs := slices.Clone(need)
	for i, needed := range need {
		theirs[r.From[i]] = needed
	}
	return r.Reader.Read(ctx, partition, format.Scan{Need: theirs}, func(b *batch.Batch) { emit(b.With(picked(b.Cols, r.From)...)) })
}
