package csv

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// findTotals adds up each file whose first or last row is labelled as a total. If
// that shows rows which are not data, it surveys the others again.
func (o *opener) findTotals() error {
	var labelled []int
	for i := range o.Files {
		if o.in.Verbatim {
			o.Dialects[i].EndUnseen = false
		} else if o.topTotals[i] || format.NamesTotal(o.found.lastLabels[i]) {
			labelled = append(labelled, i)
		}
	}
	all, err := format.ScanAll(labelled, o.in.AtOnce(), func(i int) (format.Totals, error) {
		return o.Dialects[i].addUp(o.in.Context, o.Files[i])
	})
	for k, totals := range all {
		o.Dialects[labelled[k]].Totals = totals
	}
	if slices.ContainsFunc(all, func(t format.Totals) bool { return t.Skip != nil }) {
		err = o.surveyRows()
	}
	for _, i := range labelled {
		o.Dialects[i].EndUnseen = false
	}
	return err
}

var errNoTotals = errors.New("the file has no totals")

// addUp reads a whole file to find its totals.
func (d Dialect) addUp(ctx context.Context, file format.File) (format.Totals, error) {
	adder := format.NewAdder(file, d.Width)
	var cells []string
	err := d.eachRow(file, format.Split{End: format.ToEnd}, int64(maxRecord), func(r *records) error {
		if r.blank() || r.repeats || r.bad != "" {
			return nil
		}
		cells = cells[:0]
		for _, c := range r.cells {
			cells = append(cells, r.value(c))
		}
		if !adder.Add(r.start, cells) {
			return errNoTotals
		}
		return ctx.Err()
	}, nil, false)
	if err == nil {
		return adder.Totals(), nil
	}
	if errors.Is(err, errNoTotals) {
		err = nil
	}
	return format.Totals{}, err
}

// label returns the cell that names the row, if a filled cell follows it. So a footnote has none.
func (r *records) label() (label string) {
	for _, c := range r.cells {
		if text := r.value(c); label != "" && text != "" {
			return label
		} else if format.IsLabel(text) {
			label = text
		}
	}
	return ""
}

// lastLabel returns the label of the last row that has one. It uses up r's cells.
func (p *plainRows) lastLabel(r *records) string {
	for _, row := range slices.Backward(p.rows) {
		r.cells = r.cells[:0]
		for i := range int(row.cells) {
			if from, _ := p.span(row, i); len(r.cells) > 0 || r.Text[from]-'0' > 9 { // numbers in front are no labels
				r.cells = append(r.cells, p.cell(r, row, i))
			}
		}
		if label := r.label(); label != "" {
			return label
		}
	}
	return ""
}

// isLastAndMayBeTotal reports whether the row is labelled as a total, and only footnotes follow it.
func (r *records) isLastAndMayBeTotal() bool {
	if !r.EOF || len(r.Text)-r.at > lastBytes {
		return false
	}
	label, rest := r.label(), *r
	if label == "" || !format.NamesTotal(label) {
		return false
	}
	for rest.cells = nil; ; {
		if more, _ := rest.next(); !more || rest.label() != "" { // r meets any error again
			return !more
		}
	}
}

// findLateTotal is findTotals for a job that has come to such a row.
func (c *Reader) findLateTotal(ctx context.Context, file format.File, d *Dialect, row int64, need []bool, note func(string)) (err error) {
	if d.Totals, err = d.addUp(ctx, file); err != nil {
		return err
	}
	if skip := d.Totals.Skip; skip != nil && skip[0] < row {
		return fmt.Errorf("%s is a subtotal, but the input is large, so that was not seen in time to skip it: pass rdd.Verbatim and Filter such rows out", file.Place(skip[0]))
	}
	if d.Totals.Skip != nil {
		note(c.Paths + ": a last row such as Total, which adds up the others of its file, is skipped.")
	}
	columns := slices.Clone(c.Columns)
	for i := range columns {
		d.Totals.Doubt(&columns[i], d.Cells[i])
	}
	return columns.Check(need)
}
