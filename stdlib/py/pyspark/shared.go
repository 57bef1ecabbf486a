package pyspark

import (
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
	"github.com/gospark-shell/gospark/stdlib/py/lib"
)

var broadcastClass, accumulatorClass, accumulatorParamClass = new(py.Class), new(py.Class), new(py.Class)

func init() {
	broadcastClass.Define("pyspark.core.broadcast.Broadcast", func() py.Members {
		return lib.Ignored("unpersist destroy").And(py.Members{"value": func(self py.Value) py.Value { return py.Must[*py.Pickle](self, broadcastClass).Shared() }})
	})
	accumulatorClass.Define("pyspark.accumulators.Accumulator", accumulatorMembers)
	accumulatorParamClass.Define("pyspark.accumulators.AccumulatorParam", nil, py.Extensible)
}

// accumulator is shared by the copies of an Accumulator. Each task has a sum of its own, which the engine hands over if the task succeeds.
type accumulator struct {
	sums *rdd.CollectionAccumulator
	zero *py.Pickle
	// total, on the driver, has taken in the sums that came before.
	total py.Value `wire:"-"`
}

func (c *context) accumulator(value, param py.Value) py.Value {
	a := &accumulator{sums: c.sc.CollectionAccumulator("accumulator"), total: value}
	made := accumulatorClass.New(a)
	switch {
	case param != py.None:
		a.zero = py.NewPickle(param.Method("zero", value))
		made.With("accum_param", param)
	case value.IsInt() || value.IsFloat():
		a.zero = py.NewPickle(value.Class().Value().Call())
	default:
		py.Raise(py.TypeError, "No default accumulator param for type %s", value.Class().Value())
	}
	return made
}

func addInPlace(self py.Value, sum *py.Value, more py.Value) {
	if param := self.Lookup("accum_param"); param.Given() {
		*sum = param.Method("addInPlace", *sum, more)
	} else {
		*sum = py.Add(*sum, more)
	}
}

// sumOf returns the calling task's sum or, outside one, the total.
func sumOf(self py.Value) (sum *py.Value, inTask bool) {
	a := py.Must[*accumulator](self, accumulatorClass)
	sum, inTask = lib.Tasks().Local(a, func() any {
		own := new(a.zero.Load())
		lib.Tasks().Report(a.sums, own)
		return own
	}).(*py.Value)
	if inTask {
		return sum, true
	}
	finished := a.sums.Value()
	a.sums.Reset()
	for _, each := range finished {
		addInPlace(self, &a.total, *each.(*py.Value))
	}
	return &a.total, false
}

func accumulatorMembers() py.Members {
	add := func(self, more py.Value) py.Value {
		sum, _ := sumOf(self)
		addInPlace(self, sum, more)
		return self
	}
	total := func(self py.Value) *py.Value {
		sum, inTask := sumOf(self)
		if inTask {
			py.Raise(py.RuntimeError, "Accumulator.value cannot be accessed inside tasks")
		}
		return sum
	}
	return py.Members{
		"add(self, term)":      func(self, more py.Value) py.Value { add(self, more); return py.None },
		"__iadd__(self, term)": add,
		"value":                func(self py.Value) py.Value { return *total(self) },
		"value=(self, value)":  func(self, value py.Value) py.Value { *total(self) = value; return py.None },
		"__str__(self)":        func(self py.Value) py.Value { sum, _ := sumOf(self); return py.ToStr(*sum) },
		"__repr__(self)": func(self py.Value) py.Value {
			return py.Mod(py.Str("Accumulator<id=%d, value=%s>"), py.Pair(py.Int(py.Must[*accumulator](self, accumulatorClass).sums.ID()), self))
		},
	}
}
