package logic

import (
	"reflect"
	"slices"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
)

func tested(c host.Condition) value { return value{test: &c} }

// number returns an input's number in conditions.
func (s *search) number(in host.Input) int {
	if !slices.Contains(s.Inputs, in) {
		s.Inputs = append(s.Inputs, in)
	}
	return slices.Index(s.Inputs, in)
}

// condition returns where a bool is true. If that is not known, it returns where it may be.
func (s *search) condition(v value) (test host.Condition, known bool) {
	switch {
	case v.constant.Kind() == reflect.Bool:
		return host.Constant(v.constant.Bool()), true
	case v.implies != nil:
		return *v.implies, false
	case v.input != nil:
		v = s.test(host.Equal, v, constantOf(true))
	}
	if v.test == nil {
		return host.Constant(true), false
	}
	return *v.test, true
}

// compare is test for operands in either order.
func (s *search) compare(op host.Op, x, y value) value {
	if x.input != nil {
		return s.test(op, x, y)
	}
	mirrored := map[host.Op]host.Op{host.Equal: host.Equal, host.Less: host.Greater, host.Greater: host.Less,
		host.LessOrEqual: host.GreaterOrEqual, host.GreaterOrEqual: host.LessOrEqual}
	return s.test(mirrored[op], y, x)
}

// test returns a test of an input against a constant, if x and y are such.
func (s *search) test(op host.Op, x, y value) value {
	if x.input == nil || x.input.pointer || !y.constant.IsValid() {
		return value{}
	}
	switch against := y.constant.Interface(); against.(type) {
	case int, float64, string, bool, time.Time, []int, []string:
		return tested(host.Condition{Op: op, Input: s.number(x.input.Input), Year: x.input.year, Value: against})
	}
	return value{}
}

// oneOf returns the test that an input is among some constants, if they are ints or strings.
func (s *search) oneOf(x value, list []value) value {
	if ints, ok := sorted[int](list); ok && len(list) > 0 {
		return s.test(host.OneOf, x, constantOf(ints))
	}
	if texts, ok := sorted[string](list); ok && len(list) > 0 {
		return s.test(host.OneOf, x, constantOf(texts))
	}
	return value{}
}

func sorted[T int | string](list []value) (values []T, ok bool) {
	for _, v := range list {
		if !v.constant.IsValid() || v.constant.Type() != reflect.TypeFor[T]() {
			return nil, false
		}
		values = append(values, v.constant.Interface().(T))
	}
	slices.Sort(values)
	return values, true
}

// elements returns those of a slice, or nil if they are not known.
func elements(list value) (values []value) {
	if list.cell != nil {
		for _, element := range list.cell.elements {
			values = append(values, element.holds)
		}
	} else if list.constant.Kind() == reflect.Slice && list.constant.Len() <= mostElements {
		for _, element := range list.constant.Seq2() {
			values = append(values, value{constant: element})
		}
	}
	return values
}
