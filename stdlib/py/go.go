package py

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/gospark-shell/gospark/rdd"
)

// From returns a copy of a value of Go's. A Row is a tuple, a slice is a list, and a map or a struct is a dict.
func From(value any) Value {
	switch value := value.(type) {
	case nil:
		return None
	case Value:
		return value
	case string:
		return Str(value)
	case int:
		return Int(value)
	case float64:
		return Float(value)
	case []string:
		return Texts(value)
	case []byte:
		return Bytes(string(value))
	case *big.Int:
		return Big(new(big.Int).Set(value))
	case rdd.Row:
		return TupleOf(From([]any(value)).Items())
	case time.Time:
		t := value.UTC()
		return Library("datetime.datetime").Value().Call(From([]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond() / 1000}).Items()...)
	}
	return fromReflection(reflect.ValueOf(value))
}

func fromReflection(v reflect.Value) Value {
	switch k := v.Kind(); {
	case v.CanInt():
		return Int(int(v.Int()))
	case v.CanUint():
		return Big(new(big.Int).SetUint64(v.Uint()))
	case v.CanFloat():
		return Float(v.Float())
	case k == reflect.Bool:
		return Bool(v.Bool())
	case k == reflect.String:
		return Str(v.String())
	case k == reflect.Pointer && v.IsNil():
		return None
	case k == reflect.Pointer && v.Elem().Kind() != reflect.Struct:
		return From(v.Elem().Interface())
	case k == reflect.Slice || k == reflect.Array:
		items := make([]Value, v.Len())
		for i := range items {
			items[i] = From(v.Index(i).Interface())
		}
		return ListOf(items)
	case k == reflect.Map:
		var pairs []Value
		for key, value := range v.Seq2() {
			pairs = append(pairs, Pair(From(key.Interface()), From(value.Interface())))
		}
		slices.SortFunc(pairs, func(a, b Value) int { return Compare(a.At(0), b.At(0)) })
		return DictClass.Value().Call(ListOf(pairs))
	case k == reflect.Struct:
		return fromStruct(v)
	case k == reflect.Func:
		return fromFunc(v)
	}
	panic(&Refusal{fmt.Sprintf("a %s of Go's", v.Type())})
}

func fromStruct(v reflect.Value) Value {
	fields := Dict()
	for field, value := range v.Fields() {
		if !field.IsExported() {
			Refuse("a %s of Go's, which has fields that are not exported,", v.Type())
		}
		fields.Set(Str(field.Name), From(value.Interface()))
	}
	if Len(fields) > 1 && v.Type().Field(0).Name == "V1" { // a tuple of Scala's
		return TupleOf(fields.Method("values").Items())
	}
	return fields
}

func fromFunc(f reflect.Value) Value {
	call, _, _ := builtinsClass.Member("__go__")
	return call.Bind(ObjectClass.New(f.Interface()))
}

// callGo calls a function of Go's that takes numbers, strings or any.
func callGo(self, args Value) Value {
	f := reflect.ValueOf(self.object().native)
	if f.Type().IsVariadic() || f.Type().NumIn() != Len(args) {
		Raise(TypeError, "a %s cannot be called with %s", f.Type(), args)
	}
	in := make([]reflect.Value, Len(args))
	for i, arg := range args.tuple() {
		given, wanted := reflect.ValueOf(arg.Go()), f.Type().In(i)
		if !given.IsValid() || !given.Type().AssignableTo(wanted) && (!arg.isInt() || wanted.Kind() == reflect.String || !given.CanConvert(wanted)) {
			Raise(TypeError, "a %s cannot be called with %s", f.Type(), args)
		}
		in[i] = given.Convert(wanted)
	}
	var results rdd.Row
	for _, result := range f.Call(in) {
		results = append(results, result.Interface())
	}
	if len(results) > 1 {
		return From(results)
	}
	return From(append(results, nil)[0])
}

// Go returns a copy of v as Go has such values: a tuple is a Row, a list or a set is a []any, and a dict
// is a map[string]any, or a map[any]any. A value that Go has nothing for is given as it is.
func (v Value) Go() any { return v.toGo(0) }

func (v Value) toGo(depth int) any {
	switch v = v.Base(); v.kind() {
	case noneKind, unbound:
		return nil
	case intKind:
		return v.int()
	case floatKind:
		return v.float()
	case boolKind:
		return v.Truth()
	case bigKind:
		return new(big.Int).Set(v.Big())
	case strKind:
		return v.text()
	case bytesKind:
		return []byte(v.text())
	case tupleKind:
		return rdd.Row(allToGo(v, depth))
	case listKind, setKind:
		return allToGo(v, depth)
	case dictKind:
		if !slices.ContainsFunc(v.Items(), func(key Value) bool { return !key.IsStr() }) {
			return mapToGo(v, Value.Text, depth)
		} else if !slices.ContainsFunc(v.Items(), func(key Value) bool { return key.kind() > strKind }) {
			return mapToGo(v, Value.Go, depth)
		}
	}
	return v
}

func allToGo(v Value, depth int) []any {
	all := []any{}
	v.Each(func(item Value) { all = append(all, item.toGo(deeper(depth))) })
	return all
}

func mapToGo[K comparable](v Value, key func(Value) K, depth int) map[K]any {
	m := map[K]any{}
	for k, value := range v.Entries() {
		m[key(k)] = value.toGo(deeper(depth))
	}
	return m
}
