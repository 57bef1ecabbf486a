package parquet

import (
	"math"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// A column of times is written in days if it was read as dates, and else in
// microseconds, which every reader knows. It gets a finer unit only if a value needs
// one, and that is known once every part is written. So each part has an extra column
// for the nanoseconds that the unit leaves over. As a rule it is empty, and is dropped.

// timeElement describes a leaf of times.
func timeElement(grain json.Grain) meta.SchemaElement {
	e := meta.SchemaElement{Type: thrift.New(meta.Int64)}
	switch grain {
	case json.Days:
		return annotated(meta.SchemaElement{Type: thrift.New(meta.Int32)}, &meta.DateType{}, deprecated.Date)
	case json.Nanoseconds: // they have no older name
		e.LogicalType.Value = &meta.TimestampType{IsAdjustedToUTC: true, Unit: meta.TimeUnit{Value: &meta.NanoSeconds{}}}
		return e
	}
	instant := &meta.TimestampType{IsAdjustedToUTC: true, Unit: meta.TimeUnit{Value: &meta.MicroSeconds{}}}
	return annotated(e, instant, deprecated.TimestampMicros)
}

// countTime returns the whole units from 1970 to a time, and what is left over.
func countTime(t time.Time, grain json.Grain) (units int64, rest time.Duration) {
	const mostSeconds = math.MaxInt64/1_000_000 - 1
	seconds := t.Unix()
	if (seconds > mostSeconds || seconds < -mostSeconds) && time.UnixMicro(t.UnixMicro()).Unix() != seconds {
		core.Failf("the year %d is beyond what Parquet's timestamps hold", t.Year())
	}
	switch grain {
	case json.Days:
		days, seconds := floorDivide(seconds, secondsInDay)
		return days, time.Duration(seconds)*time.Second + time.Duration(t.Nanosecond())
	case json.Nanoseconds:
		if !time.Unix(0, t.UnixNano()).Equal(t) {
			core.Failf("a column has nanoseconds, which Parquet holds only from 1678 to 2261, and also the year %d: Truncate its times to time.Microsecond first", t.Year())
		}
		return t.UnixNano(), 0
	}
	return t.UnixMicro(), time.Duration(t.Nanosecond() % 1000)
}
