package py

import "slices"

type list struct {
	items  []Value
	frozen bool
}

// List returns a list.
func List(items ...Value) Value {
	l := newList(len(items))
	l.items = append(l.items, items...)
	return pointing(listKind, l)
}

// newList returns an empty list. A short one is often made for each row, so it takes one allocation.
func newList(room int) *list {
	switch room {
	case 1, 2, 3, 4:
		both := new(beside[list, [4]Value])
		both.head.items = both.room[:0]
		return &both.head
	case 5, 6, 7, 8:
		both := new(beside[list, [8]Value])
		both.head.items = both.room[:0]
		return &both.head
	}
	return &list{items: make([]Value, 0, room)}
}

// ListOf returns a list that owns items.
func ListOf(items []Value) Value { return pointing(listKind, &list{items: items}) }

// ToList is list(v).
func ToList(v Value) Value { return ListOf(v.ownItems()) }

// ownItems is Items for a caller that may keep or change them.
func (v Value) ownItems() []Value {
	if k := v.Base().kind(); k == listKind || k == tupleKind {
		return slices.Clone(v.Items())
	}
	return v.Items()
}

// Append adds an item to a list.
func (v Value) Append(item Value) {
	l := v.list().open()
	l.items = append(l.items, item)
}

func (l *list) open() *list {
	mustBeOpen(l.frozen)
	return l
}

func (l *list) extend(more Value) {
	items := more.Items()
	checkLength(len(l.items)+len(items), 4)
	l.open().items = append(l.items, items...)
}

// sequenceMembers are those that lists share with tuples.
func sequenceMembers(c *Class) Members {
	return Members{
		"count(self, value) int": func(self, item Value) Value {
			n := 0
			for _, each := range self.as(c).Items() {
				if same(each, item, 0) {
					n++
				}
			}
			return Int(n)
		},
		"index(self, value, start=None, stop=None) int": func(self, item, start, stop Value) Value {
			items := self.as(c).Items()
			within := cut(len(items), start, stop, None)
			at := indexOf(items[within.start:within.start+within.len()], item)
			if at < 0 {
				Raise(ValueError, "%s.index(x): x not in %[1]s", c.name)
			}
			return Int(within.start + at)
		},
	}
}

func tupleMembers() Members {
	members := sequenceMembers(TupleClass)
	members["__new__(cls, iterable=) tuple"] = func(_, items Value) Value { return TupleOf(items.Or(Tuple()).ownItems()) }
	return members
}

func listMembers() Members {
	open := func(self Value) *list { return self.as(ListClass).list().open() }
	return sequenceMembers(ListClass).And(Members{
		"__new__(cls, iterable=) list": func(_, items Value) Value { return ToList(items.Or(Tuple())) },
		"__init__(self, iterable=)":    func(self, items Value) Value { open(self).items = items.Or(Tuple()).ownItems(); return None },
		"append(self, object)":         func(self, item Value) Value { self.as(ListClass).Append(item); return None },
		"extend(self, iterable)":       func(self, items Value) Value { open(self).extend(items); return None },
		"copy(self) list":              ToList,
		"clear(self)":                  func(self Value) Value { open(self).items = nil; return None },
		"reverse(self)":                func(self Value) Value { slices.Reverse(open(self).items); return None },
		"sort(self, key=None, reverse=False)": func(self, key, reverse Value) Value {
			open(self).items = Sorted(self.Items(), key, reverse.Truth())
			return None
		},
		"insert(self, index, object)": func(self, at, item Value) Value {
			l := open(self)
			l.items = slices.Insert(l.items, cut(len(l.items), at, None, None).start, item)
			return None
		},
		"remove(self, value)": func(self, item Value) Value {
			at := indexOf(open(self).items, item)
			if at < 0 {
				Raise(ValueError, "list.remove(x): x not in list")
			}
			open(self).take(at)
			return None
		},
		"pop(self, index=-1)": func(self, at Value) Value {
			l := open(self)
			if len(l.items) == 0 {
				Raise(IndexError, "pop from empty list")
			}
			return l.take(place(at.Int(), len(l.items), "pop"))
		},
	})
}

func (l *list) take(at int) Value {
	item := l.items[at]
	if at == 0 { // so that a list can be a queue
		l.items[0], l.items = Value{}, l.items[1:]
	} else {
		l.items = slices.Delete(l.items, at, at+1)
	}
	return item
}

// And adds more members to a table.
func (m Members) And(more Members) Members {
	for key, member := range more {
		m[key] = member
	}
	return m
}
