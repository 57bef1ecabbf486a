package filesys

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriteback sets the disk to work on part of a file, and does not wait for it.
func startWriteback(file *os.File, offset, size int64) {
	_ = unix.SyncFileRange(int(file.Fd()), offset, size, unix.SYNC_FILE_RANGE_WRITE) // Sync will report any failure
}
