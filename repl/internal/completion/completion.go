// Package completion is what a language offers a front end when Tab is pressed.
package completion

import "strings"

// List is what Tab may put in place of the text just before the cursor.
type List struct {
	Typed      string // the end of the text, which a candidate replaces
	Candidates []Candidate
}

// Candidate is one choice.
type Candidate struct {
	Text   string
	After  string // inserted behind the cursor
	Label  string // shown in the menu instead of Text
	Detail string // a type or a few words
	Kind   string // of a name: var, const, func, type, package and so on
}

// Closing returns what is inserted behind the cursor, given the text that is there.
func (c Candidate) Closing(rest string) string {
	if strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, ",") {
		return strings.TrimRight(c.After, "), ") // the call goes on already
	}
	return c.After
}
