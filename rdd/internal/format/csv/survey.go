package csv

import (
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// findings is what a pass over some rows has found.
type findings struct {
	Typing
	rows, short, blank int // all rows; those that lack cells; those of bare delimiters
	// Empty lines: those that a row follows, and those since the last row.
	gaps, lastGaps          int
	firstShort, headerAgain format.Example
	// lastLabels holds, by file, how the last row that was seen starts, footnotes aside.
	lastLabels   map[int]string
	bad          format.BadLines
	mayBeQuoting bool           // under another Quoting, some bad line might be a row
	joined       format.Example // the first row between tabs with a line's end in quotes
}

// survey reads the files' headers, and all or a sample of their rows, under one Quoting.
func survey(in *format.Input, files []format.File, quoting Quoting, trial bool) (*opener, error) {
	o := &opener{Reader: &Reader{Paths: in.Paths, Cells: Cells{Nulls: in.Nulls, KeepSpace: in.AsText, KeepMarks: in.Verbatim, Spaced: in.Delimiter == ' '}}, in: in, quoting: quoting, trial: trial}
	if err := o.addFiles(files); err != nil {
		return nil, err
	}
	return o, o.surveyRows()
}

func (o *opener) surveyRows() error {
	var parts []format.Split
	in := o.in
	parts, o.complete = format.Sample(o.Files, in.Options, 1)
	o.found = findings{}
	for i := range o.Dialects {
		o.Dialects[i].EndUnseen = true
	}
	for _, part := range parts {
		if f := o.Files[part.File]; part.End == format.ToEnd || f.Splittable() && part.End >= f.Size {
			o.Dialects[part.File].EndUnseen = false
		}
	}
	// In turns, so that only so many findings are held at once.
	for turn := range slices.Chunk(parts, 8*in.AtOnce()) {
		all, err := format.ScanAll(turn, in.AtOnce(), o.surveyPart)
		if err != nil {
			return err
		}
		for _, later := range all {
			o.found.merge(later)
		}
	}
	return nil
}

func (o *opener) surveyPart(part format.Split) (findings, error) {
	s := findings{Typing: NewTyping(o.names, o.in.Options), lastLabels: map[int]string{}}
	horizon := int64(maxRecord)
	if !o.complete {
		horizon = min(horizon, format.HeadBytes) // a sample need not be sure of its first row
	}
	file, dialect := &o.Files[part.File], o.Dialects[part.File]
	label := format.Example{File: file} // the first cell of the latest row
	var last []byte                     // the label of the latest row that is no footnote
	var bad plan.Tally
	afterCR := dialect.CRLF
	err := dialect.eachRow(*file, part, horizon, func(r *records) error {
		halfOfCRLF := afterCR && r.position() == r.start+1 && !r.endsInCR()
		afterCR = r.endsInCR()
		if r.bad != "" {
			r.countIn(&bad)
			s.mayBeQuoting = s.mayBeQuoting || r.Delimiter == '\t' || r.Escape != 0 || strings.Contains(r.row(), `\`)
			return nil
		}
		if r.blank() {
			s.addBlank(len(r.cells), halfOfCRLF)
			return nil
		}
		label.Offset, label.Text = r.start, r.value(r.cells[0])
		if r.repeats {
			s.headerAgain.KeepFirst(label)
		}
		if r.repeats || dialect.Totals.Skips(r.start) {
			return nil
		}
		if named := r.label(); named != "" {
			last = append(last[:0], named...)
		}
		return o.addRow(&s, r, &dialect, label)
	}, func(r *records, p *plainRows) error {
		afterCR = r.endsInCR()
		if named := p.lastLabel(r); named != "" {
			last = append(last[:0], named...)
		}
		s.addPlain(r, p, &dialect, file)
		return nil
	}, true)
	if s.bad.Add(file, bad); last != nil {
		s.lastLabels[part.File] = string(last)
	}
	return s, err
}

func (s *findings) addBlank(cells int, halfOfCRLF bool) {
	switch {
	case cells > 1:
		s.blank++
	case !halfOfCRLF:
		s.lastGaps++
	}
}

func (o *opener) addRow(s *findings, r *records, d *Dialect, label format.Example) error {
	s.rows, s.gaps, s.lastGaps = s.rows+1, s.gaps+s.lastGaps, 0
	if len(r.cells) < d.Width {
		if o.trial {
			return errUnfit
		}
		s.short++
		s.firstShort.KeepFirst(label)
	}
	cell := label
	for i, at := range d.Cells {
		if at >= len(r.cells) {
			s.columns[i].Missing = true
			continue
		}
		if r.joinsLines(r.cells[at]) {
			s.joined.KeepFirst(label)
		}
		cell.Text = r.value(r.cells[at])
		s.observe(&s.columns[i], r.cells[at].quoted, &cell)
	}
	return nil
}

// joinsLines reports whether a cell between tabs has a line's end in quotes.
func (r *records) joinsLines(c cell) bool {
	return c.quoted && r.Delimiter == '\t' && strings.ContainsAny(r.raw(c), "\r\n")
}

// addPlain is addRow for many rows, a column at a time.
func (s *findings) addPlain(r *records, p *plainRows, d *Dialect, file format.Placer) {
	if len(p.rows) > 0 {
		s.rows, s.gaps, s.lastGaps = s.rows+len(p.rows), s.gaps+s.lastGaps, 0
	}
	example, joined := format.Example{File: file}, len(p.rows)
	for i, at := range d.Cells {
		if at == format.Absent {
			s.columns[i].Missing = s.columns[i].Missing || len(p.rows) > 0
			continue
		}
		for k, row := range p.rows {
			from, to := p.span(row, at)
			example.Offset, example.Text = r.Offset+int64(p.start(row)), r.Text[from:to]
			quoted := false
			if from < to && (r.Text[from] <= '"' || r.Text[to-1] == ' ') {
				c := p.cell(r, row, at)
				if example.Text, quoted = r.value(c), c.quoted; k < joined && r.joinsLines(c) {
					joined = k
				}
			}
			s.observe(&s.columns[i], quoted, &example)
		}
	}
	if joined < len(p.rows) {
		s.joined.KeepFirst(format.Example{File: file, Offset: r.Offset + int64(p.start(p.rows[joined]))})
	}
}

func (s *findings) merge(later findings) {
	if s.columns == nil {
		*s = later
		return
	}
	s.Merge(later.Typing)
	if later.rows > 0 {
		s.gaps, s.lastGaps = s.gaps+s.lastGaps+later.gaps, 0
	}
	s.rows, s.short, s.blank, s.lastGaps = s.rows+later.rows, s.short+later.short, s.blank+later.blank, s.lastGaps+later.lastGaps
	s.firstShort.KeepFirst(later.firstShort)
	maps.Copy(s.lastLabels, later.lastLabels)
	s.headerAgain.KeepFirst(later.headerAgain)
	s.joined.KeepFirst(later.joined)
	s.bad.Merge(later.bad)
	s.mayBeQuoting = s.mayBeQuoting || later.mayBeQuoting
}
