package stat

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// scale finds one quantile of values that are held as T.
type scale[T any] interface {
	// read's result is valid until the next call.
	read(v batch.Vector) []T
	write(values []T) batch.Vector
	rank(x T) point
	// position says where the quantile lies among n sorted values: at an index, or between it and the next.
	position(n int) (index int, isBetween bool)
	// between returns the quantile of n values, given those two.
	between(low, high T, n int) T
	// quantile may reorder values, of which there are some.
	quantile(values []T) T
}

// floatScale is the scale of numbers. NaN is the greatest.
type floatScale struct {
	q      float64
	buffer []float64
}

func (s *floatScale) read(v batch.Vector) []float64     { return Floats(v, &s.buffer) }
func (*floatScale) write(values []float64) batch.Vector { return batch.Of(values) }
func (*floatScale) rank(x float64) point                { return floatPoint(x) }

func (s *floatScale) place(n int) (index int, fraction float64) {
	at := float64(float64(n-1) * s.q) // the conversion forbids a fused multiply-add, here and below
	return int(at), at - float64(int(at))
}

func (s *floatScale) position(n int) (index int, isBetween bool) {
	index, fraction := s.place(n)
	return index, fraction > 0
}

func (s *floatScale) between(low, high float64, n int) float64 {
	_, fraction := s.place(n)
	switch gap := high - low; {
	case fraction == 0 || low == high:
		return low
	case math.IsInf(gap, 0):
		return low*(1-fraction) + high*fraction
	default:
		return low + float64(gap*fraction)
	}
}

func (s *floatScale) quantile(values []float64) float64 {
	index, isBetween := s.position(len(values))
	numbers := values[:0]
	for _, x := range values {
		if x == x {
			numbers = append(numbers, x)
		}
	}
	if index >= len(numbers) || isBetween && index+1 == len(numbers) {
		return math.NaN()
	}
	selectNth(numbers, index, func(x float64) float64 { return math.Nextafter(x, math.Inf(1)) })
	if !isBetween {
		return numbers[index]
	}
	return s.between(numbers[index], slices.Min(numbers[index+1:]), len(values))
}

// temporalScale is the scale of times and durations. It takes the fraction as the decimal
// that was typed, since the error of a float64 would show in the nanoseconds.
type temporalScale struct {
	plotter
	of      *batch.Type
	q       uint64 // of wholeFraction
	numbers []int64
}

const fractionDigits, wholeFraction = 18, billion * billion

func newTemporalScale(t *batch.Type, q float64) *temporalScale {
	whole, digits, _ := strings.Cut(strconv.FormatFloat(math.Abs(q), 'f', -1, 64), ".")
	parts, _ := strconv.ParseUint(whole+(digits + strings.Repeat("0", fractionDigits))[:fractionDigits], 10, 64) // q is from 0 to 1
	return &temporalScale{of: t, q: parts}
}

func (s *temporalScale) write(values []point) batch.Vector { return temporal(s.of, values) }
func (*temporalScale) rank(p point) point                  { return p }

func (s *temporalScale) place(n int) (index, fraction uint64) {
	return product(uint64(n-1), s.q).over(wholeFraction)
}

func (s *temporalScale) position(n int) (int, bool) {
	index, fraction := s.place(n)
	return int(index), fraction > 0
}

func (s *temporalScale) between(low, high point, n int) point {
	_, fraction := s.place(n)
	wholes, parts := uint64(high.whole-low.whole), high.billionths-low.billionths
	if parts < 0 {
		wholes, parts = wholes-1, parts+billion
	}
	whole, billionths := divided(product(wholes, fraction), product(uint64(parts), fraction), wholeFraction)
	return point{low.whole + int64(whole), low.billionths + int64(billionths)}
}

func (s *temporalScale) quantile(values []point) point {
	index, isBetween := s.position(len(values))
	low := s.nth(values, index)
	if !isBetween {
		return low
	}
	high, upToLow := point{whole: math.MaxInt64, billionths: billion}, 0
	for _, p := range values {
		if !low.before(p) {
			upToLow++
		} else if p.before(high) {
			high = p
		}
	}
	if upToLow > index+1 {
		return low
	}
	return s.between(low, high, len(values))
}

// nth selects among the wholes, and then among the billionths of those that tie.
func (s *temporalScale) nth(values []point, n int) point {
	after := func(x int64) int64 { return x + 1 }
	s.numbers = batch.Sized(s.numbers, len(values))
	for i, p := range values {
		s.numbers[i] = p.whole
	}
	selectNth(s.numbers, n, after)
	whole, parts := s.numbers[n], s.numbers[:0]
	for _, p := range values {
		if p.whole < whole {
			n--
		} else if p.whole == whole {
			parts = append(parts, p.billionths)
		}
	}
	selectNth(parts, n, after)
	return point{whole, parts[n]}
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
