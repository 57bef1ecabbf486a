package py

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gospark-shell/gospark/stdlib/internal/rounded"
)

// Each operator tries two ints and two floats first, and leaves the rest to binary.

// Add is a + b.
func Add(a, b Value) Value {
	if a.isInt() && b.isInt() {
		if sum := a.int() + b.int(); (sum^a.int())&(sum^b.int()) >= 0 {
			return Int(sum)
		}
	} else if a.isFloat() && b.isFloat() {
		return Float(a.float() + b.float())
	}
	return binary(add, a, b)
}

// Sub is a - b.
func Sub(a, b Value) Value {
	if a.isInt() && b.isInt() {
		if rest := a.int() - b.int(); (a.int()^b.int())&(rest^a.int()) >= 0 {
			return Int(rest)
		}
	} else if a.isFloat() && b.isFloat() {
		return Float(a.float() - b.float())
	}
	return binary(sub, a, b)
}

// Mul is a * b.
func Mul(a, b Value) Value {
	if a.isInt() && b.isInt() {
		high, low := bits.Mul64(a.n, b.n)
		if int(high)-a.int()>>63&b.int()-b.int()>>63&a.int() == int(low)>>63 {
			return Int(int(low))
		}
	} else if a.isFloat() && b.isFloat() {
		return Float(a.float() * b.float())
	}
	return binary(mul, a, b)
}

// Div is a / b.
func Div(a, b Value) Value {
	if b.isFloat() && a.isFloat() && b.float() != 0 {
		return Float(a.float() / b.float())
	}
	return binary(div, a, b)
}

// Quotient is x / y for plain floats.
func Quotient(x, y float64) float64 {
	if y == 0 {
		Raise(ZeroDivisionError, "division by zero")
	}
	return x / y
}

// OldDiv is a / b in a sample that is written for Python 2, whose author may have meant either kind of division.
func OldDiv(a, b Value) Value {
	if a.IsInt() && b.IsInt() {
		Refuse("/ between integers, which Python 2 rounds down and Python 3 does not,")
	}
	return Div(a, b)
}

// FloorDiv is a // b.
func FloorDiv(a, b Value) Value {
	if a.isInt() && b.isInt() && b.int() > 0 {
		return Int(a.int()/b.int() + a.int()%b.int()>>63)
	}
	return binary(floorDiv, a, b)
}

// Mod is a % b.
func Mod(a, b Value) Value {
	if a.isInt() && b.isInt() && b.int() > 0 {
		if (a.n|b.n)>>32 == 0 { // which many processors divide several times as fast
			return Int(int(uint32(a.n) % uint32(b.n)))
		}
		rest := a.int() % b.int()
		return Int(rest + rest>>63&b.int())
	} else if a.kind() == strKind {
		return Str(percent(a.text(), b))
	}
	return binary(mod, a, b)
}

// Pow is a ** b.
func Pow(a, b Value) Value {
	if b == Int(2) && (a.isInt() || a.isFloat() && math.Abs(a.float()) < 1e150) {
		return Mul(a, a)
	}
	return binary(pow, a, b)
}

// And is a & b.
func And(a, b Value) Value {
	if a.isInt() && b.isInt() {
		return Int(a.int() & b.int())
	}
	return binary(and, a, b)
}

// Or is a | b.
func Or(a, b Value) Value {
	if a.isInt() && b.isInt() {
		return Int(a.int() | b.int())
	}
	if b.kind() == classKind && (a.kind() == classKind || a.Class() == unionClass) {
		return unionClass.Wrap(Pair(a, b))
	}
	return binary(or, a, b)
}

// Xor is a ^ b.
func Xor(a, b Value) Value {
	if a.isInt() && b.isInt() {
		return Int(a.int() ^ b.int())
	}
	return binary(xor, a, b)
}

// Shl is a << b.
func Shl(a, b Value) Value {
	if a.isInt() && b.isInt() && b.n < 63 && a.int()<<b.n>>b.n == a.int() {
		return Int(a.int() << b.n)
	}
	return binary(shl, a, b)
}

// Shr is a >> b.
func Shr(a, b Value) Value {
	if a.isInt() && b.isInt() && b.int() >= 0 {
		return Int(a.int() >> b.n)
	}
	return binary(shr, a, b)
}

// Neg is -v.
func Neg(v Value) Value {
	if v.isFloat() {
		return Float(-v.float())
	} else if v.IsInt() {
		return Sub(Int(0), v)
	}
	return unary(v, "__neg__", "unary -")
}

// Pos is +v.
func Pos(v Value) Value {
	if v.isNumber() {
		return Mul(v, Int(1))
	}
	return unary(v, "__pos__", "unary +")
}

// Invert is ~v.
func Invert(v Value) Value {
	if v.IsInt() {
		return Sub(Int(-1), v)
	}
	return unary(v, "__invert__", "unary ~")
}

// Abs is abs(v).
func Abs(v Value) Value {
	switch {
	case v.isFloat():
		return Float(math.Abs(v.float()))
	case !v.IsInt():
		return unary(v, "__abs__", "abs()")
	case Lt(v, Int(0)):
		return Neg(v)
	}
	return Pos(v)
}

func unary(v Value, method, symbol string) Value {
	result, ok := v.special(method)
	if !ok {
		Raise(TypeError, "bad operand type for %s: '%s'", symbol, v.TypeName())
	}
	return result
}

// arithmetic is binary for two numbers. It gives the zero Value for an operator that they do not have.
func arithmetic(op operator, a, b Value) Value {
	const exactly = 1 << 53 // an int below it is a float too
	fits := func(v Value) bool { return v.isInt() && uint64(v.int()+exactly) < 2*exactly }
	switch {
	case op >= div && op <= mod && !b.Truth():
		panic(Error(ZeroDivisionError, "division by zero"))
	case a.isFloat() || b.isFloat() || op == pow && Lt(b, Int(0)) || op == div && fits(a) && fits(b):
		return floatArithmetic(op, a.Float(), b.Float())
	case a.kind() == boolKind && b.kind() == boolKind && op >= and && op <= xor:
		return Bool(bigArithmetic(op, a.Big(), b.Big()).Truth())
	}
	return bigArithmetic(op, a.Big(), b.Big())
}

func floatArithmetic(op operator, x, y float64) Value {
	switch op {
	case add:
		return Float(x + y)
	case sub:
		return Float(x - y)
	case mul:
		return Float(x * y)
	case div:
		return Float(x / y)
	case floorDiv:
		quotient, _ := divideFloats(x, y)
		return Float(quotient)
	case mod:
		_, rest := divideFloats(x, y)
		return Float(rest)
	case pow:
		return Float(power(x, y))
	}
	return Value{}
}

// divideFloats is divmod. The rest has the sign of y.
func divideFloats(x, y float64) (quotient, rest float64) {
	rest = math.Mod(x, y)
	if quotient = (x - rest) / y; rest == 0 {
		rest = math.Copysign(0, y)
	} else if rest < 0 != (y < 0) {
		quotient, rest = quotient-1, rest+y
	}
	if quotient == 0 {
		return math.Copysign(0, x/y), rest
	}
	return math.Ceil(quotient - 0.5), rest
}

func power(x, y float64) float64 {
	result, finite := rounded.Pow(x, y), !math.IsInf(x, 0) && !math.IsInf(y, 0)
	switch {
	case x == 0 && y < 0 && finite:
		Raise(ZeroDivisionError, "zero to a negative power")
	case result != result && x == x && y == y:
		Refuse("a complex number, such as the root of one below zero,")
	case math.IsInf(result, 0) && finite:
		Raise(OverflowError, "(34, 'Numerical result out of range')")
	}
	return result
}

// mostBits is the size of the largest int that one operation makes.
const mostBits = 1 << 26

func checkBits(n float64) {
	if n > mostBits {
		Raise(MemoryError, "this int would have more than %d bits", mostBits)
	}
}

func bigArithmetic(op operator, x, y *big.Int) Value {
	z := new(big.Int)
	switch op {
	case add:
		z.Add(x, y)
	case sub:
		z.Sub(x, y)
	case mul:
		checkBits(float64(x.BitLen() + y.BitLen()))
		z.Mul(x, y)
	case div:
		return divideInts(x, y)
	case floorDiv, mod:
		_, rest := z.QuoRem(x, y, new(big.Int))
		if rest.Sign() != 0 && rest.Sign() != y.Sign() {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, y)
		}
		if op == mod {
			z = rest
		}
	case pow:
		checkBits(float64(x.BitLen()-1) * Big(y).Float())
		z.Exp(x, y, nil)
	case and:
		z.And(x, y)
	case or:
		z.Or(x, y)
	case xor:
		z.Xor(x, y)
	case shl, shr:
		return shift(op, x, Big(y).Int())
	}
	return Big(z)
}

func divideInts(x, y *big.Int) Value {
	quotient, _ := new(big.Rat).SetFrac(x, y).Float64()
	if math.IsInf(quotient, 0) {
		Raise(OverflowError, "integer division result too large for a float")
	} else if x.Sign() == 0 {
		return Float(math.Copysign(0, float64(y.Sign())))
	}
	return Float(quotient)
}

func shift(op operator, x *big.Int, by int) Value {
	if by < 0 {
		Raise(ValueError, "negative shift count")
	} else if op == shr {
		return Big(new(big.Int).Rsh(x, uint(by)))
	}
	checkBits(float64(by))
	return Big(new(big.Int).Lsh(x, uint(by)))
}
