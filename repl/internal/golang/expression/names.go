package expression

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
)

// names gives out the identifiers of the source. What was typed keeps its name if it can.
type names struct {
	uses    map[string]*check.Decl
	of      map[*check.Decl]string
	taken   map[string]bool
	written map[string]bool // in the expression, whose function literals may declare them
}

func newNames(root ast.Expr) names {
	n := names{uses: map[string]*check.Decl{}, of: map[*check.Decl]string{}, taken: map[string]bool{"init": true, "main": true, "_": true}, written: map[string]bool{}}
	for node := range ast.Preorder(root) {
		if literal, ok := node.(*ast.FuncLit); ok {
			for inner := range ast.Preorder(literal) {
				if id, ok := inner.(*ast.Ident); ok {
					n.written[id.Name] = true
				}
			}
		}
	}
	return n
}

// fresh returns a name like the wanted one that means nothing else.
func (n names) fresh(wanted string) string {
	name := wanted
	for i := 2; n.taken[name] || n.written[name] || types.Universe.Lookup(name) != nil || token.IsKeyword(name); i++ {
		name = fmt.Sprint(wanted, i)
	}
	n.taken[name] = true
	return name
}

// identifier makes one of a column's name or path.
func identifier(column string) string {
	name := strings.Join(strings.FieldsFunc(column, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
	if !token.IsIdentifier(name) {
		return "column_" + name
	}
	return name
}

// declared returns the name that stands for a declaration.
func (n names) declared(d *check.Decl) string {
	if n.of[d] == "" {
		n.of[d] = n.fresh(d.Name)
		n.uses[n.of[d]] = d
	}
	return n.of[d]
}

// pkg returns the name that stands for a package.
func (t *translator) pkg(path string) string {
	d := t.Scope.Package(path)
	if t.of[d] == "" {
		for _, name := range t.unit.Package.Scope().Names() { // the types that others need have names there too
			t.taken[name] = true
		}
		t.unit.Package.Scope().Insert(types.NewPkgName(token.NoPos, t.unit.Package, t.declared(d), d.Object.(*types.PkgName).Imported()))
	}
	return t.of[d]
}
