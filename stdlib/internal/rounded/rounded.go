// Package rounded has elementary functions whose results are, all but always, the nearest float to the true one.
// The C library's are too, which Python calls. Those of package math may be a unit off, and that shows in print.
package rounded

import "math"

// wide is a number of about 106 bits: the sum of two floats.
type wide struct{ high, low float64 }

func sum(a, b float64) wide {
	s := a + b
	part := s - a
	return wide{s, (a - (s - part)) + (b - part)}
}

func (a wide) plus(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	p := float64(a.high * b.high)
	return sum(p, math.FMA(a.high, b.high, -p)+(a.high*b.low+a.low*b.high))
}

func (a wide) over(b wide) wide {
	q := a.high / b.high
	return sum(q, a.plus(b.times(wide{-q, 0})).high/b.high)
}

var (
	one    = wide{1, 0}
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	ln10   = wide{math.Ln10, -2.1707562233822494e-16}
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
)

// exp returns e**x as a number near 1 and a power of two.
func exp(x wide) (wide, int) {
	const halvings = 6
	k := math.Round(x.high / math.Ln2)
	r := x.plus(ln2.times(wide{-k, 0}))
	r = wide{r.high / (1 << halvings), r.low / (1 << halvings)}
	h := r.high // past the square, the terms of the series are too small to need more than a float
	tail := h * h * h * (1.0/6 + h*(1.0/24+h*(1.0/120+h*(1.0/720+h*(1.0/5040+h/40320)))))
	less1 := r.plus(r.times(wide{r.high / 2, r.low / 2})).plus(wide{tail, 0})
	for range halvings {
		less1 = less1.times(less1.plus(wide{2, 0}))
	}
	return less1.plus(one), int(k)
}

// log improves on a first guess by a step of Newton's method.
func log(x float64) wide {
	guess := math.Log(x)
	e, k := exp(wide{-guess, 0})
	return wide{guess, 0}.plus(e.times(wide{math.Ldexp(x, k), 0}).plus(wide{-1, 0}))
}

// isOrdinary reports whether x is far from zero and from infinity.
func isOrdinary(x float64) bool { return 1e-290 < x && x < 1e290 }

// Exp returns e**x.
func Exp(x float64) float64 {
	if !(math.Abs(x) < 700) {
		return math.Exp(x)
	}
	e, k := exp(wide{x, 0})
	return math.Ldexp(e.high, k)
}

func logarithm(x float64, unit wide, rough func(float64) float64) float64 {
	if !isOrdinary(x) {
		return rough(x)
	}
	return log(x).over(unit).high
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logarithm(x, one, math.Log) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logarithm(x, ln2, math.Log2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logarithm(x, ln10, math.Log10) }

// Pow returns x**y.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if y == 2 || y == 0.5 || !isOrdinary(math.Abs(rough)) || !isOrdinary(math.Abs(x)) || !isOrdinary(math.Abs(y)) {
		return rough
	}
	if n := int(y); float64(n) == y && 0 < n && n <= 64 { // which is exact where it can be, so that a tie is seen as one
		power := one
		for square := (wide{x, 0}); n > 0; n, square = n/2, square.times(square) {
			if n%2 == 1 {
				power = power.times(square)
			}
		}
		return power.high
	}
	e, k := exp(log(math.Abs(x)).times(wide{y, 0}))
	return math.Copysign(math.Ldexp(e.high, k), rough)
}

// sine returns that of x and some quarter turns more.
func sine(x float64, quarters int) wide {
	k := math.Round(x / halfPi.high)
	r := wide{x, 0}.plus(wide{halfPi.high, 0}.times(wide{-k, 0})).plus(wide{halfPi.low, -1.4973849048591698e-33}.times(wide{-k, 0}))
	quarters += int(k)
	term, n := r, 1.0
	if quarters&1 == 1 {
		term, n = one, 0
	}
	total, square := term, r.times(r)
	for ; math.Abs(term.high) > 1e-23*math.Abs(total.high); n += 2 {
		term = term.times(square).over(wide{-(n + 1) * (n + 2), 0})
		total = total.plus(term)
	}
	if quarters&2 == 2 {
		return wide{-total.high, -total.low}
	}
	return total
}

func isModest(x float64) bool { return math.Abs(x) > 1e-9 && math.Abs(x) < 1e9 }

// Sin returns the sine.
func Sin(x float64) float64 {
	if !isModest(x) {
		return math.Sin(x)
	}
	return sine(x, 0).high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !isModest(x) {
		return math.Cos(x)
	}
	return sine(x, 1).high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !isModest(x) {
		return math.Tan(x)
	}
	return sine(x, 0).over(sine(x, 1)).high
}

// angle returns that of a point. What a first guess misses by is small enough to be its own tangent.
func angle(y, x wide) float64 {
	guess := math.Atan2(y.high, x.high)
	if !isModest(guess) || !isOrdinary(math.Hypot(x.high, y.high)) {
		return guess
	}
	sin, cos := sine(guess, 0), sine(guess, 1)
	return guess + y.times(cos).plus(x.times(wide{-sin.high, -sin.low})).high/(x.high*cos.high+y.high*sin.high)
}

// otherLeg returns the square root of 1 - x*x.
func otherLeg(x float64) wide {
	square := sum(1, x).times(sum(1, -x))
	root := math.Sqrt(square.high)
	if !(root > 0) {
		return wide{root, 0}
	}
	return sum(root, (math.FMA(-root, root, square.high)+square.low)/(2*root))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 { return angle(wide{y, 0}, wide{x, 0}) }

// Atan returns the arctangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the arcsine.
func Asin(x float64) float64 { return angle(wide{x, 0}, otherLeg(x)) }

// Acos returns the arccosine.
func Acos(x float64) float64 { return angle(otherLeg(x), wide{x, 0}) }
