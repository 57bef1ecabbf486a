package py

import (
	"iter"
	"runtime"
	"unicode/utf8"
)

// Iterator gives the items of something once. Its source is a list, a function that returns the next, or a generator.
type Iterator struct {
	// Item is the one that Next has found.
	Item Value

	name string
	list *list
	at   int
	next func() Value // the zero Value at the end
	// body is that of a generator that has not started. To take all its items needs no coroutine.
	body func(yield func(Value))
}

// Iterate returns an iterator over what next returns, up to the zero Value. Name is that of its class.
func Iterate(name string, next func() Value) Value {
	return (&Iterator{name: name, next: next}).Value()
}

// Generator returns an iterator over what body yields.
func Generator(body func(yield func(Value))) Value {
	return (&Iterator{name: "generator", body: body}).Value()
}

// Called gives a new iterator the name of another class.
func (v Value) Called(name string) Value {
	v.iterator().name = name
	return v
}

// Value returns the iterator as a value.
func (it *Iterator) Value() Value { return pointing(iteratorKind, it) }

// Next looks for another item.
func (it *Iterator) Next() bool {
	if l := it.list; l != nil && it.at < len(l.items) {
		it.Item, it.at = l.items[it.at], it.at+1
		return true
	}
	if it.body != nil {
		it.start()
	}
	if it.list, it.Item = nil, (Value{}); it.next != nil {
		if it.Item = it.next(); !it.Item.Given() {
			it.next = nil
		}
	}
	return it.Item.Given()
}

// Take returns the next item, or the zero Value.
func (it *Iterator) Take() Value {
	it.Next()
	return it.Item
}

// abandoned unwinds the body of a generator that nothing refers to any more.
type abandoned struct{}

func (it *Iterator) start() {
	body := it.body
	next, stop := iter.Pull(func(yield func(Value) bool) {
		stopped := false
		defer func() {
			if stopped {
				_ = recover()
			}
		}()
		body(func(item Value) {
			if stopped = !yield(item); stopped {
				panic(abandoned{})
			}
		})
	})
	runtime.AddCleanup(it, func(stop func()) { stop() }, stop)
	it.body, it.next = nil, func() Value {
		item, _ := next()
		runtime.KeepAlive(it)
		return item
	}
}

// Iter is iter(v).
func (v Value) Iter() *Iterator {
	switch v.kind() {
	case listKind:
		return &Iterator{name: "list_iterator", list: v.list()}
	case tupleKind:
		return &Iterator{name: "tuple_iterator", list: &list{items: v.tuple()}}
	case iteratorKind:
		return v.iterator()
	case dictKind:
		return v.dict().iterate(func(e entry) Value { return e.key })
	case setKind:
		return v.set().iterate()
	case strKind, bytesKind:
		return v.characters()
	}
	return v.objectIter()
}

func (v Value) characters() *Iterator {
	rest := v.text()
	return &Iterator{name: "str_iterator", next: func() (item Value) {
		if rest != "" && v.kind() == bytesKind {
			item, rest = Int(int(rest[0])), rest[1:]
		} else if _, size := utf8.DecodeRuneInString(rest); size > 0 {
			item, rest = v.part(rest[:size]), rest[size:]
		}
		return item
	}}
}

func (v Value) objectIter() *Iterator {
	own, ok := v.special("__iter__")
	switch i := -1; {
	case ok && own.kind() == objectKind:
		return until(StopIteration, func() Value { return own.Method("__next__") })
	case ok:
		return own.Iter()
	case v.Base().isContainer():
		return v.Base().Iter()
	case v.Class().find("__getitem__").Given():
		return until(IndexError, func() Value { i++; return v.At(i) })
	}
	panic(Error(TypeError, "'%s' object is not iterable", v.TypeName()))
}

// until returns an iterator that ends when next raises an exception of a class.
func until(end *Class, next func() Value) *Iterator {
	return &Iterator{name: "iterator", next: func() (item Value) {
		if e := Try(func() { item = next() }); e != nil && !e.Matches(end.Value()) {
			panic(e)
		}
		return item
	}}
}

// Each visits all the items of v.
func (v Value) Each(visit func(Value)) {
	if items, ok := v.held(); ok {
		for _, item := range items {
			visit(item)
		}
		return
	}
	it := v.Iter()
	if body := it.body; body != nil {
		it.body = nil
		body(visit)
	}
	for it.Next() {
		visit(it.Item)
	}
}

// held returns the items of a list or a tuple, be it wrapped.
func (v Value) held() (items []Value, ok bool) {
	switch v.kind() {
	case listKind:
		return v.list().items, true
	case tupleKind:
		return v.tuple(), true
	case objectKind:
		if o := v.object(); o.base.Given() && !o.class.find("__iter__").Given() {
			return o.base.held()
		}
	}
	return nil, false
}

// Items returns all the items of v, which the caller must not change.
func (v Value) Items() []Value {
	items, ok := v.held()
	if ok {
		return items[:len(items):len(items)]
	}
	if s, isRange := Native[span](v); isRange {
		checkLength(s.len(), 4)
		items = make([]Value, 0, s.len())
	}
	v.Each(func(item Value) {
		checkLength(len(items), 4)
		items = append(items, item)
	})
	return items
}

func next(iterator, otherwise Value) Value {
	if iterator.kind() == iteratorKind {
		if item := iterator.iterator().Take().Or(otherwise); item.Given() {
			return item
		}
		panic(Raised(StopIteration.Value()))
	}
	if !iterator.Class().find("__next__").Given() {
		Raise(TypeError, "'%s' object is not an iterator", iterator.TypeName())
	}
	return next(until(StopIteration, func() Value { return iterator.Method("__next__") }).Value(), otherwise)
}

func iteratorMembers() Members {
	return Members{
		"__iter__(self)": func(self Value) Value { return self },
		"__next__(self)": func(self Value) Value { return next(self, Value{}) },
	}
}
