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
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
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
	// Writes names the variables that an earlier function for it has turned out to write. It must have those themselves, and no copies.
	Writes []string
}

// Scope is what the session has declared.
type Scope interface {
	// Package returns nil if there is none with that import path.
	Package(path string) *check.Decl
	Library() *stdlib.Library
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
	params  []Param  // for each of Values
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
		t := &translator{Question: q, lessons: known, fset: token.NewFileSet(), params: make([]Param, len(q.Values))}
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
	t.refuseHuge()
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
