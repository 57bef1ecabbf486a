// Package python translates Python 3, and PySpark, into Go. Package parse reads it.
//
// The Go holds a py.Value wherever the inference cannot show that a plain bool, int, float64 or string will do. So what
// cannot be inferred is slower, and is never refused. The classes that it infers also tell what the library lacks, before anything runs.
package python

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/repl/internal/foreign/scan"
	"github.com/gospark-shell/gospark/repl/internal/foreign/syntax"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/pyspark"
)

// Language is Python, as package foreign needs it.
type Language struct{}

// Name returns "Python".
func (Language) Name() string { return "Python" }

// Extensions returns that of a script.
func (Language) Extensions() []string { return []string{".py"} }

// Read has an indented block wait for a blank line.
func (Language) Read(source string) (parses, waits bool) {
	file, err := parse.Source(source)
	if err != nil {
		return false, err.Unfinished
	}
	return true, file.Open && !file.Transcript && !strings.HasSuffix(strings.TrimRight(source, " \t"), "\n")
}

// NewFront returns a Python with no variables. GOSPARK_INFERENCE=off makes every value a py.Value, which must change no result.
func (Language) NewFront(names foreign.Names) foreign.Front {
	return &front{names: names, infers: os.Getenv("GOSPARK_INFERENCE") != "off", kept: kept{globals: map[string]global{}}, written: map[string]any{}}
}

type front struct {
	names  foreign.Names
	infers bool
	kept
	written map[string]any // the functions that have been specialised, by their Go
}

// kept is what a cell leaves for the next.
type kept struct {
	globals map[string]global
	started any               // the identity of the variable that has the process
	stars   []*py.Class       // the modules of which all has been imported
	lacking map[string]string // the names of imports that are not supported, and why
	// old says that some cell was in Python 2, and divides that one has asked for Python 3's division.
	old, divides bool
}

// global is a variable of an earlier cell's. It is gone if Go has since declared its name anew.
type global struct {
	goName   string
	identity any
	// lent, if not nil, is the identity of the copy that Go has under the variable's own name. The variable is then behind a pointer.
	lent any
	// given is what that copy was, until the cell for which it was made has ended.
	given any
}

// value returns what a variable of an earlier cell has now.
func (f *front) value(name string) (v py.Value, g global, ok bool) {
	g, ok = f.globals[name]
	b, identity := f.names.Declared(g.goName)
	if _, shadow := f.names.Declared(goName(name)); !ok || identity != g.identity || g.lent != nil && shadow != g.lent {
		return v, g, false
	} else if pointer, isPointer := b.Value.(*py.Value); isPointer {
		return *pointer, g, true
	}
	return b.Value.(py.Value), g, true
}

func (f *front) Write(source *foreign.Source) (d foreign.Draft) {
	file, err := parse.Source(source.Text)
	if err != nil {
		return foreign.Draft{Refusal: err}
	}
	c := newCell(f, source, file)
	refusal := syntax.Catch(func() { d = c.translate() })
	d.Refusal, d.UsesOwn, d.UsesGo = refusal, c.usesOwn, c.usesGo
	return d
}

func (f *front) Result(value any) any {
	v, ok := value.(py.Value)
	if !ok {
		return value
	} else if rows := pyspark.Rows(v, true); rows != nil {
		return rows
	} else if !v.Some() {
		return nil
	}
	return v
}

func (f *front) Rows(value any) *rdd.RDD {
	if pointer, ok := value.(*py.Value); ok {
		value = *pointer
	}
	v, _ := value.(py.Value)
	return pyspark.Rows(v, false)
}

func (f *front) Opening(bool) string { return "defer pyspark.End()" }

func (f *front) Shown(value any) any {
	if v, ok := value.(py.Value); ok {
		return pyspark.Shown(v)
	}
	return value
}

func (f *front) Dialect(string) host.Dialect { return pyspark.Dialect{} }

// probe is the attribute that stands for the cursor.
const probe = "gosparkProbe"

// classBefore returns that of what ends a text, before its last dot, or nil.
func (f *front) classBefore(before string) (class *py.Class) {
	text := before + probe
	text += scan.Closers(parse.Tokens(text))
	for _, ending := range []string{"", ": pass"} {
		if file, err := parse.Source(text + ending); err == nil {
			c := newCell(f, &foreign.Source{}, file)
			_ = syntax.Catch(func() { c.translate() }) // which the probe ends
			return c.probed
		}
	}
	return nil
}

func (f *front) TypeOf(expr string) string {
	if v, _, ok := f.value(strings.TrimSpace(expr)); ok && v.Given() {
		return v.TypeName()
	} else if class := f.classBefore(expr + "."); class != nil && len(f.globals) > 0 {
		return class.Name()
	}
	return ""
}

func (f *front) Members(before string) []string {
	if class := f.classBefore(before); class != nil {
		return class.Names()
	}
	return nil
}

func (f *front) Signatures(name string) (lines []string) {
	if head := py.Builtin(name).Head(); head != "" {
		lines = append(lines, signature(head))
	}
	for _, class := range py.LibraryClasses() {
		if _, head, isProperty := class.Member(name); head != "" && class.Has(name) && name[0] != '_' && class.FullName() != "builtins" && !isProperty {
			lines = append(lines, strings.TrimPrefix(class.Name(), py.ModulePrefix)+"."+signature(head))
		}
	}
	return slices.Compact(lines)
}

// signature returns the head of one of the library's functions as Python's own help would.
func signature(head string) string {
	call, _, _ := strings.Cut(head, ")")
	call = strings.NewReplacer("(self, ", "(", "(self", "(", "(cls, ", "(", "=,", "=…,", "=)", "=…)").Replace(call + ")")
	if class := resultOf(head); class != nil {
		return fmt.Sprintf("%s -> %s", call, class.Name())
	}
	return call
}
