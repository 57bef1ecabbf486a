package csv

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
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
}

// Partitions returns the number of splits.
func (c *Reader) Partitions() int { return len(c.Splits) }

// FileOf implements format.Table.
func (c *Reader) FileOf(partition int) filesys.File { return c.Files[c.Splits[partition].File].File }

// Bytes implements format.Reader.
func (c *Reader) Bytes() int64 { return format.TextSize(c.Files) }

// Read emits the rows of one split.
func (c *Reader) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	split := c.Splits[partition]
	file := c.Files[split.File].In(ctx)
	if err := cmp.Or(file.Unchanged(), c.Check(scan.Need)); err != nil {
		return err
	}
	return format.ReadAgain(ctx, c, partition, scan.Need, func(need []bool, note func(string), emit batch.Sink) error {
		return c.parse(ctx, file, split, need, note, emit)
	}, emit)
}

func (c *Reader) parse(ctx context.Context, file format.File, split format.Split, need []bool, note func(string), emit batch.Sink) error {
	dialect, out := c.Dialects[split.File], format.NewBuilder(c.Columns, need, file.Place, emit)
	err := dialect.eachRow(file, split, int64(maxRecord), func(r *records) error {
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

// eachRow visits the rows of a split, blank ones too. Unless visitPlain is nil, it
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
		if len(r.cells) > d.Width && !r.emptyFrom(d.Width) {
			return tooWide(r, d)
		}
		r.repeats = mayStartHeader(d.Header, r.raw(r.cells[0])) &&
			d.Header.IsRepeatedBy(len(r.cells), func(i int) string { return r.value(r.cells[i]) })
		if d.RowNames && len(r.cells) < d.Width && !r.blank() && !r.repeats {
			return r.wrongWidth(", but the rows above it have one more than the header, as if the first were the row's name")
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return confirmEnd(r, d, split.End, horizon)
}

func tooWide(r *records, d Dialect) error {
	delimiter := strings.ReplaceAll(string(d.Delimiter), "\t", `\t`)
	return r.wrongWidth(fmt.Sprintf(`, but the table has %s: put quotes around a cell that holds "%s", or pass rdd.Delimiter if that is not the delimiter, or rdd.FirstLine if the table starts lower down`,
		core.Count(d.Width, "column"), delimiter))
}

func (r *records) wrongWidth(why string) error {
	return &malformed{r.file, r.start, " has " + core.Count(len(r.cells), "cell") + why}
}
