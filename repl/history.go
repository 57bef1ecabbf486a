package repl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/repl/internal/store"
)

// cellRows gives a cell one row of a table for each of its lines.
func cellRows(number int, source, state string) (rows [][]any) {
	for line := range strings.SplitSeq(store.Redact(source), "\n") {
		rows = append(rows, []any{"", strings.ReplaceAll(line, "\t", "    "), ""})
	}
	if rows[0][2] = state; number > 0 {
		rows[0][0] = number
	}
	return rows
}

func (s *shell) listHistory(r request) error {
	table := display.Table{Columns: []display.Column{{Name: "In"}, {Name: "code"}, {Name: "state"}}}
	for _, e := range s.entries {
		if state := store.Done; e.number > 0 && e != r.entry {
			if e.failed {
				state = store.Failed
			}
			table.Rows = append(table.Rows, cellRows(e.number, e.Source, string(state))...)
		}
	}
	if len(table.Rows) == 0 {
		printText("No cell has been run yet.")
		return nil
	}
	table.Print()
	return nil
}

// sourceOf returns the code of the cell with the given number.
func (s *shell) sourceOf(argument string) (string, error) {
	number, err := strconv.Atoi(argument)
	for _, e := range slices.Backward(s.entries) {
		if err == nil && number > 0 && e.number == number {
			return e.Source, nil
		}
	}
	return "", fmt.Errorf("there is no cell %s; :history lists the cells by number", argument)
}

func (s *shell) rerun(r request) error {
	source, err := s.sourceOf(r.argument)
	if err != nil {
		return err
	}
	return s.runAgain(source, r.entry.voice)
}

func (s *shell) runAgain(source string, v voice) error {
	if s.atPrompt {
		s.echo(source, true)
	}
	return s.nested(func() error { return s.submit(source, v) })
}

func (s *shell) edit(r request) error {
	var source string
	var err error
	if r.argument != "" {
		source, err = s.sourceOf(r.argument)
	} else {
		for _, e := range s.entries {
			if c, _, _ := findCommand(e.Source); e.number > 0 && (!isCommand(e.Source) || c.takesCode()) {
				source = e.Source
			}
		}
	}
	if err == nil {
		source, err = s.inEditor(source)
	}
	if err != nil || strings.TrimSpace(source) == "" {
		return err
	}
	source = strings.TrimRight(source, "\n")
	s.remember(source)
	return s.runAgain(source, r.entry.voice)
}

// inEditor returns source as the user's editor leaves it.
func (s *shell) inEditor(source string) (string, error) {
	file, err := os.CreateTemp("", "gospark-cell-*.go")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(source + "\n")
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	// The variable is a command line, and may hold flags and quotes.
	process := exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", file.Name())
	if runtime.GOOS == "windows" {
		process = exec.Command("cmd", "/c", cmp.Or(editor, "notepad"), file.Name())
	}
	if err := s.handOver(process); err != nil {
		return "", fmt.Errorf("the editor failed (%w), so nothing was run; $EDITOR names the editor", err)
	}
	data, err := os.ReadFile(file.Name())
	return decode(data), err
}

// handOver runs a program on the terminal.
func (s *shell) handOver(process *exec.Cmd) error {
	s.console.Sync()
	process.Stdout, process.Stderr = s.console.Out, s.console.Err
	if s.terminal() != nil {
		process.Stdin = os.Stdin
	}
	return process.Run()
}

func (s *shell) reset(request) error {
	s.session.Reset()
	for _, e := range s.entries {
		c, _, _ := findCommand(e.Source)
		e.savable = e.savable && c.name == "set" // the settings stay
	}
	// A file saved before now holds work that a second save would drop.
	clear(s.files)
	s.journalled(func(j *store.Journal) error { return j.Clear() })
	s.tell(screen.Dim, "Every name is forgotten. :history and :rerun still have the cells.")
	return nil
}
