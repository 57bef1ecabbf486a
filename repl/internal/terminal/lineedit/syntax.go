package lineedit

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/screen"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
)

// shape is how source that is still being typed stands at its end.
type shape struct {
	inText  bool   // inside a raw string or a /* comment
	inBlock bool   // after a line that ends in a colon, and outside brackets
	opener  string // the indentation of the line with the innermost open bracket
	next    string // the indentation of a next line
}

func outline(source string) shape {
	var open []int // offsets of the open brackets
	var last lex.Token
	var s shape
	for l := range lex.Tokens(source) {
		s.inBlock = s.inBlock || len(open) == 0 && last.Kind == token.COLON && strings.Contains(source[last.End:l.Start], "\n")
		switch body := l.Text; l.Kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open = append(open, l.Start)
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
	opens := last.Kind == token.COLON && last.Start > 0
	if s.inBlock = len(open) == 0 && (s.inBlock || opens); s.inBlock {
		s.next = blockIndent(source[strings.LastIndexByte(source[:last.Start], '\n')+1:], opens)
		return s
	}
	if len(open) > 0 {
		line := source[strings.LastIndexByte(source[:open[len(open)-1]], '\n')+1:]
		s.opener = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		s.next = s.opener + "\t"
	}
	if last.Kind == token.PERIOD || last.Kind.Precedence() > 0 {
		s.next += "\t"
	}
	return s
}

// blockIndent returns the indentation that follows a line of a block. Who indents with spaces goes on typing them.
func blockIndent(line string, opens bool) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, "\t"))]
	switch {
	case strings.HasPrefix(line[len(indent):], " "):
		return ""
	case opens:
		return indent + "\t"
	case slices.Contains([]string{"return", "pass", "break", "continue", "raise"}, strings.Fields(line)[0]):
		return strings.TrimPrefix(indent, "\t")
	}
	return indent
}

// colours returns the colour of each byte of source.
func colours(source string) []screen.Colour {
	painted := make([]screen.Colour, len(source))
	command := false
	for l := range lex.Tokens(source) {
		var c screen.Colour
		opensCommand := l.Kind == token.COLON && (l.Start == 0 || source[l.Start-1] == '\n')
		switch {
		case command || opensCommand:
			c = screen.Bold
		case l.Kind.IsKeyword():
			c = screen.Magenta
		case l.Kind == token.STRING || l.Kind == token.CHAR:
			c = screen.Yellow
		case l.Kind == token.COMMENT:
			c = screen.Dim
		case l.Kind == token.IDENT:
			if types.Universe.Lookup(l.Text) != nil {
				c = screen.Blue
			}
		case l.Kind.IsLiteral():
			c = screen.Cyan
		}
		command = opensCommand
		for i := l.Start; i < l.End; i++ {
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
