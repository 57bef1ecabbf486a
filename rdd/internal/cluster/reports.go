package cluster

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/cluster/wire"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// reports gathers the reports that come with a query's rows. They travel with
// the rows of their stage, so that Spark keeps only those of attempts that count.
type reports map[int]map[int][]frame // by stage and task

func (r *reports) add(stage int, f frame) {
	if *r == nil {
		*r = reports{}
	}
	if (*r)[stage] == nil {
		(*r)[stage] = map[int][]frame{}
	}
	f.data = bytes.Clone(f.data)
	// A report may come again by another way, or from a task that was run again.
	if frames := (*r)[stage][f.from]; len(frames) == 0 || frames[len(frames)-1].more {
		(*r)[stage][f.from] = append(frames, f)
	}
}

// get returns a task's report, or nil if it has not all come.
func (r reports) get(stage, task int) (*report, error) {
	frames := r[stage][task]
	if len(frames) == 0 || frames[len(frames)-1].more {
		return nil, nil
	}
	var packed []byte
	for _, f := range frames {
		packed = append(packed, f.data...)
	}
	data, err := s2.Decode(nil, packed)
	if err != nil {
		return nil, errGarbled
	}
	decoded, err := decodeAs[report](wire.Decoder{Types: noTypes{}}, data)
	if err != nil {
		return nil, err
	}
	return &decoded, nil
}

// checkWhole makes sure that every worker of a finished query ran to its end.
// Spark takes one that exits early with status 0 for a success.
func (j *job) checkWhole() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, s := range j.final.reports {
		if !j.heardAll(s) {
			return errors.New("a worker ended before its task did; does a function call os.Exit?")
		}
	}
	return nil
}

// heardAll needs j.mu.
func (j *job) heardAll(s *stage) bool {
	heard := len(s.counted)
	for task := range j.reports[s.id] {
		if !s.counted[task] {
			heard++
		}
	}
	return heard == s.tasks
}

// account makes the job's tasks count: their accumulators, figures, notes and
// prints. After a failure it forgets the stages that may not have finished, so
// that the next job runs them with the variables as they are then.
func (j *job) account(succeeded bool) {
	for _, h := range j.settled {
		j.evict(h.stage.locker, func(other *home) bool { return other == h && !succeeded && !j.heardAll(h.stage) })
	}
	if j.final == nil {
		return
	}
	a := accounts{host: j.host, ledger: task.NewLedger(j.host), nodes: map[int]*plan.Node{}, tiers: map[*plan.Node]host.Status{}}
	var nodes []*plan.Node
	plan.Walk(j.request.Root, func(*plan.Node) bool { return true }, func(n *plan.Node) { a.nodes[n.ID], nodes = n, append(nodes, n) })
	for _, s := range j.final.reports {
		fresh, complete := j.claim(s, succeeded)
		for _, r := range fresh {
			a.commit(s, r)
		}
		j.tell(a.nodes[s.node], s, fresh)
		if n := a.nodes[s.node]; n != nil && s.shuffle && complete && len(fresh) > 0 {
			a.ledger.Shuffled(n, s.rows, s.rowsIn)
		}
	}
	a.ledger.Record(j.request, nodes, func(n *plan.Node) host.Status { return a.tiers[n] })
}

// tell passes on the figures of the tasks of a stage that ran for this job.
func (j *job) tell(end *plan.Node, s *stage, reports []*report) {
	if s == j.final.stage {
		end = j.request.Root
	} else if !s.shuffle {
		return // it filled a cache, which in Spark's own jobs is no stage
	}
	if j.request.Ran == nil || end == nil || len(reports) == 0 {
		return
	}
	var figures plan.StageFigures
	for _, r := range reports {
		var took time.Duration
		for _, w := range r.Work {
			took += w.Time
		}
		figures.Times = append(figures.Times, took)
		if s.shuffle {
			figures.Rows, figures.Bytes = figures.Rows+int64(r.Sent), figures.Bytes+int64(r.Bytes)
		}
	}
	j.request.Ran(end, figures)
}

// claim returns the reports of a stage that are now to count, in the order of its tasks.
func (j *job) claim(s *stage, succeeded bool) (fresh []*report, complete bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	tasks := slices.Sorted(maps.Keys(j.reports[s.id]))
	if s == j.final.stage {
		tasks = j.request.Partitions[:min(j.head+1, len(j.request.Partitions))]
		if succeeded {
			tasks = tasks[:j.head]
		}
	} else if !succeeded && !j.heardAll(s) {
		return nil, false
	}
	for _, task := range tasks {
		if r, _ := j.reports.get(s.id, task); r != nil && !s.counted[task] {
			s.counted[task], s.rows, s.bytes, fresh = true, s.rows+r.Sent, s.bytes+r.Bytes, append(fresh, r)
			for partition, rows := range r.SentTo {
				s.rowsIn[partition] += rows
			}
		}
	}
	return fresh, s.complete()
}

type accounts struct {
	host   *host.Host
	ledger *task.Ledger
	nodes  map[int]*plan.Node
	tiers  map[*plan.Node]host.Status
}

func (a accounts) commit(s *stage, r *report) {
	_, _ = a.host.Out().Write(r.Stdout) // as fmt.Print does
	_, _ = a.host.Err().Write(r.Stderr)
	for _, remark := range r.Remarks {
		a.host.Repeat(remark)
	}
	if r.Failure != nil {
		return
	}
	did := task.Report{Nodes: map[*plan.Node]*task.Work{}}
	for id, w := range r.Work {
		if n := a.nodes[id]; n != nil {
			did.Nodes[n], a.tiers[n] = &w.Work, a.tiers[n].Slower(w.Tier)
			n.Update(func(state *plan.State) { state.KeyChanged = state.KeyChanged || w.KeyChanged })
		}
	}
	for _, added := range r.Added {
		to, n := s.accumulators[added.Accumulator], a.nodes[added.Node]
		if n == nil { // a checkpoint has cut it off
			to.Add(added.Sum)
		} else {
			did.Added = append(did.Added, task.Addition{To: to, Node: n, Partition: added.Partition, Sum: added.Sum})
		}
	}
	a.ledger.Commit(did)
}
