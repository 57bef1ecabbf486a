package json

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// maxRow is the longest row, in bytes. It is a variable for tests.
var maxRow = 256 << 20

// rows reads the rows of a split into one buffer, so their text is good only until the next.
type rows struct {
	rawjson.Checker
	Layout
	file   format.File
	in     io.Reader
	eof    bool
	buffer []byte
	offset int64 // of the buffer in the file
	at     int   // in the buffer: how far it has read
	start  int64 // in the file: where the current row starts

	array   arrayState
	soundTo int64 // in the file: the end of the last line that SkipBad has checked whole
}

// arrayState says where the reading is in an array of rows.
type arrayState int

const (
	outside arrayState = iota
	opened
	afterRow
)

// eachRow visits the rows of a split, and counts the bad lines. Column is as in a rawjson.Checker.
func (l Layout) eachRow(file format.File, split format.Split, column func(key string) int, bad *plan.Tally, visit func(*rows) error) error {
	from, to, err := l.bounds(file, split)
	if err != nil || from >= to {
		return err
	}
	s, err := file.OpenText(from)
	if err != nil {
		return err
	}
	defer s.Close()
	s.ReadAhead()
	r := &rows{Checker: rawjson.Checker{Column: column}, file: file, in: io.LimitReader(s, to-from), offset: from, Layout: l}
	for r.offset+int64(r.at) <= split.End || l.Lines && file.Splittable() {
		more, why := false, ""
		if l.SkipBad {
			more, why, err = r.nextOrBad()
		} else {
			more, err = r.next()
		}
		if !more {
			return err
		}
		if why != "" {
			bad.Add(1, r.start, why)
		} else if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// bounds returns the range of text that holds a split's rows.
func (l Layout) bounds(f format.File, split format.Split) (from, to int64, err error) {
	from, to = l.Start, format.ToEnd
	if split.Start > 0 {
		if !l.Lines {
			return 0, 0, nil
		}
		if from, err = format.LineAfter(f, split.Start); err != nil {
			return 0, 0, err
		}
	}
	if l.Lines && f.Splittable() && split.End < f.Size {
		to, err = format.LineAfter(f, split.End)
	}
	return from, to, err
}

// value returns the text of a member of the current row.
func (r *rows) value(m rawjson.Member) string { return transient(r.buffer[m.From:m.To]) }

// end returns the offset in the file at which a member of the current row ends.
func (r *rows) end(m rawjson.Member) int64 { return r.offset + int64(m.To) }

// next moves to the next row, and reports false at the end.
func (r *rows) next() (bool, error) {
	if more, err := r.toRow(); !more {
		return false, err
	}
	for {
		text := transient(r.buffer)
		end := r.Row(text, r.at)
		switch {
		case end >= 0 && (end < len(text) || r.eof):
			if r.start = r.offset + int64(r.at); text[r.at] != '{' && text[r.at] != 'n' {
				r.addLoneValue(end)
			}
			r.at = end
			return true, nil
		case end < 0 && (r.eof || r.Fault.At+utf8.UTFMax < len(text)):
			return false, r.invalid(r.Fault)
		}
		if err := r.fill(); err != nil {
			return false, err
		}
	}
}

// addLoneValue gives a row that is not an object the one key "value".
func (r *rows) addLoneValue(end int) {
	if column := r.Column("value"); column >= 0 {
		r.Members = append(r.Members, rawjson.Member{Key: "value", Column: column, From: r.at, To: end})
	}
}

// toRow passes over white space, and the brackets and commas of an array of rows.
func (r *rows) toRow() (more bool, err error) {
	for comma := false; ; r.at++ {
		for r.at = rawjson.SkipSpace(transient(r.buffer), r.at); r.at+utf8.UTFMax > len(r.buffer) && !r.eof; r.at = rawjson.SkipSpace(transient(r.buffer), 0) {
			if err := r.fill(); err != nil {
				return false, err
			}
		}
		if r.at == len(r.buffer) && r.array == outside {
			return false, nil
		} else if r.at == len(r.buffer) {
			return false, r.invalid(rawjson.Fault{At: r.at})
		}
		switch next := r.buffer[r.at]; {
		case r.array == outside && next == '[' && !r.Lines:
			r.array = opened
		case r.array == outside || comma:
			return true, nil
		case next == ']':
			r.array = outside
		case r.array == opened:
			r.array = afterRow
			return true, nil
		case next == ',':
			comma = true
		default:
			return false, r.invalid(rawjson.Expected(transient(r.buffer), r.at, "a comma or ]"))
		}
	}
}

// fill drops the text that has been read, and adds more.
func (r *rows) fill() error {
	kept, buffer := r.buffer[r.at:], r.buffer[:cap(r.buffer)]
	r.offset, r.at = r.offset+int64(r.at), 0
	if len(kept) > maxRow {
		return fmt.Errorf("%s: a row is longer than %d MiB, the limit: put the rows in one array, or one on each line", r.file.Place(r.offset), maxRow>>20)
	}
	if size := max(format.BlockSize, min(4*len(kept), maxRow+1+utf8.UTFMax)); size > len(buffer) {
		buffer = make([]byte, size) // so that a long row is checked only a few times
	}
	from := copy(buffer, kept)
	n, err := io.ReadFull(r.in, buffer[from:])
	if r.buffer, r.eof = buffer[:from+n], errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); r.eof {
		return nil
	}
	return err
}

// invalid words a fault, and any way past it.
func (r *rows) invalid(fault rawjson.Fault) error {
	if r.MaySkip {
		return fmt.Errorf("%w%s", r.worded(fault), format.SkipBadHint)
	}
	return r.worded(fault)
}

func (r *rows) worded(fault rawjson.Fault) error {
	offset, rest := r.offset+int64(fault.At), transient(r.buffer[fault.At:])
	why := fault.Why
	switch first, size := utf8.DecodeRuneInString(rest); {
	case rest == "":
		return fmt.Errorf("%s: the JSON stops in the middle of a value", r.file.Place(offset))
	case first == utf8.RuneError && size == 1:
		return format.NotUTF8(r.file, offset)
	case strings.HasPrefix(rest, "```"):
		why = "take out the ``` lines of Markdown around it"
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		why = "it has no comments"
	}
	return fmt.Errorf("%s is not valid JSON: %s", r.file.Place(offset), why)
}
