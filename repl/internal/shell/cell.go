package shell

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/draw/astext"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// voice is how much the shell says about a cell.
type voice int

const (
	quiet     voice = iota // nothing, as in a script
	valueOnly              // its value, as for -e
	piped                  // its value on standard output, and what it declared on standard error
	spoken                 // both on standard output, as at the prompt and in a notebook
)

// entry is a cell that the shell has run, or is about to.
type entry struct {
	session.Cell
	number int             // 0 for a statement of a file that was loaded
	from   notebook.Origin // zero unless it is a statement of a script
	voice  voice
	// prompted says that it was typed, pasted or piped, and is not a cell of a notebook.
	prompted bool
	// language is Undecided until a cell that was typed has been looked at.
	language    notebook.Language
	decided     bool
	echo        foreign.Echo         // what a command needs of its code, or zero
	loans       string               // the Go that has lent variables to it, and to the cells that were left out just before it
	translation *foreign.Translation // nil until it is made, and for Go
	prose       string               // the Markdown before it, in a notebook
	mark        notebook.Mark        // its task, in a lesson
	kept        *notebook.Kept       // what else a Jupyter notebook had about it

	results   []event.Event
	values    int  // how many its last bare expression gave
	lastIsNil bool // of several, as an error is when there is none
	failed    bool // or is still running
	savable   bool // it succeeded, belongs in a saved file, and no :reset came after

	changed []string // the older variables that it may have changed before it failed
}

func resultName(number int) string { return "res" + strconv.Itoa(number) }

// typed returns the next numbered cell.
func (s *Shell) typed(source string, v voice) *entry {
	cell := session.Cell{Name: fmt.Sprintf("In [%d]", s.next), Line: 1, Source: source, Keep: resultName(s.next)}
	return &entry{Cell: cell, number: s.next, voice: v}
}

// scripted returns a statement of a script.
func scripted(from notebook.Origin, source string) *entry {
	return &entry{Cell: session.Cell{Name: from.File, Line: from.Line, Source: source}, from: from}
}

func isCommand(source string) bool { return strings.HasPrefix(strings.TrimSpace(source), ":") }

// commandsApart cuts source before and after each command in it.
func commandsApart(source string) (pieces []string) {
	lines, done := strings.SplitAfter(source, "\n"), 0
	cut := func(end int) {
		if piece := strings.Join(lines[done:end], ""); strings.TrimSpace(piece) != "" {
			pieces = append(pieces, strings.TrimRight(strings.TrimLeft(piece, "\n"), " \t\n"))
		}
		done = end
	}
	for _, part := range session.Split("", source) {
		if isCommand(part.Source) {
			cut(part.Line - 1)
			cut(part.Line + strings.Count(part.Source, "\n"))
		}
	}
	cut(len(lines))
	return pieces
}

// Submit runs what was typed or pasted: one cell, unless commands divide it.
func (s *Shell) Submit(source string) error { return s.submit(s.chained(s.AsCommand(source)), spoken) }

// RunCell runs source as one cell of a notebook, however many commands are in it.
// Unless it is numbered, it leaves no resN and is not saved.
func (s *Shell) RunCell(source string, numbered bool) error {
	source = s.chained(s.AsCommand(notebook.Decode([]byte(source))))
	if !numbered {
		_, err := s.runUnnumbered(source)
		return err
	}
	r := s.NewReplay()
	r.typed = true
	_, err := r.Run(notebook.Cell{Number: s.next, Source: source}, false)
	return err
}

// Evaluate runs code unseen and unnumbered, and returns what it would have shown.
func (s *Shell) Evaluate(source string) ([]event.Event, error) {
	s.mute(true)
	defer s.mute(false)
	return s.runUnnumbered(source)
}

func (s *Shell) runUnnumbered(source string) (results []event.Event, err error) {
	defer func(first int) { s.entries = s.entries[:first] }(len(s.entries))
	for _, piece := range commandsApart(source) {
		e := &entry{Cell: session.Cell{Name: "In [ ]", Line: 1, Source: piece}, voice: spoken}
		if err := s.exec(e); err != nil {
			return results, err
		}
		results = append(results, e.results...)
	}
	return results, nil
}

// Pipe runs a cell of piped input, of which only the value goes to standard output.
func (s *Shell) Pipe(source string) error {
	e := s.typed(source, piped)
	e.prompted = true
	return s.exec(e)
}

func (s *Shell) submit(source string, v voice) error {
	for _, piece := range commandsApart(source) {
		e := s.typed(piece, v)
		e.Typed, e.prompted = v != piped, true
		if err := s.exec(e); err != nil {
			return err
		}
	}
	return nil
}

// Incomplete reports whether source needs another line.
func (s *Shell) Incomplete(source string) bool {
	if source = s.AsCommand(source); isCommand(source) {
		return session.Incomplete(source)
	}
	return s.languages.Incomplete(source)
}

// Waits reports whether the last cell of a script needs another line.
func (s *Shell) Waits(script string) bool {
	cells := s.Split(script)
	if len(cells) == 0 {
		return false
	}
	after := script[len(strings.TrimRight(script, " \t\r\n")):]
	return s.Incomplete(strings.TrimSpace(cells[len(cells)-1]) + strings.Repeat("\n", min(max(strings.Count(after, "\n")-1, 0), 1)))
}

// Split cuts a script into its cells.
func (s *Shell) Split(script string) (cells []string) {
	for _, cell := range s.languages.Split("", script, isCommand) {
		cells = append(cells, cell.Source)
	}
	return cells
}

var leadingDot = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*\.\pL`)
})

// chained makes a cell that starts with a dot go on from the last cell's value,
// as in spark-shell.
func (s *Shell) chained(source string) string {
	last := len(s.entries) - 1
	for last >= 0 && s.entries[last].failed {
		last--
	}
	if last < 0 || s.entries[last].values == 0 || !leadingDot().MatchString(source) {
		return source
	}
	return s.entries[last].Keep + strings.TrimSpace(source)
}

// Journal is told of each cell that a recovery would have to run again.
type Journal interface {
	Begin(notebook.Cell)
	End(number int, failed bool)
	// Clear is called when the cells so far no longer matter.
	Clear()
}

// SetJournal starts telling j.
func (s *Shell) SetJournal(j Journal) { s.journal = j }

// exec runs one cell, and keeps it for :history, :save and the journal.
func (s *Shell) exec(e *entry) error {
	s.outcome = Outcome{}
	c, argument, err := s.findCommand(e.Source)
	run := func(ctx context.Context) error {
		if c.Run == nil {
			return s.runGo(ctx, e, e.Cell)
		}
		return c.Run(s, Request{ctx, argument, e})
	}
	if c.RunsCells {
		return s.interruptible(run)
	}
	s.entries, s.next, e.failed = append(s.entries, e), max(s.next, e.number+1), true
	if err != nil {
		return err
	}
	if secret.Holds(e.Source) {
		return fmt.Errorf("%s: %w", e.Name, secret.ErrHidden)
	}
	savable := c.Run == nil || c.Savable
	if c.Run == nil {
		s.decide(e, e.Cell)
	}
	if savable && s.journal != nil {
		s.journal.Begin(notebook.Cell{Number: e.number, From: e.from, Source: e.Source, Language: e.language})
	}
	e.results = s.recorded(func() { err = s.interruptible(run) })
	e.failed, e.savable = err != nil, savable && err == nil
	if e.savable {
		e.loans, s.loans = s.loans, ""
	}
	if savable && s.journal != nil {
		s.journal.End(e.number, e.failed)
	}
	return err
}

// slowCell is the time from which the prompt says how long a cell took.
const slowCell = 500 * time.Millisecond

// runGo runs the Go of an entry and shows what it left.
func (s *Shell) runGo(ctx context.Context, e *entry, cell session.Cell) error {
	if _, ok := notebook.Prose(cell.Source); ok {
		return nil
	}
	start := time.Now()
	result, err := s.evaluate(ctx, e, cell)
	if err != nil {
		e.changed = result.Changed
		return err
	}
	e.values, s.outcome.Declares = len(result.Values), len(result.Bound) > 0
	s.outcome.take(result.Values)
	timed := false
	err = s.session.Do(ctx, func() {
		if !result.Main && e.voice >= piped {
			s.showBound(e, result.Bound)
		}
		if e.voice != quiet {
			timed = s.showValues(e, s.session.Titled(result.Values), start)
		}
	})
	took := time.Since(start)
	if err == nil && !timed && !isCommand(e.Source) && (s.timing == "on" || s.timing == "auto" && s.config.Attended && took >= slowCell) {
		s.Tell(event.Quiet, "took "+astext.Duration(took))
	}
	return err
}

// showValues reports whether it also showed the time since start.
func (s *Shell) showValues(e *entry, values []any, start time.Time) (timed bool) {
	if n := len(values); n > 1 && values[n-1] == nil {
		values, e.lastIsNil = values[:n-1], true
	}
	for _, v := range values {
		v = e.shown(v)
		if s.writeWhole(v) {
			continue
		}
		table, ok := s.tableOf(e, v)
		switch {
		case !ok:
			value := s.display.Scalar(v)
			value.Name, value.Unkept = e.Keep, e.Keep == ""
			s.Send(value)
		case e.voice < piped || len(values) > 1:
			s.display.Print(table)
		default:
			timed = s.showResult(e, s.display.Event(table), start)
		}
	}
	return timed
}

var endsInCache = regexp.MustCompile(`(?i)\.\s*(cache|persist)(\([^()]*\))?\s*(//.*)?\s*$`)

// tableOf lets Cache stay lazy: the rows shown after it do not fill the cache.
func (s *Shell) tableOf(e *entry, v any) (display.Table, bool) {
	if rows, ok := v.(*rdd.RDD); ok && rows != nil && endsInCache.MatchString(e.Source) {
		return s.session.Engine().PreviewUncached(rows, s.display.Rows()), true
	}
	return s.tableIn(e.translator(), v)
}

// showResult shows a table with the name under which it is kept.
func (s *Shell) showResult(e *entry, table event.Table, start time.Time) (timed bool) {
	to := shown | kept
	if e.voice == piped { // shown as a script would show it, and kept as a notebook will
		s.send(table, shown)
		to = kept
	}
	table.Name, table.Unkept = e.Keep, e.Keep == ""
	timed = e.voice == spoken && s.timing != "off" && !isCommand(e.Source) && s.Settings().Style.Fit
	if timed {
		table.Took = time.Since(start)
	}
	s.send(table, to)
	return timed
}

func (s *Shell) showBound(e *entry, bound []session.Binding) {
	if e.translation != nil {
		for _, d := range e.translation.Definitions {
			s.showDeclared(e.voice, event.Declared{Summary: d.Text})
		}
	}
	for _, b := range bound {
		_, isRDD := b.Value.(*rdd.RDD)
		if said := s.summary(b); said.Name != "" {
			s.showDeclared(e.voice, event.Declared{Name: said.Name, Summary: said.Text, Whole: isRDD})
		}
	}
}

func (s *Shell) showDeclared(v voice, declared event.Declared) {
	if v == spoken {
		s.Send(declared)
		return
	}
	s.send(declared, kept)
	s.Tell(event.Verbatim, strings.TrimSuffix(notebook.Plain([]event.Event{declared}), "\n"))
}

// summary describes what a name stands for in a few words, in the language that declared it. It runs no job.
func (s *Shell) summary(b session.Binding) foreign.Summary {
	if said, ok := s.languages.Variable(b); ok {
		return said
	}
	return foreign.Summary{Name: b.Name, Keyword: b.Kind, Text: goSummary(b)}
}

func goSummary(b session.Binding) string {
	if b.Kind == "type" {
		return "type " + b.Type
	}
	if r, ok := b.Value.(*rdd.RDD); ok && r != nil {
		return r.String()
	}
	switch v := reflect.ValueOf(b.Value); {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map:
		return fmt.Sprintf("%s, length %d", b.Type, v.Len())
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%s = %.200q", b.Type, secret.Hide(v.String())) // a URL that has been cut may not show its password
	case v.CanInt() || v.CanUint() || v.CanFloat() || v.CanComplex() || v.Kind() == reflect.Bool:
		return fmt.Sprintf("%s = %v", b.Type, b.Value)
	}
	if err, ok := b.Value.(error); ok {
		return fmt.Sprintf("%s = %v", b.Type, err)
	}
	if b.Value == nil && b.Kind == "var" {
		return b.Type + " = nil"
	}
	return b.Type
}
