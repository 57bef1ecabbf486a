package python

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign"

	"github.com/gospark-shell/gospark/repl/internal/golang/lex"

	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/pyspark"
)

// A function is specialised when a job is about to call it for many rows: it is translated again, with the types of its arguments, and
// with the values that it captures. A tuple is then its parts, and the bounds of an int often show that nothing can overflow.

// source is a function's place in its cell. It is a pyspark.Source.
type source struct {
	pyspark.Dialect
	cell *cell
	node *parse.Node
}

// special is what a cell has that is only one function.
type special struct {
	result *variable // stands for what it returns
	gives  *typ
	calls  map[string]any // the specialised functions that it calls
	depth  int            // of the calls that have led to it
	// cells says that it needs the variables that it captures, and not only their values now.
	cells bool
}

// mostColumns is how many a tuple may have before it is boxed.
const mostColumns = 8

func typeOfLayout(l pyspark.Layout) typ {
	t := plain(l.Form)
	t.least, t.most = l.Least, l.Most
	for _, part := range l.Parts {
		t.parts = append(t.parts, typeOfLayout(part))
	}
	return t
}

func (t typ) layout() pyspark.Layout {
	l := pyspark.Layout{Form: t.form, Least: t.least, Most: t.most}
	for _, part := range t.parts {
		l.Parts = append(l.Parts, part.layout())
	}
	return l
}

// Specialise implements pyspark.Source.
func (s source) Specialise(f py.Value, takes []pyspark.Layout, gives *pyspark.Layout) (code any, cells bool, result pyspark.Layout) {
	var params []typ
	for _, l := range takes {
		params = append(params, typeOfLayout(l))
	}
	state := &special{}
	if gives != nil {
		state.gives = new(typeOfLayout(*gives))
	}
	if code = s.specialise(f, params, state); code != nil {
		result = state.result.typ.layout()
	}
	return code, state.cells, result
}

// isPlain reports whether a function has only what can be specialised, and takes just n arguments.
func (s source) isPlain(n int) bool {
	for part := range s.node.Kids[1].All() {
		if slices.Contains([]parse.Kind{parse.Function, parse.Class, parse.Yield, parse.Import, parse.From, parse.Outer}, part.Kind) {
			return false
		}
	}
	return len(s.node.Kids[0].Kids) == n && !strings.Contains(s.cell.head(s.node), "*") && !usesSuper(s.node)
}

// specialise returns nil if the function is better left as it is.
func (s source) specialise(f py.Value, params []typ, state *special) any {
	if !s.isPlain(len(params)) {
		return nil
	}
	c, captures := s.alone(f)
	c.special, state.result = state, &variable{}
	var signature, body string
	c.settle(func() { signature, body = c.specialised(c.scopes[s.node], params) })
	if c.refusal != nil || c.starts {
		return nil
	}
	for i, param := range params { // it may change its row
		if param.form == texts && c.scopes[s.node].order[i].needsBox {
			return nil
		}
	}
	code := fmt.Sprintf("func%s {\n%s}", signature, body)
	if state.cells = slices.ContainsFunc(captures, mentioned(body)); state.cells {
		code = fmt.Sprintf("func(%s *py.Value) any {\nreturn %s\n}", strings.Join(captures, ", "), code)
	}
	return s.write(code, state.calls)
}

// mentioned returns a test for the names that some Go has.
func mentioned(code string) func(name string) bool {
	names := map[string]bool{}
	for t := range lex.Tokens(marks().ReplaceAllString(code, "")) {
		names[t.Text] = true
	}
	return func(name string) bool { return names[name] }
}

// alone returns a cell that has only the function, and whose variables are those that it has captured. It also gives their names in Go.
func (s source) alone(f py.Value) (c *cell, captures []string) {
	c = newCell(s.cell.front, s.cell.source, s.cell.file)
	c.kept = s.cell.kept
	c.top = c.enter(moduleScope, nil, s.cell.file.Body)
	for i, v := range s.cell.scopes[s.node].captures {
		own := c.top.declare(v.name)
		own.known, own.assigned = f.Captured()[i], true
	}
	c.nested(c.top, s.node)
	c.link(func(*scope, string) {})
	c.name()
	for _, v := range c.top.order {
		captures = append(captures, v.goName)
	}
	return c, captures
}

// write returns the value of a function literal, in which some names stand for other functions.
func (s source) write(literal string, calls map[string]any) any {
	var params []string
	var args []reflect.Value
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		params, args = append(params, fmt.Sprintf("%s %T", name, calls[name])), append(args, reflect.ValueOf(calls[name]))
	}
	code := fmt.Sprintf("%sfunc specialised(%s) any {\nreturn %s\n}", s.cell.mark(s.node), strings.Join(params, ", "), literal)
	f, key := s.cell.front, fmt.Sprintf("%p %s", s.cell, code)
	if f.written[key] == nil {
		formatted, _ := s.cell.assemble([]string{code})
		written, err := f.names.Write(s.cell.source, formatted, s.Dialect, map[string]string{"py": runtimePath, "strings": "strings"})
		if err != nil {
			panic(fmt.Errorf("this Python %s%w\n%s", foreign.Fault, err, formatted.Text))
		}
		f.written[key] = written
	}
	return reflect.ValueOf(f.written[key]).Call(args)[0].Interface()
}

const runtimePath = "github.com/gospark-shell/gospark/stdlib/py"

// declarations returns the columns of some values as parameters, or without their names as results.
func declarations(withNames bool, values ...value) string {
	var all []string
	for _, v := range values {
		for _, column := range v.columns() {
			all = append(all, map[bool]string{true: column.code + " "}[withNames]+goType(column.form))
		}
	}
	return "(" + strings.Join(all, ", ") + ")"
}

// specialised writes the function once.
func (c *cell) specialised(own *scope, params []typ) (signature, body string) {
	c.place = place{scope: own, bound: map[*variable]bool{}, temporaries: map[string]bool{}, result: givesColumns}
	c.special.calls = map[string]any{}
	var args []value
	block := own.node.Kids[1]
	body = c.capture(func() {
		for i, t := range params {
			args = append(args, named(c.temporary("in"), t))
			c.assign(&parse.Node{Kind: parse.Name, Text: own.order[i].name}, args[i])
		}
		if c.block(block); !ends(block) {
			c.line("return %s", c.columnsOf(nil))
		}
	})
	if !c.special.result.typed { // it only raises
		c.columnsOf(nil)
	}
	return declarations(true, args...) + " " + declarations(false, named("", c.special.result.typ)), c.capture(func() { c.declare(own.order) }) + body
}

// columnsOf returns what a return gives. That is None for nil.
func (c *cell) columnsOf(n *parse.Node) string {
	result, gives := c.special.result, c.special.gives
	if gives != nil && gives.form == boolean && n != nil {
		result.typ, result.typed = *gives, true
		return c.condition(n).code
	}
	v := c.operands(n)[0]
	switch {
	case gives == nil:
		return v.as(c.widen(result, asColumns(v.typ)))
	case gives.form == boolean:
		v = constant(false)
	}
	result.typ, result.typed = *gives, true
	return v.as(*gives)
}

// asColumns returns a type with each str and float in it plain.
func asColumns(t typ) typ {
	if t.class == py.StrClass || t.class == py.FloatClass {
		return plain(value{typ: t}.unbox().form)
	}
	parts := t.parts
	t.parts = nil
	for _, part := range parts {
		t.parts = append(t.parts, asColumns(part))
	}
	return t
}

// captured reads a variable whose value is known. A number or a str becomes a constant.
func (c *cell) captured(v *variable) value {
	switch known := v.known; {
	case known.Class() == py.BoolClass:
		return constant(known.Truth())
	case known.IsInt():
		return constant(known.Big())
	case known.IsFloat() && known.Float() > 0 && !math.IsInf(known.Float(), 0):
		return constant(known.Float())
	case known.IsStr() && py.Len(known) < 1000:
		return constant(known.Text())
	}
	return value{code: c.reference(v), typ: typeOfValue(v.known), still: true}
}

func (c *cell) tuple(items []value) value {
	v := value{typ: plain(tuple)}
	for _, item := range items {
		if item.form == texts || item.form == tuple && len(v.columns())+len(item.columns()) > mostColumns {
			item = item.box()
		}
		v.items, v.parts = append(v.items, item), append(v.parts, item.typ)
	}
	if len(items) > mostColumns {
		return v.box()
	}
	return c.held(v)
}

// specialCall specialises a function that is captured, if that needs no variable of its own.
func (c *cell) specialCall(n *parse.Node, args []value) (_ value, ok bool) {
	const deepest = 4
	f := c.scope.lookup(n.Kids[0].Text)
	if c.special == nil || n.Kids[0].Kind != parse.Name || f == nil || hasKeywords(n.Kids[1:]) || c.special.depth == deepest {
		return value{}, false
	}
	callee, ok := pyspark.SourceOf(c.front.names.Host(), f.known).(source)
	if !ok || slices.Contains(f.known.Captured(), f.known) {
		return value{}, false
	}
	var params []typ
	for _, arg := range args {
		params = append(params, arg.typ)
	}
	state := &special{depth: c.special.depth + 1}
	written := callee.specialise(f.known, params, state)
	if written == nil || state.cells || state.result.typ.form == texts {
		return value{}, false
	}
	name, codes := c.temporary(f.goName+"Of"), []string(nil)
	for _, arg := range args {
		codes = append(codes, arg.as(arg.typ))
	}
	c.special.calls[name] = written
	result := call(state.result.typ, name, codes...)
	if result.form != tuple {
		return result, true
	}
	parts := named(c.temporary("v"), result.typ)
	c.line("%s := %s\n%s = %[1]s", parts.as(parts.typ), result.code, strings.Repeat(", _", len(parts.columns()))[2:])
	return parts, true
}

// split is str.split where its list can be a slice.
func (c *cell) split(method string, all []value) (_ value, ok bool) {
	switch {
	case c.special == nil || method != "split" || all[0].class != py.StrClass:
	case len(all) == 1:
		return call(plain(texts), "py.Words", all[0].unbox().code), true
	case len(all) == 2 && all[1].form == text && all[1].literal && all[1].code != `""`:
		return call(plain(texts), "strings.Split", all[0].unbox().code, all[1].code), true
	}
	return value{}, false
}

// Convert implements pyspark.Source.
func (s source) Convert(from, to pyspark.Layout) any {
	row, t := named("in", typeOfLayout(from)), typeOfLayout(to)
	return s.write(fmt.Sprintf("func%s %s { return %s }", declarations(true, row), declarations(false, named("", t)), row.as(t)), nil)
}

// IsSum implements pyspark.Source.
func (s source) IsSum() bool {
	params, body := s.node.Kids[0].Kids, s.node.Kids[1].Kids
	if len(params) != 2 || len(body) != 1 || body[0].Kind != parse.Return || !body[0].Kids[0].Is(parse.Binary, "+") {
		return false
	}
	operands := body[0].Kids[0].Kids
	return operands[0].Is(parse.Name, params[0].Text) && operands[1].Is(parse.Name, params[1].Text)
}
