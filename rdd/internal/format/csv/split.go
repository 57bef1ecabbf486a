package csv

import (
	"cmp"
	"io"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// rowAfter returns the offset of the first row that starts after the given
// offset, given that a row starts at first. It reads near the offset only.
//
// A line's start is either a row's start or inside a quoted cell. Where the
// text there does not settle which, we step back until it does and read
// forward. No quoted cell is taken to be longer than horizon.
func rowAfter(f format.File, syntax Syntax, first, offset, horizon int64) (int64, error) {
	known := first
	for back := int64(0); offset-back > first; back = max(2*back, int64(format.BlockSize)) {
		line, err := format.LineAfter(f, offset-back)
		if err != nil {
			return 0, err
		}
		at, err := settle(f, syntax, line, offset, horizon)
		if err != nil {
			return 0, err
		}
		if at >= 0 {
			known = at
			break
		}
	}
	r, err := openRecords(f, known, syntax)
	if err != nil {
		return 0, err
	}
	defer r.Close()
	for more := true; more && r.position() <= offset; {
		if more, err = r.next(); err != nil {
			return 0, err
		}
	}
	return r.position(), nil
}

// settle reads on from a line's start both ways at once, as the start of a row
// and as the inside of a quoted cell, until one reading breaks the rules or
// they meet. It returns the start of a row, no later than the first row after
// offset, or -1 if it cannot be sure of one. With SkipBad, only a fault in the rest of that
// quoted cell's row rules a reading out, since a row with a fault ends with its first line.
func settle(f format.File, syntax Syntax, line, offset, horizon int64) (int64, error) {
	if syntax.NoQuotes {
		return line, nil
	}
	if quote, err := format.Find(f, line, line+horizon, `"`); quote < 0 {
		return line, err
	}
	outside, err := openRecords(f, line, syntax)
	if err != nil {
		return 0, err
	}
	defer outside.Close()
	inside, err := openRecords(f, line, syntax)
	if err != nil {
		return 0, err
	}
	defer inside.Close()
	inside.Reader = io.MultiReader(strings.NewReader(`"`), inside.Reader)
	inside.Offset--

	if _, err := inside.nextRow(); err != nil {
		return line, unlessMalformed(err)
	}
	afterCell := inside.position()
	for inside.position() != outside.position() && outside.position() < line+horizon {
		behind, ifBroken := inside, line
		if outside.position() < inside.position() {
			behind, ifBroken = outside, afterCell
		}
		if _, err := behind.next(); err != nil {
			return ifBroken, unlessMalformed(err)
		}
	}
	if met := inside.position(); met == outside.position() && met <= offset {
		return met, nil
	}
	return -1, nil
}

// confirmEnd checks that the next split starts where this one has ended. Only
// a fault in the quoting can mislead it, so if it does not, we read on to the fault.
func confirmEnd(r *records, d Dialect, end, horizon int64) error {
	if end == format.ToEnd || horizon < int64(maxRecord) { // the last split, or a sample
		return nil
	}
	next, err := rowAfter(r.file, d.Syntax, d.Start, end, horizon)
	if unlessMalformed(err) != nil || err == nil && next == r.position() {
		return err
	}
	for first := true; ; first = false {
		more, err := r.next()
		if first && !more && err == nil && next > r.position() {
			return nil // only what trimEnd takes off lies between
		}
		if !more {
			return cmp.Or[error](err, &malformed{r.file, end, ": the quotes near here do not pair up", ""})
		}
	}
}
