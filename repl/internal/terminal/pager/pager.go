// Package pager scrolls through a table whose header stays in place. Many systems have a
// less that cannot do that, and none can when a later row widens a column.
package pager

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gospark-shell/gospark/internal/draw/astext"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/terminal/lineedit"
)

// Window is a lineedit.Window.
type Window interface {
	Size() (width, height int)
	Draw(lines []string)
	Keys(within time.Duration) ([]rune, error)
}

// Part is some more rows, or else the news that there are none.
type Part struct {
	event.Table
	Ended, Failed bool
}

// mostHeld is about how many bytes of rows are kept for scrolling back. It is a variable for tests.
var mostHeld = 256 << 20

// pager counts rows from 0, including those that it has let go of.
type pager struct {
	grid          astext.Endless
	rows          [][]string
	dropped, held int // rows; bytes
	ended, failed bool

	width, page int // the window's columns, and the rows that it has room for
	top, left   int
	following   bool // it is on its way to the last row

	typing bool
	sought string
	next   int // the row that a search is to look at next, or -1
	found  int // the row that it found, or -1
	remark string
}

var errQuit = errors.New("the reader has left")

// Run shows parts until the user quits. It takes one only when the user has come to it.
func Run(w Window, parts <-chan Part) error {
	const tick = 50 * time.Millisecond // a resize is seen by looking
	p := &pager{next: -1, found: -1}
	for shown := []string(nil); ; {
		width, height := w.Size()
		p.width, p.page = width, max(height-len(p.grid.Header())-1, 1)
		wait := tick
		if p.settle(); p.wantsMore() {
			select {
			case part := <-parts:
				p.add(part)
				p.settle()
			case <-time.After(tick):
			}
			wait = 0
		}
		if lines := p.lines(); !slices.Equal(lines, shown) {
			w.Draw(lines)
			shown = lines
		}
		keys, err := w.Keys(wait)
		for i := 0; i < len(keys) && err == nil; i++ {
			err, shown = p.press(keys[i]), nil // a function may have printed over it
		}
		if errors.Is(err, errQuit) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (p *pager) count() int { return p.dropped + len(p.rows) }

func (p *pager) wantsMore() bool {
	return !p.ended && (p.following || p.next >= 0 || p.count() <= p.top+p.page)
}

func (p *pager) add(part Part) {
	rows, _ := p.grid.Add(part.Table)
	p.rows, p.ended, p.failed = append(p.rows, rows...), part.Ended, part.Failed
	for _, row := range rows {
		p.held += weight(row)
	}
	for p.held > mostHeld && len(p.rows) > len(rows)+p.page {
		p.held -= weight(p.rows[0])
		p.rows[0], p.rows, p.dropped = nil, p.rows[1:], p.dropped+1
	}
}

func weight(row []string) (bytes int) {
	const overhead = 32
	for _, cell := range row {
		bytes += len(cell) + overhead
	}
	return bytes
}

// settle goes on with a search, and keeps the window within the rows.
func (p *pager) settle() {
	for p.next >= 0 && p.next < p.count() {
		if p.next++; p.find(p.next - 1) {
			p.next = -1
		}
	}
	if p.next >= 0 && p.ended {
		p.next, p.remark = -1, "not found"
	}
	if p.following || p.ended && p.top > p.count()-p.page {
		p.top = p.count() - p.page
	}
	p.top = max(min(p.top, p.count()), p.dropped)
}

// find goes to a row if it has what is sought.
func (p *pager) find(row int) bool {
	sought := strings.ToLower(p.sought)
	has := func(cell string) bool { return strings.Contains(strings.ToLower(cell), sought) }
	if row < p.dropped || !slices.ContainsFunc(p.rows[row-p.dropped], has) {
		return false
	}
	p.found, p.top = row, row
	return true
}

// from returns the row that n and N go on from: the last that was found, if that is in sight.
func (p *pager) from() int {
	if p.found >= p.top && p.found < p.top+p.page {
		return p.found
	}
	return p.top
}

func (p *pager) press(key rune) error {
	if p.following, p.next, p.remark = false, -1, ""; p.typing {
		p.typeKey(key)
		return nil
	}
	down := map[rune]int{'j': 1, lineedit.KeyDown: 1, lineedit.KeyEnter: 1, 'k': -1, lineedit.KeyUp: -1, 'd': p.page / 2, 'u': -p.page / 2,
		' ': p.page, 'f': p.page, lineedit.KeyPageDown: p.page, 'b': -p.page, lineedit.KeyPageUp: -p.page}
	switch p.top += down[key]; key {
	case 'q', 'Q', lineedit.KeyEscape, lineedit.KeyCtrlC:
		return errQuit
	case 'g', lineedit.KeyHome:
		p.top = 0
	case 'G', lineedit.KeyEnd:
		p.following = true
	case 'h', lineedit.KeyLeft:
		p.left = max(p.left-p.width/2, 0)
	case 'l', lineedit.KeyRight:
		p.left = max(min(p.left+p.width/2, p.widest()-p.width), p.left)
	case '/':
		p.typing, p.sought = true, ""
	case 'n':
		p.next = p.from() + 1
	case 'N':
		p.findBack()
	}
	return nil
}

func (p *pager) findBack() {
	for row := min(p.from(), p.count()) - 1; row >= p.dropped; row-- {
		if p.find(row) {
			return
		}
	}
	p.remark = "not found"
}

func (p *pager) typeKey(key rune) {
	switch typed := []rune(p.sought); {
	case key == lineedit.KeyEnter:
		p.typing, p.next = false, p.top
	case key == lineedit.KeyBackspace && len(typed) > 0:
		p.sought = string(typed[:len(typed)-1])
	case key == lineedit.KeyBackspace, key == lineedit.KeyEscape, key == lineedit.KeyCtrlC:
		p.typing = false
	case unicode.IsPrint(key):
		p.sought += string(key)
	}
}
