package pyspark

import (
	"math"
	"math/rand/v2"

	"github.com/gospark-shell/gospark/rdd"

	"github.com/gospark-shell/gospark/stdlib/internal/rounded"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// steps has the functions that operators run in tasks. Each is bound to a tuple of what it needs.
var steps = new(py.Class)

func init() {
	steps.Define("pyspark.steps", func() py.Members {
		return narrowSteps().And(keyedSteps()).And(batchSteps()).And(actionSteps()).And(numericSteps()).And(frameSteps())
	})
}

func step(name string, state ...py.Value) py.Value { return lib.Bound(steps, name, state...) }

// boxedStage returns an RDD with one more stage, that takes each row as one value.
func (d *dataset) boxedStage(name string, f py.Value, preserves bool, apply func(c call, in rows, f function) rows) *dataset {
	return d.then(name, f, preserves, func(c call, in typed, f function) typed { return apply(c, c.single(c.boxed(in)), f).typed() })
}

func (d *dataset) mapped(name string, f py.Value, preserves bool) *dataset {
	return d.then(name, f, preserves, func(c call, in typed, f function) typed {
		if special, out, ok := c.specialised(f, in, nil, in.layout); ok {
			out.RDD = c.on(in).Map(special.as(specialised))
			return out
		} else if f.givesPairs() {
			return rows{c.on(c.single(c.boxed(in))).Map(f.as(pairing)), true}.typed()
		}
		return typed{RDD: c.on(c.single(c.boxed(in))).Map(f.as(mapping))}
	})
}

func mapValues(c call, in typed, f function) typed {
	pairs := c.byKey(in, indexing, false)
	special, out, ok := c.specialised(f, pairs, nil, pairs.layout.Parts[1])
	if ok {
		out.RDD = c.on(pairs).MapValues(special.as(specialised))
	} else {
		out = typed{RDD: c.on(c.byKey(pairs, indexing, true)).MapValues(f.as(mapping)), source: pairs.source}
	}
	out.layout = pairOf(pairs.layout.Parts[0], out.layout)
	return out
}

func (d *dataset) filtered(name string, f py.Value) *dataset {
	return d.then(name, f, true, func(c call, in typed, f function) typed {
		if special, _, ok := c.specialised(f, in, &Layout{Form: Bool}, in.layout); ok {
			in.RDD = c.on(in).Filter(special.as(specialised))
			return in
		}
		return typed{RDD: c.on(c.single(c.boxed(in))).Filter(f.as(testing))}
	})
}

func (d *dataset) expanded(name string, f py.Value, preserves bool) *dataset {
	return d.then(name, f, preserves, func(c call, in typed, f function) typed {
		switch special, out, ok := c.specialised(f, in, nil, in.layout); {
		case ok && out.layout.Form == Texts:
			return typed{c.on(in).FlatMap(special.as(specialised)), Layout{Form: Text}, out.source}
		case ok && out.layout.Form == Boxed && f.givesLists():
			return typed{RDD: c.on(typed{RDD: c.aside(in).Map(special.as(specialised))}).FlatMap(listed.function())}
		}
		return typed{RDD: c.on(c.single(c.boxed(in))).FlatMap(f.many())}
	})
}

// keyed puts what f gives before each row. On says whether that is a step of its own in pictures.
func (d *dataset) keyed(name string, f py.Value, on func(call, engineRows) *rdd.RDD) *dataset {
	return d.boxedStage(name, f, false, func(c call, in rows, f function) rows { return rows{on(c, in).Map(f.as(keying)), true} })
}

// streamed calls f with the index of each partition and an iterator over it.
func (d *dataset) streamed(name string, f py.Value, preserves bool) *dataset {
	if d.numbers.Given() && !d.level.Given() && !d.checkpointed {
		f = step("_overRange", f, d.numbers, py.Int(d.partitions()))
	}
	return d.boxedStage(name, f, preserves, func(c call, in rows, f function) rows {
		return rows{RDD: c.on(in).MapPartitionsWithIndex(f.as(streaming))}
	})
}

// half returns the keys or the values.
func (d *dataset) half(name string, i int) *dataset {
	return d.then(name, step("_item", py.Int(i)), false, func(c call, in typed, f function) typed {
		if !in.isPair() {
			return typed{RDD: c.on(c.boxed(in)).Map(f.as(mapping))}
		}
		in = c.byKey(in, indexing, false)
		if in.layout = in.layout.Parts[i]; i == 0 {
			in.RDD = c.on(in).Keys()
		} else {
			in.RDD = c.on(in).Values()
		}
		return in
	})
}

func narrowMembers() py.Members {
	const preserving = "(self, f, preservesPartitioning=False) RDD"
	indexed := func(self, f, preserves py.Value) py.Value {
		return of(self).streamed("mapPartitionsWithIndex", f, preserves.Truth()).value()
	}
	return py.Members{
		"map" + preserving: func(self, f, preserves py.Value) py.Value {
			return of(self).mapped("map", f, preserves.Truth()).value()
		},
		"flatMap" + preserving: func(self, f, preserves py.Value) py.Value {
			return of(self).expanded("flatMap", f, preserves.Truth()).value()
		},
		"mapPartitions" + preserving: func(self, f, preserves py.Value) py.Value {
			return of(self).streamed("mapPartitions", step("_partition", f), preserves.Truth()).value()
		},
		"mapPartitionsWithIndex" + preserving: indexed,
		"mapPartitionsWithSplit" + preserving: indexed,
		"filter(self, f) RDD":                 func(self, f py.Value) py.Value { return of(self).filtered("filter", f).value() },
		"keyBy(self, f) RDD":                  func(self, f py.Value) py.Value { return of(self).keyed("keyBy", f, call.on).value() },
		"keys(self) RDD":                      func(self py.Value) py.Value { return of(self).half("keys", 0).value() },
		"values(self) RDD":                    func(self py.Value) py.Value { return of(self).half("values", 1).value() },
		"glom(self) RDD":                      func(self py.Value) py.Value { return of(self).streamed("glom", step("_glom"), false).value() },
		"mapValues(self, f) RDD":              func(self, f py.Value) py.Value { return of(self).then("mapValues", f, true, mapValues).value() },
		"flatMapValues(self, f) RDD": func(self, f py.Value) py.Value {
			return of(self).then("flatMapValues", f, true, func(c call, in typed, f function) typed {
				in = c.byKey(in, indexing, true)
				in.RDD = c.on(in).FlatMapValues(f.many())
				return in
			}).value()
		},
		"pipe(self, command) RDD": func(self, command py.Value) py.Value {
			return of(self).then("pipe", py.None, false, func(c call, in typed, _ function) typed {
				return typed{RDD: c.on(rows{RDD: c.aside(c.single(c.boxed(in))).Map(toText.function())}).Pipe(command.Text()), layout: Layout{Form: Text}}
			}).value()
		},
		"sample(self, withReplacement, fraction, seed=None) RDD": func(self, again, fraction, seed py.Value) py.Value {
			return of(self).sample("sample", again, fraction, seed).value()
		},
		"sampleByKey(self, withReplacement, fractions, seed=None) RDD": func(self, again, fractions, seed py.Value) py.Value {
			return of(self).streamed("sampleByKey", step("_sample", again, fractions, someSeed(seed)), true).value()
		},
		"randomSplit(self, weights, seed=None) list": randomSplit,
	}
}

func someSeed(seed py.Value) py.Value {
	if seed == py.None {
		return py.Int(rand.Int())
	}
	return seed
}

func (d *dataset) sample(name string, again, fraction, seed py.Value) *dataset {
	if !py.Ge(fraction, py.Int(0)) {
		py.Raise(py.ValueError, "Fraction must be nonnegative.")
	}
	return d.streamed(name, step("_sample", again, fraction, someSeed(seed)), true)
}

func randomSplit(self, weights, seed py.Value) py.Value {
	total, parts, from := py.Sum(weights, py.Int(0)).Float(), py.List(), 0.0
	if seed = someSeed(seed); !(total > 0) {
		py.Raise(py.ValueError, "Sum of weights must be positive")
	}
	for _, weight := range weights.Items() {
		if weight.Float() < 0 {
			py.Raise(py.ValueError, "Weights must be nonnegative")
		}
		to := from + weight.Float()/total
		parts.Append(of(self).streamed("randomSplit", step("_between", py.Float(from), py.Float(to), seed), true).value())
		from = to
	}
	return parts
}

// generator returns that of a partition. PySpark throws its first numbers away.
func generator(seed, partition py.Value) *lib.Twister {
	t := lib.NewTwister(py.Xor(seed, partition))
	for range 10 {
		t.Below(2)
	}
	return t
}

// poisson multiplies uniform numbers for a small mean, and adds up waiting times for a large one.
func poisson(t *lib.Twister, mean float64) (k int) {
	if mean < 20 {
		for p, limit := t.Random(), rounded.Exp(-mean); p > limit; p *= t.Random() {
			k++
		}
		return k
	}
	for waited := t.Exponential(mean); waited < 1; waited += t.Exponential(mean) {
		k++
	}
	return k
}

// repeating returns each item as many times as count says.
func repeating(items py.Value, count func(item py.Value) int) py.Value {
	return py.Generator(func(yield func(py.Value)) {
		items.Each(func(item py.Value) {
			for range count(item) {
				yield(item)
			}
		})
	})
}

func narrowSteps() py.Members {
	return py.Members{
		"_item(state, row)": func(state, row py.Value) py.Value { return row.Item(state.At(0)) },
		"_overRange(state, index, rows)": func(state, index, _ py.Value) py.Value {
			numbers := state.At(1)
			start := func(i py.Value) int {
				return py.Add(numbers.At(0), py.Mul(py.FloorDiv(py.Mul(i, py.Int(py.Len(numbers))), state.At(2)), numbers.Attr("step"))).Int()
			}
			return state.At(0).Call(index, py.Range(start(index), start(py.Add(index, py.Int(1))), numbers.Attr("step").Int()))
		},
		"_partition(state, index, rows)": func(state, _, items py.Value) py.Value { return state.At(0).Call(items) },
		"_glom(state, index, rows)":      func(_, _, items py.Value) py.Value { return py.Tuple(py.ToList(items)) },
		"_sample(state, index, rows)": func(state, index, items py.Value) py.Value {
			again, fractions, t := state.At(0).Truth(), state.At(1), generator(state.At(2), index)
			byKey := fractions.Class().Extends(py.DictClass)
			return repeating(items, func(item py.Value) int {
				fraction := fractions
				if byKey {
					fraction = fractions.Item(item.At(0))
				}
				if again {
					return poisson(t, fraction.Float())
				}
				return py.Bool(t.Random() < fraction.Float()).Int()
			})
		},
		"_between(state, index, rows)": func(state, index, items py.Value) py.Value {
			from, to, t := state.At(0).Float(), state.At(1).Float(), generator(state.At(2), index)
			return repeating(items, func(py.Value) int {
				x := t.Random()
				return py.Bool(from <= x && x < to).Int()
			})
		},
	}
}

// enoughFor returns a fraction that all but surely gives a sample of n from a total.
func enoughFor(n, total int, again bool) float64 {
	fraction := float64(n) / float64(total)
	if !again {
		gamma := -rounded.Log(0.00005) / float64(total)
		return min(1, fraction+gamma+math.Sqrt(float64(gamma*gamma)+float64(2*gamma*fraction)))
	}
	deviations := 5.0
	if n < 12 {
		deviations = 9
	}
	return fraction + float64(deviations*math.Sqrt(fraction/float64(total)))
}

func takeSample(self, again, size, seed py.Value) py.Value {
	d, n := of(self), size.Int()
	if most := math.MaxInt - 30370004999; n < 0 {
		py.Raise(py.ValueError, "Sample size cannot be negative.")
	} else if n > most {
		py.Raise(py.ValueError, "Sample size cannot be greater than %d.", most)
	}
	total, t := d.count("takeSample"), lib.NewTwister(seed)
	taken := py.List()
	if !again.Truth() && n >= total {
		taken = d.collect("takeSample")
	}
	for first := true; total > 0 && py.Len(taken) < n && (again.Truth() || n < total); first = false {
		if !first {
			seed = py.Int(t.Below(1 << 63))
		}
		taken = d.sample("takeSample", again, py.Float(enoughFor(n, total, again.Truth())), seed).collect("takeSample")
	}
	t.Shuffle(taken)
	return taken.Slice(py.None, size, py.None)
}
