package shell

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/completion"
	"github.com/gospark-shell/gospark/repl/internal/golang/complete"
)

// Command is one row of the table that feeds running, :help, Tab and docs/shell.md.
type Command struct {
	Name, Arguments, Does string // arguments in [brackets] are optional; X and CODE are code
	More                  string // for :help on this command
	Group                 Group
	Run                   func(*Shell, Request) error
	Complete              func(typed string) completion.List // of the argument, unless that is code
	AsGo                  func(argument string) string       // for :save FILE.go
	Savable               bool                               // it belongs in a notebook
	RunsCells             bool                               // it is no cell itself, and takes no number
}

// Group places a command in the list.
type Group int

// The groups.
const (
	Learning Group = iota
	Looking
	Repeating
	Keeping
	Setting
)

// Usage returns the command as it is typed.
func (c Command) Usage() string { return strings.TrimSpace(":" + c.Name + " " + c.Arguments) }

func (c Command) explanation() string {
	return strings.ToUpper(c.Does[:1]) + c.Does[1:] + ". " + c.More
}

func (c Command) takesCode() bool {
	return strings.HasPrefix(c.Arguments, "X") || c.Arguments == "CODE"
}

// Commands returns the shell's commands and those of its front end.
func (s *Shell) Commands() []Command { return s.commands }

// table returns all the commands, group by group.
func (s *Shell) table() []Command {
	all := slices.Concat(s.builtIn(), s.config.Commands)
	slices.SortStableFunc(all, func(a, b Command) int { return int(a.Group - b.Group) })
	return all
}

func (s *Shell) builtIn() []Command {
	return []Command{
		{
			Name: "help", Arguments: "[NAME]", Does: "explain a command, an operator or an idea",
			More: "Spark's spelling will do: `:help reduceByKey`. It knows ideas too: `:help shuffle`. For any other name, such as `strings.Fields`, it gives the type.",
			Run:  (*Shell).help, Complete: s.completeTopic,
		}, {
			Name: "glom", Arguments: "X", Does: "show each partition of an RDD", Group: Looking,
			More: "It computes the whole RDD, and shows the size and the first rows of each partition. Try `:glom sc.Range(0, 10, 1, 4)`.",
			Run:  onRDD((*rdd.RDD).ShowPartitions), AsGo: method("ShowPartitions"), Savable: true,
		}, {
			Name: "lineage", Arguments: "X", Does: "show how an RDD is computed; runs nothing", Group: Looking,
			More: "Read it from the bottom up. Once the RDD has run, it also has the rows, shuffled rows and time of each operator.",
			Run:  onRDD((*rdd.RDD).ShowLineage), AsGo: method("ShowLineage"), Savable: true,
		}, {
			Name: "dag", Arguments: "X", Does: "draw an RDD's partitions, shuffles and stages", Group: Looking,
			More: "Small data is drawn too, and the rounds of a loop are drawn once. `:export FILE.svg` saves the picture.",
			Run:  (*Shell).dag, AsGo: method("ShowDAG"), Savable: true,
		}, {
			Name: "jobs", Arguments: "[N|last]", Does: "list the recent jobs, or the stages of one", Group: Looking,
			More: "Each action runs a job. Its stages show their tasks, which were skipped, what came from a cache, and what was shuffled.",
			Run:  (*Shell).jobs, AsGo: jobsAsGo, Savable: true,
			Complete: func(typed string) completion.List { return Among(typed, "last") },
		}, {
			Name: "lose", Arguments: "X [PARTITION]", Does: "throw away cached partitions or a shuffle", Group: Looking,
			More: "It does what the death of an executor would. The next action gives the same answer, and `:jobs last` then shows that only what was lost was computed again.",
			Run:  (*Shell).lose, AsGo: loseAsGo, Savable: true,
		}, {
			Name: "trace", Arguments: "X", Does: "run a chain or an action, showing every step", Group: Looking,
			More: "Caches and accumulators stay as they were. Try `:trace sc.Range(0, 4, 1, 2).Fold(100, func(a, b int) int { return a + b })`.",
			Run:  (*Shell).trace, Savable: true,
			AsGo: traceAsGo,
		}, {
			Name: "describe", Arguments: "X", Does: "summarise each column", Group: Looking,
			More: "It reads the whole RDD in bounded memory. A figure with ~ is an estimate.",
			Run:  onRDD(func(r *rdd.RDD) { r.Describe() }), AsGo: method("Describe"), Savable: true,
		}, {
			Name: "plot", Arguments: "X", Does: "draw a chart that suits the columns", Group: Looking,
			More: "Numbers give a histogram, text gives bars, a time and a number give a line, and two numbers a scatter. " +
				"More number columns, or a last column of labels, give several series, and two labels and a number give bars in groups. " +
				"Choose the columns with `Select`. `display.Box(x)` draws quartiles, and `display.Histogram(x, 30)` 30 bins.",
			Run: (*Shell).plot, Savable: true,
			AsGo: func(x string) string { return "display.Plot(" + x + ")" },
		}, {
			Name: "vars", Does: "list what is defined", Group: Looking,
			Run: (*Shell).vars, Savable: true,
		}, {
			Name: "type", Arguments: "X", Does: "show the type of an expression", Group: Looking,
			More: "It runs none of your code. For an RDD it also gives the columns.",
			Run:  (*Shell).typeOf, Savable: true,
		}, {
			Name: "time", Arguments: "CODE", Does: "run code and say how long it took", Group: Looking,
			More: "A bare RDD computes only the rows shown, so end a chain in an action such as `Count()` to time all of it.",
			Run:  (*Shell).time, Savable: true,
			AsGo: func(code string) string { return code },
		}, {
			Name: "cache", Does: "show what is cached, and how large it is", Group: Looking,
			Run: (*Shell).cache, Savable: true,
			AsGo: func(string) string { return "sc.ShowCache()" },
		}, {
			Name: "history", Does: "list this shell's cells", Group: Repeating,
			More: "You can paste them back with their prompts. Up and Ctrl-R also reach the cells of earlier shells.",
			Run:  (*Shell).listHistory,
		}, {
			Name: "rerun", Arguments: "N", Does: "run cell N again", Group: Repeating,
			More: "It runs as a new cell, with the names as they are now.",
			Run:  (*Shell).rerun, RunsCells: true,
		}, {
			Name: "save", Arguments: "FILE", Does: "write a notebook, page, script or program", Group: Keeping,
			More: "The name says which: a notebook `.md` or `.ipynb`, a page `.html`, a script `.gos` or a program `.go`. " +
				"It has the cells that succeeded. In a notebook they have their outputs, and a cell of only `//` comments is prose. " +
				"It replaces only a file that this shell saved or loaded.",
			Run: (*Shell).save, Complete: complete.Path,
		}, {
			Name: "export", Arguments: "FILE", Does: "write the last thing shown as .svg or .html", Group: Keeping,
			More: "A chart or a `:dag` can be a picture or a page, and a table or a trace can be a page.",
			Run:  (*Shell).export, Complete: complete.Path,
		}, {
			Name: "load", Arguments: "FILE", Does: "run a notebook, script or program here", Group: Keeping,
			More: "Its names stay defined, and its cells are part of the next `:save`. A folder of Go runs as one cell, with no need for a toolchain.",
			Run:  func(s *Shell, r Request) error { return s.Load(r.Path(), false) }, Complete: complete.Path, RunsCells: true,
		}, {
			Name: "get", Arguments: "MODULE[@VERSION]", Does: "download a Go module, to import from", Group: Keeping,
			More: "Try `:get github.com/dustin/go-humanize`, and then `import \"github.com/dustin/go-humanize\"`. A saved notebook has the version that was taken. " +
				"In a folder with a go.mod, its packages and requirements need no `:get`.",
			Run: (*Shell).get, Savable: true,
			AsGo: func(modules string) string { return "// This needs: go get " + modules },
		}, {
			Name: "set", Arguments: "[NAME VALUE]", Does: "show or change a setting", Group: Setting,
			More: "For example: `:set rows 50`, `:set digits 2`, `:set timing on`, `:set notes off`.",
			Run:  (*Shell).set, Complete: s.completeSetting, Savable: true,
		}, {
			Name: "reset", Does: "forget every name and start afresh", Group: Setting,
			More: "It empties the caches, and brings back an `sc` that was stopped. The settings stay, and so does `:history`.",
			Run:  (*Shell).reset,
		}, {
			Name: "quit", Does: "leave; so does Ctrl-D", Group: Setting,
			Run: func(*Shell, Request) error { return ErrQuit },
		},
	}
}

func method(name string) func(string) string {
	return func(x string) string { return x + "." + name + "()" }
}
