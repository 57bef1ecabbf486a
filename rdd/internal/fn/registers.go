package fn

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/host"
)

// registerCaller calls a compiled function of any signature that fits in the
// processor's registers.
type registerCaller struct {
	f       *Func
	call    *goruntime.Call
	in, out []unsafe.Pointer // the address of each argument and result
	failure error
}

func useRegisters(k *host.Loops, f *Func) {
	t := reflect.TypeOf(f.Value)
	r := &registerCaller{f: f, call: registerCall(t)}
	if r.call == nil {
		return
	}
	r.in, r.out = make([]unsafe.Pointer, t.NumIn()), make([]unsafe.Pointer, t.NumOut())
	if f.Fails {
		r.out[len(r.out)-1] = unsafe.Pointer(&r.failure)
	}
	k.Map = func(c *host.Call) error { return r.run(c, 0) }
	k.Fold = func(c *host.Call) error { return r.run(c, len(c.Out)) }
	k.Emit = func(c *host.Call) error {
		r.in[len(r.in)-1] = unsafe.Pointer(&c.Emit)
		return r.run(c, 0)
	}
}

// registerCall returns nil if the parameters or the results of a type of function do not fit.
func registerCall(t reflect.Type) *goruntime.Call {
	var params, results []goruntime.Operand
	for i := range t.NumIn() {
		params = append(params, goruntime.Operand{Type: t.In(i), Address: i})
	}
	for i := range t.NumOut() {
		results = append(results, goruntime.Operand{Type: t.Out(i), Address: i})
	}
	return goruntime.NewCall(params, results)
}

// run calls the function for each row. Its first parameters, as many as
// accumulators says, are its results for the row's slot.
func (r *registerCaller) run(c *host.Call, accumulators int) error {
	code := goruntime.Data(r.f.Value)
	r.failure = nil
	for row := range c.N {
		slot := row
		if accumulators > 0 {
			slot = host.Slot(c, row)
		}
		if slot < 0 {
			continue
		}
		if !r.f.Emits {
			for k, array := range c.Out {
				r.out[k] = unsafe.Add(array, slot*r.f.resultType(k).Size())
			}
		}
		for k := range accumulators {
			r.in[k] = r.out[k]
		}
		for k, array := range c.In {
			r.in[accumulators+k] = unsafe.Add(array, row*r.f.Params[accumulators+k].Size())
		}
		c.Row = row
		r.call.Do(code, r.in, r.out)
		if r.failure != nil {
			return r.failure
		}
	}
	return nil
}
