package keyed

import "github.com/gospark-shell/gospark/rdd/internal/batch"

// memo numbers keys whose columns all come with the codes of dictionaries. It has an
// entry for each combination of codes, so that each is hashed and compared only once.
type memo struct {
	dictionaries []*batch.Vector
	seen         int     // rows that came with those
	known        []int32 // two more than each number, which may be -1; empty until it pays

	places []int32
	firsts []int32 // the rows whose combination is new
	keys   batch.Batch
}

const (
	mostCombinations = 1 << 20
	fewestMemoRows   = 256
)

// number sets the ids of the rows, if it can. It has look number the keys of the rows that
// it then leaves in firsts. Look may use the memory of ids.
func (m *memo) number(keys []batch.Vector, ids []int32, look func(keys []batch.Vector, n int) []int32) bool {
	if !m.admits(keys, len(ids)) {
		return false
	}
	m.combine(keys, len(ids))
	if m.firsts = m.firsts[:0]; m.recall(ids) {
		return true
	}
	for row, place := range m.places {
		if m.known[place] == 0 {
			m.known[place], m.firsts = 1, append(m.firsts, int32(row))
		}
	}
	m.keys.Gather(&batch.Batch{Cols: keys}, m.firsts)
	for i, id := range look(m.keys.Cols, m.keys.N) {
		m.known[m.places[m.firsts[i]]] = id + 2
	}
	return m.recall(ids)
}

// admits reports whether enough rows have come with these dictionaries to pay for the entries.
func (m *memo) admits(keys []batch.Vector, n int) bool {
	size := 1
	m.dictionaries = batch.Sized(m.dictionaries, len(keys))
	for c, col := range keys {
		coding := col.Coding()
		if coding == nil || size > mostCombinations {
			return false
		}
		if size *= coding.Dictionary.Len() + 1; m.dictionaries[c] != coding.Dictionary {
			m.dictionaries[c], m.seen, m.known = coding.Dictionary, 0, m.known[:0]
		}
	}
	if m.seen += n; len(m.known) == 0 && m.seen >= fewestMemoRows && size <= min(4*m.seen, mostCombinations) {
		m.known = batch.Sized(m.known, size)
		clear(m.known)
	}
	return len(m.known) > 0
}

// combine finds the place of each row's entry. A missing value counts as one more code.
func (m *memo) combine(keys []batch.Vector, n int) {
	m.places = batch.Sized(m.places, n)
	places := m.places
	for c, col := range keys {
		codes, last := col.Coding().Codes[:len(places)], int32(col.Coding().Dictionary.Len())
		if c == 0 {
			copy(places, codes)
		} else {
			for row, code := range codes {
				places[row] = places[row]*(last+1) + code
			}
		}
		for row, missing := range batch.Values[uint8](batch.Of(col.Missing)) {
			places[row] += (last - codes[row]) * int32(missing)
		}
	}
}

// recall reports whether every row's number was known.
func (m *memo) recall(ids []int32) bool {
	known, signs := m.known, int32(0)
	ids = ids[:len(m.places)]
	for row, place := range m.places {
		entry := known[place]
		ids[row], signs = entry-2, signs|(entry-1)
	}
	return signs >= 0
}
