package pyspark

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// Start returns the Python of a program. Args is its sys.argv.
func Start(sc *rdd.Context, args []string) *lib.Process {
	p := lib.Start(sc, args)
	p.Kept("sc", func() py.Value { return newContext(p, sc) })
	return p
}

// End is for a compiled program to defer. It ends that as Python would if an exception has not been caught.
func End() {
	failure := recover()
	if e, ok := failure.(*py.Exception); ok {
		if status, exits := e.ExitStatus(); exits {
			os.Exit(status)
		}
	}
	if failure != nil {
		fmt.Fprintln(os.Stderr, failure)
		os.Exit(1)
	}
}

// Context returns the SparkContext that a shell has from the start.
func Context(p *lib.Process) py.Value {
	return p.Kept("sc", func() py.Value { panic(new(context).Stays()) })
}

// Session returns its SparkSession.
func Session(p *lib.Process) py.Value { return contextOf(Context(p)).session }

// context is a SparkContext. A sample's own is a view of the shell's, with its own settings.
type context struct {
	sc            *rdd.Context
	process       *lib.Process
	self, session py.Value
}

// Stays implements py.Local.
func (*context) Stays() *py.Exception {
	return py.Error(py.RuntimeError, "a SparkContext or a SparkSession cannot be used inside a function of a job")
}

var contextClass, contextMaker, confClass = new(py.Class), new(py.Class), new(py.Class)

func init() {
	contextClass.Define("pyspark.core.context.SparkContext", contextMembers)
	contextMaker.Define("pyspark.SparkContext.class", contextMakerMembers)
	confClass.Define("pyspark.conf.SparkConf", confMembers)
}

func newContext(p *lib.Process, sc *rdd.Context) py.Value {
	c := &context{sc: sc, process: p}
	c.self, c.session = contextClass.New(c), sessionClass.New(c)
	return c.self
}

func contextOf(v py.Value) *context { return py.Must[*context](v, contextClass) }

// activeContext returns the sample's own, which it makes from a dict of settings if there is none.
func activeContext(p *lib.Process, settings py.Value) py.Value {
	return p.Kept("active context", func() py.Value {
		conf := map[string]string{}
		for key, value := range settings.Entries() {
			conf[key.Text()] = value.Text()
		}
		return newContext(p, contextOf(Context(p)).sc.View(conf))
	})
}

func settingsOf(conf py.Value) py.Value {
	if !conf.Some() {
		return py.Dict()
	}
	return conf.Attr("_settings").Method("copy")
}

// contextMakerMembers are those of the class SparkContext, which must know its process.
func contextMakerMembers() py.Members {
	return lib.Ignored("setSystemProperty").And(py.Members{
		"__call__(self, master=None, appName=None, sparkHome=None, pyFiles=None, *, conf=None) SparkContext": func(self, master, name, _, _, conf py.Value) py.Value {
			settings := settingsOf(conf)
			for key, value := range py.Dict(py.Str("spark.master"), master, py.Str("spark.app.name"), name).Entries() {
				if value.Truth() {
					settings.Set(key, value)
				}
			}
			lib.Of(self).Forget("active context")
			return activeContext(lib.Of(self), settings)
		},
		"getOrCreate(self, conf=None) SparkContext": func(self, conf py.Value) py.Value { return activeContext(lib.Of(self), settingsOf(conf)) },
	})
}

func (c *context) setting(key, otherwise string) py.Value {
	return py.Str(cmp.Or(c.sc.Conf()[key], otherwise))
}

func (c *context) conf() py.Value {
	conf, all := confClass.Value().Call(), c.sc.Conf()
	conf.Method("setAppName", c.self.Attr("appName"))
	for _, key := range slices.Sorted(maps.Keys(all)) {
		conf.Method("set", py.Str(key), py.Str(all[key]))
	}
	return conf
}

// stop stops nothing, but lets the sample make another context.
func stop(self, _ py.Value) py.Value {
	contextOf(self).process.Forget("active context")
	return py.None
}

const sparkVersion = "4.1.2"

func contextMembers() py.Members {
	conf := func(self py.Value) py.Value { return contextOf(self).conf() }
	return lib.Ignored("setLogLevel addPyFile setJobGroup setJobDescription setLocalProperty").And(sourceMembers()).And(py.Members{
		"version": py.Str(sparkVersion), "pythonVer": py.Str("3.14"), "uiWebUrl": py.None,
		"master str":               func(self py.Value) py.Value { return contextOf(self).setting("spark.master", "") },
		"appName str":              func(self py.Value) py.Value { return contextOf(self).setting("spark.app.name", "pyspark-shell") },
		"defaultParallelism int":   func(self py.Value) py.Value { return py.Int(contextOf(self).sc.DefaultParallelism()) },
		"defaultMinPartitions int": func(self py.Value) py.Value { return py.Int(min(contextOf(self).sc.DefaultParallelism(), 2)) },
		"getConf(self) SparkConf":  conf,
		"_conf SparkConf":          conf,
		"stop(self, *args)":        stop,
		"__enter__(self)":          func(self py.Value) py.Value { return self },
		"__exit__(self, *args)":    stop,
		"__repr__(self)": func(self py.Value) py.Value {
			return py.Mod(py.Str("<SparkContext master=%s appName=%s>"), py.Pair(self.Attr("master"), self.Attr("appName")))
		},
		"getOrCreate(self, conf=None) SparkContext":              func(self, _ py.Value) py.Value { return self },
		"broadcast(self, value) Broadcast":                       func(_, value py.Value) py.Value { return broadcastClass.New(py.NewPickle(value)) },
		"accumulator(self, value, accum_param=None) Accumulator": func(self, value, param py.Value) py.Value { return contextOf(self).accumulator(value, param) },
		"setCheckpointDir(self, dirName)": func(self, folder py.Value) py.Value {
			contextOf(self).sc.SetCheckpointDir(filepath.Clean(folder.Text()))
			return py.None
		},
		"runJob(self, rdd, partitionFunc, partitions=None) list": func(_, r, f, partitions py.Value) py.Value {
			results := of(r).streamed("runJob", step("_partition", f), false)
			if partitions == py.None {
				return results.collect("runJob")
			}
			return lib.Fold(partitions, py.List(), func(all, i py.Value) py.Value { return py.AddTo(all, results.partition(results, i.Int())) })
		},
	})
}

func confMembers() py.Members {
	set := func(self, key, value py.Value) py.Value {
		self.Attr("_settings").Set(key, py.ToStr(value))
		return self
	}
	setter := func(key string) any {
		return func(self, value py.Value) py.Value { return set(self, py.Str(key), value) }
	}
	return py.Members{
		"__new__(cls, loadDefaults=True) SparkConf": func(_, _ py.Value) py.Value { return confClass.New(nil).With("_settings", py.Dict()) },
		"set(self, key, value) SparkConf":           set,
		"setMaster(self, value) SparkConf":          setter("spark.master"),
		"setAppName(self, value) SparkConf":         setter("spark.app.name"),
		"setSparkHome(self, value) SparkConf":       setter("spark.home"),
		"setIfMissing(self, key, value) SparkConf":  func(self, key, value py.Value) py.Value { return set(self, key, self.Method("get", key, value)) },
		"setAll(self, pairs) SparkConf": func(self, pairs py.Value) py.Value {
			for key, value := range pairs.Entries() {
				set(self, key, value)
			}
			return self
		},
		"get(self, key, defaultValue=None)": func(self, key, otherwise py.Value) py.Value { return self.Attr("_settings").Get(key).Or(otherwise) },
		"contains(self, key) bool":          func(self, key py.Value) py.Value { return py.Bool(py.In(key, self.Attr("_settings"))) },
		"getAll(self) list":                 func(self py.Value) py.Value { return py.ToList(self.Attr("_settings").Method("items")) },
	}
}
