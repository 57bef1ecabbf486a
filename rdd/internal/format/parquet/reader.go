package parquet

import (
	"context"
	"sync"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
)

// Reader reads Parquet files, one row group a partition.
type Reader struct {
	format.Columns
	Paths  string
	Files  []file
	Groups []group
	Nulls  []string
	Size   int64

	spare sync.Pool `wire:"-"` // of *memory
}

// file is a file, with its nodes in the order of the table's columns.
type file struct {
	filesys.File
	Nodes    []*node
	Empty    []bool // the column has no value in this file
	Calendar calendar
}

// Partitions returns the number of row groups.
func (p *Reader) Partitions() int { return len(p.Groups) }

// FileOf implements format.Table.
func (p *Reader) FileOf(partition int) filesys.File { return p.Files[p.Groups[partition].File].File }

// IsColumnar implements format.Table.
func (p *Reader) IsColumnar() bool { return true }

// Bytes implements format.Reader.
func (p *Reader) Bytes() int64 { return p.Size }

// Read emits the rows of one row group.
func (p *Reader) Read(ctx context.Context, partition int, scan format.Scan, emit batch.Sink) error {
	g := &p.Groups[partition]
	f := p.Files[g.File].In(ctx)
	if err := f.Unchanged(); err != nil || g.Rows == 0 {
		return err
	}
	if len(scan.Sieves) > 0 {
		if _, ok := p.Skippable(partition, scan.Need); !ok {
			scan.Sieves = nil
		}
	}
	t := &task{ctx: ctx, table: p, group: g, file: fetcher{file: f}, scan: scan, emit: emit}
	if t.excludesGroup() {
		scan.Skip(format.RowGroup, g.Rows)
		return nil
	}
	if t.memory, _ = p.spare.Get().(*memory); t.memory == nil {
		t.memory = &memory{pages: map[int]*pages{}}
	}
	defer t.file.close()
	var done int64
	if partition == 0 {
		done = t.glance()
	}
	t.plan()
	err := t.run(done)
	p.spare.Put(t.memory)
	return err
}

// memory is what one task leaves to the next.
type memory struct {
	scratch
	held              []*columnMemory
	pages             map[int]*pages // by leaf
	requests          []request
	every, rows, kept []int32
}

// scratch is memory that a leaf needs only for the length of a call.
type scratch struct {
	packed, unpacked     []byte
	levels, picks, codes []int32
	values               values
	buffers              valueBuffers
}
