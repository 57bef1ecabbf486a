// Package syntax turns what the user types, in which declarations, statements
// and shell commands mix, into Go syntax trees, and words errors about it.
package syntax

import (
	"go/scanner"
	"go/token"
	"strings"
)

// lexeme is a token and the offsets of its text.
type lexeme struct {
	tok        token.Token
	lit        string
	start, end int
}

// endsLine reports whether l is a semicolon that a line break implies.
func (l lexeme) endsLine() bool { return l.tok == token.SEMICOLON && l.lit == "\n" }

// lexer reads tokens with one of lookahead. It skips comments, and hides the
// line break before a leading dot.
type lexer struct {
	scanner scanner.Scanner
	file    *token.File
	text    string
	ahead   lexeme
	// open is set once a raw string or a comment has run into the end of the
	// text, and broken after any other lexical error.
	open, broken bool
	// leadingDots holds, for each hidden line break, the end of the token
	// before it and the start of the dot after it.
	leadingDots [][2]int
	last        lexeme
}

func newLexer(text string) *lexer {
	l := &lexer{text: text, file: token.NewFileSet().AddFile("", -1, len(text))}
	l.scanner.Init(l.file, []byte(text), func(_ token.Position, msg string) {
		if msg == "raw string literal not terminated" || msg == "comment not terminated" {
			l.open = true
		} else {
			l.broken = true
		}
	}, 0)
	l.ahead = l.scan()
	return l
}

func (l *lexer) scan() lexeme {
	pos, tok, lit := l.scanner.Scan()
	x := lexeme{tok: tok, lit: lit, start: l.file.Offset(pos)}
	switch {
	case tok == token.EOF || x.endsLine():
		x.end = x.start
	case tok == token.STRING && lit[0] == '`':
		// The literal has lost its carriage returns, so its length is no guide.
		x.end = len(l.text)
		if n := strings.IndexByte(l.text[x.start+1:], '`'); n >= 0 {
			x.end = x.start + n + 2
		}
	case lit != "":
		x.end = min(x.start+len(lit), len(l.text))
	default:
		x.end = min(x.start+len(tok.String()), len(l.text))
	}
	return x
}

func (l *lexer) next() lexeme {
	x := l.ahead
	l.ahead = l.scan()
	if x.endsLine() && l.ahead.tok == token.PERIOD {
		l.leadingDots = append(l.leadingDots, [2]int{l.last.end, l.ahead.start})
		return l.next()
	}
	l.last = x
	return x
}

// nesting returns how a token changes the depth of brackets.
func nesting(tok token.Token) int {
	switch tok {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// phrase reads up to and including the next semicolon outside brackets, or the
// end of the text.
func (l *lexer) phrase() []lexeme {
	var phrase []lexeme
	for depth := 0; ; {
		x := l.next()
		phrase = append(phrase, x)
		depth += nesting(x.tok)
		if x.tok == token.EOF || x.tok == token.SEMICOLON && depth <= 0 {
			return phrase
		}
	}
}

// declares reports whether a phrase is a declaration, as opposed to a statement.
func declares(phrase []lexeme) bool {
	switch phrase[0].tok {
	case token.IMPORT, token.TYPE, token.CONST, token.VAR:
		return true
	case token.FUNC:
		if phrase[1].tok != token.LPAREN {
			return true
		}
		// A method has a name and parameters where a literal has its results.
		depth := 0
		for i, x := range phrase[1:] {
			if depth += nesting(x.tok); depth == 0 {
				rest := phrase[i+2:]
				return len(rest) > 1 && rest[0].tok == token.IDENT && rest[1].tok == token.LPAREN
			}
		}
	}
	return false
}

// Incomplete reports whether source needs a continuation line.
func Incomplete(source string) bool {
	command := isCommand(source)
	l := newLexer(withoutFloorDivision(source))
	depth, last := 0, token.SEMICOLON
	for x := l.next(); x.tok != token.EOF; x = l.next() {
		if depth += nesting(x.tok); depth < 0 {
			return false
		}
		last = x.tok
	}
	switch {
	case l.broken:
		return false
	case command:
		// Its argument may be a path, which can hold "/*" or end in "/".
		return depth > 0 || last == token.COMMA || last == token.PERIOD && !strings.HasSuffix(strings.TrimSpace(source), " .")
	}
	return l.open || depth > 0 || last != token.SEMICOLON
}

func isCommand(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), ":")
}

// joinChains moves each leading dot to the end of the line before it, where Go
// wants it. Every other token keeps its line and column.
func joinChains(text string) string {
	l := newLexer(text)
	for l.next().tok != token.EOF {
	}
	var joined strings.Builder
	done := 0
	for _, move := range l.leadingDots {
		to, from := move[0], move[1]
		if to < done || to > from {
			continue
		}
		joined.WriteString(text[done:to] + "." + text[to:from] + " ")
		done = from + 1
	}
	return joined.String() + text[done:]
}
