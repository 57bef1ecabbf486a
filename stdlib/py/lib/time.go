package lib

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gospark-shell/gospark/stdlib/py"
)

func init() { Define("time", timeModule) }

var structs = sync.OnceValue(func() (classes struct{ time, calendar py.Value }) {
	classes.time = NamedTuple("time.struct_time", strings.Fields("tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")...)
	classes.calendar = NamedTuple("datetime.IsoCalendarDate", "year", "week", "weekday")
	return classes
})

func (m moment) structTime(summer int) py.Value {
	t := m.wall()
	return structs().time.Call(py.From(append(m.parts()[:6], (int(t.Weekday())+6)%7, t.YearDay(), summer)).Items()...)
}

func fromStruct(v py.Value) moment { return fromParts(append(ints(v.Items()[:6]...), 0), py.None) }

func timeModule() py.Members {
	now := func() py.Value { return py.Float(float64(time.Now().UnixNano()) / 1e9) }
	instant := func(seconds py.Value) time.Time {
		if seconds == py.None {
			return time.Now()
		}
		return fromTimestamp(seconds)
	}
	local := func(seconds py.Value) py.Value {
		t := instant(seconds).Local()
		return wallOf(t).structTime(py.Bool(t.IsDST()).Int())
	}
	return py.Members{
		"time() float": now, "perf_counter() float": now, "monotonic() float": now,
		"time_ns() int":           func() py.Value { return py.Int(int(time.Now().UnixNano())) },
		"sleep(self, seconds)":    sleep,
		"localtime(seconds=None)": local,
		"gmtime(seconds=None)":    func(seconds py.Value) py.Value { return wallOf(instant(seconds).UTC()).structTime(0) },
		"ctime(seconds=None) str": func(seconds py.Value) py.Value { return py.Str(wallOf(instant(seconds)).format("%c")) },
		"mktime(tuple) float":     func(v py.Value) py.Value { return py.Float(float64(fromStruct(v).instant().Unix())) },
		"strftime(format, tuple=) str": func(format, v py.Value) py.Value {
			return py.Str(fromStruct(v.Or(local(py.None))).format(format.Text()))
		},
		"strptime(string, format)": func(text, format py.Value) py.Value { return parseMoment(text.Text(), format.Text()).structTime(-1) },
	}
}

// sleep ends early if the user interrupts. The interpreter then stops the cell.
func sleep(self, seconds py.Value) py.Value {
	ctx := context.Background()
	if current := Of(self).host().Context; current != nil {
		ctx = current()
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Duration(seconds.Float() * float64(time.Second))):
	}
	return py.None
}

// shorthand spells out the directives that stand for several.
var shorthand = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("%%", "%%", "%F", "%Y-%m-%d", "%T", "%H:%M:%S", "%X", "%H:%M:%S", "%R", "%H:%M", "%D", "%m/%d/%y", "%x", "%m/%d/%y", "%c", "%a %b %e %H:%M:%S %Y")
})

// format is strftime.
func (m moment) format(format string) string {
	var out strings.Builder
	for format = shorthand().Replace(format); ; {
		before, rest, found := strings.Cut(format, "%")
		if out.WriteString(before); !found || rest == "" {
			return out.String()
		}
		flag := rest[:min(len(rest)-len(strings.TrimLeft(rest, "-:")), len(rest)-1)]
		text := m.directive(rest[len(flag)])
		if flag == "-" {
			text = cmp.Or(strings.TrimLeft(text, "0 "), "0")
		} else if flag == ":" && text != "" {
			text = text[:3] + ":" + text[3:]
		}
		out.WriteString(text)
		format = rest[len(flag)+1:]
	}
}

func (m moment) directive(letter byte) string {
	t := m.wall()
	if at := strings.IndexByte("YymdeHIMSpaAbBj", letter); at >= 0 {
		return t.Format([...]string{"2006", "06", "01", "02", "_2", "15", "03", "04", "05", "PM", "Mon", "Monday", "Jan", "January", "002"}[at])
	}
	weekday := int(t.Weekday())
	switch _, week := t.ISOWeek(); {
	case letter == '%':
		return "%"
	case letter == 'f':
		return fmt.Sprintf("%06d", t.Nanosecond()/1000)
	case letter == 'w':
		return strconv.Itoa(weekday)
	case letter == 'u':
		return strconv.Itoa((weekday+6)%7 + 1)
	case letter == 'U':
		return fmt.Sprintf("%02d", (t.YearDay()+6-weekday)/7)
	case letter == 'W':
		return fmt.Sprintf("%02d", (t.YearDay()+6-(weekday+6)%7)/7)
	case letter == 'V':
		return fmt.Sprintf("%02d", week)
	case letter|0x20 != 'z':
		py.Refuse("%%%c in the format of a date", letter)
	case letter == 'z' && m.zoned:
		return t.In(time.FixedZone("", m.offset)).Format("-0700")
	case m.zoned:
		return strings.TrimSuffix("UTC"+m.format("%:z"), "+00:00")
	}
	return ""
}

// dateReader takes a text apart as strptime does.
type dateReader struct {
	rest      string
	parts     [7]int
	afternoon int // hours to add to those of %I
	twelve    bool
	zone      py.Value
	failed    bool
}

// number reads up to so many digits, but not a last one that would take it past most.
func (r *dateReader) number(digits, most int) (n int) {
	i := 0
	for ; i < min(digits, len(r.rest)) && r.rest[i]-'0' <= 9 && n*10+int(r.rest[i]-'0') <= most; i++ {
		n = n*10 + int(r.rest[i]-'0')
	}
	r.rest, r.failed = r.rest[i:], r.failed || i == 0 || digits == 4 && i < 4
	return n
}

func (r *dateReader) accept(text string) bool {
	found := len(r.rest) >= len(text) && strings.EqualFold(r.rest[:len(text)], text)
	if found {
		r.rest = r.rest[len(text):]
	}
	return found
}

// word reads one of some names, and returns its place.
func (r *dateReader) word(count int, name func(i int) string, short bool) int {
	for i := range count {
		if text := name(i); short && r.accept(text[:3]) || !short && r.accept(text) {
			return i
		}
	}
	r.failed = true
	return 0
}

func (r *dateReader) directive(letter byte) {
	switch at := strings.IndexByte("YmdHMS", letter); {
	case at >= 0:
		r.parts[at] = r.number([]int{4, 2, 2, 2, 2, 2}[at], []int{9999, 12, 31, 23, 59, 59}[at])
	case letter == 'y':
		r.parts[0] = 1969 + (r.number(2, 99)+31)%100
	case letter == 'I':
		r.parts[3], r.twelve = r.number(2, 12)%12, true
	case letter == 'f':
		before := len(r.rest)
		r.parts[6] = r.number(6, 999999)
		for range 6 - (before - len(r.rest)) {
			r.parts[6] *= 10
		}
	case letter == 'p':
		r.afternoon = 12 * r.word(2, func(i int) string { return []string{"AM", "PM"}[i] }, false)
	case letter == 'b' || letter == 'B':
		r.parts[1] = 1 + r.word(12, func(i int) string { return time.Month(i + 1).String() }, letter == 'b')
	case letter == 'a' || letter == 'A':
		r.word(7, func(i int) string { return time.Weekday(i).String() }, letter == 'a')
	case letter == 'Z':
		r.word(2, func(i int) string { return []string{"UTC", "GMT"}[i] }, false)
	case letter == 'z':
		r.offset()
	case letter == '%':
		r.failed = !r.accept("%") || r.failed
	default:
		py.Refuse("%%%c in the format of a date", letter)
	}
}

func (r *dateReader) offset() {
	if r.zone = zoneClass.New(0); !r.accept("Z") {
		sign, hours := 1-2*r.word(2, func(i int) string { return "+-"[i : i+1] }, false), r.number(2, 23)
		r.accept(":")
		r.zone = zoneClass.New(sign * (hours*3600 + r.number(2, 59)*60))
	}
}

func (r *dateReader) read(format string) {
	for format = shorthand().Replace(format); format != "" && !r.failed; format = format[1:] {
		switch c := format[0]; {
		case c == '%' && len(format) > 1:
			format = format[1:]
			r.directive(format[0])
		case c == ' ':
			format = " " + strings.TrimLeft(format, " ")
			r.failed, r.rest = !strings.HasPrefix(r.rest, " "), strings.TrimLeft(r.rest, " ")
		default:
			r.failed = !r.accept(format[:1])
		}
	}
}

func (r *dateReader) moment() moment {
	if r.twelve {
		r.parts[3] += r.afternoon
	}
	return fromParts(r.parts[:], r.zone.Or(py.None))
}

// parseMoment is strptime.
func parseMoment(text, format string) moment {
	r := dateReader{rest: text, parts: [7]int{1900, 1, 1}}
	if r.read(format); r.failed || r.parts[1] == 0 || r.parts[2] == 0 {
		py.Raise(py.ValueError, "time data %s does not match format %s", py.Repr(py.Str(text)), py.Repr(py.Str(format)))
	} else if r.rest != "" {
		py.Raise(py.ValueError, "unconverted data remains: %s", r.rest)
	}
	return r.moment()
}

func parseISO(text string) moment {
	r := dateReader{rest: text}
	r.read("%Y-%m-%d")
	for _, part := range [][2]string{{"T", "%H"}, {" ", "%H"}, {":", "%M"}, {":", "%S"}, {".", "%f"}} {
		if r.accept(part[0]) {
			r.read(part[1])
		}
	}
	if r.rest != "" {
		r.offset()
	}
	if r.failed || r.rest != "" {
		py.Raise(py.ValueError, "Invalid isoformat string: %s", py.Repr(py.Str(text)))
	}
	return r.moment()
}
