package lib

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var fileClass, stringIOClass = new(py.Class), new(py.Class)

func init() {
	fileClass.Define("_io.TextIOWrapper", fileMembers)
	stringIOClass.Define("_io.StringIO", stringIOMembers, fileClass)
	Define("io", func() py.Members { return py.Members{"StringIO": stringIOClass, openHead: open} })
	Define("codecs", func() py.Members {
		return py.Members{"open(filename, mode='r', encoding=None, errors=None) _io.TextIOWrapper": func(path, mode, encoding, errors py.Value) py.Value {
			return open(path, mode, py.None, encoding, errors, py.Str(""))
		}}
	})
	Define("fileinput", func() py.Members { return py.Members{"input(files)": linesOfFiles} })
}

// file is read whole when it is opened, and written with no buffer, so that one that is never closed is whole too.
type file struct {
	text             []byte
	at               int
	out              *os.File
	encoding, errors string
	binary, closed   bool
	readable         bool
}

// Stays implements py.Local.
func (*file) Stays() *py.Exception { return py.Error(py.TypeError, "cannot pickle an open file") }

// must raises the exception that Python has for an error of the system.
func must(err error) {
	if err == nil {
		return
	}
	class, message := py.OSError, err.Error()
	if errors.Is(err, fs.ErrNotExist) {
		class = py.FileNotFoundError
	} else if errors.Is(err, fs.ErrExist) {
		class = py.FileExistsError
	} else if errors.Is(err, fs.ErrPermission) {
		class = py.Library("PermissionError")
	} else if errors.Is(err, syscall.EISDIR) {
		class = py.Library("IsADirectoryError")
	} else if errors.Is(err, syscall.ENOTDIR) {
		class = py.Library("NotADirectoryError")
	}
	number, isNumbered := errors.AsType[syscall.Errno](err)
	if path, ok := errors.AsType[*fs.PathError](err); ok && isNumbered {
		panic(py.Raised(class.Value().Call(py.Int(int(number)), py.Str(number.Error()).Method("capitalize"), py.Str(path.Path))))
	}
	py.Raise(class, "%s", message)
}

const openHead = "open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None) _io.TextIOWrapper"

// TextOr returns a str, or a text in place of None.
func TextOr(v py.Value, otherwise string) string {
	if v.Some() {
		return v.Text()
	}
	return otherwise
}

func open(path, mode, _, encoding, errors, newline py.Value) py.Value {
	f := &file{encoding: TextOr(encoding, "utf-8"), errors: TextOr(errors, "strict"), binary: strings.Contains(mode.Text(), "b")}
	switch how := strings.Trim(mode.Text(), "btU"); how {
	case "r":
		data, err := os.ReadFile(path.Text())
		must(err)
		if f.text, f.readable = data, true; f.binary {
			break
		}
		text := py.Decode(string(data), f.encoding, f.errors)
		if newline == py.None {
			text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		}
		f.text = []byte(text)
	case "w", "w+", "a", "a+", "x":
		var err error
		f.out, err = os.OpenFile(path.Text(), os.O_WRONLY|os.O_CREATE|map[byte]int{'w': os.O_TRUNC, 'a': os.O_APPEND, 'x': os.O_EXCL}[how[0]], 0o666)
		must(err)
	default:
		py.Refuse("opening a file in the mode %s", py.Repr(mode))
	}
	return fileClass.New(f).With("name", path)
}

func opened(self py.Value) *file {
	f := py.Must[*file](self, fileClass)
	if f.closed {
		py.Raise(py.ValueError, "I/O operation on closed file.")
	}
	return f
}

// take reads up to the end that a function finds in the rest.
func (f *file) take(end func(rest []byte) int) py.Value {
	if !f.readable {
		py.Refuse("reading a file that is open for writing")
	}
	rest := f.text[f.at:]
	taken := string(rest[:end(rest)])
	if f.at += len(taken); f.binary {
		return py.Bytes(taken)
	}
	return py.Str(taken)
}

func (f *file) readLine() py.Value {
	return f.take(func(rest []byte) int {
		for i, b := range rest {
			if b == '\n' {
				return i + 1
			}
		}
		return len(rest)
	})
}

func (f *file) read(size py.Value) py.Value {
	return f.take(func(rest []byte) (end int) {
		if size == py.None || size.Int() < 0 {
			return len(rest)
		}
		for left := size.Int(); end < len(rest); end++ {
			if f.binary || rest[end]&0xc0 != 0x80 { // it starts a character
				if left--; left < 0 {
					break
				}
			}
		}
		return end
	})
}

func (f *file) write(text py.Value) {
	switch {
	case f.out == nil:
		py.Raise(py.OSError, "not writable")
	case f.binary:
		write(f.out, text.Data())
	default:
		write(f.out, py.Encode(text.Text(), f.encoding, f.errors))
		f.encoding = strings.TrimSuffix(f.encoding, "-sig") // the mark comes once
	}
}

func fileMembers() py.Members {
	lines := func(self py.Value) py.Value {
		return py.Iterate("iterator", func() (line py.Value) {
			if next := opened(self).readLine(); next.Truth() {
				line = next
			}
			return line
		})
	}
	closeFile := func(self py.Value) py.Value {
		f := py.Must[*file](self, fileClass)
		if f.out != nil && !f.closed {
			must(f.out.Close())
		}
		f.closed = true
		return py.None
	}
	return Ignored("flush").And(py.Members{
		"__enter__(self)":       func(self py.Value) py.Value { return self },
		"__exit__(self, *args)": func(self, _ py.Value) py.Value { return closeFile(self) },
		"__iter__(self)":        lines,
		"__next__(self)":        func(self py.Value) py.Value { return lines(self).Method("__next__") },
		"close(self)":           closeFile,
		"closed bool":           func(self py.Value) py.Value { return py.Bool(py.Must[*file](self, fileClass).closed) },
		"name str":              py.None,
		"read(self, size=-1)":   func(self, size py.Value) py.Value { return opened(self).read(size) },
		"readline(self)":        func(self py.Value) py.Value { return opened(self).readLine() },
		"readlines(self) list":  func(self py.Value) py.Value { return py.ToList(lines(self)) },
		"write(self, text) int": func(self, text py.Value) py.Value { opened(self).write(text); return py.Int(py.Len(text)) },
		"writelines(self, lines)": func(self, lines py.Value) py.Value {
			lines.Each(func(line py.Value) { self.Method("write", line) })
			return py.None
		},
		"seek(self, offset) int": func(self, offset py.Value) py.Value {
			if offset.Int() != 0 || !opened(self).readable {
				py.Refuse("seek, other than to read from the start,")
			}
			opened(self).at = 0
			return offset
		},
	})
}

func stringIOMembers() py.Members {
	return py.Members{
		"__new__(cls, initial_value='') _io.StringIO": func(_, text py.Value) py.Value {
			return stringIOClass.New(&file{text: []byte(text.Text()), readable: true})
		},
		"getvalue(self) str": func(self py.Value) py.Value { return py.Str(string(opened(self).text)) },
		"write(self, text) int": func(self, text py.Value) py.Value {
			f := opened(self)
			over := copy(f.text[f.at:], text.Text())
			f.text, f.at = append(f.text, text.Text()[over:]...), f.at+len(text.Text())
			return py.Int(py.Len(text))
		},
	}
}

func linesOfFiles(paths py.Value) py.Value {
	if paths.IsStr() {
		paths = py.List(paths)
	}
	return py.Generator(func(yield func(py.Value)) {
		paths.Each(func(path py.Value) { open(path, py.Str("r"), py.None, py.None, py.None, py.None).Each(yield) })
	})
}
