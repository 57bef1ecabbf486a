package pyspark

import (
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// A Row is a tuple, perhaps with the names of its fields. One without them is also a maker of rows, whose fields it names.
var rowClass = new(py.Class)

func init() { rowClass.Define("pyspark.sql.types.Row", rowMembers, py.TupleClass).Complete() }

func newRow(fields py.Value, values []py.Value) py.Value {
	return rowClass.Wrap(py.TupleOf(values)).With("__fields__", fields)
}

// fieldsOf returns the names that a Row or a named tuple has, or None.
func fieldsOf(row py.Value) py.Value {
	for name, value := range row.Attributes() {
		if name == "__fields__" {
			return value
		}
	}
	return row.Class().Value().Lookup("_fields").Or(py.None)
}

func rowMembers() py.Members {
	field := func(self, name py.Value, missing *py.Class) py.Value {
		if fields := fieldsOf(self); fields != py.None {
			for i, each := range fields.Items() {
				if py.Eq(each, name) {
					return self.Base().At(i)
				}
			}
		}
		panic(py.Error(missing, "%s", name))
	}
	return py.Members{
		"__new__(cls, *args, **named) Row": func(_, args, named py.Value) py.Value {
			if !named.Truth() {
				return rowClass.Wrap(args)
			} else if args.Truth() {
				py.Raise(py.ValueError, "a Row takes its values either in order or by name")
			}
			return newRow(py.ToList(named), named.Method("values").Items())
		},
		"__call__(self, *args)":   func(self, args py.Value) py.Value { return newRow(self.Base(), args.Items()) },
		"__getattr__(self, name)": func(self, name py.Value) py.Value { return field(self, name, py.AttributeError) },
		"__getitem__(self, key)": func(self, key py.Value) py.Value {
			if key.IsStr() {
				return field(self, key, py.ValueError)
			}
			return self.Base().Item(key)
		},
		"__contains__(self, item)": func(self, item py.Value) py.Value {
			if fields := fieldsOf(self); fields != py.None {
				return py.Bool(py.In(item, fields))
			}
			return py.Bool(py.In(item, self.Base()))
		},
		"asDict(self) dict": func(self py.Value) py.Value { return lib.Zipped(fieldsOf(self), self) },
		"__repr__(self)": func(self py.Value) py.Value {
			if fields := fieldsOf(self); fields != py.None {
				return lib.ReprFields("Row", fields.Items(), self.Items())
			}
			inside := py.Repr(py.ToList(self))
			return py.Str("<Row(" + inside[1:len(inside)-1] + ")>")
		},
	}
}
