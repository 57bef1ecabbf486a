package regex

import (
	"regexp/syntax"
	"slices"
	"sync"
)

// Pattern is a regular expression that goroutines can share. It never changes.
type Pattern struct {
	text, prefix string
	matchers     sync.Pool `wire:"-"`
}

// Compile returns the Pattern of a text in the syntax of regexp.Compile.
func Compile(text string) (*Pattern, error) {
	m, err := NewMatcher(text)
	if err != nil {
		return nil, err
	}
	p := &Pattern{text: text}
	p.prefix, _ = m.slow.LiteralPrefix()
	p.matchers.Put(m)
	return p, nil
}

// LiteralPrefix returns what every match starts with.
func (p *Pattern) LiteralPrefix() string { return p.prefix }

// Matches reports whether p matches anywhere in s.
func (p *Pattern) Matches(s string) (found bool) {
	p.Each(s, func([]int) bool { found = true; return false })
	return found
}

// Each visits what Find gives for each match in turn, until visit returns false. After the first it looks at the
// rest of s as a text of its own, so p must then neither look back nor match an empty text.
func (p *Pattern) Each(s string, visit func(bounds []int) bool) {
	m, ok := p.matchers.Get().(*Matcher)
	if !ok {
		m, _ = NewMatcher(p.text) // as Compile has
	}
	for from, bounds := 0, m.Find(s); bounds != nil; bounds = m.Find(s[from:]) {
		for i, at := range bounds {
			if at >= 0 {
				bounds[i] += from
			}
		}
		if from = bounds[1]; !visit(bounds) {
			break
		}
	}
	m.text = ""
	p.matchers.Put(m)
}

// MayBeEmpty reports whether a pattern may match an empty text.
func MayBeEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return false
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(part *syntax.Regexp) bool { return !MayBeEmpty(part) })
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, MayBeEmpty)
	case syntax.OpRepeat:
		return re.Min == 0 || MayBeEmpty(re.Sub[0])
	}
	return true
}
