// Package shell runs cells and commands, and keeps what they leave: names, history
// and settings. It knows no terminal. A front end gives it source, and draws the
// events that come back. Any number of shells can live in one process.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/event"
	"github.com/gospark-shell/gospark/internal/screen"
	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
	"github.com/gospark-shell/gospark/repl/internal/golang/stdio"
)

// FrontEnd is where a shell's output goes. The shell makes one call of Send at a time.
type FrontEnd interface {
	Send(event.Event)
	// Style returns how results are drawn as text.
	Style() screen.Style
}

// Config is what a front end gives its shell. Only Front is needed.
type Config struct {
	Front FrontEnd
	// Commands are those that the front end adds.
	Commands []Command
	// Attended is true if someone types the cells and waits for each.
	Attended bool
	// HideGo is true if the Go of a sample is not shown until a setting asks for it.
	HideGo bool

	// Format, if not empty, is the one of Formats in which values are written in place of tables.
	Format string

	// Stdin, Stdout and Stderr are real files for cells to use under those names.
	// What a library writes to them does not reach Front.
	Stdin, Stdout, Stderr *os.File
	// Input is what cells read if there is no Stdin.
	Input io.Reader
	// Data returns the input that the path "-" stands for, or why there is none.
	Data func() (io.Reader, error)
	// Log is the logger behind log.Print, if the shell is not to make its own.
	Log *log.Logger
}

// Shell is the state that lasts from one cell to the next. Its methods must be
// called one at a time, except for Interrupt and Close.
type Shell struct {
	config    Config
	sc        *rdd.Context
	session   *session.Session
	languages *foreign.Set
	loans     string // the Go that has lent variables since the last cell that can be saved
	streams   *stdio.Streams
	out       *output
	display   display.Output
	running   *running // shared with the shells that it sets apart
	journal   Journal
	commands  []Command

	depth int // how many shells it is set apart within

	entries []*entry
	outcome Outcome                // of the last cell
	next    int                    // the number of the next cell
	files   map[string]fingerprint // those that :save may replace, by absolute path
	loading int                    // how many files are being run, one within another
	ending  bool                   // see Ending

	timing   string // auto, on or off
	notesOff atomic.Bool
	goHidden bool // the Go of a sample is not shown
	goAsked  bool // a setting has asked for it, so lessons show it too

	speaking atomic.Pointer[foreign.Translator] // of the running cell
}

// New returns a shell in which sc is preloaded. Close stops sc.
func New(sc *rdd.Context, config Config) (s *Shell, err error) {
	s = &Shell{config: config, sc: sc, running: new(running), next: 1, timing: "auto", goHidden: config.HideGo, files: map[string]fingerprint{}}
	s.out = &output{front: config.Front, settings: event.Settings{Rows: event.DefaultRows}}
	s.streams = stdio.New(stdio.Config{Out: stdoutWriter{s.out}, Err: stderrWriter{s.out},
		InFile: config.Stdin, OutFile: config.Stdout, ErrFile: config.Stderr, In: config.Input, Log: config.Log})
	s.commands = s.table()
	s.display = display.To(cellSink{s})
	if s.session, err = session.NewWith(sc, s.own); err != nil {
		return nil, err
	}
	s.languages = newLanguages(s.session)
	h := s.session.Host()
	h.Sink, h.Stdout, h.Stderr, h.Stdin = cellSink{s}, s.streams.Stdout, s.streams.Stderr, s.data
	h.Tell, h.Off = s.note, s.notesOff.Load
	h.Progress = func(stages []event.Stage) { s.Send(event.Progress{Stages: stages}) }
	if config.Format != "" {
		s.session.Engine().OnShow(func(r *rdd.RDD) { s.writeWhole(r) })
	}
	return s, nil
}

// Apart returns a shell with the same front end, and a context and names of its
// own, so that an example or a lesson cannot touch the user's work. Interrupting
// either shell stops the cell that started last.
func (s *Shell) Apart() (*Shell, error) {
	config := s.config
	config.Front, config.Stdout, config.Log, config.Format, config.HideGo = relay{s}, nil, nil, "", !s.goAsked
	return s.apart(config)
}

func (s *Shell) apart(config Config) (*Shell, error) {
	if s.depth == maxNesting {
		return nil, fmt.Errorf("lessons are nested more than %d deep; does one take itself?", maxNesting)
	}
	sc, err := rdd.NewContext(rdd.Config{Master: "local[2]"})
	if err != nil {
		return nil, err
	}
	apart, err := New(sc, config)
	if err == nil {
		apart.running, apart.depth = s.running, s.depth+1
	}
	return apart, err
}

// Close passes on the last output, and frees the caches, shuffles and spill files.
func (s *Shell) Close() {
	s.sc.Stop()
	s.session.Close()
	s.streams.Close()
}

// own returns the shell's own form of a library function or variable, or nil.
func (s *Shell) own(name string) any {
	const path = "github.com/gospark-shell/gospark/display"
	member, ok := strings.CutPrefix(name, path+".")
	if !ok {
		return s.streams.Bound(name)
	}
	d := s.display
	return map[string]any{"Show": s.show, "Plot": d.Plot, "Histogram": d.Histogram, "Bars": d.Bars, "Box": d.Box, "Line": d.Line, "Scatter": d.Scatter}[member]
}

func (s *Shell) data() (io.Reader, error) {
	if s.config.Data == nil {
		return nil, errors.New("this shell has no standard input")
	}
	return s.config.Data()
}

func (s *Shell) note(r advice.Remark) {
	if !s.notesOff.Load() {
		s.Send(event.Note{Text: r.Text})
	}
}

// Next returns the number of the next cell.
func (s *Shell) Next() int { return s.next }

// Names returns what the user has declared, oldest first.
func (s *Shell) Names() []session.Binding { return s.session.Bindings() }

// running is the means to stop the innermost cell or command.
type running struct {
	mu     sync.Mutex
	cancel context.CancelCauseFunc
}

func (r *running) swap(cancel context.CancelCauseFunc) (outer context.CancelCauseFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	outer, r.cancel = r.cancel, cancel
	return outer
}

// Interrupt stops the running cell, and reports whether there was one. The cell
// fails with cause or, if that is nil, with context.Canceled.
func (s *Shell) Interrupt(cause error) bool {
	s.running.mu.Lock()
	defer s.running.mu.Unlock()
	if s.running.cancel != nil {
		s.running.cancel(cause)
	}
	return s.running.cancel != nil
}

// interruptible runs f with a context that Interrupt cancels. The context is left
// alive afterwards, since a goroutine that the cell started may outlast it.
func (s *Shell) interruptible(f func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer s.running.swap(s.running.swap(cancel))
	return f(ctx)
}

// ErrReported is a failure that needs no further message.
var ErrReported = errors.New("already reported")

// ErrQuit is the exit that :quit asks for.
var ErrQuit error = &session.ExitError{}

// ExitCode reports whether err is an exit, as by os.Exit, and gives its status.
func ExitCode(err error) (code int, ok bool) {
	if exit, ok := errors.AsType[*session.ExitError](err); ok {
		return exit.Code, true
	}
	return 0, false
}

// Exits reports whether err is an exit.
func Exits(err error) bool {
	_, ok := ExitCode(err)
	return ok
}

// Survived turns an exit into a message. Where someone is typing, a log.Fatal in
// pasted code must not take their work with it.
func Survived(err error) error {
	if code, ok := ExitCode(err); ok {
		return fmt.Errorf("the code exited with status %d; the shell goes on, and :quit leaves it", code)
	}
	return err
}

// Report sends a failure as an event, unless it needs none.
func (s *Shell) Report(err error) {
	if err != nil && !Exits(err) && !errors.Is(err, ErrReported) {
		s.Send(Failure(err))
	}
}

// Failure returns the event for an error.
func Failure(err error) event.Error {
	failure := event.Error{Text: err.Error(), Interrupted: errors.Is(err, context.Canceled)}
	if failure.Interrupted {
		failure.Text = strings.Replace(failure.Text, context.Canceled.Error(), "interrupted", 1)
	}
	return failure
}
