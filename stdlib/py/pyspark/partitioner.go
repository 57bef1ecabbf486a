package pyspark

import (
	"strconv"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

// partitioner places a key by what a function gives for it, modulo n. A nil one stands for none.
type partitioner struct {
	n      int
	f      py.Value
	engine rdd.Partitioner
}

// portableHash is the function that places keys unless another is given.
func portableHash() py.Value { return steps.Value().Attr("portable_hash") }

// newPartitioner takes the arguments numPartitions and partitionFunc, which may be left out. Usual is the count of the input.
func (c call) newPartitioner(count, f py.Value, usual func() int) *partitioner {
	p := &partitioner{f: f.Or(portableHash())}
	if set, ok := c.sc.Conf()["spark.default.parallelism"]; count.Some() {
		p.n = count.Int()
	} else if p.n, _ = strconv.Atoi(set); !ok {
		p.n = max(usual(), 1)
	}
	p.engine = c.placing(p, Boxed)
	return p
}

// placing returns the engine's partitioner for keys of a form.
func (c call) placing(p *partitioner, key Form) rdd.Partitioner {
	place := functions(p.f)[0]
	place.count, place.key = p.n, key
	return lib.EngineOf(c.view(false)).Placing(p.n, place.as(placing), place.name, py.ID(p.f))
}

func (p *partitioner) placing() rdd.Partitioner {
	if p == nil {
		return nil
	}
	return p.engine
}

// same reports whether both are partitioners, and place keys alike.
func (p *partitioner) same(other *partitioner) bool {
	return p != nil && other != nil && p.n == other.n && p.f == other.f
}

func (p *partitioner) place(key py.Value) int { return py.Mod(p.f.Call(key), py.Int(p.n)).Int() }

var partitionerClass = new(py.Class)

func init() {
	partitionerClass.Define("pyspark.core.rdd.Partitioner", func() py.Members {
		own := func(self py.Value) *partitioner { return py.Must[*partitioner](self, partitionerClass) }
		return py.Members{
			"numPartitions int": func(self py.Value) py.Value { return py.Int(own(self).n) },
			"partitionFunc":     func(self py.Value) py.Value { return own(self).f },
			"__call__(self, k)": func(self, key py.Value) py.Value { return py.Int(own(self).place(key)) },
			"__eq__(self, other)": func(self, other py.Value) py.Value {
				p, _ := py.Native[*partitioner](other)
				return py.Bool(own(self).same(p))
			},
		}
	})
}

func (p *partitioner) value() py.Value {
	if p == nil {
		return py.None
	}
	return partitionerClass.New(p)
}
