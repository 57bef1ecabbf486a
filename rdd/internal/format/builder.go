package format

import (
	"time"
	"unsafe"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// BatchBytes is how much of a file ends a batch of long rows early.
const BatchBytes = 1 << 20

// BatchRows returns the most rows in a batch of so many columns.
func BatchRows(columns int) int {
	const cellsInBatch = 1 << 19
	return min(batch.Size, cellsInBatch/max(columns, 1))
}

// Buffer is one column of the batch being filled. Only the slice of its kind is set.
type Buffer struct {
	Column
	Index      int // among the table's columns
	Vector     batch.Vector
	Texts      []string
	Ints       []int
	Floats     []float64
	Bools      []bool
	Times      []time.Time
	Missing    []bool
	anyMissing bool
	arena      []byte // holds the copies of texts, and is never written twice
}

// CopyText stores a copy of text, for a reader that will write over its own.
func (b *Buffer) CopyText(row int, text string) {
	const largestArena = 16 << 10
	if len(text) >= cap(b.arena)-len(b.arena) {
		b.arena = make([]byte, 0, max(len(text)+1, min(2*cap(b.arena)+32, largestArena)))
	}
	at := len(b.arena)
	b.arena = append(b.arena, text...)
	b.Texts[row] = unsafe.String(unsafe.SliceData(b.arena[at:]), len(text))
}

// Parse stores text as the column's kind, and reports whether it is one.
func (b *Buffer) Parse(row int, text string) bool {
	if b.parseBare(row, text) {
		return true
	}
	if !b.Forced || b.Kind != Int && b.Kind != Float {
		return false
	}
	number, unit := splitAmount(text)
	return (unit == "" || unit == b.Unit) && b.parseBare(row, number)
}

func (b *Buffer) parseBare(row int, text string) (ok bool) {
	if b.Guessed && readsTwoWays(text) {
		return false
	}
	switch b.Kind {
	case String:
		b.Texts[row], ok = text, true
	case Duration:
		d, err := time.ParseDuration(text)
		b.Ints[row], ok = int(d), err == nil
	case Int:
		b.Ints[row], ok = parseInt(text, b.Mark, b.Forced)
	case Float:
		b.Floats[row], ok = ParseFloat(text, b.Mark, b.Forced)
	case Bool:
		b.Bools[row], ok = parseBool(text)
		if !ok && b.Forced {
			b.Bools[row], ok = parseYesNo(text)
		}
	case Time:
		b.Times[row], ok = b.Dates.Parse(text)
	}
	return ok
}

// SetMissing marks a row as having no value.
func (b *Buffer) SetMissing(row int) {
	switch b.Missing[row], b.anyMissing = true, true; b.Kind {
	case String:
		b.Texts[row] = ""
	case Int:
		b.Ints[row] = 0
	case Float:
		b.Floats[row] = 0
	default:
		b.Vector.SetMissing(row)
	}
}

// Fits reports whether text could be a cell of the column.
func (c Column) Fits(text string) bool {
	return c.NewBuffer(1).Parse(0, text)
}

// Builder gathers the rows of a table into batches.
type Builder struct {
	Buffers []Buffer // for the columns that the job needs
	out     batch.Batch
	offsets []int64 // where each row is in its file
	emit    batch.Sink
}

// NewBuilder returns a Builder of the needed columns. Place words a row's offset for a message.
func NewBuilder(columns Columns, need []bool, place func(int64) string, emit batch.Sink) *Builder {
	b := &Builder{emit: emit, out: batch.Batch{Cols: make([]batch.Vector, len(columns))}}
	for i, c := range columns {
		if need == nil || need[i] {
			b.Buffers = append(b.Buffers, Buffer{Column: c, Index: i})
		}
	}
	rows := BatchRows(len(b.Buffers))
	for i := range b.Buffers {
		b.Buffers[i].allocate(rows)
	}
	b.offsets = make([]int64, 0, rows)
	b.out.Origin = func(row int) string { return place(b.offsets[row]) }
	return b
}

// NewBuffer returns a Buffer of the column for a reader that makes its own batches.
func (c Column) NewBuffer(rows int) *Buffer {
	b := &Buffer{Column: c}
	b.allocate(rows)
	return b
}

func (b *Buffer) allocate(rows int) {
	b.Vector, b.Missing = batch.Make(kindTypes[b.Kind], rows), make([]bool, rows)
	b.Vector.Missing = b.Missing
	switch b.Kind {
	case String:
		b.Texts = batch.Values[string](b.Vector)
	case Int, Duration:
		b.Ints = batch.Values[int](b.Vector)
	case Float:
		b.Floats = batch.Values[float64](b.Vector)
	case Bool:
		b.Bools = batch.Values[bool](b.Vector)
	case Time:
		b.Times = batch.Values[time.Time](b.Vector)
	}
}

// AddRow starts a row, which the caller must store in every buffer, and returns its index.
func (b *Builder) AddRow(offset int64) int {
	if n := len(b.offsets); n == cap(b.offsets) || n > 0 && offset-b.offsets[0] > BatchBytes {
		b.Flush()
	}
	b.offsets = append(b.offsets, offset)
	return len(b.offsets) - 1
}

// AddRows is AddRow for n rows that there is Room for, whose offsets follow one another.
func (b *Builder) AddRows(offset int64, n int) int {
	for i := range n {
		b.offsets = append(b.offsets, offset+int64(i))
	}
	return len(b.offsets) - n
}

// Room returns how many more rows the batch can take.
func (b *Builder) Room() int { return cap(b.offsets) - len(b.offsets) }

// Flush passes on the rows that have been added.
func (b *Builder) Flush() {
	b.out.N = len(b.offsets)
	if b.out.N == 0 {
		return
	}
	for i := range b.Buffers {
		buf := &b.Buffers[i]
		b.out.Cols[buf.Index] = buf.Vector.Slice(0, b.out.N)
		if !buf.anyMissing {
			b.out.Cols[buf.Index].Missing = nil
		}
	}
	b.emit(&b.out)
	for i := range b.Buffers {
		if buf := &b.Buffers[i]; buf.anyMissing {
			clear(buf.Missing)
			buf.anyMissing = false
		}
	}
	b.offsets = b.offsets[:0]
}
