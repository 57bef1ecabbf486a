package parse

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// Source reads a script or, if it is none and has prompts, a transcript. A script may have prompts too, in its docstrings.
func Source(source string) (*File, *syntax.Error) {
	if len(source) > syntax.MaxSize {
		return nil, &syntax.Error{Message: fmt.Sprintf("this is more than the %d MiB of Python that one cell or file may have", syntax.MaxSize>>20)}
	}
	file, err := read(source, &File{})
	inDocstring := err != nil && err.Unfinished && !hasPrompts(source[:err.Pos]) && strings.IndexAny(source[err.Pos:], `"'`) == 0
	if (err != nil && !inDocstring || strings.HasPrefix(strings.TrimSpace(source), "In [")) && hasPrompts(source) {
		return read(prompted(source), &File{Transcript: true})
	}
	return file, err
}

func read(source string, file *File) (*File, *syntax.Error) {
	var p *parser
	err := syntax.Catch(func() {
		s := &scanner{Scanner: scan.Scanner{Src: source}, file: file}
		s.all()
		p = newParser(s.tokens, file)
		for file.Body = p.node(Block, ""); p.Tok().Kind != scan.End; {
			p.statement(file.Body)
		}
	})
	if err != nil && p != nil && p.Is(dedent) && err.Pos == p.Tokens[len(p.Tokens)-1].Pos {
		err.Unfinished = true // the block has ended only because the text has
	}
	return file, err
}

var (
	firstPrompt = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*(>>>|In \[\d*\]:)( |\r?$)`) })
	nextPrompt  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*\.\.\.:?( |\r?$)`) })
)

// hasPrompts reports whether a line of source starts with a prompt of Python's or IPython's.
func hasPrompts(source string) bool {
	return (strings.Contains(source, ">>>") || strings.Contains(source, "In [")) && firstPrompt().MatchString(source)
}

// prompted blanks out all but what was typed, which keeps its place. A form feed ends each prompt, since indentation counts from one.
func prompted(source string) string {
	var out strings.Builder
	typing := false
	for line := range strings.Lines(source) {
		text := strings.TrimSuffix(line, "\n")
		prompt := firstPrompt().FindString(text)
		if prompt == "" && typing {
			prompt = nextPrompt().FindString(text)
		}
		if typing = prompt != ""; typing {
			out.WriteString(strings.Repeat(" ", len(prompt)-1) + "\f" + line[len(prompt):])
		} else {
			out.WriteString(strings.Repeat(" ", len(text)) + line[len(text):])
		}
	}
	return out.String()
}

// Tokens returns those of source, as far as it can be read.
func Tokens(source string) []scan.Token {
	s := &scanner{Scanner: scan.Scanner{Src: source[:min(len(source), syntax.MaxSize)]}, file: &File{}}
	_ = syntax.Catch(s.all) // what it has found is enough for a guess
	return s.tokens
}

// EndsLine reports whether a token is the end of a line.
func EndsLine(t scan.Token) bool { return t.Is(newLine) }

type parser struct {
	scan.Cursor
	file  *File
	class *Node // whose body this is, if any
}

func newParser(tokens []scan.Token, file *File) *parser {
	return &parser{Cursor: scan.Cursor{Tokens: tokens}, file: file}
}

// node returns one at the place of its first kid or, failing that, of the next token.
func (p *parser) node(kind Kind, text string, kids ...*Node) *Node {
	n := &Node{Kind: kind, Pos: p.Pos(), Text: text, Kids: kids}
	if len(kids) > 0 && kids[0] != nil {
		n.Pos = kids[0].Pos
	}
	return n
}

// at gives a node another place.
func at(pos syntax.Pos, n *Node) *Node {
	n.Pos = pos
	return n
}

func (p *parser) name() *Node {
	pos := p.Pos()
	return &Node{Kind: Name, Pos: pos, Text: p.Name()}
}

func (p *parser) constant(value any) *Node { return &Node{Kind: Constant, Pos: p.Pos(), Value: value} }

func (p *parser) refuse(what string) { p.Fail(p.Pos(), "%s is not supported", what) }
