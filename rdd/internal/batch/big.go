package batch

import (
	"math/big"
	"reflect"
	"unsafe"
)

// bigNumber treats a type of math/big as the number it stands for. Its fields
// have another order, and may differ between equal numbers.
type bigNumber struct {
	compare func(a, b unsafe.Pointer) int
	text    func(p unsafe.Pointer) string // the same for equal numbers, and only for them
}

// bigNumberOf returns nil for any other type.
func bigNumberOf(t reflect.Type) *bigNumber {
	switch {
	case t.Kind() != reflect.Struct:
	case t.ConvertibleTo(reflect.TypeFor[big.Int]()):
		return newBigNumber((*big.Int).Cmp, func(x *big.Int) string { return x.Text(16) })
	case t.ConvertibleTo(reflect.TypeFor[big.Rat]()):
		return newBigNumber((*big.Rat).Cmp, (*big.Rat).String)
	case t.ConvertibleTo(reflect.TypeFor[big.Float]()):
		return newBigNumber((*big.Float).Cmp, func(x *big.Float) string { return x.Text('p', 0) })
	}
	return nil
}

func newBigNumber[T any](compare func(a, b *T) int, text func(*T) string) *bigNumber {
	return &bigNumber{
		compare: func(a, b unsafe.Pointer) int { return compare((*T)(a), (*T)(b)) },
		text:    func(p unsafe.Pointer) string { return text((*T)(p)) },
	}
}

// FitsFloat reports whether a float64 holds an int exactly.
func FitsFloat(n int) bool { return float64(n) < 1<<63 && int(float64(n)) == n }
