package lineedit

import (
	"go/scanner"
	"go/token"
	"go/types"
	"iter"
	"strings"

	"github.com/gospark-shell/gospark/display/screen"
)

// lexeme is a token and its bytes in the source.
type lexeme struct {
	kind       token.Token
	start, end int
}

// lexemes scans text that may be unfinished or not Go at all.
func lexemes(source string) iter.Seq[lexeme] {
	return func(yield func(lexeme) bool) {
		file := token.NewFileSet().AddFile("", -1, len(source))
		var s scanner.Scanner
		s.Init(file, []byte(source), nil, scanner.ScanComments)
		for {
			pos, kind, literal := s.Scan()
			if kind == token.EOF {
				return
			}
			if kind == token.SEMICOLON && literal == "\n" {
				continue
			}
			if literal == "" {
				literal = kind.String()
			}
			start := file.Offset(pos)
			if !yield(lexeme{kind, start, min(start+len(literal), len(source))}) {
				return
			}
		}
	}
}

// shape is how source that is still being typed stands at its end.
type shape struct {
	inText bool   // inside a raw string or a /* comment
	opener string // the indentation of the line with the innermost open bracket
	next   string // the indentation of a next line
}

func outline(source string) shape {
	var open []int // offsets of the open brackets
	var last lexeme
	for l := range lexemes(source) {
		switch body := source[l.start:l.end]; l.kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open = append(open, l.start)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			open = open[:max(len(open)-1, 0)]
		case token.STRING:
			if body[0] == '`' && strings.Count(body, "`") == 1 {
				return shape{inText: true}
			}
		case token.COMMENT:
			if strings.HasPrefix(body, "/*") && !strings.HasSuffix(body[2:], "*/") {
				return shape{inText: true}
			}
			continue
		}
		last = l
	}
	var s shape
	if len(open) > 0 {
		line := source[strings.LastIndexByte(source[:open[len(open)-1]], '\n')+1:]
		s.opener = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		s.next = s.opener + "\t"
	}
	if last.kind == token.PERIOD || last.kind.Precedence() > 0 {
		s.next += "\t"
	}
	return s
}

// colours returns the colour of each byte of source.
func colours(source string) []screen.Colour {
	painted := make([]screen.Colour, len(source))
	command := false
	for l := range lexemes(source) {
		var c screen.Colour
		opensCommand := l.kind == token.COLON && (l.start == 0 || source[l.start-1] == '\n')
		switch {
		case command || opensCommand:
			c = screen.Bold
		case l.kind.IsKeyword():
			c = screen.Magenta
		case l.kind == token.STRING || l.kind == token.CHAR:
			c = screen.Yellow
		case l.kind == token.COMMENT:
			c = screen.Dim
		case l.kind == token.IDENT:
			if types.Universe.Lookup(source[l.start:l.end]) != nil {
				c = screen.Blue
			}
		case l.kind.IsLiteral():
			c = screen.Cyan
		}
		command = opensCommand
		for i := l.start; i < l.end; i++ {
			painted[i] = c
		}
	}
	return painted
}

// Echo returns a cell as it looks once it has been typed after the prompt.
func Echo(style screen.Style, prompt, source string) string {
	const endless = 1 << 30
	style.Width = endless
	return layOut(style, prompt, text{runes: []rune(source)}).join("\n") + "\n"
}
