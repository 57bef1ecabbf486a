package format

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// maxLine is the longest line of a text file, and maxWholeFile the largest
// file that is read as one row, in bytes. They are variables for tests.
var (
	maxLine      = 256 << 20
	maxWholeFile = 1 << 30
)

// batchBytes ends a batch of long rows early.
const batchBytes = 1 << 20

// Text reads files line by line.
type Text struct {
	Files  []File
	Splits []Split
}

// OpenText lists the files and splits them as Spark does when asked for n partitions.
func OpenText(paths string, n int, encoding string) (*Text, error) {
	files, err := listText(paths, encoding)
	if err != nil {
		return nil, err
	}
	splits, err := sparkSplits(files, n)
	return &Text{files, splits}, err
}

// Schema is one column of lines.
func (t *Text) Schema() batch.Schema { return batch.Schema{{Name: "value", Type: batch.String}} }

// Partitions returns the number of splits.
func (t *Text) Partitions() int { return len(t.Splits) }

// Read emits the lines of one split.
func (t *Text) Read(partition int, _ []bool, emit batch.Sink) error {
	split := t.Splits[partition]
	file := t.Files[split.File]
	if !file.seekable() {
		if split.Start > 0 {
			return nil
		}
		split.End = toEnd
	}
	b, err := openBlocks(file, split.Start, maxLine)
	if err != nil {
		return err
	}
	defer b.in.close()
	r := lineReader{file: file, emit: emit, lines: make([]string, 0, batch.Size)}
	for b.offset+int64(len(b.text)) <= split.End && !b.eof {
		if err := b.more(len(b.text)); errors.Is(err, errTooLong) {
			return fmt.Errorf("%s is longer than %d MiB, the limit for a line", file.place(b.offset), maxLine>>20)
		} else if err != nil {
			return err
		}
		r.add(b.text, b.offset, split)
	}
	r.flush()
	return nil
}

// lineReader gathers lines into batches.
type lineReader struct {
	file  File
	emit  batch.Sink
	lines []string
	first int64 // the offset of lines[0]
}

// add takes the split's lines from a run of whole lines at the given offset.
func (r *lineReader) add(text string, offset int64, split Split) {
	hasCR, valid := strings.Contains(text, "\r"), utf8.ValidString(text)
	for at := 0; at < len(text) && offset+int64(at) <= split.End; {
		start := offset + int64(at)
		line, length := cutLine(text[at:], hasCR)
		at += length
		if start == split.Start {
			if start > 0 {
				continue // the split before reads this line
			}
			line = strings.TrimPrefix(line, utf8BOM)
		}
		if !valid {
			line = repaired(r.file, line)
		}
		if len(r.lines) == 0 {
			r.first = start
		}
		if r.lines = append(r.lines, line); len(r.lines) == batch.Size || start-r.first > batchBytes {
			r.flush()
		}
	}
}

// cutLine returns the first line of text, and its length with its ending.
func cutLine(text string, hasCR bool) (line string, length int) {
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

func (r *lineReader) flush() {
	if len(r.lines) == 0 {
		return
	}
	b, first := batch.New(batch.Of(r.lines)), r.first
	b.Origin = func(row int) string { return fmt.Sprintf("%s:%d", r.file.Name, r.file.lineAt(first)+row) }
	r.emit(b)
	r.lines = r.lines[:0]
}

// repaired replaces bytes that are not UTF-8 as Spark does, and says so.
func repaired(f File, text string) string {
	if utf8.ValidString(text) {
		return text
	}
	Warn(f.Name + " has bytes that are not UTF-8, which read as \uFFFD: " + encodingHint)
	text, _ = unicode.UTF8.NewDecoder().String(text) // this decoder replaces; it never fails
	return text
}

// WholeFiles reads each file as one row.
type WholeFiles struct{ Groups [][]File }

// OpenWholeFiles lists the files and groups them into about n partitions.
func OpenWholeFiles(paths string, n int, encoding string) (*WholeFiles, error) {
	files, err := listText(paths, encoding)
	if err != nil {
		return nil, err
	}
	var w WholeFiles
	full := max(ceilDiv(totalSize(files), int64(n)), 1)
	size := full
	for _, f := range files {
		if size >= full {
			w.Groups, size = append(w.Groups, nil), 0
		}
		last := len(w.Groups) - 1
		w.Groups[last], size = append(w.Groups[last], f), size+f.Size
	}
	return &w, nil
}

// Schema is a file's absolute path and its text.
func (w *WholeFiles) Schema() batch.Schema {
	return batch.Schema{{Name: "path", Type: batch.String}, {Name: "text", Type: batch.String}}
}

// Partitions returns the number of groups.
func (w *WholeFiles) Partitions() int { return len(w.Groups) }

// Read emits the files of one group.
func (w *WholeFiles) Read(partition int, need []bool, emit batch.Sink) error {
	for _, f := range w.Groups[partition] {
		b := batch.New(batch.Of([]string{f.Path}), batch.Vector{})
		b.Origin = func(int) string { return f.Name }
		if need == nil || need[1] {
			text, err := wholeText(f)
			if err != nil {
				return err
			}
			b.Cols[1] = batch.Of([]string{text})
		}
		emit(b)
	}
	return nil
}

func wholeText(f File) (string, error) {
	tooLarge := fmt.Errorf("%s is larger than %d MiB, the limit for one row: read it with TextFile", f.Name, maxWholeFile>>20)
	if f.Size > int64(maxWholeFile) {
		return "", tooLarge
	}
	s, err := f.open(0)
	if err != nil {
		return "", err
	}
	defer s.close()
	var text strings.Builder
	text.Grow(int(f.Size))
	if _, err := io.Copy(&text, io.LimitReader(s, int64(maxWholeFile)+1)); err != nil {
		return "", err
	}
	if text.Len() > maxWholeFile {
		return "", tooLarge
	}
	return repaired(f, strings.TrimPrefix(text.String(), utf8BOM)), nil
}

// Warn shows a line about a file that is being read. Package rdd sets it.
var Warn = func(string) {}
