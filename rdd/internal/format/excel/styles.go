package excel

import (
	"archive/zip"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// style is what a cell's number format makes of its value.
type style byte

const (
	asNumber style = iota
	asDate
	asClock   // a time of day
	asElapsed // such as [h]:mm
	asSpelt   // see speltCode
)

// speltCode is the number format of a text that spells a value which Excel cannot
// hold. It shows the text as it is, and tells the reader to give the value back.
const speltCode = `0;\-0;0;""@`

// readStyles returns the style of each index that a cell may have.
func readStyles(part *zip.File) ([]style, error) {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var sheet struct {
		Own   []numberFormat `xml:"numFmts>numFmt"`
		Cells []numberFormat `xml:"cellXfs>xf"`
	}
	if err := decode(part, &sheet); err != nil {
		return nil, err
	}
	own := map[int]style{}
	for _, f := range sheet.Own {
		own[f.ID] = styleOfCode(f.Code)
	}
	styles := make([]style, len(sheet.Cells))
	for i, f := range sheet.Cells {
		var defined bool
		if styles[i], defined = own[f.ID]; !defined {
			styles[i] = builtInStyle(f.ID)
		}
	}
	return styles, nil
}

func (w *workbook) style(index int) style {
	if index < 0 || index >= len(w.styles) {
		return asNumber // as Excel shows a cell whose style is not there
	}
	return w.styles[index]
}

// builtInStyle knows the formats that have only a number, those of East Asian and Thai versions too.
func builtInStyle(id int) style {
	switch {
	case id == 46, id == 79:
		return asElapsed
	case id >= 18 && id <= 21, id == 32, id == 33, id == 45, id == 47, id == 75, id == 76, id == 78, id == 80:
		return asClock
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return asDate
	}
	return asNumber
}

// codeTokens cuts a number format (ECMA-376, 18.8.31) that is in lower case. The zeros
// of a fraction of a second go with their s, and so are not digit placeholders.
var codeTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)"[^"]*"|[\\_*].|general|standard|g/|am/pm|(?:\[s+\]|s)(?:\\?[.,]0+)?|\[[^\]]*\]|.`)
})

// styleOfCode goes by the first section of a number format, which is that of positive numbers.
func styleOfCode(code string) style {
	if code == speltCode {
		return asSpelt
	}
	var elapsed, clock, day, other bool
	for _, token := range codeTokens().FindAllString(strings.ToLower(code), -1) {
		if token == ";" {
			break
		}
		switch token {
		case "0", "#", "?", "@", "general", "standard", "g/": // the last two are General in other languages
			return asNumber
		case "y", "d":
			day = true
		case "m", "e", "g": // a month or a minute; the year of an era, and its name
			other = true
		default:
			clock = clock || token[0] == 'h' || token[0] == 's'
			elapsed = elapsed || isElapsed(token)
		}
	}
	switch {
	case elapsed:
		return asElapsed
	case clock && !day:
		return asClock
	case day, other:
		return asDate
	}
	return asNumber
}

// isElapsed tells [h], [mm] or [ss] from a colour, a condition or a locale.
func isElapsed(token string) bool {
	unit, _, _ := strings.Cut(token[1:], "]")
	return token[0] == '[' && unit != "" && strings.Trim(unit, "hms") == ""
}

const (
	millisInDay = 24 * 60 * 60 * 1000
	// longestElapsed is about the days that a time.Duration holds.
	longestElapsed = 100_000
)

// number reads a stored number, which its style may make a date or a length of time, counted in days.
func (w *workbook) number(stored string, as style) (cellKind, string) {
	const firstDay, lastDay = -693593, 2958465 // 1 January 1, and 31 December 9999
	x, err := strconv.ParseFloat(stored, 64)
	millis := int64(math.Round(x * millisInDay))
	switch {
	case err != nil:
		return textCell, stored
	case as == asNumber, as == asSpelt:
	case (as == asElapsed || as == asClock && millis < 0) && math.Abs(x) < longestElapsed:
		return durationCell, (time.Duration(millis) * time.Millisecond).String()
	case as == asClock && x >= 0 && x < 1 && millis < millisInDay:
		return textCell, time.UnixMilli(millis).UTC().Format("15:04:05.999")
	case x >= firstDay && x < lastDay+1:
		return timeCell, string(format.AppendTime(nil, time.UnixMilli(epoch(x, w.from1904).UnixMilli()+millis)))
	}
	if n, err := strconv.Atoi(stored); err == nil {
		return intCell, strconv.Itoa(n)
	}
	if x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		return intCell, strconv.FormatInt(int64(x), 10)
	}
	return floatCell, string(format.AppendFloat(nil, x, 64))
}

// epoch returns the day from which a number of days counts. Excel has a 29 February
// 1900, its day 60, so its earlier days count from a day later. Negative days come
// from other programs, which have no such day.
func epoch(days float64, from1904 bool) time.Time {
	switch {
	case from1904:
		return time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days >= 0 && days < 60:
		return time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
}

// speltKind returns the kind of value that a text spells.
func speltKind(text string) cellKind {
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text {
		return intCell
	}
	if _, err := time.ParseDuration(text); err == nil {
		return durationCell
	}
	switch {
	case isNotFinite(text):
		return floatCell
	case isTime(text):
		return timeCell
	}
	return textCell
}

func isNotFinite(text string) bool { return text == "NaN" || text == "Infinity" || text == "-Infinity" }

func isTime(text string) bool { return format.Column{Kind: format.Time}.Fits(text) }
