package lib

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var temporaryFolderClass = new(py.Class)

func init() {
	Define("os", osModule)
	Define("os.path", pathModule)
	Define("glob", func() py.Members { return py.Members{"glob(pathname) list": glob} })
	Define("shutil", func() py.Members { return py.Members{"rmtree(path, ignore_errors=False)": removeTree} })
	Define("tempfile", tempfileModule)
	temporaryFolderClass.Define("tempfile.TemporaryDirectory", temporaryFolderMembers)
}

// environment is a copy, so that what a sample sets for its own machine changes nothing here.
func (p *Process) environment() py.Value {
	return p.Kept("environ", func() py.Value {
		all := py.Dict()
		for _, setting := range os.Environ() {
			name, value, _ := strings.Cut(setting, "=")
			all.Set(py.Str(name), py.Str(value))
		}
		return all
	})
}

func done(err error) py.Value {
	must(err)
	return py.None
}

func str(text string, err error) py.Value {
	must(err)
	return py.Str(text)
}

func osModule() py.Members {
	return Inner("os.path").And(py.Members{
		"sep": py.Str(string(filepath.Separator)), "linesep": py.Str("\n"),
		"name":         py.Str(map[bool]string{true: "nt", false: "posix"}[runtime.GOOS == "windows"]),
		"environ dict": func(self py.Value) py.Value { return Of(self).environment() },
		"getenv(self, key, default=None)": func(self, name, otherwise py.Value) py.Value {
			return Of(self).environment().Get(name).Or(otherwise)
		},
		"getcwd() str":     func() py.Value { return str(os.Getwd()) },
		"cpu_count() int":  func() py.Value { return py.Int(runtime.NumCPU()) },
		"mkdir(path)":      func(path py.Value) py.Value { return done(os.Mkdir(path.Text(), 0o777)) },
		"remove(path)":     func(path py.Value) py.Value { return done(os.Remove(path.Text())) },
		"rmdir(path)":      func(path py.Value) py.Value { return done(os.Remove(path.Text())) },
		"rename(src, dst)": func(from, to py.Value) py.Value { return done(os.Rename(from.Text(), to.Text())) },
		"makedirs(name, exist_ok=False)": func(path, mayExist py.Value) py.Value {
			if _, err := os.Stat(path.Text()); err == nil && !mayExist.Truth() {
				must(&fs.PathError{Path: path.Text(), Err: syscall.EEXIST})
			}
			return done(os.MkdirAll(path.Text(), 0o777))
		},
		"listdir(path='.') list": func(path py.Value) py.Value {
			entries, err := os.ReadDir(path.Text())
			must(err)
			names := py.List()
			for _, entry := range entries {
				names.Append(py.Str(entry.Name()))
			}
			return names
		},
	}).And(Ignored("putenv"))
}

// splitPath is os.path.split, which unlike Go's leaves a path as it is written.
func splitPath(path string) (folder, name string) {
	folder, name = filepath.Split(path)
	if bare := strings.TrimRightFunc(folder, func(r rune) bool { return r < 128 && os.IsPathSeparator(byte(r)) }); bare != "" {
		folder = bare
	}
	return folder, name
}

func pathModule() py.Members {
	is := func(test func(fs.FileInfo) bool) any {
		return func(path py.Value) py.Value {
			info, err := os.Stat(path.Text())
			return py.Bool(err == nil && test(info))
		}
	}
	absolute := func(path py.Value) py.Value { return str(filepath.Abs(path.Text())) }
	return py.Members{
		"exists(path) bool": is(func(fs.FileInfo) bool { return true }),
		"isdir(path) bool":  is(fs.FileInfo.IsDir),
		"isfile(path) bool": is(func(info fs.FileInfo) bool { return info.Mode().IsRegular() }),
		"abspath(path) str": absolute, "realpath(path) str": absolute,
		"normpath(path) str": func(path py.Value) py.Value { return py.Str(filepath.Clean(path.Text())) },
		"basename(path) str": func(path py.Value) py.Value { _, name := splitPath(path.Text()); return py.Str(name) },
		"dirname(path) str":  func(path py.Value) py.Value { folder, _ := splitPath(path.Text()); return py.Str(folder) },
		"split(path) tuple": func(path py.Value) py.Value {
			folder, name := splitPath(path.Text())
			return py.Pair(py.Str(folder), py.Str(name))
		},
		"splitext(path) tuple": func(path py.Value) py.Value {
			_, name := splitPath(path.Text())
			extension := filepath.Ext(strings.TrimLeft(name, "."))
			return py.Pair(py.Str(strings.TrimSuffix(path.Text(), extension)), py.Str(extension))
		},
		"expanduser(path) str": func(path py.Value) py.Value {
			if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path.Text()+"/", "~/") {
				return py.Str(home + path.Text()[1:])
			}
			return path
		},
		"getsize(path) int": func(path py.Value) py.Value {
			info, err := os.Stat(path.Text())
			must(err)
			return py.Int(int(info.Size()))
		},
		"join(path, *paths) str": joinPaths,
	}
}

func joinPaths(first, more py.Value) py.Value {
	path := first.Text()
	for _, part := range more.Items() {
		if filepath.IsAbs(part.Text()) {
			path = ""
		} else if path != "" && !os.IsPathSeparator(path[len(path)-1]) {
			path += string(filepath.Separator)
		}
		path += part.Text()
	}
	return py.Str(path)
}

func glob(pattern py.Value) py.Value {
	paths, _ := filepath.Glob(pattern.Text()) // to Python a bad pattern matches nothing
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	return Strs(slices.DeleteFunc(paths, func(path string) bool { return isHidden(path) && !isHidden(pattern.Text()) }))
}

func removeTree(path, quietly py.Value) py.Value {
	info, err := os.Lstat(path.Text())
	if err == nil && !info.IsDir() {
		err = &fs.PathError{Path: path.Text(), Err: syscall.ENOTDIR}
	} else if err == nil {
		err = os.RemoveAll(path.Text())
	}
	if !quietly.Truth() {
		must(err)
	}
	return py.None
}

func temporaryFolder(suffix, prefix, in py.Value) py.Value {
	return str(os.MkdirTemp(TextOr(in, ""), TextOr(prefix, "tmp")+"*"+TextOr(suffix, "")))
}

func tempfileModule() py.Members {
	return py.Members{
		"TemporaryDirectory": temporaryFolderClass,
		"gettempdir() str":   func() py.Value { return py.Str(os.TempDir()) },
		"mkdtemp(suffix=None, prefix=None, dir=None) str": temporaryFolder,
	}
}

func temporaryFolderMembers() py.Members {
	remove := func(self, _ py.Value) py.Value { return removeTree(self.Attr("name"), py.True) }
	return py.Members{
		"__new__(cls, suffix=None, prefix=None, dir=None)": func(_, suffix, prefix, in py.Value) py.Value {
			return temporaryFolderClass.New(nil).With("name", temporaryFolder(suffix, prefix, in))
		},
		"name str":              py.None,
		"__enter__(self)":       func(self py.Value) py.Value { return self.Attr("name") },
		"__exit__(self, *args)": remove,
		"cleanup(self, *args)":  remove,
	}
}
