package py

import (
	"strconv"
	"strings"
)

// percent is format % values.
func percent(format string, values Value) string {
	p := oldFormat{textCursor: textCursor{format}, all: values}
	if values.Base().kind() == tupleKind {
		p.args = values.Base().tuple()
	} else {
		p.lone = values
	}
	var room [64]byte
	out := room[:0]
	for {
		at := strings.IndexByte(p.rest, '%')
		if at < 0 {
			break
		}
		out, p.rest = append(out, p.rest[:at]...), p.rest[at+1:]
		if p.take("%") != 0 {
			out = append(out, '%')
		} else {
			out = p.conversion(out)
		}
	}
	if k := values.Base().kind(); len(p.args) > 0 || p.lone.Given() && k != dictKind && k != listKind {
		Raise(TypeError, "not all arguments converted during string formatting")
	}
	return string(append(out, p.rest...))
}

type oldFormat struct {
	textCursor
	all, lone Value
	args      []Value // those of a tuple that are left
}

func (p *oldFormat) argument() (v Value) {
	if v, p.lone = p.lone, (Value{}); v.Given() {
		return v
	} else if len(p.args) == 0 {
		Raise(TypeError, "not enough arguments for format string")
	}
	v, p.args = p.args[0], p.args[1:]
	return v
}

func (p *oldFormat) count() int {
	if p.take("*") != 0 {
		return p.argument().Int()
	}
	return p.number()
}

// conversion appends what follows one %.
func (p *oldFormat) conversion(out []byte) []byte {
	if verb := p.take("dis"); verb != 0 { // the commonest need no spec
		if v := p.argument(); v.isInt() {
			return strconv.AppendInt(out, int64(v.int()), 10)
		} else {
			return append(out, spec{verb: verb, precision: -1}.old(v)...)
		}
	}
	if p.take("(") != 0 {
		key, rest, _ := strings.Cut(p.rest, ")")
		p.lone, p.rest = p.all.Item(Str(key)), rest
	}
	s := p.flags()
	if s.width = p.count(); s.width < 0 {
		s.width, s.align, s.fill = -s.width, '<', ""
	}
	if p.take(".") != 0 {
		s.precision = max(p.count(), 0)
	}
	if p.take("hlL"); p.rest == "" {
		Raise(ValueError, "incomplete format")
	}
	s.verb, p.rest = p.rest[0], p.rest[1:]
	return append(out, s.old(p.argument())...)
}

func (p *oldFormat) flags() spec {
	s, start := spec{precision: -1, align: '>'}, p.rest
	p.rest = strings.TrimLeft(start, "-+ #0")
	has := func(flag string) bool { return strings.Contains(start[:len(start)-len(p.rest)], flag) }
	if has("-") {
		s.align = '<'
	} else if has("0") {
		s.align, s.fill = '=', "0"
	}
	if s.alternate = has("#"); has("+") {
		s.sign = '+'
	} else if has(" ") {
		s.sign = ' '
	}
	return s
}

func (s spec) old(v Value) string {
	switch s.verb {
	case 's', 'r', 'a', 'c':
		if s.fill = ""; s.verb != 'c' {
			return s.text(convert(v, string(rune(s.verb))))
		} else if v.IsInt() {
			v = chr(v)
		}
		return s.pad("", v.Text())
	case 'd', 'i', 'u':
		if !v.isNumber() {
			Raise(TypeError, "%%%c format: a real number is required, not %s", s.verb, v.TypeName())
		}
		return s.integer(ToInt(v))
	case 'o', 'x', 'X':
		if !v.IsInt() {
			Raise(TypeError, "%%%c format: an integer is required, not %s", s.verb, v.TypeName())
		}
		return s.integer(v)
	case 'e', 'E', 'f', 'F', 'g', 'G':
		return s.float(v.Float())
	}
	panic(Error(ValueError, "unsupported format character '%c'", s.verb))
}
