package host

import (
	"slices"
	"time"
)

// Logic is what a function's code shows of it, given what its variables hold now.
type Logic struct {
	// Safe reports that it returns, and does not panic, whatever its arguments.
	Safe bool
	// Light reports that it has no loop, and calls nothing that takes long.
	Light bool
	// Grains has for each parameter an hour or a day if it is a time, and the function gives the same throughout each in UTC; else 0.
	Grains []time.Duration
	// Keeps holds wherever the function may return true, or fail. With Exact it holds just
	// where the function returns true. Its inputs are numbered as Inputs lists them.
	Keeps  Condition
	Exact  bool
	Inputs []Input
}

// Input is a parameter, or what it points to, or with a Field of 0 or more a field of it.
type Input struct{ Param, Field int }

// Condition is a statement about some numbered inputs. The zero Condition always holds.
type Condition struct {
	Op Op
	Of []Condition // for All and Any

	// The other operations test Input against Value, as Go does, and Not turns the answer round.
	// A missing string counts as empty. For another missing value only Missing has a sure answer.
	Not   bool
	Input int
	Year  bool // the input is a time, and the test is of its year
	Value any  // an int, float64, string, bool or time.Time; for OneOf a sorted []int or []string
}

// Op is the operation of a Condition.
type Op int

// The operations.
const (
	All Op = iota
	Any
	Missing
	Equal
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	OneOf
	Contains
	HasPrefix
	HasSuffix
)

// Always reports whether c is the condition that always holds.
func (c Condition) Always() bool { return c.Op == All && len(c.Of) == 0 }

// Never reports whether c is the condition that never holds.
func (c Condition) Never() bool { return c.Op == Any && len(c.Of) == 0 }

// Constant returns the condition that always holds, or never.
func Constant(holds bool) Condition {
	if holds {
		return Condition{Op: All}
	}
	return Condition{Op: Any}
}

// And returns the condition that all the parts hold.
func And(parts ...Condition) Condition { return combine(All, parts) }

// Or returns the condition that some part holds.
func Or(parts ...Condition) Condition { return combine(Any, parts) }

func combine(op Op, parts []Condition) Condition {
	whole := Condition{Op: op}
	for _, part := range parts {
		switch {
		case part.Op == op:
			whole.Of = append(whole.Of, part.Of...)
		case part.Always() || part.Never():
			return part
		default:
			whole.Of = append(whole.Of, part)
		}
	}
	if len(whole.Of) == 1 {
		return whole.Of[0]
	}
	return whole
}

// Opposite returns the condition that c does not hold.
func (c Condition) Opposite() Condition {
	if c.Op > Any {
		c.Not = !c.Not
		return c
	}
	parts := make([]Condition, len(c.Of))
	for i, part := range c.Of {
		parts[i] = part.Opposite()
	}
	return combine(All+Any-c.Op, parts)
}

// Rewrite returns c with each test of an input replaced. Replacing one by the
// condition that always holds gives a condition that c implies.
func (c Condition) Rewrite(replace func(Condition) Condition) Condition {
	if c.Op > Any {
		return replace(c)
	}
	parts := make([]Condition, len(c.Of))
	for i, part := range c.Of {
		parts[i] = part.Rewrite(replace)
	}
	return combine(c.Op, parts)
}

// Inputs returns the inputs that c tests, ascending.
func (c Condition) Inputs() (inputs []int) {
	c.Rewrite(func(test Condition) Condition {
		inputs = append(inputs, test.Input)
		return test
	})
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// Conjuncts returns conditions that all hold just where c does.
func (c Condition) Conjuncts() []Condition {
	if c.Op == All {
		return c.Of
	}
	return []Condition{c}
}
