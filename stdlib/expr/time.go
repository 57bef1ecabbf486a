package expr

import (
	"errors"
	"math"
	"time"
)

// Unit is what Trunc cuts a time to.
type Unit int

// The units.
const (
	Second Unit = iota
	Minute
	Hour
	Day
	Week
	Month
	Quarter
	Year
)

// Trunc returns the start, in UTC, of the unit that t is in. A week starts on Monday.
func Trunc(t time.Time, unit Unit) time.Time {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch unit {
	case Second:
		return at(t.Unix())
	case Minute:
		return at(floor(t.Unix(), minute))
	case Hour:
		return at(floor(t.Unix(), hour))
	case Day:
		return at(floor(t.Unix(), day))
	case Week:
		return at(floor(t.Unix()-4*day, 7*day) + 4*day) // 1970 began on a Thursday
	}
	year, month, _ := t.UTC().Date()
	switch unit {
	case Year:
		month = time.January
	case Quarter:
		month -= (month - 1) % 3
	}
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}

// Span returns what a time's Sub has given, or fails if that stands for more than a Duration holds.
func Span(d time.Duration) time.Duration {
	if d == math.MaxInt64 || d == math.MinInt64 {
		Fail(errors.New("the times are over 292 years apart, which overflows a Duration: subtract their Unix() seconds"))
	}
	return d
}

// floor returns the greatest multiple of span that is not above seconds.
func floor(seconds, span int64) int64 {
	past := seconds % span
	if past < 0 {
		past += span
	}
	return seconds - past
}

func at(seconds int64) time.Time { return time.Unix(seconds, 0).UTC() }
