package pyspark

import (
	"math"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

func (d *dataset) sum(name string) py.Value {
	return lib.Fold(d.summaries(name, "_sum"), py.Int(0), py.Add)
}

func (d *dataset) stats(name string) py.Value {
	all := newStats()
	d.summaries(name, "_stats").Each(func(part py.Value) { all.merge(statsOf(part)) })
	return statsClass.New(all)
}

// The estimates are exact.
func numericMembers() py.Members {
	members := py.Members{
		"sum(self)":                                        func(self py.Value) py.Value { return of(self).sum("sum") },
		"stats(self) StatCounter":                          func(self py.Value) py.Value { return of(self).stats("stats") },
		"histogram(self, buckets) tuple":                   histogram,
		"countApprox(self, timeout, confidence=0.95) int":  func(self, _, _ py.Value) py.Value { return py.Int(of(self).count("countApprox")) },
		"sumApprox(self, timeout, confidence=0.95) float":  func(self, _, _ py.Value) py.Value { return py.Float(of(self).sum("sumApprox").Float()) },
		"meanApprox(self, timeout, confidence=0.95) float": func(self, _, _ py.Value) py.Value { return of(self).stats("meanApprox").Method("mean") },
		"countApproxDistinct(self, relativeSD=0.05) int":   func(self, _ py.Value) py.Value { return self.Method("distinct").Method("count") },
	}
	for name := range strings.FieldsSeq("mean variance stdev sampleVariance sampleStdev") {
		members[name+"(self) float"] = func(self py.Value) py.Value { return of(self).stats(name).Method(name) }
	}
	return members
}

func numericSteps() py.Members {
	return py.Members{
		"_sum(state, index, rows)":   func(_, _, items py.Value) py.Value { return py.Tuple(py.Sum(items, py.Int(0))) },
		"_stats(state, index, rows)": func(_, _, items py.Value) py.Value { return py.Tuple(statsClass.Value().Call(items)) },
		"_range(state, index, rows)": func(_, _, items py.Value) py.Value {
			var least, most py.Value
			items.Each(func(x py.Value) {
				if isMissing(x) {
					return
				} else if !least.Given() || py.Lt(x, least) {
					least = x
				}
				if !most.Given() || py.Gt(x, most) {
					most = x
				}
			})
			if !least.Given() {
				return py.Tuple()
			}
			return py.Pair(least, most)
		},
		"_histogram(state, index, rows)": countInBuckets,
	}
}

func isMissing(x py.Value) bool { return x == py.None || x.IsFloat() && math.IsNaN(x.Float()) }

func histogram(self, buckets py.Value) py.Value {
	d := of(self)
	var width py.Value
	if buckets.IsInt() {
		buckets, width = d.evenBuckets(buckets.Int())
	} else {
		width = checkBuckets(buckets)
	}
	counts := py.Mul(py.List(py.Int(0)), py.Int(py.Len(buckets)-1))
	d.summaries("histogram", "_histogram", py.TupleOf(buckets.Items()), width).Each(func(part py.Value) {
		for i, n := range part.Items() {
			counts.Set(py.Int(i), py.Add(counts.At(i), n))
		}
	})
	return py.Pair(buckets, counts)
}

// evenBuckets returns edges from the least value to the greatest, and how far apart they are: by an int if that fits.
func (d *dataset) evenBuckets(n int) (edges, width py.Value) {
	if n < 1 {
		py.Raise(py.ValueError, "number of buckets must be >= 1")
	}
	ends := d.summaries("histogram", "_range")
	if !ends.Truth() {
		py.Raise(py.ValueError, "Can not reduce() empty RDD")
	}
	least, most := py.Builtin("min").Call(ends), py.Builtin("max").Call(ends)
	if n == 1 || py.Eq(least, most) {
		return py.List(least, most), py.None
	}
	width, edges = py.Div(py.Sub(most, least), py.Int(n)), py.List()
	if whole := py.ToInt(width); py.Eq(py.Mul(whole, py.Int(n)), py.Sub(most, least)) {
		width = whole
	}
	for i := range n {
		edges.Append(py.Add(py.Mul(py.Int(i), width), least))
	}
	edges.Append(most)
	return edges, width
}

// checkBuckets returns how far apart the edges are if that is even, and else None.
func checkBuckets(buckets py.Value) py.Value {
	edges := buckets.Items()
	if len(edges) < 2 {
		py.Raise(py.ValueError, "buckets should have more than one value")
	}
	narrowest, widest := math.Inf(1), math.Inf(-1)
	for i, edge := range edges[1:] {
		if py.Eq(edges[i], edge) {
			py.Raise(py.ValueError, "buckets should not contain duplicated values")
		} else if !py.Lt(edges[i], edge) {
			py.Raise(py.ValueError, "buckets should be sorted")
		} else if edge.IsInt() || edge.IsFloat() {
			gap := py.Sub(edge, edges[i]).Float()
			narrowest, widest = min(narrowest, gap), max(widest, gap)
		}
	}
	if spread := widest - narrowest; spread >= 0 && spread < 1e-10 {
		return py.Div(py.Sub(buckets.At(-1), edges[0]), py.Int(len(edges)-1))
	}
	return py.None
}

func countInBuckets(state, _, items py.Value) py.Value {
	edges, width := state.Two()
	counts, least, most := make([]int, py.Len(edges)-1), edges.At(0), edges.At(-1)
	items.Each(func(x py.Value) {
		switch {
		case isMissing(x) || py.Gt(x, most) || py.Lt(x, least):
		case width == py.None:
			counts[min(lib.BisectRight(edges, x), len(counts))-1]++
		default:
			counts[min(py.ToInt(py.Div(py.Sub(x, least), width)).Int(), len(counts)-1)]++
		}
	})
	return py.Tuple(py.From(counts))
}

// stats is a StatCounter. Its sums are in the order of PySpark's, since the last digit shows.
type stats struct{ n, mean, squares, least, most float64 }

var statsClass = new(py.Class)

func init() { statsClass.Define("pyspark.statcounter.StatCounter", statsMembers) }

func newStats() *stats { return &stats{least: math.Inf(1), most: math.Inf(-1)} }

func statsOf(v py.Value) *stats { return py.Must[*stats](v, statsClass) }

// Copy implements py.Copier.
func (s *stats) Copy() any { return new(*s) }

func (s *stats) add(v py.Value) {
	x := v.Float()
	delta := x - s.mean
	s.n++
	s.mean += delta / s.n
	s.squares += float64(delta * (x - s.mean))
	s.least, s.most = min(s.least, x), max(s.most, x)
}

func (s *stats) merge(other *stats) {
	o, n := *other, s.n+other.n
	delta := o.mean - s.mean
	switch {
	case s.n == 0:
		*s = o
		return
	case o.n == 0:
		return
	case o.n*10 < s.n:
		s.mean += delta * o.n / n
	case s.n*10 < o.n:
		s.mean = o.mean - delta*s.n/n
	default:
		s.mean = (float64(s.mean*s.n) + float64(o.mean*o.n)) / n
	}
	s.squares += o.squares + delta*delta*s.n*o.n/n
	s.n, s.least, s.most = n, min(s.least, o.least), max(s.most, o.most)
}

func (s *stats) variance(less float64) float64 { return s.squares / max(s.n-less, 0) }

func statsMembers() py.Members {
	figures := func(self py.Value, names string) (all []py.Value) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, self.Method(name))
		}
		return all
	}
	members := py.Members{
		"__new__(cls, values=) StatCounter": func(_, values py.Value) py.Value {
			s := newStats()
			values.Or(py.Tuple()).Each(s.add)
			return statsClass.New(s)
		},
		"merge(self, value) StatCounter":      func(self, x py.Value) py.Value { statsOf(self).add(x); return self },
		"mergeStats(self, other) StatCounter": func(self, other py.Value) py.Value { statsOf(self).merge(statsOf(other)); return self },
		"count(self) int":                     func(self py.Value) py.Value { return py.Int(int(statsOf(self).n)) },
		"__repr__(self)": func(self py.Value) py.Value {
			return py.Mod(py.Str("(count: %s, mean: %s, stdev: %s, max: %s, min: %s)"), py.TupleOf(figures(self, "count mean stdev max min")))
		},
		"asDict(self, sample=False) dict": func(self, sample py.Value) py.Value { // PySpark has the flag the wrong way round
			spread := map[bool]string{true: "stdev variance", false: "sampleStdev sampleVariance"}[sample.Truth()]
			return lib.Zipped(py.Str("count mean sum min max stdev variance").Method("split"), py.TupleOf(figures(self, "count mean sum min max "+spread)))
		},
	}
	for name, figure := range map[string]func(s *stats) float64{
		"mean": func(s *stats) float64 { return s.mean }, "sum": func(s *stats) float64 { return s.n * s.mean },
		"min": func(s *stats) float64 { return s.least }, "max": func(s *stats) float64 { return s.most },
		"variance": func(s *stats) float64 { return s.variance(0) }, "sampleVariance": func(s *stats) float64 { return s.variance(1) },
		"stdev": func(s *stats) float64 { return math.Sqrt(s.variance(0)) }, "sampleStdev": func(s *stats) float64 { return math.Sqrt(s.variance(1)) },
	} {
		members[name+"(self) float"] = func(self py.Value) py.Value { return py.Float(figure(statsOf(self))) }
	}
	return members
}
