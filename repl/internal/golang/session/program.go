package session

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/expression"
	"github.com/gospark-shell/gospark/repl/internal/golang/program"
	"github.com/gospark-shell/gospark/repl/internal/golang/syntax"
)

// Program returns cells that have run in this session as a Go program. The last
// bare value of a cell is shown, by the statement that show returns, unless its
// Keep is "_".
func (s *Session) Program(cells []Cell, show func(expr string) string) ([]byte, error) {
	replay, err := newSession(s.sc, nil, s.library)
	if err != nil {
		return nil, err
	}
	var checked []program.Cell
	replayed := map[cellKey][]*check.Decl{}
	for _, c := range cells {
		parsed, err := replay.files.Parse(syntax.Source{Name: c.Name, Line: c.Line, Text: c.Source})
		if err != nil {
			return nil, err
		}
		quiet := c.Keep == "_"
		if quiet {
			c.Keep = ""
		}
		units, err := replay.scope.Check(parsed, c.Keep)
		if err != nil {
			return nil, err
		}
		replay.scope.Commit()
		replayed[keyOf(c)] = declarations(units)
		checked = append(checked, program.Cell{Units: units, After: parsed.After, Quiet: quiet, Opens: c.Opens, Main: uncalledMain(units)})
	}
	for i, c := range cells {
		if checked[i].Written, err = s.writtenFor(replay, c, checked[i].Units, replayed); err != nil {
			return nil, err
		}
	}
	options := program.Options{Show: show, Master: "local[*]"}
	if sc, _ := s.sc.(*rdd.Context); sc != nil {
		options.Master = fmt.Sprintf("local[%d]", sc.DefaultParallelism())
	}
	byText := s.inferredByText()
	options.Inferred = func(u *check.Unit, pos token.Pos) program.Inferred {
		if len(byText) == 0 {
			return program.Inferred{}
		}
		return byText[replay.callText(u.Items, pos)]
	}
	return program.Write(checked, options)
}

// inferredByText lets a call be found again in a cell whose lines have moved.
func (s *Session) inferredByText() map[string]program.Inferred {
	s.mu.Lock()
	defer s.mu.Unlock()
	byText := map[string]program.Inferred{}
	for pos, inferred := range s.inferred {
		for _, r := range s.records {
			if text := s.callText(r.items, pos); text != "" {
				byText[text] = inferred
			}
		}
	}
	return byText
}

// callText returns the cell's name and the text of the call that opens at pos, or
// "" if that is not among the items.
func (s *Session) callText(items []syntax.Item, pos token.Pos) string {
	for _, item := range items {
		if pos < item.Start || int(pos-item.Start) >= len(item.Text) {
			continue
		}
		for n := range ast.Preorder(item.Node()) {
			if call, ok := n.(*ast.CallExpr); ok && call.Lparen == pos {
				return s.files.Set.Position(pos).Filename + " " + item.Text[call.Pos()-item.Start:call.End()-item.Start]
			}
		}
	}
	return ""
}

// operatorCalled notes what a call has learnt from the source of its functions.
func (s *Session) operatorCalled(pos token.Pos, args []reflect.Value, result any) {
	var found program.Inferred
	for i, arg := range args {
		if arg.Kind() != reflect.Interface || arg.Elem().Kind() != reflect.Func {
			continue
		}
		about := s.describe(arg.Elem())
		if about == nil {
			continue
		}
		if len(about.Writes) > 0 {
			found.Serial = append(found.Serial, i)
		}
		if r, ok := result.(*rdd.RDD); ok && namesAColumn(about.Results, r) {
			found.Columns = r.Columns()
		}
	}
	if found.Serial == nil && found.Columns == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, ok := s.inferred[pos]; ok { // it is in a loop or a function
		found.Serial = slices.Compact(slices.Sorted(slices.Values(append(found.Serial, earlier.Serial...))))
		if earlier.Serial != nil || earlier.Columns != nil {
			found.Columns = agreed(found.Columns, earlier.Columns)
		}
		found.Picks = earlier.Picks
	}
	s.inferred[pos] = found
}

func agreed(a, b []string) []string {
	if slices.Equal(a, b) {
		return a
	}
	return nil
}

// columnsPicked notes that a function of the operator being called picks columns
// by its parameters' names.
func (s *Session) columnsPicked(parameters int, names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pos, pick := s.machine.Site(), program.Pick{Parameters: parameters, Columns: names}
	found := s.inferred[pos]
	again := func(other program.Pick) bool { return other.Parameters == parameters }
	switch i := slices.IndexFunc(found.Picks, again); {
	case i < 0:
		found.Picks = append(found.Picks, pick)
	case !slices.Equal(found.Picks[i].Columns, names):
		found.Picks[i].Columns = nil // no one list serves every call, so the program will say so
	}
	s.inferred[pos] = found
}

// Titled returns a cell's values for showing. Rows that an action such as Take has
// just given become a table under their columns' names. It is for each cell to call.
func (s *Session) Titled(values []any) []any {
	var value any
	if len(values) == 1 {
		value = values[0]
	}
	if table, ok := s.engine.Titled(value); ok {
		return []any{table}
	}
	return values
}

func namesAColumn(results []string, r *rdd.RDD) bool {
	return slices.ContainsFunc(results, func(name string) bool {
		return name != "" && slices.ContainsFunc(r.Columns(), func(column string) bool { return strings.HasPrefix(column, name) })
	})
}

// writtenFor checks in replay the functions that were written here for the expressions of a cell.
func (s *Session) writtenFor(replay *Session, c Cell, units []*check.Unit, replayed map[cellKey][]*check.Decl) (all []program.Written, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for e, key := range expressions(c, units) {
		if e.Place == check.NamePlace {
			continue
		}
		forms := map[string]expression.Function{}
		for _, at := range s.sites {
			if at.key == key {
				maps.Copy(forms, at.forms)
			}
		}
		if len(forms) != 1 {
			return nil, unwritable(replay.files, e, len(forms))
		}
		for _, f := range forms {
			uses := replay.resolve(s.references(f.Uses), func(cell int) []*check.Decl { return replayed[keyOf(s.records[cell].Cell)] })
			unit, err := replay.checkWritten(Cell{Source: f.Text}, uses)
			if mistake, ok := errors.AsType[*syntax.Error](err); ok {
				return nil, replay.files.Errorf(e.Start, "this expression cannot be written with the cells that are being saved: %s", mistake.Message)
			} else if err != nil {
				return nil, err
			}
			all = append(all, program.Written{Expression: e, Unit: unit, Params: f.Params})
		}
	}
	return all, nil
}

func unwritable(files *syntax.Files, e *check.Expression, forms int) error {
	err := files.Errorf(e.Start, "this expression has been used for columns or values of different kinds, so no one Go function can be written for it")
	err.Hint = "Write a function in its place, or save the cells as a script: :save x.gos"
	if forms == 0 {
		err.Message = "this expression has not been used yet, so the types of its columns are not known"
		err.Hint = "Run it once, or save the cells as a script: :save x.gos"
	}
	return err
}
