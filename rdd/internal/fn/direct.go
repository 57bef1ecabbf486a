package fn

import (
	"reflect"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Compiled functions of common shapes are called directly. How Go passes a
// value depends only on its layout, so a func(Celsius) []Word can be called as a
// func(float64) []byte, and a few generic loops serve many signatures. The
// functions below pick one type argument each, from a signature's shape: a
// letter for each parameter and result.

type loop = func(*host.Call) error

// list stands for every slice type.
type list = []byte

func letter(t *batch.Type) byte {
	if t.Operations() != nil && goruntime.Pointers(t.Go) == "pi" {
		return 's'
	}
	switch t.Kind() {
	case reflect.Int:
		return 'i'
	case reflect.Int64:
		if t.Size() == batch.Int.Size() {
			return 'i'
		}
	case reflect.Float64:
		return 'f'
	case reflect.String:
		return 's'
	case reflect.Bool:
		return 'b'
	case reflect.Slice:
		return 'l'
	}
	return '?'
}

type shape struct {
	params, results []byte
	code            unsafe.Pointer // the function value
}

// as returns the function as type F.
func as[F any](s shape) F { return goruntime.Func[F](s.code) }

func in[T any](c *host.Call, k int) []T  { return unsafe.Slice((*T)(c.In[k]), c.N) }
func out[T any](c *host.Call, k int) []T { return unsafe.Slice((*T)(c.Out[k]), c.N) }
func cell[T any](c *host.Call, k, i int) *T {
	var value T
	return (*T)(unsafe.Add(c.Out[k], uintptr(i)*unsafe.Sizeof(value)))
}

func shapeOf(f *Func) shape {
	s := shape{code: goruntime.Data(f.Value)}
	for _, param := range f.Params {
		s.params = append(s.params, letter(param))
	}
	for _, result := range f.returned() {
		s.results = append(s.results, letter(result.Type))
	}
	return s
}

func useDirectLoops(k *host.Loops, f *Func) {
	s := shapeOf(f)
	if len(s.params) == 0 || len(s.results) == 0 || len(s.results) > 2 || f.Emits || f.Fails {
		return
	}
	switch s.params[0] {
	case 'i':
		withFirst[int](k, s)
	case 'f':
		withFirst[float64](k, s)
	case 's':
		withFirst[string](k, s)
	case 'l':
		withFirst[list](k, s)
	}
}

// none stands for an absent second parameter. It takes no register and no memory.
type none struct{}

func withFirst[A any](k *host.Loops, s shape) {
	if len(s.params) == 1 {
		withParams[A, none](k, s)
	} else if len(s.params) == 2 {
		switch s.params[1] {
		case 'i':
			withParams[A, int](k, s)
		case 'f':
			withParams[A, float64](k, s)
		case 's':
			withParams[A, string](k, s)
		case 'l':
			withParams[A, list](k, s)
		}
	}
}

func withParams[A, B any](k *host.Loops, s shape) {
	if len(s.params) == 2 && string(s.results) == string(s.params[:1]) {
		k.Fold = foldLoop(as[func(A, B) A](s))
	}
	switch s.results[0] {
	case 'i':
		withKey[A, B, int](k, s)
	case 's':
		withKey[A, B, string](k, s)
	case 'f':
		withResult[A, B, float64](k, s)
	case 'b':
		withResult[A, B, bool](k, s)
	case 'l':
		withResult[A, B, list](k, s)
	}
}

func withKey[A, B, K any](k *host.Loops, s shape) {
	if len(s.results) == 1 {
		withResult[A, B, K](k, s)
		return
	}
	switch s.results[1] {
	case 'i':
		withPair[A, B, K, int](k, s)
	case 'f':
		withPair[A, B, K, float64](k, s)
	case 's':
		withPair[A, B, K, string](k, s)
	}
}

// second returns the second parameter's column, which may be absent.
func second[B any](c *host.Call) []B {
	return unsafe.Slice((*B)(c.In[len(c.In)-1]), c.N)
}

func withResult[A, B, R any](k *host.Loops, s shape) {
	if len(s.results) != 1 {
		return
	}
	f := as[func(A, B) R](s)
	k.Map = func(c *host.Call) error {
		b, r := second[B](c), out[R](c, 0)
		for i, a := range in[A](c, 0) {
			c.Row = i
			r[i] = f(a, b[i])
		}
		return nil
	}
}

func withPair[A, B, K, V any](k *host.Loops, s shape) {
	f := as[func(A, B) (K, V)](s)
	k.Map = func(c *host.Call) error {
		b, keys, values := second[B](c), out[K](c, 0), out[V](c, 1)
		for i, a := range in[A](c, 0) {
			c.Row = i
			keys[i], values[i] = f(a, b[i])
		}
		return nil
	}
}

func foldLoop[A, V any](f func(A, V) A) loop {
	return func(c *host.Call) error {
		for i, value := range in[V](c, 0) {
			s := 0
			if c.Slots != nil {
				if s = int(c.Slots[i]); s < 0 {
					continue
				}
			}
			c.Row = i
			acc := cell[A](c, 0, s)
			*acc = f(*acc, value)
		}
		return nil
	}
}
