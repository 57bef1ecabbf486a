package pyspark

import (
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// A type of column is an instance with the name that printSchema gives it. A struct, an array or a map also has fields, for its parts.
var dataTypeClass, fieldClass = new(py.Class), new(py.Class)

func init() {
	dataTypeClass.Define("pyspark.sql.types.DataType", func() py.Members {
		return py.Members{
			"__repr__(self)": func(py.Value) py.Value {
				panic(&py.Refusal{What: "printing a DataFrame's schema, but for printSchema,"})
			},
			"add(self, field, data_type, nullable=True)": func(self, name, t, nullable py.Value) py.Value {
				self.Attr("fields").Append(newField(name, typeOf(t), nullable))
				return self
			},
		}
	})
	fieldClass.Define("pyspark.sql.types.StructField", func() py.Members {
		return py.Members{"__new__(cls, name, dataType, nullable=True)": func(_, name, t, nullable py.Value) py.Value { return newField(name, t, nullable) }}
	})
}

func complexType(name string, fields py.Value) py.Value {
	return dataTypeClass.New(nil).With("_name", py.Str(name)).With("fields", fields)
}

func simpleType(name string) py.Value   { return complexType(name, py.List()) }
func structOf(fields py.Value) py.Value { return complexType("struct", fields) }
func typeName(t py.Value) string        { return t.Attr("_name").Text() }

func arrayOf(element, nullable py.Value) py.Value {
	return complexType("array", py.List(newField(py.Str("element"), element, nullable)))
}

func mapOf(key, value, nullable py.Value) py.Value {
	return complexType("map", py.List(newField(py.Str("key"), key, py.None), newField(py.Str("value"), value, nullable)))
}

func newField(name, t, nullable py.Value) py.Value {
	return fieldClass.New(nil).With("name", name).With("dataType", t).With("nullable", nullable)
}

func typeMembers() py.Members {
	members := py.Members{
		"StructField":         fieldClass,
		"StructType(fields=)": func(fields py.Value) py.Value { return structOf(py.ToList(fields.Or(py.Tuple()))) },
		"ArrayType(elementType, containsNull=True)":           arrayOf,
		"MapType(keyType, valueType, valueContainsNull=True)": mapOf,
	}
	for name := range strings.FieldsSeq("String Integer Long Double Boolean Date Timestamp") {
		members[name+"Type()"] = func() py.Value { return simpleType(strings.ToLower(name)) }
	}
	return members
}

// typeOf reads a type, or a text such as "name string, age int".
func typeOf(v py.Value) py.Value {
	if !v.IsStr() {
		return v
	}
	if words := strings.Fields(strings.ReplaceAll(v.Text(), ":", " ")); len(words) == 1 {
		name := strings.NewReplacer("bigint", "long", "integer", "integer", "int", "integer").Replace(strings.ToLower(words[0]))
		if valueClass(name) == "" {
			py.Refuse("a DataFrame's column of type %s", v)
		}
		return simpleType(name)
	}
	fields := py.List()
	for column := range strings.SplitSeq(v.Text(), ",") {
		name, t := py.Str(strings.ReplaceAll(column, ":", " ")).Method("split").Two()
		fields.Append(newField(name, typeOf(t), py.True))
	}
	return structOf(fields)
}

// valueClass returns the name of the class of a simple type's values.
func valueClass(t string) string {
	return map[string]string{"string": "str", "integer": "int", "long": "int", "double": "float", "boolean": "bool", "date": "date", "timestamp": "datetime"}[t]
}

// inferred returns the type of the first of some values that is not None.
func inferred(values []py.Value) py.Value {
	values = py.Filter(steps.Value().Attr("_some"), py.TupleOf(values), true).Items()
	if len(values) == 0 {
		py.Raise(py.ValueError, "Some of types cannot be determined after inferring.")
	}
	all := func(parts func(v py.Value) py.Value) py.Value {
		return inferred(lib.Fold(py.TupleOf(values), py.List(), func(all, v py.Value) py.Value { return py.AddTo(all, parts(v)) }).Items())
	}
	switch c := values[0].Class(); {
	case c.Extends(py.TupleClass):
		fields := py.List()
		for i := range py.Len(values[0]) {
			name := py.Str(fmt.Sprint("_", i+1))
			if names := fieldsOf(values[0]); names != py.None {
				name = names.At(i)
			}
			fields.Append(newField(name, all(func(v py.Value) py.Value { return py.Tuple(v.At(i)) }), py.True))
		}
		return structOf(fields)
	case c == py.ListClass:
		return arrayOf(all(py.ToList), py.True)
	case c.Extends(py.DictClass):
		return mapOf(all(py.ToList), all(func(v py.Value) py.Value { return v.Method("values") }), py.True)
	}
	for name := range strings.FieldsSeq("string long double boolean date timestamp") {
		if valueClass(name) == values[0].TypeName() {
			return simpleType(name)
		}
	}
	panic(&py.Refusal{What: "a DataFrame's column of " + values[0].TypeName()})
}

// conformed returns a value as a DataFrame gives it back: each struct is a Row.
func conformed(v, t py.Value) py.Value {
	name, fields := typeName(t), t.Attr("fields").Items()
	part := func(v py.Value, i int) py.Value { return conformed(v, fields[i].Attr("dataType")) }
	switch c := v.Class(); {
	case v == py.None || valueClass(name) == v.TypeName():
		return v
	case name == "string" && v.IsInt() && c != py.BoolClass:
		return py.ToStr(v)
	case name == "array" && (c == py.ListClass || c == py.TupleClass):
		items := py.List()
		v.Each(func(item py.Value) { items.Append(part(item, 0)) })
		return items
	case name == "map" && c.Extends(py.DictClass) && py.Len(v) < 2: // the JVM would reorder more
		entries := py.Dict()
		for key, value := range v.Entries() {
			entries.Set(part(key, 0), part(value, 1))
		}
		return entries
	case name == "struct" && (c.Extends(py.DictClass) || (c == py.ListClass || c.Extends(py.TupleClass)) && py.Len(v) == len(fields)):
		names, values := py.List(), make([]py.Value, len(fields))
		for i, field := range fields {
			if names.Append(field.Attr("name")); c.Extends(py.DictClass) {
				values[i] = part(v.Get(field.Attr("name")).Or(py.None), i)
			} else {
				values[i] = part(v.At(i), i)
			}
		}
		return newRow(names, values)
	}
	panic(&py.Refusal{What: fmt.Sprintf("%s in a DataFrame's column of type %s", py.Repr(v), name)})
}

// describe adds the lines of printSchema for the parts of a type.
func describe(out *strings.Builder, t py.Value, margin string) {
	flag := map[string]string{"struct": "nullable", "array": "containsNull", "map": "valueContainsNull"}[typeName(t)]
	for _, field := range t.Attr("fields").Items() {
		fmt.Fprintf(out, "\n%s-- %s: %s", margin, field.Attr("name"), typeName(field.Attr("dataType")))
		if nullable := field.Attr("nullable"); nullable != py.None {
			fmt.Fprintf(out, " (%s = %t)", flag, nullable.Truth())
		}
		describe(out, field.Attr("dataType"), margin+"    |")
	}
}
