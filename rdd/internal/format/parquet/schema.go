package parquet

import (
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// maxDepth is how deeply a schema may nest. Levels are held in bytes.
const maxDepth = 250

// meaning is what a node's annotation makes of it.
type meaning uint8

const (
	plain meaning = iota
	isText
	isJSON
	isUUID
	isHalf
	isUnsigned
	isDecimal
	isDate
	isInstant
	isLocalTime // a timestamp that has no zone
	isClock
	isDuration
	isNull
	isList
	isMap
	isVariant
)

// node is a node of a file's schema.
type node struct {
	Name               string
	Optional, Repeated bool
	// The levels that a value has when this node is present, and when it repeats.
	Definition, Repetition byte
	Children               []*node
	Kind                   format.Kind

	Leaf             int // among the file's leaves, or -1
	Physical         meta.Type
	Length           int // of a fixed-length array
	Meaning          meaning
	Unit             time.Duration
	Scale, Precision int
}

func (n *node) isInt() bool { return n.Physical == meta.Int32 || n.Physical == meta.Int64 }

// isFlat reports whether a column has just one value in each row.
func (n *node) isFlat() bool { return n.Leaf >= 0 && !n.Repeated }

// schemaParser builds the tree from the footer's list of elements.
type schemaParser struct {
	rest   []meta.SchemaElement
	leaves []*node
}

// schema is a file's columns, and all their leaves.
type schema struct {
	nodes, leaves []*node
	columns       format.Columns
	names         []string
}

// parseSchema takes the encoded list of elements, and the Arrow schema if there is one.
func parseSchema(encoded, arrow string) (*schema, error) {
	var elements []meta.SchemaElement
	err := guarded(func() error {
		return thrift.NewDecoder(new(thrift.CompactProtocol).NewReaderFromBytes([]byte(encoded))).Decode(&elements)
	})
	if err != nil || len(elements) == 0 {
		return nil, errDamagedFooter
	}
	p, root := schemaParser{rest: elements[1:]}, &node{}
	if err := p.children(root, int(elements[0].NumChildren.V), 0); err != nil {
		return nil, err
	}
	if len(root.Children) == 0 {
		return nil, errors.New("it has no columns")
	}
	if arrow != "" {
		markDurations(arrow, p.leaves)
	}
	s := &schema{nodes: root.Children, leaves: p.leaves}
	for _, n := range s.nodes {
		s.columns = append(s.columns, format.Column{Name: n.Name, Kind: n.Kind, Nullable: n.Optional, Days: n.Meaning == isDate})
		s.names = append(s.names, n.Name)
	}
	return s, nil
}

func (p *schemaParser) children(parent *node, count, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("its columns nest more than %d deep, the limit", maxDepth)
	}
	for range count {
		if len(p.rest) == 0 {
			return errors.New("its Parquet schema is damaged")
		}
		e := &p.rest[0]
		p.rest = p.rest[1:]
		n := newNode(e, parent)
		parent.Children = append(parent.Children, n)
		if e.Type.Valid && e.NumChildren.V == 0 {
			n.Leaf, p.leaves = len(p.leaves), append(p.leaves, n)
		} else if err := p.children(n, int(e.NumChildren.V), depth+1); err != nil {
			return err
		}
		n.settleGroup()
		n.Kind = kindOf(n)
	}
	return nil
}

func newNode(e *meta.SchemaElement, parent *node) *node {
	n := &node{Name: e.Name, Definition: parent.Definition, Repetition: parent.Repetition, Leaf: -1, Physical: e.Type.V, Length: int(e.TypeLength.V)}
	n.Optional, n.Repeated = e.RepetitionType.V == meta.Optional, e.RepetitionType.V == meta.Repeated
	if n.Optional || n.Repeated {
		n.Definition++
	}
	if n.Repeated {
		n.Repetition++
	}
	if !n.annotate(e.LogicalType) && e.ConvertedType.Valid {
		n.annotateAsOfOld(e)
	}
	return n
}

// settleGroup drops the annotation of a list or a map that does not wrap one repeated node.
func (n *node) settleGroup() {
	switch {
	case n.Meaning != isList && n.Meaning != isMap:
	case len(n.Children) != 1 || !n.Children[0].Repeated:
		n.Meaning = plain
	case n.Meaning == isMap && len(n.Children[0].Children) != 2:
		n.Meaning = isList // of keys, which have no values
	}
}

func (n *node) annotate(logical meta.LogicalType) (known bool) {
	switch t := logical.Value.(type) {
	case *meta.StringType, *meta.EnumType:
		n.Meaning = isText
	case *meta.JsonType:
		n.Meaning = isJSON
	case *meta.UUIDType:
		n.Meaning = isUUID
	case *meta.Float16Type:
		n.Meaning = isHalf
	case *meta.IntType:
		if !t.IsSigned {
			n.Meaning = isUnsigned
		}
	case *meta.DecimalType:
		n.Meaning, n.Scale, n.Precision = isDecimal, int(t.Scale), int(t.Precision)
	case *meta.DateType:
		n.Meaning = isDate
	case *meta.TimestampType:
		n.Meaning, n.Unit = isLocalTime, unitOf(t.Unit)
		if t.IsAdjustedToUTC {
			n.Meaning = isInstant
		}
	case *meta.TimeType:
		n.Meaning, n.Unit = isClock, unitOf(t.Unit)
	case *meta.NullType:
		n.Meaning = isNull
	case *meta.ListType:
		n.Meaning = isList
	case *meta.MapType:
		n.Meaning = isMap
	case *meta.VariantType:
		n.Meaning = isVariant
	default:
		return false
	}
	return true
}

func unitOf(unit meta.TimeUnit) time.Duration {
	switch unit.Value.(type) {
	case *meta.MilliSeconds:
		return time.Millisecond
	case *meta.MicroSeconds:
		return time.Microsecond
	}
	return time.Nanosecond
}

func (n *node) annotateAsOfOld(e *meta.SchemaElement) {
	switch e.ConvertedType.V {
	case deprecated.UTF8, deprecated.Enum:
		n.Meaning = isText
	case deprecated.Json:
		n.Meaning = isJSON
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		n.Meaning = isUnsigned
	case deprecated.Decimal:
		n.Meaning, n.Scale, n.Precision = isDecimal, int(e.Scale.V), int(e.Precision.V)
	case deprecated.Date:
		n.Meaning = isDate
	case deprecated.TimestampMillis:
		n.Meaning, n.Unit = isInstant, time.Millisecond
	case deprecated.TimestampMicros:
		n.Meaning, n.Unit = isInstant, time.Microsecond
	case deprecated.TimeMillis:
		n.Meaning, n.Unit = isClock, time.Millisecond
	case deprecated.TimeMicros:
		n.Meaning, n.Unit = isClock, time.Microsecond
	case deprecated.List:
		n.Meaning = isList
	case deprecated.Map, deprecated.MapKeyValue:
		n.Meaning = isMap
	}
}

// markDurations finds the integers that are durations. Parquet has no such type, so
// pandas and the like say it only in the Arrow schema that they add to the footer.
func markDurations(encoded string, leaves []*node) {
	// The places of fields in the tables Message and Schema.
	const header, fields = 8, 6
	var units []time.Duration
	err := guarded(func() error {
		data, err := base64.StdEncoding.DecodeString(encoded)
		must(err)
		data = data[8:] // a marker and a length
		message := flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}
		var schema flatbuffers.Table
		message.Union(&schema, flatbuffers.UOffsetT(message.Offset(header)))
		units = appendUnits(nil, schema, fields, len(leaves), 0)
		return nil
	})
	if err != nil || len(units) != len(leaves) {
		return // it is a hint, and the file means the same to other readers without it
	}
	for i, leaf := range leaves {
		if units[i] != 0 && leaf.Meaning == plain && leaf.Physical == meta.Int64 {
			leaf.Meaning, leaf.Unit, leaf.Kind = isDuration, units[i], format.Duration
		}
	}
}

// appendUnits appends, for each leaf beneath a list of Arrow fields, its unit if it is a duration and else 0.
func appendUnits(units []time.Duration, owner flatbuffers.Table, slot flatbuffers.VOffsetT, most, depth int) []time.Duration {
	// The places of fields in the tables Field and Duration.
	const typeKind, typeTable, children, unit = 8, 10, 14, 4
	const isArrowDuration, milliseconds = 18, 1
	list := flatbuffers.UOffsetT(owner.Offset(slot))
	for i := 0; list != 0 && i < owner.VectorLen(list); i++ {
		if len(units) > most || depth > maxDepth {
			panic(errDamaged)
		}
		field := flatbuffers.Table{Bytes: owner.Bytes, Pos: owner.Indirect(owner.Vector(list) + flatbuffers.UOffsetT(4*i))}
		before := len(units)
		units = appendUnits(units, field, children, most, depth+1)
		switch {
		case field.GetByteSlot(typeKind, 0) == isArrowDuration:
			var duration flatbuffers.Table
			field.Union(&duration, flatbuffers.UOffsetT(field.Offset(typeTable)))
			known := []time.Duration{time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}
			units = append(units, known[duration.GetInt16Slot(unit, milliseconds)])
		case len(units) == before:
			units = append(units, 0)
		}
	}
	return units
}
