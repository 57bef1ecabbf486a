package parse

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// The texts of the tokens that layout makes, as messages have them.
const newLine, indent, dedent = "the end of the line", "an indented line", "the end of the block"

const keywords = " False None True and as assert async await break class continue def del elif else except finally for from global " +
	"if import in is lambda nonlocal not or pass raise return try while with yield "

var (
	symbol = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\.\.\.|->|:=|<>|!=|(\*\*|//|<<|>>|[-+*/%&|^@<>=])=?|[][(){},:;.~!])`)
	})
	numeral = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:0[xob][\da-f_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(e[-+]?\d+)?)[lLjJ]?`)
	})
	opening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:[rubf]|rb|br|rf|fr|ur)?("""|'''|"|')`) })
)

type scanner struct {
	scan.Scanner
	file    *File
	tokens  []scan.Token
	margins []int // of the blocks that are open
	depth   int   // of brackets
	nested  int   // of f-strings
}

func (s *scanner) add(kind scan.Kind, at int, value any) {
	s.tokens = append(s.tokens, scan.Token{Kind: kind, Text: s.Src[at:s.At], Pos: syntax.Pos(at), Value: value})
}

func (s *scanner) mark(text string) {
	s.tokens = append(s.tokens, scan.Token{Kind: scan.Reserved, Text: text, Pos: syntax.Pos(s.At)})
}

func (s *scanner) rest() string { return s.Src[s.At:] }

func (s *scanner) skipLine() { s.At += strings.IndexByte(s.rest()+"\n", '\n') }

func (f *File) old(what string) { f.Old = cmp.Or(f.Old, what) }

func (s *scanner) all() {
	for s.startLine() {
		for s.skipSpace(); s.At < len(s.Src) && s.Src[s.At] != '\n'; s.skipSpace() {
			s.token()
		}
		if s.depth == 0 {
			s.mark(newLine)
		}
	}
	s.file.Open = len(s.margins) > 1
	for range len(s.margins) - 1 {
		if s.depth == 0 {
			s.mark(dedent)
		}
	}
	s.add(scan.End, s.At, nil)
}

// startLine goes to the next line that has code, and reports whether there is one. It passes over a notebook's %magics and !commands.
func (s *scanner) startLine() bool {
	for column := 0; s.At < len(s.Src); s.At++ {
		switch c := s.Src[s.At]; {
		case c == ' ' || c == '\r':
			column++
		case strings.HasPrefix(s.rest(), "\u00a0"): // as pasted from a web page
			column, s.At = column+1, s.At+1
		case c == '\t':
			column += 8 - column%8
		case c == '\n' || c == '\f':
			column = 0
		case strings.HasPrefix(s.rest(), "%time "):
			s.At += len("%time ")
			fallthrough
		case c != '#' && c != '%' && c != '!':
			s.indentTo(column)
			return true
		default:
			s.skipLine()
			s.At--
		}
	}
	return false
}

func (s *scanner) indentTo(column int) {
	switch last := len(s.margins) - 1; {
	case last < 0: // all of a pasted sample may be indented
		s.margins = []int{column}
	case column > s.margins[last]:
		s.margins = append(s.margins, column)
		s.mark(indent)
	case column < s.margins[0] && last == 0:
		s.margins[0] = column
	case !slices.Contains(s.margins, column):
		s.Fail(s.At, "this line is not indented as far as any block that it could be in")
	default:
		for s.margins[len(s.margins)-1] > column {
			s.margins = s.margins[:len(s.margins)-1]
			s.mark(dedent)
		}
	}
}

// skipSpace stops at the end of a line, unless that is in brackets or follows a backslash.
func (s *scanner) skipSpace() {
	for s.At < len(s.Src) {
		switch r, size := utf8.DecodeRuneInString(s.rest()); {
		case r == '#':
			s.skipLine()
		case r == '\\' && strings.TrimSpace(s.rest()[1:]) == "":
			panic(&syntax.Error{Pos: syntax.Pos(s.At), Message: "expected another line after this", Unfinished: true})
		case r == '\\' && strings.HasPrefix(strings.TrimLeft(s.rest()[1:], " \t\r"), "\n"):
			s.skipLine()
			s.At++
		case r == '\n' && s.depth == 0 || !unicode.IsSpace(r):
			return
		default:
			s.At += size
		}
	}
}

func isNamePart(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Nl)
}

func (s *scanner) token() {
	start, rest := s.At, s.rest()
	near := rest[:min(len(rest), 8)]
	if r, _ := utf8.DecodeRuneInString(rest); strings.ContainsAny(near, `"'`) && opening().MatchString(near) {
		s.text(opening().FindStringSubmatch(near))
	} else if unicode.IsDigit(r) && r < utf8.RuneSelf || r == '.' && len(rest) > 1 && rest[1]-'0' <= 9 {
		s.At += len(numeral().FindString(rest))
		s.add(scan.Literal, start, s.number(start))
	} else if isNamePart(r) {
		s.At += len(rest) - len(strings.TrimLeftFunc(rest, isNamePart))
		s.add(map[bool]scan.Kind{true: scan.Reserved, false: scan.Name}[strings.Contains(keywords, " "+s.Src[start:s.At]+" ")], start, nil)
	} else if text := symbol().FindString(near); text != "" {
		s.At += len(text)
		s.add(scan.Reserved, start, nil)
		s.depth = max(s.depth+strings.Count("([{", text)-strings.Count(")]}", text), 0)
	} else {
		s.Stray("Python")
	}
}

func (s *scanner) number(at int) any {
	text := strings.ToLower(s.Src[at:s.At])
	if strings.HasSuffix(text, "j") {
		s.Fail(at, "complex numbers are not supported")
	} else if strings.HasSuffix(text, "l") {
		text = text[:len(text)-1]
		s.file.old("a number that ends in L")
	}
	if n, ok := new(big.Int).SetString(text[:min(len(text), 5000)], 0); ok && len(text) < 5000 {
		if len(text) > 1 && text[0] == '0' && text[1]-'0' <= 9 && n.Sign() != 0 {
			s.file.old("an octal number without 0o")
		}
		return n
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil && x == 0 || !strings.ContainsAny(text, ".e") {
		s.Fail(at, "%.40s is not a number, or is too long", text)
	}
	return x
}
