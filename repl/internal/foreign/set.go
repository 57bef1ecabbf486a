package foreign

import (
	"cmp"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// Set is the languages of one shell, beside Go. Wherever it gives a *Translator, nil stands for Go.
type Set struct {
	All     []*Translator
	session *session.Session
	last    *Translator // of the last cell that ran
	begun   bool        // some cell has

	variables   map[any]variable // by the identity that each has in Go
	definitions []Summary
}

// NewSet returns languages whose cells share their names with those of a session of Go.
func NewSet(s *session.Session, languages ...Language) *Set {
	set := &Set{session: s, variables: map[any]variable{}}
	for _, language := range languages {
		set.All = append(set.All, &Translator{Language: language, Front: language.NewFront(Names{s}), session: s})
	}
	return set
}

// words returns the tokens of source outside its comments, with "" for a literal.
// Go's scanner will do, since all that is asked of them is a hint.
func words(source string) (all []string) {
	for t := range lex.Tokens(source[:min(len(source), syntax.MaxSize)]) {
		if t.Kind.IsLiteral() && t.Kind != token.IDENT {
			all = append(all, "")
		} else if t.Kind != token.COMMENT {
			all = append(all, t.Text)
		}
	}
	return all
}

func (s *Set) find(is func(*Translator) bool) *Translator {
	if i := slices.IndexFunc(s.All, is); i >= 0 {
		return s.All[i]
	}
	return nil
}

// OfFence returns the language that a notebook's fence names.
func (s *Set) OfFence(name string) *Translator {
	return s.find(func(t *Translator) bool { return t.Fence() == name })
}

// OfPath returns the language of a file, by its extension.
func (s *Set) OfPath(path string) *Translator {
	return s.find(func(t *Translator) bool { return slices.Contains(t.Extensions(), strings.ToLower(filepath.Ext(path))) })
}

// Likely returns the language that source looks like, be it right or wrong. If nothing in it tells, that is the one before.
func (s *Set) Likely(source string) *Translator { return s.likely(source, s.last) }

// Begun is Likely for the start of a cell. Its first variable of another language counts for more than the cell before.
func (s *Set) Begun(source string) *Translator {
	for _, word := range words(source) {
		if v, _ := s.variable(word); v.from != nil {
			if _, lends := v.from.Front.(Lender); lends && v.from.Recognise(source) != Unlike {
				return v.from // the others have only copies
			}
			return s.likely(source, v.from)
		}
	}
	return s.Likely(source)
}

func (s *Set) likely(source string, before *Translator) *Translator {
	var best *Translator
	most := Possible
	for _, t := range s.All {
		if look := t.Recognise(source); look > most || max(look, Possible) == most && look != Unlike && t == before {
			best, most = t, max(look, Possible)
		}
	}
	return best
}

// Decide returns the translation of a cell whose language is not given, or nil if it is Go. A cell is in the
// language that it is valid in. If it is valid in several, it follows the names that it uses, and then the cell
// before. If it is valid in none, its error is that of the one that it looks like.
func (s *Set) Decide(cell session.Cell, echo Echo) *Translation {
	likely := s.Likely(cell.Source)
	isGo := sync.OnceValue(func() bool { return s.session.Check(cell) == nil })
	var chosen *Translation
	for _, t := range s.candidates(cell.Source, likely) {
		if parses, _ := t.Read(cell.Source); !parses && t != likely || !t.ran && (isGo() || s.begun && t.Recognise(cell.Source) == Faint) {
			continue
		}
		made := t.Translate(cell, echo)
		printing := t.ran && prints(cell.Source) // Go's own println is only for debugging
		_, lends := t.Front.(Lender)
		switch {
		case made.Err == nil && made.UsesOwn:
			return made
		case chosen != nil && (chosen.Err == nil || chosen.UsesOwn):
		case made.Err == nil && (!isGo() || printing || t == likely && !made.UsesGo),
			made.UsesOwn && lends && !isGo(),
			made.Err != nil && chosen == nil && (t == likely && !isGo() || printing && t.Recognise(cell.Source) != Unlike):
			chosen = made
		}
	}
	return chosen
}

// candidates returns the languages that source may be in, the likeliest first.
func (s *Set) candidates(source string, likely *Translator) []*Translator {
	if likely == nil {
		likely = cmp.Or(s.last, s.All[0])
	} else if likely.Recognise(source) >= Sure {
		return []*Translator{likely}
	}
	return append([]*Translator{likely}, slices.DeleteFunc(slices.Clone(s.All), func(t *Translator) bool { return t == likely })...)
}

func prints(source string) bool {
	return slices.ContainsFunc(words(source), func(word string) bool { return word == "println" || word == "print" })
}

// Ran lets later cells see what one has declared. Its translation is nil if it is Go.
func (s *Set) Ran(made *Translation, bound []session.Binding) {
	if s.last, s.begun = nil, true; made != nil {
		made.Commit()
		s.remember(made, bound)
		s.last, made.From.ran = made.From, true
	}
	for _, t := range s.All {
		if lender, ok := t.Front.(Lender); ok && t != s.last {
			for _, name := range lender.Settle() {
				_, identity := s.session.Declared(name)
				delete(s.variables, identity)
			}
		}
	}
}

// Incomplete reports whether source needs another line.
func (s *Set) Incomplete(source string) bool {
	t := s.likely(source, cmp.Or(s.last, s.find(func(t *Translator) bool { return t.ran })))
	if t == nil {
		return session.Incomplete(source)
	}
	_, waits := t.Read(source)
	return waits
}

// Split cuts text into cells as Go is cut, but keeps each statement of another language whole, and all of a transcript.
// A cell for which alone reports true is never joined to another.
func (s *Set) Split(name, text string, alone func(source string) bool) (cells []session.Cell) {
	if s.find(func(t *Translator) bool { return t.Recognise(text) == Transcript }) != nil {
		return []session.Cell{{Name: name, Line: 1, Source: text}}
	}
	var in *Translator
	for _, next := range session.Split(name, text) {
		switch {
		case alone(next.Source):
			cells, in = append(cells, next), nil
		case in != nil && in.Continues(cells[len(cells)-1].Source, next.Source):
			last := &cells[len(cells)-1]
			breaks := next.Line - last.Line - strings.Count(last.Source, "\n")
			last.Source += cmp.Or(strings.Repeat("\n", max(breaks, 0)), ";") + next.Source
		default:
			cells, in = append(cells, next), s.likely(next.Source, in)
		}
	}
	return cells
}

// IsForeign reports whether source has something that only a language other than Go has.
func (s *Set) IsForeign(source string) bool { return s.likely(source, nil) != nil }
