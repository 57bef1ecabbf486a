// Package write turns a typed tree into Go that a learner can read: a cell of
// declarations and statements, formatted as gofmt does.
package write

import (
	"fmt"
	"go/format"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// Go is a cell of Go.
type Go struct {
	Text  string
	Lines []int // for each of its lines, that of the source

	Operators []Operator
}

type writer struct {
	Options
	out   *strings.Builder
	names names
	// spread holds, for a tuple that arrives as columns, the parameter of each.
	spread map[*typed.Symbol][]*typed.Symbol
	// early holds the functions that were declared before their definitions.
	early   map[*typed.Symbol]bool
	imports map[string]bool // the packages that need another name
	// result takes the value of a return.
	result destination
	emits  bool                   // that does not end the function
	loops  []*loop                // around the code being written, in its function
	starts map[*typed.Node]string // the first clause of a loop that has three

	operators []typed.Written // see signed
}

// Options say where a cell is to run.
type Options struct {
	Runtime  string                 // the package under stdlib that the tables call rt
	Declared func(name string) bool // by an earlier cell
	Prompt   bool                   // the user sees each name that the cell declares
}

// Cell writes statements.
func Cell(stmts []*typed.Node, o Options) (Go, error) {
	w := &writer{Options: o, spread: map[*typed.Symbol][]*typed.Symbol{}, early: map[*typed.Symbol]bool{}, imports: map[string]bool{},
		starts: map[*typed.Node]string{}}
	w.names.begin(stmts, o.Declared)
	var items []string
	for _, stmt := range stmts {
		bare := *stmt
		bare.Before, bare.After = nil, ""
		items = append(items, w.capture(func() { w.comments(stmt.Before) }))
		for _, part := range w.topLevel(&bare) {
			items = append(items, Marker(stmt.Line)+part)
		}
		if stmt.After != "" && !strings.Contains(stmt.After, "\n") {
			items[len(items)-1] = strings.TrimSuffix(items[len(items)-1], "\n") + " " + comment(stmt.After)[0] + "\n"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.imports)) {
		items = slices.Insert(items, 0, fmt.Sprintf("import %s %q\n", w.names.alias(name), w.importPath(name)))
	}
	cell, err := Assemble(items)
	cell.Operators = w.locate(items, cell.Text)
	return cell, err
}

// topLevel returns the Go of a statement, in pieces that gofmt can take one at a time.
func (w *writer) topLevel(n *typed.Node) []string {
	switch {
	case n.Op == typed.Define && n.Symbol == nil:
		return []string{"\n", w.capture(func() { w.class(n.Type.Class) }), "\n"}
	case n.Op == typed.Define && n.Symbol.Function:
		return []string{"\n", w.capture(func() { w.function(n.Symbol.Receiver, n.Symbol) }), "\n"}
	}
	text := w.capture(func() { w.statement(n, n, w.discard) })
	if n.Op == typed.Each && w.Prompt && !strings.HasPrefix(text[strings.IndexByte(text, '\x02')+1:], "for ") {
		text = "{\n" + text + "}\n" // what it ranges over has a name
	}
	return []string{text}
}

func (w *writer) capture(write func()) string {
	outer := w.out
	w.out = new(strings.Builder)
	write()
	text := w.out.String()
	w.out = outer
	return text
}

func (w *writer) line(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
	w.out.WriteByte('\n')
}

func (w *writer) comments(comments []string) {
	for _, text := range comments {
		if text == "" {
			w.line()
		}
		for _, line := range comment(text) {
			w.line(line)
		}
	}
}

// comment returns a comment as lines that Go takes for nothing else, such as a directive.
func comment(text string) (lines []string) {
	if inner, ok := strings.CutPrefix(text, "/*"); ok {
		text = strings.TrimSuffix(inner, "*/")
	}
	for line := range strings.Lines(text) {
		line = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == '\ufeff' {
				return ' '
			}
			return r
		}, line)
		if line = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "/*")); line != "" {
			lines = append(lines, "// "+line)
		}
	}
	if lines == nil && text != "" {
		return []string{"//"}
	}
	return lines
}

// Marker stands in unformatted Go, before what comes from a line of the source.
func Marker(line int) string {
	if line == 0 {
		return ""
	}
	return "\x01" + strconv.Itoa(line) + "\x02"
}

// unmarked returns text without its markers, and the source line of each offset in that.
func unmarked(text string, line int) (plain string, lines []int) {
	var out strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "\x01")
		out.WriteString(before)
		lines = append(lines, slices.Repeat([]int{line}, len(before))...)
		number, after, found := strings.Cut(rest, "\x02")
		if text = after; found && number[0] != operatorMark[1] {
			line, _ = strconv.Atoi(number)
		}
	}
	return out.String(), lines
}

// words returns the offsets of the names in Go, which formatting leaves in their order.
func words(text string) (offsets []int) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", 1, len(text))
	s.Init(file, []byte(text), nil, 0)
	for pos, tok, _ := s.Scan(); tok != token.EOF; pos, tok, _ = s.Scan() {
		if tok == token.IDENT {
			offsets = append(offsets, file.Offset(pos))
		}
	}
	return offsets
}

// Assemble formats the pieces of a cell, and finds the source of each line by its first name.
func Assemble(items []string) (cell Go, err error) {
	var out strings.Builder
	current, blank := 1, false
	for _, item := range items {
		raw, origins := unmarked(item, current)
		blank = blank || strings.HasPrefix(raw, "\n")
		before, text := words(raw), strings.TrimSpace(raw)
		if len(before) > 0 {
			if text, err = formatted(text); err == nil {
				text, err = Wrap(text)
			}
			if err != nil {
				return cell, fmt.Errorf("%w in\n%s", err, raw)
			}
		}
		if text == "" {
			continue
		}
		if blank && out.Len() > 0 && !strings.HasPrefix(lastLine(out.String()), "//") {
			text = "\n" + text
		}
		after, end := words(text), 0
		for line := range strings.Lines(text + "\n") {
			i, _ := slices.BinarySearch(after, end)
			if end += len(line); i < min(len(after), len(before)) && after[i] < end {
				current = origins[before[i]]
			}
			cell.Lines = append(cell.Lines, current)
		}
		out.WriteString(text + "\n")
		blank = false
	}
	cell.Text = out.String()
	return cell, nil
}

func formatted(text string) (string, error) {
	guard := ""
	if strings.HasPrefix(text, "func(") { // gofmt would take a literal for the start of a method
		guard = "_ = "
	}
	out, err := format.Source([]byte(guard + text))
	return strings.TrimPrefix(strings.TrimSpace(string(out)), guard), err
}

func lastLine(text string) string {
	text = strings.TrimSuffix(text, "\n")
	return text[strings.LastIndexByte(text, '\n')+1:]
}
