package python

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// cell is the translation of one.
type cell struct {
	front *front
	kept  // as it will leave that
	analysis
	source *foreign.Source
	file   *parse.File
	top    *scope
	infers bool

	modules   map[string]*module // the program's own
	functions []*parse.Node      // by the numbers that mark them in the Go
	special   *special           // nil unless one function is being specialised
	probed    *py.Class
	note      string

	usesOwn, usesGo bool

	// Each round of the inference writes all the Go anew.
	round     int
	changed   bool
	refusal   *syntax.Error
	starts    bool // the Go needs the process
	valueType string
	out       *strings.Builder
	place
}

// place is where in the program the Go that is being written stands.
type place struct {
	scope *scope
	// bound has the variables that surely have values here.
	bound       map[*variable]bool
	temporaries map[string]bool
	exits       []*exit // from the innermost function's outermost statement inwards
	handled     string  // the variable of the exception that is being handled
	result      results
	// guarded says that a try is around it, and sure that it will be reached unless something fails.
	guarded, sure bool
}

func newCell(f *front, source *foreign.Source, file *parse.File) *cell {
	c := &cell{front: f, kept: f.kept, source: source, file: file, infers: f.infers, modules: map[string]*module{},
		analysis: analysis{scopes: map[*parse.Node]*scope{}, names: map[string]bool{}, attributes: map[string]bool{}, touched: map[string]bool{}}}
	c.globals, c.stars, c.lacking = maps.Clone(c.globals), slices.Clone(c.stars), map[string]string{}
	maps.Copy(c.lacking, f.lacking)
	return c
}

// refuse notes the first thing that cannot run. Only that of the last round counts, since an earlier one may have known too little.
func (c *cell) refuse(n *parse.Node, hint, format string, args ...any) {
	if c.refusal == nil {
		c.refusal = &syntax.Error{Pos: n.Pos, Message: fmt.Sprintf(format, args...), Hint: hint}
	}
}

func (c *cell) line(format string, args ...any) { fmt.Fprintf(c.out, format+"\n", args...) }

// capture returns the statements that f writes.
func (c *cell) capture(f func()) string {
	outer := c.out
	c.out = new(strings.Builder)
	defer func() { c.out = outer }()
	f()
	return c.out.String()
}

// mark returns what gives the Go after it the line of a node.
func (c *cell) mark(n *parse.Node) string { return write.Marker(c.source.Line(n.Pos)) }

func (c *cell) temporary(like string) string { return c.fresh(c.scope, like, c.temporaries) }

// process returns the name of the variable that has it.
func (c *cell) process() string {
	c.starts = true
	return "python"
}

func (c *cell) translate() foreign.Draft {
	c.top = c.analyse(c.file)
	c.declareGlobals()
	c.name()
	var items []string
	if c.settle(func() { items = c.items() }); c.refusal != nil {
		panic(c.refusal)
	}
	code, functions := c.assemble(c.declared(items))
	d := foreign.Draft{Go: code, Calls: functions, Note: c.note, ValueType: c.valueType, Commit: c.commit}
	d.Variables, d.Definitions = c.described()
	return d
}

// items returns the Go of the modules that the cell imports, and of each of its statements.
func (c *cell) items() (items []string) {
	for _, path := range slices.Sorted(maps.Keys(c.modules)) {
		items = append(items, c.capture(func() { c.loader(c.modules[path]) }), "\n")
	}
	c.place = place{scope: c.top, bound: map[*variable]bool{}, sure: true}
	for _, v := range c.top.order {
		c.bound[v] = v.bound
	}
	for i, n := range c.file.Body.Kids {
		c.temporaries = map[string]bool{}
		if i == len(c.file.Body.Kids)-1 && n.Kind == parse.Expression && c.source.Echo != foreign.EchoNone && !isCallOf(n.Kids[0], "print") && !isMagic(n) {
			return append(items, c.mark(n)+c.last(n.Kids[0]))
		}
		code := c.capture(func() { c.statement(n) })
		if strings.Count(code, "\n") > 1 && declaresAtTop(code) {
			code = "{\n" + code + "}\n" // so that they are not the shell's
		}
		items = append(items, c.mark(n)+code)
	}
	return items
}

// declaresAtTop reports whether some statements declare a variable outside any block of their own.
func declaresAtTop(code string) bool {
	depth, inHead := 0, false
	for t := range lex.Tokens(marks().ReplaceAllString(code, "")) {
		switch t.Kind {
		case token.LBRACE:
			depth, inHead = depth+1, inHead && depth > 0
		case token.RBRACE:
			depth--
		case token.FOR:
			inHead = inHead || depth == 0
		case token.VAR, token.DEFINE:
			if depth == 0 && !inHead {
				return true
			}
		}
	}
	return false
}

// marks are those of lines, and those of functions.
var marks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x01\\d+\x02|\x03(\\d+)\x04") })

// markFunction returns what stands before the call that makes one.
func (c *cell) markFunction(n *parse.Node) string {
	c.functions = append(c.functions, n)
	return fmt.Sprint("\x03", len(c.functions)-1, "\x04")
}

// assemble formats the Go, and gives the literal of each function its source.
func (c *cell) assemble(items []string) (write.Go, map[int]host.Spoken) {
	var inOrder []*parse.Node
	for i, item := range items {
		items[i] = marks().ReplaceAllStringFunc(item, func(mark string) string {
			if mark[0] != '\x03' {
				return mark
			}
			number, _ := strconv.Atoi(mark[1 : len(mark)-1])
			inOrder = append(inOrder, c.functions[number])
			return ""
		})
	}
	code, err := write.Assemble(items)
	if err != nil {
		panic(err)
	}
	sources, before, made := map[int]host.Spoken{}, "", false
	for t := range lex.Tokens(code.Text) {
		if made && t.Kind == token.FUNC {
			sources[t.Start], inOrder, made = host.Spoken{Dialect: source{cell: c, node: inOrder[0]}}, inOrder[1:], false
		}
		made = made || before == "py." && (t.Text == "Def" || t.Text == "Closure")
		before = map[bool]string{true: before}[t.Kind == token.PERIOD] + t.Text
	}
	return code, sources
}

// last returns the expression whose value the shell is to show.
func (c *cell) last(n *parse.Node) string {
	var v value
	before := c.capture(func() { v = c.expression(n) })
	if c.valueType = "object"; v.class != nil {
		c.valueType = v.class.Name()
	}
	code := v.boxed()
	if before != "" {
		code = "func() py.Value {\n" + before + "return " + code + "\n}()"
	}
	if c.source.Echo == foreign.EchoRows && (v.class == nil || v.class.Extends(classes()["RDD"])) {
		return "pyspark.Rows(" + code + ", true)"
	} else if c.source.Echo == foreign.EchoChart {
		return "pyspark.Plotted(" + code + ")"
	}
	return code
}

// declareGlobals finds out which of the cell's variables are there already.
func (c *cell) declareGlobals() {
	for _, v := range c.top.order {
		now, g, ok := c.front.value(v.name)
		if ok {
			v.goName, v.pointer, v.bound = g.goName, g.lent != nil, now.Given()
			if c.usesOwn = c.usesOwn || v.isRead; now.Given() {
				c.widen(v, typeOfValue(now))
			}
			continue
		}
		v.fresh = true
		if initial, ok := c.initial(v); ok && v.isRead {
			v.initial, v.bound = initial.boxed(), true
			c.widen(v, initial.typ)
		}
	}
}

// initial returns what a name of the top level stands for until it is assigned to.
func (c *cell) initial(v *variable) (_ value, ok bool) {
	switch b, identity := c.front.names.Declared(v.name); {
	case v.name == "sc":
		return call(instance(classes()["SparkContext"]), "pyspark.Context", c.process()), true
	case v.name == "spark" && b.Name == "":
		return call(instance(classes()["SparkSession"]), "pyspark.Session", c.process()), true
	case identity != nil && b.Kind != "type" && v.owner == c.top:
		c.usesGo, c.usesOwn = c.usesGo || b.Type != "py.Value", c.usesOwn || b.Type == "py.Value"
		t := typ{}
		if known, isValue := b.Value.(py.Value); isValue {
			t = typeOfValue(known)
		} else if b.Type == "*rdd.RDD" {
			t = instance(classes()["RDD"])
		}
		if v.borrowed = b.Type != "py.Value" && !v.assigned && (!c.touched[v.name] || !isChangeable(b.Value)); v.borrowed {
			v.goName = v.name + "FromGo"
		}
		return call(t, "pyspark.From", c.process(), v.name), true
	}
	return c.builtin(v.name)
}

func isChangeable(value any) bool {
	return slices.Contains([]reflect.Kind{reflect.Slice, reflect.Array, reflect.Map, reflect.Struct}, reflect.ValueOf(value).Kind())
}

// declared returns statements with the declarations that they need.
func (c *cell) declared(statements []string) (items []string) {
	if _, identity := c.front.names.Declared("python"); c.starts && (identity == nil || identity != c.started) {
		items = append(items, "python := pyspark.Start(sc, os.Args)")
	}
	var names []string
	defined := c.define(statements)
	for _, v := range c.top.order {
		if v.initial != "" {
			items = append(items, v.goName+" := "+v.initial)
		} else if v.fresh && !defined[v.goName] {
			names = append(names, v.goName)
		}
	}
	if names != nil {
		items = append(items, "var "+strings.Join(names, ", ")+" py.Value")
	}
	return append(items, statements...)
}

// define puts := in each assignment that is the first to name a new variable, and returns those names.
func (c *cell) define(statements []string) (defined map[string]bool) {
	defined, waiting := map[string]bool{}, map[string]bool{}
	for _, v := range c.top.order {
		waiting[v.goName] = v.fresh && v.initial == ""
	}
	for i, statement := range statements {
		name, rest, assigns := strings.Cut(marks().ReplaceAllString(statement, ""), " = ")
		for t := range lex.Tokens(rest) {
			delete(waiting, t.Text)
		}
		if assigns && waiting[name] {
			statements[i], defined[name] = strings.Replace(statement, " = ", " := ", 1), true
		}
		for t := range lex.Tokens(name) {
			delete(waiting, t.Text)
		}
	}
	return defined
}

func (c *cell) commit() {
	for _, v := range c.top.order {
		if _, identity := c.front.names.Declared(v.goName); v.fresh && !v.borrowed {
			c.globals[v.name] = global{goName: v.goName, identity: identity}
		}
	}
	if c.starts {
		_, c.started = c.front.names.Declared("python")
	}
	c.front.kept = c.kept
}

func quote(s string) string { return strconv.Quote(s) }
