package format

import (
	"strings"
	"time"
)

// Dates says how to read the times of a column.
type Dates struct {
	Layout     string // the user's, tried first
	Ordered    bool   // the column has shown which of day and month comes first
	MonthFirst bool   // 1/31/2024 rather than 31/1/2024
}

// Parse reads a time, in UTC so that equal instants are equal keys.
func (d Dates) Parse(s string) (time.Time, bool) {
	if d.Layout != "" {
		if t, err := time.ParseInLocation(d.Layout, s, time.UTC); err == nil && (!NamesZone(d.Layout) || isUniversal(t)) {
			return t.UTC(), true
		}
	}
	t, form := parseTime(s, d.MonthFirst)
	return t, form == certainDate || form == orderedDate && d.Ordered
}

// NamesZone reports whether a layout gives the zone by its name alone. Such a name
// can mean several offsets, and package time would take it for UTC.
func NamesZone(layout string) bool {
	return strings.Contains(layout, "MST") && !strings.Contains(layout, "07")
}

func isUniversal(t time.Time) bool {
	name, _ := t.Zone()
	return name == "UTC" || name == "GMT"
}

// dateForm says how far a cell's spelling fixes its date.
type dateForm uint8

const (
	notDate     dateForm = iota
	certainDate          // 2024-01-31, 31 Jan 2024
	orderedDate          // 31/01/2024: the order of day and month must be known
	shortDate            // 31/01/24: any of the three could be the year
)

// parseTime reads the common spellings of a date, with or without a time of
// day. It takes one pass, where time.Parse would take one for each layout.
func parseTime(s string, monthFirst bool) (time.Time, dateForm) {
	if len(s) < 6 {
		return time.Time{}, notDate
	}
	if t, ok := parseISO(s); ok {
		return t, certainDate
	}
	p := dateParser{rest: s}
	year, month, day, form := p.date(monthFirst)
	clock := p.clock()
	if p.failed || p.rest != "" {
		return time.Time{}, notDate
	}
	if form == shortDate {
		return time.Time{}, shortDate
	}
	if month < 1 || month > 12 || day < 1 {
		return time.Time{}, notDate
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if day > 28 && t.Day() != day {
		return time.Time{}, notDate
	}
	return t.Add(clock), form
}

type dateParser struct {
	rest   string
	failed bool
}

func (p *dateParser) date(monthFirst bool) (year, month, day int, form dateForm) {
	switch CountDigits(p.rest) {
	case 4:
		year = p.number(4, 4)
		gap := p.oneOf("-/.")
		month = p.number(1, 2)
		p.oneOf(gap)
		return year, month, p.number(1, 2), certainDate
	case 0:
		month = p.monthName()
		p.oneOf(" ")
		day = p.number(1, 2)
		p.skip(",")
		p.oneOf(" ")
		return p.number(4, 4), month, day, certainDate
	}
	day, form = p.number(1, 2), certainDate
	gap := p.oneOf("-/. ")
	if CountDigits(p.rest) == 0 {
		month = p.monthName()
	} else {
		month, form = p.number(1, 2), orderedDate
		p.failed = p.failed || gap == " "
		if monthFirst {
			day, month = month, day
		}
	}
	p.oneOf(gap)
	if CountDigits(p.rest) == 2 {
		return p.number(2, 2), month, day, shortDate
	}
	return p.number(4, 4), month, day, form
}

// clock reads a time of day, and returns how long after midnight UTC it is.
func (p *dateParser) clock() time.Duration {
	if p.rest == "" || p.failed {
		return 0
	}
	p.skip(",")
	p.oneOf("T ")
	hour, second, nanos := p.number(1, 2), 0, 0
	p.oneOf(":")
	minute := p.number(2, 2)
	if p.skip(":") {
		second = p.number(2, 2)
		if p.skip(".") {
			digits := CountDigits(p.rest)
			for nanos = p.number(1, 9); digits < 9; digits++ {
				nanos *= 10
			}
		}
	}
	p.skip(" ")
	if pm := p.skip("PM"); pm || p.skip("AM") {
		p.failed = p.failed || hour > 12
		if hour %= 12; pm {
			hour += 12
		}
		p.skip(" ")
	}
	p.failed = p.failed || hour > 23 || minute > 59 || second > 59
	return time.Duration((hour*60+minute-p.zone())*60+second)*time.Second + time.Duration(nanos)
}

// zone returns the minutes east of UTC.
func (p *dateParser) zone() (minutes int) {
	if p.rest == "" || p.skip("Z") || p.skip("UTC") || p.skip("GMT") {
		return 0
	}
	sign := p.oneOf("+-")
	var hours int
	if CountDigits(p.rest) == 4 {
		n := p.number(4, 4)
		hours, minutes = n/100, n%100
	} else if hours = p.number(2, 2); p.skip(":") {
		minutes = p.number(2, 2)
	}
	const furthestZone = 14 * 60 // 09:00-17:00 is a span of hours
	p.failed = p.failed || minutes > 59 || 60*hours+minutes > furthestZone
	minutes += 60 * hours
	p.skip(" UTC") // as Go prints a time
	if sign == "-" {
		return -minutes
	}
	return minutes
}

func (p *dateParser) number(least, most int) (n int) {
	digits := CountDigits(p.rest)
	if digits < least || digits > most {
		p.failed = true
		return 0
	}
	for i := range digits {
		n = n*10 + int(p.rest[i]-'0')
	}
	p.rest = p.rest[digits:]
	return n
}

func (p *dateParser) oneOf(set string) string {
	for i := range len(set) {
		if p.rest != "" && p.rest[0] == set[i] {
			p.rest = p.rest[1:]
			return set[i : i+1]
		}
	}
	p.failed = true
	return ""
}

func (p *dateParser) skip(word string) bool {
	if len(p.rest) < len(word) || !strings.EqualFold(p.rest[:len(word)], word) {
		return false
	}
	p.rest = p.rest[len(word):]
	return true
}

func (p *dateParser) monthName() int {
	for month := time.January; month <= time.December && !p.failed; month++ {
		if name := month.String(); p.skip(name) || month == time.September && p.skip("Sept") || p.skip(name[:3]) {
			return int(month)
		}
	}
	p.failed = true
	return 0
}
