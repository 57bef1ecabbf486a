package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/display"
	"github.com/gospark-shell/gospark/display/screen"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/lineedit"
	"github.com/gospark-shell/gospark/repl/internal/manual"
	"github.com/gospark-shell/gospark/repl/internal/session"
)

func (s *shell) help(r request) error {
	if r.argument == "" {
		overview()
		return nil
	}
	name := topic(r.argument)
	operators := manual.Operators()
	found := slices.DeleteFunc(slices.Clone(operators), func(o manual.Operator) bool {
		return topic(o.Name) != name && topic(o.Scala) != name
	})
	c, err := commandNamed(name)
	if err == nil && (len(found) == 0 || strings.HasPrefix(r.argument, ":")) {
		printText(c.usage() + ": " + c.does)
		return nil
	}
	if len(found) == 0 {
		return s.helpOnGo(r.argument, operators)
	}
	if exact := slices.DeleteFunc(slices.Clone(found), func(o manual.Operator) bool { return topic(o.Name) != name }); len(exact) > 0 {
		found = exact
	}
	for _, o := range found {
		if err := s.explain(r, o); err != nil {
			return err
		}
	}
	if err == nil {
		printText("\nThere is also the command " + c.usage() + ": " + c.does + ".")
	}
	return nil
}

// topic reduces any spelling of a name, such as "rdd.reduce_by_key(_ + _)", to its letters.
func topic(spelling string) string {
	if i := strings.IndexAny(spelling, "([{ "); i >= 0 {
		spelling = spelling[:i]
	}
	spelling = spelling[strings.LastIndexAny(spelling, ".:")+1:]
	return strings.ToLower(strings.ReplaceAll(spelling, "_", ""))
}

func overview() {
	table := display.Table{Columns: []display.Column{{Name: "command"}, {Name: "does"}}}
	for _, c := range commands() {
		table.Rows = append(table.Rows, []any{c.usage(), c.does})
	}
	table.Print()
	var groups []string
	members := map[string][]string{}
	for _, o := range manual.Operators() {
		if members[o.Group] == nil {
			groups = append(groups, o.Group)
		}
		members[o.Group] = append(members[o.Group], o.Name)
	}
	for _, group := range groups {
		printHeading(group)
		printText("  " + strings.Join(members[group], " "))
	}
	printText("\n:help ReduceByKey explains an operator and runs an example. Tab completes names, paths and columns, " +
		"and after r.Map( it writes the function's signature.")
}

func printHeading(text string) {
	screen.Draw(func(style screen.Style) string {
		return style.Paint(screen.Bold, screen.Wrap(screen.EscapeLines(text), style.Width)) + "\n"
	})
}

func (s *shell) explain(r request, o manual.Operator) error {
	printHeading(o.Signature)
	screen.Draw(func(style screen.Style) string { return "\n" + renderProse(o.Doc, style) + "\n" })
	for _, fact := range [][2]string{{"Dependency", o.Dependency}, {"Partitioner", o.Partitioner}, {"In Scala", o.Scala}} {
		if fact[1] != "" {
			printText(fmt.Sprintf("%-12s %s", fact[0]+":", fact[1]))
		}
	}
	if o.Example == "" {
		return nil
	}
	screen.Draw(func(style screen.Style) string {
		return "\n" + lineedit.Echo(style, "Example: ", strings.TrimSpace(o.Example))
	})
	return s.runExample(r, strings.TrimSpace(o.Example))
}

// runExample runs an example inside a function, so that its names stay its own.
// The partitions of an RDD say more about an operator than its rows do.
func (s *shell) runExample(r request, example string) error {
	start, end := lastExpression(example)
	source := "func() []any {\n" + example[:start] + "return func(v ...any) []any { return v }(" + example[start:end] + ")\n}()"
	result, err := s.session.Run(r.ctx, session.Cell{Name: "example", Source: source})
	if err != nil { // it may end in a call that has no value
		result, err = s.session.Run(r.ctx, session.Cell{Name: "example", Source: "func() []any {\n" + example + "\nreturn nil\n}()"})
	}
	if err != nil {
		return err
	}
	return s.session.Do(r.ctx, func() {
		for _, v := range result.Values[0].([]any) {
			if rows, ok := v.(*rdd.RDD); ok {
				rows.ShowPartitions()
			} else {
				display.Show(v)
			}
		}
	})
}

// helpOnGo gives the type of any other name, or suggests a topic.
func (s *shell) helpOnGo(name string, operators []manual.Operator) error {
	if kind, err := s.session.TypeOf(name); err == nil {
		printText(name + ": " + kind)
		return nil
	}
	if near := nearest(topic(name), topics(operators)); near != "" {
		return fmt.Errorf("there is no help on %s; did you mean %s?", name, near)
	}
	return fmt.Errorf("there is no help on %s; :help lists the commands and operators", name)
}

func topics(operators []manual.Operator) (names []string) {
	for _, o := range operators {
		names = append(names, o.Name)
	}
	for _, c := range commands() {
		names = append(names, ":"+c.name)
	}
	return names
}

func completeTopic(typed string) lineedit.Completion {
	return among(typed, topics(manual.Operators())...)
}
