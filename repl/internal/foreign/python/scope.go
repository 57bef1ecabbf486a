package python

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// variable is one of Python's.
type variable struct {
	name, goName string
	owner        *scope
	typ          typ
	typed        bool // something has been assigned to it
	// boxed says that it must be a py.Value: other functions or cells use it, or it may be read before it is bound.
	boxed    bool
	needsBox bool     // it has been read as a py.Value
	known    py.Value // in a function that is being specialised, the value of one that it captures
	// volatile says that a call may change it, and deleted that it may lose its value.
	volatile, deleted bool
	isRead, assigned  bool
	imported          bool // and nothing else is assigned to it

	// For one of the cell's own top level: whether it must be declared, and with what; and whether it is behind a pointer.
	fresh, pointer bool
	initial        string
	borrowed       bool // it is a copy of Go's, for this cell alone
	bound          bool // when the cell starts
}

type scopeKind int

const (
	moduleScope scopeKind = iota
	functionScope
	classScope
	comprehensionScope
)

// scope is a part of a program that has variables of its own. In the Go, those of a class or a comprehension are
// variables of the function around it.
type scope struct {
	kind      scopeKind
	parent    *scope
	node      *parse.Node
	variables map[string]*variable
	order     []*variable
	outer     map[string]string // names that are declared global or nonlocal
	captures  []*variable       // of a function
	taken     map[string]bool   // names of Go, in a function or a module
	// The traits of a function.
	yields, assigns, prints bool
}

func newScope(kind scopeKind, parent *scope, n *parse.Node) *scope {
	return &scope{kind: kind, parent: parent, node: n, variables: map[string]*variable{}, outer: map[string]string{}, taken: map[string]bool{}}
}

// host returns the function or the module whose Go has the scope's variables.
func (s *scope) host() *scope {
	for s.kind > functionScope {
		s = s.parent
	}
	return s
}

func (s *scope) module() *scope {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

// goName keeps a name clear of those that the Go itself needs.
func goName(name string) string {
	if strings.HasPrefix(name, syntax.MadeUp) {
		return "row" + strings.TrimPrefix(name[1:], "1")
	} else if slices.Contains(strings.Fields("py pyspark python os strings sc yield args"), name) {
		return name + "_"
	}
	return write.Identifier(name)
}

func (s *scope) declare(name string) *variable {
	if s.variables[name] == nil {
		v := &variable{name: name, owner: s, boxed: s.kind == moduleScope || s.kind == classScope}
		s.variables[name], s.order = v, append(s.order, v)
	}
	return s.variables[name]
}

// analysis finds the scopes of a module, and what each name in them stands for.
type analysis struct {
	scopes map[*parse.Node]*scope
	uses   []use
	// names has every word of the program, which no name that is made up may be.
	names map[string]bool
	// attributes has the names that the program's own objects may have.
	attributes map[string]bool
	// touched has the names that stand before a dot, or before the brackets of a target.
	touched map[string]bool
}

type use struct {
	in      *scope
	name    string
	assigns bool
}

func (a *analysis) enter(kind scopeKind, parent *scope, n *parse.Node) *scope {
	a.scopes[n] = newScope(kind, parent, n)
	return a.scopes[n]
}

func (a *analysis) bind(s *scope, name string) *variable {
	a.names[name], a.uses = true, append(a.uses, use{s, name, true})
	if a.attributes[name] = a.attributes[name] || s.kind == classScope || s.kind == moduleScope; s.outer[name] == "global" {
		s = s.module()
	} else if s.outer[name] != "" {
		return new(variable)
	}
	return s.declare(name)
}

func (a *analysis) target(s *scope, n *parse.Node) {
	switch n.Kind {
	case parse.Name:
		a.bind(s, n.Text)
	case parse.Tuple, parse.List, parse.Keyword:
		for _, kid := range n.Kids {
			a.target(s, kid)
		}
	default:
		a.attributes[n.Text] = true
		a.touch(n)
		a.walk(s, n)
	}
}

func (a *analysis) touch(n *parse.Node) {
	for n != nil && n.Kind != parse.Name && len(n.Kids) > 0 {
		n = n.Kids[0]
	}
	if n != nil {
		a.touched[n.Text] = true
	}
}

func (a *analysis) walk(s *scope, nodes ...*parse.Node) {
	for _, n := range nodes {
		if n != nil && !a.binding(s, n) && !a.nested(s, n) {
			a.note(s, n)
			a.walk(s, n.Kids...)
		}
	}
}

func (a *analysis) note(s *scope, n *parse.Node) {
	switch n.Kind {
	case parse.Name:
		a.names[n.Text], a.uses = true, append(a.uses, use{s, n.Text, false})
	case parse.Yield:
		s.host().yields = true
	case parse.Attribute:
		a.touch(n)
	case parse.Keyword: // as of a Row
		a.attributes[n.Text] = true
	case parse.Constant: // as of a namedtuple
		if text, ok := n.Value.(string); ok && len(text) < 1000 {
			for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
				a.attributes[word] = true
			}
		}
	}
	if n.Is(parse.Name, "print") || n.Is(parse.Attribute, "stdout") || n.Is(parse.Attribute, "pprint") {
		for ; s != nil; s = s.parent {
			s.prints = true
		}
	}
}

// binding walks a node that binds names, and reports whether n is one.
func (a *analysis) binding(s *scope, n *parse.Node) bool {
	targets, rest := n.Kids[:0], n.Kids
	switch n.Kind {
	case parse.Assign:
		targets, rest = n.Kids[:len(n.Kids)-1], n.Kids[len(n.Kids)-1:]
	case parse.For:
		targets, rest = n.Kids[:1], n.Kids[1:]
	case parse.Update:
		targets = n.Kids[:1]
	case parse.Import, parse.From:
		targets, rest = n.Kids, nil
	case parse.Handler, parse.With:
		targets, rest = n.Kids[1:2], []*parse.Node{n.Kids[0], n.Kids[2]}
	case parse.Walrus:
		for a.walk(s, n.Kids[1]); s.kind == comprehensionScope; {
			s = s.parent
		}
		a.bind(s, n.Kids[0].Text).volatile, rest = true, nil
	case parse.Delete:
		for _, kid := range n.Kids {
			if kid.Kind == parse.Name {
				a.bind(s, kid.Text).deleted = true
			}
		}
	case parse.Outer:
		for _, name := range n.Kids {
			if s.kind != moduleScope {
				s.outer[name.Text] = n.Text
			}
		}
		rest = nil
	default:
		return false
	}
	for _, target := range targets {
		if target != nil {
			a.target(s, target)
		}
	}
	a.walk(s, rest...)
	return true
}

// nested walks a node that has a scope, and reports whether n is one.
func (a *analysis) nested(s *scope, n *parse.Node) bool {
	switch n.Kind {
	case parse.Function:
		own := a.enter(functionScope, s, n)
		for _, param := range n.Kids[0].Kids {
			if a.walk(s, param.Kids[0]); param.Text != "*" {
				a.bind(own, strings.TrimLeft(param.Text, "*"))
			}
		}
		if s.kind == classScope && usesSuper(n) {
			a.uses = append(a.uses, use{own, s.node.Text, false})
		}
		a.walk(own, n.Kids[1])
	case parse.Class:
		for _, name := range n.Value.([]string) {
			a.attributes[name] = true
		}
		a.walk(s, n.Kids[0])
		a.walk(a.enter(classScope, s, n), n.Kids[1])
	case parse.Comprehension:
		own, first := a.enter(comprehensionScope, s, n), n.Kids[1]
		a.walk(s, first.Kids[1])
		a.target(own, first.Kids[0])
		a.walk(own, n.Kids[2:]...)
		a.walk(own, n.Kids[0])
	default:
		return false
	}
	return true
}

func usesSuper(function *parse.Node) bool {
	for n := range function.All() {
		if n.Is(parse.Name, "super") {
			return true
		}
	}
	return false
}

// lookup returns the variable that a name stands for, or nil. Only a class's own body sees its variables.
func (s *scope) lookup(name string) *variable {
	for at := s; at != nil; at = at.parent {
		if at.outer[name] == "global" {
			return s.module().variables[name]
		} else if v := at.variables[name]; v != nil && (at == s || at.kind != classScope) {
			return v
		}
	}
	return nil
}

// link has each function capture what it uses. Outside may declare a name that the module does not bind.
func (a *analysis) link(outside func(module *scope, name string)) {
	for _, u := range a.uses {
		if u.in.lookup(u.name) == nil {
			outside(u.in.module(), u.name)
		}
		a.reach(u, u.in.lookup(u.name))
		if u.in.kind == classScope { // until it is bound there, the name is the outer one
			a.reach(use{u.in, u.name, false}, u.in.parent.lookup(u.name))
		}
	}
	a.uses = nil
}

func (a *analysis) reach(u use, v *variable) {
	if v == nil {
		return
	}
	v.isRead, v.assigned = v.isRead || !u.assigns, v.assigned || u.assigns
	for f := u.in.host(); f != v.owner.host(); f = f.parent.host() {
		if v.boxed = true; !slices.Contains(f.captures, v) {
			f.captures = append(f.captures, v)
		}
		f.assigns, v.volatile = f.assigns || u.assigns, v.volatile || u.assigns
	}
}

// fresh returns a name that nothing in the program, or in the scope's Go, has.
func (a *analysis) fresh(s *scope, like string, taken map[string]bool) string {
	name := like
	for i := 2; a.names[name] || taken[name] || s.isTaken(name); i++ {
		name = like + strconv.Itoa(i)
	}
	taken[name] = true
	return name
}

func (s *scope) isTaken(name string) bool {
	return s != nil && (s.taken[name] || s.parent.isTaken(name))
}

// name gives variables their names in Go. Those of a function or a module keep their own.
func (a *analysis) name() {
	scopes := slices.SortedFunc(maps.Values(a.scopes), func(x, y *scope) int { return int(x.node.Pos - y.node.Pos) })
	for _, s := range scopes {
		for _, v := range s.order {
			wanted := goName(v.name)
			switch {
			case v.goName != "":
			case s.kind > functionScope && (s.parent.lookup(v.name) != nil || s.host().isTaken(wanted) || wanted != v.name),
				wanted != v.name && a.names[wanted]:
				v.goName = a.fresh(s, wanted, s.host().taken)
			default:
				v.goName = wanted
			}
			s.host().taken[v.goName] = true
		}
	}
}
