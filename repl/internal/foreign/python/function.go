package python

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// results is what the Go of a function gives.
type results int

const (
	givesValue results = iota
	givesBool
	givesPair // so that the engine has its key and its value with no tuple made
	givesList // all but surely, which the engine is told
	givesNothing
	givesColumns // in a function that is being specialised
)

func (r results) String() string {
	return [...]string{"py.Value", "bool", "(py.Value, py.Value)", "py.Value", "py.Value"}[r]
}

// head returns a function's name and parameters as package py takes them.
func (c *cell) head(n *parse.Node) string {
	var params []string
	for _, param := range n.Kids[0].Kids {
		name := param.Text
		if strings.HasPrefix(name, "\n") {
			name = goName(name)
		} else if param.Kids[0] != nil {
			name += "="
		}
		params = append(params, name)
	}
	return n.Text + "(" + strings.Join(params, ", ") + ")"
}

func (c *cell) function(n *parse.Node) value {
	own, head := c.scopes[n], c.head(n)
	var defaults []*parse.Node
	for _, param := range n.Kids[0].Kids {
		if param.Kids[0] != nil {
			defaults = append(defaults, param.Kids[0])
		}
	}
	values, code := boxedAll(c.operands(defaults...)), c.functionLiteral(own)
	if own.assigns {
		head += " " + py.Assigns
	}
	if own.prints {
		head += " " + py.Prints
	}
	if !own.yields && ends(n.Kids[1]) && commonResult(n.Kids[1]) == givesList {
		head += " list"
	}
	made := call(instance(py.FuncClass), c.markFunction(n)+"py.Def", quote(head), code)
	if len(own.captures) > 0 {
		var names, cells []string
		for _, v := range own.captures {
			names, cells = append(names, v.goName), append(cells, strings.TrimPrefix("&"+c.reference(v), "&*"))
		}
		maker := fmt.Sprintf("func(%s *py.Value) any {\nreturn %s\n}", strings.Join(names, ", "), code)
		made = call(made.typ, c.markFunction(n)+"py.Closure", slices.Concat([]string{quote(head), maker}, cells)...)
	}
	if len(values) > 0 {
		return made.dot(made.typ, "Defaults", values...)
	}
	return made
}

func (c *cell) functionLiteral(own *scope) string {
	outer, count := c.place, 0
	defer func() { c.place = outer }()
	c.place = place{scope: own, bound: maps.Clone(outer.bound), temporaries: map[string]bool{}}
	if itself := own.parent.lookup(own.node.Text); itself != nil && own.parent.kind != classScope {
		c.bound[itself] = true
	}
	var names []string
	for _, param := range own.node.Kids[0].Kids {
		if param.Text != "*" {
			v := own.variables[strings.TrimLeft(param.Text, "*")]
			if slices.Contains(names, v.goName) {
				c.refuse(param, "", "the parameter %s is there twice", v.name)
			}
			names, c.bound[v], count = append(names, v.goName), true, count+1
			c.widen(v, typ{})
		}
	}
	body := c.functionBody(own, own.order[min(count, len(own.order)):], count == 1 && !strings.Contains(c.head(own.node), "*"))
	params := strings.Join(names, ", ") + " py.Value"
	if count == 0 {
		params = ""
	} else if count > py.MostParameters {
		params = "args []py.Value"
		for i, name := range names {
			body = fmt.Sprintf("%s := args[%d]\n_ = %[1]s\n", name, i) + body
		}
	}
	if strings.Count(body, "\n") == 1 {
		return fmt.Sprintf("func(%s) %s { %s }", params, c.result, strings.TrimSuffix(body, "\n"))
	}
	return fmt.Sprintf("func(%s) %s {\n%s}", params, c.result, body)
}

// functionBody chooses what the function gives. One that the engine may call for a row can give what it does without a box.
func (c *cell) functionBody(own *scope, locals []*variable, takesRow bool) string {
	block := own.node.Kids[1]
	if own.yields {
		c.result = givesNothing
	} else if takesRow && c.infers && ends(block) {
		c.result = commonResult(block)
	}
	body := c.capture(func() { c.block(block) })
	if own.yields {
		body = "return py.Generator(func(yield func(py.Value)) {\n" + body + "})\n"
	} else if !ends(block) {
		body += "return py.None\n"
	}
	return c.capture(func() { c.declare(locals) }) + body
}

// commonResult returns what every return of a function gives, or else givesValue.
func commonResult(block *parse.Node) results {
	kinds := map[results]bool{}
	var visit func(n *parse.Node)
	visit = func(n *parse.Node) {
		switch {
		case n == nil || n.Kind < parse.Block:
		case n.Kind == parse.Return:
			kinds[resultFor(n.Kids[0])] = true
		case n.Kind == parse.Try || n.Kind == parse.With:
			kinds[givesValue] = true
		default:
			for _, kid := range n.Kids {
				visit(kid)
			}
		}
	}
	if visit(block); len(kinds) == 1 {
		return slices.Collect(maps.Keys(kinds))[0]
	}
	return givesValue
}

func resultFor(n *parse.Node) results {
	switch {
	case n == nil:
	case n.Kind == parse.Tuple && len(n.Kids) == 2 && !hasKeywords(n.Kids):
		return givesPair
	case n.Kind == parse.List, n.Is(parse.Comprehension, "list"), n.Kind == parse.Call && (n.Kids[0].Is(parse.Attribute, "split") || n.Kids[0].Is(parse.Attribute, "findall")):
		return givesList
	case n.Kind == parse.Compare, n.Is(parse.Unary, "not"), n.Kind == parse.Constant && (n.Value == true || n.Value == false),
		n.Kind == parse.Logical && resultFor(n.Kids[0]) == givesBool && resultFor(n.Kids[1]) == givesBool:
		return givesBool
	}
	return givesValue
}

// ends reports whether the Go of a block ends in a statement that Go knows to leave the function.
func ends(block *parse.Node) bool {
	if block == nil || len(block.Kids) == 0 {
		return false
	}
	last := block.Last()
	return last.Kind == parse.Return || last.Kind == parse.Raise || last.Kind == parse.If && ends(last.Kids[1]) && ends(last.Kids[2])
}

// class writes the body of one, and returns what makes it of the variables that that has bound.
func (c *cell) class(n *parse.Node) value {
	if hasKeywords(n.Kids[0].Kids) {
		c.refuse(n, "", "a class with a metaclass or other keywords is not supported")
	}
	bases, outer := c.held(c.expression(n.Kids[0])), c.scope
	args := []string{quote(c.moduleName() + "." + n.Text), bases.code}
	c.scope = c.scopes[n]
	defer func() { c.scope = outer }()
	for _, v := range c.scope.order {
		c.checkMethodName(n, v.name)
		c.line("var %s py.Value", v.goName)
		args = append(args, call(typ{}, "\npy.Named", quote(v.name), v.goName).code)
	}
	c.block(n.Kids[1])
	var annotated []string
	for _, name := range n.Value.([]string) {
		annotated = append(annotated, constant(name).boxed())
	}
	if annotated != nil {
		args = append(args, call(typ{}, "\npy.Named", `"__annotated__"`, call(typ{}, "py.Tuple", annotated...).code).code)
	}
	return call(typ{}, "py.NewClass", args...)
}
