package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gospark-shell/gospark/rdd/internal/compression"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
)

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// File is a file of text.
type File struct {
	filesys.File
	Codec    compression.Codec
	Encoding string // empty for UTF-8
	Whole    bool   // its rows can be found only from its start
}

// In returns f for use in a job.
func (f File) In(ctx context.Context) File {
	f.File = f.File.In(ctx)
	return f
}

// Splittable reports whether the file can be read from any offset.
func (f File) Splittable() bool { return f.seekable() && !f.Whole }

// seekable reports whether offsets in the file's text are offsets in the file.
func (f File) seekable() bool { return f.Encoding == "" && f.Codec == compression.None }

// TextFiles finds out how each file is compressed and encoded.
func (in *Input) TextFiles() ([]File, error) {
	encoding := in.Encoding
	if encoding != "" {
		known, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("unknown encoding %q: use a name such as windows-1252, latin1, gbk, shift_jis or utf-16le", encoding)
		}
		if known == unicode.UTF8 {
			encoding = ""
		}
	}
	const allHeads, largestHead = 16 << 20, 256 << 10
	head := min(max(allHeads/max(len(in.Files), 1), sniffSize), largestHead)
	return ScanAll(in.Files, in.AtOnce(), func(f filesys.File) (File, error) {
		if err := f.KeepHead(int64(head)); err != nil {
			return File{}, err
		}
		return textFile(f, encoding)
	})
}

// sniffSize is how much of a file shows whether it is text.
const sniffSize = 4 << 10

func textFile(plain filesys.File, encoding string) (File, error) {
	f := File{File: plain}
	head, err := f.FirstBytes(sniffSize)
	if err != nil {
		return File{}, err
	}
	if notText(f.Name, head) == "" {
		f.Codec = compression.Detect(f.Name, head)
	}
	if f.Codec != compression.None {
		head, err = f.FirstBytes(sniffSize)
	}
	if err != nil {
		return File{}, err
	}
	switch what := notText(f.Name, head); {
	case what != "":
		return File{}, fmt.Errorf("%s is %s", f.Name, what)
	case compression.ByHeader(head) != compression.None:
		return File{}, fmt.Errorf("%s is compressed twice, with %s and %s: unpack it once", f.Name, compression.ByHeader(head), f.Codec)
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"):
		f.Encoding = "utf-16"
	case !strings.HasPrefix(head, BOM):
		f.Encoding = encoding
	}
	if name, _ := htmlindex.Get(f.Encoding); !strings.HasPrefix(fmt.Sprint(name), "UTF-16") {
		if what := notBytewiseText(head); what != "" {
			return File{}, fmt.Errorf("%s is %s", f.Name, what)
		}
	}
	return f, nil
}

// CheckIsTable refuses a web page, which is often mistaken for CSV or JSON.
func (f File) CheckIsTable(head string) error {
	page := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(head[:min(len(head), 64)], BOM)))
	if strings.HasPrefix(page, "<!doctype html") {
		return fmt.Errorf("%s is a web page, not data: use the address of the raw file", f.Name)
	}
	return nil
}

// Unpacked returns a compressed file as a copy that is not. Any other it returns as it is.
func (in *Input) Unpacked(packed filesys.File) (filesys.File, error) {
	f := File{File: packed}
	head, err := f.FirstBytes(compression.HeadSize)
	f.Codec = compression.ByHeader(head)
	if err != nil || f.Codec == compression.None {
		return packed, err
	}
	s, err := f.OpenText(0)
	if err != nil {
		return packed, err
	}
	defer s.Close()
	spool := in.Set.NewSpool()
	_, err = io.Copy(spool, s)
	unpacked := spool.File(f.Name)
	unpacked.Keys = f.Keys
	return unpacked, err
}

// Stream is an open file, decompressed and decoded. Its errors name the file.
type Stream struct {
	io.Reader
	name    string
	closers []io.Closer
	costly  bool // it has to be unpacked or decoded
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = s.damaged(err)
	}
	return n, err
}

func (s *Stream) damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is cut short: its compressed data ends early", s.name)
	}
	return filesys.Named(s.name, err)
}

// ReadAhead is for a reader that means to go far. What has to be unpacked or decoded is then so on another core.
func (s *Stream) ReadAhead() {
	if s.costly {
		ahead := ReadAhead(s.Reader)
		s.Reader, s.closers = ahead, slices.Insert(s.closers, 0, io.Closer(ahead))
	}
}

// Close closes the file.
func (s *Stream) Close() {
	for _, c := range s.closers {
		c.Close()
	}
}

// OpenText returns the file's text as UTF-8, from the given offset in that text.
func (f File) OpenText(offset int64) (*Stream, error) {
	if f.seekable() {
		in, err := f.Stream(offset)
		return &Stream{Reader: in, name: f.Name, closers: []io.Closer{in}}, err
	}
	s, err := f.decompressed()
	if err != nil {
		return nil, err
	}
	if f.Encoding != "" {
		encoding, _ := htmlindex.Get(f.Encoding) // TextFiles has checked it
		s.Reader = transform.NewReader(s.Reader, unicode.BOMOverride(encoding.NewDecoder()))
	}
	if _, err := io.CopyN(io.Discard, s.Reader, offset); err != nil {
		s.Close()
		return nil, s.damaged(err)
	}
	return s, nil
}

func (f File) decompressed() (*Stream, error) {
	var file io.Closer
	var text io.ReadCloser
	var fault error
	if f.Codec == compression.Zip {
		archive, err := f.Open()
		if err != nil {
			return nil, err
		}
		file = archive
		text, fault = compression.OpenZip(f.ReadAhead(archive), f.Size)
	} else {
		packed, err := f.Stream(0)
		if err != nil {
			return nil, err
		}
		file = packed
		text, fault = f.Codec.NewReader(packed)
	}
	s := &Stream{Reader: text, name: f.Name, closers: []io.Closer{text, file}, costly: true}
	if fault != nil {
		file.Close()
		return nil, s.damaged(fault)
	}
	return s, nil
}

// FirstBytes returns up to n bytes from the start of the file's text.
func (f File) FirstBytes(n int) (string, error) {
	s, err := f.OpenText(0)
	if err != nil {
		return "", err
	}
	defer s.Close()
	var head strings.Builder
	head.Grow(int(min(int64(n), f.Size)))
	_, err = io.Copy(&head, io.LimitReader(s, int64(n)))
	return head.String(), err
}

// Place words a position as "ages.txt:412". It reads the file up to the
// offset, so it is for messages only.
func (f File) Place(offset int64) string { return fmt.Sprintf("%s:%d", f.Name, f.LineAt(offset)) }

// LineAt returns the number of the line at an offset.
func (f File) LineAt(offset int64) int {
	s, err := f.OpenText(0)
	if err != nil {
		return 0
	}
	defer s.Close()
	line, afterCR := 1, false
	text, buf := io.LimitReader(s, offset), make([]byte, BlockSize)
	for err == nil {
		var n int
		n, err = text.Read(buf)
		for _, c := range buf[:n] {
			if c == '\r' || c == '\n' && !afterCR {
				line++
			}
			afterCR = c == '\r'
		}
	}
	return line
}
