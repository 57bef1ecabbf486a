package store

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// openNameless returns a file in dir that the system deletes when it is closed,
// even by the death of the process.
func openNameless(dir string) (*os.File, error) {
	name := filepath.Join(cmp.Or(dir, os.TempDir()), "gospark-spill-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
