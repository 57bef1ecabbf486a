package machine

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

func errorf(format string, args ...any) error { return RuntimeError(fmt.Sprintf(format, args...)) }

// MakeInterface puts x in an interface.
func MakeInterface(to, x Reg) Op {
	if to.Type.Reflect().NumMethod() == 0 {
		switch x.Type.Reflect() {
		case reflect.TypeFor[int]():
			return box[int](to.Offset, x.Offset)
		case reflect.TypeFor[float64]():
			return box[float64](to.Offset, x.Offset)
		case reflect.TypeFor[string]():
			return box[string](to.Offset, x.Offset)
		}
	}
	// The methods of x may not be installed until the whole unit is lowered.
	first := sync.OnceValue(func() unsafe.Pointer { return goruntime.Table(to.Type.Reflect(), x.Type.Reflect()) })
	return func(f *Frame) {
		*at[goruntime.Interface](f, to.Offset) = goruntime.Interface{Table: first(), Data: x.Type.Box(f.address(x.Offset))}
	}
}

//go:noinline
func box[T any](to, x uintptr) Op { return func(f *Frame) { *at[any](f, to) = *at[T](f, x) } }

// ChangeInterface converts x to an interface type that it is known to implement.
func ChangeInterface(to, x Reg) Op { return Assert(to, nil, x, true) }

// Assert is to, ok = x.(T), where ok may be nil. If allowNil is set, a nil x gives nil.
func Assert(to Reg, ok *Reg, x Reg, allowNil bool) Op {
	from, want := x.Type.Reflect(), to.Type.Reflect()
	hasMethods, convert := from.NumMethod() > 0, converter(to)
	return func(f *Frame) {
		held := at[goruntime.Interface](f, x.Offset)
		fits := held.Table != nil && convert(f.address(to.Offset), held, held.Dynamic(hasMethods))
		if !fits {
			to.Type.Clear(f.address(to.Offset))
		}
		if ok != nil {
			*at[bool](f, ok.Offset) = fits
		} else if !fits && !allowNil {
			panic(assertionError(from, f.value(x).Elem(), want))
		}
	}
}

// converter returns a function that stores what an interface holds, if it has or
// implements the type of to.
func converter(to Reg) func(p unsafe.Pointer, held *goruntime.Interface, dynamic goruntime.Type) bool {
	want := to.Type.Reflect()
	if want.Kind() != reflect.Interface {
		return func(p unsafe.Pointer, held *goruntime.Interface, dynamic goruntime.Type) bool {
			if dynamic == to.Type {
				dynamic.Unbox(p, held)
			}
			return dynamic == to.Type
		}
	}
	known := &tables{inter: want}
	return func(p unsafe.Pointer, held *goruntime.Interface, dynamic goruntime.Type) bool {
		table := known.of(dynamic)
		if table != nil {
			*(*goruntime.Interface)(p) = goruntime.Interface{Table: table, Data: held.Data}
		}
		return table != nil
	}
}

// tables remembers the last few types that were found to implement an interface.
// It remembers no failure, since a type can gain methods.
type tables struct {
	inter reflect.Type
	found [8]atomic.Pointer[match]
	count atomic.Uint32
}

type match struct {
	dynamic goruntime.Type
	table   unsafe.Pointer
}

// of returns nil if the type does not implement the interface.
func (t *tables) of(dynamic goruntime.Type) unsafe.Pointer {
	for i := range t.found {
		if m := t.found[i].Load(); m != nil && m.dynamic == dynamic {
			return m.table
		}
	}
	if !dynamic.Reflect().Implements(t.inter) {
		return nil
	}
	m := &match{dynamic, goruntime.Table(t.inter, dynamic.Reflect())}
	t.found[(t.count.Add(1)-1)%uint32(len(t.found))].Store(m)
	return m.table
}

func assertionError(from reflect.Type, held reflect.Value, want reflect.Type) error {
	if want.Kind() == reflect.Interface {
		from = nil // the runtime does not name it then
	}
	if !held.IsValid() {
		return goruntime.AssertionError(from, nil, want, "")
	}
	return goruntime.AssertionError(from, held.Type(), want, missingMethod(held.Type(), want))
}

// missingMethod returns the first method of want that t lacks, or "" if want is no interface.
func missingMethod(t, want reflect.Type) string {
	if want.Kind() != reflect.Interface {
		return ""
	}
	for m := range want.Methods() {
		if _, has := t.MethodByName(m.Name); !has {
			return m.Name
		}
	}
	return want.Method(0).Name // one has another signature
}
