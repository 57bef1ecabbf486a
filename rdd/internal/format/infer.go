package format

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// kinds is a set of ways to read a cell.
type kinds uint16

const (
	pointInt   kinds = 1 << iota // 1,234
	pointFloat                   // 1,234.5
	commaInt                     // 1.234
	commaFloat                   // 1.234,5
	truth
	byLayout // the user's DateLayout
	dayFirst
	monthFirst
	unsureDate // a date, though perhaps not one that can be read unaided

	pointNumber = pointInt | pointFloat
	commaNumber = commaInt | commaFloat
	anyNumber   = pointNumber | commaNumber
	anyDate     = byLayout | dayFirst | monthFirst | unsureDate
)

// kindsOf returns every way in which a cell that is not empty can be read.
func kindsOf(s, layout string) kinds {
	k := dateKinds(s, layout)
	if _, ok := parseDigits(s); ok {
		return k | anyNumber
	}
	if k&^byLayout != 0 {
		return k
	}
	if _, ok := parseBool(s); ok {
		return truth
	}
	numberKinds := [...]kinds{whole: pointNumber, wideWhole: pointInt, fraction: pointFloat}
	return k | numberKinds[classifyNumber(s, '.')] | numberKinds[classifyNumber(s, ',')]<<2
}

func dateKinds(s, layout string) (k kinds) {
	if layout != "" {
		if _, ok := (Dates{Layout: layout}).parse(s); ok {
			k = byLayout | unsureDate
		}
	}
	switch _, form := parseTime(s, false); form {
	case certainDate:
		return k | dayFirst | monthFirst | unsureDate
	case shortDate:
		return k | unsureDate
	case orderedDate:
		k |= dayFirst | unsureDate
	}
	if n := countDigits(s); n == 1 || n == 2 {
		if _, form := parseTime(s, true); form == orderedDate {
			k |= monthFirst | unsureDate
		}
	}
	return k
}

// example is a cell to point at in a note.
type example struct {
	file   *File
	offset int64
	text   string
}

func (e example) String() string {
	return fmt.Sprintf("%s (%s)", core.Quoted(e.text), e.file.place(e.offset))
}

func (e *example) keepFirst(other example) {
	if e.file == nil {
		*e = other
		e.text = strings.Clone(e.text)
	}
}

// evidence is what a column's cells have shown about its type.
type evidence struct {
	ruledOut kinds
	// Cells that have a value, and those that are a number, a date or a truth value.
	values, typed int
	missing       bool
	first         example
	untyped       example // the first that is only text
	twoNumbers    example // the first like 1,234, which each decimal mark reads its own way
	twoDates      example // the first like 01/02/2024
}

// hopeless is how many cells of text show that a column is not a typed one with a few faults.
const hopeless = 100

func (e *evidence) isText() bool { return e.values-e.typed > hopeless }

// add takes in a cell that can be read in the given ways.
func (e *evidence) add(k kinds, cell example) {
	e.ruledOut |= ^k
	e.values++
	e.first.keepFirst(cell)
	switch {
	case k == 0:
		e.untyped.keepFirst(cell)
		return
	case k&pointNumber != 0 && k&commaNumber != 0 && k&anyNumber != anyNumber && strings.ContainsAny(cell.text, ".,"):
		e.twoNumbers.keepFirst(cell)
	case k&dayFirst != 0 && k&monthFirst != 0 && e.twoDates.file == nil && countDigits(cell.text) < 4:
		if _, form := parseTime(cell.text, false); form == orderedDate {
			e.twoDates.keepFirst(cell)
		}
	}
	e.typed++
}

// merge takes in the evidence of a later part of the input.
func (e *evidence) merge(later evidence) {
	e.ruledOut |= later.ruledOut
	e.values, e.typed, e.missing = e.values+later.values, e.typed+later.typed, e.missing || later.missing
	e.first.keepFirst(later.first)
	e.untyped.keepFirst(later.untyped)
	e.twoNumbers.keepFirst(later.twoNumbers)
	e.twoDates.keepFirst(later.twoDates)
}

func (e *evidence) fits(k kinds) bool { return e.values > 0 && k&^e.ruledOut != 0 }

// onlyMark returns the decimal mark that the column's cells prove, or 0.
func (e *evidence) onlyMark() byte {
	switch point, comma := e.fits(pointNumber), e.fits(commaNumber); {
	case point && !comma:
		return '.'
	case comma && !point:
		return ','
	}
	return 0
}

// decide picks a column's type. Mark is the decimal mark to use if the column
// allows both. The note, if any, says why a column that looks typed is text.
func (e *evidence) decide(name string, mark byte, o Options) (c Column, note string) {
	c = Column{Name: name, Nullable: e.missing, Mark: cmp.Or(o.Mark, e.onlyMark(), mark), Dates: Dates{Layout: o.DateLayout}}
	ints, floats := pointInt, pointFloat
	if c.Mark == ',' {
		ints, floats = commaInt, commaFloat
	}
	c.Dates.Ordered = e.fits(dayFirst) != e.fits(monthFirst) && !e.fits(byLayout)
	c.Dates.MonthFirst = c.Dates.Ordered && e.fits(monthFirst)
	switch {
	case o.AsText:
	case e.fits(byLayout), c.Dates.Ordered, e.fits(dayFirst) && e.twoDates.file == nil:
		c.Kind = Time
	case e.fits(ints):
		c.Kind = Int
	case e.fits(floats):
		c.Kind = Float
	case e.fits(truth):
		c.Kind = Bool
	default:
		note = e.whyText(name)
	}
	if !e.fits(byLayout) && c.Kind == Time {
		c.Dates.Layout = "" // it is meant for another column
	}
	return c, note
}

func (e *evidence) whyText(name string) string {
	column := fmt.Sprintf("column %s stays text: ", core.Quoted(name))
	switch odd := e.values - e.typed; {
	case e.fits(unsureDate):
		cell := cmp.Or(e.twoDates, e.first)
		return column + fmt.Sprintf("the order of day, month and year in %s is not certain. Give it, as in rdd.DateLayout(%q).",
			cell, layoutLike(cell.text))
	case e.typed == 0 || e.isText() || odd > e.typed:
		return ""
	case odd == 0:
		return column + "its cells are numbers or dates, but no one type or spelling fits them all. rdd.ColumnType names the first that does not fit."
	case isCode(e.untyped.text):
		return column + fmt.Sprintf("as a number, %s would lose digits. rdd.ColumnType(%q, 0) reads it as one.", e.untyped, name)
	case strings.ContainsAny(e.untyped.text, "123456789"):
		return column + fmt.Sprintf("unlike %s, %s is not a number or date in a known spelling. Convert the column with Map.",
			core.Count(e.typed, "other cell"), e.untyped)
	default:
		return column + fmt.Sprintf("unlike %s, %s is not a number, date or truth value. If it means missing, pass rdd.Nulls(%s).",
			core.Count(e.typed, "other cell"), e.untyped, core.Quoted(e.untyped.text))
	}
}

func isCode(s string) bool { return countDigits(s) == len(s) }

// layoutLike suggests a day-first layout for a date such as 01/02/24 9:30.
func layoutLike(cell string) string {
	day, month := "2", "1"
	if countDigits(cell) == 2 {
		day, month = "02", "01"
	}
	gap := cell[countDigits(cell):][:1]
	if strings.ContainsAny(cell[:min(len(cell), 5)], "JFMASOND") {
		month = "Jan"
	}
	for _, year := range []string{"2006", "06"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", " 3:04 PM", " 3:04:05 PM"} {
			for _, date := range []string{day + gap + month, month + gap + day} {
				layout := date + gap + year + clock
				if _, err := time.Parse(layout, cell); err == nil {
					return layout
				}
			}
		}
	}
	return "02/01/2006"
}

// force gives the columns the types that the user asked for.
func (cs Columns) force(forced []Column) error {
	names := cs.Schema().Names()
	for _, f := range forced {
		i := findName(names, f.Name)
		if i < 0 {
			return fmt.Errorf("ColumnType names %s, but the columns are %s", core.Quoted(f.Name), listNames(names))
		}
		cs[i].Kind, cs[i].Forced = f.Kind, true
	}
	return nil
}

func listNames(names []string) string {
	const most = 30
	quoted := make([]string, 0, most+1)
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, core.Quoted(name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// misfit words the failure of a cell to fit its column.
func misfit(place string, c Column, cell string) error {
	fault := fmt.Sprintf("%s: column %s is %s, but holds %s", place, core.Quoted(c.Name), c.Kind, core.Quoted(cell))
	mend := fmt.Sprintf(`rdd.ColumnType(%q, "") to read it as text`, c.Name)
	switch k := kindsOf(cell, ""); {
	case c.Kind == Int && k&pointFloat != 0 && c.Mark == '.', c.Kind == Int && k&commaFloat != 0 && c.Mark == ',':
		mend = fmt.Sprintf("rdd.ColumnType(%q, 0.0) to read it as float64", c.Name)
	case c.Kind == Time && k&anyDate != 0:
		mend = "rdd.DateLayout to say how its dates are written, or " + mend
	default:
		mend += fmt.Sprintf(", or rdd.Nulls(%s) if that means missing", core.Quoted(cell))
	}
	if !c.Forced {
		fault += " (the input is large, so its types came from a sample)"
	}
	return fmt.Errorf("%s; pass %s", fault, mend)
}
