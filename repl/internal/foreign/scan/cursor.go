package scan

import (
	"fmt"
	"slices"

	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
)

// Cursor is a parser's place among tokens, the last of which is an End. It panics with a *syntax.Error.
type Cursor struct {
	Tokens []Token
	At     int
	Open   []Token // the brackets that are not yet closed
	// Multiline says that a line break can end a statement, as it can in braces.
	Multiline bool
	depth     int
	Names     int // made so far
}

// TokenAt returns one of some tokens or, beyond their ends, the zero Token.
func TokenAt(tokens []Token, i int) Token {
	if i < 0 || i >= len(tokens) {
		return Token{}
	}
	return tokens[i]
}

// Tok returns the token that is next.
func (c *Cursor) Tok() Token { return c.Tokens[c.At] }

// Ahead returns a token after that.
func (c *Cursor) Ahead(n int) Token { return c.Tokens[min(c.At+n, len(c.Tokens)-1)] }

// Pos returns that of the next token.
func (c *Cursor) Pos() syntax.Pos { return c.Tok().Pos }

// Next takes a token.
func (c *Cursor) Next() Token {
	t := c.Tok()
	c.At = min(c.At+1, len(c.Tokens)-1)
	return t
}

// Is reports whether one of some keywords or symbols is next.
func (c *Cursor) Is(texts ...string) bool {
	return c.Tok().Kind == Reserved && slices.Contains(texts, c.Tok().Text)
}

// IsName reports whether a name is next.
func (c *Cursor) IsName(text string) bool { return c.Tok().Kind == Name && c.Tok().Text == text }

// Accept takes a keyword or a symbol, if it is next.
func (c *Cursor) Accept(text string) bool {
	found := c.Is(text)
	if found {
		c.Next()
	}
	return found
}

// Expect takes one that must be.
func (c *Cursor) Expect(text string) {
	if !c.Accept(text) {
		c.Unexpected(text)
	}
}

// Name takes one.
func (c *Cursor) Name() string {
	if c.Tok().Kind != Name {
		c.Unexpected("a name")
	}
	return c.Next().Text
}

// Fail stops at a position.
func (c *Cursor) Fail(at syntax.Pos, format string, args ...any) {
	panic(&syntax.Error{Pos: at, Message: fmt.Sprintf(format, args...)})
}

// Unexpected stops at the next token, which is not what is wanted.
func (c *Cursor) Unexpected(want string) {
	switch t := c.Tok(); {
	case t.Kind == End && len(c.Open) > 0:
		bracket := c.Open[len(c.Open)-1]
		panic(&syntax.Error{Pos: bracket.Pos, Message: "this " + bracket.Text + " is never closed", Unfinished: true})
	case t.Kind == End:
		panic(&syntax.Error{Pos: c.Tokens[max(c.At-1, 0)].Pos, Message: "expected " + want + " after this", Unfinished: true})
	case len(c.Open) == 0 && c.Is(")", "]", "}"):
		c.Fail(t.Pos, "this %s closes nothing", t.Text)
	case t.Kind == Name || t.Kind == Reserved:
		c.Fail(t.Pos, "expected %s, found %s", want, t.Text)
	default:
		c.Fail(t.Pos, "expected %s here", want)
	}
}

// Deeper counts one more level of nesting, until the result is called.
func (c *Cursor) Deeper() (leave func()) {
	before := c.depth
	c.depth++
	if c.depth > syntax.MaxDepth {
		c.Fail(c.Pos(), "this nests, or chains calls, more than %d deep", syntax.MaxDepth)
	}
	return func() { c.depth = before }
}

// Bracketed reads what stands between a pair of brackets.
func (c *Cursor) Bracketed(pair string, read func()) {
	opening, multiline := c.Tok(), c.Multiline
	c.Expect(pair[:1])
	c.Open, c.Multiline = append(c.Open, opening), pair == "{}"
	read()
	c.Expect(pair[1:])
	c.Open, c.Multiline = c.Open[:len(c.Open)-1], multiline
}

// List reads items with commas between them, in brackets.
func (c *Cursor) List(pair string, item func()) {
	c.Bracketed(pair, func() {
		for !c.Is(pair[1:]) {
			item()
			if !c.Accept(",") {
				return
			}
		}
	})
}

// TakeComments gives the last statement the comment on its line, and returns the others.
func (c *Cursor) TakeComments(stmts []syntax.Stmt) (before []string) {
	for _, comment := range c.Tok().Comments {
		if comment.SameLine && len(stmts) > 0 {
			stmts[len(stmts)-1].After = comment.Text
		} else {
			before = append(before, comment.Text)
		}
	}
	return before
}

// Fresh returns a name that no source can hold.
func (c *Cursor) Fresh() string {
	c.Names++
	return fmt.Sprint(syntax.MadeUp, c.Names)
}
