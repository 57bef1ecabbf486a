package expr

import "github.com/gospark-shell/gospark/internal/regex"

// Pattern is a regular expression. It matches what one of package regexp would, and sooner.
type Pattern = regex.Pattern

// Compile returns a Pattern, or fails.
func Compile(text string) *Pattern {
	p, err := regex.Compile(text)
	if err != nil {
		Fail(err)
	}
	return p
}

// Matches reports whether p matches anywhere in s.
func Matches(p *Pattern, s string) bool { return p.Matches(s) }
