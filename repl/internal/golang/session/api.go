// Package session runs cells of Go, keeping what each one declares for the next.
package session

import (
	"fmt"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Cell is a piece of source that is run, or fails, as a whole.
type Cell struct {
	Name   string // "In [3]", or the name of a file
	Line   int    // of its first line; 0 means 1
	Source string
	Keep   string         // if not empty, the name to bind a last bare value to
	Origin *syntax.Origin // nil unless Source is a translation
	Typed  bool           // just now, at a prompt or in Jupyter, so more cells may be meant to follow
	Opens  bool           // it starts a saved program, and what it defers waits for the end of that
}

// Result is what a cell left to show.
type Result struct {
	Values []any     // of a last bare expression; none for fmt.Println and the like
	Bound  []Binding // the top-level names that it declared or assigned
	Main   bool      // it was a whole program, and main ran

	// Changed comes with an error: the older variables that the cell may have changed first.
	Changed []string
}

// Binding is a name and what it stands for.
type Binding struct {
	Name  string
	Kind  string // var, const, func or type; from Members also field, method, package and builtin
	Type  string
	Value any // of a variable or constant
}

// ExitError is the error of a cell that called os.Exit.
type ExitError struct{ Code int }

func (e *ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Code) }

// Incomplete reports whether source needs a continuation line.
func Incomplete(source string) bool { return syntax.Incomplete(source) }

// Split cuts a script into cells: a statement, a command, whose Source starts
// with a colon, or declarations that follow one another. A whole program is one
// cell, and so is everything from a top-level defer to the next command.
func Split(name, script string) []Cell {
	var cells []Cell
	for _, part := range syntax.Split(script) {
		cells = append(cells, Cell{Name: name, Line: part.Line, Source: part.Text})
	}
	return cells
}

// Check returns the error that running a cell would give before anything ran, or nil. A cell whose imports
// must be compiled is only parsed.
func (s *Session) Check(c Cell) error {
	parsed, err := s.files.Parse(syntax.Source{Name: c.Name, Line: c.Line, Text: c.Source, Origin: c.Origin})
	if err != nil {
		return err
	}
	if specs, _ := importsOf(parsed); specs != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.scope.Rollback()
	_, err = s.scope.Check(parsed, c.Keep)
	return err
}

// Declared returns what a name stands for, unless that is a package, and a value that tells this
// declaration from every other. That is nil if there is none.
func (s *Session) Declared(name string) (b Binding, identity any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.scope.Lookup(name)
	if d == nil || d.Kind == check.Package || d.Preloaded && name != "sc" {
		return b, nil
	}
	return binding(d), d.Pos()
}
