package write

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/repl/internal/foreign/kind"
	"github.com/gospark-shell/gospark/repl/internal/foreign/typed"
)

// names gives symbols their names in Go: the source's own, wherever that is safe.
type names struct {
	declared func(name string) bool // by earlier cells
	defined  map[string]int         // how many symbols of this cell want each name
	given    map[string]bool
	scope    map[string]bool // the names in the innermost block of Go
}

// begin names everything global, so that no local name is chosen in ignorance of it.
func (n *names) begin(stmts []*typed.Node, declared func(string) bool) {
	*n = names{declared, map[string]int{}, map[string]bool{}, map[string]bool{}}
	var globals, late []*typed.Symbol
	var classes []*typed.Class
	seen := map[*typed.Symbol]bool{nil: true}
	note := func(s *typed.Symbol) {
		if seen[s] {
			return
		}
		seen[s] = true
		n.defined[Identifier(s.Name)]++
		if s.GoName != "" {
			n.given[s.GoName] = true
		} else if s.Global {
			globals = append(globals, s)
		}
	}
	(&typed.Node{Op: typed.Block, Args: stmts}).Walk(func(node *typed.Node) bool {
		if node.Op == typed.Define && node.Symbol == nil {
			note(&node.Type.Class.Symbol)
			classes = append(classes, node.Type.Class)
		} else if node.Op == typed.Define && node.Symbol.Receiver != nil {
			late = append(late, node.Symbol)
		} else if node.Op != typed.Field && node.Op != typed.Method {
			note(node.Symbol)
		}
		for _, p := range node.Params {
			note(p)
		}
		return true
	})
	for _, s := range globals {
		n.global(s)
	}
	for _, class := range classes {
		members(class, slices.Concat(class.Fields, class.Methods, class.Bridges))
	}
	for _, method := range late {
		members(method.Receiver, []*typed.Symbol{method})
	}
}

func (n *names) global(s *typed.Symbol) {
	name := plainName(s)
	switch {
	case s.Top:
	case s.Owner != "":
		name = n.fresh(lowerFirst(Identifier(s.Owner)) + upperFirst(strings.TrimSuffix(Identifier(s.Name), "_")))
	case n.defined[name] > 1 || n.given[name] || s.MadeUp || n.declared(name) && s.Type != nil:
		name = n.fresh(name)
	}
	s.GoName, n.given[name] = name, true
}

// members names those of a class. One that fills a slot has the slot's name, which starts with a capital.
func members(class *typed.Class, symbols []*typed.Symbol) {
	if class.Taken == nil {
		class.Taken = map[string]bool{"String": true, "CaseClass": true, "KeyHash": true, "KeyEquals": true, "KeyCompare": true,
			"added": class.Parent == kind.Accumulator, "settled": true}
	}
	for _, s := range symbols {
		if s.Slot != nil {
			s.GoName = upperFirst(strings.TrimSuffix(Identifier(s.Slot.Name), "_"))
			if s.GoName == "String" || s.GoName == "Error" { // which would change how it prints
				s.GoName += "_"
			}
			s.Slot.GoName, class.Taken[s.GoName] = s.GoName, true
		}
	}
	for _, s := range symbols {
		if s.Slot == nil {
			name := strings.TrimSuffix(Identifier(s.Name), "_")
			for class.Taken[name] || token.IsKeyword(name) || name == "" {
				name += "_"
			}
			s.GoName, class.Taken[name] = name, true
		}
	}
}

// fresh returns a name like base that nothing in the cell or before it has or wants.
func (n *names) fresh(base string) string {
	name := base
	for i := 2; n.defined[name] > 0 || n.given[name] || n.declared(name); i++ {
		name = base + strconv.Itoa(i)
	}
	return name
}

// declare names a local symbol, which can be seen in within. It may hide another that is not used there.
func (w *writer) declare(s *typed.Symbol, fallback string, within *typed.Node) string {
	if s.Global {
		return s.GoName
	}
	base := fallback
	if s.Name != "" {
		base = plainName(s)
	}
	name := base
	for i := 2; w.names.scope[name] || w.names.given[name] && w.uses(within, name, s); i++ {
		name = base + strconv.Itoa(i)
	}
	s.GoName, w.names.given[name], w.names.scope[name] = name, true, true
	return name
}

// uses reports whether the Go of n will hold a name that stands for another symbol than s.
func (w *writer) uses(n *typed.Node, name string, s *typed.Symbol) (found bool) {
	inner := map[*typed.Symbol]bool{s: true}
	named := func(other *typed.Symbol) bool { return other != nil && !inner[other] && other.GoName == name }
	n.Walk(func(part *typed.Node) bool {
		for _, p := range part.Params {
			inner[p] = true
		}
		if part.Op == typed.Let || part.Op == typed.Each {
			inner[part.Symbol] = inner[part.Symbol] || !part.Symbol.Global
		}
		found = found || part.Op == typed.Ref && (named(part.Symbol) || slices.ContainsFunc(w.spread[part.Symbol], named))
		return !found
	})
	return found
}

// scoped writes a block of Go's.
func (w *writer) scoped(write func()) {
	outer := w.names.scope
	w.names.scope = map[string]bool{}
	write()
	w.names.scope = outer
}

// plainName keeps the name sc for a context, since that is where new ones come from.
func plainName(s *typed.Symbol) string {
	if s.Name == "sc" && (!s.Type.Is(kind.SparkContext) || s.Mutable) {
		return "sc_"
	}
	return Identifier(s.Name)
}

// Identifier returns a name as Go can have it: one that Go needs for itself gets a _ after it.
func Identifier(name string) string {
	var out strings.Builder
	for i, r := range name {
		switch {
		case unicode.IsLetter(r) || r == '_' || unicode.IsDigit(r) && i > 0:
			out.WriteRune(r)
		case strings.ContainsRune("+-*/", r):
			out.WriteString(map[rune]string{'+': "plus", '-': "minus", '*': "times", '/': "over"}[r])
		default:
			out.WriteString("_" + strconv.FormatInt(int64(r), 16))
		}
	}
	switch name = out.String(); name {
	case "any", "bool", "string", "int", "int8", "int16", "int32", "int64", "uint32", "uint64", "rune", "float32", "float64",
		"len", "make", "new", "panic", "nil", "true", "false", "init", "main", "this", "_", "Row", "Asc", "Desc":
		return name + "_"
	}
	if token.IsKeyword(name) {
		return name + "_"
	}
	return name
}

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

func upperFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}

// hidden reports whether a variable has the name of a package or of one of Go's functions.
func (n *names) hidden(name string) bool { return n.defined[name] > 0 || n.declared(name) }

// alias is the name of a package whose own is hidden.
func (n *names) alias(pkg string) string {
	if pkg == "rdd" && !n.hidden("sparkrdd") {
		return "sparkrdd"
	}
	return n.fresh(pkg + "pkg")
}

func (w *writer) isPackage(name string) bool {
	return slices.Contains([]string{"rdd", w.Runtime, "display", "fmt", "math", "os", "slices", "strconv", "strings", "time", "unicode"}, name)
}

func (w *writer) importPath(pkg string) string {
	const module = "github.com/gospark-shell/gospark/"
	switch pkg {
	case "rdd", "display":
		return module + pkg
	case w.Runtime:
		return module + "stdlib/" + pkg
	}
	return pkg
}

// library returns Go of our own with the packages in it under the names that they have here.
func (w *writer) library(text string) string {
	var out strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if end < 0 {
			end = len(text) - 1
		}
		word, next := text[:end], text[end:end+1]
		selected := strings.HasSuffix(out.String(), ".")
		if !selected && next == "." && word == "rt" {
			word = w.Runtime
		}
		switch {
		case !selected && next == "." && w.isPackage(word) && w.names.hidden(word):
			w.imports[word], word = true, w.names.alias(word)
		case !selected && next == "(" && (word == "max" || word == "min") && w.names.hidden(word):
			word = w.library("rt.") + upperFirst(word)
		}
		out.WriteString(word + next)
		text = text[end+1:]
	}
	return out.String()
}
