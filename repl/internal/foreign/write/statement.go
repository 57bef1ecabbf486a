package write

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// destination writes what is done with a value. It is never given an If or a Block.
type destination func(value *typed.Node)

// body writes n as the rest of a block of Go's.
func (w *writer) body(n *typed.Node, to destination) {
	if n.Op != typed.Block {
		w.statement(n, n, to)
		return
	}
	if w.comments(n.Before); w.counted(n, to) {
		return
	}
	for _, stmt := range n.Args {
		if stmt.Op == typed.Define && stmt.Symbol.Recursive {
			w.early[stmt.Symbol] = true
			w.line("var ", w.declare(stmt.Symbol, "f", n), " ", w.typ(stmt.Symbol.Type))
		}
	}
	last := len(n.Args) - 1
	for i := 0; i < last; i++ {
		if count := unpacking(n.Args[i:last]); count > 1 {
			w.unpack(n.Args[i:i+count], &typed.Node{Op: typed.Block, Args: n.Args[i+count:]})
			i += count - 1
		} else {
			w.statement(n.Args[i], &typed.Node{Op: typed.Block, Args: n.Args[i:]}, w.discard)
		}
	}
	w.body(n.Args[last], to)
}

// unpacking returns how many of the first statements only name the parts of other variables, as a pattern does.
func unpacking(stmts []*typed.Node) (count int) {
	const most = 4
	for i, stmt := range stmts[:min(len(stmts), most)] {
		if stmt.Op != typed.Let || stmt.Symbol.Global || len(stmt.Before) > 0 || stmt.After != "" || !isPart(stmt.Symbol.Value) ||
			stmt.Line != stmts[0].Line || slices.ContainsFunc(stmts[:i], func(let *typed.Node) bool { return countUses(stmt, let.Symbol).all > 0 }) {
			break
		}
		count++
	}
	return count
}

func isPart(n *typed.Node) bool {
	return n.Op == typed.Field || n.Op == typed.Call && n.Is(typed.Reads)
}

// unpack writes such statements as one.
func (w *writer) unpack(lets []*typed.Node, rest *typed.Node) {
	var names, values []string
	for _, let := range lets {
		values = append(values, w.exact(let.Symbol.Value))
	}
	for _, let := range lets {
		names = append(names, w.declare(let.Symbol, "value", rest))
	}
	w.line(Marker(lets[0].Line), strings.Join(names, ", "), " := ", strings.Join(values, ", "))
}

// statement writes n. Rest is the code from n to the end of its block.
func (w *writer) statement(n, rest *typed.Node, to destination) {
	before := n.Before
	if strings.HasSuffix(w.out.String(), "{\n") || w.out.Len() == 0 {
		before = slices.DeleteFunc(slices.Clone(before), func(text string) bool { return text == "" })
	}
	w.comments(before)
	text := w.capture(func() { w.bareStatement(n, rest, to) })
	if n.After != "" && text != "" && !strings.Contains(n.After, "\n") {
		text = strings.TrimSuffix(text, "\n") + " " + comment(n.After)[0] + "\n"
	}
	if text != "" {
		w.out.WriteString(Marker(firstLine(n)) + text)
	}
}

// firstLine returns where a statement starts. A chain of calls has the line of its last.
func firstLine(n *typed.Node) int {
	line := n.Line
	if n.Op == typed.Let {
		n = n.Symbol.Value
	}
	for ; n != nil && len(n.Args) > 0; n = n.Args[0] {
		if n.Op == typed.Call && n.Line > 0 {
			line = min(line, n.Line)
		}
	}
	return line
}

func (w *writer) bareStatement(n, rest *typed.Node, to destination) {
	switch n.Op {
	case typed.Block:
		bare := *n
		bare.Before = nil
		if !declaresAny(n) || countedLoop(n) != nil {
			w.body(&bare, to)
			return
		}
		w.braces("", &bare, to)
		w.line()
	case typed.If:
		w.conditional(n, to, true)
	case typed.Let:
		w.let(n.Symbol, rest)
	case typed.Define:
		w.define(n.Symbol, rest)
	case typed.Throw:
		w.line("panic(", w.exact(n.Args[0]), ")")
	case typed.Break:
		w.leave(n.Index)
	case typed.Return:
		w.body(n.Args[0], w.result)
		if returnsNothing(n.Args[0].Type) || w.emits {
			w.line("return")
		}
	default:
		to(n)
	}
}

// braces writes a header and a block, up to the closing brace.
func (w *writer) braces(header string, n *typed.Node, to destination) {
	w.line(header, "{")
	w.scoped(func() { w.body(n, to) })
	w.out.WriteString("}")
}

// header returns an expression as it can stand before a brace.
func (w *writer) header(text string) string {
	if strings.HasPrefix(text, w.library("rt.")) && strings.HasSuffix(text, "}") { // gofmt drops the parentheses of a generic literal
		return w.library("rt.Identity(") + text + ")"
	}
	if strings.Contains(text, "{") {
		return "(" + text + ")"
	}
	return text
}

// conditional writes an If. It leaves out the else after branches that all return.
func (w *writer) conditional(n *typed.Node, to destination, returned bool) {
	then := w.capture(func() { w.braces("if "+w.header(w.loose(n.Args[0]))+" ", n.Args[1], to) })
	w.out.WriteString(then)
	returned = returned && endsInReturn(then)
	switch otherwise := n.Args[2]; {
	case otherwise.Op == typed.If && len(otherwise.Before) == 0:
		w.out.WriteString(" else " + Marker(otherwise.Line))
		w.conditional(otherwise, to, returned)
	case returned && (!declaresAny(otherwise) || n.Args[1].Jumps(typed.Return) == nil):
		w.line()
		w.body(otherwise, to)
	default:
		text := w.capture(func() { w.braces(" else ", otherwise, to) })
		if text == " else {\n}" {
			text = ""
		}
		w.line(text)
	}
}

// endsInReturn reports whether the last statement of a block of Go's, up to its closing brace, starts and ends on a line with return.
func endsInReturn(block string) bool {
	plain, _ := unmarked(block, 0)
	return strings.HasPrefix(lastLine(strings.TrimSuffix(plain, "}")), "return ")
}

// declaresAny reports whether n declares a name for the code after it.
func declaresAny(n *typed.Node) bool {
	declares := func(n *typed.Node) bool { return n.Op == typed.Let || n.Op == typed.Define }
	return declares(n) || n.Op == typed.Block && (slices.ContainsFunc(n.Args, declares) || declaresAny(n.Args[len(n.Args)-1]))
}

func isCompound(n *typed.Node) bool {
	return n.Op == typed.If || n.Op == typed.Block || n.Op == typed.Throw || n.Op == typed.Return || n.Op == typed.Break
}

func (w *writer) let(s *typed.Symbol, rest *typed.Node) {
	value, assign := s.Value, " := "
	if s.Shared && s.Global && !s.Top {
		assign = " = "
	}
	jumps := value.Jumps(typed.Return) != nil || value.Jumps(typed.Break) != nil
	if !isCompound(value) || !jumps && (s.Name == "sc" || declares(value, s.Name)) || s.Top && w.uses(value, s.GoName, s) {
		text := w.exact(value)
		w.line(w.declare(s, "value", &typed.Node{Op: typed.Block, Args: following(rest)}), assign, text)
		return
	}
	if jumps && !s.Global && declares(value, s.Name) {
		s.Name = w.names.fresh(s.Name)
	}
	name := w.declare(s, "value", rest)
	if assign == " := " {
		w.line("var ", name, " ", w.typ(s.Type))
	}
	w.statement(value, value, w.assigning(name))
}

// following returns the statements of rest after its first.
func following(rest *typed.Node) []*typed.Node {
	if rest.Op != typed.Block {
		return nil
	}
	return rest.Args[1:]
}

func (w *writer) assigning(target string) destination {
	return func(value *typed.Node) { w.line(target, " = ", w.loose(value)) }
}

// define declares a variable of an object, or a function inside another.
func (w *writer) define(s *typed.Symbol, rest *typed.Node) {
	switch {
	case !s.Function:
		w.line("var ", s.GoName, " ", w.typ(s.Type))
	case w.early[s]:
		w.line(s.GoName, " = ", w.lambda(s.Value))
	default:
		w.line(w.declare(s, "f", rest), " := ", w.lambda(s.Value))
	}
}

// discard writes what computes a value for its effects alone.
func (w *writer) discard(n *typed.Node) {
	switch {
	case n.Op == typed.Assign:
		w.assignment(n)
	case n.Op == typed.While, n.Op == typed.Each:
		w.loop(n, 0)
	case n.Op == typed.Breakable:
		w.breakable(n)
	case n.Is(typed.Last):
		w.line(w.exact(n.Args[0]))
	case n.Op == typed.Echo:
		w.line(w.library("display.Show(rt.Shown("), w.exact(n.Args[0]), "))")
	case n.Op == typed.Convert && n.Type.Is(kind.Unit, kind.Any):
		w.statement(n.Args[0], n.Args[0], w.discard)
	case n.Op == typed.Call && n.Text == "": // it does nothing here
		for _, arg := range n.Args {
			if arg != nil && !arg.Type.HasTrait(kind.Silent) && !arg.Type.Is(kind.SparkContext) && arg.Effects() != 0 {
				w.statement(arg, arg, w.discard)
			}
		}
	case n.Harmless(), n.Type.Is(kind.Unit) && n.Is(typed.Reads):
	case n.Type.Is(kind.Unit):
		text, _ := w.bare(n, true)
		w.line(text)
	default:
		text := w.exact(n)
		if plain, _ := unmarked(text, 0); !isCall(plain) {
			text = "_ = " + text
		}
		w.line(text)
	}
}

// isCall reports whether an expression of Go's can stand as a statement.
func isCall(text string) bool {
	e, _ := parser.ParseExpr(text)
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return types.Universe.Lookup(fun.Name) == nil
	case *ast.SelectorExpr:
		return fun.Sel.Name != "Char" && fun.Sel.Name != "Conf"
	case *ast.ArrayType, *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr: // which may be conversions
		return false
	}
	return true
}

func (w *writer) assignment(n *typed.Node) {
	target, value := w.exact(n.Args[0]), n.Args[1]
	if value.Op == typed.Binary && len(value.Text) == 1 && !value.Type.Is(kind.Boolean) && value.Args[0].Op <= typed.Field && w.exact(value.Args[0]) == target {
		if one := value.Args[1].Value == any(int64(1)); one && strings.Contains("+-", value.Text) {
			w.line(target, value.Text, value.Text)
			return
		}
		w.line(target, " ", value.Text, "= ", w.loose(value.Args[1]))
	} else if isCompound(value) && n.Args[0].Op == typed.Ref && !n.Args[0].Own && !declares(value, n.Args[0].Symbol.Name) {
		w.statement(value, value, w.assigning(target))
	} else {
		w.assigning(target)(value)
	}
}

// declares reports whether n has a variable of its own with a name.
func declares(n *typed.Node, name string) (found bool) {
	n.Walk(func(part *typed.Node) bool {
		found = found || part.Op == typed.Let && part.Symbol.Name == name
		return !found
	})
	return found
}
