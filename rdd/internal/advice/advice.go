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
)

var said sync.Map // of traps and of warnings' texts

// Wanted reports whether a note on the trap would be shown, and so whether it
// is worth looking for. Only the shell shows notes.
func Wanted(trap Trap) bool {
	hooks := host.Installed()
	_, done := said.Load(trap)
	return !done && hooks.Note != nil && (hooks.NotesOff == nil || !hooks.NotesOff())
}

// Note shows a note on the trap if it is wanted.
func Note(trap Trap, format string, args ...any) {
	if !Wanted(trap) {
		return
	}
	if _, done := said.LoadOrStore(trap, true); !done {
		host.Installed().Note(fmt.Sprintf(format, args...))
	}
}

// Warn says something that bears on a result, so a plain program says it too.
func Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if _, done := said.LoadOrStore(text, true); done {
		return
	}
	if note := host.Installed().Note; note != nil {
		note(text)
	} else {
		fmt.Fprintln(os.Stderr, "note:", text)
	}
}
