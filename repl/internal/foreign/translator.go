package foreign

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	gosyntax "github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Translator is a language in one shell.
type Translator struct {
	Language
	Front
	session *session.Session
	ran     bool // a cell of it has
}

// Fence returns the name of the language as a notebook writes it.
func (t *Translator) Fence() string { return strings.ToLower(t.Name()) }

// Translation is a cell of Go, or why there is none.
type Translation struct {
	From *Translator
	Cell session.Cell
	Err  error
	Draft
}

// Fault is in the message about a cell that may be right, and for which the translator has no Go.
const Fault = "is not supported; its translation failed: "

func (t *Translator) fault(cause any) string {
	return fmt.Sprintf("this %s %s%v", t.Name(), Fault, cause)
}

// Translate makes the Go of a cell, and checks it, so that nothing runs unless all can.
func (t *Translator) Translate(cell session.Cell, echo Echo) *Translation {
	source := sourceOf(cell, echo)
	draft := t.draft(source)
	if draft.Refusal != nil {
		return &Translation{From: t, Err: source.explain(draft.Refusal), Draft: draft}
	}
	for i, line := range draft.Lines {
		draft.Lines[i] = max(line, source.first)
	}
	cell.Source, cell.Origin = draft.Text, source.origin
	cell.Origin.Lines, cell.Origin.Dialect, cell.Origin.Calls = draft.Lines, t.Dialect(""), draft.Calls
	err := t.session.Check(cell)
	if fault, ok := errors.AsType[*gosyntax.Error](err); ok {
		fault.Message, fault.Hint, err = t.fault(fault.Message), "", fault
	}
	return &Translation{t, cell, err, draft}
}

func (t *Translator) draft(source *Source) (d Draft) {
	defer func() {
		if recovered := recover(); recovered != nil {
			d = Draft{Refusal: &syntax.Error{Message: t.fault(recovered)}}
		}
	}()
	return t.Write(source)
}
