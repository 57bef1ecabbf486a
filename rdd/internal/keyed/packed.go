package keyed

import (
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// packer numbers keys of several columns, some of which come with short dictionaries. It
// numbers each of those on its own, and packs two such numbers into an integer. The keys that
// it is left with are quick to hash, and mostly need no comparing.
type packer struct {
	columns []*Index // nil for a column that stays as it is
	inner   Index
}

// packing is the scratch memory of a packer, or of a Finder that uses one.
type packing struct {
	numbers [][]int32 // of each column that has an index
	words   []batch.Vector
	keys    []batch.Vector
	rows    []int32
}

// newPacker returns nil unless the first keys show that packing will pay.
func newPacker(keys []batch.Vector) *packer {
	const short = 1 << 14
	isShort := func(col batch.Vector) bool {
		return col.Coding() != nil && col.Coding().Dictionary.Len() <= short && col.Type != batch.Float // whose zeros differ when it is alone
	}
	if len(keys) < 2 || !slices.ContainsFunc(keys, func(col batch.Vector) bool { return isShort(col) && (len(keys) > 2 || col.Type != batch.Int) }) {
		return nil
	}
	p := &packer{columns: make([]*Index, len(keys))}
	for c, col := range keys {
		if isShort(col) {
			p.columns[c] = new(Index)
		}
	}
	return p
}

// pack returns the columns that stay, and then the packed ones. Number numbers column c.
func (s *packing) pack(p *packer, keys []batch.Vector, n int, number func(c int) []int32) []batch.Vector {
	s.numbers, s.words, s.keys = batch.Sized(s.numbers, len(keys)), batch.Sized(s.words, len(keys)), s.keys[:0]
	halves := 0
	for c, index := range p.columns {
		if index == nil {
			s.keys = append(s.keys, keys[c])
			continue
		}
		s.numbers[c] = number(c)
		if halves%2 == 0 {
			s.words[halves/2].Reset(batch.Int, n)
			clear(batch.Values[uint64](s.words[halves/2]))
		}
		words := batch.Values[uint64](s.words[halves/2])
		for row, id := range s.numbers[c][:len(words)] {
			words[row] = words[row]<<32 | uint64(uint32(id))
		}
		halves++
	}
	s.keys = append(s.keys, s.words[:(halves+1)/2]...)
	return s.keys
}

func (x *Index) insertPacked(keys []batch.Vector, n int) {
	p, s := x.packer, &x.packing
	p.inner.Expected = x.Expected
	ids, fresh := p.inner.Insert(s.pack(p, keys, n, func(c int) []int32 {
		ids, _ := p.columns[c].Insert(keys[c:c+1], n)
		return ids
	}), n)
	copy(x.ids, ids)
	if x.fresh = append(x.fresh, fresh...); len(fresh) == 0 {
		return
	}
	x.Keys.Cols, x.Keys.N, s.rows = batch.Sized(x.Keys.Cols, len(keys)), p.inner.Len(), batch.Sized(s.rows, len(fresh))
	stayed := p.inner.Keys.Cols
	for c, index := range p.columns {
		if index == nil {
			x.Keys.Cols[c], stayed = stayed[0], stayed[1:]
			continue
		}
		for i, row := range fresh {
			s.rows[i] = s.numbers[c][row]
		}
		x.Keys.Cols[c].AppendRows(index.Keys.Cols[0], s.rows)
	}
}

func (f *Finder) findPacked(keys []batch.Vector, n int) {
	p := f.Index.packer
	if f.parts == nil {
		for _, index := range append(slices.Clip(p.columns), &p.inner) {
			f.parts = append(f.parts, Finder{Index: index})
		}
	}
	packed := f.packing.pack(p, keys, n, func(c int) []int32 { return f.parts[c].Find(keys[c:c+1], n) })
	copy(f.ids, f.parts[len(keys)].Find(packed, n))
}

func (p *packer) bytes() (total int64) {
	if p == nil {
		return 0
	}
	for _, index := range p.columns {
		if index != nil {
			total += index.Bytes()
		}
	}
	return total + p.inner.Bytes()
}
