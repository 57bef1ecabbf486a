package pyspark

import (
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

func sourceMembers() py.Members {
	return py.Members{
		"parallelize(self, c, numSlices=None) RDD": func(self, items, count py.Value) py.Value {
			return contextOf(self).parallelize("parallelize", items, count)
		},
		"range(self, start, end=None, step=1, numSlices=None) RDD": func(self, start, end, step, count py.Value) py.Value {
			if end == py.None {
				start, end = py.Int(0), start
			}
			return contextOf(self).parallelize("range", py.Range(start.Int(), end.Int(), step.Int()), count)
		},
		"emptyRDD(self) RDD": func(self py.Value) py.Value {
			c := contextOf(self).calling("emptyRDD")
			return c.result(rows{RDD: lib.EngineOf(c.view(false)).Sliced(nil, []py.Value{})}, nil).plain()
		},
		"textFile(self, name, minPartitions=None, use_unicode=True) RDD": func(self, path, count, unicode py.Value) py.Value {
			if !unicode.Truth() {
				py.Refuse("use_unicode=False")
			}
			return contextOf(self).text("textFile", path, atLeast(count)...).with(batching{serializer: "text", size: 1})
		},
		"wholeTextFiles(self, path, minPartitions=None) RDD": func(self, path, count py.Value) py.Value {
			c := contextOf(self).calling("wholeTextFiles")
			files := rows{RDD: c.view(false).WholeTextFiles(path.Text(), atLeast(count)...)}
			return c.result(rows{c.aside(files).Map(fromFile.function()), true}, nil).with(batching{serializer: "files", size: 1})
		},
		"union(self, rdds) RDD": func(self, all py.Value) py.Value {
			of(all.At(0))
			return contextOf(self).union(all.Items()...)
		},
	}
}

// from returns an RDD of a source's rows, which stay plain if they are many.
func (c call) from(source typed) *dataset {
	if !worthTyping(source.RDD) {
		return c.result(c.boxed(source), nil)
	}
	return &dataset{call: c, built: source}
}

func atLeast(count py.Value) (options []any) {
	if count.Truth() {
		options = append(options, count.Int())
	}
	return options
}

func (c *context) text(name string, path py.Value, options ...any) *dataset {
	call := c.calling(name)
	return call.from(typed{RDD: call.view(false).TextFile(path.Text(), options...), layout: Layout{Form: Text}})
}

func (c *context) parallelize(name string, items, count py.Value) py.Value {
	call, n := c.calling(name), c.sc.DefaultParallelism()
	if count != py.None {
		n = checkCount(py.ToInt(count))
	}
	if items.Class() == py.RangeClass && items.Truth() {
		first, last := items.At(0).Float(), items.At(-1).Float()
		numbers := call.view(false).Range(items.Attr("start").Int(), items.Attr("stop").Int(), items.Attr("step").Int(), n)
		d := call.from(typed{RDD: numbers, layout: Layout{Form: Int, Least: min(first, last), Most: max(first, last)}})
		d.numbers = items
		return d.value()
	}
	// The list is cut into batches, and it is those that are shared out.
	all := items.Items()
	size, ends := max(1, min(len(all)/n, 1024)), make([]int, min(n, mostSlices))
	for i := range ends {
		ends[i] = min((i+1)*((len(all)+size-1)/size)/n*size, len(all))
	}
	columns := columnsOf(all)
	return call.result(rows{lib.EngineOf(call.view(false)).Sliced(ends, columns...), len(columns) == 2}, nil).with(batching{size: size})
}

// mostSlices is more than the engine allows, which it then says.
const mostSlices = 1 << 21

// columnsOf returns the halves of some rows if all are pairs, and else the rows.
func columnsOf(all []py.Value) []any {
	var keys, values []py.Value
	for _, row := range all {
		if row.Class() != py.TupleClass || py.Len(row) != 2 {
			return []any{all}
		}
		keys, values = append(keys, row.At(0)), append(values, row.At(1))
	}
	return []any{keys, values}
}
