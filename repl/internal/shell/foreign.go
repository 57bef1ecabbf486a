package shell

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/java"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scala"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/manual"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// newLanguages lists those that the shell runs beside Go.
func newLanguages(s *session.Session) *foreign.Set {
	return foreign.NewSet(s, foreign.Resolved(scala.Language{}), foreign.Resolved(java.Language{}), python.Language{})
}

// decide settles the language of an entry whose code is cell, and translates it unless that is Go.
func (s *Shell) decide(e *entry, cell session.Cell) {
	if e.decided {
		return
	}
	e.decided = true
	given := e.language
	s.translate(e, cell)
	if e.lender() != nil && (given != notebook.Undecided || e.translation.Err == nil) {
		return
	}
	loan := s.languages.Borrow(cell.Source)
	if loan == "" {
		return
	}
	first := *e
	e.language, s.loans = given, s.loans+loan
	// What only Scala or Java would make of it, such as xs.size, is likelier to be a slip.
	if s.translate(e, cell); first.lender() != nil && first.translation.UsesOwn && e.translation != nil && !strings.Contains(cell.Source, "println") {
		*e = first
	}
}

// lender returns the front of an entry's language if it is one, or nil.
func (e *entry) lender() (lender foreign.Lender) {
	if t := e.translator(); t != nil {
		lender, _ = t.Front.(foreign.Lender)
	}
	return lender
}

func (s *Shell) translate(e *entry, cell session.Cell) {
	if e.language == notebook.Go {
		return
	}
	echo := foreign.EchoCell
	if e.voice == quiet && !isCommand(e.Source) {
		echo = foreign.EchoNone
	} else if e.echo != 0 {
		echo = e.echo
	} else if e.prompted {
		echo = foreign.EchoAll
	}
	if given := s.languages.OfFence(string(e.language)); given != nil {
		e.translation = given.Translate(cell, echo)
	} else {
		e.translation = s.languages.Decide(cell, echo)
	}
	if e.language = notebook.Go; e.translator() != nil {
		e.language = notebook.Language(e.translator().Fence())
	}
}

// translator returns that of an entry's language, or nil for Go.
func (e *entry) translator() *foreign.Translator {
	if e.translation == nil {
		return nil
	}
	return e.translation.From
}

// evaluate runs the code of an entry, which is cell, in whichever language that is.
func (s *Shell) evaluate(ctx context.Context, e *entry, cell session.Cell) (session.Result, error) {
	s.decide(e, cell)
	t := e.translation
	if t != nil && t.Err != nil {
		return session.Result{}, t.Err
	} else if t != nil {
		if s.showGo(e, cell.Source); t.Note != "" {
			s.Tell(event.Warning, "note: "+t.Note)
		}
		cell = t.Cell
		s.speaking.Store(t.From)
		defer s.speaking.Store(nil)
	}
	result, err := s.session.Run(ctx, cell)
	if err == nil {
		s.languages.Ran(t, result.Bound)
	}
	if t == nil || err != nil {
		return result, err
	}
	values := result.Values
	if result.Main, result.Values = t.Program, nil; t.ValueType == "" || len(values) != 1 {
		return result, nil
	}
	err = s.session.Do(ctx, func() {
		if value := t.From.Result(values[0]); value != nil || values[0] == nil {
			result.Values = []any{value}
		}
	})
	return result, err
}

func (s *Shell) showGo(e *entry, source string) {
	code := strings.TrimSuffix(e.translation.Cell.Source, "\n")
	if e.voice >= piped && s.loading == 0 && !s.goHidden && code != "" && code != strings.TrimSpace(source) {
		s.Tell(event.Quiet, e.translator().Name()+", run as:\n  "+strings.ReplaceAll(code, "\n", "\n  "))
	}
}

// shown returns a value of the entry as its language shows it.
func (e *entry) shown(v any) any {
	if t := e.translator(); t != nil {
		return t.Shown(v)
	}
	return v
}

// tableIn returns the table of a value, if it has one, with the types and values of a language. That is nil for Go.
func (s *Shell) tableIn(t *foreign.Translator, v any) (display.Table, bool) {
	table, ok := s.display.TableOf(v)
	if t != nil && reflect.ValueOf(v).Kind() == reflect.Slice {
		table = display.In(table, func(i int) host.Dialect { return t.Dialect(table.Columns[i].Type) })
	}
	return table, ok
}

// completeCode offers another language's members after a dot, if the cell is likely to be in that
// language and the word starts with a small letter. Anything else is completed as Go.
func (s *Shell) completeCode(before string) completion.List {
	operand := strings.TrimRightFunc(before, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' })
	word := before[len(operand):]
	small := word == strings.ToLower(word[:min(len(word), 1)])+word[min(len(word), 1):]
	if t := s.languages.Begun(before); t != nil && strings.HasSuffix(operand, ".") && small {
		if list := Among(word, t.Members(operand)...); len(list.Candidates) > 0 {
			return list
		}
	}
	return s.completer().Code(before)
}

// inPython returns the line of help for an operator's method in PySpark, which may have no meaning.
func (s *Shell) inPython(o manual.Operator) event.Term {
	term := event.Term{Word: "In Python"}
	for _, line := range s.languages.OfFence(string(notebook.Python)).Signatures(strings.ToLower(o.Name[:1]) + o.Name[1:]) {
		if strings.HasPrefix(line, "RDD.") || strings.HasPrefix(line, "SparkContext.") {
			term.Meaning, _, _ = strings.Cut(line, " -> ")
			break
		}
	}
	return term
}

// foreignType returns the type that another language gives an expression, or "".
func (s *Shell) foreignType(expr string) (name string) {
	for _, t := range s.languages.All {
		name = cmp.Or(name, t.TypeOf(expr))
	}
	return name
}

// helpOnForeign gives the signatures of a method of another language, or the type of an expression, if name is either.
func (s *Shell) helpOnForeign(name string) (found bool) {
	method, _, _ := strings.Cut(name, "(")
	for _, t := range s.languages.All {
		if lines := t.Signatures(method[strings.LastIndexByte(method, '.')+1:]); lines != nil {
			s.heading("In " + t.Name())
			for _, line := range lines {
				s.answer(line)
			}
			found = true
		}
	}
	if kind := s.foreignType(name); !found && kind != "" {
		s.answer(name + ": " + kind)
		return true
	}
	return found
}

// show returns the statement that shows an expression of the entry's Go.
func (e *entry) show(expr string) string {
	if lender := e.lender(); lender != nil {
		expr = lender.Showing(expr)
	}
	return show(expr)
}

// asGo returns the source of an entry, with any other language replaced by the Go.
func (e *entry) asGo() string {
	if e.translation == nil || e.translation.Err != nil {
		return e.Source
	}
	code := strings.TrimSuffix(e.translation.Cell.Source, "\n")
	if isCommand(e.Source) {
		return strings.Fields(e.Source)[0] + " " + code
	}
	return code
}

// scriptCells returns the cells of a file, or of the code of -e, and their language. A file in
// another language is one cell, so that a refusal comes before anything has run.
func (s *Shell) scriptCells(name, script string) (notebook.Language, []session.Cell) {
	switch t, whole := s.languages.OfPath(name), []session.Cell{{Name: name, Line: 1, Source: script}}; {
	case t != nil:
		return notebook.Language(t.Fence()), whole
	case name != "-e":
		return notebook.Go, session.Split(name, script)
	case s.languages.IsForeign(script) && len(commandsApart(script)) == 1 && !isCommand(script):
		return notebook.Undecided, whole
	}
	return notebook.Undecided, s.languages.Split(name, script, isCommand)
}

// opened starts a program with what the languages of its cells need. Among them nil is Go.
func opened(cells []session.Cell, languages ...*foreign.Translator) []session.Cell {
	alone := !slices.Contains(languages, nil) && slices.ContainsFunc(cells, func(c session.Cell) bool { return identifiers(c.Source)["sc"] })
	var openings []session.Cell
	for _, t := range languages {
		if t == nil {
			continue
		}
		if c := (session.Cell{Name: "start", Source: t.Opening(alone), Keep: "_", Opens: true}); c.Source != "" && !slices.Contains(openings, c) {
			openings = append(openings, c)
		}
	}
	return append(openings, cells...)
}

// Translate returns a program in another language, of one file or more, as one in Go. It stops sc before it returns.
func Translate(sc *rdd.Context, path string, more ...string) (string, error) {
	s, err := New(sc, Config{Front: nobody{}})
	if err != nil {
		return "", err
	}
	defer s.Close()
	path, data, err := readProgram(path, more)
	if err != nil {
		return "", err
	}
	t := cmp.Or(s.languages.OfPath(path), s.languages.All[0]).Translate(session.Cell{Name: path, Line: 1, Source: notebook.Decode(data)}, foreign.EchoNone)
	if t.Err != nil {
		return "", t.Err
	}
	program, err := s.session.Program(opened([]session.Cell{{Name: path, Source: t.Cell.Source, Keep: "_"}}, t.From), show)
	if err != nil {
		return "", err
	}
	wrapped, err := write.Wrap(string(program))
	return strings.TrimSpace(wrapped) + "\n", err
}
