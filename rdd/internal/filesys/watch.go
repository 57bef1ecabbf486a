package filesys

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"sync"
)

// A file on a disk can be written while it is read, and its reader is not told. So
// each read is followed by a look at the file's size and time.

var errChanging = errors.New("it changed while it was being read: try again, or read a copy of it")

// stamp tells the contents that a local file has had apart.
type stamp struct {
	size    int64
	version string
}

func stampOf(info fs.FileInfo) stamp {
	if info.Size() == 0 { // the files of /proc have no size, and a time that means nothing
		return stamp{}
	}
	return stamp{info.Size(), strconv.FormatInt(info.ModTime().UnixNano(), 10)}
}

type watchKey struct{}

// Watch returns the context of one job, whose tasks must all find a local file as the
// first of them did. In any other context a file must be as it was when it was listed.
func Watch(ctx context.Context) context.Context {
	return context.WithValue(ctx, watchKey{}, new(sync.Map))
}

// steadyFile is an open local file whose reads fail once it has been written to.
type steadyFile struct {
	file  *os.File
	stamp stamp
}

// expected returns the stamp that a file must have: as the job first found it, or else as it was listed.
func expected(ctx context.Context, f File) (stamp, error) {
	found, inJob := ctx.Value(watchKey{}).(*sync.Map)
	if !inJob {
		return stamp{f.Size, f.Version}, nil
	}
	first, seen := found.Load(f.Path)
	if !seen {
		info, err := os.Stat(f.Path)
		if err != nil {
			return stamp{}, err
		}
		first, _ = found.LoadOrStore(f.Path, stampOf(info))
	}
	return first.(stamp), nil
}

func openSteady(ctx context.Context, f File) (*steadyFile, error) {
	want, err := expected(ctx, f)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(f.Path)
	return &steadyFile{file, want}, err
}

func (s *steadyFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.file.ReadAt(p, offset)
	info, failure := s.file.Stat()
	if failure == nil && stampOf(info) != s.stamp {
		failure = errChanging
	}
	if failure != nil {
		return 0, failure
	}
	return n, err
}

func (s *steadyFile) Close() error { return s.file.Close() }

// Unchanged refuses a file whose columns were worked out from other contents.
func (f File) Unchanged() error {
	if _, local := f.System.(Local); !local {
		return nil // a spool cannot change, and each read of a remote file checks its version
	}
	found, err := expected(f.ctx, f)
	if err != nil {
		return Named(f.Name, err)
	}
	if found != (stamp{f.Size, f.Version}) {
		return fmt.Errorf("%s has changed since its columns were read: open it again", f.Name)
	}
	return nil
}
