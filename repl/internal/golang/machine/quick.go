package machine

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/gospark-shell/gospark/internal/goruntime"
)

// How Go passes a value depends only on its words. So a few plain calls serve all the functions that translated Python
// spends its time in, whose values have the words of a string.

// CallQuick is CallCompiled for a function that lets every panic pass.
func CallQuick(fn reflect.Value, args, results []Reg) Op {
	var letters strings.Builder
	var offsets [4]uintptr // of up to three arguments, and of the result
	for i, r := range args {
		letters.WriteString(letterOf(r.Type.Reflect()))
		offsets[min(i, 2)] = r.Offset
	}
	letters.WriteString(" ")
	for _, r := range results {
		letters.WriteString(letterOf(r.Type.Reflect()))
		offsets[3] = r.Offset
	}
	if op := quickOp(letters.String()); op != nil && goruntime.RegistersWork() {
		return op(goruntime.Word(fn), offsets)
	}
	return CallCompiled(fn, args, results)
}

func letterOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Float64:
		return t.Kind().String()[:1]
	case reflect.Slice:
		return "l"
	case reflect.Pointer, reflect.Func:
		return "p"
	case reflect.String, reflect.Struct:
		if goruntime.Pointers(t) == "pi" {
			return "s"
		}
	}
	return "?"
}

// absent takes no register and no memory.
type absent struct{}

func quickOp(letters string) func(word unsafe.Pointer, offsets [4]uintptr) Op {
	type (
		s = string
		p = unsafe.Pointer
		l = []byte
		o = absent
	)
	return map[string]func(unsafe.Pointer, [4]uintptr) Op{
		"s s": quick[s, o, o, s], "i s": quick[int, o, o, s], "f s": quick[float64, o, o, s], "b s": quick[bool, o, o, s], "l s": quick[l, o, o, s],
		"s i": quick[s, o, o, int], "s f": quick[s, o, o, float64], "s b": quick[s, o, o, bool], "s p": quick[s, o, o, p], "p b": quick[p, o, o, bool],
		"ss s": quick[s, s, o, s], "ss b": quick[s, s, o, bool], "si s": quick[s, int, o, s], "sl s": quick[s, l, o, s], "si l": quick[s, int, o, l],
		"li s": quick[l, int, o, s], "ff f": quick[float64, float64, o, float64], "il s": quick[int, l, o, s], "ss ": quick[s, s, o, o], "sss ": quick[s, s, s, o], "ssl s": quick[s, s, l, s],
	}[letters]
}

//go:noinline
func quick[A, B, C, R any](word unsafe.Pointer, offsets [4]uintptr) Op {
	fn, a, b, c, r := goruntime.Func[func(A, B, C) R](word), offsets[0], offsets[1], offsets[2], offsets[3]
	return func(f *Frame) { *at[R](f, r) = fn(*at[A](f, a), *at[B](f, b), *at[C](f, c)) }
}
