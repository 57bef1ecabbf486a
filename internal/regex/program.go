package regex

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// op stands for the instruction of the same index, and perhaps for some that follow it.
type op struct {
	kind      kind
	next, arg uint32
	text      string
	class     *class
	// starts has each byte at which the program from here on may match. If it has a byte
	// that continues a rune, it has all that start one.
	starts [256]bool
}

type kind uint8

const (
	fail    kind = iota
	pass         // does nothing
	literal      // text
	single       // a character of the class
	greedy       // as many of those as will do
	lazy         // as few
	either       // next, or else arg
	capture      // sets bound number arg
	look         // the assertions in arg
	end
)

// translate returns nil for a program so large that translating it would be slow.
func translate(program *syntax.Prog) []op {
	const largest = 1000
	if len(program.Inst) > largest {
		return nil
	}
	ops := make([]op, len(program.Inst))
	for pc := range ops {
		ops[pc] = opAt(program.Inst, uint32(pc))
	}
	for pc := range ops {
		addStarts(&ops[pc].starts, ops, uint32(pc), map[uint32]bool{})
	}
	return ops
}

func opAt(all []syntax.Inst, pc uint32) op {
	in := &all[pc]
	o := op{next: in.Out, arg: in.Arg}
	repeats := func(body uint32) bool { return takesRune(&all[body]) && all[body].Out == pc }
	switch isChoice := in.Op == syntax.InstAlt; {
	case isLiteral(in):
		var text []rune
		for ; isLiteral(in); in = &all[in.Out] {
			text, o.next = append(text, in.Rune[0]), in.Out
		}
		o.kind, o.text = literal, string(text)
	case takesRune(in):
		o.kind, o.class = single, classOf(in)
	case isChoice && repeats(in.Out):
		o.kind, o.class, o.next = greedy, classOf(&all[in.Out]), in.Arg
	case isChoice && repeats(in.Arg):
		o.kind, o.class = lazy, classOf(&all[in.Arg])
	default:
		o.kind = map[syntax.InstOp]kind{syntax.InstAlt: either, syntax.InstCapture: capture,
			syntax.InstEmptyWidth: look, syntax.InstMatch: end, syntax.InstNop: pass}[in.Op]
	}
	return o
}

func takesRune(in *syntax.Inst) bool {
	return in.Op == syntax.InstRune || in.Op == syntax.InstRune1 || in.Op == syntax.InstRuneAny || in.Op == syntax.InstRuneAnyNotNL
}

// isLiteral is false for U+FFFD, which also matches any byte that is not UTF-8.
func isLiteral(in *syntax.Inst) bool {
	return in.Op == syntax.InstRune1 && in.Rune[0] != utf8.RuneError && utf8.ValidRune(in.Rune[0])
}

// leadingRun returns the class x of a program that starts with x* or x+, or else nil.
func leadingRun(ops []op, pc uint32) *class {
	for ops[pc].kind == capture {
		pc = ops[pc].next
	}
	first, second := &ops[pc], &ops[ops[pc].next]
	switch {
	case first.kind == greedy, first.kind == lazy:
		return first.class
	case first.kind == single && second.kind != single && second.class != nil && second.class.in == first.class.in:
		return first.class
	}
	return nil
}

func addStarts(starts *[256]bool, ops []op, pc uint32, seen map[uint32]bool) {
	if seen[pc] {
		return
	}
	seen[pc] = true
	o := &ops[pc]
	if o.class != nil || o.kind == end {
		for c := range starts {
			starts[c] = starts[c] || o.kind == end || o.class.bytes[c] || c >= utf8.RuneSelf && o.class.decodes
		}
	}
	switch {
	case o.kind == literal:
		starts[o.text[0]] = true
	case o.kind == single, o.kind == end, o.kind == fail, o.kind == look && syntax.EmptyOp(o.arg) == syntax.EmptyEndText:
	case o.kind == either:
		addStarts(starts, ops, o.arg, seen)
		fallthrough
	default:
		addStarts(starts, ops, o.next, seen)
	}
}

// class is a set of characters.
type class struct {
	in *syntax.Inst
	// bytes has those of ASCII. It has all other bytes if the class has all other characters.
	bytes   [256]bool
	decodes bool   // it may have only some of those
	lacks   string // the bytes that it does not have
}

func classOf(in *syntax.Inst) *class {
	n := len(in.Rune) // one rune in any letter case, or else ranges
	all := n > 1 && in.Rune[n-2] <= utf8.RuneSelf && in.Rune[n-1] == unicode.MaxRune
	none := n > 1 && in.Rune[n-1] < utf8.RuneSelf
	c := &class{in: in, decodes: !all && !none}
	var lacks []byte
	for b := range c.bytes {
		if c.bytes[b] = b >= utf8.RuneSelf && all || b < utf8.RuneSelf && in.MatchRune(rune(b)); !c.bytes[b] {
			lacks = append(lacks, byte(b))
		}
	}
	c.lacks = string(lacks)
	return c
}

// width returns the length of the character at an index, or 0 if there is none of the class.
func (c *class) width(text string, at int) int {
	if at < len(text) && text[at] >= utf8.RuneSelf {
		if r, width := utf8.DecodeRuneInString(text[at:]); c.in.MatchRune(r) {
			return width
		}
	} else if at < len(text) && c.bytes[text[at]] {
		return 1
	}
	return 0
}

// span returns where the characters of the class that start at an index end.
func (c *class) span(text string, at int) int {
	if len(c.lacks) == 1 {
		if n := strings.IndexByte(text[at:], c.lacks[0]); n >= 0 {
			return at + n
		}
		return len(text)
	}
	for width := 1; width > 0; at += width {
		for at < len(text) && c.bytes[text[at]] {
			at++
		}
		if width = 0; c.decodes {
			width = c.width(text, at)
		}
	}
	return at
}
