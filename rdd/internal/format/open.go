package format

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const utf8BOM = "\xef\xbb\xbf"

// listText lists files of text in the named encoding, which may be empty.
func listText(paths, encoding string) ([]File, error) {
	if encoding != "" {
		known, err := htmlindex.Get(encoding)
		if err != nil {
			return nil, fmt.Errorf("unknown encoding %q: use a name such as windows-1252, latin1, gbk, shift_jis or utf-16le", encoding)
		}
		if known == unicode.UTF8 {
			encoding = ""
		}
	}
	files, err := list(paths)
	if err != nil {
		return nil, err
	}
	for i := range files {
		// Whether a file can be split must be known now, and a byte order mark decides it.
		switch mark, err := files[i].firstBytes(len(utf8BOM)); {
		case err != nil:
			return nil, err
		case strings.HasPrefix(mark, "\xff\xfe"), strings.HasPrefix(mark, "\xfe\xff"):
			files[i].Encoding = "utf-16"
		case mark != utf8BOM:
			files[i].Encoding = encoding
		}
	}
	return files, nil
}

// compression returns the file's extension if that names a compression.
func compression(path string) string {
	switch ext := strings.ToLower(filepath.Ext(path)); ext {
	case ".gz", ".bz2", ".zst":
		return ext
	}
	return ""
}

// seekable reports whether offsets in the file's text are offsets in the file.
func (f File) seekable() bool { return f.Encoding == "" && compression(f.Path) == "" }

// stream is an open file, decompressed and decoded. Its errors name the file.
type stream struct {
	io.Reader
	name    string
	closers []io.Closer
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = s.damaged(err)
	}
	return n, err
}

func (s *stream) damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is cut short: its compressed data ends early", s.name)
	}
	return pathError(s.name, err)
}

func (s *stream) close() {
	for _, c := range s.closers {
		c.Close()
	}
}

// open returns the file's text as UTF-8, from the given offset in that text.
func (f File) open(offset int64) (*stream, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, pathError(f.Name, err)
	}
	s := &stream{Reader: file, name: f.Name, closers: []io.Closer{file}}
	if f.seekable() {
		_, err = file.Seek(offset, io.SeekStart)
	} else if err = s.decode(f); err == nil {
		_, err = io.CopyN(io.Discard, s.Reader, offset)
	}
	if err != nil {
		s.close()
		return nil, s.damaged(err)
	}
	return s, nil
}

func (s *stream) decode(f File) error {
	switch ext := compression(f.Path); {
	case f.Size == 0:
	case ext == ".gz":
		r, err := gzip.NewReader(s.Reader)
		if err != nil {
			return err
		}
		s.Reader = r
	case ext == ".bz2":
		s.Reader = bzip2.NewReader(bufio.NewReader(s.Reader))
	case ext == ".zst":
		r, err := zstd.NewReader(s.Reader, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return err
		}
		s.Reader, s.closers = r, append(s.closers, r.IOReadCloser())
	}
	if f.Encoding != "" {
		encoding, err := htmlindex.Get(f.Encoding)
		if err != nil {
			return err
		}
		s.Reader = transform.NewReader(s.Reader, unicode.BOMOverride(encoding.NewDecoder()))
	}
	return nil
}

// firstBytes returns up to n bytes from the start of the file's text.
func (f File) firstBytes(n int) (string, error) {
	s, err := f.open(0)
	if err != nil {
		return "", err
	}
	defer s.close()
	head, err := io.ReadAll(io.LimitReader(s, int64(n)))
	return string(head), err
}

// place words a position as "ages.txt:412". It reads the file up to the
// offset, so it is for messages only.
func (f File) place(offset int64) string {
	return fmt.Sprintf("%s:%d", f.Name, f.lineAt(offset))
}

func (f File) lineAt(offset int64) int {
	s, err := f.open(0)
	if err != nil {
		return 0
	}
	defer s.close()
	line, afterCR := 1, false
	text, buf := io.LimitReader(s, offset), make([]byte, blockSize)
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
