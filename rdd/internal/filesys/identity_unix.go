//go:build !windows

package filesys

import (
	"os"

	"golang.org/x/sys/unix"
)

func identityOf(file *os.File) (Identity, error) {
	var info unix.Stat_t
	err := unix.Fstat(int(file.Fd()), &info)
	//nolint:unconvert // the type of Dev differs between systems
	return Identity{uint64(info.Dev), info.Ino, info.Size, max(info.Ctim.Nano(), info.Mtim.Nano())}, err
}
