package routine

import (
	"fmt"
	"math"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
)

// Count gives the number of rows of a partition.
type Count struct{}

// Flow says which columns it reads and gives.
func (Count) Flow(_ *plan.Node, _ int) plan.Flow { return plan.Flow{} }

// Run implements plan.Routine.
func (Count) Run(step plan.Step, out batch.Sink) {
	n := 0
	step.Read(0, func(b *batch.Batch) { n += b.N })
	out(batch.New(batch.Of([]int{n})))
}

// Glimpse gives a partition's number of rows, and the first K of them as text.
type Glimpse struct{ K int }

// Run implements plan.Routine.
func (k Glimpse) Run(step plan.Step, out batch.Sink) {
	schema, n, first := inputSchema(step, 0), 0, []string{}
	step.Read(0, func(b *batch.Batch) {
		first, n = schema.AppendBriefs(first, b, k.K), n+b.N
	})
	out(batch.New(batch.Of([]int{n}), batch.Of([][]string{first})))
}

// readNumbers passes on the values of a lone column that are not missing.
func readNumbers(step plan.Step, visit func(numbers []float64)) {
	var numbers []float64
	step.Read(0, func(b *batch.Batch) {
		numbers = numbers[:0]
		switch col := b.Cols[0]; {
		case col.Type == batch.Float && col.Missing == nil:
			visit(batch.Values[float64](col))
			return
		case col.IsWord():
			for _, x := range batch.Values[int64](col) {
				numbers = append(numbers, float64(x))
			}
		default:
			for row := range b.N {
				if t, at := col.Resolve(row); t != nil && !t.IsNumber() {
					b.Fail(row, fmt.Errorf("%s is not a number", t))
				} else if t != nil {
					numbers = append(numbers, t.Number(at))
				}
			}
		}
		visit(numbers)
	})
}

// Moments summarises numbers. Its arithmetic is in the order of Spark's
// StatCounter, so that results agree to the last bit.
type Moments struct {
	Count          int
	Sum, Mean      float64
	SquaredOffsets float64 // from the mean, summed
	Min, Max       float64
}

func (m Moments) String() string { return fmt.Sprintf("count %d, sum %v", m.Count, m.Sum) }

// NoMoments is the summary of no numbers.
func NoMoments() Moments { return Moments{Min: math.Inf(1), Max: math.Inf(-1)} }

func (m *Moments) add(x float64) {
	offset := x - m.Mean
	m.Count++
	m.Sum += x
	m.Mean += offset / float64(m.Count)
	m.SquaredOffsets += float64(offset * (x - m.Mean)) // the conversion forbids a fused multiply-add
	m.Min, m.Max = min(m.Min, x), max(m.Max, x)
}

// Merge adds the numbers that other summarises.
func (m *Moments) Merge(other Moments) {
	n, more := float64(m.Count), float64(other.Count)
	if n == 0 {
		*m = other
	}
	if n == 0 || more == 0 {
		return
	}
	gap := other.Mean - m.Mean
	switch {
	case more*10 < n:
		m.Mean += gap * more / (n + more)
	case n*10 < more:
		m.Mean = other.Mean - gap*n/(n+more)
	default:
		m.Mean = (float64(m.Mean*n) + float64(other.Mean*more)) / (n + more)
	}
	m.SquaredOffsets += other.SquaredOffsets + gap*gap*n*more/(n+more)
	m.Count, m.Sum = m.Count+other.Count, m.Sum+other.Sum
	m.Min, m.Max = min(m.Min, other.Min), max(m.Max, other.Max)
}

// Summarise gives the Moments of a partition; with SumOnly, just their Sum.
type Summarise struct{ SumOnly bool }

// Run implements plan.Routine.
func (k Summarise) Run(step plan.Step, out batch.Sink) {
	m := NoMoments()
	readNumbers(step, func(numbers []float64) {
		if !k.SumOnly {
			for _, x := range numbers {
				m.add(x)
			}
			return
		}
		sum := m.Sum
		for _, x := range numbers {
			sum += x
		}
		m.Sum, m.Count = sum, m.Count+len(numbers)
	})
	out(batch.New(batch.Of([]Moments{m})))
}

// Histogram gives a partition's count for each bucket, as one []int. A bucket
// holds its lower edge, and the last its upper edge too.
type Histogram struct {
	Edges []float64
	// Even finds buckets by division, as Spark does for edges that it chose.
	Even bool
}

// Run implements plan.Routine.
func (k Histogram) Run(step plan.Step, out batch.Sink) {
	counts := make([]int, len(k.Edges)-1)
	low, high := k.Edges[0], k.Edges[len(counts)]
	readNumbers(step, func(numbers []float64) {
		for _, x := range numbers {
			if low <= x && x <= high {
				counts[min(k.bucket(x, low, high), len(counts)-1)]++
			}
		}
	})
	out(batch.New(batch.Of([][]int{counts})))
}

func (k Histogram) bucket(x, low, high float64) int {
	if k.Even && low < high {
		return int((x - low) / (high - low) * float64(len(k.Edges)-1))
	}
	at, onEdge := slices.BinarySearch(k.Edges, x)
	if onEdge {
		return at
	}
	return at - 1
}
