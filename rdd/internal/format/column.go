package format

import (
	"slices"
	"strings"
	"time"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
)

// Kind is the type of a column of a file.
type Kind uint8

// The kinds. List, Object and Mixed hold []any, map[string]any and any.
const (
	String Kind = iota
	Int
	Float
	Bool
	Time
	Bytes
	List
	Object
	Mixed
)

var kindTypes = [...]*batch.Type{
	batch.String, batch.Int, batch.Float, batch.Bool, batch.Time,
	batch.For[[]byte](), batch.For[[]any](), batch.For[map[string]any](), batch.Any,
}

// KindOf returns the kind whose values have the given type.
func KindOf(t *batch.Type) (Kind, bool) {
	i := slices.Index(kindTypes[:], t)
	return Kind(max(i, 0)), i >= 0
}

func (k Kind) String() string { return kindTypes[k].String() }

// maxColumns is the most columns that a table may have.
const maxColumns = 20_000

// Column says how to read one column.
type Column struct {
	Name     string
	Kind     Kind
	Nullable bool
	Forced   bool // the user gave the kind
	Mark     byte // the decimal mark
	Dates    Dates
}

// Columns are the columns of a table, in order.
type Columns []Column

// Schema returns the columns as the engine sees them.
func (cs Columns) Schema() batch.Schema {
	schema := make(batch.Schema, len(cs))
	for i, c := range cs {
		schema[i] = batch.Field{Name: c.Name, Type: kindTypes[c.Kind], Nullable: c.Nullable}
	}
	return schema
}

// Options are the user's choices for a CSV or JSON reader.
type Options struct {
	Partitions int // 0 to choose by size
	Cores      int
	Encoding   string
	Delimiter  byte
	Mark       byte
	NoHeader   bool
	FirstLine  int // of the table; 0 to find it
	AsText     bool
	Nulls      []string
	DateLayout string
	Kinds      []Column // names and kinds
}

// sameName compares column names as struct fields bind to them.
func sameName(a, b string) bool { return nameKey(a) == nameKey(b) }

var nameGaps = strings.NewReplacer(" ", "", "_", "")

func nameKey(name string) string { return strings.ToLower(nameGaps.Replace(name)) }

// findName returns the index of a name, preferring its exact spelling, or -1.
func findName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(other string) bool { return sameName(other, name) })
}

// buffer is one column of the batch being filled. Only the slice of its kind is set.
type buffer struct {
	Column
	index      int // among the table's columns
	vector     batch.Vector
	texts      []string
	ints       []int
	floats     []float64
	bools      []bool
	times      []time.Time
	missing    []bool
	anyMissing bool
}

// parse stores text as the column's kind, and reports whether it is one.
func (b *buffer) parse(row int, text string) (ok bool) {
	switch b.Kind {
	case Int:
		b.ints[row], ok = parseInt(text, b.Mark, b.Forced)
	case Float:
		b.floats[row], ok = parseFloat(text, b.Mark, b.Forced)
	case Bool:
		if b.bools[row], ok = parseBool(text); !ok && b.Forced {
			b.bools[row], ok = parseYesNo(text)
		}
	case Time:
		b.times[row], ok = b.Dates.parse(text)
	}
	return ok
}

func (b *buffer) setMissing(row int) {
	b.vector.SetMissing(row)
	b.anyMissing = true
}

// builder gathers the rows of a table into batches.
type builder struct {
	buffers []buffer // for the columns that the job needs
	out     batch.Batch
	offsets []int64 // where each row is in its file
	emit    batch.Sink
}

func newBuilder(columns Columns, need []bool, place func(int64) string, emit batch.Sink) *builder {
	b := &builder{emit: emit, out: batch.Batch{Cols: make([]batch.Vector, len(columns))}}
	for i, c := range columns {
		if need == nil || need[i] {
			b.buffers = append(b.buffers, buffer{Column: c, index: i})
		}
	}
	const cellsInBatch = 1 << 19
	rows := min(batch.Size, cellsInBatch/max(len(b.buffers), 1))
	for i := range b.buffers {
		b.buffers[i].allocate(rows)
	}
	b.offsets = make([]int64, 0, rows)
	b.out.Origin = func(row int) string { return place(b.offsets[row]) }
	return b
}

func (b *buffer) allocate(rows int) {
	b.vector, b.missing = batch.Make(kindTypes[b.Kind], rows), make([]bool, rows)
	b.vector.Missing = b.missing
	switch b.Kind {
	case String:
		b.texts = batch.Values[string](b.vector)
	case Int:
		b.ints = batch.Values[int](b.vector)
	case Float:
		b.floats = batch.Values[float64](b.vector)
	case Bool:
		b.bools = batch.Values[bool](b.vector)
	case Time:
		b.times = batch.Values[time.Time](b.vector)
	}
}

// addRow starts a row, which the caller must store in every buffer, and returns its index.
func (b *builder) addRow(offset int64) int {
	if n := len(b.offsets); n == cap(b.offsets) || n > 0 && offset-b.offsets[0] > batchBytes {
		b.flush()
	}
	b.offsets = append(b.offsets, offset)
	return len(b.offsets) - 1
}

func (b *builder) flush() {
	if b.out.N = len(b.offsets); b.out.N == 0 {
		return
	}
	for i := range b.buffers {
		buf := &b.buffers[i]
		b.out.Cols[buf.index] = buf.vector.Slice(0, b.out.N)
		if !buf.anyMissing {
			b.out.Cols[buf.index].Missing = nil
		}
	}
	b.emit(&b.out)
	for i := range b.buffers {
		if buf := &b.buffers[i]; buf.anyMissing {
			clear(buf.missing)
			buf.anyMissing = false
		}
	}
	b.offsets = b.offsets[:0]
}
