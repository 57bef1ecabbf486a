package python

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// module is a file beside the script. It becomes a function, whose variables are the module's.
type module struct {
	name, loader string
	file         *parse.File
	scope        *scope // nil until it has been read, with all that it imports
}

func library(name string) *py.Class { return py.Library(py.ModulePrefix + name) }

// analyse finds the scopes of a file, and first those of the files that it imports.
func (c *cell) analyse(file *parse.File) *scope {
	if file.Old != "" && !c.old {
		c.old, c.note = true, "this is Python 2, as "+file.Old+" shows, and is read as the same in Python 3"
	}
	for n := range file.Body.All() {
		if n.Kind == parse.Import || n.Kind == parse.From {
			c.prepare(n)
		}
		if n.Is(parse.Name, "xrange") && !c.old {
			c.old, c.note = true, "this is Python 2, as xrange shows, and is read as the same in Python 3"
		}
	}
	s := c.enter(moduleScope, nil, file.Body)
	c.walk(s, file.Body)
	c.link(c.outside)
	return s
}

// outside declares a name that no statement of a module binds, unless it is built in.
func (c *cell) outside(module *scope, name string) {
	_, _, isKnown := c.front.value(name)
	_, identity := c.front.names.Declared(name)
	if _, isBuiltIn := c.builtin(name); !isBuiltIn || module.node == c.file.Body && (isKnown || identity != nil) {
		module.declare(name)
	}
}

// prepare reads the file that an import is of, if it is of one. It spells out a * that is not of the library.
func (c *cell) prepare(n *parse.Node) {
	all := n.Kind == parse.From && n.Kids[0].Text == "*"
	if class := library(n.Text); class != nil {
		if all && !slices.Contains(c.stars, class) {
			c.stars = append(c.stars, class)
		}
		c.divides = c.divides || n.Text == "__future__" && slices.ContainsFunc(n.Kids, func(name *parse.Node) bool { return name.Text == "division" })
		return
	}
	if m := c.readModule(n, n.Text); m != nil && all {
		n.Kids = nil
		for _, v := range m.scope.order {
			if v.name[0] != '_' && v.assigned {
				n.Kids = append(n.Kids, &parse.Node{Kind: parse.Keyword, Pos: n.Pos, Text: v.name, Kids: []*parse.Node{{Kind: parse.Name, Pos: n.Pos, Text: v.name}}})
			}
		}
	} else if m == nil && n.Kind == parse.From {
		for _, name := range n.Kids {
			c.readModule(n, n.Text+"."+name.Text)
		}
	}
}

// readModule returns the module of a file in the script's folder or the working one, or nil if there is none.
func (c *cell) readModule(n *parse.Node, name string) *module {
	if m := c.modules[name]; m != nil && m.scope == nil {
		panic(&syntax.Error{Pos: n.Pos, Message: "modules that import each other are not supported"})
	} else if m != nil {
		return m
	}
	for _, folder := range []string{filepath.Dir(c.source.Name), "."} {
		path := filepath.Join(folder, strings.ReplaceAll(name, ".", "/")+".py")
		if data, err := os.ReadFile(path); err == nil && path != filepath.Clean(c.source.Name) {
			m := &module{name: name, loader: "import_" + goName(strings.ReplaceAll(name, ".", "_")), file: c.include(path, notebook.Decode(data))}
			c.modules[name] = m
			m.scope = c.analyse(m.file)
			return m
		}
	}
	return nil
}

func (c *cell) include(path, text string) *parse.File {
	start := c.source.Include(path, text)
	file, err := parse.Source(text)
	if err != nil {
		err.Pos, err.Unfinished = err.Pos+start, false
		panic(err)
	}
	for n := range file.Body.All() {
		n.Pos += start
	}
	return file
}

// loader writes the function that runs a module.
func (c *cell) loader(m *module) {
	c.place = place{scope: m.scope, bound: map[*variable]bool{}, temporaries: map[string]bool{}, sure: true}
	c.line("func %s() py.Value {", m.loader)
	args, names := []string{quote(m.name), ""}, []string(nil)
	for _, v := range m.scope.order {
		if initial, ok := c.builtin(v.name); ok {
			c.line("%s := %s", v.goName, initial.boxed())
			c.bound[v] = true
			c.widen(v, initial.typ)
		} else {
			c.line("var %s py.Value", v.goName)
		}
		args, names = append(args, "&"+v.goName), append(names, v.name)
	}
	c.block(m.file.Body)
	args[1] = quote(strings.Join(names, " "))
	c.line("return %s\n}", call(typ{}, "py.Module", args...).code)
}

func (c *cell) moduleName() string {
	for _, m := range c.modules {
		if m.scope == c.scope.module() {
			return m.name
		}
	}
	return "__main__"
}

// imported returns a module, if there is one of that name.
func (c *cell) imported(name string) (_ value, ok bool) {
	if class := library(name); class != nil {
		return call(instance(class), c.process()+".Import", quote(name)), true
	} else if m := c.modules[name]; m != nil {
		return call(typ{}, c.process()+".Kept", quote("module "+name), m.loader), true
	}
	return value{}, false
}

func (c *cell) importStatement(n *parse.Node) {
	module, ok := c.imported(n.Text)
	if first, _, _ := strings.Cut(n.Text, "."); ok && n.Value == false {
		module, ok = c.imported(first)
	}
	c.bindImport(n, n.Kids[0], module, ok, n.Text)
}

func (c *cell) fromStatement(n *parse.Node) {
	module, found := c.imported(n.Text)
	for _, name := range n.Kids {
		inner, isModule := c.imported(n.Text + "." + name.Text)
		switch {
		case name.Text == "*" && !found:
			c.refuse(n, "", "%s", lacks(n.Text))
		case name.Text == "*" || n.Text == "__future__":
		case isModule:
			c.bindImport(n, name.Kids[0], inner, true, "")
		case !found:
			c.bindImport(n, name.Kids[0], module, false, n.Text)
		default:
			t, has := member(module.typ, name.Text)
			c.bindImport(n, name.Kids[0], module.dot(t, "Attr", quote(name.Text)), has, n.Text+"."+name.Text)
		}
	}
}

// bindImport gives a name what is imported. What is not there is refused only if it is used, since samples import much that they do not use.
func (c *cell) bindImport(n, name *parse.Node, what value, found bool, path string) {
	v := c.scope.lookup(name.Text)
	v.imported = !v.typed || v.imported
	if delete(c.lacking, v.name); found {
		c.assign(name, what)
	} else if c.lacking[v.name] = lacks(path); v.isRead {
		c.refuse(n, "", "%s", lacks(path))
	}
}

func lacks(path string) string {
	if reason := reasonAgainst(path); reason != "" {
		return reason
	} else if library(path[:max(strings.LastIndexByte(path, '.'), 0)]) != nil {
		return lacksMember(path)
	}
	return path + " is not supported: it is not in the shell's part of Python's library, nor in a file beside the script"
}
