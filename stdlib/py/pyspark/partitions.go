package pyspark

import (
	"cmp"
	"slices"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// batching says how PySpark would hold an RDD's rows. The JVM sees only batches of them, so it is those that repartition deals
// out and cartesian pairs. The zero batching is that of a pipeline, whose batches double from one row.
type batching struct {
	serializer string
	size       int
	// batches, if the sizes are not as simple as that, returns an RDD of them as tuples.
	batches func() rows
}

func (d *dataset) batched(c call) rows {
	if d.batches != nil {
		return d.batches()
	}
	return c.rebatched(d.rows(), d.size)
}

func (c call) rebatched(in rows, size int) rows {
	return rows{RDD: c.aside(c.single(in)).MapPartitionsWithIndex(functions(step("_batches", py.Int(size)))[0].as(streaming))}
}

// batchedAs returns the batches that an RDD has or, if those are of another sort, that it would be given.
func (d *dataset) batchedAs(c call, b batching) rows {
	if d.serializer == b.serializer && d.size == b.size {
		return d.batched(c)
	}
	in, _ := d.now()
	return c.rebatched(in, b.size)
}

func (d *dataset) with(b batching) py.Value {
	d.batching = b
	return d.plain()
}

func layoutMembers() py.Members {
	unite := func(self, other py.Value) py.Value { return of(self).union(self, other) }
	return py.Members{
		"getNumPartitions(self) int":           func(self py.Value) py.Value { return py.Int(of(self).partitions()) },
		"partitioner":                          func(self py.Value) py.Value { return of(self).partitioner.value() },
		"union(self, other) RDD":               unite,
		"__add__(self, other)":                 unite,
		"repartition(self, numPartitions) RDD": func(self, count py.Value) py.Value { return of(self).repartition("repartition", count) },
		"coalesce(self, numPartitions, shuffle=False) RDD": func(self, count, shuffle py.Value) py.Value {
			if shuffle.Truth() {
				return of(self).repartition("coalesce", count)
			}
			return of(self).coalesce(count)
		},
		"partitionBy(self, numPartitions, partitionFunc=) RDD": partitionBy,
		"cartesian(self, other) RDD":                           cartesian,
		"zip(self, other) RDD":                                 zip,
		"zipWithIndex(self) RDD":                               numbering("zipWithIndex", (*rdd.RDD).ZipWithIndex),
		"zipWithUniqueId(self) RDD":                            numbering("zipWithUniqueId", (*rdd.RDD).ZipWithUniqueId),
	}
}

func (c *context) union(all ...py.Value) py.Value {
	call, first := c.calling("union"), of(all[0])
	p, b, paired := first.partitioner, batching{serializer: first.serializer, size: first.size}, true
	for _, each := range all {
		d := of(each)
		if paired = paired && d.rows().paired; !p.same(d.partitioner) {
			p = nil
		}
		if d.serializer != first.serializer || d.size != first.size {
			b = batching{}
		}
	}
	unite := func(part func(d *dataset) rows) *rdd.RDD {
		var parts []*rdd.RDD
		for _, each := range all {
			parts = append(parts, part(of(each)).RDD)
		}
		return call.view(false).Union(parts...)
	}
	united := call.result(rows{unite(func(d *dataset) rows {
		if paired {
			return d.rows()
		}
		return call.single(d.rows())
	}), paired}, p)
	own := b
	own.batches = func() rows {
		return rows{RDD: unite(func(d *dataset) rows {
			batches := d.batchedAs(call, b)
			inner(batches.RDD).Placed(p.placing())
			return batches
		})}
	}
	return united.with(own)
}

func checkCount(count py.Value) int {
	if count.Int() <= 0 {
		py.Raise(py.ValueError, "Number of partitions must be positive.")
	}
	return count.Int()
}

func (d *dataset) coalesce(count py.Value) py.Value {
	c, n, b := d.calling("coalesce"), checkCount(count), d.batching
	b.batches = func() rows { return rows{RDD: c.aside(d.batched(c)).Coalesce(min(n, max(d.partitions(), 1)))} }
	return c.result(rows{c.on(d.rows()).Coalesce(n), d.rows().paired}, nil).with(b)
}

// flattened returns an RDD of what a step finds in each row.
func (c call) flattened(batches rows, name string) *dataset {
	return c.result(rows{RDD: c.aside(batches).FlatMap(functions(step(name))[0].as(expanding))}, nil)
}

func (d *dataset) repartition(name string, count py.Value) py.Value {
	c, b := d.calling(name), batching{size: 10}
	dealt := rows{RDD: c.on(d.batchedAs(c, b)).Repartition(checkCount(count))}
	b.batches = func() rows { return rows{RDD: c.aside(dealt).Map(functions(step("_same"))[0].as(mapping))} }
	return c.flattened(dealt, "_same").with(b)
}

func partitionBy(self, count, place py.Value) py.Value {
	s := of(self).shuffling("partitionBy", count, place)
	if s.p.same(of(self).partitioner) {
		return self
	}
	return s.made(s.on(s.in).PartitionBy(s.p.engine)).with(batching{serializer: "buckets", batches: func() rows {
		buckets := s.aside(s.single(s.in)).MapPartitionsWithIndex(functions(step("_buckets", s.p.f, py.Int(s.p.n)))[0].as(streaming))
		placed := s.aside(s.pairs(rows{RDD: buckets}, unpacking)).PartitionBy(s.newPartitioner(py.Int(s.p.n), py.Value{}, nil).engine)
		return rows{RDD: placed.Values()}
	}})
}

func cartesian(self, other py.Value) py.Value {
	c := of(self).calling("cartesian")
	both := c.single(rows{c.on(of(self).batched(c)).Cartesian(of(other).batched(c).RDD), true})
	return c.flattened(both, "_product").with(batching{serializer: "cartesian", size: 1, batches: func() rows {
		return rows{RDD: c.aside(both).Map(functions(step("_products"))[0].as(mapping))}
	}})
}

func zip(self, other py.Value) py.Value {
	a, b := of(self), of(other)
	if a.partitions() != b.partitions() {
		py.Raise(py.ValueError, "Can only zip with RDD which has the same number of partitions")
	}
	c := a.calling("zip")
	return c.result(rows{c.on(c.single(a.rows())).Zip(c.single(b.rows()).RDD), true}, nil).with(batching{serializer: "pairs", size: cmp.Or(min(a.size, b.size), 100)})
}

func numbering(name string, operator func(*rdd.RDD) *rdd.RDD) any {
	return func(self py.Value) py.Value {
		c := of(self).calling(name)
		in, _ := of(self).now()
		return c.result(rows{c.aside(rows{RDD: operator(c.on(c.single(in)))}).MapValues(fromNumber.function()), true}, nil).value()
	}
}

func batchSteps() py.Members {
	product := func(_, batches py.Value) py.Value {
		left, right := batches.Two()
		return py.Generator(func(yield func(py.Value)) {
			left.Each(func(a py.Value) { right.Each(func(b py.Value) { yield(py.Pair(a, b)) }) })
		})
	}
	return py.Members{
		"_same(state, row)":            func(_, row py.Value) py.Value { return row },
		"_product(state, batches)":     product,
		"_products(state, batches)":    func(state, batches py.Value) py.Value { return py.TupleOf(product(state, batches).Items()) },
		"_batches(state, index, rows)": func(state, _, items py.Value) py.Value { return batches(items, state.At(0).Int()) },
		"_buckets(state, index, rows)": func(state, _, items py.Value) py.Value {
			return buckets(items, &partitioner{f: state.At(0), n: state.At(1).Int()})
		},
	}
}

// batches cuts items into tuples of a size. With 0 they double until one takes 64 KiB.
func batches(items py.Value, size int) py.Value {
	return py.Generator(func(yield func(py.Value)) {
		var held []py.Value
		limit, grows := max(size, 1), size == 0
		items.Each(func(item py.Value) {
			if held = append(held, item); len(held) < limit {
				return
			}
			batch := py.Tuple(held...)
			if grows = grows && len(py.NewPickle(batch).Data) < 1<<16; grows {
				limit *= 2
			}
			held = held[:0]
			yield(batch)
		})
		if len(held) > 0 {
			yield(py.Tuple(held...))
		}
	})
}

// buckets gives each partition's number with some of its pairs, as partitionBy sends them: ever less often.
func buckets(pairs py.Value, p *partitioner) py.Value {
	return py.Generator(func(yield func(py.Value)) {
		held, count, limit := make([][]py.Value, p.n), 0, float64(min(10*p.n, 1000))
		flush := func() {
			for i, bucket := range held {
				if len(bucket) > 0 {
					yield(py.Pair(py.Int(i), py.TupleOf(slices.Clip(bucket))))
				}
			}
			clear(held)
			count, limit = 0, limit*1.5
		}
		pairs.Each(func(pair py.Value) {
			at := p.place(pair.At(0))
			if held[at], count = append(held[at], pair), count+1; float64(count) > limit {
				flush()
			}
		})
		flush()
	})
}
