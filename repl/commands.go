package repl

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/complete"
	"github.com/gospark-shell/gospark/repl/internal/lineedit"
	"github.com/gospark-shell/gospark/repl/internal/session"
)

// command is one row of the table that feeds running, :help, Tab and docs/shell.md.
type command struct {
	name, arguments, does string // arguments in [brackets] are optional
	run                   func(*shell, request) error
	complete              func(typed string) lineedit.Completion // of the argument, unless that is code
	asGo                  func(argument string) string           // for :save FILE.go
	savable               bool                                   // it belongs in a notebook
	runsCells             bool                                   // it is no cell itself, and takes no number
}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.arguments) }

func (c command) takesCode() bool { return c.arguments == "X" || c.arguments == "CODE" }

func commands() []command {
	return []command{
		{name: "help", arguments: "[NAME]", does: "list the commands and operators, or explain one", run: (*shell).help, complete: completeTopic},
		{name: "learn", arguments: "[LESSON]", does: "list the lessons, or take one", run: (*shell).learn, complete: completeLesson, runsCells: true},
		onRDD("glom", "show each partition of an RDD", "ShowPartitions", (*rdd.RDD).ShowPartitions),
		onRDD("lineage", "show how an RDD is computed; runs nothing", "ShowLineage", (*rdd.RDD).ShowLineage),
		{name: "trace", arguments: "X", does: "run a chain or an action, showing every step", run: (*shell).trace, savable: true,
			asGo: func(x string) string { return "rdd.Trace(func() any { return " + x + "\n})" }},
		onRDD("describe", "summarise each column", "Describe", describe),
		{name: "plot", arguments: "X", does: "draw a chart that suits the columns", run: (*shell).plot, savable: true,
			asGo: func(x string) string { return "display.Plot(" + x + ")" }},
		{name: "vars", does: "list what is defined", run: (*shell).vars, savable: true},
		{name: "type", arguments: "X", does: "show the type of an expression", run: (*shell).typeOf, savable: true},
		{name: "time", arguments: "CODE", does: "run code and say how long it took", run: (*shell).time, savable: true,
			asGo: func(code string) string { return code }},
		{name: "cache", does: "show what is cached, and how large it is", run: (*shell).cache, savable: true,
			asGo: func(string) string { return "sc.ShowCache()" }},
		{name: "history", does: "list this shell's cells", run: (*shell).listHistory},
		{name: "edit", arguments: "[N]", does: "edit cell N, or the last, in $EDITOR and run it", run: (*shell).edit, runsCells: true},
		{name: "rerun", arguments: "N", does: "run cell N again", run: (*shell).rerun, runsCells: true},
		{name: "save", arguments: "FILE", does: "write a notebook .md, script .gos or program .go", run: (*shell).save, complete: complete.Path},
		{name: "load", arguments: "FILE", does: "run a notebook, script or program here", complete: complete.Path, runsCells: true,
			run: func(s *shell, r request) error { return s.load(r.path(), false) }},
		{name: "recover", arguments: "[list|drop]", does: "run again the cells of a shell that was killed", run: (*shell).recoverCells, runsCells: true,
			complete: func(typed string) lineedit.Completion { return among(typed, "list", "drop") }},
		{name: "set", arguments: "[NAME VALUE]", does: "show or change rows, timing and notes", run: (*shell).set, complete: completeSetting, savable: true},
		{name: "reset", does: "forget every name and start afresh", run: (*shell).reset},
		{name: "quit", does: "leave; so does Ctrl-D", run: func(*shell, request) error { return &session.ExitError{} }},
	}
}

// findCommand returns the command that a cell calls, or the zero command if it is Go.
func findCommand(source string) (c command, argument string, err error) {
	line, ok := strings.CutPrefix(strings.TrimSpace(source), ":")
	if !ok {
		return c, "", nil
	}
	name := line
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		name, argument = line[:i], strings.TrimSpace(line[i:])
	}
	if c, err = commandNamed(strings.ToLower(name)); err != nil {
		return c, "", err
	}
	if argument == "" && c.arguments != "" && c.arguments[0] != '[' || argument != "" && c.arguments == "" {
		return command{complete: c.complete, arguments: c.arguments}, "", fmt.Errorf("usage: %s (%s)", c.usage(), c.does)
	}
	return c, argument, nil
}

var aliases = map[string]string{"q": "quit", "exit": "quit", "h": "help", "?": "help", "": "help"}

func commandNamed(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if c.name == name || c.name == aliases[name] {
			return c, nil
		}
		names = append(names, c.name)
	}
	if near := nearest(name, names); near != "" {
		return command{}, fmt.Errorf("unknown command :%s; did you mean :%s?", name, near)
	}
	return command{}, fmt.Errorf("unknown command :%s; :help lists the commands", name)
}

func commandCandidates() (candidates []lineedit.Candidate) {
	for _, c := range commands() {
		candidate := lineedit.Candidate{Text: ":" + c.name, Label: c.usage(), Detail: c.does}
		if c.arguments != "" {
			candidate.Text += " "
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

func among(typed string, words ...string) lineedit.Completion {
	candidates := make([]lineedit.Candidate, len(words))
	for i, word := range words {
		candidates[i].Text = word
	}
	return complete.Among(typed, candidates)
}

// request is one call of a command.
type request struct {
	ctx      context.Context
	entry    *entry
	argument string
}

// code returns the argument as a cell, with blanks in place of the command so
// that the columns in messages are those that the user sees.
func (r request) code() session.Cell {
	cell := r.entry.Cell
	at := strings.LastIndex(cell.Source, r.argument)
	cell.Source = strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) {
			return c
		}
		return ' '
	}, cell.Source[:at]) + r.argument
	return cell
}

// path returns the argument as a file name, which may be quoted.
func (r request) path() string {
	path := r.argument
	if unquoted, err := strconv.Unquote(path); err == nil {
		path = unquoted
	} else if len(path) > 2 && (path[0] == '\'' || path[0] == '"') && path[len(path)-1] == path[0] {
		path = path[1 : len(path)-1]
	}
	return complete.ExpandHome(path)
}
