package shell

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/internal/spelling"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/golang/complete"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// findCommand returns the command that a cell calls, or the zero command if it is Go.
func (s *Shell) findCommand(source string) (c Command, argument string, err error) {
	line, ok := strings.CutPrefix(strings.TrimSpace(source), ":")
	if !ok {
		return c, "", nil
	}
	name := line
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		name, argument = line[:i], strings.TrimSpace(line[i:])
	}
	if c, err = s.commandNamed(strings.ToLower(name)); err != nil {
		return c, "", err
	}
	if argument == "" && c.Arguments != "" && c.Arguments[0] != '[' || argument != "" && c.Arguments == "" {
		return Command{Complete: c.Complete, Arguments: c.Arguments}, "", fmt.Errorf("usage: %s (%s)", c.Usage(), c.Does)
	}
	return c, argument, nil
}

var aliases = map[string]string{"q": "quit", "exit": "quit", "import": "get", "h": "help", "?": "help", "": "help"}

var otherShells = regexp.MustCompile(`^(?:(exit|quit)(?:\(\))?|(help)(?:[( ]"?([\w.]*)"?\)?)?|\? ?([\w.]*)|([\w.]+)\?)$`)

// AsCommand turns what people type in other shells, such as exit or Map?, into
// our command, unless the user has given the word a meaning.
func (s *Shell) AsCommand(source string) string {
	m := otherShells.FindStringSubmatch(strings.TrimSpace(source))
	if m == nil || s.declares(m[1]+m[2]) {
		return source
	}
	if m[1] != "" {
		return ":quit"
	}
	return strings.TrimSpace(":help " + m[3] + m[4] + m[5])
}

func (s *Shell) commandNamed(name string) (Command, error) {
	var names []string
	for _, c := range s.commands {
		if c.Name == name || c.Name == aliases[name] {
			return c, nil
		}
		names = append(names, c.Name)
	}
	if near := spelling.Nearest(name, names); near != "" {
		return Command{}, fmt.Errorf("unknown command :%s; did you mean :%s?", name, near)
	}
	return Command{}, fmt.Errorf("unknown command :%s; :help lists the commands", name)
}

func (s *Shell) commandCandidates() (candidates []completion.Candidate) {
	for _, c := range s.commands {
		candidate := completion.Candidate{Text: ":" + c.Name, Label: c.Usage(), Detail: c.Does}
		if c.Arguments != "" {
			candidate.Text += " "
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// Among completes one of some words.
func Among(typed string, words ...string) completion.List {
	candidates := make([]completion.Candidate, len(words))
	for i, word := range words {
		candidates[i].Text = word
	}
	return complete.Among(typed, candidates)
}

// Request is one call of a command.
type Request struct {
	Context  context.Context
	Argument string
	entry    *entry
}

func (r Request) command() string { return strings.Fields(r.entry.Source)[0] }

// code returns the argument as a cell, with blanks in place of the command so
// that the columns in messages are those that the user sees.
func (r Request) code() session.Cell {
	cell := r.entry.Cell
	at := strings.LastIndex(cell.Source, r.Argument)
	cell.Source = strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) {
			return c
		}
		return ' '
	}, cell.Source[:at]) + r.Argument
	return cell
}

// Path returns the argument as a file name, which may be quoted.
func (r Request) Path() string {
	path := r.Argument
	if unquoted, err := strconv.Unquote(path); err == nil {
		path = unquoted
	} else if len(path) > 2 && (path[0] == '\'' || path[0] == '"') && path[len(path)-1] == path[0] {
		path = path[1 : len(path)-1]
	}
	return complete.ExpandHome(path)
}

// Called returns the name and the argument of the command that source calls, or "".
func (s *Shell) Called(source string) (name, argument string) {
	c, argument, _ := s.findCommand(s.AsCommand(source))
	return c.Name, argument
}
