package local

import (
	"context"
	"slices"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// job is one run of a plan.Job.
type job struct {
	*Executor
	host     *host.Host
	funcs    *task.Funcs
	progress *task.Progress
	nodes    []*plan.Node // those that may run, parents first
	ledger   *task.Ledger
	ran      func(end *plan.Node, figures plan.StageFigures)
}

// Run implements plan.Executor.
func (e *Executor) Run(ctx context.Context, request plan.Job) error {
	h := host.From(ctx)
	j := &job{Executor: e, host: h, ran: request.Ran, ledger: task.NewLedger(h), progress: task.StartProgress(h)}
	defer j.progress.Stop()
	var funcs []*fn.Func
	var shuffles []*plan.Node
	plan.Walk(request.Root, func(n *plan.Node) bool { return !e.whole(n) }, func(n *plan.Node) {
		if j.nodes = append(j.nodes, n); e.whole(n) {
			return
		}
		if funcs = append(funcs, n.Funcs()...); n.Layout == plan.Shuffled {
			shuffles = append(shuffles, n)
		}
	})
	if request.Consumer != nil {
		funcs = append(funcs, request.Consumer)
	}
	j.funcs = task.NewFuncs(ctx, e.native, funcs)
	defer j.funcs.Close()
	defer j.ledger.Record(request, j.nodes, j.funcs.Status)
	for _, shuffle := range shuffles {
		if err := j.shuffle(ctx, shuffle); err != nil {
			return err
		}
	}
	return j.result(ctx, request)
}

// newStage returns the stage whose tasks compute last, and call more functions.
func (j *job) newStage(name string, last *plan.Node, partitions []int, more ...*fn.Func) *stage {
	funcs, nodes := slices.Clone(more), []*plan.Node(nil)
	inStage := func(n *plan.Node) bool { return n.Layout != plan.Shuffled && !j.whole(n) }
	plan.Walk(last, inStage, func(n *plan.Node) {
		if inStage(n) {
			funcs, nodes = append(funcs, n.Funcs()...), append(nodes, n)
			j.funcs.NoteWrites(j.host, n)
		}
	})
	s := &stage{job: j, partitions: partitions, workers: j.budget.Tasks}
	s.Stage = task.Stage{Budget: j.budget, Funcs: j.funcs, Pace: j.funcs.Pace(funcs), Stored: s.read, Expected: j.expected, Observe: j.observe}
	s.serial = j.funcs.Serial(funcs...)
	if j.funcs.WritesThroughRows(j.host, nodes) {
		s.serial, s.Pace = true, task.Single
	}
	if s.serial {
		s.workers = 1
	}
	s.done = j.progress.Add(name, len(partitions), &s.Rows)
	return s
}

// commit makes a successful task count, unless it is only being traced.
func (j *job) commit(report task.Report) {
	if j.traced == nil {
		j.ledger.Commit(report)
	}
}

func (j *job) result(ctx context.Context, request plan.Job) error {
	var consumers []*fn.Func
	if request.Consumer != nil {
		consumers = append(consumers, request.Consumer)
		request.Consume(j.funcs.Caller(ctx, request.Consumer))
	}
	s := j.newStage(request.Root.Operator, request.Root, request.Partitions, consumers...)
	defer s.report(request.Root)
	if request.Slowly {
		s.serial, s.workers = true, 1
	}
	if request.Few {
		s.Pace = max(s.Pace, task.Sparing)
	}
	return s.run(ctx, func(t *task.Task, partition int, out batch.Sink) {
		t.Read(request.Root, partition, request.Need, out)
	}, request.Deliver)
}
