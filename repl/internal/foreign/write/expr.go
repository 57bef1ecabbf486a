package write

import (
	"go/token"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// exact returns an expression that has its type in Go by itself.
func (w *writer) exact(n *typed.Node) string {
	text, _ := w.expr(n, true)
	return text
}

// loose returns one that may rely on where it stands for its type, as 1 does.
func (w *writer) loose(n *typed.Node) string {
	text, _ := w.expr(n, false)
	return text
}

// operand returns an expression in parentheses unless it binds at least as tightly as asked.
func (w *writer) operand(n *typed.Node, exact bool, least int) string {
	text, precedence := w.expr(n, exact)
	if precedence < least {
		return "(" + text + ")"
	}
	return text
}

const (
	unary   = token.UnaryPrec
	primary = token.HighestPrec
)

// expr returns an expression and how tightly it binds. Statements become a function that is called at once.
func (w *writer) expr(n *typed.Node, exact bool) (string, int) {
	switch {
	case n.Op == typed.If && n.Args[1].Harmless() && n.Args[2].Harmless() && !n.Type.Is(kind.Unit):
		name := "rt.If[" + w.typ(n.Type) + "]("
		if n.Type.Is(kind.String, kind.Double, kind.Boolean, kind.Tuple) {
			name = "rt.If("
		}
		return w.library(name) + w.loose(n.Args[0]) + ", " + w.loose(n.Args[1]) + ", " + w.loose(n.Args[2]) + ")", primary
	case n.Type.Is(kind.Unit) && n.Op > typed.Field, isCompound(n):
		if n.Jumps(typed.Return) != nil {
			panic("a return stands inside an expression; give that part a name first")
		}
		t := *n.Type
		t.Stored = t.Is(kind.Unit)
		return w.lambda(&typed.Node{Type: typed.Function(nil, &t), Args: []*typed.Node{n}}) + "()", primary
	}
	return w.bare(n, exact)
}

func (w *writer) bare(n *typed.Node, exact bool) (string, int) {
	switch n.Op {
	case typed.Const:
		return w.constant(n, exact)
	case typed.Ref:
		if n.Own {
			return w.library("*rt.Own(&") + n.Symbol.GoName + ")", unary
		}
		return n.Symbol.GoName, primary
	case typed.Field:
		return w.field(n), primary
	case typed.Build:
		return w.build(n)
	case typed.Binary:
		precedence, a, b := precedenceOf(n.Text), n.Args[0], n.Args[1]
		if n.Type.Is(kind.Boolean) && a.Is(typed.Counts) && (b.Is(typed.Counts) || b.Op == typed.Const) {
			a, b = asCounted(a), asCounted(b)
		}
		return w.operand(a, false, precedence) + " " + n.Text + " " + w.operand(b, false, precedence+1), precedence
	case typed.Unary:
		return n.Text + w.operand(n.Args[0], true, primary), unary
	case typed.Convert:
		return w.convert(n, exact)
	case typed.Show:
		return w.library("rt.String(") + w.exact(asCounted(n.Args[0])) + ")", primary
	case typed.Call:
		return w.call(n)
	case typed.Apply:
		return w.operand(n.Args[0], true, primary) + "(" + w.list(n.Args[1:], w.loose) + ")", primary
	case typed.Method:
		return w.operand(n.Args[0], true, primary) + "." + n.Symbol.GoName + "(" + w.list(n.Args[1:], w.loose) + ")", primary
	case typed.Finally:
		return w.finally(n), primary
	}
	return w.lambda(n), primary
}

func precedenceOf(op string) int {
	for tok := token.ADD; tok <= token.GEQ; tok++ {
		if tok.String() == op {
			return tok.Precedence()
		}
	}
	return token.LowestPrec
}

// list joins expressions with commas. Where the source starts a new line, so does it.
func (w *writer) list(args []*typed.Node, each func(*typed.Node) string) string {
	var out strings.Builder
	for i, arg := range args {
		if i > 0 && arg.Line > args[i-1].Line && args[i-1].Line > 0 {
			out.WriteString(",\n" + Marker(arg.Line))
		} else if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(each(arg))
	}
	return out.String()
}

func (w *writer) constant(n *typed.Node, exact bool) (string, int) {
	var text string
	switch v := n.Value.(type) {
	case nil:
		return w.zero(n.Type, exact)
	case string:
		return strconv.Quote(v), primary
	case bool:
		return strconv.FormatBool(v), primary
	case float64:
		text, exact = w.fraction(v, n.Type), n.Type.Is(kind.Float)
	case int64:
		text = strconv.FormatInt(v, 10)
		if n.Type.Is(kind.Char) && !utf16.IsSurrogate(rune(v)) {
			text = strconv.QuoteRune(rune(v))
		}
	}
	switch {
	case exact && !n.Type.Is(kind.GoInt):
		return w.typ(n.Type) + "(" + text + ")", primary
	case strings.HasPrefix(text, "-"):
		return text, unary
	}
	return text, primary
}

func (w *writer) fraction(x float64, t *typed.Type) string {
	switch {
	case math.IsNaN(x):
		return w.library("math.NaN()")
	case math.IsInf(x, 0):
		return w.library("math.Inf(" + strconv.Itoa(int(math.Copysign(1, x))) + ")")
	case x == 0 && math.Signbit(x):
		return w.library("math.Copysign(0, -1)")
	}
	bits := 64
	if t.Is(kind.Float) {
		bits = 32
	}
	text := strconv.FormatFloat(x, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (w *writer) zero(t *typed.Type, exact bool) (string, int) {
	name := w.typ(t)
	switch {
	case t.Is(kind.Unit):
		return name + "{}", primary
	case t.Is(kind.String):
		return `""`, primary
	case !t.Nullable() || t.Class != nil && !t.Class.HasNil():
		return "*new(" + name + ")", unary
	case !exact:
		return "nil", primary
	case strings.HasPrefix(name, "*"):
		name = "(" + name + ")"
	}
	return name + "(nil)", primary
}

func (w *writer) field(n *typed.Node) string {
	of := n.Args[0]
	switch {
	case n.Symbol != nil:
		return w.operand(of, true, primary) + "." + n.Symbol.GoName
	case of.Op == typed.Ref && w.spread[of.Symbol] != nil:
		return w.spread[of.Symbol][n.Index].GoName
	}
	return w.operand(of, true, primary) + ".V" + strconv.Itoa(n.Index+1)
}

func (w *writer) build(n *typed.Node) (string, int) {
	t := n.Type
	call := func(name, first string) (string, int) {
		if len(n.Args) == 0 {
			name += "[" + w.types(t.Args) + "]"
		}
		return w.library("rt.") + name + "(" + strings.Trim(w.library(first)+", "+w.list(n.Args, w.exact), ", ") + ")", primary
	}
	switch {
	case t.Class != nil && len(t.Class.Init) > 0:
		return constructorName(t.Class) + "(" + w.list(n.Args, w.loose) + ")", primary
	case t.Class != nil && (t.Class.Parent == kind.Accumulator || len(t.Class.Fields) > len(n.Args)):
		return strings.Replace(w.typ(t), "*", "&", 1) + "{" + w.keyed(t.Class, n.Args) + "}", unary
	case t.Is(kind.Tuple):
		return call("T"+strconv.Itoa(len(t.Args)), "")
	case t.Is(kind.Option) && len(n.Args) == 0:
		return call("None", "")
	case t.Is(kind.Option):
		return call("Some", "")
	case t.Is(kind.Set, kind.MutableSet, kind.Map, kind.MutableMap):
		return call("New"+t.Kind.Immutable().Name, n.Text)
	case t.Is(kind.Iterator):
		return w.library("rt.Iterate([]") + w.typ(t.Args[0]) + "{" + w.list(n.Args, w.element) + "})", primary
	}
	each := w.element
	if t.Class != nil {
		each = w.loose
	}
	text := w.typ(t) + "{" + w.list(n.Args, each) + "}"
	if pointed, ok := strings.CutPrefix(text, "*"); ok {
		return "&" + pointed, unary
	}
	return text, primary
}

// element returns an element of a literal, which need not repeat its type.
func (w *writer) element(n *typed.Node) string {
	if n.Op == typed.Build && n.Type.Is(kind.Tuple) {
		return "{" + w.list(n.Args, w.loose) + "}"
	}
	if n.Op == typed.Build && n.Type.IsSlice() {
		return "{" + w.list(n.Args, w.element) + "}"
	}
	return w.loose(n)
}

func (w *writer) convert(n *typed.Node, exact bool) (string, int) {
	from, to := n.Args[0], n.Type
	switch {
	case (to.Is(kind.Any) || from.Type.As(to) != nil && to.IsAbstract()) && !exact:
		return w.expr(from, true)
	case to.Is(kind.Many) && from.Type.IsSlice() && typed.Same(from.Type.Args[0], to.Args[0]) && (!exact || from.Type.Is(kind.Array)):
		return w.expr(from, true)
	case to.Is(kind.Any), from.Type.As(to) != nil && to.IsAbstract(), to.Rank() > 0 && from.Type.Rank() > 0, to.IsSlice() && from.Type.IsSlice() && typed.Same(from.Type.Args[0], to.Args[0]):
		if to.Rank() > 0 {
			from = asCounted(from)
		}
		return w.typ(to) + "(" + w.exact(from) + ")", primary
	case from.Type.IsAbstract() && to.Class != nil, from.Type.Is(kind.Any) && to.Is(kind.Int, kind.Double, kind.String, kind.Boolean, kind.Char):
		return w.operand(from, true, primary) + ".(" + w.typ(to) + ")", primary
	}
	return w.library("rt.As[") + w.typ(to) + "](" + w.exact(from) + ")", primary
}

func (w *writer) finally(n *typed.Node) string {
	cleanup := w.lambda(&typed.Node{Type: typed.Function(nil, typed.Unit), Args: n.Args[1:]})
	return w.literal("()"+w.resultType(n.Type), func() {
		w.line("defer ", cleanup, "()")
		w.within(n.Args[0], w.returns(n.Type))
	}) + "()"
}
