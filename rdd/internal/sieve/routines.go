package sieve

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// Tests is the routine that keeps the rows that pass some tests.
type Tests []Test

// Funcs lists the tests' functions.
func (tests Tests) Funcs() (funcs []*fn.Func) {
	for _, t := range tests {
		if t.Call != nil {
			funcs = append(funcs, t.Call.Func)
		}
	}
	return funcs
}

// Flow says which columns it reads and gives.
func (tests Tests) Flow(n *plan.Node, _ int) plan.Flow {
	flow := plan.Flow{Gives: plan.Leading(len(n.Schema))}
	for _, t := range tests {
		flow.Reads = append(flow.Reads, t.Inputs...)
	}
	return flow
}

// Run implements plan.Routine.
func (tests Tests) Run(step plan.Step, out batch.Sink) {
	step.Read(0, sifting(tests.start(step), step.Need(), out))
}

func (tests Tests) start(step plan.Step) (sieves []*sieve) {
	for _, t := range tests {
		sieves = append(sieves, start(step, t))
	}
	return sieves
}

// sifting returns a sink that puts rows through the sieves that are worth it once the
// rows have been read, and passes the needed columns of those that are left to out.
func sifting(sieves []*sieve, need []bool, out batch.Sink) batch.Sink {
	for _, s := range slices.Backward(sieves) {
		if !s.Stands() {
			continue
		}
		chooser, after := routine.NewChooser(out), need
		out = func(b *batch.Batch) { chooser.Keep(b.Only(after), s.Keep(b)) }
		need = alsoNeeding(need, s.uses)
	}
	return out
}

func alsoNeeding(need []bool, columns []int) []bool {
	need = slices.Clone(need)
	for i := 0; i < len(columns) && need != nil; i++ {
		need[columns[i]] = true
	}
	return need
}

// Scan is format.Read for a job that wants only the rows that pass some tests, or only parts of its objects.
type Scan struct {
	Tests
	Reader format.Reader
	Parts  []batch.Parts
}

// Run implements plan.Routine.
func (k Scan) Run(step plan.Step, out batch.Sink) {
	sieves, skipped := k.start(step), step.Skipped()
	scan := format.Scan{Need: step.Need(), Parts: k.Parts, Tally: step.Tally, Skipped: func(unit format.Unit, rows int64) {
		switch unit {
		case format.Folder:
			skipped.Folders++
		case format.RowGroup:
			skipped.RowGroups++
		case format.Page:
			skipped.PageRows += rows
		}
	}}
	scan.Raw = func(c int) bool { return step.Raw(c) && !k.Flow(step.Node(), 0).ReadsWhole(c) }
	for _, s := range sieves {
		scan.Sieves, scan.Need = append(scan.Sieves, s), alsoNeeding(scan.Need, s.uses)
	}
	sift := sifting(sieves, step.Need(), out)
	core.Must(k.Reader.Read(step.Context(), step.Partition(), scan, func(b *batch.Batch) {
		if b.Sifted {
			out(b)
		} else {
			sift(b)
		}
	}))
	skipped.Sifted = slices.ContainsFunc(sieves, func(s *sieve) bool { return s.ran })
}
