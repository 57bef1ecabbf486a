package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// scalar turns a leaf's values into Go's.
type scalar interface {
	kind() format.Kind
	// fill reads the rows from..to of a column that is just this leaf.
	fill(c *cursor, buf *format.Buffer, from, to int)
	// boxed reads one value that is present.
	boxed(c *cursor) any
}

// conversion is a scalar that makes a T of each R.
type conversion[R, T any] struct {
	as      format.Kind
	raw     func(*values) []R
	convert func(R) T
}

func fromInts[T any](as format.Kind, convert func(int64) T) scalar {
	return conversion[int64, T]{as, rawInts, convert}
}

func fromTexts[T any](as format.Kind, convert func(string) T) scalar {
	return conversion[string, T]{as, rawTexts, convert}
}

func rawInts(v *values) []int64     { return v.ints }
func rawTexts(v *values) []string   { return v.texts }
func rawFloats(v *values) []float64 { return v.floats }
func rawBools(v *values) []bool     { return v.bools }

func (s conversion[R, T]) kind() format.Kind { return s.as }

func (s conversion[R, T]) next(c *cursor) T {
	i := c.take()
	c.weight += 16
	if c.source.texts != nil {
		c.weight += len(c.source.texts[i])
	}
	return s.convert(s.raw(c.source)[i])
}

func (s conversion[R, T]) boxed(c *cursor) any { return s.next(c) }

func (s conversion[R, T]) fill(c *cursor, buf *format.Buffer, from, to int) {
	out := batch.Values[T](buf.Vector)
	for row := from; row < to; row++ {
		if c.definition() < c.leaf.Definition {
			c.skip()
			buf.SetMissing(row)
		} else {
			out[row] = s.next(c)
		}
	}
}

// same is a conversion of values that are already as a column holds them, which
// it copies a run at a time.
type same[R, T any] struct{ conversion[R, T] }

func unchanged[T any](as format.Kind, raw func(*values) []T) scalar {
	return same[T, T]{conversion[T, T]{as, raw, func(x T) T { return x }}}
}

func (s same[R, T]) fill(c *cursor, buf *format.Buffer, from, to int) {
	out := batch.Values[R](buf.Vector)
	for row := from; row < to; {
		c.need()
		n := min(to-row, c.count-c.at)
		run, present := out[row:row+n], n
		if c.hasNulls {
			present = bytes.Count(c.definitions[c.at:][:n], []byte{c.leaf.Definition})
		}
		if source := s.raw(c.source); c.source == &c.dictionary {
			for i, index := range c.indices[c.next:][:present] {
				run[i] = source[index]
			}
		} else if present > 0 {
			copy(run, source[c.next:][:present])
		}
		// Move the values to their rows, from the last.
		for i, last := n-1, present-1; last < i; i-- {
			if c.definitions[c.at+i] == c.leaf.Definition {
				run[i], last = run[last], last-1
			} else {
				buf.SetMissing(row + i)
			}
		}
		c.at, c.next, row = c.at+n, c.next+present, row+n
	}
	if s.as == format.String {
		for _, text := range buf.Texts[from:to] {
			c.weight += len(text)
		}
	}
}

// reading is what the conversions of a column depend on, beyond its nodes.
type reading struct {
	calendar calendar
	// exact gives as text the numbers that an int or a float64 might not hold.
	exact bool
	// allExact does so within lists and structs too, where there is then no telling a number from text.
	allExact bool
	// rounded is told of a number that a float64 has rounded.
	rounded func(number string)
}

func (r reading) scalarOf(n *node) scalar {
	isInt := n.Physical == meta.Int32 || n.Physical == meta.Int64
	switch {
	case n.Meaning == isNull:
		return unchanged(format.String, rawTexts)
	case n.Meaning == isDecimal:
		return r.decimal(n.Scale, isInt)
	case isInt:
		return r.ofInts(n)
	case n.Physical == meta.Boolean:
		return unchanged(format.Bool, rawBools)
	case n.Physical == meta.Float || n.Physical == meta.Double:
		return unchanged(format.Float, rawFloats)
	case n.Physical == meta.Int96:
		return fromTexts(format.Time, r.calendar.int96())
	case n.Meaning == isText:
		return unchanged(format.String, rawTexts)
	case n.Meaning == isJSON:
		return fromTexts(format.Mixed, parseJSON)
	case n.Meaning == isUUID:
		return fromTexts(format.String, func(b string) string { return uuid.UUID([]byte(b)).String() })
	case n.Meaning == isHalf:
		return fromTexts(format.Float, func(b string) float64 { return halfFloat(binary.LittleEndian.Uint16([]byte(b))) })
	}
	return fromTexts(format.Bytes, func(b string) []byte { return []byte(b) })
}

func (r reading) ofInts(n *node) scalar {
	switch n.Meaning {
	case isUnsigned:
		return r.unsigned(n.Physical)
	case isDate:
		return fromInts(format.Time, r.calendar.date)
	case isInstant:
		return fromInts(format.Time, r.calendar.instant(n.Unit))
	case isLocalTime:
		return fromInts(format.Time, func(x int64) time.Time { return sinceEpoch(x, n.Unit) })
	case isClock:
		return fromInts(format.String, func(x int64) string { return clock(x, n.Unit) })
	case isDuration:
		return fromInts(format.Duration, func(x int64) time.Duration {
			d := time.Duration(x) * n.Unit
			if int64(d/n.Unit) != x {
				panic(fmt.Errorf("%d times %s is too long for a time.Duration; Select the other columns", x, n.Unit))
			}
			return d
		})
	}
	ints := conversion[int64, int]{format.Int, rawInts, func(x int64) int { return int(x) }}
	if strconv.IntSize == 64 {
		return same[int64, int]{ints}
	}
	return ints
}

func (r reading) unsigned(physical meta.Type) scalar {
	mask := uint64(math.MaxUint64)
	if physical == meta.Int32 {
		mask = math.MaxUint32
	}
	if r.exact {
		return fromInts(format.String, func(x int64) string { return strconv.FormatUint(uint64(x)&mask, 10) })
	}
	return fromInts(format.Int, func(x int64) int {
		if uint64(x)&mask > math.MaxInt {
			panic(tooLarge(strconv.FormatUint(uint64(x), 10) + " is too large for an int"))
		}
		return int(uint64(x) & mask)
	})
}

// tooLarge says that a number does not fit its column's type.
type tooLarge string

func (n tooLarge) Error() string { return string(n) }

func clock(x int64, unit time.Duration) string {
	return sinceEpoch(x, unit).Format("15:04:05.999999999")
}

func parseJSON(text string) any {
	value := jsontext.Value(text)
	if !value.IsValid(jsontext.AllowDuplicateNames(true)) {
		panic(fmt.Errorf("%s is not valid JSON", core.Quoted(text)))
	}
	return json.Decode(value)
}

// halfFloat decodes IEEE 754's 16 bits: a sign, five of exponent and ten of fraction.
func halfFloat(bits uint16) float64 {
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction == 0:
		x = math.Inf(1)
	case exponent == 0x1f:
		return math.NaN()
	}
	if bits>>15 == 1 {
		return -x
	}
	return x
}
