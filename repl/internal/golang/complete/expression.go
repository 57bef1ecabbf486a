package complete

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/golang/check"
	"github.com/gospark-shell/gospark/repl/internal/golang/lex"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// expressionRows returns the RDD whose columns the argument being typed may name, and false if it may name none.
func (c Completer) expressionRows(line partial) (expr string, ok bool) {
	if expr, ok := c.namedRows(line); ok && !line.isAfter("WithColumn", "Using") {
		return expr, true
	}
	for open := line.opener(len(line.tokens)); open >= 0; line, open = line.upTo(open), line.opener(open) {
		if slices.ContainsFunc(line.tokens[open:], func(t lex.Token) bool { return t.Kind == token.FUNC }) {
			break
		}
		if verb, isCall := line.openCall(); isCall && check.MethodPlace(verb.method, len(verb.earlier)) != check.NoPlace && verb.method != "Within" {
			return verb.receiver, true
		}
	}
	return "", false
}

// isAfter reports whether the innermost open call is of one of some names.
func (p partial) isAfter(names ...string) bool {
	open := p.opener(len(p.tokens))
	return p.kind(open-1) == token.IDENT && slices.Contains(names, p.tokens[open-1].Text)
}

// columnsAt offers the columns that start with what is typed, where an expression may name them.
func (c Completer) columnsAt(line partial, typed string) (candidates []completion.Candidate, inExpression bool) {
	expr, ok := c.expressionRows(line)
	if !ok {
		return nil, false
	}
	rows := c.Rows(expr)
	if rows == nil {
		return nil, false
	}
	candidates = Among(typed, columnCandidates(c.Parts(rows, ""))).Candidates
	for i, each := range candidates {
		if own, declared := c.declared(each.Text); !token.IsIdentifier(each.Text) || declared && each.Text == each.Label && own.Type != "*rdd.RDD" {
			candidates[i].Text = "Col(" + strconv.Quote(each.Label) + ")"
		}
	}
	return candidates, true
}

// declared returns the user's variable, constant or function of a name.
func (c Completer) declared(name string) (session.Binding, bool) {
	for _, m := range c.Members("") {
		if m.Name == name && slices.Contains([]string{"var", "const", "func"}, m.Kind) && name != "sc" && !session.IsPreloaded(name) {
			return m, true
		}
	}
	return session.Binding{}, false
}

// columnCandidates spells each column so that a name without quotes finds it.
func columnCandidates(columns []Column) (candidates []completion.Candidate) {
	for _, column := range columns {
		words := strings.FieldsFunc(column.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
		candidates = append(candidates, completion.Candidate{Text: strings.Join(words, "_"), Label: column.Name, Detail: column.Type, Kind: "field"})
	}
	return candidates
}

// afterColumn offers the parts and methods of an operand that uses columns.
func (c Completer) afterColumn(line partial, operand string) (candidates []completion.Candidate) {
	expr, ok := c.expressionRows(line)
	if !ok {
		return nil
	}
	probe := c.Rows(expr + ".Map(As(" + operand + `, "operand"), 0)`)
	if probe == nil || len(c.Parts(probe, "")) == 0 {
		return nil
	}
	candidates = columnCandidates(c.Parts(probe, "operand"))
	for _, m := range c.Members("(*new(" + c.Parts(probe, "")[0].Type + "))") {
		candidates = append(candidates, completion.Candidate{Text: m.Name, Detail: m.Type, Kind: m.Kind})
	}
	return candidates
}

// isExpression reports whether an argument is sure to be an expression that runs none of the user's code until a job does.
func (c Completer) isExpression(argument ast.Expr) bool {
	known := map[string]session.Binding{}
	for _, m := range c.Members("") {
		known[m.Name] = m
	}
	usesColumn, runs := false, false
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			m, isKnown := known[n.Name]
			usesColumn, runs = usesColumn || !isKnown, runs || m.Type == "*rdd.RDD" || m.Type == "*rdd.Context"
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.CallExpr:
			if id, ok := n.Fun.(*ast.Ident); ok && slices.Contains([]string{"As", "Col", "Trunc"}, id.Name) && len(n.Args) > 0 {
				runs = runs || !inert(n.Args[len(n.Args)-1])
			}
		case *ast.FuncLit, *ast.KeyValueExpr: // their names need be no columns
			runs = runs || !inert(n.(ast.Expr))
			return false
		}
		return true
	}
	ast.Inspect(argument, visit)
	return usesColumn && !runs
}
