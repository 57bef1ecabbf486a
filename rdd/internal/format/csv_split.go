package format

import (
	"cmp"
	"errors"
	"io"
	"strings"
)

// rowAfter returns the offset of the first row that starts after the given
// offset, given that a row starts at first. It reads near the offset only.
//
// A line's start is either a row's start or inside a quoted cell. Where the
// text there does not settle which, we step back until it does and read
// forward. No quoted cell is taken to be longer than horizon.
func rowAfter(f File, delimiter byte, first, offset, horizon int64) (int64, error) {
	known := first
	for back := int64(0); offset-back > first; back = max(2*back, int64(blockSize)) {
		line, err := lineAfter(f, offset-back)
		if err != nil {
			return 0, err
		}
		at, err := settle(f, delimiter, line, offset, horizon)
		if err != nil {
			return 0, err
		}
		if at >= 0 {
			known = at
			break
		}
	}
	r, err := openRecords(f, known, delimiter)
	if err != nil {
		return 0, err
	}
	defer r.in.close()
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
// offset, or -1 if it cannot be sure of one.
func settle(f File, delimiter byte, line, offset, horizon int64) (int64, error) {
	if quote, err := find(f, line, line+horizon, `"`); quote < 0 {
		return line, err
	}
	outside, err := openRecords(f, line, delimiter)
	if err != nil {
		return 0, err
	}
	defer outside.in.close()
	inside, err := openRecords(f, line, delimiter)
	if err != nil {
		return 0, err
	}
	defer inside.in.close()
	inside.in.Reader = io.MultiReader(strings.NewReader(`"`), inside.in.Reader)
	inside.offset--

	if _, err := inside.next(); err != nil {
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

func unlessMalformed(err error) error {
	if _, ok := errors.AsType[*malformed](err); ok {
		return nil
	}
	return err
}

// confirmEnd checks that the next split starts where this one has ended. Only
// a fault in the quoting can mislead it, so if it does not, we read on to the fault.
func confirmEnd(r *records, d Dialect, end, horizon int64) error {
	if end == toEnd || horizon < int64(maxRecord) { // the last split, or a sample
		return nil
	}
	next, err := rowAfter(r.file, d.Delimiter, d.Start, end, horizon)
	if unlessMalformed(err) != nil || err == nil && next == r.position() {
		return err
	}
	for {
		if more, err := r.next(); !more {
			return cmp.Or[error](err, &malformed{r.file, end, "the quotes near here do not pair up"})
		}
	}
}
