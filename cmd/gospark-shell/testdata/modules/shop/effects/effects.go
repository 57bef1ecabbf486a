// Package effects has functions whose names say whether the tasks of a job can share them.
package effects

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
)

var (
	n, hits int
	calls   atomic.Int64
	seen    = map[int]bool{}
	list    []int
	table   = []int{3, 1, 2}
	text    strings.Builder
	pattern = regexp.MustCompile(`\d`)
	errOdd  = errors.New("odd")
	mu      sync.Mutex
	cache   = map[int]int{}
	once    sync.Once
	lazy    []int
	pool    = sync.Pool{New: func() any { return new([8]int) }}
	stats   = &box{}
	options = box{n: 1}
	next    = func() func() int { k := 0; return func() int { k++; return k } }()
	hook    = bump
	steps   = []step{loud{}}
)

type box struct{ n int }

func (b *box) add() { b.n++ }

type worker struct{ stats *box }

func (w worker) work() { w.stats.n++ }

type scanner struct {
	table, out []int
	at         int
}

func (s *scanner) scan() { s.at++; s.out = append(s.out, s.table[0]); s.out[0]++ }

type step interface{ run() }
type loud struct{}

func (loud) run() { n++ }

func (loud) String() string { n++; return "" }

var single = sync.OnceValue(func() *scanner { return new(scanner) })

func bump()                      { n++ }
func each(f func(*box))          { f(stats) }
func shared() *box               { return stats }
func Hits() int                  { mu.Lock(); defer mu.Unlock(); return hits }
func Calls() int64               { return calls.Load() }
func with[T any](f func(T), x T) { f(x) }

func SerialDirect(x int) int    { n++; return x }
func SerialCallee(x int) int    { bump(); return x }
func SerialMap(x int) int       { seen[x] = true; return x }
func SerialAppend(x int) int    { list = append(list, x); return x }
func SerialSort(x int) int      { sort.Ints(table); return x }
func SerialSlices(x int) int    { slices.Reverse(table); return x }
func SerialBuilder(x int) int   { text.WriteString("a"); return x }
func SerialMethod(x int) int    { stats.add(); return x }
func SerialField(x int) int     { worker{stats}.work(); return x }
func SerialResult(x int) int    { shared().n++; return x }
func SerialClosure(x int) int   { return next() }
func SerialVariable(x int) int  { hook(); return x }
func SerialInterface(x int) int { steps[0].run(); return x }
func SerialDeferred(x int) int  { defer func() { n++ }(); return x }
func SerialCallback(x int) int  { with(func(b *box) { b.n++ }, stats); return x }
func SerialHanded(x int) int    { each(func(b *box) { b.n++ }); return x }
func SerialBound(x int) int     { f := stats.add; f(); return x }
func SerialUnlocked(x int) int  { mu.Lock(); cache[x] = x; mu.Unlock(); n++; return x }
func SerialLocked(x int) int    { mu.Lock(); defer mu.Unlock(); hits++; return x }
func SerialAtomic(x int) int    { calls.Add(1); return x }

func SerialPrinted(x int) int   { fmt.Fprint(&text, x); return x }
func SerialScanned(x int) int   { fmt.Sscan("1", &n); return x }
func SerialString(x int) int    { return len(fmt.Sprint(loud{})) }
func SerialSingleton(x int) int { single().at++; return x }

var SerialLiteral = func(x int) int { n++; return x }
var ParallelLiteral = func(x int) int { return x + table[0] }

func ParallelTable(x int) int   { return table[x%3] + slices.Index(table, x) }
func ParallelPattern(x int) int { return len(pattern.FindAllString("a1", -1)) }
func ParallelCache(x int) int   { mu.Lock(); defer mu.Unlock(); cache[x] = x; return cache[x] }
func ParallelOnce(x int) int    { once.Do(func() { lazy = []int{1} }); return lazy[0] }
func ParallelPool(x int) int    { a := pool.Get().(*[8]int); a[0] = x; pool.Put(a); return x }
func ParallelCopy(x int) int    { own := options; own.add(); return own.n }
func ParallelClone(x int) int   { own := slices.Clone(table); own[0] = x; return own[0] }
func ParallelScanner(x int) int { s := &scanner{table: table}; s.scan(); return s.at }

func ParallelError(x int) (int, error) {
	if x < 0 {
		return 0, errOdd
	}
	return x, nil
}
