package write

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// returns is the destination of a function's result.
func (w *writer) returns(t *typed.Type) destination {
	if returnsNothing(t) {
		return w.discard
	}
	return func(value *typed.Node) {
		if value.Type.Is(kind.Unit) {
			w.discard(value)
			value = &typed.Node{Type: typed.Unit}
		}
		w.line("return ", w.loose(value))
	}
}

// literal returns a function literal, on one line if it is short.
func (w *writer) literal(signature string, body func()) string {
	const longest = 96 // gofmt breaks one of more than 100
	text := w.capture(body)
	plain, _ := unmarked(text, 0)
	if strings.Count(plain, "\n") <= 1 && !strings.Contains(plain, "//") && len(signature)+len(plain) < longest {
		return "func" + signature + " { " + strings.TrimSuffix(text, "\n") + " }"
	}
	return "func" + signature + " {\n" + text + "}"
}

// params declares parameters, and returns their list.
func (w *writer) params(params []*typed.Symbol, body *typed.Node) string {
	var texts []string
	for i, p := range params {
		text := "_"
		if p.Name != "" || countUses(body, p).all > 0 {
			text = w.declare(p, paramName(params, i), body)
		}
		if i+1 == len(params) || w.typ(p.Type) != w.typ(params[i+1].Type) {
			text += " " + w.typ(p.Type)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

// paramName names a parameter that the source wrote as _.
func paramName(params []*typed.Symbol, i int) string {
	switch t := params[i].Type; {
	case len(params) > 1:
		return string(rune('a' + i%26))
	case t.Is(kind.String):
		return "s"
	case t.Is(kind.Char):
		return "c"
	case t.Is(kind.Tuple):
		return "t"
	case t.Elem() != nil:
		return "xs"
	}
	return "x"
}

// within writes the body of a function, whose result goes to a destination.
func (w *writer) within(body *typed.Node, to destination) { w.emittingWithin(body, to, false) }

// emittingWithin is within for a destination that may emit rows.
func (w *writer) emittingWithin(body *typed.Node, to destination, emits bool) {
	outer, outerEmits, loops := w.result, w.emits, w.loops
	w.result, w.emits, w.loops = to, emits, nil
	w.body(body, to)
	w.result, w.emits, w.loops = outer, outerEmits, loops
}

func (w *writer) lambda(f *typed.Node) (text string) {
	if called := onlyCalls(f); called != nil {
		return called.GoName
	}
	if name := onlyConverts(f); name != "" {
		return strings.TrimSpace(w.library(name))
	}
	w.scoped(func() {
		result := f.Type.Result()
		text = w.literal("("+w.params(f.Params, f.Args[0])+")"+w.resultType(result), func() { w.within(f.Args[0], w.returns(result)) })
	})
	return text
}

// onlyCalls returns the function that f does nothing but hand its parameters to, or nil.
func onlyCalls(f *typed.Node) *typed.Symbol {
	call := f.Args[0]
	if f.Op != typed.Lambda || call.Op != typed.Apply || call.Args[0].Op != typed.Ref || !call.Args[0].Symbol.Function || !typed.Same(call.Args[0].Type, f.Type) {
		return nil
	}
	if !slices.EqualFunc(call.Args[1:], f.Params, func(arg *typed.Node, p *typed.Symbol) bool { return arg.Op == typed.Ref && arg.Symbol == p }) {
		return nil
	}
	return call.Args[0].Symbol
}

// onlyConverts returns the library's function of a string that f does nothing but call, or "".
func onlyConverts(f *typed.Node) string {
	call := f.Args[0]
	name, ok := strings.CutSuffix(call.Text, "($this)")
	if !ok || f.Task || len(f.Params) != 1 || len(call.Types) > 0 || len(call.Args) != 1 || call.Args[0].Symbol != f.Params[0] ||
		call.Args[0].Op != typed.Ref || !f.Params[0].Type.Is(kind.String) || !strings.HasPrefix(name, "rt.Parse") && !strings.HasPrefix(name, "strings.") {
		return ""
	}
	return name + " "
}

// function declares a function, or a method of a class.
func (w *writer) function(of *typed.Class, s *typed.Symbol) {
	f, result := s.Value, s.Type.Result()
	w.scoped(func() {
		receiver := w.receiver(of)
		if s.Changes && !of.Pointer {
			receiver = strings.Replace(receiver, " ", " *", 1)
		}
		header := " " + receiver + s.GoName + "(" + w.params(f.Params, f.Args[0]) + ")" + w.resultType(result)
		w.line(Marker(f.Line), w.literal(header, func() { w.within(f.Args[0], w.returns(result)) }))
	})
}

type usage struct{ all, asFields int }

func countUses(n *typed.Node, s *typed.Symbol) (u usage) {
	n.Walk(func(part *typed.Node) bool {
		if part.Op == typed.Ref && part.Symbol == s {
			u.all++
		}
		if isFieldOf(part, s) {
			u.asFields++
		}
		return true
	})
	return u
}

func isFieldOf(n *typed.Node, tuple *typed.Symbol) bool {
	return n.Op == typed.Field && n.Symbol == nil && n.Args[0].Op == typed.Ref && n.Args[0].Symbol == tuple && !n.Args[0].Own
}

// asLambda returns a function as a literal that calls it, if it is not one.
func asLambda(f *typed.Node) *typed.Node {
	if f.Op == typed.Lambda {
		return f
	}
	call := &typed.Node{Op: typed.Apply, Type: f.Type.Result(), Args: []*typed.Node{f}}
	literal := &typed.Node{Op: typed.Lambda, Type: f.Type, Args: []*typed.Node{call}}
	for _, t := range f.Type.Params() {
		p := &typed.Symbol{Type: t}
		literal.Params, call.Args = append(literal.Params, p), append(call.Args, &typed.Node{Op: typed.Ref, Type: t, Symbol: p})
	}
	return literal
}

// rowParams declares the parameters of a function of an RDD's row, and returns their list and the rest
// of its body. A tuple that is only taken apart arrives as a parameter for each column.
func (w *writer) rowParams(f *typed.Node) (string, *typed.Node) {
	row, body := f.Params[0], f.Args[0]
	if u := countUses(body, row); !row.Type.Is(kind.Tuple) || u.all != u.asFields {
		return w.params(f.Params, body), body
	}
	columns := make([]*typed.Symbol, len(row.Type.Args))
	if body.Op == typed.Block {
		rest := *body
		rest.Args = slices.DeleteFunc(slices.Clone(body.Args), func(stmt *typed.Node) bool {
			names := stmt.Op == typed.Let && !stmt.Symbol.Mutable && isFieldOf(stmt.Symbol.Value, row) && columns[stmt.Symbol.Value.Index] == nil
			if names {
				columns[stmt.Symbol.Value.Index] = stmt.Symbol
			}
			return names
		})
		body = &rest
	}
	body.Walk(func(n *typed.Node) bool {
		if isFieldOf(n, row) && columns[n.Index] == nil {
			columns[n.Index] = &typed.Symbol{Name: columnName(len(columns), n.Index), Type: n.Type}
		}
		return true
	})
	for i, t := range row.Type.Args {
		if columns[i] == nil {
			columns[i] = &typed.Symbol{Type: t}
		}
		columns[i].GoName = ""
	}
	w.spread[row] = columns
	return w.params(columns, body), body
}

func columnName(count, i int) string {
	if count == 2 {
		return []string{"k", "v"}[i]
	}
	return "v" + strconv.Itoa(i+1)
}

// cells returns the values of a row's columns. A tuple that is not written out gets a variable first.
func (w *writer) cells(row *typed.Node) string {
	switch {
	case !row.Type.Is(kind.Tuple):
		return w.loose(row)
	case row.Op == typed.Build:
		return w.list(row.Args, w.loose)
	}
	name := w.operand(row, true, primary)
	if !row.Stable() {
		t := w.names.fresh("tuple")
		w.line(t, " := ", name)
		name = t
	}
	return fieldList(name, row.Type)
}

func fieldList(name string, t *typed.Type) string {
	if !t.Is(kind.Tuple) {
		return name
	}
	texts := make([]string, len(t.Args))
	for i := range texts {
		texts[i] = name + ".V" + strconv.Itoa(i+1)
	}
	return strings.Join(texts, ", ")
}

// rowFunction returns the function of an operator that takes a row. Form is row; map, whose result is a row
// too; or flatMap, whose results are rows.
func (w *writer) rowFunction(f *typed.Node, form string) (text string) {
	result := f.Type.Result()
	returnsTuple, emitsTuples := form == "map" && result.Is(kind.Tuple), form == "flatMap" && result.Args[0].Is(kind.Tuple)
	if !returnsTuple && !emitsTuples && (f.Op != typed.Lambda || onlyCalls(f) != nil) {
		return w.exact(f)
	}
	w.scoped(func() {
		whole := asLambda(f)
		params, body := w.rowParams(whole)
		signature, to := "("+params+")"+w.resultType(result), w.returns(result)
		switch {
		case returnsTuple:
			signature = "(" + params + ") (" + w.types(result.Args) + ")"
			to = func(row *typed.Node) { w.line("return ", w.cells(row)) }
		case emitsTuples:
			emit := w.names.fresh("emit")
			signature, to = "("+params+", "+emit+" func("+w.types(result.Args[0].Args)+"))", w.emitting(emit)
		}
		text = w.literal(signature, func() { w.emittingWithin(body, to, emitsTuples) })
		delete(w.spread, whole.Params[0]) // the function may stand in another place too
	})
	return text
}

// emitting is the destination of a slice or an iterator of rows.
func (w *writer) emitting(emit string) destination {
	return func(rows *typed.Node) {
		if rows.Is(typed.Iterates) {
			rows = rows.Args[0]
		}
		row, t := w.names.fresh("row"), rows.Type.Args[0]
		switch mapped := asMapped(rows); {
		case mapped != nil:
			f := mapped.Args[1]
			w.each(&typed.Node{Symbol: f.Params[0], Args: []*typed.Node{mapped.Args[0], f.Args[0]}}, func(row *typed.Node) { w.line(emit, "(", w.cells(row), ")") })
			return
		case rows.Op == typed.Build && (len(rows.Args) < 2 || !t.Is(kind.Tuple)):
			for _, each := range rows.Args {
				w.line(emit, "(", w.cells(each), ")")
			}
			return
		case rows.Type.Is(kind.Iterator) && !t.Is(kind.Tuple):
			w.line(w.library("rt.Drain("), w.exact(rows), ", ", emit, ")")
			return
		case rows.Type.Is(kind.Iterator):
			it := w.names.fresh("it")
			w.line("for ", it, " := ", w.header(w.exact(rows)), "; ", it, ".HasNext(); {\n", row, " := ", it, ".Next()")
		default:
			w.line("for _, ", row, " := range ", w.header(w.loose(rows)), " {")
		}
		w.line(emit, "(", fieldList(row, t), ")\n}")
	}
}

// asMapped returns the xs.map(f) that rows is, if each result can be emitted as soon as it is made, and else nil.
func asMapped(rows *typed.Node) *typed.Node {
	for rows.Op == typed.Convert && typed.Same(rows.Type.Elem(), cmp.Or(rows.Args[0].Type.Elem(), typed.Unit)) || rows.Is(typed.Renames) {
		rows = rows.Args[0]
	}
	if !rows.Is(typed.Maps) || rows.Args[1].Op != typed.Lambda || rows.Args[1].Type.Result().Is(kind.Unit) ||
		rows.Args[1].Args[0].Jumps(typed.Return) != nil || !rows.Type.Is(kind.Iterator) && rows.Args[1].Disturbs() {
		return nil
	}
	return rows
}

// partitionFunction returns the function of an operator that takes the iterators of partitions, after an index.
func (w *writer) partitionFunction(f *typed.Node) (text string) {
	f = asLambda(f)
	body, to := f.Args[0], destination(w.discard)
	w.scoped(func() {
		var params, starts []string
		for i, p := range f.Params {
			name, typ, value := w.names.fresh("index"), "int", "int32("
			if p.Type.Is(kind.Iterator) {
				name, typ, value = w.names.fresh("next"+strings.Repeat("Other", i-countIndexes(f))), "func() []"+w.typ(p.Type.Args[0]), w.library("rt.Pull(")
			}
			if countUses(body, p).all == 0 {
				name = "_"
			} else {
				starts = append(starts, w.declare(p, "rows", body)+" := "+value+name+")")
			}
			params = append(params, name+" "+typ)
		}
		if result := f.Type.Result(); result.Is(kind.Iterator) {
			emit := w.names.fresh("emit")
			params, to = append(params, emit+" func("+w.types(columns(result.Args[0]))+")"), w.emitting(emit)
		}
		text = w.literal("("+strings.Join(params, ", ")+")", func() {
			for _, start := range starts {
				w.line(start)
			}
			w.emittingWithin(body, to, true)
		})
	})
	return text
}

func countIndexes(f *typed.Node) int {
	if f.Params[0].Type.Is(kind.Iterator) {
		return 0
	}
	return 1
}

// foreach returns the call of Foreach. That runs on the driver, so a function that needs a task gets one for each partition.
func (w *writer) foreach(f *typed.Node) string {
	if f.Effects()&typed.InTask == 0 {
		return ".Foreach(" + w.rowFunction(f, "row") + ")"
	}
	f = asLambda(f)
	rows := &typed.Symbol{Name: "rows", Type: typed.Of(kind.Iterator, f.Params[0].Type)}
	loop := &typed.Node{Op: typed.Each, Type: typed.Unit, Symbol: f.Params[0], Args: []*typed.Node{{Op: typed.Ref, Type: rows.Type, Symbol: rows}, f.Args[0]}}
	whole := &typed.Node{Op: typed.Lambda, Type: typed.Function([]*typed.Type{rows.Type}, typed.Unit), Params: []*typed.Symbol{rows}, Args: []*typed.Node{loop}}
	return ".ForeachPartition(" + w.serial(f, w.partitionFunction(whole)) + ")"
}

// serial marks a function whose calls can be told apart, so that they come in Spark's order.
func (w *writer) serial(f *typed.Node, text string) string {
	if f.Effects()&(typed.Prints|typed.Shares) == 0 {
		return text
	}
	return w.library("rdd.Serial(") + text + ")"
}
