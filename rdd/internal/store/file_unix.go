//go:build !windows

package store

import (
	"errors"
	"os"
)

// openNameless returns a file in dir that has no name, so the system frees it
// when it is closed, even by the death of the process.
func openNameless(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "gospark-spill-*")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
