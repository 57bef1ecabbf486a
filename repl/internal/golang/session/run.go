package session

import (
	"context"
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/expression"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Run runs one cell. If it fails it has declared nothing. When ctx ends it stops,
// with an error that is context.Canceled.
func (s *Session) Run(ctx context.Context, c Cell) (Result, error) {
	defer s.begin(ctx)()
	parsed, err := s.parse(c)
	if err == nil {
		err = s.importFor(ctx, parsed)
	}
	if err != nil {
		return Result{}, err
	}
	r, err := s.prepare(c, parsed)
	if err != nil {
		return Result{}, err
	}
	s.noteChangesToImported(r)
	defer s.retire(r)
	if len(r.items) > 0 { // the job that shows a cell's value is that cell's, even if it calls no operator
		s.machine.SetSite(r.items[len(r.items)-1].Node().Pos())
	}
	var out outcome
	units, main := r.linked, r.main
	if err := s.supervise(func() *machine.Panic { return out.run(s.machine.NewCell(), units, main) }); err != nil {
		s.finish(r, 0)
		return Result{Changed: r.mayHaveChanged(int(out.done.Load()), s.scope.Cell)}, err
	}
	done := int(out.done.Load())
	s.finish(r, done)
	return Result{Values: out.values, Bound: s.bound(r.linked[:done], c.Keep), Main: r.main != nil}, nil
}

// record is a cell that has been checked.
type record struct {
	Cell
	items   []syntax.Item
	linked  []*lower.Unit     // until it has run
	numbers []int             // of its units
	main    *machine.Function // to be called after them, or nil
	ran     int               // how many of them have kept their declarations
	needs   []int             // the earlier records whose declarations it uses
	shared  bool              // it made a type or changed the methods of one

	declared []token.Pos
	uses     map[string]reference // nil unless it is the function of an expression
}

func (s *Session) parse(c Cell) (*syntax.Cell, error) {
	if err := goruntime.Check(); err != nil {
		return nil, err
	}
	parsed, err := s.files.Parse(syntax.Source{Name: c.Name, Line: c.Line, Text: c.Source, Origin: c.Origin})
	if err == nil && c.Typed {
		err = s.refuseLastDefer(parsed.Items)
	}
	return parsed, err
}

// prepare checks and lowers a cell. Unless it fails, finish must follow.
func (s *Session) prepare(c Cell, parsed *syntax.Cell) (*record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scope.Cell = len(s.records)
	checked, err := s.scope.Check(parsed, c.Keep)
	if err != nil {
		s.scope.Rollback()
		return nil, err
	}
	r := &record{Cell: c, items: parsed.Items}
	if err := s.enter(r, checked); err != nil {
		s.scope.Rollback()
		return nil, err
	}
	return r, nil
}

// enter links the units of a record, and makes it the last.
func (s *Session) enter(r *record, checked []*check.Unit) error {
	changes := s.linker.Changes()
	s.records = append(s.records, r)
	err := r.link(s.linker, checked)
	if r.shared = s.linker.Changes() != changes; err != nil {
		r.undo()
		return err
	}
	for _, d := range declarations(checked) {
		r.declared = append(r.declared, d.Pos())
	}
	for e, key := range expressions(r.Cell, checked) {
		s.sites[e.Start] = &site{Expression: e, key: key, compiled: map[string]reflect.Value{}, forms: map[string]expression.Function{}}
	}
	return nil
}

// refuseLastDefer refuses a defer that ends a cell. After defer w.Flush(), what later
// cells write would be lost.
func (s *Session) refuseLastDefer(items []syntax.Item) error {
	if len(items) == 0 {
		return nil
	}
	last, deferred := items[len(items)-1].Stmt.(*ast.DeferStmt)
	if !deferred {
		return nil
	}
	err := s.files.Errorf(last.Pos(), "a deferred call runs when its cell ends, so this one would run at once")
	err.Hint = "Make the call without defer when you are done, or put the rest of the work in this cell."
	return err
}

func (r *record) link(linker *lower.Linker, checked []*check.Unit) error {
	for _, unit := range checked {
		for d := range unit.Needs() {
			if !d.Preloaded {
				r.needs = append(r.needs, d.Cell)
			}
		}
		u, err := linker.Link(unit)
		if err != nil {
			return err
		}
		r.linked, r.numbers = append(r.linked, u), append(r.numbers, u.Number)
	}
	if main := uncalledMain(checked); main != nil {
		r.main = machine.ClosureOf(main.Storage).Function
	}
	return nil
}

// unitOf returns the number of the unit that made a function, or -1 if another cell did.
func (r *record) unitOf(fn *machine.Function) int {
	return slices.Index(r.numbers, fn.Origin.UnitNumber)
}

// retire lets go of a cell's code, and so of the variables that have lost their
// names and that no remaining function uses.
func (s *Session) retire(r *record) {
	s.native.Forget()
	s.mu.Lock()
	defer s.mu.Unlock()
	r.linked, r.main = nil, nil
}

func (r *record) undo() {
	for _, u := range slices.Backward(r.linked[r.ran:]) {
		u.Undo()
	}
}

// finish keeps the declarations of the first units of a cell. Only some have run
// if a deferred call recovered a panic.
func (s *Session) finish(r *record, ran int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.ran = ran; ran < len(r.linked) {
		r.undo()
		s.scope.RollbackFrom(r.linked[ran].Unit)
	}
	s.scope.Commit()
}

// uncalledMain returns the func main that units declare, unless one of their statements names it.
func uncalledMain(units []*check.Unit) (main *check.Decl) {
	for _, u := range units {
		for _, d := range u.Declared {
			if d.Name == "main" && d.Kind == check.Func && check.TypeString(d.Object.Type()) == "func()" {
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
	done   atomic.Int64 // the number of units that ran to their end; an abandoned cell may still add to it
	values []any
}

func (o *outcome) run(c *machine.Cell, units []*lower.Unit, main *machine.Function) *machine.Panic {
	for _, u := range units {
		pointers, ok := c.Run(u.Entry)
		if !ok {
			o.values = nil
			return c.End()
		}
		for i, d := range u.Keep {
			d.Storage.Elem().Set(reflect.ValueOf(pointers[i]).Elem())
		}
		o.done.Add(1)
		o.values = nil
		for _, pointer := range pointers[:u.Values] {
			o.values = append(o.values, reflect.ValueOf(pointer).Elem().Interface())
		}
	}
	if main != nil {
		c.Run(main)
	}
	return c.End()
}

// bound returns the names that units declared or assigned, but for keep.
func (s *Session) bound(units []*lower.Unit, keep string) (bound []Binding) {
	seen := map[*check.Decl]bool{}
	for _, u := range units {
		for _, d := range slices.Concat(u.Assigned, u.Declared) {
			if !seen[d] && s.scope.Lookup(d.Name) == d && (d.Name != keep || u.Values == 0) {
				seen[d], bound = true, append(bound, binding(d))
			}
		}
	}
	return bound
}

// Close says that no more cells will run.
func (s *Session) Close() {
	s.imports.cache.Leave()
	s.returnStreams()
}
