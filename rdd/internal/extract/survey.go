package extract

import (
	"fmt"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/csv"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// MatchWeight is the Effort of a byte of a row that matches. That of another row's is 1,
// so a survey looks much further for a pattern that is rare.
const MatchWeight = 16

// Survey is the routine that looks at the first rows of a partition, and gives one Findings.
type Survey struct {
	Search
	Names   []string
	Options format.Options
	Effort  int64 // the most to spend
}

// Findings is what some rows have shown.
type Findings struct {
	Partition int
	Typing    csv.Typing
	Unmatched plan.Tally
	Effort    int64
}

// Flow says which columns it reads and gives.
func (k Survey) Flow(*plan.Node, int) plan.Flow {
	return plan.Flow{Reads: []column.Ref{{Column: k.Column}}}
}

// Run implements plan.Routine.
func (k Survey) Run(step plan.Step, out batch.Sink) {
	f := Findings{Partition: step.Partition(), Typing: csv.NewTyping(k.Names, k.Options)}
	s, cell := k.start(&f.Unmatched), format.Example{File: partition(f.Partition)}
	routine.ReadWhile(step, 0, func(b *batch.Batch) bool {
		for row := 0; row < b.N && f.Effort <= k.Effort; row++ {
			text, bounds := s.find(&b.Cols[k.Column], row)
			effort := int64(len(text) + 1)
			if cell.Offset++; bounds != nil {
				effort *= MatchWeight
			}
			f.Effort += effort
			for g := range len(bounds) / 2 {
				if from, to := bounds[2*g], bounds[2*g+1]; from >= 0 {
					cell.Text = text[from:to]
					f.Typing.Add(g, cell)
				}
			}
		}
		return f.Effort <= k.Effort
	})
	f.Unmatched.Whole = f.Effort <= k.Effort
	out(batch.New(batch.Of([]Findings{f})))
}

// partition is the format.Placer of rows, which count from 1.
type partition int

func (p partition) Place(row int64) string {
	if p == 0 {
		return fmt.Sprint("row ", row)
	}
	return fmt.Sprintf("row %d of partition %d", row, p)
}
