package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// builtin returns what a name stands for if no variable has it.
func (c *cell) builtin(name string) (_ value, ok bool) {
	for _, module := range slices.Backward(c.stars) {
		if t, _ := member(instance(module), name); module.Has(name) && name[0] != '_' {
			return call(t, c.process()+".Import("+quote(strings.TrimPrefix(module.FullName(), py.ModulePrefix))+").Attr", quote(name)), true
		}
	}
	if name == "reduce" && c.old {
		return call(typ{}, c.process()+`.Import("functools").Attr`, quote(name)), true
	} else if renamed := map[string]string{"xrange": "range", "unicode": "str", "basestring": "str", "long": "int", "raw_input": "input"}[name]; c.old && renamed != "" {
		name = renamed
	}
	switch found := py.Builtin(name); {
	case name == "__name__" && c.scope != nil:
		return constant(c.moduleName()), true
	case name == "__name__", name == "__file__":
		return constant(map[string]string{"__name__": "__main__", "__file__": c.source.Name}[name]), true
	case name[0] == '_':
	case found.Given():
		return call(typeOfValue(found), "py.Builtin", quote(name)), true
	case library("builtins").Has(name):
		t, _ := member(instance(library("builtins")), name)
		return call(t, c.process()+".Builtin", quote(name)), true
	}
	return none(), false
}

func isCallOf(n *parse.Node, name string) bool {
	return n.Kind == parse.Call && n.Kids[0].Is(parse.Name, name)
}

// builtinCalled returns the name of the built-in function that n calls with plain arguments, or "".
func (c *cell) builtinCalled(n *parse.Node) string {
	if n.Kind != parse.Call || n.Kids[0].Kind != parse.Name || hasKeywords(n.Kids[1:]) {
		return ""
	}
	name := n.Kids[0].Text
	if c.scope.lookup(name) != nil || slices.ContainsFunc(c.stars, func(module *py.Class) bool { return module.Has(name) }) {
		return ""
	}
	return strings.Replace(name, "xrange", "range", 1)
}

func hasKeywords(args []*parse.Node) bool {
	return slices.ContainsFunc(args, func(arg *parse.Node) bool { return arg.Kind == parse.Keyword })
}

// returns gives the type of what calling a value of type t gives.
func (t typ) returns() typ {
	head := t.head
	if t.is != nil {
		_, head, _ = t.is.Member("__new__")
		if class := resultOf(head); class != nil && t.is.Extends(class) {
			return instance(t.is)
		}
	} else if t.class != nil && head == "" {
		_, head, _ = t.class.Member("__call__")
	}
	return instance(resultOf(head))
}

func (c *cell) call(n *parse.Node) value {
	f, args := n.Kids[0], n.Kids[1:]
	if v, ok := c.directCall(n); ok {
		return v
	} else if f.Kind == parse.Attribute {
		return c.methodCall(f, args)
	}
	all := c.operands(n.Kids...)
	if v, ok := c.specialCall(n, all[1:]); ok {
		return v
	} else if len(args) == 0 || len(args) > 2 || hasKeywords(args) || c.scope.host().kind == moduleScope || all[0].is != nil {
		return all[0].dot(all[0].returns(), "Call", spread(args, all[1:])...)
	}
	return call(all[0].returns(), all[0].dot(typ{}, fmt.Sprint("Func", len(args))).code, boxedAll(all[1:])...)
}

func (c *cell) methodCall(f *parse.Node, args []*parse.Node) value {
	if renamed := map[string]string{"iteritems": "items", "iterkeys": "keys", "itervalues": "values"}[f.Text]; renamed != "" && c.old && !c.attributes[f.Text] {
		f.Text = renamed
	}
	all := c.operands(append([]*parse.Node{f.Kids[0]}, args...)...)
	if v, ok := c.split(f.Text, all); ok {
		return v
	}
	result, method := c.attributeType(f, all[0].typ).returns(), "Method"
	if start := firstOf(f); c.source.Line(start.Pos) != c.source.Line(f.Pos) { // a chain keeps its lines, which pictures and errors name
		method = "\n" + c.mark(f) + method
	}
	return all[0].dot(result, method, append([]string{quote(f.Text)}, spread(args, all[1:])...)...)
}

// firstOf returns the link before one in a chain of calls.
func firstOf(link *parse.Node) *parse.Node {
	if before := link.Kids[0]; before.Kind == parse.Call {
		return before.Kids[0]
	}
	return link.Kids[0]
}

// directCall returns the Go of a call of one of the commonest built-in functions.
func (c *cell) directCall(n *parse.Node) (_ value, ok bool) {
	name, args := c.builtinCalled(n), n.Kids[1:]
	switch {
	case name == "print":
		return call(typ{}, c.process()+".Print", boxedAll(c.operands(args...))...), true
	case name == "super" && len(args) == 0:
		return c.super(n), true
	case (name == "any" || name == "all") && len(args) == 1 && args[0].Is(parse.Comprehension, "generator"):
		return c.search(args[0], name == "any"), true
	}
	if direct := directCalls()[fmt.Sprint(name, len(args))]; direct != nil {
		return direct(c.operands(args...)), true
	}
	return value{}, false
}

// directCalls has those by their names and their counts of arguments.
func directCalls() map[string]func(args []value) value {
	to := func(t typ, function string, more ...string) func([]value) value {
		return func(args []value) value { return call(t, function, append(boxedAll(args), more...)...) }
	}
	converting := func(f form, otherwise func([]value) value) func([]value) value {
		return func(args []value) value {
			if args[0].form == f {
				return args[0]
			}
			return otherwise(args)
		}
	}
	return map[string]func([]value) value{
		"len1": length, "abs1": to(typ{}, "py.Abs"), "repr1": to(plain(text), "py.Repr"),
		"min2": to(typ{}, "py.Min"), "max2": to(typ{}, "py.Max"), "sum1": to(typ{}, "py.Sum", "py.Int(0)"),
		"list1": to(instance(py.ListClass), "py.ToList"), "set1": to(instance(py.SetClass), "py.ToSet"),
		"isinstance2": to(plain(boolean), "py.IsInstance"), "bool1": func(args []value) value { return args[0].truth() },
		"int1": converting(integer, toInt), "float1": converting(float, to(plain(float), "py.ToFloat")),
		"str1": converting(text, to(instance(py.StrClass), "py.ToStr")),
	}
}

func length(args []value) value {
	t := between(0, longest)
	switch v := args[0]; v.form {
	case text:
		return call(t, "py.Length", v.code)
	case texts:
		return call(t, "len", v.code)
	}
	return call(t, "py.Len", args[0].boxed())
}

func toInt(args []value) value {
	if args[0].form == text {
		return call(instance(py.IntClass), "py.ParseInt", args[0].code)
	}
	return call(instance(py.IntClass), "py.ToInt", args[0].boxed())
}

// super spells out the arguments that Python finds by itself.
func (c *cell) super(n *parse.Node) value {
	method := c.scope.host()
	if method.kind != functionScope || method.parent.kind != classScope || len(method.order) == 0 {
		c.refuse(n, "", "super() without arguments is supported only in a method")
		return none()
	}
	name := func(text string) string { return c.read(&parse.Node{Kind: parse.Name, Pos: n.Pos, Text: text}).boxed() }
	return call(typ{}, `py.Builtin("super").Call`, name(method.parent.node.Text), name(method.order[0].name))
}

// isMagic reports whether a statement is a notebook's %magic, as it is written in a script that was saved from that.
func isMagic(statement *parse.Node) bool {
	n := statement.Kids[0]
	return n.Kind == parse.Call && n.Kids[0].Kind == parse.Attribute && isCallOf(n.Kids[0].Kids[0], "get_ipython")
}
