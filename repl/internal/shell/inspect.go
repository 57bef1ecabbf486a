package shell

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/draw/astext"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
)

// WithValue evaluates a command's argument, and calls f with it as a cell would.
func (s *Shell) WithValue(r Request, f func(any) error) error {
	cell := r.code()
	cell.Keep = ""
	result, err := s.evaluate(r.Context, r.entry, cell)
	if err != nil {
		return err
	}
	if len(result.Values) == 0 {
		return fmt.Errorf("%s needs a value, and %s has none", r.command(), r.Argument)
	}
	s.outcome.take(result.Values)
	return cmp.Or(s.session.Do(r.Context, func() { err = f(result.Values[0]) }), err)
}

// onRDD makes a command of a method that prints a table.
func onRDD(show func(*rdd.RDD)) func(*Shell, Request) error {
	return func(s *Shell, r Request) error { return s.WithRows(r, show) }
}

// WithRows is WithValue for a command that needs an RDD.
func (s *Shell) WithRows(r Request, show func(*rdd.RDD)) error {
	r.entry.echo = foreign.EchoRows
	return s.WithValue(r, func(v any) error {
		rows, ok := v.(*rdd.RDD)
		if t := r.entry.translation; t != nil && rows == nil {
			return fmt.Errorf("%s needs an RDD, not %s", r.command(), t.ValueType)
		} else if kind := reflect.ValueOf(v).Kind(); kind == reflect.Slice || kind == reflect.Map {
			return fmt.Errorf("%s needs an RDD, not a %s; leave off the action, or wrap it in sc.Parallelize", r.command(), kind)
		} else if !ok || rows == nil {
			return fmt.Errorf("%s needs an RDD, not %T", r.command(), v)
		}
		show(rows)
		return nil
	})
}

func (s *Shell) dag(r Request) error {
	return s.WithRows(r, func(rows *rdd.RDD) { s.session.Engine().ShowDAG(rows, s.rddNames()) })
}

// rddNames returns the variable of each RDD that the user has given one.
func (s *Shell) rddNames() map[*rdd.RDD]string {
	names := map[*rdd.RDD]string{}
	for _, b := range s.Names() {
		rows, _ := b.Value.(*rdd.RDD)
		for _, t := range s.languages.All {
			rows = cmp.Or(rows, t.Rows(b.Value))
		}
		if rows != nil && !resultNames.MatchString(b.Name) {
			names[rows] = cmp.Or(s.summary(b).Name, b.Name)
		}
	}
	return names
}

var resultNames = regexp.MustCompile(`^res\d+$`)

func jobNumber(argument string) (number []int, err error) {
	switch n, err := strconv.Atoi(argument); {
	case argument == "":
		return nil, nil
	case argument == "last":
		return []int{-1}, nil
	case err == nil && n >= 0:
		return []int{n}, nil
	}
	return nil, fmt.Errorf(":jobs takes a job's number or last, not %s", argument)
}

func (s *Shell) jobs(r Request) error {
	number, err := jobNumber(r.Argument)
	if err != nil {
		return err
	}
	return s.session.Do(r.Context, func() { s.sc.ShowJobs(number...) })
}

func jobsAsGo(argument string) string {
	return "sc.ShowJobs(" + strings.Replace(argument, "last", "-1", 1) + ")"
}

var lostPartition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(.*[\pL\pN_)\]]),?\s+(-?\d{1,9})$`)
})

// splitLose divides the argument of :lose into the RDD and, if there is one, the partition.
func splitLose(argument string) (x, partition string) {
	if m := lostPartition().FindStringSubmatch(argument); m != nil {
		return m[1], m[2]
	}
	return argument, ""
}

func (s *Shell) lose(r Request) error {
	x, number := splitLose(r.Argument)
	var partition []int
	if n, err := strconv.Atoi(number); err == nil {
		partition = []int{n}
	}
	r.Argument = x
	return s.WithRows(r, func(rows *rdd.RDD) { s.answer(rows.Lose(partition...)) })
}

func loseAsGo(argument string) string {
	x, partition := splitLose(argument)
	return "fmt.Println(" + x + ".Lose(" + partition + "))"
}

func (s *Shell) plot(r Request) error {
	r.entry.echo = foreign.EchoChart
	return s.WithValue(r, func(v any) error {
		s.display.Plot(v)
		return nil
	})
}

func (s *Shell) trace(r Request) error {
	var err error
	return cmp.Or(s.session.Do(r.Context, func() {
		var result session.Result
		value := s.session.Engine().TraceNamed(func() any {
			if result, err = s.evaluate(r.Context, r.entry, r.code()); len(result.Values) > 0 {
				return result.Values[0]
			}
			for _, b := range result.Bound {
				if t := r.entry.translator(); t == nil {
					return b.Value
				} else if s.summary(b).Name != "" {
					return t.Result(b.Value)
				}
			}
			return nil
		}, s.rddNames())
		r.entry.values = len(result.Values)
		s.outcome.take(result.Values)
		if _, lazy := value.(*rdd.RDD); !lazy { // an RDD's rows are the last step
			s.showValues(r.entry, result.Values, time.Now())
		}
	}), err)
}

// traceAsGo traces a value or, if code binds a name, what that has been given.
func traceAsGo(code string) string {
	if m := binding.FindStringSubmatch(code); m != nil {
		return code + "\n" + traceAsGo(m[1])
	}
	return "rdd.Trace(func() any { return " + code + "\n})"
}

var binding = regexp.MustCompile(`^(\w+) *:?=[^=]`)

func (s *Shell) time(r Request) error {
	if isCommand(r.Argument) {
		return fmt.Errorf(":time takes Go, not a command")
	}
	// What is timed is what the prompt would do, and a bare RDD runs only when shown.
	r.entry.voice = max(r.entry.voice, valueOnly)
	start := time.Now()
	if err := s.runGo(r.Context, r.entry, r.code()); err != nil {
		return err
	}
	s.answer("took " + astext.Duration(time.Since(start)))
	return nil
}

func (s *Shell) cache(r Request) error { return s.session.Do(r.Context, s.sc.ShowCache) }

func (s *Shell) typeOf(r Request) error {
	for _, d := range s.languages.Definitions() {
		if d.Name == r.Argument {
			s.answer(d.Text)
			return nil
		}
	}
	if t := s.languages.Decide(r.code(), foreign.EchoCell); t != nil && t.Err == nil && t.ValueType != "" {
		s.answer(t.ValueType)
		r.entry.language = notebook.Language(t.From.Fence())
		return nil
	}
	name, err := s.session.TypeOf(r.Argument)
	if err != nil {
		if name = s.foreignType(r.Argument); name == "" {
			return err
		}
	}
	if name == "*rdd.RDD" {
		if rows, ok := s.completer().Rows(r.Argument).(*rdd.RDD); ok {
			name += ": " + rows.String()
		}
	}
	s.answer(name)
	return nil
}

func (s *Shell) vars(r Request) error {
	return s.session.Do(r.Context, func() {
		table := display.Table{Columns: []display.Column{{Name: "name"}, {Name: "kind"}, {Name: "what it is"}}}
		all := s.languages.Definitions()
		for _, b := range s.session.Bindings() {
			all = append(all, s.summary(b))
		}
		for _, said := range all {
			if said.Name != "" {
				table.Rows = append(table.Rows, []any{said.Name, said.Keyword, secret.Hide(strings.TrimPrefix(said.Text, "type "))})
			}
		}
		if len(table.Rows) == 0 {
			s.answer("Nothing is defined yet.")
			return
		}
		s.display.Print(table)
	})
}
