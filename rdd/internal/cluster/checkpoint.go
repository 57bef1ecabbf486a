package cluster

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/cluster/wire"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Checkpoint returns routines that write a node's partitions to a new folder in
// dir, and read them back. The folder goes when the executor is closed.
func (e *Executor) Checkpoint(dir string) (write, read plan.Routine, err error) {
	folder := filepath.Join(dir, "gospark-"+rand.Text())
	e.mu.Lock()
	defer e.mu.Unlock()
	e.checkpoints = append(e.checkpoints, folder)
	return writeCheckpoint{folder}, readCheckpoint{folder}, os.Mkdir(folder, 0o777)
}

// typesKey finds the names of the user's types in the context of a worker's task.
type typesKey struct{}

func typesOf(step plan.Step) host.Types {
	if types, ok := step.Context().Value(typesKey{}).(host.Types); ok {
		return types
	}
	return step.Host().Shipping.Pack() // a trace runs in the shell
}

func partPath(folder string, step plan.Step) string {
	return filepath.Join(folder, fmt.Sprintf("part-%05d", step.Partition()))
}

func opened(folder string) func(*os.File, error) *os.File {
	return func(file *os.File, err error) *os.File {
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("the checkpoint %s: %w", folder, filesys.ErrNoFile)
		}
		core.Must(err)
		return file
	}
}

type writeCheckpoint struct{ Folder string }

func (k writeCheckpoint) Run(step plan.Step, _ batch.Sink) {
	file := opened(k.Folder)(os.Create(filepath.Join(k.Folder, ".attempt-"+rand.Text())))
	defer file.Close()
	w, packer := bufio.NewWriter(file), wire.Packer{Types: typesOf(step)}
	step.Read(0, func(b *batch.Batch) {
		packed := packer.Pack(b)
		_, err := w.Write(append(binary.AppendUvarint(nil, uint64(len(packed))), packed...))
		core.Must(err)
	})
	core.Must(errors.Join(w.Flush(), file.Close()))
	core.Must(os.Rename(file.Name(), partPath(k.Folder, step)))
}

type readCheckpoint struct{ Folder string }

func (k readCheckpoint) Run(step plan.Step, out batch.Sink) {
	file := opened(k.Folder)(os.Open(partPath(k.Folder, step)))
	defer file.Close()
	r, unpacker := bufio.NewReader(file), wire.Unpacker{Types: typesOf(step)}
	for {
		size, err := binary.ReadUvarint(r)
		if errors.Is(err, io.EOF) {
			return
		}
		core.Must(err)
		packed := make([]byte, size)
		_, err = io.ReadFull(r, packed)
		core.Must(err)
		out(unpacker.Unpack(packed))
	}
}
