package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/datafile"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl"
)

const usage = `gospark-shell [flags]              the prompt; or runs piped input
gospark-shell [flags] FILE [args]  runs a script .gos, .scala, .java or .py, a
                                   program .go, or a notebook .md or .ipynb; a
                                   file with no extension, or with #!, is a
                                   script too
gospark-shell [flags] FILE... [-- args]
                                   runs several files of Scala or Java, or a
                                   folder, as a program
gospark-shell [flags] DATA...      opens other files, folders or URLs as data,
                                   data2...: .csv, .tsv, .json, .parquet and
                                   .xlsx as tables, and the rest as lines

  -e CODE               run CODE and print its last value
  -i FILE               run FILE, then stay at the prompt
  --format FORM         write values whole, as csv, tsv, json or markdown
  --check               fail where a notebook's stored output differs
  --update              rewrite a notebook's stored outputs
  --translate FILE...   print Scala, Java or Python as a Go program
  --install-kernel      register this shell, and the flags below, with Jupyter;
                        for this user, or under --prefix DIR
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

// call is a parsed command line.
type call struct {
	engine  rdd.Config
	shell   repl.Options
	data    repl.Data
	args    []string // for the script
	version bool

	translate string // a file of Scala, Java or Python

	install    bool
	prefix     string
	connection string // the file of a kernel that Jupyter is starting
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
	flags.Func("format", "", func(format string) error {
		c.data.Format = strings.ToLower(format)
		return c.data.Fault()
	})
	flags.StringVar(&c.translate, "translate", "", "")
	flags.BoolVar(&c.install, "install-kernel", false, "")
	flags.StringVar(&c.prefix, "prefix", "", "")
	flags.StringVar(&c.connection, "kernel", "", "")
	flags.BoolVar(&c.version, "version", false, "")
	return flags
}

func isNotebook(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".ipynb"}, strings.ToLower(filepath.Ext(path)))
}

// takeFiles sorts what follows the flags. More flags may follow data or a notebook,
// as in `notes.md --check`, but what follows a script is the script's own.
func (c *call) takeFiles(flags *flag.FlagSet) error {
	c.args = flags.Args()
	for len(c.args) > 0 && !c.shell.Interactive && c.translate == "" && (datafile.Is(c.args[0]) || c.asksOf(c.args[0]) || c.args[0] == "-" && c.shell.Code != "" || len(c.data.Files) > 0) {
		c.data.Files = append(c.data.Files, c.args[0])
		if err := flags.Parse(c.args[1:]); err != nil {
			return err
		}
		c.args = flags.Args()
	}
	if len(c.args) > 0 && !c.shell.Interactive && c.shell.Code == "" && c.translate == "" {
		c.shell.File, c.args = c.args[0], c.args[1:]
	}
	if datafile.Sources(cmp.Or(c.translate, c.shell.File, "-")) != nil {
		c.takeSources()
	}
	if isNotebook(c.shell.File) {
		if err := flags.Parse(c.args); err != nil {
			return err
		}
		c.args = flags.Args()
	}
	return nil
}

// asksOf reports whether the code or the format of the call is for path, a folder, whatever else that holds.
func (c *call) asksOf(path string) bool {
	return (c.shell.Code != "" || c.data.Format != "") && isFolder(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// sourceExtension returns that of the source files which a path stands for, or "" if there are none.
func sourceExtension(path string) string {
	if files := datafile.Sources(path); files != nil {
		return strings.ToLower(filepath.Ext(files[0]))
	}
	return ""
}

// takeSources takes the other files of a program, and the -- after them. Without that, a folder is an argument.
func (c *call) takeSources() {
	apart := slices.Contains(c.args, "--") || c.translate != ""
	own := sourceExtension(cmp.Or(c.translate, c.shell.File))
	for len(c.args) > 0 && sourceExtension(c.args[0]) == own && (apart || !isFolder(c.args[0])) {
		c.data.Sources, c.args = append(c.data.Sources, c.args[0]), c.args[1:]
	}
	if len(c.args) > 0 && c.args[0] == "--" {
		c.args = c.args[1:]
	}
}

func parse(args []string) (*call, error) {
	c := &call{engine: rdd.Config{Conf: map[string]string{}}}
	flags := c.flags()
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if err := c.takeFiles(flags); err != nil {
		return nil, err
	}
	notebook := isNotebook(c.shell.File)
	switch verifies := c.shell.Check || c.shell.Update; {
	case c.prefix != "" && !c.install:
		return nil, errors.New("--prefix goes with --install-kernel")
	case c.connection != "": // Jupyter's tools may add arguments of their own
	case c.install && c.shell != (repl.Options{}):
		return nil, errors.New("--install-kernel runs no code")
	case c.translate != "" && (c.shell != (repl.Options{}) || c.install || len(c.args) > 0):
		return nil, errors.New("--translate takes the files of one program, and runs no code")
	case c.shell.Check && c.shell.Update:
		return nil, errors.New("give --check or --update, not both")
	case verifies && (!notebook || len(c.args) > 0 || c.shell.Interactive || c.shell.Code != "" || c.data.Format != ""):
		return nil, errors.New("--check and --update take one notebook, a .md or .ipynb file, and no other code")
	case c.shell.File == "" && len(c.args) > 0:
		return nil, fmt.Errorf("give -e or a file, not both; -i %s runs the file first, and sc.Read(%[1]q) reads it as data", c.args[0])
	case c.shell.File == "-":
		c.shell.File = ""
	case c.shell.File != "":
		if info, err := os.Stat(c.shell.File); err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", c.shell.File, errors.Unwrap(err))
		} else if info.IsDir() && datafile.Sources(c.shell.File) == nil {
			return nil, fmt.Errorf("cannot run %s: it is a folder", c.shell.File)
		}
	}
	return c, nil
}
