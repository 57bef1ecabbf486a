// Package lineedit reads cells of Go from a terminal.
//
// readline holds the text and gives it the Emacs keys, history and search. It
// knows only single lines, though, and miscounts wide characters, so this
// package stands on both sides of it: it decides what each key means before
// readline sees it, and draws the cell itself.
package lineedit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/chzyer/readline"

	"github.com/gospark-shell/gospark/repl/internal/completion"
)

// ErrInterrupt is returned by Read when the user abandons the cell with Ctrl-C.
var ErrInterrupt = errors.New("interrupted")

// ErrGone is returned by Read when the terminal has been closed.
var ErrGone = errors.New("the terminal is gone")

// Config says where an Editor works and what it knows of the language.
type Config struct {
	In, Out    *os.File // both terminals
	History    []string // oldest first
	Incomplete func(source string) bool
	// Complete is given the text before the cursor.
	Complete func(before string) completion.List
}

// Editor reads cells. Between calls of Read the terminal is in its usual mode
// and nothing reads from it, so a cell or $EDITOR can.
type Editor struct {
	config Config
	keys   keyReader
	line   *lineBuffer

	mu      sync.Mutex // guards the rest against a resize and Close
	view    view
	restore func() // leaves raw mode; nil when not reading
	uncover func() // ends Cover; nil outside it
	text    text
	menu    *menu
	search  *search
	lastCut string // what Ctrl-Y puts back
}

// New returns an editor. It does not touch the terminal yet.
func New(config Config) (*Editor, error) {
	line, err := newLineBuffer(config.History)
	if err != nil {
		return nil, err
	}
	e := &Editor{config: config, line: line, keys: keyReader{source: terminalInput{config.In}}, view: view{out: config.Out}}
	readline.DefaultOnWidthChanged(e.resized)
	return e, nil
}

// Remember adds a cell to the history.
func (e *Editor) Remember(cell string) { e.line.remember(cell) }

// EraseLast takes the empty prompt that Read has just left off the screen.
func (e *Editor) EraseLast() { e.view.write(move(1, 'A') + "\x1b[K") }

// Close gives the terminal back, even while another goroutine is in Read or Cover.
func (e *Editor) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.leave(); e.uncover != nil {
		e.uncover()
		e.uncover = nil
	}
}

// Read returns the next cell, ErrInterrupt, ErrGone, or io.EOF for Ctrl-D.
func (e *Editor) Read(prompt string) (string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.enter(); err != nil {
		return "", err
	}
	defer e.leave()
	e.line.begin()
	defer e.line.end()
	e.view.begin(prompt)
	e.text, e.menu, e.search = text{}, nil, nil
	for {
		if !e.keys.buffered() {
			e.draw()
		}
		e.mu.Unlock()
		k, err := e.keys.next()
		e.mu.Lock()
		if err != nil {
			return "", ErrGone
		}
		if done, err := e.handle(k); done {
			mark := ""
			if errors.Is(err, ErrInterrupt) {
				mark = "^C"
			}
			e.view.finish(e.text, mark)
			return e.text.String(), err
		}
	}
}

const (
	bracketedPasteOn  = "\x1b[?2004h"
	bracketedPasteOff = "\x1b[?2004l"
)

func (e *Editor) enter() error {
	restore, err := makeRaw(e.config.In, e.config.Out)
	if err != nil {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	e.restore = restore
	e.view.write(bracketedPasteOn)
	return nil
}

func (e *Editor) leave() {
	if e.restore != nil {
		e.view.write(bracketedPasteOff)
		e.restore()
		e.restore = nil
	}
}

func (e *Editor) resized() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.restore != nil {
		e.view.reflow(e.text)
		e.draw()
	}
}

func (e *Editor) draw() {
	switch {
	case e.search != nil:
		e.view.draw(e.text, e.search.lines(e.text))
	case e.menu != nil:
		e.view.draw(e.text, e.menu.lines(e.view.style()))
	default:
		e.view.draw(e.text, nil)
	}
}

func (e *Editor) set(t text)     { e.text = e.line.set(t) }
func (e *Editor) press(key rune) { e.text = e.line.press(key) }

// handle applies one key, and reports whether the cell is over.
func (e *Editor) handle(k key) (done bool, err error) {
	if e.search != nil && e.searchKey(k) || e.menu != nil && e.menuKey(k) {
		return false, nil
	}
	switch t := e.text; k.code {
	case readline.CharEnter:
		if e.wantsMore() {
			e.set(t.breakLine())
			break
		}
		return true, nil
	case readline.CharInterrupt:
		return true, ErrInterrupt
	case readline.CharDelete:
		if len(t.runes) == 0 {
			return true, io.EOF
		}
		fallthrough
	case keyDelete:
		e.set(t.replace(t.cursor, min(t.cursor+1, len(t.runes)), ""))
	case keyPaste:
		e.set(t.insert(stripPrompts(k.text)))
	case keyNewline:
		e.set(t.breakLine())
	case readline.CharTab:
		e.tab()
	case readline.CharBckSearch, readline.CharFwdSearch:
		e.search = &search{}
		e.press(k.code)
	case readline.CharCtrlL:
		e.view.clearScreen()
	case readline.CharCtrlZ:
		return e.suspend()
	case ' ':
		e.set(t.space())
	case '}', ')', ']':
		e.set(t.closeBracket(k.code))
	default:
		e.edit(k.code)
	}
	return false, nil
}

// edit gives a key to readline, unless it is one that must stay within a line
// of the cell, which to readline is all one line.
func (e *Editor) edit(code rune) {
	t := e.text
	start, end := t.lineStart(t.cursor), t.lineEnd(t.cursor)
	first, last := start == 0, end == len(t.runes)
	switch {
	case e.wordKey(code):
	case code == readline.CharLineStart:
		e.set(text{t.runes, start})
	case code == readline.CharLineEnd:
		e.set(text{t.runes, end})
	case code == readline.CharPrev && !first:
		e.set(t.moveToLine(start - 1))
	case code == readline.CharNext && !last:
		e.set(t.moveToLine(end + 1))
	case code == readline.CharPrev:
		// The cursor rests on the first line, so that Up goes on to older cells.
		e.press(code)
		e.set(text{e.text.runes, e.text.lineEnd(0)})
	case code == readline.CharTranspose && len(t.runes) < 2:
		// Readline would move the cursor past the end.
	case readlineKnows(code):
		e.press(code)
	}
}

// wantsMore reports whether Enter should add a line. Two blank lines end even
// an incomplete cell, so that a stray bracket cannot trap the user.
func (e *Editor) wantsMore() bool {
	source := e.text.String()
	if !e.config.Incomplete(source) {
		return false
	}
	trailing := source[len(strings.TrimRight(source, " \t\n")):]
	return strings.Count(trailing, "\n") < 2 || outline(source).inText
}

func (e *Editor) suspend() (done bool, err error) {
	e.view.finish(e.text, "^Z")
	e.leave()
	suspendProcess()
	if err := e.enter(); err != nil {
		return true, err
	}
	return false, nil
}
