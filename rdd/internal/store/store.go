// Package store holds encoded batches in memory while the budget allows, and on
// disk past it.
package store

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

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

	stored  atomic.Int64
	spilled atomic.Int64
}

// Share returns how much one table or sort buffer may hold before it spills. A
// task often fills one while it empties another.
func (b *Budget) Share() int64 { return b.Total * 3 / 10 / int64(2*b.Tasks) }

// Whole returns how large something that cannot spill may grow, such as a
// partition that a function takes as one slice.
func (b *Budget) Whole() int64 { return max(b.Total, 1<<30) }

// Stored returns the bytes of shuffles and caches that are in memory.
func (b *Budget) Stored() int64 { return b.stored.Load() }

// Spilled returns the bytes ever written to disk.
func (b *Budget) Spilled() int64 { return b.spilled.Load() }

func (b *Budget) reserve(n int64) bool {
	if b.stored.Add(n) <= b.Total*3/10 {
		return true
	}
	b.stored.Add(-n)
	return false
}

// Space holds blocks that are freed together. It is safe for concurrent use.
type Space struct {
	budget   *Budget
	dir      string
	diskOnly bool

	mu     sync.Mutex
	memory int64
	disk   int64
	file   *os.File
}

// NewSpace returns a space that uses memory first.
func (b *Budget) NewSpace() *Space { return &Space{budget: b, dir: b.Dir} }

// NewDiskSpace returns a space whose blocks all go to a file in dir or, if that
// is empty, in the folder for spill files.
func (b *Budget) NewDiskSpace(dir string) *Space {
	if dir == "" {
		dir = b.Dir
	}
	return &Space{budget: b, dir: dir, diskOnly: true}
}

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
	size := len(block.Data)
	inMemory := !s.diskOnly && s.budget.reserve(int64(size))
	piece := s.place(block, inMemory)
	if inMemory {
		piece.block = block.Clone()
		return piece
	}
	if _, err := piece.file.WriteAt(block.Data, piece.offset); err != nil {
		core.Fail(spillError(err))
	}
	s.budget.spilled.Add(int64(size))
	return piece
}

func (s *Space) place(block batch.Block, inMemory bool) Piece {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := len(block.Data)
	if inMemory {
		s.memory += int64(size)
		return Piece{}
	}
	if s.file == nil {
		file, err := openNameless(s.dir)
		if err != nil {
			core.Fail(spillError(err))
		}
		s.file = file
	}
	s.disk += int64(size)
	block.Data = nil
	return Piece{block: block, file: s.file, offset: s.disk - int64(size), size: size}
}

func spillError(err error) error {
	return fmt.Errorf("cannot spill to disk: %w; free some space, raise --memory, or name another folder with --conf spark.local.dir=DIR", err)
}

// Load returns the piece's block.
func (p Piece) Load() batch.Block {
	block := p.block
	if p.file != nil {
		block.Data = make([]byte, p.size)
		if _, err := p.file.ReadAt(block.Data, p.offset); err != nil {
			core.Failf("cannot read back spilled rows: %w", err)
		}
	}
	return block
}

// Size returns the bytes that the space holds in memory and on disk.
func (s *Space) Size() (memory, disk int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.memory, s.disk
}

// Release gives the space's memory back to the budget. Pieces that are being
// read stay good; the file goes when the last of them is collected.
func (s *Space) Release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.budget.stored.Add(-s.memory)
	s.memory, s.disk, s.file = 0, 0, nil
}

// Close is Release for a space that nobody reads any more: the file goes at once.
func (s *Space) Close() {
	s.mu.Lock()
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted
	}
	s.mu.Unlock()
	s.Release()
}

// Run is a sequence of stored batches.
type Run []Piece

// Writer returns a sink that appends to run.
func (s *Space) Writer(run *Run) batch.Sink {
	var encoder batch.Encoder
	return func(b *batch.Batch) { *run = append(*run, s.Put(encoder.Encode(b))) }
}

// Read passes the run's batches to sink.
func (r Run) Read(sink batch.Sink) {
	var decoder batch.Decoder
	for _, piece := range r {
		sink(decoder.Decode(piece.Load()))
	}
}

// Rows returns the number of rows in the run.
func (r Run) Rows() (n int) {
	for _, piece := range r {
		n += piece.Rows()
	}
	return n
}
