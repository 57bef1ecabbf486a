package python

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/pyspark"
)

// described returns what the shell says of the cell's variables, and of its functions and classes.
func (c *cell) described() (variables map[string]func(any) foreign.Summary, definitions []foreign.Summary) {
	variables = map[string]func(any) foreign.Summary{"python": nil}
	if c.valueType != "" && c.source.Keep != "" {
		variables[c.source.Keep] = c.front.describe(c.source.Keep)
	}
	for _, v := range c.top.order {
		switch {
		case !v.fresh && !v.assigned:
		case v.imported || v.borrowed || v.name == "sc" || v.name == "spark" || !v.typed:
			variables[v.goName] = nil
		default:
			variables[v.goName] = c.front.describe(v.name)
		}
	}
	for _, n := range c.file.Body.Kids {
		if n.Kind != parse.Assign || n.Last().Kind != parse.Function && n.Last().Kind != parse.Class || n.Last().Text == "<lambda>" {
			continue
		}
		d := foreign.Summary{Name: n.Last().Text, Keyword: "class", Text: "class " + n.Last().Text}
		if n.Last().Kind == parse.Function {
			d.Keyword, d.Text = "def", "def "+strings.NewReplacer("=", "=…").Replace(c.head(n.Last()))
		}
		definitions, variables[c.top.variables[d.Name].goName] = append(definitions, d), nil
	}
	return variables, definitions
}

func (f *front) describe(name string) func(any) foreign.Summary {
	return func(value any) foreign.Summary {
		v, _ := value.(py.Value)
		if _, lent := value.(*py.Value); lent {
			v, _, _ = f.value(name) // which Go may have taken over
		}
		summary, room := foreign.Summary{Name: name, Keyword: "var", Text: pyspark.Summary(v)}, 100
		switch c := v.Class(); {
		case !v.Given():
			return foreign.Summary{}
		case summary.Text != "":
		case isSmall(v, &room):
			summary.Text = v.TypeName() + " = " + foreign.Brief(py.Repr(v))
		case c == py.ListClass || c == py.TupleClass || c == py.DictClass || c == py.SetClass:
			summary.Text = fmt.Sprintf("%s, length %d", v.TypeName(), py.Len(v))
		default:
			summary.Text = v.TypeName()
		}
		return summary
	}
}

// isSmall reports whether there is room for all the parts of a value, and takes it. They must print without the user's code.
func isSmall(v py.Value, room *int) bool {
	switch *room--; v.Class() {
	case py.NoneClass, py.BoolClass, py.FloatClass, py.StrClass, py.BytesClass:
		return *room >= 0
	case py.IntClass:
		return *room >= 0 && v.Big().BitLen() < 1000
	case py.DictClass:
		v = v.Method("items")
		fallthrough
	case py.ListClass, py.TupleClass, py.SetClass:
		return py.Len(v) < *room && !slices.ContainsFunc(v.Items(), func(item py.Value) bool { return !isSmall(item, room) })
	}
	return false
}

func (f *front) Showing(expr string) string { return "pyspark.Shown(" + expr + ")" }

// Lend declares each name anew, as Go's copy. Python goes on with its own variable, through a pointer.
func (f *front) Lend(names []string) (code string, done func() map[string]func(any) foreign.Summary) {
	spares := map[string]any{} // copies that Go cannot change, by which Settle sees whether it has changed its own
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		v, g, ok := f.value(name)
		if !ok || goName(name) != name {
			continue
		}
		spare, goType := copyOf(v)
		if goType == "" {
			continue
		}
		if spares[name] = spare; g.lent == nil {
			code += fmt.Sprintf("%s := &%s\n", pointerName(name), name)
		}
		code += fmt.Sprintf("%s := pyspark.ToGo(*%s).(%s)\n", name, pointerName(name), goType)
	}
	return code, func() map[string]func(any) foreign.Summary {
		described := map[string]func(any) foreign.Summary{}
		for name, given := range spares {
			b, copied := f.names.Declared(name)
			own, identity := f.names.Declared(pointerName(name))
			if given == nil {
				given = b.Value
			}
			f.globals[name], described[name], described[own.Name] = global{own.Name, identity, copied, given}, nil, f.describe(name)
		}
		return described
	}
}

func (f *front) Settle() (names []string) {
	for name, g := range f.globals {
		if g.given == nil {
			continue
		}
		b, _ := f.names.Declared(name)
		rows, isRDD := g.given.(*rdd.RDD)
		if isRDD && b.Value != any(rows) || !isRDD && !reflect.DeepEqual(b.Value, g.given) {
			delete(f.globals, name)
			names = append(names, name)
		} else {
			g.given = nil
			f.globals[name] = g
		}
	}
	return names
}

func pointerName(name string) string { return name + "InPython" }

// copyOf returns a value's copy in Go and its type, which is "" if it has none. Of an RDD it gives only the type.
func copyOf(v py.Value) (copied any, goType string) {
	if pyspark.Summary(v) != "" {
		return nil, "*rdd.RDD"
	}
	_ = py.Try(func() { // it may hold itself
		if copied = pyspark.ToGo(v); copied != nil && reflect.TypeOf(copied) != reflect.TypeOf(v) {
			goType = strings.ReplaceAll(reflect.TypeOf(copied).String(), "interface {}", "any")
		}
	})
	return copied, goType
}
