package pyspark

import (
	"errors"
	"math"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// listOf returns what an action of the engine's has given.
func listOf(all []any) py.Value {
	items := make([]py.Value, len(all))
	for i, row := range all {
		items[i] = py.From(row)
	}
	return py.ListOf(items)
}

func (d *dataset) collect(name string) py.Value {
	c := d.calling(name)
	var items []py.Value
	c.on(c.single(d.rows())).CollectInto(&items)
	return py.ListOf(items)
}

func (d *dataset) count(name string) int {
	in, _ := d.typedNow()
	return d.calling(name).on(in).Count()
}

func (d *dataset) take(name string, n int) py.Value {
	in, _ := d.now()
	return listOf(d.calling(name).on(in).Take(max(n, 0)))
}

// summaries returns what a step gives for each partition.
func (d *dataset) summaries(name, summary string, state ...py.Value) py.Value {
	return d.streamed(name, step(summary, state...), false).collect(name)
}

func (d *dataset) reduce(name string, f py.Value) (total py.Value) {
	c := d.calling(name)
	in, copies := d.typedNow(f)
	merge, out := c.merging(copies[0], in, in.layout)
	in.source = out.source
	err := rdd.Try(func() { total = out.layout.valueOf(c.on(c.converted(in, out.layout)).Reduce(merge)) })
	if failure, ok := errors.AsType[*rdd.Error](err); ok && failure.Err.Error() == "the RDD is empty" {
		py.Raise(py.ValueError, "Can not reduce() empty RDD")
	} else if ok {
		panic(failure)
	}
	return total
}

func (d *dataset) aggregate(name string, zero, add, merge py.Value) py.Value {
	c := d.calling(name)
	in, copies := d.now(add, merge)
	return c.on(c.single(in)).Aggregate(zero, copies[0].as(merging), copies[1].as(merging)).(py.Value)
}

// tree merges what each partition gives, in rounds that PySpark counts in floats.
func (d *dataset) tree(name string, merge, depth py.Value) py.Value {
	if depth.Int() < 1 {
		py.Raise(py.ValueError, "Depth cannot be smaller than 1 but got %d.", depth.Int())
	}
	n := float64(d.partitions())
	for scale := max(math.Ceil(math.Pow(n, 1/depth.Float())), 2); n > scale+n/scale; {
		n /= scale
		d = d.streamed(name, step("_inGroups", py.Int(int(n))), false).reduceByKey(name, merge, py.Int(int(n)), py.Value{}).half(name, 1)
	}
	return d.reduce(name, merge)
}

// merged folds the dicts that the partitions have made into the first.
func merged(dicts, f py.Value) py.Value {
	all := py.Dict()
	dicts.Each(func(more py.Value) { reduceInto(all, more.Method("items"), f) })
	return all
}

func reduceInto(all, pairs, f py.Value) py.Value {
	merge := f.Func2()
	pairs.Each(func(pair py.Value) {
		key, value := pair.Two()
		if old := all.Get(key); old.Given() {
			value = merge(old, value)
		}
		all.Set(key, value)
	})
	return all
}

// counts is countByValue.
func (d *dataset) counts(name string) py.Value {
	all := py.Dict()
	for key, n := range d.summaries(name, "_counts").Entries() {
		lib.Count(all, key, n)
	}
	return lib.DefaultDict(py.IntClass.Value(), all)
}

func (d *dataset) best(name string, n, key py.Value, largest bool) py.Value {
	return lib.Best(n.Int(), d.summaries(name, "_best", n, key, py.Bool(largest)), key, largest)
}

func actionMembers() py.Members {
	extreme := func(name string) any {
		return func(self, key py.Value) py.Value {
			return of(self).reduce(name, step("_extreme", py.Bool(name == "max"), key))
		}
	}
	return py.Members{
		"collect(self) list":      func(self py.Value) py.Value { return of(self).collect("collect") },
		"collectAsMap(self) dict": func(self py.Value) py.Value { return py.DictClass.Value().Call(of(self).collect("collectAsMap")) },
		"count(self) int":         func(self py.Value) py.Value { return py.Int(of(self).count("count")) },
		"take(self, num) list":    func(self, n py.Value) py.Value { return of(self).take("take", n.Int()) },
		"isEmpty(self) bool":      func(self py.Value) py.Value { return py.Bool(!of(self).take("isEmpty", 1).Truth()) },
		"first(self)": func(self py.Value) py.Value {
			if taken := of(self).take("first", 1); taken.Truth() {
				return taken.At(0)
			}
			panic(py.Error(py.ValueError, "RDD is empty"))
		},
		"top(self, num, key=None) list": func(self, n, key py.Value) py.Value { return of(self).best("top", n, key, true) },
		"takeOrdered(self, num, key=None) list": func(self, n, key py.Value) py.Value {
			if n.Int() < 0 {
				py.Raise(py.ValueError, "top N cannot be negative.")
			}
			return of(self).best("takeOrdered", n, key, false)
		},
		"takeSample(self, withReplacement, num, seed=None) list": takeSample,
		"toLocalIterator(self, prefetchPartitions=False) iterator": func(self, _ py.Value) py.Value {
			d := of(self)
			return py.Generator(func(yield func(py.Value)) {
				for i := range d.partitions() {
					d.calling("toLocalIterator").partition(d, i).Each(yield)
				}
			})
		},
		"lookup(self, key) list":    lookup,
		"reduce(self, f)":           func(self, f py.Value) py.Value { return of(self).reduce("reduce", f) },
		"fold(self, zeroValue, op)": func(self, zero, f py.Value) py.Value { return of(self).aggregate("fold", zero, f, f) },
		"aggregate(self, zeroValue, seqOp, combOp)": func(self, zero, add, merge py.Value) py.Value {
			return of(self).aggregate("aggregate", zero, add, merge)
		},
		"max(self, key=None)":                        extreme("max"),
		"min(self, key=None)":                        extreme("min"),
		"countByValue(self) collections.defaultdict": func(self py.Value) py.Value { return of(self).counts("countByValue") },
		"countByKey(self) collections.defaultdict":   func(self py.Value) py.Value { return of(self).half("countByKey", 0).counts("countByKey") },
		"reduceByKeyLocally(self, func) dict": func(self, f py.Value) py.Value {
			return merged(of(self).summaries("reduceByKeyLocally", "_reduced", f), f)
		},
		"treeReduce(self, f, depth=2)": func(self, f, depth py.Value) py.Value {
			return of(self).streamed("treeReduce", step("_folded", f), false).tree("treeReduce", f, depth)
		},
		"treeAggregate(self, zeroValue, seqOp, combOp, depth=2)": func(self, zero, add, merge, depth py.Value) py.Value {
			if of(self).partitions() == 0 {
				return zero
			}
			return of(self).streamed("treeAggregate", step("_folded", add, zero), false).tree("treeAggregate", merge, depth)
		},
		"foreach(self, f)":          func(self, f py.Value) py.Value { of(self).summaries("foreach", "_each", f); return py.None },
		"foreachPartition(self, f)": func(self, f py.Value) py.Value { of(self).summaries("foreachPartition", "_whole", f); return py.None },
		"saveAsTextFile(self, path)": func(self, path py.Value) py.Value {
			c := of(self).calling("saveAsTextFile")
			in, _ := of(self).now()
			c.on(rows{RDD: c.aside(c.single(in)).Map(toText.function())}).SaveAsTextFile(path.Text())
			return py.None
		},
		"toDF(self, schema=None, sampleRatio=None) DataFrame": func(self, schema, _ py.Value) py.Value { return frameOf(self, schema) },
	}
}

func (c call) partition(d *dataset, index int) py.Value {
	return listOf(inner(c.on(d.rows())).CollectFrom([]int{index}))
}

func lookup(self, key py.Value) py.Value {
	d := of(self)
	values := d.filtered("lookup", step("_hasKey", key)).half("lookup", 1)
	if d.partitioner == nil {
		return values.collect("lookup")
	}
	return values.partition(values, d.partitioner.place(key))
}

func actionSteps() py.Members {
	return py.Members{
		"_hasKey(state, row)": func(state, row py.Value) py.Value { return py.Bool(py.Eq(row.At(0), state.At(0))) },
		"_extreme(state, a, b)": func(state, a, b py.Value) py.Value {
			largest, key := state.Two()
			if x, y := sortKey(key, a), sortKey(key, b); largest.Truth() && py.Gt(y, x) || !largest.Truth() && py.Lt(y, x) {
				return b
			}
			return a
		},
		"_each(state, index, rows)": func(state, _, items py.Value) py.Value {
			f := state.At(0).Func1()
			items.Each(func(item py.Value) { f(item) })
			return py.Tuple()
		},
		"_whole(state, index, rows)": func(state, _, items py.Value) py.Value {
			if result := state.At(0).Call(items); result.Class() == py.IteratorClass {
				result.Each(func(py.Value) {})
			}
			return py.Tuple()
		},
		"_best(state, index, rows)": func(state, _, items py.Value) py.Value {
			return lib.Best(state.At(0).Int(), items, state.At(1), state.At(2).Truth())
		},
		"_counts(state, index, rows)": func(_, _, items py.Value) py.Value {
			counts := py.Dict()
			items.Each(func(item py.Value) { lib.Count(counts, item, py.Int(1)) })
			return counts.Method("items")
		},
		"_reduced(state, index, rows)": func(state, _, pairs py.Value) py.Value { return py.Tuple(reduceInto(py.Dict(), pairs, state.At(0))) },
		"_folded(state, index, rows)": func(state, _, items py.Value) py.Value {
			if total := lib.Fold(items, append(state.Items(), py.Value{})[1], state.At(0).Func2()); total.Given() {
				return py.Tuple(total)
			}
			return py.Tuple()
		},
		"_inGroups(state, index, rows)": func(state, index, items py.Value) py.Value {
			return py.Generator(func(yield func(py.Value)) {
				items.Each(func(item py.Value) { yield(py.Pair(py.Mod(index, state.At(0)), item)) })
			})
		},
	}
}
