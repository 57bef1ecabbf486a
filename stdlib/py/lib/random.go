package lib

import (
	"crypto/sha512"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/internal/rounded"
	"github.com/gospark-shell/gospark/stdlib/py"
)

var randomClass = new(py.Class)

func init() {
	randomClass.Define("random.Random", randomMembers)
	Define("random", randomModule)
}

// Twister is the Mersenne Twister, used as Python uses it, so that a seed gives the same numbers.
type Twister struct {
	state    [624]uint32
	at       int
	spare    float64 // the second of a pair from gauss
	hasSpare bool
}

// Copy implements py.Copier.
func (t *Twister) Copy() any { return new(*t) }

// NewTwister is random.Random(seed).
func NewTwister(seed py.Value) *Twister {
	var n *big.Int
	switch {
	case seed == py.None:
		n = new(big.Int).SetUint64(rand.Uint64())
	case seed.IsInt():
		n = new(big.Int).Abs(seed.Big())
	case seed.IsStr():
		digest := sha512.Sum512([]byte(seed.Text()))
		n = new(big.Int).SetBytes(append([]byte(seed.Text()), digest[:]...))
	default:
		n = new(big.Int).SetUint64(uint64(py.Hash(py.Float(seed.Float()))))
	}
	key := make([]uint32, max((n.BitLen()+31)/32, 1))
	for i := range key {
		key[i] = uint32(n.Uint64())
		n.Rsh(n, 32)
	}
	t := &Twister{at: 624}
	t.seed(key)
	return t
}

func (t *Twister) seed(key []uint32) {
	s, i := &t.state, 1
	mixed := func(factor uint32) uint32 { return (s[i-1] ^ s[i-1]>>30) * factor }
	step := func() {
		if i++; i == len(s) {
			s[0], i = s[len(s)-1], 1
		}
	}
	for s[0] = 19650218; i < len(s); i++ {
		s[i] = mixed(1812433253) + uint32(i)
	}
	i = 1
	for k := range max(len(s), len(key)) {
		s[i] = s[i] ^ mixed(1664525) + key[k%len(key)] + uint32(k%len(key))
		step()
	}
	for range len(s) - 1 {
		s[i] = s[i] ^ mixed(1566083941) - uint32(i)
		step()
	}
	s[0] = 1 << 31
}

func (t *Twister) next() uint32 {
	s := &t.state
	if t.at == len(s) {
		for i := range s {
			y := s[i]&(1<<31) | s[(i+1)%len(s)]&(1<<31-1)
			s[i] = s[(i+397)%len(s)] ^ y>>1 ^ y&1*0x9908b0df
		}
		t.at = 0
	}
	y := s[t.at]
	t.at++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Random returns a number from 0 up to 1.
func (t *Twister) Random() float64 {
	return float64(uint64(t.next()>>5)<<26|uint64(t.next()>>6)) / (1 << 53)
}

func (t *Twister) bits(k int) (n uint64) {
	for shift := 0; shift < k; shift += 32 {
		n |= uint64(t.next()>>max(32-(k-shift), 0)) << shift
	}
	return n
}

// Below returns a number from 0 up to n, which is above 0.
func (t *Twister) Below(n uint64) int {
	for {
		if drawn := t.bits(bits.Len64(n)); drawn < n {
			return int(drawn)
		}
	}
}

// Exponential is expovariate.
func (t *Twister) Exponential(rate float64) float64 { return -rounded.Log(1-t.Random()) / rate }

// Shuffle shuffles a list.
func (t *Twister) Shuffle(items py.Value) {
	for i := py.Len(items) - 1; i > 0; i-- {
		j := t.Below(uint64(i + 1))
		a, b := items.At(i), items.At(j)
		items.Set(py.Int(i), b)
		items.Set(py.Int(j), a)
	}
}

func (t *Twister) choice(items py.Value) py.Value {
	if !items.Truth() {
		py.Raise(py.IndexError, "Cannot choose from an empty sequence")
	}
	return items.At(t.Below(uint64(py.Len(items))))
}

func (t *Twister) between(start, stop, step int) py.Value {
	if start >= stop && step > 0 {
		py.Raise(py.ValueError, "empty range in randrange(%d, %d)", start, stop)
	} else if step == 1 {
		return py.Int(start + t.Below(uint64(stop-start)))
	}
	return t.choice(py.Range(start, stop, step))
}

func (t *Twister) gauss() float64 {
	if t.hasSpare = !t.hasSpare; !t.hasSpare {
		return t.spare
	}
	angle := t.Random() * (2 * math.Pi)
	radius := math.Sqrt(-2 * rounded.Log(1-t.Random()))
	t.spare = rounded.Sin(angle) * radius
	return rounded.Cos(angle) * radius
}

// normal is by the ratio of two uniform numbers.
func (t *Twister) normal() float64 {
	for {
		u, v := t.Random(), 1-t.Random()
		if z := 1.7155277699214135 * (u - 0.5) / v; z*z/4 <= -math.Log(v) {
			return z
		}
	}
}

// sample draws from a shrinking pool, or from a large population until it gets a new one.
func (t *Twister) sample(population py.Value, k int) py.Value {
	n, small, chosen := py.Len(population), 21, py.List()
	if k < 0 || k > n {
		py.Raise(py.ValueError, "Sample larger than population or is negative")
	} else if k > 5 {
		small += 1 << (2 * int(math.Ceil(math.Log(float64(3*k))/math.Log(4))))
	}
	if n <= small {
		for pool := slices.Clone(population.Items()); len(pool) > n-k; pool = pool[:len(pool)-1] {
			j := t.Below(uint64(len(pool)))
			chosen.Append(pool[j])
			pool[j] = pool[len(pool)-1]
		}
		return chosen
	}
	for taken := map[int]bool{}; len(taken) < k; {
		if j := t.Below(uint64(n)); !taken[j] {
			taken[j] = true
			chosen.Append(population.At(j))
		}
	}
	return chosen
}

func (t *Twister) choices(population, weights py.Value, k int) py.Value {
	chosen, bounds, total := py.List(), py.List(), py.Int(0)
	if weights != py.None {
		for _, weight := range weights.Unpack(py.Len(population)) {
			total = py.Add(total, weight)
			bounds.Append(total)
		}
	}
	for range k {
		if weights == py.None {
			chosen.Append(population.At(int(t.Random() * float64(py.Len(population)))))
		} else {
			chosen.Append(population.At(min(BisectRight(bounds, py.Float(t.Random()*total.Float())), py.Len(bounds)-1)))
		}
	}
	return chosen
}

func randomMembers() py.Members {
	of := func(self py.Value) *Twister { return py.Must[*Twister](self, randomClass) }
	scaled := func(base py.Value, z float64, scale py.Value) py.Value {
		return py.Add(base, py.Mul(scale, py.Float(z)))
	}
	return py.Members{
		"__new__(cls, x=None) random.Random":       func(_, seed py.Value) py.Value { return randomClass.New(NewTwister(seed)) },
		"seed(self, a=None)":                       func(self, seed py.Value) py.Value { *of(self) = *NewTwister(seed); return py.None },
		"random(self) float":                       func(self py.Value) py.Value { return py.Float(of(self).Random()) },
		"uniform(self, a, b) float":                func(self, a, b py.Value) py.Value { return scaled(a, of(self).Random(), py.Sub(b, a)) },
		"gauss(self, mu=0, sigma=1) float":         func(self, mean, spread py.Value) py.Value { return scaled(mean, of(self).gauss(), spread) },
		"normalvariate(self, mu=0, sigma=1) float": func(self, mean, spread py.Value) py.Value { return scaled(mean, of(self).normal(), spread) },
		"expovariate(self, lambd=1) float":         func(self, rate py.Value) py.Value { return py.Float(of(self).Exponential(rate.Float())) },
		"randint(self, a, b) int": func(self, a, b py.Value) py.Value {
			if b.Int() == math.MaxInt {
				return py.Int(a.Int() + of(self).Below(uint64(b.Int()-a.Int())+1))
			}
			return of(self).between(a.Int(), b.Int()+1, 1)
		},
		"choice(self, seq)":                                    func(self, items py.Value) py.Value { return of(self).choice(items) },
		"shuffle(self, x)":                                     func(self, items py.Value) py.Value { of(self).Shuffle(items); return py.None },
		"sample(self, population, k) list":                     func(self, items, k py.Value) py.Value { return of(self).sample(items, k.Int()) },
		"choices(self, population, weights=None, *, k=1) list": func(self, items, weights, k py.Value) py.Value { return of(self).choices(items, weights, k.Int()) },
		"randrange(self, start, stop=None, step=1) int": func(self, start, stop, step py.Value) py.Value {
			if stop == py.None {
				start, stop = py.Int(0), start
			}
			return of(self).between(start.Int(), stop.Int(), step.Int())
		},
	}
}

// randomModule has the methods of the process's own generator. A function that is taken from it keeps that generator, as in Python.
func randomModule() py.Members {
	members := py.Members{"Random": randomClass}
	generator := py.Forward(func(self py.Value) py.Value {
		s := Of(self).state()
		if !s.generator.Given() {
			s.generator = randomClass.Value().Call()
		}
		return s.generator
	})
	for head := range randomMembers() {
		if name, _, _ := strings.Cut(head, "("); name != "__new__" {
			members[name] = generator
		}
	}
	return members
}
