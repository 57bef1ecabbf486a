package pyspark

import (
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

func sortMembers() py.Members {
	return py.Members{
		"sortByKey(self, ascending=True, numPartitions=None, keyfunc=None) RDD": func(self, ascending, count, key py.Value) py.Value {
			return of(self).sortByKey("sortByKey", ascending, count, key).value()
		},
		"sortBy(self, keyfunc, ascending=True, numPartitions=None) RDD": func(self, key, ascending, count py.Value) py.Value {
			sorted := of(self).keyed("sortBy", key, call.aside).sortByKey("sortBy", ascending, count, py.None)
			return sorted.result(rows{sorted.aside(sorted.rows()).Values(), false}, nil).value()
		},
		"repartitionAndSortWithinPartitions(self, numPartitions=None, partitionFunc=, ascending=True, keyfunc=None) RDD": func(self, count, place, ascending, key py.Value) py.Value {
			s := of(self).shuffling("repartitionAndSortWithinPartitions", count, place)
			return s.result(s.sorted(rows{s.aside(s.in).PartitionBy(s.p.engine), true}, key, ascending, nil), s.p).placed().value()
		},
	}
}

func sortKey(f, key py.Value) py.Value {
	if f == py.None {
		return key
	}
	return f.Call(key)
}

// sorted sorts each partition by a function of its keys, after p, unless that is nil, has placed them by that.
func (c call) sorted(in rows, key, ascending py.Value, p *partitioner) rows {
	order, direct := rdd.Desc, in.paired && key == py.None
	if ascending.Truth() {
		order = rdd.Asc
	}
	if !direct {
		in.RDD = c.aside(c.single(in)).Map(functions(step("_sortKey", key))[0].as(keying))
	}
	if p != nil {
		in.RDD = c.aside(in).PartitionBy(p.engine)
	}
	in.RDD = c.aside(in).Filter(comparing.function())
	if in.RDD = inner(c.on(in)).SortWithin(order); direct {
		return in
	}
	return rows{c.aside(in).Values(), false}
}

// placed tells the engine the partitioner of an RDD that has just been made.
func (d *dataset) placed() *dataset {
	inner(d.built.RDD).Placed(d.partitioner.placing())
	return d
}

func (d *dataset) sortByKey(name string, ascending, count, key py.Value) *dataset {
	c := d.calling(name)
	n := c.newPartitioner(count, py.Value{}, d.partitions).n
	if in, _ := d.now(); n == 1 && d.partitions() > 1 {
		return c.result(c.sorted(rows{c.aside(in).Coalesce(1), in.paired}, key, ascending, nil), nil).placed()
	} else if n == 1 {
		return c.result(c.sorted(in, key, ascending, nil), d.partitioner).placed()
	}
	var bounds py.Value
	lib.EngineOf(c.sc).Untraced(func() { bounds = d.bounds(name, n, key) })
	in, _ := d.now()
	if !bounds.Given() {
		return c.result(in, d.partitioner)
	}
	p := c.newPartitioner(py.Int(n), step("range", bounds, ascending), nil)
	return c.result(c.sorted(c.pairs(in, unpacking), key, ascending, p), p).placed()
}

// bounds returns the keys that cut a seeded sample into n equal parts, or the zero Value if there are no rows.
func (d *dataset) bounds(name string, n int, key py.Value) py.Value {
	const forEachPartition = 20
	total := d.count(name)
	if total == 0 {
		return py.Value{}
	}
	fraction := py.Float(min(float64(n*forEachPartition)/float64(total), 1))
	keys := py.ListOf(py.Sorted(d.sample(name, py.False, fraction, py.Int(1)).half(name, 0).collect(name).Items(), key, false))
	bounds := make([]py.Value, n-1)
	for i := range bounds {
		bounds[i] = keys.At(py.Len(keys) * (i + 1) / n)
	}
	return py.TupleOf(bounds)
}
