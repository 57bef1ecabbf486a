package format

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Parquet reads Parquet files, one row group a partition.
type Parquet struct {
	Columns
	Files  []File
	Groups []RowGroup
}

// RowGroup names one row group of one file.
type RowGroup struct {
	File, Index int
	FirstRow    int64
}

// OpenParquet reads the files' footers.
func OpenParquet(paths string) (*Parquet, error) {
	files, err := list(paths)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s is empty, so it has no columns", paths)
	}
	p := &Parquet{Files: files}
	for i, f := range files {
		if err := withParquet(f, func(file *parquet.File) error { return p.addFile(i, file) }); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Parquet) addFile(index int, file *parquet.File) error {
	var columns Columns
	for _, node := range file.Root().Columns() {
		columns = append(columns, Column{Name: node.Name(), Kind: newShape(node).kind, Nullable: node.Optional()})
	}
	if index == 0 {
		p.Columns = columns
	}
	at := matchNames(p.Schema().Names(), columns.Schema().Names())
	for i := range p.Columns {
		if at == nil || columns[at[i]].Kind != p.Columns[i].Kind {
			return fmt.Errorf("%s has the columns (%s), but %s has (%s)", p.Files[index].Name, columns.Schema(), p.Files[0].Name, p.Schema())
		}
		p.Columns[i].Nullable = p.Columns[i].Nullable || columns[at[i]].Nullable
	}
	var rows int64
	for i, group := range file.RowGroups() {
		p.Groups, rows = append(p.Groups, RowGroup{index, i, rows}), rows+group.NumRows()
	}
	return nil
}

// withParquet opens a file for the length of a call.
func withParquet(f File, use func(*parquet.File) error) error {
	in, err := os.Open(f.Path)
	if err != nil {
		return pathError(f.Name, err)
	}
	defer in.Close()
	var file *parquet.File
	err = guarded(func() (err error) {
		file, err = parquet.OpenFile(in, f.Size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(blockSize))
		return err
	})
	if err != nil {
		return fmt.Errorf("%s is not a Parquet file, or is cut short: %w", f.Name, err)
	}
	return use(file)
}

// guarded turns into errors the panics that damaged files cause in the library.
func guarded(read func() error) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("%v", recovered)
		}
	}()
	return read()
}

// Partitions returns the number of row groups.
func (p *Parquet) Partitions() int { return len(p.Groups) }

// Read emits the rows of one row group.
func (p *Parquet) Read(partition int, need []bool, emit batch.Sink) error {
	group := p.Groups[partition]
	f := p.Files[group.File]
	if err := f.unchanged(); err != nil {
		return err
	}
	return withParquet(f, func(file *parquet.File) error {
		place := func(row int64) string { return fmt.Sprintf("%s, row %s", f.Name, core.Digits(group.FirstRow+row+1)) }
		out := newBuilder(p.Columns, need, place, emit)
		rows, nodes := file.RowGroups()[group.Index], file.Root().Columns()
		names := make([]string, len(nodes))
		for i, node := range nodes {
			names[i] = node.Name()
		}
		at := matchNames(p.Schema().Names(), names)
		shapes := make([]*shape, len(out.buffers))
		for i, buf := range out.buffers {
			shapes[i] = newShape(nodes[at[buf.index]])
			for _, leaf := range shapes[i].leaves {
				leaf.pages = rows.ColumnChunks()[leaf.index].Pages()
				defer leaf.close()
			}
		}
		for done := int64(0); done < rows.NumRows(); {
			n := int(min(rows.NumRows()-done, int64(cap(out.offsets))))
			for range n {
				out.addRow(done)
				done++
			}
			for i, s := range shapes {
				if err := guarded(func() error { s.fill(&out.buffers[i], n); return nil }); err != nil {
					return fmt.Errorf("%s: cannot read column %s: %w", f.Name, core.Quoted(out.buffers[i].Name), err)
				}
			}
			out.flush()
		}
		return nil
	})
}

// cursor reads the values of one leaf column. It panics on a fault; see guarded.
type cursor struct {
	index  int // among the file's leaves
	pages  parquet.Pages
	page   parquet.Page
	reader parquet.ValueReader
	values []parquet.Value
	at     int
}

// peek returns the next value, which is valid until a later one is peeked at, or nil at the end.
func (c *cursor) peek() *parquet.Value {
	if c.at == len(c.values) && !c.refill() {
		return nil
	}
	return &c.values[c.at]
}

func (c *cursor) next() *parquet.Value {
	v := c.peek()
	if v == nil {
		panic("it has fewer values than the file has rows")
	}
	c.at++
	return v
}

func (c *cursor) refill() bool {
	const valuesAtOnce = 512
	if c.values == nil {
		c.values = make([]parquet.Value, 0, valuesAtOnce)
	}
	for {
		if c.reader != nil {
			n, err := c.reader.ReadValues(c.values[:valuesAtOnce])
			if c.values, c.at = c.values[:n], 0; n > 0 {
				return true
			}
			if err != nil && !errors.Is(err, io.EOF) {
				panic(err)
			}
			parquet.Release(c.page)
			c.page, c.reader = nil, nil
		}
		page, err := c.pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return false
		} else if err != nil {
			panic(err)
		}
		c.page, c.reader = page, page.Values()
	}
}

func (c *cursor) close() {
	parquet.Release(c.page)
	c.pages.Close()
}

// arena makes many small strings out of few allocations.
type arena struct{ block strings.Builder }

func (a *arena) text(b []byte) string {
	if a.block.Cap()-a.block.Len() < len(b) {
		a.block = strings.Builder{}
		a.block.Grow(max(len(b), 16<<10))
	}
	a.block.Write(b)
	return a.block.String()[a.block.Len()-len(b):]
}
