package write

import (
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// call fills in the template of a call of the library.
func (w *writer) call(n *typed.Node) (string, int) {
	if i := slices.Index(n.Names, strings.TrimPrefix(n.Text, "$")); i >= 0 && !n.Args[i].Task {
		return w.expr(n.Args[i], true)
	}
	var out string
	for rest := n.Text; rest != ""; {
		before, after, found := strings.Cut(rest, "$")
		out += w.library(before)
		if !found {
			break
		}
		var name, form string
		name, rest = word(after)
		if next, ok := strings.CutPrefix(rest, ":"); ok {
			form, rest = word(next)
		}
		delimited := (out == "" && rest == "" || strings.HasSuffix(out, "= ") || strings.ContainsAny(lastByte(strings.TrimSuffix(out, " ")), "([{,:")) &&
			(rest == "" || strings.ContainsAny(rest[:1], ")]},"))
		text := w.hole(n, name, form, delimited)
		switch {
		case text == "" && delimited:
			out = strings.TrimSuffix(out, ", ")
			if strings.HasSuffix(out, "(") {
				rest = strings.TrimPrefix(rest, ", ")
			}
		case name == "this" && out == "":
			text += chainMark
		}
		out += text
	}
	return chained(n, w.signed(n, out)), w.precedence(n)
}

func word(text string) (first, rest string) {
	end := strings.IndexFunc(text+" ", func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return text[:end], text[end:]
}

func lastByte(text string) string { return text[max(len(text)-1, 0):] }

// chainMark stands for a moment where the receiver of a call ends.
const chainMark = "\x03"

// chained gives an operator a line of its own, if the source does or it has a function and follows another.
func chained(n *typed.Node, text string) string {
	receiver, rest, found := strings.Cut(text, chainMark)
	if !found {
		return text
	}
	previous := n.Args[0]
	isTask := func(arg *typed.Node) bool { return arg != nil && arg.Task }
	if previous.Op == typed.Call && previous.Type.HasTrait(kind.Chained) && strings.HasPrefix(rest, ".") &&
		(previous.Line < n.Line || slices.ContainsFunc(n.Args, isTask) || slices.ContainsFunc(previous.Args, isTask)) {
		return receiver + ".\n" + Marker(n.Line) + rest[1:]
	}
	return receiver + rest
}

// precedence returns how tightly a template binds.
func (w *writer) precedence(n *typed.Node) int {
	depth, quoted := 0, false
	for _, r := range n.Text {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r == ' ' && depth == 0:
			return token.EQL.Precedence()
		}
	}
	if strings.ContainsAny(n.Text[:min(1, len(n.Text))], "!*&") {
		return unary
	}
	return primary
}

// hole returns what stands for $name:form. If it is not delimited, operators may follow it.
func (w *writer) hole(call *typed.Node, name, form string, delimited bool) string {
	i := slices.Index(call.Names, name)
	if i < 0 {
		return w.typeForm(call.Types[name], form)
	}
	arg := call.Args[i]
	switch {
	case arg == nil:
		return ""
	case form == "foreach":
		return w.foreach(arg)
	case arg.Task:
		return w.serial(arg, w.valueForm(call, arg, form))
	case form != "":
		return w.valueForm(call, arg, form)
	}
	// A constant takes its type from the other arguments, if there are any that have one.
	exact := call.Type.Rank() > 0 && !slices.ContainsFunc(call.Args, func(arg *typed.Node) bool { return arg != nil && arg.Op != typed.Const }) &&
		len(call.Types) > 0
	exact = exact || arg.Op == typed.Const && arg.Value == nil && len(arg.Type.Args) > 0 // nil would not tell Go the type arguments
	for _, t := range call.Types {
		exact = exact || t.IsAbstract() && arg.Type.IsAbstract() || t.Is(kind.Any, kind.Nothing, kind.Null) && arg.Type.Is(kind.Any, kind.Null)
	}
	if delimited {
		return w.operand(arg, exact, token.LowestPrec)
	}
	return w.operand(arg, arg.Op != typed.Convert || !arg.Type.Is(kind.Many), primary)
}

func (w *writer) valueForm(call, arg *typed.Node, form string) string {
	switch form {
	case "row", "map", "flatMap":
		return w.rowFunction(arg, form)
	case "partition":
		return w.partitionFunction(arg)
	case "func": // computed when it is called
		return w.lambda(&typed.Node{Type: typed.Function(nil, arg.Type), Args: []*typed.Node{arg}})
	case "int":
		return w.goInt(arg)
	case "ranges": // Spark takes 0 for 1
		if n, known := arg.Value.(int64); known && n != 0 {
			return w.loose(arg)
		}
		return w.library("max(") + w.goInt(arg) + ", 1)"
	case "index": // Go would not compile a negative constant
		if n, _ := arg.Value.(int64); n >= 0 {
			return w.loose(arg)
		}
		return w.library("rt.Identity(") + w.loose(arg) + ")"
	case "varying": // Go would work out a constant, and refuse it if it then overflows
		if !slices.ContainsFunc(call.Args, func(arg *typed.Node) bool { return arg.Op != typed.Const }) {
			return w.library("rt.Identity(") + w.exact(arg) + ")"
		}
		return w.loose(arg)
	case "order":
		if ascending, ok := arg.Value.(bool); ok {
			return map[bool]string{true: "Asc", false: "Desc"}[ascending]
		}
	case "own": // an ordering, unless it is the one that the type has by itself
		if arg.Op == typed.Call && len(arg.Args) == 0 && strings.HasPrefix(arg.Text, "rt.Compare[") {
			return ""
		}
	case "print":
		if arg.Op == typed.Show && printsAlike(arg.Args[0].Type) {
			return w.loose(asCounted(arg.Args[0]))
		}
	case "all", "elems": // as the last arguments of a variadic function; elems tell Go their type even if there are none
		if arg.Op == typed.Build && arg.Type.Args[0].Is(kind.Any) && !infersAny(call) {
			return w.list(arg.Args, w.loose)
		} else if arg.Op == typed.Build && (len(arg.Args) > 0 || form == "all") {
			return w.list(arg.Args, w.exact)
		}
		return w.loose(arg) + "..."
	case "rows":
		return w.rows(arg)
	case "range":
		return w.parallelRange(arg, w.hole(call, "numSlices", "int", true))
	}
	return w.exact(arg)
}

// infersAny reports whether Go has to infer any for a type parameter of a call. An argument of a narrower type would mislead it.
func infersAny(call *typed.Node) bool {
	for _, t := range call.Types {
		if t.Is(kind.Any) {
			return true
		}
	}
	return false
}

// printsAlike reports whether package fmt prints a value as the source's language does.
func printsAlike(t *typed.Type) bool {
	return t.Is(kind.Int, kind.Long, kind.GoInt, kind.Boolean, kind.Tuple, kind.Option, kind.List, kind.Vector) ||
		t.Class != nil && t.Class.Case && !t.Class.HasNil()
}

// asCounted returns a length, or a count of package rdd, as the int that it is before its conversion. It is
// for where the type does not matter. Anything else stays as it is.
func asCounted(n *typed.Node) *typed.Node {
	if !n.Is(typed.Counts) {
		return n
	}
	plain := *n
	plain.Type, plain.Facts, plain.Text = typed.Of(kind.GoInt), 0, n.Text[strings.IndexByte(n.Text, '(')+1:len(n.Text)-1]
	return &plain
}

// goInt returns a whole number as the int that package rdd takes. Anything else stays as it is.
func (w *writer) goInt(n *typed.Node) string {
	switch {
	case n.Op == typed.Convert && n.Type.Is(kind.Long) && n.Args[0].Type.Rank() > 0:
		return w.goInt(n.Args[0])
	case asCounted(n) != n:
		return w.loose(asCounted(n))
	case n.Op == typed.Const || n.Type.Rank() == 0 || n.Type.Is(kind.GoInt):
		return w.loose(n)
	}
	return "int(" + w.exact(n) + ")"
}

// typeForm returns a type or, for the other forms, the operator that gives a tuple the shape that an RDD keeps it in.
func (w *writer) typeForm(t *typed.Type, form string) string {
	switch {
	case form == "":
		return w.typ(t)
	case form == "names":
		return w.runtimeNames(t)
	case !t.Is(kind.Tuple):
		return ""
	case form == "columns":
		return ".Map(func(t " + w.typ(t) + ") (" + w.types(t.Args) + ") { return " + fieldList("t", t) + " })"
	}
	operator := map[string]string{"whole": ".Map(", "nested": ".MapValues("}[form]
	return operator + w.library(strings.Replace(typeName(t), "Tuple", "T", 1)) + "[" + w.types(t.Args) + "])"
}

// rows returns a slice as Parallelize takes it: tuples become rows.
func (w *writer) rows(slice *typed.Node) string {
	if !slice.Type.Args[0].Is(kind.Tuple) {
		return w.loose(slice)
	}
	written := slice.Op == typed.Build && len(slice.Args) > 0 && !slices.ContainsFunc(slice.Args, func(row *typed.Node) bool { return row.Op != typed.Build })
	if !written {
		return w.library("rt.Rows(") + w.loose(slice) + ")"
	}
	return "[]Row{" + w.list(slice.Args, func(row *typed.Node) string { return "{" + w.list(row.Args, w.exact) + "}" }) + "}"
}

// parallelRange returns the operator that makes an RDD of a range. One that may be long is not made in memory.
func (w *writer) parallelRange(r *typed.Node, partitions string) string {
	const short = 100_000
	if partitions != "" {
		partitions = ", " + partitions
	}
	b, ok := rangeOf(r)
	if ok {
		start, startKnown := b.start.Value.(int64)
		end, endKnown := b.end.Value.(int64)
		ok = !startKnown || !endKnown || max(end-start, start-end) > short
	}
	if !ok {
		return ".Parallelize(" + w.library("rt.Numbers(") + w.exact(r) + ")" + partitions + ")"
	}
	end, elem := w.goInt(b.end), w.typ(r.Type.Args[0])
	if b.inclusive {
		end += map[bool]string{true: "+1", false: "-1"}[b.step > 0]
	}
	step := w.loose(&typed.Node{Type: typed.Long, Value: b.step})
	return ".Range(" + w.goInt(b.start) + ", " + end + ", " + step + partitions + ").Map(func(i int) " + elem + " { return " + elem + "(i) })"
}
