// Package repl starts the shell: it picks a front end, and runs it.
package repl

import (
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/jupyter"
	"github.com/gospark-shell/gospark/repl/internal/shell"
	"github.com/gospark-shell/gospark/repl/internal/terminal"
)

// Options says what Run does, and Data what it starts with.
type (
	Options = terminal.Options
	Data    = terminal.Data
)

// Run runs a shell on the process's standard streams and returns its exit
// status. It handles the process's signals, so a process can run only one. It
// stops sc before it returns. The data must have no Fault.
func Run(sc *rdd.Context, options Options, data Data) int { return terminal.Run(sc, options, data) }

// Work reports whether a cluster's executor started this process, given its
// arguments, and if so does the executor's task.
func Work(args []string) bool {
	if len(args) == 0 || args[0] != host.WorkerFlag {
		return false
	}
	s, err := session.New((*rdd.Context)(nil))
	if err != nil {
		panic(err) // the declarations of package rdd are built in
	}
	s.Engine().Work()
	return true
}

// Serve runs a shell as a Jupyter kernel, until Jupyter shuts it down. Path names
// the connection file. It stops sc before it returns.
func Serve(sc *rdd.Context, path, banner string) error { return jupyter.Serve(sc, path, banner) }

// InstallKernel registers a kernel with Jupyter, under prefix or, if that is empty,
// for this user. Jupyter will run command with a connection file as one more
// argument. It returns the folder that it wrote.
func InstallKernel(prefix string, command []string) (string, error) {
	return jupyter.Install(prefix, command)
}

// Translate returns a program in Scala, Java or Python, of one file or more, as one in Go. It stops sc before it returns.
func Translate(sc *rdd.Context, path string, more ...string) (string, error) {
	return shell.Translate(sc, path, more...)
}
