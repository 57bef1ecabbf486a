// Package summary describes columns in one pass and in bounded memory. The
// summaries of partitions are plain data, and merge.
package summary

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/axiomhq/hyperloglog"

	"github.com/gospark-shell/gospark/display/chart"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Column is the summary of one column. While the column has few distinct
// values it counts every one. Past that, it keeps the counts of an even sample
// of the rows, and a sketch of how many values there are.
type Column struct {
	Count, Missing int
	Min, Max       any // nil if the values have no order

	// The moments of the finite values, for numbers and times.
	Finite        int
	Mean, Squares float64

	Level  int // one row in 2^Level is counted
	Values []Value
	Sketch []byte // of the distinct hashes, once Level is above 0

	limit  int
	index  map[uint64]int // of Values, by hash
	sketch *hyperloglog.Sketch
	random uint64
}

// Value is one distinct value and its number of sampled rows.
type Value struct {
	Hash   uint64
	Count  int
	Number float64 // NaN if it is not a number or a time
	Shown  any
}

// Table summarises the columns of one partition, or merges such summaries.
type Table struct {
	Columns []Column
	hashes  []uint64
	numbers []float64
}

// New returns an empty summary. The seed, such as a partition's index, fixes its sample.
func New(columns int, seed int) *Table {
	const valuesInAll, most, least = 1 << 20, 1 << 16, 1 << 8
	t := &Table{Columns: make([]Column, columns)}
	for i := range t.Columns {
		t.Columns[i] = Column{limit: min(max(valuesInAll/columns, least), most), index: map[uint64]int{}, random: uint64(seed) << 40}
	}
	return t
}

// Add takes in rows.
func (t *Table) Add(b *batch.Batch) {
	for i, col := range b.Cols {
		t.hashes = slices.Grow(t.hashes[:0], b.N)[:b.N]
		if col.Type.KeyFault() == nil && col.Type.Kind() != reflect.Interface {
			batch.Hash(b.Cols[i:i+1], t.hashes)
		} else {
			for row := range t.hashes {
				t.hashes[row] = batch.HashText(core.Text(col.Value(row)))
			}
		}
		t.numbers = Coordinates(t.numbers, col)
		t.Columns[i].add(col, t.hashes, t.numbers)
		t.Columns[i].addBounds(col, t.numbers)
	}
}

// KindOf says what a column of the given type is to a chart.
func KindOf(t *batch.Type) chart.Kind {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == batch.Time:
		return chart.Time
	case t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64:
		return chart.Number
	case t.IsNumber():
		return chart.Whole
	}
	return chart.Label
}

// KindOfValues is KindOf for a column of an interface type, by what some of its rows hold.
func KindOfValues(col batch.Vector) chart.Kind {
	seen := map[chart.Kind]bool{}
	for i := range col.Len() {
		if t, _ := col.Resolve(i); t != nil {
			seen[KindOf(t)] = true
		}
	}
	return chart.Common(seen)
}

// Coordinates returns a column's numbers or times, with NaN for anything else. It reuses out.
func Coordinates(out []float64, col batch.Vector) []float64 {
	out = slices.Grow(out[:0], col.Len())[:col.Len()]
	switch {
	case col.Type == batch.Int && col.Missing == nil:
		for i, n := range batch.Values[int](col) {
			out[i] = float64(n)
		}
	case col.Type == batch.Float && col.Missing == nil:
		copy(out, batch.Values[float64](col))
	case KindOf(col.Type) == chart.Label && col.Type.Kind() != reflect.Interface:
		for i := range out {
			out[i] = math.NaN()
		}
	default:
		for i := range out {
			switch t, p := col.Resolve(i); {
			case t == batch.Time:
				out[i] = chart.Seconds(*(*time.Time)(p))
			case t != nil && t.IsNumber():
				out[i] = t.Number(p)
			default:
				out[i] = math.NaN()
			}
		}
	}
	return out
}

func (c *Column) add(col batch.Vector, hashes []uint64, numbers []float64) {
	mayMiss := col.MayMiss()
	for row, hash := range hashes {
		if mayMiss && col.IsMissing(row) {
			c.Missing++
			continue
		}
		c.Count++
		if c.Level > 0 {
			if c.sketch.InsertHash(spread(hash)); c.draw()>>(64-c.Level) != 0 {
				continue
			}
		}
		if at, ok := c.index[hash]; ok {
			c.Values[at].Count++
		} else {
			c.insert(Value{hash, 1, numbers[row], shown(col, row)})
		}
	}
	c.addMoments(numbers)
}

// shown returns a copy of a value that is small enough to keep.
func shown(col batch.Vector, row int) any {
	const most = 200
	t, p := col.Resolve(row)
	if t == nil {
		return nil
	}
	value := reflect.NewAt(t.Go, p).Elem().Interface()
	if t.IsNumber() || t == batch.Time || t == batch.Bool {
		return value
	}
	text := core.Text(value)
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strings.Clone(text)
}

func (c *Column) insert(v Value) {
	c.index[v.Hash], c.Values = len(c.Values), append(c.Values, v)
	for len(c.Values) > c.limit {
		c.halve()
	}
}

// spread mixes all of a word's bits into each: the finaliser of SplitMix64.
func spread(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (c *Column) draw() uint64 {
	c.random++
	return spread(c.random * 0x9e3779b97f4a7c15)
}

// halve keeps half of the sampled rows. A count that is odd rounds by chance.
func (c *Column) halve() {
	c.startSketch()
	c.Level++
	clear(c.index)
	kept := c.Values[:0]
	for _, v := range c.Values {
		if v.Count = (v.Count + int(c.draw()&1)) / 2; v.Count > 0 {
			c.index[v.Hash], kept = len(kept), append(kept, v)
		}
	}
	c.Values = kept
}

// startSketch must be called while Values still holds every distinct value.
func (c *Column) startSketch() {
	if c.sketch == nil {
		c.sketch = hyperloglog.NewNoSparse()
		for _, v := range c.Values {
			c.sketch.InsertHash(spread(v.Hash))
		}
	}
}

func (c *Column) addMoments(numbers []float64) {
	n, sum, squares := 0, 0.0, 0.0
	for _, x := range numbers {
		if x-x == 0 {
			n, sum = n+1, sum+x
		}
	}
	if n == 0 {
		return
	}
	mean := sum / float64(n)
	for _, x := range numbers {
		if x-x == 0 {
			squares += (x - mean) * (x - mean)
		}
	}
	c.mergeMoments(n, mean, squares)
}

func (c *Column) mergeMoments(n int, mean, squares float64) {
	if n > 0 {
		share, gap := float64(n)/float64(c.Finite+n), mean-c.Mean
		c.Squares += squares + gap*share*float64(c.Finite)*gap
		c.Finite, c.Mean = c.Finite+n, c.Mean+gap*share
	}
}

func (c *Column) addBounds(col batch.Vector, numbers []float64) {
	t, labels := col.Type, KindOf(col.Type) == chart.Label
	if labels && t.Kind() != reflect.String && t.Kind() != reflect.Bool {
		return
	}
	cols, low, high := []batch.Vector{col}, -1, -1
	for row, x := range numbers {
		switch {
		case !labels && math.IsNaN(x), labels && col.IsMissing(row):
		case low < 0:
			low, high = row, row
		case x > numbers[low] && x < numbers[high]:
		case batch.Compare(cols, row, cols, low) < 0:
			low = row
		case batch.Compare(cols, row, cols, high) > 0:
			high = row
		}
	}
	if low >= 0 {
		c.mergeBounds(shown(col, low), shown(col, high))
	}
}

func (c *Column) mergeBounds(low, high any) {
	if low == nil {
		return
	}
	bounds := []batch.Vector{batch.Of([]any{c.Min, low, c.Max, high})}
	if c.Min == nil || batch.Compare(bounds, 1, bounds, 0) < 0 {
		c.Min = low
	}
	if c.Max == nil || batch.Compare(bounds, 3, bounds, 2) > 0 {
		c.Max = high
	}
}

// Finish returns the columns as plain data.
func (t *Table) Finish() []Column {
	columns := slices.Clone(t.Columns)
	for i := range columns {
		c := &columns[i]
		if c.sketch != nil {
			var err error
			c.Sketch, err = c.sketch.MarshalBinary()
			core.Must(err)
		}
		c.index, c.sketch = nil, nil
	}
	return columns
}

// Merge takes in the finished summary of other rows.
func (t *Table) Merge(columns []Column) {
	for i, other := range columns {
		c := &t.Columns[i]
		c.Count, c.Missing = c.Count+other.Count, c.Missing+other.Missing
		c.mergeMoments(other.Finite, other.Mean, other.Squares)
		c.mergeBounds(other.Min, other.Max)
		for c.Level < other.Level {
			c.halve()
		}
		if other.Sketch != nil {
			sketch := hyperloglog.NewNoSparse()
			core.Must(sketch.UnmarshalBinary(other.Sketch))
			core.Must(c.sketch.Merge(sketch))
		}
		for _, v := range other.Values {
			c.mergeValue(v, other.Level)
		}
	}
}

func (c *Column) mergeValue(v Value, level int) {
	if c.sketch != nil {
		c.sketch.InsertHash(spread(v.Hash))
	}
	if finer := c.Level - level; finer > 0 {
		v.Count = (v.Count + int(c.draw()>>(64-finer))) >> finer
	}
	if at, ok := c.index[v.Hash]; ok {
		c.Values[at].Count += v.Count
	} else if v.Count > 0 {
		c.insert(v)
	}
}
