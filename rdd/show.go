package rdd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"weak"

	"github.com/gospark-shell/gospark/internal/display"
	"github.com/gospark-shell/gospark/internal/say"
	"github.com/gospark-shell/gospark/internal/tabulate"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/explain"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// Show prints the first k rows as a table, 20 by default. It computes only what
// those rows need.
//
//	r.Show(k?)
//
// Scala: rdd.take(20).foreach(println)
func (r *RDD) Show(k ...int) {
	op := r.begin("Show")
	rows := op.rowCount(optional(op, k, op.display().Rows()))
	switch shows := r.sc.shell.shows; {
	case shows == nil:
		op.show(op.preview(r.node, rows))
	case len(k) == 0:
		shows(r)
	default:
		shows(r.Limit(rows))
	}
}

// An RDD is shown and plotted without being gathered, and its Rows fill several columns.
var (
	_ display.Remote = (*innerRDD)(nil)
	_ tabulate.Row   = Row{}
)

func (op operation) display() display.Output { return display.To(op.host().Screen()) }

func (op operation) show(table display.Table) { op.display().Print(table) }

// Preview returns the table that Show prints.
func (r *innerRDD) Preview(k int) display.Table { return (*RDD)(r).begin("Show").preview(r.node, k) }

func (op operation) preview(n *plan.Node, k int) display.Table {
	n = op.asShown(n)
	rows := op.take(n, op.rowCount(k))
	table := tableOf(n, rows)
	table.Footer = say.Count(rows.N, "row") + ", " + partitionsText(n)
	if rows.N == k {
		table.Footer = "first " + table.Footer
	}
	return table
}

// asShown spreads a struct into its fields, unless it prints itself.
func (op operation) asShown(n *plan.Node) *plan.Node {
	if pointsToRecords(n) {
		return op.fields(op.records(n))
	}
	if n.Dialect == nil && isStruct(n.Schema) && !n.Schema[0].Nullable && !n.Schema[0].Type.Go.Implements(batch.For[fmt.Stringer]().Go) {
		return op.fields(n)
	}
	return n
}

// enough is the panic that ends the job of Stream.
type enough struct{}

// Stream passes r's rows to take, some at a time and at least once, until take returns false.
func (e *embedding) Stream(r *RDD, take func(display.Table) bool) {
	defer func() {
		if recovered := recover(); recovered != nil && recovered != (enough{}) {
			panic(recovered)
		}
	}()
	op := r.begin("Show")
	n := op.asShown(r.node)
	held, taken, since := n.Schema.Empty(), false, time.Now()
	op.run(plan.Job{Root: n, Slowly: true, Deliver: always(func(b *batch.Batch) {
		const fewRows = 200 // from fewer, columns would get widths that soon change
		held.Keep(b)
		if held.N < fewRows && time.Since(since) < time.Second/2 {
			return
		}
		if !take(tableOf(n, held)) {
			panic(enough{})
		}
		held, taken, since = n.Schema.Empty(), true, time.Now()
	})})
	if held.N > 0 || !taken {
		take(tableOf(n, held))
	}
}

func tableOf(n *plan.Node, rows *batch.Batch) (table display.Table) {
	widths := widths(n.Schema, rows)
	for _, column := range spreadColumns(n.Schema, widths) {
		table.Columns = append(table.Columns, display.Column{Name: column.Name, Type: column.Shown().String()})
	}
	for i := range rows.N {
		var row []any
		for c, width := range widths {
			cells := n.Schema[c:c+1].Cells(rows.Cols[c:], i)
			row = append(append(row, cells...), make(Row, width-len(cells))...)
		}
		table.Rows = append(table.Rows, row)
	}
	if n.Dialect != nil {
		return display.In(table, n.Dialect.Column)
	}
	return table
}

func partitionsText(n *plan.Node) string {
	count, exact := n.Count()
	if exact {
		return say.Count(count, "partition")
	}
	return "up to " + say.Count(count, "partition")
}

// ShowPartitions prints each partition: how many rows it has, and the first of
// them. With many rows it adds bars and the skew. In the shell this is :glom.
//
//	r.ShowPartitions()
//
// Scala: rdd.glom().collect()
func (r *RDD) ShowPartitions() {
	op := r.begin("ShowPartitions")
	schema := batch.Schema{{Name: "rows", Type: batch.Int}, {Name: "first", Type: batch.String.SliceOf()}}
	layout := explain.Layout{Most: max(op.display().Rows(), 32)}
	op.each(op.narrow(schema, routine.Glimpse{K: explain.FirstRows}, r.node), func(b *batch.Batch) {
		layout.Add(explain.Contents{Rows: batch.Values[int](b.Cols[0])[0], First: batch.Values[[]string](b.Cols[1])[0]})
	})
	op.show(layout.Table(r.node.Partitioner))
}

// ShowLineage prints the operators that r comes from: their stages, partitions,
// shuffles and caches, and the rows and time of their last run. The time is summed
// over the tasks. It runs nothing. In the shell this is :lineage.
//
//	r.ShowLineage()
//
// Scala: println(rdd.toDebugString)
func (r *RDD) ShowLineage() {
	op := r.begin("ShowLineage")
	op.host().Screen().Send(explain.NewLineage(r.node, r.sc.executor.Stored).Table(op.display()))
}

// ToDebugString returns the lineage as text, with a line for each operator.
//
//	r.ToDebugString() string
//
// Scala: rdd.toDebugString
func (r *RDD) ToDebugString() string {
	r.begin("ToDebugString")
	return explain.NewLineage(r.node, r.sc.executor.Stored).String()
}

// GetNumPartitions returns the number of partitions. After a sort it samples the
// keys, since few distinct ones make fewer partitions.
//
//	r.GetNumPartitions() int
//
// Scala: rdd.getNumPartitions
func (r *RDD) GetNumPartitions() int {
	if r != nil && r.node != nil && task.Inside() { // where nothing can run to find it out
		if count, exact := r.node.Count(); exact {
			return count
		}
	}
	return r.begin("GetNumPartitions").partitions(r.node)
}

// String describes r in a line, and runs nothing.
func (r *RDD) String() string {
	if r == nil || r.node == nil {
		return "RDD(nil)"
	}
	if d := r.node.Dialect; d != nil && d.Type() != "" {
		return d.Type() + ", " + r.sc.shell.Layout(r)
	}
	return "RDD(" + r.node.Schema.String() + "), " + r.sc.shell.Layout(r)
}

// Layout is the part of String that follows the type.
func (*embedding) Layout(r *RDD) string {
	n, state := r.node, r.node.State()
	source := startOf(n)
	if source != nil && source.Fault != nil {
		return "which will fail: " + source.Fault.Error()
	}
	facts := []string{partitionsText(n)}
	if n.Partitioner != nil {
		facts = append(facts, n.Partitioner.String())
	}
	if state.Level != plan.NotStored {
		facts = append(facts, "cached")
	}
	if source == nil && !state.Last.Ran {
		facts = append(facts, "not computed yet")
	}
	return strings.Join(facts, ", ")
}

// startOf returns the source that n's operator starts with, or nil if that reads an RDD as it was written.
func startOf(n *plan.Node) *plan.Node {
	if n.Layout == plan.Source {
		return n
	} else if len(n.Parents) == 1 && n.Parents[0].Added {
		return startOf(n.Parents[0])
	}
	return nil
}

// remember lists a persisted node for ShowCache, without keeping it alive.
func (sc *Context) remember(n *plan.Node) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	sc.persisted[n.ID] = weak.Make(n)
}

// cached returns the persisted nodes, oldest first.
func (sc *Context) cached() (nodes []*plan.Node) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(sc.persisted)) {
		if n := sc.persisted[id].Value(); n != nil && n.State().Level != plan.NotStored {
			nodes = append(nodes, n)
		} else {
			delete(sc.persisted, id)
		}
	}
	return nodes
}

// ShowCache prints the RDDs that are cached, and how much of each is kept. In the
// shell this is :cache.
//
//	sc.ShowCache()
//
// Scala: sc.getRDDStorageInfo
func (sc *Context) ShowCache() {
	op := sc.begin("ShowCache")
	table := display.Table{Footer: op.Reword("Nothing is cached. r.Cache() keeps the rows of r when they are next computed.")}
	for _, n := range sc.cached() {
		state, stored := n.State(), sc.executor.Stored(n)
		table.Rows = append(table.Rows, []any{cmp.Or(state.Name, n.String()), n.Reword(state.Level.String()),
			fmt.Sprintf("%d/%d", stored.Partitions, n.Partitions()), say.Digits(stored.Rows), say.Bytes(stored.Memory), say.Bytes(stored.Disk)})
	}
	if table.Rows != nil {
		table.Columns = []display.Column{{Name: "RDD"}, {Name: "level"}, {Name: "parts"}, {Name: "rows"}, {Name: "memory"}, {Name: "disk"}}
		table.Footer = ""
	}
	op.show(table)
}
