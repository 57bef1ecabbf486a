package session

import (
	"context"
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/repl/internal/golang/columns"
	"github.com/gospark-shell/gospark/repl/internal/golang/effect"
	"github.com/gospark-shell/gospark/repl/internal/golang/logic"
	"github.com/gospark-shell/gospark/repl/internal/golang/lower"
	"github.com/gospark-shell/gospark/repl/internal/golang/machine"
)

func (s *Session) describe(f reflect.Value) *host.Func {
	c := machine.ClosureOf(f)
	if c == nil && !s.library.HasBundles() {
		return nil
	} else if c == nil {
		if effects, ok := effect.OfImported(s.currentLinker(), f); ok {
			return &host.Func{Compiled: true, Results: s.resultNames(f), Writes: effects.Writes, Scratch: effects.Imported.Scratch, WritesArgs: effects.WritesArgs,
				Wrap: func() any { return s.wrap(f) }}
		}
		return nil
	}
	origin := c.Function.Origin
	effects := effect.Of(c)
	info := &host.Func{Name: origin.Unit.NameOf(origin.SSA), Params: origin.ParamNames(), Results: origin.ResultNames(), Reads: effects.Reads, Writes: effects.Writes,
		Scratch: effects.Imported.Scratch, Variables: effects.Variables, Shares: effects.Shares, WritesArgs: effects.WritesArgs, Pure: effects.Pure, Varies: effects.Varies, KeepsEmitted: effects.KeepsEmitted, Numbers: effects.Numbers}
	info.Logic = func() host.Logic { return logic.Of(c) }
	info.Loops = func(ctx context.Context) *host.Loops {
		loops, _ := columns.Loops(c, c.Loops(ctx, nil))
		return loops
	}
	if lower.IsUsers(origin.SSA) {
		info.Dialect = s.files.Spoken(origin.SSA.Pos()).Dialect
		info.Returns = returned(origin.SSA.Syntax())
		info.Site, info.Translated = s.files.Site(origin.SSA.Pos()), s.files.IsTranslation(origin.SSA.Pos())
	}
	return info
}

// returned gives what a function returns, if its body is just that and is simple.
func returned(function ast.Node) string {
	var body []ast.Stmt
	switch f := function.(type) {
	case *ast.FuncLit:
		body = f.Body.List
	case *ast.FuncDecl:
		body = f.Body.List
	}
	var results []string
	if len(body) == 1 {
		if stmt, ok := body[0].(*ast.ReturnStmt); ok {
			for _, result := range stmt.Results {
				results = append(results, types.ExprString(result))
			}
		}
	}
	if text := strings.Join(results, ", "); !strings.ContainsAny(text, "…·") && !strings.Contains(text, " literal)") {
		return text
	}
	return ""
}

func (s *Session) currentLinker() *lower.Linker {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.linker
}

// resultNames returns those of an imported function, unless it is a literal.
func (s *Session) resultNames(f reflect.Value) []string {
	if callee := lower.LibraryFunc(s.library, f); callee != nil {
		return machine.ResultNames(callee.Signature())
	}
	return nil
}
