//go:build !unix

package plugins

import (
	"io/fs"
	"os"
	"os/exec"
)

// There are no plugins here.

func detach(*exec.Cmd) {}

func yield(*os.Process) {}

func isOwn(fs.FileInfo) bool { return false }
