// Package regex finds the groups of a regular expression just as package regexp does, in a
// fraction of the time.
//
// It runs regexp's own program by backtracking. It takes a run of like characters in one step, and
// makes no try that the next byte rules out. Unlike regexp it does not note where it has been, so
// it could take very long. It therefore has a budget for each text, past which it asks regexp.
package regex

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// Matcher matches one text after another. It is for one goroutine.
type Matcher struct {
	slow     *regexp.Regexp
	ops      []op // nil if the program is too large
	start    uint32
	anchored bool
	lead     *class // if the pattern starts with a run of these

	text   string
	bounds []int
	budget int
}

// NewMatcher returns a Matcher of a pattern in the syntax of regexp.Compile.
func NewMatcher(pattern string) (*Matcher, error) {
	slow, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	tree, _ := syntax.Parse(pattern, syntax.Perl) // regexp has just done both
	program, _ := syntax.Compile(tree.Simplify())
	m := &Matcher{slow: slow, ops: translate(program), start: uint32(program.Start),
		anchored: program.StartCond()&syntax.EmptyBeginText != 0, bounds: make([]int, 2*slow.NumSubexp()+2)}
	if m.ops != nil {
		m.lead = leadingRun(m.ops, m.start)
	}
	return m, nil
}

// Names returns the name of each group, or "" for one that has none.
func (m *Matcher) Names() []string { return m.slow.SubexpNames()[1:] }

// Find is regexp's FindStringSubmatchIndex, except that its result is good only until the next call.
func (m *Matcher) Find(text string) []int {
	const stepsForAByte = 64
	m.text, m.budget = text, stepsForAByte*(len(text)+len(m.ops))
	switch {
	case m.ops != nil && m.search():
		return m.bounds
	case m.ops == nil || m.budget < 0:
		return m.slow.FindStringSubmatchIndex(text)
	}
	return nil
}

func (m *Matcher) search() bool {
	for i := range m.bounds {
		m.bounds[i] = -1
	}
	if m.anchored {
		m.bounds[0] = 0
		return m.run(m.start, 0, 0)
	}
	text, starts := m.text, &m.ops[m.start].starts
	for at := 0; ; {
		for at < len(text) && !starts[text[at]] {
			at++
		}
		if m.bounds[0] = at; m.run(m.start, at, 0) {
			return true
		}
		if m.lead != nil { // a later start in that run would try nothing new
			at = m.lead.span(text, at)
		}
		if at == len(text) || m.budget < 0 {
			return false
		}
		_, width := utf8.DecodeRuneInString(text[at:])
		at += width
	}
}

// run reports whether the program from pc on matches at an index. If not, it leaves the bounds as they were.
func (m *Matcher) run(pc uint32, at, depth int) bool {
	const deepest = 10_000
	if depth++; depth > deepest {
		m.budget = -1
	}
	for m.budget--; m.budget >= 0; m.budget-- {
		o := &m.ops[pc]
		switch pc = o.next; o.kind {
		case literal:
			if !strings.HasPrefix(m.text[at:], o.text) {
				return false
			}
			at += len(o.text)
		case single:
			width := o.class.width(m.text, at)
			if at += width; width == 0 {
				return false
			}
		case greedy:
			return m.longest(o, at, depth)
		case lazy:
			return m.shortest(o, at, depth)
		case either:
			if m.try(pc, at, depth) {
				return true
			}
			pc = o.arg
		case capture:
			old := m.bounds[o.arg]
			if m.bounds[o.arg] = at; m.run(pc, at, depth) {
				return true
			}
			m.bounds[o.arg] = old
			return false
		case look:
			if syntax.EmptyOp(o.arg)&^surroundings(m.text, at) != 0 {
				return false
			}
		case end:
			m.bounds[1] = at
			return true
		case fail:
			return false
		}
	}
	return false
}

// try is run, unless the next byte rules that out.
func (m *Matcher) try(pc uint32, at, depth int) bool {
	return (at == len(m.text) || m.ops[pc].starts[m.text[at]]) && m.run(pc, at, depth)
}

func (m *Matcher) longest(o *op, from, depth int) bool {
	text, starts := m.text, &m.ops[o.next].starts
	at := o.class.span(text, from)
	if m.budget -= at - from; m.try(o.next, at, depth) {
		return true
	}
	for at--; at >= from; at-- {
		if starts[text[at]] && startsRune(text, at) && (m.run(o.next, at, depth) || m.budget < 0) {
			return m.budget >= 0
		}
	}
	return false
}

func (m *Matcher) shortest(o *op, at, depth int) bool {
	text, starts := m.text, &m.ops[o.next].starts
	for m.budget >= 0 {
		from := at
		for at < len(text) && o.class.bytes[text[at]] && !starts[text[at]] {
			at++
		}
		if m.budget -= at - from + 1; m.try(o.next, at, depth) {
			return true
		}
		width := o.class.width(text, at)
		if at += width; width == 0 {
			break
		}
	}
	return false
}

// startsRune reports whether decoding text comes to an index. A byte that is not UTF-8 is a rune by itself.
func startsRune(text string, at int) bool {
	if at == len(text) || utf8.RuneStart(text[at]) {
		return true
	}
	for lead := at - 1; lead >= max(at-utf8.UTFMax+1, 0); lead-- {
		if _, width := utf8.DecodeRuneInString(text[lead:]); lead+width > at {
			return false
		}
	}
	return true
}

// surroundings returns the assertions that hold at an index. Only characters of ASCII bear on them.
func surroundings(text string, at int) syntax.EmptyOp {
	before, after := rune(-1), rune(-1)
	if at > 0 {
		before = rune(text[at-1])
	}
	if at < len(text) {
		after = rune(text[at])
	}
	return syntax.EmptyOpContext(before, after)
}
