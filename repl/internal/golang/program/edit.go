package program

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// text is an item and the changes to it.
type text struct {
	syntax.Item
	edits []edit
}

type edit struct {
	from, to token.Pos
	with     string
}

func (t *text) holds(pos token.Pos) bool {
	return pos >= t.Start && int(pos-t.Start) <= len(t.Text)
}

// has reports whether an identifier was typed, and not added by the checker.
func (t *text) has(id *ast.Ident) bool {
	name := check.Plain(id.Name)
	return name != "" && t.holds(id.Pos()) && strings.HasPrefix(t.Text[id.Pos()-t.Start:], name)
}

func (t *text) splice(from, to token.Pos, with string) {
	t.edits = append(t.edits, edit{from, to, with})
}

func (t *text) insert(at token.Pos, with string) { t.splice(at, at, with) }

func (t *text) replace(id *ast.Ident, name string) { t.splice(id.Pos(), check.End(id), name) }

// of returns the edited text of a node.
func (t *text) of(n ast.Node) string {
	if n == t.Node() {
		return t.between(n.Pos(), t.Start+token.Pos(len(t.Text)))
	}
	return t.between(n.Pos(), check.End(n))
}

func (t *text) between(done, end token.Pos) string {
	slices.SortStableFunc(t.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var b strings.Builder
	for _, e := range t.edits {
		if e.from >= done && e.to <= end {
			b.WriteString(t.Text[done-t.Start:e.from-t.Start] + e.with)
			done = e.to
		}
	}
	return b.String() + t.Text[done-t.Start:end-t.Start]
}

// edit returns an item with the changes that every part of the program needs.
func (w *writer) edit(u *check.Unit, item syntax.Item) *text {
	t := &text{Item: item}
	labels := map[types.Object]string{}
	ast.PreorderStack(item.Node(), nil, func(n ast.Node, parents []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if slices.Contains(u.Unused, n.Pos()) {
				t.excuse(n, parents)
			} else if name := w.rename(u, n, labels); name != "" && t.has(n) {
				t.replace(n, name)
			}
		case *ast.CallExpr:
			w.spellOut(u, t, n, w.Inferred(u, n.Lparen))
		}
		return true
	})
	for _, e := range slices.Backward(u.Edits) { // one within another comes after it
		if t.holds(e.From) {
			w.writeOut(t, e)
		}
	}
	return t
}

// writeOut puts in the text what the shell has put in the place of an argument.
func (w *writer) writeOut(t *text, e check.Edit) {
	with := e.With
	if e.Expression != nil {
		var given []string
		maker := w.makers[e.Expression]
		for i, each := range e.Expression.Given {
			if given = append(given, t.between(e.From+token.Pos(each.From), e.From+token.Pos(each.To))); maker.Params[i].Shared {
				given[i] = "&" + given[i]
			}
		}
		made := w.of[maker.Unit.Declared[0]] + "(" + strings.Join(given, ", ") + ")"
		if e.Let.IsValid() {
			t.edits = slices.Insert(t.edits, 0, edit{e.Let, e.Let, ".Let(" + e.With + ", " + made + ")"}) // before those of later arguments
		} else {
			with = made
		}
	}
	t.edits = slices.DeleteFunc(t.edits, func(inner edit) bool { return inner.from >= e.From && inner.from < e.To })
	t.splice(e.From, e.To, with)
}

// rename returns the name that an identifier has in the program, or "" for its own.
func (w *writer) rename(u *check.Unit, id *ast.Ident, labels map[types.Object]string) string {
	switch obj := cmp.Or(u.Info.Uses[id], u.Info.Defs[id]).(type) {
	case nil:
		return ""
	case *types.PkgName:
		return w.pkg(check.Plain(obj.Name()), obj.Imported().Path())
	case *types.Label:
		if labels[obj] == "" && u.Body != nil {
			if labels[obj] = obj.Name(); w.labels[obj.Name()] {
				labels[obj] = w.fresh(obj.Name())
			}
			w.labels[obj.Name()] = true
		}
		return labels[obj]
	case *types.Var:
		if t := obj.Type(); obj.Embedded() {
			if p, ok := t.(*types.Pointer); ok {
				t = p.Elem()
			}
			if named, ok := t.(*types.Named); ok {
				return w.of[u.Decl(named.Obj())]
			}
		}
		return w.of[u.Decl(obj)]
	default:
		return w.of[u.Decl(obj)]
	}
}

// spellOut says in the text what the shell read from the source of a call's functions.
func (w *writer) spellOut(u *check.Unit, t *text, call *ast.CallExpr, inferred Inferred) {
	next := 0
	for _, pick := range inferred.Picks {
		i := functionAmong(u, call.Args[next:], pick.Parameters)
		if i < 0 {
			break
		}
		if pick.Columns != nil {
			t.insert(call.Args[next+i].Pos(), w.pkg("rdd", rddPath)+".Using(")
			defer t.insert(check.End(call.Args[next+i]), ", "+quotedList(pick.Columns)+")") // outside any Serial
		}
		next += i + 1
	}
	for _, i := range inferred.Serial {
		if i < len(call.Args) {
			t.insert(call.Args[i].Pos(), w.pkg("rdd", rddPath)+".Serial(")
			t.insert(check.End(call.Args[i]), ")")
		}
	}
	if len(inferred.Columns) > 0 {
		t.splice(call.Rparen, call.Rparen+1, ").Named("+quotedList(inferred.Columns)+")")
	}
}

func quotedList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

// functionAmong returns the index of the first argument that is a function with so
// many parameters, or that is an interface and so may be one; else -1.
func functionAmong(u *check.Unit, args []ast.Expr, parameters int) int {
	return slices.IndexFunc(args, func(arg ast.Expr) bool {
		t := u.Info.TypeOf(arg)
		if t == nil {
			return false
		}
		signature, isFunc := t.Underlying().(*types.Signature)
		return isFunc && signature.Params().Len() == parameters || types.IsInterface(t)
	})
}

// excuse mends a variable or label that the compiler would reject as unused.
func (t *text) excuse(id *ast.Ident, parents []ast.Node) {
	use := "\n_ = " + check.Plain(id.Name) + ";"
	for i, parent := range slices.Backward(parents) {
		switch parent := parent.(type) {
		case *ast.LabeledStmt:
			t.splice(id.Pos(), parent.Stmt.Pos(), "")
		case *ast.BlockStmt, *ast.CaseClause:
			t.insert(parents[i+1].End(), use)
		case *ast.CommClause:
			t.insert(max(parent.Colon+1, parents[i+1].End()), use)
		case *ast.IfStmt:
			t.insert(parent.Body.Lbrace+1, use)
		case *ast.ForStmt:
			t.insert(parent.Body.Lbrace+1, use)
		case *ast.RangeStmt:
			t.insert(parent.Body.Lbrace+1, use)
		case *ast.SwitchStmt:
			t.excuseInSwitch(parent.Body, use)
		case *ast.TypeSwitchStmt:
			t.excuseInSwitch(parent.Body, use)
		default:
			continue
		}
		return
	}
}

func (t *text) excuseInSwitch(body *ast.BlockStmt, use string) {
	if len(body.List) == 0 {
		t.insert(body.Lbrace+1, "default:"+use)
	} else {
		t.insert(body.List[0].(*ast.CaseClause).Colon+1, use)
	}
}
