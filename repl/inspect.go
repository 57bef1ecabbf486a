package repl

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/console"
	"github.com/gospark-shell/gospark/repl/internal/lineedit"
	"github.com/gospark-shell/gospark/repl/internal/session"
	"github.com/gospark-shell/gospark/repl/internal/store"
)

// withValue evaluates a command's argument, and calls f with it as a cell would.
func (s *shell) withValue(r request, f func(any) error) error {
	cell := r.code()
	cell.Keep = ""
	result, err := s.session.Run(r.ctx, cell)
	if err != nil {
		return err
	}
	if len(result.Values) == 0 {
		return fmt.Errorf("%s needs a value, and %s has none", strings.Fields(r.entry.Source)[0], r.argument)
	}
	return cmp.Or(s.session.Do(r.ctx, func() { err = f(result.Values[0]) }), err)
}

// onRDD makes a command of a method that prints a table.
func onRDD(name, does, method string, show func(*rdd.RDD)) command {
	return command{
		name: name, arguments: "X", does: does, savable: true,
		asGo: func(x string) string { return x + "." + method + "()" },
		run: func(s *shell, r request) error {
			return s.withValue(r, func(v any) error {
				rows, ok := v.(*rdd.RDD)
				if kind := reflect.ValueOf(v).Kind(); kind == reflect.Slice || kind == reflect.Map {
					return fmt.Errorf(":%s needs an RDD, not a %s; leave off the action, or wrap it in sc.Parallelize", name, kind)
				} else if !ok || rows == nil {
					return fmt.Errorf(":%s needs an RDD, not %T", name, v)
				}
				show(rows)
				return nil
			})
		},
	}
}

func describe(r *rdd.RDD) { r.Describe() }

func (s *shell) plot(r request) error {
	return s.withValue(r, func(v any) error {
		display.Plot(v)
		return nil
	})
}

func (s *shell) trace(r request) error {
	var err error
	return cmp.Or(s.session.Do(r.ctx, func() {
		var result session.Result
		value := rdd.Trace(func() any {
			if result, err = s.session.Run(r.ctx, r.code()); len(result.Values) > 0 {
				return result.Values[0]
			} else if len(result.Bound) > 0 {
				return result.Bound[0].Value
			}
			return nil
		})
		r.entry.values = len(result.Values)
		if _, lazy := value.(*rdd.RDD); !lazy { // an RDD's rows are the last step
			s.showValues(r.entry, result.Values, time.Now())
		}
	}), err)
}

func (s *shell) time(r request) error {
	if isCommand(r.argument) {
		return fmt.Errorf(":time takes Go, not a command")
	}
	// What is timed is what the prompt would do, and a bare RDD runs only when shown.
	r.entry.voice = max(r.entry.voice, valueOnly)
	start := time.Now()
	if err := s.runGo(r.ctx, r.entry, r.code()); err != nil {
		return err
	}
	printText("took " + console.Duration(time.Since(start)))
	return nil
}

func (s *shell) cache(r request) error { return s.session.Do(r.ctx, s.sc.ShowCache) }

func (s *shell) typeOf(r request) error {
	name, err := s.session.TypeOf(r.argument)
	if err != nil {
		return err
	}
	if name == "*rdd.RDD" {
		if rows, ok := s.completer().Rows(r.argument).(*rdd.RDD); ok {
			name += ": " + rows.String()
		}
	}
	printText(name)
	return nil
}

func (s *shell) vars(r request) error {
	return s.session.Do(r.ctx, func() {
		table := display.Table{Columns: []display.Column{{Name: "name"}, {Name: "kind"}, {Name: "what it is"}}}
		for _, b := range s.session.Bindings() {
			table.Rows = append(table.Rows, []any{b.Name, b.Kind, store.Redact(strings.TrimPrefix(summary(b), "type "))})
		}
		if len(table.Rows) == 0 {
			printText("Nothing is defined yet.")
			return
		}
		table.Print()
	})
}

// printText prints a command's result in words.
func printText(text string) {
	screen.Draw(func(style screen.Style) string {
		if !style.Fit {
			style.Width = 80
		}
		return screen.Wrap(screen.EscapeLines(text), style.Width) + "\n"
	})
}

// setting is one name of :set.
type setting struct {
	name, does string
	choices    []string // nil for a count
	get        func(*shell) string
	put        func(*shell, string)
}

var settings = []setting{
	{"rows", "rows shown of a bare value", nil,
		func(*shell) string { return strconv.Itoa(screen.Rows()) },
		func(_ *shell, value string) { n, _ := strconv.Atoi(value); screen.SetRows(n) }},
	{"timing", "times of cells: on, off, or auto for slow ones", []string{"auto", "on", "off"},
		func(s *shell) string { return s.timing },
		func(s *shell, value string) { s.timing = value }},
	{"notes", "advice on the classic traps: on or off", []string{"on", "off"},
		func(s *shell) string { return map[bool]string{false: "on", true: "off"}[s.notesOff.Load()] },
		func(s *shell, value string) { s.notesOff.Store(value == "off") }},
}

// maxRows bounds `:set rows`. Show(k) has no such bound.
const maxRows = 100_000

func (s *shell) set(r request) error {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(r.argument, "=", " ")))
	chosen := settings
	if len(words) > 0 {
		i := slices.IndexFunc(settings, func(t setting) bool { return t.name == words[0] })
		if i < 0 {
			return fmt.Errorf("there is no setting %s; there are rows, timing and notes", words[0])
		}
		chosen = settings[i : i+1]
	}
	if len(words) < 2 {
		table := display.Table{Columns: []display.Column{{Name: "setting"}, {Name: "value"}, {Name: "meaning"}}}
		for _, t := range chosen {
			table.Rows = append(table.Rows, []any{t.name, t.get(s), t.does})
		}
		table.Print()
		return nil
	}
	t, value := chosen[0], strings.Join(words[1:], " ")
	if n, err := strconv.Atoi(value); t.choices == nil && (err != nil || n < 1 || n > maxRows) {
		return fmt.Errorf("%s takes a number from 1 to %d, not %s", t.name, maxRows, value)
	} else if t.choices != nil && !slices.Contains(t.choices, value) {
		return fmt.Errorf("%s takes %s, not %s", t.name, strings.Join(t.choices, " or "), value)
	}
	t.put(s, value)
	return nil
}

func completeSetting(typed string) lineedit.Completion {
	name, value, named := strings.Cut(typed, " ")
	var names []string
	for _, t := range settings {
		if named && t.name == name {
			return among(value, t.choices...)
		}
		names = append(names, t.name+" ")
	}
	return among(typed, names...)
}
