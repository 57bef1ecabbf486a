package py

import (
	"iter"
	"math/bits"
	"slices"
)

// dict keeps its entries in the order of their arrival. A few are searched in turn, and more through an index.
type dict struct {
	entries []entry
	index   []slot
	deleted int32
	first   int32 // all before it are deleted
	frozen  bool
}

// entry has no key once it is deleted.
type entry struct{ key, value Value }

type slot struct {
	hash  uint32
	place int32 // one more than that of the entry
}

// FewEntries is how many a dict may have without an index.
const FewEntries = 8

// A dict of many entries copies its short keys, so that they lie together in memory, and not all over a file's text.
const manyEntries, shortKey = 64, 16

// Dict returns a dict of keys and values in turn.
func Dict(keysAndValues ...Value) Value {
	d := newDict(len(keysAndValues) / 2)
	for i := 0; i < len(keysAndValues); i += 2 {
		d.put(keysAndValues[i], keysAndValues[i+1])
	}
	return pointing(dictKind, d)
}

// DictWithRoom returns an empty dict that is about to get some entries.
func DictWithRoom(n int) Value { return pointing(dictKind, newDict(n)) }

// Record is Dict for a few keys that are known to be different strs.
func Record(keysAndValues ...Value) Value {
	d := newDict(len(keysAndValues) / 2)
	for i := 0; i < len(keysAndValues); i += 2 {
		d.entries = append(d.entries, entry{keysAndValues[i], keysAndValues[i+1]})
	}
	return pointing(dictKind, d)
}

func newDict(room int) *dict {
	switch room { // a record is often one row, so it is worth saving an allocation
	case 1, 2, 3:
		both := new(beside[dict, [3]entry])
		both.head.entries = both.room[:0]
		return &both.head
	case 4, 5, 6:
		both := new(beside[dict, [6]entry])
		both.head.entries = both.room[:0]
		return &both.head
	}
	return &dict{entries: make([]entry, 0, room)}
}

// beside is a collection and the room for its first items.
type beside[Head, Room any] struct {
	head Head
	room Room
}

func (d *dict) len() int { return len(d.entries) - int(d.deleted) }

// find returns the place of a key, or else -1 and the slot that it would take.
func (d *dict) find(key Value) (place int, free *slot, hash uint32) {
	if d.index == nil {
		return d.scan(key), nil, 0
	}
	hash, mask := uint32(quickHash(key, 0)), uint32(len(d.index)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if s := &d.index[at]; s.place == 0 {
			return -1, s, hash
		} else if s.hash == hash && same(d.entries[s.place-1].key, key, 0) {
			return int(s.place - 1), nil, hash
		}
	}
}

func (d *dict) scan(key Value) int {
	if key.kind() == strKind {
		for i := range d.entries {
			if k := d.entries[i].key; k.n == key.n && (k.p == key.p || k.kind() == strKind && k.text() == key.text()) {
				return i
			}
		}
		return -1
	}
	if key.kind() > bytesKind {
		quickHash(key, 0) // to refuse a list
	}
	return slices.IndexFunc(d.entries, func(e entry) bool { return same(e.key, key, 0) })
}

// get returns the zero Value for a key that is not there.
func (d *dict) get(key Value) Value {
	if place, _, _ := d.find(key); place >= 0 {
		return d.entries[place].value
	}
	return Value{}
}

func (d *dict) put(key, value Value) {
	mustBeOpen(d.frozen)
	place, free, hash := d.find(key)
	if place >= 0 {
		d.entries[place].value = value
		return
	}
	if len(d.entries) >= manyEntries && key.kind() == strKind && len(key.text()) <= shortKey {
		key = owning(key)
	}
	if d.entries = append(d.entries, entry{key, value}); free != nil {
		*free = slot{hash, int32(len(d.entries))}
	}
	if len(d.entries) > max(FewEntries, len(d.index)/2) {
		d.reindex()
	}
}

func (d *dict) reindex() {
	old, moved := d.index, d.deleted > 0 || d.index == nil
	d.entries, d.deleted, d.first = slices.DeleteFunc(d.entries, func(e entry) bool { return !e.key.Given() }), 0, 0
	if moved {
		old = make([]slot, len(d.entries))
		for i, e := range d.entries {
			old[i] = slot{uint32(quickHash(e.key, 0)), int32(i + 1)}
		}
	}
	d.index = make([]slot, 1<<bits.Len(uint(3*len(d.entries))))
	mask := uint32(len(d.index) - 1)
	for _, s := range old {
		at := s.hash & mask
		for s.place != 0 && d.index[at].place != 0 {
			at = (at + 1) & mask
		}
		if s.place != 0 {
			d.index[at] = s
		}
	}
}

// remove returns the value that the key had, if any.
func (d *dict) remove(key Value) (value Value) {
	mustBeOpen(d.frozen)
	if place, _, _ := d.find(key); place >= 0 {
		value, d.entries[place] = d.entries[place].value, entry{}
		for d.deleted++; int(d.first) < len(d.entries) && !d.entries[d.first].key.Given(); {
			d.first++
		}
		if d.index != nil && int(d.deleted) > d.len() {
			d.reindex()
		}
	}
	return value
}

func (d *dict) copy() Value {
	return pointing(dictKind, &dict{entries: slices.Clone(d.entries), index: slices.Clone(d.index), deleted: d.deleted, first: d.first})
}

func (d *dict) update(from Value) {
	for key, value := range from.Entries() {
		d.put(key, value)
	}
}

func (d *dict) equal(other *dict, depth int) bool {
	return d.len() == other.len() && !slices.ContainsFunc(d.entries, func(e entry) bool {
		return e.key.Given() && !same(e.value, other.get(e.key), depth)
	})
}

// iterate returns an iterator over a part of each entry.
func (d *dict) iterate(part func(entry) Value) *Iterator {
	at, size := int(d.first), d.len()
	return &Iterator{name: "dict_iterator", next: func() Value {
		if d.len() != size {
			Raise(RuntimeError, "dictionary changed size during iteration")
		}
		for at < len(d.entries) {
			if at++; d.entries[at-1].key.Given() {
				return part(d.entries[at-1])
			}
		}
		return Value{}
	}}
}

// Entries returns the keys and values of a dict, or the halves of some pairs.
func (v Value) Entries() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if base := v.Base(); base.kind() == dictKind {
			for _, e := range base.dict().entries {
				if e.key.Given() && !yield(e.key, e.value) {
					return
				}
			}
			return
		}
		for pairs := v.Iter(); pairs.Next() && yield(pairs.Item.Two()); {
		}
	}
}

// Get returns the value of a key in a dict, or the zero Value.
func (v Value) Get(key Value) Value { return v.as(DictClass).dict().get(key) }

// as returns the receiver of a method of a class that is built in.
func (v Value) as(c *Class) Value {
	if base := v.Base(); base.Class() == c {
		return base
	}
	panic(Error(TypeError, "this needs a '%s' object, and was given '%s'", c.name, v.TypeName()))
}

// MergedDicts returns the dict of a literal that has ** in it, from its parts.
func MergedDicts(parts ...Value) Value {
	all := Dict()
	for _, part := range parts {
		all.dict().update(part.as(DictClass))
	}
	return all
}

func dictMembers() Members {
	of := func(self Value) *dict { return self.as(DictClass).dict() }
	update := func(self, other, named Value) Value {
		if other.Given() {
			of(self).update(other)
		}
		of(self).update(named)
		return None
	}
	view := func(c *Class) any { return func(self Value) Value { return c.New(nil).With("mapping", self) } }
	return Members{
		"__new__(cls, *args, **named) dict": func(cls, args, named Value) Value {
			d := Dict()
			if cls.class().id == 0 {
				update(d, append(args.tuple(), Value{})[0], named)
			}
			return d
		},
		"__init__(self, iterable=, **named)": update,
		"update(self, iterable=, **named)":   update,
		"keys(self)":                         view(keysClass),
		"values(self)":                       view(valuesClass),
		"items(self)":                        view(itemsClass),
		"copy(self) dict":                    func(self Value) Value { return of(self).copy() },
		"get(self, key, default=None)":       func(self, key, otherwise Value) Value { return of(self).get(key).Or(otherwise) },
		"clear(self)": func(self Value) Value {
			mustBeOpen(of(self).frozen)
			*of(self) = dict{}
			return None
		},
		"setdefault(self, key, default=None)": func(self, key, value Value) Value {
			if old := of(self).get(key); old.Given() {
				return old
			}
			of(self).put(key, value)
			return value
		},
		"pop(self, key, default=)": func(self, key, otherwise Value) Value {
			if value := of(self).remove(key).Or(otherwise); value.Given() {
				return value
			}
			panic(keyError(key))
		},
		"popitem(self, last=True) tuple": func(self, last Value) Value { return of(self).popItem(last.Truth()) },
		"fromkeys(cls, iterable, value=None)": func(cls, keys, value Value) Value {
			d := cls.Call()
			keys.Each(func(key Value) { d.Set(key, value) })
			return d
		},
	}
}

func (d *dict) popItem(last bool) Value {
	if d.len() == 0 {
		panic(keyError(Str("popitem(): dictionary is empty")))
	}
	at := int(d.first)
	if last {
		for at = len(d.entries) - 1; !d.entries[at].key.Given(); {
			at--
		}
	}
	key := d.entries[at].key
	return Pair(key, d.remove(key))
}

// viewMembers serves the keys, the values and the items of a dict.
func viewMembers() Members {
	of := func(view Value) *dict { return view.Attr("mapping").as(DictClass).dict() }
	members := Members{
		"__len__(self)":  func(self Value) Value { return Int(of(self).len()) },
		"__repr__(self)": func(self Value) Value { return Str(self.TypeName() + "(" + Repr(ToList(self)) + ")") },
		"__iter__(self)": func(self Value) Value {
			switch self.Class() {
			case keysClass:
				return of(self).iterate(func(e entry) Value { return e.key }).Value()
			case valuesClass:
				return of(self).iterate(func(e entry) Value { return e.value }).Value()
			}
			return of(self).iterate(func(e entry) Value { return Pair(e.key, e.value) }).Value()
		},
		"__contains__(self, item)": func(self, item Value) Value {
			if self.Class() == keysClass {
				return Bool(of(self).get(item).Given())
			}
			return Bool(In(item, self.Iter().Value()))
		},
		"__eq__(self, other)": func(self, other Value) Value {
			return Bool(self.Class() != valuesClass && (other.kind() == setKind || other.Class() == self.Class()) && Eq(ToSet(self), ToSet(other)))
		},
	}
	for _, op := range []operator{and, or, sub, xor} {
		members[spellings[op][1]+"(self, other)"] = func(self, other Value) Value { return ToSet(self).set().combine(op, other) }
		members[spellings[op][2]+"(self, other)"] = func(self, other Value) Value { return ToSet(other).set().combine(op, self) }
	}
	return members
}
