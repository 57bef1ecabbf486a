package parquet

import (
	"slices"

	"github.com/parquet-go/bitpack/unsafecast"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// A column of one leaf is read many rows at a time, and without a branch on the data. Where
// some are missing, those that are present go into a table after a zero, and each row is
// given its place in that.

// readFlat is read for such a column.
func (c *column) readFlat(first int64, rows []int32) (weight int) {
	p, s := c.leaves[0].pages, c.leaves[0].scratch
	for at := 0; at < len(rows); {
		p.seek(first + int64(rows[at]))
		n, _ := slices.BinarySearch(rows[at:], rows[at]+int32(min(p.left, batch.Size)))
		some := rows[at : at+n]
		levels, present := p.levels(int(some[n-1]-some[0])+1, &s.levels)
		picks, places := s.choose(some, levels, int32(p.leaf.Definition))
		c.mark(at, n, places)
		switch {
		case p.coded && c.shares:
			weight += c.readCodes(at, at+n, present, picks, places)
		case p.coded:
			p.readCodes(sized(&s.codes, present))
			s.values = p.dictionary.picked(pickInPlace(s.codes, picks), &s.buffers)
			weight += c.convert(at, at+n, places)
		default:
			in := &s.buffers
			if p.leaf.Meaning == isText && c.buf.Texts != nil && places == nil { // writing a pointer twice is dear while the collector runs
				in = &valueBuffers{values{texts: c.buf.Texts[at : at+n]}, sized(&in.numbers, present+1)}
			}
			s.values = p.plain.read(present, picks, in)
			weight += c.convert(at, at+n, places)
		}
		at += n
	}
	return weight
}

// choose takes some rows, and the levels from the first of them to the last. Picks lists their values
// among those that are present, or is nil for all. Places is nil, or has 0 for each row that is missing.
func (s *scratch) choose(rows, levels []int32, most int32) (picks, places []int32) {
	first := rows[0]
	all := int(rows[len(rows)-1]-first) == len(rows)-1
	switch {
	case levels == nil && all:
		return nil, nil
	case levels == nil && first == 0:
		return rows, nil
	case levels == nil:
		picks = sized(&s.picks, len(rows))
		for i, row := range rows {
			picks[i] = row - first
		}
		return picks, nil
	}
	place := int32(0)
	for i, level := range levels {
		missing := (level - most) >> 31
		place += 1 + missing
		levels[i] = place &^ missing
	}
	if all {
		return nil, levels
	}
	picks, places, place = sized(&s.picks, len(rows)), levels[:len(rows)], 0
	for i, row := range rows {
		pick := levels[row-first] - 1
		picks[place] = pick
		place += 1 + pick>>31
		places[i] = place &^ (pick >> 31)
	}
	return picks[:place], places
}

func (c *column) mark(at, n int, places []int32) {
	if places == nil {
		if c.anyMissing {
			clear(c.buf.Missing[at : at+n])
		}
		return
	}
	if !c.anyMissing {
		clear(c.buf.Missing[:at])
	}
	marks := unsafecast.Slice[uint8](c.buf.Missing)[at:][:len(places)]
	for i, place := range places {
		marks[i] = uint8(uint32(place-1) >> 31)
	}
	c.anyMissing = true
}

// convert stores the values in the scratch memory as the rows from..to.
func (c *column) convert(from, to int, places []int32) (weight int) {
	c.expand(from)
	c.coding.Dictionary = nil
	raw, out := &c.leaves[0].scratch.values, c.buf.Vector.Unmarked().Slice(from, to)
	if places == nil {
		c.scalar.fill(out, raw)
	} else {
		c.table.Reset(out.Type, 1+len(raw.ints)+len(raw.floats)+len(raw.bools)+len(raw.texts))
		c.scalar.fill(c.table.Slice(1, c.table.Len()), raw)
		out.Pick(c.table, places)
	}
	for _, text := range raw.texts {
		weight += len(text)
	}
	c.expanded = to
	return weight
}

// readCodes reads just the codes of the rows from..to. Their values are looked up once they are wanted.
func (c *column) readCodes(from, to, present int, picks, places []int32) (weight int) {
	p, out := c.leaves[0].pages, c.codes[from:to]
	if c.source != p.dictionary {
		c.expand(from)
		c.convertDictionary(p.dictionary)
		c.coding.Dictionary = nil
	}
	if from == 0 {
		c.coding.Dictionary = c.dictionary
	}
	if picks == nil && places == nil {
		p.readCodes(out)
	} else {
		codes := sized(&p.scratch.codes, 1+present)
		p.readCodes(codes[1:])
		if places == nil {
			gather(&out, codes[1:], picks)
		} else {
			codes[0] = int32(p.dictionary.size)
			pickInPlace(codes[1:], picks)
			gather(&out, codes, places)
		}
	}
	for i := 0; c.hasLongTexts && i < len(out); i++ {
		if code := int(out[i]); code < p.dictionary.size {
			weight += len(p.dictionary.texts[code])
		}
	}
	return weight
}

// convertDictionary also adds a last entry, for the rows that are missing.
func (c *column) convertDictionary(d *dictionary) {
	const long = 256
	c.source, c.dictionary = d, new(batch.Make(c.buf.Vector.Type, d.size+1))
	c.scalar.fill(c.dictionary.Slice(0, d.size), &d.values)
	c.hasLongTexts = slices.ContainsFunc(d.texts, func(text string) bool { return len(text) > long })
}

// expand looks up the values of the first n rows, where only their codes have been read.
func (c *column) expand(n int) {
	if c.expanded < n {
		c.buf.Vector.Unmarked().Slice(c.expanded, n).Pick(*c.dictionary, c.codes[c.expanded:n])
		c.expanded = n
	}
}
