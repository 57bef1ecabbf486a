package pyspark

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/gospark-shell/gospark/stdlib/internal/value"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// Of a DataFrame there is only the edge: it can be made from rows, shown, and turned back into them.
var frameClass = new(py.Class)

func init() { frameClass.Define("pyspark.sql.classic.dataframe.DataFrame", frameMembers) }

func newFrame(rows *dataset, schema py.Value) py.Value {
	return frameClass.New(nil).With("rdd", rows.mapped(rows.name, step("_conformed", schema), false).plain()).With("_schema", schema)
}

// frameOf makes a DataFrame of an RDD. Schema is a type, the names of the columns, or None.
func frameOf(rows, schema py.Value) py.Value {
	d := of(rows)
	if schema.IsStr() || schema.Class() == dataTypeClass {
		if schema = typeOf(schema); typeName(schema) != "struct" {
			d, schema = d.mapped("toDF", step("_alone"), false), structOf(py.List(newField(py.Str("value"), schema, py.True)))
		}
		return newFrame(d, schema)
	}
	d = d.mapped("toDF", step("_record"), false)
	first := d.take("toDF", 100).Items()
	if len(first) == 0 {
		py.Raise(py.ValueError, "Can not infer schema from an empty dataset.")
	} else if !first[0].Class().Extends(py.TupleClass) {
		py.Raise(py.TypeError, "Can not infer schema for type: %s.", first[0].TypeName())
	}
	return renamed(d, inferred(first), schema)
}

func renamed(rows *dataset, schema, names py.Value) py.Value {
	if schema = py.DeepCopy(schema); names != py.None {
		for i, name := range names.Items() {
			schema.Attr("fields").At(i).With("name", name)
		}
	}
	return newFrame(rows, schema)
}

func frameSteps() py.Members {
	return py.Members{
		"_some(x)":               func(v py.Value) py.Value { return py.Bool(v != py.None) },
		"_alone(state, row)":     func(_, row py.Value) py.Value { return py.Tuple(row) },
		"_conformed(state, row)": func(state, row py.Value) py.Value { return conformed(row, state.At(0)) },
		"_record(state, row)": func(_, row py.Value) py.Value {
			if row.Class() == py.ListClass {
				return py.TupleOf(row.Items())
			} else if row.Class() != py.DictClass {
				return row
			}
			pairs := py.DictClass.Value().Call(py.ListOf(py.Sorted(row.Method("items").Items(), py.None, false)))
			return rowClass.Value().Apply(py.Tuple(), pairs)
		},
	}
}

func frameMembers() py.Members {
	print := func(self py.Value, text string) py.Value { return of(self.Attr("rdd")).process.Print(py.Str(text)) }
	columns := func(self py.Value) py.Value {
		names := py.List()
		self.Attr("_schema").Attr("fields").Each(func(field py.Value) { names.Append(field.Attr("name")) })
		return names
	}
	members := py.Members{
		"rdd RDD":                     func(self py.Value) py.Value { return self.Attr("rdd") },
		"columns list":                columns,
		"toDF(self, *cols) DataFrame": func(self, names py.Value) py.Value { return renamed(of(self.Attr("rdd")), self.Attr("_schema"), names) },
		"cache(self) DataFrame":       func(self py.Value) py.Value { self.Attr("rdd").Method("cache"); return self },
		"__repr__(self)": func(py.Value) py.Value {
			panic(&py.Refusal{What: "printing a DataFrame, but for show and printSchema,"})
		},
		"__getitem__(self, key)": func(_, _ py.Value) py.Value { panic(&py.Refusal{What: "a DataFrame's column"}) },
		"printSchema(self)": func(self py.Value) py.Value {
			var out strings.Builder
			describe(&out, self.Attr("_schema"), " |")
			return print(self, "root"+out.String()+"\n")
		},
		"show(self, n=20, truncate=True)": func(self, n, truncate py.Value) py.Value {
			most := truncate.Int()
			if truncate == py.True {
				most = 20
			}
			rows := of(self.Attr("rdd")).take("show", n.Int()+1).Items()
			text := table(columns(self), rows[:min(len(rows), n.Int())], most)
			if len(rows) > n.Int() {
				text += fmt.Sprintf("only showing top %d %s", n.Int(), map[bool]string{true: "row", false: "rows"}[n.Int() == 1])
			}
			return print(self, text)
		},
	}
	for name := range strings.FieldsSeq("collect count first take") {
		members[name+"(self, *args)"] = func(self, args py.Value) py.Value { return self.Attr("rdd").Method(name, args.Items()...) }
	}
	return members
}

// cellText is a value as Spark's SQL casts it to a string.
func cellText(v py.Value) string {
	each := func(items []py.Value, text func(py.Value) string) string {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = text(item)
		}
		return strings.Join(texts, ", ")
	}
	switch c := v.Class(); {
	case v == py.None:
		return "NULL"
	case c == py.BoolClass:
		return strings.ToLower(v.String())
	case c == py.FloatClass:
		return value.String(v.Float())
	case c == py.ListClass:
		return "[" + each(v.Items(), cellText) + "]"
	case c == rowClass:
		return "{" + each(v.Items(), cellText) + "}"
	case c == py.DictClass:
		return "{" + each(v.Items(), func(key py.Value) string { return cellText(key) + " -> " + cellText(v.Get(key)) }) + "}"
	case v.TypeName() == "datetime" && strings.Contains(v.String(), "."):
		return strings.TrimRight(v.String(), "0")
	}
	return strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\f", `\f`, "\b", `\b`, "\v", `\v`, "\a", `\a`).Replace(v.String())
}

func columnsTaken(text string) (n int) {
	for _, r := range text {
		if n++; r > 0xffff || width.LookupRune(r).Kind() == width.EastAsianWide && r >= 0x2e80 || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// table is what show prints. Cells are cut to most characters and lean to the right, unless that is 0.
func table(names py.Value, rows []py.Value, most int) string {
	cells, widths := make([][]string, len(rows)+1), make([]int, py.Len(names))
	for i, row := range append([]py.Value{names}, rows...) {
		for j, item := range row.Items() {
			text := []rune(cellText(item))
			if i > 0 && most > 0 && len(text) > most {
				if text = text[:most]; most > 3 {
					text = append(text[:most-3], []rune("...")...)
				}
			}
			cells[i], widths[j] = append(cells[i], string(text)), max(widths[j], 3, columnsTaken(string(text)))
		}
	}
	rule := "+"
	for _, w := range widths {
		rule += strings.Repeat("-", w) + "+"
	}
	var out strings.Builder
	for i, row := range cells {
		for j, text := range row {
			if gap := strings.Repeat(" ", widths[j]-columnsTaken(text)); most > 0 {
				out.WriteString("|" + gap + text)
			} else {
				out.WriteString("|" + text + gap)
			}
		}
		if out.WriteString("|\n"); i == 0 {
			out.WriteString(rule + "\n")
		}
	}
	return rule + "\n" + out.String() + rule + "\n"
}
