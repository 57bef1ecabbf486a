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
		return floor(t, 1, 0)
	case Minute:
		return floor(t, minute, 0)
	case Hour:
		return floor(t, hour, 0)
	case Day:
		return floor(t, day, 0)
	case Week:
		return floor(t, 7*day, 4*day) // 1970 began on a Thursday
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

// floor returns the last start of a span that is not after t. One span starts at origin. Both are in seconds.
func floor(t time.Time, span, origin int64) time.Time {
	past := (t.Unix() - origin) % span
	if past < 0 {
		past += span
	}
	return time.Unix(t.Unix()-past, 0).UTC()
}
