package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/repl/internal/completion"
)

// setting is one name of :set.
type setting struct {
	name, does  string
	choices     []string
	least, most int // of a number; both 0 if it takes none
	get         func() string
	put         func(word string, n int)
}

func (s *Shell) settings() []setting {
	out := &s.out.settings
	return []setting{
		{name: "rows", does: "rows shown of a bare value", least: 1, most: maxRows,
			get: func() string { return strconv.Itoa(s.Settings().Rows) },
			put: func(_ string, n int) { s.out.change(func() { out.Rows = n }) }},
		{name: "digits", does: "digits after the point in tables, or all", choices: []string{"all"}, most: maxDigits,
			get: func() string {
				if now := s.Settings(); now.Round {
					return strconv.Itoa(now.Digits)
				}
				return "all"
			},
			put: func(word string, n int) { s.out.change(func() { out.Round, out.Digits = word != "all", n }) }},
		{name: "timing", does: "times of cells: auto, on or off", choices: []string{"auto", "on", "off"},
			get: func() string { return s.timing },
			put: func(word string, _ int) { s.timing = word }},
		{name: "translation", does: "the Go that Scala, Java or Python is run as: on or off", choices: []string{"on", "off"},
			get: func() string { return onOrOff(!s.goHidden) },
			put: func(word string, _ int) { s.goHidden, s.goAsked = word == "off", word == "on" }},
		{name: "notes", does: "advice on traps: on or off", choices: []string{"on", "off"},
			get: func() string { return onOrOff(!s.notesOff.Load()) },
			put: func(word string, _ int) { s.notesOff.Store(word == "off") }},
	}
}

func onOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// maxDigits is all that a float64 can have.
const maxDigits = 17

// maxRows bounds `:set rows`. Show(k) has no such bound.
const maxRows = 100_000

func (s *Shell) set(r Request) error {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(r.Argument, "=", " ")))
	chosen := s.settings()
	if len(words) > 0 {
		i := slices.IndexFunc(chosen, func(t setting) bool { return t.name == words[0] })
		if i < 0 {
			return fmt.Errorf("there is no setting %s; :set lists them", words[0])
		}
		chosen = chosen[i : i+1]
	}
	if len(words) < 2 {
		table := display.Table{Columns: []display.Column{{Name: "setting"}, {Name: "value"}, {Name: "meaning"}}}
		for _, t := range chosen {
			table.Rows = append(table.Rows, []any{t.name, t.get(), t.does})
		}
		s.display.Print(table)
		return nil
	}
	return chosen[0].take(strings.Join(words[1:], " "))
}

func (t setting) take(value string) error {
	n, err := strconv.Atoi(value)
	if slices.Contains(t.choices, value) || err == nil && t.most > 0 && t.least <= n && n <= t.most {
		t.put(value, n)
		return nil
	}
	forms := t.choices
	if t.most > 0 {
		forms = slices.Insert(forms, 0, fmt.Sprintf("a number from %d to %d", t.least, t.most))
	}
	return fmt.Errorf("%s takes %s, not %s", t.name, strings.Join(forms, " or "), value)
}

func (s *Shell) completeSetting(typed string) completion.List {
	name, value, named := strings.Cut(typed, " ")
	var names []string
	for _, t := range s.settings() {
		if named && t.name == name {
			return Among(value, t.choices...)
		}
		names = append(names, t.name+" ")
	}
	return Among(typed, names...)
}
