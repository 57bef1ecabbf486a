package lib

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var dateClass, datetimeClass, clockClass, deltaClass, zoneClass = new(py.Class), new(py.Class), new(py.Class), new(py.Class), new(py.Class)

func init() {
	Define("datetime", func() py.Members {
		return py.Members{"date": dateClass, "datetime": datetimeClass, "time": clockClass, "timedelta": deltaClass, "timezone": zoneClass, "UTC": zoneClass.New(0)}
	})
	dateClass.Define("datetime.date", dateMembers)
	datetimeClass.Define("datetime.datetime", datetimeMembers, dateClass)
	clockClass.Define("datetime.time", clockMembers)
	deltaClass.Define("datetime.timedelta", deltaMembers)
	zoneClass.Define("datetime.timezone", zoneMembers)
}

const microsPerSecond, microsPerDay = 1_000_000, 86_400_000_000

// moment is a date, a time or both, as a clock on the wall shows it.
type moment struct {
	micros int // since 1970 began
	zoned  bool
	offset int // seconds east of UTC
}

func momentOf(v py.Value) moment { return py.Must[moment](v, datetimeClass) }

func (m moment) wall() time.Time { return time.UnixMicro(int64(m.micros)).UTC() }

func wallOf(t time.Time) moment {
	_, offset := t.Zone()
	return moment{micros: int(t.UnixMicro()) + offset*microsPerSecond}
}

// instant takes a moment with no zone to be in this machine's.
func (m moment) instant() time.Time {
	t := m.wall()
	if m.zoned {
		return t.Add(-time.Duration(m.offset) * time.Second)
	}
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), time.Local)
}

// in returns an instant as it is in a zone, or with None in this machine's.
func in(t time.Time, zone py.Value) moment {
	if zone == py.None {
		return wallOf(t.Local())
	}
	offset := py.Must[int](zone, zoneClass)
	return moment{int(t.UnixMicro()) + offset*microsPerSecond, true, offset}
}

func (m moment) zone() py.Value {
	if !m.zoned {
		return py.None
	}
	return zoneClass.New(m.offset)
}

func (m moment) day() moment {
	return moment{micros: m.micros - py.Mod(py.Int(m.micros), py.Int(microsPerDay)).Int()}
}

// parts returns the year, the month and so on, down to the microsecond.
func (m moment) parts() []int {
	t := m.wall()
	return []int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond() / 1000}
}

func partNames() []string { return strings.Fields("year month day hour minute second microsecond") }

func fromParts(parts []int, zone py.Value) moment {
	for i, most := range []int{9999, 12, 31, 23, 59, 59, 999999} {
		if least := min(max(3-i, 0), 1); parts[i] < least || parts[i] > most {
			py.Raise(py.ValueError, "%s must be in %d..%d, not %d", partNames()[i], least, most, parts[i])
		}
	}
	t := time.Date(parts[0], time.Month(parts[1]), parts[2], parts[3], parts[4], parts[5], parts[6]*1000, time.UTC)
	if t.Day() != parts[2] {
		py.Raise(py.ValueError, "day %d must be in range 1..%d for month %d in year %d", parts[2], parts[2]-t.Day(), parts[1], parts[0])
	}
	m := wallOf(t)
	if zone != py.None {
		m.zoned, m.offset = true, py.Must[int](zone, zoneClass)
	}
	return m
}

func ints(values ...py.Value) (all []int) {
	for _, v := range values {
		all = append(all, v.Int())
	}
	return all
}

// ordered returns the comparisons and the hash of a class whose instances go by a number.
func ordered(number func(py.Value) int) py.Members {
	members := py.Members{"__hash__(self)": func(self py.Value) py.Value { return py.Int(number(self)) }}
	for name, test := range map[string]func(a, b py.Value) bool{"eq": py.Eq, "lt": py.Lt, "le": py.Le} {
		members["__"+name+"__(self, other)"] = func(self, other py.Value) py.Value {
			if other.Class() != self.Class() {
				return py.NotImplemented
			}
			return py.Bool(test(py.Int(number(self)), py.Int(number(other))))
		}
	}
	return members
}

func universal(v py.Value) int { return momentOf(v).micros - momentOf(v).offset*microsPerSecond }

// hashMoment is Python's hash, by which PySpark places it: that of the bytes of its parts, or with a zone that of a timedelta.
func hashMoment(self py.Value) py.Value {
	m := momentOf(self)
	if m.zoned {
		return py.Int(py.Hash(deltaClass.New(universal(self) + epochOrdinal*microsPerDay)))
	}
	p := m.parts()
	data := []byte{byte(p[0] >> 8), byte(p[0]), byte(p[1]), byte(p[2]), byte(p[3]), byte(p[4]), byte(p[5]), byte(p[6] >> 16), byte(p[6] >> 8), byte(p[6])}
	switch self.Class() {
	case dateClass:
		data = data[:4]
	case clockClass:
		data = data[4:]
	}
	return py.Int(py.Hash(py.Bytes(string(data))))
}

const epochOrdinal = 719163 // of the first day of 1970

// momentMembers are those of a class that has the parts from one place up to another.
func momentMembers(from, to int) py.Members {
	iso := func(self py.Value, between string) py.Value {
		m, format := momentOf(self), []string{"%Y-%m-%d", "%H:%M:%S"}[from/3:(to+2)/4]
		if to > 3 && m.parts()[6] != 0 {
			format[len(format)-1] += ".%f"
		}
		return py.Str(m.format(strings.Join(format, between) + "%:z"))
	}
	members := ordered(universal).And(py.Members{
		"__hash__(self)":               hashMoment,
		"__str__(self)":                func(self py.Value) py.Value { return iso(self, " ") },
		"isoformat(self, sep='T') str": func(self, between py.Value) py.Value { return iso(self, between.Text()) },
		"strftime(self, format) str":   func(self, format py.Value) py.Value { return py.Str(momentOf(self).format(format.Text())) },
		"__format__(self, format)": func(self, format py.Value) py.Value {
			return py.Str(cmp.Or(momentOf(self).format(format.Text()), self.String()))
		},
		"__repr__(self)": func(self py.Value) py.Value {
			m, end := momentOf(self), to
			for end > 5 && m.parts()[end-1] == 0 {
				end--
			}
			args := py.Join(", ", py.From(m.parts()[from:end]).Items()...)
			if m.zoned {
				args += ", tzinfo=" + py.Repr(m.zone())
			}
			return py.Str(self.Class().FullName() + "(" + args + ")")
		},
		"replace(self, **named)": func(self, named py.Value) py.Value {
			parts := momentOf(self).parts()
			for i, name := range partNames() {
				parts[i] = IntOr(named.Get(py.Str(name)), parts[i])
			}
			return self.Class().New(fromParts(parts, named.Get(py.Str("tzinfo")).Or(momentOf(self).zone())))
		},
	})
	for i, name := range partNames()[from:to] {
		members[name+" int"] = func(self py.Value) py.Value { return py.Int(momentOf(self).parts()[from+i]) }
	}
	return members
}

// as returns a moment as an instance of a class.
func (m moment) as(class *py.Class) py.Value {
	if class == dateClass {
		m = m.day()
	}
	if year := m.wall().Year(); year < 1 || year > 9999 {
		py.Raise(py.OverflowError, "date value out of range")
	}
	return class.New(m)
}

func fromTimestamp(seconds py.Value) time.Time {
	whole := math.Floor(seconds.Float())
	return time.UnixMicro(int64(whole)*microsPerSecond + int64(math.RoundToEven((seconds.Float()-whole)*microsPerSecond)))
}

func dateMembers() py.Members {
	moved := func(self, delta py.Value, sign int) py.Value {
		m := momentOf(self)
		by, ok := py.Native[int](delta)
		if !ok || delta.Class() != deltaClass {
			return py.NotImplemented
		} else if self.Class() == dateClass {
			by = moment{micros: by}.day().micros
		}
		m.micros += sign * by
		return m.as(self.Class())
	}
	weekday := func(self py.Value) int { return (int(momentOf(self).wall().Weekday()) + 6) % 7 }
	return momentMembers(0, 3).And(py.Members{
		"__new__(cls, year, month, day) datetime.date": func(_, year, month, day py.Value) py.Value {
			return dateClass.New(fromParts(append(ints(year, month, day), 0, 0, 0, 0), py.None))
		},
		"today(cls)": func(class py.Value) py.Value { return wallOf(time.Now()).as(class.AsClass()) },
		"fromtimestamp(cls, timestamp, tz=None)": func(class, seconds, zone py.Value) py.Value {
			return in(fromTimestamp(seconds), zone).as(class.AsClass())
		},
		"fromisoformat(cls, string)": func(class, text py.Value) py.Value { return parseISO(text.Text()).as(class.AsClass()) },
		"strptime(cls, string, format)": func(class, text, format py.Value) py.Value {
			return parseMoment(text.Text(), format.Text()).as(class.AsClass())
		},
		"weekday(self) int":    func(self py.Value) py.Value { return py.Int(weekday(self)) },
		"isoweekday(self) int": func(self py.Value) py.Value { return py.Int(weekday(self) + 1) },
		"toordinal(self) int":  func(self py.Value) py.Value { return py.Int(momentOf(self).day().micros/microsPerDay + epochOrdinal) },
		"timetuple(self)":      func(self py.Value) py.Value { return momentOf(self).structTime(-1) },
		"isocalendar(self)": func(self py.Value) py.Value {
			year, week := momentOf(self).wall().ISOWeek()
			return structs().calendar.Call(py.Int(year), py.Int(week), py.Int(weekday(self)+1))
		},
		"__add__(self, other)":  func(self, delta py.Value) py.Value { return moved(self, delta, 1) },
		"__radd__(self, other)": func(self, delta py.Value) py.Value { return moved(self, delta, 1) },
		"__sub__(self, other)": func(self, other py.Value) py.Value {
			if other.Class() == self.Class() {
				return deltaClass.New(universal(self) - universal(other))
			}
			return moved(self, other, -1)
		},
	})
}

func datetimeMembers() py.Members {
	naive := func(t time.Time) py.Value { return datetimeClass.New(wallOf(t.UTC())) }
	return momentMembers(0, 7).And(py.Members{
		"__new__(cls, year, month, day, hour=0, minute=0, second=0, microsecond=0, tzinfo=None) datetime.datetime": func(args []py.Value) py.Value {
			return datetimeClass.New(fromParts(ints(args[1:8]...), args[8]))
		},
		"now(tz=None) datetime.datetime":                func(zone py.Value) py.Value { return datetimeClass.New(in(time.Now(), zone)) },
		"utcnow() datetime.datetime":                    func() py.Value { return naive(time.Now()) },
		"utcfromtimestamp(timestamp) datetime.datetime": func(seconds py.Value) py.Value { return naive(fromTimestamp(seconds)) },
		"combine(date, time) datetime.datetime": func(date, clock py.Value) py.Value {
			return datetimeClass.New(moment{micros: momentOf(date).day().micros + momentOf(clock).micros})
		},
		"tzinfo":                   func(self py.Value) py.Value { return momentOf(self).zone() },
		"date(self) datetime.date": func(self py.Value) py.Value { return momentOf(self).as(dateClass) },
		"time(self) datetime.time": func(self py.Value) py.Value {
			return clockClass.New(moment{micros: momentOf(self).micros - momentOf(self).day().micros})
		},
		"timestamp(self) float": func(self py.Value) py.Value {
			return py.Float(float64(momentOf(self).instant().UnixMicro()) / microsPerSecond)
		},
		"astimezone(self, tz) datetime.datetime": func(self, zone py.Value) py.Value { return datetimeClass.New(in(momentOf(self).instant(), zone)) },
	})
}

func clockMembers() py.Members {
	return momentMembers(3, 7).And(py.Members{
		"__new__(cls, hour=0, minute=0, second=0, microsecond=0) datetime.time": func(_, hour, minute, second, micro py.Value) py.Value {
			return clockClass.New(fromParts(append([]int{1970, 1, 1}, ints(hour, minute, second, micro)...), py.None))
		},
	})
}

func zoneMembers() py.Members {
	offset := func(self py.Value) int { return py.Must[int](self, zoneClass) }
	return ordered(offset).And(py.Members{
		"utc":                  zoneClass.New(0),
		"__new__(cls, offset)": func(_, delta py.Value) py.Value { return zoneClass.New(deltaOf(delta) / microsPerSecond) },
		"__str__(self)":        func(self py.Value) py.Value { return py.Str(moment{zoned: true, offset: offset(self)}.format("%Z")) },
		"__repr__(self)": func(self py.Value) py.Value {
			if offset(self) == 0 {
				return py.Str("datetime.timezone.utc")
			}
			return py.Str(fmt.Sprintf("datetime.timezone(%s)", py.Repr(deltaClass.New(offset(self)*microsPerSecond))))
		},
	})
}
