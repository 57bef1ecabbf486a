package py

import (
	byteorder "encoding/binary"
	"hash/maphash"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// modulus is the prime by which numbers are hashed, so that equal ones of any type agree.
const modulus = 1<<61 - 1

// Hash is hash(v).
func Hash(v Value) int { return hash(v, 0) }

func hash(v Value, depth int) (h int) {
	switch v.kind() {
	case intKind, boolKind:
		h = v.Int() % modulus
	case bigKind:
		h = int(new(big.Int).Rem(v.Big(), big.NewInt(modulus)).Int64())
	case floatKind:
		h = hashFloat(v.float())
	case noneKind:
		return 0xfca86420
	case strKind, bytesKind:
		h = sipHash(v.storedForm())
	case tupleKind:
		h = hashTuple(v.tuple(), deeper(depth))
	case setKind:
		h = v.set().hash()
	case classKind:
		h = sipHash(v.class().name)
	case listKind, dictKind:
		panic(unhashable(v))
	case objectKind:
		return hashObject(v, depth)
	default:
		h = int(uintptr(v.p) >> 4)
	}
	if h == -1 { // which stands for an error in C
		return -2
	}
	return h
}

func unhashable(v Value) *Exception { return Error(TypeError, "unhashable type: '%s'", v.TypeName()) }

func hashObject(v Value, depth int) int {
	if h, ok := v.special("__hash__"); ok {
		if h.isInt() && h.int() != -1 {
			return h.int()
		}
		return Hash(h)
	} else if v.Class().find("__hash__") == None {
		panic(unhashable(v))
	} else if base := v.Base(); base.isContainer() {
		return hash(base, depth)
	}
	return int(uintptr(v.p) >> 4)
}

func hashFloat(x float64) int {
	if math.IsInf(x, 0) {
		return int(math.Copysign(314159, x))
	} else if x != x {
		return 0
	}
	// x is a whole number times a power of two, and multiplying by two modulo the prime turns 61 bits round.
	fraction, exponent := math.Frexp(math.Abs(x))
	whole, turn := uint64(fraction*(1<<53)), ((exponent-53)%61+61)%61
	h := int((whole<<turn | whole>>(61-turn)) & modulus)
	if x < 0 {
		return -h
	}
	return h
}

// hashTuple is a round of xxHash for each item.
func hashTuple(items []Value, depth int) int {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	h := uint64(prime5)
	for _, item := range items {
		h = bits.RotateLeft64(h+uint64(hash(item, depth))*prime2, 31) * prime1
	}
	if h += uint64(len(items)) ^ (prime5 ^ 3527539); int(h) == -1 {
		return 1546275796
	}
	return int(h)
}

// storedForm returns a str as CPython keeps it: with one, two or four bytes for each character, as the widest needs.
func (v Value) storedForm() string {
	if v.n&asciiBit != 0 || v.kind() == bytesKind {
		return v.text()
	}
	runes := []rune(v.text())
	widest, stored := slices.Max(runes), make([]byte, 0, 4*len(runes))
	for _, r := range runes {
		switch {
		case widest < 1<<8:
			stored = append(stored, byte(r))
		case widest < 1<<16:
			stored = byteorder.LittleEndian.AppendUint16(stored, uint16(r))
		default:
			stored = byteorder.LittleEndian.AppendUint32(stored, uint32(r))
		}
	}
	return string(stored)
}

// sipHash is SipHash-1-3 with a key of zeros.
func sipHash(s string) int {
	if s == "" {
		return 0
	}
	a, b, c, d := uint64(0x736f6d6570736575), uint64(0x646f72616e646f6d), uint64(0x6c7967656e657261), uint64(0x7465646279746573)
	last := uint64(len(s)) << 56
	for ; len(s) >= 8; s = s[8:] {
		m := word(s)
		a, b, c, d = sipRound(a, b, c, d^m)
		a ^= m
	}
	for i := range len(s) {
		last |= uint64(s[i]) << (8 * i)
	}
	a, b, c, d = sipRound(a, b, c, d^last)
	a, b, c, d = sipRound(sipRound(sipRound(a^last, b, c^0xff, d)))
	return int(a ^ b ^ c ^ d)
}

func sipRound(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, c = a+b, c+d
	b, d = bits.RotateLeft64(b, 13)^a, bits.RotateLeft64(d, 16)^c
	c, a = c+b, bits.RotateLeft64(a, 32)+d
	return a, bits.RotateLeft64(b, 17) ^ c, bits.RotateLeft64(c, 32), bits.RotateLeft64(d, 21) ^ a
}

// PortableHash is the hash by which PySpark places a key.
func PortableHash(v Value) int {
	if v == None {
		return 0
	} else if v.Base().kind() != tupleKind {
		return Hash(v)
	}
	h, items := 0x345678, v.Base().tuple()
	for _, item := range items {
		h = (h ^ PortableHash(item)) * 1000003 & math.MaxInt64
	}
	return h ^ len(items)
}

var seed = maphash.MakeSeed()

// quickHash agrees with Eq as Hash does. It serves the tables whose order does not show.
func quickHash(v Value, depth int) (h uint64) {
	switch v.kind() {
	case strKind:
		return maphash.String(seed, v.text())
	case tupleKind:
		for _, item := range v.tuple() {
			h = h*31 + quickHash(item, deeper(depth))
		}
	case objectKind:
		if base := v.Base(); base.kind() == tupleKind && !v.Class().find("__hash__").Given() {
			return quickHash(base, depth)
		}
		fallthrough
	default:
		h = uint64(hash(v, depth))
	}
	high, low := bits.Mul64(h^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return high ^ low
}

// ID is id(v).
func ID(v Value) int { return int(uintptr(v.p)) ^ int(v.n&lengthMask) }
