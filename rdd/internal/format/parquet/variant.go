package parquet

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go/variant"
)

// A VARIANT is a value in a binary form of its own, whose common parts may be
// "shredded" into typed columns beside it. Both give the values that JSON would, but
// for times and bytes, which keep their types.

// variant returns the value of a VARIANT whose group has been read as a struct.
func (s *shape) variant(group map[string]any) any {
	encoded, _ := group["metadata"].([]byte)
	names, err := variant.DecodeMetadata(encoded)
	must(err)
	value, _ := s.unshred(group, names)
	return value
}

// unshred joins the fields value and typed_value of a group, which is missing if both are.
func (s *shape) unshred(read any, names variant.Metadata) (value any, present bool) {
	group, _ := read.(map[string]any)
	if encoded, ok := group["value"].([]byte); ok {
		decoded, err := variant.Decode(names, encoded)
		must(err)
		value, present = s.reading.variantValue(decoded), true
	}
	if group["typed_value"] == nil {
		return value, present
	}
	typed := s.children[slices.IndexFunc(s.children, func(c *shape) bool { return c.Name == "typed_value" })]
	switch parts := group["typed_value"].(type) {
	case map[string]any:
		return typed.unshredFields(parts, value, present, names), true
	case []any:
		for i, part := range parts {
			parts[i], _ = typed.element().unshred(part, names)
		}
	}
	if present {
		panic(errTwoValues)
	}
	return group["typed_value"], true
}

var errTwoValues = errors.New("a VARIANT has both a shredded value and another")

// unshredFields adds the shredded fields of an object to the rest of it, if there is a rest.
func (s *shape) unshredFields(fields map[string]any, rest any, hasRest bool, names variant.Metadata) map[string]any {
	object, isObject := rest.(map[string]any)
	switch {
	case !hasRest:
		object = map[string]any{}
	case !isObject:
		panic(errTwoValues)
	}
	for _, field := range s.children {
		delete(object, field.Name)
		if value, present := field.unshred(fields[field.Name], names); present {
			object[field.Name] = value
		}
	}
	return object
}

func (r reading) variantValue(v variant.Value) any {
	switch v.Basic() {
	case variant.BasicObject:
		object := map[string]any{}
		for _, field := range v.ObjectValue().Fields {
			object[field.Name] = r.variantValue(field.Value)
		}
		return object
	case variant.BasicArray:
		list := []any{}
		for _, element := range v.ArrayValue().Elements {
			list = append(list, r.variantValue(element))
		}
		return list
	case variant.BasicShortString:
		return v.Str()
	}
	switch v.Type() {
	case variant.PrimitiveInt8, variant.PrimitiveInt16, variant.PrimitiveInt32, variant.PrimitiveInt64:
		return int(v.Int())
	case variant.PrimitiveFloat:
		return v.FloatValue()
	case variant.PrimitiveDecimal4, variant.PrimitiveDecimal8:
		return r.variantDecimal(unscaled{small: v.Int()}, int(v.Scale()))
	case variant.PrimitiveDecimal16:
		digits := v.Decimal16Value()
		slices.Reverse(digits[:])
		return r.variantDecimal(unscaledOf(string(digits[:])), int(v.Scale()))
	case variant.PrimitiveDate:
		return calendar{}.date(v.Int())
	case variant.PrimitiveTimestampNTZ:
		return sinceEpoch(v.Int(), time.Microsecond)
	case variant.PrimitiveTimestampNTZNanos:
		return sinceEpoch(v.Int(), time.Nanosecond)
	case variant.PrimitiveTime:
		return clock(v.Int(), time.Microsecond)
	case variant.PrimitiveUUID:
		return v.UUIDValue().String()
	case variant.PrimitiveBinary:
		return bytes.Clone(v.Bytes())
	}
	return v.GoValue() // nil, a bool, a float64, a string or a time
}

func (r reading) variantDecimal(u unscaled, scale int) any {
	switch {
	case scale > 0:
		return u.float(scale, r.rounded)
	case u.large != nil:
		return u.text(0) // as JSON gives a whole number that is too long for an int
	}
	return u.int()
}
