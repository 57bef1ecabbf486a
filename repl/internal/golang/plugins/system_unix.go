//go:build unix

package plugins

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// detach puts a command in a process group of its own, which Ctrl-C at the
// terminal does not reach, and which is ended whole.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// yield gives a detached process, and all that it has started, the lowest priority.
func yield(p *os.Process) { _ = syscall.Setpriority(syscall.PRIO_PGRP, p.Pid, 19) }

func isOwn(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
