package jupyter

import "time"

// Run All sends every cell at once, and none may run after one has failed. Yet a cell that is
// sent in answer to the failure must run. The protocol does not tell them apart, so the kernel
// holds its reply back while requests keep coming, and after that goes by their dates.

// lull is how long no request must come for a burst of them to be over.
const lull = 25 * time.Millisecond

// aborting is the requests that were sent before the last failure was known.
type aborting struct {
	waiting int // had come when the reply went
	session string
	before  time.Time // by the clock of that session
}

// startAborting is called just before the reply to a cell that has failed.
func (k *kernel) startAborting(r request) {
	for waiting := -1; waiting != len(k.requests); time.Sleep(lull) {
		waiting = len(k.requests)
	}
	k.aborting = aborting{waiting: len(k.requests), session: r.session}
	if r.sent.Nanosecond() != 0 { // whole seconds are too coarse
		// This is early by the time that r took to come, and a browser's clock may be a step behind.
		const step = 2 * time.Millisecond
		k.aborting.before = r.sent.Add(time.Since(r.came) - step)
	}
}

// skips reports whether the next request is a cell that must not run.
func (a *aborting) skips(r request) bool {
	waited := a.waiting > 0
	a.waiting = max(a.waiting-1, 0)
	early := r.session == a.session && !r.sent.IsZero() && r.sent.Before(a.before)
	if !waited && !early && r.session == a.session {
		a.before = time.Time{} // its clock may be set back
	}
	return r.kind == "execute_request" && (waited || early)
}
