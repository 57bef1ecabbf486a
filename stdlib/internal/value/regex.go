package value

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dlclark/regexp2"

	"github.com/gospark-shell/gospark/internal/regex"
)

// Functions in jobs pass the same few patterns for every row, so they are compiled once.
var (
	compiled      sync.Map
	compiledCount atomic.Int32
)

const mostCompiled = 1000

// Regex is a regular expression of Java's. Go's own engine runs it where that finds the same, and else one that backtracks.
type Regex struct {
	*regexp.Regexp // nil if it looks ahead or back, or refers back
	backtracking   func() (*regexp2.Regexp, error)
	groups         []string // their names
	// Java finds an empty match right after another, takes é for a letter at a \b, and lets $ stand before a last line break.
	mayBeEmpty, hasBoundary, hasEnd bool
}

// Regexp compiles a regular expression of Java's, or says why it cannot.
func Regexp(pattern string) (*Regex, error) {
	if known, ok := compiled.Load(pattern); ok {
		return known.(*Regex), nil
	}
	re, err := newRegex(pattern)
	if err != nil {
		return nil, fmt.Errorf("the regular expression %q is wrong, or is not supported (%w)", pattern, err)
	}
	if compiledCount.Load() < mostCompiled {
		compiledCount.Add(1)
		compiled.Store(pattern, re)
	}
	return re, nil
}

func newRegex(pattern string) (re *Regex, err error) {
	s := respell(pattern)
	if s.unknown != "" {
		return nil, errors.New("it has " + s.unknown)
	}
	re = &Regex{groups: s.groups, hasBoundary: s.hasBoundary, hasEnd: s.hasEnd}
	re.backtracking = sync.OnceValues(func() (*regexp2.Regexp, error) { return regexp2.Compile(s.full, regexp2.RE2) })
	if s.backtracks {
		_, err = re.backtracking()
		return re, err
	}
	tree, err := syntax.Parse(s.plain, syntax.Perl)
	if err != nil {
		return nil, err
	}
	re.mayBeEmpty = regex.MayBeEmpty(tree)
	re.Regexp, err = regexp.Compile(s.plain)
	return re, err
}

// findsFirst reports whether Go's engine finds the first match in s that Java does.
func (re *Regex) findsFirst(s string) bool {
	return re.Regexp != nil && (!re.hasBoundary || utf8.RuneCountInString(s) == len(s)) && (!re.hasEnd || !strings.ContainsAny(s, "\r\n"))
}

// IsPlain reports whether Go's engine finds all the matches in s that Java does.
func (re *Regex) IsPlain(s string) bool { return !re.mayBeEmpty && re.findsFirst(s) }

// Group returns the number of the group with a name, or -1.
func (re *Regex) Group(name string) int { return slices.Index(re.groups, name) }

// GroupCount returns the number of groups.
func (re *Regex) GroupCount() int { return len(re.groups) - 1 }

// Occurs reports whether s has a match.
func (re *Regex) Occurs(s string) bool {
	if re.findsFirst(s) {
		return re.MatchString(s)
	}
	return len(re.Search(s, 1)) > 0
}

// Search returns the offsets of up to most matches and of their groups, or of all for -1.
func (re *Regex) Search(s string, most int) (matches [][]int) {
	if re.IsPlain(s) || most == 1 && re.findsFirst(s) {
		return re.FindAllStringSubmatchIndex(s, most)
	}
	engine, err := re.backtracking()
	if err != nil {
		panic(err)
	}
	offsets := make([]int, 0, len(s)+1)
	for offset := range s {
		offsets = append(offsets, offset)
	}
	offsets = append(offsets, len(s))
	// Its only error is for a time limit, and none is set.
	for m, _ := engine.FindStringMatch(s); m != nil; m, _ = engine.FindNextMatch(m) {
		at := slices.Repeat([]int{-1}, 2*len(re.groups))
		for i, group := range m.Groups() {
			if len(group.Captures) > 0 {
				at[2*i], at[2*i+1] = offsets[group.Index], offsets[group.Index+group.Length]
			}
		}
		if matches = append(matches, at); len(matches) == most {
			break
		}
	}
	return matches
}
