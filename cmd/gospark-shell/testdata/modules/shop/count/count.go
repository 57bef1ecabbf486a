// Package count has counters that no lock guards.
package count

var total int

func Add(x int) int { total++; return x }
func Total() int    { return total }

type Counter struct{ n int }

func (c *Counter) Add()     { c.n++ }
func (c *Counter) Get() int { return c.n }

var Shared = new(Counter)

func Serial() func(int) int {
	n := 0
	return func(int) int { n++; return n }
}
