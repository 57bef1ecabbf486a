package py

import "fmt"

// span is the numbers of a range, or the places of a slice.
type span struct{ start, stop, step int }

func (s span) at(i int) int { return s.start + i*s.step }

func (s span) len() int {
	switch {
	case s.step > 0 && s.start < s.stop:
		return int((uint(s.stop)-uint(s.start)-1)/uint(s.step)) + 1
	case s.step < 0 && s.start > s.stop:
		return int((uint(s.start)-uint(s.stop)-1)/-uint(s.step)) + 1
	}
	return 0
}

// Range is range(start, stop, step).
func Range(start, stop, step int) Value {
	if step == 0 {
		Raise(ValueError, "range() arg 3 must not be zero")
	}
	return RangeClass.New(span{start, stop, step})
}

func rangeMembers() Members {
	of := func(self Value) span { return Must[span](self, RangeClass) }
	return Members{
		"__new__(cls, start, stop=, step=1) range": func(_, start, stop, step Value) Value {
			if !stop.Given() {
				start, stop = Int(0), start
			}
			return Range(start.Int(), stop.Int(), step.Int())
		},
		"start int":     func(self Value) Value { return Int(of(self).start) },
		"stop int":      func(self Value) Value { return Int(of(self).stop) },
		"step int":      func(self Value) Value { return Int(of(self).step) },
		"__len__(self)": func(self Value) Value { return Int(of(self).len()) },
		"__iter__(self)": func(self Value) Value {
			s, i := of(self), -1
			n := s.len()
			return Iterate("range_iterator", func() Value {
				if i++; i >= n {
					return Value{}
				}
				return Int(s.at(i))
			})
		},
		"__repr__(self)": func(self Value) Value {
			if s := of(self); s.step != 1 {
				return Str(fmt.Sprintf("range(%d, %d, %d)", s.start, s.stop, s.step))
			}
			return Str(fmt.Sprintf("range(%d, %d)", of(self).start, of(self).stop))
		},
		"__eq__(self, other)": func(self, other Value) Value {
			return Bool(other.Class() == RangeClass && Len(self) == Len(other) && Eq(ToList(self), ToList(other)))
		},
		"__contains__(self, item)": func(self, item Value) Value {
			if s := of(self); item.isInt() {
				i := (item.int() - s.start) / s.step
				return Bool(i >= 0 && i < s.len() && s.at(i) == item.int())
			}
			return Bool(In(item, self.Iter().Value()))
		},
		"__getitem__(self, key)": func(self, key Value) Value {
			s := of(self)
			if key.Class() != sliceClass {
				return Int(s.at(place(key.Int(), s.len(), "range object")))
			}
			part := self.cutBy(key)
			return Range(s.at(part.start), s.at(part.stop), s.step*part.step)
		},
	}
}
