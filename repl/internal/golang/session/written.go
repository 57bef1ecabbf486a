package session

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
)

// Write returns the one function that a cell declares, and lets nobody see that cell. It may be called while another runs.
// Besides its own names the function has only some packages, by their import paths.
func (s *Session) Write(c Cell, packages map[string]string) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	uses := map[string]*check.Decl{}
	for name, path := range packages {
		uses[name] = s.scope.Package(path)
	}
	r, err := s.enterWritten(c, uses)
	if err != nil {
		return nil, err
	}
	f := r.linked[0].Declared[0].Storage.Interface()
	r.uses, r.linked = s.references(uses), nil
	return f, nil
}

// wrap is host.Func.Wrap. It gives up on a function whose types no cell can name.
func (s *Session) wrap(f reflect.Value) any {
	callee := lower.LibraryFunc(s.library, f)
	if callee == nil || callee.Signature().Variadic() || callee.Signature().Results().Len() == 0 {
		return nil
	}
	if wrapper, done := s.wrappers.Load(callee); done {
		return wrapper
	}
	packages := map[string]string{}
	name := func(p *types.Package) string {
		alias := fmt.Sprint("p", len(packages))
		packages[alias] = p.Path()
		return alias
	}
	var params, args, results []string
	for v := range callee.Signature().Params().Variables() {
		args = append(args, fmt.Sprint("a", len(args)))
		params = append(params, args[len(args)-1]+" "+types.TypeString(v.Type(), name))
	}
	for v := range callee.Signature().Results().Variables() {
		results = append(results, types.TypeString(v.Type(), name))
	}
	source := fmt.Sprintf("func f(%s) (%s) { { return %s.%s(%s) } }", strings.Join(params, ", "), strings.Join(results, ", "), name(callee.Pkg()), callee.Name(), strings.Join(args, ", "))
	wrapper, _ := s.Write(Cell{Source: source}, packages)
	s.wrappers.Store(callee, wrapper)
	return wrapper
}
