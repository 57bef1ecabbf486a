package parquet

import (
	"encoding/binary"
	"slices"

	meta "github.com/parquet-go/parquet-go/format"
)

// A page may hold a whole chunk, and often only the first rows of a table are wanted. So
// those are first read from just the start of each long page. Should that prove too little,
// decoding stops as it does at a page that is cut short, and they are read in the usual way.

const (
	glanceRows = 512
	longPage   = 256 << 10
)

// glance emits the first rows of the group, if it can do so quickly, and returns how many. It works on a copy of the task.
func (t task) glance() (rows int64) {
	if len(t.scan.Sieves) > 0 || t.file.file.Remote || !slices.ContainsFunc(t.group.Chunks, func(c chunk) bool { return c.Codec == meta.Snappy && c.Unpacked > longPage }) {
		return 0
	}
	defer t.file.close()
	t.plan()
	for _, leaf := range t.stages[0].leaves {
		leaf.glancing = true
	}
	n := min(glanceRows, t.most)
	if len(t.columns) == 0 || t.mayCopy() || t.readWindow(0, n, t.group.Rows) != nil {
		return 0
	}
	return int64(n)
}

// canStart reports whether the first values of a page can be read from its first bytes.
func (p *pages) canStart(h *header) bool {
	return p.glancing && p.chunk.Codec == meta.Snappy && h.kind == meta.DataPage && h.encoding == meta.Plain && h.unpacked > longPage && h.checksum == 0
}

// unpackStart decompresses the start of a block of Snappy. The library takes only whole
// blocks, so we make one of the elements that are whole.
func unpackStart(data []byte, buffer *[]byte) []byte {
	const longestHead = 5
	_, first := binary.Uvarint(data)
	at, size := first, 0
	var cut []byte // the start of a literal
	for at+longestHead <= len(data) && size < longPage/4 && cut == nil {
		head, literal, length := snappyElement(data[at:])
		if at+head+literal > len(data) {
			cut = data[at+head:]
		} else {
			at, size = at+head+literal, size+length
		}
	}
	out := sized(buffer, size+len(cut)+padding)[:size]
	unpack(meta.Snappy, out, append(binary.AppendUvarint(nil, uint64(size)), data[first:at]...))
	return append(out, cut...)
}

// snappyElement returns the sizes of an element's head, of the bytes that follow it, and of what it stands for.
func snappyElement(data []byte) (head, literal, length int) {
	n := int(data[0] >> 2)
	switch data[0] & 3 {
	case 1:
		return 2, 0, 4 + n&7
	case 2:
		return 3, 0, n + 1
	case 3:
		return 5, 0, n + 1
	}
	extra := max(n-59, 0)
	if extra > 0 {
		n = int(binary.LittleEndian.Uint32(data[1:]) & (1<<(8*extra) - 1))
	}
	return 1 + extra, n + 1, n + 1
}
