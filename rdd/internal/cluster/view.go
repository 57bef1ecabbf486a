package cluster

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/cluster/connect"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// view is a temporary view of Spark's with the columns n, p and d. It is dropped
// when it is unreachable, and Spark then frees the shuffle beneath.
type view struct {
	name       string
	partitions int
	reports    []*stage // whose reports are among its rows
}

// home is where some partitions of a shuffled or persisted node are. Its view is
// pinned, so that later jobs do not repeat a shuffle, and no query grows with the
// lineage behind it.
type home struct {
	view   *view
	places map[int]int // the view's partition for each of the node's
	stage  *stage      // that writes them
	level  plan.Level
}

// stage is one run of workers over some partitions. A task counts once, however
// often Spark runs it. A stage refers to nodes by ID, so as not to keep them alive.
type stage struct {
	id, node, locker int
	shuffle          bool
	tasks            int
	accumulators     map[int]*task.Accumulator

	// Under session.mu:
	counted     map[int]bool // the tasks whose reports have been
	rows, bytes int
	rowsIn      map[int]int
}

// complete needs session.mu.
func (s *stage) complete() bool { return len(s.counted) == s.tasks }

// unreported returns the stages that still owe reports, each once.
func (s *session) unreported(stages []*stage) []*stage {
	s.mu.Lock()
	defer s.mu.Unlock()
	stages = slices.DeleteFunc(slices.Clone(stages), (*stage).complete)
	slices.SortFunc(stages, func(a, b *stage) int { return a.id - b.id })
	return slices.Compact(stages)
}

// next returns a new number. The caller has the turn for planning.
func (s *session) next() int {
	s.serial++
	return s.serial
}

func (s *session) createView(ctx context.Context, of connect.Relation, partitions int, reports []*stage) (*view, error) {
	v := &view{name: fmt.Sprint("gospark_", s.next()), partitions: partitions, reports: reports}
	runtime.AddCleanup(v, func(name string) { s.later("DROP VIEW IF EXISTS " + name) }, v.name)
	return v, s.CreateView(ctx, v.name, of)
}

func (s *session) later(statement string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.errand(func(ctx context.Context) error { return s.Exec(ctx, statement) })
}

var storageLevels = map[plan.Level]string{
	plan.MemoryOnly: "MEMORY_ONLY", plan.MemoryAndDisk: "MEMORY_AND_DISK", plan.DiskOnly: "DISK_ONLY",
}

func (s *session) homesOf(n *plan.Node) []*home {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.homes[n.Locker.ID]
}

func (s *session) settle(n *plan.Node, h *home) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.homes[n.Locker.ID] == nil {
		runtime.AddCleanup(n.Locker, s.forget, n.Locker.ID)
	}
	s.homes[n.Locker.ID] = append(slices.Clip(s.homes[n.Locker.ID]), h)
}

func (s *session) forget(id int) { s.evict(id, func(*home) bool { return true }) }

// evict forgets those of a node's homes for which unwanted, called under s.mu, is true.
func (s *session) evict(id int, unwanted func(*home) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var kept []*home
	for _, h := range s.homes[id] {
		if !unwanted(h) {
			kept = append(kept, h)
		} else if h.level != plan.NotStored {
			s.errand(func(ctx context.Context) error { return s.Exec(ctx, "UNCACHE TABLE IF EXISTS "+h.view.name) })
		}
	}
	if s.homes[id] = kept; kept == nil {
		delete(s.homes, id)
	}
}

// stored counts as in memory whatever may be: only Spark knows what it has moved to disk.
func (s *session) stored(n *plan.Node) (stored plan.Stored) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.homes[n.Locker.ID] {
		stored.Partitions, stored.Rows = stored.Partitions+len(h.stage.counted), stored.Rows+int64(h.stage.rows)
		if h.level == plan.DiskOnly || h.stage.shuffle {
			stored.Disk += int64(h.stage.bytes)
		} else {
			stored.Memory += int64(h.stage.bytes)
		}
		if h.stage.shuffle {
			stored.Partitions = n.Partitions()
		}
	}
	return stored
}
