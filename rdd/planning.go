package rdd

import (
	"math"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/planner"
)

// planner returns the planner of the operator's jobs.
func (op operation) planner() planner.Planner {
	const mostKeyBytes = 64 << 20
	return planner.Planner{Engine: planning{op}, Host: op.host(), Mode: op.sc.planning, Tracing: op.sc.shell.tracing.Load() != nil,
		Action: op.serial, Subject: op.subject, Room: min(max(op.sc.budget.Share(), batch.MostBytes), mostKeyBytes)}
}

// planning implements planner.Engine.
type planning struct{ op operation }

func (p planning) Stored(n *plan.Node) plan.Stored { return p.op.sc.executor.Stored(n) }

func (p planning) Prepare(n *plan.Node) { plan.Prepare(n, p.op) }

// Gather runs a job that a trace shows too. The rows wait as blocks, which are small and
// need no collecting, until it is known how much room they take.
func (p planning) Gather(operator plan.Label, n *plan.Node, need []bool, most int64) *batch.Batch {
	op := p.op
	op.Label = operator
	defer op.own()
	if n.Layout == plan.Shuffled { // the stage that reads it must end in a node of its own
		n = op.narrow(n.Schema, nil, n)
	}
	var encoder batch.Encoder
	var blocks []batch.Block
	rows := 0
	op.execute(plan.Job{Root: n, Partitions: n.All(), Need: need, Aside: op.sc.shell.tracing.Load() == nil, Deliver: func(_ int, b *batch.Batch) bool {
		if b = b.Only(need); most >= 0 {
			blocks, rows, most = append(blocks, encoder.Encode(b).Clone()), rows+b.N, most-b.Weight()
		}
		return most >= 0
	}})
	if most < 0 {
		return nil
	}
	var decoder batch.Decoder
	all := n.Schema.Empty().Only(need)
	for _, block := range blocks {
		b := decoder.Decode(block)
		all.Reserve(b, rows, math.MaxInt64)
		all.Append(b)
	}
	return all
}
