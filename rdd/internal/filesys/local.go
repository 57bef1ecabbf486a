package filesys

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Local is the files of this machine.
type Local struct {
	// Synced is set for files that will be synced. They go to the disk as they are written, so that little is left to wait for.
	Synced bool
}

var (
	errPipe   = errors.New("it is a pipe, which is read only when it is named on its own")
	errDevice = errors.New("it is a device or a socket, not a file")
)

// localPath resolves the spellings of a local path that the system does not know.
func localPath(path string) string {
	if rest, ok := strings.CutPrefix(path, "file:"); ok && strings.HasPrefix(rest, "/") {
		if drive := strings.TrimLeft(rest, "/"); filepath.IsAbs(drive) { // as in file:/C:/data
			return filepath.Clean(drive)
		}
		return filepath.Clean(rest)
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Stat implements System.
func (l Local) Stat(_ context.Context, name string) (File, error) { return l.stat(name, filepath.Abs) }

// remembering is filepath.Abs for many files. It asks the system only when their folder changes.
func remembering() func(name string) (string, error) {
	var folder, absolute string
	return func(name string) (_ string, err error) {
		if dir := filepath.Dir(name); dir != folder {
			if absolute, err = filepath.Abs(dir); err == nil {
				folder = dir
			}
		}
		return filepath.Join(absolute, filepath.Base(name)), err
	}
}

func (l Local) stat(name string, abs func(string) (string, error)) (File, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return File{}, ErrNoFile
	case err != nil:
		return File{}, err
	case info.Mode()&os.ModeNamedPipe != 0:
		return File{}, errPipe
	case !info.Mode().IsRegular() && !info.IsDir():
		return File{}, errDevice
	}
	path, err := abs(name)
	return File{System: l, Path: path, Name: name, Size: info.Size(), Version: stampOf(info).version, Folder: info.IsDir()}, err
}

// Walk implements System. Unlike filepath.WalkDir it follows links.
func (l Local) Walk(ctx context.Context, folder string, visit func(File, string) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return Named(folder, err)
	}
	abs := remembering()
	for _, entry := range entries {
		if hidden(entry.Name(), entry.IsDir()) {
			continue
		}
		name := filepath.Join(folder, entry.Name())
		f, err := l.stat(name, abs)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return Named(name, err)
		case f.Folder:
			err = l.Walk(ctx, name, func(f File, within string) error { return visit(f, entry.Name()+"/"+within) })
		default:
			err = visit(f, entry.Name())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Glob implements System.
func (l Local) Glob(_ context.Context, pattern string) ([]File, error) {
	names, err := doublestar.FilepathGlob(pattern, doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, err
	}
	var files []File
	abs := remembering()
	for _, name := range names {
		f, err := l.stat(name, abs)
		if err == nil {
			files = append(files, f)
		} else if !hidden(filepath.Base(name), false) { // an editor's lock is a link to nothing
			return nil, Named(name, err)
		}
	}
	return files, nil
}

// Open implements System.
func (Local) Open(ctx context.Context, f File) (Handle, error) { return openSteady(ctx, f) }

// attemptPrefix starts the name of a file that is still being written.
const attemptPrefix = ".attempt-"

// Create implements System. Several attempts at one file may run at once.
func (l Local) Create(_ context.Context, path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	attempt := filepath.Join(filepath.Dir(path), attemptPrefix+rand.Text())
	file, err := os.OpenFile(attempt, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(attempt)
	defer file.Close()
	w := bufio.NewWriterSize(file, 64<<10)
	if l.Synced {
		w.Reset(&eager{file: file})
	}
	if err := write(w); err != nil {
		return err
	}
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(attempt, path)
}

// eager writes a file, and sends it on to the disk every few MiB.
type eager struct {
	file          *os.File
	written, sent int64
}

func (e *eager) Write(p []byte) (int, error) {
	const piece = 4 << 20
	n, err := e.file.Write(p)
	if e.written += int64(n); e.written >= e.sent+piece {
		size := (e.written - e.sent) / piece * piece
		startWriteback(e.file, e.sent, size)
		e.sent += size
	}
	return n, err
}

// Remove implements System.
func (Local) Remove(_ context.Context, path string) error { return os.RemoveAll(path) }
