package format

import (
	"context"
	"fmt"

	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// With SkipBad, a reader passes over the lines that are no row, and counts them in a plan.Tally:
// its Offset is that of the first, and its Text says what is wrong with that. Which lines are bad
// depends neither on where the splits fall, nor on the columns that a job needs.

// SkipBadHint ends the message about a line that SkipBad would pass over.
const SkipBadHint = ". rdd.SkipBad passes over such lines"

// BadLines is the bad lines of some parts of an input.
type BadLines struct {
	Count int64
	first Example // its Text is as in the Tally
}

// Add takes in the tally of a later part.
func (b *BadLines) Add(file Placer, later plan.Tally) {
	b.Merge(BadLines{later.Count, Example{file, later.Offset, later.Text}})
}

// Merge takes in later parts.
func (b *BadLines) Merge(later BadLines) {
	if b.Count += later.Count; later.Count > 0 {
		b.first.KeepFirst(later.first)
	}
}

// Note is for an input that has been read whole.
func (b BadLines) Note() string { return badLinesNote(plan.Counter(b.Count, true), b.first) }

func badLinesNote(count func(noun string) string, first Example) string {
	return fmt.Sprintf("skipped %s; the first is %s, which %s.", count("bad line"), first.File.Place(first.Offset), first.Text)
}

// Skipper is a Table that can pass over bad lines.
type Skipper interface {
	// TextOf returns the file of a partition.
	TextOf(partition int) File
}

// TallyNote implements plan.Tallier.
func (k Read) TallyNote(_ plan.Label, count func(string) string, partition int, first plan.Tally) string {
	own, _ := WithoutFolders(k.Reader, 0)
	file := own.(Skipper).TextOf(partition).In(context.Background())
	return badLinesNote(count, Example{file, first.Offset, first.Text})
}
