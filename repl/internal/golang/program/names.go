package program

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/stdlib"
)

const (
	rddPath     = "github.com/gospark-shell/gospark/rdd"
	displayPath = "github.com/gospark-shell/gospark/display"
)

// names gives each declaration a name of its own, since a program cannot declare
// one twice, and decides which variables can stay inside main.
type names struct {
	of           map[*check.Decl]string
	global, read map[*check.Decl]bool
	preloaded    []*check.Decl
	imports      map[importKey]string
	written      map[string]bool // every identifier of the cells
	taken        map[string]bool
	labels       map[string]bool // of main
	makers       map[*check.Expression]Written
	hidesRDD     bool // a cell has the name of that package for something else
}

type importKey struct{ name, path string }

func nameAll(cells []Cell) *names {
	n := &names{of: map[*check.Decl]string{}, global: map[*check.Decl]bool{}, read: map[*check.Decl]bool{}, imports: map[importKey]string{},
		written: map[string]bool{}, labels: map[string]bool{}, makers: map[*check.Expression]Written{},
		taken: map[string]bool{"main": true, "init": true}}
	var units []*check.Unit
	var makers []*check.Decl
	for _, c := range cells {
		for _, u := range c.Units {
			units = append(units, u)
			n.survey(u, defers(c))
		}
		for _, written := range c.Written {
			n.survey(written.Unit, false)
			n.makers[written.Expression] = written
			makers = append(makers, written.Unit.Declared[0])
		}
	}
	n.spreadGlobals(units)
	for _, d := range n.preloaded {
		if !isFunction(d) {
			n.of[d] = n.claim(d.Name)
		}
	}
	// The first variable of a name keeps it, and the last type, function or method.
	for _, u := range units {
		for _, d := range u.Declared {
			if d.Kind == check.Var {
				n.of[d] = n.claim(d.Name)
			}
		}
	}
	n.nameOthers(units)
	for i, d := range makers {
		n.of[d] = n.claim(fmt.Sprint("expression", i+1))
	}
	return n
}

// survey notes what a unit refers to.
func (n *names) survey(u *check.Unit, inClosure bool) {
	for _, d := range u.Declared {
		n.global[d] = u.Body == nil || inClosure
	}
	assigned := map[ast.Expr]bool{}
	for _, item := range u.Items {
		for x := range ast.Preorder(item.Node()) {
			if stmt, ok := x.(*ast.AssignStmt); ok {
				for _, target := range stmt.Lhs {
					assigned[target] = true
				}
			}
			if stmt, ok := x.(*ast.IncDecStmt); ok {
				assigned[stmt.X] = true
			}
			if id, ok := x.(*ast.Ident); ok {
				n.written[check.Plain(id.Name)] = true
				_, isImport := u.Info.Defs[id].(*types.PkgName)
				n.hidesRDD = n.hidesRDD || check.Plain(id.Name) == "rdd" && u.Info.Defs[id] != nil && !isImport
				n.use(u, u.Info.Uses[id], !assigned[id])
			}
		}
	}
}

func (n *names) use(u *check.Unit, obj types.Object, read bool) {
	d := u.Decl(obj)
	switch {
	case obj == nil:
	case obj.Parent() == types.Universe:
		n.taken[obj.Name()] = true
	case d == nil:
	case d.Kind == check.Package:
		n.pkg(d.Name, obj.(*types.PkgName).Imported().Path())
	default:
		if d.Preloaded && !slices.Contains(n.preloaded, d) {
			n.preloaded = append(n.preloaded, d)
		}
		n.read[d] = n.read[d] || read
		n.global[d] = n.global[d] || u.Body == nil || d.Preloaded
	}
}

// spreadGlobals makes global all that a := declares beside a global, since it must become =.
func (n *names) spreadGlobals(units []*check.Unit) {
	for _, u := range units {
		if slices.ContainsFunc(u.Keep, func(d *check.Decl) bool { return n.global[d] }) {
			for _, d := range u.Declared {
				n.global[d] = true
			}
		}
	}
}

func (n *names) nameOthers(units []*check.Unit) {
	type method struct {
		receiver *check.Decl
		name     string
	}
	current := map[method]bool{}
	for _, u := range slices.Backward(units) {
		for _, d := range u.Declared {
			switch {
			case d.Kind == check.Var:
			case d.Kind != check.Method:
				n.of[d] = n.claim(d.Name)
			case current[method{u.Receiver(d), d.Name}]:
				n.of[d] = n.fresh(d.Name)
			default:
				n.of[d], current[method{u.Receiver(d), d.Name}] = d.Name, true
			}
		}
	}
}

// claim returns name if that is free. The packages that the program itself may
// come to need keep theirs.
func (n *names) claim(name string) string {
	if n.taken[name] || name == "rdd" || name == "display" {
		return n.fresh(name)
	}
	n.taken[name] = true
	return name
}

// fresh returns a name like the given one that stands nowhere in the cells.
func (n *names) fresh(name string) string {
	for i := 2; ; i++ {
		if candidate := fmt.Sprint(name, "_", i); !n.taken[candidate] && !n.written[candidate] {
			n.taken[candidate] = true
			return candidate
		}
	}
}

// pkg imports a package and returns its name.
func (n *names) pkg(name, importPath string) string {
	key := importKey{name, stdlib.ImportPath(importPath)}
	if n.imports[key] == "" {
		if n.imports[key] = name; n.taken[name] {
			n.imports[key] = n.fresh(name)
		}
		n.taken[name] = true
	}
	return n.imports[key]
}

// keepBlankImports keeps those, such as a driver's, that no use would bring back.
func (n *names) keepBlankImports(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		if spec := spec.(*ast.ImportSpec); spec.Name != nil && spec.Name.Name == "_" {
			importPath, _ := strconv.Unquote(spec.Path.Value)
			n.imports[importKey{"_", importPath}] = "_"
		}
	}
}

func (n *names) importBlock() string {
	var standard, others string
	byPath := func(a, b importKey) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.name, b.name)) }
	for _, key := range slices.SortedFunc(maps.Keys(n.imports), byPath) {
		line := fmt.Sprintf("%q\n", key.path)
		if name := n.imports[key]; name != path.Base(strings.TrimSuffix(key.path, "/v2")) {
			line = name + " " + line
		}
		if strings.Contains(key.path, ".") {
			others += line
		} else {
			standard += line
		}
	}
	if standard+others == "" {
		return ""
	}
	return "import (\n" + standard + "\n" + others + ")\n"
}

var usersType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("\x00\\.[\\pL\\pN_·]+")
})

// typeString writes a type of u with the program's names.
func (n *names) typeString(u *check.Unit, t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		switch {
		case p.Path() == check.Path:
			return "\x00"
		case strings.HasPrefix(p.Path(), rddPath):
			return n.pkg("rdd", rddPath)
		}
		return n.pkg(p.Name(), p.Path())
	})
	return usersType().ReplaceAllStringFunc(text, func(name string) string {
		if d := u.Decl(u.Package.Scope().Lookup(name[2:])); n.of[d] != "" {
			return n.of[d]
		}
		return n.pkg("rdd", rddPath) + "." + check.Plain(name[2:]) // Row, which no cell has named
	})
}
