package py

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/internal/say"
)

// signature is the head of a function, taken apart.
type signature struct {
	names    []string // of all the code's parameters, without their stars
	defaults []Value
	optional []bool
	// positional counts those before a star, and required those of them that have no default.
	positional, required int
	plain                int // the number of parameters if all are positional, and else -1
	rest, keywords       int // the places of *rest and **keywords, or -1
	takesSelf            bool
}

func (f *Func) signature() *signature {
	s := f.parsed.Load()
	if s == nil {
		s = parseSignature(f.head, f.defaults)
		s.takesSelf = f.owner == nil || len(s.names) > 0 && s.names[0] == "self"
		f.parsed.Store(s)
	}
	return s
}

func parseSignature(head string, defaults []Value) *signature {
	s, starred := &signature{rest: -1, keywords: -1}, false
	for param := range strings.SplitSeq(head[strings.IndexByte(head, '(')+1:strings.LastIndexByte(head, ')')], ", ") {
		name, literal, optional := strings.Cut(param, "=")
		switch starred = starred || strings.HasPrefix(name, "*"); {
		case name == "" || name == "*":
			continue
		case strings.HasPrefix(name, "**"):
			s.keywords = len(s.names)
		case name[0] == '*':
			s.rest = len(s.names)
		case !starred:
			if s.positional++; !optional {
				s.required = s.positional
			}
		}
		value := constant(literal)
		if optional && literal == "" && len(defaults) > 0 {
			value, defaults = defaults[0], defaults[1:]
		}
		s.names, s.defaults, s.optional = append(s.names, strings.TrimLeft(name, "*")), append(s.defaults, value), append(s.optional, optional)
	}
	if s.plain = len(s.names); starred {
		s.plain = -1
	}
	return s
}

// constant reads a default in the head of one of the library's functions.
func constant(literal string) Value {
	if n, err := strconv.Atoi(literal); err == nil {
		return Int(n)
	} else if x, err := strconv.ParseFloat(literal, 64); err == nil {
		return Float(x)
	} else if text, err := strconv.Unquote(strings.ReplaceAll(literal, "'", `"`)); err == nil {
		return Str(text)
	}
	return map[string]Value{"None": None, "True": True, "False": False}[literal]
}

// noKeywords is the dict of the library's functions that are given none.
var noKeywords = dict{frozen: true}

// bind returns a value for each parameter, in room if they fit.
func (s *signature) bind(f *Func, args, room []Value) []Value {
	bound, n := append(room, make([]Value, len(s.names))...), len(args)
	for n > 0 && args[n-1].kind() == namedKind {
		n--
	}
	taken := copy(bound[:s.positional], args[:n])
	if s.rest >= 0 {
		bound[s.rest] = Tuple(args[taken:n]...)
	} else if n > taken {
		s.tooMany(f, n)
	}
	if s.keywords >= 0 && f.owner != nil && n == len(args) {
		bound[s.keywords] = pointing(dictKind, &noKeywords)
	} else if s.keywords >= 0 {
		bound[s.keywords] = Dict()
	}
	for _, arg := range args[n:] {
		s.bindNamed(f, bound, arg.named())
	}
	var missing []string
	for i, value := range bound {
		if bound[i] = value.Or(s.defaults[i]); !value.Given() && !s.optional[i] {
			missing = append(missing, "'"+s.names[i]+"'")
		}
	}
	if missing != nil {
		Raise(TypeError, "%s() missing %s: %s", f.name(), say.Count(len(missing), "required positional argument"), strings.Join(missing, " and "))
	}
	return bound
}

func (s *signature) tooMany(f *Func, given int) {
	if f.owner != nil && !f.owner.complete {
		Refuse("%s with %s", f.name(), say.Count(given, "argument"))
	}
	verb := map[bool]string{true: "was", false: "were"}[given == 1]
	Raise(TypeError, "%s() takes %s but %d %s given", f.name(), say.Count(s.positional, "positional argument"), given, verb)
}

func (s *signature) bindNamed(f *Func, bound []Value, arg *field) {
	switch i := slices.Index(s.names, arg.name); {
	case i >= 0 && i != s.rest && i != s.keywords && (s.keywords < 0 || f.owner == nil || s.optional[i]):
		if bound[i].Given() {
			Raise(TypeError, "%s() got multiple values for argument '%s'", f.name(), arg.name)
		}
		bound[i] = arg.value
	case s.keywords >= 0:
		bound[s.keywords].Set(Str(arg.name), arg.value)
	case f.owner != nil:
		Refuse("the argument %s of %s", arg.name, f.name())
	default:
		Raise(TypeError, "%s() got an unexpected keyword argument '%s'", f.name(), arg.name)
	}
}
