package routine

import (
	"iter"
	"reflect"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Streamed returns []T for a parameter func() []T, which takes a partition a few rows at a time, and else nil.
func Streamed(param *batch.Type) *batch.Type {
	if t := param.Go; t.Kind() == reflect.Func && t.NumIn() == 0 && t.NumOut() == 1 && t.Out(0).Kind() == reflect.Slice {
		return batch.TypeOf(t.Out(0))
	}
	return nil
}

// partitionArgument returns an input as a function's parameter takes it, about how many rows it has,
// and what must be called when the function has returned.
func partitionArgument(step plan.Step, input int, param *batch.Type) (arg batch.Vector, rows int, stop func()) {
	list := Streamed(param)
	if list == nil {
		whole := wholePartition(step, input, param)
		return whole, whole.Element(0).Len(), func() {}
	}
	next, end := iter.Pull(slicesOf(step, input, list))
	s := &stream{next: next, none: reflect.Zero(list.Go)}
	// The size decides whether the function is worth compiling. Where reading ahead cannot be noticed, it tells.
	if paced, ok := step.(interface{ Paced() bool }); ok && !paced.Paced() {
		s.ahead = s.read()
		if rows = s.ahead.Len(); rows >= batch.Size/4 {
			rows = max(step.Expected(input), 1<<20)
		}
	}
	arg = batch.Make(param, 1)
	arg.Slot(0).Set(reflect.MakeFunc(param.Go, func([]reflect.Value) []reflect.Value { return []reflect.Value{s.read()} }))
	return arg, rows, func() { end(); s.rethrow() }
}

type stream struct {
	next        func() (reflect.Value, bool)
	ahead, none reflect.Value
	// A failure upstream unwinds through the user's function, which may wrap or
	// swallow it, so it is also kept here.
	failure any
}

func (s *stream) read() reflect.Value {
	if rows := s.ahead; rows.IsValid() {
		s.ahead = reflect.Value{}
		return rows
	}
	defer func() {
		if recovered := recover(); recovered != nil {
			s.failure = recovered
		}
		s.rethrow()
	}()
	if rows, ok := s.next(); ok {
		return rows
	}
	return s.none
}

func (s *stream) rethrow() {
	if s.failure != nil {
		panic(s.failure)
	}
}

// enough is the panic that ends the reading of a partition whose rest is not wanted.
type enough struct{}

// slicesOf returns the batches of an input, each as a slice of its own of the type list.
func slicesOf(step plan.Step, input int, list *batch.Type) iter.Seq[reflect.Value] {
	bind := must(fn.BindElements(inputSchema(step, input), list))
	return func(yield func(reflect.Value) bool) {
		stopped := false
		defer func() {
			if stopped {
				_ = recover() // a function that emits may have wrapped it
			}
		}()
		step.Read(input, func(b *batch.Batch) {
			rows, lists := batch.New(batch.Vector{Type: list.Elem()}), batch.Make(list, 1)
			rows.Append(batch.New(bind.Apply(b, 0)...))
			lists.SetElement(0, rows.Cols[0])
			if stopped = stopped || !yield(lists.Slot(0)); stopped {
				panic(enough{})
			}
		})
	}
}
