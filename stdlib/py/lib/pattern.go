package lib

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dlclark/regexp2"

	"github.com/gospark-shell/gospark/internal/regex"
	"github.com/gospark-shell/gospark/stdlib/py"
)

const ignoreCase, multiline, dotAll, unicodeFlag, verbose, asciiFlag = 2, 8, 16, 32, 64, 256

// source is what a Pattern holds, since that must be plain data.
type source struct {
	text  string
	flags int
}

// pattern is a compiled one. The shell's quick engine runs it where that finds the same, and else one that has all of Python's syntax.
type pattern struct {
	source
	names []string // of the groups
	quick *regex.Pattern
	whole func() *regexp2.Regexp
	// Go's classes are ASCII, its $ is only at the very end, and it cannot start in the middle of a text.
	hasClasses, hasEnd, looksBack, mayBeEmpty bool
}

// Functions in jobs pass the same few patterns for every row, so they are compiled once.
var (
	patterns     sync.Map
	patternCount atomic.Int32
)

func compilePattern(text string, flags int) *pattern {
	const mostKept = 1000
	if known, ok := patterns.Load(source{text, flags}); ok {
		return known.(*pattern)
	}
	p := &pattern{source: source{text, flags}}
	s := speller{pattern: p, rest: text, flags: flags}
	s.spell()
	p.whole = sync.OnceValue(func() *regexp2.Regexp {
		re, err := regexp2.Compile(s.options()+s.full.String(), regexp2.None)
		if err != nil {
			py.Raise(patternError, "%v", strings.Replace(err.Error(), s.options()+s.full.String(), text, 1))
		}
		return re
	})
	if tree, err := syntax.Parse(s.options()+s.plain.String(), syntax.Perl); err == nil {
		p.quick, _ = regex.Compile(s.options() + s.plain.String())
		p.mayBeEmpty = regex.MayBeEmpty(tree)
	} else {
		p.whole()
	}
	if patternCount.Add(1) <= mostKept {
		patterns.Store(p.source, p)
	}
	return p
}

// speller writes a pattern for both engines.
type speller struct {
	*pattern
	rest        string
	flags       int
	plain, full strings.Builder
	inClass     bool
}

func (s *speller) options() string {
	letters := ""
	for flag, letter := range []string{ignoreCase: "i", multiline: "m", dotAll: "s"} {
		if letter != "" && s.flags&flag != 0 {
			letters += letter
		}
	}
	if letters == "" {
		return ""
	}
	return "(?" + letters + ")"
}

func (s *speller) take(n int, plain, full string) {
	s.rest = s.rest[n:]
	s.plain.WriteString(plain)
	s.full.WriteString(full)
}

func (s *speller) keep(n int) { s.take(n, s.rest[:n], s.rest[:n]) }

var groupStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(\?(?:P<(\w+)>|P=(\w+)\)|([aimsux]+)\))`) })

func (s *speller) spell() {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\\' && len(s.rest) > 1:
			s.escape()
		case s.inClass && c == '[':
			s.take(1, `\[`, `\[`)
		case s.inClass:
			s.inClass = c != ']'
			s.keep(1)
		case c == '[':
			s.inClass = true
			if s.keep(1 + len(s.rest[1:]) - len(strings.TrimPrefix(s.rest[1:], "^"))); strings.HasPrefix(s.rest, "]") {
				s.take(1, `\]`, `\]`)
			}
		case c == '(':
			s.group()
		case s.flags&verbose != 0 && c == '#':
			s.take(strings.IndexByte(s.rest+"\n", '\n'), "", "")
		case s.flags&verbose != 0 && py.IsSpace(rune(c)) && c < utf8.RuneSelf:
			s.take(1, "", "")
		case strings.HasPrefix(s.rest, "{,"):
			s.take(1, "{0", "{0")
		default:
			s.hasEnd, s.looksBack = s.hasEnd || c == '$', s.looksBack || c == '^'
			s.keep(1)
		}
	}
}

// group numbers a named group as any other, which regexp2 would not.
func (s *speller) group() {
	switch m := groupStart().FindStringSubmatch(s.rest); {
	case m == nil:
		if !strings.HasPrefix(s.rest, "(?") {
			s.names = append(s.names, "")
		}
		s.keep(1)
	case m[1] != "":
		s.names = append(s.names, m[1])
		s.take(len(m[0]), "(", "(")
	case m[2] != "":
		reference := fmt.Sprintf(`\k<%d>`, s.number(py.Str(m[2])))
		s.take(len(m[0]), reference, reference)
	default:
		for _, letter := range m[3] {
			s.flags |= map[rune]int{'a': asciiFlag, 'i': ignoreCase, 'm': multiline, 's': dotAll, 'x': verbose}[letter]
		}
		s.take(len(m[0]), "", "")
	}
}

func (s *speller) escape() {
	r, size := utf8.DecodeRuneInString(s.rest[1:])
	narrow := map[rune]string{'d': `0-9`, 'w': `0-9A-Za-z_`, 's': `\t-\r\x1c-\x20`}[r|0x20]
	switch {
	case narrow != "" && r < utf8.RuneSelf:
		s.class(r, narrow)
	case r == 'Z':
		s.take(2, `\z`, `\z`)
	case r == 'b' && s.inClass:
		s.take(2, `\x08`, `\x08`)
	case r == 'u' && len(s.rest) >= 6:
		s.take(6, `\x{`+s.rest[2:6]+`}`, s.rest[:6])
	case r == 'U' && len(s.rest) >= 10:
		s.take(10, `\x{`+s.rest[2:10]+`}`, `\x{`+s.rest[2:10]+`}`)
	case r >= utf8.RuneSelf || r == '_' || r == ' ':
		s.take(1+size, string(r), string(r))
	case strings.ContainsRune("pPzGEQKhHRXeck", r):
		py.Raise(patternError, `bad escape \%c`, r)
	default:
		s.hasClasses = s.hasClasses || r == 'b' || r == 'B'
		s.looksBack = s.looksBack || strings.ContainsRune("AbB", r)
		s.keep(2)
	}
}

// class spells \d, \w, \s or, with a capital, its opposite.
func (s *speller) class(letter rune, narrow string) {
	wide := map[rune]string{'d': `\p{Nd}`, 'w': `\p{L}\p{N}_`, 's': narrow + `\x85\p{Z}`}[letter|0x20]
	if s.flags&asciiFlag != 0 {
		wide = narrow
	}
	s.hasClasses = s.hasClasses || wide != narrow
	switch small := letter&0x20 != 0; {
	case s.inClass && small:
		s.take(2, narrow, wide)
	case s.inClass:
		s.keep(2)
	case small:
		s.take(2, "["+narrow+"]", "["+wide+"]")
	default:
		s.take(2, "[^"+narrow+"]", "[^"+wide+"]")
	}
}

// number returns that of a group, which is given by number or by name.
func (p *pattern) number(group py.Value) int {
	for i, name := range p.names {
		if group.IsStr() && name == group.Text() {
			return i + 1
		}
	}
	if !group.IsInt() || uint(group.Int()) > uint(len(p.names)) {
		py.Raise(py.IndexError, "no such group")
	}
	return group.Int()
}

func (p *pattern) isQuick(text py.Value) bool {
	s := text.Text()
	return p.quick != nil && (!p.hasClasses || py.Len(text) == len(s)) && (!p.hasEnd || !strings.HasSuffix(s, "\n"))
}

// each visits the bounds in bytes of each match and its groups, until visit returns false. They are good only until then.
func (p *pattern) each(text py.Value, once bool, visit func(bounds []int) bool) {
	s := text.Text()
	if p.isQuick(text) && (once || !p.mayBeEmpty && !p.looksBack) {
		p.quick.Each(s, visit)
		return
	}
	var offsets []int
	for i := range s {
		offsets = append(offsets, i)
	}
	offsets = append(offsets, len(s))
	bounds := make([]int, 2*len(p.names)+2)
	for m, _ := p.whole().FindStringMatch(s); m != nil; m, _ = p.whole().FindNextMatch(m) { // which fail only past a time limit
		for i, g := range m.Groups() {
			if bounds[2*i], bounds[2*i+1] = -1, -1; len(g.Captures) > 0 {
				bounds[2*i], bounds[2*i+1] = offsets[g.Index], offsets[g.Index+g.Length]
			}
		}
		if !visit(bounds) {
			return
		}
	}
}
