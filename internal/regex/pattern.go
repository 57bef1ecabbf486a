package regex

import "sync"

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
func (p *Pattern) Matches(s string) bool {
	m, ok := p.matchers.Get().(*Matcher)
	if !ok {
		m, _ = NewMatcher(p.text) // as Compile has
	}
	found := m.Find(s) != nil
	m.text = ""
	p.matchers.Put(m)
	return found
}
