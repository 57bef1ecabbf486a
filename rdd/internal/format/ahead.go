package format

import (
	"io"
	"sync"
)

// ahead reads a stream on a goroutine of its own, a few blocks before they are asked for.
type ahead struct {
	filled  chan []byte // is closed once err is set
	emptied chan []byte
	stop    chan struct{}
	stopped sync.WaitGroup
	err     error

	block []byte
	at    int
}

// ReadAhead returns such a reader. Closing it leaves the stream open.
func ReadAhead(in io.Reader) io.ReadCloser {
	const blocks = 8
	a := &ahead{filled: make(chan []byte, blocks), emptied: make(chan []byte, blocks), stop: make(chan struct{})}
	for range blocks {
		a.emptied <- nil
	}
	a.stopped.Go(func() { a.run(in) })
	return a
}

func (a *ahead) run(in io.Reader) {
	defer close(a.filled)
	for a.err == nil {
		select {
		case <-a.stop:
			return
		case block := <-a.emptied:
			if block == nil {
				block = make([]byte, BlockSize)
			}
			n := 0
			for more := 0; n < len(block) && a.err == nil; n += more { // io.ReadFull would hide which end it met
				more, a.err = in.Read(block[n:])
			}
			a.filled <- block[:n]
		}
	}
}

func (a *ahead) Read(p []byte) (int, error) {
	for a.at == len(a.block) {
		if a.block != nil {
			a.emptied <- a.block
		}
		var more bool
		a.at = 0
		if a.block, more = <-a.filled; !more {
			return 0, a.err
		}
	}
	n := copy(p, a.block[a.at:])
	a.at += n
	return n, nil
}

// Close returns once the stream is no longer being read.
func (a *ahead) Close() error {
	close(a.stop)
	a.stopped.Wait()
	return nil
}
