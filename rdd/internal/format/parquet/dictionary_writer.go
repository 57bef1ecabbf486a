package parquet

import (
	"unicode/utf8"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/keyed"
)

const (
	// A reader must fetch and decode all of a dictionary for a single row.
	mostEntries, mostDictionaryBytes = 1 << 15, 256 << 10
	// trialValues are enough to show that a column's values hardly repeat.
	trialValues = 4096
)

// dictionaryWriter gives codes to the values of a chunk. Once that does not pay, the
// chunk's present page and its later ones are plain.
type dictionaryWriter struct {
	index   keyed.Index
	entries []byte  // in the plain encoding
	ends    []int32 // of each
	seen    int     // values
	used    int     // how many entries the finished pages may use
	codes   []int32 // of the page being filled
	stopped bool
}

// code adds values, of which none is missing, as codes. It reports whether it did.
func (l *leafWriter) code(values batch.Vector) bool {
	d := l.dictionary
	if d == nil || d.stopped {
		return false
	}
	codes, fresh := d.index.Insert([]batch.Vector{values}, values.Len())
	d.seen += len(codes)
	pays := d.index.Len() <= mostEntries && (d.seen < trialValues || 16*d.index.Len() < 15*d.seen)
	for i := 0; i < len(fresh) && pays; i++ {
		row := int(fresh[i])
		if l.isText {
			text := batch.Values[string](values)[row]
			d.entries, pays = appendPlain(d.entries, text), utf8.ValidString(text)
		} else {
			d.entries = l.appendWords(d.entries, batch.Values[int64](values)[row:row+1])
		}
		d.ends, pays = append(d.ends, int32(len(d.entries))), pays && len(d.entries) <= mostDictionaryBytes
	}
	if pays {
		d.codes = append(d.codes, codes...)
	} else {
		l.stopCoding()
	}
	return pays
}

func (l *leafWriter) stopCoding() {
	d := l.dictionary
	for _, code := range d.codes {
		l.values = append(l.values, d.entry(code)...)
	}
	d.index, d.codes, d.stopped = keyed.Index{}, d.codes[:0], true
}

func (d *dictionaryWriter) entry(code int32) []byte {
	if code == 0 {
		return d.entries[:d.ends[0]]
	}
	return d.entries[d.ends[code-1]:d.ends[code]]
}

// appendDistinct appends each value of the page being filled, once.
func (d *dictionaryWriter) appendDistinct(out []byte, marks *[]byte) []byte {
	present := sized(marks, len(d.ends))
	clear(present)
	for _, code := range d.codes {
		present[code] = 1
	}
	for code, mark := range present {
		if mark == 1 {
			out = append(out, d.entry(int32(code))...)
		}
	}
	return out
}

// isCoded reports whether the page that is about to end has codes. The first has none if no value repeats much.
func (l *leafWriter) isCoded() bool {
	d := l.dictionary
	if d == nil || len(d.codes) == 0 {
		return false
	}
	if d.used == 0 && 16*len(d.ends) >= 15*len(d.codes) {
		l.stopCoding()
	}
	return !d.stopped
}
