package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// OpenCSV finds the files' shape and their columns' types. The notes say what
// it passed over or had to assume.
func OpenCSV(paths string, o Options) (c *CSV, notes []string, err error) {
	files, err := listText(paths, o.Encoding)
	if err != nil {
		return nil, nil, err
	}
	opener := csvOpener{CSV: &CSV{Nulls: o.Nulls, KeepSpace: o.AsText}, options: o}
	for _, f := range files {
		if err := opener.addFile(f); err != nil {
			return nil, nil, err
		}
	}
	if len(opener.Files) == 0 {
		return nil, nil, fmt.Errorf("%s is empty, so it has no columns", paths)
	}
	if err := opener.infer(); err != nil {
		return nil, nil, err
	}
	opener.Splits, err = tableSplits(opener.Files, o.Partitions, o.Cores)
	return opener.CSV, opener.notes, err
}

type csvOpener struct {
	*CSV
	options Options
	header  []string // the first file's, as written
	names   []string
	notes   []string
	titled  bool // some file has had its note about titles
}

func (o *csvOpener) notef(format string, args ...any) {
	o.notes = append(o.notes, fmt.Sprintf(format, args...))
}

// addFile reads a file's header and matches it to the first file's.
func (o *csvOpener) addFile(f File) error {
	h, err := sniff(f, o.options)
	if err != nil || len(h.rows) == 0 {
		return err
	}
	if o.options.NoHeader && (h.rows[0].filled() > 1 || !h.rows[0].allWords()) {
		h.header = 0 // only what is plainly a title is not data
	}
	first := h.rows[h.header]
	d := Dialect{Delimiter: h.delimiter, Start: first.end, Width: len(first.cells)}
	header := first.cells
	if o.options.NoHeader {
		for _, row := range h.rows[h.header:] {
			d.Width = max(d.Width, len(row.cells))
		}
		d.Start, header = first.start, make(batch.Schema, d.Width).Distinct().Names()
	}
	if d.Width > maxColumns {
		return fmt.Errorf("%s has %s; the limit is %s", f.Name, core.Count(d.Width, "column"), core.Digits(maxColumns))
	}
	if h.header > 0 && !o.titled {
		o.titled = true
		o.notef("%s: the table starts here. The %s above it, from %s, did not look like part of it; rdd.FirstLine overrules that.",
			f.place(first.start), core.Count(h.header, "row"), core.Quoted(h.rows[0].cells[0]))
	}
	names := distinctNames(header)
	if o.names == nil {
		o.header, o.names = header, names
	}
	if d.Cells = matchNames(o.names, names); d.Cells == nil {
		return fmt.Errorf("%s has the columns %s, but %s has %s", f.Name, listNames(names), o.Files[0].Name, listNames(o.names))
	}
	o.Files, o.Dialects = append(o.Files, f), append(o.Dialects, d)
	return nil
}

// matchNames returns where each wanted name is among the others, or nil if they are not the same names.
func matchNames(want, have []string) []int {
	if len(want) != len(have) {
		return nil
	}
	at, taken := make([]int, len(want)), make([]bool, len(want))
	for i, name := range want {
		if at[i] = i; have[i] != name {
			at[i] = findName(have, name)
		}
		if at[i] < 0 || taken[at[i]] {
			return nil
		}
		taken[at[i]] = true
	}
	return at
}

// csvEvidence is evidence with what only CSV has.
type csvEvidence struct {
	evidence
	words  nullWords
	quoted bool // a plain number or the like was in quotes that it did not need
	bare   bool // a cell with a value was not in quotes
}

// survey is what a pass over some rows has found.
type survey struct {
	columns           []csvEvidence
	short, blank      int // rows that lack cells; rows of bare delimiters
	firstShort, total example
}

var totalLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^((grand )?totals?|sum):?$`) })

func (o *csvOpener) survey(part Split, horizon int64) (survey, error) {
	s := survey{columns: make([]csvEvidence, len(o.names))}
	file, dialect := &o.Files[part.File], o.Dialects[part.File]
	var label example // the first cell of the latest row
	err := o.eachRow(part, horizon, func(r *records) error {
		if r.blank() {
			if len(r.cells) > 1 {
				s.blank++
			}
			return nil
		}
		if label = (example{file, r.start, r.value(r.cells[0])}); len(r.cells) < dialect.Width {
			s.short++
			s.firstShort.keepFirst(label)
		}
		for i, at := range dialect.Cells {
			if at < len(r.cells) {
				o.observe(&s.columns[i], r.cells[at].quoted, example{file, r.start, r.value(r.cells[at])})
			} else {
				s.columns[i].missing = true
			}
		}
		return nil
	})
	if part.End >= file.Size && len(label.text) < 16 && totalLabel().MatchString(label.text) {
		s.total = label
	}
	return s, err
}

func (o *csvOpener) observe(e *csvEvidence, quoted bool, cell example) {
	if cell.text == "" || slices.Contains(o.Nulls, cell.text) {
		e.missing = true
		return
	}
	e.bare = e.bare || !quoted
	if word := nullWord(cell.text); word != 0 {
		e.words |= word
	} else if !e.isText() && !o.options.AsText {
		e.quoted = e.quoted || quoted
		e.add(kindsOf(cell.text, o.options.DateLayout), cell)
	}
}

func (s *survey) merge(later survey) {
	for i, e := range later.columns {
		c := &s.columns[i]
		c.merge(e.evidence)
		c.words, c.quoted, c.bare = c.words|e.words, c.quoted || e.quoted, c.bare || e.bare
	}
	s.short, s.blank = s.short+later.short, s.blank+later.blank
	s.firstShort.keepFirst(later.firstShort)
	s.total.keepFirst(later.total)
}

func (o *csvOpener) infer() error {
	parts, complete := sample(o.Files, o.options.Cores, 1)
	horizon := int64(maxRecord)
	if !complete {
		horizon = min(horizon, headBytes) // a sample need not be sure of its first row
	}
	surveys, err := scanAll(parts, o.options.Cores, func(part Split) (survey, error) { return o.survey(part, horizon) })
	if err != nil {
		return err
	}
	all := surveys[0]
	for _, s := range surveys[1:] {
		all.merge(s)
	}
	o.dropTrailingDelimiter(&all)
	if err := o.decide(all.columns, complete); err != nil {
		return err
	}
	o.noteRows(all, complete)
	return nil
}

// dropTrailingDelimiter leaves out last columns that have neither name nor values.
func (o *csvOpener) dropTrailingDelimiter(s *survey) {
	n := len(o.names)
	for len(o.Files) == 1 && n > 1 && o.header[n-1] == "" && !s.columns[n-1].bare && s.columns[n-1].values == 0 {
		n--
	}
	if n < len(o.names) {
		o.names, s.columns = o.names[:n], s.columns[:n]
		o.Dialects[0].Cells, o.Dialects[0].Width = o.Dialects[0].Cells[:n], n
	}
}

func (o *csvOpener) decide(columns []csvEvidence, complete bool) error {
	mark, sure := o.decimalMark(columns)
	notes := make([]string, len(columns))
	o.Columns = make(Columns, len(columns))
	for i := range columns {
		e, c := &columns[i], &o.Columns[i]
		*c, notes[i] = e.decide(o.names[i], mark, o.options)
		if (c.Kind == Int || c.Kind == Float) && !sure && e.onlyMark() == 0 && e.twoNumbers.file != nil {
			x, _ := parseFloat(e.twoNumbers.text, mark, true)
			notes[i] = fmt.Sprintf("column %s: %s is read as %v. If the decimal mark is not %q, pass rdd.Decimal(%q).",
				core.Quoted(c.Name), e.twoNumbers, x, mark, '.'+','-mark)
		}
	}
	if err := o.force(o.options.Kinds); err != nil {
		return err
	}
	o.QuotesAll = !slices.ContainsFunc(columns, func(e csvEvidence) bool { return e.bare })
	typedQuoted := false
	for i, c := range o.Columns {
		if c.Kind != String {
			o.TextNulls |= columns[i].words
			typedQuoted = typedQuoted || columns[i].quoted
		}
	}
	o.QuotesAll = o.QuotesAll && typedQuoted
	for i, e := range columns {
		c := &o.Columns[i]
		c.Nullable = c.Nullable || !complete || e.words&o.TextNulls != 0
		if notes[i] != "" && !c.Forced {
			o.notes = append(o.notes, notes[i])
		}
	}
	return nil
}

// decimalMark returns the mark for numbers such as 1,234 that allow both, and
// whether there is no real doubt about it.
func (o *csvOpener) decimalMark(columns []csvEvidence) (mark byte, sure bool) {
	var point, comma, commaFraction, grouped bool
	for i := range columns {
		e := &columns[i]
		point, comma = point || e.onlyMark() == '.', comma || e.onlyMark() == ','
		commaFraction = commaFraction || e.onlyMark() == ',' && !e.fits(commaInt)
		grouped = grouped || e.fits(anyNumber) && e.onlyMark() == 0 && strings.Contains(e.twoNumbers.text, ",")
	}
	semicolons := o.Dialects[0].Delimiter == ';'
	switch {
	case o.options.Mark != 0:
		return o.options.Mark, true
	case point != comma && comma:
		// Elsewhere the comma may come from a list such as "1,2", or from a phone number.
		if !semicolons && !grouped {
			return '.', false
		}
		return ',', semicolons && commaFraction
	case point != comma:
		return '.', true
	case semicolons && grouped:
		return ',', false
	default:
		return '.', !semicolons && !grouped && !comma
	}
}

func (o *csvOpener) noteRows(s survey, complete bool) {
	atLeast := ""
	if !complete {
		atLeast = "at least "
	}
	if s.short > 0 {
		o.notef("padded %s%s with missing values; the first starts with %s.", atLeast, core.Count(s.short, "short row"), s.firstShort)
	}
	if s.blank > 0 {
		o.notef("%s: skipped %s%s of nothing but delimiters.", o.Files[0].Name, atLeast, core.Count(s.blank, "row"))
	}
	if s.total.file != nil {
		o.notef("the last row, %s, looks like a total. It is read as data: filter it out before you add up a column.", s.total)
	}
	if !o.options.NoHeader && o.headerFits() {
		o.notef("%s: the first row names the columns, though it could be data. If it is, pass rdd.NoHeader.", o.Files[0].Name)
	}
}

// headerFits reports whether the header would fit the typed columns as a row of data.
func (o *csvOpener) headerFits() bool {
	fits, years := false, true
	for i, c := range o.Columns {
		if c.Kind == String {
			continue
		}
		buf := buffer{Column: c}
		if buf.allocate(1); !buf.parse(0, o.header[i]) {
			return false
		}
		fits, years = true, years && isYear(o.header[i])
	}
	return fits && !years
}
