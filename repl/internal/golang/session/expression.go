package session

import (
	"errors"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/expression"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// site is an expression of a cell, and what has been written for it.
type site struct {
	*check.Expression
	key      siteKey
	compiled map[string]reflect.Value       // by the Key of the source
	forms    map[string]expression.Function // that a saved program would need, by text
}

// ask is called where an expression stands. It reads the variables now, and leaves the rest until the columns are known.
func (s *Session) ask(start int, values ...any) any {
	s.mu.Lock()
	at := s.sites[token.Pos(start)]
	s.mu.Unlock()
	if at == nil {
		panic(machine.ErrInterrupted) // by :reset
	}
	given := make([]reflect.Value, len(at.Given))
	for i, each := range at.Given {
		switch held := reflect.ValueOf(values[i]); {
		case each.ByAddress:
			given[i] = reflect.New(held.Type().Elem()).Elem()
			given[i].Set(held.Elem())
		case each.IsAny:
			given[i] = reflect.ValueOf(&values[i]).Elem()
		default:
			given[i] = held
		}
	}
	return host.Expression(func(columns host.Columns) (any, error) {
		return s.answer(at, expression.Question{Expression: at.Expression, Values: given, Columns: columns, Files: s.files, Scope: lockedScope{s}}, values)
	})
}

// answer returns an expression as an rdd.Expression. Asked has what ask was given.
func (s *Session) answer(at *site, q expression.Question, asked []any) (any, error) {
	if at.Place == check.NamePlace {
		return rdd.Expression{}, expression.Clash(q)
	}
	source, err := expression.Write(q)
	if err != nil {
		return nil, err
	}
	args := slices.Clone(q.Values)
	for i, p := range source.Params {
		if p.Shared {
			args[i] = reflect.ValueOf(asked[i])
		}
	}
	result, failure, err := s.evaluate(at, source.Function, args)
	switch writes := writesOf(result); {
	case err != nil:
		return nil, err
	case failure != nil && failure.IsFatal():
		s.machine.Throw(failure)
	case failure != nil && (!source.Eager || q.Lazy):
		return nil, s.files.Errorf(at.Start, "%s", strings.TrimPrefix(s.panicText(failure), "panic: "))
	case failure != nil:
		q.Lazy = true
	case writes != nil && q.Writes == nil:
		q.Writes = writes
	default:
		form := source.Program(writes != nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		at.forms[form.Text] = form
		return source.Expression(result), nil
	}
	return s.answer(at, q, asked)
}

// writesOf names the variables that f may write, if it is a function.
func writesOf(f any) []string {
	if v := reflect.ValueOf(f); v.Kind() == reflect.Func {
		return effect.Of(machine.ClosureOf(v)).Writes
	}
	return nil
}

// evaluate calls the outer function of an expression, if it has one.
func (s *Session) evaluate(at *site, f expression.Function, given []reflect.Value) (result any, failure *machine.Panic, err error) {
	if f.Text == "" {
		return nil, nil, nil
	}
	compiled, err := s.compile(at, f)
	if err != nil {
		return nil, nil, err
	}
	failure = s.machine.Try(func() { result = compiled.Call(given)[0].Interface() })
	return result, failure, nil
}

func (s *Session) compile(at *site, f expression.Function) (reflect.Value, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := f.Key()
	if at.compiled[key].IsValid() {
		return at.compiled[key], nil
	}
	place := s.files.Set.Position(at.Start)
	r, err := s.enterWritten(Cell{Name: place.Filename, Line: place.Line, Source: f.Text, Origin: &syntax.Origin{Text: s.files.Line(at.Start)}}, f.Uses)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		return reflect.Value{}, s.files.Errorf(at.Start, "%s", mistake.Message)
	} else if err != nil {
		return reflect.Value{}, err
	}
	at.compiled[key], r.uses, r.linked = r.linked[0].Declared[0].Storage, s.references(f.Uses), nil
	return at.compiled[key], nil
}

// enterWritten checks and links the function of an expression, as a cell that nobody sees.
func (s *Session) enterWritten(c Cell, uses map[string]*check.Decl) (*record, error) {
	unit, err := s.checkWritten(c, uses)
	if err != nil {
		return nil, err
	}
	r := &record{Cell: c}
	if err := s.enter(r, []*check.Unit{unit}); err != nil {
		r.shared = false
		return nil, err
	}
	r.ran = 1
	return r, nil
}

// checkWritten gives all of the function one line, unless its origin has its own.
func (s *Session) checkWritten(c Cell, uses map[string]*check.Decl) (*check.Unit, error) {
	origin := &syntax.Origin{Lines: slices.Repeat([]int{c.Line}, strings.Count(c.Source, "\n")+1)}
	if c.Origin != nil && c.Origin.Lines != nil {
		origin = c.Origin
	} else if c.Origin != nil {
		origin.Text = c.Origin.Text
	}
	parsed, err := s.files.Parse(syntax.Source{Name: c.Name, Line: c.Line, Text: c.Source, Origin: origin})
	if err != nil {
		return nil, err
	}
	return s.scope.CheckWritten(uses, parsed.Items...)
}

// lockedScope is the session as package expression sees it. That also asks the engine
// about columns, which may run a job, so the lock cannot be held throughout.
type lockedScope struct{ s *Session }

func (l lockedScope) Package(path string) *check.Decl {
	l.s.mu.Lock()
	defer l.s.mu.Unlock()
	return l.s.scope.Package(path)
}

func (l lockedScope) Library() *stdlib.Library { return l.s.library }

func (l lockedScope) With(uses map[string]*check.Decl) (*check.Unit, error) {
	l.s.mu.Lock()
	defer l.s.mu.Unlock()
	return l.s.scope.CheckWritten(uses)
}

func (l lockedScope) OriginOf(t reflect.Type) (lower.Origin, bool) {
	l.s.mu.Lock()
	defer l.s.mu.Unlock()
	return l.s.linker.OriginOf(t)
}

func (l lockedScope) Names() (names []string) {
	for _, b := range l.s.Bindings() {
		names = append(names, b.Name)
	}
	return names
}
