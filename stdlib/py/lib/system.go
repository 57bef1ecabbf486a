package lib

import (
	"bufio"
	"io"
	"math"
	"runtime"
	"strings"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var streamClass = new(py.Class)

func init() {
	Define("builtins", builtins)
	Define("sys", sysModule)
	Define("warnings", func() py.Members { return Ignored("filterwarnings simplefilter warn") })
	Define("findspark", func() py.Members { return Ignored("init") })
	Define("__future__", func() py.Members {
		return constants(py.None, "print_function division absolute_import unicode_literals annotations with_statement")
	})
	streamClass.Define("sys.Stream", streamMembers)
}

// constants returns a table in which some names have one value.
func constants(value py.Value, names string) py.Members {
	members := py.Members{}
	for name := range strings.FieldsSeq(names) {
		members[name] = value
	}
	return members
}

func exit(code py.Value) py.Value { panic(py.Raised(py.SystemExit.Value().Call(code))) }

func builtins() py.Members {
	return py.Members{
		"print(self, *values, sep=None, end=None, file=None, flush=False) prints": func(self, values, sep, end, file, _ py.Value) py.Value {
			between, after := " ", "\n"
			if sep != py.None {
				between = sep.Text()
			}
			if end != py.None {
				after = end.Text()
			}
			Of(self).writeTo(file, py.Join(between, values.Items()...)+after)
			return py.None
		},
		"input(self, prompt='') str": func(self, prompt py.Value) py.Value {
			Of(self).writeTo(py.None, prompt.String())
			line := Of(self).readLine()
			if line == "" {
				py.Raise(py.EOFError, "EOF when reading a line")
			}
			return py.Str(strings.TrimRight(line, "\r\n"))
		},
		"exit(code=None)": exit,
		"quit(code=None)": exit,
		openHead:          open,
	}
}

// writeTo writes to a file, or with None to standard output.
func (p *Process) writeTo(file py.Value, text string) {
	if file == py.None {
		write(p.host().Out(), text)
	} else {
		file.Method("write", py.Str(text))
	}
}

func (p *Process) readLine() string {
	s := p.state()
	if s.stdin == nil {
		in, err := p.host().In()
		must(err)
		s.stdin = bufio.NewReader(in)
	}
	line, err := s.stdin.ReadString('\n')
	if err != io.EOF {
		must(err)
	}
	return line
}

func sysModule() py.Members {
	members := py.Members{
		"exit(status=None)": exit,
		"maxsize":           py.Int(math.MaxInt),
		"platform":          py.Str(strings.Replace(runtime.GOOS, "windows", "win32", 1)),
		"executable":        py.Str("python3"),
		"version":           py.Str("3.14.0 (gospark-shell)"),
		"version_info":      NamedTuple("sys.version_info", "major", "minor", "micro").Call(py.Int(3), py.Int(14), py.Int(0)),
		"float_info": NamedTuple("sys.float_info", "max", "min", "epsilon").Call(
			py.Float(math.MaxFloat64), py.Float(0x1p-1022), py.Float(0x1p-52)),
		"argv list": func(self py.Value) py.Value {
			return Of(self).Kept("argv", func() py.Value { return Strs(Of(self).args) })
		},
		"path list": func(self py.Value) py.Value {
			return Of(self).Kept("path", func() py.Value { return Strs([]string{""}) })
		},
	}
	for _, name := range []string{"stdin", "stdout", "stderr"} {
		members[name+" sys.Stream"] = func(self py.Value) py.Value { return streamClass.New(stream{Of(self), name}) }
	}
	return members.And(Ignored("setrecursionlimit"))
}

type stream struct {
	process *Process
	name    string
}

func streamMembers() py.Members {
	of := func(self py.Value) stream { return py.Must[stream](self, streamClass) }
	lines := func(self py.Value) py.Value {
		return py.Iterate("iterator", func() py.Value { return nonEmpty(of(self).process.readLine()) })
	}
	return Ignored("flush").And(py.Members{
		"write(self, text) prints": func(self, text py.Value) py.Value {
			if s := of(self); s.name == "stdout" {
				write(s.process.host().Out(), text.Text())
			} else {
				write(s.process.host().Err(), text.Text())
			}
			return py.Int(py.Len(text))
		},
		"__iter__(self)":       lines,
		"readline(self) str":   func(self py.Value) py.Value { return py.Str(of(self).process.readLine()) },
		"readlines(self) list": func(self py.Value) py.Value { return py.ToList(lines(self)) },
		"read(self) str":       func(self py.Value) py.Value { return py.Str(py.Join("", lines(self).Items()...)) },
	})
}

// nonEmpty returns a line, or the zero Value at the end of a file.
func nonEmpty(line string) (v py.Value) {
	if line != "" {
		v = py.Str(line)
	}
	return v
}
