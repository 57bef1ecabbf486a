// Package store holds encoded batches in memory while the budget allows, and on
// disk past it.
package store

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Budget divides the engine's memory. Three tenths are for shuffles and caches,
// and three tenths for the tables and sort buffers of running tasks. The rest
// is slack, since the garbage collector frees memory late.
type Budget struct {
	Total int64
	Tasks int    // how many run at once
	Dir   string // for spill files; empty for the system's temporary folder

	stored atomic.Int64
	shelf  shelf
}

// DefaultMemory is half of the machine's memory, or of the container's.
func DefaultMemory() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 8 << 30
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return int64(total / 2)
}

// Share returns how much one table or sort buffer may hold before it spills. A
// task often fills one while it empties another.
func (b *Budget) Share() int64 { return b.Total * 3 / 10 / int64(2*b.Tasks) }

// Whole returns how large something that cannot spill may grow, such as a
// partition that a function takes as one slice.
func (b *Budget) Whole() int64 { return max(b.Total, 1<<30) }

// Stored returns the bytes of shuffles and caches that are in memory.
func (b *Budget) Stored() int64 { return b.stored.Load() }

// unused returns how much more shuffles and caches may take.
func (b *Budget) unused() int64 { return b.Total*3/10 - b.stored.Load() }

func (b *Budget) reserve(n int64) bool {
	b.stored.Add(n)
	unused := b.unused()
	if b.ShrinkShelf(unused); unused >= 0 {
		return true
	}
	b.stored.Add(-n)
	return false
}

// File is a spill file, which is made when it is first needed. It has no name,
// and goes when it is closed or unreachable.
type File struct {
	budget *Budget
	dir    string

	mu   sync.Mutex
	file *os.File
	end  int64
	gaps []gap // left by discarded pieces
}

type gap struct {
	offset int64
	size   int
}

// NewFile returns a file in dir or, if that is empty, in the folder for spill files.
func (b *Budget) NewFile(dir string) *File { return &File{budget: b, dir: cmp.Or(dir, b.Dir)} }

// allot reserves size bytes, in the latest gap that has room or else at the end
// of the file. The gaps that it passes over stay empty.
func (f *File) allot(size int) (*os.File, int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil {
		file, err := openNameless(f.dir)
		if err != nil {
			core.Fail(spillError(err))
		}
		f.file = file
	}
	for ; len(f.gaps) > 0; f.gaps = f.gaps[:len(f.gaps)-1] {
		if last := &f.gaps[len(f.gaps)-1]; last.size >= size {
			last.size -= size
			return f.file, last.offset + int64(last.size)
		}
	}
	f.end += int64(size)
	return f.file, f.end - int64(size)
}

// Space holds blocks that are freed together. It is safe for concurrent use.
type Space struct {
	file         *File
	useMemory    bool
	memory, disk atomic.Int64
}

// NewSpace returns a space in f. With useMemory, only what the budget has no
// room for goes to the file.
func (f *File) NewSpace(useMemory bool) *Space { return &Space{file: f, useMemory: useMemory} }

// NewSpace returns a space, with a file of its own, that uses memory first.
func (b *Budget) NewSpace() *Space { return b.NewFile("").NewSpace(true) }

// NewDiskSpace returns a space, with a file of its own, that uses no memory.
func (b *Budget) NewDiskSpace() *Space { return b.NewFile("").NewSpace(false) }

// Piece is a stored block.
type Piece struct {
	block  batch.Block // without Data if on disk
	file   *os.File
	offset int64
	size   int
}

// Rows returns the number of rows in the piece.
func (p Piece) Rows() int { return p.block.Rows }

// Put stores a copy of block. It fails the job if the disk is full.
func (s *Space) Put(block batch.Block) Piece {
	size, budget := len(block.Data), s.file.budget
	if s.useMemory && budget.reserve(int64(size)) {
		s.memory.Add(int64(size))
		return Piece{block: block.Clone()}
	}
	file, offset := s.file.allot(size)
	if _, err := file.WriteAt(block.Data, offset); err != nil {
		core.Fail(spillError(err))
	}
	s.disk.Add(int64(size))
	block.Data = nil
	return Piece{block: block, file: file, offset: offset, size: size}
}

// Discard lets later pieces take the place on disk of one that is never read again.
func (s *Space) Discard(p Piece) {
	s.file.mu.Lock()
	defer s.file.mu.Unlock()
	s.file.gaps = append(s.file.gaps, gap{p.offset, p.size})
	s.disk.Add(-int64(p.size))
}

func spillError(err error) error {
	return fmt.Errorf("cannot spill to disk: %w; free some space, raise --memory, or name another folder with --conf spark.local.dir=DIR", err)
}

// Reader reads pieces. Its zero value is ready for use.
type Reader struct {
	decoder batch.Decoder
	buffer  []byte
}

// Read returns a piece's rows, valid until the next call.
func (r *Reader) Read(p Piece) *batch.Batch { return r.ReadNeeded(p, nil) }

// ReadNeeded is Read for the needed columns. Nil needs all.
func (r *Reader) ReadNeeded(p Piece, need []bool) *batch.Batch {
	if p.file == nil || !p.block.Flat() {
		return r.decoder.DecodeNeeded(p.Load(), need)
	}
	r.buffer = batch.Sized(r.buffer, p.size)
	return r.decoder.DecodeNeeded(p.loadInto(r.buffer), need)
}

// Load returns the piece's block.
func (p Piece) Load() batch.Block {
	if p.file == nil {
		return p.block
	}
	return p.loadInto(make([]byte, p.size))
}

func (p Piece) loadInto(data []byte) batch.Block {
	if _, err := p.file.ReadAt(data, p.offset); err != nil {
		core.Failf("cannot read back spilled rows: %w", err)
	}
	p.block.Data = data
	return p.block
}

// Size returns the bytes that the space holds in memory and on disk.
func (s *Space) Size() (memory, disk int64) { return s.memory.Load(), s.disk.Load() }

// Release gives the space's memory back to the budget. Pieces that are being
// read stay good.
func (s *Space) Release() { s.file.budget.stored.Add(-s.memory.Swap(0)) }

// Close is Release for a space whose file nobody reads any more: it goes at once.
func (s *Space) Close() {
	s.Release()
	s.file.mu.Lock()
	defer s.file.mu.Unlock()
	if s.file.file != nil {
		_ = s.file.file.Close() // nothing in it is wanted
	}
}

// Run is a sequence of stored batches.
type Run []Piece

// Writer returns a sink that appends to run.
func (s *Space) Writer(run *Run) batch.Sink {
	var encoder batch.Encoder
	return func(b *batch.Batch) { *run = append(*run, s.Put(encoder.Encode(b))) }
}

// Read passes the run's batches to sink.
func (r Run) Read(sink batch.Sink) { r.ReadNeeded(nil, sink) }

// Rows returns the number of rows in the run.
func (r Run) Rows() (n int) {
	for _, piece := range r {
		n += piece.Rows()
	}
	return n
}

// ReadNeeded is Read for the needed columns. It loads nothing if there is none.
func (r Run) ReadNeeded(need []bool, sink batch.Sink) {
	if need == nil || slices.Contains(need, true) {
		var reader Reader
		for _, piece := range r {
			sink(reader.ReadNeeded(piece, need))
		}
		return
	}
	cols := make([]batch.Vector, len(need))
	for _, piece := range r {
		sink(&batch.Batch{N: piece.Rows(), Cols: cols})
	}
}
