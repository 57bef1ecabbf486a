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

var seen = map[int]int{}

func Default() *Counter { return Shared }
func Seen() map[int]int { return seen }

// Runner calls what it is given.
type Runner struct {
	f    func()
	sink interface{ Take() }
}

func NewRunner(f func(), sink interface{ Take() }) *Runner { return &Runner{f, sink} }

func (r *Runner) Run() bool {
	r.f()
	r.sink.Take()
	return true
}

var hook func()

func SetHook(f func())  { hook = f }
func RunHook(x int) int { hook(); return x }

// Idle takes, and does nothing.
type Idle struct{}

func (Idle) Take() {}
