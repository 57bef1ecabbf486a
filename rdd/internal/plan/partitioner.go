package plan

import (
	"fmt"
	"sync"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
)

// Placement is a way to choose a row's partition.
type Placement int

// The placements.
const (
	ByHash Placement = iota
	ByRange
	ByFunc
	RoundRobin // Repartition: each input partition deals its rows out in turn
)

// Partitioner chooses a partition for each key.
type Partitioner struct {
	Placement Placement
	// N is the partition count. For a range it is the most that there may be, or
	// 0 for as many as the sampled node has.
	N    int
	Func *fn.Func
	// Name, if not empty, is that of the function. Two with the same N and the same Identity, if that is not 0, place keys alike.
	Name     string
	Identity int
	// Key describes the keys of a range.
	Key        batch.Schema
	Descending bool
	// Directions, if not nil, says instead for each column of the key whether it
	// descends. Missing values then come last.
	Directions []bool

	mu      sync.Mutex
	sampled *Node        // whose leading columns give the bounds, until they are known
	bounds  *batch.Batch // the greatest key of each partition but the last, ascending
}

// Hash returns a HashPartitioner.
func Hash(n int) *Partitioner { return &Partitioner{Placement: ByHash, N: n} }

// Range returns a partitioner whose bounds will be sampled from the first width
// columns of a node.
func Range(n int, from *Node, width int, descending bool) *Partitioner {
	p := &Partitioner{Placement: ByRange, N: n, Key: from.Schema[:width], Descending: descending, sampled: from}
	if most, _ := p.Count(); most <= 1 {
		p.SetBounds(p.Key.Empty())
	}
	return p
}

// Count returns the partition count or, if it is not exact, a bound on it.
func (p *Partitioner) Count() (count int, exact bool) {
	switch bounds, sampled := p.Bounds(); {
	case p.Placement != ByRange:
		return p.N, true
	case bounds != nil:
		return bounds.N + 1, true
	case p.N == 0:
		return sampled.Partitions(), false
	default:
		return p.N, false
	}
}

// Bounds returns a range's bounds or, while they are unknown, the node to sample.
func (p *Partitioner) Bounds() (*batch.Batch, *Node) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.bounds, p.sampled
}

// SetBounds fixes the bounds, unless they are fixed already.
func (p *Partitioner) SetBounds(bounds *batch.Batch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bounds == nil {
		p.bounds, p.sampled = bounds, nil
	}
}

// Equal reports whether p and other, which may be nil, are known to place every
// key alike. It samples two different ranges to find out.
func (p *Partitioner) Equal(other *Partitioner, with Preparer) bool {
	switch {
	case p == nil || other == nil || p.Placement != other.Placement:
		return false
	case p == other:
		return true
	case p.Placement == ByHash, p.Identity != 0 && p.Identity == other.Identity:
		return p.N == other.N
	case p.Placement != ByRange || p.Directions != nil || other.Directions != nil:
		return false
	case p.Descending != other.Descending || len(p.Key) != len(other.Key):
		return false
	}
	with.Sample(p)
	with.Sample(other)
	a, _ := p.Bounds()
	b, _ := other.Bounds()
	same := a.N == b.N
	for i := 0; same && i < a.N; i++ {
		same = batch.Equal(a.Cols, i, b.Cols, i)
	}
	return same
}

func (p *Partitioner) String() string {
	name := [...]string{"HashPartitioner", "RangePartitioner", "PartitionerFunc", "round robin"}[p.Placement]
	count, exact := p.Count()
	if p.Name != "" {
		return fmt.Sprintf("Partitioner(%d, %s)", count, p.Name)
	} else if !exact {
		return fmt.Sprintf("%s(up to %d)", name, count)
	}
	return fmt.Sprintf("%s(%d)", name, count)
}
