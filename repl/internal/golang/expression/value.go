package expression

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
)

// value is a part of the expression, as Go.
type value struct {
	node ast.Expr // as typed
	// The statements of setup come first. Code is then the value, unless a flag of missing is set.
	setup   []string
	missing []string
	code    string
	binds   int // the precedence of code

	typ      types.Type
	constant constant.Value
	isType   bool
	direct   bool          // code has no variable of the source's own, so it can be checked as it is
	object   types.Object  // the function that it names, if any
	held     reflect.Value // what it is, if it came with the question
	column   *column       // that it is, if any

	varies bool // from row to row
	risky  bool // computing it may panic
}

func (v *value) isNil() bool { return v.typ == types.Typ[types.UntypedNil] }

func (v *value) isMissing() string { return strings.Join(v.missing, " || ") }

func (v *value) isPresent() string { return "!" + strings.Join(v.missing, " && !") }

// ifPresent returns statements that run only if v is not missing.
func (v *value) ifPresent(statements ...string) []string {
	if len(v.missing) == 0 {
		return statements
	}
	return []string{when(v.isPresent(), statements...)}
}

// text returns the string that v is known to be.
func (v *value) text() (text string, known bool) {
	if v.constant != nil && v.constant.Kind() == constant.String {
		return constant.StringVal(v.constant), true
	}
	if v.held.Kind() == reflect.String {
		return v.held.String(), true
	}
	return "", false
}

func (v *value) typeName() string { return check.TypeString(types.Default(v.typ)) }

// at returns v as the value of another node.
func (v *value) at(node ast.Expr) *value {
	moved := *v
	moved.node = node
	return &moved
}

// atLeast returns the code, in parentheses unless it binds so tightly.
func (v *value) atLeast(binds int) string {
	if v.binds < binds {
		return "(" + v.code + ")"
	}
	return v.code
}

// derived returns a value that is made of others, and is missing where one of them is.
func derived(node ast.Expr, typ types.Type, code string, operands ...*value) *value {
	v := &value{node: node, typ: typ, code: code, binds: token.HighestPrec}
	for _, operand := range operands {
		v.setup, v.missing = slices.Concat(v.setup, operand.setup), union(v.missing, operand.missing)
		v.varies, v.risky = v.varies || operand.varies, v.risky || operand.risky
	}
	return v
}

func union(flags, others []string) []string {
	for _, flag := range others {
		if !slices.Contains(flags, flag) {
			flags = append(slices.Clip(flags), flag)
		}
	}
	return flags
}

// form is an operation: text, with an operand between each two pieces.
type form struct {
	pieces   []string
	operands []*value
	binds    int
}

// formOf makes one of a pattern that has a § for each operand.
func formOf(pattern string, binds int, operands ...*value) form {
	return form{strings.Split(pattern, "§"), operands, binds}
}

// asTyped returns the form that a node has in the expression.
func (t *translator) asTyped(node ast.Expr, binds int, operands ...*value) form {
	f, done := form{operands: operands, binds: binds}, t.offset(node.Pos())
	for _, operand := range operands {
		f.pieces, done = append(f.pieces, t.Text[done:t.offset(operand.node.Pos())]), t.offset(operand.node.End())
	}
	f.pieces = append(f.pieces, t.Text[done:t.offset(node.End())])
	return f
}

// write returns the operation's text, given that of each operand and the least that it must bind.
func (f form) write(operand func(i, binds int) string) string {
	var b strings.Builder
	for i := range f.operands {
		before, after := strings.TrimSpace(f.pieces[i]), strings.TrimSpace(f.pieces[i+1])
		binds := f.binds
		if before != "" && after != "" && strings.Contains("([{,:", before[len(before)-1:]) && strings.Contains(")]},:", after[:1]) {
			binds = token.LowestPrec
		} else if before != "" {
			binds = min(binds+1, token.HighestPrec)
		}
		b.WriteString(f.pieces[i] + operand(i, binds))
	}
	return b.String() + f.pieces[len(f.operands)]
}

// apply checks an operation as Go would, and returns its value.
func (t *translator) apply(node ast.Expr, f form) *value {
	checked, object := t.check(node, f)
	v := derived(node, checked.Type, f.write(func(i, binds int) string { return f.operands[i].atLeast(binds) }), f.operands...)
	v.binds, v.constant, v.isType, v.object = f.binds, checked.Value, checked.IsType(), object
	v.direct = !slices.ContainsFunc(f.operands, func(operand *value) bool { return !operand.direct })
	if v.constant == nil && v.typ != nil && !v.isNil() {
		v.typ = types.Default(v.typ)
	}
	return v
}

// check checks an operation on stand-ins, which have its operands' types and their text in messages.
func (t *translator) check(node ast.Expr, f form) (types.TypeAndValue, types.Object) {
	var typed []string
	standIns := map[string]*value{}
	text := f.write(func(i, binds int) string {
		operand := f.operands[i]
		if operand.direct {
			return operand.atLeast(binds)
		}
		t.standIns++
		name := fmt.Sprint("ǁ", t.standIns, "ǁ")
		if operand.constant != nil {
			t.unit.Package.Scope().Insert(types.NewConst(token.NoPos, t.unit.Package, name, operand.typ, operand.constant))
		} else {
			t.unit.Package.Scope().Insert(types.NewVar(token.NoPos, t.unit.Package, name, operand.typ))
		}
		standIns[name], typed = operand, append(typed, name, t.typed(operand.node))
		return name
	})
	tree, err := parser.ParseExprFrom(t.fset, "", text, parser.SkipObjectResolution)
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if err == nil {
		err = types.CheckExpr(t.fset, t.unit.Package, token.NoPos, tree, info)
	}
	if failure, ok := errors.AsType[types.Error](err); ok {
		at := node
		for name, operand := range standIns {
			if strings.HasPrefix(text[t.fset.Position(failure.Pos).Offset:], name) {
				at = operand.node
			}
		}
		message := strings.NewReplacer(append(typed, "(variable of ", "(value of ")...).Replace(failure.Msg)
		t.failWith(at, t.hint(f.operands), "%s", check.Worded(message))
	} else if err != nil {
		t.fail(node, "%v", err)
	}
	if selector, ok := tree.(*ast.SelectorExpr); ok {
		return info.Types[tree], info.Uses[selector.Sel]
	}
	id, _ := tree.(*ast.Ident)
	return info.Types[tree], info.Uses[id]
}

// hint guesses why Go has refused some operands.
func (t *translator) hint(operands []*value) string {
	for _, operand := range operands {
		if operand.column != nil && operand.column.WhyText != "" {
			return "It is text, because " + operand.column.WhyText
		}
		if operand.isBlank() {
			return "It has shown no value, so it counts as text. rdd.ColumnType gives it another type."
		}
		if text, known := operand.text(); known && slices.Contains(t.Columns.Names, text) {
			return fmt.Sprintf("In quotes it is just text. For the column, write %s.", spelling(text))
		}
		if operand.constant != nil && operand.typ == types.Typ[types.UntypedRune] {
			return "Text goes in double quotes."
		}
	}
	return ""
}

// spelling returns how an expression names a column.
func spelling(column string) string {
	if token.IsIdentifier(column) {
		return column
	}
	return fmt.Sprintf("Col(%q)", column)
}

// literal returns the value of code that has no operand.
func (t *translator) literal(node ast.Expr, code string) *value {
	return t.apply(node, form{pieces: []string{code}, binds: token.HighestPrec})
}

// library returns the value of a call of a function of a package.
func (t *translator) library(node ast.Expr, path, function string, args ...*value) *value {
	return t.apply(node, formOf(t.pkg(path)+"."+function+"("+strings.TrimSuffix(strings.Repeat("§, ", len(args)), ", ")+")", token.HighestPrec, args...))
}

// converted returns v as another type of number.
func (t *translator) converted(v *value, to types.Type) *value {
	if types.Identical(v.typ, to) {
		return v
	}
	converted := derived(v.node, to, t.typeText(to)+"("+v.code+")", v)
	if v.constant != nil {
		converted.constant = v.constant
	}
	return converted
}

// stored returns v in a variable, so that its code can be used several times.
func (t *translator) stored(v *value) *value {
	if v.constant != nil || token.IsIdentifier(v.code) {
		return v
	}
	stored := derived(v.node, v.typ, t.fresh("v"), v)
	if len(v.missing) == 0 {
		stored.setup = append(stored.setup, stored.code+" := "+v.code)
	} else {
		stored.setup = slices.Concat(stored.setup, []string{"var " + stored.code + " " + t.typeText(v.typ)}, v.ifPresent(stored.code+" = "+v.code))
	}
	return stored
}

// canLift reports whether v can be computed once, before any row.
func (t *translator) canLift(v *value) bool {
	return !v.varies && len(v.setup)+len(v.missing) == 0 && (t.guarded == 0 || !t.Lazy)
}

// lifted moves v to the outer function, if it is the same for every row and worth that.
func (t *translator) lifted(v *value) *value {
	if !t.canLift(v) || v.constant != nil || v.isType || v.isNil() || token.IsIdentifier(v.code) {
		return v
	}
	lifted := derived(v.node, v.typ, t.fresh("v"))
	t.first(lifted.code + " := " + v.code)
	return lifted
}

// first adds statements to the outer function.
func (t *translator) first(statements ...string) {
	t.once, t.eager = append(t.once, statements...), t.eager || t.guarded > 0
}

// settled is lifted for a value that anything may be done with.
func (t *translator) settled(v *value) *value {
	if v.typ == nil || !isFixed(v.typ) {
		return v
	}
	return t.lifted(v)
}

// lazily translates what not every row computes.
func (t *translator) lazily(translate func() *value) *value {
	t.guarded++
	defer func() { t.guarded-- }()
	return translate()
}
