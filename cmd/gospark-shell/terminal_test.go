//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/gospark-shell/gospark/internal/screen"
)

// terminal runs the binary on a pseudo-terminal, and follows the few escape
// sequences that it uses, to know what a user would see. It never scrolls.
type terminal struct {
	t       *testing.T
	process *exec.Cmd
	device  *os.File

	mu          sync.Mutex
	width       int
	rows        [][]string // a wide character is followed by an empty cell
	row, column int
	raw         strings.Builder
	editing     bool // bracketed paste is on, as it is while a cell is read
}

// openTerminal starts a shell in dir, which also holds its history and journal.
func openTerminal(t *testing.T, dir string, width int, args ...string) *terminal {
	t.Helper()
	return openTerminalWith(t, nil, dir, width, args...)
}

// openTerminalWith is openTerminal with some more of an environment.
func openTerminalWith(t *testing.T, env []string, dir string, width int, args ...string) *terminal {
	t.Helper()
	process := exec.Command(binary, append([]string{"--master", "local[2]", "--native", "off"}, args...)...)
	process.Dir = dir
	process.Env = append(slices.Concat(os.Environ(), env), "TERM=xterm", "NO_COLOR=", "XDG_STATE_HOME="+dir, "VISUAL=", "EDITOR=./editor")
	device, err := pty.StartWithSize(process, &pty.Winsize{Rows: 40, Cols: uint16(width)})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, process: process, device: device, width: width, rows: make([][]string, 1)}
	t.Cleanup(func() {
		term.kill()
		device.Close()
	})
	go term.watch()
	return term
}

func (term *terminal) kill() {
	_ = term.process.Process.Kill() // it may have left already
	_ = term.process.Wait()
}

// hangUp closes the window.
func (term *terminal) hangUp() {
	term.device.Close()
	// The device stays open until watch's read returns, so have the prompt drawn again.
	_ = term.process.Process.Signal(syscall.SIGWINCH)
	_ = term.process.Wait() // it fails
}

func (term *terminal) watch() {
	for output := bufio.NewReader(term.device); ; {
		r, _, err := output.ReadRune()
		text := string(r)
		for r == '\x1b' && err == nil && (len(text) < 3 || text[len(text)-1] < '@') {
			var b byte
			b, err = output.ReadByte()
			text += string(b)
		}
		if err != nil {
			return
		}
		term.mu.Lock()
		term.raw.WriteString(text)
		term.apply(text)
		term.mu.Unlock()
	}
}

func (term *terminal) apply(text string) {
	switch {
	case text == "\r":
		term.column = 0
	case text == "\n":
		term.down()
	case text[0] == '\x1b':
		term.control(text[2:len(text)-1], text[len(text)-1])
	default:
		width := screen.Width(text)
		if term.column+width > term.width {
			term.down()
			term.column = 0
		}
		row := term.rows[term.row]
		for len(row) < term.column+width {
			row = append(row, " ")
		}
		copy(row[term.column:], []string{text, ""}[:min(width, 2)])
		term.rows[term.row], term.column = row, term.column+width
	}
}

func (term *terminal) down() {
	if term.row++; term.row == len(term.rows) {
		term.rows = append(term.rows, nil)
	}
}

func (term *terminal) control(argument string, command byte) {
	n, _ := strconv.Atoi(argument)
	switch command {
	case 'A':
		term.row = max(term.row-max(n, 1), 0)
	case 'C':
		term.column += max(n, 1)
	case 'J':
		term.rows = term.rows[:term.row+1]
		fallthrough
	case 'K':
		term.rows[term.row] = term.rows[term.row][:min(term.column, len(term.rows[term.row]))]
	case 'h', 'l':
		term.editing = command == 'h'
	}
}

// text returns the screen, with ▮ at the cursor while a cell is being edited.
func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	lines := make([]string, len(term.rows))
	for i, row := range term.rows {
		line := strings.Join(row, "")
		if at := min(term.column, len(row)); i == term.row && term.editing {
			line = strings.Join(row[:at], "") + "▮" + strings.Join(row[at:], "")
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// written returns all output so far, with its escape sequences.
func (term *terminal) written() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

// await returns the screen once it holds want, in which * stands for any text.
func (term *terminal) await(want string) string {
	term.t.Helper()
	pattern := regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(want), `\*`, ".*"))
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		text := term.text()
		if pattern.MatchString(text) {
			return text
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("waited for %q; the screen ends\n%s", want, text[max(len(text)-3000, 0):])
		}
	}
}

// send types keys all at once, and waits for the screen to hold want.
func (term *terminal) send(keys, want string) string {
	term.t.Helper()
	if _, err := term.device.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	return term.await(want)
}

// resize narrows or widens a screen on which no line is long enough to be rewrapped.
func (term *terminal) resize(width int) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.width = width
	if err := pty.Setsize(term.device, &pty.Winsize{Rows: 40, Cols: uint16(width)}); err != nil {
		term.t.Fatal(err)
	}
}
