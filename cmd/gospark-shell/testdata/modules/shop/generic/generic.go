// Package generic has generic functions that use what it does not export.
package generic

import (
	"iter"
	. "strings"
	"unsafe"

	"example.com/shop/internal/secret"
)

type Pair[A, B any] struct {
	First  A
	Second B
}

type colour bool

func (c colour) String() string { return map[colour]string{true: "red"}[c] }

type tally struct{ n, by int }

func (t *tally) add() { t.n += t.by }

var swaps = tally{by: 1}

func Swaps() int { return swaps.n }

func One() Pair[string, int] { return Pair[string, int]{"a", 1} }

func Swap[A, B any](p Pair[A, B]) Pair[B, A] { return Pair[B, A]{p.Second, p.First} }

func Counted[T any](x T) T {
	swaps.add()
	swaps.n += secret.Ten()
	return x
}

func Colour[T any](T) any { return colour(true) }

func Loud[T ~string](x T) T { return T(ToUpper(string(x))) }

func Size[T any](x T) uintptr { return unsafe.Sizeof(x) }

func Bytes[T ~string](x T) []byte { return unsafe.Slice(unsafe.StringData(string(x)), len(x)) }

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }
func (s *Stack[T]) Len() int { return len(s.items) }

type Source interface{ All() iter.Seq[int] }

func Sum(s Source) (sum int) {
	s.All()(func(x int) bool { sum += x; return true })
	return sum
}
