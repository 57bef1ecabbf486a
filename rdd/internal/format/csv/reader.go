package csv

import (
	"cmp"
	"context"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Reader reads delimited text.
type Reader struct {
	format.Columns
	Paths    string // for a job's notes, which are the same for each file so that they are given once
	Files    []format.File
	Dialects []Dialect // one for each file
	Splits   []format.Split
	Cells
	// NotedRepeats is set if opening has said that the header is repeated.
	NotedRepeats bool
	// CountsBad is set if there may be bad lines that opening has not seen.
	CountsBad bool
}

// Partitions returns the number of splits.
func (c *Reader) Partitions() int { return len(c.Splits) }

// FileOf implements format.Table.
func (c *Reader) FileOf(partition int) filesys.File { return c.TextOf(partition).File }

// TextOf implements format.Skipper.
func (c *Reader) TextOf(partition int) format.File { return c.Files[c.Splits[partition].File] }

// Bytes implements format.Reader.
func (c *Reader) Bytes() int64 { return format.TextSize(c.Files) }

// Read emits the rows of one split.
func (c *Reader) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	split := c.Splits[partition]
	file := c.Files[split.File].In(ctx)
	if err := cmp.Or(file.Unchanged(), c.Check(scan.Need)); err != nil {
		return err
	}
	return format.ReadAgain(ctx, c, partition, scan.Need, scan.Bad(c.CountsBad), func(need []bool, note func(string), bad *plan.Tally, emit batch.Sink) error {
		return c.parse(ctx, file, split, need, note, bad, emit)
	}, emit)
}

func (c *Reader) parse(ctx context.Context, file format.File, split format.Split, need []bool, note func(string), bad *plan.Tally, emit batch.Sink) error {
	dialect, out := c.Dialects[split.File], format.NewBuilder(c.Columns, need, file.Place, emit)
	err := dialect.eachRow(file, split, int64(maxRecord), func(r *records) error {
		if r.bad != "" {
			r.countIn(bad)
			return nil
		}
		if r.repeats && !c.NotedRepeats {
			note(c.Paths + ": rows that repeat the header are skipped.")
		}
		if dialect.EndUnseen && r.isLastAndMayBeTotal() {
			if err := c.findLateTotal(ctx, file, &dialect, r.start, need, note); err != nil {
				return err
			}
		}
		if r.blank() || r.repeats || dialect.Totals.Skips(r.start) {
			return nil
		}
		row := out.AddRow(r.start)
		for i := range out.Buffers {
			buf := &out.Buffers[i]
			at := dialect.Cells[buf.Index]
			if at >= len(r.cells) || r.allMissing() {
				buf.SetMissing(row)
			} else if !c.store(buf, row, r.raw(r.cells[at]), r.cells[at]) {
				return format.Misfit(file.Place(r.start), buf.Column, r.value(r.cells[at]))
			}
		}
		return nil
	}, func(r *records, p *plainRows) error { return c.storePlain(out, dialect, r, p) }, false)
	if err == nil {
		out.Flush()
	}
	return err
}

// allMissing reports whether the row is how a writer keeps a row of missing
// values from reading as a blank line: "" and then nothing.
func (r *records) allMissing() bool {
	first := r.cells[0]
	return first.quoted && first.from == first.to &&
		!slices.ContainsFunc(r.cells[1:], func(c cell) bool { return c.quoted || c.from != c.to })
}

// eachRow visits the rows of a split, blank and bad ones too. Unless visitPlain is nil, it
// is given many of the rows in visit's place, and neither may keep their text. Exact is as in plainRows.
func (d Dialect) eachRow(file format.File, split format.Split, horizon int64, visit func(*records) error, visitPlain func(*records, *plainRows) error, exact bool) error {
	start := d.Start
	if split.Start > 0 {
		var err error
		start, err = rowAfter(file, d.Syntax, start, split.Start, horizon)
		if err != nil {
			return err
		}
	}
	r, err := openRecords(file, start, d.Syntax)
	if err != nil {
		return err
	}
	defer r.Close()
	if r.strict = true; visitPlain != nil {
		r.Hurry()
	}
	plain := plainRows{exact: exact}
	for r.position() <= split.End {
		if visitPlain != nil && plain.take(r, &d, split.End) {
			if err := visitPlain(r, &plain); err != nil {
				return err
			}
			continue
		}
		if more, err := r.next(); !more {
			return err
		}
		if d.Delimiter == ' ' && (d.Aligned || len(r.cells) != d.Width) {
			r.squeeze()
		}
		r.repeats = mayStartHeader(d.Header, r.raw(r.cells[0])) &&
			d.Header.IsRepeatedBy(len(r.cells), func(i int) string { return r.value(r.cells[i]) })
		if err := d.checkWidth(r); err != nil {
			return err
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return confirmEnd(r, d, split.End, horizon)
}
