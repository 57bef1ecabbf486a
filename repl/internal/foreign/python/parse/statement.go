package parse

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
)

// statement adds to a block the statements of a line, or one that has blocks of its own.
func (p *parser) statement(block *Node) {
	defer p.Deeper()()
	pos := p.Pos()
	if compound := p.compound(); compound != nil {
		block.Kids = append(block.Kids, at(pos, compound))
		return
	}
	for more := true; more; more = p.Accept(";") && !p.Is(newLine) {
		pos = p.Pos()
		for _, n := range p.simple() {
			block.Kids = append(block.Kids, at(pos, n))
		}
	}
	p.Expect(newLine)
}

func (p *parser) compound() *Node {
	switch {
	case p.Is(indent):
		p.Fail(p.Pos(), "this line is indented, and no block starts before it")
	case p.Is("async"):
		p.refuse("async")
	case p.Is("def", "class", "@"):
		name, value := p.definition()
		return p.node(Assign, "", name, value)
	case p.Accept("if"):
		return p.ifRest()
	case p.Accept("while"):
		return p.node(While, "", p.named(), p.block(), p.clause("else"))
	case p.Accept("for"):
		target := p.targets()
		p.Expect("in")
		return p.node(For, "", target, p.expressions(), p.block(), p.clause("else"))
	case p.Accept("try"):
		return p.tryRest()
	case p.Accept("with"):
		return p.withRest()
	case p.IsName("match") && p.Ahead(1).Kind == scan.Name:
		p.refuse("match")
	}
	return nil
}

// block reads a colon and what it starts.
func (p *parser) block() *Node {
	p.Expect(":")
	block := p.node(Block, "")
	if !p.Accept(newLine) {
		p.statement(block)
		return block
	}
	for p.Expect(indent); !p.Accept(dedent); {
		p.statement(block)
	}
	return block
}

func (p *parser) clause(keyword string) *Node {
	if !p.Accept(keyword) {
		return nil
	}
	return p.block()
}

func (p *parser) ifRest() *Node {
	defer p.Deeper()()
	n := p.node(If, "", p.named(), p.block(), p.clause("else"))
	if n.Kids[2] == nil && p.Accept("elif") {
		n.Kids[2] = p.node(Block, "", p.ifRest())
	}
	return n
}

func (p *parser) tryRest() *Node {
	n := p.node(Try, "", p.block(), nil, nil)
	for p.Is("except") {
		handler := at(p.Next().Pos, p.node(Handler, "", nil, nil, nil))
		if !p.Is(":") {
			handler.Kids[0] = p.expression()
		}
		if p.Is(",") {
			p.file.old("a comma in an except clause")
		}
		if p.Accept("as") || p.Accept(",") {
			handler.Kids[1] = p.name()
		}
		handler.Kids[2], n.Kids = p.block(), append(n.Kids, handler)
	}
	if n.Kids[1], n.Kids[2] = p.clause("else"), p.clause("finally"); len(n.Kids) == 3 && n.Kids[2] == nil {
		p.Unexpected("except or finally")
	}
	return n
}

func (p *parser) withRest() *Node {
	defer p.Deeper()()
	n := p.node(With, "", p.expression(), nil, nil)
	if p.Accept("as") {
		n.Kids[1] = p.target(p.binary(0))
	}
	if p.Accept(",") {
		n.Kids[2] = p.node(Block, "", p.withRest())
	} else {
		n.Kids[2] = p.block()
	}
	return n
}

// definition reads a def or a class, with its decorators.
func (p *parser) definition() (name, value *Node) {
	defer p.Deeper()()
	outer := p.class
	defer func() { p.class = outer }()
	switch {
	case p.Accept("@"):
		decorator := p.named()
		p.Expect(newLine)
		name, value = p.definition()
		return name, p.node(Call, "", decorator, value)
	case p.Accept("class"):
		name, value = p.name(), p.node(Tuple, "")
		if p.Is("(") {
			value.Kids = p.arguments()
		}
		p.class = at(name.Pos, p.node(Class, name.Text, value, nil))
		p.class.Value, value = []string(nil), p.class
		value.Kids[1] = p.block()
		mangle(value)
		return name, value
	}
	p.Expect("def")
	name, p.class = p.name(), nil
	value = at(name.Pos, p.node(Function, name.Text, p.node(Tuple, ""), p.node(Block, "")))
	if p.Bracketed("()", func() { p.parameters(value, ")") }); p.Accept("->") {
		p.expression()
	}
	value.Kids[1].Kids = append(value.Kids[1].Kids, p.block().Kids...)
	return name, value
}

// mangle puts the name of a class before the private names in it.
func mangle(class *Node) {
	private := func(name string) string {
		if strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") {
			return "_" + strings.TrimLeft(class.Text, "_") + name
		}
		return name
	}
	for n := range class.Kids[1].All() {
		if n.Kind == Name || n.Kind == Attribute || n.Kind == Parameter {
			n.Text = private(n.Text)
		}
	}
	for i, name := range class.Value.([]string) {
		class.Value.([]string)[i] = private(name)
	}
}

// parameters reads those of a function. One that is a tuple becomes the first statement of its body.
func (p *parser) parameters(f *Node, end string) {
	for more := true; more && !p.Is(end); more = p.Accept(",") {
		param := p.node(Parameter, "", nil)
		switch {
		case p.Accept("/"):
			continue
		case p.Is("("):
			p.file.old("a tuple as a parameter")
			param.Text = p.Fresh()
			f.Kids[1].Kids = append(f.Kids[1].Kids, p.node(Assign, "", p.target(p.atom()), p.node(Name, param.Text)))
		case p.Is("*", "**"):
			param.Text = p.Next().Text
		}
		if param.Text == "" || param.Text[0] == '*' && !p.Is(",") {
			param.Text += p.Name()
		}
		if end == ")" && p.Accept(":") {
			p.expression()
		}
		if p.Accept("=") {
			param.Kids[0] = p.expression()
		}
		f.Kids[0].Kids = append(f.Kids[0].Kids, param)
	}
}

func (p *parser) endsStatement() bool { return p.Is(newLine, ";") }

// optional reads an expression unless the statement has ended.
func (p *parser) optional() *Node {
	if p.endsStatement() {
		return nil
	}
	return p.expressions()
}

func (p *parser) simple() []*Node {
	var n *Node
	switch {
	case p.Accept("pass"):
		return nil
	case p.Is("import", "from"):
		return p.imports()
	case p.Is("break", "continue"):
		n = p.node(Jump, p.Next().Text)
	case p.Accept("return"):
		n = p.node(Return, "", p.optional())
	case p.Accept("raise"):
		if n = p.node(Raise, "", p.optional()); p.Accept("from") {
			p.expression()
		}
	case p.Accept("assert"):
		if n = p.node(Assert, "", p.expression(), nil); p.Accept(",") {
			n.Kids[1] = p.expression()
		}
	case p.Accept("del"):
		if n = p.node(Delete, "", p.targets()); n.Kids[0].Kind == Tuple {
			n.Kids = n.Kids[0].Kids
		}
	case p.Is("global", "nonlocal"):
		for n = p.node(Outer, p.Next().Text, p.name()); p.Accept(","); {
			n.Kids = append(n.Kids, p.name())
		}
	case p.startsOldPrint():
		n = p.node(Expression, "", p.oldPrint())
	default:
		return p.assignment()
	}
	return []*Node{n}
}

func (p *parser) startsOldPrint() bool {
	next := p.Ahead(1)
	return p.IsName("print") && (next.Kind != scan.Reserved && next.Kind != scan.End || strings.Contains(" >> [ { - not lambda None True False ", " "+next.Text+" ") ||
		next.Is(newLine) && p.file.Old != "")
}

func (p *parser) oldPrint() *Node {
	p.file.old("print without brackets")
	call := p.node(Call, "", p.name())
	var options []*Node
	if p.Accept(">>") {
		options = append(options, p.node(Keyword, "file", p.expression()))
		p.Accept(",")
	}
	for !p.endsStatement() {
		if call.Kids = append(call.Kids, p.expression()); !p.Accept(",") {
			break
		} else if p.endsStatement() {
			options = append(options, p.node(Keyword, "end", p.constant(" ")))
		}
	}
	call.Kids = append(call.Kids, options...)
	return call
}

func (p *parser) assignment() []*Node {
	first := p.expressions()
	switch text := p.Tok().Text; {
	case p.Accept(":"):
		isField := !slices.ContainsFunc(slices.Collect(p.expression().All()), func(n *Node) bool { return n.Text == "ClassVar" })
		if p.target(first); p.class != nil && first.Kind == Name && isField {
			p.class.Value = append(p.class.Value.([]string), first.Text)
		}
		if !p.Is("=") {
			return nil
		}
	case p.Is("+=", "-=", "*=", "/=", "//=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>="):
		if p.Next(); first.Kind != Name && first.Kind != Attribute && first.Kind != Index {
			p.Fail(first.Pos, "%s needs a variable, an attribute or an item", text)
		}
		return []*Node{p.node(Update, strings.TrimSuffix(text, "="), first, p.expressions())}
	case !p.Is("="):
		return []*Node{p.node(Expression, "", first)}
	}
	n := p.node(Assign, "", first)
	for p.Accept("=") {
		p.target(n.Last())
		n.Kids = append(n.Kids, p.expressions())
	}
	return []*Node{n}
}

// targets reads what stands between for and in.
func (p *parser) targets() *Node {
	return p.target(p.commas(func() *Node { return p.starred(func() *Node { return p.binary(0) }) }))
}

// target checks that something can be assigned to.
func (p *parser) target(n *Node) *Node {
	switch n.Kind {
	case Name, Attribute, Index:
	case Tuple, List:
		for _, kid := range n.Kids {
			if kid.Is(Keyword, "*") {
				kid = kid.Kids[0]
			}
			p.target(kid)
		}
	default:
		p.Fail(n.Pos, "this cannot be assigned to")
	}
	return n
}

func (p *parser) dotted() string {
	path := p.Name()
	for p.Accept(".") {
		path += "." + p.Name()
	}
	return path
}

// alias reads the name that as gives, or else returns one at a place.
func (p *parser) alias(name *Node) *Node {
	if p.Accept("as") {
		return p.name()
	}
	return name
}

func (p *parser) imports() (all []*Node) {
	if p.Accept("import") {
		for more := true; more; more = p.Accept(",") {
			first := p.node(Name, p.Tok().Text)
			n := p.node(Import, p.dotted())
			n.Value = p.Is("as")
			n.Kids, all = []*Node{p.alias(first)}, append(all, n)
		}
		return all
	}
	if p.Expect("from"); p.Is(".", "...") {
		p.refuse("a relative import")
	}
	n := p.node(From, p.dotted())
	p.Expect("import")
	one := func() {
		name := p.name()
		n.Kids = append(n.Kids, p.node(Keyword, name.Text, p.alias(name)))
	}
	if p.Is("*") {
		n.Kids = []*Node{at(p.Next().Pos, p.node(Keyword, "*"))}
	} else if p.Is("(") {
		p.List("()", one)
	} else {
		for one(); p.Accept(","); {
			one()
		}
	}
	return []*Node{n}
}
