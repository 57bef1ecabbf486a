package parse

import (
	"math/big"
	"slices"

	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
)

// expressions reads one, or a tuple without brackets.
func (p *parser) expressions() *Node {
	if p.Is("yield") {
		n := at(p.Next().Pos, p.node(Yield, "", nil))
		if p.Accept("from") {
			n.Text = "from"
		}
		if p.startsExpression() {
			n.Kids[0] = p.expressions()
		}
		return n
	}
	return p.commas(p.item)
}

func (p *parser) item() *Node { return p.starred(p.named) }

func (p *parser) commas(item func() *Node) *Node {
	first := item()
	if !p.Is(",") {
		return p.unstarred(first)
	}
	tuple := p.node(Tuple, "", first)
	for p.Accept(",") && p.startsExpression() {
		tuple.Kids = append(tuple.Kids, item())
	}
	return tuple
}

func (p *parser) unstarred(n *Node) *Node {
	if n.Kind == Keyword {
		p.Fail(n.Pos, "a %s cannot stand here", n.Text)
	}
	return n
}

func (p *parser) startsExpression() bool {
	return p.Tok().Kind != scan.Reserved && p.Tok().Kind != scan.End || p.Is("(", "[", "{", "-", "+", "~", "*", "not", "lambda", "None", "True", "False", "...")
}

func (p *parser) starred(plain func() *Node) *Node {
	if p.Accept("*") {
		return p.node(Keyword, "*", p.binary(0))
	}
	return plain()
}

// named reads an expression that may be given a name by :=.
func (p *parser) named() *Node {
	if p.Tok().Kind == scan.Name && p.Ahead(1).Is(":=") {
		name := p.name()
		p.Next()
		return p.node(Walrus, "", name, p.expression())
	}
	return p.expression()
}

func (p *parser) expression() *Node {
	defer p.Deeper()()
	if p.Is("lambda") {
		f := at(p.Next().Pos, p.node(Function, "<lambda>", p.node(Tuple, ""), p.node(Block, "")))
		p.parameters(f, ":")
		p.Expect(":")
		f.Kids[1].Kids = append(f.Kids[1].Kids, p.node(Return, "", p.expression()))
		return f
	}
	n := p.logical("or")
	if !p.Accept("if") {
		return n
	}
	test := p.logical("or")
	p.Expect("else")
	return at(n.Pos, p.node(Conditional, "", test, n, p.expression()))
}

func (p *parser) logical(op string) *Node {
	defer p.Deeper()()
	operand := p.negation
	if op == "or" {
		operand = func() *Node { return p.logical("and") }
	}
	n := operand()
	for p.Accept(op) {
		p.Deeper()
		n = p.node(Logical, op, n, operand())
	}
	return n
}

func (p *parser) negation() *Node {
	if p.Accept("not") {
		defer p.Deeper()()
		return p.node(Unary, "not", p.negation())
	}
	n := p.node(Compare, "", p.binary(0))
	var ops []string
	for op := p.comparison(); op != ""; op = p.comparison() {
		p.Deeper()
		ops, n.Kids = append(ops, op), append(n.Kids, p.binary(0))
	}
	if n.Value = ops; ops == nil {
		return n.Kids[0]
	}
	return n
}

func (p *parser) comparison() string {
	switch {
	case p.Is("not") && p.Ahead(1).Is("in"), p.Is("is") && p.Ahead(1).Is("not"):
		return p.Next().Text + " " + p.Next().Text
	case p.Is("<>"):
		p.Next()
		p.file.old("<>")
		return "!="
	case p.Is("<", ">", "==", "!=", "<=", ">=", "in", "is"):
		return p.Next().Text
	}
	return ""
}

// levels has the binary operators, the loosest first.
var levels = [][]string{{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%", "@"}}

// binary reads operators from a level on.
func (p *parser) binary(least int) *Node {
	defer p.Deeper()()
	for n := p.unary(); ; p.Deeper() {
		level := slices.IndexFunc(levels, func(ops []string) bool { return p.Is(ops...) })
		if level < least {
			return n
		} else if p.Is("@") {
			p.refuse("the operator @")
		}
		n = p.node(Binary, p.Next().Text, n, p.binary(level+1))
	}
}

func (p *parser) unary() *Node {
	if p.Is("-", "+", "~") {
		defer p.Deeper()()
		op := p.Next()
		n := at(op.Pos, p.node(Unary, op.Text, p.unary()))
		if number, ok := n.Kids[0].Value.(*big.Int); ok && op.Text == "-" {
			return at(op.Pos, p.constant(new(big.Int).Neg(number)))
		}
		return n
	}
	n := p.primary()
	if p.Accept("**") {
		defer p.Deeper()()
		return p.node(Binary, "**", n, p.unary())
	}
	return n
}

func (p *parser) primary() *Node {
	defer p.Deeper()()
	for n := p.atom(); ; {
		switch pos := p.Pos(); {
		case p.Accept("."):
			n = at(p.Pos(), p.node(Attribute, p.Tok().Text, n))
			p.Name()
			p.Deeper()
			continue
		case p.Is("("):
			n = p.node(Call, "", append([]*Node{n}, p.arguments()...)...)
			if n.Kids[0].Kind == Attribute {
				continue
			}
		case p.Is("["):
			p.Bracketed("[]", func() { n = at(pos, p.node(Index, "", n, p.commas(p.subscript))) })
		default:
			return n
		}
		p.Deeper()
	}
}

func (p *parser) subscript() *Node {
	n := p.node(Slice, "", nil, nil, nil)
	for i := range n.Kids {
		if i == 0 && !p.Is(":") || p.startsExpression() {
			n.Kids[i] = p.named()
		}
		if i == 0 && !p.Is(":") {
			return n.Kids[0]
		} else if i == 2 || !p.Accept(":") {
			break
		}
	}
	return n
}

func (p *parser) arguments() (args []*Node) {
	p.List("()", func() {
		var arg *Node
		if p.Is("**") || p.Tok().Kind == scan.Name && p.Ahead(1).Is("=") {
			name := p.Next()
			p.Accept("=")
			arg = at(name.Pos, p.node(Keyword, name.Text, p.expression()))
		} else if arg = p.comprehension("generator", p.item()); arg.Kind != Keyword && len(args) > 0 && args[len(args)-1].Kind == Keyword && args[len(args)-1].Text != "*" {
			p.Fail(arg.Pos, "an argument without a keyword cannot follow one that has one")
		}
		args = append(args, arg)
	})
	return args
}

// comprehension reads the clauses after an item. If there are none it returns the item.
func (p *parser) comprehension(what string, item *Node) *Node {
	if !p.Is("for") {
		return item
	}
	defer p.Deeper()()
	n := p.node(Comprehension, what, p.unstarred(item))
	for ; p.Is("for", "if"); p.Deeper() {
		if p.Next().Text == "if" {
			n.Kids = append(n.Kids, p.node(If, "", p.logical("or")))
			continue
		}
		target := p.targets()
		p.Expect("in")
		n.Kids = append(n.Kids, p.node(For, "", target, p.logical("or")))
	}
	return n
}

func (p *parser) atom() (n *Node) {
	switch t := p.Tok(); {
	case t.Kind == scan.Name:
		return p.name()
	case t.Kind == scan.Literal || t.Kind == scan.Interpolated:
		return p.literals()
	case p.Is("None", "True", "False", "..."): // the last stands for a body that is yet to be written
		return at(p.Next().Pos, p.constant(map[string]any{"True": true, "False": false}[t.Text]))
	case p.Is("(") && p.Ahead(1).Is("yield"):
		p.Bracketed("()", func() { n = p.expressions() })
		return n
	case p.Is("("):
		return p.display("()", Tuple, "generator", p.item)
	case p.Is("["):
		return p.display("[]", List, "list", p.item)
	case p.Is("{"):
		return p.braces()
	case p.Is("await"):
		p.refuse("await")
	}
	p.Unexpected("a value")
	return nil
}

// display reads items in brackets, or a comprehension.
func (p *parser) display(brackets string, kind Kind, what string, item func() *Node) *Node {
	n, commas := p.node(kind, ""), false
	p.List(brackets, func() {
		if next := item(); len(n.Kids) == 0 && p.Is("for") {
			n = at(n.Pos, p.comprehension(what, next))
		} else {
			n.Kids, commas = append(n.Kids, next), commas || p.Is(",")
		}
		if n.Kind == Comprehension && p.Is(",") {
			p.Unexpected(brackets[1:])
		}
	})
	if n.Kind == Tuple && len(n.Kids) == 1 && !commas {
		return p.unstarred(n.Kids[0])
	}
	return n
}

func (p *parser) braces() *Node {
	entries, items := 0, 0
	n := p.display("{}", Dict, "dict", func() *Node {
		if entries++; p.Accept("**") {
			return p.node(Keyword, "**", p.binary(0))
		}
		key := p.item()
		if p.Accept(":") {
			return p.node(Tuple, "", p.unstarred(key), p.expression())
		}
		entries, items = entries-1, items+1
		return key
	})
	switch {
	case entries > 0 && items > 0:
		p.Fail(n.Pos, "these braces have both keys with values and items without")
	case items > 0 && n.Kind == Dict:
		n.Kind = Set
	case items > 0:
		n.Text = "set"
	}
	return n
}

// literals reads a number, or strings that stand side by side.
func (p *parser) literals() *Node {
	n := p.constant(p.Tok().Value)
	if isText := func() bool {
		_, isString := p.Tok().Value.(string)
		return isString || p.Tok().Kind == scan.Interpolated
	}; isText() {
		return p.strings(isText)
	}
	p.Next()
	for data, isBytes := n.Value.(Bytes); isBytes; p.Next() {
		more, ok := p.Tok().Value.(Bytes)
		if !ok {
			break
		}
		data += more
		n.Value = data
	}
	return n
}

func (p *parser) strings(isText func() bool) *Node {
	all := p.node(Formatted, "")
	var text []byte
	flush := func() {
		if len(text) > 0 || len(all.Kids) == 0 {
			all.Kids, text = append(all.Kids, at(all.Pos, p.constant(string(text)))), nil
		}
	}
	for ; isText(); p.Next() {
		parts := []*Node{p.constant(p.Tok().Value)}
		if formatted, ok := p.Tok().Value.(*Node); ok {
			parts = formatted.Kids
		}
		for _, part := range parts {
			if part.Kind == Constant {
				text = append(text, part.Value.(string)...)
			} else {
				flush()
				all.Kids = append(all.Kids, part)
			}
		}
	}
	if flush(); len(all.Kids) == 1 {
		return all.Kids[0]
	}
	return all
}
