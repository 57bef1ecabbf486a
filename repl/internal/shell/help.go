package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/spelling"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/manual"
)

func (s *Shell) help(r Request) error {
	if r.Argument == "" {
		s.overview()
		return nil
	}
	if page := s.helpOnImported(r.Argument); page != nil {
		for _, e := range page {
			s.Send(e)
		}
		return nil
	}
	name := topic(r.Argument)
	idea, isIdea := manual.IdeaNamed(name)
	if slices.ContainsFunc(check.Helpers(), func(helper string) bool { return topic(helper) == name }) {
		idea, isIdea = manual.IdeaNamed("expression")
	}
	if isIdea && !strings.HasPrefix(r.Argument, ":") {
		s.prose(idea)
		if !slices.ContainsFunc(s.topics(manual.Operators()), func(other string) bool { return topic(other) == name && other != name }) {
			return nil
		}
		s.answer("")
	}
	operators := manual.Operators()
	found := slices.DeleteFunc(slices.Clone(operators), func(o manual.Operator) bool {
		return topic(o.Name) != name && topic(o.Scala) != name
	})
	c, err := s.commandNamed(name)
	if err == nil && (len(found) == 0 || strings.HasPrefix(r.Argument, ":")) {
		s.heading(c.Usage())
		s.answer("")
		s.prose(c.explanation())
		return nil
	}
	if len(found) == 0 {
		return s.helpOnGo(r.Argument, operators)
	}
	if exact := slices.DeleteFunc(slices.Clone(found), func(o manual.Operator) bool { return topic(o.Name) != name }); len(exact) > 0 {
		found = exact
	}
	for i, o := range found {
		if i > 0 {
			s.answer("")
		}
		if err := s.explain(r, o); err != nil {
			return err
		}
	}
	if err == nil {
		s.answer("\nThere is also the command " + c.Usage() + ": " + c.Does + ".")
	}
	return nil
}

// topic reduces any spelling of a name, such as "rdd.reduce_by_key(_ + _)", to its letters.
func topic(spelling string) string {
	if i := strings.IndexAny(spelling, "([{ "); i >= 0 {
		spelling = spelling[:i]
	}
	spelling = spelling[strings.LastIndexAny(spelling, ".:")+1:]
	return strings.ToLower(strings.ReplaceAll(spelling, "_", ""))
}

func (s *Shell) overview() {
	var terms []event.Term
	for _, c := range s.commands {
		terms = append(terms, event.Term{Word: c.Usage(), Meaning: c.Does})
	}
	s.Send(event.Terms{Title: "Commands", Terms: terms})
	terms = nil
	for _, o := range manual.Operators() {
		if last := len(terms) - 1; last >= 0 && terms[last].Word == o.Group {
			terms[last].Meaning += " " + o.Name
		} else {
			terms = append(terms, event.Term{Word: o.Group, Meaning: o.Name})
		}
	}
	s.answer("")
	s.Send(event.Terms{Title: "Operators", Terms: terms})
	s.answer("")
	s.Send(event.Terms{Title: "Ideas", Terms: []event.Term{{Word: ":help IDEA", Meaning: strings.Join(manual.Ideas(), " ")}}})
	s.answer("")
	s.prose("`:help ReduceByKey` explains an operator and runs an example. Tab completes names, paths and columns, " +
		"and after `r.Map(func` it writes the function's signature.")
}

func (s *Shell) prose(markdown string) { s.Send(event.Prose{Markdown: markdown}) }

func (s *Shell) heading(text string) { s.Send(event.Paragraph{Text: text, Heading: true}) }

// optional explains the letters of a schematic signature.
var optional = []event.Term{{Word: "n?", Meaning: "a number of partitions"}, {Word: "p?", Meaning: "a number of partitions, or a Partitioner"}, {Word: "o?", Meaning: "Asc or Desc"}}

// about returns an operator's page of help, but for its example.
func (s *Shell) about(o manual.Operator) []event.Event {
	page := []event.Event{event.Paragraph{Text: o.Signature, Heading: true}, event.Paragraph{}, event.Prose{Markdown: o.Doc}}
	var facts []event.Term
	for _, t := range optional {
		if strings.Contains(o.Signature, " "+t.Word) || strings.Contains(o.Signature, "("+t.Word) {
			facts = append(facts, event.Term{Word: t.Word, Meaning: "optional: " + t.Meaning})
		}
	}
	facts = append(facts, event.Term{Word: "Dependency", Meaning: o.Dependency}, event.Term{Word: "Partitioner", Meaning: o.Partitioner},
		event.Term{Word: "In Scala", Meaning: o.Scala}, s.inPython(o))
	facts = slices.DeleteFunc(facts, func(t event.Term) bool { return t.Meaning == "" })
	if len(facts) > 0 {
		page = append(page, event.Paragraph{}, event.Terms{Terms: facts})
	}
	return page
}

func (s *Shell) explain(r Request, o manual.Operator) error {
	for _, e := range s.about(o) {
		s.Send(e)
	}
	if o.Example == "" {
		return nil
	}
	s.answer("")
	s.heading("Example")
	return s.runExample(r.Context, o.Example)
}

// helpOnGo gives the type of any other name, or suggests a topic.
func (s *Shell) helpOnGo(name string, operators []manual.Operator) error {
	if kind, err := s.session.TypeOf(name); err == nil {
		s.answer(name + ": " + kind)
		return nil
	}
	if s.helpOnForeign(name) {
		return nil
	}
	if near := spelling.Nearest(topic(name), s.topics(operators)); near != "" {
		return fmt.Errorf("there is no help on %s; did you mean %s?", name, near)
	}
	return fmt.Errorf("there is no help on %s; :help lists the commands and operators", name)
}

func (s *Shell) topics(operators []manual.Operator) (names []string) {
	for _, o := range operators {
		names = append(names, o.Name)
	}
	for _, c := range s.commands {
		names = append(names, ":"+c.Name)
	}
	return append(names, manual.Ideas()...)
}

func (s *Shell) completeTopic(typed string) completion.List {
	if strings.Contains(typed, ".") {
		return s.completer().Code(typed)
	}
	return Among(typed, s.topics(manual.Operators())...)
}
