package session

import (
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/known"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
	"github.com/gospark-shell/gospark/stdlib"
)

// Bindings returns what the user has declared, oldest first.
func (s *Session) Bindings() (bindings []Binding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.scope.Decls() {
		if !d.Preloaded && d.Kind != check.Package {
			bindings = append(bindings, binding(d))
		}
	}
	return bindings
}

func binding(d *check.Decl) Binding {
	b := member(d.Object)
	b.Name = d.Name
	switch obj := d.Object.(type) {
	case *types.Var:
		b.Value = d.Storage.Elem().Interface()
	case *types.Const:
		b.Value = constantValue(obj.Val())
	}
	return b
}

func constantValue(c constant.Value) any {
	if n, exact := constant.Int64Val(constant.ToInt(c)); exact && c.Kind() == constant.Int {
		return int(n)
	}
	switch c.Kind() {
	case constant.Bool, constant.String:
		return constant.Val(c)
	case constant.Complex:
		re, _ := constant.Float64Val(constant.Real(c))
		im, _ := constant.Float64Val(constant.Imag(c))
		return complex(re, im)
	}
	x, _ := constant.Float64Val(c)
	return x
}

func member(obj types.Object) Binding {
	b := Binding{Name: obj.Name(), Kind: string(check.KindOf(obj)), Type: check.TypeString(obj.Type())}
	switch obj := obj.(type) {
	case *types.TypeName:
		b.Type = check.TypeString(obj.Type().Underlying())
	case *types.Builtin, *types.Nil:
		b.Kind, b.Type = "builtin", ""
	case *types.PkgName:
		b.Type = obj.Imported().Path()
	case *types.Var:
		if obj.IsField() {
			b.Kind = "field"
		}
	}
	return b
}

// inspect checks an expression or a type. It runs nothing.
func (s *Session) inspect(expr string) (types.TypeAndValue, error) {
	parsed, err := s.files.Parse(syntax.Source{Text: expr})
	if err != nil {
		return types.TypeAndValue{}, err
	}
	if len(parsed.Items) != 1 {
		return types.TypeAndValue{}, errors.New("this is not one expression")
	}
	result, _, err := s.scope.Inspect(parsed.Items[0])
	return result, err
}

// TypeOf returns the type of an expression, or the definition of a type.
func (s *Session) TypeOf(expr string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, err := s.inspect(expr)
	switch {
	case err != nil:
		return "", err
	case result.IsVoid():
		return "no value", nil
	case result.IsType():
		return "type " + check.TypeString(result.Type.Underlying()), nil
	}
	return check.TypeString(result.Type), nil
}

// Members returns what can follow expr and a dot, or for "" every name in scope.
func (s *Session) Members(expr string) (members []Binding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	expr = strings.TrimSpace(expr)
	if expr == "" {
		return s.everyName()
	}
	var objects []types.Object
	if p := s.packageNamed(expr); p != nil {
		objects = check.Exported(p)
	} else if result, err := s.inspect(expr); err == nil && result.Type != nil {
		objects = check.Members(result.Type)
	}
	for _, obj := range objects {
		members = append(members, member(obj))
	}
	return members
}

func (s *Session) packageNamed(name string) *types.Package {
	if d := s.scope.Lookup(name); d != nil {
		if p, ok := d.Object.(*types.PkgName); ok {
			return p.Imported()
		}
	} else if paths := check.Importable()[name]; paths != nil {
		if p, err := s.library.Import(paths[0]); err == nil {
			return p.Types
		}
	}
	return nil
}

func (s *Session) everyName() []Binding {
	names := map[string]Binding{}
	for name, paths := range check.Importable() {
		names[name] = Binding{Name: name, Kind: string(check.Package), Type: paths[0]}
	}
	for _, name := range types.Universe.Names() {
		names[name] = member(types.Universe.Lookup(name))
	}
	for _, d := range s.scope.Decls() {
		b := member(d.Object)
		b.Name = d.Name
		names[d.Name] = b
	}
	return slices.SortedFunc(maps.Values(names), func(a, b Binding) int { return strings.Compare(a.Name, b.Name) })
}

// Documented returns the declaration and the comment of an imported package, or of a member of one. For any other name both are "".
func (s *Session) Documented(name string) (declaration, doc string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.packageNamed(name); p != nil && !slices.Contains(stdlib.Paths(), p.Path()) {
		return fmt.Sprintf("package %s (%s)", p.Name(), stdlib.ImportPath(p.Path())), s.library.Doc(p.Path(), "")
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || !s.library.HasBundles() {
		return "", ""
	}
	var obj, owner types.Object
	key := name[dot+1:]
	if p := s.packageNamed(name[:dot]); p != nil {
		obj = p.Scope().Lookup(key)
		owner = obj
	} else if result, err := s.inspect(name[:dot]); err == nil && result.Type != nil {
		obj, _, _ = types.LookupFieldOrMethod(result.Type, true, nil, key)
		if scope, method := known.Name(obj); method != "" && obj.Pkg() != nil {
			receiver := scope[strings.LastIndexByte(scope, '.')+1:]
			owner, key = obj.Pkg().Scope().Lookup(receiver), receiver+"."+method
		}
	}
	if owner == nil || !obj.Exported() || !s.library.IsOutlined(owner) {
		return "", ""
	}
	return declarationOf(obj), s.library.Doc(obj.Pkg().Path(), key)
}

// declarationOf leaves out the fields that a cell cannot name.
func declarationOf(obj types.Object) string {
	byName := func(p *types.Package) string { return p.Name() }
	structure, isStruct := obj.Type().Underlying().(*types.Struct)
	if _, isType := obj.(*types.TypeName); !isType || !isStruct {
		return types.ObjectString(obj, byName)
	}
	exported := slices.DeleteFunc(slices.Collect(structure.Fields()), func(f *types.Var) bool { return !f.Exported() })
	text := "type " + types.TypeString(obj.Type(), byName) + " " + types.TypeString(types.NewStruct(exported, nil), byName)
	if len(exported) < structure.NumFields() {
		text += " // and private fields"
	}
	return text
}
