package syntax

import (
	"go/token"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
)

// Part is a run of whole lines of a script.
type Part struct {
	Line int // of its first line, from 1
	Text string
}

// Split cuts a script into the parts that run one at a time: a statement, a
// shell command, or declarations that follow one another.
func Split(script string) []Part {
	script = strings.TrimPrefix(script, "\ufeff")
	if strings.HasPrefix(script, "#!") {
		script = "//" + script[2:]
	}
	s := splitter{script: withoutFloorDivision(script), original: script, line: 1}
	for s.done < len(script) {
		s.splitCode()
		s.splitCommand()
	}
	return s.parts
}

type splitter struct {
	script, original string
	done             int // the offset up to which the script has been cut
	line             int // the line at done
	parts            []Part
}

// splitCode cuts up to the next command or the end of the script.
func (s *splitter) splitCode() {
	base := s.done
	l := newLexer(s.script[base:])
	end, declaring, together := base, false, false
	for l.ahead.tok != token.EOF {
		start := base + l.ahead.start
		if start >= end && l.ahead.tok == token.COLON {
			s.cut(end)
			s.cut(strings.LastIndexByte(s.script[:start], '\n') + 1)
			return
		}
		phrase := l.phrase()
		declares := declares(phrase)
		if start >= end && !together && (!declares || !declaring) {
			s.cut(end)
		}
		declaring, together = declares, together || bindsRest(phrase)
		end = s.endOfLine(base + phrase[len(phrase)-1].start)
		if l.ahead.tok != token.EOF && base+l.ahead.start >= end {
			end = s.afterComment(end, base+l.ahead.start, start)
		}
	}
	s.cut(len(s.script))
}

// bindsRest reports whether a phrase must run in one cell with what follows
// it: a deferred call waits for the end of its cell, and whether main is called
// for the user depends on the whole program.
func bindsRest(phrase []lexeme) bool {
	switch phrase[0].tok {
	case token.PACKAGE:
		return true
	case token.FUNC:
		return phrase[1].lit == "main"
	}
	depth, inLiteral := 0, -1
	for _, x := range phrase {
		depth += nesting(x.tok)
		switch {
		case x.tok == token.FUNC && inLiteral < 0:
			inLiteral = depth
		case x.tok == token.SEMICOLON && depth <= inLiteral:
			inLiteral = -1
		case x.tok == token.DEFER && inLiteral < 0:
			return true
		}
	}
	return false
}

// afterComment moves end, the start of a line, past a /* comment */ that is
// open there. The phrase before it starts at from, and the one after it at next.
func (s *splitter) afterComment(end, next, from int) int {
	gap := s.script[:next]
	open := strings.LastIndex(gap[from:end], "/*")
	if open < 0 || strings.Contains(gap[from+open:end], "*/") {
		return end
	}
	if n := strings.Index(gap[end:], "*/"); n >= 0 {
		return s.endOfLine(end + n)
	}
	return end
}

// splitCommand cuts the command at s.done, with its continuation lines.
func (s *splitter) splitCommand() {
	end := s.endOfLine(s.done)
	for end < len(s.script) && (Incomplete(s.script[s.done:end]) || startsWithDot(s.script[end:])) {
		end = s.endOfLine(end)
	}
	for s.done < end && (s.script[s.done] == ' ' || s.script[s.done] == '\t') {
		s.done++
	}
	s.cut(end)
}

func startsWithDot(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t"), ".")
}

// endOfLine returns the offset that follows the line holding offset.
func (s *splitter) endOfLine(offset int) int {
	if n := strings.IndexByte(s.script[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(s.script)
}

// cut makes a part of the text up to end, less the blank lines around it.
func (s *splitter) cut(end int) {
	if end <= s.done {
		return
	}
	text := s.original[s.done:end]
	blank := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	blank = strings.LastIndexByte(text[:blank], '\n') + 1
	if body := strings.TrimRight(text[blank:], " \t\r\n"); body != "" {
		s.parts = append(s.parts, Part{Line: s.line + strings.Count(text[:blank], "\n"), Text: body})
	}
	s.line += strings.Count(text, "\n")
	s.done = end
}

// withoutFloorDivision blanks half of each // that is Python's operator, since as a comment it would hide the brackets that
// it is in. It follows an operand in brackets where Go allows no new line, and what comes after it closes one.
func withoutFloorDivision(source string) string {
	if !strings.Contains(source, "//") {
		return source
	}
	blanked, last := []byte(source), token.SEMICOLON
	var inExpression []bool // for each open bracket
	var scan func(from, to int)
	scan = func(from, to int) {
		for t := range lex.Tokens(source[from:to]) {
			switch n := len(inExpression); {
			case t.Kind == token.COMMENT && n > 0 && inExpression[n-1] && endsOperand(last) && closesBracket(t.Text):
				blanked[from+t.Start+1], last = ' ', token.QUO
				scan(from+t.Start+2, from+t.End)
				continue
			case t.Kind == token.COMMENT:
				continue
			case t.Kind == token.LBRACE:
				inExpression = append(inExpression, last == token.RETURN || last.IsOperator() && !endsOperand(last) && last != token.INC && last != token.DEC)
			case t.Nesting() > 0:
				inExpression = append(inExpression, last != token.IMPORT && last != token.VAR && last != token.CONST && last != token.TYPE)
			case t.Nesting() < 0:
				inExpression = inExpression[:max(n-1, 0)]
			}
			last = t.Kind
		}
	}
	scan(0, len(source))
	return string(blanked)
}

func closesBracket(comment string) bool {
	const longest = 2000 // or a line with many would be read as many times
	if len(comment) > longest {
		return false
	}
	depth := 0
	for _, c := range comment {
		depth += strings.Count("([{", string(c)) - strings.Count(")]}", string(c))
	}
	return strings.HasPrefix(comment, "//") && depth < 0
}
