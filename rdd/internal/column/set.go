package column

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A set of columns goes where names go, so it is a string too: a byte that no text has, and then the call that made it.
const setMark = "\xff"

// Matching returns the set of the columns that match some globs.
func Matching(globs []string) string { return setMark + call("Cols", globs, strconv.Quote) }

// Others returns the set of the columns that match none of the globs.
func Others(globs []string) string { return setMark + call("Except", globs, strconv.Quote) }

func call(function string, arguments []string, quote func(string) string) string {
	quoted := make([]string, len(arguments))
	for i, argument := range arguments {
		quoted[i] = quote(argument)
	}
	return function + "(" + strings.Join(quoted, ", ") + ")"
}

// IsSet reports whether Matching or Others made a name.
func IsSet(name string) bool {
	return strings.HasPrefix(name, setMark+"Cols(") || strings.HasPrefix(name, setMark+"Except(")
}

func parseSet(set string) (function string, globs []string) {
	function, rest, _ := strings.Cut(set[len(setMark):], "(")
	for {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return function, globs
		}
		glob, _ := strconv.Unquote(quoted)
		globs, rest = append(globs, glob), strings.TrimPrefix(rest[len(quoted):], ", ")
	}
}

// Quoted gives a name as it is typed: in quotes or, for a set, as its call.
func Quoted(name string) string {
	if !IsSet(name) {
		return strconv.Quote(name)
	}
	function, globs := parseSet(name)
	return call(function, globs, Quoted)
}

// CheckOne refuses a set where only one name may stand.
func CheckOne(name string) error {
	if IsSet(name) {
		return fmt.Errorf("%s stands for several columns, and only one name goes here", Quoted(name))
	}
	return nil
}

// Members returns the names of a set's columns, in the row's order. There is at least one.
func (f Finder) Members(set string) ([]string, error) {
	if f.Row.IsOpen() {
		return nil, errNoNames
	}
	names := f.Names()
	found, err := members(names, set)
	switch {
	case err != nil:
		return nil, fmt.Errorf("in %s, %w", Quoted(set), err)
	case len(found) == 0:
		return nil, fmt.Errorf("%s leaves no column", Quoted(set))
	}
	return found, nil
}

func members(names []string, set string) ([]string, error) {
	function, globs := parseSet(set)
	matched := map[string]bool{}
	for _, glob := range globs {
		found, err := matches(names, glob)
		if err != nil {
			return nil, err
		}
		for _, name := range found {
			matched[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return matched[name] == (function == "Except") }), nil
}

// matches tries a glob as a name, so that a column such as "paid?" needs no escape; then as it is;
// and then ignoring case, and whether a gap is a space or an underscore.
func matches(names []string, glob string) ([]string, error) {
	if IsSet(glob) {
		return members(names, glob)
	}
	find, isWild := Loose, strings.ContainsAny(glob, `*?[\`)
	if isWild {
		find = Close
	}
	if i, err := find(names, glob); err == nil {
		return names[i : i+1], nil
	} else if !isWild {
		return nil, err
	}
	for _, loosely := range []bool{false, true} {
		pattern, err := compileGlob(glob, loosely)
		if err != nil {
			return nil, fmt.Errorf(`%q is no glob: its brackets must hold characters or ranges, as in [a-c], and \[ is a bracket itself`, glob)
		}
		if found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pattern.MatchString(name) }); len(found) > 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("no column matches %q%s", glob, among(names))
}

// globPart is an escaped character, a class, or any other character.
var globPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\\.|\[[!^]?.[^]]*]|.`) })

func compileGlob(glob string, loosely bool) (*regexp.Regexp, error) {
	flags := "(?s)"
	if loosely {
		flags = "(?si)"
	}
	return regexp.Compile(flags + "^" + globPart().ReplaceAllStringFunc(glob, func(part string) string {
		switch first := []rune(part)[0]; {
		case first == '*':
			return ".*"
		case first == '?':
			return "."
		case first == '\\' && len(part) > 1:
			return regexp.QuoteMeta(part[1:])
		case first == '[' && len(part) > 3 && (part[1] == '!' || part[1] == '^'):
			return "[^" + regexp.QuoteMeta(part[2:len(part)-1]) + "]"
		case first == '[' && len(part) > 1:
			return "[" + regexp.QuoteMeta(part[1:len(part)-1]) + "]"
		case loosely && isGap(first):
			return `[_\s\pZ]`
		}
		return regexp.QuoteMeta(part)
	}) + "$")
}
