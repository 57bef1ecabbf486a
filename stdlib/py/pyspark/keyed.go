package pyspark

import (
	"cmp"
	"slices"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// shuffling is the call of an operator that brings the rows of each key together.
type shuffling struct {
	call
	in        rows
	p         *partitioner
	functions []function
}

// shuffling readies pairs, a partitioner and the operator's functions.
func (d *dataset) shuffling(name string, count, place py.Value, fs ...py.Value) shuffling {
	s := shuffling{call: d.calling(name)}
	s.in, s.functions = d.now(fs...)
	s.in, s.p = s.pairs(s.in, unpacking), s.newPartitioner(count, place, d.partitions)
	return s
}

func (s shuffling) made(pairs *rdd.RDD) *dataset { return s.result(rows{pairs, true}, s.p) }

func (d *dataset) groupByKey(name string, count, place py.Value) *dataset {
	c := d.calling(name)
	in, _ := d.typedNow()
	in, p := c.byKey(in, unpacking, true), c.newPartitioner(count, place, d.partitions)
	in.RDD = c.on(in).GroupByKey(c.placing(p, in.layout.Parts[0].Form))
	in.RDD = c.aside(in).MapValues(fromGroup.function())
	return &dataset{call: c, built: in, partitioner: p}
}

func (d *dataset) reduceByKey(name string, f, count, place py.Value) *dataset {
	c := d.calling(name)
	in, copies := d.typedNow(f)
	in, p := c.byKey(in, unpacking, false), c.newPartitioner(count, place, d.partitions)
	key := in.layout.Parts[0]
	merge, out := c.merging(copies[0], in, in.layout.Parts[1])
	in.source, out.layout = out.source, pairOf(key, out.layout)
	out.RDD = c.on(c.converted(in, out.layout)).ReduceByKey(merge, c.placing(p, key.Form))
	*c.gives = out.layout
	return &dataset{call: c, built: out, partitioner: p}
}

func (d *dataset) aggregateByKey(name string, zero, add, merge, count, place py.Value) py.Value {
	s := d.shuffling(name, count, place, add, merge)
	return s.made(s.on(s.in).AggregateByKey(zero, s.functions[0].as(merging), s.functions[1].as(merging), s.p.engine)).value()
}

func keyedMembers() py.Members {
	const placed = "numPartitions=None, partitionFunc=) RDD"
	return py.Members{
		"groupByKey(self, " + placed: func(self, count, place py.Value) py.Value {
			return of(self).groupByKey("groupByKey", count, place).value()
		},
		"groupBy(self, f, " + placed: func(self, f, count, place py.Value) py.Value {
			return of(self).keyed("groupBy", f, call.aside).groupByKey("groupBy", count, place).value()
		},
		"reduceByKey(self, func, " + placed: func(self, f, count, place py.Value) py.Value {
			return of(self).reduceByKey("reduceByKey", f, count, place).value()
		},
		"foldByKey(self, zeroValue, func, " + placed: func(self, zero, f, count, place py.Value) py.Value {
			return of(self).aggregateByKey("foldByKey", zero, f, f, count, place)
		},
		"aggregateByKey(self, zeroValue, seqFunc, combFunc, " + placed: func(self, zero, add, merge, count, place py.Value) py.Value {
			return of(self).aggregateByKey("aggregateByKey", zero, add, merge, count, place)
		},
		"combineByKey(self, createCombiner, mergeValue, mergeCombiners, " + placed: func(self, create, add, merge, count, place py.Value) py.Value {
			s := of(self).shuffling("combineByKey", count, place, create, add, merge)
			return s.made(s.on(s.in).CombineByKey(s.functions[0].as(mapping), s.functions[1].as(merging), s.functions[2].as(merging), s.p.engine)).value()
		},
		"distinct(self, numPartitions=None) RDD": func(self, count py.Value) py.Value {
			c := of(self).calling("distinct")
			in, first := of(self).now(steps.Value().Attr("_first"))
			pairs := rows{c.aside(c.single(in)).Map(keyedByItself.function()), true}
			pairs.RDD = c.aside(pairs).ReduceByKey(first[0].as(merging), c.newPartitioner(count, py.Value{}, of(self).partitions).engine)
			return c.result(rows{c.on(pairs).Keys(), false}, nil).value()
		},
	}.And(joinMembers()).And(sortMembers())
}

// meeting is the call of an operator that PySpark makes of a union and a groupByKey.
type meeting struct {
	call
	inputs []typed
	p      *partitioner
	// within, if not nil, has placed all the inputs, so that their union lays partition beside partition. The keys meet
	// there, and move afterwards, which keeps that order.
	within *partitioner
}

func meet(name string, count py.Value, byKey bool, all ...py.Value) meeting {
	m, united := meeting{call: of(all[0]).calling(name), within: of(all[0]).partitioner}, 0
	for _, each := range all {
		d := of(each)
		switch in, _ := d.typedNow(); {
		case name == "join":
			m.inputs = append(m.inputs, m.byKey(in, indexing, false))
		case byKey:
			m.inputs = append(m.inputs, m.pairs(m.boxed(in), indexing).typed())
		default:
			m.inputs = append(m.inputs, m.single(m.boxed(in)).typed())
		}
		if byKey && m.within.same(d.partitioner) {
			united = m.within.n
		} else {
			united, m.within = united+d.partitions(), nil
		}
	}
	m.p = m.newPartitioner(count, py.Value{}, func() int { return united })
	return m
}

// run runs the engine's operator.
func (m meeting) run(operator func(first *rdd.RDD, p rdd.Partitioner) *rdd.RDD) *rdd.RDD {
	key := m.inputs[0].layout.Parts[0].Form
	if m.within == nil || m.within.same(m.p) {
		return operator(m.on(m.inputs[0]), m.placing(m.p, key))
	}
	return m.on(rows{RDD: operator(m.aside(m.inputs[0]), m.placing(m.within, key))}).PartitionBy(m.placing(m.p, key))
}

// join leaves the values of both sides in their columns.
func join(self, other, count py.Value) py.Value {
	m := meet("join", count, true, self, other)
	left, right := m.inputs[0].layout.Parts, m.inputs[1].layout.Parts
	out := typed{layout: pairOf(left[0], pairOf(left[1], right[1])), source: cmp.Or(m.inputs[0].source, m.inputs[1].source)}
	if left[0].Form != right[0].Form {
		out.layout.Parts[0] = Layout{}
		m.inputs = []typed{m.converted(m.inputs[0], pairOf(Layout{}, left[1])), m.converted(m.inputs[1], pairOf(Layout{}, right[1]))}
	}
	*m.gives = out.layout
	if out.RDD = m.run(func(first *rdd.RDD, p rdd.Partitioner) *rdd.RDD { return first.Join(m.inputs[1].RDD, p) }); out.source == nil {
		out = rows{m.aside(out).MapValues(packing.function()), true}.typed()
	}
	return (&dataset{call: m.call, built: out, partitioner: m.p}).value()
}

// by is run, and makes one value of what each key is given.
func (m meeting) by(operator func(first *rdd.RDD, p rdd.Partitioner) *rdd.RDD, values any) py.Value {
	out := m.run(operator)
	if values != nil {
		out = m.aside(rows{RDD: out}).MapValues(values)
	}
	return m.result(rows{out, true}, m.p).value()
}

func cogroup(name string, count py.Value, all ...py.Value) py.Value {
	if len(all) > 4 {
		py.Refuse("grouping more than four RDDs")
	}
	m := meet(name, count, true, all...)
	return m.by(func(first *rdd.RDD, p rdd.Partitioner) *rdd.RDD {
		var more []any
		for _, in := range m.inputs[2:] {
			more = append(more, in.RDD)
		}
		return first.Cogroup(m.inputs[1].RDD, append(more, p)...)
	}, function{shape: fromGroups, count: len(all)})
}

func joinMembers() py.Members {
	type binary = func(left, right *rdd.RDD, p ...any) *rdd.RDD
	joining := func(name string, operator binary, values any) any {
		return func(self, other, count py.Value) py.Value {
			m := meet(name, count, true, self, other)
			return m.by(func(first *rdd.RDD, p rdd.Partitioner) *rdd.RDD { return operator(first, m.inputs[1].RDD, p) }, values)
		}
	}
	comparing := func(name string, operator binary, self, other, count py.Value) py.Value {
		m := meet(name, count, false, self, other)
		return m.result(rows{operator(m.on(m.inputs[0]), m.inputs[1].RDD, m.p.engine), false}, nil).value()
	}
	const two = "(self, other, numPartitions=None) RDD"
	return py.Members{
		"join" + two:           join,
		"leftOuterJoin" + two:  joining("leftOuterJoin", (*rdd.RDD).LeftOuterJoin, fromJoin.function()),
		"rightOuterJoin" + two: joining("rightOuterJoin", (*rdd.RDD).RightOuterJoin, fromJoin.function()),
		"fullOuterJoin" + two:  joining("fullOuterJoin", (*rdd.RDD).FullOuterJoin, fromJoin.function()),
		"subtractByKey" + two:  joining("subtractByKey", (*rdd.RDD).SubtractByKey, nil),
		"cogroup" + two:        func(self, other, count py.Value) py.Value { return cogroup("cogroup", count, self, other) },
		"groupWith(self, other, *others) RDD": func(self, other, others py.Value) py.Value {
			return cogroup("groupWith", py.None, slices.Concat([]py.Value{self, other}, others.Items())...)
		},
		"subtract" + two: func(self, other, count py.Value) py.Value {
			return comparing("subtract", (*rdd.RDD).Subtract, self, other, count)
		},
		"intersection(self, other) RDD": func(self, other py.Value) py.Value {
			return comparing("intersection", (*rdd.RDD).Intersection, self, other, py.None)
		},
	}
}

var groupClass = new(py.Class)

func init() {
	groupClass.Define("pyspark.resultiterable.ResultIterable", func() py.Members {
		return py.Members{
			"data list": py.Value.Base,
			"__getitem__(self, key)": func(_, _ py.Value) py.Value {
				panic(py.Error(py.TypeError, "'ResultIterable' object is not subscriptable"))
			},
			"maxindex int":        func(self py.Value) py.Value { return py.Int(py.Len(self)) },
			"__repr__(self)":      func(self py.Value) py.Value { return py.Str(py.Address(self)) },
			"__eq__(self, other)": func(self, other py.Value) py.Value { return py.Bool(self == other) },
		}
	}).Complete()
}

func group(values []py.Value) py.Value { return groupClass.Wrap(py.ListOf(values)) }

// groups returns the function that makes a tuple of so many.
func groups(n int) any {
	return []any{
		2: func(a, b []py.Value) py.Value { return py.Pair(group(a), group(b)) },
		3: func(a, b, c []py.Value) py.Value { return py.Tuple(group(a), group(b), group(c)) },
		4: func(a, b, c, d []py.Value) py.Value { return py.Tuple(group(a), group(b), group(c), group(d)) },
	}[n]
}

func keyedSteps() py.Members {
	return py.Members{
		"portable_hash(x) int": func(key py.Value) py.Value { return py.Int(py.PortableHash(key)) },
		"_first(a, b)":         func(a, _ py.Value) py.Value { return a },
		"_sortKey(state, row)": func(state, row py.Value) py.Value { return sortKey(state.At(0), row.At(0)) },
		"range(state, key)": func(state, key py.Value) py.Value {
			bounds, ascending := state.Two()
			if below := lib.BisectLeft(bounds, key); ascending.Truth() {
				return py.Int(below)
			} else {
				return py.Int(py.Len(bounds) - below)
			}
		},
	}
}
