package filesys

import (
	"context"
	"errors"
)

// CheckExisting calls check with the file that a save to name would replace, if there is one.
func (s *Set) CheckExisting(ctx context.Context, name string, check func(File) error) error {
	system, path, err := s.resolve(name)
	if err != nil {
		return err
	}
	switch system.(type) {
	case Local, *bucket:
	default:
		return nil // NewDraft refuses it
	}
	f, err := system.Stat(ctx, path)
	switch {
	case errors.Is(err, ErrNoFile), errors.Is(err, errPipe), errors.Is(err, errDevice), err == nil && f.Folder:
		return nil
	case err != nil:
		return Named(name, err)
	}
	return check(f.In(ctx))
}
