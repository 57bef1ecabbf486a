package parquet

import (
	"encoding/binary"
	"unsafe"

	"github.com/parquet-go/bitpack"
)

// padding is the spare capacity that a page's bytes must have, since unpacking bits reads past their end.
const padding = 64

// runs decodes levels, codes and bools, a few at a time. They come in runs, each of one
// repeated number or of numbers packed in bits. The library can only decode them all.
type runs struct {
	data  []byte // the runs still to come
	width int

	left     int // in the present run
	repeated int32
	packed   []byte // nil if the run repeats
	at       int    // how many of the packed have been read
}

func newRuns(data []byte, width int) runs {
	if width > 32 {
		panic(errDamaged)
	}
	return runs{data: data, width: width}
}

// next returns how many of n numbers are in the present run, which it starts if need be.
func (r *runs) next(n int) int {
	for r.left == 0 {
		r.start()
	}
	return min(n, r.left)
}

func (r *runs) start() {
	head, size := binary.Uvarint(r.data)
	if size <= 0 || head >= 1<<32 {
		panic(errDamaged)
	}
	data, count := r.data[size:], int(head>>1)
	r.left, r.repeated, r.packed, r.at = count, 0, nil, 0
	switch {
	case head&1 == 0:
		size = (r.width + 7) / 8
		for i, b := range data[:size] {
			r.repeated |= int32(b) << (8 * i)
		}
	case r.width == 0:
		size, r.left = 0, 8*count
	default:
		size = min(count*r.width, len(data)) // some writers end the last group early
		r.left, r.packed = 8*count, data[:cap(data)]
		if size == len(data) {
			r.left = 8 * size / r.width
		}
	}
	r.data = data[size:]
}

// read fills out.
func (r *runs) read(out []int32) {
	for len(out) > 0 {
		if r.left == 0 {
			if out = r.readShort(out); len(out) == 0 {
				return
			}
		}
		n := r.next(len(out))
		switch odd := r.at % 8; {
		case r.packed == nil:
			for i := range out[:n] {
				out[i] = r.repeated
			}
		case odd > 0:
			var eight [8]int32
			bitpack.Unpack(eight[:], r.packed[r.at/8*r.width:], uint(r.width))
			n = copy(out[:n], eight[odd:])
		default:
			bitpack.Unpack(out[:n], r.packed[r.at/8*r.width:], uint(r.width))
		}
		out, r.left, r.at = out[n:], r.left-n, r.at+n
	}
}

// readShort reads the short repeated runs that come next, and returns the rest of out. It
// writes past the end of each, so that it needs no branch on their lengths.
func (r *runs) readShort(out []int32) []int32 {
	const short = 16
	data, size := r.data, 1+(r.width+7)/8
	mask := uint32(1<<(8*(size-1)) - 1)
	for len(out) >= short && len(data) >= 5 && data[0]&1 == 0 && data[0] <= 2*short {
		x := uint64(binary.LittleEndian.Uint32(data[1:]) & mask)
		x |= x << 32
		pairs := (*[short / 2]uint64)(unsafe.Pointer(&out[0]))
		pairs[0], pairs[1], pairs[2], pairs[3], pairs[4], pairs[5], pairs[6], pairs[7] = x, x, x, x, x, x, x, x
		out, data = out[data[0]>>1:], data[size:]
	}
	r.data = data
	return out
}

func (r *runs) skip(n int) {
	for n > 0 {
		some := r.next(n)
		n, r.left, r.at = n-some, r.left-some, r.at+some
	}
}

// skipIfAll skips n numbers if they are plainly all x, and reports whether they were.
func (r *runs) skipIfAll(n int, x int32) bool {
	if r.next(n) < n || r.packed != nil || r.repeated != x {
		return false
	}
	r.left -= n
	return true
}
