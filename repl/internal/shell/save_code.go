package shell

import (
	"fmt"
	"go/token"
	"maps"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

func usedNames(entries []*entry) map[string]bool {
	used := map[string]bool{}
	for _, e := range entries {
		maps.Copy(used, identifiers(e.asGo()))
	}
	return used
}

func show(expr string) string { return "display.Show(" + expr + ")" }

// asScript spells out what the prompt did unasked: showing a bare value, and keeping it as resN.
func (s *Shell) asScript(entries []*entry) string {
	used := usedNames(entries)
	var b strings.Builder
	for _, e := range entries {
		if e.prose != "" {
			b.WriteString("\n" + notebook.Comment(e.prose) + "\n")
		}
		source := e.asGo()
		if isCommand(source) && used[e.Keep] {
			source = s.goOf(e)
		}
		if e.values > 0 && !isCommand(source) {
			source = spellOut(e, source, used[e.Keep])
		}
		if source != "" {
			b.WriteString(source + "\n")
		}
	}
	return strings.TrimLeft(b.String(), "\n")
}

func spellOut(e *entry, source string, keep bool) string {
	start, end := lastExpression(source)
	expr := source[start:end]
	switch {
	case keep:
		expr = e.Keep + strings.Repeat(", _", e.values-1) + " := " + expr
		if e.voice != quiet {
			expr += "\n" + e.show(e.Keep)
		}
	case e.voice == quiet:
	case e.values > 1:
		expr = showEach(expr, e.values, e.lastIsNil)
	default:
		expr = e.show(expr)
	}
	return source[:start] + expr + source[end:]
}

// showEach shows several values, but for a last error that is nil.
func showEach(expr string, values int, lastIsError bool) string {
	var names, statements []string
	for i := range values {
		names = append(names, fmt.Sprint("v", i+1))
		statements = append(statements, show(names[i]))
	}
	if last := values - 1; lastIsError {
		statements[last] = "if " + names[last] + " != nil { " + statements[last] + " }"
	}
	return "{ " + strings.Join(names, ", ") + " := " + expr + "; " + strings.Join(statements, "; ") + " }"
}

// lastExpression returns the bounds of the last statement of source.
func lastExpression(source string) (start, end int) {
	parts := session.Split("", source)
	from := strings.LastIndex(source, parts[len(parts)-1].Source)
	depth, fresh := 0, true
	var last lex.Token
	for t := range lex.Tokens(source[from:]) {
		if t.Kind == token.COMMENT {
			continue
		}
		if depth == 0 && t.Kind == token.SEMICOLON {
			fresh = true
			continue
		}
		if fresh || depth == 0 && endsStatement(last, t, source[from:]) {
			start = from + t.Start
		}
		depth, fresh, last, end = depth+t.Nesting(), false, t, from+t.End
	}
	return start, end
}

// endsStatement reports whether a line break between two tokens separates statements.
func endsStatement(before, after lex.Token, source string) bool {
	closes := before.Kind.IsLiteral() || before.Nesting() < 0 || before.Kind == token.INC || before.Kind == token.DEC
	return closes && after.Kind != token.PERIOD && strings.Contains(source[before.End:after.Start], "\n")
}

// goOf returns a cell as plain Go, or "" for a command that has no such form.
func (s *Shell) goOf(e *entry) string {
	c, argument, _ := s.findCommand(e.asGo())
	switch {
	case c.Run == nil:
		return e.asGo()
	case c.AsGo == nil:
		return ""
	}
	if lender := e.lender(); lender != nil && e.echo == 0 && e.values > 0 {
		argument = lender.Showing(argument)
	}
	return c.AsGo(argument)
}

func (s *Shell) asProgram(entries []*entry) (string, error) {
	used := usedNames(entries)
	var cells []session.Cell
	var languages []*foreign.Translator
	for _, e := range entries {
		if e.translator() != nil || e.Source != "" && !isCommand(e.Source) {
			languages = append(languages, e.translator())
		}
		cell := e.Cell
		if cell.Source = s.goOf(e); e.prose != "" {
			cell.Source = notebook.Comment(e.prose) + "\n" + cell.Source
		}
		if !used[cell.Keep] {
			cell.Keep = ""
		}
		spelt := e.voice == quiet || e.lender() != nil && !isCommand(e.Source)
		if spelt && e.values > 0 && (cell.Keep != "" || e.voice != quiet) {
			cell.Source = spellOut(e, cell.Source, cell.Keep != "")
		}
		if spelt {
			cell.Keep = "_"
		}
		if cell.Source != "" {
			cells = append(cells, cell)
		}
	}
	program, err := s.session.Program(opened(cells, languages...), show)
	return string(program), err
}

// asCode returns entries that each have one piece of Go. It leaves out the cells that a lesson has in order to show their
// errors, and the commands about another language that ran nothing.
func asCode(entries []*entry) (code []*entry) {
	for _, e := range entries {
		before := e.loans
		if isCommand(e.Source) && e.translation != nil && !e.failed {
			e = new(*e)
			e.translation = new(*e.translation)
			source := e.translation.Cell.Source
			start, _ := lastExpression(source)
			before, e.translation.Cell.Source = before+source[:start], source[start:]
		}
		if before = strings.TrimSpace(before); before != "" {
			code = append(code, &entry{Cell: session.Cell{Name: e.Name, Source: before}})
		}
		if !e.failed && (e.translation != nil || e.language == notebook.Go || e.language == notebook.Undecided) {
			code = append(code, e)
		}
	}
	return code
}
