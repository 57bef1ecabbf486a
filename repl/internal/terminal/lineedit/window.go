package lineedit

import (
	"strings"
	"time"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

// The keys that Window.Keys gives beside characters. Up is also Ctrl-P, and so on, as at the prompt.
const (
	KeyUp, KeyDown         = readline.CharPrev, readline.CharNext
	KeyLeft, KeyRight      = readline.CharBackward, readline.CharForward
	KeyHome, KeyEnd        = readline.CharLineStart, readline.CharLineEnd
	KeyEnter, KeyBackspace = readline.CharEnter, readline.CharBackspace
	KeyEscape, KeyCtrlC    = readline.CharEsc, readline.CharInterrupt
)

const (
	coverScreen   = "\x1b[?1049h\x1b[?7l" // the alternate screen, on which lines do not wrap
	uncoverScreen = "\x1b[?7h\x1b[?1049l"
)

// Window is the whole of an editor's terminal, for something other than a cell.
type Window struct{ editor *Editor }

// Cover calls use with an empty window, and then puts back what was on the screen.
func (e *Editor) Cover(use func(Window) error) error {
	restore, err := makeRaw(e.config.In, e.config.Out)
	if err != nil {
		return err
	}
	e.mu.Lock()
	e.view.write(coverScreen)
	e.uncover = func() {
		e.view.write(uncoverScreen)
		restore()
	}
	e.mu.Unlock()
	defer e.Close()
	return use(Window{e})
}

// Size returns the window's columns and lines.
func (w Window) Size() (width, height int) {
	if width, height, err := term.GetSize(int(w.editor.config.Out.Fd())); err == nil && width > 0 && height > 0 {
		return width, height
	}
	return 80, 24
}

// Draw puts lines in place of what the window shows.
func (w Window) Draw(lines []string) {
	w.editor.view.write("\x1b[H\x1b[K" + strings.Join(lines, "\r\n\x1b[K"))
}

// Keys returns the next key or paste, or nothing if none comes in time.
func (w Window) Keys(within time.Duration) ([]rune, error) {
	keys := &w.editor.keys
	if !keys.buffered() && !keys.source.ready(within) {
		return nil, nil
	}
	switch k, err := keys.next(); {
	case err != nil:
		return nil, ErrGone
	case k.code == keyPaste:
		return []rune(strings.ReplaceAll(k.text, "\n", string(rune(KeyEnter)))), nil
	default:
		return []rune{k.code}, nil
	}
}
