package stat

import (
	"math/bits"
	"slices"
)

// met has a bit for each pair of one of the first keys and an integer of some range. Ids and
// codes lie close together, so it finds most of their repeats within the processor's cache.
type met struct {
	rows    int // that have come while it had no bits
	bits    []uint64
	least   int64
	keyBits int

	ids    []int32
	values []int64
}

const (
	metBits     = 25
	rowsForBits = 1 << 14
)

// drop returns the rows whose pair is not known to have been met.
func (m *met) drop(ids []int32, values []int64, keys int) ([]int32, []int64) {
	if m.bits == nil && !m.start(values, keys) {
		return ids, values
	}
	m.ids, m.values = slices.Grow(m.ids[:0], len(ids))[:len(ids)], slices.Grow(m.values[:0], len(ids))[:len(ids)]
	n, shift := 0, m.keyBits&31
	for row, x := range values[:len(ids)] {
		m.ids[n], m.values[n] = ids[row], x
		offset, id := uint64(x-m.least), uint64(ids[row])
		if offset>>(metBits-shift)|id>>shift != 0 {
			n++
			continue
		}
		place := offset<<shift | id
		word := &m.bits[place/64]
		n += int(^*word >> (place % 64) & 1)
		*word |= 1 << (place % 64)
	}
	return m.ids[:n], m.values[:n]
}

// start makes the bits once there have been enough rows, if these lie close enough together.
func (m *met) start(values []int64, keys int) bool {
	if m.rows += len(values); m.rows < rowsForBits || len(values) == 0 {
		return false
	}
	m.rows, m.keyBits = 0, bits.Len(uint(keys-1))
	span, least := uint64(1<<metBits)>>m.keyBits, slices.Min(values)
	if uint64(slices.Max(values)-least) >= span/2 {
		return false
	}
	m.least, m.bits = least-int64(span/8), make([]uint64, 1<<metBits/64)
	return true
}
