// Package complete works out what Tab should offer.
package complete

import (
	"go/token"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/lex"
	"github.com/gospark-shell/gospark/repl/internal/lineedit"
	"github.com/gospark-shell/gospark/repl/internal/session"
)

// Rows is the part of an RDD that completion reads.
type Rows interface {
	Columns() []string
	Skeleton(operator string) string
}

// Completer completes Go.
type Completer struct {
	// Members lists what may follow expr and a dot, or with "" all names in scope.
	Members func(expr string) []session.Binding
	// Build evaluates an expression that makes an RDD and has no other effect.
	// It returns nil if the value is anything else.
	Build func(expr string) Rows
}

// Code completes the Go source before the cursor.
func (c Completer) Code(before string) lineedit.Completion {
	all := slices.Collect(lex.Tokens(before))
	var last lex.Token
	if n := len(all); n > 0 && all[n-1].End == len(before) {
		last = all[n-1]
	}
	tokens := slices.DeleteFunc(all, func(t lex.Token) bool { return t.Kind == token.COMMENT })
	line := partial{before, tokens}
	switch {
	case last.Kind == token.STRING && isOpen(last.Text):
		return c.inString(line.dropLast(), last.Text)
	case last.Kind == token.IDENT || last.Kind.IsKeyword():
		if skeleton, ok := c.skeleton(line.dropLast(), last.Text); ok {
			return skeleton
		}
		return c.names(line.dropLast(), last.Text)
	case last.Kind == token.COMMENT || last.Kind.IsLiteral():
		return lineedit.Completion{}
	}
	if skeleton, ok := c.skeleton(line, ""); ok {
		return skeleton
	}
	return c.names(line, "")
}

func isOpen(literal string) bool { return len(literal) == 1 || literal[len(literal)-1] != literal[0] }

func (c Completer) names(line partial, typed string) lineedit.Completion {
	receiver, dot := "", len(line.tokens)-1
	if line.kind(dot) == token.PERIOD {
		if receiver = line.operandBefore(dot); receiver == "" {
			return lineedit.Completion{}
		}
	}
	var candidates []lineedit.Candidate
	for _, m := range c.Members(receiver) {
		candidates = append(candidates, lineedit.Candidate{Text: m.Name, Detail: m.Type})
	}
	return Among(typed, candidates)
}

// Among keeps the candidates that start with what is typed. If none does, it
// ignores case, so that Spark's reduceByKey finds ReduceByKey.
func Among(typed string, candidates []lineedit.Candidate) lineedit.Completion {
	var exact, folded []lineedit.Candidate
	for _, c := range candidates {
		if strings.HasPrefix(c.Text, typed) {
			exact = append(exact, c)
		} else if strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(typed)) {
			folded = append(folded, c)
		}
	}
	if len(exact) == 0 {
		exact = folded
	}
	slices.SortStableFunc(exact, func(a, b lineedit.Candidate) int { return strings.Compare(a.Text, b.Text) })
	return lineedit.Completion{Typed: typed, Candidates: slices.CompactFunc(exact, func(a, b lineedit.Candidate) bool { return a.Text == b.Text })}
}

// takesZero holds the operators whose first argument is a value, not a function.
var takesZero = []string{"Fold", "FoldByKey", "Aggregate", "AggregateByKey", "TreeAggregate", "ZipPartitions"}

// skeleton offers a function literal where an operator's argument begins.
func (c Completer) skeleton(line partial, typed string) (lineedit.Completion, bool) {
	if last := line.kind(len(line.tokens) - 1); last != token.LPAREN && last != token.COMMA || typed != "" && typed != "func" {
		return lineedit.Completion{}, false
	}
	call, ok := line.openCall()
	if first := slices.Contains(takesZero, call.method); !ok || first != (call.argument > 0) {
		return lineedit.Completion{}, false
	}
	rows := c.Rows(call.receiver)
	if rows == nil {
		return lineedit.Completion{}, false
	}
	signature := rows.Skeleton(call.method)
	candidate := lineedit.Candidate{Text: signature + " { return ", After: " }"}
	if !hasResults(signature) {
		candidate.Text = signature + " { "
	}
	return lineedit.Completion{Typed: typed, Candidates: []lineedit.Candidate{candidate}}, signature != ""
}

func hasResults(signature string) bool {
	depth := 0
	for t := range lex.Tokens(signature) {
		if depth += t.Nesting(); depth == 0 && t.Kind == token.RPAREN {
			return t.End < len(signature)
		}
	}
	return false
}
