// Package terminal is the front ends that use the process's standard streams: the
// prompt, scripts, and piped input.
package terminal

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/lesson"
	"github.com/gospark-shell/gospark/repl/internal/notebook"
	"github.com/gospark-shell/gospark/repl/internal/shell"
	"github.com/gospark-shell/gospark/repl/internal/terminal/console"
	"github.com/gospark-shell/gospark/repl/internal/terminal/journal"
	"github.com/gospark-shell/gospark/repl/internal/terminal/lineedit"
)

// Options is repl.Options and repl.Data.
type Options struct {
	File        string
	Code        string
	Interactive bool
	Check       bool
	Update      bool
	Banner      string
	Files       []string
	Format      string
}

// readsCells reports whether standard input is to be run.
func (o Options) readsCells() bool {
	return !o.Check && !o.Update && !o.converts() && (o.Interactive || o.File == "" && o.Code == "")
}

// converts reports whether all that is asked for is a file in another format.
func (o Options) converts() bool {
	return o.Format != "" && len(o.Files) == 1 && o.File == "" && o.Code == ""
}

// terminal is a shell on the process's streams.
type terminal struct {
	Options
	shell   *shell.Shell
	console *console.Console
	close   func()

	atPrompt    bool
	pagesTraces atomic.Bool
	editor      atomic.Pointer[lineedit.Editor] // signals read it
	typingIn    *shell.Shell                    // that Tab asks: a lesson has its own
	history     *journal.History
	journal     *keeper
	offered     *journal.Orphan // at the start
}

// Run is repl.Run.
func Run(sc *rdd.Context, options Options) int {
	t := &terminal{Options: options, console: console.New()}
	if err := t.start(sc); err != nil {
		t.console.Send(event.Error{Text: err.Error()})
		sc.Stop()
		return 1
	}
	defer t.close()
	t.watchSignals()
	err := t.run()
	t.shell.Send(event.Progress{}) // and so all that was printed
	if failure := t.console.Failure(); failure != nil && status(err) == 0 {
		err = failure
	}
	t.shell.Report(err)
	if err == nil || shell.Exits(err) { // and not, say, because the window was closed
		t.dropJournal()
	}
	return status(err)
}

func (t *terminal) start(sc *rdd.Context) (err error) {
	t.atPrompt = t.readsCells() && t.console.Keyboard() != nil
	config := shell.Config{Front: t, Commands: t.commands(), Attended: t.atPrompt, Format: t.Format, Data: t.data, Log: log.Default()}
	config.Stdin, config.Stdout, config.Stderr = t.console.Lend()
	if t.shell, err = shell.New(sc, config); err != nil {
		return err
	}
	t.console.OnFailure = func(err error) { t.shell.Interrupt(err) }
	t.close = sync.OnceFunc(func() {
		if editor := t.editor.Load(); editor != nil {
			editor.Close()
		}
		t.shell.Close()
		t.console.Send(event.Progress{})
	})
	return nil
}

func (t *terminal) commands() []shell.Command {
	return []shell.Command{lesson.Command(learner{t}), t.pageCommand(), t.editCommand(), t.recoverCommand()}
}

// data returns standard input for the path "-".
func (t *terminal) data() (io.Reader, error) {
	switch {
	case console.IsTerminal(t.console.In):
		return nil, errors.New("standard input is the terminal; pipe the data in, as in cat sales.csv | gospark-shell -e CODE")
	case t.readsCells():
		return nil, errors.New("standard input carries the cells; give the code with -e or in a file")
	}
	return t.console.In, nil
}

func (t *terminal) run() error {
	if t.Check || t.Update {
		return t.shell.Verify(t.File, t.Update)
	}
	if t.readsCells() {
		t.shell.Record()
	}
	if t.atPrompt {
		t.greet()
	}
	err := t.runScripts()
	switch {
	case !t.readsCells() || errors.Is(err, shell.ErrQuit):
		return err
	case t.atPrompt:
		t.shell.Report(shell.Survived(err))
		t.introduce()
		return t.prompt()
	case err != nil:
		return err
	}
	return t.readPiped()
}

// runScripts opens the data of the command line, and runs its file and its code.
func (t *terminal) runScripts() error {
	if len(t.Files) > 0 {
		if err := t.shell.Open(t.Files, t.atPrompt); err != nil {
			return err
		}
	}
	if !t.readsCells() && (t.File == "" || t.Code == "") {
		t.shell.Ending()
	}
	if t.converts() {
		return t.shell.RunCode("data")
	}
	if t.File != "" {
		if t.atPrompt && !notebook.IsPath(t.File) {
			t.shell.Tell(event.Verbatim, "")
		}
		if err := t.shell.Load(t.File, !t.readsCells()); err != nil {
			return err
		}
	}
	if t.Code != "" {
		return t.shell.RunCode(t.Code)
	}
	return nil
}

// watchSignals makes Ctrl-C stop the running cell. Any other way of ending the
// shell cleans up after the engine, and leaves the journal to be recovered.
func (t *terminal) watchSignals() {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // as under nohup
			signal.Notify(signals, sig)
		}
	}
	go func() {
		for sig := range signals {
			if sig == os.Interrupt && t.console.HandedOver() {
				continue // it is meant for the pager or the editor
			}
			stopped := t.shell.Interrupt(nil)
			if stopped {
				t.console.AllowReads(false)
			}
			if sig != os.Interrupt || !stopped && t.editor.Load() == nil {
				t.close()
				os.Exit(signalStatus + int(sig.(syscall.Signal)))
			}
		}
	}()
}

// signalStatus plus a signal's number is the exit status of a process that it ended.
const signalStatus = 128

func status(err error) int {
	switch code, exits := shell.ExitCode(err); {
	case exits || err == nil:
		return code
	case errors.Is(err, context.Canceled):
		return signalStatus + int(syscall.SIGINT)
	}
	return 1
}
