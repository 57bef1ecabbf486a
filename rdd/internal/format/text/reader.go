// Package text reads files as lines or whole, and writes rows as they print.
package text

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"

	"golang.org/x/text/encoding/unicode"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// maxLine is the longest line of a text file, and maxWholeFile the largest
// file that is read as one row, in bytes. They are variables for tests.
var (
	maxLine      = 256 << 20
	maxWholeFile = 1 << 30
)

// Lines reads files line by line.
type Lines struct {
	Files  []format.File
	Splits []format.Split
}

// OpenLines splits the files as Spark does when asked for so many partitions.
func OpenLines(in *format.Input) (format.Reader, error) {
	files, err := textFiles(in)
	if err != nil {
		return nil, err
	}
	splits, err := format.SparkSplits(files, partitions(in))
	return &Lines{files, splits}, err
}

// partitions is how many are asked for: by default at most two, as in Spark.
func partitions(in *format.Input) int { return cmp.Or(in.Partitions, min(in.Cores, 2)) }

// textFiles refuses key=value folders, since lines have no columns to keep their values in.
func textFiles(in *format.Input) ([]format.File, error) {
	files, err := in.TextFiles()
	for _, f := range files {
		if len(f.Keys) > 0 {
			outer, _, _ := strings.Cut(filepath.ToSlash(f.Name), "/"+strings.Join(f.Keys, "/")+"/")
			return nil, filesys.NestedFolder{Outer: filesys.File{Name: outer}, Inner: f.Keys[0]}
		}
	}
	return files, err
}

// Bytes implements format.Reader.
func (t *Lines) Bytes() int64 { return format.TextSize(t.Files) }

// Schema is one column of lines.
func (t *Lines) Schema() batch.Schema { return batch.Schema{{Name: "value", Type: batch.String}} }

// Partitions returns the number of splits.
func (t *Lines) Partitions() int { return len(t.Splits) }

// Read emits the lines of one split.
func (t *Lines) Read(ctx context.Context, partition int, _ format.Scan, emit batch.Sink) error {
	split := t.Splits[partition]
	file := t.Files[split.File].In(ctx)
	if !file.Splittable() {
		if split.Start > 0 {
			return nil
		}
		split.End = format.ToEnd
	}
	b, err := format.OpenBlocks(file, split.Start, maxLine)
	if err != nil {
		return err
	}
	defer b.Close()
	b.ReadAhead()
	r := lineReader{host: host.From(ctx), file: file, emit: emit, lines: make([]string, 0, batch.Size)}
	for b.Offset+int64(len(b.Text)) <= split.End && !b.EOF {
		if err := b.More(len(b.Text)); errors.Is(err, format.ErrTooLong) {
			return fmt.Errorf("%s is longer than %d MiB, the limit for a line", file.Place(b.Offset), maxLine>>20)
		} else if err != nil {
			return err
		}
		r.add(b.Text, b.Offset, split)
	}
	r.flush()
	return nil
}

// lineReader gathers lines into batches.
type lineReader struct {
	host  *host.Host
	file  format.File
	emit  batch.Sink
	lines []string
	first int64 // the offset of lines[0]
}

// add takes the split's lines from a run of whole lines at the given offset.
func (r *lineReader) add(text string, offset int64, split format.Split) {
	hasCR, valid := strings.Contains(text, "\r"), utf8.ValidString(text)
	for at := 0; at < len(text) && offset+int64(at) <= split.End; {
		start := offset + int64(at)
		line, length := format.CutLine(text[at:], hasCR)
		at += length
		if start == split.Start {
			if start > 0 {
				continue // the split before reads this line
			}
			line = strings.TrimPrefix(line, format.BOM)
		}
		if !valid {
			line = repaired(r.host, r.file, line)
		}
		if len(r.lines) == 0 {
			r.first = start
		}
		r.lines = append(r.lines, line)
		if len(r.lines) == batch.Size || offset+int64(at)-r.first > format.BatchBytes {
			r.flush()
		}
	}
}

func (r *lineReader) flush() {
	if len(r.lines) == 0 {
		return
	}
	b, first := batch.New(batch.Of(r.lines)), r.first
	b.Origin = func(row int) string { return fmt.Sprintf("%s:%d", r.file.Name, r.file.LineAt(first)+row) }
	r.emit(b)
	r.lines = r.lines[:0]
}

// repaired replaces bytes that are not UTF-8 as Spark does, and says so.
func repaired(h *host.Host, f format.File, text string) string {
	if utf8.ValidString(text) {
		return text
	}
	h.Warn("%s has bytes that are not UTF-8, which read as \uFFFD: %s", f.Name, format.EncodingHint)
	text, _ = unicode.UTF8.NewDecoder().String(text) // this decoder replaces; it never fails
	return text
}

// WholeFiles reads each file as one row.
type WholeFiles struct{ Groups [][]format.File }

// OpenWholeFiles groups the files into about as many partitions as are asked for.
func OpenWholeFiles(in *format.Input) (format.Reader, error) {
	files, err := textFiles(in)
	if err != nil {
		return nil, err
	}
	var w WholeFiles
	full := format.TableSplitSize(files, partitions(in), in.Cores)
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

// Bytes implements format.Reader.
func (w *WholeFiles) Bytes() int64 { return format.TextSize(slices.Concat(w.Groups...)) }

// Partitions returns the number of groups.
func (w *WholeFiles) Partitions() int { return len(w.Groups) }

// Read emits the files of one group.
func (w *WholeFiles) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	need := scan.Need
	for _, f := range w.Groups[partition] {
		b := batch.New(batch.Of([]string{secret.Hide(f.Path)}), batch.Vector{})
		b.Origin = func(int) string { return f.Name }
		if need == nil || need[1] {
			text, err := wholeText(host.From(ctx), f.In(ctx))
			if err != nil {
				return err
			}
			b.Cols[1] = batch.Of([]string{text})
		}
		emit(b)
	}
	return nil
}

func wholeText(h *host.Host, f format.File) (string, error) {
	tooLarge := fmt.Errorf("%s is larger than %d MiB, the limit for one row: read it with TextFile", f.Name, maxWholeFile>>20)
	if f.Size > int64(maxWholeFile) {
		return "", tooLarge
	}
	s, err := f.OpenText(0)
	if err != nil {
		return "", err
	}
	defer s.Close()
	var text strings.Builder
	text.Grow(int(f.Size))
	if _, err := io.Copy(&text, io.LimitReader(s, int64(maxWholeFile)+1)); err != nil {
		return "", err
	}
	if text.Len() > maxWholeFile {
		return "", tooLarge
	}
	return repaired(h, f, strings.TrimPrefix(text.String(), format.BOM)), nil
}
