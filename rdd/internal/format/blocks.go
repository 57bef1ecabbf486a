package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// blockSize is a variable so that tests can put a block's edge anywhere.
var blockSize = 64 << 10

var errTooLong = errors.New("too long")

// blocks reads text in runs of whole lines. Each run is new memory that is
// never written again, so rows can be substrings of it.
type blocks struct {
	in     *stream
	limit  int    // the longest text to keep while looking for a line's end
	text   string // ends with a line's end, or with the file
	offset int64  // of text in the file
	tail   []byte // read, but past the last line's end
	eof    bool
}

func openBlocks(f File, offset int64, limit int) (*blocks, error) {
	in, err := f.open(offset)
	return &blocks{in: in, limit: limit, offset: offset}, err
}

// more drops the first used bytes of the text, and adds at least one line to
// the rest or sets eof.
func (b *blocks) more(used int) error {
	b.offset += int64(used)
	kept := b.text[used:]
	buf := make([]byte, 0, max(blockSize, 2*(len(kept)+len(b.tail))))
	buf = append(append(buf, kept...), b.tail...)
	end := len(kept)
	for end == len(kept) && !b.eof {
		if len(buf) > b.limit+1 { // one more, for a CR that waits for its LF
			return errTooLong
		}
		if len(buf) == cap(buf) {
			buf = append(make([]byte, 0, min(2*len(buf), b.limit+2)), buf...)
		}
		n, err := io.ReadFull(b.in, buf[len(buf):cap(buf)])
		buf = buf[:len(buf)+n]
		switch {
		case err == nil:
			end += wholeLines(buf[end:])
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			end, b.eof = len(buf), true
		default:
			return err
		}
	}
	b.text, b.tail = unsafe.String(unsafe.SliceData(buf), end), buf[end:]
	return nil
}

// wholeLines returns the length of the lines of buf whose ends are certain.
func wholeLines(buf []byte) int {
	buf = bytes.TrimSuffix(buf, []byte("\r")) // an LF may follow
	lf := bytes.LastIndexByte(buf, '\n') + 1
	return lf + bytes.LastIndexByte(buf[lf:], '\r') + 1
}

// firstInvalid returns the index of the first byte that is not UTF-8, or -1.
func firstInvalid(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

const encodingHint = `name the file's encoding, as in rdd.Encoding("windows-1252") or rdd.Encoding("gbk")`

func notUTF8(f File, offset int64) error {
	return fmt.Errorf("%s is not UTF-8: %s", f.place(offset), encodingHint)
}

// lineAfter returns the offset that follows the first CR or LF at or after the
// given one, or the file's size if there is none.
func lineAfter(f File, offset int64) (int64, error) {
	at, err := find(f, offset, f.Size, "\r\n")
	if at < 0 {
		return f.Size, err
	}
	return at + 1, err
}

// find returns the offset of the first of the given bytes in a range, or -1.
func find(f File, from, to int64, anyOf string) (int64, error) {
	s, err := f.open(from)
	if err != nil {
		return -1, err
	}
	defer s.close()
	text, buf := io.LimitReader(s, to-from), make([]byte, blockSize)
	for {
		n, err := text.Read(buf)
		if i := bytes.IndexAny(buf[:n], anyOf); i >= 0 {
			return from + int64(i), nil
		}
		if errors.Is(err, io.EOF) {
			return -1, nil
		} else if err != nil {
			return -1, err
		}
		from += int64(n)
	}
}
