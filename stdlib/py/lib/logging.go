package lib

import (
	"strings"
	"time"

	"github.com/gospark-shell/gospark/stdlib/py"
)

// Only the root logger has a handler, and any other has its own level or else the root's.
var loggerClass = new(py.Class)

func init() {
	Define("logging", loggingModule)
	loggerClass.Define("logging.Logger", loggerMembers)
}

func logLevels() map[string]int {
	return map[string]int{"debug": 10, "info": 20, "warn": 30, "warning": 30, "error": 40, "exception": 40, "critical": 50}
}

// logSettings returns the levels by the names of the loggers, or the options of the handler.
func logSettings(self py.Value, which string) py.Value {
	return Of(self).Kept("log "+which, func() py.Value { return py.Dict() })
}

func loggerName(self py.Value) py.Value { return self.Lookup("name").Or(py.Str("root")) }

func loggingModule() py.Members {
	members := loggerMembers()
	for name, level := range logLevels() {
		members[strings.ToUpper(name)] = py.Int(level)
	}
	return members.And(py.Members{
		"getLogger(self, name='root') logging.Logger":                                                         func(self, name py.Value) py.Value { return loggerClass.New(Of(self)).With("name", name) },
		"basicConfig(self, level=30, format='%(levelname)s:%(name)s:%(message)s', datefmt=None, stream=None)": configureLogging,
	})
}

func configureLogging(self, level, format, dates, stream py.Value) py.Value {
	if handler := logSettings(self, "handler"); !handler.Truth() {
		py.OrTo(handler, py.Dict(py.Str("format"), format, py.Str("dates"), dates, py.Str("stream"), stream))
		self.Method("setLevel", level)
	}
	return py.None
}

func loggerMembers() py.Members {
	members := py.Members{"setLevel(self, level)": func(self, level py.Value) py.Value {
		if level.IsStr() {
			level = py.Int(logLevels()[strings.ToLower(level.Text())])
		}
		logSettings(self, "levels").Set(loggerName(self), level)
		return py.None
	}}
	for name, level := range logLevels() {
		members[name+"(self, msg, *args, **named)"] = func(self, message, args, _ py.Value) py.Value {
			if self.Class() != loggerClass {
				self.Method("basicConfig", logSettings(self, "levels").Get(py.Str("root")).Or(py.Int(30)))
			}
			levels := logSettings(self, "levels")
			if level < levels.Get(loggerName(self)).Or(levels.Get(py.Str("root"))).Or(py.Int(30)).Int() {
				return py.None
			} else if args.Truth() {
				message = py.Mod(message, args)
			}
			return emit(self, level, message)
		}
	}
	return members
}

func emit(self py.Value, level int, message py.Value) py.Value {
	option := func(name string) py.Value { return logSettings(self, "handler").Get(py.Str(name)).Or(py.None) }
	now, stream := time.Now(), option("stream")
	when := now.Format("2006-01-02 15:04:05,000")
	if option("dates").Some() {
		when = wallOf(now).format(option("dates").Text())
	}
	if stream == py.None {
		stream = Of(self).Import("sys").Attr("stderr")
	}
	record := py.Dict(py.Str("message"), py.ToStr(message), py.Str("name"), loggerName(self), py.Str("asctime"), py.Str(when),
		py.Str("levelno"), py.Int(level), py.Str("levelname"), py.Str(strings.Fields("DEBUG INFO WARNING ERROR CRITICAL")[level/10-1]))
	var line py.Value
	if e := py.Try(func() { line = py.Mod(py.Str(TextOr(option("format"), "%(message)s")+"\n"), record) }); e != nil {
		py.Refuse("%s in the format of a log", e.Value)
	}
	stream.Method("write", line)
	return py.None
}
