// Package advice sends users the engine's notes and warnings, each once.
package advice

import (
	"fmt"
	"os"
	"sync"

	"github.com/gospark-shell/gospark/rdd/host"
)

// Trap is a classic mistake with RDDs. The shell notes each kind once.
type Trap int

// The traps.
const (
	ZeroNotNeutral Trap = iota
	MergeOrder
	CoalesceUp
	PartitionerDropped
	GroupOnlySummed
	CountedAgain
	ComputedAgain
	Skew
	traps // how many there are
)

var said sync.Map // of traps and of warnings' texts

// Wanted reports whether a note on the trap would be shown, and so whether it
// is worth looking for. Only the shell shows notes.
func Wanted(trap Trap) bool {
	hooks := host.Installed()
	_, done := said.Load(trap)
	return !done && (diverted != nil || hooks.Note != nil && (hooks.NotesOff == nil || !hooks.NotesOff()))
}

// Note shows a note on the trap if it is wanted.
func Note(trap Trap, format string, args ...any) {
	if !Wanted(trap) {
		return
	}
	switch _, done := said.LoadOrStore(trap, true); {
	case done:
	case diverted != nil:
		diverted(Remark{Trap: trap, Text: fmt.Sprintf(format, args...)})
	default:
		host.Installed().Note(fmt.Sprintf(format, args...))
	}
}

// Warn says something that bears on a result, so a plain program says it too.
func Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if _, done := said.LoadOrStore(text, true); done {
		return
	}
	if diverted != nil {
		diverted(Remark{Warning: true, Text: text})
	} else if note := host.Installed().Note; note != nil {
		note(text)
	} else {
		fmt.Fprintln(os.Stderr, "note:", text)
	}
}

// Unwanted returns the traps that are not worth looking for.
func Unwanted() (unwanted []Trap) {
	for trap := range traps {
		if !Wanted(trap) {
			unwanted = append(unwanted, trap)
		}
	}
	return unwanted
}

// Remark is a note or a warning on its way from a cluster's worker to the shell.
type Remark struct {
	Trap    Trap
	Warning bool
	Text    string
}

// Say shows a remark.
func (r Remark) Say() {
	if r.Warning {
		Warn("%s", r.Text)
	} else {
		Note(r.Trap, "%s", r.Text)
	}
}

var diverted func(Remark)

// Divert sends all remarks of this process to a function. It must be called before any job.
func Divert(to func(Remark), unwanted []Trap) {
	diverted = to
	for _, trap := range unwanted {
		said.Store(trap, true)
	}
}
