package lib

import (
	"strings"
	"unicode/utf8"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var prettyPrinterClass = new(py.Class)

func init() {
	Define("pprint", pprintModule)
	prettyPrinterClass.Define("pprint.PrettyPrinter", func() py.Members {
		format := func(self, v py.Value) string { return py.Must[layout](self, prettyPrinterClass).format(v, 0, 0, 0) }
		return py.Members{
			"pformat(self, object) str":   func(self, v py.Value) py.Value { return py.Str(format(self, v)) },
			"pprint(self, object) prints": func(self, v py.Value) py.Value { return Of(self.Attr("_module")).Print(py.Str(format(self, v))) },
		}
	})
}

// layout has the options of pprint.
type layout struct {
	step, width int
	sorts       bool
}

func pprintModule() py.Members {
	const options = "*, indent=1, width=80, sort_dicts=True) "
	printer := func(self, step, width, sorts py.Value) py.Value {
		return prettyPrinterClass.New(layout{step.Int(), width.Int(), sorts.Truth()}).With("_module", self)
	}
	return py.Members{
		"PrettyPrinter(self, " + options + "pprint.PrettyPrinter": printer,
		"pprint(self, object, " + options + py.Prints: func(self, v, step, width, sorts py.Value) py.Value {
			return printer(self, step, width, sorts).Method("pprint", v)
		},
		"pformat(self, object, " + options + "str": func(self, v, step, width, sorts py.Value) py.Value {
			return printer(self, step, width, sorts).Method("pformat", v)
		},
	}
}

func columns(text string) int { return utf8.RuneCountInString(text) }

func bracketsOf(v py.Value) (open, end string) {
	switch c := v.Class(); {
	case c == py.ListClass:
		return "[", "]"
	case c == py.DictClass, c == py.SetClass:
		return "{", "}"
	case c == py.TupleClass && py.Len(v) == 1:
		return "(", ",)"
	case c == py.TupleClass:
		return "(", ")"
	}
	return "", ""
}

func (l layout) items(v py.Value) []py.Value {
	if v.Class() == py.SetClass || v.Class() == py.DictClass && l.sorts {
		return py.Sorted(v.Items(), py.None, false)
	}
	return v.Items()
}

// line is repr, but for the order of a dict's keys.
func (l layout) line(v py.Value) string {
	open, end := bracketsOf(v)
	if text := py.Repr(v); open == "" || v.Class() == py.SetClass || !strings.Contains(text, "{") || strings.Contains(text, "...") {
		return text
	}
	var parts []string
	for _, item := range l.items(v) {
		if parts = append(parts, l.line(item)); v.Class() == py.DictClass {
			parts[len(parts)-1] += ": " + l.line(v.Get(item))
		}
	}
	return open + strings.Join(parts, ", ") + end
}

// format lays out a value that starts at a column, and must leave room for what follows it.
func (l layout) format(v py.Value, column, after, depth int) string {
	text := l.line(v)
	switch c := v.Class(); {
	case columns(text) <= l.width-column-after || !v.Truth():
		return text
	case v.IsStr():
		return l.text(v, column, after, depth)
	case c == defaultDictClass:
		column += len("defaultdict(")
		return "defaultdict(" + py.Repr(v.Attr("default_factory")) + ",\n" + strings.Repeat(" ", column) + l.block(v.Base(), column, after+1, depth) + ")"
	case c == counterClass:
		l.sorts = false
		return "Counter(" + l.block(py.DictClass.Value().Call(v.Method("most_common")), column+len("Counter("), after+1, depth) + ")"
	case c == orderedDictClass:
		return "OrderedDict(" + l.format(py.ToList(v.Method("items")), column+len("OrderedDict("), after+1, depth+1) + ")"
	case c == dequeClass || c.FullName() == "frozenset" || c.FullName() == "bytes" || v.Lookup("__match_args__").Given():
		py.Refuse("pprint of a long %s", v.TypeName())
	}
	if open, _ := bracketsOf(v); open == "" {
		return text
	}
	return l.block(v, column, after, depth)
}

// block gives each item of a container a line.
func (l layout) block(v py.Value, column, after, depth int) string {
	open, end := bracketsOf(v)
	items := l.items(v)
	lines := make([]string, len(items))
	column += l.step
	for i, item := range items {
		room := 1
		if i == len(items)-1 {
			room = after + len(end)
		}
		if v.Class() == py.DictClass {
			lines[i], item = l.line(item)+": ", v.Get(item)
		}
		lines[i] += l.format(item, column+columns(lines[i]), room, depth+1)
	}
	return open + strings.Repeat(" ", max(l.step-1, 0)) + strings.Join(lines, ",\n"+strings.Repeat(" ", column)) + end
}

// text breaks a long string after its lines, and then after its spaces.
func (l layout) text(v py.Value, column, after, depth int) string {
	if depth == 0 {
		column, after = column+1, after+1
	}
	var pieces []string
	lines := v.Method("splitlines", py.True).Items()
	for i, line := range lines {
		words, piece := compilePattern(`\S*\s*`, 0).findAll(line).Items(), ""
		for j, word := range words[:len(words)-1] {
			room := l.width - column
			if i == len(lines)-1 && j == len(words)-2 {
				room -= after
			}
			if columns(py.Repr(py.Str(piece+word.Text()))) > room && piece != "" {
				pieces, piece = append(pieces, py.Repr(py.Str(piece))), ""
			}
			piece += word.Text()
		}
		pieces = append(pieces, py.Repr(py.Str(piece)))
	}
	text := strings.Join(pieces, "\n"+strings.Repeat(" ", column))
	if depth == 0 && len(pieces) > 1 {
		return "(" + text + ")"
	}
	return text
}
