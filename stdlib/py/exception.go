package py

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
)

// Exception is the panic of a raised exception.
type Exception struct {
	Value Value
	job   *rdd.Error // if it stands for the failure of one
}

// Error returns the last line of Python's traceback.
func (e *Exception) Error() string {
	if e.job != nil {
		return e.job.Error()
	} else if message := e.Value.String(); message != "" {
		return e.Value.TypeName() + ": " + message
	}
	return e.Value.TypeName()
}

// Matches reports whether the exception is of a class, or of one in a tuple.
func (e *Exception) Matches(classes Value) bool { return IsInstance(e.Value, classes) }

// ExitStatus returns the status that a SystemExit asks for. One with a message counts as any other exception.
func (e *Exception) ExitStatus() (status int, exits bool) {
	if !e.Matches(SystemExit.Value()) {
		return 0, false
	} else if code := e.Value.Attr("code"); code.IsInt() {
		return code.Int(), true
	} else {
		return 0, code == None
	}
}

// Refusal is the panic of what is right in Python, and is not supported.
type Refusal struct{ What string }

func (r *Refusal) Error() string { return r.What + unsupported }

// unsupported marks a refusal, of which a cluster sends back only the words.
const unsupported = " is not supported"

// Raised marks a panic as the program's, and not the engine's.
func (*Refusal) Raised() {}

// Raised marks a panic as the program's, and not the engine's.
func (*Exception) Raised() {}

// Refuse stops the program at something that is not supported.
func Refuse(format string, args ...any) { panic(&Refusal{fmt.Sprintf(format, args...)}) }

// Error returns a new exception, to panic with.
func Error(class *Class, format string, args ...any) *Exception {
	return &Exception{Value: class.Value().Call(Str(fmt.Sprintf(format, args...)))}
}

// Raise raises a new exception.
func Raise(class *Class, format string, args ...any) { panic(Error(class, format, args...)) }

// Raised returns what a raise statement panics with.
func Raised(v Value) *Exception {
	if v.kind() == classKind {
		v = v.Call()
	}
	if !v.Class().Extends(BaseException) {
		return Error(TypeError, "exceptions must derive from BaseException")
	}
	return &Exception{Value: v}
}

func keyError(key Value) *Exception { return &Exception{Value: KeyError.Value().Call(key)} }

// Try runs the body of a try statement, and returns the exception that ends it, or nil.
func Try(body func()) (caught *Exception) {
	defer func() {
		recovered := recover()
		if job, ok := recovered.(*rdd.Error); ok && !errors.Is(job, context.Canceled) && !strings.Contains(job.Error(), unsupported) {
			caught = Error(JobError, "%s", job)
			caught.job = job
		} else if caught, _ = recovered.(*Exception); caught == nil && recovered != nil {
			panic(recovered)
		}
	}()
	body()
	return nil
}

// With runs the body of a with statement.
func With(manager Value, body func(entered Value)) {
	if !manager.Class().find("__exit__").Given() {
		Raise(TypeError, "'%s' object does not support the context manager protocol", manager.TypeName())
	}
	entered := manager.Method("__enter__")
	if e := Try(func() { body(entered) }); e == nil {
		manager.Method("__exit__", None, None, None)
	} else if !manager.Method("__exit__", e.Value.Class().Value(), e.Value, None).Truth() {
		panic(e)
	}
}

// The exceptions that Go code raises.
var (
	BaseException, ExceptionClass, SystemExit, StopIteration                   = new(Class), new(Class), new(Class), new(Class)
	AssertionError, AttributeError, ImportError, MemoryError, NameError        = new(Class), new(Class), new(Class), new(Class), new(Class)
	IndexError, KeyError, OverflowError, ZeroDivisionError, EOFError           = new(Class), new(Class), new(Class), new(Class), new(Class)
	OSError, RecursionError, RuntimeError, TypeError, ValueError               = new(Class), new(Class), new(Class), new(Class), new(Class)
	FileExistsError, FileNotFoundError, UnicodeDecodeError, UnicodeEncodeError = new(Class), new(Class), new(Class), new(Class)
	// JobError is that of a job that has failed.
	JobError = new(Class)
)

func init() {
	BaseException.Define("BaseException", exceptionMembers).Complete()
	derive := func(base *Class, names string, known ...*Class) (last *Class) {
		for i, name := range strings.Fields(names) {
			if last = new(Class); i < len(known) {
				last = known[i]
			}
			last.Define(name, nil, base).Complete()
		}
		return last
	}
	derive(BaseException, "Exception SystemExit KeyboardInterrupt GeneratorExit", ExceptionClass, SystemExit)
	derive(ExceptionClass, "StopIteration AssertionError AttributeError ImportError MemoryError NameError EOFError OSError RuntimeError TypeError ValueError SyntaxError",
		StopIteration, AssertionError, AttributeError, ImportError, MemoryError, NameError, EOFError, OSError, RuntimeError, TypeError, ValueError)
	derive(derive(ExceptionClass, "LookupError"), "IndexError KeyError", IndexError, KeyError)
	derive(derive(ExceptionClass, "ArithmeticError"), "OverflowError ZeroDivisionError", OverflowError, ZeroDivisionError)
	derive(derive(ValueError, "UnicodeError"), "UnicodeDecodeError UnicodeEncodeError", UnicodeDecodeError, UnicodeEncodeError)
	derive(derive(ExceptionClass, "Warning"), "DeprecationWarning FutureWarning UserWarning")
	derive(OSError, "FileExistsError FileNotFoundError IsADirectoryError NotADirectoryError PermissionError TimeoutError ConnectionError", FileExistsError, FileNotFoundError)
	derive(NameError, "UnboundLocalError")
	OSError.members, StopIteration.members, SystemExit.members = systemErrorMembers, firstArgument("value"), firstArgument("code")
	derive(RuntimeError, "RecursionError NotImplementedError", RecursionError)
	derive(ImportError, "ModuleNotFoundError")
	derive(ExceptionClass, "py4j.protocol.Py4JJavaError", JobError)
}

func exceptionMembers() Members {
	args := func(self Value) []Value { return self.Attr("args").Items() }
	return Members{
		"__new__(cls, *args, **named)": func(cls, args, _ Value) Value { return cls.class().New(nil).With("args", args) },
		"__init__(self, *args)":        func(self, args Value) Value { self.SetAttr("args", args); return None },
		"__repr__(self)":               func(self Value) Value { return Str(self.TypeName() + "(" + joinReprs(args(self), nil) + ")") },
		"__str__(self)": func(self Value) Value {
			switch all := args(self); {
			case len(all) == 0:
				return Str("")
			case len(all) > 1:
				return Str(Repr(TupleOf(all)))
			case self.Class().Extends(KeyError):
				return Str(Repr(all[0]))
			default:
				return ToStr(all[0])
			}
		},
	}
}

func firstArgument(name string) func() Members {
	return func() Members {
		return Members{name: func(self Value) Value { return append(self.Attr("args").Items(), None)[0] }}
	}
}

func systemErrorMembers() Members {
	filled := func(self, args Value) Value {
		if all := args.Items(); len(all) == 2 || len(all) == 3 {
			self.With("errno", all[0]).With("strerror", all[1]).With("filename", append(all, None)[2])
			args = TupleOf(all[:2])
		}
		return self.With("args", args)
	}
	return Members{
		"errno": None, "strerror": None, "filename": None,
		"__new__(cls, *args, **named)": func(cls, args, _ Value) Value {
			if cls.class().find("__init__") != OSError.find("__init__") { // which then says what its arguments mean
				args = Tuple()
			}
			return filled(cls.class().New(nil), args)
		},
		"__init__(self, *args)": func(self, args Value) Value { filled(self, args); return None },
		"__str__(self)": func(self Value) Value {
			if !self.Attr("errno").Some() {
				return BaseException.find("__str__").Call(self)
			}
			text := "[Errno " + self.Attr("errno").String() + "] " + self.Attr("strerror").String()
			if name := self.Attr("filename"); name.Some() {
				text += ": " + Repr(name)
			}
			return Str(text)
		},
	}
}
