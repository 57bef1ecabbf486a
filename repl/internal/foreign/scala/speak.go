package scala

import (
	"reflect"
	"strings"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scala/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
	runtime "github.com/gospark-shell/gospark/stdlib/scala"
)

// Text returns a value as spark-shell prints it.
func (Language) Text(value any, t *typed.Type) string {
	return foreign.Notation{Unmatched: "None", List: brackets, Plain: runtime.Echo}.Text(value, t)
}

func brackets(slice reflect.Type, t *typed.Type) (open, end string) {
	switch {
	case slice.Name() != "":
		return "", ""
	case t.Is(kind.Group):
		return "Seq(", ")"
	}
	return "Array(", ")"
}

// Thrown returns the class and the message of an exception.
func (Language) Thrown(recovered any) string {
	defer func() { _ = recover() }() // Caught knows no exception for it
	return runtime.Caught(recovered).String()
}

// Keyword returns "val" or "var".
func (Language) Keyword(variable *typed.Symbol) string {
	if variable.Mutable {
		return "var"
	}
	return "val"
}

// Definition returns the name, the keyword and the head of a def, a lazy val, a class, a trait or an object.
func (Language) Definition(n syntax.Node, source string, result func(function string) *typed.Type) (name, keyword, head string) {
	switch n := n.(type) {
	case *syntax.Class:
		name, head = n.Name, parse.Head(source[n.Pos:])
		if keyword, _, _ = strings.Cut(head, " "); n.Case {
			head = "case " + head
		} else if n.Abstract && keyword == "class" {
			head = "abstract " + head
		}
	case *syntax.Def:
		if name, keyword, head = n.Name, "def", parse.Head(source[n.Pos:]); n.Lazy {
			keyword, head = "val", "lazy val "+name
		}
		if t := result(name); t != nil && n.TypeParams == nil && (n.Result == nil || n.Lazy) {
			head += ": " + spell(t)
		}
	}
	return name, keyword, head
}
