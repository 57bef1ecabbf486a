package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"slices"

	"github.com/parquet-go/bitpack/unsafecast"
	meta "github.com/parquet-go/parquet-go/format"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// We go through the pages ourselves. The library's reader boxes each value, has no place
// for Hadoop's LZ4, fails on an empty page, and decodes rows that nobody wants.

// overrun is how far a chunk may go past its stated end. Early writers left the dictionary's header out of the size.
const overrun = 100

// pages reads one chunk, a page at a time. It panics at a fault; see guarded.
type pages struct {
	window
	leaf    *node
	chunk   *chunk
	scratch *scratch

	offset, end int64 // of the next page, and of the last one
	entries     int64 // at most so many are in the pages still to come
	row         int64 // of the next entry, if the leaf does not repeat
	glancing    bool
	located     bool
	locations   []location
	first       fetched // the page of the dictionary, if it was fetched apart
	dictionary  *dictionary

	// Of the present page, whose entries are values and the marks of missing ones.
	left                            int
	repetitions, definitions, codes runs
	coded                           bool
	plain                           plainValues
	unpacked, recoded               []byte
}

type dictionary struct {
	values
	size int
}

// header is a PageHeader, with the fields of the header of its own kind.
type header struct {
	span                   // of the body
	kind                   meta.PageType
	unpacked, count        int
	checksum               uint32
	encoding               meta.Encoding
	levelEncodings         [2]meta.Encoding // of repetitions and definitions, in the first version
	levelSizes             [2]int           // likewise, in the second
	hasBody, notCompressed bool
}

func decodeHeader(data []byte, offset int64) (h header) {
	r := structIn(data)
	size := func() int {
		n := r.int()
		if n < 0 || n > math.MaxInt32 {
			panic(errDamaged)
		}
		return int(n)
	}
	for id := range r.fields() {
		switch id {
		case 1:
			h.kind = meta.PageType(r.int())
		case 2:
			h.unpacked = size()
		case 3:
			h.Size = int64(size())
		case 4:
			h.checksum = uint32(r.int())
		case 5, 7, 8:
			for inner := range r.fields() {
				switch [2]int{id, inner} {
				case [2]int{id, 1}:
					h.count, h.hasBody = size(), true
				case [2]int{5, 2}, [2]int{8, 4}:
					h.encoding = meta.Encoding(r.int())
				case [2]int{5, 3}, [2]int{5, 4}:
					h.levelEncodings[4-inner] = meta.Encoding(r.int())
				case [2]int{8, 5}, [2]int{8, 6}:
					h.levelSizes[6-inner] = size()
				case [2]int{8, 7}:
					h.notCompressed = !r.bool()
				}
			}
		}
	}
	h.Offset = offset + int64(r.at)
	return h
}

// header reads the header at an offset, whose length shows only as it is read.
func (p *pages) header(offset int64) (h header) {
	for size := int64(1); ; size = min(max(4*size, 1<<10), p.end-offset) {
		data := p.bytes(offset, size, &p.scratch.packed)
		err := guarded(func() error {
			h = decodeHeader(data, offset)
			return nil
		})
		if err == nil && h.end() <= p.end && (h.hasBody || h.kind == meta.IndexPage || h.kind > meta.DataPageV2) {
			return h
		}
		if size = int64(len(data)); err == nil || offset+size >= p.end {
			panic(errDamaged)
		}
	}
}

// body reads and decompresses a page into a buffer.
func (p *pages) body(h *header, buffer *[]byte) []byte {
	if p.canStart(h) {
		size := min(h.Size, localBuffer)
		return unpackStart(p.bytes(h.Offset, size, &p.scratch.packed)[:size], buffer)
	}
	data := p.bytes(h.Offset, h.Size, &p.scratch.packed)[:h.Size]
	if h.checksum != 0 && h.checksum != crc32.ChecksumIEEE(data) {
		panic(errors.New("a page does not match its checksum: the file is damaged"))
	}
	codec, size := p.chunk.Codec, h.unpacked
	if h.notCompressed || codec == meta.Uncompressed {
		codec, size = meta.Uncompressed, len(data)
	}
	if codec == meta.Snappy && size > 32*len(data) { // more than it can pack
		panic(errDamaged)
	}
	out, levels := sized(buffer, size+padding)[:size], h.levelSizes[0]+h.levelSizes[1]
	copy(out, data[:levels])
	return out[:levels+unpack(codec, out[levels:], data[levels:])]
}

func (p *pages) readDictionary(h *header) {
	data := p.body(h, &p.scratch.unpacked)
	if h.count > 8*len(data) {
		panic(errDamaged)
	}
	var all plainValues
	all.start(p.leaf, meta.Plain, data, nil)
	v := all.read(h.count, nil, new(valueBuffers))
	v.ints, v.floats = slices.Clone(v.ints), slices.Clone(v.floats)
	p.dictionary = &dictionary{v, h.count}
}

// goBackForDictionary reads the dictionary after a jump has passed it. A chunk of missing values may have none.
func (p *pages) goBackForDictionary() {
	if p.dictionary = new(dictionary); p.locations == nil {
		return
	}
	later := p.window
	p.window = window{file: p.file, held: p.first, limit: p.locations[0].Offset}
	if h := p.header(p.chunk.Offset); h.kind == meta.DictionaryPage {
		p.readDictionary(&h)
	}
	p.window = later
}

// jump goes to the page of a row, if the index says where that is and it is still to come.
func (p *pages) jump(row int64) bool {
	to := p.pageOf(row)
	if to == nil || to.Offset < p.offset || to.firstRow == 0 {
		return false
	}
	p.offset, p.end, p.row, p.left = to.Offset, p.locations[len(p.locations)-1].end(), to.firstRow, 0
	return true
}

// more reports whether there is another entry, and makes its page the present one. If
// the leaf does not repeat, pages that end before the given row are not even read.
func (p *pages) more(row int64) bool {
	for p.left == 0 && p.entries > 0 && p.offset < p.end {
		h := p.header(p.offset)
		switch p.offset = h.end(); h.kind {
		case meta.DictionaryPage:
			p.readDictionary(&h)
		case meta.DataPage, meta.DataPageV2:
			if p.entries -= int64(h.count); p.entries < 0 {
				panic(errDamaged)
			}
			if p.leaf.Repetition == 0 && p.row+int64(h.count) <= row {
				p.row += int64(h.count)
			} else if h.count > 0 {
				p.begin(&h)
			}
		}
	}
	return p.left > 0
}

func (p *pages) begin(h *header) {
	data := p.body(h, &p.unpacked)
	levels := func(i int, most byte) runs {
		start, end := 0, h.levelSizes[i]
		if h.kind == meta.DataPage && most > 0 {
			if h.levelEncodings[i] != meta.RLE {
				panic(fmt.Errorf("its levels are in the encoding %s, which is not read", h.levelEncodings[i]))
			}
			start, end = 4, 4+int(binary.LittleEndian.Uint32(data))
		}
		own := data[start:end]
		data = data[end:]
		return newRuns(own, bits.Len8(most))
	}
	p.repetitions = levels(0, p.leaf.Repetition)
	p.definitions = levels(1, p.leaf.Definition)
	p.left, p.coded = h.count, h.encoding == meta.RLEDictionary || h.encoding == meta.PlainDictionary //nolint:staticcheck // older files have it
	if p.coded = p.coded && len(data) > 0; !p.coded {                                                 // with no data, every value is missing
		p.plain.start(p.leaf, h.encoding, data, &p.recoded)
		return
	}
	if p.codes = newRuns(data[1:], int(data[0])); p.dictionary == nil {
		p.goBackForDictionary()
	}
}

var errFewValues = errors.New("it has fewer values than the file has rows")

// seek goes forward to a row of a leaf that does not repeat.
func (p *pages) seek(row int64) {
	if end := p.row + int64(p.left); row >= end {
		p.row, p.left = end, 0
		if p.jump(row); !p.more(row) {
			panic(errFewValues)
		}
	}
	for p.row < row {
		_, present := p.levels(int(min(row-p.row, 4*batch.Size)), &p.scratch.levels)
		if p.coded {
			p.codes.skip(present)
		} else {
			p.plain.skip(present)
		}
	}
}

// levels moves past the definition levels of n entries of the page. It returns them, or
// nil if none is missing, and how many values are present. The caller must move past those.
func (p *pages) levels(n int, buffer *[]int32) (levels []int32, present int) {
	p.left, p.row = p.left-n, p.row+int64(n)
	most := int32(p.leaf.Definition)
	if most == 0 || p.definitions.skipIfAll(n, most) {
		return nil, n
	}
	levels = sized(buffer, n)
	p.definitions.read(levels)
	missing := int32(0)
	for _, level := range levels {
		missing -= (level - most) >> 31
	}
	if missing == 0 {
		return nil, n
	}
	return levels, n - int(missing)
}

// readCodes fills out, and checks that the dictionary has them all.
func (p *pages) readCodes(out []int32) {
	p.codes.read(out)
	if len(out) == 0 || p.dictionary.size >= 1<<((p.codes.width+7)&^7) { // a run may repeat any number that fits its bytes
		return
	}
	// Two at a time, and with no branch: a sign is set where a code is negative or too large.
	last := uint64(uint32(p.dictionary.size - 1))
	both, signs := last<<32|last, (last-uint64(uint32(out[len(out)-1])))|last
	for _, pair := range unsafecast.Slice[uint64](out) {
		signs |= pair | (both - pair)
	}
	if signs&(1<<63|1<<31) != 0 {
		panic(errDamaged)
	}
}
