package py

// set places its items just as CPython's does, because it prints them in the order of its table.
type set struct {
	table        []member
	used, filled int // filled counts the slots that were ever used
	finger       int // where pop looks next
	// immutable marks a frozenset, and frozen a part of a broadcast.
	immutable, frozen bool
}

// member is a slot. One that has been emptied has no item, and the hash -1.
type member struct {
	item Value
	hash int
}

const smallestTable, linearProbes = 8, 9

func newSet() *set { return &set{table: make([]member, smallestTable)} }

func (s *set) value() Value { return pointing(setKind, s) }

// Set returns a set.
func Set(items ...Value) Value {
	s := newSet()
	for _, item := range items {
		s.add(member{item, Hash(item)})
	}
	return s.value()
}

// ConstantSet returns the set of a literal with three constants or more, which CPython makes from a frozenset.
func ConstantSet(items ...Value) Value { return ToSet(Set(Set(items...).Items()...)) }

// ToSet is set(v).
func ToSet(v Value) Value {
	s := newSet()
	s.update(v)
	return s.value()
}

func (s *set) open() *set {
	if mustBeOpen(s.frozen); s.immutable {
		Raise(AttributeError, "'frozenset' object cannot be changed")
	}
	return s
}

// find returns the slot of an item, or else the one that it would take.
func (s *set) find(m member) (at *member, found bool) {
	mask := uint(len(s.table) - 1)
	var emptied *member
	for i, perturb := uint(m.hash)&mask, uint(m.hash); ; i = (i*5 + 1 + perturb) & mask {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for j := i; j <= last; j++ {
			switch at = &s.table[j]; {
			case at.item.Given():
				if at.hash == m.hash && same(at.item, m.item, 0) {
					return at, true
				}
			case at.hash == -1:
				emptied = at
			case emptied != nil:
				return emptied, false
			default:
				return at, false
			}
		}
		perturb >>= 5
	}
}

func (s *set) holds(m member) bool {
	_, found := s.find(m)
	return found
}

func memberOf(item Value) member {
	if item.kind() == setKind && !item.set().immutable { // it is looked for as a frozenset
		frozen := *item.set()
		frozen.immutable = true
		item = frozen.value()
	}
	return member{item, Hash(item)}
}

func (s *set) has(item Value) bool { return s.holds(memberOf(item)) }

func (s *set) add(m member) {
	at, found := s.find(m)
	if found {
		return
	}
	fresh := at.hash != -1
	if *at, s.used = m, s.used+1; !fresh {
		return
	}
	if s.filled++; s.filled*5 >= (len(s.table)-1)*3 {
		s.grow()
	}
}

func (s *set) grow() {
	if s.used > 50000 {
		s.resize(s.used * 2)
	} else {
		s.resize(s.used * 4)
	}
}

func (s *set) resize(above int) {
	size, old := smallestTable, s.table
	for size <= above {
		size *= 2
	}
	s.table, s.filled = make([]member, size), s.used
	s.place(old)
}

// place puts distinct members into a table that has room.
func (s *set) place(members []member) {
	for _, m := range members {
		if m.item.Given() {
			at, _ := s.find(m)
			*at = m
		}
	}
}

func (s *set) discard(m member) bool {
	at, found := s.find(m)
	if found {
		*at, s.used = member{hash: -1}, s.used-1
	}
	return found
}

// eachMember visits what any iterable holds.
func eachMember(v Value, visit func(member)) {
	if v.kind() != setKind {
		v.Each(func(item Value) { visit(member{item, Hash(item)}) })
		return
	}
	for _, m := range v.set().table {
		if m.item.Given() {
			visit(m)
		}
	}
}

func (s *set) update(v Value) {
	if k := v.kind(); k == setKind || k == dictKind {
		if n := Len(v); n > 0 && v != s.value() && (s.filled+n)*5 >= (len(s.table)-1)*3 {
			s.resize((s.used + n) * 2)
		}
	}
	if v.kind() == setKind && s.filled == 0 && len(s.table) == len(v.set().table) && v.set().filled == v.set().used {
		s.used, s.filled = v.set().used, v.set().used
		copy(s.table, v.set().table)
		return
	}
	eachMember(v, s.add)
}

// combine returns the result of an operator, or the zero Value for one that sets lack.
func (s *set) combine(op operator, other Value) Value {
	result := newSet()
	switch k := other.kind(); {
	case op == and:
		result = s.intersect(other)
	case op == xor:
		result.update(other)
		result.change(xor, s.value())
	case op == sub && (k == setKind || k == dictKind) && s.used>>2 <= Len(other):
		eachMember(s.value(), func(m member) {
			if !In(m.item, other) {
				result.add(m)
			}
		})
	case op == or || op == sub:
		result.update(s.value())
		result.change(op, other)
	default:
		return Value{}
	}
	result.immutable = s.immutable
	return result.value()
}

func (s *set) intersect(other Value) *set {
	result := newSet()
	if other == s.value() {
		result.update(other)
		return result
	} else if other.kind() == setKind && other.set().used > s.used {
		s, other = other.set(), s.value()
	}
	eachMember(other, func(m member) {
		if s.holds(m) {
			result.add(m)
		}
	})
	return result
}

// change applies an operator in place.
func (s *set) change(op operator, other Value) {
	switch op {
	case or:
		s.update(other)
	case and:
		*s = *s.intersect(other)
	case sub:
		eachMember(other, func(m member) { s.discard(m) })
		if s.filled-s.used > (len(s.table)-1)/4 {
			s.grow()
		}
	case xor:
		if other.kind() != setKind {
			other = ToSet(other)
		}
		eachMember(other, func(m member) {
			if !s.discard(m) {
				s.add(m)
			}
		})
	}
}

func (s *set) within(other *set) bool {
	for _, m := range s.table {
		if m.item.Given() && !other.holds(m) {
			return false
		}
	}
	return true
}

func (s *set) compare(other *set) int {
	switch {
	case s.used == other.used && s.within(other):
		return 0
	case s.used < other.used && s.within(other):
		return -1
	case s.used > other.used && other.within(s):
		return 1
	}
	return unordered
}

func (s *set) hash() int {
	if !s.immutable {
		panic(unhashable(s.value()))
	}
	var h uint64
	eachMember(s.value(), func(m member) { h ^= (uint64(m.hash) ^ 89869747 ^ uint64(m.hash)<<16) * 3644798167 })
	h ^= uint64(s.used+1) * 1927868237
	h ^= h>>11 ^ h>>25
	return int(h*69069 + 907133923)
}

func (s *set) iterate() *Iterator {
	at, size := 0, s.used
	return &Iterator{name: "set_iterator", next: func() Value {
		if s.used != size {
			Raise(RuntimeError, "Set changed size during iteration")
		}
		for at < len(s.table) {
			if at++; s.table[at-1].item.Given() {
				return s.table[at-1].item
			}
		}
		return Value{}
	}}
}

func (s *set) pop() Value {
	if s.used == 0 {
		panic(keyError(Str("pop from an empty set")))
	}
	at := s.finger & (len(s.table) - 1)
	for !s.table[at].item.Given() {
		at = (at + 1) & (len(s.table) - 1)
	}
	m := s.table[at]
	s.discard(m)
	s.finger = at + 1
	return m.item
}

func setMembers() Members {
	of := func(self Value) *set {
		if self.kind() != setKind {
			self.as(SetClass)
		}
		return self.set()
	}
	members := Members{
		"__new__(cls, iterable=) set": func(cls, items Value) Value {
			s := ToSet(items.Or(Tuple()))
			s.set().immutable = cls.class() == frozenSetClass
			return s
		},
		"copy(self) set":      func(self Value) Value { return of(self).combine(or, Tuple()) },
		"add(self, item)":     func(self, item Value) Value { of(self).open().add(member{item, Hash(item)}); return None },
		"discard(self, item)": func(self, item Value) Value { of(self).open().discard(memberOf(item)); return None },
		"clear(self)":         func(self Value) Value { *of(self).open() = *newSet(); return None },
		"pop(self)":           func(self Value) Value { return of(self).open().pop() },
		"remove(self, item)": func(self, item Value) Value {
			if !of(self).open().discard(memberOf(item)) {
				panic(keyError(item))
			}
			return None
		},
		"issubset(self, other) bool":   func(self, other Value) Value { return Bool(of(self).within(ToSet(other).set())) },
		"issuperset(self, other) bool": func(self, other Value) Value { return Bool(ToSet(other).set().within(of(self))) },
		"isdisjoint(self, other) bool": func(self, other Value) Value { return Bool(of(self).intersect(other).used == 0) },
	}
	for op, names := range map[operator][2]string{or: {"union", "update"}, and: {"intersection", "intersection_update"},
		sub: {"difference", "difference_update"}, xor: {"symmetric_difference", "symmetric_difference_update"}} {
		members[names[0]+"(self, *others) set"] = func(self, others Value) Value {
			if len(others.tuple()) == 0 {
				return of(self).combine(or, Tuple())
			}
			result := of(self).combine(op, others.tuple()[0])
			for _, other := range others.tuple()[1:] {
				result.set().change(op, other)
			}
			return result
		}
		members[names[1]+"(self, *others)"] = func(self, others Value) Value {
			for _, other := range others.tuple() {
				of(self).open().change(op, other)
			}
			return None
		}
	}
	return members
}
