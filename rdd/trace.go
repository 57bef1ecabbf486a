package rdd

import (
	"sync/atomic"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/explain"
)

// tracing is the trace that is watching every job of this process, if any.
var tracing atomic.Pointer[explain.Trace]

// Trace calls f, prints each step of the jobs that it runs, and returns its result.
// If that is an RDD, Trace computes it. The steps show the rows of each partition,
// every call of an aggregation's functions, and where each shuffle sends a row. Of
// large data they show the counts and the first rows. Caches and accumulators stay
// as they were. In the shell this is :trace.
//
//	rdd.Trace(func() any) any
func Trace(f func() any) any {
	trace := explain.NewTrace()
	if !tracing.CompareAndSwap(nil, trace) {
		label("Trace").Failf("another trace is running")
	}
	defer func() {
		tracing.Store(nil)
		if trace.Close(); jobContext().Err() == nil {
			trace.Print() // also the steps that led to a failure
		}
	}()
	result := f()
	if r, ok := result.(*RDD); ok {
		r.begin("Trace").each(r.node, func(*batch.Batch) {})
	}
	return result
}
