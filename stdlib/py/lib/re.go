package lib

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var patternClass, matchClass, patternError = new(py.Class), new(py.Class), new(py.Class)

func init() {
	Define("re", reModule)
	patternClass.Define("re.Pattern", patternMembers)
	matchClass.Define("re.Match", matchMembers)
	patternError.Define("re.PatternError", nil, py.ExceptionClass).Complete()
}

// compiled returns the pattern of a str or of a Pattern.
func compiled(v, flags py.Value) *pattern {
	if s, ok := py.Native[source](v); ok {
		return compilePattern(s.text, s.flags)
	}
	return compilePattern(v.Text(), flags.Int())
}

// searches are the methods of a Pattern that take only a text. The module has each as a function too.
func searches() map[string]func(*pattern, py.Value) py.Value {
	return map[string]func(*pattern, py.Value) py.Value{
		"search": (*pattern).search, "findall": (*pattern).findAll, "finditer": (*pattern).findEach,
		"match": func(p *pattern, text py.Value) py.Value {
			if found := p.search(text); found == py.None || py.Must[*match](found, matchClass).bounds[0] == 0 {
				return found
			}
			return py.None
		},
		"fullmatch": func(p *pattern, text py.Value) py.Value {
			return compilePattern(`\A(?:`+p.text+`)\Z`, p.flags).search(text)
		},
	}
}

func reModule() py.Members {
	members := py.Members{
		"error": patternError, "Pattern": patternClass, "Match": matchClass,
		"compile(pattern, flags=0) re.Pattern":             func(p, flags py.Value) py.Value { return patternClass.New(compiled(p, flags).source) },
		"split(pattern, string, maxsplit=0, flags=0) list": func(p, text, most, flags py.Value) py.Value { return compiled(p, flags).split(text, most) },
		"sub(pattern, repl, string, count=0, flags=0) str": func(p, with, text, most, flags py.Value) py.Value {
			return compiled(p, flags).replace(with, text, most).At(0)
		},
		"subn(pattern, repl, string, count=0, flags=0) tuple": func(p, with, text, most, flags py.Value) py.Value {
			return compiled(p, flags).replace(with, text, most)
		},
		"escape(pattern) str": func(text py.Value) py.Value {
			return compilePattern(`[][(){}?*+|^$\\.&~# \t\n\r\v\f-]`, 0).replace(py.Str(`\\\g<0>`), text, py.Int(0)).At(0)
		},
	}
	for names, flag := range map[string]int{"I IGNORECASE": ignoreCase, "M MULTILINE": multiline, "S DOTALL": dotAll, "U UNICODE": unicodeFlag, "X VERBOSE": verbose, "A ASCII": asciiFlag} {
		members.And(constants(py.Int(flag), names))
	}
	for name, search := range searches() {
		members[name+"(pattern, string, flags=0)"] = func(p, text, flags py.Value) py.Value { return search(compiled(p, flags), text) }
	}
	return members
}

func patternMembers() py.Members {
	of := func(self py.Value) *pattern { return compiled(self, py.None) }
	members := py.Members{
		"pattern str":                             func(self py.Value) py.Value { return py.Str(of(self).text) },
		"__repr__(self)":                          func(self py.Value) py.Value { return py.Str("re.compile(" + py.Repr(py.Str(of(self).text)) + ")") },
		"split(self, string, maxsplit=0) list":    func(self, text, most py.Value) py.Value { return of(self).split(text, most) },
		"sub(self, repl, string, count=0) str":    func(self, with, text, most py.Value) py.Value { return of(self).replace(with, text, most).At(0) },
		"subn(self, repl, string, count=0) tuple": func(self, with, text, most py.Value) py.Value { return of(self).replace(with, text, most) },
	}
	for name, search := range searches() {
		members[name+"(self, string)"] = func(self, text py.Value) py.Value { return search(of(self), text) }
	}
	return members
}

type match struct {
	pattern *pattern
	text    string
	bounds  []int
}

// Stays implements py.Local.
func (*match) Stays() *py.Exception { return py.Error(py.TypeError, "cannot pickle 're.Match' object") }

func (m match) value() py.Value {
	m.bounds = slices.Clone(m.bounds)
	return matchClass.New(&m)
}

func (m match) group(i int, absent py.Value) py.Value {
	if m.bounds[2*i] < 0 {
		return absent
	}
	return py.Str(m.text[m.bounds[2*i]:m.bounds[2*i+1]])
}

func (m match) groups(absent py.Value) []py.Value {
	all := make([]py.Value, len(m.pattern.names))
	for i := range all {
		all[i] = m.group(i+1, absent)
	}
	return all
}

func (p *pattern) search(text py.Value) py.Value {
	found := py.None
	p.each(text, true, func(bounds []int) bool {
		found = match{p, text.Text(), bounds}.value()
		return false
	})
	return found
}

func (p *pattern) findEach(text py.Value) py.Value {
	all := py.List()
	p.each(text, false, func(bounds []int) bool {
		all.Append(match{p, text.Text(), bounds}.value())
		return true
	})
	return all.Iter().Value()
}

func (p *pattern) findAll(text py.Value) py.Value {
	all := py.List()
	p.each(text, false, func(bounds []int) bool {
		if m := (match{p, text.Text(), bounds}); len(p.names) > 1 {
			all.Append(py.TupleOf(m.groups(py.Str(""))))
		} else {
			all.Append(m.group(len(p.names), py.Str("")))
		}
		return true
	})
	return all
}

// around visits the text before each match, up to a count that is 0 for all. It returns the rest, and how many there were.
func (p *pattern) around(text, most py.Value, visit func(before string, m match)) (rest string, n int) {
	s, done := text.Text(), 0
	p.each(text, false, func(bounds []int) bool {
		visit(s[done:bounds[0]], match{p, s, bounds})
		done, n = bounds[1], n+1
		return n != most.Int()
	})
	return s[done:], n
}

func (p *pattern) split(text, most py.Value) py.Value {
	var parts []py.Value
	rest, _ := p.around(text, most, func(before string, m match) { parts = append(append(parts, py.Str(before)), m.groups(py.None)...) })
	return py.ListOf(append(parts, py.Str(rest)))
}

// replace is subn.
func (p *pattern) replace(with, text, most py.Value) py.Value {
	var out strings.Builder
	rest, n := p.around(text, most, func(before string, m match) {
		if out.WriteString(before); with.IsStr() {
			out.WriteString(m.expand(with.Text()))
		} else {
			out.WriteString(with.Call(m.value()).Text())
		}
	})
	if n == 0 {
		return py.Pair(text, py.Int(0))
	}
	return py.Pair(py.Str(out.String()+rest), py.Int(n))
}

var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(g<\w+>|[1-9]\d?|[ntrfv\\])`) })

func (m match) expand(template string) string {
	if !strings.Contains(template, `\`) {
		return template
	}
	return reference().ReplaceAllStringFunc(template, func(escape string) string {
		if at := strings.IndexByte(`ntrfv\`, escape[1]); at >= 0 {
			return "\n\t\r\f\v\\"[at : at+1]
		}
		group := py.Str(strings.TrimSuffix(strings.TrimPrefix(escape[1:], "g<"), ">"))
		if n, err := strconv.Atoi(group.Text()); err == nil {
			group = py.Int(n)
		}
		return m.group(m.pattern.number(group), py.Str("")).Text()
	})
}

func matchMembers() py.Members {
	of := func(self py.Value) *match { return py.Must[*match](self, matchClass) }
	group := func(self, g py.Value) py.Value { return of(self).group(of(self).pattern.number(g), py.None) }
	bound := func(self, g py.Value, side int) py.Value {
		m := of(self)
		at := m.bounds[2*m.pattern.number(g)+side]
		if at > 0 {
			at = columns(m.text[:at])
		}
		return py.Int(at)
	}
	span := func(self, g py.Value) py.Value { return py.Pair(bound(self, g, 0), bound(self, g, 1)) }
	return py.Members{
		"__getitem__(self, group)": group,
		"group(self, group=0, *more)": func(self, first, more py.Value) py.Value {
			if !more.Truth() {
				return group(self, first)
			}
			all := []py.Value{group(self, first)}
			more.Each(func(g py.Value) { all = append(all, group(self, g)) })
			return py.TupleOf(all)
		},
		"groups(self, default=None) tuple": func(self, absent py.Value) py.Value { return py.TupleOf(of(self).groups(absent)) },
		"groupdict(self, default=None) dict": func(self, absent py.Value) py.Value {
			named := Zipped(Strs(of(self).pattern.names), py.TupleOf(of(self).groups(absent)))
			named.Method("pop", py.Str(""), py.None)
			return named
		},
		"start(self, group=0) int":  func(self, g py.Value) py.Value { return bound(self, g, 0) },
		"end(self, group=0) int":    func(self, g py.Value) py.Value { return bound(self, g, 1) },
		"span(self, group=0) tuple": span,
		"string str":                func(self py.Value) py.Value { return py.Str(of(self).text) },
		"__repr__(self)": func(self py.Value) py.Value {
			return py.Mod(py.Str("<re.Match object; span=%r, match=%.50r>"), py.Pair(span(self, py.Int(0)), group(self, py.Int(0))))
		},
	}
}
