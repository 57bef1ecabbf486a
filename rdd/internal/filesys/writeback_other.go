//go:build !linux

package filesys

import "os"

func startWriteback(*os.File, int64, int64) {}
