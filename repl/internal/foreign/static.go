package foreign

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/resolve"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
	"github.com/gospark-shell/gospark/repl/internal/foreign/write"
)

// Static is a language whose types are all known before it runs.
type Static interface {
	Syntax
	// Parse reads a script, a program or a transcript.
	Parse(source string) ([]syntax.Stmt, *syntax.Error)
	// Closers returns what would finish the brackets that source leaves open.
	Closers(source string) string
	// Checks returns its tables and rules.
	Checks() resolve.Language
	// Shown returns what the shell is to show for a value.
	Shown(value any) any
	// Text returns a value as the language's own shell prints it. It may be as the engine holds it, so that a tuple is an
	// rdd.Row, and a group a plain slice. The type is nil if it is not known, and may be that of a whole of which value is a part.
	Text(value any, t *typed.Type) string
	// Thrown words a panic as the exception that it stands for, or returns "".
	Thrown(recovered any) string
	// Keyword returns the word that declares a variable.
	Keyword(variable *typed.Symbol) string
	// Definition describes a statement of source that defines a function or a class, and gives no name for another.
	// The head is as it was written, with the result of a function that left that to inference. Result may give nil.
	Definition(n syntax.Node, source string, result func(function string) *typed.Type) (name, keyword, head string)
}

// Resolved returns a static language as a Language.
func Resolved(language Static) Language { return resolved{language} }

type resolved struct{ Static }

func (r resolved) Read(source string) (parses, waits bool) {
	_, err := r.Parse(source)
	return err == nil, err != nil && err.Unfinished
}

func (r resolved) NewFront(names Names) Front {
	f := &staticFront{Static: r.Static, names: names}
	f.resolver = sync.OnceValue(func() *resolve.Session {
		f.checks = f.Checks()
		return resolve.NewSession(f.checks, names.ForResolve)
	})
	return f
}

type staticFront struct {
	Static
	names    Names
	checks   resolve.Language        // once the resolver has been asked for
	resolver func() *resolve.Session // which reads the tables
}

func (f *staticFront) Write(source *Source) (d Draft) {
	stmts, firstEnds, refusal := f.parse(source)
	if refusal != nil {
		return Draft{Refusal: refusal}
	}
	echo := source.Echo != EchoNone || f.Recognise(source.Text) == Transcript
	checked, refusal := f.resolver().Check(resolve.Cell{Stmts: stmts, Line: source.Line, Echo: echo, Keep: source.Keep, FirstEnds: firstEnds})
	if d.Refusal, d.UsesOwn = refusal, checked != nil && checked.UsesOwn; refusal != nil {
		return d
	}
	code, err := write.Cell(checked.Stmts, write.Options{Runtime: f.checks.Runtime, Prompt: echo,
		Declared: func(name string) bool { return f.names.ForResolve(name).Identity != nil }})
	if err != nil {
		panic(err)
	}
	d.Go, d.Calls, d.UsesGo, d.Program, d.Commit = code, f.spoken(code), checked.UsesGo, checked.Program, checked.Commit
	d.Variables, d.Definitions = f.variables(checked, source.Keep), f.definitions(checked, source.Text)
	if last := len(checked.Stmts) - 1; last >= 0 && checked.Stmts[last].Is(typed.Last) {
		d.ValueType = f.checks.Spell(checked.Stmts[last].Args[0].Type)
	}
	return d
}

func (f *staticFront) Result(value any) any { return value }

func (f *staticFront) Rows(any) *rdd.RDD { return nil }

// Opening tells the engine that the cells were not Go, which it sees for itself in the shell.
func (f *staticFront) Opening(alone bool) string {
	if alone {
		return "scala.AsInSpark(sc)"
	}
	return ""
}

// probe returns what stands before the name resolve.Probe, or nil.
func (f *staticFront) probe(source string) (found *typed.Node) {
	defer func() { _ = recover() }() // then nothing is known
	if stmts, err := f.Parse(source + f.Closers(source)); err == nil {
		_, _ = f.resolver().Check(resolve.Cell{Stmts: stmts, Line: func(syntax.Pos) int { return 1 }, Probed: &found})
	}
	return found
}

func (f *staticFront) TypeOf(expr string) string {
	if n := f.probe(expr + "." + resolve.Probe); n != nil && n.Op != typed.Module {
		return f.checks.Spell(n.Type)
	}
	return ""
}

func (f *staticFront) Members(before string) []string {
	if n := f.probe(before + resolve.Probe); n != nil {
		return f.resolver().Members(n)
	}
	return nil
}

func (f *staticFront) Signatures(name string) []string { return f.resolver().Signatures(name) }

func (f *staticFront) variables(checked *resolve.Checked, keep string) map[string]func(any) Summary {
	all := map[string]func(any) Summary{}
	describe := func(v *typed.Symbol) func(any) Summary {
		return func(value any) Summary { return Summary{v.Name, f.Keyword(v), f.withValue(v.Type, value)} }
	}
	for _, n := range checked.Stmts {
		switch v := n.Symbol; {
		case n.Is(typed.Last):
			all[keep] = describe(&typed.Symbol{Name: keep, Type: n.Args[0].Type})
		case v == nil, n.Op != typed.Define && n.Op != typed.Let, v.Function:
		case v.MadeUp, v.Owner != "":
			all[v.GoName] = nil
		default:
			all[v.GoName] = describe(v)
		}
	}
	return all
}

func (f *staticFront) definitions(checked *resolve.Checked, source string) (all []Summary) {
	result := func(name string) *typed.Type {
		for _, n := range checked.Stmts {
			if n.Op == typed.Define && n.Symbol != nil && n.Symbol.Function && n.Symbol.Name == name && n.Symbol.Owner == "" {
				return n.Symbol.Type.Result()
			}
		}
		return nil
	}
	for _, stmt := range checked.Source() {
		if name, keyword, head := f.Definition(stmt.Node, source, result); name != "" {
			all = append(all, Summary{name, keyword, head})
		}
	}
	return all
}

func (f *staticFront) withValue(typ *typed.Type, value any) string {
	const mostParts = 1000
	text, v := f.checks.Spell(typ), reflect.ValueOf(value)
	if rows, _ := value.(*rdd.RDD); rows != nil {
		return text + ", " + f.names.Layout(rows)
	}
	switch room := mostParts; {
	case typ.Holds(isOpaque):
		return text
	case isSmall(v, &room):
		return text + " = " + Brief(f.Text(value, typ))
	case v.Kind() == reflect.Slice:
		return fmt.Sprintf("%s, length %d", text, v.Len())
	}
	return text
}

// isOpaque reports whether the values of a type print nothing of use, or print by the user's code.
func isOpaque(t *typed.Type) bool {
	if t.Class != nil {
		return !t.Class.Case && !t.Class.Abstract || t.Class.Method("toString") != nil
	}
	return !t.HasTrait(kind.Printable) || t.Is(kind.Iterator) || t.View
}

// isSmall reports whether there is room for all the parts of a value, and takes it.
func isSmall(v reflect.Value, room *int) bool {
	*room--
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return *room >= 0 && isSmall(v.Elem(), room)
	case reflect.Slice:
		for i := 0; i < v.Len() && *room >= 0; i++ {
			isSmall(v.Index(i), room)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && *room >= 0; i++ {
			isSmall(v.Field(i), room)
		}
	}
	return *room >= 0
}
