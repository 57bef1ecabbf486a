package fn

import (
	"context"
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// reflective calls a function of any signature. It is the last resort, as for
// one that takes or gives too much for the registers.
type reflective struct {
	ctx   context.Context
	f     *Func
	value reflect.Value
	args  []reflect.Value
}

func reflectLoops(ctx context.Context, f *Func) *host.Loops {
	value := reflect.ValueOf(f.Value)
	r := &reflective{ctx: ctx, f: f, value: value, args: make([]reflect.Value, value.Type().NumIn())}
	return &host.Loops{Map: r.mapRows, Fold: r.fold, Emit: r.emit}
}

func slot(t *batch.Type, array unsafe.Pointer, i int) reflect.Value {
	return batch.View(t, array, i+1).Slot(i)
}

// call calls the function with row i of c.In as its parameters from first on,
// and stores its results at index out of c.Out.
func (r *reflective) call(c *host.Call, i, first, out int) error {
	select {
	case <-r.ctx.Done():
		return r.ctx.Err()
	default:
	}
	c.Row = i
	for k, array := range c.In {
		r.args[first+k] = slot(r.f.Params[first+k], array, i)
	}
	var results []reflect.Value
	if r.f.Variadic {
		results = r.value.CallSlice(r.args)
	} else {
		results = r.value.Call(r.args)
	}
	if r.f.Fails {
		if last := results[len(results)-1]; !last.IsNil() {
			return last.Interface().(error)
		}
		results = results[:len(results)-1]
	}
	store(c, r.f, out, results)
	return nil
}

func store(c *host.Call, f *Func, i int, values []reflect.Value) {
	for k, value := range values {
		slot(f.resultType(k), c.Out[k], i).Set(value)
	}
}

func (r *reflective) mapRows(c *host.Call) error {
	for i := range c.N {
		if err := r.call(c, i, 0, i); err != nil {
			return err
		}
	}
	return nil
}

func (r *reflective) fold(c *host.Call) error {
	for i := range c.N {
		s := host.Slot(c, i)
		if s < 0 {
			continue
		}
		for k, array := range c.Out {
			r.args[k] = slot(r.f.Params[k], array, s)
		}
		if err := r.call(c, i, len(c.Out), s); err != nil {
			return err
		}
	}
	return nil
}

func (r *reflective) emit(c *host.Call) error {
	last := len(r.args) - 1
	r.args[last] = reflect.NewAt(r.value.Type().In(last), unsafe.Pointer(&c.Emit)).Elem()
	return r.mapRows(c)
}
