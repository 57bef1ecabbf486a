package filesys

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gospark-shell/gospark/internal/secret"
)

// tidyTime bounds the requests that tidy up after a failure, which nobody can interrupt.
const tidyTime = 30 * time.Second

// Place is a path on a System.
type Place struct {
	System System
	Path   string
}

// Join returns the place of a name inside p.
func (p Place) Join(name string) Place { return Place{p.System, p.Path + "/" + name} }

// Create makes the file at p.
func (p Place) Create(ctx context.Context, write func(io.Writer) error) error {
	return p.System.Create(ctx, p.Path, write)
}

// File returns the file at p, ready to be read.
func (p Place) File(ctx context.Context) (File, error) {
	f, err := p.System.Stat(ctx, p.Path)
	return f.In(ctx), Named(p.Path, err)
}

// Has reports whether anything in the folder at p matches a pattern. What may not be looked at does not.
func (p Place) Has(ctx context.Context, pattern string) (bool, error) {
	literal := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]").Replace(p.Path)
	matches, err := p.System.Glob(ctx, literal+"/"+pattern)
	if errors.Is(err, errRefused) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	return len(matches) > 0, Named(p.Path, err)
}

// Target says what a save is to make.
type Target struct {
	Name      string // as the user wrote it
	Folder    bool
	Overwrite bool // a file, or a folder of key=value folders, may be replaced
	// CanOverwrite is whether the writer has such an option, for a message to name.
	CanOverwrite bool
	// CheckReplaces, if not nil, may refuse to overwrite a file for what it holds.
	CheckReplaces func(old File) error `wire:"-"`
}

// Draft is a save in progress. Tasks write the result at Result, and their parts
// of it in Scratch. The target appears when the draft is published, or not at all.
//
// On a disk the result is renamed into place. S3 cannot rename, so there the result
// is the target itself: an object appears whole, and _SUCCESS marks a whole folder.
type Draft struct {
	Result, Scratch Place
	// Tag is what to put in the names of a folder's files, so that none replaces a file of the old folder.
	Tag string

	target  Target
	place   Place
	staging *staging `wire:"-"`
	old     []string `wire:"-"` // the objects of the S3 folder that is being replaced
	made    []string `wire:"-"` // the objects to remove if the save fails
}

// NewDraft checks a target and prepares to write it. The caller must call Discard.
func (s *Set) NewDraft(ctx context.Context, target Target) (*Draft, error) {
	system, path, err := s.resolve(target.Name)
	if err != nil {
		return nil, err
	}
	d := &Draft{target: target, place: Place{system, strings.TrimSuffix(path, "/")}}
	switch system := system.(type) {
	case Local:
		err = d.beginOnDisk(ctx, path)
	case *bucket:
		err = d.beginOnS3(ctx, s, system)
	default:
		err = d.named(errReadOnly)
	}
	return d, err
}

func (s *Set) scratchDir() string {
	if s.SpillDir == "" {
		return os.TempDir()
	}
	return s.SpillDir
}

func (d *Draft) named(err error) error { return Named(d.target.Name, err) }

func (d *Draft) beginOnDisk(ctx context.Context, path string) (err error) {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	d.place.Path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := d.check(ctx); err != nil {
		return err
	}
	if err := d.stageIn(filepath.Dir(d.place.Path)); err != nil {
		return d.named(err)
	}
	if old, missing := os.Stat(d.place.Path); missing == nil && old.Mode()&0o077 == 0 {
		_ = os.Chmod(d.staging.path, 0o700) // what replaces private data is private from its first byte, where modes exist
	}
	return nil
}

func (d *Draft) stageIn(folder string) (err error) {
	d.staging, err = newStaging(folder)
	if err != nil {
		return err
	}
	d.Scratch = Place{Local{}, d.staging.path}
	d.Result = Place{Local{Synced: !d.target.Folder}, d.Scratch.Join("result").Path}
	return nil
}

func (d *Draft) beginOnS3(ctx context.Context, s *Set, b *bucket) error {
	if _, _, key := splitS3(d.place.Path); key == "" {
		return d.named(errors.New("give a name inside the bucket"))
	}
	if err := d.check(ctx); err != nil {
		return err
	}
	if s.Cluster {
		folder := d.place.Path[:strings.LastIndex(d.place.Path, "/")]
		b.sweep(ctx, folder)
		d.Scratch = Place{b, folder}.Join(remoteStagingName())
	} else if err := d.stageIn(s.scratchDir()); err != nil {
		return d.named(err)
	} else {
		_ = os.Chmod(d.staging.path, 0o700) // the folder for scratch files is everyone's
	}
	d.Result = d.place
	if d.old != nil {
		d.Tag = "-" + strings.ToLower(rand.Text()[:8])
	}
	return nil
}

// check refuses a target that is in the way.
func (d *Draft) check(ctx context.Context) error {
	name := secret.Hide(d.target.Name)
	f, err := d.place.System.Stat(ctx, d.place.Path)
	if errors.Is(err, errRefused) && d.target.Folder { // a policy may allow only what is in the folder
		f, err = d.place.System.Stat(ctx, d.place.Path+"/")
	}
	switch {
	case errors.Is(err, errPipe), errors.Is(err, errDevice):
		return fmt.Errorf("%s is a pipe or a device: give the name of a file to write, or %q for standard output", name, Standard)
	case errors.Is(err, ErrNoFile):
		return nil
	case err != nil:
		return d.named(err)
	case f.Folder && !d.target.Folder:
		return fmt.Errorf("%s is a folder: give the name of a file to write", name)
	case !d.target.CanOverwrite || f.Folder != d.target.Folder:
		return fmt.Errorf("%s already exists: remove it, or choose another folder", name)
	case !d.target.Overwrite:
		return fmt.Errorf("%s already exists: pass rdd.Overwrite to replace it", name)
	case f.Folder:
		return d.checkReplaceable(ctx)
	case d.target.CheckReplaces != nil:
		return d.target.CheckReplaces(f.In(ctx))
	}
	return nil
}

// WillHold says that a file of the given name is about to be written in the result's folder.
func (d *Draft) WillHold(name string) { d.made = append(d.made, d.Result.Join(name).Path) }

// Publish makes the result the target.
func (d *Draft) Publish(ctx context.Context) error {
	b, onS3 := d.place.System.(*bucket)
	if onS3 && d.target.Folder {
		d.made = nil // from here on they are all that there is
		if err := b.removeObjects(ctx, d.old); err != nil {
			return d.named(err)
		}
	}
	if d.target.Folder {
		if err := d.Result.Join("_SUCCESS").Create(ctx, func(io.Writer) error { return nil }); err != nil {
			return d.named(err)
		}
	}
	if onS3 {
		return nil
	}
	if err := d.check(ctx); err != nil {
		return err
	}
	if d.target.Folder {
		return d.named(d.publishFolder())
	}
	return d.named(d.publishFile())
}

func (d *Draft) publishFolder() error {
	err := filepath.WalkDir(d.Result.Path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), attemptPrefix) { // left by a task that was killed
			return os.Remove(path)
		}
		return err
	})
	if old, missing := os.Stat(d.place.Path); err == nil && missing == nil {
		err = os.Chmod(d.Result.Path, old.Mode())
	}
	if err != nil {
		return err
	}
	if err := d.staging.setAside(d.place.Path); err != nil {
		return err
	}
	return os.Rename(d.Result.Path, d.place.Path)
}

// publishFile makes the file durable, and as private as the one that it replaces.
func (d *Draft) publishFile() error {
	file, err := os.OpenFile(d.Result.Path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if old, missing := os.Stat(d.place.Path); missing == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(d.Result.Path, d.place.Path)
}

// Discard removes whatever has not been published. What it cannot remove, a later save sweeps away.
func (d *Draft) Discard() {
	if d.staging != nil {
		d.staging.remove()
	}
	b, onS3 := d.place.System.(*bucket)
	if !onS3 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), tidyTime)
	defer cancel()
	_ = b.removeObjects(ctx, d.made)
	if d.staging == nil {
		_ = b.Remove(ctx, d.Scratch.Path)
	}
}
