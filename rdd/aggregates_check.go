package rdd

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/column"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/stat"
)

// specs checks aggregates against the rows of n, and describes their columns.
func (op operation) specs(n *plan.Node, keys []column.Ref, aggregates []Aggregate, inWindow bool) (specs []stat.Spec, results batch.Schema) {
	var each []Aggregate
	for _, a := range aggregates {
		op.checkAggregate(a, inWindow)
		each = append(each, op.forEachColumn(n, keys, a)...)
	}
	short := map[string]string{} // the path behind each default name
	for _, a := range each {
		spec, name, full := a.spec, a.prefix, a.prefix
		for _, given := range a.columns {
			arg := op.argument(n, a, given)
			spec.Args = append(spec.Args, arg)
			if spec.Func != stat.Rank || a.ofSet {
				name, full = name+"_"+arg.Field.Name, full+"_"+strings.ReplaceAll(arg.Path, ".", "_")
			}
		}
		if a.framed != "" && spec.Frame == 0 {
			spec.Span = op.span(n, a)
		}
		if earlier, taken := short[name]; taken && earlier != full {
			name = full
		}
		result := spec.Result()
		result.Name = cmp.Or(a.name, name)
		result.Yields = a.name == "" && slices.ContainsFunc(spec.Args, func(arg column.Ref) bool { return arg.Field.Yields })
		short[result.Name] = full
		specs, results = append(specs, spec), append(results, result)
	}
	return specs, results
}

func (op operation) checkAggregate(a Aggregate, inWindow bool) {
	switch {
	case a.call == "":
		op.Failf("an aggregate is empty: make one with a function such as Count or Sum")
	case a.fault != "":
		op.Failf("%s: %s", a, a.fault)
	case !inWindow && (a.framed != "" || a.spec.Func >= stat.RowNumber):
		op.Failf("%s gives a value for each row, so it belongs in Window", a)
	}
	op.Must(column.CheckOne(a.name))
}

// forEachColumn returns the aggregates that one of Cols or Except stands for, or else a itself.
func (op operation) forEachColumn(n *plan.Node, keys []column.Ref, a Aggregate) (each []Aggregate) {
	i := slices.IndexFunc(a.columns, column.IsSet)
	if i < 0 {
		return []Aggregate{a}
	}
	a.prefix, a.name, a.ofSet = cmp.Or(a.name, a.prefix), "", true
	for _, name := range op.expanded(n, a.columns[i:i+1], keys...) {
		a.columns = slices.Concat(a.columns[:i], []string{name}, a.columns[i+1:])
		each = append(each, a)
	}
	return each
}

// argument returns a column as an aggregate takes it.
func (op operation) argument(n *plan.Node, a Aggregate, name string) column.Ref {
	arg := op.ref(n, name).Dereferenced()
	var err error
	switch a.spec.Func {
	case stat.Sum, stat.Mean, stat.Stdev, stat.SampleStdev, stat.Corr, stat.Quantile:
		return op.numeric(n, a, arg)
	case stat.Share:
		if arg = op.numeric(n, a, arg); arg.Field.Type != batch.Float {
			arg = arg.As(batch.Float)
		}
	case stat.CountDistinct:
		arg, err = arg.AsKey(), arg.Field.Type.KeyFault()
	case stat.Rank:
		arg, err = arg.AsKey(), arg.Field.Type.OrderFault()
	case stat.Mode:
		arg = op.finder(n).Typed(arg).AsKey()
		err = arg.Field.Type.OrderFault()
	case stat.Min, stat.Max:
		err = arg.Field.Type.OrderFault()
	}
	if err != nil {
		op.Failf("%s: %w", a, err)
	}
	if f := a.spec.Func; f == stat.Rank || f == stat.Min || f == stat.Max {
		op.checkSortBy(batch.Schema{arg.Field})
	}
	return arg
}

func (op operation) numeric(n *plan.Node, a Aggregate, arg column.Ref) column.Ref {
	arg = op.finder(n).Typed(arg)
	switch t, f := arg.Field.Type, a.spec.Func; {
	case t.Kind() == reflect.Bool && (f == stat.Sum || f == stat.Mean):
		return arg.AsBit()
	case t == batch.Any && (f == stat.Sum || f == stat.Mean):
		return arg.AsBit().As(batch.Float)
	case t == batch.Time && (f == stat.Mean || f == stat.Quantile):
	case t.Kind() == reflect.Interface:
		return arg.As(batch.Float)
	case t == batch.String && arg.Field.WhyText != "":
		op.Failf("%s needs numbers, and %s", a, arg.Field.WhyText)
	case !t.IsNumber():
		op.Failf("%s needs numbers, and column %s is %s: make numbers of it with WithColumn first", a, arg.Path, arg.Field.Shown())
	}
	return arg
}

// span checks the column and the distance of a Within against each other.
func (op operation) span(n *plan.Node, a Aggregate) *stat.Span {
	by := op.finder(n).Typed(op.ref(n, a.spanned).Dereferenced())
	_, isDuration := a.distance.(time.Duration)
	if by.Field.Type.Kind() == reflect.Interface && isDuration {
		by = by.As(batch.Time)
	} else if by.Field.Type.Kind() == reflect.Interface {
		by = by.As(batch.Float)
	}
	steps, size, isNumber := distance(a.distance)
	switch t := by.Field.Type; {
	case by.Field.WhyText != "":
		op.Failf("%s needs times or numbers, and %s", a, by.Field.WhyText)
	case t != batch.Time && !t.IsNumber():
		op.Failf("%s needs times or numbers, and column %s is %s", a, by.Path, by.Field.Shown())
	case stat.IsTemporal(t) && !isDuration:
		op.Failf("%s: column %s is %s, so the distance must be a time.Duration, such as 7*24*time.Hour", a, by.Path, t)
	case !stat.IsTemporal(t) && (isDuration || !isNumber):
		op.Failf("%s: column %s is %s, so the distance must be a number", a, by.Path, t)
	case size < 0 || math.IsNaN(size):
		op.Failf("%s: the distance must be 0 or more", a)
	}
	return &stat.Span{By: by.AsKey(), Steps: steps, Size: size}
}

// distance returns a number of any type, and the whole steps that fit in it.
func distance(d any) (steps uint64, size float64, ok bool) {
	switch v := reflect.ValueOf(d); {
	case v.CanInt():
		return uint64(v.Int()), float64(v.Int()), true
	case v.CanUint():
		return v.Uint(), float64(v.Uint()), true
	case v.CanFloat() && v.Float() >= 1<<64:
		return math.MaxUint64, v.Float(), true
	case v.CanFloat():
		return uint64(v.Float()), v.Float(), true
	}
	return 0, 0, false
}
