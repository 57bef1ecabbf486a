package lib

import (
	"slices"
	"sort"

	"github.com/gospark-shell/gospark/stdlib/py"
)

var chainClass = new(py.Class)

func init() {
	Define("itertools", itertoolsModule)
	Define("heapq", heapModule)
	Define("bisect", bisectModule)
	chainClass.Define("itertools.chain", func() py.Members {
		return py.Members{"__new__(cls, *iterables) iterator": func(_, all py.Value) py.Value { return chain(all) }, "from_iterable(iterable) iterator": chain}
	})
}

type yielder = func(py.Value)

func chain(all py.Value) py.Value {
	outer, inner := all.Iter(), py.Tuple().Iter()
	return py.Iterate("itertools.chain", func() py.Value {
		for !inner.Next() && outer.Next() {
			inner = outer.Item.Iter()
		}
		return inner.Item
	})
}

func itertoolsModule() py.Members {
	return py.Members{
		"chain": chainClass,
		"count(start=0, step=1) iterator": func(n, step py.Value) py.Value {
			return py.Iterate("count", func() (item py.Value) { item, n = n, py.Add(n, step); return item })
		},
		"repeat(object, times=) iterator": func(item, times py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				for i := 0; !times.Given() || i < times.Int(); i++ {
					yield(item)
				}
			})
		},
		"cycle(iterable) iterator": func(v py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				for items := py.ToList(v); items.Truth(); {
					items.Each(yield)
				}
			})
		},
		"islice(iterable, start, stop=, step=None) iterator": slice,
		"filterfalse(predicate, iterable) iterator":          func(f, v py.Value) py.Value { return py.Filter(f, v, false) },
		"takewhile(predicate, iterable) iterator": func(f, v py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				for items := v.Iter(); items.Next() && f.Call(items.Item).Truth(); {
					yield(items.Item)
				}
			})
		},
		"dropwhile(predicate, iterable) iterator": func(f, v py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				dropping := true
				v.Each(func(item py.Value) {
					if dropping = dropping && f.Call(item).Truth(); !dropping {
						yield(item)
					}
				})
			})
		},
		"starmap(function, iterable) iterator": func(f, v py.Value) py.Value {
			return py.Generator(func(yield yielder) { v.Each(func(args py.Value) { yield(f.Call(args.Items()...)) }) })
		},
		"accumulate(iterable, func=None, *, initial=None) iterator": func(v, f, first py.Value) py.Value {
			if first != py.None {
				v = chain(py.Pair(py.Tuple(first), v))
			}
			if f == py.None {
				f = Addition()
			}
			return py.Generator(func(yield yielder) {
				if last := Fold(v, py.Value{}, func(total, item py.Value) py.Value { yield(total); return f.Call(total, item) }); last.Given() {
					yield(last)
				}
			})
		},
		"pairwise(iterable) iterator": func(v py.Value) py.Value {
			return py.Generator(func(yield yielder) {
				Fold(v, py.Value{}, func(a, b py.Value) py.Value { yield(py.Pair(a, b)); return b })
			})
		},
		"zip_longest(*iterables, fillvalue=None) iterator": zipLongest,
		"groupby(iterable, key=None) iterator":             groupBy,
	}.And(combinatorics())
}

func slice(v, start, stop, step py.Value) py.Value {
	if !stop.Given() {
		start, stop = py.None, start
	}
	items, at, next, by := v.Iter(), 0, IntOr(start, 0), IntOr(step, 1)
	return py.Iterate("islice", func() py.Value {
		for ; at < IntOr(stop, at+1) && items.Next(); at++ {
			if at == next {
				at, next = at+1, next+by
				return items.Item
			}
		}
		return py.Value{}
	})
}

// IntOr returns an int, or a number in place of None.
func IntOr(v py.Value, otherwise int) int {
	if v.Some() {
		return v.Int()
	}
	return otherwise
}

func zipLongest(all, filler py.Value) py.Value {
	var sources []*py.Iterator
	all.Each(func(each py.Value) { sources = append(sources, each.Iter()) })
	return py.Iterate("zip_longest", func() (tuple py.Value) {
		items := make([]py.Value, len(sources))
		for i, source := range sources {
			if items[i] = source.Take().Or(filler); source.Item.Given() {
				tuple = py.TupleOf(items)
			}
		}
		return tuple
	})
}

func groupBy(v, keyOf py.Value) py.Value {
	var key, item, open py.Value // item has been read and not yet given; open is the key of the latest group
	items, groups := v.Iter(), 0
	peek := func() bool {
		if !item.Given() && items.Next() {
			if item, key = items.Item, items.Item; keyOf != py.None {
				key = keyOf.Call(item)
			}
		}
		return item.Given()
	}
	return py.Iterate("groupby", func() py.Value {
		for groups++; peek() && open.Given() && py.Eq(key, open); {
			item = py.Value{}
		}
		if open = key; !item.Given() {
			return item
		}
		own := groups
		return py.Pair(key, py.Iterate("_grouper", func() (next py.Value) {
			if own == groups && peek() && py.Eq(key, open) {
				next, item = item, next
			}
			return next
		}))
	})
}

// choices returns the tuples that take an item from each pool. From gives the first place to try in a pool, from the place taken in the one before.
func choices(pools [][]py.Value, from func(last int) int, distinct bool) py.Value {
	return py.Generator(func(yield yielder) {
		taken, items := make([]int, len(pools)), make([]py.Value, len(pools))
		var choose func(depth, start int)
		choose = func(depth, start int) {
			if depth == len(pools) {
				yield(py.Tuple(items...))
				return
			}
			for i := start; i < len(pools[depth]); i++ {
				if !distinct || !slices.Contains(taken[:depth], i) {
					taken[depth], items[depth] = i, pools[depth][i]
					choose(depth+1, from(i))
				}
			}
		}
		choose(0, 0)
	})
}

func combinatorics() py.Members {
	anywhere := func(int) int { return 0 }
	pools := func(v, r py.Value) [][]py.Value {
		items := py.ToList(v).Items()
		if IntOr(r, 0) < 0 {
			py.Raise(py.ValueError, "r must be non-negative")
		}
		return slices.Repeat([][]py.Value{items}, IntOr(r, len(items)))
	}
	return py.Members{
		"permutations(iterable, r=None) iterator": func(v, r py.Value) py.Value { return choices(pools(v, r), anywhere, true) },
		"combinations(iterable, r) iterator":      func(v, r py.Value) py.Value { return choices(pools(v, r), func(i int) int { return i + 1 }, false) },
		"combinations_with_replacement(iterable, r) iterator": func(v, r py.Value) py.Value {
			return choices(pools(v, r), func(i int) int { return i }, false)
		},
		"product(*iterables, repeat=1) iterator": func(all, times py.Value) py.Value {
			var each [][]py.Value
			all.Each(func(v py.Value) { each = append(each, py.ToList(v).Items()) })
			return choices(slices.Repeat(each, max(times.Int(), 0)), anywhere, false)
		},
	}
}

// Best returns the first n items of a stable sort, and holds few more than that at once.
func Best(n int, items, key py.Value, largest bool) py.Value {
	var kept []py.Value // each a key and its item
	var worst py.Value
	first := Bound(operatorClass, "_items", py.Int(0))
	trim := func() {
		if kept = py.Sorted(kept, first, largest); len(kept) >= n {
			kept, worst = kept[:n], kept[n-1].At(0)
		}
	}
	if n <= 0 {
		return py.List()
	}
	items.Each(func(item py.Value) {
		its := item
		if key != py.None {
			its = key.Call(item)
		}
		if !worst.Given() || largest && py.Lt(worst, its) || !largest && py.Lt(its, worst) {
			if kept = append(kept, py.Pair(its, item)); len(kept)/2 > max(n, 32) {
				trim()
			}
		}
	})
	trim()
	for i, pair := range kept {
		kept[i] = pair.At(1)
	}
	return py.ListOf(kept)
}

// The order inside a heap shows when its list is printed, so these move items just as Python's do.

func rise(heap py.Value, top, at int) {
	item := heap.At(at)
	for ; at > top && py.Lt(item, heap.At((at-1)/2)); at = (at - 1) / 2 {
		heap.Set(py.Int(at), heap.At((at-1)/2))
	}
	heap.Set(py.Int(at), item)
}

// sink moves a gap down to a leaf, and lets the item rise from there.
func sink(heap py.Value, top int, item py.Value) {
	at := top
	for child := 2*at + 1; child < py.Len(heap); at, child = child, 2*child+1 {
		if child+1 < py.Len(heap) && !py.Lt(heap.At(child), heap.At(child+1)) {
			child++
		}
		heap.Set(py.Int(at), heap.At(child))
	}
	heap.Set(py.Int(at), item)
	rise(heap, top, at)
}

func heapModule() py.Members {
	replace := func(heap, item py.Value) py.Value {
		least := heap.At(0)
		sink(heap, 0, item)
		return least
	}
	return py.Members{
		"nlargest(n, iterable, key=None) list":  func(n, items, key py.Value) py.Value { return Best(n.Int(), items, key, true) },
		"nsmallest(n, iterable, key=None) list": func(n, items, key py.Value) py.Value { return Best(n.Int(), items, key, false) },
		"heapreplace(heap, item)":               replace,
		"heappush(heap, item)": func(heap, item py.Value) py.Value {
			heap.Method("append", item)
			rise(heap, 0, py.Len(heap)-1)
			return py.None
		},
		"heappop(heap)": func(heap py.Value) py.Value {
			if last := heap.Method("pop"); heap.Truth() {
				return replace(heap, last)
			} else {
				return last
			}
		},
		"heappushpop(heap, item)": func(heap, item py.Value) py.Value {
			if heap.Truth() && py.Lt(heap.At(0), item) {
				return replace(heap, item)
			}
			return item
		},
		"heapify(heap)": func(heap py.Value) py.Value {
			for at := py.Len(heap)/2 - 1; at >= 0; at-- {
				sink(heap, at, heap.At(at))
			}
			return py.None
		},
	}
}

// BisectLeft returns the place of the first item that is not less than x.
func BisectLeft(sorted, x py.Value) int {
	return sort.Search(py.Len(sorted), func(i int) bool { return !py.Lt(sorted.At(i), x) })
}

// BisectRight returns the place of the first item that x is less than.
func BisectRight(sorted, x py.Value) int {
	return sort.Search(py.Len(sorted), func(i int) bool { return py.Lt(x, sorted.At(i)) })
}

func bisectModule() py.Members {
	members := py.Members{}
	for side, find := range map[string]func(sorted, x py.Value) int{"": BisectRight, "_right": BisectRight, "_left": BisectLeft} {
		members["bisect"+side+"(a, x) int"] = func(sorted, x py.Value) py.Value { return py.Int(find(sorted, x)) }
		members["insort"+side+"(a, x)"] = func(sorted, x py.Value) py.Value { return sorted.Method("insert", py.Int(find(sorted, x)), x) }
	}
	return members
}
