package rdd_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/jvm"
	"github.com/gospark-shell/gospark/rdd"
)

// chain is one computation three ways: by the engine, by the model, and as Scala.
type chain struct {
	rdd   *rdd.RDD
	model model
	scala string
}

// chains makes random chains of operators.
type chains struct {
	*rand.Rand
	sc       *rdd.Context
	mostRows int
}

// mix is neither commutative nor associative, so it shows the order of its calls.
func mix(a, b int) int { return (a*31 + b + 7) % 1009 }

func mixAll(values []int) int { return fold(values[0], values[1:], mix) }

func (g chains) count() int { return []int{1, 2, 2, 3, 4, 5, 7, 12, 31}[g.IntN(9)] }

func (g chains) source() chain {
	rows, texts := make([]pair, g.IntN(g.mostRows+1)), []string{}
	keys := 1 + g.IntN(len(rows)+1)
	for i := range rows {
		rows[i] = pair{g.IntN(keys) - keys/4, g.IntN(6)}
		texts = append(texts, fmt.Sprintf("(%d,%d)", rows[i].Key, rows[i].Value))
	}
	n := g.count()
	return chain{g.sc.Parallelize(rows, n).Select("key", "value"), parallelize(rows, n),
		fmt.Sprintf("sc.parallelize(Seq[(Int,Int)](%s), %d)", strings.Join(texts, ","), n)}
}

func (g chains) chain(steps int) chain {
	c := g.source()
	for range steps {
		var next chain
		switch g.IntN(4) {
		case 0:
			next = g.narrow(c)
		case 1:
			next = g.moved(c)
		case 2:
			next = g.keyed(c).settled()
		case 3:
			other := g.chain(g.IntN(steps/2 + 1))
			other.rdd = other.rdd.Named("key", "value") // Spark's rows have no names to be matched by
			next = g.two(c, other)
		}
		if len(next.model.rows()) <= 4*g.mostRows && len(next.model.parts) < 200 {
			c = next
		}
	}
	return c
}

func (c chain) then(r *rdd.RDD, m model, scala string, args ...any) chain {
	return chain{r, m, c.scala + "." + fmt.Sprintf(scala, args...)}
}

// settled sorts each partition, after an operator whose order Spark leaves open.
func (c chain) settled() chain {
	r := c.rdd.Named("key", "value").MapPartitions(func(part []pair, emit func(int, int)) {
		for _, row := range sortPairs(part) {
			emit(row.Key, row.Value)
		}
	}, true)
	return c.then(r, c.model.mapParts(true, func(_ int, part []pair) []pair { return sortPairs(part) }),
		"mapPartitions(_.toSeq.sorted.iterator, true)")
}

func (g chains) narrow(c chain) chain {
	r, m, k := c.rdd, c.model, 2+g.IntN(7)
	switch g.IntN(7) {
	case 0:
		return c.then(r.Map(func(key, v int) (int, int) { return (key + v) % k, key % 5 }),
			m.flatMap(false, func(p pair) []pair { return []pair{{(p.Key + p.Value) % k, p.Key % 5}} }), "map(p => ((p._1 + p._2) %% %d, p._1 %% 5))", k)
	case 1:
		return c.then(r.Filter(func(row rdd.Row) bool { return (row[0].(int)+row[1].(int))%k != 0 }),
			m.flatMap(true, func(p pair) []pair { return []pair{p}[:jvm.Once((p.Key+p.Value)%k != 0)] }), "filter(p => (p._1 + p._2) %% %d != 0)", k)
	case 2:
		return c.then(r.FlatMapValues(func(v int) []int { return []int{v, v + 1}[:(v%3+3)%3] }),
			m.flatMap(true, func(p pair) []pair { return []pair{p, {p.Key, p.Value + 1}}[:(p.Value%3+3)%3] }), "flatMapValues(v => Seq(v, v + 1).take((v %% 3 + 3) %% 3))")
	case 3:
		replace, fraction, seed := g.IntN(2) == 0, []float64{0.1, 0.4, 0.7, 1}[g.IntN(4)], g.Int64N(99)
		return c.then(r.Sample(replace, fraction, seed), m.mapParts(true, func(i int, part []pair) (out []pair) {
			copies := jvm.NewSampler(replace, fraction, jvm.PartitionSeed(seed, i))
			for _, row := range part {
				out = append(out, slices.Repeat([]pair{row}, copies())...)
			}
			return out
		}), "sample(%v, %v, %d)", replace, fraction, seed)
	case 4:
		next := -1
		return c.then(r.Keys().ZipWithIndex(), m.flatMap(false, func(p pair) []pair { next++; return []pair{{p.Key, next}} }),
			"keys.zipWithIndex.mapValues(_.toInt)")
	case 5:
		return c.then(r.Values().ZipWithUniqueId(), m.mapParts(false, func(i int, part []pair) []pair {
			for place, row := range part {
				part[place] = pair{row.Value, i + place*len(m.parts)}
			}
			return part
		}), "values.zipWithUniqueId.mapValues(_.toInt)")
	default:
		return chain{r.Named("", "").Persist(rdd.StorageLevel(1 + k%3)), m, c.scala}
	}
}

func (g chains) moved(c chain) chain {
	r, m, n := c.rdd, c.model, g.count()
	switch g.IntN(5) {
	case 0:
		return c.then(r.Coalesce(n), m.coalesce(n), "coalesce(%d)", n)
	case 1:
		return c.then(r.Repartition(n), m.repartition(n), "repartition(%d)", n)
	case 2:
		return c.then(r.PartitionBy(n), m.partitionBy(&placer{n: n}), "partitionBy(new HashPartitioner(%d))", n)
	}
	descending := g.IntN(2) == 0
	c = c.then(r.SortByKey(!descending, n), m.sortByKey(descending, n), "sortByKey(%v, %d)", !descending, n)
	if m.largest() > 60*n/len(m.parts) { // the sample misses keys, so only the order is known
		c = c.then(c.rdd.Coalesce(1), c.model.coalesce(1), "coalesce(1)")
	}
	return c
}

// placement chooses an optional partition count: as arguments, as a placer, and as Scala.
func (g chains) placement(otherwise *placer) ([]any, *placer, string) {
	if g.IntN(3) > 0 {
		return nil, otherwise, ""
	}
	n := g.count()
	return []any{n}, &placer{n: n}, fmt.Sprint(", ", n)
}

func (g chains) keyed(c chain) chain {
	r, m := c.rdd, c.model
	args, p, scala := g.placement(defaultPlacer(m))
	from5 := func(values []int) int { return fold(5, values, mix) }
	switch g.IntN(5) {
	case 0:
		return c.then(r.ReduceByKey(mix, args...), m.combine(p, mixAll, mixAll), "reduceByKey(mix _%s)", scala)
	case 1:
		return c.then(r.FoldByKey(5, mix, args...), m.combine(p, from5, mixAll), "foldByKey(5%s)(mix)", scala)
	case 2:
		add := func(a, b int) int { return a + b }
		return c.then(r.AggregateByKey(5, mix, add, args...), m.combine(p, from5, func(v []int) int { return fold(0, v, add) }),
			"aggregateByKey(5%s)(mix, _ + _)", scala)
	case 3:
		return c.then(r.GroupByKey(args...).MapValues(mixAll), m.partitionBy(p).summarise(mixAll),
			"groupByKey(%s).mapValues(_.reduce(mix))", strings.TrimPrefix(scala, ", "))
	}
	n := []int{len(m.parts), g.count()}[g.IntN(2)]
	if m.placer == nil || n != len(m.parts) {
		m = m.byWholeRow(n)
	}
	return c.then(r.Distinct(n), m.mapParts(true, func(_ int, part []pair) []pair { return slices.Compact(sortPairs(part)) }), "distinct(%d)", n)
}

func (g chains) two(c, other chain) chain {
	r, m := c.rdd, c.model
	own := m.placer
	if own == nil {
		own = &placer{n: len(m.parts)}
	}
	switch g.IntN(8) {
	case 0, 1:
		return c.then(r.Union(other.rdd), m.union(other.model), "union(%s)", other.scala)
	case 2:
		args, p, scala := g.placement(own)
		return c.then(r.SubtractByKey(other.rdd, args...), m.cogroup(other.model, p, func(key int, left, right []int) (out []pair) {
			for _, v := range left[:len(left)*jvm.Once(right == nil)] {
				out = append(out, pair{key, v})
			}
			return out
		}), "subtractByKey(%s%s)", other.scala, scala).settled()
	case 3:
		args, p, scala := g.placement(own)
		if !p.equal(m.placer) {
			m = m.byWholeRow(p.n)
		}
		return c.then(r.Subtract(other.rdd, args...), m.filter(other.model, false), "subtract(%s%s)", other.scala, scala).settled()
	case 4:
		args, p, scala := g.placement(&placer{n: max(len(m.parts), len(other.model.parts))})
		common := m.byWholeRow(p.n).filter(other.model, true).mapParts(false, func(_ int, part []pair) []pair { return slices.Compact(sortPairs(part)) })
		return c.then(r.Intersection(other.rdd, args...), common, "intersection(%s%s)", other.scala, scala).settled()
	default:
		return g.join(c, other).settled()
	}
}

// filter keeps the rows that are in other, or those that are not.
func (m model) filter(other model, in bool) model {
	has := map[pair]bool{}
	for _, row := range other.rows() {
		has[row] = true
	}
	return m.flatMap(false, func(p pair) []pair { return []pair{p}[:jvm.Once(has[p] == in)] })
}

func (g chains) join(c, other chain) chain {
	kind := g.IntN(4)
	keepLeft, keepRight := kind&1 != 0, kind&2 != 0
	join := []func(*rdd.RDD, ...any) *rdd.RDD{c.rdd.Join, c.rdd.LeftOuterJoin, c.rdd.RightOuterJoin, c.rdd.FullOuterJoin}[kind]
	value := func(v *int) int {
		if v == nil {
			return 99
		}
		return *v
	}
	args, p, scala := g.placement(defaultPlacer(c.model, other.model))
	pairs := 0
	m := c.model.cogroup(other.model, p, func(key int, left, right []int) (out []pair) {
		if left == nil && keepRight {
			left = []int{99}
		} else if right == nil && keepLeft {
			right = []int{99}
		}
		for _, v := range left {
			for _, w := range right {
				if pairs++; pairs <= 4*g.mostRows+1 { // enough for the chain to be dropped
					out = append(out, pair{key, mix(v, w)})
				}
			}
		}
		return out
	})
	return c.then(join(other.rdd, args...).MapValues(func(v, w *int) int { return mix(value(v), value(w)) }), m,
		"%s(%s%s).mapValues(p => mix(value(p._1), value(p._2)))", []string{"join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin"}[kind], other.scala, scala)
}
