package session

import (
	"context"
	"go/ast"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/repl/internal/cell"
	"github.com/gospark-shell/gospark/repl/internal/lower"
	"github.com/gospark-shell/gospark/repl/internal/machine"
	"github.com/gospark-shell/gospark/repl/internal/syntax"
)

// Run runs one cell. If it fails it has declared nothing. When ctx ends it stops,
// with an error that is context.Canceled.
func (s *Session) Run(ctx context.Context, c Cell) (Result, error) {
	p, err := s.prepare(c)
	if err != nil {
		return Result{}, err
	}
	var out outcome
	err = s.supervise(ctx, func() *machine.Panic { return out.run(s.machine.NewCell(), p) })

	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.scope.Rollback()
		return Result{}, err
	}
	if out.done < len(p.units) { // a deferred call recovered a panic
		s.scope.RollbackFrom(p.units[out.done].Unit)
	}
	s.scope.Commit()
	return Result{Values: out.values, Bound: s.bound(p.units[:out.done], c.Keep), Main: p.main != nil}, nil
}

// prepared is a cell that is ready to run.
type prepared struct {
	units []*lower.Unit
	main  *machine.Function // to be called after them, or nil
}

func (s *Session) prepare(c Cell) (p prepared, err error) {
	parsed, err := s.files.Parse(syntax.Source{Name: c.Name, Line: c.Line, Text: c.Source})
	if err != nil {
		return p, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if err != nil {
			s.scope.Rollback()
		}
	}()
	checked, err := s.scope.Check(parsed, c.Keep)
	if err != nil {
		return p, err
	}
	for _, unit := range checked {
		u, err := s.linker.Link(unit)
		if err != nil {
			return p, err
		}
		p.units = append(p.units, u)
	}
	if main := uncalledMain(checked); main != nil {
		p.main = machine.ClosureOf(main.Storage).Function
	}
	return p, nil
}

// uncalledMain returns the func main that units declare, unless one of their statements names it.
func uncalledMain(units []*cell.Unit) (main *cell.Decl) {
	for _, u := range units {
		for _, d := range u.Declared {
			if d.Name == "main" && d.Kind == cell.Func && d.Storage.IsValid() && d.Storage.Type() == reflect.TypeFor[func()]() {
				main = d
			}
		}
		if stmt := u.Items[0].Stmt; stmt != nil && main != nil {
			for n := range ast.Preorder(stmt) {
				if id, ok := n.(*ast.Ident); ok && u.Decl(u.Info.Uses[id]) == main {
					return nil
				}
			}
		}
	}
	return main
}

// outcome is how far a cell came.
type outcome struct {
	done   int // the number of units that ran to their end
	values []any
}

func (o *outcome) run(c *machine.Cell, p prepared) *machine.Panic {
	for _, u := range p.units {
		pointers, ok := c.Run(u.Entry)
		if !ok {
			o.values = nil
			return c.End()
		}
		for i, d := range u.Keep {
			d.Storage.Elem().Set(reflect.ValueOf(pointers[i]).Elem())
		}
		o.done, o.values = o.done+1, nil
		for _, pointer := range pointers[:u.Values] {
			o.values = append(o.values, reflect.ValueOf(pointer).Elem().Interface())
		}
	}
	if p.main != nil {
		c.Run(p.main)
	}
	return c.End()
}

// bound returns the names that units declared or assigned, but for keep.
func (s *Session) bound(units []*lower.Unit, keep string) (bound []Binding) {
	seen := map[*cell.Decl]bool{}
	for _, u := range units {
		for _, d := range slices.Concat(u.Assigned, u.Declared) {
			if !seen[d] && s.scope.Lookup(d.Name) == d && (d.Name != keep || u.Values == 0) {
				seen[d], bound = true, append(bound, binding(d))
			}
		}
	}
	return bound
}
