package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/bits"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/bitpack"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"
)

// A page is the least that a reader can fetch, so it is kept short.
const pageRows, pageSize = 8192, 256 << 10

// pageIndex is where a chunk's pages are and, unless that is empty, what they hold.
type pageIndex struct {
	places meta.OffsetIndex
	bounds meta.ColumnIndex
}

func (x *pageIndex) move(by int64) {
	for i := range x.places.PageLocations {
		x.places.PageLocations[i].Offset += by
	}
}

// pageHeader is the library's PageHeader without the statistics, which that cannot leave out.
type pageHeader struct {
	Type       meta.PageType              `thrift:"1,required"`
	Unpacked   int32                      `thrift:"2,required"`
	Packed     int32                      `thrift:"3,required"`
	CRC        int32                      `thrift:"4,optional"`
	Data       *dataHeader                `thrift:"5,optional"`
	Dictionary *meta.DictionaryPageHeader `thrift:"7,optional"`
}

type dataHeader struct {
	Values      int32         `thrift:"1,required"`
	Encoding    meta.Encoding `thrift:"2,required"`
	Definitions meta.Encoding `thrift:"3,required"`
	Repetitions meta.Encoding `thrift:"4,required"`
}

// pageBuffers is memory that the leaves of a file need only while they end a page.
type pageBuffers struct{ body, packed, bytes, marks []byte }

// endRows is called after n rows, which is where a page may end.
func (l *leafWriter) endRows(n int, s *pageBuffers) error {
	if l.rows += n; l.rows < pageRows && len(l.values)+len(l.definitions) < pageSize {
		return nil
	}
	return l.endPage(s)
}

func (l *leafWriter) endPage(s *pageBuffers) error {
	if len(l.definitions) == 0 {
		return nil
	}
	s.body = s.body[:0]
	err := errors.Join(s.appendLevels(l.repetitions, l.repetition), s.appendLevels(l.definitions, l.definition))
	header := dataHeader{Values: int32(len(l.definitions)), Encoding: meta.Plain, Definitions: meta.RLE, Repetitions: meta.RLE}
	if d := l.dictionary; l.isCoded() {
		header.Encoding, err = meta.RLEDictionary, errors.Join(err, s.appendCodes(d.codes, len(d.ends)))
		l.values = d.appendDistinct(l.values, &s.marks) // for their bounds
		d.codes, d.used = d.codes[:0], len(d.ends)
	} else {
		s.body = append(s.body, l.values...)
	}
	page, failure := l.pack(pageHeader{Type: meta.DataPage, Data: &header}, s.body, s)
	l.note(page)
	l.repetitions, l.definitions, l.values, l.bools, l.rows = l.repetitions[:0], l.definitions[:0], l.values[:0], 0, 0
	return errors.Join(err, failure)
}

// note adds the page that was being filled to the chunk and its index.
func (l *leafWriter) note(page []byte) {
	count := int64(len(l.definitions))
	nulls := count - int64(bytes.Count(l.definitions, []byte{l.definition}))
	least, greatest := l.boundsOf(l.values)
	places, bounds := &l.index.places, &l.index.bounds
	places.PageLocations = append(places.PageLocations, meta.PageLocation{Offset: l.packed, CompressedPageSize: int32(len(page)), FirstRowIndex: l.firstRow})
	bounds.NullPages, bounds.NullCounts = append(bounds.NullPages, nulls == count), append(bounds.NullCounts, nulls)
	bounds.MinValues, bounds.MaxValues = append(bounds.MinValues, least), append(bounds.MaxValues, greatest)
	l.pages, l.packed = append(l.pages, page), l.packed+int64(len(page))
	l.count, l.nulls, l.firstRow = l.count+count, l.nulls+nulls, l.firstRow+int64(l.rows)
}

// pack returns a page as it is in the file.
func (l *leafWriter) pack(h pageHeader, body []byte, s *pageBuffers) ([]byte, error) {
	if len(body) > math.MaxInt32/2 {
		return nil, errors.New("a value is over 1 GiB, the most that is written to Parquet")
	}
	packed := s2.EncodeSnappy(sized(&s.packed, s2.MaxEncodedLen(len(body))), body)
	h.Unpacked, h.Packed, h.CRC = int32(len(body)), int32(len(packed)), int32(crc32.ChecksumIEEE(packed))
	header, err := thrift.Marshal(new(thrift.CompactProtocol), &h)
	l.unpacked += int64(len(header) + len(body))
	return bytes.Join([][]byte{header, packed}, nil), err
}

// appendLevels adds levels, after their length, to the body.
func (s *pageBuffers) appendLevels(levels []byte, most byte) (err error) {
	if most == 0 {
		return nil
	}
	s.bytes, err = (&rle.Encoding{BitWidth: bits.Len8(most)}).EncodeLevels(s.bytes, levels)
	s.body = append(binary.LittleEndian.AppendUint32(s.body, uint32(len(s.bytes))), s.bytes...)
	return err
}

// appendCodes adds codes, after their width, to the body.
func (s *pageBuffers) appendCodes(codes []int32, entries int) (err error) {
	width := max(bits.Len(uint(entries-1)), 1)
	if s.body = append(s.body, byte(width)); hasLongRuns(codes) {
		s.bytes, err = (&rle.Encoding{BitWidth: width}).EncodeInt32(s.bytes, codes)
	} else { // one packed run is several times quicker to write, and to read
		groups := (len(codes) + 7) / 8
		s.body = binary.AppendUvarint(s.body, uint64(groups<<1|1))
		bitpack.Pack(sized(&s.bytes, groups*width+padding), append(codes, make([]int32, -len(codes)&7)...), uint(width))
		s.bytes = s.bytes[:groups*width]
	}
	s.body = append(s.body, s.bytes...)
	return err
}

func hasLongRuns(codes []int32) bool {
	same := 0
	for i := 0; i+16 < len(codes); i += 16 {
		if codes[i] == codes[i+5] && codes[i] == codes[i+10] && codes[i] == codes[i+15] {
			same++
		}
	}
	return 32*same > len(codes)
}

// endChunk describes the finished pages, which are to be written at an offset, and empties the leaf.
func (l *leafWriter) endChunk(offset int64, s *pageBuffers) (done chunkSoFar, about meta.ColumnMetaData, err error) {
	about = meta.ColumnMetaData{Type: l.physical, Encoding: []meta.Encoding{meta.Plain, meta.RLE}, PathInSchema: l.path, Codec: meta.Snappy, DataPageOffset: offset}
	err = l.endPage(s)
	if d := l.dictionary; d != nil && d.used > 0 && err == nil {
		var page []byte
		page, err = l.pack(pageHeader{Type: meta.DictionaryPage, Dictionary: &meta.DictionaryPageHeader{NumValues: int32(d.used)}}, d.entries[:d.ends[d.used-1]], s)
		l.pages, l.packed = slices.Insert(l.pages, 0, page), l.packed+int64(len(page))
		about.DictionaryPageOffset, about.DataPageOffset, about.Encoding = offset, offset+int64(len(page)), append(about.Encoding, meta.RLEDictionary)
	}
	about.NumValues, about.TotalUncompressedSize, about.TotalCompressedSize, about.Statistics.NullCount = l.count, l.unpacked, l.packed, l.nulls
	var bounded bool
	if about.Statistics.MinValue, about.Statistics.MaxValue, bounded = l.chunkBounds(); !bounded {
		l.index.bounds = meta.ColumnIndex{}
	}
	l.index.move(about.DataPageOffset)
	done, l.chunkSoFar = l.chunkSoFar, chunkSoFar{}
	return done, about, err
}
