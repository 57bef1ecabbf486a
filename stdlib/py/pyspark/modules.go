package pyspark

import (
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

var taskClass = new(py.Class)

func init() {
	for module, names := range map[string]string{
		"pyspark":                "SparkContext SparkConf RDD StorageLevel Accumulator AccumulatorParam Broadcast TaskContext Row __version__",
		"pyspark.context":        "SparkContext",
		"pyspark.conf":           "SparkConf",
		"pyspark.rdd":            "RDD PipelinedRDD portable_hash",
		"pyspark.storagelevel":   "StorageLevel",
		"pyspark.accumulators":   "Accumulator AccumulatorParam",
		"pyspark.broadcast":      "Broadcast",
		"pyspark.statcounter":    "StatCounter",
		"pyspark.resultiterable": "ResultIterable",
		"pyspark.sql":            "SparkSession SQLContext DataFrame Row",
		"pyspark.sql.session":    "SparkSession",
		"pyspark.sql.types":      "Row",
		// Samples often import all of this, and use none of it.
		"pyspark.sql.functions": "",
	} {
		lib.Define(module, func() py.Members { return moduleMembers(module, names) })
	}
	taskClass.Define("pyspark.taskcontext.TaskContext", func() py.Members {
		return py.Members{
			"get()":                 func() py.Value { return taskClass.New(nil) },
			"partitionId(self) int": func(py.Value) py.Value { return py.Int(rdd.PartitionID()) },
		}
	})
}

func moduleMembers(module, names string) py.Members {
	members := map[string]py.Members{
		"pyspark":           lib.Inner("pyspark.sql", "pyspark.rdd", "pyspark.context", "pyspark.conf", "pyspark.storagelevel", "pyspark.accumulators"),
		"pyspark.sql":       lib.Inner("pyspark.sql.types", "pyspark.sql.functions"),
		"pyspark.sql.types": typeMembers(),
	}[module]
	if members == nil {
		members = py.Members{}
	}
	exported := py.Members{"SparkConf": confClass, "RDD": rddClass, "PipelinedRDD": pipelinedClass, "StorageLevel": levelClass, "Accumulator": accumulatorClass,
		"AccumulatorParam": accumulatorParamClass, "Broadcast": broadcastClass, "TaskContext": taskClass, "Row": rowClass, "StatCounter": statsClass,
		"ResultIterable": groupClass, "DataFrame": frameClass, "portable_hash": portableHash(), "__version__": py.Str(sparkVersion)}
	for name := range strings.FieldsSeq(names) {
		if maker := map[string]*py.Class{"SparkContext": contextMaker, "SparkSession": sessionMaker, "SQLContext": sessionMaker}[name]; maker != nil {
			members[name+" "+maker.FullName()] = func(self py.Value) py.Value { return maker.New(lib.Of(self)) }
		} else {
			members[name] = exported[name]
		}
	}
	return members
}
