// Package foreign runs cells in Spark's own languages, by translating them into cells of Go.
//
// Each [Language] has a [Front], which makes the Go. A [Static] language needs only a parser, rules and tables:
// package resolve checks its tree against what package library reads, and package write turns the typed
// tree that results into Go. A [Set] decides which language a cell is in.
package foreign

import (
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
)

// Syntax is how a language looks.
type Syntax interface {
	// Name is as a sentence has it. In small letters it names the fences of a notebook.
	Name() string
	// Extensions are those of its files, with their dots.
	Extensions() []string
	// Recognise says whether source looks like the language, be it right or wrong.
	Recognise(source string) Look
	// Continues reports whether next, which starts on a new line, belongs to the source before it.
	Continues(before, next string) bool
}

// Language is one in which samples can be pasted.
type Language interface {
	Syntax
	// Read reports whether source can be parsed, and whether a prompt should wait for another line.
	Read(source string) (parses, waits bool)
	// NewFront returns the language's part of one shell.
	NewFront(Names) Front
}

// Front makes Go of a language, and holds what its cells so far have declared.
type Front interface {
	// Write declares nothing until its draft is committed.
	Write(*Source) Draft
	// Result returns a value of a cell as commands take it, or nil if it stands for none.
	Result(value any) any
	// Rows returns the RDD that a variable of its Go stands for, or nil. It builds none.
	Rows(value any) *rdd.RDD
	// Opening returns the statement that a compiled program of its cells starts with, or "". Alone says that all its
	// cells are translations, and that some use sc.
	Opening(alone bool) string
	// Shown returns what the shell is to show for a value.
	Shown(value any) any
	// Dialect returns that of a type of Go or, for "", just that of the language.
	Dialect(goType string) host.Dialect
	// TypeOf returns the type of an expression as the language spells it, or "" if it has none.
	TypeOf(expr string) string
	// Members returns the names that can follow the text before the cursor, which must end in a dot. It runs nothing.
	Members(before string) []string
	// Signatures returns the library's methods with a name.
	Signatures(name string) []string
}

// Lender is a Front whose variables other languages can have only as copies.
type Lender interface {
	// Lend returns the Go that gives them copies of those among some names, and what must be called once that has run.
	// That describes what the Go has declared, as Draft.Variables does.
	Lend(names []string) (code string, done func() map[string]func(value any) Summary)
	// Settle is called after a cell in another language. It gives up the variables whose copies have changed, and returns their names.
	Settle() (names []string)
	// Showing returns the Go that does for an expression of Go what Result and Shown do for its value.
	Showing(expr string) string
}

// Echo says which bare expressions of a cell show their values.
type Echo int

// The echoes.
const (
	EchoNone  Echo = iota // as in a script
	EchoCell              // as in the language's notebooks
	EchoAll               // as at its prompt
	EchoRows              // as EchoCell, for a command that needs an RDD
	EchoChart             // as EchoCell, for one that draws the value
)

// Draft is the Go of a cell, or why it has none.
type Draft struct {
	write.Go
	Refusal *syntax.Error
	// Calls has what the calls of operators stand for, by their offsets in the Go.
	Calls map[int]host.Spoken
	// Note is for the user to read before the cell runs.
	Note string
	// UsesOwn says that it names something that its language has declared, even if it is refused, and UsesGo something of Go's.
	UsesOwn, UsesGo bool
	// Program says that it is one, with a main or an App.
	Program bool
	// ValueType is not empty if its last statement is an expression whose value is to be shown.
	ValueType string
	// Definitions are the functions and classes at its top level.
	Definitions []Summary
	// Variables describes the values of the names that the Go binds. It has nil for one that stands for none of the source's variables.
	Variables map[string]func(value any) Summary
	// Commit lets later cells see what it has declared.
	Commit func()
}

// Look is how much a cell looks like a language.
type Look int

// The looks.
const (
	Unlike     Look = iota // it looks like another
	Faint                  // it may be, but is likelier to be a slip in the language that the user has been writing
	Possible               // nothing in it tells
	Like                   // it has something that Go lacks
	Sure                   // it has something that the languages which it is Like lack too
	Transcript             // it was copied from the language's own shell, with the prompts
)
