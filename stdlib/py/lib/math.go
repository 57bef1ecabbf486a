package lib

import (
	"math"
	"math/big"
	"slices"

	"github.com/gospark-shell/gospark/stdlib/internal/rounded"
	"github.com/gospark-shell/gospark/stdlib/py"
)

func init() {
	Define("math", mathModule)
	Define("statistics", statisticsModule)
	statisticsError.Define("statistics.StatisticsError", nil, py.ValueError).Complete()
}

// checked raises what Python does where a function of ordinary numbers gives none.
func checked(result float64, args ...float64) py.Value {
	for _, x := range args {
		if x != x || math.IsInf(x, 0) && result == result {
			return py.Float(result)
		}
	}
	if result != result || math.IsInf(result, 0) && args[0] == 0 {
		py.Raise(py.ValueError, "math domain error")
	} else if math.IsInf(result, 0) {
		py.Raise(py.OverflowError, "math range error")
	}
	return py.Float(result)
}

func mathModule() py.Members {
	members := py.Members{
		"pi": py.Float(math.Pi), "e": py.Float(math.E), "tau": py.Float(2 * math.Pi), "inf": py.Float(math.Inf(1)), "nan": py.Float(math.NaN()),
		"isnan(x) bool":    func(x py.Value) py.Value { return py.Bool(math.IsNaN(x.Float())) },
		"isinf(x) bool":    func(x py.Value) py.Value { return py.Bool(math.IsInf(x.Float(), 0)) },
		"isfinite(x) bool": func(x py.Value) py.Value { return py.Bool(x.Float()-x.Float() == 0) },
		"fsum(seq) float":  exactSum,
		"log(x, base=) float": func(x, base py.Value) py.Value {
			if base.Given() {
				return py.Div(logarithm(x, rounded.Log), logarithm(base, rounded.Log))
			}
			return logarithm(x, rounded.Log)
		},
		"log2(x) float":             func(x py.Value) py.Value { return logarithm(x, rounded.Log2) },
		"log10(x) float":            func(x py.Value) py.Value { return logarithm(x, rounded.Log10) },
		"hypot(*coordinates) float": norm,
		"dist(p, q) float": func(p, q py.Value) py.Value {
			return norm(py.Builtin("map").Call(operatorClass.Value().Attr("sub"), p, py.ListOf(q.Unpack(py.Len(p)))))
		},
		"isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0) bool": func(a, b, relative, absolute py.Value) py.Value {
			x, y := a.Float(), b.Float()
			return py.Bool(x == y || !math.IsInf(x-y, 0) && math.Abs(x-y) <= max(relative.Float()*max(math.Abs(x), math.Abs(y)), absolute.Float()))
		},
	}
	const radian = math.Pi / 180
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "exp": rounded.Exp, "fabs": math.Abs, "sin": rounded.Sin, "cos": rounded.Cos, "tan": rounded.Tan,
		"asin": rounded.Asin, "acos": rounded.Acos, "atan": rounded.Atan, "tanh": math.Tanh, "log1p": math.Log1p, "expm1": math.Expm1, "erf": math.Erf,
		"radians": func(x float64) float64 { return x * radian }, "degrees": func(x float64) float64 { return x * (1 / radian) },
	} {
		members[name+"(x) float"] = func(x py.Value) py.Value { return checked(f(x.Float()), x.Float()) }
	}
	for name, f := range map[string]func(x, y float64) float64{"pow": rounded.Pow, "atan2": rounded.Atan2, "fmod": math.Mod, "copysign": math.Copysign} {
		members[name+"(x, y) float"] = func(x, y py.Value) py.Value { return checked(f(x.Float(), y.Float()), x.Float(), y.Float()) }
	}
	return members.And(integerMath())
}

func logarithm(x py.Value, log func(float64) float64) py.Value {
	if py.Le(x, py.Int(0)) {
		py.Raise(py.ValueError, "expected a positive input")
	} else if x.IsInt() && x.Big().BitLen() > 1023 {
		mantissa := new(big.Float)
		exponent := new(big.Float).SetInt(x.Big()).MantExp(mantissa)
		fraction, _ := mantissa.Float64()
		return py.Float(log(fraction) + float64(log(2)*float64(exponent)))
	}
	return py.Float(log(x.Float()))
}

func integerMath() py.Members {
	natural := func(n py.Value) int64 {
		if n.Int() < 0 || n.Int() > 1<<22 {
			py.Raise(py.ValueError, "expected a number from 0 to %d", 1<<22)
		}
		return int64(n.Int())
	}
	gcd := func(a, b py.Value) py.Value { return py.Big(new(big.Int).GCD(nil, nil, a.Big(), b.Big())) }
	members := py.Members{
		"factorial(n) int": func(n py.Value) py.Value { return py.Big(new(big.Int).MulRange(1, natural(n))) },
		"comb(n, k) int":   func(n, k py.Value) py.Value { return py.Big(new(big.Int).Binomial(natural(n), natural(k))) },
		"isqrt(n) int": func(n py.Value) py.Value {
			natural(py.Int(n.Big().Sign()))
			return py.Big(new(big.Int).Sqrt(n.Big()))
		},
		"gcd(*integers) int":         func(all py.Value) py.Value { return Fold(all, py.Int(0), gcd) },
		"prod(iterable, *, start=1)": func(all, start py.Value) py.Value { return Fold(all, start, py.Mul) },
	}
	for name, f := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc} {
		members[name+"(x) int"] = func(x py.Value) py.Value {
			if !x.IsInt() {
				x = py.Float(f(x.Float()))
			}
			return py.ToInt(x)
		}
	}
	return members
}

// Fold merges items into a total. It starts from the first item if that is not given.
func Fold(items, total py.Value, f func(a, b py.Value) py.Value) py.Value {
	items.Each(func(item py.Value) {
		if total.Given() {
			item = f(total, item)
		}
		total = item
	})
	return total
}

// exact returns a number as a fraction.
func exact(x py.Value) *big.Rat {
	if x.IsInt() {
		return new(big.Rat).SetInt(x.Big())
	}
	r := new(big.Rat).SetFloat64(x.Float())
	if r == nil {
		py.Refuse("an exact sum with %s in it", x)
	}
	return r
}

// sums returns how many numbers there are, their exact sum and that of their squares, and whether all are ints.
func sums(numbers py.Value, squared bool) (n int64, total, squares *big.Rat, whole bool) {
	total, squares, whole = new(big.Rat), new(big.Rat), true
	numbers.Each(func(x py.Value) {
		r := exact(x)
		if total.Add(total, r); squared {
			squares.Add(squares, r.Mul(r, r))
		}
		n, whole = n+1, whole && x.IsInt()
	})
	return n, total, squares, whole
}

// nearest returns a fraction as an int if that may be and is exact, and else as a float.
func nearest(r *big.Rat, whole bool) py.Value {
	if whole && r.IsInt() {
		return py.Big(r.Num())
	}
	x, _ := r.Float64()
	return py.Float(x)
}

func root(r *big.Rat) py.Value {
	x := new(big.Float).SetPrec(160).SetRat(r)
	result, _ := x.Sqrt(x).Float64()
	return py.Float(result)
}

func exactSum(numbers py.Value) py.Value {
	numbers = floats(numbers)
	if sum := unbounded(numbers); sum != 0 {
		if math.IsNaN(sum) && !slices.ContainsFunc(numbers.Items(), func(x py.Value) bool { return math.IsNaN(x.Float()) }) {
			py.Raise(py.ValueError, "-inf + inf in fsum")
		}
		return py.Float(sum)
	}
	_, total, _, _ := sums(numbers, false)
	sum := nearest(total, false)
	if math.IsInf(sum.Float(), 0) {
		py.Raise(py.OverflowError, "intermediate overflow in fsum")
	}
	return sum
}

// unbounded returns the sum of the infinities and NaNs in a list, or 0.
func unbounded(numbers py.Value) (sum float64) {
	for _, x := range numbers.Items() {
		if x.IsFloat() && (math.IsInf(x.Float(), 0) || math.IsNaN(x.Float())) {
			sum += x.Float()
		}
	}
	return sum
}

func norm(numbers py.Value) py.Value {
	_, _, squares, _ := sums(floats(numbers), true)
	return root(squares)
}

func floats(numbers py.Value) py.Value {
	all := py.List()
	numbers.Each(func(x py.Value) { all.Append(py.Float(x.Float())) })
	return all
}

var statisticsError = new(py.Class)

func need(n, least int, what string) {
	if n < least {
		py.Raise(statisticsError, "%s requires at least %s", what, []string{"one data point", "two data points"}[least-1])
	}
}

// variance divides by less fewer than the count.
func variance(data py.Value, less int64, name string) (r *big.Rat, whole bool) {
	n, total, squares, whole := sums(data, true)
	need(int(n), int(less)+1, name)
	total.Mul(total, total).Quo(total, big.NewRat(n, 1))
	return squares.Sub(squares, total).Quo(squares, big.NewRat(n-less, 1)), whole
}

func statisticsModule() py.Members {
	middle := func(data py.Value) (low, high py.Value, odd bool) {
		sorted := py.Sorted(data.Items(), py.None, false)
		if len(sorted) == 0 {
			py.Raise(statisticsError, "no median for empty data")
		}
		return sorted[(len(sorted)-1)/2], sorted[len(sorted)/2], len(sorted)%2 == 1
	}
	return py.Members{
		"StatisticsError": statisticsError,
		"mean(data)": func(data py.Value) py.Value {
			data = py.ToList(data)
			if sum := unbounded(data); sum != 0 {
				return py.Float(sum)
			}
			n, total, _, whole := sums(data, false)
			need(int(n), 1, "mean")
			return nearest(total.Quo(total, big.NewRat(n, 1)), whole)
		},
		"fmean(data) float": func(data py.Value) py.Value {
			data = py.ToList(data)
			need(py.Len(data), 1, "fmean")
			return py.Div(exactSum(data), py.Int(py.Len(data)))
		},
		"median(data)": func(data py.Value) py.Value {
			low, high, odd := middle(data)
			if odd {
				return low
			}
			return py.Div(py.Add(low, high), py.Int(2))
		},
		"median_low(data)":  func(data py.Value) py.Value { low, _, _ := middle(data); return low },
		"median_high(data)": func(data py.Value) py.Value { _, high, _ := middle(data); return high },
		"mode(data)": func(data py.Value) py.Value {
			counts := counterClass.Value().Call(data.Iter().Value())
			need(py.Len(counts), 1, "mode")
			return counts.Method("most_common", py.Int(1)).At(0).At(0)
		},
		"variance(data)":     func(data py.Value) py.Value { return nearest(variance(data, 1, "variance")) },
		"pvariance(data)":    func(data py.Value) py.Value { return nearest(variance(data, 0, "pvariance")) },
		"stdev(data) float":  func(data py.Value) py.Value { r, _ := variance(data, 1, "stdev"); return root(r) },
		"pstdev(data) float": func(data py.Value) py.Value { r, _ := variance(data, 0, "pstdev"); return root(r) },
	}
}
