package syntax

import (
	"errors"
	"fmt"
	"go/token"
	"strings"
	"unicode/utf8"
)

// FunctionHint shows what to write for another language's short function.
const FunctionHint = "In Go a function spells out its types: func(a, b int) int { return a + b }"

var foreignWords = map[string]string{
	"lambda": FunctionHint,
	"val":    "In Go a variable is declared with :=, as in: words := sc.TextFile(path)",
	"let":    "In Go a variable is declared with :=, as in: words := sc.TextFile(path)",
	"def":    "In Go a function is declared with func: func add(a, b int) int { return a + b }",
	"while":  "In Go the only loop is for: for n > 0 { … }",
	"elif":   "In Go this is written: } else if … {",
	"class":  "In Go a record is a struct: type Sale struct { City string; Units int }",
	"from":   "Packages are imported when first used: just write strings.Fields(line)",
	"new":    "In Go there is no new before a type; a partitioner is rdd.HashPartitioner(4)",
}

// sqlWords has the operators that SQL and Python spell as words.
var sqlWords = map[string]string{
	"and": "a && b", "or": "a || b", "not": "!a", "is": "x == nil, or x != nil", "between": "x >= 1 && x <= 9",
	"in": `In(x, "a", "b") in an expression, and for _, x := range xs in a loop`, "like": "Matches(s, pattern)", "as": `As(x, "name")`, "desc": "OrderBy(x, Desc)",
}

// Query is a query of SQL as it is written here.
const Query = `r.Filter(units > 5).Agg(city, Sum(units)).OrderBy(city).Limit(10), or r.Select(city, units)`

// isQuery reports whether a phrase that is not Go starts as SQL does.
func isQuery(phrase []lexeme) bool {
	first, next := phrase[0], phrase[min(1, len(phrase)-1)]
	return first.lit == "FROM" || strings.EqualFold(first.lit, "select") && next.tok != token.LBRACE && (next.tok != token.LPAREN || next.start > first.end)
}

// namesColumn reports whether lexeme i is a keyword that stands where only a name could.
func namesColumn(phrase []lexeme, i int) bool {
	switch phrase[i].tok {
	case token.TYPE, token.RANGE, token.DEFAULT, token.CASE, token.PACKAGE, token.IMPORT, token.SELECT, token.SWITCH, token.RETURN, token.BREAK, token.GO, token.VAR:
		isAssertion := i > 1 && phrase[i-2].tok == token.PERIOD
		return i > 0 && !isAssertion && (phrase[i-1].tok == token.LPAREN || phrase[i-1].tok == token.COMMA || phrase[i-1].tok.Precedence() > 0)
	}
	return false
}

// withHint adds the Go form to a syntax error in Scala or Python spelling.
func withHint(err error, phrase []lexeme) error {
	if e, ok := errors.AsType[*Error](err); ok {
		e.Hint = hint(phrase)
	}
	return err
}

func hint(phrase []lexeme) string {
	switch phrase[0].tok {
	case token.PERIOD:
		return "A line that starts with a dot continues the one before it only in one cell. Here, end each line with the dot instead."
	case token.ELSE:
		return "In Go else stands on the line of the closing brace: } else {"
	}
	if isQuery(phrase) {
		return "The shell runs no SQL. A query is a chain of operators: " + Query
	}
	fallback := ""
	for i, x := range phrase[:len(phrase)-1] {
		next, afterValue := phrase[i+1], i > 0 && endsOperand(phrase[i-1].tok)
		switch {
		case x.tok == token.ASSIGN && next.tok == token.GTR, x.tok == token.SUB && next.tok == token.GTR:
			return FunctionHint
		case x.tok == token.IDENT && !afterValue && foreignWords[x.lit] != "" && (next.tok == token.IDENT || next.tok == token.COLON && x.lit == "lambda"):
			return foreignWords[x.lit]
		case x.tok == token.CHAR && !strings.HasPrefix(x.lit, `'\`) && utf8.RuneCountInString(x.lit) != 3:
			fallback = "In Go a string stands in double quotes."
		case x.tok == token.IDENT && (afterValue || next.tok == token.IDENT) && sqlWords[strings.ToLower(x.lit)] != "":
			return "In Go this is written: " + sqlWords[strings.ToLower(x.lit)]
		case namesColumn(phrase, i):
			return fmt.Sprintf(`%s is a keyword of Go. For that column write an expression such as Filter(Col(%[1]q) == "bond"), or call the parameter %s, since letter case is ignored.`,
				x.lit, strings.ToUpper(x.lit[:1])+x.lit[1:])
		case x.tok == token.PERIOD && next.tok.IsKeyword():
			return fmt.Sprintf(`%s is a keyword of Go. For a path through it, write Col("a.%[1]s").`, next.tok)
		case x.tok == token.LSS && next.tok == token.GTR:
			return "In Go this is written: a != b"
		case x.tok == token.IF && next.tok == token.LPAREN && i > 0 && (phrase[i-1].tok == token.COMMA || phrase[i-1].tok == token.LPAREN):
			return `In an expression this is written: If(x > 0, "yes", "no")`
		case x.tok == token.ILLEGAL && x.lit == "#":
			return "In Go a comment starts with //."
		case x.tok == token.LBRACK && !afterValue && (next.tok.IsLiteral() || next.tok == token.LPAREN) && i+2 < len(phrase) && phrase[i+2].tok != token.RBRACK:
			fallback = `In Go a list is written []int{1, 2, 3}, and a list of pairs []Row{{"a", 1}, {"b", 2}}`
		case x.lit == "to" && afterValue, x.lit == "until" && afterValue:
			fallback = "A range of numbers is sc.Range(start, end, step)."
		}
	}
	return fallback
}

func endsOperand(tok token.Token) bool {
	return tok.IsLiteral() || nesting(tok) < 0
}
