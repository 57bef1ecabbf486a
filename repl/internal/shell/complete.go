package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/screen"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/golang/complete"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/manual"
)

func (s *Shell) completer() complete.Completer {
	return complete.Completer{Members: s.session.Members, TypeOf: s.session.TypeOf, Build: s.buildRDD, Parts: s.partsOf, Skeleton: s.skeleton}
}

func (s *Shell) skeleton(rows complete.Rows, operator string) string {
	return s.session.Engine().Skeleton(rows.(*rdd.RDD), operator)
}

// Complete returns what may follow the text before the cursor.
func (s *Shell) Complete(before string) completion.List {
	pieces := commandsApart(before + "x") // the x keeps trailing blanks in the last piece
	line := strings.TrimLeft(strings.TrimSuffix(pieces[len(pieces)-1], "x"), " \t")
	if !isCommand(line) {
		return s.completeCode(strings.TrimSuffix(s.chained(line+"x"), "x"))
	}
	if !strings.ContainsAny(line, " \t\n") {
		return complete.Among(line, s.commandCandidates())
	}
	c, _, _ := s.findCommand(line)
	argument := strings.TrimLeft(line[strings.IndexAny(line, " \t\n"):], " \t\n")
	if c.Complete != nil {
		return c.Complete(argument)
	}
	if c.takesCode() {
		return s.completeCode(argument)
	}
	return completion.List{}
}

// tabPatience is when Tab gives up on a slow source, rather than hold up the keyboard.
const tabPatience = 2 * time.Second

func (s *Shell) partsOf(rows complete.Rows, path string) (parts []complete.Column) {
	ctx, cancel := context.WithTimeout(context.Background(), tabPatience)
	defer cancel()
	var found []display.Column
	if s.session.Do(ctx, func() { found = s.session.Engine().Parts(rows.(*rdd.RDD), path) }) != nil {
		return nil
	}
	for _, part := range found {
		parts = append(parts, complete.Column{Name: part.Name, Type: part.Type})
	}
	return parts
}

func (s *Shell) buildRDD(expr string) complete.Rows {
	ctx, cancel := context.WithTimeout(context.Background(), tabPatience)
	defer cancel()
	result, err := s.session.Run(ctx, session.Cell{Name: fmt.Sprintf("In [%d], for Tab", s.next), Source: expr})
	if err != nil || len(result.Values) != 1 {
		return nil
	}
	if r, ok := result.Values[0].(*rdd.RDD); ok && r != nil {
		return r
	}
	return nil
}

// Inspect explains the name at the cursor, or the call that the cursor is in. It
// runs none of the user's code, and returns nothing if there is nothing to say.
func (s *Shell) Inspect(before, after string) (page []event.Event) {
	operand, name := complete.Subject(before, after)
	if c, err := s.commandNamed(name); err == nil && name != "" && strings.HasPrefix(strings.TrimSpace(before+after), ":"+name) && !strings.ContainsAny(strings.TrimSpace(before), " \n") {
		return []event.Event{event.Paragraph{Text: c.Usage(), Heading: true}, event.Prose{Markdown: c.explanation()}}
	}
	expr := strings.TrimPrefix(operand+"."+name, ".")
	if page = s.helpOnImported(expr); page != nil {
		return page
	}
	if rows, ok := s.completer().Rows(cmp.Or(operand, name)).(*rdd.RDD); ok {
		page = append(page, event.Declared{Name: screen.Cut(cmp.Or(operand, name), 40), Summary: rows.String(), Whole: true})
	}
	kind, err := s.session.TypeOf(expr)
	ours := page != nil && operand != "" || operand == "sc" || operand == "rdd" || operand == "" && page == nil && !s.declares(name)
	operators := manual.Operators()
	at := slices.IndexFunc(operators, func(o manual.Operator) bool {
		return topic(o.Name) == topic(name) && strings.HasPrefix(o.Signature, "sc.") == (operand == "sc") && (operand == "" || operand == "rdd") == strings.HasPrefix(o.Signature, "rdd.")
	})
	switch {
	case at >= 0 && (ours || err != nil):
		return append(page, s.about(operators[at])...)
	case page == nil && err == nil:
		return []event.Event{event.Declared{Name: expr, Summary: kind, Whole: true}}
	}
	return page
}

func (s *Shell) declares(name string) bool {
	return slices.ContainsFunc(s.Names(), func(b session.Binding) bool { return b.Name == name })
}
