// Command gospark-shell is a Go shell for exploring data with Spark's RDD operators.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl"
)

const usage = `gospark-shell [flags]              the prompt; or runs piped input
gospark-shell [flags] FILE [args]  runs a script .gos, program .go, notebook .md

  -e CODE               run CODE and print its last value
  -i FILE               run FILE, then stay at the prompt
  --check               fail where a notebook's stored output differs
  --update              rewrite a notebook's stored outputs
  --master URL          local, local[N], local[*] (the default),
                        or sc://host:port for a Spark cluster
  --conf KEY=VALUE      spark.default.parallelism and the like; may be repeated
  --native MODE         compile hot functions: auto (the default), off, always
  --memory SIZE         the engine's budget, such as 512m or 4g; past it, spill
  --worker-binary FILE  this program, built for the cluster's executors
  --version             print the version
  --help                print this

The exit status is 1 when the code fails and 2 for a wrong call.
At the prompt, :help lists the commands and :learn the lessons.
`

// version is set by the release script.
var version string

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if repl.Work(args) {
		return 0
	}
	c, err := parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		return 0
	case err != nil:
		return wrongCall(err)
	case c.version:
		fmt.Println(title())
		return 0
	}
	sc, err := rdd.NewContext(c.engine)
	if err != nil {
		return wrongCall(err)
	}
	// The code sees its own arguments only. Ours may hold a token.
	os.Args = append([]string{cmp.Or(c.shell.File, os.Args[0])}, c.args...)
	master, _, _ := strings.Cut(cmp.Or(c.engine.Master, "local[*]"), "/;")
	c.shell.Banner = title() + " on " + redact(master)
	return repl.Run(sc, c.shell)
}

// redact hides a token, even in a URL so misspelt that the engine refused it.
func redact(text string) string {
	before, rest, found := strings.Cut(text, "token=")
	if !found {
		return text
	}
	return before + "token=***" + redact(rest[strings.IndexAny(rest+" ", "; \"\n"):])
}

func wrongCall(err error) int {
	fmt.Fprintf(os.Stderr, "gospark-shell: %s\ngospark-shell --help lists the flags.\n", redact(err.Error()))
	return 2
}

func title() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return "gospark-shell " + info.Main.Version
	}
	return "gospark-shell " + version
}

// call is a parsed command line.
type call struct {
	engine  rdd.Config
	shell   repl.Options
	args    []string // for the script
	version bool
}

func (c *call) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("e", "", func(code string) error {
		c.shell.Code += code + "\n"
		return nil
	})
	flags.Func("i", "", func(file string) error {
		if c.shell.Interactive {
			return errors.New("-i takes one file; use :load for more")
		}
		c.shell.File, c.shell.Interactive = file, true
		return nil
	})
	flags.Func("conf", "", func(pair string) error {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" {
			return errors.New("want KEY=VALUE")
		}
		c.engine.Conf[key] = value
		return nil
	})
	flags.BoolVar(&c.shell.Check, "check", false, "")
	flags.BoolVar(&c.shell.Update, "update", false, "")
	flags.StringVar(&c.engine.Master, "master", "", "")
	flags.StringVar(&c.engine.Native, "native", "", "")
	flags.StringVar(&c.engine.Memory, "memory", "", "")
	flags.StringVar(&c.engine.WorkerBinary, "worker-binary", "", "")
	flags.BoolVar(&c.version, "version", false, "")
	return flags
}

func parse(args []string) (*call, error) {
	c := &call{engine: rdd.Config{Conf: map[string]string{}}}
	flags := c.flags()
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	c.args = flags.Args()
	if len(c.args) > 0 && !c.shell.Interactive && c.shell.Code == "" {
		c.shell.File, c.args = c.args[0], c.args[1:]
	}
	extension := strings.ToLower(filepath.Ext(c.shell.File))
	notebook := extension == ".md" || extension == ".markdown"
	if notebook { // it is as natural to write `notes.md --check`
		if err := flags.Parse(c.args); err != nil {
			return nil, err
		}
		c.args = flags.Args()
	}
	switch verifies := c.shell.Check || c.shell.Update; {
	case c.shell.Check && c.shell.Update:
		return nil, errors.New("give --check or --update, not both")
	case verifies && (!notebook || len(c.args) > 0 || c.shell.Interactive || c.shell.Code != ""):
		return nil, errors.New("--check and --update take one notebook, a .md file, and no other code")
	case c.shell.File == "" && len(c.args) > 0:
		return nil, fmt.Errorf("give -e or a file, not both; -i %s runs the file first", c.args[0])
	case c.shell.File == "-":
		c.shell.File = ""
	case c.shell.File != "":
		if info, err := os.Stat(c.shell.File); err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", c.shell.File, errors.Unwrap(err))
		} else if info.IsDir() {
			return nil, fmt.Errorf("cannot run %s: it is a folder", c.shell.File)
		}
	}
	return c, nil
}
