package journal

import (
	"bytes"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// State is how far a journalled cell got.
type State string

// The states of a cell. One that is still Running in an Orphan was cut short.
const (
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
)

// Journal records the cells of one shell as they run. The shell holds a lock
// beside it, which the system releases however the shell dies: a journal whose
// lock is free is an Orphan.
type Journal struct {
	file *os.File
	lock *flock.Flock
	held *bytes.Buffer // nil unless records are being held back
}

// NewJournal starts a journal in dir.
func NewJournal(dir string) (*Journal, error) {
	path := filepath.Join(dir, "journal-"+rand.Text()+".jsonl")
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, errors.Join(err, lock.Close(), os.Remove(lock.Path()))
	}
	j := &Journal{file: file, lock: lock}
	return j, j.Clear()
}

// Clear forgets the cells so far.
func (j *Journal) Clear() error {
	workingDir, _ := os.Getwd() // only a hint for the user
	return j.write(record{Dir: workingDir})
}

func (j *Journal) write(r record) error {
	if j.held != nil {
		j.held.Write(r.line())
		return nil
	}
	_, err := j.file.Write(r.line())
	return err
}

// Hold keeps records back until Release.
func (j *Journal) Hold() { j.held = new(bytes.Buffer) }

// Release writes the records that were held back, all at once.
func (j *Journal) Release() error {
	held := j.held
	j.held = nil
	_, err := held.WriteTo(j.file)
	return err
}

// Begin records a cell that is about to run.
func (j *Journal) Begin(c Cell) error {
	return j.write(record{Number: c.Number, File: c.File, Line: c.Line, Source: c.Source, Language: c.Language, State: Running})
}

// End records how a cell ended.
func (j *Journal) End(number int, state State) error {
	return j.write(record{Number: number, State: state})
}

// Remove ends the journal of a shell that is leaving normally.
func (j *Journal) Remove() error {
	return errors.Join(j.file.Close(), os.Remove(j.file.Name()), j.lock.Close(), os.Remove(j.lock.Path()))
}

// Cell is a journalled cell.
type Cell struct {
	Number   int
	File     string // with Line, its place in a script; empty if it was typed
	Line     int
	Source   string
	Language string // go, scala, java or python; empty if it was not yet known
	State    State
}
