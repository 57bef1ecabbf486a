package py

import (
	"slices"
	"unicode/utf8"
)

// At is v[i].
func (v Value) At(i int) Value {
	var items []Value
	if k := v.kind(); k == tupleKind {
		items = v.tuple()
	} else if k == listKind {
		items = v.list().items
	}
	if uint(i) < uint(len(items)) {
		return items[i]
	}
	return v.item(Int(i))
}

// Pick is [items...][i], with no list made.
func Pick(i int, items ...Value) Value { return items[place(i, len(items), "list")] }

// Item is v[key].
func (v Value) Item(key Value) Value {
	if key.isInt() {
		return v.At(key.int())
	}
	return v.item(key)
}

func (v Value) item(key Value) Value {
	switch k := v.kind(); {
	case k == dictKind:
		if value := v.dict().get(key); value.Given() {
			return value
		}
		panic(keyError(key))
	case k == objectKind:
		return v.objectItem(key)
	case k == classKind: // as in list[int]
		return v
	case k < strKind || k > listKind:
		panic(Error(TypeError, "'%s' object is not subscriptable", v.TypeName()))
	case key.Class() == sliceClass:
		return v.Slice(key.Attr("start"), key.Attr("stop"), key.Attr("step"))
	case k == strKind:
		return v.character(v.index(key))
	case k == bytesKind:
		return Int(int(v.text()[v.index(key)]))
	}
	return v.Items()[v.index(key)]
}

func (v Value) objectItem(key Value) Value {
	if value, ok := v.special("__getitem__", key); ok {
		return value
	}
	switch base := v.Base(); {
	case !base.isContainer():
		panic(Error(TypeError, "'%s' object is not subscriptable", v.TypeName()))
	case base.kind() == dictKind:
		if value := base.dict().get(key); value.Given() {
			return value
		} else if value, ok := v.special("__missing__", key); ok {
			return value
		}
	}
	return v.Base().item(key)
}

// index returns the place in a sequence that a key stands for.
func (v Value) index(key Value) int {
	name := v.Class().name
	if v.kind() == strKind {
		name = "string"
	}
	if !key.IsInt() {
		Raise(TypeError, "%s indices must be integers or slices, not %s", name, key.TypeName())
	}
	return place(key.Int(), Len(v), name)
}

func place(i, length int, what string) int {
	if i < 0 {
		i += length
	}
	if uint(i) >= uint(length) {
		Raise(IndexError, "%s index out of range", what)
	}
	return i
}

func (v Value) character(i int) Value { return v.substring(i, i+1) }

// substring returns the characters of a str from one place up to another.
func (v Value) substring(from, to int) Value {
	s := v.text()
	if v.n&asciiBit != 0 {
		return ascii(s[from:to])
	}
	s = s[offset(s, from):]
	return Str(s[:offset(s, to-from)])
}

// offset returns that of character i.
func offset(s string, i int) (at int) {
	for ; i > 0 && at < len(s); i-- {
		_, size := utf8.DecodeRuneInString(s[at:])
		at += size
	}
	return at
}

// Slice is v[start:stop:step].
func (v Value) Slice(start, stop, step Value) Value {
	k := v.kind()
	if k < strKind || k > listKind {
		return v.item(NewSlice(start, stop, step))
	}
	switch s := cut(Len(v), start, stop, step); {
	case k == strKind && s.step == 1:
		return v.substring(s.start, s.start+s.len())
	case k == strKind:
		return Str(string(pick([]rune(v.text()), s)))
	case k == bytesKind:
		return Bytes(string(pick([]byte(v.text()), s)))
	case k == tupleKind && s.step == 1:
		return TupleOf(v.tuple()[s.start:][:s.len()])
	default:
		return v.sameSequence(pick(v.Items(), s))
	}
}

func pick[T any](items []T, s span) []T {
	picked := make([]T, s.len())
	for i := range picked {
		picked[i] = items[s.at(i)]
	}
	return picked
}

// NewSlice returns start:stop:step as a key.
func NewSlice(start, stop, step Value) Value {
	return sliceClass.New(nil).With("start", start).With("stop", stop).With("step", step)
}

func sliceMembers() Members {
	return Members{"__new__(cls, start, stop=, step=None)": func(_, start, stop, step Value) Value {
		if !stop.Given() {
			start, stop = None, start
		}
		return NewSlice(start, stop, step)
	}}
}

// cut returns the places that a slice takes of a sequence.
func cut(length int, start, stop, step Value) span {
	s, least, most := span{0, length, 1}, 0, length
	if step != None {
		if s.step = step.Int(); s.step == 0 {
			Raise(ValueError, "slice step cannot be zero")
		} else if s.step < 0 {
			s.start, s.stop, least, most = length-1, -1, -1, length-1
		}
	}
	clamp := func(given Value, otherwise int) int {
		if given == None {
			return otherwise
		} else if i := given.Int(); i >= 0 {
			return min(i, most)
		} else {
			return max(i+length, least)
		}
	}
	return span{clamp(start, s.start), clamp(stop, s.stop), s.step}
}

// Set is v[key] = value.
func (v Value) Set(key, value Value) {
	switch k := v.kind(); {
	case k == dictKind:
		v.dict().put(key, value)
	case k == listKind && key.Class() == sliceClass:
		v.list().open().replace(v.cutBy(key), value.ownItems())
	case k == listKind && key.IsInt():
		v.list().open().items[place(key.Int(), Len(v), "list assignment")] = value
	case k == listKind:
		v.index(key)
	default:
		if _, ok := v.special("__setitem__", key, value); !ok {
			v.changeable("assignment").Set(key, value)
		}
	}
}

// changeable returns the list or the dict that v wraps.
func (v Value) changeable(how string) Value {
	if k := v.Base().kind(); k != listKind && k != dictKind {
		Raise(TypeError, "'%s' object does not support item %s", v.TypeName(), how)
	}
	return v.Base()
}

func (v Value) cutBy(slice Value) span {
	return cut(Len(v), slice.Attr("start"), slice.Attr("stop"), slice.Attr("step"))
}

func (l *list) replace(s span, items []Value) {
	if s.step == 1 {
		l.items = slices.Replace(l.items, s.start, s.start+s.len(), items...)
		return
	}
	if len(items) != s.len() {
		Raise(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), s.len())
	}
	for i, item := range items {
		l.items[s.at(i)] = item
	}
}

// Delete is del v[key].
func (v Value) Delete(key Value) {
	switch k := v.kind(); {
	case k == dictKind:
		if !v.dict().remove(key).Given() {
			panic(keyError(key))
		}
	case k == listKind && key.Class() == sliceClass:
		l, s := v.list().open(), v.cutBy(key)
		l.replace(s, make([]Value, s.len()))
		l.items = slices.DeleteFunc(l.items, func(item Value) bool { return !item.Given() })
	case k == listKind:
		v.list().open().take(v.index(key))
	default:
		if _, ok := v.special("__delitem__", key); !ok {
			v.changeable("deletion").Delete(key)
		}
	}
}

// Two returns the halves of a pair.
func (v Value) Two() (a, b Value) {
	items := v.Unpack(2)
	return items[0], items[1]
}

// Unpack returns the items of v, of which there must be n.
func (v Value) Unpack(n int) []Value {
	if v.kind() == tupleKind && len(v.tuple()) == n {
		return v.tuple()
	}
	if v.isNumber() || v == None {
		Raise(TypeError, "cannot unpack non-iterable %s object", v.TypeName())
	}
	items := v.ownItems()
	if len(items) < n {
		Raise(ValueError, "not enough values to unpack (expected %d, got %d)", n, len(items))
	} else if k := v.kind(); len(items) > n && (k == listKind || k == tupleKind || k == dictKind) {
		Raise(ValueError, "too many values to unpack (expected %d, got %d)", n, len(items))
	} else if len(items) > n {
		Raise(ValueError, "too many values to unpack (expected %d)", n)
	}
	return items
}

// UnpackAround is Unpack for n targets, of which one has a star and takes a list of what the others leave.
func (v Value) UnpackAround(n, star int) []Value {
	items := v.Items()
	end := len(items) - (n - 1 - star)
	if end < star {
		Raise(ValueError, "not enough values to unpack (expected at least %d, got %d)", n-1, len(items))
	}
	return slices.Concat(items[:star], []Value{List(items[star:end]...)}, items[end:])
}
