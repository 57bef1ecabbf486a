package terminal

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/repl/internal/notebook"
	"github.com/gospark-shell/gospark/repl/internal/shell"
)

// lull is how long piped input must pause before what has come is run. Waiting
// lets a line that starts with a dot join the one before it; not waiting for the
// end lets another program hold a conversation with the shell.
const lull = 50 * time.Millisecond

// readPiped runs standard input cell by cell. As at the prompt, a failure does
// not stop it, but the shell then exits with status 1.
func (t *terminal) readPiped() error {
	lines := make(chan string, 1024)
	var readErr error
	go func() {
		defer close(lines)
		input := bufio.NewReader(t.console.In)
		for readErr == nil {
			var line string
			line, readErr = input.ReadString('\n')
			lines <- line
		}
	}()

	var failure error
	for more := true; more; {
		var text string
		text, more = t.gather(lines)
		for _, source := range t.pipedCells(text) {
			err := t.shell.Pipe(source)
			if shell.Exits(err) && (failure == nil || status(err) != 0) || errors.Is(err, context.Canceled) {
				return err
			} else if shell.Exits(err) {
				return failure
			} else if err != nil {
				t.shell.Report(err)
				failure = shell.ErrReported
			}
		}
	}
	if !errors.Is(readErr, io.EOF) {
		return readErr
	}
	if len(t.Files) > 0 && t.shell.Next() == 1 { // no cell came
		return t.shell.RunCode("data")
	}
	return failure
}

// gather returns the lines up to a lull that does not fall inside a cell.
func (t *terminal) gather(lines <-chan string) (text string, more bool) {
	var b strings.Builder
	var pause <-chan time.Time
	for {
		select {
		case line, ok := <-lines:
			if !ok {
				return b.String(), false
			}
			b.WriteString(line)
			pause = time.After(lull)
		case <-pause:
			if len(lines) == 0 && !t.shell.Waits(b.String()) {
				return b.String(), true
			}
		}
	}
}

// pipedCells cuts text as a script is cut, but makes the comments before a
// statement a cell of their own, as they would be if typed.
func (t *terminal) pipedCells(text string) (cells []string) {
	for _, part := range t.shell.Split(notebook.Decode([]byte(text))) {
		comments := 0
		for line := range strings.Lines(part) {
			if trimmed := strings.TrimSpace(line); trimmed != "" && !strings.HasPrefix(trimmed, "//") {
				break
			}
			comments += len(line)
		}
		for _, source := range []string{strings.TrimSpace(part[:comments]), part[comments:]} {
			if source != "" {
				cells = append(cells, source)
			}
		}
	}
	return cells
}
