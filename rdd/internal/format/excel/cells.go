package excel

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"unsafe"
)

// A sheet is XML inside a zip archive, which is slow to read and cannot be split. So
// it is read once, into records of a plain form that jobs then read in parallel. The
// parts of a save are such records too.

// cellKind is the type that a cell has in the workbook.
type cellKind byte

const (
	textCell cellKind = iota
	intCell
	floatCell
	boolCell
	timeCell
	durationCell
	errorCell     // such as #DIV/0!
	uncomputed    // a formula that has no stored value
	cellKindCount // how many there are
)

// noValue is the text of an uncomputed cell, by which rdd.Nulls can name it.
const noValue = "="

// The size of a sheet, and of a cell's text in units of UTF-16.
const maxRows, maxColumns, maxText = 1 << 20, 1 << 14, 1<<15 - 1

// appendCellName appends a name such as B7.
func appendCellName(out []byte, column, row int) []byte {
	start := len(out)
	for column++; column > 0; column = (column - 1) / 26 {
		out = append(out, byte('A'+(column-1)%26))
	}
	slices.Reverse(out[start:])
	return strconv.AppendInt(out, int64(row), 10)
}

// cell is a cell that is not empty. Its text is spelt as format.Buffer parses it.
type cell struct {
	column int // from 0
	kind   cellKind
	text   string
}

// record is a row.
type record struct {
	number int // from 1
	cells  []cell
}

// appendTo appends the record's length, and then the record.
func (r *record) appendTo(out []byte) []byte {
	start := len(out)
	out = binary.AppendUvarint(append(out, 0, 0, 0, 0), uint64(r.number))
	for _, c := range r.cells {
		out = append(binary.AppendUvarint(out, uint64(c.column)), byte(c.kind))
		out = append(binary.AppendUvarint(out, uint64(len(c.text))), c.text...)
	}
	binary.LittleEndian.PutUint32(out[start:], uint32(len(out)-start-4))
	return out
}

// eachRecord visits the records of a stream. A record is valid during the call, and its texts for ever.
func eachRecord(from io.Reader, visit func(*record) error) error {
	in := bufio.NewReaderSize(from, 64<<10)
	var r record
	var length [4]byte
	for {
		_, err := io.ReadFull(in, length[:])
		if errors.Is(err, io.EOF) {
			return nil
		}
		data := make([]byte, binary.LittleEndian.Uint32(length[:]))
		if err == nil {
			_, err = io.ReadFull(in, data)
		}
		if err == nil {
			r.decode(data)
			err = visit(&r)
		}
		if err != nil {
			return err
		}
	}
}

func (r *record) decode(data []byte) {
	number := func() int {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return int(n)
	}
	r.number, r.cells = number(), r.cells[:0]
	for len(data) > 0 {
		c := cell{column: number()}
		c.kind, data = cellKind(data[0]), data[1:]
		size := number()
		c.text, data = unsafe.String(unsafe.SliceData(data), size), data[size:]
		r.cells = append(r.cells, c)
	}
}
