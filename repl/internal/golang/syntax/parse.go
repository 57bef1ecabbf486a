package syntax

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
)

// Item is one top-level declaration or statement of a cell.
type Item struct {
	Decl ast.Decl // either this
	Stmt ast.Stmt // or this
	// Text is its source, in valid Go, and Start is the position of Text[0].
	Text  string
	Start token.Pos
	// Before holds the comments and space that precede it.
	Before string
}

// Node returns the declaration or the statement.
func (item Item) Node() ast.Node {
	if item.Decl != nil {
		return item.Decl
	}
	return item.Stmt
}

// Cell is a parsed cell.
type Cell struct {
	Items   []Item
	Program bool   // it starts with a package clause
	After   string // the comments and space that follow the last item
}

// Parse parses a cell.
func (f *Files) Parse(source Source) (*Cell, error) {
	source.Line = max(source.Line, 1)
	source.Text = strings.TrimPrefix(source.Text, "\ufeff")
	if strings.HasPrefix(source.Text, "#!") {
		source.Text = "//" + source.Text[2:]
	}
	p := cellParser{files: f, source: &source, text: joinChains(source.Text), line: source.Line}
	if err := refuseDirectives(source); err != nil {
		return nil, err
	}
	cell := &Cell{}
	l := newLexer(p.text)
	for l.ahead.tok != token.EOF {
		phrase := readItem(l)
		if phrase[0].tok == token.SEMICOLON {
			continue
		}
		item, err := p.item(phrase)
		if err != nil {
			return nil, withHint(err, phrase)
		}
		if item.Decl == nil && item.Stmt == nil {
			cell.Program = true
		} else {
			cell.Items = append(cell.Items, item)
		}
	}
	if l.open {
		return nil, errors.New(source.Name + ": a /* comment is never closed")
	}
	cell.After = p.text[p.done:]
	return cell, nil
}

// readItem reads a phrase, and those after it that finish the header of a for,
// if or switch statement.
func readItem(l *lexer) []lexeme {
	phrase := l.phrase()
	first := 0
	for first+2 < len(phrase) && phrase[first].tok == token.IDENT && phrase[first+1].tok == token.COLON {
		first += 2
	}
	if tok := phrase[first].tok; tok != token.FOR && tok != token.IF && tok != token.SWITCH {
		return phrase
	}
	for {
		last := phrase[len(phrase)-1]
		if last.lit != ";" {
			return phrase
		}
		if phrase[len(phrase)-2].tok == token.RBRACE {
			text := statementPrefix + l.text[phrase[0].start:last.start] + "}"
			if _, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution); err == nil {
				return phrase
			}
		}
		phrase = append(phrase, l.phrase()...)
	}
}

const (
	declarationPrefix = "package p;"
	statementPrefix   = "package p;func _(){"
)

type cellParser struct {
	files  *Files
	source *Source
	text   string
	done   int // the end of the last item
	line   int // the line at done
}

// item parses a phrase as a file of its own. A package clause gives an empty item.
func (p *cellParser) item(phrase []lexeme) (Item, error) {
	start, end := phrase[0].start, phrase[len(phrase)-2].end
	item := Item{Text: p.text[start:end], Before: p.text[p.done:start]}
	p.line += strings.Count(item.Before, "\n")
	p.followFile(item.Before, start)
	line, column := p.line, start-strings.LastIndexByte(p.text[:start], '\n')
	p.line, p.done = p.line+strings.Count(item.Text, "\n"), end

	prefix, suffix := statementPrefix, "\n}"
	if phrase[0].tok == token.PACKAGE {
		prefix, suffix = "", ""
	} else if declares(phrase) {
		prefix, suffix = declarationPrefix, ""
	}
	tree, err := parser.ParseFile(p.files.Set, "", prefix+item.Text+suffix, parser.SkipObjectResolution)
	file := p.files.Set.File(tree.FileStart)
	p.locate(file, len(prefix), item.Text, line, column)
	p.files.sources.Store(file, p.source)
	item.Start = file.Pos(len(prefix))
	p.files.keepCalls(p.source.Origin, item, start)

	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return item, p.explain(list[0].Pos.Offset-len(prefix), list[0].Msg, item, phrase)
	}
	switch prefix {
	case declarationPrefix:
		item.Decl = tree.Decls[0]
	case statementPrefix:
		body := tree.Decls[0].(*ast.FuncDecl).Body.List
		if len(tree.Decls) > 1 || len(body) != 1 {
			return item, p.files.Errorf(item.Start, "this is not one statement: do its brackets match?")
		}
		item.Stmt = body[0]
	}
	return item, nil
}

// followFile starts a new file if the text before an item, which ends at an offset, has the line "//line NAME:1".
func (p *cellParser) followFile(before string, end int) {
	const directive = "\n//line "
	i := strings.LastIndex("\n"+before, directive)
	if i < 0 || p.source.Origin != nil {
		return
	}
	place, rest, _ := strings.Cut(("\n" + before)[i+len(directive):], "\n")
	if name, ok := strings.CutSuffix(place, ":1"); ok {
		p.source, p.line = &Source{Name: name, Line: 1, Text: p.text[end-len(rest):]}, 1+strings.Count(rest, "\n")
	}
}

// locate says where the text at an offset in a file stands in the cell, or in what the cell was made from.
func (p *cellParser) locate(file *token.File, offset int, text string, line, column int) {
	origin := p.source.Origin
	if origin == nil {
		file.AddLineColumnInfo(offset, p.source.Name, line, column)
		return
	}
	lines := origin.Lines[line-p.source.Line:]
	for each := range strings.Lines(text) {
		name, line := origin.Place(p.source.Name, lines[0])
		file.AddLineColumnInfo(offset, name, line, 0)
		offset, lines = offset+len(each), lines[1:]
	}
}

// explain words a syntax error at an offset in the item.
func (p *cellParser) explain(offset int, message string, item Item, phrase []lexeme) error {
	var open []lexeme
	for _, x := range phrase {
		switch change := nesting(x.tok); {
		case change > 0:
			open = append(open, x)
		case change < 0 && len(open) == 0:
			return p.files.Errorf(item.Start+token.Pos(x.start-phrase[0].start), "this %s closes nothing", x.tok)
		case change < 0:
			open = open[:len(open)-1]
		}
	}
	if offset >= len(item.Text) {
		if len(open) > 0 {
			x := open[len(open)-1]
			return p.files.Errorf(item.Start+token.Pos(x.start-phrase[0].start), "this %s is never closed", x.tok)
		}
		message = strings.Replace(message, "found '}'", "found the end of the statement", 1)
	}
	return p.files.Errorf(item.Start+token.Pos(max(0, min(offset, len(item.Text)))), "%s", message)
}
