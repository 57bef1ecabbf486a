package rdd

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// operation is one call of an operator. The operator checks its arguments, and
// builds its nodes, in this name.
type operation struct {
	plan.Label
	sc      *Context
	inputs  []*plan.Node // of the RDDs that it was called on
	serial  int64        // tells it from every other call
	subject *plan.Node   // that it is preparing to run, if any

	computed *computed // nil unless it may have expressions where names go
}

func (op operation) host() *host.Host { return op.sc.shell.host }

func (op operation) context() context.Context { return op.sc.shell.jobContext() }

func (e *embedding) label(operator string) plan.Label {
	find := callSite
	if e.host.CallSite != nil {
		find = e.host.CallSite
	}
	site, call := find()
	var spoken host.Spoken
	if e.host.Spoken != nil {
		spoken = e.host.Spoken(call, operator)
	}
	return plan.Label{Operator: cmp.Or(spoken.Name, operator), Site: site, Call: call, Method: operator, Added: spoken.Added, Dialect: spoken.Dialect}
}

func (sc *Context) begin(operator string) operation {
	if task.Inside() {
		label := plan.Label{Operator: operator}
		if sc != nil && sc.engine != nil {
			label = sc.shell.label(operator)
		}
		core.Failf(label.Reword("%s cannot be used inside a function: compute it first, and capture or Broadcast the result"), label.Operator)
	}
	if sc == nil || sc.engine == nil {
		plan.Label{Operator: operator}.Failf("there is no context: make one with rdd.NewContext")
	}
	op := operation{Label: sc.shell.label(operator), sc: sc, serial: sc.calls.Add(1)}
	if sc.spoken != nil {
		op.Label, op.Method = *sc.spoken, operator
	}
	op.Translated = op.Dialect != nil || sc.translated.Load()
	if sc.stopped.Load() {
		op.Failf("the context has been stopped")
	}
	return op
}

// begin starts an operator on r and other RDDs.
func (r *RDD) begin(operator string, others ...*RDD) operation {
	if r == nil || r.node == nil {
		plan.Label{Operator: operator}.Failf("the RDD is nil")
	}
	op := r.sc.begin(operator)
	op.accept(others...)
	for _, input := range append([]*RDD{r}, others...) {
		op.inputs = append(op.inputs, input.node)
	}
	return op
}

func (op operation) accept(others ...*RDD) {
	for _, other := range others {
		if other == nil || other.node == nil {
			op.Failf("an RDD is nil")
		} else if other.sc.engine != op.sc.engine {
			op.Failf("the RDDs belong to different contexts")
		}
	}
}

var ownFunctions = reflect.TypeFor[RDD]().PkgPath() + "."

// callSite returns the place where a compiled program called the operator.
func callSite() (site string, call int) {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, ownFunctions) && !strings.Contains(frame.Function, "/stdlib/py") {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line), int(frame.PC)
		}
	}
	return "", 0
}

// own, when deferred, puts the operator's name on a failure that has none.
func (op operation) own() {
	recovered := recover()
	if failure, ok := recovered.(*Error); ok && failure.Operator == "" {
		op.Claim(failure, op.inputs)
	}
	if recovered != nil {
		panic(recovered)
	}
}

// node completes a step of the operator.
func (op operation) node(n *plan.Node) *plan.Node {
	n.Label, n.Inner = op.Label, true
	return plan.New(n)
}

// source returns a step that has no parent.
func (op operation) source(schema batch.Schema, routine plan.Routine, partitions int) *plan.Node {
	return op.node(&plan.Node{Layout: plan.Source, Schema: surveyable(schema), Routine: routine, Wanted: partitions})
}

// narrow returns a step that runs a routine on the same partition of each parent.
func (op operation) narrow(schema batch.Schema, routine plan.Routine, parents ...*plan.Node) *plan.Node {
	return op.node(&plan.Node{Layout: plan.Aligned, Schema: schema, Routine: routine, Parents: parents})
}

// inPlace is narrow for a routine that leaves the keys as they are.
func (op operation) inPlace(schema batch.Schema, routine plan.Routine, parents ...*plan.Node) *plan.Node {
	n := op.narrow(schema, routine, parents...)
	n.Partitioner = parents[0].Partitioner
	return n
}

// shuffle returns a step that sends rows where route places their first width columns.
func (op operation) shuffle(parent *plan.Node, route *plan.Partitioner, width int) *plan.Node {
	op.checkRoute(route, parent.Schema[:width])
	return op.node(&plan.Node{Layout: plan.Shuffled, Schema: parent.Schema, Parents: []*plan.Node{parent},
		Route: route, RouteWidth: width, Partitioner: route})
}

// narrowable marks a shuffle as a verb's, if it is one that the operator has just made.
func narrowable(n *plan.Node) *plan.Node {
	if n.Layout == plan.Shuffled {
		n.Narrowable = true
	}
	return n
}

// result makes the operator's last step an RDD, in which each column has a name
// of its own.
func (op operation) result(n *plan.Node) *RDD {
	if n.Layout == plan.Shuffled || !n.Inner { // an RDD needs a node of its own to cache
		n = op.inPlace(n.Schema, nil, n)
	}
	if n.Inner, n.Schema = false, n.Schema.Distinct(); !n.Added {
		n.Number = next(&op.sc.rdds)
	}
	return &RDD{sc: op.sc, node: n}
}

// unplaced is result for rows that no partitioner is known to have placed.
func (op operation) unplaced(n *plan.Node) *RDD {
	r := op.result(n)
	r.node.Partitioner = nil
	return r
}
