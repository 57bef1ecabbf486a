package check

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/internal/spelling"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// maxErrors is the most errors that one message gives.
const maxErrors = 3

var hiddenNames = regexp.MustCompile(mark + `\d*`)

var mismatch = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`type (\S+\..+?)\) as (.+?) value`) })

// explain words the checker's errors, one for each line at fault.
func (u *Unit) explain(errs []types.Error) error {
	var worded []error
	lines := map[string]bool{}
	for _, e := range errs {
		site := u.scope.Files.Site(e.Pos)
		if lines[site] || len(worded) == maxErrors || site == "" && len(errs) > 1 {
			continue
		}
		lines[site] = true
		worded = append(worded, u.explainOne(e))
	}
	if len(worded) == 0 && len(errs) > 0 {
		return u.explainOne(errs[0])
	}
	return errors.Join(worded...)
}

// Worded returns a message of the checker's with the names that the user knows.
func Worded(message string) string {
	message = hiddenNames.ReplaceAllStringFunc(message, func(suffix string) string {
		if suffix == mark {
			return ""
		}
		return " (old)"
	})
	return strings.NewReplacer(`"`+module+`rdd/internal/rdd".`, "rdd.", `"`+module+`rdd".`, "rdd.").Replace(message)
}

func (u *Unit) explainOne(e types.Error) *syntax.Error {
	message := Worded(e.Msg)
	err := u.scope.Files.Errorf(e.Pos, "%s", message)
	if strings.Contains(message, " (old)") {
		err.Hint = "A type marked (old) has been declared again since. What was made with it keeps it: run those cells again."
	}
	if m := mismatch().FindStringSubmatch(message); m != nil && m[1] == m[2] || stdlib.ImportPath(message) != message {
		err.Hint = "Its package has been imported again since. What was made with the old one keeps it: run those cells again."
	}
	id, selector := u.identifierAt(e.Pos)
	switch {
	case id == nil:
	case id.Name == "_" || strings.HasPrefix(id.Name, "_") && selector != nil && strings.Trim(id.Name, "_0123456789") == "":
		err.Hint = syntax.FunctionHint
	case selector != nil && strings.Contains(message, "undefined"):
		u.explainMember(err, selector)
	case strings.HasPrefix(message, "undefined: "):
		u.explainName(err, id)
	}
	if strings.HasPrefix(message, "cannot use _ as") {
		err.Hint = syntax.FunctionHint
	}
	if strings.HasPrefix(message, "max (built-in) must be called") || strings.HasPrefix(message, "min (built-in) must be called") {
		err.Hint = "Put it in a function, as in func(a, b int) int { return " + message[:3] + "(a, b) }."
	}
	if call, place := u.operatorAt(e.Pos); call != "" && place == NamePlace && id != nil && strings.HasPrefix(message, "cannot use "+id.Name+" (") {
		err.Hint = fmt.Sprintf("%s is your %s. For a column of that name, write Col(%[1]q).", id.Name, kindName(u.Info.Uses[id]))
	}
	hintOwnAggregate(err, message)
	u.hintDistinct(err, e.Pos)
	return err
}

func kindName(obj types.Object) string {
	return map[Kind]string{Var: "variable", Const: "constant", Func: "function"}[KindOf(obj)]
}

const module = "github.com/gospark-shell/gospark/"

// identifierAt returns the identifier at pos in the new code, and the selector
// expression whose member it is, if any.
func (u *Unit) identifierAt(pos token.Pos) (*ast.Ident, *ast.SelectorExpr) {
	for _, decl := range u.code {
		for n := range ast.Preorder(decl) {
			if selector, ok := n.(*ast.SelectorExpr); ok && selector.Sel.Pos() == pos {
				return selector.Sel, selector
			}
			if id, ok := n.(*ast.Ident); ok && id.Pos() == pos && !strings.HasPrefix(id.Name, mark) {
				return id, nil
			}
		}
	}
	return nil, nil
}

var foreignNames = map[string]string{
	"True": "true", "False": "false", "None": "nil", "null": "nil", "spark": "sc",
	"Int": "int", "Long": "int64", "Double": "float64", "double": "float64", "float": "float64",
	"String": "string", "str": "string", "Boolean": "bool", "Println": "fmt.Println", "printf": "fmt.Printf",
	"Seq": "a slice, such as []int{1, 2}", "Array": "a slice, such as []int{1, 2}",
}

var foreignMembers = map[string]string{
	"split": "strings.Split(s, sep) or strings.Fields(s)", "lower": "strings.ToLower(s)", "toLowerCase": "strings.ToLower(s)",
	"upper": "strings.ToUpper(s)", "toUpperCase": "strings.ToUpper(s)", "strip": "strings.TrimSpace(s)", "trim": "strings.TrimSpace(s)",
	"length": "len(x)", "size": "len(x)", "toInt": "strconv.Atoi(s)", "toString": "fmt.Sprint(x)", "mkString": "strings.Join(parts, sep)",
	"append": "append(xs, x)", "contains": "strings.Contains(s, part) or slices.Contains(xs, x)",
}

func (u *Unit) explainName(err *syntax.Error, id *ast.Ident) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(u.scope.names)), maps.Keys(Importable()))
	names = append(names, types.Universe.Names()...)
	for _, obj := range u.Info.Defs {
		if obj != nil && obj.Parent() != nil && obj.Parent().Contains(id.Pos()) {
			names = append(names, obj.Name())
		}
	}
	names = append(names, u.Package.Scope().Names()...)
	if u.explainInArgument(err, id) {
		return
	}
	if Importable()[id.Name] == nil && !u.assigns(id) && token.IsExported(id.Name) && hintForm(err, id.Name, names, aggregateForms()) {
		return
	}
	switch guess := nearest(id.Name, names); {
	case Importable()[id.Name] != nil:
		err.Message = fmt.Sprintf("%s is a package; name a member of it, as in %[1]s.Name", id.Name)
	case foreignNames[id.Name] != "":
		err.Message += "; did you mean " + foreignNames[id.Name] + "?"
	case guess != "":
		err.Message += "; did you mean " + guess + "?"
	case u.assigns(id):
		err.Message += "; declare it with :="
	}
}

// explainInArgument explains a name that was meant for a function or a column of an expression.
func (u *Unit) explainInArgument(err *syntax.Error, id *ast.Ident) bool {
	inExpression := slices.ContainsFunc(u.Expressions, func(e *Expression) bool { return e.Start <= id.Pos() && id.Pos() < e.End() })
	if inExpression || slices.Contains(Helpers(), id.Name) {
		return hintCall(err, id.Name)
	}
	switch call, place := u.operatorAt(id.Pos()); {
	case call == "":
	case place == NamePlace:
		err.Hint = call + " takes the name of a column, and no other expression: add a computed column with WithColumn first."
	case nearest(id.Name, slices.Collect(maps.Keys(u.scope.names))) == "":
		err.Hint = strings.ReplaceAll(columnForms()[call], "NAME", id.Name)
	}
	return err.Hint != ""
}

// operatorAt returns the innermost operator that has pos in an argument which is no function, and that argument's place.
func (u *Unit) operatorAt(pos token.Pos) (operator string, place Place) {
	holds := func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }
	for _, decl := range u.code {
		for n := range ast.Preorder(decl) {
			if isLiteral(n) && holds(n) {
				operator = ""
			}
			call, ok := n.(*ast.CallExpr)
			for i := 0; ok && i < len(call.Args); i++ {
				if name, places := u.operator(call); places != nil && holds(call.Args[i]) {
					operator, place = name, places(name, i)
				}
			}
		}
	}
	return operator, place
}

func (u *Unit) assigns(id *ast.Ident) bool {
	stmt, ok := u.Items[0].Stmt.(*ast.AssignStmt)
	return ok && stmt.Tok == token.ASSIGN && slices.Contains(stmt.Lhs, ast.Expr(id))
}

func (u *Unit) explainMember(err *syntax.Error, selector *ast.SelectorExpr) {
	var members []types.Object
	x, _ := selector.X.(*ast.Ident)
	if p, ok := u.Info.Uses[x].(*types.PkgName); ok {
		members = Exported(p.Imported())
		err.Message = fmt.Sprintf("package %s has no %s", p.Imported().Name(), selector.Sel.Name)
	} else if t := u.Info.Types[selector.X].Type; t != nil {
		members = Members(t)
		err.Message = fmt.Sprintf("%s has no field or method %s", TypeString(t), selector.Sel.Name)
		if x != nil && Importable()[x.Name] != nil {
			err.Hint = fmt.Sprintf("Here %s is a variable, which hides package %[1]s.", x.Name)
		}
		if types.IsInterface(t) && len(members) == 0 {
			err.Hint = "Say which type the value has first, as in v.(Sale)."
		}
	}
	var names []string
	for _, m := range members {
		if names = append(names, m.Name()); Plain(m.Name()) == selector.Sel.Name {
			err.Hint = "It embeds a type that has been declared again since: declare it again too."
		}
	}
	if slices.Contains(names, "ReduceByKey") && hintForm(err, selector.Sel.Name, names, methodForms()) {
		return
	}
	if guess := nearest(selector.Sel.Name, names); guess != "" {
		err.Message += "; did you mean " + guess + "?"
	} else if form := foreignMembers[selector.Sel.Name]; form != "" {
		err.Message += "; did you mean " + form + "?"
	}
}

// explainOrder adds a hint to an error about a name that a later item declares.
func explainOrder(err error, later []syntax.Item) error {
	e, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(e.Message, "undefined: "), ";")
	if slices.ContainsFunc(later, func(item syntax.Item) bool { return slices.Contains(declaredKeys(item.Decl), name) }) {
		e.Message, e.Hint = "undefined: "+name, "It is declared further down. Statements run in order, so move the declaration up."
	}
	return err
}

// Instead returns what was probably meant by a word that is none of some names, or "".
func Instead(word string, names []string) string {
	return cmp.Or(nearest(word, names), foreignNames[word], foreignMembers[word], functionForms()[strings.ToLower(word)])
}

// nearest returns the name that was probably meant by word, or "".
func nearest(word string, names []string) (best string) {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	want := fold(word)
	limit := min(2, utf8.RuneCountInString(want)/3)
	slices.Sort(names)
	for _, name := range names {
		if name == word || strings.Contains(name, mark) || len(name) > 4*(len(want)+2) {
			continue
		}
		if d := spelling.Distance(want, fold(name)); d <= limit {
			best, limit = name, d-1
		}
	}
	return best
}
