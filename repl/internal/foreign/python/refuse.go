package python

import (
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/internal/spelling"
	"github.com/gospark-shell/gospark/repl/internal/foreign/python/parse"
	"github.com/gospark-shell/gospark/stdlib/py"
)

const (
	noFrames = "DataFrames and SQL are not supported, beyond toDF, createDataFrame, show, printSchema and .rdd"
	noJVM    = "the JVM is not here"
)

// reasonAgainst returns why a well-known module is not supported, or "".
func reasonAgainst(path string) string {
	for _, known := range [][2]string{
		{"pyspark.mllib pyspark.ml", "MLlib is not supported"},
		{"pyspark.streaming", "streaming is not supported"},
		{"pyspark.sql pyspark.pandas", noFrames},
		{"py4j", noJVM},
		{"numpy scipy pandas sklearn nltk graphframes", "%s is not supported: use lists, math and statistics"},
		{"matplotlib seaborn plotly", "%s is not supported: the command :plot draws a list or an RDD"},
	} {
		for module := range strings.FieldsSeq(known[0]) {
			if strings.HasPrefix(path+".", module+".") {
				return strings.Replace(known[1], "%s", module, 1)
			}
		}
	}
	return ""
}

// reasonAgainstName returns why an attribute of one of Spark's classes is not supported, or "".
func reasonAgainstName(name string) string {
	for _, known := range [][2]string{
		{"sql select selectExpr where withColumn withColumnRenamed agg orderBy createOrReplaceTempView createTempView createGlobalTempView " +
			"registerTempTable dropDuplicates toPandas readStream udf catalog printSchemaTree", noFrames},
		{"_jvm _jsc _jrdd _gateway _jdf", noJVM},
		{"saveAsSequenceFile sequenceFile saveAsHadoopFile saveAsNewAPIHadoopFile saveAsHadoopDataset saveAsNewAPIHadoopDataset hadoopFile " +
			"hadoopRDD newAPIHadoopFile newAPIHadoopRDD saveAsPickleFile pickleFile", "Hadoop's formats need the JVM: use saveAsTextFile and textFile"},
	} {
		if slices.Contains(strings.Fields(known[0]), name) {
			return known[1]
		}
	}
	return ""
}

// member returns the type of an attribute, and false if a value of type t surely lacks it.
func member(t typ, name string) (_ typ, ok bool) {
	class := t.class
	if t.is != nil {
		class = t.is
	} else if class == nil {
		return typ{}, true
	}
	switch found, head, isProperty := class.Member(name); {
	case isProperty:
		return instance(resultOf(head)), true
	case head != "":
		return typ{head: head}, true
	case found.Given() && class == library("random") && name != "Random":
		return member(instance(classes()["random.Random"]), name)
	case found.Given():
		return typeOfValue(found), true
	}
	return typ{}, strings.HasPrefix(name, "__") || class.Has("__getattr__") || class == py.ObjectClass || class.Extends(py.BaseException) || class.FullName() == "super"
}

// attributeType is member for an attribute that the program uses.
func (c *cell) attributeType(n *parse.Node, of typ) typ {
	t, ok := member(of, n.Text)
	class := of.class
	if of.is != nil {
		class = of.is
	}
	switch reason := reasonAgainstName(n.Text); {
	case n.Text == probe:
		c.probed = class
	case class == nil && reason != "" && !c.attributes[n.Text] && len(c.front.globals) == 0, !ok && reason != "":
		c.refuse(n, "", "%s: %s", n.Text, reason)
	case ok || class.IsComplete() && (c.guarded || !c.sure): // the program may expect the error, or never come here
	case strings.HasPrefix(class.Name(), "DataFrame"):
		c.refuse(n, "", "%s: %s", n.Text, noFrames)
	default:
		c.refuseMember(n, class)
	}
	return t
}

func (c *cell) refuseMember(n *parse.Node, class *py.Class) {
	hint := ""
	if near := spelling.Nearest(n.Text, class.Names()); near != "" {
		hint = "Did you mean " + near + "?"
	}
	if module, isModule := strings.CutPrefix(class.FullName(), py.ModulePrefix); isModule {
		c.refuse(n, hint, "%s", lacksMember(module+"."+n.Text))
	} else if class.IsComplete() || hint != "" {
		c.refuse(n, hint, "AttributeError: '%s' object has no attribute '%s'", class.Name(), n.Text)
	} else {
		c.refuse(n, hint, "%s.%s is not supported", class.Name(), n.Text)
	}
}

func lacksMember(path string) string {
	if reason := reasonAgainst(path); reason != "" {
		return reason
	}
	return path + " is not supported"
}

// checkUnbound refuses a name that has no value, where that cannot be meant.
func (c *cell) checkUnbound(n *parse.Node, v *variable) {
	const absent = " eval exec compile globals locals dir help complex bytearray memoryview delattr breakpoint __import__ aiter anext "
	switch {
	case c.lacking[v.name] != "" && !v.typed:
		c.refuse(n, "", "%s", c.lacking[v.name])
	case v.typed || v.owner.kind != moduleScope || v.assigned:
	case strings.Contains(absent, " "+v.name+" "):
		c.refuse(n, "", "%s is not supported", v.name)
	case slices.Contains(c.stars, library("pyspark.sql.functions")) || v.name == "sqlContext":
		c.refuse(n, "", "%s: %s", v.name, noFrames)
	case c.sure && !c.guarded && len(c.stars) > 0:
		c.refuse(n, "", "NameError: name '%s' is not defined, or else is a part of a module that is not supported", v.name)
	case c.sure && !c.guarded:
		c.refuse(n, "", "NameError: name '%s' is not defined", v.name)
	}
}

// checkMethodName refuses a method that would change what Python does by itself, in a way that the run time does not follow.
func (c *cell) checkMethodName(n *parse.Node, name string) {
	const unheeded = " __new__ __del__ __delattr__ __getattribute__ __get__ __set__ __init_subclass__ __class_getitem__ __index__ " +
		"__getstate__ __setstate__ __reduce__ __copy__ __deepcopy__ __reversed__ __divmod__ __itruediv__ __ifloordiv__ __imod__ __ipow__ __ilshift__ __irshift__ "
	if strings.Contains(unheeded, " "+name+" ") {
		c.refuse(n, "", "a class with %s is not supported", name)
	}
}
