package format

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Format is a kind of file to write.
type Format uint8

// The formats. AsText is a folder with a file for each partition; the others are one file.
const (
	AsText Format = iota
	AsCSV
	AsJSON
	AsParquet
)

// Output is a save in progress. Each partition is written to a hidden staging
// folder beside the target, which appears whole, by a rename, or not at all.
// Like a reader it is plain data.
type Output struct {
	Format    Format
	Name      string // as the user wrote it
	Overwrite bool
	Verbatim  bool
	Delimiter byte
	Schema    batch.Schema

	Path, Staging string // set by Begin
}

// Begin checks the target and makes the staging folder, which Discard removes.
func (o *Output) Begin() (err error) {
	path := localPath(o.Name)
	if err := checkLocal(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if o.Path, err = filepath.Abs(path); err != nil {
		return err
	}
	if err := o.checkTarget(); err != nil {
		return err
	}
	if o.Delimiter == 0 {
		if o.Delimiter = ','; strings.Contains(strings.ToLower(filepath.Base(path))+".", ".tsv.") {
			o.Delimiter = '\t'
		}
	}
	o.Staging = filepath.Join(filepath.Dir(o.Path), ".gospark-"+rand.Text())
	return o.named(os.MkdirAll(o.Staging, 0o777))
}

func (o *Output) checkTarget() error {
	info, err := os.Lstat(o.Path)
	switch ext := compression(o.Path); {
	case ext == ".bz2" && o.Format != AsText:
		return fmt.Errorf("%s: bzip2 can be read but not written; use .gz or .zst", o.Name)
	case ext != "" && o.Format == AsParquet:
		return fmt.Errorf("%s: Parquet is compressed inside; leave out %s", o.Name, ext)
	case err != nil:
		return nil
	case o.Format == AsText:
		return fmt.Errorf("%s already exists: remove it, or choose another folder", o.Name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a folder or a device: give the name of a file to write", o.Name)
	case !o.Overwrite:
		return fmt.Errorf("%s already exists: pass rdd.Overwrite to replace it", o.Name)
	}
	return nil
}

// Discard removes whatever is left of the staging folder.
func (o *Output) Discard() { os.RemoveAll(o.Staging) }

// named words a system error by the target, not by the staging file.
func (o *Output) named(err error) error {
	if err == nil {
		return nil
	}
	return pathError(o.Name, err)
}

func (o *Output) partPath(partition int) string {
	return filepath.Join(o.Staging, fmt.Sprintf("part-%05d", partition))
}

// encoder writes batches in one format.
type encoder interface {
	write(b *batch.Batch) error
	// close returns the number of cells that could not be written just as they were.
	close() (altered int, err error)
}

// WritePart writes the batches that produce gives it as one partition. It may
// be run again for the same partition, even at the same time. It returns the
// number of cells altered: formulas guarded in CSV, times rounded in Parquet.
func (o *Output) WritePart(partition int, produce func(batch.Sink)) (altered int, err error) {
	err = o.create(o.partPath(partition), func(w io.Writer) error {
		return o.compressed(w, func(w io.Writer) (err error) {
			var e encoder = newRowEncoder(o, w)
			if o.Format == AsParquet {
				e = newParquetPart(o.Schema, w)
			}
			produce(func(b *batch.Batch) {
				if err := e.write(b); err != nil {
					core.Fail(o.named(err))
				}
			})
			altered, err = e.close()
			return err
		})
	})
	return altered, o.named(err)
}

// create writes a file under a name of its own, and renames it when it is whole.
func (o *Output) create(path string, write func(io.Writer) error) error {
	attempt := filepath.Join(o.Staging, ".attempt-"+rand.Text())
	file, err := os.OpenFile(attempt, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(attempt)
	defer file.Close()
	w := bufio.NewWriterSize(file, blockSize)
	if err := write(w); err != nil {
		return err
	}
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(attempt, path)
}

// compressed compresses as the target's name says. Compressed parts, put end
// to end, are one valid file.
func (o *Output) compressed(w io.Writer, write func(io.Writer) error) (err error) {
	var packer io.WriteCloser
	switch ext := compression(o.Path); {
	case ext == "" || o.Format == AsText:
		return write(w)
	case ext == ".gz":
		packer = gzip.NewWriter(w)
	default:
		if packer, err = zstd.NewWriter(w, zstd.WithEncoderConcurrency(1)); err != nil {
			return err
		}
	}
	if err := write(packer); err != nil {
		return err
	}
	return packer.Close()
}

// Commit joins the parts and moves the result into place. It calls alive often, which may panic to stop it.
func (o *Output) Commit(parts int, alive func()) error {
	result := o.Staging
	var err error
	if o.Format == AsText {
		err = o.finishFolder()
	} else {
		result = filepath.Join(o.Staging, "whole")
		if err = o.create(result, func(w io.Writer) error { return o.join(w, parts, alive) }); err == nil {
			err = o.finishFile(result)
		}
	}
	if err != nil {
		return o.named(err)
	}
	if err := o.checkTarget(); err != nil {
		return err
	}
	return o.named(os.Rename(result, o.Path))
}

func (o *Output) finishFolder() error {
	entries, err := os.ReadDir(o.Staging)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if hidden(entry.Name()) { // left by a task that was killed
			os.Remove(filepath.Join(o.Staging, entry.Name()))
		}
	}
	return os.WriteFile(filepath.Join(o.Staging, "_SUCCESS"), nil, 0o666)
}

// finishFile makes the file durable, and as private as the one that it replaces.
func (o *Output) finishFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if old, err := os.Stat(o.Path); err == nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	return file.Sync()
}

func (o *Output) join(w io.Writer, parts int, alive func()) error {
	if o.Format == AsParquet {
		return o.joinParquet(w, parts, alive)
	}
	if o.Format == AsCSV {
		err := o.compressed(w, func(w io.Writer) error { return newRowEncoder(o, w).header() })
		if err != nil {
			return err
		}
	}
	for i := range parts {
		alive()
		if err := appendFile(w, o.partPath(i)); err != nil {
			return err
		}
	}
	return nil
}

func appendFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
