package pyspark

import (
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// From returns a variable of Go's as Python has it. The columns of an RDD make a tuple.
func From(p *lib.Process, value any) py.Value {
	r, ok := value.(*rdd.RDD)
	if !ok {
		return py.From(value)
	}
	c := contextOf(Context(p)).calling("map")
	return c.result(rows{RDD: c.aside(rows{RDD: r}).Map(fromGo.function())}, nil).plain()
}

func rowFromGo(row rdd.Row) py.Value {
	if len(row) == 1 {
		return py.From(row[0])
	}
	return py.From(row)
}

// ToGo returns a value as py.Value.Go does. A tuple of an RDD becomes a row of columns,
// and a list whose items have one type a slice of that type.
func ToGo(v py.Value) any {
	if d, ok := py.Native[*dataset](v); ok {
		return inner(d.aside(d.single(d.rows())).Map(toGo.function())).In(d.sc)
	}
	copied := v.Go()
	items, _ := copied.([]any)
	if len(items) == 0 || slices.ContainsFunc(items, func(item any) bool { return item == nil || reflect.TypeOf(item) != reflect.TypeOf(items[0]) }) {
		return copied
	}
	typed := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(items[0])), len(items), len(items))
	for i, item := range items {
		typed.Index(i).Set(reflect.ValueOf(item))
	}
	return typed.Interface()
}

func rowToGo(row py.Value) rdd.Row {
	cells, isTuple := row.Go().(rdd.Row)
	if !isTuple {
		return rdd.Row{row.Go()}
	}
	return cells
}

// Rows returns the engine's RDD for one of PySpark's, or nil. Unless it may build that, it is also nil if there is none yet.
func Rows(v py.Value, build bool) *rdd.RDD {
	if d, ok := py.Native[*dataset](v); ok && (build || d.built.RDD != nil) {
		return d.Rows()
	}
	return nil
}

// Shown returns a value for display.Show: the rows of an RDD, or what prints as its repr.
func Shown(v py.Value) any {
	if rows := Rows(v, true); rows != nil {
		return rows
	}
	return repr(py.Repr(v))
}

type repr string

func (r repr) String() string { return string(r) }

// Plotted returns a value for display.Plot, which needs to know what columns hold. So it collects an RDD.
func Plotted(v py.Value) any {
	if d, ok := py.Native[*dataset](v); ok {
		v = d.collect("collect")
	}
	return ToGo(v)
}

// Summary describes an RDD in a few words, or returns "". It builds nothing.
func Summary(v py.Value) string {
	d, ok := py.Native[*dataset](v)
	if !ok {
		return ""
	}
	text := "RDD"
	_ = rdd.Try(func() { text += ", " + say.Count(d.partitions(), "partition") }) // its file may be missing
	if d.partitioner != nil {
		text += ", " + d.partitioner.engine.String()
	}
	return text
}

// Dialect is how the shell shows Python's values. It is a host.Dialect.
type Dialect struct{ rows *Layout }

// Type implements host.Dialect.
func (Dialect) Type() string { return "object" }

// Column implements host.Dialect.
func (Dialect) Column(int) host.Dialect { return Dialect{} }

// Text returns str(v), but shows what a group holds.
func (d Dialect) Text(v any) (text string) {
	if cells, ok := v.(rdd.Row); ok && d.rows != nil && len(cells) == d.rows.width() {
		v, _ = d.rows.row(cells)
	}
	if e := py.Try(func() { text = shown(v).String() }); e != nil {
		return e.Error()
	}
	return text
}

func shown(v any) py.Value {
	each := func(items []any) []py.Value {
		all := make([]py.Value, len(items))
		for i, item := range items {
			all[i] = shown(item)
		}
		return all
	}
	switch v := v.(type) {
	case host.Unmatched:
		return py.None
	case host.Group:
		return py.ListOf(each(v))
	case rdd.Row:
		return py.TupleOf(each(v))
	}
	value := py.From(v)
	if value.Class() == py.TupleClass {
		parts := make([]any, py.Len(value))
		for i, part := range value.Items() {
			parts[i] = part
		}
		return py.TupleOf(each(parts))
	} else if value.Class() == groupClass {
		return value.Base()
	}
	return value
}

// Reword implements host.Dialect.
func (Dialect) Reword(text string) string { return lib.Tasks().Reword(text) }

// Thrown implements host.Dialect.
func (Dialect) Thrown(recovered any) string {
	if raised, ok := recovered.(host.Raised); ok {
		return raised.Error()
	}
	return ""
}
