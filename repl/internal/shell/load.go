package shell

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/gospark-shell/gospark/internal/datafile"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// maxNesting bounds files and cells that run one another.
const maxNesting = 32

func (s *Shell) nested(f func() error) error {
	if s.loading == maxNesting {
		return fmt.Errorf(":load and :rerun are nested more than %d deep; does a file load itself?", maxNesting)
	}
	s.loading++
	defer func() { s.loading-- }()
	return f()
}

// readProgram returns the content of a file or, if there are several or a folder, all their source as that of one cell.
// The name tells its language.
func readProgram(path string, more []string) (name string, data []byte, err error) {
	first := datafile.Sources(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() && first == nil {
		data, err = readPackage(path)
		return path, data, err
	}
	if len(more) == 0 && (first == nil || first[0] == path) {
		data, err = os.ReadFile(path)
		return path, data, err
	}
	names, texts, seen := []string{path}, []string{""}, map[string]bool{} // a folder stands as an empty first file
	for _, each := range append([]string{path}, more...) {
		for _, file := range datafile.Sources(each) {
			if data, err = os.ReadFile(file); err != nil {
				return "", nil, err
			} else if absolute, _ := filepath.Abs(file); !seen[absolute] {
				names, texts, seen[absolute] = append(names, file), append(texts, notebook.Decode(data)), true
			}
		}
	}
	if len(names) == 1 {
		return "", nil, fmt.Errorf("%s has no source to run", path)
	} else if names[1] == path {
		names, texts = names[1:], texts[1:]
	}
	return names[len(names)-1], []byte(foreign.Join(names, texts)), nil
}

// Load runs a file, or with more a program of several. Only the statements of the main script are numbered.
func (s *Shell) Load(path string, main bool, more ...string) error {
	path, data, err := readProgram(path, more)
	if err != nil {
		return err
	}
	err = s.nested(func() error {
		if !notebook.IsPath(path) {
			return s.runScript(path, notebook.Decode(data), main, quiet)
		}
		n, err := notebook.Parse(path, notebook.Decode(data))
		if err == nil {
			_, err = s.runNotebook(path, n)
		}
		return err
	})
	// After a failure the later cells are not in the shell, and a save would drop them.
	if err == nil {
		s.claim(path, data)
	}
	return err
}

// RunCode runs the code of -e, and shows its last value.
func (s *Shell) RunCode(code string) error { return s.runScript("-e", code, true, valueOnly) }

// runScript runs statement by statement. Only the last may show its value.
func (s *Shell) runScript(name, script string, numbered bool, last voice) error {
	language, cells := s.scriptCells(name, script)
	if slices.ContainsFunc(cells, s.maySave) {
		s.Record()
	}
	used := identifiers(script)
	for i, cell := range cells {
		e := scripted(notebook.Origin{File: name, Line: cell.Line}, cell.Source)
		e.language = language
		if numbered {
			e.number = s.next
		}
		if used[resultName(e.number)] {
			e.Keep = resultName(e.number)
		}
		if i == len(cells)-1 {
			e.voice = last
			s.session.Host().LastQuestion.Store(s.ending && numbered && isChain(cell.Source))
		}
		if err := s.exec(e); err != nil {
			return err
		}
	}
	return nil
}

// Ending says that the shell will exit after the script that it runs next.
func (s *Shell) Ending() { s.ending = true }

// isChain reports whether a statement is a name, alone or with methods called on it. Unlike
// a loop or the call of a function, that asks one question.
func isChain(source string) bool {
	var kinds []token.Token
	for t := range lex.Tokens(source) {
		if t.Kind != token.COMMENT && t.Kind != token.SEMICOLON {
			kinds = append(kinds, t.Kind)
		}
	}
	return len(kinds) > 0 && kinds[0] == token.IDENT && (len(kinds) == 1 || kinds[1] == token.PERIOD)
}

func (s *Shell) maySave(cell session.Cell) bool {
	c, _, _ := s.findCommand(cell.Source)
	return c.Name == "save" || c.Name == "load"
}

func identifiers(source string) map[string]bool {
	names := map[string]bool{}
	for t := range lex.Tokens(source) {
		if t.Kind == token.IDENT {
			names[t.Text] = true
		}
	}
	return names
}

// runNotebook returns the results of each cell.
func (s *Shell) runNotebook(path string, n *notebook.Notebook) (outputs [][]event.Event, err error) {
	if n.ScalaAsProse {
		s.Tell(event.Warning, "note: the scala fences of "+path+" are not run. To run them, start it with the line <!-- gospark-shell notebook 2 -->")
	}
	if len(n.Cells) == 0 && !n.Versioned {
		return nil, fmt.Errorf("%s has no go fence to run", path)
	}
	s.Record()
	defer s.session.InNotebook(path)()
	r := s.NewReplay()
	r.exact = n.Jupyter && len(s.entries) == 0
	for _, c := range n.Cells {
		output, err := r.Run(c, s.config.Attended || s.Settings().Style.Fit)
		if Exits(err) || errors.Is(err, context.Canceled) {
			return outputs, err
		} else if err != nil {
			return outputs, fmt.Errorf("%w\nThis cell is at %s:%d.", err, path, c.Line) //nolint:staticcheck // a sentence for the user
		}
		outputs = append(outputs, output)
	}
	if n.Epilogue != "" || n.Rest != nil {
		s.entries = append(s.entries, &entry{prose: n.Epilogue, kept: n.Rest, savable: true})
	}
	return outputs, nil
}
