package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// shape reads the values of one node of a Parquet schema.
type shape struct {
	scalar
	node     *parquet.Column
	children []*shape
	leaves   []*cursor // of every leaf beneath
}

// scalar converts a leaf's values. Only the function of its kind is set.
type scalar struct {
	kind  Kind
	json  bool
	text  func(*parquet.Value) string
	int   func(*parquet.Value) int
	float func(*parquet.Value) float64
	time  func(*parquet.Value) time.Time
}

func newShape(node *parquet.Column) *shape {
	s := &shape{node: node}
	if node.Leaf() {
		s.scalar, s.leaves = scalarOf(node.Type()), []*cursor{{index: node.Index()}}
	} else {
		s.kind = Object
	}
	for _, child := range node.Columns() {
		c := newShape(child)
		s.children, s.leaves = append(s.children, c), append(s.leaves, c.leaves...)
	}
	if node.Repeated() || is[*meta.ListType](s) {
		s.kind = List
	}
	return s
}

func logicalType(t parquet.Type) any {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// is reports whether a group is a list or a map, which wraps one repeated node.
func is[T *meta.ListType | *meta.MapType](s *shape) bool {
	_, ok := logicalType(s.node.Type()).(T)
	return ok && len(s.children) == 1 && s.children[0].node.Repeated()
}

// fill reads n rows of a column.
func (s *shape) fill(buf *buffer, n int) {
	for row := range n {
		if s.kind == List || s.kind == Object {
			switch v := s.read().(type) {
			case []any:
				batch.Values[[]any](buf.vector)[row] = v
			case map[string]any:
				batch.Values[map[string]any](buf.vector)[row] = v
			default:
				buf.setMissing(row)
			}
			continue
		}
		switch v := s.leaves[0].next(); {
		case v.IsNull():
			buf.setMissing(row)
		case s.kind == String:
			buf.texts[row] = s.text(v)
		case s.kind == Int:
			buf.ints[row] = s.int(v)
		case s.kind == Float:
			buf.floats[row] = s.float(v)
		case s.kind == Bool:
			buf.bools[row] = v.Boolean()
		case s.kind == Time:
			buf.times[row] = s.time(v)
		case s.kind == Mixed:
			batch.Values[any](buf.vector)[row] = s.boxed(v)
		default:
			batch.Values[[]byte](buf.vector)[row] = bytes.Clone(v.ByteArray())
		}
	}
}

// read assembles the node's next value from the levels of its leaves.
func (s *shape) read() any {
	if s.node.Repeated() {
		return s.repeat(s.present)
	}
	if s.absent() {
		return nil
	}
	return s.present()
}

// absent reports whether the node has no value here, and if so moves past it.
func (s *shape) absent() bool {
	if first := s.leaves[0].peek(); first != nil && first.DefinitionLevel() >= s.node.MaxDefinitionLevel() {
		return false
	}
	for _, leaf := range s.leaves {
		leaf.next()
	}
	return true
}

func (s *shape) repeat(element func() any) []any {
	list := []any{}
	for more := !s.absent(); more; {
		list = append(list, element())
		next := s.leaves[0].peek()
		more = next != nil && next.RepetitionLevel() == s.node.MaxRepetitionLevel()
	}
	return list
}

func (s *shape) present() any {
	switch {
	case s.node.Leaf():
		return s.boxed(s.leaves[0].next())
	case is[*meta.ListType](s):
		items := s.children[0]
		// Old writers repeat the element itself, with no group around it.
		if name := items.node.Name(); len(items.children) != 1 || name == "array" || strings.HasSuffix(name, "_tuple") {
			return items.read()
		}
		return items.repeat(items.children[0].read)
	}
	object := map[string]any{}
	if is[*meta.MapType](s) && len(s.children[0].children) == 2 {
		entry := s.children[0].children
		s.children[0].repeat(func() any {
			key := core.Text(entry[0].read())
			object[key] = entry[1].read()
			return nil
		})
		return object
	}
	for _, child := range s.children {
		object[child.node.Name()] = child.read()
	}
	return object
}

func (s *shape) boxed(v *parquet.Value) any {
	switch {
	case s.text != nil:
		return s.text(v)
	case s.int != nil:
		return s.int(v)
	case s.float != nil:
		return s.float(v)
	case s.time != nil:
		return s.time(v)
	case v.Kind() == parquet.Boolean:
		return v.Boolean()
	case s.json:
		if !jsontext.Value(v.ByteArray()).IsValid(jsontext.AllowDuplicateNames(true)) {
			panic(core.Quoted(string(v.ByteArray())) + " is not valid JSON")
		}
		return jsonValue(v.ByteArray())
	}
	return bytes.Clone(v.ByteArray())
}

func texts(f func(*parquet.Value) string) scalar    { return scalar{kind: String, text: f} }
func ints(f func(*parquet.Value) int) scalar        { return scalar{kind: Int, int: f} }
func floats(f func(*parquet.Value) float64) scalar  { return scalar{kind: Float, float: f} }
func times(f func(*parquet.Value) time.Time) scalar { return scalar{kind: Time, time: f} }

func scalarOf(t parquet.Type) scalar {
	switch logical := logicalType(t).(type) {
	case *meta.StringType, *meta.EnumType, *meta.NullType:
		var a arena
		return texts(func(v *parquet.Value) string { return a.text(v.ByteArray()) })
	case *meta.JsonType:
		return scalar{kind: Mixed, json: true}
	case *meta.UUIDType:
		return texts(func(v *parquet.Value) string {
			b := v.ByteArray()
			return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
		})
	case *meta.DateType:
		return times(func(v *parquet.Value) time.Time { return time.Unix(signed(v)*86400, 0).UTC() })
	case *meta.TimestampType:
		return times(instant(logical.Unit))
	case *meta.TimeType:
		at := instant(logical.Unit)
		return texts(func(v *parquet.Value) string { return at(v).Format("15:04:05.999999999") })
	case *meta.DecimalType:
		return decimalScalar(logical)
	case *meta.IntType:
		if !logical.IsSigned {
			return ints(unsigned)
		}
	}
	switch t.Kind() {
	case parquet.Boolean:
		return scalar{kind: Bool}
	case parquet.Int32, parquet.Int64:
		return ints(func(v *parquet.Value) int { return int(signed(v)) })
	case parquet.Int96:
		return times(julianTime)
	case parquet.Float:
		return floats(func(v *parquet.Value) float64 { return float64(v.Float()) })
	case parquet.Double:
		return floats((*parquet.Value).Double)
	}
	return scalar{kind: Bytes}
}

func signed(v *parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func unsigned(v *parquet.Value) int {
	if v.Kind() == parquet.Int32 {
		return int(v.Uint32())
	}
	if v.Uint64() > math.MaxInt {
		panic(fmt.Sprintf("%d is too large for an int; Select the other columns", v.Uint64()))
	}
	return int(v.Uint64())
}

func instant(unit meta.TimeUnit) func(*parquet.Value) time.Time {
	switch unit.Value.(type) {
	case *meta.MilliSeconds:
		return func(v *parquet.Value) time.Time { return time.UnixMilli(signed(v)).UTC() }
	case *meta.MicroSeconds:
		return func(v *parquet.Value) time.Time { return time.UnixMicro(signed(v)).UTC() }
	}
	return func(v *parquet.Value) time.Time { return time.Unix(0, signed(v)).UTC() }
}

// julianTime reads the timestamps that Spark and Hive write: nanoseconds, then a Julian day.
func julianTime(v *parquet.Value) time.Time {
	const julianDayOf1970 = 2440588
	b := v.ByteArray()
	day := int64(int32(binary.LittleEndian.Uint32(b[8:]))) - julianDayOf1970
	return time.Unix(day*86400, int64(binary.LittleEndian.Uint64(b))).UTC()
}

// decimalScalar reads decimals as float64, and those without a fraction as int.
func decimalScalar(d *meta.DecimalType) scalar {
	if d.Scale == 0 {
		return ints(func(v *parquet.Value) int {
			n, err := strconv.Atoi(unscaled(v))
			if err != nil {
				panic(unscaled(v) + " is too large for an int; Select the other columns")
			}
			return n
		})
	}
	exponent, unit := "e"+strconv.Itoa(-int(d.Scale)), math.Pow10(int(d.Scale))
	return floats(func(v *parquet.Value) float64 {
		if d.Precision <= 15 && (v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64) {
			return float64(signed(v)) / unit // both are exact, so this rounds once
		}
		x, _ := strconv.ParseFloat(unscaled(v)+exponent, 64) // the text is ours
		return x
	})
}

// unscaled returns a decimal's digits.
func unscaled(v *parquet.Value) string {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return strconv.FormatInt(signed(v), 10)
	}
	b := v.ByteArray()
	n := new(big.Int).SetBytes(b)
	if len(b) > 0 && b[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
	}
	return n.String()
}
