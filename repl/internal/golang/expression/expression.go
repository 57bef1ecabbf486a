// Package expression writes the Go function that an operator's argument such as qty > 5 stands for.
//
// It goes up the expression's tree. Each operation is checked by go/types, on stand-ins for its
// operands, so the rules and the messages are Go's wherever this package adds none. A value that
// may be missing has a flag, and what uses the value runs only while no flag is set. So
// id > 0 && (qty > limit || paid) becomes:
//
//	func expression(limit int) any {
//		return func(id, qty int, paid, noQty, noPaid bool) bool { return id > 0 && (!noQty && qty > limit || !noPaid && paid) }
//	}
//
// A column without which there can be no result, as id is here, needs no flag: the engine skips its
// missing values. The outer function takes the user's variables, and computes what is the same for every row.
package expression

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Question is an expression, at one call of its operator.
type Question struct {
	*check.Expression
	Values  []reflect.Value // of its Given
	Columns host.Columns
	Files   *syntax.Files
	Scope   Scope
	// Lazy keeps in the row's function what only some rows compute, even if it is the same for all.
	Lazy bool
}

// Scope is what the session has declared.
type Scope interface {
	// Package returns nil if there is none with that import path.
	Package(path string) *check.Decl
	// With returns a unit in which names stand for some declarations.
	With(uses map[string]*check.Decl) (*check.Unit, error)
	OriginOf(t reflect.Type) (lower.Origin, bool)
	// Names lists the user's top-level names.
	Names() []string
}

// translator is the writing of one function.
type translator struct {
	Question
	*lessons
	names
	fset     *token.FileSet // of root and of what is checked
	root     ast.Expr
	unit     *check.Unit // in whose package operations are checked
	standIns int

	columns []*column
	params  []string // for each of Values; empty while it is unused
	once    []string // the statements of the outer function
	made    made

	guarded   int    // how many conditions the present operation is under
	failed    string // the flag of the innermost Try, if any
	eager     bool
	contested bool // a name has been taken for a package's, and could be a column's
}

// lessons is what earlier tries at an expression have shown.
type lessons struct {
	atHand        []*check.Decl // the declarations that it needs
	required      []string      // the paths of the columns without which it has no result
	preferColumns bool          // to packages, where a name could mean either
}

// again is the panic with which a translator that has learnt something asks to start over.
type again struct{}

// Write returns the source for an expression, or a *syntax.Error that shows the expression as typed.
func Write(q Question) (Source, error) {
	known := new(lessons)
	for _, at := range slices.Sorted(maps.Keys(q.Names)) {
		if d := q.Names[at].Decl; d != nil && (!d.Preloaded || d.Kind == check.Package) {
			known.atHand = append(known.atHand, d)
		}
	}
	var first *syntax.Error
	for {
		t := &translator{Question: q, lessons: known, fset: token.NewFileSet(), params: make([]string, len(q.Values))}
		source, stop := t.try()
		switch stop := stop.(type) {
		case nil:
			return source, nil
		case again:
		case *syntax.Error:
			if first = cmp.Or(first, stop); !t.contested || known.preferColumns {
				return source, first
			}
			known.preferColumns = true
		default:
			panic(stop)
		}
	}
}

func (t *translator) try() (source Source, stop any) {
	defer func() { stop = recover() }()
	var err error
	if t.root, err = parser.ParseExprFrom(t.fset, "", t.Text, parser.SkipObjectResolution); err != nil {
		panic(t.Files.Errorf(t.Start, "%v", err))
	}
	t.names = newNames(t.root)
	for _, d := range t.atHand {
		t.declared(d)
	}
	if t.unit, err = t.Scope.With(t.uses); err != nil {
		t.fail(t.root, "%v", err)
	}
	t.all()
	return t.source(), nil
}

// require starts over if v is missing wherever some column is, since that column then needs no flag.
func (t *translator) require(v *value) *value {
	before := len(t.required)
	for _, c := range t.columns {
		if slices.Contains(v.missing, c.flag) {
			t.required = append(t.required, c.Path)
		}
	}
	if len(t.required) > before {
		panic(again{})
	}
	return v
}

// all translates the whole expression.
func (t *translator) all() {
	body := ast.Unparen(t.root)
	if call := t.callOf("As", body); call != nil {
		t.arity(call, 2, 2, `As(qty*price, "total")`)
		t.made.name, body = t.newName(call.Args[1]), ast.Unparen(call.Args[0])
	}
	if t.Place == check.ConditionPlace {
		v := t.certain(t.require(t.test(body, true)))
		t.refuseSteady(body, v, "condition")
		t.function(v, "bool", "")
		return
	}
	v := t.operand(body)
	if name, ok := t.asName(v); ok {
		t.made.columns = []word{name}
		return
	}
	if call := t.callOf("Trunc", body); call != nil {
		t.made.stem = t.unitOf(call.Args[1])
	}
	switch t.checkResult(body, t.require(v)); {
	case t.Place == check.ListPlace:
		t.function(v, t.typeText(v.typ), "nil")
	case len(v.missing) == 0:
		t.function(v, t.typeText(v.typ), "")
	default:
		flagged := *v
		flagged.code += ", false"
		t.function(&flagged, "("+t.typeText(v.typ)+", bool)", t.zero(v.typ)+", true")
	}
}

func (t *translator) newName(arg ast.Expr) word {
	v := t.operand(arg)
	name, _ := v.text()
	if name == "" {
		t.fail(arg, `As takes the new name in quotes, as in As(qty*price, "total")`)
	}
	return word{name, v.code}
}

// asName returns the name of a column, if the expression is just that column.
func (t *translator) asName(v *value) (name word, ok bool) {
	if v.column != nil && t.Place != check.ListPlace {
		return v.column.name, true
	}
	if v.varies || !isString(v.typ) || len(v.setup)+len(v.missing) > 0 {
		return name, false
	}
	text, known := v.text()
	if known && !t.Place.TakesName() && t.made.name.text != "" {
		_, _, err := t.Columns.Find(text)
		return word{text, v.code}, err == nil
	}
	if !known && t.Place.TakesName() {
		t.made.result = v.code
	}
	return word{text, v.code}, t.Place.TakesName()
}

func (t *translator) checkResult(body ast.Expr, v *value) {
	_, isList := v.typ.Underlying().(*types.Slice)
	switch _, isFunc := v.typ.Underlying().(*types.Signature); {
	case v.isNil():
		t.fail(body, "nil has no type, so it makes no column")
	case isFunc:
		t.failWith(body, "Call it, with the columns that it takes.", "%s is a function", t.typed(body))
	case t.Place == check.ListPlace && !isList:
		t.failWith(body, "For one row of each, use Map.", "%s needs a slice, and %s is %s", t.Operator, t.typed(body), v.typeName())
	case t.Place == check.KeyPlace || t.Place == check.KeyColumnPlace:
		t.refuseSteady(body, v, "key")
	}
}

func (t *translator) refuseSteady(body ast.Expr, v *value, role string) {
	if v.varies {
		return
	}
	hint := "Name a column without quotes, or with Col(name) if its name is in a variable."
	if v.constant != nil && isWhole(v.typ) && len(t.Columns.Names) > 0 {
		hint = fmt.Sprintf("A column goes by its name and not by its number, as in %s(%q).", t.Operator, t.Columns.Names[0])
	}
	t.failWith(body, hint, "%s uses no column, so this %s would be the same for every row", t.typed(body), role)
}

// mostColumns keeps a function within the parameters that Go's reflection allows.
const mostColumns = 60

// function writes that of one row. It returns ifMissing where v is.
func (t *translator) function(v *value, results, ifMissing string) {
	if len(t.columns) > mostColumns {
		t.failWith(t.root, "Compute it in parts with WithColumn, or Unpivot the columns and use Agg.", "an expression can use at most %d columns", mostColumns)
	}
	slices.SortStableFunc(t.columns, func(a, b *column) int { return int(a.first - b.first) })
	var params, flags []string
	for _, c := range t.columns {
		params, t.made.columns = append(params, c.param+" "+t.typeText(c.typ)), append(t.made.columns, c.name)
		if c.flag != "" {
			flags, t.made.gaps = append(flags, c.flag+" bool"), append(t.made.gaps, c.name)
		}
	}
	body := slices.Clone(v.setup)
	if len(v.missing) > 0 {
		body = append(body, when(v.isMissing(), "return "+ifMissing))
	}
	t.made.result = fmt.Sprintf("func(%s) %s {\n%sreturn %s\n}", strings.Join(append(params, flags...), ", "), results, lines(body), v.code)
	t.made.isFunc = true
}

func lines(statements []string) (text string) {
	for _, statement := range statements {
		text += statement + "\n"
	}
	return text
}

// when returns the statement that runs others if a condition holds.
func when(condition string, statements ...string) string {
	return "if " + condition + " {\n" + lines(statements) + "}"
}

// offset returns where a position of the tree is in the Text.
func (t *translator) offset(pos token.Pos) int { return int(pos) - 1 }

func (t *translator) typed(n ast.Node) string { return t.Text[t.offset(n.Pos()):t.offset(n.End())] }

func (t *translator) fail(at ast.Node, format string, args ...any) {
	t.failWith(at, "", format, args...)
}

func (t *translator) failWith(at ast.Node, hint, format string, args ...any) {
	panic(t.mistake(at.Pos(), hint, format, args...))
}

func (t *translator) mistake(at token.Pos, hint, format string, args ...any) *syntax.Error {
	err := t.Files.Errorf(t.Start+token.Pos(t.offset(at)), format, args...)
	err.Hint = hint
	return err
}

// attempt returns the mistake that translate finds, if any.
func attempt(translate func() *value) (v *value, mistake *syntax.Error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			var ok bool
			if mistake, ok = recovered.(*syntax.Error); !ok {
				panic(recovered)
			}
		}
	}()
	return translate(), nil
}
