package stat

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

// hoard keeps each key's numbers, to select among them at the end.
type hoard[T float64 | int64] struct {
	lists  [][]T
	values int
}

func (a *hoard[T]) Grow(keys int)            { a.lists = grown(a.lists, keys) }
func (a *hoard[T]) States() batch.Vector     { return batch.Of(a.lists) }
func (a *hoard[T]) Bytes() int64             { return int64(24*cap(a.lists) + 16*a.values) }
func (a *hoard[T]) Reset()                   { a.lists, a.values = nil, 0 }
func (a *hoard[T]) size() (keys, values int) { return len(a.lists), a.values }

func (a *hoard[T]) add(ids []int32, values []T) {
	for row, x := range values {
		list := &a.lists[ids[row]]
		if len(*list) == cap(*list) {
			*list = roomy(*list, 1)
		}
		*list = append(*list, x)
	}
	a.values += len(ids)
}

// roomy makes room for n more by doubling. Append grows a long list by a quarter, and so copies each value four times.
func roomy[T any](list []T, n int) []T {
	if len(list) < 256 || len(list)+n <= cap(list) {
		return list
	}
	return slices.Grow(list, max(n, 1+len(list)))
}

func (a *hoard[T]) Merge(ids []int32, states batch.Vector) {
	for row, more := range batch.Values[[]T](states) {
		a.lists[ids[row]] = append(roomy(a.lists[ids[row]], len(more)), more...)
		a.values += len(more)
	}
}

// floatQuantiles is the Quantile of numbers.
type floatQuantiles struct {
	hoard[float64]
	scale floatScale
}

func (a *floatQuantiles) Add(ids []int32, args []batch.Vector) { a.add(ids, a.scale.Read(args[0])) }
func (a *floatQuantiles) Results() batch.Vector                { return floatResults(a.quantile)(a.lists) }
func (a *floatQuantiles) frame(bool) frame                     { return newQuantileFrame[float64](&a.scale) }

func (a *floatQuantiles) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	return sortedQuantiles[float64](&a.scale, env, keys, pairs)
}

// quantile reorders values.
func (a *floatQuantiles) quantile(values []float64) (float64, bool) {
	if len(values) == 0 {
		return 0, false
	}
	index, isBetween := a.scale.Position(len(values))
	numbers := values[:0]
	for _, x := range values {
		if x == x {
			numbers = append(numbers, x)
		}
	}
	if index >= len(numbers) || isBetween && index+1 == len(numbers) {
		return math.NaN(), true
	}
	selectNth(numbers, index, func(x float64) float64 { return math.Nextafter(x, math.Inf(1)) })
	if !isBetween {
		return numbers[index], true
	}
	return a.scale.Between(numbers[index], slices.Min(numbers[index+1:]), len(values)), true
}

// temporalQuantiles is the Quantile of times or durations. It keeps each as its nanoseconds or,
// if an int64 cannot hold those, as three words: far, and the two parts of its point.
type temporalQuantiles struct {
	hoard[int64]
	scale *temporalScale
	unit  int64 // the nanoseconds in a point's whole
	words []int64
}

const far = math.MinInt64

func newTemporalQuantiles(t *batch.Type, q float64) *temporalQuantiles {
	a := &temporalQuantiles{scale: newTemporalScale(t, q), unit: 1}
	if t == batch.Time {
		a.unit = billion
	}
	return a
}

func (a *temporalQuantiles) Results() batch.Vector {
	return resultsAs(a.scale.Write, a.quantile)(a.lists)
}
func (a *temporalQuantiles) frame(bool) frame { return newQuantileFrame[point](a.scale) }

func (a *temporalQuantiles) Add(ids []int32, args []batch.Vector) {
	a.words = batch.Sized(a.words, len(ids))
	from, reach := 0, math.MaxInt64/a.unit
	for row, p := range a.scale.Read(args[0]) {
		if a.words[row] = p.whole*a.unit + p.billionths; p.whole <= -reach || p.whole >= reach {
			a.add(ids[from:row], a.words[from:row])
			a.add([]int32{ids[row], ids[row], ids[row]}, []int64{far, p.whole, p.billionths})
			from = row + 1
		}
	}
	a.add(ids[from:], a.words[from:])
}

func (a *temporalQuantiles) near(nanoseconds int64) point {
	if rest := nanoseconds % a.unit; rest < 0 {
		return point{nanoseconds/a.unit - 1, rest + a.unit}
	}
	return point{nanoseconds / a.unit, nanoseconds % a.unit}
}

// decoder returns a function that takes words in their order, and gives each point at its last word.
func (a *temporalQuantiles) decoder() func(word int64) (p point, isLast bool) {
	var held []int64
	return func(word int64) (point, bool) {
		if len(held) == 0 && word != far {
			return a.near(word), true
		}
		if held = append(held, word); len(held) < 3 {
			return point{}, false
		}
		p := point{held[1], held[2]}
		held = held[:0]
		return p, true
	}
}

// quantile reorders words.
func (a *temporalQuantiles) quantile(words []int64) (point, bool) {
	if len(words) == 0 {
		return point{}, false
	}
	if slices.Contains(words, far) {
		return a.farQuantile(words), true
	}
	index, isBetween := a.scale.Position(len(words))
	selectNth(words, index, func(x int64) int64 { return x + 1 })
	if !isBetween {
		return a.near(words[index]), true
	}
	return a.scale.Between(a.near(words[index]), a.near(slices.Min(words[index+1:])), len(words)), true
}

func (a *temporalQuantiles) farQuantile(words []int64) point {
	var points []point
	decode := a.decoder()
	for _, word := range words {
		if p, isLast := decode(word); isLast {
			points = append(points, p)
		}
	}
	slices.SortFunc(points, func(p, q point) int {
		return cmp.Or(cmp.Compare(p.whole, q.whole), cmp.Compare(p.billionths, q.billionths))
	})
	index, _ := a.scale.Position(len(points))
	return a.scale.Between(points[index], points[min(index+1, len(points)-1)], len(points))
}

func (a *temporalQuantiles) resultsOf(env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	var ids []int
	var points []point
	decode := a.decoder()
	return sortedQuantiles[point](a.scale, env, keys, func(sink batch.Sink) {
		pairs(func(b *batch.Batch) {
			ids, points = ids[:0], points[:0]
			for row, word := range batch.Values[int64](b.Cols[1]) {
				if p, isLast := decode(word); isLast {
					ids, points = append(ids, batch.Values[int](b.Cols[0])[row]), append(points, p)
				}
			}
			batch.New(batch.Of(ids), a.scale.Write(points)).Emit(sink)
		})
	})
}

// sortedQuantiles sorts rows of (key's number, value), and picks each key's two values as they pass.
func sortedQuantiles[T any](s scale[T], env keyed.Env, keys int, pairs func(batch.Sink)) batch.Vector {
	type picked struct {
		count, seen int
		low, high   T
	}
	all := make([]picked, keys)
	sorter := keyed.NewSorter(env, keyed.Directions{false, false}.Order())
	defer sorter.Close()
	pairs(func(b *batch.Batch) {
		for _, id := range batch.Values[int](b.Cols[0]) {
			all[id].count++
		}
		sorter.Add(b)
	})
	sorter.Emit(func(b *batch.Batch) {
		values := s.Read(b.Cols[1])
		for row, id := range batch.Values[int](b.Cols[0]) {
			p := &all[id]
			switch below, _ := s.Position(p.count); p.seen {
			case below:
				p.low, p.high = values[row], values[row]
			case below + 1:
				p.high = values[row]
			}
			p.seen++
		}
	})
	return resultsAs(s.Write, func(p picked) (x T, ok bool) {
		if p.count == 0 {
			return x, false
		}
		return s.Between(p.low, p.high, p.count), true
	})(all)
}

// selectNth puts the value that a sort would put at index n there, with no
// greater one before it and no lesser one after it. After returns the next value up.
func selectNth[T float64 | int64](values []T, n int, after func(T) T) {
	const few = 12
	for tries := 4 * bits.Len(uint(len(values))); len(values) > few && tries > 0; tries-- {
		a, b, c := values[len(values)/4], values[len(values)/2], values[len(values)*3/4]
		pivot := max(min(a, b), min(max(a, b), c))
		cut := moveBelow(values, pivot)
		if cut == 0 { // the pivot is the least, and may be repeated
			cut = moveBelow(values, after(pivot))
			if n < cut || cut == 0 {
				return
			}
		}
		if n < cut {
			values = values[:cut]
		} else {
			values, n = values[cut:], n-cut
		}
	}
	slices.Sort(values)
}

// moveBelow moves the values below pivot to the front, and counts them. It has no
// branch on the data, which the processor could not predict.
func moveBelow[T float64 | int64](values []T, pivot T) (count int) {
	for i, x := range values {
		values[i], values[count] = values[count], x
		below := 0
		if x < pivot {
			below = 1
		}
		count += below
	}
	return count
}
