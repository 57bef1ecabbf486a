package pyspark

import (
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

var sessionClass, sessionMaker, builderClass, readerClass = new(py.Class), new(py.Class), new(py.Class), new(py.Class)

func init() {
	sessionClass.Define("pyspark.sql.session.SparkSession", sessionMembers)
	sessionMaker.Define("pyspark.sql.SparkSession.class", func() py.Members {
		builder := func(self py.Value) py.Value {
			return builderClass.New(lib.Of(self)).With("_conf", confClass.Value().Call())
		}
		return py.Members{
			"builder Builder":                           builder,
			"Builder(self) Builder":                     builder,
			"__call__(self, sparkContext) SparkSession": func(_, sc py.Value) py.Value { return contextOf(sc).session },
		}
	})
	builderClass.Define("pyspark.sql.session.Builder", builderMembers)
	readerClass.Define("pyspark.sql.readwriter.DataFrameReader", func() py.Members {
		return py.Members{"text(self, paths) DataFrame": func(self, path py.Value) py.Value {
			lines := contextOf(self).text("read.text", path, rdd.Flag("AsDataset"))
			return newFrame(lines.mapped("read.text", step("_alone"), false), structOf(py.List(newField(py.Str("value"), simpleType("string"), py.True))))
		}}
	})
}

func builderMembers() py.Members {
	set := func(method string) any {
		return func(self, value py.Value) py.Value { self.Attr("_conf").Method(method, value); return self }
	}
	return py.Members{
		"master(self, master) Builder":    set("setMaster"),
		"appName(self, name) Builder":     set("setAppName"),
		"enableHiveSupport(self) Builder": func(self py.Value) py.Value { return self },
		"config(self, key=None, value=None, conf=None) Builder": func(self, key, value, conf py.Value) py.Value {
			if self.Attr("_conf").Method("setAll", settingsOf(conf)); key != py.None {
				self.Attr("_conf").Method("set", key, value)
			}
			return self
		},
		"getOrCreate(self) SparkSession": func(self py.Value) py.Value {
			return contextOf(activeContext(lib.Of(self), settingsOf(self.Attr("_conf")))).session
		},
	}
}

func sessionMembers() py.Members {
	return py.Members{
		"version":                   py.Str(sparkVersion),
		"sparkContext SparkContext": func(self py.Value) py.Value { return contextOf(self).self },
		"_sc SparkContext":          func(self py.Value) py.Value { return contextOf(self).self },
		"conf SparkConf":            func(self py.Value) py.Value { return contextOf(self).conf() },
		"read DataFrameReader":      func(self py.Value) py.Value { return readerClass.New(contextOf(self)) },
		"stop(self, *args)":         stop,
		"__enter__(self)":           func(self py.Value) py.Value { return self },
		"__exit__(self, *args)":     stop,
		"range(self, start, end=None, step=1, numPartitions=None) DataFrame": func(self, start, end, by, count py.Value) py.Value {
			ids := of(contextOf(self).self.Method("range", start, end, by, count))
			return newFrame(ids.mapped("range", step("_alone"), false), structOf(py.List(newField(py.Str("id"), simpleType("long"), py.False))))
		},
		"createDataFrame(self, data, schema=None) DataFrame": func(self, data, schema py.Value) py.Value {
			if !data.Class().Extends(rddClass) {
				data = contextOf(self).parallelize("createDataFrame", py.ToList(data), py.None)
			}
			return frameOf(data, schema)
		},
	}
}
