package parquet

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gospark-shell/gospark/rdd/internal/filesys"
)

const (
	// The buffers of a task's columns share buffersSize, within these bounds for each.
	buffersSize, leastBuffer = 32 << 20, 4 << 10
	localBuffer              = 32 << 10
	remoteBuffer             = 4 << 20
	// smallGap is so few bytes that reading them costs less than another request.
	smallGap = 4 << 10
)

// fetcher reads a file for one task. It opens it only when some bytes are wanted, and panics at a fault.
type fetcher struct {
	file   filesys.File
	handle filesys.Handle
	ahead  int64 // the most that one leaf reads ahead
}

// failedRead is the failure of a disk or a connection, as against a fault in what was read.
type failedRead struct{ error }

// share divides the memory for reading ahead among so many leaves.
func (f *fetcher) share(leaves int) {
	most := int64(localBuffer)
	if f.file.Remote {
		most = remoteBuffer
	}
	f.ahead = min(max(buffersSize/int64(max(leaves, 1)), leastBuffer), most)
}

func (f *fetcher) open() {
	if f.handle != nil {
		return
	}
	h, err := f.file.Open()
	if err != nil {
		panic(failedRead{err})
	}
	f.handle = h
}

func (f *fetcher) close() {
	if f.handle != nil {
		f.handle.Close()
	}
}

func (f *fetcher) readAt(p []byte, offset int64) error {
	switch n, err := f.handle.ReadAt(p, offset); {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return errDamaged
	default:
		return failedRead{filesys.Named(f.file.Name, err)}
	}
}

// fetched is some bytes of a file.
type fetched struct {
	offset int64
	data   []byte
}

// from returns those of the bytes that start at an offset, if any do.
func (f fetched) from(offset int64) []byte {
	if skip := offset - f.offset; skip >= 0 && skip < int64(len(f.data)) {
		return f.data[skip:]
	}
	return nil
}

// request asks for a span to be put somewhere.
type request struct {
	span
	into *fetched
}

// fetch reads neighbours together and, from a server, several at once.
func (f *fetcher) fetch(all []request) {
	all = slices.DeleteFunc(all, func(r request) bool { return r.Size <= 0 })
	slices.SortFunc(all, func(a, b request) int { return cmp.Compare(a.Offset, b.Offset) })
	var reads errgroup.Group
	if f.file.Remote {
		reads.SetLimit(filesys.Fetchers)
	}
	for len(all) > 0 {
		n, start, end := 1, all[0].Offset, all[0].end()
		for ; n < len(all) && all[n].Offset <= end+smallGap; n++ {
			end = max(end, all[n].end())
		}
		data := make([]byte, end-start)
		for _, r := range all[:n] {
			*r.into = fetched{r.Offset, data[r.Offset-start:][:r.Size]}
		}
		all = all[n:]
		if f.open(); !f.file.Remote {
			must(f.readAt(data, start))
			continue
		}
		reads.Go(func() error { return f.readAt(data, start) })
	}
	must(reads.Wait())
}

// window is what one leaf has at hand of a file.
type window struct {
	file   *fetcher
	held   fetched
	limit  int64 // beyond which reading ahead does not pay
	buffer []byte
}

// bytes returns at least size bytes from an offset, good until the next call. If they
// are too many to keep, they are in the large buffer, which the leaves share.
func (w *window) bytes(offset, size int64, large *[]byte) []byte {
	have := w.held.from(offset)
	if int64(len(have)) >= size {
		return have
	}
	if !(span{offset, size}).within(w.file.file.Size) {
		panic(errDamaged)
	}
	buffer := large
	if size <= w.file.ahead {
		buffer, size = &w.buffer, max(size, min(w.file.ahead, w.limit-offset))
	}
	data := sized(buffer, int(size))
	n := copy(data, have)
	w.file.open()
	must(w.file.readAt(data[n:], offset+int64(n)))
	if buffer != large {
		w.held = fetched{offset, data}
	}
	return data
}
