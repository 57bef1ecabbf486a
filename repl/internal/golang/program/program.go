// Package program writes checked cells as one Go program. It edits the user's own
// text, so comments and layout stay.
package program

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/expression"
)

// Cell is a checked cell.
type Cell struct {
	Units []*check.Unit
	After string      // the comments that end it
	Quiet bool        // a last bare value is not shown
	Opens bool        // what it defers waits for the end of the program
	Main  *check.Decl // the function to call after it, or nil
	// Written has the function that gives each of its expressions, in their order.
	Written []Written
}

// Written is an expression, and the declaration of a function that takes its Given values and returns it.
type Written struct {
	*check.Expression
	Unit   *check.Unit
	Params []expression.Param
}

// Options are what the text of the cells does not say.
type Options struct {
	Master string
	// Show returns the statement that shows a value. It may use package display.
	Show func(expr string) string
	// Inferred returns what the shell found out at the operator call whose
	// opening parenthesis is at pos.
	Inferred func(u *check.Unit, pos token.Pos) Inferred
}

// Inferred is what a compiled program must say of an operator call.
type Inferred struct {
	Columns []string // that the result takes from a function's result names
	Serial  []int    // the arguments that write what they capture
	Picks   []Pick   // the functions whose parameters' names pick columns, in order
}

// Pick is a function that has so many parameters, and the columns that they pick.
type Pick struct {
	Parameters int
	Columns    []string
}

type writer struct {
	Options
	*names
	top, main strings.Builder
	last      *strings.Builder // that took the cell's last item
	final     *check.Unit      // the last of the program
}

// Write returns the cells as a formatted program.
func Write(cells []Cell, o Options) ([]byte, error) {
	w := &writer{Options: o, names: nameAll(cells)}
	w.prelude()
	if last := len(cells) - 1; last >= 0 && len(cells[last].Units) > 0 && cells[last].Main == nil {
		w.final = cells[last].Units[len(cells[last].Units)-1]
	}
	for _, c := range cells {
		w.cell(c)
	}
	return format.Source(fmt.Appendf(nil, "// This program was saved from gospark-shell.\npackage main\n\n%s\n%s\nfunc main() {\n%s\n}\n",
		w.importBlock(), &w.top, strings.TrimSpace(w.main.String())))
}

func (w *writer) prelude() {
	for _, d := range w.preloaded {
		switch rdd := w.pkg("rdd", rddPath); {
		case isFunction(d), d.Kind != check.Var && !w.hidesRDD:
			w.of[d] = rdd + "." + d.Name
		case d.Kind == check.Var:
			fmt.Fprintf(&w.top, "var %s = %s.MustContext(%[2]s.Config{Master: %q})\n\n", w.of[d], rdd, w.Master)
			fmt.Fprintf(&w.main, "defer %s.Stop()\n", w.of[d])
		default:
			fmt.Fprintf(&w.top, "%s %s = %s.%s\n\n", d.Kind, w.of[d], rdd, d.Name)
		}
	}
}

// isFunction reports whether a preloaded variable stands for a function of package rdd.
func isFunction(d *check.Decl) bool {
	_, ok := d.Object.Type().(*types.Signature)
	return ok
}

func (w *writer) cell(c Cell) {
	for _, written := range c.Written {
		w.declarations(written.Unit)
	}
	if w.last = nil; defers(c) {
		w.main.WriteString("func() {\n")
		defer w.main.WriteString("}()\n")
	}
	for i, u := range c.Units {
		if u.Body == nil {
			w.declarations(u)
		} else {
			w.statement(u, i == len(c.Units)-1 && !c.Quiet)
		}
	}
	if c.Main != nil {
		fmt.Fprintf(&w.main, "%s()\n", w.of[c.Main])
	}
	w.comment(&w.main, c.After)
}

// comment writes what stood before an item of b, or after the last item of a cell.
func (w *writer) comment(b *strings.Builder, gap string) {
	if remark, rest, _ := strings.Cut(gap, "\n"); w.last != nil && strings.HasPrefix(strings.Trim(remark, " \t;"), "//") {
		text := strings.TrimRight(w.last.String(), "\n")
		w.last.Reset()
		w.last.WriteString(text + " " + strings.Trim(remark, " \t;") + "\n")
		gap = rest
	}
	if gap = strings.TrimLeft(gap, " \t\r\n;"); gap != "" {
		b.WriteString("\n" + strings.TrimSpace(gap) + "\n")
	}
	w.last = b
}

// defers reports whether a cell has a top-level defer that waits for its own end.
func defers(c Cell) (found bool) {
	if c.Opens {
		return false
	}
	for _, u := range c.Units {
		if stmt := u.Items[0].Stmt; stmt != nil {
			ast.Inspect(stmt, func(n ast.Node) bool {
				_, deferred := n.(*ast.DeferStmt)
				_, literal := n.(*ast.FuncLit)
				found = found || deferred
				return !literal
			})
		}
	}
	return found
}

// declarations moves them to the top level, but leaves in main whatever they run.
func (w *writer) declarations(u *check.Unit) {
	var texts []*text
	var inits []string
	for _, item := range u.Items {
		t := w.edit(u, item)
		w.comment(&w.top, item.Before)
		switch decl := item.Decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil && decl.Name.Name == "init" {
				inits = append(inits, w.fresh("init"))
				t.replace(decl.Name, inits[len(inits)-1])
			}
		case *ast.GenDecl:
			if decl.Tok == token.IMPORT {
				w.keepBlankImports(decl)
				continue
			}
			if decl.Tok == token.VAR && !isConstant(u, decl) {
				texts = append(texts, t)
				w.declareVariables(u, t)
				continue
			}
		}
		w.top.WriteString(t.of(item.Decl) + "\n\n")
	}
	w.initialise(u, texts)
	for _, name := range inits {
		w.main.WriteString(name + "()\n")
	}
}

func isConstant(u *check.Unit, decl *ast.GenDecl) bool {
	for _, spec := range decl.Specs {
		for _, value := range spec.(*ast.ValueSpec).Values {
			if u.Info.Types[value].Value == nil {
				return false
			}
		}
	}
	return true
}

func (w *writer) declareVariables(u *check.Unit, t *text) {
	for _, d := range u.Declared {
		if d.Kind == check.Var && t.holds(d.Pos()) {
			w.declareVariable(u, d)
		}
	}
}

func (w *writer) declareVariable(u *check.Unit, d *check.Decl) {
	fmt.Fprintf(&w.top, "var %s %s\n\n", w.of[d], w.typeString(u, d.Object.Type()))
}

// initialise assigns, in Go's order, the variables that the texts declare.
func (w *writer) initialise(u *check.Unit, texts []*text) {
	for _, init := range u.Info.InitOrder {
		for _, t := range texts {
			if !t.holds(init.Rhs.Pos()) {
				continue
			}
			var targets []string
			for _, v := range init.Lhs {
				targets = append(targets, "_")
				if d := u.Decl(v); d != nil {
					targets[len(targets)-1] = w.of[d]
				}
			}
			fmt.Fprintf(&w.main, "%s = %s\n", strings.Join(targets, ", "), t.of(init.Rhs))
		}
	}
}

func (w *writer) statement(u *check.Unit, show bool) {
	item := u.Items[0]
	t := w.edit(u, item)
	w.comment(&w.main, item.Before)
	assign := ":="
	for _, d := range u.Declared {
		if w.global[d] {
			w.declareVariable(u, d)
			assign = "="
		}
	}
	switch stmt := item.Stmt.(type) {
	case *ast.ExprStmt:
		w.expression(u, t.of(stmt), assign, show)
	case *ast.AssignStmt:
		if stmt.Tok == token.DEFINE {
			t.splice(stmt.TokPos, stmt.TokPos+2, assign)
		}
		w.main.WriteString(t.of(stmt) + "\n")
	case *ast.BlockStmt:
		text := t.of(stmt)
		if u == w.final && !w.redeclares(u, stmt) {
			text = strings.TrimSpace(text[1 : len(text)-1])
		}
		w.main.WriteString(text + "\n")
	default:
		w.main.WriteString(t.of(stmt) + "\n")
	}
	for _, d := range u.Declared {
		if !w.global[d] && !w.read[d] {
			fmt.Fprintf(&w.main, "_ = %s\n", w.of[d])
		}
	}
}

// redeclares reports whether a block has the name of a variable of main among its own, and so needs its braces.
func (w *writer) redeclares(u *check.Unit, block *ast.BlockStmt) bool {
	for d, name := range w.of {
		if d.Kind == check.Var && !w.global[d] && u.Info.Scopes[block].Lookup(name) != nil {
			return true
		}
	}
	return false
}

// expression writes a bare expression, which the prompt shows and may keep.
func (w *writer) expression(u *check.Unit, expr, assign string, show bool) {
	values := make([]string, u.Values)
	for i := range values {
		values[i] = "_"
	}
	if len(u.Keep) > 0 {
		values[0] = w.of[u.Keep[0]]
	}
	switch {
	case u.Values == 0:
		w.main.WriteString(expr + "\n")
		return
	case u.Values == 1 && show && len(u.Keep) == 0:
		values[0] = expr
	case !show && len(u.Keep) == 0:
		fmt.Fprintf(&w.main, "%s = %s\n", strings.Join(values, ", "), expr)
	default:
		w.assignValues(u, values, expr, assign, show)
	}
	for i, value := range values {
		if !show {
			break
		}
		w.pkg("display", displayPath)
		if i > 0 && i == u.Values-1 && types.IsInterface(resultType(u, i)) { // a nil error is not shown
			fmt.Fprintf(&w.main, "if %s != nil {\n%s\n}\n", value, w.Show(value))
		} else {
			w.main.WriteString(w.Show(value) + "\n")
		}
	}
}

func resultType(u *check.Unit, i int) types.Type {
	return u.Info.Types[u.Items[0].Stmt.(*ast.ExprStmt).X].Type.(*types.Tuple).At(i).Type()
}

func (w *writer) assignValues(u *check.Unit, values []string, expr, assign string, show bool) {
	for i := range values {
		if values[i] == "_" && show {
			if values[i] = w.fresh("value"); assign == "=" {
				fmt.Fprintf(&w.main, "var %s %s\n", values[i], w.typeString(u, resultType(u, i)))
			}
		}
	}
	fmt.Fprintf(&w.main, "%s %s %s\n", strings.Join(values, ", "), assign, expr)
}
