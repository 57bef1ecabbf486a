package parquet

import (
	"encoding/binary"
	"fmt"
	"strings"
	"sync"
	"time"

	meta "github.com/parquet-go/parquet-go/format"
)

// calendar says which values of a file count days as Spark did before version 3, and
// still can: by the Julian calendar before 15 October 1582. They are read as the
// dates and times of day that Spark shows for them.
type calendar struct {
	OldDates, OldInt96 bool
	Zone               string // the writer's; empty for this machine's
}

func calendarOf(f *footer) calendar {
	version, bySpark := f.pairs["org.apache.spark.version"]
	if !bySpark {
		return calendar{}
	}
	_, oldDates := f.pairs["org.apache.spark.legacyDateTime"]
	_, oldInt96 := f.pairs["org.apache.spark.legacyINT96"]
	var major, minor int
	if _, err := fmt.Sscanf(string(version), "%d.%d", &major, &minor); err != nil {
		return calendar{}
	}
	return calendar{oldDates || major < 3, oldInt96 || major < 3 || major == 3 && minor == 0, string(f.pairs["org.apache.spark.timeZone"])}
}

// moves reports whether a leaf's times before 1900 are in the old calendar.
func (c calendar) moves(n *node) bool {
	return c.OldDates && (n.Meaning == isDate || n.Meaning == isInstant) || c.OldInt96 && n.Physical == meta.Int96
}

const (
	secondsInDay    = 86400
	julianDayOf1970 = 2440588
	// gregorianStart is 15 October 1582, in days from 1970.
	gregorianStart = -141427
)

func sinceEpoch(x int64, unit time.Duration) time.Time {
	switch unit {
	case time.Millisecond:
		return time.UnixMilli(x).UTC()
	case time.Microsecond:
		return time.UnixMicro(x).UTC()
	}
	return time.Unix(0, x).UTC()
}

func (c calendar) date(days int64) time.Time {
	if c.OldDates {
		return oldDate(days)
	}
	return time.Unix(days*secondsInDay, 0).UTC()
}

// oldDate returns the date that the old calendar gives a day.
func oldDate(days int64) time.Time {
	if days >= gregorianStart {
		return time.Unix(days*secondsInDay, 0).UTC()
	}
	// Count from 1 March of the year 0, so that a leap day ends each run of four years.
	const marchOfYear0, fourYears = -719470, 4*365 + 1
	runs, day := floorDivide(days-marchOfYear0, fourYears)
	year := min(day/365, 3)
	day -= 365 * year
	month := (5*day + 2) / 153
	day -= (153*month + 2) / 5
	return time.Date(int(4*runs+year), time.March+time.Month(month), int(day)+1, 0, 0, 0, 0, time.UTC)
}

func floorDivide(a, b int64) (quotient, rest int64) {
	rest = (a%b + b) % b
	return (a - rest) / b, rest
}

func (c calendar) instants(unit time.Duration) func([]time.Time, []int64) {
	rebase := c.rebaser(c.OldDates)
	return func(out []time.Time, counts []int64) {
		allSinceEpoch(out, counts, unit)
		for i := 0; c.OldDates && i < len(out); i++ {
			out[i] = rebase(out[i])
		}
	}
}

// allSinceEpoch has a loop for the usual unit, so that it divides by a constant.
func allSinceEpoch(out []time.Time, counts []int64, unit time.Duration) {
	if out = out[:len(counts)]; unit == time.Microsecond {
		for i, x := range counts {
			out[i] = time.UnixMicro(x).UTC()
		}
		return
	}
	for i, x := range counts {
		out[i] = sinceEpoch(x, unit)
	}
}

// int96 reads the timestamps that Spark and Hive write: nanoseconds, then a Julian day.
func (c calendar) int96() func(string) time.Time {
	rebase := c.rebaser(c.OldInt96)
	return func(text string) time.Time {
		b := []byte(text)
		nanos, day := int64(binary.LittleEndian.Uint64(b)), int64(int32(binary.LittleEndian.Uint32(b[8:])))
		// For the furthest years this overflows, and so undoes the overflow in Spark's writer.
		micros := (day-julianDayOf1970)*secondsInDay*1e6 + nanos/1000
		return rebase(time.UnixMicro(micros).Add(time.Duration(nanos % 1000)).UTC())
	}
}

// rebaser returns what moves an instant from the old calendar, if it is in that.
// Java's old classes also give all times before 1900 the zone's standard offset of today.
func (c calendar) rebaser(old bool) func(time.Time) time.Time {
	loadZone := sync.OnceValue(c.location)
	return func(t time.Time) time.Time {
		if !old || t.Year() >= 1900 {
			return t
		}
		zone := loadZone()
		_, january := time.Date(2025, time.January, 1, 0, 0, 0, 0, zone).Zone()
		_, july := time.Date(2025, time.July, 1, 0, 0, 0, 0, zone).Zone()
		days, seconds := floorDivide(t.Unix()+int64(min(january, july)), secondsInDay)
		year, month, day := oldDate(days).Date()
		return time.Date(year, month, day, 0, 0, int(seconds), t.Nanosecond(), zone).UTC()
	}
}

func (c calendar) location() *time.Location {
	if c.Zone == "" {
		return time.Local
	}
	if fixed, err := time.Parse("Z07:00", strings.TrimPrefix(strings.TrimPrefix(c.Zone, "GMT"), "UTC")); err == nil {
		_, offset := fixed.Zone()
		return time.FixedZone(c.Zone, offset)
	}
	zone, err := time.LoadLocation(c.Zone)
	if err != nil {
		panic(fmt.Errorf("it has times before 1900 in Spark's legacy calendar and the zone %q, which is not known here", c.Zone))
	}
	return zone
}
