package plan

import "sync/atomic"

// Locker is where an executor keeps a node's rows. What it holds is freed once it is unreachable.
type Locker struct {
	ID int
	_  *int // the runtime is slow to free a small object that has no pointer
}

var lastLocker atomic.Int64

// NewLocker returns an empty locker.
func NewLocker() *Locker { return &Locker{ID: int(lastLocker.Add(1))} }

// Planned returns a node that stands for n in a plan, to be changed before it is run.
// It has n's number, partitions, locker and state.
func (n *Node) Planned(routine Routine, parents ...*Node) *Node {
	level := n.State().Level
	n.mu.Lock()
	defer n.mu.Unlock()
	return &Node{ID: n.ID, Label: n.Label, Inner: n.Inner, Schema: n.Schema, Parents: parents, Layout: n.Layout, Routine: routine,
		Partitioner: n.Partitioner, Route: n.Route, RouteWidth: n.RouteWidth, Wanted: n.Wanted, Bytes: n.Bytes, Locker: n.Locker,
		count: n.count, exact: n.exact, starts: n.starts, written: n.Written(), level: level}
}

// Rescanned is Planned for a source, which one plan may read in several ways. Each has a number of its own.
func (n *Node) Rescanned(routine Routine) *Node {
	scan := n.Planned(routine)
	scan.ID = int(lastID.Add(1))
	return scan
}

// Written returns the node that an operator made, and that n is or stands for.
func (n *Node) Written() *Node {
	if n.written != nil {
		return n.written
	}
	return n
}

// Skipped is what a job left unread of a source, since it would have dropped those rows.
type Skipped struct {
	Folders, RowGroups int   // counted as partitions
	PageRows           int64 // the rows of skipped pages
	Sifted             bool  // the reader has dropped other rows one by one
}

// Add adds what another task skipped.
func (s *Skipped) Add(more Skipped) {
	*s = Skipped{s.Folders + more.Folders, s.RowGroups + more.RowGroups, s.PageRows + more.PageRows, s.Sifted || more.Sifted}
}
