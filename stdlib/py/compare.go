package py

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// mostDepth is how deeply values may nest to be compared, hashed, printed or copied. It stops at one that holds itself.
const mostDepth = 10_000

func deeper(depth int) int {
	if depth > mostDepth {
		Raise(RecursionError, "maximum recursion depth exceeded: a value holds itself, or nests more than %d deep", mostDepth)
	}
	return depth + 1
}

// Is is a is b.
func Is(a, b Value) bool {
	switch k := a.kind(); {
	case a == b:
		return true
	case k != b.kind():
		return false
	case k == classKind:
		return a.class().is(b.class())
	default: // CPython keeps one copy of such a string
		return k == strKind && a.text() == b.text() && !strings.ContainsAny(a.text(), " .,")
	}
}

// Eq is a == b.
func Eq(a, b Value) bool {
	if a.isInt() && b.isInt() {
		return a.n == b.n
	}
	return equal(a, b, 0)
}

// Ne is a != b.
func Ne(a, b Value) bool {
	if differs, ok := a.special("__ne__", b); ok && differs != NotImplemented {
		return differs.Truth()
	}
	return !Eq(a, b)
}

// same is the equality of a container's items, for which each is itself, be it a NaN.
func same(a, b Value, depth int) bool { return a == b || equal(a, b, depth) }

func equal(a, b Value, depth int) bool {
	switch k, other := a.kind(), b.kind(); {
	case k == strKind && other == strKind:
		return a.n == b.n && a.text() == b.text()
	case a.isNumber() && b.isNumber():
		return compareNumbers(a, b) == 0
	case k == objectKind || other == objectKind:
		return equalObjects(a, b, depth)
	case k != other:
		return false
	}
	switch a.kind() {
	case bytesKind:
		return a.text() == b.text()
	case tupleKind, listKind:
		depth = deeper(depth)
		return slices.EqualFunc(a.Items(), b.Items(), func(x, y Value) bool { return same(x, y, depth) })
	case dictKind:
		return a.dict().equal(b.dict(), deeper(depth))
	case setKind:
		return a.set().used == b.set().used && a.set().within(b.set())
	case methodKind:
		return *a.method() == *b.method()
	}
	return Is(a, b)
}

func equalObjects(a, b Value, depth int) bool {
	if result, ok := a.special("__eq__", b); ok && result != NotImplemented {
		return result.Truth()
	} else if result, ok := b.special("__eq__", a); ok && result != NotImplemented {
		return result.Truth()
	}
	x, y := a.Base(), b.Base()
	return a == b || x.isContainer() && y.isContainer() && equal(x, y, depth)
}

// unordered is the result of comparing a NaN, or sets of which neither holds the other.
const unordered = 2

func compareNumbers(a, b Value) int {
	switch {
	case a.isInt() && b.isInt():
		return cmp.Compare(a.int(), b.int())
	case a.isFloat() && a.float() != a.float() || b.isFloat() && b.float() != b.float():
		return unordered
	case a.isExactFloat() && b.isExactFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return a.bigFloat().Cmp(b.bigFloat())
}

func (v Value) isExactFloat() bool {
	return v.isFloat() || v.isInt() && uint64(v.int()+1<<53) < 1<<54 || v.kind() == boolKind
}

func (v Value) bigFloat() *big.Float {
	if v.isFloat() {
		return big.NewFloat(v.float())
	}
	return new(big.Float).SetInt(v.Big())
}

// relation is one of the four comparisons.
type relation struct {
	symbol, method, mirror string
	low, high              int // the results of compare for which it holds
}

var (
	less           = &relation{"<", "__lt__", "__gt__", -1, -1}
	lessOrEqual    = &relation{"<=", "__le__", "__ge__", -1, 0}
	greater        = &relation{">", "__gt__", "__lt__", 1, 1}
	greaterOrEqual = &relation{">=", "__ge__", "__le__", 0, 1}
)

// Lt is a < b.
func Lt(a, b Value) bool {
	if a.isInt() && b.isInt() {
		return a.int() < b.int()
	} else if a.isFloat() && b.isFloat() {
		return a.float() < b.float()
	}
	return less.holds(a, b, 0)
}

// Gt is a > b.
func Gt(a, b Value) bool {
	if a.isInt() && b.isInt() {
		return a.int() > b.int()
	} else if a.isFloat() && b.isFloat() {
		return a.float() > b.float()
	}
	return greater.holds(a, b, 0)
}

// Le is a <= b.
func Le(a, b Value) bool {
	if a.isInt() && b.isInt() {
		return a.int() <= b.int()
	}
	return lessOrEqual.holds(a, b, 0)
}

// Ge is a >= b.
func Ge(a, b Value) bool {
	if a.isInt() && b.isInt() {
		return a.int() >= b.int()
	}
	return greaterOrEqual.holds(a, b, 0)
}

func (r *relation) admits(order int) bool { return r.low <= order && order <= r.high }

func (r *relation) holds(a, b Value, depth int) bool {
	switch k := a.kind(); {
	case a.isNumber() && b.isNumber():
		return r.admits(compareNumbers(a, b))
	case k != b.kind():
	case k == strKind || k == bytesKind:
		return r.admits(strings.Compare(a.text(), b.text()))
	case k == tupleKind || k == listKind:
		return r.holdsOfSequences(a.Items(), b.Items(), deeper(depth))
	case k == setKind:
		return r.admits(a.set().compare(b.set()))
	}
	if result, ok := a.special(r.method, b); ok && result != NotImplemented {
		return result.Truth()
	} else if result, ok := b.special(r.mirror, a); ok && result != NotImplemented {
		return result.Truth()
	} else if x, y := a.Base(), b.Base(); x != a || y != b {
		return r.holds(x, y, depth)
	}
	panic(Error(TypeError, "'%s' not supported between instances of '%s' and '%s'", r.symbol, a.TypeName(), b.TypeName()))
}

func (r *relation) holdsOfSequences(a, b []Value, depth int) bool {
	for i := range min(len(a), len(b)) {
		if !same(a[i], b[i], depth) {
			return r.holds(a[i], b[i], depth)
		}
	}
	return r.admits(cmp.Compare(len(a), len(b)))
}

// Compare orders values for a sort, by Lt alone.
func Compare(a, b Value) int {
	switch {
	case a.kind() == strKind && b.kind() == strKind:
		return strings.Compare(a.text(), b.text())
	case Lt(a, b):
		return -1
	case Lt(b, a):
		return 1
	}
	return 0
}

// Sorted returns items in a stable order. Key is None or a function.
func Sorted(items []Value, key Value, reverse bool) []Value {
	type keyed struct {
		key   Value
		place int
	}
	order := make([]keyed, len(items))
	for i, item := range items {
		if order[i] = (keyed{item, i}); key != None {
			order[i].key = key.Call(item)
		}
	}
	slices.SortFunc(order, func(a, b keyed) int {
		if reverse {
			return cmp.Or(Compare(b.key, a.key), a.place-b.place)
		}
		return cmp.Or(Compare(a.key, b.key), a.place-b.place)
	})
	sorted := make([]Value, len(items))
	for i, each := range order {
		sorted[i] = items[each.place]
	}
	return sorted
}

// In is item in container.
func In(item, container Value) bool {
	switch container.kind() {
	case strKind:
		if item.kind() != strKind {
			Raise(TypeError, "'in <string>' requires string as left operand, not %s", item.TypeName())
		}
		return strings.Contains(container.text(), item.text())
	case tupleKind, listKind:
		return indexOf(container.Items(), item) >= 0
	case dictKind:
		return container.dict().get(item).Given()
	case setKind:
		return container.set().has(item)
	case bytesKind:
		if item.kind() == bytesKind {
			return strings.Contains(container.text(), item.text())
		}
	}
	if found, ok := container.special("__contains__", item); ok {
		return found.Truth()
	} else if base := container.Base(); base != container {
		return In(item, base)
	}
	for items := container.Iter(); items.Next(); {
		if same(items.Item, item, 0) {
			return true
		}
	}
	return false
}

func indexOf(items []Value, item Value) int {
	return slices.IndexFunc(items, func(each Value) bool { return same(each, item, 0) })
}
