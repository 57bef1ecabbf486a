package format

import "slices"

// NullWords is a set of the usual words for a missing value.
type NullWords uint16

var usualNulls = [...]string{"NA", "N/A", "null", "NULL", "Null", "n/a", "na", "#N/A", `\N`}

// LongestNull is the length of the longest usual word for missing.
const LongestNull = 4

// NullWord returns the set of just the word s, which is empty if s is not a usual word for missing.
func NullWord(s string) NullWords {
	if len(s) > LongestNull || s == "" || s[0]|0x20 != 'n' && s[0] != '#' && s[0] != '\\' {
		return 0
	}
	if i := slices.Index(usualNulls[:], s); i >= 0 {
		return 1 << i
	}
	return 0
}

// IsDash reports whether a cell is a dash, or another sign that people put for no value. In a column of text it is text.
func IsDash(s string) bool { return s == "-" || s == "?" || s == "." || s == "–" || s == "—" }

// Gaps is what a column's cells have shown about how it spells a missing value.
type Gaps struct {
	Words         NullWords
	values, codes int // the other cells, and those of them that are two letters
	any           bool
}

// Add takes in a cell that is not empty, and reports whether it is missing if the column is typed.
func (g *Gaps) Add(cell string) (missing bool) {
	if len(cell) <= LongestNull {
		if word := NullWord(cell); word != 0 || IsDash(cell) {
			g.Words, g.any = g.Words|word, true
			return true
		}
		if len(cell) == 2 && cell[0]|0x20-'a' < 26 && cell[1]|0x20-'a' < 26 && cell[0]&0x20 == cell[1]&0x20 {
			g.codes++
		}
	}
	g.values++
	return false
}

// Merge takes in a later part of the input.
func (g *Gaps) Merge(later Gaps) {
	g.Words, g.values, g.codes = g.Words|later.Words, g.values+later.values, g.codes+later.codes
	g.any = g.any || later.any
}

// SettleNulls makes the words that the typed columns use for missing mean it in the
// columns of text too. Among two-letter codes, NA is Namibia all the same.
func (cs Columns) SettleNulls(gaps func(column int) Gaps) {
	var used NullWords
	for i, c := range cs {
		if c.Kind != String {
			used |= gaps(i).Words
		}
	}
	for i := range cs {
		c, g := &cs[i], gaps(i)
		if c.Nulls |= used; 2*g.codes > g.values {
			c.Nulls &^= NullWord("NA") | NullWord("na")
		}
		c.Nullable = c.Nullable || g.Words&c.Nulls != 0 || c.Kind != String && g.any
	}
}
