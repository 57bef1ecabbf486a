package keyed

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Pairs is a set of pairs of a key's number and some bytes. Unlike an Index it numbers
// nothing, so it takes half the memory, has no pointer for the collector to follow, and
// never moves what it holds. Its zero value is ready for use.
type Pairs struct {
	// A slot is 0, or the top half of a pair's hash above one more than its place.
	slots []uint64
	shift uint
	// A pair is a number, a length and the bytes, and starts at a multiple of four. Its place is its
	// block above offsetBits of its offset in fours. A block that is longer than those count has one pair.
	blocks [][]byte
	n      int
	size   int64

	hashes []uint64
	warmed uint64
}

const (
	offsetBits = 18
	mostBlocks = 1<<(32-offsetBits) - 1
	pairHead   = 8
)

// Len returns the number of pairs.
func (p *Pairs) Len() int { return p.n }

// Bytes returns the memory in use. Once the set is half as large as it can be, that is more than any budget.
func (p *Pairs) Bytes() int64 {
	if len(p.blocks) > mostBlocks/2 {
		return math.MaxInt64 >> 16
	}
	return int64(8*len(p.slots)) + p.size
}

// Reserve makes room for n pairs in all.
func (p *Pairs) Reserve(n int) {
	if 8*n <= 5*len(p.slots) {
		return
	}
	size := bits.Len(uint(8*n/5) | 7)
	slots, shift := batch.Large[uint64](1<<size), uint(64-size)
	for _, slot := range p.slots { // they are nearly in the order of their new places
		if slot == 0 {
			continue
		}
		at := int(slot >> (shift & 63))
		for slots[at] != 0 {
			at = (at + 1) & (len(slots) - 1)
		}
		slots[at] = slot
	}
	p.slots, p.shift = slots, shift
}

// Add takes a value for each id, and adds one to the count of the id of each pair that is new.
func (p *Pairs) Add(ids []int32, values []string, counts []int) {
	const few = 256 // so that what they touch stays in the nearest cache
	for from := 0; from < len(ids); from += few {
		to := min(from+few, len(ids))
		p.Reserve(p.n + to - from)
		p.hash(ids[from:to], values[from:to])
		p.warm()
		p.add(ids[from:to], values[from:to], counts)
	}
}

func (p *Pairs) hash(ids []int32, values []string) {
	p.hashes = batch.Sized(p.hashes, len(ids))
	for i, s := range values {
		t := tag{b: uint64(ids[i])}
		switch data, n := unsafe.Pointer(unsafe.StringData(s)), len(s); {
		case n == 8:
			t.a = load64(data, 0)
		case uint(n-8) <= 8:
			t.a = tag{load64(data, 0), load64(data, n-8) + uint64(n)}.hash()
		default:
			t.a = batch.HashText(s)
		}
		p.hashes[i] = t.hash() &^ math.MaxUint32
	}
}

// warm reads each row's slot, and then its pair; see Index.warm.
func (p *Pairs) warm() {
	if len(p.slots) < 1<<14 || p.n == 0 {
		return
	}
	slots, shift, sum := p.slots, p.shift&63, uint64(0)
	for _, hash := range p.hashes {
		sum += slots[hash>>shift]
	}
	for _, hash := range p.hashes {
		place := slots[hash>>shift] ^ hash - 1
		if place >= math.MaxUint32 {
			place = 0
		}
		sum += uint64(p.at(uint32(place))[pairHead-1])
	}
	p.warmed = sum
}

func (p *Pairs) at(place uint32) []byte {
	return p.blocks[place>>offsetBits][place&(1<<offsetBits-1)*4:]
}

func decodePair(data []byte) (id int32, value string) {
	head := binary.LittleEndian.Uint64(data)
	return int32(head), unsafe.String(unsafe.SliceData(data), pairHead+head>>32)[pairHead:]
}

func (p *Pairs) add(ids []int32, values []string, counts []int) {
	slots, shift, mask := p.slots, p.shift&63, uint64(len(p.slots)-1)
	for i, hash := range p.hashes {
		for at := hash >> shift; ; at = (at + 1) & mask {
			slot := slots[at]
			if slot == 0 {
				slots[at] = hash | uint64(p.store(ids[i], values[i])+1)
				counts[ids[i]]++
				break
			}
			if slot^hash <= math.MaxUint32 {
				if id, value := decodePair(p.at(uint32(slot) - 1)); id == ids[i] && value == values[i] {
					break
				}
			}
		}
	}
}

func pairSize(value string) int { return (pairHead + len(value) + 3) &^ 3 }

func (p *Pairs) store(id int32, value string) (place uint32) {
	size, last := pairSize(value), len(p.blocks)-1
	if last < 0 || len(p.blocks[last])+size > cap(p.blocks[last]) {
		if last++; last == mostBlocks || len(value) > math.MaxUint32/2 {
			core.Failf("there are more distinct values than can be held at once, which is about 16 GiB")
		}
		room := max(size, int(min(max(p.size, 256), 4<<offsetBits)))
		p.blocks, p.size = append(p.blocks, make([]byte, 0, room)), p.size+int64(room)
	}
	block := &p.blocks[last]
	offset := len(*block)
	*block = (*block)[:offset+size]
	binary.LittleEndian.PutUint64((*block)[offset:], uint64(len(value))<<32|uint64(id))
	copy((*block)[offset+pairHead:], value)
	p.n++
	return uint32(last<<offsetBits | offset/4)
}

// All gives the pairs in the order in which they came. The values stay good.
func (p *Pairs) All(yield func(id int32, value string) bool) {
	for _, block := range p.blocks {
		for len(block) > 0 {
			id, value := decodePair(block)
			if !yield(id, value) {
				return
			}
			block = block[pairSize(value):]
		}
	}
}
