package parquet

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/bits"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	meta "github.com/parquet-go/parquet-go/format"
)

// The library encodes levels, headers and compression, but we gather the pages
// ourselves. Its writer boxes each value, and holds 17 KiB for even an empty column.

const (
	pageSize = 256 << 10
	// longestBound is the longest text that a chunk gives as its least or greatest.
	longestBound = 256
)

// leafWriter gathers one leaf column of a row group.
type leafWriter struct {
	path                   []string
	physical               meta.Type
	unsigned, isText       bool
	definition, repetition byte // the greatest levels

	// The page being filled.
	repetitions, definitions, values []byte
	bools                            int

	pages                  []byte // that are finished
	count, nulls, unpacked int64
	bounds                 bounds
}

// bounds is the least and the greatest of a chunk's values, by which other readers skip it.
type bounds struct {
	ints   ends[int64]
	floats ends[float64]
	texts  ends[string]
	spoilt bool // by a NaN or a long text
}

type ends[T int64 | float64 | string] struct {
	least, greatest T
	any             bool
}

func (s *ends[T]) widens(x T) bool { return !s.any || x < s.least || x > s.greatest }

func (s *ends[T]) add(x T) {
	if !s.any {
		s.least, s.greatest, s.any = x, x, true
	}
	s.least, s.greatest = min(s.least, x), max(s.greatest, x)
}

func (l *leafWriter) levels(at place) {
	l.definitions = append(l.definitions, at.definition)
	if l.repetition > 0 {
		l.repetitions = append(l.repetitions, at.repetition)
	}
}

func (l *leafWriter) addNull(at place) {
	l.levels(at)
	l.nulls++
}

func (l *leafWriter) present(at place) {
	at.definition = l.definition
	l.levels(at)
}

func (l *leafWriter) addInt(n int64, at place) {
	l.present(at)
	l.values = binary.LittleEndian.AppendUint64(l.values, uint64(n))
	if l.physical == meta.Int32 {
		l.values = l.values[:len(l.values)-4]
	}
	l.bounds.ints.add(n)
	l.bounds.spoilt = l.bounds.spoilt || l.unsigned && n < 0
}

func (l *leafWriter) addFloat(x float64, at place) {
	l.present(at)
	l.values = binary.LittleEndian.AppendUint64(l.values, math.Float64bits(x))
	l.bounds.floats.add(x)
	l.bounds.spoilt = l.bounds.spoilt || math.IsNaN(x)
}

func (l *leafWriter) addBool(b bool, at place) {
	l.present(at)
	if l.bools%8 == 0 {
		l.values = append(l.values, 0)
	}
	if b {
		l.values[l.bools/8] |= 1 << (l.bools % 8)
	}
	l.bools++
}

func (l *leafWriter) addBytes(s string, at place) {
	l.present(at)
	l.values = append(binary.LittleEndian.AppendUint32(l.values, uint32(len(s))), s...)
	switch {
	case !l.isText || !l.bounds.texts.widens(s):
	case len(s) > longestBound:
		l.bounds.spoilt = true
	default:
		l.bounds.texts.add(strings.Clone(s))
	}
}

// size returns about how much the leaf holds, before compression.
func (l *leafWriter) size() int { return int(l.unpacked) + len(l.values) + len(l.definitions) }

// endRows is called between rows, which is where a page may end.
func (l *leafWriter) endRows(s *scratch) error {
	if len(l.values)+len(l.definitions) < pageSize {
		return nil
	}
	return l.endPage(s)
}

func (l *leafWriter) endPage(s *scratch) (err error) {
	if len(l.definitions) == 0 {
		return nil
	}
	s.unpacked = s.unpacked[:0]
	if err := errors.Join(s.appendLevels(l.repetitions, l.repetition), s.appendLevels(l.definitions, l.definition)); err != nil {
		return err
	}
	s.unpacked = append(s.unpacked, l.values...)
	if len(s.unpacked) > math.MaxInt32/2 {
		return errors.New("a value is over 1 GiB, the most that is written to Parquet")
	}
	s.packed, err = parquet.Snappy.Encode(s.packed, s.unpacked)
	if err != nil {
		return err
	}
	header, err := thrift.Marshal(new(thrift.CompactProtocol), &pageHeader{
		Type: meta.DataPage, Unpacked: int32(len(s.unpacked)), Packed: int32(len(s.packed)), CRC: int32(crc32.ChecksumIEEE(s.packed)),
		Data: dataHeader{Values: int32(len(l.definitions)), Encoding: meta.Plain, Definitions: meta.RLE, Repetitions: meta.RLE},
	})
	l.pages = append(append(l.pages, header...), s.packed...)
	l.count, l.unpacked = l.count+int64(len(l.definitions)), l.unpacked+int64(len(header)+len(s.unpacked))
	l.repetitions, l.definitions, l.values, l.bools = l.repetitions[:0], l.definitions[:0], l.values[:0], 0
	return err
}

// pageHeader is the library's PageHeader without the statistics, which that cannot leave out.
type pageHeader struct {
	Type     meta.PageType `thrift:"1,required"`
	Unpacked int32         `thrift:"2,required"`
	Packed   int32         `thrift:"3,required"`
	CRC      int32         `thrift:"4,optional"`
	Data     dataHeader    `thrift:"5,required"`
}

type dataHeader struct {
	Values      int32         `thrift:"1,required"`
	Encoding    meta.Encoding `thrift:"2,required"`
	Definitions meta.Encoding `thrift:"3,required"`
	Repetitions meta.Encoding `thrift:"4,required"`
}

// appendLevels adds levels, after their length, to the page in unpacked.
func (s *scratch) appendLevels(levels []byte, most byte) (err error) {
	if most == 0 {
		return nil
	}
	s.bytes, err = (&rle.Encoding{BitWidth: bits.Len8(most)}).EncodeLevels(s.bytes, levels)
	s.unpacked = append(binary.LittleEndian.AppendUint32(s.unpacked, uint32(len(s.bytes))), s.bytes...)
	return err
}

// endChunk describes the finished pages, which are to be written at an offset, and empties the leaf.
func (l *leafWriter) endChunk(offset int64) meta.ColumnChunk {
	about := meta.ColumnMetaData{
		Type: l.physical, Encoding: []meta.Encoding{meta.Plain, meta.RLE}, PathInSchema: l.path, Codec: meta.Snappy, NumValues: l.count,
		TotalUncompressedSize: l.unpacked, TotalCompressedSize: int64(len(l.pages)), DataPageOffset: offset,
		Statistics: meta.Statistics{NullCount: l.nulls},
	}
	about.Statistics.MinValue, about.Statistics.MaxValue = l.bounds.encode(l.physical)
	l.pages, l.count, l.nulls, l.unpacked, l.bounds = l.pages[:0], 0, 0, 0, bounds{}
	return meta.ColumnChunk{MetaData: about}
}

func (b bounds) encode(physical meta.Type) (least, greatest []byte) {
	word := func(x uint64) []byte { return binary.LittleEndian.AppendUint64(nil, x) }
	switch {
	case b.spoilt:
	case b.ints.any && physical == meta.Int32:
		return word(uint64(b.ints.least))[:4], word(uint64(b.ints.greatest))[:4]
	case b.ints.any:
		return word(uint64(b.ints.least)), word(uint64(b.ints.greatest))
	case b.floats.any:
		return word(math.Float64bits(b.floats.least)), word(math.Float64bits(b.floats.greatest))
	case b.texts.any:
		return []byte(b.texts.least), []byte(b.texts.greatest)
	}
	return nil, nil
}
