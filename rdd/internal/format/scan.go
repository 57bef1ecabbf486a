package format

import (
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Scan is what a job wants of one partition. A reader must give the needed columns. The
// rest is leave to do less, which a reader takes only where that hides no failure that its
// rows would have caused, other than damage to bytes that it then does not read.
type Scan struct {
	// Need says which columns are wanted, or is nil for all.
	Need []bool
	// Parts, if not nil, says for each column what is wanted of its objects.
	Parts []batch.Parts
	// Raw, if not nil, is plan.Step.Raw.
	Raw func(column int) bool
	// Sieves reject rows that the job will drop anyway, the cheapest first. They use only
	// needed columns. A reader that puts each row through all of them sets Batch.Sifted.
	Sieves []Sieve
	// Skipped, if not nil, is told of what was left unread because a sieve excluded it.
	// Rows is 0 where only reading would tell.
	Skipped func(unit Unit, rows int64)
	// Tally, if not nil, is plan.Step.Tally.
	Tally func() *plan.Tally
}

// Bad returns the place to count bad lines in. The user hears of them only if they are wanted.
func (s Scan) Bad(wanted bool) *plan.Tally {
	if !wanted || s.Tally == nil {
		return new(plan.Tally)
	}
	return s.Tally()
}

// Skip tells Skipped, if there is one.
func (s Scan) Skip(unit Unit, rows int64) {
	if s.Skipped != nil {
		s.Skipped(unit, rows)
	}
}

// Sieve is a test of rows. It has no effect, never fails, and belongs to one task. It may
// grow stricter as the task goes on.
type Sieve interface {
	// Uses lists the columns that it reads.
	Uses() []int
	// Keep marks with 1 the rows of b that may be wanted, and the others with 0. It reads
	// only its own columns, so b may also be the values of a dictionary. The marks are good
	// until the next call, and nil keeps every row.
	Keep(b *batch.Batch) []uint8
	// Excludes reports whether it would reject every row within the extents of its columns.
	Excludes(extent func(column int) batch.Extent) bool
}

// Unit is a part of the input that can be skipped whole.
type Unit int

// The units.
const (
	Folder Unit = iota // a partition, by the names of its key=value folders
	RowGroup
	Page // rows within a row group, by its page index
)
