package foreign

import (
	"context"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"

	"github.com/gospark-shell/gospark/internal/screen"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign/resolve"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// Names is what the cells of a shell have declared, as Go has it.
type Names struct{ session *session.Session }

// Declared returns what a name stands for, and what tells this declaration from every other. That is nil if there is none.
func (n Names) Declared(name string) (_ session.Binding, identity any) {
	return n.session.Declared(name)
}

// Layout describes the partitions of an RDD. It runs no job.
func (n Names) Layout(rows *rdd.RDD) string { return n.session.Engine().Layout(rows) }

// Write is that of package session, for Go that is made from some of a source.
func (n Names) Write(from *Source, code write.Go, dialect host.Dialect, packages map[string]string) (any, error) {
	origin := *from.origin
	origin.Lines, origin.Dialect, origin.Calls = code.Lines, dialect, nil
	return n.session.Write(session.Cell{Name: from.Name, Line: from.first, Source: code.Text, Origin: &origin}, packages)
}

// Host returns the shell as the engine sees it.
func (n Names) Host() *host.Host { return n.session.Host() }

// ForResolve is Declared as package resolve takes it.
func (n Names) ForResolve(name string) resolve.GoName {
	b, identity := n.Declared(name)
	declared := resolve.GoName{Kind: b.Kind, Type: b.Type, Identity: identity}
	if rows, _ := b.Value.(*rdd.RDD); rows != nil {
		declared.Columns = func() []string { return n.session.Engine().ColumnTypes(rows) }
	}
	return declared
}

// Summary says what a name stands for, in the language that declared it.
type Summary struct {
	Name, Keyword string
	// Text is a variable's type and, if that is small, its value. For a definition it is the head, which has the name in it.
	Text string
}

// Brief returns the text of a value as a Summary has it. A URL that has been cut may not show its password.
func Brief(text string) string { return screen.Cut(secret.Hide(text), 200) }

// variable is what a name of the Go was translated from. It has no describe if it stands for none of the source's variables.
type variable struct {
	from     *Translator
	describe func(value any) Summary
}

func (s *Set) variable(goName string) (v variable, translated bool) {
	_, identity := s.session.Declared(goName)
	v, translated = s.variables[identity]
	return v, translated
}

func (s *Set) keep(goName string, v variable) {
	if _, identity := s.session.Declared(goName); identity != nil {
		s.variables[identity] = v
	}
}

// remember records the declarations of a cell that has run, and has bound some names.
func (s *Set) remember(made *Translation, bound []session.Binding) {
	for _, b := range bound {
		if b.Kind == "func" || b.Kind == "type" {
			s.keep(b.Name, variable{})
		}
	}
	for goName, describe := range made.Variables {
		if describe == nil {
			s.keep(goName, variable{})
		} else {
			s.keep(goName, variable{made.From, describe})
		}
	}
	for _, d := range made.Definitions {
		s.definitions = append(slices.DeleteFunc(s.definitions, func(old Summary) bool { return old.Name == d.Name && old.Keyword == d.Keyword }), d)
	}
}

// Definitions returns those of all the cells so far, but for the names that have since been given to something else.
func (s *Set) Definitions() []Summary {
	return slices.DeleteFunc(slices.Clone(s.definitions), func(d Summary) bool {
		_, identity := s.session.Declared(d.Name)
		v, translated := s.variables[identity]
		return identity != nil && (!translated || v.describe != nil)
	})
}

// Variable describes a name of the Go, unless Go has declared it. The summary is zero if the name is none of the source's
// variables. It runs no job, and none of the user's code.
func (s *Set) Variable(b session.Binding) (_ Summary, translated bool) {
	v, translated := s.variable(b.Name)
	if v.describe == nil {
		return Summary{}, translated
	}
	return v.describe(b.Value), true
}

// Borrow gives the other languages copies of the variables that source names and a Lender has, unless source is
// plainly in the lender's language. It returns the Go that it has run for that, which may be none.
func (s *Set) Borrow(source string) (code string) {
	for _, t := range s.All {
		lender, ok := t.Front.(Lender)
		if !ok || !t.ran || t.Recognise(source) >= Like {
			continue
		}
		if made, done := lender.Lend(words(source)); made != "" {
			if _, err := s.session.Run(context.Background(), session.Cell{Name: "loan", Source: made}); err == nil {
				for goName, describe := range done() {
					s.keep(goName, variable{t, describe})
				}
				code += made
			}
		}
	}
	return code
}
