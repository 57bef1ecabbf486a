package parquet

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/parquet-go/bitpack/unsafecast"
	meta "github.com/parquet-go/parquet-go/format"
)

// longestBound is the longest text that is given as a least or a greatest.
const longestBound = 256

// boundsOf returns the least and the greatest of some plain values, by which readers skip
// them. It returns nil where they have no order that all readers agree on, or a bound would be long.
func (l *leafWriter) boundsOf(values []byte) (least, greatest []byte) {
	switch {
	case len(values) == 0:
	case l.physical == meta.Int32:
		low, high := extremes(unsafecast.Slice[int32](values))
		return plainOf(low), plainOf(high)
	case l.physical == meta.Int64:
		if low, high := extremes(unsafecast.Slice[int64](values)); low >= 0 || !l.unsigned {
			return plainOf(low), plainOf(high)
		}
	case l.physical == meta.Double:
		if low, high := extremes(unsafecast.Slice[float64](values)); !math.IsNaN(low) {
			return plainOf(-(0 - low)), plainOf(high + 0) // the format wants a zero to be -0 here and +0 there
		}
	case l.isText:
		return textBounds(values)
	}
	return nil, nil
}

func plainOf[T int32 | int64 | float64](x T) []byte { return unsafecast.Slice[byte]([]T{x}) }

func extremes[T int32 | int64 | float64](values []T) (least, greatest T) {
	least, greatest = values[0], values[0]
	for _, x := range values {
		if within := x >= least && x <= greatest; !within { // that is quicker than min and max of floats
			least, greatest = min(least, x), max(greatest, x)
		}
	}
	return least, greatest
}

func textBounds(values []byte) (least, greatest []byte) {
	// The first eight bytes of a text mostly show that it is between the two.
	var low, high uint64
	for len(values) > 0 {
		size := 4 + int(binary.LittleEndian.Uint32(values))
		text, head := values[4:size], uint64(0)
		if len(values) >= 12 {
			head = binary.BigEndian.Uint64(values[4:]) &^ (math.MaxUint64 >> (8 * uint(len(text))))
		} else {
			head = binary.BigEndian.Uint64(append(text[:len(text):len(text)], 0, 0, 0, 0, 0, 0, 0, 0))
		}
		if least == nil || head <= low && bytes.Compare(text, least) < 0 {
			least, low = text, head
		}
		if greatest == nil || head >= high && bytes.Compare(text, greatest) > 0 {
			greatest, high = text, head
		}
		values = values[size:]
	}
	if max(len(least), len(greatest)) > longestBound {
		return nil, nil
	}
	return bytes.Clone(least), bytes.Clone(greatest)
}

// chunkBounds returns the bounds of all the finished pages, if each that has a value has some.
func (l *leafWriter) chunkBounds() (least, greatest []byte, whole bool) {
	var all []byte
	for i, empty := range l.index.bounds.NullPages {
		for _, end := range [][]byte{l.index.bounds.MinValues[i], l.index.bounds.MaxValues[i]} {
			switch {
			case empty:
			case end == nil:
				return nil, nil, false
			case l.isText:
				all = appendPlain(all, string(end))
			default:
				all = append(all, end...)
			}
		}
	}
	least, greatest = l.boundsOf(all)
	return least, greatest, true
}
