// Package collector sets the pace of Go's garbage collector, for any program that imports it.
//
// Go lets a heap double between collections. That is too little for a job that makes much
// garbage and keeps little, which then spends a third of its time on them. It is too much
// for one that holds columns, which have few pointers and cost almost nothing to collect.
// So after each collection the room for garbage is set from what collecting has cost.
//
// A pace that the user has chosen, with GOGC or debug.SetGCPercent, is left as it is.
//
// The package has few imports, so that Go initialises it before the libraries.
package collector

import (
	"cmp"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// firstPercent puts off the first collection from 4 MiB to 12. It would else come
	// while the libraries set themselves up, and take a fifth of the time.
	firstPercent = 300
	// leastHeap is the size that the runtime takes a smaller heap to have.
	leastHeap = 4 << 20
	// The room lies between leastRoom and mostRoom, but is at least half of what the heap has beyond large.
	leastRoom, mostRoom, large = 8 << 20, 192 << 20, 256 << 20
	// outside is about what the process takes beside its heap, most of it for its code.
	outside = 40 << 20
)

// allowed is the most room that a budget leaves, or 0. Like the collector it belongs to the process.
var allowed atomic.Int64

// Budget says how much memory the program means to use. The room for garbage stays within a quarter of that.
func Budget(bytes int64) { allowed.Store(max(bytes/4, 2*leastRoom)) }

func init() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstPercent)
		(&pacer{percent: firstPercent}).await()
	}
}

type pacer struct {
	percent int // the last that it set
	last    reading
	// What has lately been spent, with each earlier collection counting for less.
	collecting, working, allocated float64
	collections                    float64
}

// await adjusts the pace after the next collection, which finds the new value unreachable.
// A cleanup would run only once the whole heap is swept, which is often a collection too late.
func (p *pacer) await() { runtime.SetFinalizer(new(*int), func(**int) { p.adjust() }) }

func (p *pacer) adjust() {
	defer p.await()
	now := read()
	p.learn(now)
	heap := max(now.heap, leastHeap)
	percent := int(100 * room(heap, haste(now.working)*p.price(now.scanned)) / heap)
	// Setting it stops the world, which is not worth a small change.
	if now.percent == p.percent && (8*percent < 7*p.percent || 8*percent > 9*p.percent) {
		debug.SetGCPercent(percent)
		p.percent = percent
	}
}

func (p *pacer) learn(now reading) {
	const fade = 0.7
	p.collecting = fade*p.collecting + now.collecting - p.last.collecting
	p.working = fade*p.working + now.working - p.last.working
	p.allocated = fade*p.allocated + now.allocated - p.last.allocated
	p.collections = fade*p.collections + now.collections - p.last.collections
	p.last = now
}

// price returns how many bytes the program allocates in the time that one collection takes.
// On a busy machine that time has waits in it, so it is held to what the work could take.
func (p *pacer) price(scanned float64) float64 {
	if p.working <= 0 || p.collections <= 0 {
		return 0
	}
	const secondsForByte = 4e-9
	return min(p.collecting/p.collections, scanned*secondsForByte) * p.allocated / p.working
}

// haste returns how many percent more memory are worth one percent less time, after some seconds
// of work. Fresh memory is slow to touch at first, so it pays only in a program that runs for long.
func haste(seconds float64) float64 { return min(3+12*seconds*seconds, 128) }

// room returns how much may be allocated before the next collection, at a price that is weighted
// by haste. Collecting adds the share price/room to the time, and the room adds room/(heap+outside)
// to the memory. The square root makes their sum least.
func room(heap, price float64) float64 {
	most := float64(min(cmp.Or(allowed.Load(), mostRoom), mostRoom))
	return max(min(math.Sqrt(price*(heap+outside)), most), leastRoom, heap/8, (heap-large)/2)
}

// reading is the runtime's figures.
type reading struct {
	percent             int
	heap                float64 // what the percent is of: live values, stacks and globals
	scanned             float64 // the part of that which may hold pointers
	allocated           float64 // bytes, so far
	collections         float64
	collecting, working float64 // seconds of the processors
}

func read() reading {
	samples := []metrics.Sample{
		{Name: "/gc/gogc:percent"},
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"},
		{Name: "/gc/scan/total:bytes"}, {Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/cycles/total:gc-cycles"},
		{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/user:cpu-seconds"},
	}
	metrics.Read(samples)
	value := func(i int) float64 {
		switch v := samples[i].Value; v.Kind() {
		case metrics.KindUint64:
			return float64(v.Uint64())
		case metrics.KindFloat64:
			return v.Float64()
		}
		return 0 // a later Go has dropped it
	}
	return reading{int(value(0)), value(1) + value(2) + value(3), value(4), value(5), value(6), value(7), value(8)}
}
