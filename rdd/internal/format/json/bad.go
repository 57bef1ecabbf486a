package json

import (
	"bytes"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/rawjson"
)

// nextOrBad is next for SkipBad. A line gives its rows only if all of it is sound. Otherwise
// it is passed over, and bad says what is wrong with it.
func (r *rows) nextOrBad() (more bool, bad string, err error) {
	if more, err := r.toRow(); !more {
		return false, "", err
	}
	if r.offset+int64(r.at) >= r.soundTo {
		end, err := r.lineEnd()
		if err != nil {
			return false, "", err
		}
		line := transient(r.buffer[:end])
		values, bad := r.checkLine(line)
		if r.start = r.offset + int64(r.at); bad != "" || values == 1 && line[r.at] == '{' {
			r.at = end
			return true, bad, nil
		}
		r.soundTo = r.offset + int64(end)
	}
	more, err = r.next()
	return more, "", err
}

// lineEnd brings the rest of the line into the buffer, and returns where it ends.
func (r *rows) lineEnd() (int, error) {
	const step = 4 << 10 // so that a file whose lines end in CR is not searched to its end for each
	for end := r.at; ; {
		part := r.buffer[end:min(end+step, len(r.buffer))]
		line, _, hasLF := bytes.Cut(part, []byte{'\n'})
		line, _, hasCR := bytes.Cut(line, []byte{'\r'})
		switch end += len(line); {
		case hasLF || hasCR || end == len(r.buffer) && r.eof:
			return end, nil
		case end == len(r.buffer):
			end -= r.at
			if err := r.fill(); err != nil {
				return 0, err
			}
		}
	}
}

// checkLine counts the values from r.at to the end of a line, or says what is wrong with it.
func (r *rows) checkLine(line string) (values int, bad string) {
	for at := r.at; at < len(line); at, values = rawjson.SkipSpace(line, at), values+1 {
		isObject := line[at] == '{'
		switch at = r.Row(line, at); {
		case at < 0 && !utf8.ValidString(line[r.at:]):
			return 0, format.BadEncoding
		case at < 0:
			return 0, "is not valid JSON"
		case r.Objects && !isObject:
			return 0, "is not an object"
		}
	}
	return values, ""
}
