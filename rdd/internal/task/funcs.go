package task

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Funcs is what is known about the users' functions of one job when it starts.
type Funcs struct {
	interpreted map[*fn.Func]interpreted
	tier        host.Tier
	writes      bool // some function may change a variable
}

type interpreted struct {
	info  *host.Func
	index int // for the tier
	logic func() host.Logic
	made  *fn.Func // for a maker whose one copy will do for all tasks
}

// noTier is the index of a function that stays as it is.
const noTier = -1

// NewFuncs describes a job's functions, and starts the native tier for the
// interpreted ones unless mode is off. The caller must Close the result.
func NewFuncs(ctx context.Context, mode host.NativeMode, funcs []*fn.Func) *Funcs {
	f := &Funcs{interpreted: map[*fn.Func]interpreted{}}
	h := host.From(ctx)
	var values []reflect.Value
	for _, each := range funcs {
		if _, seen := f.interpreted[each]; seen {
			continue
		}
		if maker, ok := each.Value.(host.Maker); ok {
			known := interpreted{info: new(host.Func), index: noTier}
			if maker.Shared() {
				known.made, known.info = each.Made(h)
			}
			if known.info.Loops != nil {
				known.index, values = len(values), append(values, reflect.ValueOf(known.made.Value))
			}
			f.interpreted[each] = known
		} else if info := each.Describe(h); info != nil && info.Compiled {
			f.interpreted[each], f.writes = interpreted{info: info, index: noTier}, f.writes || len(info.Writes) > 0
		} else if info != nil {
			f.interpreted[each] = interpreted{info: info, index: len(values), logic: sync.OnceValue(info.Logic)}
			f.writes = f.writes || len(info.Writes) > 0
			values = append(values, reflect.ValueOf(each.Value))
		}
	}
	if h.Accelerate != nil && mode != host.NativeOff && len(values) > 0 {
		f.tier = h.Accelerate(ctx, mode, values)
	}
	return f
}

// Caller returns a caller of one of the functions, for one task.
func (f *Funcs) Caller(ctx context.Context, of *fn.Func) *fn.Caller {
	known, isInterpreted := f.interpreted[of]
	_, isMade := of.Value.(host.Maker)
	if known.made != nil {
		of = known.made
	} else if isMade {
		of, known.info = of.Made(host.From(ctx))
	}
	caller := fn.NewCaller(ctx, of, isInterpreted && !known.info.Compiled && (!isMade || known.info.Loops != nil))
	caller.Pure, caller.KeepsArgs = isInterpreted && known.info.Pure, isInterpreted && !slices.Contains(known.info.WritesArgs, true)
	caller.KeepsEmitted = isInterpreted && known.info.KeepsEmitted
	if isInterpreted && known.info.Loops != nil {
		caller.Interpret(known.info.Loops(ctx))
	}
	if caller.Pure && !known.info.Varies && (len(known.info.Reads) == 0 || !f.writes) {
		caller.Recalls(known.logic)
	}
	if isInterpreted && f.tier != nil && known.index != noTier {
		caller.Native = f.tier.Loops(known.index)
	}
	return caller
}

// Info returns what the shell said of a function. For compiled code it knows nothing.
func (f *Funcs) Info(of *fn.Func) host.Func {
	if known, ok := f.interpreted[of]; ok {
		return *known.info
	}
	return host.Func{}
}

// Status says how the slowest of a node's functions ran.
func (f *Funcs) Status(n *plan.Node) (slowest host.Status) {
	for _, of := range n.Funcs() {
		known, ok := f.interpreted[of]
		if ok = ok && !known.info.Compiled; ok && (f.tier == nil || known.index == noTier) {
			slowest = host.Status{Level: host.Interpreted}
		} else if ok {
			slowest = slowest.Slower(f.tier.Status(known.index))
		}
	}
	return slowest
}

// Serial reports whether one of the functions must not run beside other code.
func (f *Funcs) Serial(funcs ...*fn.Func) bool {
	return slices.ContainsFunc(funcs, func(of *fn.Func) bool { return of.Serial || len(f.Info(of).Writes) > 0 })
}

// Pace returns the pace at which the functions of a stage see what they would
// see in Spark.
func (f *Funcs) Pace(funcs []*fn.Func) Pace {
	pace, noticed := Full, 0
	writers := map[string]*fn.Func{}
	for _, of := range funcs {
		if known, ok := f.interpreted[of]; of.Serial || ok && !known.info.Pure {
			pace = Sparing
			noticed++
		}
		for _, name := range f.Info(of).Writes {
			writers[name] = of
		}
	}
	for _, of := range funcs {
		if of.Serial && noticed > 1 {
			return Single // what they print must interleave
		}
		if f.Serial(of) && of.GivesReferences() {
			return Single // it may fill one buffer again and again
		}
		for _, name := range slices.Concat(f.Info(of).Reads, f.Info(of).Writes) {
			if writer := writers[name]; writer != nil && writer != of {
				return Single
			}
		}
	}
	return pace
}

// Close ends the native tier's part in the job.
func (f *Funcs) Close() {
	if f.tier != nil {
		f.tier.Close()
	}
}
