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

// BlockSize is how much text is read at once. It is a variable so that tests can
// put a block's edge anywhere.
var BlockSize = 64 << 10

// ErrTooLong is a line that is longer than the limit given to OpenBlocks.
var ErrTooLong = errors.New("too long")

// Blocks reads text in runs of whole lines. Unless it is told to Hurry, each run is
// new memory that is never written again, so rows can be substrings of it.
type Blocks struct {
	*Stream
	Text   string // ends with a line's end, or with the file
	Offset int64  // of Text in the file
	EOF    bool
	// Trim, if not nil, takes off the end of the file what is not data, within its last TrimSize bytes.
	Trim     func(text []byte) []byte
	TrimSize int

	limit  int    // the longest text to keep while looking for a line's end
	tail   []byte // read, but past the last line's end
	reuses bool
	buffer []byte
}

// OpenBlocks starts to read a file at an offset. Text is empty until More is called.
func OpenBlocks(f File, offset int64, limit int) (*Blocks, error) {
	in, err := f.OpenText(offset)
	return &Blocks{Stream: in, limit: limit, Offset: offset}, err
}

// Hurry is for a reader that means to go far, and keeps no part of Text past a call of More.
func (b *Blocks) Hurry() {
	b.reuses = true
	b.ReadAhead()
}

// More drops the first used bytes of the text, and adds at least one line to
// the rest or sets EOF. After ErrTooLong it has added nothing, and can go on.
func (b *Blocks) More(used int) error {
	b.Offset += int64(used)
	kept := b.Text[used:]
	buf := b.buffer[:0]
	if size := max(BlockSize, 2*(len(kept)+len(b.tail))); !b.reuses || cap(buf) < size {
		buf = make([]byte, 0, size)
	}
	buf = append(append(buf, kept...), b.tail...)
	end := len(kept)
	most := b.limit + 1 + b.TrimSize // one more, for a CR that waits for its LF
	for end == len(kept) && !b.EOF {
		if len(buf) > most {
			b.Text, b.tail, b.buffer = unsafe.String(unsafe.SliceData(buf), end), buf[end:], buf
			return ErrTooLong
		}
		if len(buf) == cap(buf) {
			buf = append(make([]byte, 0, min(2*len(buf), most+1)), buf...)
		}
		n, err := io.ReadFull(b.Stream, buf[len(buf):cap(buf)])
		buf = buf[:len(buf)+n]
		switch {
		case err == nil:
			end += wholeLines(buf[end:max(end, len(buf)-b.TrimSize)])
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			if b.Trim != nil {
				buf = buf[:end+len(b.Trim(buf[end:]))]
			}
			end, b.EOF = len(buf), true
		default:
			return err
		}
	}
	b.Text, b.tail, b.buffer = unsafe.String(unsafe.SliceData(buf), end), buf[end:], buf
	return nil
}

// wholeLines returns the length of the lines of buf whose ends are certain.
func wholeLines(buf []byte) int {
	buf = bytes.TrimSuffix(buf, []byte("\r")) // an LF may follow
	lf := bytes.LastIndexByte(buf, '\n') + 1
	return lf + bytes.LastIndexByte(buf[lf:], '\r') + 1
}

// FirstInvalid returns the index of the first byte that is not UTF-8, or -1.
func FirstInvalid(text string) int {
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

// EncodingHint says what to do about text that is not UTF-8.
const EncodingHint = `name the file's encoding, as in rdd.Encoding("windows-1252") or rdd.Encoding("gbk")`

// BadEncoding is NotUTF8 for the note on bad lines.
const BadEncoding = "is not UTF-8: rdd.Encoding may be able to read it"

// NotUTF8 refuses the byte at an offset.
func NotUTF8(f File, offset int64) error {
	return fmt.Errorf("%s is not UTF-8: %s", f.Place(offset), EncodingHint)
}

// LineAfter returns the offset that follows the first CR or LF at or after the
// given one, or the file's size if there is none.
func LineAfter(f File, offset int64) (int64, error) {
	at, err := Find(f, offset, f.Size, "\r\n")
	if at < 0 {
		return f.Size, err
	}
	return at + 1, err
}

// Find returns the offset of the first of the given bytes in a range, or -1.
func Find(f File, from, to int64, anyOf string) (int64, error) {
	s, err := f.OpenText(from)
	if err != nil {
		return -1, err
	}
	defer s.Close()
	text, buf := io.LimitReader(s, to-from), make([]byte, BlockSize)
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

// CutLine returns the first line of text, and its length with its ending.
func CutLine(text string, hasCR bool) (line string, length int) {
	var end int
	if hasCR {
		for end < len(text) && text[end] != '\n' && text[end] != '\r' {
			end++
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			return text[:end], end + 2
		}
	} else if end = strings.IndexByte(text, '\n'); end < 0 {
		end = len(text)
	}
	return text[:end], end + 1
}
