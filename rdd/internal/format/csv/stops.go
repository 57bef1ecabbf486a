package csv

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// groupBytes is how much text is looked at at once, with a bit for each byte.
const groupBytes = 64

// findStops lists the delimiters and the ends of lines that are not in quotes. It leaves out
// the last few bytes. It reports false if it had to end at a quote that is not as RFC 4180 has it.
func (p *plainRows) findStops(text string, r *records) (regular bool) {
	if size := len(text) + 2*groupBytes; cap(p.stops) < size {
		p.stops = make([]int16, size)
	}
	stops, n := p.stops[:cap(p.stops)], 1
	stops[0], p.ends, p.doubled, regular = -1, p.ends[:0], false, true
	bytes := unsafe.Slice(unsafe.StringData(text), len(text))
	var inside uint64 // all ones within quotes
	for at := 0; at+groupBytes < len(bytes) && regular; at += groupBytes {
		found, odd := classify((*[groupBytes]byte)(bytes[at:]), r.Delimiter)
		quoted := inside
		for odd &^= found; odd != 0 && regular; odd &= odd - 1 {
			i, before := at+bits.TrailingZeros64(odd), odd&-odd-1
			switch c := bytes[i]; {
			case c == '"' && !r.NoQuotes:
				// What stands outside it must end a cell, or be the other of two quotes.
				if beside := i - 1 + int(inside&2); beside >= 0 && !r.stops[bytes[beside]] {
					regular, p.doubled = bytes[beside] == '"', true
				}
				inside, quoted = ^inside, quoted^^before
			case inside == 0 && r.stops[c]:
				p.ends = append(p.ends, int16(n+bits.OnesCount64(found&^quoted&before)))
				found |= before + 1
			}
		}
		n += listBits((*[2 * groupBytes]int16)(stops[n:]), found&^quoted, at)
	}
	p.stops = stops[:n]
	return regular
}

// placesOfBits has, for each byte, the places of its bits.
var placesOfBits = func() (places [256][8]int16) {
	for set := range places {
		for n, rest := 0, uint(set); rest != 0; n, rest = n+1, rest&(rest-1) {
			places[set][n] = int16(bits.TrailingZeros(rest))
		}
	}
	return places
}()

// listBits writes base plus the place of each bit, and some more numbers that do not count.
func listBits(out *[2 * groupBytes]int16, set uint64, base int) (n int) {
	const each = 0x0001000100010001
	counts := set - set>>1&(0x55*ones) // of each byte's bits
	counts = counts&(0x33*ones) + counts>>2&(0x33*ones)
	counts = (counts + counts>>4) & (0x0f * ones)
	for bases := uint64(base) * each; set != 0; set, counts, bases = set>>8, counts>>8, bases+8*each {
		places, to := (*[16]byte)(unsafe.Pointer(&placesOfBits[byte(set)])), (*[16]byte)(unsafe.Pointer(&out[n&(groupBytes-1)]))
		binary.NativeEndian.PutUint64(to[:], binary.NativeEndian.Uint64(places[:])+bases) // four at once
		binary.NativeEndian.PutUint64(to[8:], binary.NativeEndian.Uint64(places[8:])+bases)
		n += int(byte(counts))
	}
	return n
}

const ones, low, tops = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080

// classify has a bit for each delimiter, which is ASCII, and one for each quote or control character.
func classify(group *[groupBytes]byte, delimiter byte) (delimiters, odd uint64) {
	// With this bit turned, the quote comes just after the controls.
	const turn = ('"' ^ ' ') * ones
	spread := uint64(delimiter)*ones ^ turn
	add := func(i int) {
		word := binary.LittleEndian.Uint64(group[i:])
		ascii := (word ^ turn) & low
		delimiters = delimiters>>1 | (ascii^spread+low|word)&tops
		odd = odd>>1 | (ascii+(0x7f-' ')*ones|word)&tops
	}
	add(0)
	add(8)
	add(16)
	add(24)
	add(32)
	add(40)
	add(48)
	add(56)
	return ^transpose(delimiters), ^transpose(odd)
}

// nonzero sets the top bit of each of eight bytes that is not 0.
func nonzero(word uint64) uint64 { return word&low + low | word }

// transpose mirrors a square of eight by eight bits, so that bit i of byte j becomes bit j of byte i.
func transpose(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ t ^ t<<28
}

// stopsIn sets the top bit of each of eight bytes that ends a cell, and no other bit.
func stopsIn(word uint64, delimiter byte) uint64 {
	return ^(nonzero(word^uint64(delimiter)*ones)&nonzero(word^'\n'*ones)&nonzero(word^'\r'*ones) | low)
}
