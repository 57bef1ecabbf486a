package parquet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/json"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Reader reads Parquet files, one row group a partition.
type Reader struct {
	format.Columns
	Paths  string
	Files  []file
	Groups []group
	Nulls  []string
	Size   int64
}

// file is a file, with its nodes in the order of the table's columns.
type file struct {
	filesys.File
	Nodes    []*node
	Empty    []bool // the column has no value in this file
	Calendar calendar
}

// group is one row group of one file.
type group struct {
	File           int
	FirstRow, Rows int64
	Chunks         []chunk // one for each leaf
}

// Partitions returns the number of row groups.
func (p *Reader) Partitions() int { return len(p.Groups) }

// FileOf implements format.Table.
func (p *Reader) FileOf(partition int) filesys.File { return p.Files[p.Groups[partition].File].File }

// Bytes implements format.Reader.
func (p *Reader) Bytes() int64 { return p.Size }

// Read emits the rows of one row group.
func (p *Reader) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	need := scan.Need
	g := p.Groups[partition]
	f := p.Files[g.File]
	f.File = f.In(ctx)
	if err := f.Unchanged(); err != nil || g.Rows == 0 {
		return err
	}
	h, err := f.Open()
	if err != nil {
		return err
	}
	defer h.Close()
	place := func(row int64) string { return fmt.Sprintf("%s, row %s", f.Name, core.Digits(g.FirstRow+row+1)) }
	t := task{out: format.NewBuilder(p.Columns, need, place, emit), name: f.Name}
	for i := range t.out.Buffers {
		c := p.newColumn(host.From(ctx), f, &t.out.Buffers[i])
		t.columns, t.cursors = append(t.columns, c), append(t.cursors, c.cursors()...)
	}
	if err := startCursors(f.File, h, g.Chunks, t.cursors); err != nil {
		return filesys.Named(f.Name, err)
	}
	return t.read(g.Rows)
}

// task is the reading of one row group.
type task struct {
	out     *format.Builder
	name    string
	columns []column
	cursors []*cursor
}

// read fills each batch in steps, each as long as the rows before it suggest, so
// that a batch of long rows ends early.
func (t *task) read(rows int64) error {
	step, weight := 1, 0
	for done := int64(0); done < rows; {
		n := int(min(rows-done, int64(step), int64(t.out.Room())))
		from := t.out.AddRows(done, n)
		done += int64(n)
		if err := t.fill(from, from+n); err != nil {
			return err
		}
		added := 1
		for _, c := range t.cursors {
			added, c.weight = added+c.weight, 0
		}
		const longestStep = batch.Size / 4
		step, weight = min(4*step, longestStep, max(n*format.BatchBytes/added, 1)), weight+added
		if t.out.Room() == 0 || weight >= format.BatchBytes || done == rows {
			t.out.Flush()
			weight = 0
		}
	}
	return nil
}

func (t *task) fill(from, to int) error {
	var current *column
	err := guarded(func() error {
		for i := range t.columns {
			current = &t.columns[i]
			current.fill(from, to)
		}
		return nil
	})
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[tooLarge](err); ok {
		err = fmt.Errorf(`%w; sc.Read(path, rdd.ColumnType(%q, "")) gives it exactly, as text`, err, current.buf.Name)
	}
	return fmt.Errorf("%s: cannot read column %s: %w", t.name, core.Quoted(current.buf.Name), err)
}

// column reads one column of a file into a buffer.
type column struct {
	*shape // nil if the file has no value in it
	buf    *format.Buffer
	direct bool // the values are of the buffer's kind as they come
	nulls  []string
}

func (p *Reader) newColumn(h *host.Host, f file, buf *format.Buffer) column {
	n := f.Nodes[buf.Index]
	if n == nil || f.Empty[buf.Index] && kindOf(n) != buf.Kind {
		return column{buf: buf}
	}
	c := column{buf: buf, nulls: p.Nulls, direct: kindOf(n) == buf.Kind && p.Nulls == nil}
	note := sync.OnceFunc(func() {
		h.Warn(`%s: column %s has more digits than a float64 holds, so its numbers are rounded. sc.Read(path, rdd.ColumnType(%q, "")) gives them exactly, as text.`,
			p.Paths, core.Quoted(buf.Name), buf.Name)
	})
	rounded := func(number string) {
		switch {
		case buf.Forced && buf.Kind == format.Float: // the user has asked for it
		case format.MovesAsFloat(number):
			panic(tooLarge(number + " has too many digits for a float64"))
		default:
			note()
		}
	}
	exact := buf.Forced && buf.Kind != kindOf(n) && buf.Kind != format.Mixed
	c.shape = newShape(n, reading{calendar: f.Calendar, exact: exact, allExact: exact && buf.Kind == format.String, rounded: rounded})
	return c
}

func (c *column) cursors() []*cursor {
	if c.shape == nil {
		return nil
	}
	return c.leaves
}

func (c *column) fill(from, to int) {
	if c.direct && c.scalar != nil && !c.Repeated {
		c.scalar.fill(c.leaves[0], c.buf, from, to)
		return
	}
	for row := from; row < to; row++ {
		if c.shape == nil {
			c.buf.SetMissing(row)
		} else {
			c.store(row, c.read())
		}
	}
}

// store puts any value in the buffer. One of another kind goes by way of its text, as a cell of CSV would.
func (c *column) store(row int, value any) {
	buf := c.buf
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	n, isInt := value.(int)
	switch {
	case value == nil, c.nulls != nil && slices.Contains(c.nulls, textOf(value)):
		buf.SetMissing(row)
	case buf.Kind == format.Mixed:
		batch.Values[any](buf.Vector)[row] = value
	case buf.Kind == format.List && isList:
		batch.Values[[]any](buf.Vector)[row] = list
	case buf.Kind == format.Object && isObject:
		batch.Values[map[string]any](buf.Vector)[row] = object
	case buf.Kind == format.Float && isInt:
		if buf.Floats[row] = float64(n); !batch.FitsFloat(n) {
			c.reading.rounded(strconv.Itoa(n))
		}
	case buf.Kind == format.Bytes:
		batch.Values[[]byte](buf.Vector)[row] = []byte(textOf(value))
	default:
		c.parse(row, textOf(value))
	}
}

func (c *column) parse(row int, text string) {
	switch {
	case c.buf.Parse(row, text):
	case text == "" || format.NullWord(text) != 0:
		c.buf.SetMissing(row)
	default:
		panic(fmt.Errorf("%s is not %s", core.Quoted(text), c.buf.Kind))
	}
}

func textOf(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case []byte:
		return string(v)
	case int:
		return strconv.Itoa(v)
	case time.Time:
		return string(format.AppendTime(nil, v))
	case time.Duration:
		return v.String()
	}
	return json.Text(new(json.Values).AppendCell(nil, batch.Of([]any{value}), 0, nil))
}
